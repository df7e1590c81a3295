//! Writes in SMT-LIB the numbers that a formula's inputs, adders and stages hold, with each stage's core
//! cut out and replaced by its contract.

use super::stage::{Stage, leading};
use super::stages::{Adder, Stages, Supplier};
use super::sum::WrittenSum;
use crate::prove::ModelCase;
use crate::prove::number::{Binary, SmtNumber, end_lsbs};
use crate::prove::shell::classes;
use crate::prove::shell::formats::{Sort, parts, scale};
use crate::prove::shell::ports::{OPERANDS, operand_on_port};
use crate::prove::smt::{self, all_of};
use itertools::Itertools;
use quorad_hdl::{Factor, Format, Graph, Op, Options, Signal};
use quorad_tables::{Dyadic, Interval};
use std::collections::{BTreeMap, BTreeSet};

/// Returns the model with the ports that the specification names: `a`, `b` and so on for the operands,
/// whatever the formula calls them, and `y` for the result at `position`.
pub fn with_usual_ports(case: &ModelCase<'_>, position: usize) -> Graph {
    let (mut graph, options) = (case.graph.clone(), case.options);
    for node in graph.nodes.iter_mut().filter(|node| node.op == Op::Input) {
        if let Some(at) = operand_on_port(options, &node.name) {
            node.name = OPERANDS[at].into();
        }
    }
    let result = options.result_name(position);
    graph.outputs.retain(|port| port.name == result || port.name == "flags");
    graph
        .outputs
        .iter_mut()
        .filter(|port| port.name == result)
        .for_each(|port| port.name = "y".into());
    graph
}

/// The positive number `digits · 2^scale`, whose digits are in `range`. It counts only if `is_live` holds.
pub struct Held {
    pub digits: Binary,
    pub range: Interval,
    pub scale: Binary,
    pub is_live: String,
}

impl Held {
    /// Multiplies by 2^k.
    pub fn scaled(self, k: i32) -> Self {
        Self { scale: self.scale.plus(&Binary::whole(k)), ..self }
    }
}

/// The part of a query that follows the model and the operands' classes.
pub struct Holdings<'s> {
    stages: &'s Stages<'s>,
    wide: Sort,
    pub text: String,
    /// The bits of the model that the text reads, and the nodes that are cut out.
    pub roots: Signal,
    pub free: BTreeSet<usize>,
    /// Statements that the text relies on, and that the query's goal must include.
    pub obligations: Vec<String>,
    /// The exact result of each stage's core, rounded to odd.
    pub exact: BTreeMap<usize, Binary>,
    /// The inputs that the text reads, and the definition of the class of each sum that it reads.
    pub inputs: BTreeSet<usize>,
    sums: BTreeSet<String>,
    /// The names of the floats that the text has already split into an exponent and a significand.
    split: BTreeSet<String>,
}

impl<'s> Holdings<'s> {
    /// Assumes the contract of each stage behind `factors`. Their exact results can be compared with any
    /// multiple of 2^finest.
    pub fn new(
        graph: &Graph,
        stages: &'s Stages<'s>,
        factors: &[Factor],
        wide: Sort,
        finest: i32,
    ) -> Self {
        let (text, roots, free, obligations, exact, inputs, sums, split) = Default::default();
        let mut all =
            Self { stages, wide, text, roots, free, obligations, exact, inputs, sums, split };
        for (at, stage) in stages.behind(factors) {
            let (inputs, results) = (stage.inputs(), stage.results());
            let kept = smt::support(graph, &inputs, &BTreeSet::new());
            all.free.extend(&smt::sources(graph, &results) - &kept);
            all.roots.extend([inputs, results, stage.model.exponent.0.signal.clone()].concat());
            let lsb = finest.min(finest_of(stage));
            let exact = all.declared(&format!("exact{at}"), &stage.exact, lsb);
            let (name, is_live, known) = (&stage.value.name, stage.is_live(), stage.known(&exact));
            all.text += &format!("; What is proved of {name}.\n(assert (=> {is_live} {known}))\n");
            all.exact.insert(at, exact);
        }
        all
    }

    pub fn add_sum(&mut self, sum: &WrittenSum) {
        self.inputs.extend(sum.inputs.iter().map(|&(at, _)| at));
        self.sums.insert(sum.class(self.wide));
    }

    /// Defines the inputs and the classes that the text reads.
    pub fn classes(&self, options: &Options) -> String {
        let ports = self.inputs.iter().map(|&at| (OPERANDS[at], self.stages.formats[at]));
        classes(options, self.wide, &ports.collect_vec()) + &self.sums.iter().join("")
    }

    /// Declares a real number in `range`, rounded to odd one bit below 2^finest.
    pub fn declared(&mut self, name: &str, range: &Interval, finest: i32) -> Binary {
        let width = (leading(&range.hi) + 3 - finest) as u32;
        self.text += &format!("(declare-const {name} (_ BitVec {width}))\n");
        Binary::unsigned(name, width, finest - 1)
    }

    pub fn defined(&mut self, name: &str, value: &Binary) -> Binary {
        let (definition, named) = value.named(name);
        self.text += &definition;
        named
    }

