//! Defines the operands that the library's `Unit::eval` takes, and the results that it gives.
//! Operands are checked here against the unit's operations, formats and rounding modes, and are
//! turned into a `Case`, which is the simulator's form of one operation.

use crate::{Error, NumberFormat, Opcode, RoundingMode};
use itertools::Itertools;
use quorad_hdl::{Format, MOST_OPERANDS, MOST_RESULTS, Operation, Options};
use quorad_sim::packet::{check_length, packet};
use quorad_sim::text::in_range;
use quorad_sim::{Case, Outcome};
use std::fmt::Display;

/// The bit patterns of one operation's operands, for [`Unit::eval`](crate::Unit::eval).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Operands {
    values: [u128; MOST_OPERANDS],
    /// How many were given, which may be more than `values` holds.
    count: usize,
    op: Option<Opcode>,
    format: Option<NumberFormat>,
    mode: Option<RoundingMode>,
}

/// What a unit's ports show for one operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Evaluation {
    /// The result's bit pattern. Of a formula's several results, it is the first.
    pub y: u128,
    /// The remainder's bit pattern. `None` without `--remainder`.
    pub r: Option<u128>,
    /// From bit 4 to 0: invalid, divide by zero, overflow, underflow, inexact. `None` if the unit
    /// has no flags.
    pub flags: Option<u8>,
    results: [u128; MOST_RESULTS],
    result_count: usize,
}

impl Evaluation {
    pub(crate) fn new(Outcome { results, flags }: Outcome, options: &Options) -> Self {
        Self {
            y: results[0],
            r: options.remainder.then_some(results[1]),
            flags: options.has_flags().then_some(flags),
            results,
            result_count: options.result_count(),
        }
    }

    /// The bit pattern of every result, in the order of the unit's ports.
    pub fn results(&self) -> &[u128] {
        &self.results[..self.result_count]
    }
}

impl Operands {
    /// Any number of operands, in the order of the unit's ports. A formula's inputs are in the
    /// order in which they first appear in it.
    pub fn new(operands: impl IntoIterator<Item = impl Into<u128>>) -> Self {
        let given = operands.into_iter().map(Into::into).collect_vec();
        let values = std::array::from_fn(|at| given.get(at).copied().unwrap_or(0));
        Self { values, count: given.len(), op: None, format: None, mode: None }
    }

    /// Makes the operands of an operation that takes one.
    pub fn unary(a: impl Into<u128>) -> Self {
        Self::new([a])
    }

    /// Makes the operands of an operation that takes two, such as a / b.
    pub fn binary(a: impl Into<u128>, b: impl Into<u128>) -> Self {
        Self::new([a.into(), b.into()])
    }

    /// Names the operation, which is needed where a unit has several that take as many operands.
    #[must_use]
    pub fn with_op(self, op: Opcode) -> Self {
        Self { op: Some(op), ..self }
    }

    /// Names the operands' format. The default is the unit's first.
    #[must_use]
    pub fn with_format(self, format: NumberFormat) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Names the mode, for a unit with dynamic rounding. The default there is to nearest even.
    #[must_use]
    pub fn with_rounding(self, mode: RoundingMode) -> Self {
        Self { mode: Some(mode), ..self }
    }

    /// Converts the operands for a unit with these options. Fails if the unit lacks the operation,
    /// format or mode, or if an operand is too wide or outside `--range`.
    pub(crate) fn case(self, options: &Options) -> Result<Case, Error> {
        let modes = options.modes();
        let mode = modes[position(self.mode.map(RoundingMode::inner), &modes)?];
        let index = position(self.format.map(|format| format.0), &options.formats)?;
        let case = Case::new(
            self.operation(options, options.formats[index])?,
            index as u8,
            mode,
            &self.values,
        );
        checked(case, options)
    }

    /// Returns the operation that is named, or else the one that takes this many operands.
    fn operation(self, options: &Options, format: Format) -> Result<Operation, Error> {
        let ops =
            options.ops.iter().copied().filter(|&op| options.serves(op, format)).collect_vec();
        let (named, ops) = (self.op.map(Opcode::inner), &ops[..]);
        // A named operation is the only candidate.
        let ops = if named.is_some() { &ops[position(named, ops)?..][..1] } else { ops };
        match ops.iter().filter(|&&op| options.operand_count(op) == self.count).collect_vec()[..] {
            [&op] => Ok(op),
            [] => Err(Error::invalid(match options.operand_count(ops[0]) {
                1 => format!("use Operands::unary for {}", ops[0]),
                2 => format!("use Operands::binary for {}", ops[0]),
                count => format!("use Operands::new with {count} operands for {}", ops[0]),
            })),
            ref several => Err(Error::invalid(format!(
                "name the operation with Operands::with_op: the unit has {}",
                several.iter().format(", ")
            ))),
        }
    }
}

/// Converts the elements of one row, for a row unit with these options. Fails if the row is too long
/// or is not whole transfers, or if an element is too wide or outside `--range`.
pub(crate) fn row_cases(elements: Vec<u128>, options: &Options) -> Result<Vec<Case>, Error> {
    let (length, longest) = (elements.len(), options.longest_row());
    if length > longest as usize {
        return Err(Error::invalid(format!(
            "it has {length} elements, and the unit takes at most {longest}: shorten it, or raise --row"
        )));
    }
    check_length(length, options.lanes as usize).map_err(Error::invalid)?;
    packet(options, elements).into_iter().map(|case| checked(case, options)).collect()
}

/// Returns the case, unless an operand is too wide for its format or is outside `--range`.
fn checked(case: Case, options: &Options) -> Result<Case, Error> {
    if let Some((wide, format)) = case.numbers(options).find(|(bits, format)| *bits > format.mask())
    {
        let width = format.width();
        return Err(Error::invalid(format!(
            "{wide:#x} has more than the {width} bits of {format}"
        )));
    }
    in_range(case, options).map_err(Error::invalid)
}

/// Returns where a choice is among those that a unit offers, or 0 if no choice was made.
fn position<T: PartialEq + Display>(choice: Option<T>, offered: &[T]) -> Result<usize, Error> {
    let Some(choice) = choice else { return Ok(0) };
    offered.iter().position(|other| *other == choice).ok_or_else(|| {
        Error::invalid(format!("the unit has no {choice}, only {}", offered.iter().format(", ")))
    })
}
