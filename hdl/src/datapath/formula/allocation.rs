//! Shares out the error that each result may have, from the results back to the inputs.
//!
//! Each operator says how much error in one operand would use up all of its own. Its operands and it
//! itself then get parts of that, in proportion to the *effort* that lies behind each. A value with
//! several users gets the tightest of their demands.

use super::dataflow::Vertex;
use crate::datapath::analysis::{Demand, ErrorBound, Extended, ValueRange};
use crate::datapath::operator::{Influence, Site};
use itertools::Itertools;
use std::collections::HashMap;
use std::rc::Rc;

/// The part of a value's allowed error that it and its operands may make. The rest is a margin for
/// errors of second order, which are below 2^-6 of those of first order, and for replacing
/// negligible magnitudes, which costs less than 2^-8.
pub const SPENDABLE: f64 = 0.98;
/// A result's value must stay strictly inside its bound, negligible magnitudes included.
const RESULT_SHARE: f64 = 0.999;
/// An operator is blamed for an operand that needs this many bits more than its result.
const BLAMED_BITS: u32 = 16;

/// What is asked of one vertex, and what it can tolerate of each operand.
pub struct Allocation {
    pub demand: Demand,
    /// For each operand, the error that would use up the whole of the demand's.
    pub tolerated: Vec<ErrorBound>,
}

/// For some pairs of a vertex and a position, a lower bound on the tolerance of that operand.
pub type Tolerances = HashMap<(usize, usize), f64>;

/// Why no hardware can meet the demands.
pub enum Obstacle {
    /// This vertex needs its operands more accurately than they can be built.
    Magnifies(usize),
    /// This vertex cannot be built as accurately as a result itself asks.
    Inaccurate(usize),
    /// The values of this vertex that matter are more than its hardware can cover.
    Unbounded(usize),
}

/// Adds up an amount for each operand of `vertex`, in the way that their errors add up.
pub fn combined<T: PartialOrd + std::ops::Add<Output = T> + Clone>(
    vertex: &Vertex,
    amounts: impl Iterator<Item = T>,
    zero: T,
) -> T {
    let (mut sum, mut worst) = (zero.clone(), zero);
    for (position, amount) in amounts.enumerate() {
        match vertex.operator.influence(position) {
            Influence::Adds => sum = sum + amount,
            Influence::Competes if amount > worst => worst = amount,
            Influence::Competes | Influence::Decides => {}
        }
    }
    sum + worst
}

pub fn site<'a>(vertices: &'a [Rc<Vertex>], id: usize, demand: &'a Demand) -> Site<'a> {
    let operands = vertices[id].operands.iter().map(|&operand| &vertices[operand].values);
    Site { operands: operands.collect(), values: &vertices[id].values, demand }
}

/// The effort of each vertex together with all that it is made from. A value that is no longer than
/// `precision` takes none, since it is exact at no cost.
fn efforts(vertices: &[Rc<Vertex>], precision: u32) -> Vec<f64> {
    let mut efforts = Vec::new();
    for vertex in vertices {
        let is_short = vertex.values.digits.is_some_and(|digits| digits.count <= precision);
        let behind = combined(vertex, vertex.operands.iter().map(|&id| efforts[id]), 0.0);
        efforts.push(behind + if is_short { 0.0 } else { vertex.operator.effort() });
    }
    efforts
}

