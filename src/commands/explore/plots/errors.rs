//! Plots how a unit's error varies across the range of its operand, and how many correct bits each
//! iteration gains. Each unit is a `Point` of `quorad explore`, and its `style` is its kind of
//! method, such as Newton's.
//!
//! The operand's range is divided into bins, and a point holds the lowest and highest error seen in
//! each. The report sorts its points by accuracy, finest first, and then by area.

use super::layout::{Panels, WIDTH, colour, titled};
use crate::commands::explore::chart::{
    Axis, LabelSide, Labeller, Panel, Plot, Rectangle, circle, path, power_of_two, text,
};
use crate::commands::explore::report::ExploreReport;
use itertools::Itertools;
use quorad_sim::explore::{Point, Profile};

const RANGE_KEY: &str = "The band holds the errors seen; the dashed lines are the proved bound.";

/// Plots a panel for each accuracy, with the errors of its smallest unit on the Pareto front. If
/// none of its units is on the front, the smallest of them is shown.
pub fn across_the_range(report: &ExploreReport) -> Plot {
    // The panels start 54 pixels down, below the title and the key, in rows of 210 pixels.
    let grid = Panels::new(report.by_accuracy().count(), 54.0, 210.0);
    let panels = report.by_accuracy().enumerate().map(|(index, points)| {
        let point = points.iter().find(|point| point.pareto).unwrap_or(&points[0]);
        let heading = format!("{}: unit {}", point.accuracy, point.id);
        error_band(grid.rectangle(index), &heading, point, &report.exploration.profile)
    });
    let key = format!("The smallest unit of each accuracy. {RANGE_KEY}");
    let body = text((18.0, 50.0), "muted", &key) + &panels.collect::<String>();
    titled(format!("{}: error across the input range", report.title), grid.height, &body)
}

/// Plots the correct bits after each iteration, with a panel for each method.
pub fn by_iteration(report: &ExploreReport) -> Plot {
    // Of the units that iterate, keep those of the finest accuracy. Of those, keep the first, and
    // so the smallest, for each method and number of iterations.
    let iterating = report.points().iter().filter(|point| point.bits_by_iteration.len() > 1);
    let finest = iterating.clone().next().map(|point| &point.accuracy);
    let chosen = iterating.filter(|point| Some(&point.accuracy) == finest);
    let chosen = chosen.unique_by(|point| (point.style, point.bits_by_iteration.len()));
    let chosen = chosen.sorted_by_key(|point| point.style).collect_vec();
    let styles = chosen.chunk_by(|a, b| a.style == b.style).collect_vec();
    let grid = Panels::new(styles.len(), 54.0, 310.0);
    let panels = styles.iter().enumerate().map(|(index, points)| {
        convergence(grid.rectangle(index), points[0].style.title(), points, &chosen)
    });
    let key = finest.map_or("None of these units refines a seed.".to_owned(), |accuracy| {
        format!("The smallest {accuracy} unit with each number of iterations. A last step keeps only the bits that the result needs.")
    });
    let body = text((18.0, 50.0), "muted", &key) + &panels.collect::<String>();
    titled(format!("{}: bits gained by each iteration", report.title), grid.height + 8.0, &body)
}

/// Plots one point's errors across the range and, if it has a seed, its bits after each iteration.
pub fn of_point(report: &ExploreReport, point: &Point) -> Plot {
    let grid = Panels::new(2, 0.0, 220.0);
    let mut body = error_band(
        grid.rectangle(0),
        "Errors seen, and the proved bound",
        point,
        &report.exploration.profile,
    );
    if !point.bits_by_iteration.is_empty() {
        body += &convergence(grid.rectangle(1), "Bits by iteration", &[point], &[point]);
    }
    let title = format!("The errors of unit {}. {RANGE_KEY}", point.id);
    Plot { title, size: (WIDTH, grid.height), body }
}

