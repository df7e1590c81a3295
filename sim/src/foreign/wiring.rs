//! Which of a module's ports carries which signal of the bench.

use super::port_bits::{PortBits, with_ports};
use super::syntax::{BenchSignal, DRIVEN, Mapping, PortSelect};
use crate::Error;
use crate::external::TopModule;
use itertools::Itertools;
use quorad_hdl::{Interface, Options, Ports, Role, Signature};
use std::fmt;

#[derive(Clone, Debug)]
pub struct Connection {
    pub signal: BenchSignal,
    pub bits: PortBits,
    pub inverted: bool,
}

/// Every bit of every input has one driver, and every signal that is read has at most one.
#[derive(Clone, Debug)]
pub struct Wiring {
    pub connections: Vec<Connection>,
    pub ties: Vec<(PortBits, u128)>,
}

impl fmt::Display for Connection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}{}", self.signal, if self.inverted { "~" } else { "" }, self.bits)
    }
}

impl Wiring {
    pub fn new(
        options: &Options,
        top: &TopModule,
        mappings: &[Mapping],
        ties: &[(PortSelect, u128)],
    ) -> Result<Self, Error> {
        let mut wiring = Self { connections: Vec::new(), ties: Vec::new() };
        for (select, value) in ties {
            wiring.ties.push((PortBits::find(top, select)?, *value));
        }
        for &Mapping { signal, ref select, inverted } in mappings {
            let Some(select) = select else { continue };
            let bits = PortBits::find(top, select)?;
            wiring.connections.push(Connection { signal, bits, inverted });
        }
        let named = by_name(options, top).into_iter().filter(|own| {
            let is_taken = |other: &Connection| other.bits.overlaps(&own.bits);
            let is_given = |given: &Mapping| {
                given.signal == own.signal || given.signal.flags() & own.signal.flags() != 0
            };
            !mappings.iter().any(is_given)
                && !wiring.connections.iter().any(is_taken)
                && !wiring.ties.iter().any(|(bits, _)| bits.overlaps(&own.bits))
        });
        wiring.connections.extend(named.collect_vec());
        wiring.connections.sort_by_key(|own| BenchSignal::all().position(|one| one == own.signal));
        if options.interface == Interface::Axis {
            // The padding between AXI4-Stream's operands.
            let data = wiring.undriven(top).into_iter();
            let padding = data
                .filter(|bits| bits.port.name == Role::A.port(options) && bits.width() < u8::BITS);
            wiring.ties.extend(padding.map(|bits| (bits, 0)));
        }
        wiring.check_ends(options)?;
        wiring.check_complete(options, top)?;
        Ok(wiring)
    }

    pub fn of(&self, role: Role) -> impl Iterator<Item = &Connection> {
        self.connections.iter().filter(move |own| own.signal.role() == role)
    }

    pub fn has(&self, role: Role) -> bool {
        self.of(role).next().is_some()
    }

    /// A mask of the flags that are read.
    pub fn flags(&self) -> u8 {
        self.connections.iter().fold(0, |mask, own| mask | own.signal.flags())
    }

    fn driven(&self) -> impl Iterator<Item = &PortBits> + Clone {
        let connected = self.connections.iter().filter(|own| own.signal.is_driven());
        connected.map(|own| &own.bits).chain(self.ties.iter().map(|(bits, _)| bits))
    }

    fn undriven(&self, top: &TopModule) -> Vec<PortBits> {
        let mut gaps = Vec::new();
        for port in top.ports.iter().filter(|port| port.is_input) {
            let own = self.driven().filter(|bits| bits.port == *port);
            let ranges = own.map(|bits| (bits.range.start, bits.range.end)).sorted();
            let ends = [(0, 0)].into_iter().chain(ranges).chain([(port.width, port.width)]);
            let between = ends.tuple_windows().map(|((_, start), (end, _))| start..end);
            let between = between.filter(|range| !range.is_empty());
            gaps.extend(between.map(|range| PortBits { port: port.clone(), range }));
        }
        gaps
    }

