//! Turns one line of an operand or vector file into an operation. A `TextRow` first sorts the
//! line's words into keywords, operands and results. A keyword names an operation, a format or a
//! rounding mode. The row then checks these against the unit, and reads the numbers.

use super::parse::operand;
use super::{Notation, decimal, quoted};
use crate::Case;
use itertools::Itertools;
use quorad_hdl::{Format, MOST_RESULTS, Mode, Operation, Options};

/// The error for a row that has an empty cell where an operand belongs.
pub const MISSING: &str = "an operand is missing: fill its cell";

/// One line's words, sorted by what they stand for. The numbers among them are still text.
#[derive(Default)]
pub struct TextRow<'t> {
    pub op: Option<Operation>,
    pub format: Option<Format>,
    pub mode: Option<Mode>,
    pub operands: Vec<&'t str>,
    /// Whether its file has a column for a second operand. If so, a lone operand may mean that a
    /// cell was left empty, so it is not taken to select the unit's operation of one operand.
    pub may_lack_operand: bool,
    /// A vector's expected results.
    pub results: [Option<&'t str>; MOST_RESULTS],
    pub flags: Option<&'t str>,
}

/// How many results come before the flags in a vector. A remainder comes after them.
pub fn leading_results(options: &Options) -> usize {
    options.result_count() - usize::from(options.remainder)
}

/// Reads one operation from its words. They are its operands in order and, where the unit has
/// several, the names of an operation, a format and a rounding mode. The defaults are the first
/// format and `mode`.
pub fn parse_case(
    words: &[&str],
    options: &Options,
    notation: Notation,
    mode: Mode,
) -> Result<Case, String> {
    in_range(TextRow::of_words(words, options).case(options, mode, notation)?, options)
}

/// Returns the case, or an error if an operand is outside its `--range`.
pub fn in_range(case: Case, options: &Options) -> Result<Case, String> {
    let Some(at) = case.stray_operand(options) else { return Ok(case) };
    let range = options.operand_range(case.op, at).expect("the operand is outside a range");
    let name = options.operand_name(at);
    Err(format!(
        "{name} = {} is outside --range {range}, so the result is undefined: keep to {}, or widen the range",
        decimal(case.operands[at], case.formats(options)[at]),
        range.inequality(name)
    ))
}

