//! Lists the parameters that describe a device, such as the LUT delay `lut_ns`, and checks their
//! values. Each parameter is called a *figure*.
//!
//! A value is kept as text, in one canonical spelling. So two devices are equal if their texts are,
//! and a saved unit's options can print a value as it is.

use crate::spec::dimensions;
use Kind::*;

/// The values that a figure may take. It prints as what a message says was expected.
#[derive(Clone, Copy, Debug, thiserror::Error)]
enum Kind {
    /// One of two words: the first means off and is the default, and the second means on.
    #[error("{0} or {1}")]
    Switch(&'static str, &'static str),
    #[error("a whole number from {0} to {1}")]
    Count(u32, u32),
    #[error("a number from {0} to {1}")]
    Real(f32, f32),
    #[error("two unsigned widths of 8 to 64 bits, or none")]
    Multiplier,
    #[error(
        "up to {MOST_RAM_SHAPES} shapes, each of words (a power of two from 16 to 1048576) by bits \
         (1 to 256)"
    )]
    RamShapes,
}

/// One parameter of a device.
pub struct Figure {
    pub key: &'static str,
    kind: Kind,
    /// A value that works, written as TOML. Error messages suggest it.
    pub example: &'static str,
    /// Whether a device may leave it out, or give `none` for it.
    pub is_optional: bool,
}

const fn required(key: &'static str, kind: Kind, example: &'static str) -> Figure {
    Figure { key, kind, example, is_optional: false }
}

const fn optional(key: &'static str, kind: Kind, example: &'static str) -> Figure {
    Figure { key, kind, example, is_optional: true }
}

const DELAY: Kind = Real(0.001, 100.0);
const EXTRA_DELAY: Kind = Real(0.0, 100.0);
/// The cost of a DSP or a RAM, as a number of LUTs.
const WORTH: Kind = Real(1.0, 10_000.0);
const MOST_RAM_SHAPES: usize = 16;

/// Every figure. The field of the same name in `Device` says what each means. Manifests hold these
/// keys, so none may be renamed.
pub const FIGURES: &[Figure] = &[
    optional("logic", Switch("luts", "gates"), "\"luts\""),
    required("lut_inputs", Count(2, 8), "6"),
    optional("shift_register_luts", Switch("false", "true"), "true"),
    optional("multiplier", Multiplier, "\"18x18\""),
    optional("half_dsp_bits", Count(2, 64), "18"),
    optional("third_dsp_bits", Count(2, 64), "9"),
    optional("least_factor", Count(2, 8), "2"),
    optional("least_product", Count(4, 16), "9"),
    optional("ram_shapes", RamShapes, "[\"512x36\", \"1024x18\"]"),
    optional("dual_port_bits", Count(1, 256), "18"),
    optional("dsp_worth", WORTH, "100"),
    optional("ram_worth", WORTH, "120"),
    required("ff_worth", Real(0.0, 100.0), "0.15"),
    required("register_ns", DELAY, "0.6"),
    required("lut_ns", DELAY, "0.7"),
    required("adder_ns", DELAY, "1.2"),
    required("carry_ns", Real(0.001, 2.0), "0.03"),
    optional("prefix_ns", DELAY, "0.2"),
    optional("merge_ns", EXTRA_DELAY, "0.2"),
    optional("add_sub_ns", EXTRA_DELAY, "0.6"),
    optional("dsp_ns", DELAY, "4.3"),
    optional("spread_ns", Real(0.0, 2.0), "0.01"),
    optional("broadcast_ns", EXTRA_DELAY, "1"),
    optional("dsp_overlap_ns", EXTRA_DELAY, "0.45"),
    optional("ram_ns", DELAY, "2.6"),
    optional("registered_ram_ns", EXTRA_DELAY, "0.3"),
    optional("dsp_adder_bits", Count(16, 128), "48"),
    optional("dsp_factor_ns", DELAY, "1.7"),
    optional("dsp_addend_ns", DELAY, "1.55"),
    optional("dsp_sum_ns", EXTRA_DELAY, "0.1"),
    required("natural_ns", Real(0.1, 1000.0), "5"),
];

/// If the figure on the left has a value, those on the right must have one too.
pub const NEEDS: [(&str, &[&str]); 3] = [
    ("multiplier", &["dsp_ns", "dsp_worth"]),
    ("ram_shapes", &["ram_ns", "ram_worth"]),
    ("dsp_adder_bits", &["dsp_factor_ns", "dsp_addend_ns", "dsp_sum_ns"]),
];

impl Figure {
    /// Its value on a device that does not give one.
    pub fn unset(&self) -> &'static str {
        if let Switch(off, _) = self.kind { off } else { "none" }
    }

    /// Checks a value, and returns its canonical spelling. A list has slashes between its items.
    pub fn canonical(&self, text: &str) -> Result<String, String> {
        let value = match (self.kind, text.trim()) {
            (_, text) if self.is_optional && text == self.unset() => Some(text.to_owned()),
            (Switch(_, on), text) => (text == on).then(|| on.to_owned()),
            (Count(least, most), text) => text
                .parse::<u32>()
                .ok()
                .filter(|n| (least..=most).contains(n))
                .map(|n| n.to_string()),
            (Real(least, most), text) => {
                let number = text.parse::<f32>().ok().filter(|n| (least..=most).contains(n));
                // No figure is negative, so `abs` only turns -0 into 0.
                number.map(|number| number.abs().to_string())
            }
            (Multiplier, text) => dimensions(text)
                .filter(|&(a, b)| a.min(b) >= 8 && a.max(b) <= 64)
                .map(|(a, b)| format!("{}x{}", a.max(b), a.min(b))),
            (RamShapes, text) => {
                let shape = |text| {
                    let (words, bits) = dimensions(text)?;
                    let fits = (16..=1 << 20).contains(&words) && (1..=256).contains(&bits);
                    (fits && words.is_power_of_two()).then(|| format!("{words}x{bits}"))
                };
                let shapes: Option<Vec<_>> = text.split('/').map(shape).collect();
                shapes.filter(|shapes| shapes.len() <= MOST_RAM_SHAPES).map(|all| all.join("/"))
            }
        };
        let Self { key, kind, example, .. } = self;
        value.ok_or_else(|| format!("{key} takes {kind}, not {text:?}: try {key} = {example}"))
    }
}