/// Returns the allocation of each vertex that some result needs.
pub fn allocate(
    vertices: &[Rc<Vertex>],
    results: &[(usize, Demand)],
    precision: u32,
    tolerances: &Tolerances,
) -> Result<Vec<Option<Allocation>>, Obstacle> {
    let efforts = efforts(vertices, precision);
    // These are the demands of each vertex's users so far, each with the vertex that is to blame
    // if it is very tight.
    let mut asked: Vec<Vec<(Demand, Option<usize>)>> = vec![Vec::new(); vertices.len()];
    for (id, demand) in results {
        let demand = demand.on(&vertices[*id].values);
        asked[*id].push((Demand { error: demand.error.times(RESULT_SHARE), ..demand }, None));
    }

    let mut allocations = Vec::new();
    for (id, vertex) in vertices.iter().enumerate().rev() {
        let asked_of_it = std::mem::take(&mut asked[id]);
        let tightest = asked_of_it.iter().min_by_key(|(demand, _)| &demand.error.relative);
        let culprit = tightest.and_then(|(_, culprit)| *culprit);
        let Some(demand) = asked_of_it.into_iter().map(|(demand, _)| demand).reduce(Demand::and)
        else {
            allocations.push(None);
            continue;
        };
        let obstacle = culprit.map_or(Obstacle::Inaccurate(id), Obstacle::Magnifies);
        let demand = attainable(vertex, demand).ok_or(obstacle)?;
        let site = site(vertices, id, &demand);
        if !vertex.operator.can_cover(&site) {
            return Err(Obstacle::Unbounded(id));
        }

        let eased = |(position, need): (usize, Demand)| {
            let eased = match (tolerances.get(&(id, position)), vertex.operator.influence(position))
            {
                (Some(&least), Influence::Decides) => {
                    Demand::of(ErrorBound::relative(least)).between(need.floor, need.ceiling)
                }
                (Some(&least), _) if !demand.is_odd => {
                    need.or_relative(&demand.error.relative * least)
                }
                _ => need,
            };
            eased.on(site.operands[position])
        };
        let needs = vertex.operator.needs(&site).into_iter().enumerate().map(eased).collect_vec();
        let competing =
            |position: &usize| vertex.operator.influence(*position) == Influence::Competes;
        let rivals = (0..needs.len()).filter(competing).map(|at| efforts[vertex.operands[at]]);
        let of_rivals = rivals.fold(0.0, f64::max);
        for (position, (need, &operand)) in needs.iter().zip(&vertex.operands).enumerate() {
            let spendable = if vertex.operator.effort() > 0.0 { SPENDABLE } else { 1.0 };
            let share = |effort: f64| match effort > 0.0 {
                true => Extended::from(spendable * effort) / (efforts[id] * (1.0 + 1e-12)),
                false => Extended::zero(),
            };
            let error = need.error.times(match vertex.operator.influence(position) {
                Influence::Adds => share(efforts[operand]),
                Influence::Competes => share(of_rivals),
                Influence::Decides => Extended::pow2(0),
            });
            let bits = |error: &ErrorBound| error.bits().unwrap_or(u32::MAX);
            let magnifies = bits(&need.error) > bits(&demand.error).saturating_add(BLAMED_BITS)
                || need.is_odd && !demand.is_odd
                || need.error.is_zero()
                    && vertex.operator.influence(position) == Influence::Decides;
            let culprit = if magnifies && !demand.is_odd { Some(id) } else { culprit };
            let last_place =
                demand.last_place.filter(|_| position == 0 && vertex.operator.passes_on());
            asked[operand].push((Demand { error, last_place, ..need.clone() }, culprit));
        }
        let tolerated = needs.into_iter().map(|need| need.error).collect();
        allocations.push(Some(Allocation { demand, tolerated }));
    }
    allocations.reverse();
    Ok(allocations)
}

/// Returns the demand that `vertex` is built for, or `None` if it cannot meet the one given.
fn attainable(vertex: &Vertex, demand: Demand) -> Option<Demand> {
    let Vertex { operator, values, .. } = vertex;
    if !values.has_ordinary() {
        return Some(Demand::class());
    }
    let demand = demand.of_first_order(values);
    let bits = demand.error.bits().filter(|&bits| bits <= operator.most_bits());
    let bits = bits.filter(|_| !demand.is_odd || operator.can_round_to_odd());
    let is_shorter = |bits| values.exact_digits().is_none_or(|digits| bits < digits.count);
    if bits.is_some_and(is_shorter) {
        return Some(demand);
    }
    // Otherwise it must be exact. Only its values up to the ceiling need be short enough for that, so
    // a clamped floor(a/b) can be.
    let that_matter = values.within(&ValueRange::new(-&demand.ceiling, demand.ceiling.clone()));
    let can_be_exact = values.digits.is_some() && that_matter.exact_digits().is_some();
    can_be_exact.then(|| Demand::exact().between(demand.floor, demand.ceiling))
}
