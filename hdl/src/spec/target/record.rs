//! Holds a value for each of a device's *figures*, which are its parameters such as `lut_ns`, and
//! checks that the values agree with one another. They are kept as text and parsed when read.

use super::figures::{FIGURES, Figure, NEEDS};
use crate::spec::dimensions;

/// A carry chain is never limited to fewer bits than this, as the extra register would cost more
/// than it gains. So a chain of this length must fit in one period of the default clock, `natural_ns`.
pub const SHORTEST_CHAIN: u32 = 8;

/// A device's figures, all within their limits.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Record {
    /// The canonical spelling of each value, in the order of [`FIGURES`].
    pub(super) values: Vec<String>,
    /// The address bits and data bits of each shape that a block RAM can take.
    ram_shapes: Vec<(u32, u32)>,
}

/// Why figures do not go together.
pub struct RecordFault {
    /// The keys of the figures that it concerns, the most to blame first.
    pub keys: Vec<&'static str>,
    pub message: String,
}

/// The index of a figure in [`FIGURES`], and so of its value in a record.
fn position(key: &str) -> usize {
    FIGURES.iter().position(|figure| figure.key == key).expect("one of FIGURES")
}

impl Record {
    /// Makes a record of canonical values, if they agree with one another.
    pub(super) fn new(values: Vec<String>) -> Result<Self, RecordFault> {
        let shapes = values[position("ram_shapes")].split('/').filter_map(dimensions);
        let ram_shapes = shapes.map(|(words, bits)| (words.ilog2(), bits)).collect();
        let record = Self { values, ram_shapes };
        record.check().map(|()| record)
    }

    /// The value of a numeric figure, or `None` if the device leaves it out.
    pub(crate) fn number(&self, key: &str) -> Option<f32> {
        self.values[position(key)].parse().ok()
    }

    /// The operand widths of one hardware multiplier, the wider first.
    pub(crate) fn multiplier(&self) -> Option<(u32, u32)> {
        dimensions(&self.values[position("multiplier")])
    }

    pub(crate) fn ram_shapes(&self) -> &[(u32, u32)] {
        &self.ram_shapes
    }

    /// Whether this figure has a value. For a switch, that means that it is on.
    pub(crate) fn is_on(&self, key: &str) -> bool {
        self.values[position(key)] != FIGURES[position(key)].unset()
    }

    /// Checks that no needed figure is missing, and that the default clock leaves time for logic.
    fn check(&self) -> Result<(), RecordFault> {
        let example = |key: &str| format!("{key} = {}", FIGURES[position(key)].example);
        let is_missing = |figure: &&Figure| !figure.is_optional && !self.is_on(figure.key);
        if let Some(Figure { key, .. }) = FIGURES.iter().find(is_missing) {
            let family = "start from a family with base = \"ecp5\"";
            let message = format!("{key} is missing: add {}, or {family}", example(key));
            return Err(RecordFault { keys: Vec::new(), message });
        }
        for (key, needs) in NEEDS.into_iter().filter(|(key, _)| self.is_on(key)) {
            if let Some(lacking) = needs.iter().find(|need| !self.is_on(need)) {
                let message = format!("{key} needs {lacking}: add {}", example(lacking));
                return Err(RecordFault { keys: vec![lacking, key], message });
            }
        }
        let keys = ["natural_ns", "register_ns", "lut_ns", "adder_ns", "carry_ns"];
        let [natural, register, lut, adder, carry] =
            keys.map(|key| self.number(key).unwrap_or(0.0));
        let least = register + lut + adder + SHORTEST_CHAIN as f32 * carry;
        // `Device::of` lengthens the period of a device with prefix adders, if it must.
        if natural < least && !self.is_on("prefix_ns") {
            let message = format!(
                "a period of natural_ns must hold a register, a LUT and an adder of \
                 {SHORTEST_CHAIN} bits, and {natural} does not: try natural_ns = {:.1}",
                // Adding just over 0.05 makes the printed value round up.
                least + 0.051
            );
            return Err(RecordFault { keys: keys.into(), message });
        }
        Ok(())
    }
}
