//! Lists the table layouts that a quotient or a root could use, either as a *seed* (a first
//! estimate that an iteration refines) or as the result itself. Each seed is built on its own to
//! measure its size and delay, and one that is both larger and no faster than another is left out.

use super::shapes::{HalfBits, Side};
use crate::arch::schedule::Schedule;
use crate::bound::Window;
use crate::build::Circuit;
use crate::datapath::ResourceBudget;
use crate::datapath::method::Power;
use crate::datapath::real::Address;
use crate::datapath::shell::RoundingSpec;
use crate::datapath::table::{PlannedTable, table_result};
use crate::spec::{Accuracy, Arch, Family, Optimize, Options};
use crate::target::Device;
use itertools::Itertools;
use quorad_tables::{Dyadic, Interval, Measure, TableRequest, layouts, squarer_layouts};
use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

/// The widest operand for which a table is asked to be monotonic.
const MONOTONIC_BITS: u32 = 24;

/// Tables that are laid out, but not fitted.
type Layouts = Vec<PlannedTable>;

/// A seed's layout, with the estimates for a circuit that holds only that table.
struct MeasuredSeed {
    layout: PlannedTable,
    /// Its size in LUT equivalents, or in bits under `--optimize table`.
    size: f64,
    delay_ns: f64,
}

/// The source of table layouts for one function on one format. It caches the seeds that it finds.
pub struct Seeds<'a> {
    options: &'a Options,
    spec: &'a RoundingSpec,
    power: Power,
    device: Device,
    cache: Mutex<HashMap<(HalfBits, Side), Layouts>>,
}

impl<'a> Seeds<'a> {
    pub fn new(options: &'a Options, spec: &'a RoundingSpec, power: Power) -> Self {
        Self { options, spec, power, device: Device::for_options(options), cache: Mutex::default() }
    }

    /// Whether a table that is the result itself should be monotonic.
    pub fn wants_monotonic(&self) -> bool {
        let input_bits = self.spec.operand_bits();
        self.options.accuracy == Accuracy::Faithful
            && self.power.kernel().is_some()
            && input_bits <= self.spec.bits.min(MONOTONIC_BITS)
    }

    /// Returns the layouts of tables that are accurate enough to need no refinement.
    pub fn results(&self, monotonic: bool) -> Layouts {
        let Some(kernel) = self.power.kernel() else { return Vec::new() };
        let Window { lsb, errors: window } = self.spec.window(self.power.leading());
        let request = |family| TableRequest {
            kernel,
            measure: Measure::Absolute,
            monotonic,
            ..self.request(family, lsb.unsigned_abs(), &window)
        };
        // Here a squarer would be one multiplier in three, so only latency is worth it.
        let may_square = self.options.optimize == Optimize::Latency;
        self.families().flat_map(|family| layouts_for(request(family), may_square)).collect()
    }

