//! Works out when one operation of a shared unit may start after another, and how long it can be
//! kept waiting. A *pass* is one use of the shared multiplier, and a *core* is the logic of one
//! function on one format.
//!
//! Suppose that an operation has a pass in its cycle 5, and the next has one in its cycle 2. If the
//! second starts 3 cycles after the first, both want the multiplier at once, so the distance 3 is
//! *forbidden*. So is any distance at which the second would overwrite the first one's registers,
//! or finish before it. The forbidden distances of a pair are what textbooks call its collision
//! vector.

use super::modulo::ModuloSchedule;
use itertools::iproduct;
use rustc_hash::FxHashSet;

impl ModuloSchedule {
    /// Returns the collision vector of two cores. Entry i says whether an operation of `later` must
    /// not start i + 1 cycles after one of `earlier`. Every distance past its end is allowed.
    pub fn collisions(&self, earlier: usize, later: usize) -> Vec<bool> {
        let (first, second) = (&self.reservations[earlier], &self.reservations[later]);
        // Two passes clash at the distance between their cycles.
        let clashes = iproduct!(&first.passes, &second.passes);
        let clashes: FxHashSet<u32> =
            clashes.filter_map(|(a, b)| a.cycle.checked_sub(b.cycle)).collect();
        // The earlier operation needs its registers for an interval, and must finish first.
        let too_near = (first.interval - 1).max(first.latency.saturating_sub(second.latency));
        let is_forbidden = |distance| match earlier == later {
            // On one core, allow only multiples of the interval. An operation that started out of
            // step would hold up those after it for longer than an interval.
            true => distance % first.interval != 0,
            false => distance <= too_near || clashes.contains(&distance),
        };
        (1..=clashes.iter().copied().fold(too_near, u32::max)).map(is_forbidden).collect()
    }

    /// Returns the most cycles for which an earlier operation can delay an operation of `core`. The
    /// count begins one interval after the earlier operation started, since no operation follows it
    /// sooner. It ends at the first distance past the end of their collision vector.
    pub fn longest_wait(&self, core: usize) -> u32 {
        let waits = self.reservations.iter().enumerate().map(|(earlier, table)| {
            (self.collisions(earlier, core).len() as u32 + 1).saturating_sub(table.interval)
        });
        waits.max().unwrap_or(0)
    }

    /// The most cycles from the start of one of this core's operations until the next could start.
    pub fn longest_gap(&self, core: usize) -> u32 {
        let after_itself = self.collisions(core, core);
        // With several cores, operations that started before this one may also delay the next.
        let wait_for_others = if self.reservations.len() > 1 { self.longest_wait(core) } else { 0 };
        let is_free = |&distance: &u32| after_itself.get(distance as usize - 1) != Some(&true);
        (wait_for_others.max(1)..).find(is_free).unwrap_or(u32::MAX)
    }
}
