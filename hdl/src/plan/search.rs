//! The search that all the planners use. A planner offers designs, each offer is costed, and the
//! cheapest few are fitted.
//!
//! Costing an offer builds its hardware with tables that are laid out but empty, which is quick.
//! Fitting fills and proves the tables, which is slow and may fail.

use itertools::Itertools;
use rayon::prelude::*;

/// A further design is fitted only if it is cheaper than every fitted one by this factor, since
/// fitting seldom lowers a cost.
const LEAST_GAIN: f64 = 1.02;

/// A design and its cost. Lower is better.
pub type Costed<T> = (f64, T);

/// The designs that have been costed, cheapest first. Ties keep the order of their offers.
pub struct Ranking<T>(Vec<Costed<T>>);

/// How long to go on fitting.
pub struct Effort {
    /// The most designs that are tried.
    pub attempts: usize,
    /// The most fitted designs that are compared.
    pub finalists: usize,
}

impl<T: Send> Ranking<T> {
    /// Costs the offers in parallel. `cost` gives the designs that one offer leads to, or none.
    pub fn new<Offer: Send, Designs: IntoIterator<Item = Costed<T>>>(
        offers: impl IntoIterator<Item = Offer>,
        cost: impl Fn(Offer) -> Designs + Sync,
    ) -> Self {
        let offers = offers.into_iter().collect_vec().into_par_iter();
        let mut costed: Vec<_> = offers.flat_map_iter(&cost).collect();
        costed.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self(costed)
    }

    pub fn designs(self) -> impl Iterator<Item = T> {
        self.0.into_iter().map(|(_, design)| design)
    }

    pub fn cheapest(self) -> Option<T> {
        self.designs().next()
    }

    /// Returns the cheapest design, if there is one and its cost is below the one that `rival`
    /// gives.
    pub fn cheaper_than(self, rival: impl FnOnce() -> Option<f64>) -> Option<T> {
        let (cost, design) = self.0.into_iter().next()?;
        (cost < rival()?).then_some(design)
    }

    /// Fits the designs in turn, and returns the one that is cheapest once it is fitted.
    pub fn fit<F>(self, effort: Effort, fit: impl Fn(Costed<T>) -> Option<Costed<F>>) -> Option<F> {
        let mut fitted: Vec<Costed<F>> = Vec::new();
        for design in self.0.into_iter().take(effort.attempts) {
            let is_hopeless = fitted.iter().any(|(cost, _)| *cost <= LEAST_GAIN * design.0);
            if is_hopeless || fitted.len() == effort.finalists {
                break;
            }
            fitted.extend(fit(design));
        }
        fitted.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, design)| design)
    }
}