    /// Directions and widths agree, and nothing has two drivers.
    fn check_ends(&self, options: &Options) -> Result<(), Error> {
        let refuse = |cause: String| Err(Error::Input(cause));
        let signature = Signature::of_function(options);
        for own @ Connection { signal, bits, .. } in &self.connections {
            if signal.is_driven() != bits.port.is_input {
                let [is, must] = [bits.port.is_input, signal.is_driven()]
                    .map(|is_input| if is_input { "an input" } else { "an output" });
                return refuse(format!("{own}: {signal} needs {must}, and {bits} is {is}"));
            }
            let needed = match (signal.role(), signature.find(signal.role())) {
                (Role::R, None) => return refuse(format!("{own}: add --remainder")),
                (Role::Flags, None) => {
                    return refuse(format!(
                        "{own}: these options have no flags; only correctly rounded results do, \
                         and those of fixed point or integers need --flags"
                    ));
                }
                (Role::Op | Role::Fmt | Role::Rm | Role::InTag, _) | (Role::B, None) => continue,
                (_, Some(terminal)) if matches!(signal, BenchSignal::Whole(_)) => terminal.width,
                _ => 1,
            };
            if bits.width() != needed {
                let fix = match signal.role() {
                    Role::Flags if needed > 1 => "map each flag, as in --port inexact=PORT[0]",
                    Role::A | Role::B | Role::Y | Role::R => {
                        "give the module's --format, set its width with --param, or map a \
                         slice, PORT[HIGH:LOW]"
                    }
                    _ => "map one bit, PORT[BIT]",
                };
                let width = bits.width();
                return refuse(format!(
                    "{own}: the port is {width} bits wide, and must be {needed}: {fix}"
                ));
            }
        }
        for (bits, value) in &self.ties {
            if !bits.port.is_input {
                return refuse(format!("--tie is for inputs, and {bits} is an output"));
            } else if !bits.holds(*value) {
                return refuse(format!(
                    "--tie {bits}={value}: the value is too large for a width of {}",
                    bits.width()
                ));
            }
        }
        if let Some((bits, _)) = self.driven().tuple_combinations().find(|(a, b)| a.overlaps(b)) {
            return refuse(format!("{bits} is driven twice: give it one --port or --tie"));
        }
        let read = self.connections.iter().filter(|own| !own.signal.is_driven());
        let mut pairs = read.tuple_combinations::<(_, _)>();
        match pairs.find(|(a, b)| a.signal == b.signal || a.signal.flags() & b.signal.flags() != 0)
        {
            Some((a, b)) => refuse(format!("{a} and {b} read one signal twice: keep one")),
            None => Ok(()),
        }
    }

    /// The contract's signals have ports, and the inputs have drivers.
    fn check_complete(&self, options: &Options, top: &TopModule) -> Result<(), Error> {
        let Signature { inputs, outputs } = Signature::of_function(options);
        let roles = inputs.iter().chain(&outputs).map(|terminal| terminal.role);
        let missing = roles.filter(|&role| !self.has(role)).collect_vec();
        let mut causes = Vec::new();
        if !missing.is_empty() {
            let items = missing.iter().map(|role| format!("{role}=PORT")).join(",");
            causes.push(format!(
                "no port is known for {}: add --port {items}",
                missing.iter().join(", ")
            ));
        }
        if missing.contains(&Role::Flags) {
            causes.push(
                "map separate flags as in --port inexact=PORT, or check none with --no-flags"
                    .into(),
            );
        }
        if let gaps @ [first, ..] = &self.undriven(top)[..] {
            causes.push(format!(
                "nothing drives {}: add --port SIGNAL={first} or --tie {first}=0 (signals: {})",
                gaps.iter().join(", "),
                DRIVEN.iter().filter(|&&role| !self.has(role)).join(", ")
            ));
        }
        if causes.is_empty() { Ok(()) } else { Err(with_ports(top, causes.join("\n  "))) }
    }
}

/// The ports that have a signal's own name, or the one that quorad gives it under these options.
fn by_name(options: &Options, top: &TopModule) -> Vec<Connection> {
    let (places, function) = (Ports::new(options), Signature::of_function(options));
    let connection = |signal: BenchSignal| {
        let role = signal.role();
        if matches!(role, Role::R | Role::Flags) && function.find(role).is_none() {
            return None;
        }
        let whole = |port: &str| PortSelect { port: port.to_owned(), bits: None };
        let mut choices = vec![(whole(signal.name()), false)];
        if signal == BenchSignal::Whole(role) {
            let shared = places.find(role).filter(|place| place.port != role.name());
            let bits = shared.map(|place| (place.low, place.width));
            let select = PortSelect { bits, ..whole(role.port(options)) };
            choices.push((select, role.is_inverted(options)));
            choices.extend((role == Role::Rst).then(|| (whole("rst_n"), true)));
        }
        choices.into_iter().find_map(|(select, inverted)| {
            let bits = PortBits::find(top, &select).ok()?;
            (bits.port.is_input == signal.is_driven()).then_some(Connection {
                signal,
                bits,
                inverted,
            })
        })
    };
    let mut found = BenchSignal::all().filter_map(connection).collect_vec();
    if found.iter().any(|own| own.signal == BenchSignal::Whole(Role::Flags)) {
        found.retain(|own| matches!(own.signal, BenchSignal::Whole(_)));
    }
    found
}
