//! The values that are chosen by name, such as `--arch shared`, each listed once.
//!
//! Two crates read the list. This one makes the names and most of the enums from it. The `quorad`
//! crate makes its own public enums from it, so that its API exposes no internal type.

use crate::spec::{
    Choice, Error, Family, Method, Mode, Operation, Rounding, Segments, Subnormals, Target,
};
use std::fmt;
use std::str::FromStr;

/// Calls the macro `$define` on each list of choices.
///
/// A list is headed `PUBLIC_ENUM for INTERNAL_TYPE, "what a message calls it"`. Each row has a
/// variant, the name that is printed, and any aliases. If the internal type is defined elsewhere,
/// the row also gives the internal value in brackets. The first row is the option's default, if it
/// has one. A number after a variant is its discriminant in the public enum. A trailing `besides
/// PATTERN` covers the internal values that have no name.
#[macro_export]
macro_rules! for_each_choice {
    ($define:ident) => {
        $define! {
            /// What a unit computes: a value of `--op`.
            Opcode for Operation, "operation" {
                /// 1 / a
                Recip = 2 => [Operation::RECIP] "recip" "reciprocal" "rcp" "inv",
                /// 1 / sqrt(a)
                Rsqrt = 3 => [Operation::RSQRT] "rsqrt" "invsqrt" "rsq",
                /// sqrt(a)
                Sqrt = 1 => [Operation::SQRT] "sqrt",
                /// a / b
                Div = 0 => [Operation::DIV] "div" "divide" "division",
                /// What an integer division leaves over.
                Rem = 4 => [Operation::REM] "rem" "remainder",
                /// 2^a
                Exp2 => [Operation::EXP2] "exp2",
                /// e^a
                Exp => [Operation::EXP] "exp",
                /// The logarithm of a to base 2.
                Log2 => [Operation::LOG2] "log2",
                /// The natural logarithm of a.
                Log => [Operation::LOG] "log" "ln",
                /// sin(π a)
                Sinpi => [Operation::SINPI] "sinpi",
                /// cos(π a)
                Cospi => [Operation::COSPI] "cospi",
                /// sin(a)
                Sin => [Operation::SIN] "sin",
                /// cos(a)
                Cos => [Operation::COS] "cos",
                /// tanh(a)
                Tanh => [Operation::TANH] "tanh",
                /// 1 / (1 + e^-a)
                Sigmoid => [Operation::SIGMOID] "sigmoid" "logistic",
                /// a / (1 + e^-a)
                Silu => [Operation::SILU] "silu" "swish",
                /// a (1 + erf(a / √2)) / 2
                Gelu => [Operation::GELU] "gelu",
                /// The formula of [`Options::with_function`](crate::Options::with_function).
                Formula => [Operation::FORMULA] "function",
                /// RISC-V's estimate of 1 / a.
                Vfrec7 => [Operation::VFREC7] "vfrec7" "vfrec7.v",
                /// RISC-V's estimate of 1 / sqrt(a).
                Vfrsqrt7 => [Operation::VFRSQRT7] "vfrsqrt7" "vfrsqrt7.v",
                /// Arm's estimate of 1 / a.
                Frecpe => [Operation::FRECPE] "frecpe",
                /// Arm's estimate of 1 / sqrt(a).
                Frsqrte => [Operation::FRSQRTE] "frsqrte",
                /// Arm's step 2 - a·b.
                Frecps => [Operation::FRECPS] "frecps",
                /// Arm's step (3 - a·b) / 2.
                Frsqrts => [Operation::FRSQRTS] "frsqrts",
                /// a + b
                Add => [Operation::ADD] "add",
                /// a - b
                Sub => [Operation::SUB] "sub" "subtract",
                /// a · b
                Mul => [Operation::MUL] "mul" "multiply",
                /// a · b + c
                Fma => [Operation::FMA] "fma" "fmadd" "muladd",
                /// a, in the format of the result.
                Convert => [Operation::CONVERT] "convert" "cvt" "fcvt",
                /// The magnitude of a.
                Abs => [Operation::ABS] "abs",
                /// The smaller of a and b.
                Min => [Operation::MIN] "min",
                /// The larger of a and b.
                Max => [Operation::MAX] "max",
                /// a^b
                Pow => [Operation::POW] "pow",
                /// The angle of the point (b, a).
                Atan2 => [Operation::ATAN2] "atan2",
                /// sqrt(a² + b²)
                Hypot => [Operation::HYPOT] "hypot",
                /// The cube root of a.
                Cbrt => [Operation::CBRT] "cbrt",
                /// e^a - 1
                Expm1 => [Operation::EXPM1] "expm1",
                /// The logarithm of a to base 10.
                Log10 => [Operation::LOG10] "log10",
                /// log(1 + a)
                Log1p => [Operation::LOG1P] "log1p",
                /// tan(a)
                Tan => [Operation::TAN] "tan",
                /// asin(a)
                Asin => [Operation::ASIN] "asin",
                /// acos(a)
                Acos => [Operation::ACOS] "acos",
                /// atan(a)
                Atan => [Operation::ATAN] "atan",
                /// sinh(a)
                Sinh => [Operation::SINH] "sinh",
                /// cosh(a)
                Cosh => [Operation::COSH] "cosh",
                /// asinh(a)
                Asinh => [Operation::ASINH] "asinh",
                /// acosh(a)
                Acosh => [Operation::ACOSH] "acosh",
                /// atanh(a)
                Atanh => [Operation::ATANH] "atanh",
                /// erf(a)
                Erf => [Operation::ERF] "erf",
                /// erfc(a)
                Erfc => [Operation::ERFC] "erfc",
                /// The inverse of erf.
                Erfinv => [Operation::ERFINV] "erfinv",
                /// max(a, 0)
                Relu => [Operation::RELU] "relu",
                /// log(1 + e^a)
                Softplus => [Operation::SOFTPLUS] "softplus",
                /// The integer at or below a.
                Floor => [Operation::FLOOR] "floor",
                /// The integer at or above a.
                Ceil => [Operation::CEIL] "ceil",
                /// The integer part of a.
                Trunc => [Operation::TRUNC] "trunc",
                /// e^a over the sum of those in its row.
                Softmax => [Operation::SOFTMAX] "softmax",
                /// a over the root mean square of its row.
                RmsNorm => [Operation::RMSNORM] "rmsnorm" "rms-norm" "rms_norm",
                /// a less the mean of its row, over the row's standard deviation.
                LayerNorm => [Operation::LAYERNORM] "layernorm" "layer-norm" "layer_norm",
            }
        }
        $define! {
            /// A rounding mode of IEEE 754.
            RoundingMode for Mode, "rounding mode" {
                /// `rne`
                NearestEven => [Mode::Rne] "rne",
                /// `rtz`
                TowardZero => [Mode::Rtz] "rtz",
                /// `rdn`
                Down => [Mode::Rdn] "rdn",
                /// `rup`
                Up => [Mode::Rup] "rup",
                /// `rmm`
                NearestAway => [Mode::Rmm] "rmm",
            }
        }
        $define! {
            /// A value of `--subnormals`.
            SubnormalMode for Subnormals, "treatment of subnormals" {
                /// Subnormal operands and results are kept.
                Keep => [Subnormals::Keep] "keep",
                /// They are zero of their sign.
                Flush => [Subnormals::Flush] "flush" "ftz",
            }
        }
        $define! {
            /// How a result is computed: a value of `--method`.
            MethodKind for Method, "method" {
                /// The planner chooses.
                Auto => [Method::Auto] "auto",
                /// Every value is stored.
                Table => [Method::Direct(Family::Table)] "table" "rom",
                /// A sum of small tables.
                Multipartite => [Method::Direct(Family::Multipartite)] "multipartite" "bipartite",
                /// A line on each segment.
                Linear => [Method::Direct(Family::Linear)] "linear",
                /// A parabola on each segment.
                Quadratic => [Method::Direct(Family::Quadratic)] "quadratic",
                /// A seed, refined by Newton-Raphson steps.
                Newton => [Method::Newton] "newton" "newton-raphson" "nr",
                /// A seed, refined by Goldschmidt's steps.
                Goldschmidt => [Method::Goldschmidt] "goldschmidt",
                /// A digit at a time, with no multiplier.
                Recurrence => [Method::Recurrence] "recurrence" "digit-recurrence",
            } besides Method::Direct(Family::Polynomial(_))
        }
        $define! {
            /// The table that an iteration starts from: a value of `--seed`.
            SeedKind for Family, "kind of table" {
                /// Every value is stored.
                Table => [Family::Table] "table" "constant" "rom",
                /// A sum of small tables.
                Multipartite => [Family::Multipartite] "multipartite" "bipartite",
                /// A line on each segment.
                Linear => [Family::Linear] "linear",
                /// A parabola on each segment.
                Quadratic => [Family::Quadratic] "quadratic",
            } besides Family::Polynomial(_)
        }
        $define! {
            /// How a table's domain is cut: a value of `--segments`.
            SegmentKind for Segments, "kind of segments" {
                /// The planner chooses.
                Auto => [Segments::Auto] "auto",
                /// All segments are as long.
                Equal => [Segments::Equal] "equal" "uniform",
                /// Segments are longer where the function is flatter.
                Unequal => [Segments::Unequal] "unequal" "nonuniform",
            }
        }
        $define! {
            /// What the planner favours: a value of `--optimize`.
            OptimizeFor for Optimize, "goal" {
                /// Both latency and area.
                Balanced => "balanced",
                /// A short latency.
                Latency => "latency",
                /// A small area.
                Area => "area",
                /// Few table bits.
                Table => "table",
            }
        }
        $define! {
            /// A value of `--arch`.
            Architecture for Arch, "architecture" {
                /// Takes an operation every cycle.
                Pipelined => "pipelined" "pipeline",
                /// Passes every product through one multiplier.
                Shared => "shared",
                /// Takes one operation at a time, on one small datapath.
                Iterative => "iterative",
            }
        }
        $define! {
            /// The devices that a unit is planned for: a value of `--target`. For a device file, use
            /// [`Options::with`](crate::Options::with).
            TargetFamily for Target, "target" {
                /// Any FPGA.
                Generic => [Target::Generic] "generic",
                /// Lattice ECP5.
                Ecp5 => [Target::Ecp5] "ecp5",
                /// Lattice iCE40 UltraPlus.
                Ice40 => [Target::Ice40] "ice40" "ice40up" "up5k",
                /// The iCE40 parts without multipliers.
                Ice40Hx => [Target::Ice40Hx] "ice40hx" "ice40lp" "hx8k",
                /// AMD 7 series.
                Xc7 => [Target::Xc7] "xc7" "artix7" "7series",
                /// AMD UltraScale+.
                Xcup => [Target::Xcup] "xcup" "ultrascale+",
                /// Intel Cyclone V.
                CycloneV => [Target::CycloneV] "cyclonev" "cyclone5",
                /// Gowin GW2A.
                Gowin => [Target::Gowin] "gowin" "gw2a",
                /// Standard cells, counted in gates.
                Asic => [Target::Asic] "asic",
            } besides Target::Custom(_)
        }
        $define! {
            /// The handshake: a value of `--interface`.
            InterfaceKind for Interface, "interface" {
                /// Results cannot be refused.
                Valid => "valid",
                /// Valid and ready on both sides, and a flush.
                Stream => "stream",
                /// AXI4-Stream.
                Axis => "axis" "axi4-stream" "axi-stream",
            }
        }
        $define! {
            /// A value of `--reset`.
            ResetStyle for Reset, "reset" {
                /// Synchronous and active high.
                SyncHigh => "sync-high",
                /// Synchronous and active low.
                SyncLow => "sync-low",
                /// Asynchronous and active high.
                AsyncHigh => "async-high",
                /// Asynchronous and active low.
                AsyncLow => "async-low",
            }
        }
        $define! {
            /// A value of `--language`.
            OutputLanguage for Language, "language" {
                /// Verilog-2005.
                Verilog => "verilog",
                /// VHDL-93 that is also valid VHDL-2008.
                Vhdl => "vhdl",
            }
        }
        $define! {
            /// A value of `--adapter`.
            AdapterKind for Adapter, "adapter" {
                /// The divider and square root of CVFPU.
                Cvfpu => "cvfpu" "fpnew",
                /// PicoRV32's coprocessor port.
                Pcpi => "pcpi" "picorv32",
                /// The ports of AMD's Floating-Point Operator.
                Amd => "amd" "xilinx",
                /// The ports of AMD's Floating-Point Operator in its non-blocking mode.
                AmdNonblocking => "amd-nonblocking" "xilinx-nonblocking",
                /// Berkeley HardFloat's divider, with the ports of its Verilog release.
                Hardfloat => "hardfloat",
                /// Berkeley HardFloat's divider, with the ports that it has in Chisel designs.
                HardfloatChisel => "hardfloat-chisel",
            }
        }
    };
}

