//! Finds a library's basic cells, and reads their delays from its tables.
//!
//! Times and capacitances are in the file's own units. A *slew* is the time that an edge takes.

use super::function::truth_table;
use super::syntax::LibertyGroup;
use itertools::Itertools;

/// One cell of a library.
#[derive(Clone, Copy)]
pub struct LibraryCell<'a> {
    library: LibertyGroup<'a>,
    pub group: LibertyGroup<'a>,
    pub area: f64,
}

/// The slew at a cell's input, and the capacitance on its output.
#[derive(Clone, Copy)]
pub struct Drive {
    pub slew: f64,
    pub load: f64,
}

/// The cells that synthesis may use, the smallest first. Of equal ones, the lightest load is first.
pub fn usable_cells(library: LibertyGroup<'_>) -> Vec<LibraryCell<'_>> {
    let usable = library.groups("cell").filter(|cell| cell.text("dont_use") != Some("true"));
    let cells = usable.filter_map(|group| {
        let area = group.number("area").filter(|&area| area > 0.0)?;
        Some(LibraryCell { library, group, area })
    });
    let load = |cell: &LibraryCell<'_>| cell.capacitance().unwrap_or(0.0);
    cells.sorted_by(|a, b| a.area.total_cmp(&b.area).then(load(a).total_cmp(&load(b)))).collect()
}

impl<'a> LibraryCell<'a> {
    fn pins(self, direction: &'static str) -> impl Iterator<Item = LibertyGroup<'a>> {
        self.group.groups("pin").filter(move |pin| pin.text("direction") == Some(direction))
    }

    /// Is it a gate with this many inputs and this [`truth_table`]?
    pub fn is_gate(self, input_count: usize, table: u8) -> bool {
        let inputs = self.pins("input").map(|pin| pin.name).collect_vec();
        let output = self.pins("output").exactly_one().ok();
        let function = output.and_then(|pin| pin.text("function"));
        inputs.len() == input_count
            && function.and_then(|function| truth_table(function, &inputs)) == Some(table)
    }

    /// Is it a flip-flop that takes one of its pins at each rising edge of another?
    pub fn is_flip_flop(self) -> bool {
        let is_pin = |name: &str| {
            self.pins("input").any(|pin| pin.name == name.trim_matches(['(', ')', '!', '\'']))
        };
        self.group.groups("ff").any(|state| {
            let is_rising = |clock: &str| is_pin(clock) && !clock.contains(['!', '\'']);
            state.text("clocked_on").is_some_and(is_rising)
                && state.text("next_state").is_some_and(is_pin)
        })
    }

    /// The mean capacitance of its inputs.
    pub fn capacitance(self) -> Option<f64> {
        let default = self.library.number("default_input_pin_cap");
        mean(self.pins("input").filter_map(|pin| pin.number("capacitance").or(default)))
    }

    /// A gate's mean delay, over its inputs and both edges.
    pub fn delay(self, drive: Drive) -> Option<f64> {
        mean(self.look_up("combinational", ["cell_rise", "cell_fall"], drive))
    }

    /// The mean slew of a gate's output.
    pub fn slew(self, drive: Drive) -> Option<f64> {
        mean(self.look_up("combinational", ["rise_transition", "fall_transition"], drive))
    }

    /// A flip-flop's longest delay from the clock to its output, plus its longest set-up time. The
    /// clock's edge is ideal, as it is before a clock tree is built.
    pub fn register_delay(self, drive: Drive) -> Option<f64> {
        let clock = Drive { slew: 0.0, ..drive };
        let to_output = self.look_up("rising_edge", ["cell_rise", "cell_fall"], clock);
        let setup = self.look_up("setup_rising", ["rise_constraint", "fall_constraint"], drive);
        Some(to_output.reduce(f64::max)? + setup.reduce(f64::max)?)
    }

    /// Reads the named tables of each timing arc of one type.
    fn look_up(
        self,
        timing_type: &'static str,
        tables: [&'static str; 2],
        drive: Drive,
    ) -> impl Iterator<Item = f64> {
        let arcs = self.group.groups("pin").flat_map(|pin| pin.groups("timing"));
        let arcs = arcs.filter(move |arc| {
            arc.text("timing_type").unwrap_or("combinational").starts_with(timing_type)
        });
        let tables = arcs.flat_map(move |arc| tables.into_iter().flat_map(move |t| arc.groups(t)));
        tables.filter_map(move |table| self.interpolate(table, drive))
    }

    /// A table's value at a point, or `None` if the table is malformed.
    fn interpolate(self, table: LibertyGroup<'a>, drive: Drive) -> Option<f64> {
        let mut templates = self.library.groups("lu_table_template");
        // A table of one value has no template.
        let template = templates.find(|template| template.name == table.name).unwrap_or(table);
        let mut values = table.numbers("values");
        // Each pass removes the last axis that is left, whose values lie side by side.
        for axis in (1..=3).rev() {
            let at = match template.text(&format!("variable_{axis}")) {
                None => continue,
                Some("related_pin_transition") => 0.0,
                Some(variable) if variable.ends_with("transition") => drive.slew,
                Some(_) => drive.load,
            };
            let indices = [table, template].map(|group| group.numbers(&format!("index_{axis}")));
            let index = indices.into_iter().find(|index| !index.is_empty())?;
            if !values.len().is_multiple_of(index.len()) {
                return None;
            }
            // Outside the index, the nearest interval is extended.
            let high = index.partition_point(|&point| point < at).max(1).min(index.len() - 1);
            let low = high.saturating_sub(1);
            let share =
                if low < high { (at - index[low]) / (index[high] - index[low]) } else { 0.0 };
            let rows = values.chunks_exact(index.len());
            values = rows.map(|row| row[low] + share * (row[high] - row[low])).collect();
        }
        values.into_iter().exactly_one().ok().filter(|value| value.is_finite())
    }
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (count, sum) = values.fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + value));
    (count > 0.0).then(|| sum / count)
}
