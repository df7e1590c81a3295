//! Lays out the report of `quorad explore` as one HTML page, which loads no other file. A point is
//! one variant of the unit, and the front is the set of Pareto-optimal points.
//!
//! The page has an overview, and a card for each point that shows when its link is followed. It can
//! be read without its script, which adds sorting, copying and clicks on the plots.

use super::chart::STYLE;
use super::columns::{self, estimated_cells, ulps};
use super::plots;
use super::report::ExploreReport;
use itertools::Itertools;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use quorad_hdl::Speed;
use quorad_sim::explore::Point;

/// The content security policy, which allows only the page's inline style and script.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

pub fn html(report: &ExploreReport) -> String {
    let title = format!("Trade-offs for {}", report.title);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="color-scheme" content="light dark";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (title) }
                style { (PreEscaped(STYLE)) (PreEscaped(include_str!("page.css"))) }
            }
            body {
                main { h1 { (title) } (overview(report)) }
                @for point in report.points() { (card(report, point)) }
                script { (PreEscaped(include_str!("page.js"))) }
            }
        }
    };
    page.into_string() + "\n"
}

/// Lays out the summary, the recommended points, the table, and the plots of all the points.
fn overview(report: &ExploreReport) -> Markup {
    let [tradeoffs, area, errors, iterations] = plots::overview(report).map(|plot| plot.inline());
    let scores = match report.base.speed {
        Speed::Latency(_) => "proved error, interval, area and clock",
        _ => "proved error, latency, interval and area",
    };
    html! {
        p {
            (report.summary()) ". A unit is on the front if no other beats it in one of " (scores)
            " without losing in another. Click a card, a point or a row for its command and its own plots."
        }
        nav {
            @for (names, point) in report.picks() {
                a href={ "#unit-" (point.id) } {
                    b { (names) ": unit " (point.id) } (guarantees(point)) br; (estimate(point))
                    (command(point))
                }
            }
        }
        figure { (tradeoffs) }
        figure { (area) }
        h2 { "The units" }
        input type="checkbox" id="all"; " "
        label for="all" { "Also list the units that are beaten" }
        div class="scroll" { (table(report)) }
        ul { @for note in report.notes() { li { (note) } } }
        figure { (errors) }
        figure { (iterations) }
        footer { "Made by quorad " (env!("CARGO_PKG_VERSION")) "." }
    }
}

fn guarantees(Point { error_bound_ulp, latency, interval, .. }: &Point) -> String {
    format!("{} ulp proved, latency {latency}, interval {interval}", ulps(*error_bound_ulp))
}

fn estimate(point: &Point) -> String {
    format!("about {}, {} MHz", estimated_cells(point), point.estimates.mhz)
}

fn command(point: &Point) -> Markup {
    html! { code { "quorad gen " (point.command) } }
}

/// Lays out a row for each point, under a row of column groups and a row of headings.
fn table(report: &ExploreReport) -> Markup {
    let columns = columns::shown(&report.points().iter().collect_vec());
    // The script sorts the rows by this number. A missing value sorts last.
    let sort_key =
        |value: Option<f64>| value.map_or(f32::MAX, |value| (value as f32).min(f32::MAX));
    html! {
        table {
            thead {
                tr {
                    td {}
                    @for group in columns.chunk_by(|a, b| a.group == b.group) {
                        th colspan=(group.len()) scope="colgroup" { (group[0].group) }
                    }
                    td {}
                }
                tr {
                    th scope="col" { button { "unit" } }
                    @for column in &columns { th scope="col" { button { (column.heading) } } }
                    th scope="col" { "options of its own" }
                }
            }
            tbody {
                @for point in report.points() {
                    tr data-unit=(point.id) class=(if point.pareto { "front" } else { "beaten" }) {
                        td data-value=(point.id) { a href={ "#unit-" (point.id) } { (point.id) } }
                        @for column in &columns {
                            td data-value=(sort_key((column.value)(point))) { (column.cell(point)) }
                        }
                        td { @for option in report.distinct_options(point) { code { (option) } " " } }
                    }
                }
            }
        }
    }
}

/// Lays out one point's details: its method, costs and cycles, its command and its own plots.
fn card(report: &ExploreReport, point: &Point) -> Markup {
    let Point { id, accuracy, arch, simulated, .. } = point;
    let standing = if point.pareto { "on the front" } else { "beaten by another" };
    html! {
        section class="unit" id={ "unit-" (id) } {
            h3 { "Unit " (id) ": " (accuracy) ", " (arch) ", " (standing) }
            a class="close" href="#none" { "Close" }
            p {
                (point.method) ". " (guarantees(point)) "; " (estimate(point))
                @if let Some(measured) = &point.measured {
                    "; " b { "measured" } " " (measured.luts) " LUT, " (measured.dsps) " DSP, "
                    (measured.brams) " RAM"
                    @if let Some(mhz) = measured.fmax_mhz { (format!(", {mhz:.1} MHz")) }
                }
                ". Simulated on normal numbers: latency " (simulated.normal.latency)
                ", interval " (simulated.normal.interval) "."
            }
            p class="command" { (command(point)) button { "Copy" } }
            (plots::of_point(report, point).inline())
        }
    }
}
