//! Axes, panels and marks in SVG. Colours and type are left to a style sheet that follows the
//! reader's light or dark theme.

use itertools::Itertools;
use maud::{Markup, PreEscaped, html};

pub const STYLE: &str = include_str!("chart.css");
/// Of small type's figures.
const HEIGHT: f64 = 10.0;

pub type Xy = (f64, f64);

/// About how wide some words are in small type.
pub fn width(words: &str) -> f64 {
    words.chars().map(|symbol| if "., il".contains(symbol) { 3.5 } else { 7.0 }).sum()
}

pub fn text((x, y): Xy, class: &str, words: &str) -> String {
    html! { text x=(format!("{x:.1}")) y=(format!("{y:.1}")) class=(class) { (words) } }.into()
}

pub fn path(points: impl IntoIterator<Item = Xy>, class: &str) -> String {
    let points = points.into_iter().map(|(x, y)| format!("{x:.1} {y:.1}")).dedup().join(" ");
    format!(r#"<path d="M{points}" class="{class}"/>"#)
}

pub fn circle((x, y): Xy, radius: f64, class: &str) -> String {
    format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" class="{class}"/>"#)
}

pub fn diamond((x, y): Xy, radius: f64, class: &str) -> String {
    let r = radius * 1.25;
    format!(r#"<path d="M{x:.1} {:.1}l{r} {r} -{r} {r} -{r} -{r}z" class="{class}"/>"#, y - r)
}

pub fn square((x, y): Xy, radius: f64, class: &str) -> String {
    let (x, y, side) = (x - 0.9 * radius, y - 0.9 * radius, 1.8 * radius);
    format!(r#"<path d="M{x:.1} {y:.1}h{side:.1}v{side:.1}h-{side:.1}z" class="{class}"/>"#)
}

/// One picture.
pub struct Plot {
    pub title: String,
    pub size: Xy,
    pub body: String,
}

impl Plot {
    /// For a page that has [`STYLE`].
    pub fn inline(&self) -> Markup {
        self.svg(false)
    }

    /// It paints its own background, so it reads well on a page of either theme.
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

/// An axis works in any quantity that is linear on the page, such as a value's logarithm.
#[derive(Clone)]
pub struct Axis {
    pub low: f64,
    pub high: f64,
    pub ticks: Vec<(f64, String)>,
    pub label: String,
}

impl Axis {
    /// With at most about `most` ticks, at round numbers no closer than `finest`.
    pub fn linear(low: f64, high: f64, (most, finest): (f64, f64), label: &str) -> Self {
        let least = ((high - low) / most).max(finest);
        let decade = 10f64.powf(least.log10().floor());
        let step =
            [1.0, 2.0, 5.0].into_iter().find(|m| m * decade >= least).unwrap_or(10.0) * decade;
        let ticks =
            ((low / step).ceil() as i64..=(high / step).floor() as i64).map(|n| n as f64 * step);
        Self {
            low,
            high,
            ticks: ticks.map(|at| (at, short(at))).collect(),
            label: label.to_owned(),
        }
    }

    /// In the log2 of positive values, with at most `most` ticks at round ones.
    pub fn logarithmic(low: f64, high: f64, most: usize, label: &str) -> Self {
        let margin = 0.08 + 0.09 * (high / low).log2();
        let (from, to) = (low.log2() - margin, high.log2() + margin);
        let ticks = |digits: &[f64]| {
            let values = (0..12).cartesian_product(digits).map(|(power, d)| d * 10f64.powi(power));
            let values = values.filter(|value| (from..=to).contains(&value.log2()));
            values.map(|value| (value.log2(), short(value))).collect_vec()
        };
        let densities: [&[f64]; 3] = [
            &[1.0, 1.2, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0],
            &[1.0, 1.5, 2.0, 3.0, 5.0, 7.0],
            &[1.0, 2.0, 5.0],
        ];
        let fitting = densities.into_iter().map(ticks).find(|ticks| ticks.len() <= most);
        let mut ticks = fitting.unwrap_or_else(|| ticks(&[1.0]));
        if high < 1.5 * low {
            let even = Self::linear(from.exp2(), to.exp2(), (most as f64, 1.0), label).ticks;
            ticks = even.into_iter().map(|(value, words)| (value.log2(), words)).collect();
        }
        Self { low: from, high: to, ticks, label: label.to_owned() }
    }

    /// The same scale without its words, beside a panel that has them.
    pub fn bare(&self) -> Self {
        let ticks = self.ticks.iter().map(|&(at, _)| (at, String::new())).collect();
        Self { ticks, label: String::new(), ..*self }
    }

    /// How far along a value lies, from 0 to 1. An axis of a single value has it in the middle.
    fn share(&self, at: f64) -> f64 {
        if self.high > self.low { (at - self.low) / (self.high - self.low) } else { 0.5 }
    }
}

fn short(value: f64) -> String {
    let text = if value.abs() < 1e6 {
        ((value * 1e4).round() / 1e4).to_string()
    } else {
        format!("{value:.1e}")
    };
    text.replace(".0e", "e").replace('-', "−")
}

/// 2^exponent, in figures where that is short.
pub fn power_of_two(exponent: i32) -> String {
    let raised = |symbol| "⁻⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth("-0123456789".find(symbol)?);
    match exponent {
        -3..=14 => 2f64.powi(exponent).to_string(),
        _ => format!("2{}", exponent.to_string().chars().filter_map(raised).format("")),
    }
}

/// A rectangle with two axes.
pub struct Panel {
    pub corner: Xy,
    pub size: Xy,
    pub x: Axis,
    pub y: Axis,
}

impl Panel {
    pub fn at(&self, x: f64, y: f64) -> Xy {
        let ((left, top), (width, height)) = (self.corner, self.size);
        (left + width * self.x.share(x), top + height * (1.0 - self.y.share(y)))
    }

    /// A line from side to side.
    pub fn level(&self, y: f64, class: &str) -> String {
        path([self.at(self.x.low, y), self.at(self.x.high, y)], class)
    }

    /// The grid, the axes and their words, under a heading.
    pub fn frame(&self, heading: &str) -> String {
        let Self { corner: (left, top), size: (width, height), x, y } = self;
        let mut parts = vec![text((*left, top - 9.0), "heading", heading)];
        for (at, words) in &x.ticks {
            let foot = self.at(*at, y.low);
            parts.push(path([foot, (foot.0, *top)], "grid"));
            parts.push(text((foot.0, foot.1 + 15.0), "muted middle", words));
        }
        for (at, words) in &y.ticks {
            parts.push(self.level(*at, "grid"));
            parts.push(text((left - 6.0, self.at(x.low, *at).1 + 4.0), "muted end", words));
        }
        parts
            .push(path([self.corner, (*left, top + height), (left + width, top + height)], "axis"));
        parts.push(text((left + width / 2.0, top + height + 32.0), "middle", &x.label));
        let widest = y.ticks.iter().map(|(_, words)| self::width(words)).fold(0.0, f64::max);
        let beside = (-top - height / 2.0, left - 15.0 - widest);
        parts.push(text(beside, "middle upright", &y.label));
        parts.into_iter().filter(|part| !part.ends_with("></text>")).join("") + "\n"
    }
}

/// Where labels go if there is room: to the left of their marks, and on this side.
#[derive(Clone, Copy)]
pub enum LabelSide {
    Above = -1,
    Below = 1,
}

/// Keeps labels off marks and off each other.
pub struct Labeller {
    /// Each box's centre and size.
    taken: Vec<(Xy, Xy)>,
    side: LabelSide,
}

impl Labeller {
    pub fn around(marks: impl IntoIterator<Item = Xy>, side: LabelSide) -> Self {
        Self { taken: marks.into_iter().map(|at| (at, (8.0, 8.0))).collect(), side }
    }

    /// Words beside a mark, or nothing if there is no room.
    pub fn label(&mut self, (x, y): Xy, words: &str) -> Option<String> {
        let (dx, dy) = (width(words) / 2.0 + 5.0, HEIGHT * f64::from(self.side as i8));
        let offsets =
            [(-dx, dy), (-dx - 3.0, 0.0), (dx + 3.0, 0.0), (dx, -dy), (dx, dy), (-dx, -dy)];
        offsets.into_iter().find_map(|(dx, dy)| self.put((x + dx, y + dy), "label", words))
    }

    /// Words centred on a place, or nothing if it is taken.
    pub fn put(&mut self, (x, y): Xy, class: &str, words: &str) -> Option<String> {
        let is_free = self.taken.iter().all(|&(at, size)| {
            2.0 * (at.0 - x).abs() > size.0 + width(words)
                || 2.0 * (at.1 - y).abs() > size.1 + HEIGHT
        });
        self.taken.extend(is_free.then_some(((x, y), (width(words), HEIGHT))));
        is_free.then(|| text((x, y + 4.0), &format!("{class} middle"), words))
    }
}
