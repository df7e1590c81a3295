//! Builds the operators of a formula, from its inputs to its results, and proves their errors.
//!
//! At each operator, the errors that its operands really have use up some part of its allowed error.
//! It may spend what is left. Building fails unless the whole stays within the demand.

use super::allocation::{SPENDABLE, combined, site};
use super::composition::Composition;
use super::confine::confined;
use super::dataflow::Vertex;
use crate::bound::{Tap, Unproved, fits};
use crate::build::{Fixed, Wire};
use crate::datapath::analysis::{ErrorBound, Extended};
use crate::datapath::method::Algorithm;
use crate::datapath::operator::{Chooser, Context};
use crate::datapath::real::{Class, Encoding, Number};
use crate::datapath::shell::{Datapath, Derived, Packed, Shell};
use crate::ir::Signal;
use crate::spec::{Accuracy, Format, Mode, Operation, Signature};
use itertools::{Itertools, iproduct, izip};
use quorad_tables::Dyadic;
use std::sync::Arc;

/// No exponent may be further from zero than this, so that its arithmetic fits an `i32`.
const MOST_EXPONENT: i32 = 1 << 24;

/// One value of a formula, as it was built.
#[derive(Clone, Debug)]
pub struct InnerValue {
    /// Its name in the formula, or else its operator's name and a number, such as `rsqrt1`.
    pub name: String,
    /// What it computes from inputs and earlier values, such as `rsqrt(b)`.
    pub call: String,
    /// How, in a few words. This is empty for an operator that has no choice.
    pub method: String,
    /// Its proved error, with those of its operands.
    pub error: ErrorBound,
    /// Its significand, or its value if it is in fixed point.
    pub digits: Tap,
    /// Its exponent and the bias of that, unless it is in fixed point.
    pub exponent: Option<(Tap, i32)>,
    /// Its sign, and whether it is a zero, an infinity or a NaN.
    pub class: [Signal; 4],
    pub(crate) derived: Option<Derived>,
    pub(crate) algorithm: Option<Arc<dyn Algorithm>>,
}

/// What building one operation on one format has proved.
pub struct BuiltFormula {
    pub op: Operation,
    pub format: Format,
    pub values: Vec<InnerValue>,
    /// A bound on the error of every result, in ulps, unless they are correctly rounded.
    pub error_ulp: f64,
}

/// The datapath of a unit whose operations are formulas of operators.
pub struct Composed<'a> {
    /// One for each format and operation.
    pub compositions: Vec<Composition>,
    pub chooser: &'a dyn Chooser,
}

impl Datapath for Composed<'_> {
    type Proved = Vec<BuiltFormula>;

    fn build<'g>(&self, shell: &Shell<'g>) -> Result<(Packed<'g>, Self::Proved), Unproved> {
        let kinds = iproduct!(&shell.formats, &shell.options.ops);
        let (mut results, mut proved) = (Vec::new(), Vec::new());
        for (composition, (&asked, &op)) in self.compositions.iter().zip(kinds) {
            let build = || self.operation(composition, shell);
            let (packed, built) =
                shell.scoped(op, || shell.in_format(composition.format, build))?;
            results.push((asked & shell.asks(op), packed));
            proved.push(built);
        }
        Ok((Packed::one_of(&results), proved))
    }
}

