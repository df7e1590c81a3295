//! Holds the numbers that a user's Verilog module expects on its `op`, `fmt` and `rm` inputs, which
//! choose the operation, the format and the rounding mode. They start as quorad's own codes, and
//! `--code` replaces them. The contract is what the module is checked against.

use super::syntax::{number, sides};
use super::wiring::Wiring;
use crate::Case;
use itertools::Itertools;
use quorad_hdl::{Choice, Format, Mode, Operation, Options, Role};

const EXAMPLE: &str = "--code div=0,sqrt=1,rne=0,rtz=1";

/// A code for each of the contract's operations and formats, and for each mode that is checked.
#[derive(Clone)]
pub struct ModuleCodes {
    ops: Vec<(Operation, u32)>,
    formats: Vec<(Format, u32)>,
    modes: Vec<(Mode, u32)>,
    /// The signals for which the user gave a code.
    given: Vec<Role>,
}

/// Replaces the code of `value`, if the contract has it.
fn set<T: PartialEq>(codes: &mut [(T, u32)], value: T, code: u32) {
    codes.iter_mut().filter(|(named, _)| *named == value).for_each(|(_, old)| *old = code);
}

/// Returns the code of `value`, or the first code if it has none. Where results need not be
/// correctly rounded, a row of a vector file may name a mode that has no code.
fn get<T: PartialEq>(codes: &[(T, u32)], value: T) -> u32 {
    codes.iter().find(|(named, _)| *named == value).unwrap_or(&codes[0]).1
}

fn with_names<T: ToString>(codes: &[(T, u32)]) -> Vec<(String, u32)> {
    codes.iter().map(|(value, code)| (value.to_string(), *code)).collect()
}

impl ModuleCodes {
    /// Starts from quorad's codes, and replaces those that the items of `--code` give. If the items
    /// name any modes, the module is taken to have only those.
    pub fn new(options: &Options, items: &[String]) -> Result<Self, String> {
        let mut codes = Self {
            ops: options.ops.iter().map(|&op| (op, op.code().into())).collect(),
            formats: options.formats.iter().copied().zip(0..).collect(),
            modes: options.modes().into_iter().map(|mode| (mode, mode as u32)).collect(),
            given: Vec::new(),
        };
        let mut listed_modes = Vec::new();
        for item in items {
            let (name, code) = sides(item, EXAMPLE)?;
            let code = u32::try_from(number(code)?)
                .map_err(|_| format!("--code {item}: a code has at most 32 bits"))?;
            codes.given.push(if let Ok(mode) = Mode::from_name(name) {
                set(&mut codes.modes, mode, code);
                listed_modes.push(mode);
                Role::Rm
            } else if let Ok(op) = Operation::from_name(name) {
                set(&mut codes.ops, op, code);
                Role::Op
            } else if let Ok(format) = name.parse() {
                set(&mut codes.formats, format, code);
                Role::Fmt
            } else {
                return Err(format!(
                    "--code takes an operation, a format or a mode ({}), as in {EXAMPLE}, not {name:?}",
                    Mode::all().join(", ")
                ));
            });
        }
        codes.modes.retain(|(mode, _)| listed_modes.is_empty() || listed_modes.contains(mode));
        if codes.modes.is_empty() {
            let mode = options.modes()[0];
            return Err(format!(
                "--code lists modes, but not {mode}: add {mode}=CODE, or use --rounding dynamic"
            ));
        }
        Ok(codes)
    }

    /// The rounding modes that the module is taken to have.
    pub fn modes(&self) -> Vec<Mode> {
        self.modes.iter().map(|&(mode, _)| mode).collect()
    }

    /// The values of `op`, `fmt` and `rm` that ask for a case.
    pub fn of(&self, case: &Case) -> [u32; 3] {
        let format = self.formats[usize::from(case.format)].1;
        [get(&self.ops, case.op), format, get(&self.modes, case.mode)]
    }

    /// Checks that the codes of each signal differ from each other, and fit its ports.
    pub fn check(&self, wiring: &Wiring) -> Result<(), String> {
        let lists = [with_names(&self.ops), with_names(&self.formats), with_names(&self.modes)];
        for (role, codes) in [Role::Op, Role::Fmt, Role::Rm].into_iter().zip(lists) {
            if self.given.contains(&role) && !wiring.has(role) {
                return Err(format!("--code gives codes for {role}: add --port {role}=PORT"));
            }
            let mut pairs = codes.iter().tuple_combinations();
            if let Some(((one, code), (other, _))) = pairs.find(|(a, b)| a.1 == b.1) {
                return Err(format!(
                    "{one} and {other} both have the code {code}: give each its own with --code"
                ));
            }
            for bits in wiring.of(role).map(|connection| &connection.bits) {
                let too_large = codes.iter().find(|&&(_, code)| !bits.holds(code.into()));
                let Some((name, code)) = too_large else { continue };
                // The advice numbers the choices from zero, for as long as the numbers fit.
                let fitting = codes.iter().zip(0u32..).filter(|&(_, code)| bits.holds(code.into()));
                return Err(format!(
                    "the code of {name} is {code}, and {bits} has {} bits: list the module's own \
                     codes, as in --code {}",
                    bits.width(),
                    fitting.map(|((name, _), code)| format!("{name}={code}")).join(",")
                ));
            }
        }
        Ok(())
    }
}
