//! A unit's graphs have the ports that its signature lists.

use itertools::Itertools;
use quorad_hdl::{Layout, Options, Port, Signature, Terminal, generate};

#[test]
fn the_function_has_the_ports_of_its_signature() {
    for (line, expected) in [
        ("--op sqrt --format e5m2 --accuracy faithful", "a:8 y:8"),
        ("--op recip --format uq4.4 --out-format half", "a:8 y:16 flags:5"),
        ("--op frecps --format half --rounding dynamic", "a:16 b:16 rm:3 y:16 flags:5"),
        (
            "--op sqrt,div --format e5m2,half --arch shared --rounding dynamic --no-flags",
            "a:16 b:16 op:2 fmt:1 rm:3 y:16",
        ),
    ] {
        let options = Options::from_command_line(line).unwrap();
        let Signature { inputs, outputs } = Signature::of_function(&options);
        let listed = |Terminal { role, width, .. }: &Terminal| format!("{role}:{width}");
        assert_eq!(inputs.iter().chain(&outputs).map(listed).join(" "), expected);

        let Layout { inputs, outputs } = Layout::of(&generate(&options).unwrap().function);
        let built = |Port { name, width, .. }: &Port| format!("{name}:{width}");
        assert_eq!(inputs.iter().chain(&outputs).map(built).join(" "), expected);
    }
}
