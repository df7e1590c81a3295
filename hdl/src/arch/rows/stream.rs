//! Defines the control that travels beside a row's transfers, and the counters and delays that the
//! frame builds from it. Everything stands still while `enable` is low.

use crate::build::Wire;
use itertools::Itertools;
use std::iter::successors;

/// The transfers that pass one stage.
#[derive(Clone, Copy)]
pub struct Stream<'g> {
    pub enable: Wire<'g>,
    pub clear: Wire<'g>,
    pub stage: u32,
    /// The stage holds a transfer. Otherwise `ends_row` and `tag` mean nothing.
    pub valid: Wire<'g>,
    pub ends_row: Wire<'g>,
    /// The user's tag, under `tlast`.
    pub tag: Wire<'g>,
}

impl<'g> Stream<'g> {
    /// The same transfers in a later stage.
    pub fn at(self, stage: u32) -> Self {
        let valid = (self.stage + 1..=stage).fold(self.valid, |valid, stage| {
            valid.circuit.enter_stage(stage);
            valid.delayed(self.enable, self.clear).named("valid")
        });
        let [ends_row, tag] = [(self.ends_row, "ends_row"), (self.tag, "tag")]
            .map(|(wire, name)| self.delayed(name, (wire, self.stage), stage));
        Self { stage, valid, ends_row, tag, ..self }
    }

    /// Takes a wire from its own stage to a later one. Equal delays share their registers.
    pub fn delayed(self, name: &str, (wire, from): (Wire<'g>, u32), to: u32) -> Wire<'g> {
        let delayed = (from + 1..=to).fold(wire, |wire, stage| {
            wire.circuit.enter_stage(stage);
            wire.stored(self.enable).keeping(name)
        });
        wire.circuit.enter_stage(to);
        delayed
    }

    /// A transfer leaves this stage at the next edge.
    pub fn moves(self) -> Wire<'g> {
        (self.valid & self.enable).named(&format!("moves_on_from{}", self.stage))
    }

    /// The last transfer of a row leaves this stage at the next edge.
    pub fn finishes(self) -> Wire<'g> {
        (self.moves() & self.ends_row).named(&format!("row_leaves{}", self.stage))
    }

    /// A control register that takes its `next` value at each edge with `condition` set.
    pub fn control(
        self,
        name: &str,
        width: u32,
        condition: Wire<'g>,
        next: impl FnOnce(Wire<'g>) -> Wire<'g>,
    ) -> Wire<'g> {
        let circuit = self.enable.circuit;
        let register = circuit.register(width).named(name);
        circuit.drive(
            register,
            next(register).named(&format!("next_{name}")),
            condition,
            self.clear,
        );
        register
    }

    /// An address in a ring of `words`, which moves on at each edge with `condition` set.
    pub fn pointer(self, name: &str, words: u32, condition: Wire<'g>) -> Wire<'g> {
        self.control(name, bits_below(words), condition, |pointer| following(pointer, words))
    }
}

/// The width of a counter that stays below `end`.
pub fn bits_below(end: u32) -> u32 {
    end.next_power_of_two().ilog2().max(1)
}

/// The address after this one, in a ring of `words`. Any order of the addresses will do. So a ring whose
/// size is a power of two has a linear-feedback shift register, which takes one gate where a counter takes
/// an adder. That leaves one word unused.
pub fn following(pointer: Wire<'_>, words: u32) -> Wire<'_> {
    let (circuit, width) = (pointer.circuit, pointer.width());
    if words < 1 << width {
        return (pointer + circuit.constant(1, width)).gated_by(!pointer.is((words - 1).into()));
    }
    let feedback = taps(width).into_iter().map(|tap| pointer.bit(tap)).reduce(|a, b| a ^ b);
    pointer.resized(width - 1).concat(!feedback.expect("there are taps"))
}

/// Returns the *taps* of a shift register of `width` bits. They are the fewest bits whose inverted
/// parity, when it is shifted in, takes the register through every state but one.
fn taps(width: u32) -> Vec<u32> {
    let states = (1u32 << width) - 1;
    let is_maximal = |taps: &Vec<u32>| {
        let mask: u32 = taps.iter().map(|tap| 1 << tap).sum();
        let next = |state: &u32| Some((state << 1 | !(state & mask).count_ones() & 1) & states);
        successors(Some(0), next).skip(1).position(|state| state == 0) == Some(states as usize - 1)
    };
    // The top bit is always a tap. Each state then has exactly one predecessor, so the sequence is
    // sure to return to zero, and the search for that return ends.
    let others = [1, 3].into_iter().flat_map(|count| (0..width - 1).combinations(count));
    others
        .map(|taps| [taps, vec![width - 1]].concat())
        .find(is_maximal)
        .expect("two or four taps do")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::build::Circuit;
    use crate::ir::Machine;
    use crate::spec::Target;
    use crate::target::Device;

    #[test]
    fn a_ring_of_any_size_uses_all_its_words_but_at_most_one() {
        for words in (2..=17).map(|width| 1 << width).chain([5, 6, 7, 300]) {
            let circuit = Circuit::new(Device::of(Target::Generic));
            let pointer = circuit.register(bits_below(words));
            circuit.drive(
                pointer,
                following(pointer, words),
                circuit.flag(true),
                circuit.flag(false),
            );
            circuit.output("pointer", pointer);
            let mut machine = Machine::new(&circuit.finish());
            let step = |_| {
                machine.clock_edge();
                machine.get(0)
            };
            let seen = (1..words).map(step).collect_vec();
            assert!(
                seen.iter().all_unique() && seen.iter().all(|&address| address < words),
                "{words}"
            );
        }
    }
}