    /// Returns the layouts of seeds for 1/x or 1/sqrt(x) whose relative error is at most
    /// 2^(-precision/2), and lies on the given `side` of zero.
    pub fn inverses(&self, precision: HalfBits, side: Side) -> Layouts {
        // The lock is not held during the search, so that other threads can search too.
        let cache = || self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(layouts) = cache().get(&(precision, side)) {
            return layouts.clone();
        }
        let whole_bits = precision.div_ceil(2);
        // The largest error is 2^-whole_bits. For an odd precision it is multiplied by 181/128,
        // which is just under sqrt(2).
        let largest_error =
            Dyadic::new(if precision % 2 == 1 { 181 } else { 128 }, -(whole_bits as i32) - 7);
        // A one-sided error stays at least this far from zero, so that truncating the residual
        // cannot change its sign.
        let smallest_error = largest_error.scaled(-7);
        let window = match side {
            Side::Low => Interval::new(-largest_error, -smallest_error),
            Side::High => Interval::new(smallest_error, largest_error),
            Side::Both => Interval::new(-&largest_error, largest_error),
        };
        // The output has three bits more than the precision, which makes the table easier to fit.
        // It has two if the table is a plain lookup, or if a third bit would need another
        // multiplier.
        let width = whole_bits + 2 + u32::from(side != Side::Low);
        let spills = self
            .device
            .multiplier
            .is_some_and(|(a, b)| width.is_multiple_of(a) || width.is_multiple_of(b));
        let by_size = |a: &MeasuredSeed, b: &MeasuredSeed| a.size.total_cmp(&b.size);
        // A seed's squarer is one multiplier among the iteration's many, so it may pay in a balanced
        // pipeline too.
        let may_square = match self.options.optimize {
            Optimize::Latency => true,
            Optimize::Balanced => self.options.arch == Arch::Pipelined,
            Optimize::Area | Optimize::Table => false,
        };
        let smallest = |family| {
            let guard_bits = if spills || family == Family::Table { 2 } else { 3 };
            let request = self.request(family, whole_bits + guard_bits, &window);
            let seeds = layouts_for(request, may_square).map(|layout| self.measure(layout));
            // A squarer makes a quadratic table larger but faster, so the smallest layout is kept
            // both with and without one. When latency is optimized, more segments may pay too,
            // since they shorten the products.
            seeds.sorted_by(by_size).unique_by(|MeasuredSeed { layout, .. }| {
                (layout.has_squarer(), self.device.optimizes_latency.then(|| layout.bits()))
            })
        };
        // A larger table is kept only if it is faster than all the smaller ones.
        let (mut kept, mut fastest) = (Vec::new(), f64::INFINITY);
        for seed in self.families().flat_map(smallest).sorted_by(by_size) {
            if seed.delay_ns < fastest {
                fastest = seed.delay_ns;
                kept.push(seed.layout);
            }
        }
        cache().insert((precision, side), kept.clone());
        kept
    }

    fn families(&self) -> impl Iterator<Item = Family> {
        let pinned = self.options.table_family();
        Family::OFFERED.into_iter().filter(move |&family| pinned.is_none_or(|only| only == family))
    }

    /// Returns a request for a seed whose relative error lies in `window`.
    fn request(&self, family: Family, output_bits: u32, window: &Interval) -> TableRequest {
        TableRequest {
            kernel: self.power.seed_kernel(),
            family,
            input_bits: self.spec.operand_bits(),
            output_bits,
            measure: Measure::Relative,
            window: window.clone(),
            multiplier: self.device.multiplier,
            monotonic: false,
            smallest: self.options.optimize == Optimize::Table,
            segments: self.options.segments,
        }
    }

    /// Builds a table on its own, and estimates its size and delay.
    fn measure(&self, layout: PlannedTable) -> MeasuredSeed {
        let circuit = Circuit::new(self.device.clone());
        let fraction = circuit.input("fraction", layout.input_bits());
        let odd = layout.kernel().has_parity().then(|| circuit.input("odd", 1));
        let Address { fraction, odd } = Address { fraction, odd }.within(self.spec.promise);
        circuit.output("y", table_result(&layout, fraction, odd).bits);
        let graph = ResourceBudget::of(self.options).fit(circuit.finish().pruned(), &self.device);
        let size = match self.options.optimize {
            Optimize::Table => layout.bits() as f64,
            _ => self.device.size(&graph.nodes).into(),
        };
        // With every node in stage 0, the clock period is the whole delay.
        let delay_ns = Schedule::one_stage(&graph, &self.device).period_ns;
        MeasuredSeed { layout, size, delay_ns }
    }
}

/// The layouts for a request. With `may_square` they include quadratics with a squarer, which spends
/// a multiplier to save time.
fn layouts_for(request: TableRequest, may_square: bool) -> impl Iterator<Item = PlannedTable> {
    let with_squarer = if may_square { squarer_layouts(&request) } else { Vec::new() };
    layouts(&request).into_iter().chain(with_squarer).map(PlannedTable::unfitted)
}
