//! Finds how near a formula comes to zero at any of its operands, by branch and bound.
//!
//! A formula such as exp(x) - 2 has a zero, but no number of a format lies on it. The search encloses
//! the formula over a whole *box* of operands at once. It halves a box only if that enclosure comes
//! nearer to zero than any single operand has so far. So it takes a few steps for each bit of one
//! input, and it must try every operand of the other inputs.

use super::enclose::{PRECISIONS, symbolically};
use super::ends::Bounds;
use super::interval::Enclosed::{self, Special, Within};
use crate::spec::{Format, Span, SpanPart, Subnormals, Tree};
use itertools::Itertools;
use quorad_tables::Dyadic;

/// The inputs other than the longest may have this many operands between them.
const MOST_COMBINATIONS: f64 = (1 << 17) as f64;
/// The searches give up after this many steps, which take about a second. A step is one operation in
/// doubles, and an operation in wide floats counts as `PRECISE_STEPS`.
const MOST_STEPS: usize = 1 << 25;
const PRECISE_STEPS: usize = 1 << 10;
/// A box is not halved if its bound is at least this part of the least value so far.
const TIGHTNESS: f64 = 0.5;
/// Below this magnitude, doubles may enclose a value too loosely.
const LEAST_IN_DOUBLES: f64 = 1e-12;
/// No hardware could use a bound below this, which is about 2^-80.
const LEAST_USEFUL: f64 = 1e-24;

/// The operands that one input may have.
#[derive(Clone, Copy)]
pub struct OperandSet {
    pub span: Span,
    pub subnormals: Subnormals,
    pub may_be_nan: bool,
}

/// One side of a box. It is a special value, or consecutive numbers of one sign.
#[derive(Clone)]
struct BoxSide {
    format: Format,
    is_negative: bool,
    ranks: [u128; 2],
    values: Enclosed<f64>,
}

impl BoxSide {
    fn new(format: Format, is_negative: bool, ranks: [u128; 2]) -> Self {
        let exact = format.magnitude(ranks[0]);
        let (low, high) = (exact.to_f64(), format.magnitude(ranks[1]).to_f64());
        let magnitudes = match ranks[0] == ranks[1] && low.is_finite() {
            true if Dyadic::from_f64(low) == exact => Enclosed::exactly(low),
            _ => Within([low.next_down(), high.next_up()]),
        };
        let values = if is_negative { magnitudes.negated() } else { magnitudes };
        Self { format, is_negative, ranks, values }
    }

    fn count(&self) -> f64 {
        (self.ranks[1] - self.ranks[0] + 1) as f64
    }

    fn halves(&self) -> [Self; 2] {
        let [first, last] = self.ranks;
        let middle = first.midpoint(last);
        [[first, middle], [middle + 1, last]]
            .map(|ranks| Self::new(self.format, self.is_negative, ranks))
    }

    /// Its greatest magnitude over its least.
    fn spread(&self) -> f64 {
        let [low, high] = self.values.abs().bounds();
        high / low
    }
}

impl OperandSet {
    fn sides(self) -> Vec<BoxSide> {
        let format = self.span.format;
        let special =
            |value| BoxSide { values: Special(value), ..BoxSide::new(format, false, [0, 0]) };
        let sides = self.span.parts(self.subnormals).map(|(is_negative, part)| match part {
            SpanPart::Zero => BoxSide::new(format, is_negative, [0, 0]),
            SpanPart::Ranks(ranks) => BoxSide::new(format, is_negative, ranks),
            SpanPart::Infinity => special(if is_negative { -f64::INFINITY } else { f64::INFINITY }),
        });
        sides.chain(self.may_be_nan.then(|| special(f64::NAN))).collect()
    }
}

/// Bounds the magnitudes in an enclosure. A NaN counts as an infinity, which is far from zero.
fn magnitudes(enclosure: Option<Enclosed<f64>>) -> Bounds<f64> {
    match enclosure {
        Some(value) if value.is_nan() => [f64::INFINITY; 2],
        Some(value) => value.abs().bounds(),
        None => [0.0, f64::INFINITY],
    }
}

/// The searches for one unit, which share a limit on their steps.
pub struct ClosestApproach {
    inputs: Vec<OperandSet>,
    steps: usize,
}

impl ClosestApproach {
    pub fn new(inputs: Vec<OperandSet>) -> Self {
        Self { inputs, steps: 0 }
    }

