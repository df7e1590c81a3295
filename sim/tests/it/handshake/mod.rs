//! The handshake, against the faults that have been reported in other dividers.
//!
//! The bench's monitor holds every cycle to the contract: no result but those due, none late, none
//! changed while it is refused, and no unknown bit on a port that matters.

mod axis;
mod lanes;
mod reset;

use crate::script::{Answer, Drive, Offer, play};
use crate::unit;
use itertools::{Itertools, iproduct};
use quorad_hdl::{Bit, Graph, Interface, Layout, Mode, Named, Node, Op, Operation, Role, Unit};
use quorad_sim::bench::{Bench, Frames, NetlistSimulator};
use quorad_sim::external::{Design, Icarus, lint};
use quorad_sim::operands::Samples;
use quorad_sim::reference::Reference;
use quorad_sim::{Case, CycleEngine, Engine, Error, IcarusEngine};
use std::sync::LazyLock;

const PIPELINED: &str = "--op div,sqrt,rsqrt --format e5m6 --rounding dynamic --tag-bits 16";
const SHARED: &str = "--op div,sqrt,rsqrt --format binary16,e4m3,bfloat16 --rounding dynamic \
                      --tag-bits 16 --arch shared --multiplier 9x9:2";
const FAST_SHARED: &str = "--op div,sqrt --format binary16,e4m3,e3m2 --rounding dynamic \
                           --tag-bits 16 --arch shared --method newton --target xc7 --mhz 300";
const ITERATIVE: &str = "--op div,sqrt --format e4m3,e3m2,e2m2 --rounding dynamic --tag-bits 16 \
                         --arch iterative";

static UNITS: LazyLock<Vec<Unit>> = LazyLock::new(|| {
    let units = [
        format!("{SHARED} --method newton"),
        format!("{SHARED} --method goldschmidt --interface stream"),
        format!("{SHARED} --interface axis --ce --tlast"),
        format!("{SHARED} --interface stream --reset async-low"),
        FAST_SHARED.to_owned(),
        format!("{FAST_SHARED} --interface stream --ce --lanes 2 --reset async-low"),
        ITERATIVE.to_owned(),
        format!("{ITERATIVE} --interface stream --bits-per-cycle 2"),
        format!("{ITERATIVE} --interface axis --ce --tlast --reset async-high"),
        PIPELINED.to_owned(),
        format!("{PIPELINED} --interface stream"),
        format!("{PIPELINED} --interface stream --latency 0 --ce"),
        format!("{PIPELINED} --interface axis --latency 1"),
        format!("{PIPELINED} --interface axis --latency 0 --ce --tlast --reset async-high"),
        format!("{SHARED} --interface stream --lanes 2"),
        format!("{ITERATIVE} --interface axis --tlast --lanes 3"),
        format!("{PIPELINED} --interface stream --ce --lanes 2"),
    ];
    units.iter().map(|options| unit(options)).collect()
});

fn has(unit: &Unit, role: Role) -> bool {
    unit.ports().find(role).is_some()
}

/// Plays a script, and checks each result against the exact one.
fn deliveries<S: NetlistSimulator>(
    bench: &mut Bench<S>,
    unit: &Unit,
    script: impl IntoIterator<Item = Drive>,
) -> Result<Vec<Answer>, Error> {
    let (deliveries, reference) = (play(bench, script)?, Reference::new(&unit.options));
    match deliveries
        .iter()
        .find(|done| reference.allows(&done.offer.case, done.outcome) != Some(true))
    {
        Some(wrong) => Err(Error::Protocol(format!("a wrong result: {wrong:x?}"))),
        None => Ok(deliveries),
    }
}

/// Another operation in every cycle, whether or not the last was taken; tags count from 0.
fn offers(unit: &Unit, seed: u64) -> impl Iterator<Item = Drive> + use<> {
    let samples = Samples::new(&unit.options, seed);
    (0..).map(move |tag| Drive::offering(samples.case(tag), tag))
}

/// Each scenario must pass every unit, and fail the `stream` shared unit with one wire cut: the
/// operand `cut.1` of the nodes called `cut.0` is tied to `cut.2`.
fn assert_absent(scenario: fn(&Unit) -> Result<(), Error>, cut: (&str, usize, Bit)) {
    for unit in UNITS.iter() {
        scenario(unit).unwrap_or_else(|error| panic!("{}: {error}", unit.options.command_line()));
    }
    assert!(scenario(&with_fault(&UNITS[1], cut)).is_err(), "{cut:?} went unseen");
}

pub fn with_fault(good: &Unit, (name, operand, level): (&str, usize, Bit)) -> Unit {
    let mut unit = good.clone();
    let nodes = unit.netlist.nodes.iter_mut().filter(|node| node.name == name);
    nodes.for_each(|node| node.inputs[operand].fill(level));
    assert!(unit.netlist != good.netlist, "no node is called {name}");
    unit
}

