//! Decides how the test bench paces a user's Verilog module, from the options and from the
//! handshake ports that are connected. A result is read either after a fixed latency or when
//! `out_valid` is high, and operations either overlap or run one at a time.

use super::wiring::Wiring;
use quorad_hdl::{Arch, Options, Role, Speed};
use std::fmt;

/// When the bench offers operands to a user's module, and when it reads the results.
#[derive(Clone, Copy)]
pub struct ModuleTiming {
    /// The cycles from operands to result, if they are fixed. If not, `out_valid` marks each
    /// result.
    pub latency: Option<u32>,
    /// Whether the module gets one operation at a time, with its operands held until the result.
    pub holds: bool,
    /// The most cycles to wait for `in_ready` or `out_valid`.
    pub(super) max_cycles: u32,
    pub(super) has_reset: bool,
    pub has_flush: bool,
    pub(super) has_out_valid: bool,
    /// Whether the bench may refuse a result.
    pub(super) has_backpressure: bool,
}

impl ModuleTiming {
    pub(super) fn new(
        options: &Options,
        wiring: &Wiring,
        hold: bool,
        max_cycles: u32,
    ) -> Result<Self, String> {
        let [has_clock, has_in_ready, has_out_valid] =
            [Role::Clk, Role::InReady, Role::OutValid].map(|role| wiring.has(role));
        let is_pipeline = options.arch == Arch::Pipelined;
        let stated = match (options.speed, &options.cycles) {
            // A shared or an iterative unit may finish early, so its `out_valid` is followed.
            _ if !is_pipeline && has_out_valid => None,
            (_, Some(cycles)) => Some(cycles.worst.latency),
            (Speed::Latency(cycles), None) => Some(cycles),
            _ => None,
        };
        // A module with no clock is combinational.
        let latency = stated.or((!has_clock).then_some(0));
        if latency.is_none() && !has_out_valid {
            return Err(
                "nothing says when a result is ready: give the module's --latency N, or its \
                 handshake, as in --port in_valid=start,out_valid=done"
                    .into(),
            );
        } else if latency != Some(0) && !has_clock {
            return Err("a latency needs a clock: add --port clk=PORT, or use --latency 0".into());
        } else if (has_in_ready || has_out_valid) && !wiring.has(Role::InValid) {
            return Err(
                "in_ready and out_valid mean nothing without in_valid: add --port in_valid=PORT, \
                 or leave them out with --port in_ready=-,out_valid=-"
                    .into(),
            );
        }
        Ok(Self {
            latency,
            // A module without `in_ready` cannot say that it is busy. So it gets one operation at a
            // time, unless it is a pipeline with a fixed latency.
            holds: hold || !has_in_ready && (latency.is_none() || !is_pipeline),
            max_cycles,
            has_reset: wiring.has(Role::Rst),
            has_flush: wiring.has(Role::Flush) && has_clock,
            has_out_valid,
            has_backpressure: latency.is_none() && wiring.has(Role::OutReady),
        })
    }
}

impl fmt::Display for ModuleTiming {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.latency {
            Some(0) => write!(f, "combinational")?,
            Some(cycles) => write!(f, "latency {cycles}")?,
            None if self.has_backpressure => write!(f, "handshake, with backpressure")?,
            None => write!(f, "handshake")?,
        }
        f.write_str(if self.holds { ", one operation at a time" } else { "" })
    }
}
