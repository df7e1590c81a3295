//! The carry-save loop is exact on operands that put a residual at each edge of each threshold.

use crate::unit;
use itertools::{Itertools, iproduct};
use quorad_hdl::{Format, Layout, Machine, Mode, Named, Op, Operation, Rom, Unit, whole};
use quorad_sim::Case;
use quorad_sim::operands::Random;
use quorad_sim::reference::Reference;
use quorad_sim::verify::{Dut, Simulator};
use quorad_tables::{CarrySaveSelection, SelectionColumn};
use std::collections::HashMap;
use std::sync::Arc;

const LOOP: &str = "--op div,sqrt --rounding dynamic --arch iterative --radix 4 --subnormals flush";
/// How many leading bits of each word are read to tell how near a residual is to a threshold.
const PROBED_BITS: u32 = 16;

/// A step of the cycle, whether the operation is a root, a column, one of its thresholds, and whether the
/// estimate equals that threshold or is one last place below it.
type Edge = (u32, bool, usize, usize, bool);

/// A unit's own netlist, with ports that show the residual before each step of a cycle.
struct Probed {
    machine: Machine,
    layout: Layout,
    steps: u32,
}

impl Probed {
    fn new(unit: &Unit) -> Self {
        let (mut netlist, steps) = (unit.netlist.clone(), unit.timetables[0].bits_per_cycle / 2);
        let scopes =
            (0..steps).map(|step| if step == 0 { String::new() } else { format!("step{step}_") });
        let words = iproduct!(scopes, ["w_sums", "w_carries"]).map(|(scope, word)| scope + word);
        for name in words.chain(["busy".into(), "cycles_left".into()]) {
            let named = netlist.nodes.iter().enumerate().filter(|(_, node)| node.name == name);
            let (id, node) = named.max_by_key(|(_, node)| node.width).expect(&name);
            let bits = if name.contains("w_") { PROBED_BITS } else { 1 };
            let signal = whole(id, node.width).split_off((node.width - bits) as usize);
            netlist.outputs.push(Named { name, signal });
        }
        let mut probed =
            Self { machine: Machine::new(&netlist), layout: Layout::of(&netlist), steps };
        probed.set("rst", 1);
        probed.machine.clock_edge();
        probed.set("rst", 0);
        probed
    }

    fn set(&mut self, port: &str, value: u128) {
        let words = self.layout.input(port).unwrap().words.clone();
        words.zip(0..).for_each(|(word, at)| self.machine.set(word, (value >> (32 * at)) as u32));
    }

    fn get(&mut self, port: &str) -> u32 {
        self.machine.get(self.layout.output(port).unwrap().words.start)
    }

    /// Runs one operation, and returns each step that it took with the two words that it read.
    fn residuals(&mut self, case: &Case) -> Vec<(u32, [u32; 2])> {
        let [a, b, ..] = case.operands;
        let inputs = [("a", a), ("b", b), ("op", case.op.code().into()), ("in_valid", 1)];
        inputs.into_iter().for_each(|(port, value)| self.set(port, value));
        let mut seen = Vec::new();
        loop {
            self.machine.clock_edge();
            self.set("in_valid", 0);
            if self.get("out_valid") == 1 {
                return seen;
            }
            // The counter's sign says that the steps are over.
            let steps =
                if (self.get("busy"), self.get("cycles_left")) == (1, 0) { self.steps } else { 0 };
            for step in 0..steps {
                let scope = if step == 0 { String::new() } else { format!("step{step}_") };
                seen.push((
                    step,
                    ["w_sums", "w_carries"].map(|word| self.get(&format!("{scope}{word}"))),
                ));
            }
        }
    }
}

/// Draws an operation near 1 whose divisor or radicand is in this column, most often at one of its ends.
fn in_column(format: Format, column: &SelectionColumn, random: &mut Random) -> Case {
    let Format::Float(float) = format else { panic!("{format} is no float") };
    let (bits, low) = (float.fraction_bits, column.operands.lo.to_f64());
    let exponent = u32::from(low >= 2.0);
    let free_bits = bits - 3 - exponent;
    let near_end = random.bits(free_bits - 7);
    let offsets = [near_end, (1 << free_bits) - 1 - near_end, random.bits(free_bits)];
    let first = ((low / f64::from(1 << exponent) - 1.0) * f64::from(bits).exp2()) as u128;
    let encode =
        |exponent: u32, fraction| u128::from(float.bias() as u32 + exponent) << bits | fraction;
    let x = encode(exponent, first + random.pick(&offsets));
    match column.first_root {
        Some(_) => Case::new(Operation::SQRT, 0, Mode::Rne, &[x]),
        None => Case::new(Operation::DIV, 0, Mode::Rne, &[encode(0, random.bits(bits)), x]),
    }
}