impl Composed<'_> {
    fn operation<'g>(
        &self,
        composition: &Composition,
        shell: &Shell<'g>,
    ) -> Result<(Packed<'g>, BuiltFormula), Unproved> {
        let &Composition { op, format, ref formula, ref vertices, .. } = composition;
        let circuit = shell.circuit;
        // The released formulas of one input give +0 for a difference of equals in every mode.
        let follows_mode =
            shell.options.accuracy == Accuracy::Correct && formula.inputs().len() > 1;
        let mode = shell.mode.filter(|_| follows_mode);
        let cancels_to_minus_zero =
            mode.map_or(circuit.flag(false), |mode| mode.is(Mode::Rdn as u64));

        // These hold each vertex's wires, its name, and the part of its allowed error that it has.
        let mut built: Vec<Option<(Number<'g>, String, Extended)>> = vec![None; vertices.len()];
        let mut values = Vec::new();
        for (id, vertex, allocation) in composition.steps() {
            let (demand, operands) = (&allocation.demand, vertex.operands.iter());
            let operands = operands.map(|&id| (id, built[id].clone().expect("it is built")));
            let (mut numbers, mut names, mut shares) = (Vec::new(), Vec::new(), Vec::new());
            for ((id, (number, name, part)), tolerated) in operands.zip(&allocation.tolerated) {
                let asked = &composition.allocations[id].as_ref().expect("it is built").demand;
                shares.push(asked.error.times(part).share_of(tolerated));
                numbers.push(number);
                names.push(name);
            }
            let inherited = combined(vertex, shares.into_iter(), Extended::zero());
            let mut cx = Context {
                circuit,
                site: site(vertices, id, demand),
                chooser: self.chooser,
                ports: &shell.operands,
                cancels_to_minus_zero,
                allowance: (Extended::from(SPENDABLE) + -&inherited).max(Extended::zero()),
                spent: Extended::zero(),
                method: String::new(),
                derived: None,
                algorithm: None,
            };
            let label = format!("{}{}", vertex.operator.name(), values.len() + 1);
            let scope = Some(label.as_str()).filter(|_| id >= formula.inputs().len());
            let number = circuit.scoped(scope, || operator(vertex, &numbers, &mut cx))?;
            let part = with_margins(inherited + &cx.spent, &cx)?;

            // An input, a constant and a number that is only passed on get no row of their own.
            let statement = composition.statements.iter().position(|&named| named == id);
            let name = match (formula.variables().get(id), &vertex.constant, statement) {
                (Some(input), ..) => input.clone(),
                (_, _, None) if vertex.operator.name() == "assumed" => names[0].clone(),
                (_, _, None) if vertex.operands.is_empty() => spelled_constant(&number),
                _ => {
                    let name = statement.map_or(label, |at| formula.statements()[at].name.clone());
                    let call = vertex.operator.spelled(&names);
                    values.push(recorded(
                        name.clone(),
                        call,
                        &number,
                        demand.error.times(&part),
                        cx,
                    ));
                    name
                }
            };
            built[id] = Some((number, name, part));
        }

        // Round each result, and put the later ones side by side.
        let (mut packed, mut error_ulp) = (Vec::new(), 0f64);
        let signature = Signature::of_function(shell.options);
        let built = |id: usize| built[id].as_ref().expect("it is built");
        for ((statement, id), port, terminal) in
            izip!(composition.results(), &composition.ports, signature.results())
        {
            let read = (0..formula.inputs().len()).filter(|&input| statement.tree.reads(input));
            let inputs = read.map(|input| built(input).0.class).collect_vec();
            let scope = Some(terminal.name.as_str()).filter(|_| composition.ports.len() > 1);
            let (number, _, part) = built(id);
            let Packed { y, flags, .. } =
                circuit.scoped(scope, || port.encoded(number, &inputs, shell));
            packed.push((y.resized(terminal.width), flags));
            error_ulp =
                error_ulp.max(port.error_ulp(part.finite().map_or(1.0, |part| part.to_f64())));
        }
        let flags = packed.iter().map(|(_, flags)| *flags).reduce(|a, b| a | b);
        let later = packed[1..].iter().rev().map(|(y, _)| *y).collect_vec();
        let packed = Packed {
            y: packed[0].0,
            r: circuit.concat(&later),
            flags: flags.expect("it has a result"),
        };
        Ok((packed, BuiltFormula { op, format, values, error_ulp }))
    }
}

