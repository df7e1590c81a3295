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
//! - `order` says that after any reset or flush the machine gives one result for each operation, in
//!   order, in the stated time and with its tag.
//! - `result` says what that result is. In a pipeline it holds from any state and whatever follows,
//!   so it covers every operation. In a shared or an iterative unit it covers only an operation
//!   that is alone after a reset, and `overlap` stays open.
//!
//! Trusted: Yosys, ABC, the Verilog in this folder, the model's printer, the table of ports, and
//! that every tool reads the subset of `../subset` as Yosys does.
//!
//! Here the *core* is the registers that `out_ready` does not reach. The others are the output
//! queue.

mod buses;
mod design;
mod model;
mod reading;
mod results;
mod step;

use super::{Claim, ModelCase, Source};
use design::SAT;
use quorad_hdl::{Arch, Unit};
use reading::UnitFile;

/// Returns the claims about the unit's Verilog, in the order `reading`, `stalls`, `order`,
/// `result`.
pub fn claims(unit: &Unit, cases: &[ModelCase<'_>], source: Source<'_>) -> Vec<Claim> {
    if unit.lanes() > 1 {
        let statement = "the Verilog equals the model in each lane, and keeps its handshake";
        let why =
            "only the Verilog of one lane can be proved; the other claims are about the model";
        return vec![Claim::new("lanes", statement, Err(why.into()))];
    }
    let (file, reading) = UnitFile::read(unit, source);
    let results = cases.iter().flat_map(|case| results::claims(&file, case));
    let overlap = (unit.options.arch != Arch::Pipelined).then(|| {
        let statement = "an operation's result does not depend on those before and after it";
        Claim::new("overlap", statement, Err("only a pipeline's can be proved".into()))
    });
    [reading, stalls(&file), order(&file)].into_iter().chain(results).chain(overlap).collect()
}

/// The claim that a stall only delays the machine, and that a reset or a flush drops waiting
/// results.
fn stalls(file: &UnitFile<'_>) -> Claim {
    let statement = "a stall only delays results, and a reset or a flush drops those that wait";
    let explain = |_: &_| "in some state, a step loses, changes or keeps what it should not".into();
    Claim::new("stalls", statement, file.script(include_str!("stalls.v"), SAT, explain))
}

/// The claim that each operation gives one result, in order, in time and with its tag.
fn order(file: &UnitFile<'_>) -> Claim {
    let unit = file.unit;
    let (claim, search) = match unit.options.arch {
        Arch::Pipelined => (include_str!("sideband.v").to_owned(), SAT.to_owned()),
        Arch::Shared | Arch::Iterative => {
            // `bits` adds up the fields of `state` in order.v: `begun`, the core's registers and
            // one spare bit, `pending` and `followed` of `latency` bits each, `unready`, and
            // `sideband`, which is as wide as a request.
            let core = file.registers.map_or(0, |registers| registers.core) + 1;
            let bits = 1 + core + 2 * unit.latency + unit.interval + file.request.bits;
            let claim = format!("`define STATE_BITS {bits}\n{}", include_str!("order.v"));
            // ABC makes registers of those bits, and runs property-directed reachability.
            (claim, format!("comb -L {bits}; strash; scleanup; scorr; dc2; pdr"))
        }
    };
    let statement = "each operation gives one result, in order, in time and with its tag";
    let explain = |_: &[bool]| "a result is lost, made up, mistimed or has another's tag".into();
    Claim::new("order", statement, file.script(&claim, &search, explain))
}
