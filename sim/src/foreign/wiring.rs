//! Decides which bits of the ports of a user's Verilog module carry which signal of the test bench.
//! The user's `--port` (a connection) and `--tie` (a constant input) come first, and a signal that
//! they leave out goes to the port of its own name. Directions, widths and drivers are then
//! checked. A lane is one of several parallel copies of the arithmetic.

use super::port_bits::{PortBits, with_ports};
use super::syntax::{BenchSignal, Mapping, PortSelect};
use crate::external::TopModule;
use itertools::{Itertools, chain};
use quorad_hdl::{Interface, Options, Place, Ports, Role, Signature};
use std::fmt;

/// The inputs that travel with an operation, each with the output that returns it.
pub const SIDEBAND: [(Role, Role); 2] =
    [(Role::InTag, Role::OutTag), (Role::InLast, Role::OutLast)];

/// A signal of the bench, and the bits of a port that carry it.
pub struct Connection {
    pub signal: BenchSignal,
    pub bits: PortBits,
    pub inverted: bool,
}

/// A module's connections and constant inputs. Every bit of every input has one driver, and every
/// signal that is read has at most one.
pub struct Wiring {
    pub connections: Vec<Connection>,
    /// Each entry is some input bits, and the constant that they are held at.
    pub ties: Vec<(PortBits, u128)>,
}

impl fmt::Display for Connection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}{}", self.signal.name, if self.inverted { "~" } else { "" }, self.bits)
    }
}

impl Wiring {
    /// Applies the user's ties and mappings, connects what is left by name, and checks the whole.
    pub fn new(
        options: &Options,
        top: &TopModule,
        mappings: &[Mapping],
        ties: &[(PortSelect, u128)],
    ) -> Result<Self, String> {
        let mut wiring = Self { connections: Vec::new(), ties: Vec::new() };
        for (select, value) in ties {
            wiring.ties.push((PortBits::find(top, select)?, *value));
        }
        for Mapping { signal, select, inverted } in mappings {
            let Some(select) = select else { continue };
            let bits = PortBits::find(top, select)?;
            wiring.connections.push(Connection {
                signal: signal.clone(),
                bits,
                inverted: *inverted,
            });
        }
        // A connection by name is dropped if the user has mapped its signal or used its bits.
        let named = by_name(options, top).into_iter().filter(|guess| {
            !mappings.iter().any(|given| given.signal.overlaps(&guess.signal))
                && !wiring.connections.iter().any(|given| given.bits.overlaps(&guess.bits))
                && !wiring.ties.iter().any(|(bits, _)| bits.overlaps(&guess.bits))
        });
        wiring.connections.extend(named.collect_vec());
        // A tag that is never sent cannot come back.
        for (input, output) in SIDEBAND {
            if wiring.has(input) {
                continue;
            } else if mappings
                .iter()
                .any(|given| given.signal.role == output && given.select.is_some())
            {
                return Err(format!(
                    "{output} cannot be checked without the input {input}: add --port {input}=PORT"
                ));
            }
            wiring.connections.retain(|connection| connection.signal.role != output);
        }
        let signals = BenchSignal::all(options);
        wiring.connections.sort_by_key(|connection| {
            signals.iter().position(|signal| *signal == connection.signal)
        });
        if options.interface == Interface::Axis {
            // The padding between AXI4-Stream's operands is tied to zero.
            let data = wiring.undriven(top).into_iter();
            let padding = data
                .filter(|bits| bits.port.name == Role::A.port(options) && bits.width() < u8::BITS);
            wiring.ties.extend(padding.map(|bits| (bits, 0)));
        }
        wiring.check_ends(options)?;
        wiring.check_complete(options, top)?;
        Ok(wiring)
    }

    /// The connections of the signals that have this role.
    pub fn of(&self, role: Role) -> impl Iterator<Item = &Connection> {
        self.connections.iter().filter(move |connection| connection.signal.role == role)
    }

    pub fn has(&self, role: Role) -> bool {
        self.of(role).next().is_some()
    }

