"""Tests that a model's tables give what it would compute, and when it fills them."""

import numpy as np
import pytest

import quorad


class Watched:
    """A new model that counts the operations that it computes."""

    def __init__(self, unit, lookup_bits=16):
        self.evaluate = quorad.Model(unit.files[f"{unit.name}.py"], unit.manifest).bits
        self.evaluate.__globals__["LOOKUP_BITS"] = lookup_bits
        function = self.evaluate.__globals__["FUNCTION"]
        self.count, self.compute, function.compute = 0, function.compute, self.counting

    def counting(self, *words):
        self.count += max(word.size for word in words)
        return self.compute(*words)


EVERY = np.arange(1 << 16, dtype=np.uint16)
BYTES = np.arange(256, dtype=np.uint8)


@pytest.mark.parametrize(
    ("options", "calls"),
    [
        ({"op": "gelu", "format": "bfloat16"}, [[EVERY[::-1]], [EVERY.astype(np.int64)], [7]]),
        ({"op": "div", "format": "e4m3fn"}, [[BYTES[:, None], BYTES], [3, BYTES], [[1], [[2]]]]),
        (
            {"op": "div,sqrt", "format": "binary16", "rounding": "dynamic"},
            [[EVERY, 0, 1, 0], [EVERY, 0, 1, 3], [EVERY, 0x4200, 0, 0], [0x4200, EVERY, 0, 0]],
        ),
        ({"op": "convert", "format": "binary16", "out_format": "binary128"}, [[EVERY]]),
    ],
)
def test_tables_give_what_is_computed(options, calls):
    unit = quorad.generate(**options)
    looking_up, computing = Watched(unit), Watched(unit, lookup_bits=0)
    for is_repeat in [False, True]:
        before = looking_up.count
        for call in calls:
            found, expected = looking_up.evaluate(*call), computing.evaluate(*call)
            if not isinstance(found, tuple):
                found, expected = [found], [expected]
            for one, other in zip(found, expected, strict=True):
                np.testing.assert_array_equal(one, other, strict=True)
        assert (looking_up.count == before) == is_repeat


def test_small_calls_fill_the_table_only_when_there_are_many():
    model = Watched(quorad.generate(op="exp", format="bfloat16"))
    for _ in range(10):
        model.evaluate(EVERY[:4])
    assert model.count == 40
    for _ in range(1000):
        model.evaluate(EVERY[:4])
    assert len(EVERY) < model.count < len(EVERY) + 200


def test_a_result_may_be_changed_without_changing_the_table():
    evaluate = quorad.generate(op="convert", format="u8", out_format="u8").model.bits
    evaluate(BYTES)[:] = 0
    assert evaluate(BYTES).tolist() == list(range(256))
