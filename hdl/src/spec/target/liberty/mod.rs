//! Derives a device's figures from a liberty file, which describes a library of standard cells.
//!
//! The figures come from the library's smallest flip-flop, NAND gate and NOR gate. A *gate delay* is
//! the mean delay of those two gates when each drives three more, and an adder's delays are
//! multiples of it.

mod cells;
mod function;
mod syntax;

use cells::{Drive, LibraryCell, usable_cells};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::path::PathBuf;
use syntax::LibertyGroup;

/// How many NAND gates' inputs a typical gate drives.
const FAN_OUT: f64 = 3.0;
/// Figures in gate delays. Those of the adder are fitted to units that were mapped for timing. The
/// natural period holds a 64-bit adder twice over, so that registers take about an eighth of it.
const IN_GATE_DELAYS: [(&str, f64); 5] = [
    ("lut_ns", 1.0),
    ("adder_ns", 0.8),
    ("carry_ns", 1.25),
    ("prefix_ns", 1.95),
    ("natural_ns", 40.0),
];

/// What synthesis needs to know of a liberty file.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct CellLibrary {
    pub path: PathBuf,
    /// A hash of the file's text, by which a stored measurement is known to be of these cells.
    pub checksum: u64,
    pub name: String,
    /// The name of its smallest buffer.
    pub buffer: String,
    /// The name of each cell that holds a flip-flop.
    pub flip_flops: Vec<String>,
    /// The delay of an inverter that drives four more.
    pub inverter_femtoseconds: u64,
    /// The capacitance of that inverter's input.
    pub inverter_attofarads: u64,
    /// The area of its smallest two-input NAND gate, in millionths of the file's unit.
    nand_millionths: u64,
}

/// The keys of figures, and their values.
pub type DerivedFigures = Vec<(&'static str, f64)>;

impl CellLibrary {
    /// Reads the `text` of the file at `path`.
    pub(super) fn read(path: PathBuf, text: &str) -> Result<(Self, DerivedFigures), String> {
        let items = syntax::parse(text)?;
        let library = LibertyGroup::of(&items).groups("library").next();
        let library = library.ok_or("it is not a liberty file: it has no library group")?;
        let (ns, femtofarads) = units(library)?;

        let cells = usable_cells(library);
        let smallest = |what: &str, suits: &dyn Fn(LibraryCell<'_>) -> bool| {
            cells.iter().copied().find(|&cell| suits(cell)).ok_or_else(|| {
                format!(
                    "the library has no {what} with an area: give one file that has a flip-flop, an \
                     inverter, a buffer, and two-input NAND and NOR gates"
                )
            })
        };
        let flip_flop = smallest("rising-edge D flip-flop", &|cell| cell.is_flip_flop())?;
        let inverter = smallest("inverter", &|cell| cell.is_gate(1, 0b0101))?;
        let buffer = smallest("buffer", &|cell| cell.is_gate(1, 0b1010))?;
        let nand = smallest("two-input NAND gate", &|cell| cell.is_gate(2, 0b0111))?;
        let nor = smallest("two-input NOR gate", &|cell| cell.is_gate(2, 0b0001))?;

        let untimed = |cell: LibraryCell<'_>| {
            let (name, model) = (cell.group.name, "delay_model : table_lookup");
            format!("{name} lacks a capacitance or a table of delays: give a library with {model}")
        };
        let in_chain = |gate, fan_out| in_chain(gate, fan_out).ok_or_else(|| untimed(gate));
        let ((nand_delay, drive), (nor_delay, _)) =
            (in_chain(nand, FAN_OUT)?, in_chain(nor, FAN_OUT)?);
        let (inverter_delay, four_inverters) = in_chain(inverter, 4.0)?;
        let register_delay = flip_flop.register_delay(drive).ok_or_else(|| untimed(flip_flop))?;

        let gate_ns = ns * nand_delay.midpoint(nor_delay);
        let mut figures = IN_GATE_DELAYS.map(|(key, gates)| (key, gates * gate_ns)).to_vec();
        figures.extend([
            ("register_ns", ns * register_delay),
            ("ff_worth", flip_flop.area / nand.area),
        ]);
        let flip_flops = library.groups("cell").filter(|cell| cell.groups("ff").next().is_some());
        let library = Self {
            path,
            checksum: FxBuildHasher.hash_one(text),
            name: library.name.to_owned(),
            buffer: buffer.group.name.to_owned(),
            flip_flops: flip_flops.map(|cell| cell.name.to_owned()).collect(),
            inverter_femtoseconds: (1e6 * ns * inverter_delay) as u64,
            inverter_attofarads: (1e3 * femtofarads * four_inverters.load / 4.0) as u64,
            nand_millionths: (1e6 * nand.area).round() as u64,
        };
        Ok((library, figures))
    }

    /// Converts an area to the equivalent number of two-input NAND gates.
    pub fn gates(&self, area: f64) -> u32 {
        (1e6 * area / self.nand_millionths as f64).round() as u32
    }
}

/// The delay and the drive of a gate in a long chain, in which each drives `fan_out` like itself.
fn in_chain(gate: LibraryCell<'_>, fan_out: f64) -> Option<(f64, Drive)> {
    let mut drive = Drive { slew: 0.0, load: fan_out * gate.capacitance()? };
    // The slew settles within a few gates.
    for _ in 0..4 {
        drive.slew = gate.slew(drive)?;
    }
    Some((gate.delay(drive)?, drive))
}

