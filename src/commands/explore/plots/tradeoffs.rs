//! Draws the scatter plots that compare the points of `quorad explore` by their error, latency and
//! cost. A point is one variant of the unit, and its cost is its whole area counted as LUTs.
//!
//! A mark's colour shows the kind of method (`Style`), its shape the architecture, and its fill
//! whether it is on the Pareto front.

use super::layout::{Panels, WIDTH, colour, titled};
use crate::commands::explore::chart::{
    Axis, LabelSide, Labeller, Panel, Plot, Xy, circle, diamond, label_width, path, power_of_two,
    square, text,
};
use crate::commands::explore::columns::{estimated_cells, ulps};
use crate::commands::explore::report::ExploreReport;
use itertools::Itertools;
use maud::{PreEscaped, html};
use quorad_sim::explore::Point;

const LATENCY: &str = "latency, cycles";
const COST: &str = "estimated area, as LUTs";
/// The log2 at which an error of 0 is plotted. It is one below that of correct rounding, whose
/// error is 2^-1 ulp.
const EXACT_LEVEL: f64 = -2.0;

fn latency(point: &Point) -> f64 {
    point.latency.into()
}

/// Returns a point's cost, which is at least 1 so that it has a logarithm.
fn cost(point: &Point) -> f64 {
    point.estimates.cost.max(1).into()
}

/// Returns the log2 of a point's proved error.
fn error_level(point: &Point) -> f64 {
    if point.error_bound_ulp > 0.0 { point.error_bound_ulp.log2() } else { EXACT_LEVEL }
}

/// Returns the least and the greatest value of `figure` among the points.
fn range(points: &[Point], figure: impl Fn(&Point) -> f64) -> (f64, f64) {
    points.iter().map(figure).minmax().into_option().unwrap_or((1.0, 1.0))
}

/// Returns the axis for latency, and the function that places a point on it. The axis is
/// logarithmic if a few slow units would otherwise crowd the rest into a corner.
fn latency_axis(points: &[Point], ticks: usize) -> (Axis, fn(&Point) -> f64) {
    match range(points, latency) {
        (low, high) if low > 0.0 && high > 4.0 * low => {
            let mut axis = Axis::logarithmic((low, high), ticks + 2, LATENCY);
            axis.ticks.retain(|(_, cycles)| !cycles.contains('.'));
            (axis, |point| latency(point).log2())
        }
        (low, high) => {
            // The left margin is doubled, because labels go to the left of their marks.
            let margin = 0.4 + 0.06 * (high - low);
            (Axis::linear(low - 2.0 * margin, high + margin, ticks as f64, 1.0, LATENCY), latency)
        }
    }
}

/// Plots the proved error against latency on the left, and against cost on the right. The two
/// panels share a logarithmic axis of error.
pub fn error_against_latency_and_cost(report: &ExploreReport) -> Plot {
    let points = report.points();
    let (least, most) = range(points, error_level);
    // Stretch the axis below 1 ulp. Correctly rounded and faithful units are only a factor of two
    // apart, and would be crowded together on an axis that reaches large errors.
    let stretch = (most / 5.0).max(1.0);
    let stretched = |log2: f64| if log2 < 0.0 { log2 * stretch } else { log2 };
    let error = |point: &Point| stretched(error_level(point));
    let (low, high) = (stretched(least.floor()), most.ceil().max(0.0));
    // Put a tick at 1/2 ulp, and then from 1 ulp upward in at most eight steps.
    let step = (high / 8.0).max(1.0).log2().ceil().exp2() as usize;
    let ticks = [-1].into_iter().chain((0..=high as i32).step_by(step));
    let ticks = ticks.map(|power| (stretched(power.into()), power_of_two(power)));
    let has_exact = points.iter().any(|point| point.error_bound_ulp == 0.0);
    let ticks = ticks.chain(has_exact.then(|| (stretched(EXACT_LEVEL), "0".to_owned())));
    let (ticks, pad) = (ticks.filter(|(at, _)| *at >= low).collect(), 0.07 * (high - low).max(1.0));
    let y = Axis { low: low - pad, high: high + pad, ticks, label: "proved error, ulp".to_owned() };

    // Draw the two panels side by side. Their corners and their size are in pixels.
    let (x, cycles) = latency_axis(points, 10);
    let size = (352.0, 310.0);
    let area = Axis::logarithmic(range(points, cost), 8, COST);
    let right = Panel { rectangle: ((452.0, 72.0), size), x: area, y: y.bare() };
    let left = Panel { rectangle: ((76.0, 72.0), size), x, y };
    let mut body = legend(points) + &left.frame("") + &right.frame("");
    // Latencies are whole numbers and often coincide, so the left panel shifts methods apart by 2.5
    // pixels.
    body += &scatter(&left, points, |p| (cycles(p), error(p)), 2.5);
    body += &scatter(&right, points, |p| (cost(p).log2(), error(p)), 0.0);

    // Each accuracy is named at the right edge, at least one line above the name before it.
    let mut label_y = f64::INFINITY;
    for group in report.by_accuracy() {
        let (from, to) = range(group, error);
        let (x, y) = right.at(right.x.high, (from + to) / 2.0);
        label_y = y.min(label_y - 13.0);
        body += &text((x + 10.0, label_y + 4.0), "", &group[0].accuracy);
    }
    titled(format!("{}: error against latency and area", report.title), 428.0, &body)
}

