"""Runs ./unit.py on lines of hexadecimal inputs, and prints as `quorad eval --hex` does.

The arguments are the digits of each output.
"""

import inspect
import runpy
import sys
from pathlib import Path

import numpy as np

evaluate = runpy.run_path("unit.py")["evaluate"]
fields = Path("inputs.txt").read_text().split()
ports = inspect.signature(evaluate).parameters
columns = {
    port: [int(field, 16) for field in fields[at::4]]
    for at, port in enumerate(["a", "b", "op", "rm"])
    if port in ports
}
results = evaluate(**columns)
results = results if isinstance(results, tuple) else (results,)
digits = [int(count) for count in sys.argv[1:]]
for row in zip(*(result.tolist() for result in results), strict=True):
    print(*(f"{value:0{count}x}" for value, count in zip(row, digits, strict=True)))

for bad, error in [(np.ones(2), TypeError), ([-1], ValueError), ([1 << 128], ValueError)]:
    try:
        evaluate(**dict.fromkeys(ports, bad))
    except error:
        continue
    sys.exit(f"the model took {bad} as bit patterns")