impl<'t> TextRow<'t> {
    /// Reads the cells `op format rm`, one for each operand, one for each result, and that of the
    /// flags. A cell of `-` is as good as an empty one.
    pub fn of_columns(
        keywords: [Option<&'t str>; 3],
        operands: &[Option<&'t str>],
        results: &[Option<&'t str>],
        flags: Option<&'t str>,
    ) -> Result<Self, String> {
        let filled = |cell: Option<&'t str>| cell.filter(|cell| !["", "-"].contains(cell));
        // Only the last operands may be left out, by an operation that does not read them.
        let count =
            operands.iter().rposition(|&cell| filled(cell).is_some()).map_or(1, |at| at + 1);
        let operands: Option<Vec<_>> = operands[..count].iter().map(|&cell| filled(cell)).collect();
        let mut row = Self {
            operands: operands.ok_or(MISSING)?,
            results: std::array::from_fn(|at| filled(*results.get(at)?)),
            flags: filled(flags),
            ..Self::default()
        };
        match keywords.into_iter().filter_map(filled).find(|word| !row.take_keyword(word)) {
            Some(word) => Err(format!(
                "{} is not an operation, a format, or a rounding mode such as rne",
                quoted(word)
            )),
            None => Ok(row),
        }
    }

    /// Reads operands in their order, with keywords anywhere among them.
    pub fn of_words(words: &[&'t str], options: &Options) -> Self {
        let mut row = Self::default();
        for (at, word) in words.iter().enumerate() {
            // A word of only hex digits is taken as a number here. So `f32` and `bf16` name formats
            // only in a format column, and `add` names a sum only in front of its two operands.
            let names_sum = (at, *word) == (0, "add") && options.ops.contains(&Operation::ADD);
            let is_word = word.starts_with(char::is_alphabetic)
                && (names_sum && words.len() > 2 || !word.bytes().all(|b| b.is_ascii_hexdigit()));
            if !(is_word && row.take_keyword(word)) {
                row.operands.push(word);
            }
        }
        row
    }

    /// Reads the `standard` columns and perhaps a remainder, or TestFloat's `A [B] Y [FLAGS]`. A
    /// formula has a word for each of its inputs and results.
    pub fn of_vector(
        words: &[&'t str],
        options: &Options,
        standard: &[&str],
    ) -> Result<Self, String> {
        let (columns, result_count) = (standard.len(), leading_results(options));
        let mut row = match *words {
            _ if words.len() == columns
                || words.len() == columns + 1 && options.divides_integers() =>
            {
                let cells = words.iter().copied().map(Some).collect_vec();
                let (operands, results) =
                    cells[3..columns - 1].split_at(columns - 4 - result_count);
                let (keywords, flags) = ([cells[0], cells[1], cells[2]], cells[columns - 1]);
                let results = [results, &cells[columns..]].concat();
                return Self::of_columns(keywords, operands, &results, flags);
            }
            // A bench that loads a vector as one word separates its fields with underscores.
            [word] => Self::of_words(&word.split('_').collect_vec(), options),
            _ => Self::of_words(words, options),
        };
        // `least` is the fewest operands that the row's operation may have, and `most` the most.
        let ops = row.op.as_ref().map_or(&options.ops[..], std::slice::from_ref);
        let counts = ops.iter().map(|&op| options.operand_count(op));
        let (least, most) = counts.minmax().into_option().expect("a unit has an operation");
        let (numbers, others) = (&row.operands, row.operands.len().saturating_sub(result_count));
        let count = match others {
            _ if (least + 1..=most.max(2) + 1).contains(&others) => others - 1,
            // The row has no flags. With two or more operands, it is refused if its last word has
            // two digits and its first has more. That word is then the flags of another operation.
            _ if others == least
                && (least == 1
                    || numbers[numbers.len() - 1].len() != 2
                    || numbers[0].len() <= 2
                    || options.result_format(options.formats[0]).width() <= 8) =>
            {
                least
            }
            _ => {
                return Err(format!(
                    "a vector is `{}`, or `A [B] Y [FLAGS]` as testfloat_gen prints it for the unit's operation",
                    standard.join(" ")
                ));
            }
        };
        let mut outputs = row.operands.drain(count..).map(|word| (word != "-").then_some(word));
        row.results[..result_count].fill_with(|| outputs.next().flatten());
        row.flags = outputs.next().flatten();
        drop(outputs);
        Ok(row)
    }

    /// Records the word if it names an operation, a mode or a format, and returns whether it does.
    fn take_keyword(&mut self, word: &str) -> bool {
        word.parse().map(|op| self.op = Some(op)).is_ok()
            || word.parse().map(|mode| self.mode = Some(mode)).is_ok()
            || word.parse().map(|format| self.format = Some(format)).is_ok()
    }

    /// Returns its case, even if that is outside the unit's range. `mode` is for a row that names
    /// none.
    pub fn case(&self, options: &Options, mode: Mode, notation: Notation) -> Result<Case, String> {
        self.case_by(options, mode, |text, format| operand(text, format, notation))
    }

    /// Works as [`Self::case`] does, but reads each operand with `number`.
    pub fn case_by(
        &self,
        options: &Options,
        mode: Mode,
        number: impl Fn(&str, Format) -> Result<u128, String>,
    ) -> Result<Case, String> {
        let Options { ops, formats, .. } = options;
        if let Some(op) = self.op.filter(|op| !ops.contains(op)) {
            return Err(format!("the unit has no {op}, only {}", ops.iter().join(", ")));
        }
        if let Some(named) = self.mode.filter(|mode| !options.modes().contains(mode)) {
            let hint = if options.is_integer() { "leave it out" } else { "use --rounding dynamic" };
            return Err(format!("the unit has no {named}, only {mode}: {hint}"));
        }
        let format = self.format.unwrap_or(formats[0]);
        let index = formats.iter().position(|&other| other == format);
        let index = index.ok_or_else(|| {
            format!("the unit has no {format}, only {}", formats.iter().join(", "))
        })?;
        if let Some(op) = self.op.filter(|&op| !options.serves(op, format)) {
            return Err(format!("the unit has {op} only for integers, and not for {format}"));
        }
        let ops = ops.iter().copied().filter(|&op| options.serves(op, format)).collect_vec();
        let op = self.operation(self.op.as_ref().map_or(&ops, std::slice::from_ref), options)?;
        let mut case = Case::new(op, index as u8, self.mode.unwrap_or(mode), &[]);
        for (at, text) in self.operands.iter().enumerate() {
            case.operands[at] = number(text, options.operand_format(at, format))?;
        }
        Ok(case)
    }

    /// Returns the one of `ops` that takes as many operands as the row has. If there is none or
    /// there are several, the error says what to write.
    fn operation(&self, ops: &[Operation], options: &Options) -> Result<Operation, String> {
        let (arity, count) = (|op: &Operation| options.operand_count(*op), self.operands.len());
        // A message quotes enough operands to show that there are too many, but not a whole line.
        let shown = || self.operands.iter().take(arity(&ops[0]).max(3) + 1);
        let name_it = |op| {
            let operands = shown().map(|word| word.escape_debug()).join(" ");
            format!("name the operation, as in \"{op} {operands}\"")
        };
        match ops.iter().filter(|op| arity(op) == count).collect_vec()[..] {
            [op] if count == 1 && self.may_lack_operand && ops.len() > 1 => {
                Err(format!("{MISSING}, or {}", name_it(op)))
            }
            [&op] => Ok(op),
            [op, ..] => Err(name_it(op)),
            [] => {
                let names = |count| (0..count).map(|at| options.operand_name(at));
                let forms = ops.iter().map(|op| {
                    let alone = if arity(op) == 1 { " alone" } else { "" };
                    format!("{op} takes {}{alone}", names(arity(op)).join(" ").to_uppercase())
                });
                let columns = names(ops.iter().map(arity).fold(0, usize::max)).join(" and ");
                let advice = match ops.iter().all(|op| arity(op) > count) {
                    true => "an operand is missing",
                    false => &format!(
                        "write numbers with a decimal point, or name the columns {columns}"
                    ),
                };
                let operands = shown().map(|word| quoted(word)).join(", ");
                Err(format!("{}, but the line has [{operands}]; {advice}", forms.format(", ")))
            }
        }
    }
}
