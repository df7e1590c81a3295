//! Defines the control that travels beside a row's transfers, and the counters and delays that the
//! frame builds from it. Everything stands still while `enable` is low.

use crate::build::Wire;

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

    /// Counts the edges with `condition` set, modulo `words`.
    pub fn pointer(self, name: &str, words: u32, condition: Wire<'g>) -> Wire<'g> {
        self.control(name, bits_below(words), condition, |pointer| following(pointer, words))
    }
}

/// The width of a counter that stays below `end`.
pub fn bits_below(end: u32) -> u32 {
    end.next_power_of_two().ilog2().max(1)
}

/// The address after this one, in a ring of `words`.
pub fn following(pointer: Wire<'_>, words: u32) -> Wire<'_> {
    let next = pointer + pointer.circuit.constant(1, pointer.width());
    if words == 1 << pointer.width() {
        next
    } else {
        next.gated_by(!pointer.is((words - 1).into()))
    }
}
