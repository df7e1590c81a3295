//! Builds the subtraction of a restoring step, whose difference is kept only if it is not negative.
//! Low columns whose subtrahend bit is constant are made of single gates, which shortens the carry
//! chain.

use crate::build::Wire;
use crate::ir::Bit;

/// A subtraction whose difference may still be discarded.
#[derive(Clone, Copy)]
pub struct TrialSubtraction<'g> {
    /// The subtrahend is no larger than the minuend.
    pub fits: Wire<'g>,
    pub difference: Wire<'g>,
}

impl<'g> TrialSubtraction<'g> {
    /// Builds `minuend - subtrahend`. The caller must know that the difference, if it is not
    /// negative, is no wider than `subtrahend`.
    pub fn new(minuend: Wire<'g>, subtrahend: Wire<'g>) -> Self {
        let (circuit, width) = (minuend.circuit, minuend.width().min(subtrahend.width()));
        // A subtrahend with a set bit above the minuend's width cannot fit.
        let is_too_wide = subtrahend.bits_from(width).any();
        let (minuend, subtrahend) =
            (minuend.resized(width + 1), subtrahend.resized(width).resized(width + 1));

        // The low columns need no carry chain while the subtrahend's bit is a constant, or is the
        // same wire as the minuend's.
        let (mut low, mut borrow) = (circuit.zeros(0), circuit.flag(false));
        for (m, s) in (0..width).map(|column| (minuend.bit(column), subtrahend.bit(column))) {
            let (differs, next) = match s.signal()[0] {
                _ if m.signal() == s.signal() => (circuit.flag(false), borrow),
                Bit::Zero => (m, !m & borrow),
                Bit::One => (!m, !m | borrow),
                Bit::Of { .. } => break,
            };
            (low, borrow) = ((differs ^ borrow).concat(low), next);
        }
        let [m, s] = [minuend, subtrahend].map(|wire| wire.slice(low.width()..width + 1));
        let high = if borrow.is_never() { m - s } else { m.add_with_carry(!s, !borrow) };
        Self { fits: !high.msb() & !is_too_wide, difference: high.concat(low).resized(width) }
    }

    /// Returns `if_fits` if the subtraction fits, else `otherwise`. The multiplexer is steered by
    /// the borrow itself, so that a pipeline need not keep both the borrow and its inverse in
    /// registers.
    pub fn choose(self, if_fits: Wire<'g>, otherwise: Wire<'g>) -> Wire<'g> {
        let otherwise = otherwise.resized(if_fits.width());
        // A low bit that is 1 in `if_fits` and 0 in `otherwise` is just a copy of `fits`.
        let is_copy = |&at: &u32| {
            [if_fits, otherwise].map(|wire| wire.signal()[at as usize]) == [Bit::One, Bit::Zero]
        };
        let copies = (0..if_fits.width()).take_while(is_copy).count() as u32;
        let [if_fits, otherwise] = [if_fits, otherwise].map(|wire| wire.bits_from(copies));
        (!self.fits).mux(otherwise, if_fits).concat(self.fits.repeated(copies))
    }
}
