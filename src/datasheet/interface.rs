//! Writes the sections of a unit's Markdown datasheet on how to connect and drive it: its adapter,
//! ports, handshake, lanes, timing and shared multiplier. Each function picks its sentences from
//! the unit's options, and returns an empty string if its section does not apply.
//!
//! An adapter is a wrapper that fits the unit to another design's ports. Lanes are parallel copies
//! of the arithmetic behind one handshake. A `Role` says what a signal is for, and a `Place` says
//! which bits of which port carry it.

use super::markdown::{list, table};
use crate::{
    manifest,
    wording::{direction, strings},
};
use itertools::Itertools;
use quorad_hdl::{
    Accuracy, Adapter, Arch, Choice, Interface, Mode, MultiplierSize, Operation, Options,
    PassCycles, Place, Role, Signature, Timetable, Unit, counted,
};

/// Ends the timing of any unit whose results can be made to wait.
pub const STALL_RULE: &str =
    "Each cycle in which your design is not ready for a result can add one cycle to these times.";

/// Describes the wrapper that `--adapter` adds.
pub fn adapter(unit: &Unit, name: &str) -> String {
    let Some(adapter) = unit.options.adapter else { return String::new() };
    let purpose = match adapter {
        Adapter::Cvfpu => "takes the place of CVFPU's divider",
        Adapter::Pcpi => {
            "goes on the coprocessor port of a PicoRV32 with `ENABLE_PCPI = 1` and `ENABLE_DIV = 0`"
        }
        Adapter::Amd => "has the port names of AMD's Floating-Point Operator",
        Adapter::AmdNonblocking => {
            "takes the place of AMD's Floating-Point Operator in its non-blocking mode, and adds no cycle"
        }
        Adapter::Hardfloat | Adapter::HardfloatChisel => {
            "takes the place of Berkeley HardFloat's divider, and adds two cycles to each operation"
        }
    };
    let (files, inner) = (quorad_hdl::adapter_files(unit, name), unit.options.unit_module(name));
    let files = files.iter().map(|(file, _)| format!("`{file}`")).join(" or ");
    format!(
        "The `{adapter}` adapter {purpose}. Compile {files} together with `{inner}.v`. The rest of \
         this datasheet, the test bench and the proofs are about the module `{inner}` inside it."
    )
}

/// Writes the table of ports. A port that carries several signals has a sentence for each.
pub fn ports(unit: &Unit) -> String {
    let (options, places) = (&unit.options, unit.ports());
    let rows = manifest::ports(unit).into_iter().map(|port| {
        let signals =
            places.inputs.iter().chain(&places.outputs).filter(|place| place.port == port.name);
        // Describes one signal that occupies part of a port.
        let field = |place @ &Place { role, ref name, low, width, lanes, .. }: &Place| {
            let others = format!(" of lane 0, and each lane is {} bits higher", place.stride());
            let (high, others) = (low + width - 1, if lanes > 1 { &others } else { "" });
            format!("Bits {high}:{low} are `{name}`{others}. {}.", meaning(role, options))
        };
        let meaning = match signals.collect_vec()[..] {
            // The clock is the only port that has no `Place`.
            [] => meaning(Role::Clk, options),
            [only] if only.width == port.width => meaning(only.role, options),
            ref fields => fields.iter().copied().map(field).join(" "),
        };
        [format!("`{}`", port.name), port.dir, port.width.to_string(), meaning]
    });
    table(&["port", "direction", "bits", "meaning"], rows)
}

