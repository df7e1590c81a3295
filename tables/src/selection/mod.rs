//! Derives and proves the tables by which SRT of radix 4 chooses a digit.
//!
//! The digits are -2 to 2, so all those that are still to come add up to at most 2/3 of the last
//! one's weight. A digit k is therefore allowed if the exact result lies between k - 2/3 and k + 2/3
//! of its weight from the digits so far. These intervals overlap, so a few leading bits are enough to
//! choose. `binary` is for a residual that is an ordinary number, and `carry_save` for one that is
//! the sum of two.

mod binary;
mod carry_save;

pub use binary::DigitSelection;
pub use carry_save::{CarrySaveSelection, SelectionColumn};
