//! Writes the sentences with which a proof's report states its scope. `assumptions` lists what the
//! proof takes for granted about the unit's inputs, and `unread` lists the unit's other files,
//! which no claim covers.

use quorad_hdl::{ByPort, Interface, Language, Role, Unit, adapter_files};

/// Returns one sentence for each rule that the design around the unit must keep. The claims say
/// nothing once a rule is broken.
pub fn assumptions(unit: &Unit) -> Vec<String> {
    let (options, clock) = (&unit.options, unit.clock());
    let (ports, reset) = (unit.ports(), Role::Rst.port(options));
    let range = options.range.iter().filter_map(|range| range.unnamed()).map(|range| {
        let binary_ops = options.ops.iter().filter(|op| op.is_binary()).count();
        let operand = match binary_ops {
            0 => &format!("the operand {}", Role::A.name_in(options)),
            _ if binary_ops == options.ops.len() => "the divisor b",
            _ => "the divisor b, or the only operand a,",
        };
        format!("--range {range}: {operand} is always a number x with {}.", range.inequality("x"))
    });
    let when = match options.reset_style().is_async() {
        true => format!("before the first operation, and is released in step with {clock}"),
        false => format!("at one rising edge of {clock} before the first operation"),
    };
    let reset = format!("Reset: {reset} is active {when}.");
    let must_be_high = [Role::InValid, Role::InReady, Role::Ce].into_iter();
    let must_be_high: Vec<_> =
        must_be_high.filter_map(|role| Some(ports.find(role)?.port.clone())).collect();
    let valid = Role::OutValid.port(options);
    let delivery = match options.interface {
        Interface::Valid => format!("while {valid} is high, since it does not wait"),
        _ => format!("only while {valid} is high, and a flush drops all work"),
    };
    let handshake = format!(
        "Handshake: an operation counts only at an edge with {} high; a result is read {delivery}.",
        must_be_high.join(" and ")
    );
    let timing = format!(
        "Signals: every bit is 0 or 1, and has settled by each rising edge of {clock}. Timing and a \
         simulator's X are not modelled."
    );
    let named_ranges = options.range.iter().flat_map(ByPort::named).map(|(name, range)| {
        format!(
            "--range {name}={range}: {name} is always a number with {}.",
            range.inequality(name)
        )
    });
    range.chain(named_ranges).chain([reset, handshake, timing]).collect()
}

/// Lists the files and models of the unit called `name` that the proof does not read, and so says
/// nothing about.
pub fn unread(unit: &Unit, name: &str) -> Vec<String> {
    let wrappers = adapter_files(unit, name).into_iter().map(|(file, _)| {
        format!("{file}, the adapter's wrapper, with its handshake and all that it does to operands and results.")
    });
    let vhdl = match unit.options.language {
        Language::Vhdl => format!(
            "{name}.vhd, this unit's VHDL. The claims are about Verilog of the same netlist."
        ),
        Language::Verilog => "Any VHDL of this unit.".to_owned(),
    };
    let others = "The test bench, the C and Python models, and any synthesized netlist.".to_owned();
    wrappers.chain([vhdl, others]).collect()
}
