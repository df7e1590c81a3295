//! Parses the items of `--port`, `--tie`, `--param` and `--dont-care`, with which a user connects a
//! Verilog module to the test bench. `--port` maps a signal of the bench to a port, `--tie` holds an
//! input constant, and `--param` sets a parameter. This file also lists the signals that `--port`
//! may name.

use crate::external::pattern;
use crate::number::flag;
use itertools::{Itertools, chain};
use quorad_hdl::{Options, Role, suggestion};
use std::ops::Range;

/// A signal of the bench, to which a module's port may be connected.
#[derive(Clone, PartialEq)]
pub struct BenchSignal {
    pub name: String,
    pub role: Role,
    /// If it is a single flag, this is its mask in `flags`.
    pub flag: Option<u8>,
}

impl BenchSignal {
    /// Lists the signals that the bench drives, and then those that it reads. The second operand
    /// `b` and the remainder `r` are always listed, so that an unused `b` may stay connected, and
    /// so that mapping `r` gets the advice to add `--remainder`.
    pub fn all(options: &Options) -> Vec<Self> {
        use Role::*;
        let operand_count = options.operand_ports().max(2);
        let roles = chain!(
            [Clk, Rst, Ce, Flush, InValid, OutReady],
            (0..operand_count).map(Operand),
            [Op, Fmt, Rm, InTag, InLast, InReady, OutValid, OutTag, OutLast],
            (0..options.result_count().max(2)).map(Result),
            [Flags],
        );
        let whole = roles.map(|role| Self { name: role.name_in(options).into(), role, flag: None });
        let flags = flag::NAMED.map(|(mask, name, _)| Self {
            name: name.replace(' ', "_"),
            role: Flags,
            flag: Some(mask),
        });
        // Of two signals with one name the first is kept, since the user names the inputs of
        // `--function`, and may call one `op` or `ce`.
        whole.chain(flags).unique_by(|signal| signal.name.clone()).collect()
    }

    /// Whether the bench drives it, so that it needs an input of the module.
    pub fn is_driven(&self) -> bool {
        use Role::*;
        !matches!(self.role, InReady | OutValid | OutTag | OutLast | Result(_) | Flags)
    }

    /// The mask of the flags that it carries.
    pub fn flags(&self) -> u8 {
        self.flag.unwrap_or(if self.role == Role::Flags { flag::ALL } else { 0 })
    }

    /// Whether the two are the same signal, or carry the same flag.
    pub fn overlaps(&self, other: &Self) -> bool {
        self == other || self.flags() & other.flags() != 0
    }

    /// Whether it has this name. A single flag also answers to RISC-V's abbreviation.
    fn is_called(&self, name: &str) -> bool {
        self.name == name
            || flag::NAMED.iter().any(|&(mask, _, short)| self.flag == Some(mask) && short == name)
    }
}

/// `PORT`, `PORT[BIT]` or `PORT[HIGH:LOW]`, before it is looked up.
pub struct PortSelect {
    pub port: String,
    /// This is `None` for the whole port.
    pub bits: Option<Range<u32>>,
}

/// `SIGNAL=[~]PORT`, or `SIGNAL=-` for no port.
pub struct Mapping {
    pub signal: BenchSignal,
    pub select: Option<PortSelect>,
    pub inverted: bool,
}

/// Splits an item at its `=`. If it has none, the error shows `example`.
pub fn sides<'a>(item: &'a str, example: &str) -> Result<(&'a str, &'a str), String> {
    let sides = item.split_once('=').map(|(name, value)| (name.trim(), value.trim()));
    sides
        .filter(|(name, value)| !name.is_empty() && !value.is_empty())
        .ok_or_else(|| format!("{item:?} is not NAME=VALUE, as in {example}"))
}

