//! Holds what `quorad explore` found, and words it for both the terminal and the HTML page. It also
//! writes it as JSON. A point is one variant of the unit, and the front is the set of points that
//! are Pareto-optimal in error, cycles and area.

use crate::wording::{strings, subject};
use itertools::Itertools;
use quorad_hdl::{Options, Speed, counted};
use quorad_sim::explore::{Exploration, Limit, Point, Study, Style};
use serde_json::{Value, json};

pub struct ExploreReport {
    /// What the units compute, as in `rsqrt of binary32`.
    pub title: String,
    /// The options from which every variant was derived.
    pub base: Options,
    pub limits: Vec<Limit>,
    pub exploration: Exploration,
    /// The options that every point's command has, each with its value.
    pub shared: Vec<String>,
}

/// Splits a point's command into options with their values, as in `["--op div", "--ce"]`.
fn options(point: &Point) -> impl Iterator<Item = String> {
    point.command.split("--").skip(1).map(|option| format!("--{}", option.trim_end()))
}

impl ExploreReport {
    pub fn new(study: &Study, exploration: Exploration) -> Self {
        let is_shared =
            |option: &String| exploration.points.iter().all(|p| options(p).contains(option));
        let shared = options(&exploration.points[0]).filter(is_shared).collect();
        let base = study.space.base().clone();
        Self { title: subject(&base), base, limits: study.all_limits(), exploration, shared }
    }

    pub fn points(&self) -> &[Point] {
        &self.exploration.points
    }

    pub fn front(&self) -> impl Iterator<Item = &Point> {
        self.points().iter().filter(|point| point.pareto)
    }

    /// Groups the points by their accuracy, with the finest group first.
    pub fn by_accuracy(&self) -> impl Iterator<Item = &[Point]> {
        self.points().chunk_by(|a, b| a.accuracy == b.accuracy)
    }

    /// Returns the options that tell a point from the others. If the points differ in accuracy,
    /// that is among them even where it is the default.
    pub fn distinct_options(&self, point: &Point) -> Vec<String> {
        let accuracy = format!("--accuracy {}", point.accuracy);
        // The accuracy is named only if there is a second group.
        let accuracy = self.by_accuracy().nth(1).map(|_| accuracy);
        let unshared = options(point).filter(|option| !self.shared.contains(option));
        accuracy.into_iter().chain(unshared).unique().collect()
    }

    /// Says how many units are within the limits, and how many of them are on the front.
    pub fn summary(&self) -> String {
        let (count, front) = (self.points().len(), self.front().count());
        let units = counted(count as u32, "distinct unit");
        let limits = self.limits.iter().join(" ");
        let within = if limits.is_empty() { "" } else { &format!(" within {limits}") };
        format!("{units}{within}, {front} on the Pareto front")
    }

    /// Picks the smallest, the quickest and the most accurate point of the front. A point that wins
    /// several of these titles is listed once, with all of them.
    pub fn picks(&self) -> Vec<(String, &Point)> {
        // A key's first number decides, and the other two break ties.
        let least = |key: fn(&Point) -> (f64, u32, u32)| {
            let least = self
                .front()
                .min_by(|a, b| key(a).partial_cmp(&key(b)).expect("figures are finite"));
            least.expect("some point is never beaten")
        };
        let picks = [
            ("smallest", least(|p| (p.estimates.cost.into(), p.interval, p.latency))),
            ("fewest cycles", least(|p| (p.latency.into(), p.interval, p.estimates.cost))),
            ("most accurate", least(|p| (p.error_bound_ulp, p.interval, p.estimates.cost))),
        ];
        let titles =
            |id| picks.iter().filter(|(_, p)| p.id == id).map(|(title, _)| title).join(", ");
        picks.iter().unique_by(|(_, p)| p.id).map(|&(_, point)| (titles(point.id), point)).collect()
    }

    /// Returns the notes below the table. They say which numbers are observed, estimated or
    /// measured, and report any unit that could not be routed or that misses a limit as measured.
    pub fn notes(&self) -> Vec<String> {
        let target = self.base.target;
        let mut notes = vec![
            format!(
                "The observed error is the largest on {} inputs; only the proved one is a bound.",
                self.points()[0].checked
            ),
            format!(
                "The estimates are for the {target} target. The cost is the whole area, with each \
                 FF, DSP and RAM counted as a number of LUTs."
            ),
        ];
        let chooses_clock = |p: &Point| p.arch != "pipelined" || p.style == Style::Recurrence;
        if self.base.speed == Speed::Natural && self.points().iter().any(chooses_clock) {
            notes.push(
                "The units have different clocks, so their cycles differ in length. Give --mhz to \
                 compare them at one clock."
                    .to_owned(),
            );
        }
        let measured = self.points().iter().filter_map(|point| point.measured.as_ref());
        notes.extend(measured.clone().take(1).map(|measured| {
            format!("Measured on the {}, with a register on every port.", measured.device)
        }));
        notes.extend(measured.flat_map(|measured| measured.notes.clone()).unique());
        for Point { id, measured, synth_failure, .. } in self.points() {
            if let Some(message) = synth_failure {
                let cause = message.lines().rfind(|line| line.contains("ERROR"));
                notes.push(format!("Unit {id} was not routed: {}", cause.unwrap_or(message)));
            }
            for limit in measured.iter().flat_map(|measured| &measured.misses) {
                notes.push(format!("As measured, unit {id} misses {limit}."));
            }
        }
        notes
    }

    /// Returns the contents of `points.json`, which `--json` also prints.
    pub fn json(&self) -> Value {
        // The error profiles are left out. They would bury everything else, and `errors.csv` has
        // them.
        let brief = |point| {
            let mut point = json!(point);
            point.as_object_mut().map(|point| point.shift_remove("error_profile"));
            point
        };
        json!({
            "options": self.shared.join(" "),
            "limits": strings(&self.limits),
            "points": self.points().iter().map(brief).collect_vec(),
            "excluded": self.exploration.excluded,
            "refused": self.exploration.refusals,
        })
    }
}
