//! Chooses partitions for a multipartite table from a floating-point model of their error and size.
//!
//! A *partition* splits the operand's fraction into an index, which selects an initial value, and
//! fields, which each select an offset. A field's table also reads some leading *slope bits*. For
//! each plausible split, slope bits are added greedily until the error fits the allowed interval,
//! the *window*. The error is modelled only at the ends of each binade and where the curvature
//! peaks, which are called *probes*.

use itertools::{Itertools, iproduct};

use crate::analysis::exhaustive;
use crate::exact::lsb_weight;
use crate::kernel::Binade;
use crate::layout::{
    ColumnLayout, MultipartiteLayout, OffsetField, Partition, TableDesign, TableLayout,
};
use crate::spec::{FitWindow, TableRequest};

/// More offset tables than this cost more in adders than they save.
const MAX_FIELDS: u32 = 4;

/// A table reads at most this many fraction bits, because the proof tries every value of them.
const MAX_USED_BITS: u32 = 24;

/// Fields whose widths differ by more than this never give the smallest table.
const MAX_WIDTH_SPREAD: u32 = 2;

/// The factors by which a search lets the worst-case error exceed the window.
const OPTIMISMS: [f64; 6] = [1.0, 1.15, 1.3, 1.5, 1.75, 2.0];

/// About the share of the initial values' bits that compression saves.
const COMPRESSION_SAVING: f64 = 0.25;

/// The share of the tolerance that slope errors may use; the rest covers what the model omits.
const TOLERANCE_USED: f64 = 0.97;

/// Returns the smallest layout for each number of fields, for as long as more fields save bits.
pub fn layouts(request: &TableRequest) -> Vec<TableLayout> {
    let Some(model) = PartitionModel::new(request, 1.0) else { return Vec::new() };
    let mut layouts: Vec<TableLayout> = Vec::new();
    for count in 1..=MAX_FIELDS {
        let (mut best, mut best_size) = (None, f64::INFINITY);
        model.each_split(count, |mut partition| {
            if let Some(size) = model.grow_slopes(&mut partition, best_size) {
                (best, best_size) = (Some(partition), size);
            }
        });
        let Some(next) = best.map(|partition| model.layout(partition)) else { continue };
        if layouts.last().is_some_and(|last| last.bits() <= next.bits()) {
            break;
        }
        layouts.push(next);
    }
    layouts
}

/// Returns partitions that may pass the exhaustive proof even where the model's worst case does not
/// fit. The smallest is first.
pub fn optimistic_partitions(request: &TableRequest) -> Vec<Partition> {
    let mut sized = Vec::new();
    for model in OPTIMISMS.into_iter().filter_map(|by| PartitionModel::new(request, by)) {
        for count in 1..=MAX_FIELDS {
            model.each_split(count, |mut partition| {
                if let Some(size) = model.grow_slopes(&mut partition, f64::INFINITY) {
                    sized.push((size - initial_size(&partition) * COMPRESSION_SAVING, partition));
                }
            });
        }
    }
    sized.sort_by(|a, b| a.0.total_cmp(&b.0).then_with(|| a.1.fields.cmp(&b.1.fields)));
    sized.into_iter().dedup().map(|(_, partition)| partition).collect()
}

/// Estimates the bits of a partition's initial values.
fn initial_size(partition: &Partition) -> f64 {
    partition.entries(partition.index_bits) as f64 * f64::from(partition.sum_bits)
}

/// A probe. It is a place where the error budget is at an extreme.
struct CurveProbe {
    /// The width of the window, less the result truncation's share.
    room: f64,
    /// The magnitudes of the first two derivatives.
    slope: f64,
    curvature: f64,
}

/// The model of the error and the size of partitions, for one request.
struct PartitionModel<'a> {
    request: &'a TableRequest,
    probes: Vec<CurveProbe>,
    /// The largest slope at any probe.
    steepest: f64,
    /// The bits of accuracy that the tightest probe needs.
    accuracy: u32,
    /// The factor by which the worst-case error may exceed the room.
    optimism: f64,
}