/// Reads an item of `--port`.
pub fn mapping(options: &Options, item: &str) -> Result<Mapping, String> {
    let (name, port) = sides(item, "--port a=opa,rst=~rst_n")?;
    let signals = BenchSignal::all(options);
    let signal = signals.iter().find(|signal| signal.is_called(&name.to_lowercase())).cloned();
    let signal = signal.ok_or_else(|| {
        let names = || signals.iter().map(|signal| signal.name.as_str());
        let (hint, all) = (suggestion(name, names()), names().join(", "));
        format!("--port takes SIGNAL=PORT, and there is no signal {name:?}{hint} (signals: {all})")
    })?;
    let after_inversion = port.strip_prefix(['~', '!']);
    let select = (port != "-").then(|| select(after_inversion.unwrap_or(port))).transpose()?;
    Ok(Mapping { signal, select, inverted: after_inversion.is_some() })
}

/// Reads an item of `--tie`, which is `PORT=VALUE`.
pub fn tie(item: &str) -> Result<(PortSelect, u128), String> {
    let (port, value) = sides(item, "--tie enable=1")?;
    Ok((select(port)?, number(value)?))
}

/// Reads an item of `--dont-care`, and returns the flag's mask.
pub fn excusing_flag(item: &str) -> Result<u8, String> {
    let name = item.trim().to_lowercase().replace(['_', '-'], " ");
    match flag::NAMED.iter().find(|&&(_, long, short)| long == name || short == name) {
        Some(&(mask, ..)) if mask != flag::INEXACT => Ok(mask),
        Some(_) => Err("--dont-care takes nv, dz, of or uf: nx would excuse nearly every result; \
                        for a looser one, use --accuracy faithful"
            .to_owned()),
        None => Err(format!(
            "--dont-care takes nv, dz, of or uf, as in --dont-care dz,of, not {item:?}"
        )),
    }
}

/// Reads `NAME=VALUE`. The value goes into Verilog as it is, so it must be one literal.
pub fn parameter(item: &str) -> Result<(String, String), String> {
    let (name, value) = sides(item, "--param WIDTH=32")?;
    let literal =
        pattern(r#"^(-?[0-9]+|[1-9][0-9]*'(b[01_]+|d[0-9_]+|h[0-9a-fA-F_]+)|"[A-Za-z0-9_./-]*")$"#);
    if pattern("^[A-Za-z_][A-Za-z0-9_]*$").is_match(name) && literal.is_match(value) {
        return Ok((name.to_owned(), value.to_owned()));
    }
    Err(format!(
        "--param takes a name and a number or a quoted word, as in W=32, W=8'hff or MODE=\"fast\", \
         not {item:?}"
    ))
}

/// Reads `PORT`, `PORT[BIT]` or `PORT[HIGH:LOW]`, where HIGH is not below LOW.
fn select(text: &str) -> Result<PortSelect, String> {
    let shape = pattern(r"^([^\[\]]+)(?:\[([0-9]{1,6})(?::([0-9]{1,6}))?\])?$");
    let select = shape.captures(text).map(|captures| {
        let end = |index| captures.get(index).and_then(|end| end.as_str().parse::<u32>().ok());
        let bits = end(2).map(|high| end(3).unwrap_or(high)..high + 1);
        PortSelect { port: captures[1].to_owned(), bits }
    });
    select.filter(|select| !select.bits.as_ref().is_some_and(Range::is_empty)).ok_or_else(|| {
        format!("{text:?} is not PORT, PORT[BIT] or PORT[HIGH:LOW], as in data[31:0]")
    })
}

/// Reads a number in decimal, or after `0x`, `0b`, or Verilog's `4'h`, `4'd` or `4'b`.
pub fn number(text: &str) -> Result<u128, String> {
    let normalized = text.replace('_', "").to_lowercase();
    let shape = pattern("^(0[xb]|[0-9]*'[hdb]|)([0-9a-f]+)$");
    let value = shape.captures(&normalized).and_then(|captures| {
        let radix = match captures[1].chars().last() {
            Some('x' | 'h') => 16,
            Some('b') => 2,
            _ => 10,
        };
        u128::from_str_radix(&captures[2], radix).ok()
    });
    value.ok_or_else(|| {
        format!("{text:?} is not a number of up to 128 bits, such as 5, 0x5 or 0b101")
    })
}
