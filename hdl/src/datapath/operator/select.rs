//! The operators that pass on one of two numbers: `if`, `min` and `max`, and the choices inside the
//! definitions of functions.
//!
//! A user's `if` may jump, so its comparison must come out as it does on exact values. A choice
//! inside a definition is between two formulas for one function, so it need only be roughly right.

use super::contract::{Context, Influence, Operator, Site};
use crate::bound::Unproved;
use crate::build::{Sum, Wire};
use crate::datapath::analysis::Extended::{self, Infinity};
use crate::datapath::analysis::{Demand, ErrorBound, ValueRange, ValueSet};
use crate::datapath::real::{Class, Number, Real};
use crate::spec::{Comparison, Tree};
use std::cmp::Ordering;

/// Two fixed-point numbers are compared as they are if that takes at most this many bits.
const MOST_FIXED_BITS: i32 = 136;

/// What a [`Select`] tests, of its operands after the first two.
#[derive(Debug)]
pub enum Condition {
    Holds(Comparison),
    /// The first is greater than the second. Either answer will do where they are nearly equal.
    RoughlyGreater,
    /// The magnitude is at least 2 to this power. Either answer will do near that.
    RoughlyAtLeast(i32),
    Infinite,
    /// The sign is set. If there is a `slope`, the two choices differ by at most that many times a
    /// small magnitude, so the sign of a small one may be wrong.
    Negative {
        slope: Option<f64>,
    },
}

/// Passes on its first operand if the condition holds, and otherwise its second.
#[derive(Debug)]
pub struct Select(pub Condition);

impl Select {
    /// The relative distance from a threshold within which either answer may be given. It is more
    /// than any value may err by.
    pub const OVERLAP: f64 = 1.0 / 128.0;

    /// The outcome of a comparison of numbers, if their ranges decide it.
    pub fn decided(comparison: Comparison, p: &ValueSet, q: &ValueSet) -> Option<bool> {
        let (p, q) = (p.hull()?, q.hull()?);
        let orders = [
            (p.lo < q.hi, Ordering::Less),
            (p.lo <= q.hi && q.lo <= p.hi, Ordering::Equal),
            (p.hi > q.lo, Ordering::Greater),
        ];
        let mut outcomes =
            orders.iter().filter(|(may, _)| *may).map(|(_, o)| comparison.holds(Some(*o)));
        outcomes.next().filter(|&first| outcomes.all(|outcome| outcome == first))
    }
}

/// The demand on `x` that lets it be compared with `other` exactly.
fn to_compare(x: &ValueSet, other: &ValueSet) -> Demand {
    let demand = match other.exact_digits() {
        _ if !other.has_ordinary() => return Demand::class(),
        Some(digits) if x.exact_digits().is_none() => Demand::odd(digits.count + 1),
        _ => Demand::exact(),
    };
    // Each side's floor is below 1 and its ceiling above, so that replacing both keeps their order.
    demand.no_wider_than(&other.union(&ValueSet::new([ValueRange::point(1.0)])))
}

impl Operator for Select {
    fn name(&self) -> &'static str {
        "select"
    }

    fn spelled(&self, operands: &[String]) -> String {
        let (p, q) = (&operands[2], &operands[operands.len() - 1]);
        let condition = match self.0 {
            Condition::Holds(comparison) => format!("{p} {} {q}", comparison.symbol()),
            Condition::RoughlyGreater => format!("{p} > {q}"),
            Condition::RoughlyAtLeast(k) => format!("abs({p}) >= 2^{k}"),
            Condition::Infinite => format!("{p} is infinite"),
            Condition::Negative { .. } => format!("{p} has a sign"),
        };
        format!("if({condition}, {}, {})", operands[0], operands[1])
    }

    fn values(&self, operands: &[&ValueSet]) -> ValueSet {
        operands[0].union(operands[1])
    }

    fn needs(&self, &Site { ref operands, demand, .. }: &Site) -> Vec<Demand> {
        let rough = Demand::class().between(0.0, Infinity);
        let tested = match (&self.0, &operands[2..]) {
            (&Condition::Holds(comparison), &[p, q]) => match Self::decided(comparison, p, q) {
                Some(_) => vec![Demand::finiteness(); 2],
                None => vec![to_compare(p, q), to_compare(q, p)],
            },
            (&Condition::RoughlyAtLeast(k), _) => {
                let error = ErrorBound { absolute: rough.error.relative.scaled(k), ..rough.error };
                vec![Demand::of(error).between(Extended::pow2(k - 2), Extended::pow2(k + 2))]
            }
            (&Condition::Negative { slope }, _) => {
                let small =
                    slope.map(|slope| (&demand.error.absolute / slope).min(Extended::pow2(-4)));
                let error =
                    ErrorBound { absolute: small.unwrap_or(Extended::zero()), ..rough.error };
                vec![Demand { error, ..Demand::class() }]
            }
            (Condition::Infinite, _) => vec![Demand::finiteness()],
            _ => vec![rough; 2],
        };
        [vec![demand.clone(); 2], tested].concat()
    }

    /// Each side of a comparison may move by a quarter of its distance from the other.
    fn tolerance(&self, position: usize, operands: &[Option<Tree>]) -> Option<Tree> {
        (matches!(self.0, Condition::Holds(_)) && position >= 2).then_some(())?;
        let [side, other] = [position, position ^ 1].map(|at| operands[at].clone());
        Some(Tree::of("(1 - other/side)/4", &[other?, side?]))
    }

    fn influence(&self, operand: usize) -> Influence {
        match self.0 {
            _ if operand < 2 => Influence::Competes,
            Condition::Negative { slope: Some(_) } => Influence::Adds,
            _ => Influence::Decides,
        }
    }

    fn only_selects(&self) -> bool {
        matches!(self.0, Condition::Holds(_) | Condition::Negative { slope: None })
    }

    fn can_round_to_odd(&self) -> bool {
        matches!(
            self.0,
            Condition::Holds(_) | Condition::Infinite | Condition::Negative { slope: None }
        )
    }

    fn hazard(&self) -> &'static str {
        "jumps at a point that an inexact value cannot be told from"
    }

    fn build<'g>(
        &self,
        operands: &[Number<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Result<Number<'g>, Unproved> {
        let (p, q) = (&operands[2], &operands[operands.len() - 1]);
        let holds = match self.0 {
            Condition::Holds(comparison) => {
                let is = |order| cx.circuit.flag(comparison.holds(order));
                let ordered =
                    match Self::decided(comparison, cx.site.operands[2], cx.site.operands[3]) {
                        Some(outcome) => cx.circuit.flag(outcome),
                        None => {
                            is_less(p, q) & is(Some(Ordering::Less))
                                | is_less(q, p) & is(Some(Ordering::Greater))
                                | !is_less(p, q) & !is_less(q, p) & is(Some(Ordering::Equal))
                        }
                    };
                (p.class.nan | q.class.nan).mux(is(None), ordered)
            }
            Condition::RoughlyGreater => is_less(q, p),
            Condition::RoughlyAtLeast(k) => {
                let real = p.real();
                let by_exponent = || real.reaches(k);
                let is_large = p.magnitude().map_or_else(by_exponent, |x| x.scaled(-k).at_least(1));
                is_large | p.class.infinite
            }
            Condition::Infinite => p.class.infinite,
            Condition::Negative { .. } => p.class.sign,
        };
        Ok(Number::choose(holds.named("condition"), &operands[0], &operands[1]))
    }
}

