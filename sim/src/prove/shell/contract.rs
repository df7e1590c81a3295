//! Cuts the core out of a model, and states its contract in SMT-LIB: the premise that the core may
//! assume, and the conclusion that it guarantees.
//!
//! The core is the part of the untimed graph that approximates Q, the exact quotient or root of the
//! significands. The shell unpacks operands before it and rounds after it. They meet at taps. A tap
//! is a fixed-point number in the graph: its bits, the weight of the lowest, and its range.

use super::exact::ExactResult;
use crate::prove::case::{last_estimate, remainder_step};
use crate::prove::number::{Binary, SmtNumber, bits_of, end_lsbs};
use crate::prove::{ModelCase, smt};
use itertools::Itertools;
use quorad_hdl::{Bit, Derivation, Format, Model, ResultPlaces, Signal, TableAddress, Tap, Window};
use std::collections::BTreeSet;

/// The taps at which a core meets its shell.
pub struct CoreContract<'a> {
    model: Model<'a>,
    /// The significand of the divisor, or of the only operand.
    x: &'a Tap,
    /// The significand of the dividend.
    n: Option<&'a Tap>,
    /// The core's last estimate of Q.
    q: &'a Tap,
    remainder: Option<&'a Tap>,
    /// The open interval in which the error of `q` must lie.
    window: &'a Window,
}

/// States that a tap's value lies in the range for which its bits were sized.
fn is_in_range(tap: &Tap) -> String {
    Binary::read(tap).is_within(&tap.range)
}

impl<'a> CoreContract<'a> {
    /// Returns `None` for a core with no window.
    pub fn of(model: Model<'a>) -> Option<Self> {
        let Derivation { operands, window, .. } = model.derivation;
        let operand = |name| operands.iter().find(|(symbol, _)| symbol.to_string() == name);
        Some(Self {
            model,
            window: window.as_ref()?,
            x: &operand("x")?.1,
            n: operand("n").map(|(_, tap)| tap),
            q: &last_estimate(model.derivation).tap,
            remainder: remainder_step(model.derivation).map(|step| &step.tap),
        })
    }

    /// Returns x as the seed's table reads it: the bits of `1.fraction`, lowest first, and the bit
    /// `odd`, which says that x is twice that.
    fn address(&self) -> Option<(Signal, Bit)> {
        let TableAddress { fraction, odd } = self.model.derivation.address.as_ref()?;
        Some(([fraction, &[Bit::One][..]].concat(), *odd))
    }

    /// The bits that the unpacker drives: the significands, the exponent and the table's address.
    pub fn operands(&self) -> Vec<Bit> {
        let address = self.address().map(|(bits, odd)| [bits, vec![odd]].concat());
        let taps = bits_of([self.x, &self.model.exponent.0].into_iter().chain(self.n));
        [taps, address.unwrap_or_default()].concat()
    }

    /// The bits that the rounder reads: the estimate, the exponent and any remainder.
    pub fn results(&self) -> Vec<Bit> {
        bits_of([self.q, &self.model.exponent.0].into_iter().chain(self.remainder))
    }

    /// Returns the nodes to cut out: those that drive the results of any core in the model, unless
    /// the significands or the special cases need them too. Nothing is assumed of the cores that
    /// the case does not ask for.
    pub fn free_nodes(&self, case @ ModelCase { graph, .. }: &ModelCase<'_>) -> BTreeSet<usize> {
        let needed =
            [&bits_of([self.x].into_iter().chain(self.n))[..], self.model.special].concat();
        smt::nodes_to_cut(graph, &case.core_results(), &needed)
    }

    /// Returns the lowest bit position of the estimate and of the window's ends. The contract
    /// compares Q only with multiples of 2^this.
    pub fn finest(&self) -> i32 {
        end_lsbs(&self.window.errors).fold(self.q.lsb, i32::min)
    }

