//! An exploration in words and as JSON.

use super::columns;
use itertools::Itertools;
use quorad_hdl::{Options, Speed};
use quorad_sim::explore::{Exploration, Limit, Point, Study, Style};
use serde_json::{Value, json};

pub struct ExploreReport {
    pub base: Options,
    pub limits: Vec<Limit>,
    pub found: Exploration,
    /// The options that every point's command has, each with its value.
    shared: Vec<String>,
}

/// As in `["--op div", "--ce"]`.
fn options(point: &Point) -> impl Iterator<Item = String> {
    point.command.split("--").skip(1).map(|option| format!("--{}", option.trim_end()))
}

impl ExploreReport {
    pub fn new(study: &Study, found: Exploration) -> Self {
        let is_shared = |own: &String| found.points.iter().all(|p| options(p).contains(own));
        let shared = options(&found.points[0]).filter(is_shared).collect();
        Self { base: study.space.base().clone(), limits: study.all_limits(), found, shared }
    }

    pub fn points(&self) -> &[Point] {
        &self.found.points
    }

    pub fn front(&self) -> impl Iterator<Item = &Point> {
        self.points().iter().filter(|point| point.pareto)
    }

    /// The points of each accuracy, the finest first.
    pub fn by_accuracy(&self) -> impl Iterator<Item = &[Point]> {
        self.points().chunk_by(|a, b| a.accuracy == b.accuracy)
    }

    /// What a point's command has and some other's has not. It spells out an accuracy that is the
    /// default, unless all have it.
    pub fn own_options(&self, point: &Point) -> Vec<String> {
        let accuracy = format!("--accuracy {}", point.accuracy);
        let accuracy = self.by_accuracy().nth(1).map(|_| accuracy);
        let own = options(point).filter(|option| !self.shared.contains(option));
        accuracy.into_iter().chain(own).unique().collect()
    }

    /// As in `rsqrt of binary32`.
    pub fn title(&self) -> String {
        crate::datasheet::subject(&self.base)
    }

    pub fn summary(&self) -> String {
        let (count, front) = (self.points().len(), self.front().count());
        let units = format!("{count} distinct unit{}", if count == 1 { "" } else { "s" });
        let within = match &self.limits[..] {
            [] => String::new(),
            limits => format!(" within {}", limits.iter().join(" ")),
        };
        format!("{units}{within}, {front} on the Pareto front")
    }

    /// The front's extremes, each under every name that it earns.
    pub fn picks(&self) -> Vec<(String, &Point)> {
        let least = |key: fn(&Point) -> (f64, u32, u32)| {
            self.front().min_by(|a, b| key(a).partial_cmp(&key(b)).expect("figures are finite"))
        };
        let picks = [
            ("smallest", least(|p| (p.estimates.cost.into(), p.interval, p.latency))),
            ("fewest cycles", least(|p| (p.latency.into(), p.interval, p.estimates.cost))),
            ("most accurate", least(|p| (p.error_bound_ulp, p.interval, p.estimates.cost))),
        ];
        let picks =
            picks.into_iter().filter_map(|(name, point)| Some((name, point?))).collect_vec();
        let names =
            |id| picks.iter().filter(move |(_, p)| p.id == id).map(|(name, _)| name).join(", ");
        picks.iter().unique_by(|(_, p)| p.id).map(|&(_, point)| (names(point.id), point)).collect()
    }

    /// How each kind of figure was come by, and what the tools found amiss.
    pub fn notes(&self) -> Vec<String> {
        let target = self.base.target;
        let mut notes = vec![
            format!(
                "The observed error is the largest on {} inputs; only the proved one is a bound.",
                self.points()[0].checked
            ),
            format!(
                "Estimates are the planner's, for the {target} target. Cost is all of the area, in LUTs."
            ),
        ];
        let has_own_clock = |p: &Point| p.arch != "pipelined" || p.style == Style::Recurrence;
        if self.base.speed == Speed::Natural && self.points().iter().any(has_own_clock) {
            notes.push("Cycles are of each unit's own clock; --mhz gives them all one.".to_owned());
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

    pub fn text(&self, all: bool) -> String {
        let shown = self.points().iter().filter(|point| all || point.pareto).collect_vec();
        let scope = if shown.len() < self.points().len() { " (--all lists the rest)" } else { "" };
        let picks = self.picks().into_iter().map(|(names, point)| {
            format!("{names} (unit {}):\n  quorad gen {}", point.id, point.command)
        });
        format!(
            "{}: {}{scope}\n\n{}\n\n{}\nEach row's options go after: quorad gen {}\n\n{}",
            self.title(),
            self.summary(),
            columns::text(self, &shown),
            self.notes().join("\n"),
            self.shared.join(" "),
            picks.format("\n"),
        )
    }

    pub fn json(&self) -> Value {
        // The profiles would bury everything else, and have a file of their own.
        let brief = |point| {
            let mut point = json!(point);
            point.as_object_mut().map(|point| point.shift_remove("error_profile"));
            point
        };
        json!({
            "options": self.shared.join(" "),
            "limits": self.limits.iter().map(Limit::to_string).collect_vec(),
            "points": self.points().iter().map(brief).collect_vec(),
            "excluded": self.found.excluded,
            "refused": self.found.refusals,
        })
    }
}