/// Builds one operator, drops the bits of its result that the rest of its allowance can spare, and
/// narrows the result to what the analysis knows.
fn operator<'g>(
    vertex: &Vertex,
    operands: &[Number<'g>],
    cx: &mut Context<'_, 'g>,
) -> Result<Number<'g>, Unproved> {
    let mut number = vertex.operator.build(operands, cx)?;
    if vertex.operator.effort() > 0.0 && !operands.is_empty() {
        number = trimmed(number, cx);
    }
    let number = confined(&number, &vertex.values, cx.site.demand);
    // Its other forms are built here, so that they get its name if a later operator reads them.
    let exponents = number.real().exponents();
    number.signed();
    fits(-MOST_EXPONENT < exponents.low && exponents.high < MOST_EXPONENT).map(|()| number)
}

fn trimmed<'g>(number: Number<'g>, cx: &mut Context<'_, 'g>) -> Number<'g> {
    let spare = (&cx.allowance + -&cx.spent).max(Extended::zero());
    let (spare, is_odd) = (cx.site.demand.error.times(spare), cx.site.demand.is_odd);
    let is_floating = matches!(number.encoding, Encoding::Floating { .. });
    let lsb =
        if is_floating { spare.relative.floor_log2() } else { spare.lsb().filter(|_| !is_odd) };
    let digits = number.digits();
    let Some(lsb) = lsb.filter(|&lsb| lsb > digits.lsb) else { return number };

    let (kept, loss) = (digits.floor(lsb), Extended::pow2(lsb));
    cx.spend(&if is_floating { ErrorBound::relative(loss) } else { ErrorBound::absolute(loss) });
    let class = Class { zero: cx.circuit.flag(false), ..number.class };
    match number.encoding.clone() {
        Encoding::Floating { exponent, bias, .. } => {
            let sticky = digits.field(digits.lsb..lsb).any() & cx.circuit.flag(is_odd);
            // A sticky bit makes an even significand one last place larger.
            let largest_odd = kept.range.hi.floor_to(lsb + 1) + Dyadic::pow2(lsb);
            let range =
                if is_odd { kept.range.hull(&largest_odd.into()) } else { kept.range.clone() };
            let significand =
                Fixed { bits: kept.bits | sticky.resized(kept.bits.width()), lsb, range };
            Number { encoding: Encoding::Floating { exponent, bias, significand }, ..number }
        }
        Encoding::Magnitude(_) => Number::of_magnitude(class, &kept),
        Encoding::Signed(_) => Number::of_signed(class, &kept),
    }
}

/// Returns the part of its allowed error that a value has, from the part to first order.
fn with_margins(first_order: Extended, cx: &Context<'_, '_>) -> Result<Extended, Unproved> {
    let has_error = cx.site.values.has_ordinary() && !cx.site.demand.error.is_zero();
    let part = first_order * (1.0 + 2f64.powi(-6)) + 2f64.powi(-8);
    match cx.site.values.has_ordinary() && part > Extended::pow2(0) {
        true => Err(Unproved::OutsideWindow),
        false => Ok(if has_error { part.rounded_up() } else { Extended::zero() }),
    }
}

fn spelled_constant(number: &Number<'_>) -> String {
    let is_set = |wire: Wire<'_>| wire.constant() == Some(true);
    let sign = if is_set(number.class.sign) { "-" } else { "" };
    match (is_set(number.class.nan), is_set(number.class.infinite)) {
        (true, _) => "nan".to_owned(),
        (_, true) => format!("{sign}inf"),
        _ => format!("{sign}{:?}", number.digits().range.lo.to_f64() as f32),
    }
}

fn recorded(
    name: String,
    call: String,
    number: &Number<'_>,
    error: ErrorBound,
    Context { method, derived, algorithm, .. }: Context<'_, '_>,
) -> InnerValue {
    let Class { sign, zero, infinite, nan, .. } = number.class;
    let exponent = match &number.encoding {
        Encoding::Floating { exponent, bias, .. } => Some((Tap::new(exponent), *bias)),
        Encoding::Magnitude(_) | Encoding::Signed(_) => None,
    };
    let (digits, class) =
        (Tap::new(number.digits()), [sign, zero, infinite, nan].map(Wire::signal));
    InnerValue { name, call, method, error, digits, exponent, class, derived, algorithm }
}