    /// Returns a number from 0 to 1 that the magnitude of `tree` is never below, or `None` if the
    /// search finds none.
    pub fn of(&mut self, tree: &Tree) -> Option<f64> {
        // A box has a side only for each input that the formula reads.
        let read = (0..self.inputs.len()).filter(|&position| tree.reads(position)).collect_vec();
        let tree = tree.with_inputs(&|input| Tree::Input(read.partition_point(|&at| at < input)));
        let sides = read.iter().map(|&position| self.inputs[position].sides()).collect_vec();
        let counts = sides.iter().map(|sides| sides.iter().map(BoxSide::count).sum::<f64>());
        let combinations: f64 = counts.sorted_by(f64::total_cmp).rev().skip(1).product();
        (combinations <= MOST_COMBINATIONS).then_some(())?;

        let mut boxes = sides.into_iter().multi_cartesian_product().collect_vec();
        let (size, mut nearest) = (tree.size(), 1f64);
        while let Some(sides) = boxes.pop() {
            let values = sides.iter().map(|side| side.values.clone()).collect_vec();
            let [least, greatest] = magnitudes(Enclosed::evaluate(&tree, &values));
            let divisible = (0..sides.len()).filter(|&at| sides[at].count() > 1.0);
            let widest = divisible.max_by(|&a, &b| sides[a].spread().total_cmp(&sides[b].spread()));
            (self.steps, nearest) = (self.steps + size, greatest.min(nearest));
            match widest {
                _ if least >= TIGHTNESS * nearest => {}
                Some(at) => boxes.extend(sides[at].halves().into_iter().rev().map(|half| {
                    let mut halved = sides.clone();
                    halved[at] = half;
                    halved
                })),
                None if least >= LEAST_IN_DOUBLES => nearest = least,
                None => {
                    let point: Vec<_> =
                        values.iter().map(Enclosed::point).collect::<Option<_>>()?;
                    let [least, _] = magnitudes(symbolically::<{ PRECISIONS[0] }>(&tree, &point));
                    (self.steps, nearest) = (self.steps + size * PRECISE_STEPS, least.min(nearest));
                }
            }
            (self.steps <= MOST_STEPS && nearest >= LEAST_USEFUL).then_some(())?;
        }
        Some(TIGHTNESS * nearest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::CodeGrid;

    fn search(text: &str, formats: &[Format]) -> Option<f64> {
        let operands = |&format: &Format| OperandSet {
            span: Span::new(format, None, None, true),
            subnormals: Subnormals::Keep,
            may_be_nan: format.has_nan(),
        };
        let tree = Tree::of(text, &[Tree::Input(0), Tree::Input(1)]);
        ClosestApproach::new(formats.iter().map(operands).collect()).of(&tree)
    }

    #[test]
    fn the_bound_is_just_below_the_least_value_of_any_operands() {
        let every = |format: Format| {
            let grid = CodeGrid::new(format, &crate::spec::Options::default());
            (0..1 << format.width()).map(move |code| grid.decode(code))
        };
        let formats = [Format::BINARY16, "e5m2".parse().unwrap()];
        type InDoubles = fn(f64, f64) -> f64;
        let cases: [(_, InDoubles); 4] = [
            ("exp(x) - 2", |x, _| x.exp() - 2.0),
            ("cos(x)", |x, _| x.cos()),
            ("if(x == x, 0.5, 0.001)", |x, _| if x.is_nan() { 0.001 } else { 0.5 }),
            ("1 + atan(x + 0.1)/u", |x, u| 1.0 + (x + 0.1).atan() / u),
        ];
        for (text, function) in cases {
            let pairs = every(formats[0]).cartesian_product(every(formats[1]).collect_vec());
            let least = pairs.map(|(x, u)| function(x, u).abs()).fold(1.0, f64::min);
            let bound = search(text, &formats).expect(text);
            assert!(least / 4.0 < bound && bound < least, "{text}: {bound} against {least}");
        }
    }

    #[test]
    fn a_binary64_operand_is_told_from_a_zero_that_doubles_cannot_resolve() {
        // The double nearest to ln 2 is 2.319e-17 from it, and the slope there is 2.
        let bound = search("exp(x) - 2", &[Format::BINARY64]).unwrap();
        assert!((bound / (TIGHTNESS * 4.638e-17) - 1.0).abs() < 1e-3, "{bound}");
    }

    #[test]
    fn there_is_no_bound_at_an_exact_zero_or_for_two_long_inputs() {
        let formats = [Format::BINARY32; 2];
        for text in ["log2(x) + 1", "1 - sin(x)/x", "exp(x) - u"] {
            assert_eq!(search(text, &formats), None, "{text}");
        }
    }
}
