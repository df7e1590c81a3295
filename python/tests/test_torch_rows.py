"""Tests row units in PyTorch: alone, in a network that is trained, and in a language model."""

import itertools
import math
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from simulators import stream
from torch.nn import functional

import quorad
from quorad.torch import Module

torch.set_num_threads(1)

EXAMPLES = Path(__file__).parents[2] / "examples"
EPSILON = 0.01
LAYERS = {
    "softmax": lambda x: torch.softmax(x, -1),
    "rmsnorm": lambda x: functional.rms_norm(x, x.shape[-1:], eps=EPSILON),
    "layernorm": lambda x: functional.layer_norm(x, x.shape[-1:], eps=EPSILON),
}


@pytest.fixture(scope="module", params=LAYERS)
def unit(request):
    epsilon = None if request.param == "softmax" else EPSILON
    return quorad.generate(op=request.param, format="bfloat16", lanes=2, row=8, epsilon=epsilon)


@pytest.mark.parametrize("dim", [None, 0, -2])
def test_rows_along_any_dimension_have_pytorchs_values_and_gradients(unit, dim):
    torch.manual_seed(1)
    x = torch.randn(8, 4, 6).bfloat16().double().requires_grad_()
    along = -1 if dim is None else dim
    expected = LAYERS[unit.manifest["options"]["op"]](x.movedim(along, -1)).movedim(-1, along)
    found, weights = Module(unit, dim=dim)(x), torch.randn_like(x)
    torch.testing.assert_close(found, expected, rtol=2**-7, atol=2**-9)
    gradients = [torch.autograd.grad(y, x, weights) for y in [found, expected]]
    torch.testing.assert_close(*gradients, rtol=1e-12, atol=1e-14)


def test_special_values_are_pytorchs(unit):
    numbers = [0.0, -2.0, 3.0, math.inf, -math.inf, math.nan]
    x = torch.tensor(list(itertools.product(numbers, repeat=4)))
    op = unit.manifest["options"]["op"]
    found, expected = Module(unit)(x), LAYERS[op](x)
    allowed = 2**-9 if op == "layernorm" else 0
    torch.testing.assert_close(found, expected, rtol=2**-7, atol=allowed, equal_nan=True)


def bits_of(tensor):
    return tensor.detach().bfloat16().view(torch.uint16).tolist()


def test_training_lowers_the_loss_and_the_forward_pass_is_the_verilogs(run_example):
    example = run_example("PyTorch")
    losses, x = example["losses"], example["x"][:8]
    assert losses[-1] < losses[0] / 4
    ops = []
    for layer in example["network"]:
        x, given = layer(x), x
        if isinstance(layer, Module):
            assert stream(layer.unit, bits_of(given)) == bits_of(x)
            assert torch.equal(x.bfloat16().float(), x)
            ops.append(layer.selection.op)
    assert ops == ["layernorm", "gelu", "rmsnorm", "softmax"]


def language_model(*arguments):
    command = [sys.executable, "-B", EXAMPLES / "rmsnorm_softmax.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("model", ["HuggingFaceTB/SmolLM2-135M", "distilbert/distilgpt2"])
def test_a_language_model_suffers_from_coarse_units_but_not_from_fine_ones(model):
    choices = ["binary16:faithful", "e5m2:faithful"]
    ran = language_model("--model", model, "--tokens=128", "--context=32", *choices)
    assert ran.returncode == 0, ran.stderr
    unchanged, fine, coarse = (line.split() for line in ran.stdout.splitlines()[2:])
    assert int(fine[1]) > int(coarse[1]) > 0
    assert float(fine[-2]) == pytest.approx(float(unchanged[-2]), rel=0.01)
    assert float(coarse[-1].rstrip("%")) < 95 < float(fine[-1].rstrip("%"))