/// The library's unit of time in ns, and its unit of capacitance in fF.
fn units(library: LibertyGroup<'_>) -> Result<(f64, f64), String> {
    let time = library.text("time_unit").unwrap_or("1ns").to_ascii_lowercase();
    let in_ns =
        |(unit, ns): (&str, f64)| Some(ns * time.strip_suffix(unit)?.trim().parse::<f64>().ok()?);
    let ns = [("ps", 1e-3), ("ns", 1.0)].into_iter().find_map(in_ns);
    let ns = ns.ok_or_else(|| format!("time_unit is in ps or ns, not {time:?}: try \"1ns\""))?;
    let key = "capacitive_load_unit";
    let femtofarads = match library.text(key).unwrap_or("pf").to_ascii_lowercase().as_str() {
        "ff" => 1.0,
        "pf" => 1e3,
        other => return Err(format!("{key} is in ff or pf, not {other:?}: try (1, pf)")),
    };
    Ok((ns, femtofarads * library.number(key).unwrap_or(1.0)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    /// A library in ps and fF, in the loose style of real ones. Each gate has a load of 2 fF on each
    /// input, and takes 10 ps, plus 5 ps for each fF that it drives.
    fn small_library() -> String {
        let gate = |name: &str, inputs: &[&str], function: &str| {
            let pin = |name| format!("pin ({name}) {{ direction : input; capacitance : 2 }}\n");
            let inputs: String = inputs.iter().map(pin).collect();
            format!(
                "cell ({name}) {{ area : 0.5 /* no semicolon */\n {inputs}
                 pin (Y) {{ direction : output; function : \"{function}\"; timing () {{
                     cell_rise (by_load) {{ values ( \\\n \"15, \\\n 25\" \\\n ) }}
                     rise_transition (scalar) {{ values (\"20\"); }} }} }} }};\n"
            )
        };
        let flip_flop = "cell (DFF) { area : 3; ff (IQ, IQN) { clocked_on : CK; next_state : D; }
            pin (CK) { direction : input; }
            pin (D) { direction : input; timing () { timing_type : setup_rising;
                rise_constraint (scalar) { values (\"30\"); } } }
            pin (Q) { direction : output; timing () { timing_type : rising_edge;
                cell_rise (by_load) { index_1 (\"2, 10\"); values (\"60, 100\"); } } } }";
        [
            "// A comment.\nlibrary (tt_1.0_25) { time_unit : 1ps; capacitive_load_unit (1, ff);
             lu_table_template (by_load) { variable_1 : total_output_net_capacitance;
                 index_1 (\"1, 3\"); }
             cell (RAM) { area : 99; bus (D) { pin (D[3:0]) { vil : 0.3 * VDD; } } }\n",
            &gate("INV", &["A"], "A'"),
            &gate("BUF", &["A"], "A"),
            &gate("NAND", &["A", "B"], "!(A B)"),
            &gate("NOR", &["A", "B"], "!(A + B)"),
            flip_flop,
            "}",
        ]
        .concat()
    }

    fn read(text: &str) -> Result<(CellLibrary, DerivedFigures), String> {
        CellLibrary::read(PathBuf::new(), text)
    }

    #[test]
    fn figures_follow_the_tables_and_the_units() {
        for (unit, scale) in [("1ps", 1.0), ("\"10ps\"", 10.0), ("1NS", 1000.0)] {
            let (library, figures) = read(&small_library().replace("1ps", unit)).unwrap();
            let expected =
                [("lut_ns", 0.04 * scale), ("register_ns", 0.11 * scale), ("ff_worth", 6.0)];
            for (key, value) in expected {
                let found = figures.iter().find(|(other, _)| *other == key).unwrap().1;
                assert!((found / value - 1.0).abs() < 1e-9, "{key} = {found} in {unit}");
            }
            assert_eq!((&*library.name, &*library.buffer), ("tt_1.0_25", "BUF"));
            assert_eq!((library.inverter_attofarads, library.gates(5.0)), (2000, 10));
        }
    }

    #[test]
    fn a_library_that_cannot_serve_says_why() {
        for (old, new, cause) in [
            ("clocked_on : CK", "clocked_on : \"!CK\"", "no rising-edge D flip-flop"),
            ("cell (NAND) {", "cell (NAND) { dont_use : true;", "no two-input NAND gate"),
            ("!(A + B)", "A + B", "no two-input NOR gate"),
            ("area : 0.5", "area : 0", "no inverter with an area"),
            ("15,", "15, 20,", "NAND lacks a capacitance or a table"),
            ("setup_rising", "hold_rising", "DFF lacks"),
            ("1ps", "1week", "try \"1ns\""),
            ("(1, ff)", "(1, farad)", "try (1, pf)"),
            ("cell (RAM)", "cell = RAM", "line 5 has"),
            ("library", "book", "no library group"),
            ("cell (DFF) {", "cell (DFF) { a () {", "ends inside a group"),
            ("cell (DFF) {", &"a () {".repeat(100_000), "nests over 64"),
            ("area : 3", &format!("area : {}", "(".repeat(100_000)), "no rising-edge"),
        ] {
            let message = read(&small_library().replace(old, new)).map(drop).unwrap_err();
            assert!(message.contains(cause), "{old}: {message}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_damaged_library_is_read_or_refused_in_one_line(
            edits in prop::collection::vec((0.0..1.0, 0..9usize, "[\"(){};:,*/\\\\\né0e-]{0,3}"), 1..4)
        ) {
            let mut text: Vec<char> = small_library().chars().collect();
            for (share, length, new) in edits {
                let at = (share * (text.len() - length) as f64) as usize;
                text.splice(at..at + length, new.chars());
            }
            let message = read(&String::from_iter(text)).err().unwrap_or_default();
            prop_assert!(!message.contains('\n'), "{message}");
        }
    }
}
