//! Draws axes, panels, marks and labels in SVG, for the plots of `quorad explore`. Each function
//! returns a piece of SVG text, and none depends on what is plotted. Colours and fonts are left to
//! `chart.css`, which follows the viewer's light or dark theme.

use itertools::Itertools;
use maud::{Markup, PreEscaped, html};

pub const STYLE: &str = include_str!("chart.css");
/// The height of a digit in a label, in pixels.
const LABEL_HEIGHT: f64 = 10.0;

/// A position or a size, as (x, y). On the page it is in pixels, and y grows downward.
pub type Xy = (f64, f64);
/// The top left corner and the size of a rectangle.
pub type Rectangle = (Xy, Xy);

/// Estimates the width of a label, in pixels. A thin character counts as half of a usual one.
pub fn label_width(words: &str) -> f64 {
    words.chars().map(|symbol| if "., il".contains(symbol) { 3.5 } else { 7.0 }).sum()
}

/// Draws words on a baseline through this position. If there are none, it draws nothing.
pub fn text((x, y): Xy, class: &str, words: &str) -> String {
    if words.is_empty() {
        return String::new();
    }
    html! { text x=(format!("{x:.1}")) y=(format!("{y:.1}")) class=(class) { (words) } }.into()
}

/// Draws straight lines through the points, in order.
pub fn path(points: impl IntoIterator<Item = Xy>, class: &str) -> String {
    let points = points.into_iter().map(|(x, y)| format!("{x:.1} {y:.1}")).dedup().join(" ");
    format!(r#"<path d="M{points}" class="{class}"/>"#)
}

pub fn circle((x, y): Xy, radius: f64, class: &str) -> String {
    format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" class="{class}"/>"#)
}

/// Draws a diamond. It is scaled to have about the area of a circle of this radius.
pub fn diamond((x, y): Xy, radius: f64, class: &str) -> String {
    let r = radius * 1.25;
    format!(r#"<path d="M{x:.1} {:.1}l{r} {r} -{r} {r} -{r} -{r}z" class="{class}"/>"#, y - r)
}

/// Draws a square. It is scaled to have about the area of a circle of this radius.
pub fn square((x, y): Xy, radius: f64, class: &str) -> String {
    let (x, y, side) = (x - 0.9 * radius, y - 0.9 * radius, 1.8 * radius);
    format!(r#"<path d="M{x:.1} {y:.1}h{side:.1}v{side:.1}h-{side:.1}z" class="{class}"/>"#)
}

/// One picture. Its body is SVG without the outer element.
pub struct Plot {
    pub title: String,
    pub size: Xy,
    pub body: String,
}

impl Plot {
    /// Returns the plot as a part of a page, which must include [`STYLE`].
    pub fn inline(&self) -> Markup {
        self.svg(false)
    }

    /// Returns the plot as a file. It paints its background, so it reads well on a page of either
    /// theme.
    pub fn file(&self) -> String {
        self.svg(true).into_string() + "\n"
    }

    fn svg(&self, is_file: bool) -> Markup {
        let (width, height) = self.size;
        let paper = r#"<rect width="100%" height="100%" rx="6" class="paper"/>"#;
        html! {
            svg xmlns=[is_file.then_some("http://www.w3.org/2000/svg")]
                width=[is_file.then(|| width.to_string())]
                height=[is_file.then(|| height.to_string())]
                viewBox=(format!("0 0 {width} {height}"))
                class="chart" role="img" aria-label=(self.title)
            {
                @if is_file { (PreEscaped(format!("\n<style>\n{STYLE}</style>\n{paper}\n"))) }
                (PreEscaped(&self.body))
            }
        }
    }
}

/// An axis from `low` to `high`. Those ends and the ticks' positions are in a quantity that is
/// linear on the page, so a logarithmic axis holds the logarithms of its values.
pub struct Axis {
    pub low: f64,
    pub high: f64,
    /// The position and the text of each tick.
    pub ticks: Vec<(f64, String)>,
    pub label: String,
}

impl Axis {
    /// Makes an axis with at most about `max_ticks` ticks. Their step is 1, 2 or 5 times a power of
    /// ten, and is at least `min_step`.
    pub fn linear(low: f64, high: f64, max_ticks: f64, min_step: f64, label: &str) -> Self {
        let least = ((high - low) / max_ticks).max(min_step);
        let decade = 10f64.powf(least.log10().floor());
        let multiple = [1.0, 2.0, 5.0].into_iter().find(|multiple| multiple * decade >= least);
        let step = multiple.unwrap_or(10.0) * decade;
        let counts = (low / step).ceil() as i64..=(high / step).floor() as i64;
        let ticks = counts.map(|count| count as f64 * step).map(|at| (at, tick_text(at))).collect();
        Self { low, high, ticks, label: label.to_owned() }
    }

    /// Makes a log2 axis for the positive values from `low` to `high`, with a margin at each end.
    /// It uses the densest set of round values that gives at most `max_ticks` ticks, or else
    /// powers of ten.
    pub fn logarithmic((low, high): (f64, f64), max_ticks: usize, label: &str) -> Self {
        // The margin, in octaves, grows with the range, so that it looks about the same on the page.
        let margin = 0.08 + 0.09 * (high / low).log2();
        let (from, to) = (low.log2() - margin, high.log2() + margin);
        // Makes a tick at each of `digits` times each power of ten that lies on the axis.
        let ticks = |digits: &[f64]| {
            let values = (0..12).cartesian_product(digits).map(|(power, d)| d * 10f64.powi(power));
            let values = values.filter(|value| (from..=to).contains(&value.log2()));
            values.map(|value| (value.log2(), tick_text(value))).collect_vec()
        };
        let densities: [&[f64]; 3] = [
            &[1.0, 1.2, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0],
            &[1.0, 1.5, 2.0, 3.0, 5.0, 7.0],
            &[1.0, 2.0, 5.0],
        ];
        let fitting = densities.into_iter().map(ticks).find(|ticks| ticks.len() <= max_ticks);
        let mut ticks = fitting.unwrap_or_else(|| ticks(&[1.0]));
        // So narrow a range holds few of those values, so it gets evenly spaced ticks instead.
        if high < 1.5 * low {
            let even = Self::linear(from.exp2(), to.exp2(), max_ticks as f64, 1.0, label).ticks;
            ticks = even.into_iter().map(|(value, words)| (value.log2(), words)).collect();
        }
        Self { low: from, high: to, ticks, label: label.to_owned() }
    }

    /// Returns the same axis without its label and its ticks' text, for a panel that shares the
    /// axis with its neighbour.
    pub fn bare(&self) -> Self {
        let ticks = self.ticks.iter().map(|&(at, _)| (at, String::new())).collect();
        Self { ticks, label: String::new(), ..*self }
    }

    /// Returns how far along the axis a value lies, from 0 to 1. An axis of a single value has it
    /// in the middle.
    fn fraction(&self, at: f64) -> f64 {
        if self.high > self.low { (at - self.low) / (self.high - self.low) } else { 0.5 }
    }
}

/// Prints the number at a tick, with at most four decimals or else in scientific notation.
fn tick_text(value: f64) -> String {
    let text = if value.abs() < 1e6 {
        ((value * 1e4).round() / 1e4).to_string()
    } else {
        format!("{value:.1e}")
    };
    text.replace(".0e", "e").replace('-', "−")
}

/// Prints 2^exponent, as a plain number if that is short.
pub fn power_of_two(exponent: i32) -> String {
    let superscript = |symbol| "⁻⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth("-0123456789".find(symbol)?);
    match exponent {
        -3..=14 => 2f64.powi(exponent).to_string(),
        _ => format!("2{}", exponent.to_string().chars().filter_map(superscript).format("")),
    }
}

/// A rectangle with two axes.
pub struct Panel {
    pub rectangle: Rectangle,
    pub x: Axis,
    pub y: Axis,
}

impl Panel {
    /// Converts a position on the two axes to pixels.
    pub fn at(&self, x: f64, y: f64) -> Xy {
        let ((left, top), (width, height)) = self.rectangle;
        (left + width * self.x.fraction(x), top + height * (1.0 - self.y.fraction(y)))
    }

    /// Draws a horizontal line across the panel.
    pub fn level(&self, y: f64, class: &str) -> String {
        path([self.at(self.x.low, y), self.at(self.x.high, y)], class)
    }

    /// Draws the grid, the axes and their words, under a heading.
    pub fn frame(&self, heading: &str) -> String {
        let Self { rectangle: ((left, top), (width, height)), ref x, ref y } = *self;
        let bottom = top + height;
        let mut svg = text((left, top - 9.0), "heading", heading);
        for &(at, ref words) in &x.ticks {
            let foot = self.at(at, y.low);
            svg += &path([foot, (foot.0, top)], "grid");
            svg += &text((foot.0, foot.1 + 15.0), "muted middle", words);
        }
        for &(at, ref words) in &y.ticks {
            svg += &self.level(at, "grid");
            svg += &text((left - 6.0, self.at(x.low, at).1 + 4.0), "muted end", words);
        }
        svg += &path([(left, top), (left, bottom), (left + width, bottom)], "axis");
        svg += &text((left + width / 2.0, bottom + 32.0), "middle", &x.label);
        let widest = y.ticks.iter().map(|(_, words)| label_width(words)).fold(0.0, f64::max);
        // The y label's class rotates it by a quarter turn, so its position is in rotated
        // coordinates.
        let label_position = (-top - height / 2.0, left - 15.0 - widest);
        svg + &text(label_position, "middle upright", &y.label) + "\n"
    }
}

/// Whether a label is first tried above or below its mark. The value is the sign of its offset in
/// y.
#[derive(Clone, Copy)]
pub enum LabelSide {
    Above = -1,
    Below = 1,
}

/// Places labels so that they overlap neither the marks nor each other.
pub struct Labeller {
    /// The centre and the size of each box that is already occupied.
    occupied: Vec<(Xy, Xy)>,
    side: LabelSide,
}

impl Labeller {
    /// Starts with a box of 8 by 8 pixels occupied at each mark.
    pub fn around(marks: impl IntoIterator<Item = Xy>, side: LabelSide) -> Self {
        Self { occupied: marks.into_iter().map(|at| (at, (8.0, 8.0))).collect(), side }
    }

    /// Draws words beside a mark, or returns `None` if there is no room.
    pub fn label(&mut self, (x, y): Xy, words: &str) -> Option<String> {
        // The offset of the label's centre leaves 5 pixels between its end and the mark.
        let (dx, dy) = (label_width(words) / 2.0 + 5.0, LABEL_HEIGHT * f64::from(self.side as i8));
        // The places to try, in order: left on the preferred side, left, right, and then the three
        // other diagonals.
        let offsets =
            [(-dx, dy), (-dx - 3.0, 0.0), (dx + 3.0, 0.0), (dx, -dy), (dx, dy), (-dx, -dy)];
        offsets.into_iter().find_map(|(dx, dy)| self.put((x + dx, y + dy), "label", words))
    }

    /// Draws words centred on a place, or returns `None` if that is occupied.
    pub fn put(&mut self, (x, y): Xy, class: &str, words: &str) -> Option<String> {
        let width = label_width(words);
        let is_free = self.occupied.iter().all(|&(at, size)| {
            2.0 * (at.0 - x).abs() > size.0 + width
                || 2.0 * (at.1 - y).abs() > size.1 + LABEL_HEIGHT
        });
        is_free.then(|| {
            self.occupied.push(((x, y), (width, LABEL_HEIGHT)));
            // The baseline lies 4 pixels below the centre.
            text((x, y + 4.0), &format!("{class} middle"), words)
        })
    }
}