    /// The number that a factor stands for.
    pub fn held(&mut self, factor: &Factor) -> Held {
        let held = match self.stages.supplier(factor) {
            Supplier::Input(at, format) => {
                self.inputs.insert(at);
                self.parts_of(OPERANDS[at], format)
            }
            Supplier::Constant(value) => Held {
                digits: Binary::constant(value),
                range: value.clone().into(),
                scale: Binary::whole(0),
                is_live: "true".into(),
            },
            Supplier::Adder(adder) => {
                let held = held_by_adder(adder);
                self.add_sum(adder.sum);
                self.roots.extend(adder.bits());
                let (is_live, is_in_range) = (&held.is_live, held.digits.is_within(&held.range));
                self.text += &format!("(assert (=> {is_live} {is_in_range}))\n");
                held
            }
            Supplier::Stage(_, stage) => held_by(stage),
        };
        held.scaled(factor.scale)
    }

    /// The magnitude of the float `{name}_wide`, which SMT-LIB sees on the scale of `format`.
    pub fn parts_of(&mut self, name: &str, format: Format) -> Held {
        let Sort { exponent_bits, fraction_bits } = self.wide;
        if self.split.insert(name.to_owned()) {
            self.text += &parts(name, format, self.wide);
        }
        let lsb = -(fraction_bits as i32);
        Held {
            digits: Binary::unsigned(&format!("{name}_significand"), fraction_bits + 2, lsb),
            range: Interval::new(Dyadic::one(), Dyadic::from(2) - Dyadic::pow2(lsb)),
            scale: Binary::signed(&format!("{name}_exponent"), exponent_bits, 0),
            is_live: format!("(fp.isNormal (class {name}_wide))"),
        }
    }

    /// Defines the float `name` as `digits · 2^power`, on the scale of `format`. Returns its exponent.
    pub fn float(
        &mut self,
        name: &str,
        (digits, range): (&Binary, &Interval),
        power: &Binary,
        negative: &str,
        format: Format,
    ) -> Binary {
        let (Sort { exponent_bits, fraction_bits }, bias) = (self.wide, self.wide.bias());
        let [log, significand] = self.normalized(&format!("{name}_digits"), digits, range);
        let exponent = self.defined(&format!("{name}_exponent"), &power.plus(&log));
        let (field, lsb) =
            (exponent.plus(&Binary::whole(bias + scale(format))), -(fraction_bits as i32));
        self.obligations.extend([
            field.is_within(&Interval::integers(1, 2 * bias)),
            significand.is_on_grid(lsb),
        ]);
        self.text += &format!(
            "(define-fun {name} () Wide (fp (ite {negative} #b1 #b0) {} {}))\n",
            field.bits(0, exponent_bits),
            significand.bits(lsb, fraction_bits),
        );
        exponent
    }

    /// Defines the exponent and the significand of `value`, which is in `range`.
    pub fn normalized(&mut self, name: &str, value: &Binary, range: &Interval) -> [Binary; 2] {
        let value = self.defined(name, value);
        let (low, high) = (leading(&range.lo), leading(&range.hi));
        let power = Binary::power_of_two;
        self.obligations.push(all_of([power(low).at_most(&value), value.below(&power(high + 1))]));
        let in_binade = |k| [Binary::whole(k), value.scaled(-k)];
        let [exponent, significand] = (low + 1..=high).fold(in_binade(low), |below, k| {
            let (reaches, here) = (power(k).at_most(&value), in_binade(k));
            [0, 1].map(|at| Binary::choose(&reaches, &here[at], &below[at]))
        });
        [("log", exponent), ("leading", significand)]
            .map(|(part, value)| self.defined(&format!("{name}_{part}"), &value))
    }
}

/// The number that a stage holds. The model's exponent goes with twice an inverse's estimate, so
/// the estimate's own scale is one above it. Where x = 1, the model may have added that one
/// already.
pub fn held_by(stage: &Stage<'_>) -> Held {
    let exponent = Binary::unbiased(stage.model.exponent);
    let above = exponent.plus(&Binary::whole(1));
    let scale = match stage.is_raised() {
        Some(is_raised) => Binary::choose(&is_raised, &exponent, &above),
        None if stage.is_inverse() => above,
        None => exponent,
    };
    let mut range = &stage.exact + &stage.error;
    range.lo = range.lo.max(stage.exact.lo.scaled(-1));
    Held { digits: stage.digits(), range, scale, is_live: stage.is_live() }
}

/// The number that an adder holds. That may be in fixed point, with a sign.
pub fn held_by_adder(Adder { value, sum, .. }: &Adder<'_>) -> Held {
    let tap = &value.digits;
    let least = tap.range.lo.clone().max(Dyadic::pow2(tap.lsb));
    Held {
        digits: Binary::read(tap).abs(),
        range: Interval::between(least, tap.range.magnitude()),
        scale: value.exponent.as_ref().map_or(Binary::whole(0), Binary::unbiased),
        is_live: sum.is_ordinary(),
    }
}

/// The lowest bit of any number with which a stage's contract compares its exact result.
pub fn finest_of(stage: &Stage<'_>) -> i32 {
    let ends = end_lsbs(&stage.error).chain(end_lsbs(&stage.exact));
    // An exact quotient or root stays a quarter of its operands' last place clear of the next binade.
    let gap = stage.unit.iter().map(|unit| -unit.operand_fraction_bits() - 2);
    ends.chain(gap).fold(stage.estimate.lsb, i32::min)
}
