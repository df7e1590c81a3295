//! Builds the operators of a formula from its inputs to its results, and rounds those. A unit with
//! several operations or formats has a formula for each, and selects among their results.

use super::allocation::{SPENDABLE, combined, site};
use super::composition::Composition;
use super::confine::confined;
use super::record::{Factor, FactorSource, InnerValue, spelled};
use super::step::{BuiltValue, step};
use crate::bound::Unproved;
use crate::datapath::analysis::{Demand, Extended};
use crate::datapath::operator::{Chooser, Context};
use crate::datapath::real::Class;
use crate::datapath::shell::{Datapath, Packed, Shell};
use crate::spec::{Format, Mode, Operation, Signature};
use itertools::{Itertools, iproduct, izip};
use std::cell::RefCell;
use std::collections::HashMap;

/// What building one operation on one format has proved.
pub struct BuiltFormula {
    pub op: Operation,
    pub format: Format,
    pub values: Vec<InnerValue>,
    /// What the rounder of each result reads.
    pub results: Vec<Factor>,
    /// A bound on the error of every result, in ulps, unless they are correctly rounded.
    pub error_ulp: f64,
    /// That bound rests on a search over the operands.
    pub is_searched: bool,
}

/// The datapath of a unit whose operations are formulas of operators.
pub struct Composed<'a> {
    /// One for each format and operation.
    pub compositions: &'a [Composition],
    pub chooser: &'a dyn Chooser,
}

/// The value of each vertex that is built.
type BuiltValues<'g> = HashMap<usize, BuiltValue<'g>>;

impl Datapath for Composed<'_> {
    type Proved = Vec<BuiltFormula>;

    fn build<'g>(&self, shell: &Shell<'g>) -> Result<(Packed<'g>, Self::Proved), Unproved> {
        let kinds = iproduct!(&shell.formats, &shell.options.ops);
        let (mut results, mut proved) = (Vec::new(), Vec::new());
        for (composition, (&asked, &op)) in self.compositions.iter().zip(kinds) {
            let Composition { format, is_searched, .. } = *composition;
            let build = || {
                let (built, values, results) = self.operators(composition, shell)?;
                let (packed, error_ulp) = rounded(composition, &built, shell);
                Ok((packed, BuiltFormula { op, format, values, results, error_ulp, is_searched }))
            };
            let (packed, built) = shell.scoped(op, || shell.in_format(format, build))?;
            results.push((asked & shell.asks(op), packed));
            proved.push(built);
        }
        Ok((Packed::one_of(&results), proved))
    }
}

