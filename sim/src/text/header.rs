//! Names the columns of a unit's operand and vector files, and interprets a file's header line.
//!
//! `Columns` lists the names that the unit's operands may have. `Header` matches a line against
//! those and the fixed names, and records where each column is, so that rows can be read in any
//! order of columns.

use super::cells::Splitter;
use super::row::{TextRow, leading_results};
use itertools::{Itertools, chain};
use quorad_hdl::Options;

/// The names that each column before the operands may have. If a header has several names for one
/// column, the earliest in the list is taken.
const BEFORE: [&[&str]; 3] =
    [&["op", "operation"], &["format", "fmt"], &["rm", "rounding", "roundingmode", "frm", "mode"]];
/// The names of a lone result, of the flags and of a remainder.
const RESULT: &[&str] = &["y", "result", "expected", "quotient"];
const FLAGS: &[&str] = &["flags", "fflags"];
const REMAINDER: &[&str] = &["r", "remainder"];
/// The other names of the operands of a named operation.
const ALIASES: [[&str; 2]; 2] = [["dividend", "numerator"], ["divisor", "denominator"]];

/// The columns that a unit's files may have.
pub struct Columns<'a> {
    /// The name of each operand column of a vector. There are at least two, even if one is unused.
    pub operands: Vec<&'a str>,
    /// The columns of a file of vectors that has no header.
    pub standard: Vec<&'a str>,
    /// The names of each of the unit's operands: its port's, and then any others.
    spellings: Vec<Vec<&'a str>>,
    /// The names of each result, in the same way. A remainder is not among them.
    results: Vec<Vec<&'a str>>,
}

impl<'a> Columns<'a> {
    pub fn new(options: &'a Options) -> Self {
        let count = options.operand_ports();
        let name = |at| options.operand_name(at);
        let spellings = (0..count).map(|at| {
            let variable = options.formula.iter().map(|formula| formula.variables()[at].as_str());
            let aliases = ALIASES.get(at).into_iter().flatten().copied();
            chain!([name(at)], variable, aliases).collect()
        });
        let operands = (0..count.max(2)).map(name).collect_vec();
        let results = (0..leading_results(options)).map(|at| options.result_name(at)).collect_vec();
        let standard =
            chain!(["op", "format", "rm"], operands.clone(), results.clone(), ["flags"]).collect();
        let aliases = if results.len() == 1 { RESULT } else { &[] };
        let results = results.into_iter().map(|name| [&[name], aliases].concat()).collect();
        Self { operands, standard, spellings: spellings.collect(), results }
    }

    /// The position of the operand column of this name, in any letter case.
    pub fn position(&self, word: &str) -> Option<usize> {
        self.operands.iter().position(|name| name.eq_ignore_ascii_case(word))
    }

    /// The operands' names for a message, as in "a and b".
    pub fn listed(&self) -> String {
        self.spellings.iter().map(|names| names[0]).join(" and ")
    }
}

/// A line that names the columns of a file.
pub struct Header {
    /// The cells of the line, in lower case.
    pub names: Vec<String>,
    pub separator: Option<char>,
    /// The positions in the file of the columns that [`TextRow::of_columns`] takes.
    keywords: [Option<usize>; 3],
    operands: Vec<Option<usize>>,
    results: Vec<Option<usize>>,
    flags: Option<usize>,
    /// The first of those positions.
    first_known: usize,
    /// Whether the line is certainly a header. If not, it may be prose, and it is used only if the
    /// first row fits it.
    pub is_sure: bool,
    /// Whether the header has no known result column but has unknown names, one of which may be the
    /// result.
    pub hides_result: bool,
}