    /// A mask of the flags that are read.
    pub fn flags(&self) -> u8 {
        self.connections.iter().fold(0, |mask, connection| mask | connection.signal.flags())
    }

    /// The input bits that a connection or a tie drives.
    fn driven(&self) -> impl Iterator<Item = &PortBits> + Clone {
        let connected = self.connections.iter().filter(|connection| connection.signal.is_driven());
        connected.map(|connection| &connection.bits).chain(self.ties.iter().map(|(bits, _)| bits))
    }

    /// The runs of input bits that nothing drives.
    fn undriven(&self, top: &TopModule) -> Vec<PortBits> {
        let mut gaps = Vec::new();
        for port in top.ports.iter().filter(|port| port.is_input) {
            let driven = self.driven().filter(|bits| bits.port == *port);
            let ranges = driven.map(|bits| (bits.range.start, bits.range.end)).sorted();
            // An empty range at each end of the port makes the gaps there show up too.
            let ends = chain!([(0, 0)], ranges, [(port.width, port.width)]);
            let between = ends.tuple_windows().map(|((_, start), (end, _))| start..end);
            let between = between.filter(|range| !range.is_empty());
            gaps.extend(between.map(|range| PortBits { port: port.clone(), range }));
        }
        gaps
    }

    /// Checks that directions and widths agree, and that nothing has two drivers.
    fn check_ends(&self, options: &Options) -> Result<(), String> {
        let places = Ports::new(options);
        // A connection must have the direction and the width of its signal.
        for connection @ Connection { signal, bits, .. } in &self.connections {
            if signal.is_driven() != bits.port.is_input {
                let [is, must] = [bits.port.is_input, signal.is_driven()]
                    .map(|is_input| if is_input { "an input" } else { "an output" });
                return Err(format!(
                    "{connection}: {} needs {must}, and {bits} is {is}",
                    signal.name
                ));
            }
            // This is the width that the port must have. Codes, the tag and an unused `b` may have
            // any.
            let needed = match (signal.role, places.find(signal.role)) {
                (Role::R, None) => return Err(format!("{connection}: add --remainder")),
                (Role::Flags, None) => {
                    return Err(format!(
                        "{connection}: these options have no flags; only correctly rounded floats \
                         have them without --flags"
                    ));
                }
                (Role::Op | Role::Fmt | Role::Rm | Role::InTag | Role::OutTag, _)
                | (Role::B, None) => continue,
                (_, Some(flags)) if signal.flag.is_some() => flags.lanes,
                (_, Some(place)) => span(place),
                _ => 1,
            };
            if bits.width() != needed {
                let fix = match signal.role {
                    Role::Flags if signal.flag.is_none() => {
                        "map each flag, as in --port inexact=PORT[0]"
                    }
                    Role::Operand(_) | Role::Result(_) if bits.width() < needed => {
                        "give the module's --format, set its width with --param, or wrap the \
                         module in one that extends the port"
                    }
                    Role::Operand(_) | Role::Result(_) => {
                        "give the module's --format, set its width with --param, or map a \
                         slice, PORT[HIGH:LOW]"
                    }
                    Role::Flags if needed > 1 => "map one bit for each lane, PORT[HIGH:LOW]",
                    _ => "map one bit, PORT[BIT]",
                };
                let width = bits.width();
                return Err(format!(
                    "{connection}: the port is {width} bits wide, and must be {needed}: {fix}"
                ));
            }
        }
        // A tie must fit an input.
        for (bits, value) in &self.ties {
            if !bits.port.is_input {
                return Err(format!("--tie is for inputs, and {bits} is an output"));
            } else if !bits.holds(*value) {
                return Err(format!(
                    "--tie {bits}={value}: the value is too large for a width of {}",
                    bits.width()
                ));
            }
        }
        // No input bit may be driven twice, and no signal read from two ports.
        if let Some((bits, _)) = self.driven().tuple_combinations().find(|(a, b)| a.overlaps(b)) {
            return Err(format!("{bits} is driven twice: give it one --port or --tie"));
        }
        let read = self.connections.iter().filter(|connection| !connection.signal.is_driven());
        let mut pairs = read.tuple_combinations::<(_, _)>();
        match pairs.find(|(a, b)| a.signal.overlaps(&b.signal)) {
            Some((a, b)) if a.signal.role == Role::InReady => Err(format!(
                "{a} and {b} read one signal twice: keep the one that takes the last operand"
            )),
            Some((a, b)) => Err(format!("{a} and {b} read one signal twice: keep one")),
            None => Ok(()),
        }
    }

