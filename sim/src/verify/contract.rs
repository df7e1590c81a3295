//! Defines the `Contract` that a check holds a design to. It has the design's options, any proved
//! error bound, and the choices that IEEE 754 leaves open: which NaN a result is, and when tininess
//! is detected. Those choices let the same reference check someone else's module, whose results
//! may also be *excused* where it raises a flag to say that they mean nothing.

use crate::number::{Grid, Magnitude, flag};
use crate::operands::Every;
use crate::reference::Reference;
use crate::{Case, Outcome};
use quorad_hdl::{Choice, Format, Mode, Operation, Options, Unit};

/// The NaNs that a result may be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum NanRule {
    /// It must be the NaN that quorad's units give, which is positive and quiet and has no payload.
    #[default]
    Canonical,
    /// It may be any quiet NaN.
    Any,
    /// It must be quiet, and have the payload of a NaN operand if there is one.
    Propagate,
}

impl Choice for NanRule {
    const WHAT: &'static str = "rule for NaNs";
    const NAMES: &'static [(Self, &'static [&'static str])] = &[
        (Self::Canonical, &["canonical"]),
        (Self::Any, &["any"]),
        (Self::Propagate, &["propagate"]),
    ];
}

/// Whether a result is found to be tiny after or before it is rounded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tininess {
    #[default]
    After,
    Before,
}

impl Choice for Tininess {
    const WHAT: &'static str = "tininess";
    const NAMES: &'static [(Self, &'static [&'static str])] =
        &[(Self::After, &["after"]), (Self::Before, &["before"])];
}

/// Everything that a check holds a design to.
#[derive(Clone, Debug)]
pub struct Contract {
    pub options: Options,
    /// Those of the options' rounding modes that the design has.
    pub modes: Vec<Mode>,
    /// A mask of the flags that it has.
    pub flags: u8,
    pub nans: NanRule,
    pub tininess: Tininess,
    /// Whether a result may depend on the operations around it, as in someone else's module.
    pub(crate) has_memory: bool,
    /// The flags under which a result means nothing, and a reference that has every flag.
    excusing: Option<(u8, Reference)>,
    /// The proved bound on the error, or infinity if there is no proof.
    pub(super) error_bound_ulp: f64,
    /// The operations and formats whose results are proved to be monotonic.
    pub(super) monotonic: Vec<(Operation, Format)>,
}

impl Contract {
    /// Makes the contract of these options, with the choices that quorad's units make and no proof.
    pub fn new(options: &Options) -> Self {
        Self {
            options: options.clone(),
            modes: options.modes(),
            flags: flag::ALL,
            nans: NanRule::default(),
            tininess: Tininess::default(),
            has_memory: false,
            excusing: None,
            error_bound_ulp: f64::INFINITY,
            monotonic: Vec::new(),
        }
    }

    /// Makes the contract of a generated unit, which includes its proved bound and monotonicity.
    pub fn of(unit: &Unit) -> Self {
        let monotonic = unit.proofs.iter().filter(|proof| proof.monotonic);
        Self {
            error_bound_ulp: unit.error_bound_ulp,
            monotonic: monotonic.map(|proof| (proof.op, proof.format)).collect(),
            ..Self::new(&unit.options)
        }
    }

    /// Enumerates every input of the design. Returns `None` if there are too many to count.
    pub fn every(&self) -> Option<Every> {
        Every::in_modes(&self.options, &self.modes)
    }

    pub(super) fn reference(&self) -> Reference {
        let reference = Reference::new(&self.options).with_only_flags(self.flags);
        reference.with_tininess(self.tininess == Tininess::Before)
    }

    /// The reference for the flags that a case raises, whether or not the design has their ports.
    fn with_every_flag(&self) -> Reference {
        let options = Options { flags: true, no_flags: false, ..self.options.clone() };
        Reference::new(&options).with_tininess(self.tininess == Tininess::Before)
    }

    /// The flags that a case must raise, whether or not the design has their ports.
    pub fn expected_flags(&self, case: &Case) -> u8 {
        self.with_every_flag().expect_all(case).1.required
    }

    /// Leaves the results unjudged wherever one of these flags is expected.
    pub(crate) fn excuse_where(&mut self, flags: u8) {
        self.excusing = (flags != 0).then(|| (flags, self.with_every_flag()));
    }

    /// The flags under which a result is not judged.
    pub fn excusing_flags(&self) -> u8 {
        self.excusing.as_ref().map_or(0, |(flags, _)| *flags)
    }

    /// Whether a case's results are not judged, if the design `raised` these flags. A flag that the
    /// accuracy leaves open counts if it was raised, or if it has no port.
    #[inline]
    pub(super) fn excuses(&self, case: &Case, raised: u8) -> bool {
        self.excusing.as_ref().is_some_and(|(excusing, reference)| {
            reference.expect_all(case).1.nearest(raised | !self.flags) & excusing != 0
        })
    }

    /// Whether the design says that an outcome's results mean nothing, rightly or not.
    pub(crate) fn disowns(&self, outcome: &Outcome) -> bool {
        outcome.flags & self.excusing_flags() != 0
    }

    /// Whether a case's results are excused under any flags that it may raise.
    pub(crate) fn may_excuse(&self, case: &Case) -> bool {
        self.excuses(case, flag::ALL)
    }

    /// Puts a result in the reference's terms: any NaN that the contract allows becomes the
    /// reference's NaN.
    #[inline]
    pub(super) fn canonical(&self, y: u128, grid: &Grid) -> u128 {
        let is_free_nan = self.nans != NanRule::Canonical
            && grid.is_float()
            && grid.decode(y).1 == (Magnitude::Nan { signalling: false });
        if is_free_nan { y & !grid.format.mask() | grid.nan() } else { y }
    }

    /// Works as [`Self::canonical`] does, on every result of an outcome.
    pub(super) fn canonical_outcome(&self, case: &Case, outcome: Outcome) -> Outcome {
        let results = outcome.numbers(case, &self.options).into_iter();
        let results = results.map(|(y, format)| self.canonical(y, &Grid::new(format, false)));
        outcome.with_results(&results.collect::<Vec<_>>())
    }

    /// Whether `y` is a NaN that must carry an operand's payload but does not. If the result's
    /// format is narrower, only the payload's leading bits are compared.
    #[inline]
    pub(super) fn loses_payload(&self, case: &Case, y: u128, grid: &Grid) -> bool {
        if self.nans != NanRule::Propagate {
            return false;
        }
        let Some(given) = payload(grid, y) else { return false };
        let kept_bits = !(u128::MAX >> (grid.fraction_bits - 1));
        let operands = case.numbers(&self.options);
        let mut payloads =
            operands.filter_map(|(x, format)| payload(&Grid::new(format, false), x)).peekable();
        payloads.peek().is_some() && payloads.all(|payload| payload & kept_bits != given)
    }
}

/// Returns the bits below a NaN's quiet bit, moved to the top. A format with one NaN has none.
fn payload(grid: &Grid, bits: u128) -> Option<u128> {
    let is_nan = grid.has_infinity() && grid.is_nan(bits);
    is_nan.then(|| bits << (u128::BITS - grid.fraction_bits) << 1)
}
