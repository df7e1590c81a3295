//! Makes the claims that the Verilog equals the model (the untimed graph), and keeps its handshake.
//!
//! Yosys reads the file as `step`, a function of its flip-flops and inputs. The *machine* is that
//! function with nothing to stall or clear it; see `machine.v`. The claims compose like this:
//!
//! - `stalls` holds in every state and for every input. The unit's core takes the machine's step on
//!   each edge with `ce` high and room in the output queue, and otherwise stands still. The queue
//!   takes just what the machine gives on those edges, and the ports show its head. So by induction
//!   from any reset or flush, the unit takes what the machine takes and delivers what it gives,
//!   once each and in order, however it is stalled.
//! - The other claims say that after any reset or flush the machine gives the model's result for each
//!   operation, in order, in the stated time and with its tag. `pipeline`, `loops` and `shared` make them
//!   for each architecture.
//!
//! Trusted: Yosys, ABC, the Verilog in this folder, the model's printer, the table of ports, and
//! that every tool reads the subset of `../subset` as Yosys does.
//!
//! Here the *core* is the registers that `out_ready` does not reach. The others are the output
//! queue.

mod buses;
mod design;
mod loops;
mod model;
mod pipeline;
mod reading;
mod results;
mod shared;
mod step;

use super::{Claim, ModelCase, Source};
use design::SAT;
use quorad_hdl::{Reuse, Unit};
use reading::UnitFile;
use std::time::Duration;

/// Returns the claims about the unit's Verilog, with `reading` and `stalls` first. Making them runs Yosys,
/// each time for at most `time_limit`.
pub fn claims(
    unit: &Unit,
    cases: &[ModelCase<'_>],
    source: Source<'_>,
    time_limit: Duration,
) -> Vec<Claim> {
    let (file, reading) = UnitFile::read(unit, source, time_limit);
    let of_machine = match &unit.reuse {
        Reuse::Nothing => pipeline::claims(&file, cases),
        Reuse::Loop(model) => loops::claims(&file, cases, model),
        Reuse::Multiplier { start, graph } => shared::claims(&file, cases, *start, graph.as_ref()),
    };
    [reading, stalls(&file)].into_iter().chain(of_machine).collect()
}

/// The claim that a stall only delays the machine, and that a reset or a flush drops waiting
/// results.
fn stalls(file: &UnitFile<'_>) -> Claim {
    let statement = "a stall only delays results, and a reset or a flush drops those that wait";
    let explain = |_: &_| "in some state, a step loses, changes or keeps what it should not".into();
    Claim::new("stalls", statement, file.script(include_str!("stalls.v"), SAT, explain))
}