fn require(condition: bool, fault: &str) -> Result<(), Error> {
    condition.then_some(()).ok_or_else(|| Error::Protocol(fault.to_owned()))
}

#[test]
#[ignore = "slow"]
fn a_flush_or_a_reset_at_any_offset_leaves_nothing_and_never_hangs() {
    const PROBE: u64 = 0xffff;
    let scenario = |unit: &Unit| {
        let mut bench = CycleEngine::new(unit);
        let ways = iproduct!([true, false], [true, false], [true, false]);
        let ways =
            ways.filter(|&(reset, out_ready, _)| has(unit, Role::Flush) || reset && out_ready);
        for ((reset, out_ready, enable), offset) in iproduct!(ways, 0..unit.latency + 4) {
            let mut busy = offers(unit, offset.into()).map(|drive| Drive { out_ready, ..drive });
            let mut script = busy.by_ref().take(offset as usize).collect_vec();
            script.extend(busy.next().map(|drive| Drive { reset, flush: !reset, enable, ..drive }));
            script.push(Drive::offering(Samples::new(&unit.options, 7).case(offset.into()), PROBE));
            script.extend([Drive::IDLE].repeat(2 * unit.latency as usize + 2));
            let last = deliveries(&mut bench, unit, script)?.pop();
            require(last.is_some_and(|last| last.offer.tag == PROBE), "the next one was lost")?;
        }
        Ok(())
    };
    assert_absent(scenario, ("sqrt_binary16_token", 2, Bit::Zero));
}

#[test]
#[ignore = "slow"]
fn no_operation_is_taken_without_in_ready() {
    let scenario = |unit: &Unit| {
        let refusing = |(cycle, drive)| Drive { out_ready: cycle % 40 < 25, ..drive };
        let script = (0..1000).zip(offers(unit, 1)).map(refusing);
        let taken = deliveries(&mut CycleEngine::new(unit), unit, script)?.len();
        require(taken > 20 && (taken < 1000) == has(unit, Role::InReady), "a wrong count was taken")
    };
    assert_absent(scenario, ("takes", 1, Bit::One));
}

#[test]
#[ignore = "slow"]
fn no_result_changes_or_is_lost_under_back_pressure() {
    let scenario = |unit: &Unit| {
        let mut bench = CycleEngine::new(unit);
        for (start, length) in iproduct!(0..unit.latency + 4, [1, 2, 3, unit.latency + 5]) {
            // Two spells of refusal, with one cycle between them.
            let refuses = |cycle: u32| (start..=start + 2 * length).contains(&cycle);
            let drive = |(cycle, drive)| Drive {
                out_ready: !refuses(cycle) || cycle == start + length,
                ..drive
            };
            let script = (0..start + 2 * length + 4).zip(offers(unit, start.into())).map(drive);
            deliveries(&mut bench, unit, script)?;
        }
        Ok(())
    };
    assert_absent(scenario, ("spare_y", 1, Bit::One));
}

#[test]
#[ignore = "slow"]
fn no_operation_takes_after_the_one_before_it() {
    let scenario = |unit: &Unit| {
        let (mut bench, cases) = (CycleEngine::new(unit), Samples::new(&unit.options, 1).take(999));
        // Every other kind has other operands for each gap, and so other modes and subnormals.
        let kinds = cases.into_iter().into_group_map_by(|case| (case.op, case.format));
        let kinds = kinds.into_iter().sorted_by_key(|kind| kind.0).map(|kind| kind.1).collect_vec();
        for (first, second, gap) in iproduct!(&kinds, &kinds, 0..unit.interval.min(12) as usize) {
            let mut script = vec![Drive::offering(first[gap], 1)];
            script.extend([Drive::IDLE].repeat(gap));
            script.extend([Drive::offering(second[gap + 1], 2)].repeat(unit.interval as usize));
            let done = deliveries(&mut bench, unit, script)?;
            require(done.len() > 1, "the second was not taken")?;
        }
        Ok(())
    };
    assert_absent(scenario, ("last_was_sqrt_binary16", 1, Bit::Zero));
}

/// Icarus, with `b` unknown too unless it is a divisor.
struct UnknownB(Icarus, Layout);

impl NetlistSimulator for UnknownB {
    fn cycles(&mut self, inputs: &Frames, outputs: &mut Frames) -> Result<(), Error> {
        let (mut inputs, ports) = (inputs.clone(), &self.1.inputs);
        let find = |name: &str| ports.iter().position(|port| port.name == name);
        for frame in inputs.words.chunks_exact_mut(inputs.stride) {
            if let (Some(b), Some(op)) = (find("b"), find("op"))
                && frame[ports[op].words.start] != u32::from(Operation::DIV.code())
            {
                frame[frame.len() - 1] |= 1 << b;
            }
        }
        self.0.cycles(&inputs, outputs)
    }
}

