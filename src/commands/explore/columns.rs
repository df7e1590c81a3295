//! Defines the columns of `quorad explore`'s table, which the terminal and the HTML page both show.
//! Each row is a point, which is one variant of the unit, and each column has a function that reads
//! one number from a point. This file also writes the two CSV files.

use super::report::ExploreReport;
use itertools::Itertools;
use quorad_sim::explore::{Point, PointCycles};

/// One figure that is listed for every point.
pub struct Column {
    /// This heading spans several neighbouring columns.
    pub group: &'static str,
    pub heading: &'static str,
    /// This is the column's name in CSV.
    key: &'static str,
    /// Reads the column's number, which is `None` if it was not measured for this point.
    pub value: fn(&Point) -> Option<f64>,
}

const fn column(
    group: &'static str,
    heading: &'static str,
    key: &'static str,
    value: fn(&Point) -> Option<f64>,
) -> Column {
    Column { group, heading, key, value }
}

// The groups whose columns are printed or hidden by rules of their own.
const ERROR: &str = "error, ulp";
const NORMAL: &str = "on normals";
const MEASURED: &str = "measured";

#[rustfmt::skip]
const COLUMNS: [Column; 18] = [
    column(ERROR, "proved", "error_bound_ulp", |p| Some(p.error_bound_ulp)),
    column(ERROR, "observed", "observed_error_ulp", |p| Some(p.observed_error_ulp)),
    column("worst case", "latency", "latency", |p| Some(p.latency.into())),
    column("worst case", "interval", "interval", |p| Some(p.interval.into())),
    column(NORMAL, "latency", "normal_latency", |p| Some(p.simulated.normal.latency.into())),
    column(NORMAL, "interval", "normal_interval", |p| Some(p.simulated.normal.interval.into())),
    column("table", "bits", "table_bits", |p| Some(p.table_bits as f64)),
    column("estimated", "LUT", "estimated_luts", |p| Some(p.estimates.area.luts.into())),
    column("estimated", "FF", "estimated_ffs", |p| Some(p.estimates.area.ffs.into())),
    column("estimated", "DSP", "estimated_dsps", |p| Some(p.estimates.area.dsps.into())),
    column("estimated", "RAM", "estimated_brams", |p| Some(p.estimates.area.brams.into())),
    column("estimated", "cost", "estimated_cost", |p| Some(p.estimates.cost.into())),
    column("estimated", "MHz", "estimated_mhz", |p| Some(p.estimates.mhz)),
    column(MEASURED, "LUT", "measured_luts", |p| Some(p.measured.as_ref()?.luts.into())),
    column(MEASURED, "FF", "measured_ffs", |p| Some(p.measured.as_ref()?.ffs.into())),
    column(MEASURED, "DSP", "measured_dsps", |p| Some(p.measured.as_ref()?.dsps.into())),
    column(MEASURED, "RAM", "measured_brams", |p| Some(p.measured.as_ref()?.brams.into())),
    column(MEASURED, "MHz", "measured_mhz", |p| p.measured.as_ref()?.fmax_mhz),
];

/// Returns the columns that are worth showing for these points. The cycles on normal operands are
/// left out if they always equal the worst case, and the measured columns if no point was
/// synthesized.
pub fn shown(points: &[&Point]) -> Vec<&'static Column> {
    let worst = |point: &Point| PointCycles { latency: point.latency, interval: point.interval };
    let is_informative = |column: &Column, point: &Point| match column.group {
        NORMAL => point.simulated.normal != worst(point),
        MEASURED => point.measured.is_some(),
        _ => true,
    };
    COLUMNS
        .iter()
        .filter(|column| points.iter().any(|point| is_informative(column, point)))
        .collect()
}

/// Prints an error to three digits or more. It rounds up, so that a bound is still a bound.
pub fn ulps(value: f64) -> String {
    let places = if value < 10.0 { 3 } else { usize::from(value < 100.0) };
    let scale = 10f64.powi(places as i32);
    if value < 1e7 {
        return format!("{:.places$}", (value * scale).ceil() / scale);
    }
    // A larger value is printed in scientific notation, with three digits.
    let exponent = value.log10().floor();
    format!("{:.2}e{exponent}", (value / 10f64.powf(exponent - 2.0)).ceil() / 100.0)
}

/// Prints a point's estimated cells, as in `330 LUT, 7 DSP, 1 RAM`.
pub fn estimated_cells(point: &Point) -> String {
    let quorad_hdl::Area { luts, dsps, brams, .. } = point.estimates.area;
    format!("{luts} LUT, {dsps} DSP, {brams} RAM")
}

impl Column {
    /// Prints a point's value in this column. An error is rounded up, and anything else down.
    pub fn cell(&self, point: &Point) -> String {
        match (self.value)(point) {
            None => "-".to_owned(),
            Some(value) if self.group == ERROR => ulps(value),
            Some(value) => value.floor().to_string(),
        }
    }
}

/// Writes `points.csv`, which has every column and a row for each point.
pub fn csv(report: &ExploreReport) -> String {
    let quoted = |text: &str| format!("\"{}\"", text.replace('"', "\"\""));
    let keys = COLUMNS.iter().map(|column| column.key).join(",");
    let rows = report.points().iter().map(|point| {
        let Point { id, pareto, accuracy, arch, method, command, .. } = point;
        let figures = COLUMNS.iter().map(|column| (column.value)(point).iter().join("")).join(",");
        let (method, command) = (quoted(method), quoted(command));
        format!("{id},{pareto},{accuracy},{arch},{figures},{method},{command}\n")
    });
    format!("id,pareto,accuracy,arch,{keys},method,command\n{}", rows.format(""))
}

/// Lists the lowest and the highest error that each unit showed in each bin of the input range.
pub fn errors_csv(report: &ExploreReport) -> String {
    // A bin's edge is kept as the log2 of an operand.
    let edge = |bin| report.exploration.profile.edge(bin).exp2() as f32;
    let rows = report.points().iter().flat_map(|Point { id, error_profile, .. }| {
        error_profile.iter().enumerate().filter_map(move |(bin, &errors)| {
            let [low, high] = errors?;
            Some(format!("{id},{},{},{low},{high}\n", edge(bin), edge(bin + 1)))
        })
    });
    format!("id,operand_from,operand_to,lowest_ulp,highest_ulp\n{}", rows.format(""))
}

#[cfg(test)]
mod tests {
    #[test]
    fn errors_are_rounded_up() {
        let printed = [0.0, 0.5, 0.9991, 1.0, 14.21, 2047.2, 68_719_476_736.0].map(super::ulps);
        assert_eq!(printed, ["0.000", "0.500", "1.000", "1.000", "14.3", "2048", "6.88e10"]);
    }
}
