//! Builds the one-hot selectors in front of a shared unit's multiplier and its output register, with
//! ranks of registers inside where the clock needs them.
//!
//! The first stage selects within each *group* of choices, and gives zero for a group in which none
//! is chosen. Each later stage ORs a group of those results.

use crate::build::{Circuit, Selection, Wire, one_of};
use crate::target::Device;
use itertools::Itertools;

/// How a selector is cut into stages.
#[derive(Clone, Copy)]
pub struct Selector {
    /// The ranks of registers, each of which follows a stage of gates.
    pub ranks: u32,
    /// The most values that one stage combines.
    group: usize,
}

impl Selector {
    /// A selector of one stage, with a register after it or with none.
    pub fn whole(is_registered: bool) -> Self {
        Self { ranks: is_registered.into(), group: usize::MAX }
    }

    /// The fewest registered stages that select among `choices` values of `width` bits, if each
    /// stage must fit `period_ns`.
    pub fn cut(device: &Device, choices: usize, width: u32, period_ns: f64) -> Self {
        let fits = |&group: &usize| {
            f64::from(device.register_ns + stage_delay(device, group, width)) <= period_ns
        };
        let groups = (2..=choices.next_power_of_two().ilog2()).map(|levels| 1 << levels);
        let group = groups.take_while(fits).last().unwrap_or(2);
        Self { ranks: 1 + (choices.max(2) - 1).ilog(group), group }
    }

    /// The levels of gates in its first stage: an AND, and a tree of ORs.
    pub fn first_stage_gates(self, choices: usize) -> usize {
        if choices > 1 {
            1 + choices.min(self.group).next_power_of_two().ilog2() as usize
        } else {
            0
        }
    }

    /// The time, in ns, that its first stage takes.
    pub fn first_stage_ns(self, device: &Device, choices: usize, width: u32) -> f32 {
        stage_delay(device, choices.clamp(1, self.group), width)
    }

    /// Builds the selector, whose `choices` are read in `cycle`. Its result comes `ranks` cycles
    /// later.
    pub fn build<'g>(
        self,
        choices: Vec<Selection<'g>>,
        (name, note): (&str, &str),
        cycle: u32,
        enable: Wire<'g>,
    ) -> Wire<'g> {
        let circuit = enable.circuit;
        let width = choices.iter().map(|(_, value)| value.width()).max().unwrap_or(0);
        // With zero as one more choice, even a group of one value is gated.
        let zero =
            (choices.len() > self.group).then(|| (circuit.flag(false), circuit.zeros(width)));
        circuit.enter_stage(cycle);
        let groups = choices.chunks(self.group);
        let mut parts = groups.map(|group| one_of(group.iter().copied().chain(zero))).collect_vec();
        for rank in 1..=self.ranks {
            circuit.enter_stage(cycle + rank);
            let stored = |part: &Wire<'g>| part.described(name, note).stored(enable).named(name);
            let joined = |group: &[Wire<'g>]| group.iter().map(stored).tree_reduce(|a, b| a | b);
            parts = parts.chunks(self.group).filter_map(joined).collect();
        }
        parts[0].described(name, note)
    }
}

/// The delay of a selector among `choices` values of `width` bits, by the device's model.
fn stage_delay(device: &Device, choices: usize, width: u32) -> f32 {
    let circuit = Circuit::new(device.clone());
    let input = |name: &str, index, width| circuit.input(&format!("{name}{index}"), width);
    let choice = |index| (input("select", index, 1), input("value", index, width));
    circuit.depth(&one_of((0..choices).map(choice)).signal())
}
