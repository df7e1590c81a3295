//! Adds rows of bits in the way that suits standard cells.
//!
//! A tree of full adders turns three rows into two, again and again, without any carry travelling
//! along a row. One ordinary adder then adds the last two rows.

use super::adders::{Row, add_pair, add_rows, joined};
use super::circuit::Wire;
use crate::ir::{Bit, ones, value_of};
use crate::target::FULL_ADDER_DELAY;
use itertools::Itertools;
use num_bigint::BigInt;

/// The sum modulo 2^end as one row that is not negated, or `None` if it is always zero.
pub fn add_in_carry_save(rows: Vec<Row<'_>>, end: i32) -> Option<Row<'_>> {
    let rows = joined(rows);
    if rows.len() <= 2 {
        return add_rows(rows, end);
    }
    let mut rows = joined(all_added(rows, end));
    // Set aside a one-bit row in the lowest column, to be the final adder's carry in. That
    // only saves a full adder if the column has another bit, and more than two rows are left.
    let lowest = rows.iter().map(|row| row.weight).min()?;
    let lone = rows.iter().position(|row| row.weight == lowest && row.bits.width() == 1);
    let is_crowded = rows.len() > 2 && rows.iter().filter(|row| row.weight == lowest).count() > 1;
    let carry = lone.filter(|_| is_crowded).map(|at| rows.remove(at));

    // Each row is paired with its level, and each full adder adds one to that.
    let mut rows = rows.into_iter().map(|row| (level(&row), row)).collect_vec();
    while rows.len() > 2 {
        // Take the three earliest rows. Among equally early ones, take those that lie close
        // together.
        let (_, first_weight) = rows.iter().map(|(level, row)| (*level, row.weight)).min()?;
        rows.sort_by_key(|(level, row)| (*level, (row.weight - first_weight).abs()));
        let ((_, a), (_, b), (latest, c)) = rows.drain(..3).collect_tuple()?;
        rows.extend(
            three_to_two([a, b, c], end).into_iter().flatten().map(|row| (latest + 1, row)),
        );
    }
    match (&rows[..], carry) {
        (&[(_, a), (_, b)], Some(carry)) if a.weight.min(b.weight) == carry.weight => {
            add_pair(a, b, Some(carry.bits), end)
        }
        _ => add_rows(rows.into_iter().map(|(_, row)| row).chain(carry).collect(), end),
    }
}

/// When a row settles, in full adders' delays. On standard cells, `lut_ns` is the delay of one level
/// of logic, and `FULL_ADDER_DELAY` is a multiple of that.
fn level(row: &Row<'_>) -> u32 {
    let circuit = row.bits.circuit;
    (circuit.depth(&row.bits.signal()) / (FULL_ADDER_DELAY * circuit.device.lut_ns)) as u32
}

/// Rewrites the sum so that no row is subtracted, and gathers all constants into one row. For x of
/// w bits, -x = ~x + 1 - 2^w.
fn all_added(rows: Vec<Row<'_>>, end: i32) -> Vec<Row<'_>> {
    let circuit = rows[0].bits.circuit;
    let low = rows.iter().map(|row| row.weight).fold(end, i32::min);
    let (mut constant, mut added) = (BigInt::ZERO, Vec::new());
    for row in rows {
        let bits = if row.negative { !row.bits } else { row.bits };
        if row.negative {
            constant -= BigInt::from(ones(bits.width())) << (row.weight - low);
        }
        let signal = bits.signal();
        if signal.iter().all(Bit::is_constant) {
            constant += BigInt::from(value_of(&signal, &[])) << (row.weight - low);
        } else {
            added.extend(Row::new(bits, row.weight, false));
        }
    }
    added.extend(Row::new(circuit.constant(constant, (end - low) as u32), low, false));
    added
}

/// Turns three rows into a row of sums and a row of carries.
fn three_to_two(rows: [Row<'_>; 3], end: i32) -> [Option<Row<'_>>; 2] {
    // Below where the last row starts there are only two bits in a column, and they stay as they
    // are.
    let [first, second, last] =
        rows.iter().sorted_by_key(|row| row.weight).collect_array().expect("three");
    let (low, start) = (first.weight, last.weight);
    let top = rows.iter().map(Row::end).fold(start, i32::max);
    // Carries move up a column, so those from column `end - 1` and above are not built.
    let carry_bits = (top.min(end - 1) - start).max(0) as u32;
    let [sums, carries] = full_adders(rows.map(|row| row.columns(start, top)), carry_bits);
    let (circuit, sums) = (sums.circuit, sums.concat(first.columns(low, start)));
    // From the top down, this row has the carries, the zero that they leave in column `start`, and
    // the second row's low bits, which fill columns that the carries do not use.
    let carries = circuit.concat(&[carries, circuit.zeros(1), second.columns(low, start)]);
    [sums, carries].map(|bits| Row::new(bits, low, false))
}

/// Adds three words column by column. Returns each column's sum, and the carries out of the lowest
/// `carry_bits` columns. The last word passes the fewest gates.
pub fn full_adders<'g>([a, b, c]: [Wire<'g>; 3], carry_bits: u32) -> [Wire<'g>; 2] {
    let differ = a ^ b;
    let sums = differ ^ c;
    let [a, b, c, differ] = [a, b, c, differ].map(|word| word.resized(carry_bits));
    [sums, a & b | differ & c]
}

#[cfg(test)]
mod tests {
    use crate::build::{Circuit, Fixed, Sum};
    use crate::ir::{Op, value_of};
    use crate::spec::Target;
    use crate::target::Device;
    use itertools::{Itertools, iproduct};
    use num_bigint::BigUint;

    #[test]
    fn a_sum_of_products_is_exact_and_has_one_adder() {
        let circuit = Circuit::new(Device::of(Target::Asic));
        let [a, b, c] = ["a", "b", "c"].map(|name| Fixed::unsigned(circuit.input(name, 4), 0));
        // The constant 301 keeps the sum positive, since c^2 + 4a is at most 285.
        let sum = Sum::product(&a, &b) - Sum::square(&c) - Sum::of(&a).scaled(2)
            + Sum::flag(b.bits.msb());
        circuit.output("y", sum.plus(301).exact().field(0..10));
        let graph = circuit.finish().pruned();
        let adders =
            graph.nodes.iter().filter(|node| matches!(node.op, Op::Add | Op::Sub | Op::Mul));
        assert_eq!(adders.count(), 1);
        for (a, b, c) in iproduct!(0..16u32, 0..16, 0..16) {
            let mut values = [a, b, c].map(BigUint::from).to_vec();
            for node in &graph.nodes[3..] {
                let inputs = node.inputs.iter().map(|bits| value_of(bits, &values)).collect_vec();
                values.push(node.op.apply(&inputs, &node.inputs, node.width));
            }
            let expected = 301 + a * b + b / 8 - c * c - 4 * a;
            assert_eq!(value_of(&graph.outputs[0].signal, &values), expected.into());
        }
    }
}
