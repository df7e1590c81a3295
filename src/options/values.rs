//! Defines the enums that the typed setters of `Options` take. A macro makes each public enum and
//! its conversion to the internal type, mostly from the lists in `quorad_hdl`'s
//! `spec/options/choices.rs`. They are types of this crate, so that its API shows nothing internal
//! and may gain variants.

use quorad_hdl::{
    Accuracy, Adapter, Arch, Family, Interface, Language, Method, Mode, Operation, Optimize, Reset,
    Segments, Subnormals, Target,
};
use quorad_sim::verify::Simulator;

/// Defines a public enum, and its method `inner`, which converts it to the internal type.
///
/// The second rule takes a table such as this, where a variant may also have a field:
///
/// ```text
/// Opcode for Operation, "operation" { Div = 0 => [Operation::DIV] "div" "divide", }
/// ```
///
/// The first rule takes rows without brackets, and fills in the internal variant of the same name.
/// Both ignore the strings, with which the command line names the type and its values. A final
/// `besides PATTERN` lists the internal values that have no public variant.
macro_rules! public_enum {
    ($(#[$doc:meta])* $public:ident for $inner:ident $(, $what:literal)? {
        $($(#[$row_doc:meta])* $variant:ident $(=> $($name:literal)+)?,)+
    }) => {
        public_enum! {
            $(#[$doc])* $public for $inner { $($(#[$row_doc])* $variant => [$inner::$variant],)+ }
        }
    };
    ($(#[$doc:meta])* $public:ident for $inner:ident $(, $what:literal)? {
        $($(#[$row_doc:meta])* $variant:ident $(($field:ident: $type:ty))? $(= $number:literal)?
            => [$($value:tt)+] $($name:literal)*,)+
    } $(besides $unnamed:pat)?) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $public {
            $($(#[$row_doc])* $variant $(($type))? $(= $number)?,)+
        }

        impl $public {
            pub(crate) fn inner(self) -> $inner {
                match self {
                    $(Self::$variant $(($field))? => $($value)+,)+
                }
            }
        }

        // This unused reverse conversion is an exhaustive match, so a new internal value fails to
        // compile until it has a row.
        const _: fn($inner) -> Option<$public> = |inner| match inner {
            $($($value)+ => Some($public::$variant $(($field))?),)+
            $($unnamed => None,)?
        };
    };
}

quorad_hdl::for_each_choice!(public_enum);

public_enum! {
    /// How near a result is to the exact one: a value of `--accuracy`.
    AccuracyLevel for Accuracy {
        /// The exact result, rounded once.
        Correct => [Accuracy::Correct],
        /// One of the two neighbours of the exact result.
        Faithful => [Accuracy::Faithful],
        /// A relative error below 2^-N. A subnormal or fixed-point result may be one ulp further
        /// off.
        Bits(bits: u32) => [Accuracy::Bits(bits)],
    }
}

public_enum! {
    /// What a [`Check`](crate::Check) runs on: a value of `--simulator`.
    SimulatorKind for Simulator {
        /// The untimed function; by far the fastest.
        Builtin,
        /// The timed netlist, in rust-hdl.
        Cycle,
        /// The Verilog, in Icarus Verilog, which must be installed.
        Icarus,
        /// The Verilog, in Verilator, which must be installed.
        Verilator,
    }
}
