"""Tests a unit as a PyTorch module: its values, its gradients, and training through it."""

import copy
import itertools
import math
import pickle
import re
import subprocess
import sys

import ml_dtypes
import numpy as np
import pytest
import torch
from torch.nn import functional

import quorad
from quorad.torch import Module

torch.set_num_threads(1)

SAME_NAMES = """
    abs sqrt rsqrt exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh
    asinh acosh atanh erf erfc erfinv relu sigmoid floor ceil trunc
"""
# Each function of the language, as a user would write it in PyTorch.
UNARY = {
    **{name: getattr(torch, name) for name in SAME_NAMES.split()},
    **{name: getattr(functional, name) for name in ["silu", "gelu", "softplus"]},
    "sinpi": lambda a: torch.sin(math.pi * a),
    "cospi": lambda a: torch.cos(math.pi * a),
    "cbrt": lambda a: a.sign() * a.abs() ** (1 / 3),
}
BINARY = {
    "min": torch.minimum,
    "max": torch.maximum,
    **{name: getattr(torch, name) for name in ["pow", "atan2", "hypot"]},
}
OPERATIONS = {
    **UNARY,
    **BINARY,
    **{name: getattr(torch, name) for name in ["add", "sub", "mul", "div"]},
    **dict.fromkeys(["recip", "vfrec7", "frecpe"], torch.reciprocal),
    **dict.fromkeys(["vfrsqrt7", "frsqrte"], torch.rsqrt),
    "frecps": lambda a, b: 2 - a * b,
    "frsqrts": lambda a, b: (3 - a * b) / 2,
    "fma": lambda a, b, c: a * b + c,
    "convert": lambda a: a,
    "rem": torch.fmod,
}
# Every format of these tests holds these numbers, so rounding leaves them alone.
NUMBERS = [-3.5, -1.25, -0.375, 0.25, 0.875, 1.5, 3.0]


def module(**options):
    return Module(quorad.generate(**options))


def leaves(count, numbers=NUMBERS):
    columns = zip(*itertools.product(numbers, repeat=count), strict=True)
    return [torch.tensor(column, dtype=torch.float64, requires_grad=True) for column in columns]


def assert_same_gradients(found, expected, inputs):
    weights = torch.linspace(1, 2, expected.numel(), dtype=torch.float64).view(expected.shape)
    options = {"retain_graph": True, "materialize_grads": True}
    gradients = [torch.autograd.grad(y, inputs, weights, **options) for y in [found, expected]]
    torch.testing.assert_close(*gradients, rtol=1e-12, atol=1e-14, equal_nan=True)


def listed_in_the_refusal_of(**options):
    with pytest.raises(quorad.Error) as refusal:
        quorad.generate(**options)
    return set(re.search(r"\(\w+: (.*)\)", str(refusal.value))[1].split(", "))


def test_the_gradient_tests_know_every_operation_and_function():
    tested_apart = {"function", "softmax", "rmsnorm", "layernorm"}
    assert listed_in_the_refusal_of(op="zzzzzzzz") == OPERATIONS.keys() | tested_apart
    tested_apart = {"pi", "e", "ln", "if"}
    assert listed_in_the_refusal_of(function="zzzzzzzz(x)") == {*UNARY, *BINARY, *tested_apart}


@pytest.mark.parametrize("op", OPERATIONS)
def test_a_named_operation_has_pytorchs_gradient(op):
    format = "s8" if op == "rem" else "binary16" if re.match("v?fr", op) else "e4m3"
    layer = module(op=op, format=format)
    inputs = leaves(len(layer.unit.model.inputs), [-7, -2, 3, 20] if op == "rem" else NUMBERS)
    found, expected = layer(*inputs), OPERATIONS[op](*inputs)
    assert_same_gradients(found, expected, inputs)
    inside = expected.abs() < 200
    torch.testing.assert_close(found[inside], expected[inside], rtol=0.13, atol=0.002)


FORMULAS = {
    **{f"{name}(x/2)": lambda x, f=f: f(x / 2) for name, f in UNARY.items()},
    **{f"{name}(x, 2)": lambda x, f=f: f(x, torch.tensor(2.0)) for name, f in BINARY.items()},
    "ln(X)*PI": lambda x: torch.log(x) * math.pi,
    "-x^2 + e^x": lambda x: -(x**2) + torch.exp(x),
    "2**x^2/1e3": lambda x: 2 ** (x**2) / 1000,
    "t = x - 0.1; lambda = t*t; lambda/t - -x": lambda x: 2 * x - 0.1,
    **{
        f"if(x {symbol} 1.5, x*x, -x)": lambda x, f=f: torch.where(f(x, 1.5), x * x, -x)
        for symbol, f in zip(
            ["<", "<=", ">", ">=", "==", "!="],
            [torch.lt, torch.le, torch.gt, torch.ge, torch.eq, torch.ne],
            strict=True,
        )
    },
}


@pytest.mark.parametrize("formula", FORMULAS)
def test_a_formula_has_pytorchs_gradient(formula):
    inputs = leaves(1)
    found = module(function=formula, format="e4m3")(*inputs)
    assert_same_gradients(found, FORMULAS[formula](*inputs), inputs)


def test_a_branch_that_is_not_taken_adds_nothing_to_the_gradient():
    x = torch.tensor([-4.0, 4.0], requires_grad=True)
    module(function="if(x > 0, sqrt(x), log(-x))", format="e4m3")(x).sum().backward()
    assert x.grad.tolist() == [-0.25, 0.25]


