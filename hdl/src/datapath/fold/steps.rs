//! One cycle's steps, of a quotient or of a root, on the same subtractors.
//!
//! The cycle's bits are all brought down at once, and the subtrahend moves right instead. Steps go in
//! pairs: the second is tried for both outcomes of the first, so their carries run together.

use crate::build::Wire;
use crate::datapath::method::{Partial, Trial};

pub struct Steps<'g> {
    pub pace: u32,
    pub is_root: Wire<'g>,
    /// The remainder's register has as many bits, and one more than the longest root.
    pub divisor: Wire<'g>,
    /// The next bits of the dividend, and the next pairs of the radicand, at the top of these.
    pub dividend: Wire<'g>,
    pub radicand: Wire<'g>,
}

impl<'g> Steps<'g> {
    pub fn after(&self, Partial { digits, remainder }: Partial<'g>) -> Partial<'g> {
        let Self { pace, is_root, dividend, radicand, .. } = *self;
        let width = remainder.width() + pace;
        let brought_down = [radicand.top(2 * pace), dividend.top(pace)];
        let [of_root, of_quotient] = brought_down.map(|bits| remainder.concat(bits).resized(width));
        let minuend = is_root.mux(of_root, of_quotient).named("minuend");
        (0..pace).rev().step_by(2).fold(Partial { digits, remainder: minuend }, |now, later| {
            let scope = (pace > 2).then(|| format!("pair{}", (pace - 1 - later) / 2));
            digits.circuit.scoped(scope.as_deref(), || self.pair(now, later))
        })
    }

    /// One step, and the next if there are any `later`.
    fn pair(&self, now: Partial<'g>, later: u32) -> Partial<'g> {
        let (first, one) = self.step(now, later, "");
        if later == 0 {
            return one;
        }
        let then = |bit: bool, remainder, name| {
            let digits = now.digits.concat(self.is_root.circuit.flag(bit));
            self.step(Partial { digits, remainder }, later - 1, name).1
        };
        let (high, low) =
            (then(true, first.difference, "_after_1"), then(false, now.remainder, "_after_0"));
        Partial {
            digits: first.choose(high.digits, low.digits).named("bits"),
            remainder: first.choose(high.remainder, low.remainder).named("left"),
        }
    }

    fn step(&self, now: Partial<'g>, later: u32, name: &str) -> (Trial<'g>, Partial<'g>) {
        let (circuit, width) = (self.is_root.circuit, self.divisor.width() + later);
        let of_root =
            circuit.concat(&[now.digits, circuit.constant(1u8, 2), circuit.zeros(2 * later)]);
        let subtrahend = self.is_root.mux(of_root.resized(width), self.divisor.top(width));
        let mut trial = Trial::new(now.remainder, subtrahend.named(&format!("subtrahend{name}")));
        if circuit.device.has_gates {
            // The bit steers the whole remainder, so it should not wait for a carry that ripples.
            trial.fits = now.remainder.resized(width + 1).at_least(subtrahend.resized(width + 1));
        }
        trial.difference.named(&format!("trial{name}"));
        let digits = now.digits.concat(trial.fits.named(&format!("fits{name}")));
        let remainder =
            trial.choose(trial.difference, now.remainder).named(&format!("restored{name}"));
        (trial, Partial { digits, remainder })
    }
}