/// Makes the operand's log2 axis. The ranges [1, 2] and [1, 4] get ticks at plain values, and any
/// other gets them at powers of two, in at most about six steps.
fn operand_axis(profile: &Profile) -> Axis {
    let (low, high) = (profile.log2_low, profile.log2_high);
    let tick = |x: f64| (x.log2(), x.to_string());
    let ticks = match (low, high) {
        (0, 1) => [1.0, 1.25, 1.5, 1.75, 2.0].map(tick).to_vec(),
        (0, 2) => [1.0, 1.5, 2.0, 3.0, 4.0].map(tick).to_vec(),
        _ => {
            let step = ((high - low) as u32).div_ceil(6).next_power_of_two() as i32;
            let powers = (low..=high).filter(|power| power % step == 0);
            powers.map(|power| (power.into(), power_of_two(power))).collect()
        }
    };
    let label = format!("operand {}", profile.operand);
    Axis { low: low.into(), high: high.into(), ticks, label }
}

/// Draws the errors that were seen as a band, between two lines for the proved bound.
fn error_band(rectangle: Rectangle, heading: &str, point: &Point, profile: &Profile) -> String {
    let bound = point.error_bound_ulp;
    // The axis reaches 15% past the bound. An exact unit's axis still needs a length.
    let reach = if bound > 0.0 { 1.15 * bound } else { 1.0 };
    let y = Axis::linear(-reach, reach, 6.0, 0.0, "error, ulp");
    let panel = Panel { rectangle, x: operand_axis(profile), y };
    let bins = point.error_profile.iter().enumerate().collect_vec();
    // The band has a gap at each bin whose results are all out of range.
    let runs = bins.split(|(_, errors)| errors.is_none()).filter(|run| !run.is_empty());
    let bands = runs.map(|run| {
        // Traces one edge of the band as a staircase: side 0 is the lowest errors, and 1 the
        // highest.
        let edge = |side: usize| {
            let bins = run.iter().filter_map(|&(bin, errors)| Some((bin, errors.as_ref()?[side])));
            let ends = bins.flat_map(|(bin, error)| [bin, bin + 1].map(|end| (end, error)));
            ends.map(|(end, error)| panel.at(profile.edge(end), error.into())).collect_vec()
        };
        let (lower, upper) = (edge(0), edge(1));
        let outline = lower.iter().chain(upper.iter().rev()).chain(&lower[..1]);
        path(outline.copied(), &format!("band {}", colour(point.style)))
    });
    let bounds = [bound, -bound].map(|error| panel.level(error, "bound")).concat();
    panel.frame(heading) + &bands.collect::<String>() + &bounds
}

/// Draws a line of correct bits for each of `points`. The axes are sized for all the points of
/// `scope`, so that neighbouring panels have the same scale.
fn convergence(rectangle: Rectangle, heading: &str, points: &[&Point], scope: &[&Point]) -> String {
    let steps = scope.iter().map(|point| point.bits_by_iteration.len()).max().unwrap_or(1);
    let most_bits =
        scope.iter().flat_map(|point| point.bits_by_iteration.clone()).fold(1.0, f64::max);
    let name = |step| if step == 0 { "seed".to_owned() } else { format!("{step}") };
    let ticks = (0..steps).map(|step| (step as f64, name(step))).collect();
    let x = Axis { low: -0.6, high: steps as f64 - 0.6, ticks, label: "iteration".to_owned() };
    let y = Axis::linear(0.0, 1.2 * most_bits, 7.0, 1.0, "correct bits, proved");
    let panel = Panel { rectangle, x, y };

    // Gives the position in pixels, and the correct bits, of each of a point's steps.
    let line = |point: &&Point| {
        let bits = point.bits_by_iteration.iter().enumerate();
        bits.map(|(step, &bits)| (panel.at(step as f64, bits), bits)).collect_vec()
    };
    let lines = points.iter().map(line).collect_vec();
    let mut labeller =
        Labeller::around(lines.iter().flatten().map(|&(at, _)| at), LabelSide::Above);
    let (mut body, mut labels) = (panel.frame(heading), String::new());
    for (point, line) in points.iter().zip(&lines) {
        let colour = colour(point.style);
        body += &path(line.iter().map(|&(at, _)| at), &format!("line {colour}"));
        for &(at, bits) in line {
            body += &circle(at, 4.5, &format!("front {colour}"));
            labels.extend(labeller.label(at, &format!("{:.1}", (bits * 10.0).floor() / 10.0)));
        }
        // If the plot has several units, name each one above the end of its line.
        if let (Some(&((x, y), _)), [_, _, ..]) = (line.last(), scope) {
            labels.extend(labeller.put((x, y - 24.0), "muted", &format!("unit {}", point.id)));
        }
    }
    body + &labels
}
