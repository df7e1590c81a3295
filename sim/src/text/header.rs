//! What a header says of the columns under it.

use super::cells::Splitter;
use super::row::TextRow;
use itertools::Itertools;

/// The columns of a file of vectors that has no header.
pub const STANDARD: [&str; 7] = ["op", "format", "rm", "a", "b", "y", "flags"];

/// Each column's names, the preferred one first.
const NAMES: [&[&str]; 8] = [
    &["op", "operation"],
    &["format", "fmt"],
    &["rm", "rounding", "roundingmode", "frm", "mode"],
    &["a", "dividend", "numerator"],
    &["b", "divisor", "denominator"],
    &["y", "result", "expected", "quotient"],
    &["flags", "fflags"],
    &["r", "remainder"],
];

pub struct Header {
    pub names: Vec<String>,
    pub separator: Option<char>,
    /// Where each of [`NAMES`] is.
    places: [Option<usize>; 8],
    /// False where it may be prose, so that the first row has to bear it out.
    pub is_sure: bool,
    /// Might a column of results have a name that is not known?
    pub hides_result: bool,
}

impl Header {
    /// Nothing unless the text names the operands. `is_binary` says whether a row may have two.
    pub fn of(text: &str, is_binary: bool, is_comment: bool) -> Option<Self> {
        let mut splitter = Splitter::new(None);
        let names: Vec<_> = splitter.split(text).into_iter().map(str::to_lowercase).collect();
        let find = |name: &&str| names.iter().positions(|n| bare(n) == *name).exactly_one().ok();
        let [op, format, mode, a, b, y, flags, r] = NAMES.map(|all| all.iter().find_map(find));
        // Without `y`, a column `r` may be the result.
        let places = [op, format, mode, Some(a?), b.filter(|_| is_binary), y, flags, y.and(r)];
        let (known, separator) = (places.iter().flatten(), splitter.separator);
        let is_plain = known.clone().count() == names.iter().filter(|n| !n.is_empty()).count();
        let is_sure = !is_comment && (separator.is_some() || is_plain);
        // Under `a,x` two operands are read in their order, and `# op a b` tells nothing new.
        let is_whole = b.is_some() || !is_binary || is_plain || is_sure && a > Some(0);
        let is_idle = is_comment && y.is_none() && known.copied().eq(0..names.len());
        let hides_result = y.is_none() && !is_plain;
        (is_whole && !is_idle).then_some(Self { names, separator, places, is_sure, hides_result })
    }

    pub fn is_standard(&self) -> bool {
        self.names.iter().filter(|name| !name.is_empty()).eq(STANDARD)
    }

    /// The length of the labels that start a full row. A `#` in them is text, unless a space follows.
    pub fn labels(&self, line: &str) -> Option<usize> {
        let last = self.places.iter().flatten().min()?.checked_sub(1)?;
        let ends: Vec<_> = line.match_indices(self.separator?).map(|(at, _)| at).collect();
        let is_prose = line.trim_start().starts_with("# ") || line.trim_start().starts_with("//");
        (!is_prose && ends.len() + 1 >= self.names.len()).then(|| ends[last])
    }

    pub fn row<'t>(&self, cells: &[&'t str]) -> Result<TextRow<'t>, String> {
        if cells.iter().skip(self.names.len()).any(|cell| !cell.is_empty()) {
            return Err("it has more cells than the header: write numbers without commas".into());
        }
        let row = TextRow::of_columns(self.places.map(|place| cells.get(place?).copied()))?;
        // A rounding mode counts, whatever its column is called.
        let mut modes = cells.iter().filter(|cell| cell.len() == 3 && cell.starts_with(['r', 'R']));
        let mode = row.mode.or_else(|| modes.find_map(|cell| cell.parse().ok()));
        Ok(TextRow { mode, may_lack_b: self.places[4].is_some(), ..row })
    }
}

/// A name without spaces and underscores. That of a logic analyser's probe, as in `top/u/a[31:0]`,
/// is its last part.
fn bare(name: &str) -> String {
    let path = name.split_once('[').filter(|(_, bits)| bits.contains(':'));
    let signal = path.and_then(|(path, _)| path.rsplit(['/', '.', '|']).next());
    signal.unwrap_or(name).replace([' ', '_'], "")
}
