//! The operator that adds and subtracts any number of terms at once.
//!
//! Terms of one sign give a sum whose relative error is no larger than the worst of theirs. Terms
//! that may cancel need either an absolute error bound, or to be exact. `fixed` adds them in fixed
//! point, and `floating` aligns them to the largest.

mod fixed;
mod floating;

use super::contract::{Context, Influence, Operator, Site};
use crate::bound::Unproved;
use crate::build::Wire;
use crate::datapath::analysis::Extended::{self, Infinity};
use crate::datapath::analysis::{Demand, Digits, ErrorBound, ValueRange, ValueSet};
use crate::datapath::real::{Class, Number};
use crate::spec::{Infix, Tree};
use fixed::{FixedSum, SignedTerm};
use floating::FloatingSum;
use itertools::{Itertools, iproduct, izip};
use quorad_tables::Dyadic;

/// The most terms that may cancel without limit. The adder's width grows with each.
const MOST_CANCELLING_TERMS: usize = 12;

#[derive(Debug)]
pub struct Addition {
    /// Which terms are subtracted.
    pub negated: Vec<bool>,
    /// After that, all the terms have the same sign, though it may vary with the inputs.
    pub has_one_sign: bool,
    /// Several terms are not constants, and have one sign. Each may then have the whole of the
    /// relative error.
    pub shares_error: bool,
}

impl Addition {
    /// The values of the terms, with their signs.
    fn terms(&self, operands: &[&ValueSet]) -> Vec<ValueSet> {
        let signed = |(&x, &negated): (&&ValueSet, _)| if negated { -x } else { x.clone() };
        operands.iter().zip(&self.negated).map(signed).collect()
    }

    /// How far the other terms can reach against the term at `position`.
    fn opposition(&self, terms: &[ValueSet], position: usize) -> Extended {
        let against = |range: &ValueRange| {
            let reach = |other: &ValueSet| {
                let opposite = other.ordinary().filter(|o| o.is_negative() != range.is_negative());
                opposite.map(|opposite| opposite.abs().hi).max().unwrap_or(Extended::zero())
            };
            others(terms, position).fold(Extended::zero(), |sum, other| sum + reach(other))
        };
        let ranges = terms[position].ordinary().filter(|_| !self.has_one_sign);
        ranges.map(against).max().unwrap_or(Extended::zero())
    }

    /// A lower bound on |sum| / |term|, for the term at `position`.
    fn least_ratio(&self, terms: &[ValueSet], position: usize) -> Extended {
        let rest = total(others(terms, position));
        let ratio = |(term, rest): (&ValueRange, &ValueRange)| {
            let (a, r) = (term.abs(), rest.abs());
            match self.has_one_sign || term.is_negative() == rest.is_negative() {
                true => Extended::pow2(0),
                false if a.lo > r.hi => (&a.lo + -r.hi) / &a.lo,
                false if r.lo > a.hi => (r.lo + -&a.hi) / &a.hi,
                false => Extended::zero(),
            }
        };
        let pairs = iproduct!(terms[position].ordinary(), rest.ordinary());
        pairs.map(ratio).fold(Extended::pow2(0), Extended::min)
    }

    /// The demand on each term, if it were the only one with an error.
    fn demands(&self, site: &Site) -> Vec<Demand> {
        let (terms, Demand { error, ceiling, .. }) = (self.terms(&site.operands), site.demand);
        let demand = |position: usize| {
            let opposition = self.opposition(&terms, position);
            // A term is no larger than the sum and the opposition together.
            let one = Extended::pow2(0);
            let mixed = &one / (&one / &error.relative + &opposition / &error.absolute);
            let relative = (&error.relative * self.least_ratio(&terms, position)).max(mixed);
            // A tiny term that may cancel must also be negligible beside the other terms.
            let beside = if opposition.is_zero() {
                Infinity
            } else {
                total(others(&terms, position)).least()
            };
            let floor = site.demand.negligible_beside(beside);
            let demand = Demand::of(ErrorBound { relative, ..error.clone() })
                .between(floor, (ceiling + opposition).scaled(1));
            match &terms[position] {
                term if !term.has_ordinary() => Demand::class(),
                _ if site.demand.is_odd => Demand::exact(),
                term if self.has_one_sign && term.sign().is_none() => demand.keeping_sign(),
                _ => demand,
            }
        };
        (0..terms.len()).map(demand).collect()
    }
}

