//! Builds the script of a claim that is written in Verilog. Yosys turns the claim into a circuit
//! with the output `fails`, and ABC looks for inputs that set that output.

use super::reading::{RegisterCounts, UnitFile};
use crate::prove::run::execute;
use crate::prove::{ABC, ProofScript, Verdict};
use crate::synth::YOSYS;
use indoc::formatdoc;
use std::fmt::Display;
use std::fs;
use std::path::Path;

/// ABC's command for SAT alone, which is enough where any arithmetic is the same gates on both
/// sides.
pub const SAT: &str = "dsat";
/// ABC's command for a search that takes turns at SAT and at further sweeping.
pub const SAT_AND_SWEEPING: &str = "iprove";

/// ABC's commands that give the outcome of a search. [`UnitFile::script`] puts them after the last
/// search.
pub const REPORT: &str = "print_status; write_cex -n inputs.txt";

/// Returns ABC's commands that run `search` after SAT sweeping, which merges equivalent gates from the
/// inputs on. `-C` limits the conflicts for each pair of gates. The limits are low, because equal gates
/// need few conflicts, while unequal ones in a multiplier use all that they get.
pub fn after_sweeping(search: &str) -> String {
    format!("&get; &fraig -x -C 4; &fraig -x -C 100; &put; {search}")
}

/// For a claim with the ports `state` and `next`, which have this many bits, returns the macro `STATE` and
/// ABC's first commands. Those make registers of the ports, and merge the signals that an induction shows to
/// be equal.
pub fn with_registers(bits: u32) -> (String, String) {
    let state = defined([("STATE", format!("[{}:0]", bits - 1))]);
    (state, format!("comb -L {bits}; strash; scleanup; scorr; dc2"))
}

/// What the claim `order` says.
pub const ORDER: &str = "each operation gives one result, in order, in time and with its tag";

/// Describes a counterexample to `order`.
pub fn mistimed(_: &[bool]) -> String {
    "a result is lost, made up, mistimed or has another's tag".into()
}

/// Writes the definitions of Verilog macros.
pub fn defined(macros: impl IntoIterator<Item = (&'static str, impl Display)>) -> String {
    macros.into_iter().map(|(name, value)| format!("`define {name} {value}\n")).collect()
}

impl UnitFile<'_> {
    /// Adds what turns `claim`, which is Verilog with a module of that name, into the circuit `claim.aig`.
    /// Fails if the unit's file could not be read.
    fn with_circuit(&self, script: ProofScript, claim: &str) -> Result<ProofScript, String> {
        let registers @ RegisterCounts { front, core } =
            self.registers.ok_or("not run, since `reading` is open")?;
        // Yosys checks the counts again, so that a script that was saved and is run on another file
        // cannot overlook some of its registers. `expose` makes each an input and an output.
        let yosys = formatdoc! {"
            script read.ys
            select -assert-count {front} c:front*
            select -assert-count {core} c:core*
            expose -evert -sep _ t:state_bit
            read_verilog step.v machine.v claim.v
            hierarchy -check -top claim
            proc -noopt
            memory_collect
            memory_map -keepdc
            techmap -map products.v t:$mul
            techmap t:$sh*
            write_aiger2 -flatten -strash claim.aig
        "};
        Ok(self
            .add_to(script)
            .file("step.v", self.step_verilog(registers))
            .file("machine.v", include_str!("machine.v"))
            .file("products.v", include_str!("products.v"))
            .file("claim.v", claim)
            .file("claim.ys", yosys)
            .run(YOSYS, &["-q", "-s", "claim.ys"]))
    }

    /// Runs Yosys at once, and returns the circuit of `claim` in the AIGER format.
    pub fn circuit(&self, claim: &str) -> Result<Vec<u8>, String> {
        let script =
            self.with_circuit(ProofScript::new("Yosys", "", |_, _| Verdict::Proved), claim)?;
        let folder = execute(&script, self.time_limit, &mut Vec::new())
            .map_err(|error| error.to_string())?;
        fs::read(folder?.path().join("claim.aig")).map_err(|error| error.to_string())
    }

    /// Returns the script that checks `claim`. `search` is the ABC commands that decide it. `explain`
    /// describes a counterexample, given the bits of the module's inputs, in the order of its ports and from
    /// the low bits up.
    pub fn script(
        &self,
        claim: &str,
        search: &str,
        explain: impl Fn(&[bool]) -> String + Send + Sync + 'static,
    ) -> Result<ProofScript, String> {
        let abc = format!("read claim.aig\n{search}\n{REPORT}\n");
        let judge = move |printed: &str, folder: &Path| {
            let status = printed.lines().filter_map(|line| line.strip_prefix("Status = "));
            // ABC's status is 1 if `fails` can never be set, and 0 if it found inputs that set it.
            // It is -1 after a search that decided nothing.
            let mut statuses = status.filter_map(|rest| rest.split_whitespace().next());
            match statuses.find(|&status| status != "-1") {
                Some("1") => Verdict::Proved,
                Some("0") => Verdict::Refuted(explain(&failing_inputs(folder))),
                _ => Verdict::unclear(printed),
            }
        };
        let script = ProofScript::new("Yosys, ABC", "ABC prints `Status = 1`", judge);
        Ok(self
            .with_circuit(script, claim)?
            .file("claim.abc", abc)
            .run(ABC, &["-s", "-f", "claim.abc"]))
    }
}

/// The inputs of the counterexample's first step. ABC writes a line such as `pi07@0=1` for each.
fn failing_inputs(folder: &Path) -> Vec<bool> {
    let text = fs::read_to_string(folder.join("inputs.txt")).unwrap_or_default();
    text.lines().filter_map(|line| Some(line.split_once("@0=")?.1.trim() == "1")).collect()
}
