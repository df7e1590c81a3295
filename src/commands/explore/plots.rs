//! The plots of an exploration.

mod errors;
mod tradeoffs;

pub use errors::of_point;

use super::chart::{Plot, Xy, text};
use super::report::ExploreReport;
use quorad_sim::explore::Style;

const WIDTH: f64 = 880.0;

pub fn overview(report: &ExploreReport) -> [Plot; 4] {
    [
        tradeoffs::error_against_latency_and_cost(report),
        tradeoffs::cost_against_latency(report),
        errors::across_the_range(report),
        errors::by_iteration(report),
    ]
}

/// A plot of the full width, under its title.
fn titled(title: String, height: f64, body: &str) -> Plot {
    Plot { body: text((18.0, 28.0), "title", &title) + body, title, size: (WIDTH, height) }
}

fn colour(style: Style) -> &'static str {
    match style {
        Style::Direct => "direct",
        Style::Newton => "newton",
        Style::Goldschmidt => "goldschmidt",
        Style::Recurrence => "recurrence",
    }
}

/// Small panels in rows.
struct Panels {
    columns: usize,
    top: f64,
    cell: Xy,
    /// Of the whole plot.
    height: f64,
}

impl Panels {
    /// Room for a heading, ticks and labels: to the left, above, to the right and below.
    const MARGINS: [f64; 4] = [68.0, 30.0, 10.0, 44.0];

    fn new(count: usize, top: f64, row_height: f64) -> Self {
        let columns = if count == 4 { 2 } else { count.clamp(1, 3) };
        let height = top + row_height * count.div_ceil(columns) as f64 + 4.0;
        Self { columns, top, cell: ((WIDTH - 14.0) / columns as f64, row_height), height }
    }

    /// A panel's corner and size.
    fn place(&self, index: usize) -> (Xy, Xy) {
        let ([left, above, right, below], (width, height)) = (Self::MARGINS, self.cell);
        let (column, row) = ((index % self.columns) as f64, (index / self.columns) as f64);
        let corner = (column * width + left, self.top + row * height + above);
        (corner, (width - left - right, height - above - below))
    }
}
