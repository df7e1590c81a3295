//! How each option's values are spelt.

use super::{
    Accuracy, Adapter, Arch, Family, Interface, Language, Method, Mode, Multiplier, Optimize,
    Reset, Rounding, Segments,
};
use crate::spec::{Choice, Error, Operation, Subnormals, suggestion};
use std::fmt;
use std::str::FromStr;

macro_rules! choice {
    ($type:ty, $what:literal: $($value:expr => $($name:literal)+),+) => {
        impl Choice for $type {
            const WHAT: &'static str = $what;
            const NAMES: &'static [(Self, &'static [&'static str])] = &[$(($value, &[$($name),+])),+];
        }
    };
}

macro_rules! text_by_name {
    ($($type:ty),+) => {$(
        impl FromStr for $type {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                Self::from_name(text)
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }
    )+};
}

choice!(Operation, "operation":
    Self::RECIP => "recip" "reciprocal" "rcp" "inv",
    Self::RSQRT => "rsqrt" "invsqrt" "rsq",
    Self::SQRT => "sqrt",
    Self::DIV => "div" "divide" "division",
    Self::REM => "rem" "remainder",
    Self::EXP2 => "exp2",
    Self::EXP => "exp",
    Self::LOG2 => "log2",
    Self::LOG => "log" "ln",
    Self::SINPI => "sinpi",
    Self::COSPI => "cospi",
    Self::SIN => "sin",
    Self::COS => "cos",
    Self::TANH => "tanh",
    Self::SIGMOID => "sigmoid" "logistic",
    Self::SILU => "silu" "swish",
    Self::GELU => "gelu",
    Self::FORMULA => "function",
    Self::VFREC7 => "vfrec7" "vfrec7.v",
    Self::VFRSQRT7 => "vfrsqrt7" "vfrsqrt7.v",
    Self::FRECPE => "frecpe",
    Self::FRSQRTE => "frsqrte",
    Self::FRECPS => "frecps",
    Self::FRSQRTS => "frsqrts");
choice!(Mode, "rounding mode":
    Self::Rne => "rne", Self::Rtz => "rtz", Self::Rdn => "rdn", Self::Rup => "rup",
    Self::Rmm => "rmm");
choice!(Rounding, "rounding":
    Self::Static(Mode::Rne) => "rne" "nearest" "near_even",
    Self::Static(Mode::Rtz) => "rtz" "zero" "minmag",
    Self::Static(Mode::Rdn) => "rdn" "down" "min",
    Self::Static(Mode::Rup) => "rup" "up" "max",
    Self::Static(Mode::Rmm) => "rmm" "rna" "near_maxmag",
    Self::Dynamic => "dynamic" "dyn");
choice!(Subnormals, "treatment of subnormals": Self::Keep => "keep", Self::Flush => "flush" "ftz");
choice!(Method, "method":
    Self::Auto => "auto",
    Self::Direct(Family::Table) => "table" "rom",
    Self::Direct(Family::Multipartite) => "multipartite" "bipartite",
    Self::Direct(Family::Linear) => "linear",
    Self::Direct(Family::Quadratic) => "quadratic",
    Self::Newton => "newton" "newton-raphson" "nr",
    Self::Goldschmidt => "goldschmidt",
    Self::Recurrence => "recurrence" "digit-recurrence");
choice!(Family, "kind of table":
    Self::Table => "table" "constant" "rom",
    Self::Multipartite => "multipartite" "bipartite",
    Self::Linear => "linear",
    Self::Quadratic => "quadratic");
choice!(Segments, "kind of segments":
    Self::Auto => "auto", Self::Equal => "equal" "uniform", Self::Unequal => "unequal" "nonuniform");
choice!(Optimize, "goal":
    Self::Balanced => "balanced", Self::Latency => "latency", Self::Area => "area",
    Self::Table => "table");
choice!(Arch, "architecture":
    Self::Pipelined => "pipelined" "pipeline", Self::Shared => "shared",
    Self::Iterative => "iterative");
choice!(Interface, "interface":
    Self::Valid => "valid", Self::Stream => "stream", Self::Axis => "axis" "axi4-stream" "axi-stream");
choice!(Reset, "reset":
    Self::SyncHigh => "sync-high", Self::SyncLow => "sync-low",
    Self::AsyncHigh => "async-high", Self::AsyncLow => "async-low");
choice!(Language, "language": Self::Verilog => "verilog", Self::Vhdl => "vhdl");
choice!(Adapter, "adapter":
    Self::Cvfpu => "cvfpu" "fpnew", Self::Pcpi => "pcpi" "picorv32", Self::Amd => "amd" "xilinx");

text_by_name!(Operation, Mode, Rounding, Subnormals, Method, Optimize, Arch, Interface, Reset);
text_by_name!(Language, Adapter);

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

impl FromStr for Multiplier {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parse = || {
            let (size, stages) = text.split_once(':')?;
            let (width, height) = size.split_once(['x', 'X', '×'])?;
            let [width, height, stages] = [width, height, stages].map(|n| n.trim().parse().ok());
            Some(Self { width: width?, height: height?, stages: stages? })
        };
        parse().ok_or_else(|| {
            Error::Invalid(format!("the multiplier {text:?} is not WxH:STAGES, as in 55x55:3"))
        })
    }
}

impl fmt::Display for Multiplier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}x{}:{}", self.width, self.height, self.stages))
    }
}