/// Says what a signal means.
fn meaning(role: Role, options: &Options) -> String {
    let signature = Signature::of_function(options);
    // Describes a port that carries a number: its formats, and what lies above a narrow one.
    let number = |what: &str| {
        let formats = signature.find(role).into_iter().flat_map(|port| &port.formats).dedup();
        let low_bits = match (formats.clone().count(), options.nan_box, role) {
            (1, ..) => "",
            (_, false, _) => ", in the low bits",
            (_, true, Role::Result(_)) => ", in the low bits; a float has ones above it",
            (_, true, _) => {
                ", in the low bits; a float without ones above it is read as a quiet NaN"
            }
        };
        format!("{what}, {}{low_bits}", formats.format(" or "))
    };
    // Lists the codes of `op` or `fmt`, and says what the port's unused codes do.
    let listed = |codes: Vec<String>, fallback: String| {
        let is_full = codes.len() >= 1 << signature.find(role).map_or(0, |port| port.width);
        let unused = if is_full { "" } else { &format!("; any other code acts as {fallback}") };
        codes.join(", ") + unused
    };
    let text = match role {
        Role::Clk => "Clock, rising edge",
        Role::Rst => {
            let (timing, usage) = match options.reset_style().is_async() {
                true => (
                    "asynchronous",
                    "It needs no clock, but must be released in step with the clock",
                ),
                false => ("synchronous", "One cycle is enough"),
            };
            let level = reset_level(options);
            &format!(
                "Reset, {timing} and active {level}. {usage}. It drops all work in flight, and \
                 does not clear the registers that hold data"
            )
        }
        Role::Ce => "Clock enable. While it is low, the unit stands still",
        Role::Flush => "While it is high, the unit drops all work in flight",
        Role::InValid => {
            "High when the inputs hold an operation. While it is low, they are ignored"
        }
        Role::InReady => "High when the unit can take an operation",
        Role::OutValid => "High when the outputs hold a result. While it is low, they mean nothing",
        Role::OutReady => "High when your design can take a result",
        Role::InTag => "Any value, which travels with the operation",
        Role::OutTag => "The tag of this result's operation",
        Role::InLast if options.row_op().is_some() => "Marks the last transfer of a row",
        Role::InLast => "Marks the last operation of a packet",
        Role::OutLast => "High if this result's operation was marked as the last",
        Role::Rm => {
            let codes =
                Mode::all().map(|mode| format!("{} rounds {}", mode as u8, direction(mode)));
            &format!("Rounding mode: {}; 5 to 7 act as 0", codes.format(", "))
        }
        Role::Flags if options.accuracy != Accuracy::Correct => {
            "Exception flags, from bit 4 to 1: invalid, divide by zero, overflow, underflow. Bit \
             0, inexact, is always 0"
        }
        Role::Flags => {
            "Exception flags, from bit 4 to 0: invalid, divide by zero, overflow, underflow, \
             inexact"
        }
        Role::B if options.formula.is_none() => &number("Second operand"),
        Role::Operand(2) if options.formula.is_none() => &number("Third operand"),
        Role::R if options.remainder => &number("Remainder"),
        Role::Operand(_) => &number("Operand"),
        Role::Result(_) => &number("Result"),
        Role::Op => {
            let codes = options.ops.iter().sorted().map(|&op| format!("{} {op}", op.code()));
            &listed(codes.collect(), options.ops[0].to_string())
        }
        Role::Fmt => {
            let codes = options.formats.iter().zip(0..);
            &listed(codes.map(|(format, code)| format!("{code} {format}")).collect(), "0".into())
        }
    };
    text.to_owned()
}

fn reset_level(options: &Options) -> &'static str {
    if options.reset_style().is_active_low() { "low" } else { "high" }
}

