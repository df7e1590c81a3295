//! Writes the sections of a unit's Markdown datasheet on how to connect and drive it: its adapter,
//! ports, handshake, lanes, timing and shared multiplier. Each function picks its sentences from
//! the unit's options, and returns an empty string if its section does not apply.
//!
//! An adapter is a wrapper that fits the unit to another design's ports. Lanes are parallel copies
//! of the arithmetic behind one handshake. A `Role` says what a signal is for, and a `Place` says
//! which bits of which port carry it.

use super::markdown::{list, table};
use crate::{manifest, wording::strings};
use itertools::Itertools;
use quorad_hdl::{
    Accuracy, Adapter, Arch, Interface, MultiplierSize, Operation, Options, PassCycles, Place,
    Role, Signature, Timetable, Unit, counted,
};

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
            (_, true, _) => ", in the low bits; a float without ones above it is a quiet NaN",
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
                true => ("asynchronous", "It needs no clock, but must end in step with one"),
                false => ("synchronous", "One cycle is enough"),
            };
            let level = reset_level(options);
            &format!("Reset, {timing} and active {level}. {usage}; it clears control state only")
        }
        Role::Ce => "Clock enable: while it is low, nothing moves",
        Role::Flush => "Drops all work in flight",
        Role::InValid => "The inputs hold an operation; otherwise they are ignored",
        Role::InReady => "The unit can take an operation",
        Role::OutValid => "The outputs hold a result; otherwise they mean nothing",
        Role::OutReady => "The result can be taken",
        Role::InTag => "Any value, which travels with the operation",
        Role::OutTag => "The tag of this result's operation",
        Role::InLast if options.row_op().is_some() => "Marks the last transfer of a row",
        Role::InLast => "Marks the last operation of a packet",
        Role::OutLast => "The mark of this result's operation",
        Role::Rm => "Rounding mode: 0 rne, 1 rtz, 2 rdn, 3 rup, 4 rmm; 5 to 7 act as rne",
        Role::Flags if options.accuracy != Accuracy::Correct => {
            "Bit 4 to 1: invalid, divide by zero, overflow, underflow. Bit 0, inexact, is always 0"
        }
        Role::Flags => "Bit 4 to 0: invalid, divide by zero, overflow, underflow, inexact",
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
            true => format!("An operation is taken on every edge with {in_valid} high."),
            false => format!(
                "An operation is taken on an edge with {in_valid} and {in_ready} high. {in_ready} \
                 depends on {sources}, and an offer may be changed or withdrawn."
            ),
        }),
        Some(match out_ready.is_empty() {
            true => format!("A result shows for one cycle, with {out_valid} high."),
            false => format!(
                "A result is delivered on an edge with {out_valid} and {out_ready} high, and \
                 holds still until then. {out_valid} does not wait for {out_ready}."
            ),
        }),
        Some("Results leave in the order taken, one for each operation.".to_owned()),
        Some(format!(
            "On an edge with {clearing}, nothing is taken or delivered, and all work in flight is \
             dropped."
        )),
        options.reset_style().is_async().then(|| {
            format!("With {reset} the work is dropped at once, even if the clock is stopped.")
        }),
        options.clock_enable.then(|| "Any other edge with `ce` low does not count.".to_owned()),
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
    let waiting = "A transfer takes as long as its slowest lane, and leaves whole. The figures under \
                   Timing hold for whole transfers.";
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
            "One operation is in the loop at a time, and **its cycles depend on its operands**. The \
             last two figures below are bounds for any operands."
        }
        Arch::Iterative if is_constant => {
            "One operation is in the loop at a time, and its cycles do not depend on its operands."
        }
        Arch::Iterative => {
            "One operation is in the loop at a time. The first two figures below hold for normal \
             operands whose exact result is not below the normal range, and nothing is quicker. A \
             subnormal operand or result can take longer; the last two figures are bounds for any \
             operands."
        }
        Arch::Shared if options.is_integer() => {
            "The first two figures below hold for an operation alone, or in a stream of its kind. It \
             waits while one of another kind is in its way; the last two figures are bounds for any mix."
        }
        Arch::Shared => {
            "The first two figures below hold for normal operands, alone or in a stream of one \
             operation and format. An operation waits while a subnormal operand is shifted, or while \
             one of another kind is in its way; the last two figures are bounds for any mix."
        }
    };
    let stall = "Each cycle in which a result is refused can add one to these.";
    let can_stall = options.interface != Interface::Valid;
    let rules = if options.early_out { early_out_rules(unit) } else { Vec::new() };
    let rules = rules.iter().map(|rule| Some(rule.as_str()));
    let notes = list(
        [Some(result), Some(overlap)].into_iter().chain(rules).chain([can_stall.then_some(stall)]),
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
                "An integer division takes {least} + ⌈(E + 2) / {bits}⌉ cycles, where E is the bit length of \
                 |a| less that of |b|. A b of -2, -4, -8 and so on counts as one bit shorter, and an \
                 a of 0 as one bit long. If E is negative or b is 0, it takes {least}."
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
        format!("`{op}` of {formats} takes {passes} of every {interval}:\n\n```text\n{chart}\n```")
    });
    let addend_stage = match addend_delay + 1 {
        stage if stage == stages => "its last".to_owned(),
        stage => format!("stage {stage}"),
    };
    let (stages, charts) = (counted(stages, "stage"), charts.join("\n\n"));
    if charts.is_empty() {
        return "Nothing after the tables is multiplied, so the shared multiplier is left out."
            .into();
    }
    format!(
        "Every product after the seed passes through one {width}×{height} multiplier of {stages}, \
         which takes an addend in {addend_stage}. A pass enters at `X` and goes on at `-`; the rows are \
         the steps of the error budget, and cycle 0 takes the operation. The last row shows whose \
         pass enters in a stream of operations 1, 2, 3 and so on.\n\n{charts}"
    )
}