impl Composed<'_> {
    /// Returns the value of each vertex, the records of the inner ones, and each result's factor.
    fn operators<'g>(
        &self,
        composition: &Composition,
        shell: &Shell<'g>,
    ) -> Result<(BuiltValues<'g>, Vec<InnerValue>, Vec<Factor>), Unproved> {
        let (Composition { formula, vertices, .. }, circuit) = (composition, shell.circuit);
        let rounds_down = shell.mode.map_or(circuit.flag(false), |mode| mode.is(Mode::Rdn as u64));
        let is_fused = composition.parts_of_fused_sums();
        let (mut built, mut names, mut records) = (BuiltValues::new(), HashMap::new(), Vec::new());
        let (spares, passes_subnormals) =
            (RefCell::default(), composition.passes_subnormals(shell.options));
        let mut factors = HashMap::<usize, Factor>::new();
        for (id, vertex, allocation) in composition.steps() {
            let operands = vertex.operands.iter().map(|id| &built[id]).collect_vec();
            let shares = izip!(&operands, &allocation.tolerated)
                .map(|(x, tolerated)| x.error.share_of(tolerated));
            let inherited = combined(vertex, shares, Extended::zero());
            let twin = composition.steps().find(|(_, other, _)| {
                other.operands == vertex.operands
                    && vertex.operator.twin() == Some(other.operator.name())
            });
            let mut cx = Context {
                circuit,
                site: site(vertices, id, &allocation.demand),
                chooser: self.chooser,
                ports: &shell.operands,
                passes_subnormals,
                cancels_to_minus_zero: rounds_down & circuit.flag(is_fused[id]),
                twin: twin.map(|(other, _, allocation)| (id.min(other), &allocation.demand)),
                spares: &spares,
                allowance: (Extended::from(SPENDABLE) + -&inherited).max(Extended::zero()),
                inherited,
                spent: Extended::zero(),
                is_finished: false,
                method: String::new(),
                derived: None,
                algorithm: None,
            };
            let label = format!("{}{}", vertex.operator.name(), records.len() + 1);
            let scope = Some(label.as_str()).filter(|_| id >= formula.inputs().len());
            let value = circuit.scoped(scope, || step(vertex, &operands, &mut cx))?;

            let read = vertex.operands.iter().map(|id| factors[id].clone()).collect_vec();
            let own = |source| Factor { source, scale: 0 };
            let factor = match (read.first(), vertex.operator.scales_by()) {
                _ if id < formula.inputs().len() => own(FactorSource::Input(id)),
                (None, _) => own(FactorSource::Constant(value.number.digits().range.magnitude())),
                (Some(first), Some(k)) => Factor { scale: first.scale + k, ..first.clone() },
                (Some(_), None) => own(FactorSource::Value(records.len())),
            };
            factors.insert(id, factor);

            // An input, a constant and a number that is only passed on have no record of their own.
            let operands = vertex.operands.iter().map(|id| String::clone(&names[id])).collect_vec();
            let call = vertex.operator.spelled(&operands);
            let statement = composition.statements.iter().position(|&named| named == id);
            let name = match (formula.variables().get(id), statement) {
                (Some(input), _) => input.clone(),
                (_, None) if operands.first() == Some(&call) => call,
                (_, None) if operands.is_empty() => {
                    let Class { sign, zero, infinite, nan, .. } = value.number.class;
                    let class =
                        [sign, zero, infinite, nan].map(|wire| wire.constant() == Some(true));
                    spelled(class, &value.number.digits().range.lo)
                }
                _ => {
                    let name = statement.map_or(label, |at| formula.statements()[at].name.clone());
                    let operator = (vertex.operator.name(), read);
                    records.push(InnerValue::new(name.clone(), call, operator, &value, cx));
                    name
                }
            };
            names.insert(id, name);
            built.insert(id, value);
        }
        let results = composition.results().map(|(_, id)| factors[&id].clone()).collect();
        Ok((built, records, results))
    }
}

/// Rounds each result. Returns them with a bound on their errors in ulps.
fn rounded<'g>(
    composition: &Composition,
    built: &BuiltValues<'g>,
    shell: &Shell<'g>,
) -> (Packed<'g>, f64) {
    let (circuit, signature) = (shell.circuit, Signature::of_function(shell.options));
    let (mut encodings, mut flags, mut error_ulp) = (Vec::new(), circuit.zeros(5), 0f64);
    for ((statement, id), port, terminal) in
        izip!(composition.results(), &composition.ports, signature.results())
    {
        // A row's NaN is the same in every element, whichever element caused it.
        let is_read =
            |&input: &usize| statement.tree.reads(input) && shell.options.row_op().is_none();
        let read = (0..composition.formula.inputs().len()).filter(is_read);
        let (inputs, value) =
            (read.map(|input| built[&input].number.class).collect_vec(), &built[&id]);
        let values = &composition.vertices[id].values;
        let scope = Some(terminal.name.as_str()).filter(|_| composition.ports.len() > 1);
        let packed = circuit.scoped(scope, || {
            // A shifter to fixed point hides the value's range, which is then applied again.
            let number =
                port.aligned(&value.number).map_or(value.number.clone(), |(number, loss)| {
                    let demand = Demand { error: value.error.plus(&loss), ..port.demand() };
                    confined(&number, values, &demand)
                });
            let value = BuiltValue { number, ..value.clone() };
            port.encoded(&value, &inputs, composition.passes_subnormals(shell.options), shell)
        });
        encodings.push(packed.y.resized(terminal.width));
        flags = flags | packed.flags;
        error_ulp =
            error_ulp.max(port.error_ulp(value.error.share_of(&port.demand().on(values).error)));
    }
    let later = encodings[1..].iter().rev().copied().collect_vec();
    (Packed { y: encodings[0], r: circuit.concat(&later), flags }, error_ulp)
}
