//! The rounder that every operation, mode and format goes through.
//!
//! The *candidate* is the computed significand, which may be slightly above or below the exact one.
//! It is split at the result's last place into the kept bits and a guard bit. The guard bit, and
//! the side on which the exact value lies, then say whether the kept bits go up by one, go down by
//! one, or stay.

use crate::build::{Circuit, Wire, shift_right};
use crate::datapath::real::Significand;
use crate::spec::{Accuracy, MODE_BITS, Mode, Options, Role, Rounding};

/// A candidate that has been split at the result's last place.
#[derive(Clone, Copy)]
pub struct Aligned<'g> {
    /// The bits down to the result's last place.
    pub kept: Wire<'g>,
    /// The bit just below them.
    guard: Wire<'g>,
    /// A set bit was shifted out below the guard bit.
    lost: Wire<'g>,
    /// Before the shift, the candidate was above the exact value.
    over: Wire<'g>,
    /// Before the shift, the candidate differed from the exact value.
    inexact: Wire<'g>,
}

impl<'g> Aligned<'g> {
    /// Takes a normalized significand with two integer bits, `fraction_bits` and a guard bit, and
    /// shifts it right by `distance`. The shift need not wait for the remainder: if it loses a set
    /// bit, the exact value is certainly above what is left.
    pub fn new(significand: &Significand<'g>, fraction_bits: u32, distance: Wire<'g>) -> Self {
        let two = significand.is_two();
        let parts = [two, !two, significand.fraction().top(fraction_bits + 1)];
        let (shifted, lost) = shift_right(distance.circuit.concat(&parts), distance, "candidate");
        if distance.width() > 0 {
            shifted.described("aligned", "the significand at the result's scale");
        }
        Self {
            kept: shifted.slice(1..shifted.width()),
            guard: shifted.bit(0),
            lost: lost.named("shifted_out"),
            over: significand.over,
            inexact: significand.inexact,
        }
    }

    /// A result that was rounded down at its guard bit, and is `inexact` if that lost anything.
    pub fn truncated(kept: Wire<'g>, guard: Wire<'g>, inexact: Wire<'g>) -> Self {
        let never = kept.circuit.flag(false);
        Self { kept, guard, lost: never, over: never, inexact }
    }
}

/// The rounding mode, as it acts on a magnitude. With nothing set, the candidate is truncated.
#[derive(Clone, Copy)]
pub struct Direction<'g> {
    nearest: Wire<'g>,
    /// When rounding to nearest, a tie goes away from zero and not to the even neighbour.
    ties_away: Wire<'g>,
    /// Every inexact magnitude is rounded up.
    away: Wire<'g>,
    pub toward_zero: Wire<'g>,
}

/// Rounding adds `up - down` to the kept bits. Only `up`, a carry, waits for the remainder.
#[derive(Clone, Copy)]
pub struct Adjustment<'g> {
    pub up: Wire<'g>,
    pub down: Wire<'g>,
    pub inexact: Wire<'g>,
}

impl<'g> Direction<'g> {
    /// Decodes a `code` as on the `rm` port. It is `None` for a result that is not correctly
    /// rounded.
    pub fn new(code: Option<Wire<'g>>, sign: Wire<'g>) -> Self {
        let circuit = sign.circuit;
        let is = |mode: Mode| code.map_or(circuit.flag(false), |code| code.is(mode as u64));
        let (down, up) = (is(Mode::Rdn).named("rm_is_rdn"), is(Mode::Rup).named("rm_is_rup"));
        let directed = is(Mode::Rtz).named("rm_is_rtz") | down | up;
        Self {
            nearest: (!directed & circuit.flag(code.is_some())).named("to_nearest"),
            ties_away: is(Mode::Rmm).named("ties_away"),
            away: sign.mux(down, up).named("away_from_zero"),
            toward_zero: (is(Mode::Rtz) | sign.mux(up, down)).named("toward_zero"),
        }
    }

    /// Returns how rounding changes the kept bits. The exact value must be less than half an ulp
    /// from the candidate.
    pub fn adjust(self, candidate: Aligned<'g>) -> Adjustment<'g> {
        self.adjust_if(candidate.guard.circuit.flag(true), candidate)
    }

    /// As [`Self::adjust`], but it does nothing unless `applies` is set.
    pub fn adjust_if(self, applies: Wire<'g>, candidate: Aligned<'g>) -> Adjustment<'g> {
        let Aligned { kept, guard, lost, over, inexact } = candidate;
        // Rounding toward zero must subtract one if the guard bit is clear and the candidate is too
        // high. But `over` arrives late, so the subtraction is made regardless, and `up` undoes it
        // unless the candidate was too high.
        let may_be_over = guard.circuit.flag(!over.is_never());
        let down = self.toward_zero & may_be_over & !guard;
        // The next three wires help to decide `up` if the candidate is below the exact value, above
        // it, or equal to it.
        let if_under = ((self.nearest & guard | self.away | down) & applies).named("up_if_too_low");
        let if_over = self.away & guard;
        let if_exact = self.nearest & (self.ties_away | kept.bit(0)) | if_over | down;
        let surely = (if_under & (if_over | lost)).named("surely_up");
        Adjustment {
            up: (surely | if_under & !over & (inexact | if_exact)).named("round_up"),
            down: (down & applies).named("round_down"),
            inexact: ((guard | lost | inexact) & applies).named("inexact"),
        }
    }
}

impl<'g> Adjustment<'g> {
    /// Returns `kept + up - down`.
    pub fn apply(self, kept: Wire<'g>) -> Wire<'g> {
        kept.add_with_carry(self.down.repeated(kept.width()), self.up)
    }

    /// As [`Self::apply`], but both neighbours of `kept` are computed in advance, so `up` only selects.
    pub fn select(self, kept: Wire<'g>) -> Wire<'g> {
        let one = kept.circuit.constant(1, kept.width());
        let [above, below] = [(kept + one).named("next_above"), (kept - one).named("next_below")];
        self.up.mux(self.down.mux(kept, above), self.down.mux(below, kept))
    }
}

/// Returns the `rm` input or the code of a fixed mode, or `None` if results are not correctly
/// rounded.
pub fn rounding_mode<'g>(circuit: &'g Circuit, options: &Options) -> Option<Wire<'g>> {
    match (options.accuracy, options.rounding) {
        (Accuracy::Correct, Rounding::Dynamic) => Some(circuit.input(Role::Rm.name(), MODE_BITS)),
        (Accuracy::Correct, Rounding::Static(mode)) => {
            Some(circuit.constant(mode as u8, MODE_BITS))
        }
        _ => None,
    }
}
