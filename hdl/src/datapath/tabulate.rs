//! Replaces a graph that has few input bits by lookup tables of its outputs. It evaluates the graph
//! on every input, and finds which input bits each output bit depends on. It then builds a graph
//! that has only ROMs and wires.

use crate::build::Circuit;
use crate::ir::{Bit, Evaluator, Graph, Program, WORD_BITS};
use crate::target::Device;
use itertools::Itertools;
use num_bigint::BigUint;

/// The most bits that all the inputs may have together. A larger table is never the cheapest unit.
const MOST_INPUT_BITS: usize = 12;
/// How many inputs the evaluator runs at once.
const LANES: usize = 64;

/// The truth table of one output bit.
struct OutputBit {
    values: Vec<bool>,
    /// The input bits that it depends on.
    support: Vec<usize>,
}

/// Returns two graphs that are equivalent to `function`. The first has one table for all the output
/// bits. The second groups the output bits by the input bits that they depend on, and has a table
/// for each group. Returns no graph if `function` has too many input bits.
pub fn tabulations(function: &Graph, device: &Device) -> Vec<Graph> {
    let input_bits = function.inputs().map(|(_, port)| port.width as usize).sum();
    if input_bits > MOST_INPUT_BITS {
        return Vec::new();
    }
    let columns = columns(function, input_bits);
    [true, false].map(|is_single| rom_graph(function, &columns, is_single, device)).into()
}

/// Evaluates `function` on every input, and returns the truth table of each output bit. The ports
/// are concatenated with the first port lowest, both for the inputs and for the outputs.
fn columns(function: &Graph, input_bits: usize) -> Vec<OutputBit> {
    let program = Program::new(function);
    let (layout, mut evaluator) = (&program.layout, Evaluator::<LANES>::new(&program));
    // Each output bit is found by its word in the evaluator, and its position in that word.
    let places = layout.outputs.iter().flat_map(|port| {
        (0..port.width).map(|bit| (port.words.start + (bit / WORD_BITS) as usize, bit % WORD_BITS))
    });
    let mut columns = places.map(|place| (place, Vec::new())).collect_vec();
    for first in (0..1u32 << input_bits).step_by(LANES) {
        let mut low = 0;
        for port in &layout.inputs {
            *evaluator.input(port.words.start) =
                std::array::from_fn(|lane| (first + lane as u32) >> low & ((1 << port.width) - 1));
            low += port.width;
        }
        evaluator.run();
        for ((word, bit), values) in &mut columns {
            values.extend(evaluator.output(*word).iter().map(|lane| lane >> *bit & 1 == 1));
        }
    }
    let column = |(_, mut values): (_, Vec<bool>)| {
        values.truncate(1 << input_bits);
        // An input bit matters if flipping it ever changes this output bit.
        let matters =
            |bit: &usize| (0..values.len()).any(|index| values[index] != values[index ^ 1 << bit]);
        OutputBit { support: (0..input_bits).filter(matters).collect(), values }
    };
    columns.into_iter().map(column).collect()
}

/// Builds a graph with the ports of `function`, whose outputs are read from tables of `columns`.
/// With `is_single`, there is just one table.
fn rom_graph(function: &Graph, columns: &[OutputBit], is_single: bool, device: &Device) -> Graph {
    let circuit = Circuit::new(device.clone());
    let ports = function.inputs().map(|(_, port)| circuit.input(&port.name, port.width));
    let inputs = ports.flat_map(|port| port.signal()).collect_vec();

    // A constant, or a copy of an input, needs no table.
    let without_table = |OutputBit { values, support }: &OutputBit| match support[..] {
        [] => Some(Bit::constant(values[0])),
        [only] if !values[0] => Some(inputs[only]),
        _ => None,
    };
    let mut bits = columns.iter().map(without_table).collect_vec();
    // The other columns go into tables, and identical columns are stored once.
    let stored_columns = (0..columns.len()).filter(|&index| bits[index].is_none());
    let stored_columns = stored_columns.unique_by(|&index| &columns[index].values);
    // Columns with the same key share a table.
    let table_key = |&index: &usize| (!is_single).then_some(&columns[index].support);
    let tables = stored_columns.sorted_by_key(table_key).chunk_by(table_key);
    for ((_, members), number) in tables.into_iter().zip(1..) {
        let members = members.map(|index| &columns[index]).collect_vec();
        let support =
            members.iter().flat_map(|member| &member.support).sorted().dedup().collect_vec();
        // A table's address has only the bits in `support`. Spreading them back to their places
        // among all the inputs gives the index into the truth tables.
        let word = |address: usize| {
            let index: usize =
                support.iter().zip(0..).map(|(&&bit, i)| (address >> i & 1) << bit).sum();
            let bits = members.iter().rev().map(|member| u8::from(member.values[index]));
            bits.fold(BigUint::ZERO, |word, bit| word * 2u8 + bit)
        };
        let address = circuit.wire(support.iter().map(|&&bit| inputs[bit]).collect());
        let words = (0..1 << support.len()).map(word).collect();
        let table = circuit.rom(address, words, members.len() as u32);
        let name =
            if number == 1 { "stored_result".into() } else { format!("stored_result{number}") };
        let table = table.described(&name, "of every input").signal();
        for (column, bit) in columns.iter().zip(&mut bits) {
            let position = members.iter().position(|member| member.values == column.values);
            *bit = bit.or(position.map(|index| table[index]));
        }
    }
    let mut bits = bits.into_iter().flatten();
    for port in &function.outputs {
        circuit.output(&port.name, circuit.wire(bits.by_ref().take(port.signal.len()).collect()));
    }
    circuit.finish().pruned()
}