def test_ports_go_by_name_broadcast_and_each_have_their_format():
    layer = module(
        function=["k = rsqrt(softmax)", "u_out = k*u", "v_out = k*v*v"],
        format="bfloat16",
        port_format={"softmax": "binary32", "v": "sq4.4", "v_out": "tf32"},
    )
    u = torch.tensor([[6.01], [10.0]], dtype=torch.float64, requires_grad=True)
    v = torch.tensor([0.53, -100, 3], dtype=torch.float64, requires_grad=True)
    u_out, v_out = layer(4, v=v, u=u)
    assert u_out.tolist() == [[3] * 3, [5] * 3]
    assert v_out.tolist() == [[0.125, 32, 4.5]] * 2
    # The gradient is taken at the rounded operands, and passes straight through their rounding.
    (u_out.sum() + v_out.sum()).backward()
    assert (u.grad.tolist(), v.grad.tolist()) == ([[1.5], [1.5]], [1, -16, 6])


def test_a_remainder_has_a_gradient():
    unit = quorad.generate(op=["div", "sqrt"], format="s8", remainder=True)
    a, b = (torch.tensor(x, requires_grad=True) for x in [19.0, 4.0])
    for op, operands, results, slopes in [
        ("div", [a, b], [4, 3], [1, -4]),
        ("sqrt", [a], [4, 3], [1]),
    ]:
        y, r = Module(unit, op=op)(*operands)
        assert [y.item(), r.item()] == results
        assert [each.item() for each in torch.autograd.grad(r, operands)] == slopes


def test_every_bfloat16_gives_the_models_bits():
    unit = quorad.generate(op="gelu", format="bfloat16")
    bits = np.arange(1 << 16, dtype=np.uint16)
    expected = unit.model(bits.view(ml_dtypes.bfloat16))
    found = Module(unit)(torch.from_numpy(bits).view(torch.bfloat16))
    is_number = ~np.isnan(expected.astype(np.float32))
    assert found.isnan().tolist() == (~is_number).tolist()
    assert (found.view(torch.uint16).numpy() == expected.view(np.uint16))[is_number].all()


@pytest.mark.parametrize(
    ("format", "given", "returned"),
    [
        ("bfloat16", torch.bfloat16, torch.bfloat16),
        ("bfloat16", torch.float16, torch.float32),
        ("e5m2", torch.float16, torch.float16),
        ("e5m2", torch.float8_e5m2, torch.float32),
        ("e5m2", torch.float64, torch.float64),
        ("sq4.12", torch.bfloat16, torch.float32),
        ("sq16.16", torch.float32, torch.float64),
        ("s8", torch.int8, torch.float32),
    ],
)
def test_a_result_keeps_the_operands_dtype_unless_that_would_round_it(format, given, returned):
    x = torch.tensor([[-3, 2], [1, 0]]).to(given).requires_grad_(given.is_floating_point)
    y = module(op="abs", format=format)(x.T)
    assert (y.dtype, y.tolist(), y.requires_grad) == (returned, [[3, 1], [2, 0]], x.requires_grad)


def test_operations_formats_and_modes_go_by_name():
    formats = ["binary64", "binary16", "tf32"]
    options = {"op": "div,sqrt", "rounding": "dynamic", "arch": "iterative", "nan_box": True}
    unit, one = quorad.generate(format=formats, **options), torch.ones(())
    for fmt in formats[1:]:
        thirds = [Module(unit, op="div", fmt=fmt, rm=rm)(one, 3) for rm in [None, "rup"]]
        assert [third.item() * 4096 for third in thirds] == [1365, 1366]
    assert Module(unit, op="sqrt", fmt="binary64")(2).item() == math.sqrt(2)
    with pytest.raises(ValueError, match="fmt='binary64' or"):
        Module(unit, op="div")


def test_it_works_like_any_other_module():
    layer = module(op="tanh", format="bfloat16")
    x = torch.tensor([0.5, -1.0], requires_grad=True)
    assert repr(layer) == "Module(tanh_bfloat16)" and layer.state_dict() == {}
    compiled = torch.compile(layer, backend="eager")
    for other in [copy.deepcopy(layer), pickle.loads(pickle.dumps(layer)), compiled]:
        assert torch.equal(other(x), layer(x))
    with torch.inference_mode():
        assert layer(torch.empty(0, 3)).shape == (0, 3)
    [slope] = torch.autograd.grad(layer(x).mul_(1).sum(), x, create_graph=True)
    [curvature] = torch.autograd.grad(slope.sum(), x)
    torch.testing.assert_close(curvature, -2 * x.tanh() / x.cosh() ** 2)


def test_bad_arguments_are_refused():
    unit = quorad.generate(op="div", format="sq4.4")
    for operands, error, message in [
        ([torch.ones(2)], TypeError, "div takes two operands: a, b"),
        ([1, [2]], TypeError, "b takes a tensor of real numbers, or one number, not list"),
        ([torch.ones(2, dtype=torch.complex64), 1], TypeError, "not torch.complex64"),
        ([math.nan, 1], ValueError, "a has a NaN, which sq4.4 lacks"),
        ([torch.ones(2), torch.ones(3)], ValueError, "broadcast"),
    ]:
        with pytest.raises(error, match=message):
            Module(unit)(*operands)
    with pytest.raises(ValueError, match="not on rows: leave dim out"):
        Module(unit, dim=0)
    with pytest.raises(ValueError, match="binary64 does not hold every number of u64"):
        module(op="add", format="u64")


def test_pytorch_is_optional():
    script = """if True:
        import sys, quorad
        assert "torch" not in sys.modules
        sys.modules["torch"] = None
        import quorad.torch
    """
    ran = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=False
    )
    assert ran.stderr.endswith("needs PyTorch: install it with pip install 'quorad[torch]'\n")