/// Implements [`Choice`] for one list. A list without values in brackets also defines its enum.
macro_rules! internal_choice {
    ($(#[$doc:meta])* $public:ident for $type:ident, $what:literal {
        $($(#[$row_doc:meta])* $variant:ident => $($name:literal)+,)+
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $type {
            $($(#[$row_doc])* $variant,)+
        }

        internal_choice! { $public for $type, $what { $($variant => [Self::$variant] $($name)+,)+ } }
        text_by_name!($type);
    };
    ($(#[$doc:meta])* $public:ident for $type:ident, $what:literal {
        $($(#[$row_doc:meta])* $variant:ident $(= $number:literal)? => [$value:expr] $($name:literal)+,)+
    } $(besides $unnamed:pat)?) => {
        impl Choice for $type {
            const WHAT: &'static str = $what;
            const NAMES: &'static [(Self, &'static [&'static str])] = &[$(($value, &[$($name),+])),+];
        }
    };
}

/// Makes each of these choices parse from its names, and print as the first of them.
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

for_each_choice!(internal_choice);
text_by_name!(Operation, Mode, Rounding, Subnormals, Method);

/// The library has no enum for this one: it takes a `RoundingMode`, or asks for dynamic rounding.
impl Choice for Rounding {
    const WHAT: &'static str = "rounding";
    const NAMES: &'static [(Self, &'static [&'static str])] = &[
        (Self::Static(Mode::Rne), &["rne", "nearest", "near_even"]),
        (Self::Static(Mode::Rtz), &["rtz", "zero", "minmag"]),
        (Self::Static(Mode::Rdn), &["rdn", "down", "min"]),
        (Self::Static(Mode::Rup), &["rup", "up", "max"]),
        (Self::Static(Mode::Rmm), &["rmm", "rna", "near_maxmag"]),
        (Self::Dynamic, &["dynamic", "dyn"]),
    ];
}

impl Rounding {
    /// The modes that a unit with this rounding can be asked for.
    pub fn modes(self) -> Vec<Mode> {
        if let Self::Static(mode) = self { vec![mode] } else { Mode::all().collect() }
    }
}

impl Reset {
    pub fn is_async(self) -> bool {
        matches!(self, Self::AsyncHigh | Self::AsyncLow)
    }

    pub fn is_active_low(self) -> bool {
        matches!(self, Self::SyncLow | Self::AsyncLow)
    }
}

impl Language {
    /// The extension of its source files.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Verilog => "v",
            Self::Vhdl => "vhd",
        }
    }
}
