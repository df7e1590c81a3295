//! Defines what all the plots of `quorad explore` share: their width, the place of their title, the
//! colour of each kind of method, and a grid of small panels. All sizes are in pixels.

use crate::commands::explore::chart::{Plot, Rectangle, Xy, text};
use quorad_sim::explore::Style;

pub const WIDTH: f64 = 880.0;

/// Makes a plot of the full width, with the title above its body.
pub fn titled(title: String, height: f64, body: &str) -> Plot {
    Plot { body: text((18.0, 28.0), "title", &title) + body, title, size: (WIDTH, height) }
}

/// Returns the class in `chart.css` that colours a kind of method. It is the `Style`'s name in
/// lower case.
pub fn colour(style: Style) -> String {
    format!("{style:?}").to_lowercase()
}

/// A grid of small panels, which is filled row by row.
pub struct Panels {
    columns: usize,
    top: f64,
    cell: Xy,
    /// The height of the whole plot, with its title.
    pub height: f64,
}

impl Panels {
    /// The room around a panel for its heading, ticks and labels: to the left, above, to the right
    /// and below.
    const MARGINS: [f64; 4] = [68.0, 30.0, 10.0, 44.0];

    /// Lays out `count` panels from `top` downward. A row holds up to three, but four panels form a
    /// square.
    pub fn new(count: usize, top: f64, row_height: f64) -> Self {
        let columns = if count == 4 { 2 } else { count.clamp(1, 3) };
        let height = top + row_height * count.div_ceil(columns) as f64 + 4.0;
        Self { columns, top, cell: ((WIDTH - 14.0) / columns as f64, row_height), height }
    }

    /// Returns a panel's top left corner and its size.
    pub fn rectangle(&self, index: usize) -> Rectangle {
        let ([left, above, right, below], (width, height)) = (Self::MARGINS, self.cell);
        let (column, row) = ((index % self.columns) as f64, (index / self.columns) as f64);
        let corner = (column * width + left, self.top + row * height + above);
        (corner, (width - left - right, height - above - below))
    }
}
