//! Builds a unit's untimed graph. It creates the shell, which reads the ports and rounds the
//! results, and lets a [`Datapath`] build the arithmetic inside it. It then merges the multipliers
//! of different operations, removes unused bits, and keeps the graph within the limits on DSPs and
//! RAMs.

use super::packed::Packed;
use super::ports::Shell;
use crate::bound::{Derivation, Tap, Unproved};
use crate::build::{Circuit, Wire};
use crate::datapath::merge_products::{merge_products, name_branches};
use crate::datapath::real::{Class, Real};
use crate::datapath::resource_budget::ResourceBudget;
use crate::datapath::table::PlannedTable;
use crate::ir::{Graph, Signal};
use crate::spec::{Format, Function, Options};
use crate::target::Device;
use quorad_tables::Interval;
use std::sync::Arc;

/// The arithmetic of a unit.
pub trait Datapath {
    /// What building it proves.
    type Proved;

    /// Builds the results from the shell's operands.
    fn build<'g>(&self, shell: &Shell<'g>) -> Result<(Packed<'g>, Self::Proved), Unproved>;
}

/// What building one operator proved, and where its values are in the circuit.
#[derive(Clone, Debug)]
pub struct Derived {
    pub derivation: Derivation,
    /// The error of the final estimate, in ulps of the computed significand.
    pub error: Interval,
    /// The quotient or root that its core computes, and the table that it reads.
    pub core: Option<Function>,
    pub table: Option<PlannedTable>,
    /// The significand may be exactly 2, and `exponent` does not yet include that carry.
    pub carries: bool,
    /// The result's exponent, and its bias.
    pub exponent: (Tap, i32),
    /// If any of these bits is set, the result is a zero, an infinity or a NaN that the operands
    /// decide.
    pub special: Signal,
    /// The significand in [1, 2] that a quotient or a root gives, and its error, if it has no remainder.
    pub significand: Option<(Tap, Interval)>,
    /// Only a recurrence on integers has these bits. If any is set, the result has more bits than
    /// the recurrence has steps.
    pub too_large: Option<Signal>,
}

impl Derived {
    /// Returns the record of the operator that gave `result`.
    pub fn new(result: &Real<'_>, derivation: Derivation, error: Interval) -> Self {
        let Class { zero, infinite, nan, .. } = result.class;
        derivation.steps.iter().for_each(|step| result.circuit().mark(&step.tap.signal));
        let special = [zero, infinite, nan].map(Wire::signal).concat();
        let exponent = (Tap::new(&result.exponent), result.bias);
        Self {
            derivation,
            error,
            core: None,
            table: None,
            carries: true,
            exponent,
            special,
            significand: None,
            too_large: None,
        }
    }
}

/// A unit's arithmetic, proved but untimed.
pub struct Assembled<Proved> {
    pub function: Graph,
    /// The graph as it was built, before any bit that the result does not need was removed. The
    /// derivations point into this one.
    pub unpruned: Arc<Graph>,
    pub proved: Proved,
}

/// Builds the graph of `datapath` for `formats`. Unless the unit is a shared one, the graph is kept
/// within `--max-dsps` and `--max-brams`.
pub fn assemble<D: Datapath>(
    options: &Options,
    formats: &[Format],
    datapath: &D,
) -> Result<Assembled<D::Proved>, Unproved> {
    let (device, budget) = (Device::for_options(options), ResourceBudget::of(options));
    let build_on = |device: Device| {
        let circuit = Circuit::new(device.clone());
        let shell = Shell::new(&circuit, options, formats);
        let (results, proved) = datapath.build(&shell)?;
        results.output(options);
        let branches = shell.branches.into_inner();
        let mut graph = circuit.finish();
        name_branches(&mut graph, &branches);
        let function = match branches.len() > 1 && device.shared.is_none() {
            true => merge_products(&graph, &branches, &device).pruned(),
            false => graph.pruned(),
        };
        Ok(Assembled { function, unpruned: Arc::new(graph), proved })
    };
    let first_build = build_on(device.clone())?;
    if device.shared.is_some() {
        return Ok(first_build);
    }
    // If there are too few DSPs, the graph is built again with a higher cost on each, so that some
    // products are laid out for logic from the start. The version with fewer LUTs is kept.
    let with_fewer_dsps = (budget.scarce_dsp_luts(&first_build.function, &device))
        .and_then(|dsp_worth| build_on(Device { dsp_worth, ..device.clone() }).ok());
    let fitted = [first_build].into_iter().chain(with_fewer_dsps);
    let fitted =
        fitted.map(|built| Assembled { function: budget.fit(built.function, &device), ..built });
    Ok(fitted.min_by_key(|built| device.area(&built.function.nodes).luts).expect("there is one"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spec::Operation;

    /// A root squares the low half of `a`. A quotient adds that same square to a product of its own.
    struct EqualSquares;

    impl Datapath for EqualSquares {
        type Proved = ();

        fn build<'g>(&self, shell: &Shell<'g>) -> Result<(Packed<'g>, ()), Unproved> {
            let [a, b] = ["a", "b"].map(|name| shell.input(name).resized(8));
            let divides = shell.asks(Operation::DIV);
            let root = shell.branch("sqrt".into(), !divides, || a.times(a, 16));
            let quotient = shell.branch("div".into(), divides, || a.times(b, 16) + a.times(a, 16));
            Ok((Packed::new(divides.mux(quotient, root), shell.circuit.zeros(5)), ()))
        }
    }

    #[test]
    fn a_product_that_two_branches_build_is_right_in_both() {
        let options = Options::from_command_line("--op div,sqrt --format binary16").unwrap();
        let graph = assemble(&options, &options.formats, &EqualSquares).unwrap().function;
        assert_eq!(graph.nodes.iter().filter(|node| node.op.is_product()).count(), 2);
        for (op, expected) in [(Operation::DIV, 7 * 5 + 7 * 7u32), (Operation::SQRT, 7 * 7)] {
            let values = graph.evaluate(|port| match port {
                "a" => 7u8.into(),
                "b" => 5u8.into(),
                _ => op.code().into(),
            });
            let y = crate::ir::value_of(graph.output("y").unwrap(), &values);
            assert_eq!(y, expected.into(), "{op}");
        }
    }
}
