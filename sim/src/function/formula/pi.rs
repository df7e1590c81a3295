//! Provides the constant π to the evaluator of formulas, as a number of any precision and as an
//! interval. The intervals are computed once, one for each precision that the evaluator uses.

use super::interval::{BigInterval, GUARD_BITS, PRECISIONS, Precise};
use dashu_float::{ConstCache, Context};
use std::cell::RefCell;
use std::sync::LazyLock;

thread_local! {
    /// `dashu-float` keeps the digits of π and of its logarithms here, from one call to the next.
    pub static CONSTANTS: RefCell<ConstCache> = const { RefCell::new(ConstCache::new()) };
}

pub fn precise_pi(bits: usize) -> Precise {
    CONSTANTS.with_borrow_mut(|cache| Context::new(bits).pi(Some(cache))).value()
}

/// Encloses π at one of the [`PRECISIONS`].
pub fn pi(bits: usize) -> &'static BigInterval {
    static ENCLOSURES: LazyLock<[BigInterval; PRECISIONS.len()]> = LazyLock::new(|| {
        PRECISIONS
            .map(|bits| BigInterval::around(precise_pi(bits + GUARD_BITS), -(bits as isize), bits))
    });
    ENCLOSURES.iter().find(|pi| pi.bits == bits).expect("it is one of the precisions")
}
