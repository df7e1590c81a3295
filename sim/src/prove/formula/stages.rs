//! Finds the stages and the adders of a formula's model, and says which of them supplies each number.

use super::stage::{Stage, shortened};
use super::sum::WrittenSum;
use crate::prove::ModelCase;
use crate::prove::number::bits_of;
use itertools::Itertools;
use quorad_hdl::{Factor, FactorSource, Format, FormulaModel, InnerValue, Signal};
use quorad_tables::Dyadic;
use std::collections::{BTreeMap, BTreeSet};

/// The hardware of one of the text's sums.
pub struct Adder<'m> {
    pub value: &'m InnerValue,
    /// The sum, and its position among the text's.
    pub sum: &'m WrittenSum,
    pub index: usize,
    /// The sum is the adder's result times 1 + d, where |d| is at most this.
    pub error: Dyadic,
}

impl Adder<'_> {
    /// The bits of its magnitude.
    pub fn bits(&self) -> Signal {
        let exponent = self.value.exponent.iter().map(|(tap, _)| tap);
        bits_of(exponent.chain([&self.value.digits]))
    }
}

/// What a factor reads.
#[derive(Clone, Copy)]
pub enum Supplier<'s> {
    /// The input at a position, and its format.
    Input(usize, Format),
    Constant(&'s Dyadic),
    Adder(&'s Adder<'s>),
    /// A stage, and its position among the inner values.
    Stage(usize, &'s Stage<'s>),
}

/// The stages and the adders that the results depend on, by their positions among the inner values.
pub struct Stages<'m> {
    stages: BTreeMap<usize, Stage<'m>>,
    adders: BTreeMap<usize, Adder<'m>>,
    /// The format of each input.
    pub formats: Vec<Format>,
}

/// The position of the inner value that a factor reads.
fn position(factor: &Factor) -> Option<usize> {
    if let FactorSource::Value(at) = factor.source { Some(at) } else { None }
}

impl<'m> Stages<'m> {
    /// Fails if some value is not one that the claims cover. The adders must come in the order of the
    /// text's `sums`.
    pub fn new(
        case: &ModelCase<'m>,
        model: FormulaModel<'m>,
        sums: &'m [WrittenSum],
    ) -> Result<Self, String> {
        let (mut stages, mut adders) = (BTreeMap::new(), BTreeSet::new());
        let mut pending = model.results.iter().collect_vec();
        while let Some(Factor { source, .. }) = pending.pop() {
            match *source {
                FactorSource::Value(at) if model.values[at].operator == "sum" => {
                    adders.insert(at);
                }
                FactorSource::Value(at) if !stages.contains_key(&at) => {
                    let value = &model.values[at];
                    // The claims are an induction, so a stage may rest only on earlier ones.
                    if value.operands.iter().filter_map(position).any(|operand| operand >= at) {
                        return Err(format!("{} reads a later value", value.name));
                    }
                    stages.insert(at, Stage::new(case, value)?);
                    pending.extend(&value.operands);
                }
                FactorSource::Constant(ref value) if !value.is_positive() => {
                    return Err(
                        "no claim covers a part that is always zero, infinite or a NaN".into()
                    );
                }
                _ => {}
            }
        }
        let reads_a_value =
            |&at: &usize| model.values[at].operands.iter().any(|it| position(it).is_some());
        if adders.len() != sums.len() || adders.iter().any(reads_a_value) {
            return Err(
                "no claim covers a sum that is built in another form than the formula's".into()
            );
        }
        let adders = adders.into_iter().zip(sums).enumerate().map(|(index, (at, sum))| {
            let value = &model.values[at];
            let stated = value.error.relative.finite().cloned().unwrap_or_default();
            (at, Adder { value, sum, index, error: shortened(&stated.into()).lo })
        });
        Ok(Self { stages, adders: adders.collect(), formats: case.operand_formats().collect() })
    }

    pub fn all(&self) -> impl Iterator<Item = &Stage<'m>> {
        self.stages.values()
    }

    /// The adders that some stage reads.
    pub fn inner_adders(&self) -> impl Iterator<Item = &Adder<'m>> {
        let read = self.all().flat_map(|stage| &stage.value.operands).filter_map(position);
        read.sorted().dedup().filter_map(|at| self.adders.get(&at))
    }

    pub fn supplier<'s>(&'s self, factor: &'s Factor) -> Supplier<'s> {
        match factor.source {
            FactorSource::Input(at) => Supplier::Input(at, self.formats[at]),
            FactorSource::Constant(ref value) => Supplier::Constant(value),
            FactorSource::Value(at) => match self.adders.get(&at) {
                Some(adder) => Supplier::Adder(adder),
                None => Supplier::Stage(at, &self.stages[&at]),
            },
        }
    }

    /// The stages on which these factors depend, with their positions and in order.
    pub fn behind(&self, factors: &[Factor]) -> Vec<(usize, &Stage<'m>)> {
        let mut needed: BTreeSet<_> = factors.iter().filter_map(position).collect();
        for (at, stage) in self.stages.iter().rev() {
            if needed.contains(at) {
                needed.extend(stage.value.operands.iter().filter_map(position));
            }
        }
        needed.into_iter().filter_map(|at| Some((at, self.stages.get(&at)?))).collect()
    }

    /// A bound on the exponents of the constants in sums.
    pub fn reach(&self) -> i32 {
        self.adders.values().map(|adder| adder.sum.reach()).fold(0, i32::max)
    }
}
