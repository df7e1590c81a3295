"""Runs a unit inside a PyTorch model, for quantization-aware training.

The forward pass gives the hardware's results, bit for bit. The backward pass gives the gradient of
the exact function. PyTorch is optional, so `import quorad` does not import this package.
"""

from importlib.util import find_spec

if find_spec("torch") is None:
    raise ModuleNotFoundError(
        "quorad.torch needs PyTorch: install it with pip install 'quorad[torch]'", name="torch"
    )

from .module import Module

__all__ = ["Module"]
