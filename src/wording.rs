//! Writes the phrases about a unit that both its datasheet and the commands print, such as its
//! title and its estimated cost. They are kept here so that both use the same words.

use itertools::Itertools;
use quorad_hdl::{
    Accuracy, Area, Device, Format, Mode, Options, Proof, Rounding, Signature, Terminal, Unit,
    counted,
};
use quorad_sim::text::decimal;
use std::borrow::Cow;
use std::fmt::Display;

/// Prints each item, for the cells of a table or a list in JSON.
pub(crate) fn strings(items: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

/// Quotes a word for a shell.
pub(crate) fn quoted(word: &str) -> Cow<'_, str> {
    // Quoting fails only on a NUL, which no argument of a command can hold.
    shlex::try_quote(word).unwrap_or_default()
}

/// Says what a unit computes, as in `div, sqrt of binary32`. Under `--port-format` it names each
/// port, as in `mul of a in binary16, b in u8, to y in binary32`.
pub(crate) fn subject(options: &Options) -> String {
    let (ops, formats) = (options.ops.iter().join(", "), options.formats.iter().join(", "));
    let ops = options.formula.as_ref().map_or(ops, |formula| format!("`{formula}`"));
    if options.port_formats.is_some() {
        let signature = Signature::of_function(options);
        let port = |port: &Terminal| {
            format!("{} in {}", port.name, port.formats.iter().dedup().format(" or "))
        };
        let (operands, results) = (signature.operands().map(port), signature.results().map(port));
        return format!("{ops} of {}, to {}", operands.format(", "), results.format(", "));
    }
    let result = options.out_format.map_or(String::new(), |format| format!(" to {format}"));
    let divisor = options.b_format.map_or(String::new(), |format| format!(" by {format}"));
    format!("{ops} of {formats}{divisor}{result}")
}

/// Says what a unit computes and how well, as in `div, sqrt of binary32, faithful, in 4 lanes`.
pub(crate) fn title(unit: &Unit) -> String {
    let options = &unit.options;
    let accuracy = match (options.accuracy, options.rounding) {
        _ if options.ops[0].is_instruction() => "bit for bit",
        _ if options.is_integer() => "exact, by RISC-V's rules",
        (Accuracy::Correct, Rounding::Dynamic) => "correctly rounded in the mode on `rm`",
        (Accuracy::Correct, Rounding::Static(mode)) => {
            &format!("correctly rounded {}", direction(mode))
        }
        (Accuracy::Faithful, _) => "faithful",
        (Accuracy::Bits(bits), _) => &format!("accurate to {}", counted(bits, "bit")),
    };
    let integers = if options.parts().len() > 1 { ", and exact for integers" } else { "" };
    let lanes = if unit.lanes() > 1 { &format!(", in {} lanes", unit.lanes()) } else { "" };
    format!("{}, {accuracy}{integers}{lanes}", subject(options))
}

/// Says which way a mode rounds, and gives its name, as in `toward zero (rtz)`.
pub(crate) fn direction(mode: Mode) -> String {
    let direction = match mode {
        Mode::Rne => "to nearest with ties to even",
        Mode::Rtz => "toward zero",
        Mode::Rdn => "down",
        Mode::Rup => "up",
        Mode::Rmm => "to nearest with ties away from zero",
    };
    format!("{direction} ({mode})")
}

/// Names the operation that a proof is about, and its format too if the unit has several.
pub(crate) fn operation(Proof { op, format, .. }: &Proof, options: &Options) -> String {
    if options.formats.len() > 1 { format!("{op} of {format}") } else { op.to_string() }
}

/// Gives the planner's estimates of the cells and the clock.
pub(crate) fn estimates(Unit { area, mhz, options, .. }: &Unit) -> String {
    let (Area { dsps, brams, .. }, logic) = (area, Device::of(options.target).logic_of(*area));
    format!("{logic}, {dsps} DSP, {brams} RAM, {mhz:.0} MHz on the {} target", options.target)
}

/// Returns a warning if the Open Compute Project (OCP) uses this float format's name for another
/// format. For example, `e4m3` here has infinities, while OCP's E4M3 has none and is `e4m3fn` here.
pub(crate) fn ocp_namesake(format: Format) -> Option<String> {
    let ocp: Format = format!("{format}fn").parse().ok()?;
    let (Format::Float(ours), Format::Float(theirs)) = (format, ocp) else { return None };
    let (end, ocp_end) = (decimal(ours.largest(), format), decimal(theirs.largest(), ocp));
    let name = format.to_string().to_uppercase();
    Some(format!(
        "{format} has infinities, and its largest number is {end}. For OCP's {name}, whose largest \
         is {ocp_end}, write {ocp}"
    ))
}