/// Plots cost against latency in a panel for each accuracy, and numbers the points of the front.
pub fn cost_against_latency(report: &ExploreReport) -> Plot {
    let grid = Panels::new(report.by_accuracy().count(), 54.0, 250.0);
    let mut body = legend(report.points());
    for (index, points) in report.by_accuracy().enumerate() {
        let (x, cycles) = latency_axis(points, 6);
        let y = Axis::logarithmic(range(points, cost), 7, COST);
        let panel = Panel { rectangle: grid.rectangle(index), x, y };
        body += &panel.frame(&points[0].accuracy);
        body += &scatter(&panel, points, |p| (cycles(p), cost(p).log2()), 0.0);
        let pixels = |point| panel.at(cycles(point), cost(point).log2());
        let mut labeller = Labeller::around(points.iter().map(pixels), LabelSide::Below);
        for point in points.iter().filter(|point| point.pareto) {
            body.extend(labeller.label(pixels(point), &point.id.to_string()));
        }
    }
    let title = format!("{}: area against latency, with the front numbered", report.title);
    titled(title, grid.height, &body)
}

/// Draws a mark for each point, and a staircase through those that are Pareto-optimal in this
/// panel's two quantities. `coordinates` places a point on the axes. `dodge` shifts Newton's marks
/// left and Goldschmidt's right by that many pixels, so that they do not hide one another.
fn scatter(
    panel: &Panel,
    points: &[Point],
    coordinates: impl Fn(&Point) -> Xy,
    dodge: f64,
) -> String {
    // From left to right, the staircase steps down at each point that is lower than all before it.
    let mut stairs: Vec<Xy> = Vec::new();
    let leftmost_first = |a: &Xy, b: &Xy| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1));
    for (x, y) in points.iter().map(&coordinates).sorted_by(leftmost_first) {
        match stairs.last() {
            Some(&(_, best)) if y < best => stairs.extend([(x, best), (x, y)]),
            Some(_) => {}
            None => stairs.push((x, y)),
        }
    }
    // The front is drawn last, so that it lies on top.
    let marks = points.iter().sorted_by_key(|point| point.pareto).map(|point| {
        let (x, y) = coordinates(point);
        let (x, y) = panel.at(x, y);
        // The styles are, in order: direct, Newton, Goldschmidt and recurrence.
        let x = x + dodge * [0.0, -1.0, 1.0, 0.0][point.style as usize];
        let shape = mark((x, y), &point.arch, point.pareto, &colour(point.style));
        let mark = html! { g data-unit=(point.id) { title { (tip(point)) } (PreEscaped(shape)) } };
        mark.into_string() + "\n"
    });
    let stairs = path(stairs.into_iter().map(|(x, y)| panel.at(x, y)), "stairs");
    stairs + &marks.collect::<String>()
}

/// Draws one mark, whose shape shows the architecture. Marks of the front are larger.
fn mark(at: Xy, arch: &str, is_front: bool, colour: &str) -> String {
    let (radius, kind) = if is_front { (5.0, "front") } else { (3.0, "beaten") };
    let shape = match arch {
        "shared" => diamond,
        "iterative" => square,
        _ => circle,
    };
    shape(at, radius, &format!("{kind} {colour}"))
}

/// Returns the text that shows when the pointer is over a mark.
fn tip(point: &Point) -> String {
    let Point { id, latency, command, .. } = point;
    let (error, cells) = (ulps(point.error_bound_ulp), estimated_cells(point));
    format!("{id}: {error} ulp, latency {latency}, {cells}\n{command}")
}

/// Draws one line that explains the colours and shapes that these points use.
fn legend(points: &[Point]) -> String {
    const PIPELINED: &str = "pipelined";
    // An entry is the arguments of `mark` after the position, and the text beside that mark.
    let styles = points.iter().map(|point| point.style).sorted().dedup();
    let mut entries =
        styles.map(|style| (PIPELINED, true, colour(style), style.title())).collect_vec();
    let mut add = |arch, is_front, words| entries.push((arch, is_front, "neutral".into(), words));
    add(PIPELINED, true, "Pareto front");
    if points.iter().any(|point| !point.pareto) {
        add(PIPELINED, false, "Beaten by another");
    }
    for (arch, words) in [("shared", "One shared multiplier"), ("iterative", "Iterative")] {
        if points.iter().any(|point| point.arch == arch) {
            add(arch, true, words);
        }
    }
    // Narrow the gaps between entries if the line would not fit otherwise. Each text gets 5% more
    // room than its estimated width.
    let room =
        WIDTH - 24.0 - entries.iter().map(|(.., words)| 1.05 * label_width(words)).sum::<f64>();
    let gap = (room / entries.len() as f64).min(36.0);
    let (mut x, mut body) = (24.0, String::new());
    for (arch, is_front, colour, words) in entries {
        body += &(mark((x, 48.0), arch, is_front, &colour) + &text((x + 11.0, 52.0), "", words));
        x += gap + 1.05 * label_width(words);
    }
    body
}
