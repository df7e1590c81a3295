//! Lays out the report of `quorad explore` for the terminal: a table, some notes, and the commands
//! that generate the best units. Each row is a point, which is one variant of the unit. The front
//! is the set of Pareto-optimal points.

use super::columns::shown;
use super::report::ExploreReport;
use crate::wording::strings;
use itertools::{Itertools, chain};
use quorad_sim::explore::Point;
use quorad_tables::aligned;

/// Returns the whole report. Its table has only the points of the front, unless `all` is set.
pub fn text(report: &ExploreReport, all: bool) -> String {
    let points = report.points().iter().filter(|point| all || point.pareto).collect_vec();
    let scope = if points.len() < report.points().len() { " (--all lists the rest)" } else { "" };
    let pick = |(names, Point { id, command, .. }): (String, &Point)| {
        format!("{names} (unit {id}):\n  quorad gen {command}")
    };
    let (title, summary, table) = (&report.title, report.summary(), table(report, &points));
    let (notes, shared) = (report.notes().join("\n"), report.shared.join(" "));
    let picks = report.picks().into_iter().map(pick).join("\n");
    format!(
        "{title}: {summary}{scope}\n\n{table}\n\n{notes}\nTo build a unit, add its row's options \
         to: quorad gen {shared}\n\n{picks}"
    )
}

/// Lays out a row for each point, under two lines of headings. If some points are beaten, those of
/// the front have a star.
fn table(report: &ExploreReport, points: &[&Point]) -> String {
    let is_mixed = points.iter().any(|point| !point.pareto);
    let label = |point: &&Point| match (is_mixed, point.pareto) {
        (false, _) => point.id.to_string(),
        (true, pareto) => format!("{}{}", point.id, if pareto { '*' } else { ' ' }),
    };
    let columns = shown(points);
    let heading = strings(chain(["unit"], columns.iter().map(|column| column.heading)));
    let point_rows = points.iter().map(|point| {
        chain([label(point)], columns.iter().map(|column| column.cell(point))).collect()
    });
    let rows = aligned(chain([heading], point_rows), 0..1 + columns.len());
    let mut lines = rows.iter().map(|row| row[0].clone()).collect_vec();
    // Append one group of columns at a time to every line, with 3 spaces before it. `groups` is the
    // top line, where each group's title is placed over the width that the group occupies.
    let (mut groups, mut next_column) = (String::new(), 1);
    for columns in columns.chunk_by(|a, b| a.group == b.group) {
        let start = lines[0].len() + 3;
        for (line, row) in lines.iter_mut().zip(&rows) {
            *line += &format!("   {}", row[next_column..][..columns.len()].join(" "));
        }
        next_column += columns.len();
        let (title, width) = (columns[0].group, lines[0].len() - start);
        groups = match columns {
            [_] => format!("{groups:start$}{title:>width$}"),
            _ => format!("{groups:start$}{:-^width$}", format!(" {title} ")),
        };
    }
    let options = points.iter().map(|point| report.distinct_options(point).join(" "));
    let options = chain(["options".to_owned()], options).collect_vec();
    // Put each row's options on a line of their own if the terminal is too narrow. It would
    // otherwise wrap them in the middle of a word.
    let widest = lines[0].len() + 3 + options.iter().map(String::len).max().unwrap_or(0);
    let room = console::Term::stdout().size_checked().map_or(usize::MAX, |(_, width)| width.into());
    let gap = if widest > room { "\n        " } else { "   " };
    let rows = lines.iter().zip(options);
    let rows = rows.map(|(line, options)| format!("{line}{gap}{options}").trim_end().to_owned());
    chain([groups], rows).join("\n")
}
