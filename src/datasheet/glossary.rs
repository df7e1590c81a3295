//! Writes the last section of a unit's datasheet, which explains the terms that the rest of it uses.

use super::markdown::table;
use regex::Regex;

/// Each term, a regular expression that finds its uses, and its meaning. They are in the order in
/// which a reader is likely to meet them.
#[rustfmt::skip]
const TERMS: &[(&str, &str, &str)] = &[
    ("faithful", "faithful", "The result is the exact one, rounded either down or up."),
    ("latency", "latency", "The cycles from when the unit takes an operation until it gives the result."),
    ("interval", "interval", "The cycles from when the unit takes an operation until it can take the next."),
    ("ulp", "ulp", "One unit in the last place, which is the distance between two neighbouring results."),
    ("LUT", "LUTs?", "A look-up table, which is an FPGA's smallest piece of logic."),
    ("FF", "FF", "A flip-flop."),
    ("DSP", "DSPs?", "A hardware multiplier block."),
    ("RAM", "RAM", "A block of memory."),
    ("work in flight", "in flight", "The operations that the unit has taken, and whose results have not left."),
    ("transfer", "transfers?", "What enters or leaves the unit on one clock edge."),
    ("lane", "lanes?", "One of several copies of the arithmetic, which work side by side."),
    ("subnormal", "subnormal", "A float that is nearer to zero than any normal one, and so has fewer significant bits."),
    ("tininess", "tininess", "A result is tiny if it is not zero, and is nearer to zero than any normal float."),
    ("saturate", "saturates?", "To give the format's largest or smallest number in place of one that is beyond it."),
    ("significand", "significands?", "A number without its sign and its exponent."),
    ("binade", "binade", "The numbers from one power of two up to the next."),
    ("seed", "seed", "A first estimate, which is read from a table. A seed of N bits has a relative error of about 2^-N."),
    ("segment", "segments", "A range of operands that share one entry of a table. The entry holds the coefficients of a polynomial, and `16+8 bits` would give their widths."),
    ("piece", "piecewise", "A range of operands with the same leading bits, which is cut into equal segments."),
    ("bypass range", "bypass ranges?", "A range of operands whose results need no table. They are constant, or are the operand's bits shifted and offset."),
    ("plain table", "plain table", "The table that quorad builds if it does not search for a smaller one."),
    ("digit recurrence", "digit recurrence", "A method that finds one digit of the result in each step, as long division does. A digit is 1 bit at radix 2, and 2 bits at radix 4."),
    ("SRT", "SRT", "A digit recurrence that chooses each digit from a few leading bits, and lets later digits correct it."),
    ("carry-save", "carry-save", "Kept as two words whose sum is the value, so that no carry has to ripple."),
    ("residual", "residual", "What is left of the operand once the result so far has been accounted for."),
    ("omitted bits", "omitted bits", "The low bits of a product that are never computed, to save hardware."),
    ("bias", "bias", "A constant that is added to a value, to move its error within the allowed bounds."),
    ("guard bit", "guard", "The first bit below a result's last place."),
    ("sticky bit", "sticky", "A bit that says whether anything below the guard bit is not zero."),
    ("rounded to odd", "rounded to odd", "Truncated, with the last bit set if anything was dropped."),
];

/// Writes a table of the terms that occur in `text`.
pub fn of(text: &str) -> String {
    let occurs =
        |uses| Regex::new(&format!(r"(?i-u)\b{uses}\b")).expect("it is valid").is_match(text);
    let used = TERMS.iter().filter(|(_, uses, _)| occurs(uses));
    table(&["term", "meaning"], used.map(|&(term, _, meaning)| [term, meaning].map(str::to_owned)))
}