impl<'a> PartitionModel<'a> {
    /// Returns `None` if the window leaves no room, or is too narrow for a proof in doubles.
    fn new(request: &'a TableRequest, optimism: f64) -> Option<Self> {
        let window = FitWindow::new(request);
        let probe = |(binade, t): (&Binade, f64)| {
            let at = |order| binade.estimate(order, t).abs();
            let room = window.room(binade, (t, t), lsb_weight(request.output_bits));
            CurveProbe { room: room * optimism, slope: at(1), curvature: 2.0 * at(2) }
        };
        let places =
            request.kernel.binades().iter().flat_map(|binade| {
                [0.0, 1.0].iter().chain(binade.peaks(2)).map(move |&t| (binade, t))
            });
        let probes = places.map(probe).collect_vec();
        let room = probes.iter().map(|probe| probe.room).fold(1.0, f64::min);
        let steepest = probes.iter().map(|probe| probe.slope).fold(0.0, f64::max);
        let accuracy = -room.log2() as u32;
        let usable =
            room > 0.0 && exhaustive::can_judge(request.kernel, request.output_bits.max(accuracy));
        usable.then_some(Self { request, probes, steepest, accuracy, optimism })
    }

    /// Visits the plausible ways to cut the fraction into `count` fields, with no slope bits.
    fn each_split(&self, count: u32, mut visit: impl FnMut(Partition)) {
        let TableRequest { kernel, input_bits, output_bits, .. } = *self.request;
        let cap = |bits: u32| bits.min(input_bits).min(MAX_USED_BITS);
        // These are heuristic ranges around the accuracy, for the bits read, the index and the sum.
        let all_used = cap(self.accuracy.saturating_sub(1))..=cap(self.accuracy + 2);
        let fewest = (self.accuracy / 2).saturating_sub(2);
        let indices = fewest..=(self.accuracy * 2 / 3 + 2).min(self.request.max_index_bits());
        let sums = output_bits.max(self.accuracy + 1)..=output_bits.max(self.accuracy + 4);
        for (index_bits, used, sum_bits) in iproduct!(indices, all_used, sums) {
            let has_no_room =
                |probe: &CurveProbe| self.room_left(probe, used, count, sum_bits) <= 0.0;
            if used < index_bits + count || self.probes.iter().any(has_no_room) {
                continue;
            }
            for boundaries in (index_bits + 1..used).combinations(count as usize - 1) {
                let edges =
                    [index_bits].into_iter().chain(boundaries).chain([used]).tuple_windows();
                let field = |(start, end)| OffsetField { start, width: end - start, slope_bits: 0 };
                let fields = edges.map(field).collect_vec();
                let widths = fields.iter().map(|field| field.width).minmax().into_option();
                if widths.is_some_and(|(min, max)| max - min <= MAX_WIDTH_SPREAD) {
                    visit(Partition {
                        kernel,
                        input_bits,
                        output_bits,
                        index_bits,
                        sum_bits,
                        fields,
                    });
                }
            }
        }
    }

    /// Returns the room that is left for errors in the slopes. The rest goes to ignoring the bits
    /// past `used` and to rounding `count` offsets, which more slope bits cannot help.
    fn room_left(&self, probe: &CurveProbe, used: u32, count: u32, sum_bits: u32) -> f64 {
        let ignored = probe.slope * (lsb_weight(used) - lsb_weight(self.request.input_bits));
        probe.room - (ignored + f64::from(count) * lsb_weight(sum_bits))
    }

