//! Works out what a piecewise table must hold. It takes away the *bypass ranges*, which are runs of
//! operands whose results need no table. A symmetry may then map the other operands onto one sign,
//! which gives the table's *keys*. A *window* is the range of results that an operand or a key may
//! give.

use super::bypass::{BypassRange, BypassSearch};
use super::symmetry::Symmetry;
use crate::value::AllowedCodes;

/// A choice of bypass ranges and a symmetry, and the work that they leave to the table.
pub struct Outline {
    pub bypasses: Vec<BypassRange>,
    pub symmetry: Symmetry,
    /// The results that the table may give for each key, or `None` if the key is never read.
    pub windows: Vec<Option<AllowedCodes>>,
}

impl Outline {
    /// Removes the bypassed operands from `windows`, and folds the rest by the symmetry. Returns
    /// `None` if the function lacks the symmetry. `search` finds a range that the symmetry needs.
    pub fn new(
        search: &BypassSearch,
        mut windows: Vec<Option<AllowedCodes>>,
        mut bypasses: Vec<BypassRange>,
        symmetry: Symmetry,
    ) -> Option<Self> {
        let (formats, most_negative) = (search.results.formats(), windows.len() / 2);
        let is_covered = bypasses.iter().any(|range| range.encodings.contains(&most_negative));
        // The most negative fixed-point number has no positive twin, so a symmetry needs a bypass
        // for it.
        if symmetry != Symmetry::None && !formats[0].is_float() && !is_covered {
            bypasses.extend(search.single(most_negative));
        }
        bypasses.iter().for_each(|range| windows[range.encodings.clone()].fill(None));
        Some(Self { windows: symmetry.fold(formats, &windows)?, bypasses, symmetry })
    }
}
