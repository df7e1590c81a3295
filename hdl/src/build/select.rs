//! Builds selectors, and decodes the `fmt` port into their select bits.
//!
//! Each input has a select bit of its own. In a *one-hot* selector at most one of those may be set, so
//! it is an OR of the inputs, each ANDed with its select bit.

use super::circuit::{Circuit, Wire};
use crate::target::Device;
use itertools::Itertools;

/// A select bit, and the value that it chooses.
pub type Selection<'g> = (Wire<'g>, Wire<'g>);

/// The chosen value, zero-extended to the widest. If none is chosen, the result may be anything. In
/// simulation, an unknown value that is not chosen does not make the result unknown.
pub fn one_of<'g>(choices: impl IntoIterator<Item = Selection<'g>>) -> Wire<'g> {
    let choices = choices.into_iter().collect_vec();
    let width = choices.iter().map(|(_, value)| value.width()).max().unwrap_or(0);
    // Equal values share one input of the selector, whose select bit is the OR of theirs.
    let mut distinct: Vec<Selection<'g>> = Vec::new();
    for (select, value) in choices {
        let value = value.resized(width);
        match distinct.iter_mut().find(|(_, known)| known.signal() == value.signal()) {
            Some((selects, _)) => *selects = selects.concat(select),
            None => distinct.push((select, value)),
        }
    }
    if let [(_, only)] = distinct[..] {
        return only;
    }
    let gated = distinct.into_iter().map(|(selects, value)| value.gated_by(selects.any()));
    gated.tree_reduce(|a, b| a | b).expect("a selector has a choice")
}

/// Builds a chain of multiplexers that gives the last value whose select bit is set, or else the first
/// value. `choose` builds one of them, from a select bit and the values for when it is set and clear.
pub fn last_selected<'g, T>(
    choices: impl IntoIterator<Item = (Wire<'g>, T)>,
    choose: impl Fn(Wire<'g>, T, T) -> T,
) -> Option<T> {
    let mut choices = choices.into_iter();
    let (_, first) = choices.next()?;
    Some(choices.fold(first, |low, (select, high)| choose(select, high, low)))
}

/// Whether any of some bits is set.
pub fn any_of<'g>(circuit: &'g Circuit, bits: impl IntoIterator<Item = Wire<'g>>) -> Wire<'g> {
    circuit.concat(&bits.into_iter().collect_vec()).any()
}

/// The delay of [`one_of`] among `choices` wide values, in ns: an AND gate, and a tree of ORs.
pub fn selector_delay(device: &Device, choices: usize) -> f32 {
    let gates = if choices > 1 { 1 + choices.next_power_of_two().ilog2() } else { 0 };
    gates as f32 * device.lut_ns
}

/// Whether the `fmt` port asks for each of `count` formats. An unused code asks for the first.
pub fn asked_formats<'g>(
    circuit: &'g Circuit,
    code: Option<Wire<'g>>,
    count: usize,
) -> Vec<Wire<'g>> {
    let others = code.iter().flat_map(|code| (1..count as u64).map(|index| code.is(index)));
    let others = others.collect_vec();
    [!any_of(circuit, others.clone())].into_iter().chain(others).collect()
}
