//! Fills a partition, and proves its error by trying both ends of every cell.

use itertools::Itertools;
use rayon::prelude::*;

use super::model::gambles;
use super::{Field, Multipartite, Partition};
use crate::smooth::{exact_step, step};
use crate::table::Fitted;
use crate::trial::Extremes;
use crate::window::{Errors, Target};
use crate::{Column, Design, Dyadic, Interval, Request, TableError};

/// The search for the smallest table fills in this many of the partitions that pass a first look.
const FINALISTS: usize = 12;

/// And it stops once it has tried this many cells.
const EFFORT: usize = 1 << 26;

pub(crate) fn fit(request: &Request, partition: &Partition) -> Result<Fitted, TableError> {
    let (target, last_sum) = (Target::new(request), partition.last_sum());
    let words = |&field: &Field| {
        let addresses = 0..partition.entries(field.slope_bits + field.width - 1);
        addresses.map(|address| partition.word(field, address)).collect_vec()
    };
    let words = partition.fields.iter().map(words).collect_vec();
    let operands = |entry| partition.operands(entry, |i, address| words[i][address]);

    let entries = partition.entries(partition.index_bits);
    let ends = target.ends();
    let initial = |entry: usize| {
        let [least, best, greatest] = last_sum.leeway(&target, operands(entry))?;
        let passes_an_end = |&value: &i64| {
            let mut results = operands(entry).map(|(tail, _)| last_sum.result(value, tail));
            request.monotonic
                && (entry == 0 || entry == entries - 1)
                && !results.all(|r| ends.contains(&r))
        };
        let nearest_first = (best..=greatest).interleave((least..best).rev());
        Some(nearest_first.take(256).find(|value| !passes_an_end(value)).unwrap_or(best) as u64)
    };
    let initial: Option<Vec<u64>> = (0..entries).into_par_iter().map(initial).collect();
    let initial = initial.ok_or_else(|| request.missed())?;

    let errors = |(entry, &value): (usize, &u64)| last_sum.errors(value as i64, operands(entry));
    let each: Vec<Errors> = initial.par_iter().enumerate().map(errors).collect();
    let results = initial.iter().enumerate().flat_map(|(entry, &value)| {
        operands(entry).map(move |(tail, _)| last_sum.result(value as i64, tail))
    });
    let falls = request.function.is_decreasing();
    let in_order =
        |(a, b): (i64, i64)| ends.contains(&a) && ends.contains(&b) && (a == b || (a > b) == falls);
    let monotonic = results.tuple_windows().all(in_order);

    let design = Multipartite {
        partition: partition.clone(),
        initial: Column::stored(&initial, request.smallest),
        offsets: words.iter().map(|words| Column::stored(words, false)).collect(),
        errors: each.iter().map(|errors| errors.absolute.rounded_out(24)).collect(),
    };
    Fitted::new(request, Design::Multipartite(design), each, monotonic, true)
}

/// Tries partitions from the smallest up, beyond what the worst case allows.
pub(crate) fn smallest(request: &Request) -> Vec<Fitted> {
    let target = Target::new(request);
    // The first entries of a binade are the hardest, so most partitions fail there at once.
    let promising = |partition: &Partition| {
        let word = |i: usize, address| partition.word(partition.fields[i], address);
        let entries = partition.entries(partition.index_bits);
        let hardest = (0..entries).step_by(1 << partition.index_bits).chain([entries - 1]);
        hardest.flat_map(|first| (first..entries).take(16)).all(|entry| {
            partition.last_sum().leeway(&target, partition.operands(entry, word)).is_some()
        })
    };
    let (mut found, mut effort) = (Vec::new(), 0);
    for (_, partition) in gambles(request).iter().filter(|(_, partition)| promising(partition)) {
        found.extend(fit(request, partition));
        effort += partition.entries(partition.used_bits());
        if found.len() == FINALISTS || effort >= EFFORT {
            break;
        }
    }
    found
}

impl Partition {
    /// The tail and the exact result at both ends of each cell under one initial value. Both
    /// errors peak there, since a cell has one result and the function is monotonic.
    fn operands(
        &self,
        entry: usize,
        word: impl Fn(usize, usize) -> u64,
    ) -> impl Iterator<Item = (i64, f64)> {
        let (used, falls) = (self.used_bits(), self.function.is_decreasing());
        // Rounded up if the operand is too long for a float.
        let last = step(used) - if self.input_bits <= 50 { step(self.input_bits) } else { 0.0 };
        let cells = entry << (used - self.index_bits)..(entry + 1) << (used - self.index_bits);
        cells.flat_map(move |cell| {
            let (tail, (binade, start)) = (self.tail(cell, falls, &word), self.operand(cell, used));
            let ends = [start, start + last].into_iter().take(if last == 0.0 { 1 } else { 2 });
            ends.map(move |t| (tail, binade.estimate(0, t)))
        })
    }
}

impl Multipartite {
    pub(crate) fn budget(&self) -> Vec<(String, Interval)> {
        let partition = &self.partition;
        let beyond = |entry: usize| {
            let (initial, mut errors) = (self.initial.get(entry) as i64, Extremes::NONE);
            for (tail, exact) in
                partition.operands(entry, |i, address| self.offsets[i].get(address))
            {
                errors.add((initial + tail) as f64 * step(partition.sum_bits) - exact);
            }
            errors.enclosure()
        };
        let sum =
            (0..self.initial.entries).into_par_iter().map(beyond).reduce_with(|a, b| a.hull(&b));
        let lost = exact_step(partition.sum_bits) - exact_step(partition.output_bits);
        vec![
            (
                "approximation and rounding of the entries".into(),
                sum.expect("entries").rounded_out(24),
            ),
            ("result truncation".into(), Interval::new(lost, Dyadic::zero())),
        ]
    }
}