#[test]
#[ignore = "slow"]
fn unknown_bits_on_idle_inputs_reach_no_control_and_no_result() {
    let scenario = |unit: &Unit| {
        let design = Design::of(unit);
        let mut bench = Bench::around(UnknownB(Icarus::new(&design)?, design.layout), unit);
        let spaced = (0..60).zip(offers(unit, 2)).flat_map(|(index, drive)| {
            [Drive::IDLE].repeat(index % (unit.latency as usize + 3)).into_iter().chain([drive])
        });
        require(deliveries(&mut bench, unit, spaced)?.len() > 20, "too few were taken")
    };
    assert_absent(scenario, ("last_was_div_binary16", 1, Bit::One));
}

#[test]
#[ignore = "slow"]
fn unused_codes_act_as_the_first_operation_the_first_format_and_rne() {
    let scenario = |unit: &Unit| {
        let recoded = |(index, case): (usize, Case)| {
            let op = (case.op == unit.options.ops[0]).then_some(Operation::RECIP.code());
            let format = (case.format == 0).then_some(3);
            let mode = (case.mode == Mode::Rne).then_some(5 + index as u8 % 3);
            let offer = Some(Offer { case, tag: index as u64, codes: [op, format, mode] });
            [Drive { offer, ..Drive::IDLE }].repeat(unit.interval as usize)
        };
        let cases = Samples::new(&unit.options, 3).take(400).into_iter().enumerate();
        let done = deliveries(&mut CycleEngine::new(unit), unit, cases.flat_map(recoded))?;
        require(done.iter().unique_by(|done| done.offer.tag).count() == 400, "one was not taken")
    };
    assert_absent(scenario, ("asks_div_binary16", 1, Bit::Zero));
}

/// AXI4-Stream's `tready` must also fall with the inputs that make an edge not count.
#[test]
#[ignore = "slow"]
fn in_ready_depends_on_registers_only() {
    for unit in UNITS.iter().filter(|unit| has(unit, Role::InReady)) {
        let port = &unit.ports().find(Role::InReady).unwrap().port.clone();
        let signal = unit.netlist.output(port).unwrap().clone();
        let mut nodes = unit.netlist.nodes.clone();
        for node in nodes.iter_mut().filter(|node| node.op.is_clocked()) {
            node.inputs.iter_mut().for_each(|operand| operand.fill(Bit::Zero));
        }
        let cone = Graph { nodes, outputs: vec![Named { name: port.clone(), signal }] }.pruned();
        let operands = cone.nodes.iter().flat_map(|node| node.inputs.concat());
        let mut sources = operands.chain(cone.outputs[0].signal.clone()).filter_map(Bit::source);
        let may_read = |name: &str| {
            unit.options.interface == Interface::Axis
                && ["aresetn", "rst", "ce", "flush"].contains(&name)
        };
        let is_allowed = |node: &Node| node.op != Op::Input || may_read(&node.name);
        assert!(sources.all(|(id, _)| is_allowed(&cone.nodes[id])), "{cone:?}");
    }
}

#[test]
#[ignore = "slow"]
fn a_pipeline_behind_a_handshake_delivers_a_result_every_cycle() {
    for unit in UNITS.iter().filter(|unit| unit.timetables.is_empty() && unit.lanes() == 1) {
        let mut bench = CycleEngine::back_to_back(unit);
        bench.run(&Samples::new(&unit.options, 1).take(100), &mut Vec::new()).unwrap();
        let left = bench.timings().iter().map(|timing| timing.left - u64::from(unit.latency));
        assert!(left.eq(0..100), "{}", unit.options.command_line());
    }
}

#[test]
#[ignore = "slow"]
fn every_interface_lints_and_survives_random_pauses_and_flushes() {
    for unit in UNITS.iter() {
        lint(&Design::of(unit)).unwrap();
        let (cases, reference) = (Samples::new(&unit.options, 4), Reference::new(&unit.options));
        let engines: [(Box<dyn Engine>, u64); 2] = [
            (Box::new(CycleEngine::new(unit)), 2_000),
            (Box::new(IcarusEngine::new(unit).unwrap()), 200),
        ];
        for (mut engine, count) in engines {
            let (cases, mut outcomes) = (cases.take(count), Vec::new());
            engine.run(&cases, &mut outcomes).unwrap();
            for (case, outcome) in cases.iter().zip_eq(outcomes) {
                assert_eq!(reference.allows(case, outcome), Some(true), "{case:x?}");
            }
        }
    }
}
