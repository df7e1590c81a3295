//! Plans the quotients, roots and tables inside a formula. Each quotient or root is planned as if it
//! were a unit of its own, so the `rsqrt` in a formula is the one that `--op rsqrt` would give for
//! those bits.

use super::elementary::plan_table;
use super::planner::plan_op;
use crate::datapath::elementary::TableSpec;
use crate::datapath::operator::{Chooser, CoreChoice, Precision, definition};
use crate::datapath::shell::RoundingSpec;
use crate::datapath::table::PlannedTable;
use crate::spec::{Accuracy, Float, Format, Function, Options, Rounding, Subnormals};
use std::cell::RefCell;
use std::collections::HashMap;

/// The exponent plays no part in the choice, so the stand-in unit has a short one.
const EXPONENT_BITS: u32 = 5;

/// The answers that have been given, each with its question.
type Answers<Question, Answer> = RefCell<HashMap<Question, Option<Answer>>>;

pub struct OperatorPlanner<'a> {
    options: &'a Options,
    cores: Answers<(Function, Precision), CoreChoice>,
    tables: Answers<TableSpec, PlannedTable>,
}

impl<'a> OperatorPlanner<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self { options, cores: RefCell::default(), tables: RefCell::default() }
    }

    /// Plans `function` as a stand-in unit on floats with the fraction bits of `precision`.
    fn plan(&self, function: Function, precision: &Precision) -> Option<CoreChoice> {
        let float = |&bits: &u32| Format::Float(Float::ieee(EXPONENT_BITS, bits));
        let format = float(&precision.operands[0]);
        let stand_in = Options {
            ops: vec![function.into()],
            formula: None,
            formats: vec![format],
            b_format: precision.operands.get(1).map(float),
            out_format: Some(float(&precision.result)),
            port_formats: None,
            range: None,
            // `Faithful` would make the planner prefer a monotonic table, even at a higher cost.
            accuracy: match precision.has_remainder {
                true => Accuracy::Correct,
                false => Accuracy::Bits(precision.result),
            },
            rounding: Rounding::Dynamic,
            abs_error: None,
            flags: false,
            subnormals: Subnormals::Flush,
            ..self.options.clone()
        };
        let mut spec = RoundingSpec::new(&stand_in, format, &[definition(function)]);
        spec.margin = precision.margin.clone();
        let algorithm = plan_op(&stand_in, &spec, function).ok()?.algorithm;
        Some((spec, algorithm))
    }
}

impl Chooser for OperatorPlanner<'_> {
    fn core(&self, function: Function, precision: Precision) -> Option<CoreChoice> {
        let plan = || self.plan(function, &precision);
        self.cores.borrow_mut().entry((function, precision.clone())).or_insert_with(plan).clone()
    }

    fn table(&self, spec: &TableSpec) -> Option<PlannedTable> {
        let plan = || plan_table(self.options, spec);
        self.tables.borrow_mut().entry(spec.clone()).or_insert_with(plan).clone()
    }
}
