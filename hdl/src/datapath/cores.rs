//! The datapath of the quotients and roots that `--op` lists. It unpacks the operands, builds one
//! operator for each function, and has the shell select and round the result. An operator's *core*
//! is the part that computes the significand, by an algorithm that the planner has chosen.

use super::method::Algorithm;
use super::operator::{OperatorPlan, definition};
use super::real::Real;
use super::saturation::always_saturates;
use super::shell::{Datapath, Derived, Packed, RangeRule, RoundingSpec, RoundingSpecs, Shell};
use crate::bound::Unproved;
use crate::build::Wire;
use crate::spec::{Accuracy, Format, Function, Options};
use itertools::Itertools;
use std::sync::Arc;

/// One function of a unit, and how it is computed.
#[derive(Clone, Debug)]
pub struct OpPlan {
    pub function: Function,
    pub algorithm: Arc<dyn Algorithm>,
}

impl OpPlan {
    /// Builds the function, and returns its unrounded result with what was proved of it. A function
    /// of one operand reads only `x`. [`OperatorPlan`] explains `table_address`.
    pub fn build<'g>(
        &self,
        [dividend, x]: [&Real<'g>; 2],
        spec: &RoundingSpec,
        table_address: Option<Wire<'g>>,
    ) -> Result<(Real<'g>, Derived), Unproved> {
        let operands = [dividend.clone(), x.clone()];
        let operands = &operands[usize::from(!self.function.is_binary())..];
        let plan = OperatorPlan { spec, algorithm: &*self.algorithm, table_address };
        plan.apply(definition(self.function), operands)
    }
}

/// The cores that serve some of a unit's formats: all of a pipeline's, or one of a shared unit's.
#[derive(Clone)]
pub struct Cores {
    pub specs: RoundingSpecs,
    /// One for each of [`Options::cores`].
    pub ops: Vec<OpPlan>,
}

impl Datapath for Cores {
    /// One for each of `ops`.
    type Proved = Vec<Derived>;

    fn build<'g>(&self, shell: &Shell<'g>) -> Result<(Packed<'g>, Vec<Derived>), Unproved> {
        let unpacked = shell.unpack(&self.specs);
        let (mut results, mut derived) = (Vec::new(), Vec::new());
        for plan in &self.ops {
            let spec = &self.specs.core;
            let (active, [dividend, x]) = core_operands(shell, &unpacked, spec, plan.function);
            let build = || plan.build([&dividend, &x], spec, None);
            let (result, proved) = shell.branch(plan.function.to_string(), active, build)?;
            results.push((active, result));
            derived.push(proved);
        }
        Ok((shell.round(&self.specs, results), derived))
    }
}

/// Returns a wire that is set when the core of `function` is asked for, and that core's dividend and
/// its x, which is the divisor or the only operand.
pub(super) fn core_operands<'g>(
    shell: &Shell<'g>,
    unpacked: &[Real<'g>],
    spec: &RoundingSpec,
    function: Function,
) -> (Wire<'g>, [Real<'g>; 2]) {
    let (a, b, active) = (&unpacked[0], &unpacked[unpacked.len() - 1], shell.asks(function));
    let has_one_format = shell.options.b_format.is_none();
    // `--range` applies to `a` as the operand of a unary function, but not to `a` as a dividend.
    let only = a.clone().within(spec.promise.filter(|_| has_one_format));
    if function != Function::Div || !has_one_format {
        return (active, [a.clone(), if function.is_binary() { b.clone() } else { only }]);
    }
    // The divider also computes any reciprocal, as 1 / x.
    let inverts = shell.asks(Function::Recip);
    let dividend = Real::choose(inverts, &a.one(), a).named("dividend");
    let divisor = Real::choose(inverts, &only, b).named("divisor");
    ((active | inverts).named("is_div_or_recip"), [dividend, divisor])
}

/// Returns how a unit's quotients and roots are rounded, if one set of cores serves these
/// `formats`.
pub fn rounding_specs(options: &Options, formats: &[Format]) -> RoundingSpecs {
    let rules = options.functions().map(|function| definition(function) as &dyn RangeRule);
    let rules = rules.collect_vec();
    // A format whose results always saturate is given one bit of accuracy, since its significand
    // never reaches the output.
    let one_bit = Options { accuracy: Accuracy::Bits(1), ..options.clone() };
    let needs_core = |format| !always_saturates(options, format);
    let spec = |&format| {
        RoundingSpec::new(if needs_core(format) { options } else { &one_bit }, format, &rules)
    };
    RoundingSpecs::common(formats.iter().map(spec).collect(), &rules, needs_core)
}