/// The larger of two numbers if `is_max`, and otherwise the smaller. A NaN is passed on.
#[derive(Debug)]
pub struct Extremum {
    pub is_max: bool,
}

impl Operator for Extremum {
    fn name(&self) -> &'static str {
        if self.is_max { "max" } else { "min" }
    }

    fn values(&self, operands: &[&ValueSet]) -> ValueSet {
        // Each operand can be the result only where the other may not be beyond it.
        let winning = |x: &ValueSet, other: &ValueSet| match (other.hull(), self.is_max) {
            (Some(other), true) => x.within(&ValueRange::new(other.lo, Infinity)),
            (Some(other), false) => x.within(&ValueRange::new(-Infinity, other.hi)),
            (None, _) => x.clone(),
        };
        winning(operands[0], operands[1]).union(&winning(operands[1], operands[0]))
    }

    fn needs(&self, site: &Site) -> Vec<Demand> {
        vec![site.demand.no_wider_than(site.values); 2]
    }

    fn influence(&self, _: usize) -> Influence {
        Influence::Competes
    }

    fn only_selects(&self) -> bool {
        true
    }

    fn build<'g>(
        &self,
        operands: &[Number<'g>],
        cx: &mut Context<'_, 'g>,
    ) -> Result<Number<'g>, Unproved> {
        let (p, q) = (&operands[0], &operands[1]);
        let takes_q = if self.is_max { is_less(p, q) } else { is_less(q, p) };
        let chosen = Number::choose(takes_q.named("takes_second"), q, p);
        // This also puts -0 below +0.
        let signs = cx.circuit.concat(&[p.class.sign, q.class.sign]);
        let sign = if self.is_max { signs.all() } else { signs.any() };
        let (nan, Class { zero, infinite, .. }) = (p.class.nan | q.class.nan, chosen.class);
        let class =
            Class { sign, nan, zero: zero & !nan, infinite: infinite & !nan, ..chosen.class };
        Ok(Number { class, ..chosen })
    }
}

/// Whether p < q, where neither is a NaN.
fn is_less<'g>(p: &Number<'g>, q: &Number<'g>) -> Wire<'g> {
    let [p_negative, q_negative] = [p, q].map(|x| x.class.sign & !x.class.zero);
    let fixed = p.signed().zip(q.signed());
    let fixed = fixed.filter(|(p, q)| p.end().max(q.end()) - p.lsb.min(q.lsb) <= MOST_FIXED_BITS);
    let of_finite = match (p.class.zero.constant(), q.class.zero.constant(), fixed) {
        (_, Some(true), _) => p_negative,
        (Some(true), ..) => !q_negative & !q.class.zero,
        (.., Some((p, q))) => (Sum::of(&p) - Sum::of(&q)).exact().is_negative(),
        (.., None) => {
            let [a, b] = ordered_keys([p.real(), q.real()]);
            let by_magnitude = p_negative.mux(b.less(a), a.less(b));
            (p_negative ^ q_negative).mux(p_negative, by_magnitude)
        }
    };
    let is_lowest = |x: &Number<'g>| x.class.infinite & x.class.sign;
    let is_highest = |x: &Number<'g>| x.class.infinite & !x.class.sign;
    let of_infinite = is_lowest(p) & !is_lowest(q) | is_highest(q) & !is_highest(p);
    (p.class.infinite | q.class.infinite).mux(of_infinite, of_finite)
}

/// Returns unsigned integers that are in the order of the two magnitudes, of which either may be zero.
fn ordered_keys(numbers: [Real<'_>; 2]) -> [Wire<'_>; 2] {
    let keys = Real::magnitude_keys(&numbers);
    [0, 1].map(|at| {
        let is_nonzero = !numbers[at].class.zero;
        is_nonzero.concat(keys[at].gated_by(is_nonzero))
    })
}
