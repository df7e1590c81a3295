"""Answers each query in an SMT-LIB file about bit-vectors and floats. `(reset)` parts them.

Bitwuzla decides a query. It knows only the four standard floats, so z3 first rewrites floats as
bit-vectors. The answer `sat` is followed by the value of each constant.
"""

import re
import sys
from pathlib import Path

import bitwuzla
import z3

NODE = re.compile(r"^\(define-fun (n\d+) \(\) (\(_ BitVec \d+\)) .*", re.MULTILINE)
CONSTANT = re.compile(r"^\(declare-const (\S+) \(_ BitVec \d+\)\)", re.MULTILINE)


def without_floats(query: str) -> str:
    """The nodes have no floats, and z3 is slow to print them, so it sees only their names."""
    goal, solver = z3.Goal(), z3.Solver()
    goal.add(z3.parse_smt2_string(NODE.sub(r"(declare-const \1 \2)", query)))
    solver.add(z3.Tactic("fpa2bv")(goal)[0])
    kept = [*CONSTANT.finditer(query), *NODE.finditer(query)]
    declared = tuple(f"(declare-fun {line[1]} " for line in kept)
    rewritten = (line for line in solver.to_smt2().splitlines() if not line.startswith(declared))
    # z3 has a name of its own for a division whose divisor it knows not to be zero.
    text = re.sub(r"\b(bvudiv|bvurem)_i\b", r"\1", "\n".join(rewritten))
    return "\n".join([*(line[0] for line in kept), text])


for query in Path(sys.argv[1]).read_text().split("(reset)"):
    options = bitwuzla.Options()
    options.set(bitwuzla.Option.PRODUCE_MODELS, True)
    parser = bitwuzla.Parser(bitwuzla.TermManager(), options)
    parser.parse(without_floats(query) if "FloatingPoint" in query else query, True, False)
    answer = parser.bitwuzla().check_sat()
    print(answer, flush=True)
    if answer == bitwuzla.Result.SAT:
        for constant in parser.get_declared_funs():
            value = parser.bitwuzla().get_value(constant)
            print(f"  {constant.symbol()} = {value}")