/// For every edge, the operations whose residuals were the lowest and the highest that were seen there.
fn edge_cases(unit: &Unit, operations_per_column: u32) -> HashMap<Edge, [(u32, Case); 2]> {
    let (table, mut probed) = (CarrySaveSelection::derive(), Probed::new(unit));
    let (dropped, random) = (PROBED_BITS - 4 - table.estimate_bits, &mut Random::new(1, 0));
    let mut found: HashMap<Edge, [(u32, Case); 2]> = HashMap::new();
    let columns = table.quotients.iter().enumerate().chain(table.roots.iter().enumerate());
    for ((index, column), _) in iproduct!(columns, 0..operations_per_column) {
        let case = in_column(unit.options.formats[0], column, random);
        for (step, words) in probed.residuals(&case) {
            let estimate = words.iter().map(|word| word >> dropped).sum::<u32>();
            let estimate =
                (estimate << (32 - PROBED_BITS + dropped)) as i32 >> (32 - PROBED_BITS + dropped);
            let rest = words.iter().map(|word| word % (1 << dropped)).sum::<u32>();
            let is_beside = |threshold: &i32| (threshold - 1..=*threshold).contains(&estimate);
            for at in column.thresholds.iter().positions(is_beside) {
                let edge = (
                    step,
                    column.first_root.is_some(),
                    index,
                    at,
                    estimate == column.thresholds[at],
                );
                let [lowest, highest] = found.entry(edge).or_insert([(rest, case); 2]);
                if rest < lowest.0 {
                    *lowest = (rest, case);
                } else if rest > highest.0 {
                    *highest = (rest, case);
                }
            }
        }
    }
    let edges = 8 * probed.steps as usize * (table.quotients.len() + table.roots.len());
    assert_eq!(found.len(), edges, "some edge of {} was not reached", unit.options.command_line());
    found
}

/// How many of the cases give a wrong result, in all five modes and with stalls and flushes.
fn failures(unit: &Unit, cases: &[Case], simulator: Simulator) -> usize {
    let cases = iproduct!(cases, unit.options.modes()).map(|(&case, mode)| Case { mode, ..case });
    let (cases, mut outcomes) = (cases.collect_vec(), Vec::new());
    unit.engines(simulator, 1).unwrap()[0].run(&cases, &mut outcomes).unwrap();
    let reference = Reference::new(&unit.options);
    cases
        .iter()
        .zip_eq(outcomes)
        .filter(|&(case, outcome)| reference.allows(case, outcome) != Some(true))
        .count()
}

fn assert_exact_at_every_edge(rest: &str, operations_per_column: u32) {
    let probed = unit(&format!("{LOOP} {rest}"));
    let edges =
        edge_cases(&probed, operations_per_column).into_iter().sorted_by_key(|&(edge, _)| edge);
    let cases = edges.flat_map(|(_, ends)| ends.map(|(_, case)| case)).collect_vec();
    let with_stalls = unit(&format!("{LOOP} {rest} --interface stream"));
    assert_eq!(failures(&with_stalls, &cases, Simulator::Verilator), 0, "{rest}");
}

#[test]
#[ignore = "slow"]
fn a_pair_of_steps_is_exact_at_every_edge() {
    assert_exact_at_every_edge(
        "--format binary32 --bits-per-cycle 4 --optimize latency --target asic",
        300,
    );
}

#[test]
#[ignore = "sweep"]
fn sweep_every_loop_is_exact_at_every_edge() {
    for (format, bits) in iproduct!(["binary32", "binary64"], [2, 4, 6, 8]) {
        assert_exact_at_every_edge(
            &format!("--format {format} --bits-per-cycle {bits} --optimize latency --target asic"),
            3000,
        );
    }
}

/// The operands at the edges must be able to find a fault, or else passing them would say nothing.
#[test]
#[ignore = "slow"]
fn the_edges_find_a_threshold_that_is_too_high() {
    let good = unit(&format!("{LOOP} --bits-per-cycle 2"));
    let table = CarrySaveSelection::derive();
    // In the first column of divisors, no higher threshold for the digit 2 is proved.
    let (column, width) = (&table.quotients[0], 4 + table.estimate_bits);
    assert!(!column.separates(2, column.thresholds[3] + 2, table.estimate_bits));
    let mut faulty = good.clone();
    let node = faulty.netlist.nodes.iter_mut().find(|node| node.name == "div_thresholds").unwrap();
    let mut rom = Rom { words: node.op.rom().unwrap().words.clone(), ..*node.op.rom().unwrap() };
    rom.words[0] -= 2u32 << (3 * width);
    node.op = Op::Rom(Arc::new(rom));
    let cases = edge_cases(&good, 100).into_values().flatten().map(|(_, case)| case).collect_vec();
    assert_eq!(failures(&good, &cases, Simulator::Cycle), 0);
    assert!(failures(&faulty, &cases, Simulator::Cycle) > 0);
}