    /// Checks that the function's signals have ports, and that the module's inputs have drivers.
    fn check_complete(&self, options: &Options, top: &TopModule) -> Result<(), String> {
        let Signature { inputs, outputs } = Signature::of_function(options);
        let missing = inputs.iter().chain(&outputs).filter(|terminal| !self.has(terminal.role));
        let missing = missing.map(|terminal| terminal.name.as_str()).collect_vec();
        let mut causes = Vec::new();
        if !missing.is_empty() {
            let items = missing.iter().map(|name| format!("{name}=PORT")).join(",");
            causes.push(format!(
                "no port is known for {}: add --port {items}",
                missing.iter().join(", ")
            ));
        }
        if missing.contains(&Role::Flags.name()) {
            causes.push(
                "map separate flags as in --port inexact=PORT, or check none with --no-flags"
                    .into(),
            );
        }
        if let gaps @ [first, ..] = &self.undriven(top)[..] {
            let signals = BenchSignal::all(options).into_iter();
            let unused = signals.filter(|signal| signal.is_driven() && !self.has(signal.role));
            causes.push(format!(
                "nothing drives {}: add --port SIGNAL={first} or --tie {first}=0 (signals: {})",
                gaps.iter().join(", "),
                unused.map(|signal| signal.name).join(", ")
            ));
        }
        if causes.is_empty() { Ok(()) } else { Err(with_ports(top, &causes.join("\n  "))) }
    }
}

/// The number of bits from the bottom of a signal's first lane to the top of its last.
fn span(place: &Place) -> u32 {
    (place.lanes - 1) * place.stride() + place.width
}

/// Connects each signal to a port that has its name, or the name that quorad gives it under these
/// options.
fn by_name(options: &Options, top: &TopModule) -> Vec<Connection> {
    let places = Ports::new(options);
    let connect = |signal: BenchSignal| {
        let role = signal.role;
        if matches!(role, Role::R | Role::Flags) && places.find(role).is_none() {
            return None;
        }
        let whole = |port: &str| PortSelect { port: port.to_owned(), bits: None };
        // Each choice is a port to look for, and whether it carries the signal inverted.
        let mut choices = vec![(whole(&signal.name), false)];
        // AXI4-Stream's shared ports have no bits for an operand or a code that the unit lacks.
        let is_data = matches!(role, Role::Operand(_) | Role::Op | Role::Fmt | Role::Rm);
        if signal.flag.is_none() && (!is_data || places.find(role).is_some()) {
            let shared = places.find(role).filter(|place| place.port != place.name);
            let bits = shared.map(|place| place.low..place.low + span(place));
            let select = PortSelect { bits, ..whole(role.port(options)) };
            choices.push((select, role.is_inverted(options)));
            choices.extend((role == Role::Rst).then(|| (whole("rst_n"), true)));
        }
        let (bits, inverted) = choices.into_iter().find_map(|(select, inverted)| {
            let bits = PortBits::find(top, &select).ok()?;
            (bits.port.is_input == signal.is_driven()).then_some((bits, inverted))
        })?;
        Some(Connection { signal, bits, inverted })
    };
    let mut connections = BenchSignal::all(options).into_iter().filter_map(connect).collect_vec();
    // A port with all the flags leaves no need for ports with one each.
    if connections
        .iter()
        .any(|connection| connection.signal.role == Role::Flags && connection.signal.flag.is_none())
    {
        connections.retain(|connection| connection.signal.flag.is_none());
    }
    connections
}
