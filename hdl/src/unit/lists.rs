//! Builds a list of operations from *parts*. A part is one operation, or several that share hardware
//! well, with the datapath that it would get as a unit of its own.

use super::{Proof, Untimed, assembled};
use crate::datapath::SideBySide;
use crate::ir::NodeId;
use crate::spec::{ByPort, Operation, Options, Refusal};
use crate::target::Device;
use itertools::Itertools;

/// Each part numbers its own nodes from 0. A part's origins are raised by this much for each part
/// before it, so that a trace can tell them apart.
const ORIGINS_PER_PART: NodeId = 1 << 24;

#[derive(Clone)]
struct Part {
    ops: Vec<Operation>,
    untimed: Untimed,
}

/// Returns the ways to build the list of `options` from parts: with every operation apart, and with
/// those of one kind together where that is smaller. `plan` gives a part its datapath.
pub fn from_parts(
    options: &Options,
    plan: impl Fn(&Options) -> Result<Untimed, Refusal>,
) -> Vec<Untimed> {
    let part = |ops: Vec<Operation>| {
        let untimed = plan(&options_of_part(options, &ops)?).ok()?;
        Some(Part { ops, untimed })
    };
    // A divider gives the reciprocals too.
    let core = |op: Operation| op.function().map_or(op, |it| options.core_of(it).into());
    let smallest = grouped(options.ops.iter().copied(), |&op| core(op));
    if smallest.len() == 1 {
        return Vec::new();
    }
    let Some(apart) = smallest.into_iter().map(part).collect::<Option<Vec<_>>>() else {
        return Vec::new();
    };

    let device = Device::for_options(options);
    let size = |part: &Part| device.size(&part.untimed.function.nodes);
    let together_if_smaller = |alike: Vec<Part>| {
        let has = |op: &Operation| alike.iter().any(|part| part.ops.contains(op));
        let ops = options.ops.iter().copied().filter(has).collect_vec();
        let is_new = alike.len() > 1 && ops != options.ops;
        let together = is_new.then(|| part(ops)).flatten();
        let sum: f32 = alike.iter().map(size).sum();
        together.filter(|together| size(together) < sum).map_or(alike, |together| vec![together])
    };
    // The kinds are the quotients and roots, the elementary functions, and the rest.
    let kind = |part: &Part| part.ops[0].transcendental().map(|function| function.is_elementary());
    let by_kind = grouped(apart.iter().cloned(), kind).into_iter().flat_map(together_if_smaller);
    let partitions = [by_kind.collect_vec(), apart].into_iter().dedup_by(|a, b| a.len() == b.len());
    partitions.flat_map(|parts| joined(options, parts)).collect()
}

/// Groups the items that have the same key, and keeps their order.
fn grouped<T, Key: PartialEq>(
    items: impl Iterator<Item = T>,
    key: impl Fn(&T) -> Key,
) -> Vec<Vec<T>> {
    let mut groups: Vec<Vec<T>> = Vec::new();
    for item in items {
        match groups.iter_mut().find(|group| key(&group[0]) == key(&item)) {
            Some(group) => group.push(item),
            None => groups.push(vec![item]),
        }
    }
    groups
}

/// Returns the options of a unit that has only `ops`, if there is such a unit and its results mean
/// what the list's do. An integer divider's do not, since it follows RISC-V's rules.
fn options_of_part(list: &Options, ops: &[Operation]) -> Option<Options> {
    let mut part = list.with(|o| o.ops = ops.to_vec());
    part.range = on_ports_of(&part, list.range.as_ref());
    part.port_formats = on_ports_of(&part, list.port_formats.as_ref());
    let part = part.with_usual_formats();
    (!part.is_integer() && part.check().is_ok()).then_some(part)
}

/// Leaves out the entries that name a port which `part` lacks.
fn on_ports_of<T: Clone>(part: &Options, values: Option<&ByPort<T>>) -> Option<ByPort<T>> {
    let Some(ByPort::Named(entries)) = values else { return values.cloned() };
    let is_port = |name: &str| part.operand_position(name).or(part.result_position(name)).is_some();
    ByPort::from_entries(entries.iter().filter(|(name, _)| is_port(name)).cloned())
}

/// Returns the parts side by side, and again with shared multipliers if they can share.
fn joined(options: &Options, mut parts: Vec<Part>) -> Vec<Untimed> {
    let mut proofs = Vec::new();
    for (index, Part { ops, untimed }) in parts.iter_mut().enumerate() {
        let first_origin = index * ORIGINS_PER_PART;
        let origins = untimed.function.nodes.iter_mut().flat_map(|node| &mut node.origins);
        origins.for_each(|origin| *origin += first_origin);
        // A part has a proof for each format and operation, in that order. It may know a format by
        // that of its first operand.
        for (at, proof) in untimed.proofs.iter().enumerate() {
            let position = options.ops.iter().position(|&op| op == proof.op);
            let format = options.formats[at / ops.len()];
            let placed = |proof: Proof| Proof { format, first_origin, ..proof };
            let parts = proof.parts.iter().cloned().map(placed).collect();
            proofs.push(((at / ops.len(), position), Proof { parts, ..placed(proof.clone()) }));
        }
    }
    proofs.sort_by_key(|(place, _)| *place);

    let graphs = parts.iter().map(|part| (&part.ops[..], &part.untimed.function)).collect();
    let datapath = SideBySide { parts: graphs, shares_multipliers: false };
    let apart = assembled(options, &datapath).function;
    let sharing = datapath
        .can_share_multipliers()
        .then(|| assembled(options, &SideBySide { shares_multipliers: true, ..datapath }).function);
    let untimed = |function| Untimed {
        function,
        proofs: proofs.iter().map(|(_, proof)| proof.clone()).collect(),
        segment_map_bits: parts.iter().map(|part| part.untimed.segment_map_bits).sum(),
        // The slowest part sets the clock, so shorter stages in another would only add registers.
        stage_length: parts.iter().map(|part| part.untimed.stage_length).fold(0.0, f64::max),
    };
    [apart].into_iter().chain(sharing).map(untimed).collect()
}
