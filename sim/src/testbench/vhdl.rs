//! The test bench in VHDL-93. It drives and checks what the one in Verilog does.

use super::vectors::Vectors;
use itertools::Itertools;
use quorad_hdl::{Layout, NO_CONDITIONS, Place, Port, Role, Text, Unit, bit_string, vhdl_file};

/// An operation's tag is its number.
const TAG_OF: &str = "
    function tag_of(number : natural) return std_logic_vector is
    begin
        return std_logic_vector(resize(to_unsigned(number, 31), TAG_BITS));
    end function tag_of;
";
/// Every third operation ends a packet.
const LAST_OF: &str = r#"
    function last_of(number : natural) return std_logic_vector is
    begin
        if number mod 3 = 2 then
            return "1";
        end if;
        return "0";
    end function last_of;
"#;

pub fn bench(unit: &Unit, name: &str, vectors: &Vectors) -> String {
    let signals = unit.ports();
    let has = |role| signals.find(role).is_some();
    let only_if = |present: bool, text: &'static str| if present { text } else { "" };
    let fields = vectors.columns.iter().map(|(name, width)| format!("{name} : {};", array(*width)));
    let row = |(index, values): (usize, &Vec<u128>)| {
        let literal =
            |(&(_, width), &value): (&(&str, u32), &u128)| bit_string(&value.into(), width);
        let end = only_if(index + 1 < vectors.rows.len(), ",");
        format!("{index} => ({}){end}", vectors.columns.iter().zip(values).map(literal).join(", "))
    };
    let operands = vectors.operands().iter().map(|(name, _)| name);
    let offers = operands.clone().map(|name| format!("{name} <= VECTORS(sent).{name};"));
    let sideband =
        [(Role::InTag, "tag_of"), (Role::InLast, "last_of")].into_iter().filter(|own| has(own.0));
    let offers = offers.chain(sideband.map(|(role, of)| format!("{role} <= {of}(sent);")));
    let exact = [
        (Role::R, "expected.r"),
        (Role::Flags, "expected.flags"),
        (Role::OutTag, "tag_of(seen)"),
        (Role::OutLast, "last_of(seen)"),
    ];
    let comparisons = (exact.into_iter().filter(|own| has(own.0)))
        .map(|(role, wanted)| format!("compare(\"{role}\", {role}, {wanted});"));
    let (declarations, instance) = instance(unit, name);
    let design = format!(
        include_str!("bench.vhd.in"),
        name = name,
        count = vectors.rows.len(),
        least_latency = unit.timetables.iter().map(|t| t.latency).min().unwrap_or(unit.latency),
        latency = unit.latency,
        interval = unit.interval,
        tag_bits = lines(
            1,
            signals
                .find(Role::InTag)
                .map(|tag| format!("constant TAG_BITS : natural := {};", tag.width))
        ),
        fields = lines(2, fields),
        table = lines(2, vectors.rows.iter().enumerate().map(row)),
        signals = declarations,
        functions =
            [only_if(has(Role::InTag), TAG_OF), only_if(has(Role::InLast), LAST_OF)].concat(),
        reset = match unit.options.reset_style().is_async() {
            true => {
                "-- The reset is over before the first clock edge.\n    \
                 rst <= '1' after 1 ns, '0' after 3 ns;"
            }
            false => "-- One cycle of reset.\n    rst <= '0' after 10 ns;",
        },
        instance = instance,
        drive_ready = only_if(
            has(Role::OutReady),
            "\n            -- Now and then, results are refused for long enough to fill the unit.\n            \
             if cycle / (2 * LATENCY + 4) mod 3 = 2 then\n                \
             out_ready <= '0';\n            else\n                out_ready <= '1';\n            end if;"
        ),
        offers = lines(4, offers),
        blurs = lines(4, operands.map(|name| format!("{name} <= (others => 'X');"))),
        or_range = only_if(
            unit.options.abs_error.is_some(),
            "\n                    and not is_within(y, expected.or_lowest, expected.or_highest)"
        ),
        comparisons = lines(4, comparisons),
    );
    let header = format!(
        "Checks {name} against results of exact arithmetic, and prints PASS or FAIL. To run it:\n   \
         ghdl -a {name}.vhd {name}_tb.vhd && ghdl --elab-run {name}_tb\n\n\
         {NO_CONDITIONS}"
    );
    vhdl_file(&header, &design)
}

fn lines(depth: usize, statements: impl IntoIterator<Item = String>) -> String {
    let mut text = Text::at_depth(0);
    statements.into_iter().for_each(|statement| text.line(depth, &statement));
    text.finish()
}

fn array(width: u32) -> String {
    format!("std_logic_vector({} downto 0)", width - 1)
}

/// The bench holds these in a `std_logic`, and all else in an array, even of one bit.
fn is_control(role: Role) -> bool {
    use Role::{Ce, Flush, InReady, InValid, OutReady, OutValid, Rst};
    matches!(role, Rst | Ce | Flush | InValid | InReady | OutValid | OutReady)
}

/// Declares each signal under its `stream` name, and connects them all to the unit. A bus has a
/// signal of its own, whose padding stays zero.
fn instance(unit: &Unit, name: &str) -> (String, String) {
    let (signals, layout) = (unit.ports(), Layout::of(&unit.netlist));
    let declare = |place: &Place, start: &str| match is_control(place.role) {
        true => format!("signal {} : std_logic{start};", place.role),
        false => format!("signal {} : {};", place.role, array(place.width)),
    };
    let input = |place: &Place| {
        let start = u8::from(match place.role {
            Role::Rst => !unit.options.reset_style().is_async(),
            role => matches!(role, Role::Ce | Role::OutReady),
        });
        declare(place, &format!(" := '{start}'"))
    };
    let mut declarations = signals.inputs.iter().map(input).collect_vec();
    declarations.extend(signals.outputs.iter().map(|place| declare(place, "")));
    let absent = [Role::InReady, Role::OutReady].into_iter().filter(|&r| signals.find(r).is_none());
    declarations.extend(absent.map(|role| format!("constant {role} : std_logic := '1';")));

    let (mut wiring, mut connections) = (Vec::new(), vec![format!("{} => clk", unit.clock())]);
    for Port { name: port, width, .. } in layout.inputs.iter().chain(&layout.outputs) {
        let places = signals.inputs.iter().chain(&signals.outputs);
        let places = places.filter(|place| place.port == *port).collect_vec();
        let actual = match places[..] {
            [&Place { role, inverted: true, .. }] => {
                declarations.push(format!("signal {port} : std_logic;"));
                wiring.push(format!("{port} <= not {role};"));
                port.clone()
            }
            [&Place { role, .. }] if is_control(role) => role.to_string(),
            [&Place { role, .. }] if *width == 1 => format!("{role}(0)"),
            [only] if only.width == *width => only.role.to_string(),
            _ => {
                declarations.push(format!("signal {port} : {} := (others => '0');", array(*width)));
                wiring.extend(places.iter().map(|&&Place { role, low, width, .. }| {
                    let slice = format!("{port}({} downto {low})", low + width - 1);
                    match layout.input(port) {
                        Some(_) => format!("{slice} <= {role};"),
                        None => format!("{role} <= {slice};"),
                    }
                }));
                port.clone()
            }
        };
        connections.push(format!("{port} => {actual}"));
    }
    let connections = connections.join(",\n        ");
    let instance =
        format!("    dut : entity work.{name} port map (\n        {connections}\n    );\n");
    (lines(1, declarations), instance + &lines(1, wiring))
}