impl Header {
    /// Parses a line as a header. Returns `None` unless it names the operands.
    pub fn of(text: &str, columns: &Columns<'_>, is_comment: bool) -> Option<Self> {
        let mut splitter = Splitter::new(None);
        let names: Vec<_> = splitter.split(text).into_iter().map(str::to_lowercase).collect();
        // A name is found only if exactly one column has it.
        let find = |name: &str| {
            let only = |is: &dyn Fn(&String) -> bool| names.iter().positions(is).exactly_one().ok();
            only(&|n| n == name).or_else(|| only(&|n| bare(n) == bare(name)))
        };
        let operands = columns.spellings.iter().map(|all| all.iter().find_map(|name| find(name)));
        let operands = operands.collect_vec();
        // A formula's port may have a name such as `r` or `mode`, and then that column is the port.
        let other = |all: &[&str], taken: &[Option<usize>]| {
            all.iter().find_map(|name| find(name).filter(|&at| !taken.contains(&Some(at))))
        };
        let mut results = columns.results.iter().map(|all| other(all, &operands)).collect_vec();
        let (ports, first) = ([&operands[..], &results].concat(), operands[0]?);
        let (keywords, flags) = (BEFORE.map(|all| other(all, &ports)), other(FLAGS, &ports));
        // A column `r` counts as the remainder only if there is a column `y`. Otherwise it may be
        // the result.
        let y = results.iter().find_map(|&position| position);
        let remainder = other(REMAINDER, &ports).filter(|_| y.is_some() && results.len() == 1);
        results.extend(remainder.map(Some));
        let positions = [&keywords, &ports[..], &[flags, remainder]].concat();
        let (known, separator) = (positions.iter().flatten(), splitter.separator);
        let first_known = known.clone().fold(first, |least, &at| least.min(at));
        let are_all_known = known.clone().count() == names.iter().filter(|n| !n.is_empty()).count();
        let is_sure = !is_comment && (separator.is_some() || are_all_known);
        // Some lines are not taken as a header, so that the operands are read in their order:
        // `a,x`, which names only the first of two, and a comment such as `# op a b`, which adds
        // nothing.
        let is_whole = !operands.contains(&None) || are_all_known || is_sure && first > 0;
        let is_in_order = known.copied().eq(0..names.len());
        let hides_result = y.is_none() && !are_all_known;
        let header = Self {
            names,
            separator,
            keywords,
            operands,
            results,
            flags,
            first_known,
            is_sure,
            hides_result,
        };
        (is_whole && !(is_comment && y.is_none() && is_in_order)).then_some(header)
    }

    /// Whether it has a column for each of the unit's operands.
    pub fn names_every_operand(&self) -> bool {
        !self.operands.contains(&None)
    }

    /// Whether it names exactly the standard columns of a vector file, in their order.
    pub fn is_standard(&self, columns: &Columns<'_>) -> bool {
        self.names.iter().filter(|name| !name.is_empty()).eq(&columns.standard)
    }

    /// Returns the length in bytes of the label cells, which come before the first known column.
    /// The caller looks for a comment only after them, so a label may contain `#`. Returns `None`
    /// if there are no labels, if the row is short, or if the line starts with `# ` or `//`.
    pub fn labels(&self, line: &str) -> Option<usize> {
        let last = self.first_known.checked_sub(1)?;
        let ends: Vec<_> = line.match_indices(self.separator?).map(|(at, _)| at).collect();
        let is_prose = line.trim_start().starts_with("# ") || line.trim_start().starts_with("//");
        (!is_prose && ends.len() + 1 >= self.names.len()).then(|| ends[last])
    }

    /// Sorts a line's cells into the parts of an operation, by the header's columns.
    pub fn row<'t>(&self, cells: &[&'t str]) -> Result<TextRow<'t>, String> {
        if cells.iter().skip(self.names.len()).any(|cell| !cell.is_empty()) {
            return Err("it has more cells than the header: write numbers without commas".into());
        }
        let cell = |position: Option<usize>| cells.get(position?).copied();
        let [operands, results] =
            [&self.operands, &self.results].map(|all| all.iter().copied().map(cell).collect_vec());
        let row =
            TextRow::of_columns(self.keywords.map(cell), &operands, &results, cell(self.flags))?;
        // A cell that spells a rounding mode, such as `rne`, is used whatever its column is called.
        let mut modes = cells.iter().filter(|cell| cell.len() == 3 && cell.starts_with(['r', 'R']));
        let mode = row.mode.or_else(|| modes.find_map(|cell| cell.parse().ok()));
        let may_lack_operand = self.operands.get(1).is_some_and(Option::is_some);
        Ok(TextRow { mode, may_lack_operand, ..row })
    }
}

/// Returns a name without its spaces and underscores. Of a logic analyser's probe, such as
/// `top/u/a[31:0]`, it keeps only the signal's name.
fn bare(name: &str) -> String {
    let path = name.split_once('[').filter(|(_, bits)| bits.contains(':'));
    let signal = path.and_then(|(path, _)| path.rsplit(['/', '.', '|']).next());
    signal.unwrap_or(name).replace([' ', '_'], "")
}