/// States the rules of the handshake, in the names of the unit's ports.
pub fn handshake(unit: &Unit) -> String {
    let (options, ports) = (&unit.options, unit.ports());
    // The name is empty if the unit has no such port.
    let port = |role| ports.find(role).map_or(String::new(), |place| format!("`{}`", place.port));
    let [in_valid, in_ready] = [Role::InValid, Role::InReady].map(port);
    let [out_valid, out_ready] = [Role::OutValid, Role::OutReady].map(port);
    let (reset, flush) = (port(Role::Rst) + " " + reset_level(options), port(Role::Flush));
    // The condition that drops all work in flight.
    let clearing =
        if flush.is_empty() { reset.clone() } else { format!("{reset} or {flush} high") };
    let is_axis = options.interface == Interface::Axis;
    let sources = if is_axis { "no input of either stream" } else { "registers only" };
    let stall = if options.clock_enable { ", and with `ce` low" } else { "" };
    list([
        Some(match in_ready.is_empty() {
            true => format!(
                "The unit takes an operation on every rising clock edge with {in_valid} high."
            ),
            false => format!(
                "The unit takes an operation on a rising clock edge with {in_valid} and {in_ready} \
                 high. {in_ready} depends on {sources}. Your design may change or withdraw an \
                 operation that has not been taken."
            ),
        }),
        Some(match out_ready.is_empty() {
            true => {
                format!("A result is on the outputs for only one cycle, with {out_valid} high.")
            }
            false => format!(
                "A result is delivered on an edge with {out_valid} and {out_ready} high, and \
                 holds still until then. {out_valid} does not wait for {out_ready}."
            ),
        }),
        Some(
            "Each operation gives one result, and results leave in the order of their operations."
                .to_owned(),
        ),
        Some(format!(
            "On an edge with {clearing}, nothing is taken or delivered, whatever the other signals \
             say, and all work in flight is dropped."
        )),
        options.reset_style().is_async().then(|| {
            format!("With {reset} the work is dropped at once, even if the clock is stopped.")
        }),
        options
            .clock_enable
            .then(|| "The unit ignores any other clock edge with `ce` low.".to_owned()),
        is_axis.then(|| format!("{in_ready} and {out_valid} are low with {clearing}{stall}.")),
    ])
}

/// Says what the lanes of a unit share.
pub fn lanes(unit: &Unit) -> String {
    let lanes = unit.lanes();
    let sharing = format!(
        "Each transfer holds {lanes} operations. Every lane has its own operands, results and any \
         flags, and the lanes share all other signals."
    );
    let waiting = "A transfer takes as long as its slowest lane, and all of its results leave together. The \
         figures under Timing hold for whole transfers.";
    let waiting = (unit.options.arch != Arch::Pipelined).then_some(waiting);
    let cost = "The cost and the tables are those of all lanes together.";
    if lanes > 1 && unit.rows.is_none() {
        list([Some(&*sharing), waiting, Some(cost)])
    } else {
        String::new()
    }
}

/// Says when results show. A unit that is not a pipeline also gets a table of each operation's
/// cycles, from its `timetables`.
pub fn timing(unit @ Unit { options, timetables, latency, .. }: &Unit) -> String {
    let wait = if timetables.is_empty() { &latency.to_string() } else { "its latency" };
    let result = match latency {
        0 => "The result follows the inputs combinationally.",
        _ => &format!(
            "An operation that is taken in cycle n shows its result, straight from registers, in \
             cycle n + {wait}."
        ),
    };
    let is_constant = timetables.iter().all(|cycles| cycles.latency == cycles.worst_latency);
    let overlap = match options.arch {
        Arch::Pipelined => "A new operation can start in every cycle.",
        Arch::Iterative if options.early_out => {
            "One operation is in the loop at a time, and **its cycles depend on its operands**. \
             The longest latency and the longest interval below hold for any operands."
        }
        Arch::Iterative if is_constant => {
            "One operation is in the loop at a time, and its cycles do not depend on its operands."
        }
        Arch::Iterative => {
            "One operation is in the loop at a time. The latency and the interval below hold for \
             normal operands whose exact result is not below the normal range, and no operation is \
             quicker. A subnormal operand or result can take longer, up to the longest latency and \
             the longest interval."
        }
        Arch::Shared if options.is_integer() => {
            "The latency and the interval below hold for an operation that runs alone, or among \
             others of the same kind. It may have to wait for one of another kind. The longest \
             latency and the longest interval hold for any mix of operations."
        }
        Arch::Shared => {
            "The latency and the interval below hold for an operation on normal operands that runs \
             alone, or among others of the same operation and format. It may have to wait while a \
             subnormal operand is normalized, or for an operation of another kind. The longest \
             latency and the longest interval hold for any mix of operations."
        }
    };
    let can_stall = options.has_back_pressure();
    let rules = if options.early_out { early_out_rules(unit) } else { Vec::new() };
    let rules = rules.iter().map(|rule| Some(rule.as_str()));
    let notes = list(
        [Some(result), Some(overlap)]
            .into_iter()
            .chain(rules)
            .chain([can_stall.then_some(STALL_RULE)]),
    );
    let rows = timetables.iter().map(|cycles| {
        let names = [format!("`{}`", cycles.op), cycles.format.to_string()];
        let figures =
            [cycles.latency, cycles.interval, cycles.worst_latency, cycles.worst_interval];
        [&names[..], &strings(figures)].concat()
    });
    let header = ["op", "format", "latency", "interval", "longest latency", "longest interval"];
    if timetables.is_empty() { notes } else { format!("{notes}\n\n{}", table(&header, rows)) }
}

