"""Generates divide, square-root and special-function hardware, through the `quorad` command."""

from importlib.metadata import version

from .command import Error
from .model import Model
from .unit import Port, Unit, generate

__all__ = ["Error", "Model", "Port", "Unit", "generate"]
__version__ = version("quorad")
