//! Records each value inside a formula, for the datasheet, for a trace and for a prover.

use super::step::BuiltValue;
use crate::bound::Tap;
use crate::build::Wire;
use crate::datapath::analysis::ErrorBound;
use crate::datapath::method::Algorithm;
use crate::datapath::operator::Context;
use crate::datapath::real::{Class, Encoding};
use crate::datapath::shell::Derived;
use crate::ir::{Signal, value_of};
use num_bigint::BigUint;
use quorad_tables::Dyadic;
use std::sync::Arc;

/// A number that has hardware of its own, or needs none.
#[derive(Clone, Debug)]
pub enum FactorSource {
    /// The operand port at this position.
    Input(usize),
    /// A constant with this magnitude, as it was rounded.
    Constant(Dyadic),
    /// The inner value at this position.
    Value(usize),
}

/// Says that a number has the magnitude of `source` times 2^scale, unless it is a zero, an infinity
/// or a NaN.
#[derive(Clone, Debug)]
pub struct Factor {
    pub source: FactorSource,
    pub scale: i32,
}

/// One value of a formula, as it was built.
#[derive(Clone, Debug)]
pub struct InnerValue {
    /// Its name in the formula, or else its operator's name and a number, such as `rsqrt1`.
    pub name: String,
    /// What it computes from inputs and earlier values, such as `rsqrt(b)`.
    pub call: String,
    /// The name of its operator, and what that reads.
    pub operator: &'static str,
    pub operands: Vec<Factor>,
    /// How, in a few words. This is empty for an operator that has no choice.
    pub method: String,
    /// Its proved error, with those of its operands.
    pub error: ErrorBound,
    /// Its significand, or its value if it is in fixed point.
    pub digits: Tap,
    /// Its exponent and the bias of that, unless it is in fixed point.
    pub exponent: Option<(Tap, i32)>,
    /// Its sign, and whether it is a zero, an infinity or a NaN.
    class: [Signal; 4],
    pub(crate) derived: Option<Derived>,
    pub(crate) algorithm: Option<Arc<dyn Algorithm>>,
}

impl InnerValue {
    pub(super) fn new(
        name: String,
        call: String,
        (operator, operands): (&'static str, Vec<Factor>),
        built: &BuiltValue<'_>,
        cx: Context<'_, '_>,
    ) -> Self {
        let (BuiltValue { number, error, .. }, Context { method, derived, algorithm, .. }) =
            (built, cx);
        let Class { sign, zero, infinite, nan, .. } = number.class;
        let exponent = match &number.encoding {
            Encoding::Floating { exponent, bias, .. } => Some((Tap::new(exponent), *bias)),
            Encoding::Magnitude(_) | Encoding::Signed(_) => None,
        };
        let (digits, class) =
            (Tap::new(number.digits()), [sign, zero, infinite, nan].map(Wire::signal));
        sign.circuit.mark(&digits.signal);
        Self {
            name,
            call,
            operator,
            operands,
            method,
            error: error.clone(),
            digits,
            exponent,
            class,
            derived,
            algorithm,
        }
    }

    /// Its width in words, as in `28 bits, and 9 of exponent`.
    pub fn width(&self) -> String {
        let (bits, lsb) = (self.digits.signal.len(), self.digits.lsb);
        match &self.exponent {
            Some((exponent, _)) => {
                format!("{bits} bits, and {} of exponent", exponent.signal.len())
            }
            None => format!("{bits} bits, down to 2^{lsb}"),
        }
    }

    /// Reads it as text, given the value of each node of the graph.
    pub(crate) fn read(&self, nodes: &[BigUint]) -> String {
        let [sign, zero, infinite, nan] =
            self.class.each_ref().map(|bit| value_of(bit, nodes).bit(0));
        let scale =
            self.exponent.as_ref().map_or(0, |(tap, bias)| tap.read(nodes).to_f64() as i32 - bias);
        spelled([sign, zero, infinite, nan], &self.digits.read(nodes).abs().scaled(scale))
    }
}

/// Writes a number from its magnitude, its sign, and whether it is a zero, an infinity or a NaN.
pub(super) fn spelled([sign, zero, infinite, nan]: [bool; 4], magnitude: &Dyadic) -> String {
    let sign = if sign { "-" } else { "" };
    match magnitude.floor_log2() {
        _ if nan => "nan".to_owned(),
        _ if infinite => format!("{sign}inf"),
        Some(exponent) if !zero && exponent.abs() >= f64::MAX_EXP - 2 => {
            format!("{sign}{:?}*2^{exponent}", magnitude.scaled(-exponent).to_f64())
        }
        Some(_) if !zero => format!("{sign}{:?}", magnitude.to_f64()),
        _ => format!("{sign}0"),
    }
}