/// Says how the cycles depend on the operands under `--early-out`.
fn early_out_rules(unit: &Unit) -> Vec<String> {
    let (options, least) = (&unit.options, unit.least_latency());
    let bits = unit.timetables[0].bits_per_cycle;
    let has_integer = |op: Operation| options.divides_integers() && options.ops.contains(&op);
    let rules = [
        (
            has_integer(Operation::DIV) || has_integer(Operation::REM),
            format!(
                "An integer division takes {least} + ⌈(E + 2) / {bits}⌉ cycles, where E is the bit \
                 length of |a| minus that of |b|. A b of -2, -4, -8 and so on counts as one bit \
                 shorter, and an a of 0 as one bit long. If E is negative or b is 0, it takes \
                 {least}."
            ),
        ),
        (
            has_integer(Operation::SQRT),
            format!(
                "An integer root takes {least} + ⌈(N - 2) / {bits}⌉ cycles, where N is the bit length of \
                 the root of |a|, and at least {least}."
            ),
        ),
        (
            !options.is_integer(),
            format!(
                "A float or a fixed-point operation takes {least} cycles if a zero, an infinity or a NaN \
                 decides it, if its divisor is a power of two, or if it is the root of a power of four. \
                 Otherwise it takes the latency below, and a subnormal operand or result may add to either."
            ),
        ),
        (unit.lanes() > 1, "The slowest lane sets the time.".to_owned()),
    ];
    rules.into_iter().filter(|(applies, _)| *applies).map(|(_, rule)| rule).collect()
}

/// Charts the cycles in which each operation uses the multiplier, for a unit whose operations share
/// one. Each use is called a pass.
pub fn reservations(Unit { options, timetables, pass, .. }: &Unit) -> String {
    let Some((MultiplierSize { width, height, .. }, PassCycles { stages, addend_delay })) =
        options.shared_multiplier().zip(*pass)
    else {
        return String::new();
    };
    let users = timetables.iter().filter(|user| !user.passes.is_empty());
    // All integer formats run on the same datapath, so only the first one is charted.
    let users = users.filter(|user| !user.format.is_integer() || user.format == options.formats[0]);
    let all_formats = options.formats.iter().join(" or ");
    let mut charts = users.map(|user @ Timetable { op, format, passes, interval, .. }| {
        let formats = if format.is_integer() { &all_formats } else { &format.to_string() };
        let (passes, interval) = (passes.len(), counted(*interval, "cycle"));
        let chart = user.chart(stages);
        format!(
            "`{op}` of {formats} starts a product in {passes} of every \
             {interval}:\n\n```text\n{chart}\n```"
        )
    });
    let addend_stage = match addend_delay + 1 {
        stage if stage == stages => "its last stage".to_owned(),
        stage => format!("stage {stage}"),
    };
    let (stages, charts) = (counted(stages, "stage"), charts.join("\n\n"));
    if charts.is_empty() {
        return "Nothing after the tables is multiplied, so the shared multiplier is left out."
            .into();
    }
    format!(
        "Every product after the seed passes through one {width}×{height} multiplier of {stages}, \
         which can add a number to the product in {addend_stage}. In the charts below, the unit \
         takes an operation in cycle 0, and each row is a value of the error budget. `X` marks the \
         cycle in which its product enters the multiplier, and `-` the further cycles that it \
         spends there. The row `stream` shows how operations 1, 2, 3 and so on take turns when \
         they arrive as fast as the unit takes them.\n\n{charts}"
    )
}
