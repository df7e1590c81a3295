//! Defines the types of the options that hold more than a name, such as an accuracy or a
//! multiplier's size, with their parsing and printing. `choices.rs` lists the names of the options'
//! values.

use crate::spec::{Error, Family, dimensions, suggestion};
use std::fmt;
use std::str::FromStr;

/// Whether the user set an option. Any two values of this type compare equal, because a unit is the
/// same whether an option was given or was left at the same value by default.
#[derive(Clone, Copy, Debug)]
pub struct Given(pub(super) bool);

impl PartialEq for Given {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// How near a result must be to the exact one. A faithful result is either neighbour of the exact
/// one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Accuracy {
    Correct,
    Faithful,
    /// A relative error below 2^-N on normal results. A result below the normal range, or in
    /// fixed point, may be one unit in its last place further off.
    Bits(u32),
}

/// A rounding mode of IEEE 754. The discriminants are the codes on the `rm` port.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mode {
    /// To nearest, with ties to even.
    Rne,
    /// Toward zero.
    Rtz,
    /// Down.
    Rdn,
    /// Up.
    Rup,
    /// To nearest, with ties away from zero.
    Rmm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rounding {
    Static(Mode),
    /// The mode comes with each operation, on the `rm` port.
    Dynamic,
}

/// The algorithm that computes a result: a value of `--method`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Method {
    Auto,
    /// One table, and no iteration.
    Direct(Family),
    Newton,
    Goldschmidt,
    /// A digit of the result at a time, with no multiplier.
    Recurrence,
}

/// The size of a shared unit's multiplier, written `WxH:STAGES`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MultiplierSize {
    pub width: u32,
    pub height: u32,
    pub stages: u32,
}

/// What decides the number of cycles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speed {
    /// Neither a latency nor a clock was given, so the target and the method decide a stage's
    /// delay.
    Natural,
    Latency(u32),
    Mhz(f64),
}

impl Method {
    /// The most iterations that may refine a *seed*, which is the first estimate that a table
    /// gives.
    pub const MOST_STEPS: u32 = 8;
}

impl Speed {
    /// The largest `--latency`.
    pub const MOST_CYCLES: u32 = 256;
}

impl Accuracy {
    /// The relative error that `Nbits` allows.
    pub fn relative_error(self) -> Option<f64> {
        let Self::Bits(bits) = self else { return None };
        Some(libm::scalbn(1.0, -(bits as i32)))
    }
}

impl MultiplierSize {
    pub const MOST_STAGES: u32 = 16;

    /// Refuses a size that is out of range.
    pub fn validate(self) -> Result<(), Error> {
        for (what, value, low, high) in self.limits() {
            if !(low..=high).contains(&value) {
                let cause =
                    format!("the multiplier's {what} {value} is out of range ({low} to {high})");
                return Err(Error::Invalid(cause));
            }
        }
        Ok(())
    }

    /// The nearest size that is in range.
    pub(crate) fn clamped(self) -> Self {
        let [width, height, stages] =
            self.limits().map(|(_, value, low, high)| value.clamp(low, high));
        Self { width, height, stages }
    }

    /// Returns the name, the value, the minimum and the maximum of each of the three fields.
    fn limits(self) -> [(&'static str, u32, u32, u32); 3] {
        let Self { width, height, stages } = self;
        [
            ("width", width, 4, 256),
            ("width", height, 4, 256),
            ("stage count", stages, 1, Self::MOST_STAGES),
        ]
    }

    /// Its operands' widths, the wider first.
    pub fn shape(self) -> (u32, u32) {
        (self.width.max(self.height), self.width.min(self.height))
    }
}

impl Rounding {
    /// The largest error of a correctly rounded result, in units of its last place.
    pub(crate) fn error_bound_ulp(self) -> f64 {
        if matches!(self, Self::Static(Mode::Rne | Mode::Rmm)) { 0.5 } else { 1.0 }
    }
}

impl FromStr for Accuracy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = text.trim().to_ascii_lowercase();
        let count = name.strip_suffix("bits").or(name.strip_suffix("bit"));
        match (&*name, count.map(|count| count.trim_end_matches([' ', '-', '_']).parse())) {
            ("correct", _) => Ok(Self::Correct),
            ("faithful", _) => Ok(Self::Faithful),
            (_, Some(Ok(bits))) => Ok(Self::Bits(bits)),
            _ => Err(Error::Invalid(format!(
                "unknown accuracy {text:?}{} (values: correct, faithful, or Nbits as in 14bits)",
                suggestion(&name, ["correct", "faithful"])
            ))),
        }
    }
}

impl fmt::Display for Accuracy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Correct => f.pad("correct"),
            Self::Faithful => f.pad("faithful"),
            Self::Bits(bits) => f.pad(&format!("{bits}bits")),
        }
    }
}

impl FromStr for MultiplierSize {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parse = || {
            let (size, stages) = text.split_once(':')?;
            let (width, height) = dimensions(size)?;
            Some(Self { width, height, stages: stages.trim().parse().ok()? })
        };
        parse().ok_or_else(|| {
            Error::Invalid(format!("the multiplier {text:?} is not WxH:STAGES, as in 55x55:3"))
        })
    }
}

impl fmt::Display for MultiplierSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}x{}:{}", self.width, self.height, self.stages))
    }
}