    /// If the estimate is always a midpoint between two results, returns the position of its last
    /// bit. That is so if the bit is a constant 1, and a remainder tells on which side Q lies.
    pub fn midpoint(&self) -> Option<i32> {
        let is_midpoint = self.remainder.is_some() && self.q.signal.first() == Some(&Bit::One);
        is_midpoint.then_some(self.q.lsb)
    }

    /// States that the taps equal the significands `x` and `n`, and meet the core's assumptions.
    pub fn premise(&self, exact: &ExactResult) -> String {
        let taps = [("x", self.x)].into_iter().chain(self.n.map(|n| ("n", n)));
        let each = taps.map(|(name, tap)| Binary::read(tap).equals(&exact.significand(name)));
        smt::all_of(each.chain([self.assumptions()]))
    }

    /// States what the core assumes: the taps lie in their ranges, x <= n < 2x, and the table's address
    /// is x.
    pub fn assumptions(&self) -> String {
        let each = [self.x].into_iter().chain(self.n).map(is_in_range);
        let quotient = self.n.map(|n| {
            let (x, n) = (Binary::read(self.x), Binary::read(n));
            format!("{} {}", x.at_most(&n), n.minus(&x).below(&x))
        });
        let address = self.address().map(|(bits, odd)| {
            let (term, width) = (smt::signal(&bits), bits.len() as u32);
            // `equals_x(k)` states that the address equals x, when read with k integer bits.
            let equals_x =
                |k| Binary::unsigned(&term, width, k - width as i32).equals(&Binary::read(self.x));
            format!("(ite (= {} #b1) {} {})", smt::signal(&[odd]), equals_x(2), equals_x(1))
        });
        format!("(and {})", each.chain(quotient).chain(address).format("\n  "))
    }

    /// States that the exponent's tap holds that of the result, where Q is scaled into [1, 2], and is
    /// in range. The claim `operands` proves this, and `shell` assumes it.
    pub fn exponent(&self, exact: &ExactResult) -> String {
        let is_right =
            exact.is_exponent(&Binary::unbiased(self.model.exponent), self.model.carries);
        format!("(and {is_right} {})", is_in_range(&self.model.exponent.0))
    }

    /// States that a float `y` in the normal range has the estimate's leading fraction bits and no others.
    /// The error bound that Gappa proves of those bits is then one on `y`.
    pub fn is_truncated(&self, exact: &ExactResult, places: Option<ResultPlaces>) -> String {
        let (Some(ResultPlaces { kept, .. }), Format::Float(float)) = (places, exact.result_format)
        else {
            return "true".into();
        };
        let significand =
            Binary::read(self.q).scaled(exact.is_inverse().into()).floor(-(kept as i32));
        let fraction = significand.bits(-(float.fraction_bits as i32), float.fraction_bits);
        let is_normal = "(and ordinary (not (is_tiny RTZ exact)) (fp.lt (fp.abs y_value) largest))";
        format!("(=> {is_normal} (= {} {fraction}))", smt::slice("y", 0, float.fraction_bits))
    }

    /// States that the estimate is inside its window about `Q`, and that the remainder has the sign
    /// of its error.
    pub fn conclusion(&self, exact: &ExactResult) -> String {
        self.conclusion_about(&exact.result("Q"))
    }

    /// As [`Self::conclusion`], of any number that stands for Q.
    pub fn conclusion_about(&self, truth: &Binary) -> String {
        let q = Binary::read(self.q);
        // The error q - Q is in (lo, hi), so Q is in (q - hi, q - lo).
        let [low, high] = [&self.window.errors.hi, &self.window.errors.lo]
            .map(|end| q.minus(&Binary::constant(end)));
        let signs = self.remainder.into_iter().flat_map(|tap| {
            let (r, zero) = (Binary::read(tap), Binary::whole(0));
            [(r.below(&zero), q.below(truth)), (r.equals(&zero), q.equals(truth))]
        });
        let signs = signs.map(|(left, right)| format!("(= {left} {right})"));
        let window = [low.below(truth), truth.below(&high)];
        format!("(and {})", window.into_iter().chain(signs).format("\n  "))
    }
}
