//! Defines the named transcendental functions, with one file for each family. Each is computed in
//! doubles, which are close enough to round nearly every result. For the remaining results,
//! `enclose` computes the value again with the multiprecision evaluator of formulas.

mod activation;
mod definition;
mod exponential;
mod logarithm;
mod sine;

pub use definition::{Quick, RealFunction};

use crate::function::Signed;
use crate::function::formula::{self, FormulaValue, PRECISIONS};
use crate::number::{Enclosure, Grid, Tolerance};
use itertools::Itertools;
use quorad_hdl::{Formula, Operation, Transcendental};

/// Whether the records' doubles can judge operands and results in this format. It must be a float
/// within binary32, or fixed point of at most 32 bits.
pub fn suits_doubles(grid: &Grid) -> bool {
    match grid.is_float() {
        true => grid.fits_doubles() && grid.precision() <= f32::MANTISSA_DIGITS,
        false => grid.precision() <= u32::BITS && !grid.format.is_integer(),
    }
}

/// Returns the record of a named function, or `None` if only `function/formula/` evaluates it.
#[inline]
pub fn definition(function: Transcendental) -> Option<&'static RealFunction> {
    use Transcendental::*;
    Some(match function {
        Exp2 => &exponential::EXP2,
        Exp => &exponential::EXP,
        Log2 => &logarithm::LOG2,
        Log => &logarithm::LOG,
        Sinpi => &sine::SINPI,
        Cospi => &sine::COSPI,
        Sin => &sine::SIN,
        Cos => &sine::COS,
        Tanh => &activation::TANH,
        Sigmoid => &activation::SIGMOID,
        Silu => &activation::SILU,
        Gelu => &activation::GELU,
        _ => return None,
    })
}

/// Encloses an irrational value of a named function to 123 bits.
#[cold]
pub fn enclose(function: Transcendental, x: Signed) -> Enclosure {
    let named = Formula::of(Operation::Transcendental(function)).expect("it is a named function");
    // The first precision is that of doubles, which cannot give 123 bits, so it is skipped.
    let tries = PRECISIONS[1..].iter().filter_map(|&bits| {
        let FormulaValue::Between { ends, .. } = formula::enclose(named.tree(), &[x], bits)? else {
            return None;
        };
        Some(Enclosure::around(ends.map(|(sign, end)| (sign, end.real(Tolerance::NONE)))))
    });
    tries.find_or_last(|bounds| bounds.is_tight()).expect("the value is finite and irrational")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::number::{DOUBLE_ERROR, Magnitude};
    use crate::operands::Samples;
    use quorad_hdl::Options;

    /// Checks, on `count` samples of each format, that the bounds from doubles hold the precise
    /// value.
    fn assert_doubles_enclose_multiprecision(count: u64) {
        let elementary = "exp2,exp,log2,log,sinpi,cospi,sin,cos";
        let activations = "tanh,sigmoid,silu,gelu";
        for (ops, format) in [
            (elementary, "binary32"),
            (elementary, "sq6.26"),
            (activations, "tf32"),
            (activations, "sq6.14"),
        ] {
            let line = format!("--op {ops} --format {format}");
            let options = Options::from_command_line(&line).unwrap();
            let (grid, mut checked) = (Grid::new(options.formats[0], false), 0);
            for case in Samples::new(&options, 1).take(count) {
                let (negative, Magnitude::Finite { .. }) = grid.decode(case.operands[0]) else {
                    continue;
                };
                let x =
                    grid.double(grid.rank(case.operands[0]).1) * if negative { -1.0 } else { 1.0 };
                let named = case.op.transcendental().unwrap();
                let function = definition(named).unwrap();
                let Quick::Near { anchor, offset } = (function.value)(x) else { continue };
                checked += 1;
                // An offset beyond 2^±170 is skipped, because there the operand may have been
                // clamped. So is one below the last bit that an enclosure of its anchor has.
                let least = if anchor == 0.0 { -170 } else { libm::ilogb(anchor) - 120 };
                if !(least..=170).contains(&libm::ilogb(offset)) {
                    continue;
                }
                // The offset is moved by half of its error margin in each direction, to check that
                // the doubles need only the other half.
                let halved = [0.5, -0.5].map(|side| offset * (1.0 + side * DOUBLE_ERROR));
                let tight = enclose(named, grid.decode(case.operands[0]));
                for offset in halved {
                    let quick = Enclosure::near(anchor, offset);
                    assert!(quick.contains(tight), "{} of {x:e}: {quick:x?} {tight:x?}", case.op);
                }
            }
            assert!(checked > count / 2);
        }
    }

    #[test]
    fn doubles_enclose_what_multiprecision_gives() {
        assert_doubles_enclose_multiprecision(2000);
    }

    #[test]
    #[ignore = "sweep"]
    fn sweep_doubles_enclose_what_multiprecision_gives_on_many_operands() {
        assert_doubles_enclose_multiprecision(40_000);
    }
}