fn others(terms: &[ValueSet], position: usize) -> impl Iterator<Item = &ValueSet> + Clone {
    terms[..position].iter().chain(&terms[position + 1..])
}

/// The values of a sum whose terms are independent.
fn total<'v>(terms: impl Iterator<Item = &'v ValueSet> + Clone) -> ValueSet {
    let digits: Option<Vec<_>> =
        terms.clone().filter(|x| x.has_ordinary()).map(|x| x.digits).collect();
    let digits = digits.and_then(|all| match all[..] {
        [only] => Some(only),
        _ => all.iter().map(|digits| digits.lsb).min().map(Digits::down_to),
    });
    let zero = ValueSet::new([ValueRange::point(0.0)]);
    terms.fold(zero, |sum, term| sum.combine(term, ValueRange::plus)).with_digits(digits)
}

/// If `term` lies between two neighbours of the numbers that `rest` can be, as 0.1 does, returns how
/// near it comes to either.
fn gap(term: &ValueSet, rest: &ValueSet) -> Option<Dyadic> {
    let ValueRange { lo, hi } = term.ranges().exactly_one().ok()?.abs();
    let (lo, hi) = (lo.finite()?, hi.finite()?);
    let lsb = rest.digits?.lsb_at(lo.floor_log2()?);
    let below = lo.floor_to(lsb);
    Some((lo - &below).min(below + Dyadic::pow2(lsb) - hi)).filter(Dyadic::is_positive)
}