    /// Adds slope bits where they buy the most until the error fits. Returns the size, unless it
    /// would reach `limit`.
    fn grow_slopes(&self, partition: &mut Partition, limit: f64) -> Option<f64> {
        let (used, count, sum_bits) =
            (partition.used_bits(), partition.fields.len() as u32, partition.sum_bits);
        // A slope is off by up to half its range over a group, across half a field each way.
        let mismatch = |field: &OffsetField| lsb_weight(field.slope_bits) * field.span() / 2.0;
        // Gives the largest total mismatch that a probe allows. Mismatch times curvature is an
        // error.
        let tolerance = |probe: &CurveProbe| {
            let in_window = self.room_left(probe, used, count, sum_bits);
            // If the noise is below the function's own step, no result can move the wrong way.
            let function_step = probe.slope * lsb_weight(used) * self.optimism;
            let in_order = function_step - f64::from(count + 1) * lsb_weight(sum_bits);
            (if self.request.monotonic { in_window.min(in_order) } else { in_window })
                / probe.curvature
        };
        let tolerance =
            TOLERANCE_USED * self.probes.iter().map(tolerance).fold(f64::INFINITY, f64::min);
        let (index_bits, max_address_bits) = (partition.index_bits, self.request.max_index_bits());
        let initial = initial_size(partition);
        let binades = partition.entries(0) as f64;
        // Gives the bits of a field's table: the width of its largest word, times its number of
        // words.
        let size = |field: &OffsetField| {
            let largest = self.steepest * field.span() / 2.0 / lsb_weight(sum_bits);
            binades * f64::from((largest as u64 | 1).ilog2() + 1)
                / lsb_weight(field.slope_bits + field.width - 1)
        };

        // Start each field at the slope bits that it would need on its own.
        let fields = &mut partition.fields;
        for field in fields.iter_mut() {
            let at_least = ((field.span() / 2.0 / tolerance) as u64 | 1).ilog2();
            field.slope_bits = at_least.min(index_bits);
        }
        // Add one bit at a time, where it removes the most mismatch for each stored bit.
        loop {
            let total = initial + fields.iter().map(size).sum::<f64>();
            if total >= limit
                || fields.iter().any(|field| field.slope_bits + field.width - 1 > max_address_bits)
            {
                return None;
            }
            if fields.iter().map(mismatch).sum::<f64>() <= tolerance {
                return Some(total);
            }
            let worth = |field: &OffsetField| mismatch(field) / size(field);
            let growable = fields.iter_mut().filter(|field| field.slope_bits < index_bits);
            growable.max_by(|a, b| worth(a).total_cmp(&worth(b)))?.slope_bits += 1;
        }
    }

    /// Builds the layout of a partition, with each column's range estimated from its extreme
    /// entries.
    fn layout(&self, partition: Partition) -> TableLayout {
        let window = FitWindow::new(self.request);
        let entries = partition.entries(partition.index_bits);
        // An initial value is the function in the middle of its entry, moved to the middle of the
        // window, plus half an ulp for the result's truncation.
        let per_binade = 1 << partition.index_bits;
        let ends =
            (0..entries).step_by(per_binade).flat_map(|first| [first, first + per_binade - 1]);
        let ends = ends.map(|entry| {
            let (binade, start) = partition.operand(entry, partition.index_bits);
            let middle = binade.estimate(0, start + lsb_weight(partition.index_bits + 1));
            let (lo, hi) = window.limits(middle, middle);
            ((middle + (lo + hi + lsb_weight(partition.output_bits)) / 2.0)
                / lsb_weight(partition.sum_bits)) as i128
        });
        let (least, greatest) = ends.minmax().into_option().expect("a table has entries");
        let initial = ColumnLayout::spanning(entries, least, greatest);
        let column = |&field: &OffsetField| {
            let half = 1 << (field.width - 1);
            // The extremes are in the first or last group of a binade.
            let groups = iproduct!(0..partition.entries(0), [0, (1 << field.slope_bits) - 1]);
            let groups = groups.map(|(binade, group)| (binade << field.slope_bits) + group);
            let words = iproduct!(groups, [0, half - 1])
                .map(|(group, distance)| partition.word(field, group * half + distance));
            let (min, max) = words.minmax().into_option().expect("a table has words");
            ColumnLayout::spanning(
                partition.entries(field.slope_bits) * half,
                min.into(),
                max.into(),
            )
        };
        let columns = [initial].into_iter().chain(partition.fields.iter().map(column)).collect();
        let design = MultipartiteLayout { partition, columns };
        TableLayout::new(self.request, TableDesign::Multipartite(design))
    }
}
