"""These tests need the package installed; tests/it/wheel.rs does that, and runs them."""

import re
from pathlib import Path

import pytest

MANUAL = Path(__file__).parents[2] / "docs/models.md"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run_example():
    """Runs the first Python block under a heading of the manual, and returns its globals."""

    def run(heading):
        pattern = rf"^#+ {heading}$.*?^```python$(.*?)^```$"
        names = {"__name__": "example"}
        exec(re.search(pattern, MANUAL.read_text(), re.MULTILINE | re.DOTALL)[1], names)  # noqa: S102
        return names

    return run