/// The class of a sum as far as the classes of its terms decide it. Its sign is that of an infinite
/// or a zero sum, and it is said to be zero only if every term is.
pub fn class_of_sum<'g>(terms: &[Class<'g>], cancels_to_minus_zero: Wire<'g>) -> Class<'g> {
    let each = |wire: fn(&Class<'g>) -> Wire<'g>| {
        cancels_to_minus_zero.circuit.concat(&terms.iter().map(wire).collect_vec())
    };
    let plus_infinity = each(|term| term.infinite & !term.sign).any();
    let minus_infinity = each(|term| term.infinite & term.sign).any();
    let has_nan = each(|term| term.nan).any();
    let undefined = plus_infinity & minus_infinity;
    let infinite = (plus_infinity ^ minus_infinity) & !has_nan;
    let signs = each(|term| term.sign);
    Class {
        sign: infinite.mux(minus_infinity, cancels_to_minus_zero.mux(signs.any(), signs.all())),
        zero: each(|term| term.zero).all(),
        infinite,
        nan: has_nan | undefined,
        invalid: each(|term| term.invalid).any(),
        ..Class::positive(signs.circuit)
    }
}

impl Operator for Addition {
    fn name(&self) -> &'static str {
        "sum"
    }

    fn spelled(&self, operands: &[String]) -> String {
        let signs = self.negated.iter().map(|&negated| if negated { "-" } else { "+" });
        let terms = signs.zip(operands).map(|(sign, name)| format!("{sign} {name}")).join(" ");
        terms.trim_start_matches("+ ").to_owned()
    }

    fn effort(&self) -> f64 {
        0.5 * (self.negated.len() - 1) as f64
    }

    fn values(&self, operands: &[&ValueSet]) -> ValueSet {
        let terms = self.terms(operands);
        if self.has_one_sign {
            let magnitudes = total(terms.iter().map(ValueSet::abs).collect_vec().iter());
            return magnitudes.union(&-&magnitudes);
        }
        let gap_at = |position: usize| gap(&terms[position], &total(others(&terms, position)));
        match (0..terms.len()).find_map(gap_at) {
            Some(gap) => {
                total(terms.iter()).with_magnitudes(&ValueRange::new(gap, Infinity), false)
            }
            None => total(terms.iter()),
        }
    }

    fn needs(&self, site: &Site) -> Vec<Demand> {
        let mut demands = self.demands(site);
        if self.shares_error {
            // The terms' absolute errors add, while their relative ones do not. Most of the error
            // goes to whichever kind allows more.
            let ErrorBound { relative, absolute } = &site.demand.error;
            let count = demands.len() as f64;
            let prefers_relative = relative * site.values.greatest() > absolute * count;
            for Demand { error, .. } in demands.iter_mut().filter(|d| !d.error.absolute.is_zero()) {
                let part = if prefers_relative { 1.0 / 16.0 } else { 1.0 };
                error.absolute = &error.absolute * part / count;
                error.relative = &error.relative * (1.0 - part);
            }
        }
        demands
    }

    /// That is the sum over the term. It is written so that an interval of terms may be unbounded, or
    /// may hold zero.
    fn tolerance(&self, position: usize, operands: &[Option<Tree>]) -> Option<Tree> {
        let signed = |(term, &negated): (&Option<Tree>, _)| {
            term.clone().map(|term| if negated { Tree::Negation(term.into()) } else { term })
        };
        let mut terms: Vec<_> =
            operands.iter().zip(&self.negated).map(signed).collect::<Option<_>>()?;
        let term = terms.remove(position);
        let rest = terms.into_iter().reduce(|a, b| Tree::binary(Infix::Add, a, b))?;
        Some(Tree::of("if(3*abs(term) < abs(rest), 1, 1 + rest/term)", &[term, rest]))
            .filter(|_| !self.has_one_sign)
    }

    fn influence(&self, _: usize) -> Influence {
        if self.shares_error { Influence::Competes } else { Influence::Adds }
    }

    fn can_round_to_odd(&self) -> bool {
        true
    }

    fn can_cover(&self, site: &Site) -> bool {
        let may_cancel = || self.demands(site).iter().any(|demand| demand.error.is_zero());
        self.negated.len() <= MOST_CANCELLING_TERMS
            || site.values.exact_digits().is_some()
            || !may_cancel()
    }

    fn hazard(&self) -> &'static str {
        "has terms that may cancel"
    }

    fn build<'g>(
        &self,
        operands: &[Number<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Result<Number<'g>, Unproved> {
        let signed = |(x, &negated): (&Number<'g>, _)| Class {
            sign: x.class.sign ^ cx.circuit.flag(negated),
            ..x.class
        };
        let classes = operands.iter().zip(&self.negated).map(signed).collect_vec();
        let class = class_of_sum(&classes, cx.cancels_to_minus_zero).named();

        // A term that is always a zero, an infinity or a NaN affects only the class, so it is not added.
        let (values, demands) = (self.terms(&cx.site.operands), self.demands(&cx.site));
        let terms = izip!(operands, &self.negated, &classes, &values, demands);
        let terms = terms.filter(|(.., values, _)| values.has_ordinary());
        let terms = terms.map(|(number, &is_negated, class, values, demand)| SignedTerm {
            number: number.clone(),
            is_negated,
            sign: values.sign().map_or(class.sign, |sign| cx.circuit.flag(sign)),
            least_lsb: values.digits.map_or(i32::MIN, |digits| digits.lsb),
            demand: demand.on(values),
        });
        let terms = terms.collect_vec();
        if let [] | [_] = &terms[..] {
            let zero = Number::constant(cx.circuit, &Dyadic::zero());
            let (only, sign) = terms.first().map_or((&zero, class.sign), |t| (&t.number, t.sign));
            let sign = class.is_special().mux(class.sign, sign);
            return Ok(only.with_class(Class { sign, ..class }));
        }

        let ratios = (0..values.len()).map(|position| self.least_ratio(&values, position));
        let is_relative = cx.site.demand.is_relative(cx.site.values);
        let least_ratio = ratios.min().filter(|_| is_relative).unwrap_or(Extended::zero());
        let fixed = FixedSum::new(&terms, cx);
        match FloatingSum::new(&terms, self.has_one_sign, least_ratio, cx) {
            Some(floating) if fixed.cost().is_none_or(|cost| floating.width() < cost) => {
                Ok(floating.build(class, cx))
            }
            _ => fixed.build(class, cx),
        }
    }
}
