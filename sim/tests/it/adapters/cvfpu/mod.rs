//! The cvfpu adapter, among the sources of CVFPU and CV32E40P.

mod elaboration;
mod processor;
mod slice;

use quorad_hdl::{Unit, adapter_files, verilog};
use quorad_sim::external::VERILATOR;
use std::fs;
use std::path::Path;
use std::process::Command;
use tempfile::TempDir;

/// CV32E40P's own CVFPU, and one from before it had masks or kept its lanes in step.
const CVFPU: &str = "core/rtl/vendor/pulp_platform_fpnew/src";
const OLD_CVFPU: &str = "core/rtl/fpnew/src";

/// A folder with the files of a unit called `unit`, and CV32E40P's sources as `core`.
struct Workspace(TempDir);

impl Workspace {
    fn new(unit: &Unit) -> Self {
        let workspace = Self(TempDir::new().unwrap());
        let core = workspace.path().join("core");
        std::os::unix::fs::symlink(super::sources_of("cv32e40p"), core).unwrap();
        workspace.write("unit.v", verilog(unit, "unit"));
        adapter_files(unit, "unit").iter().for_each(|(name, text)| workspace.write(name, text));
        workspace
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path().join(name), contents).unwrap();
    }

    fn verilator(&self, arguments: &str) -> Command {
        let mut command = Command::new(VERILATOR.find().unwrap());
        command.current_dir(self.path()).args(arguments.split_whitespace());
        command
    }

    /// Builds the module `bench`. Optimizing it would take longer than it runs.
    fn build(&self, sources: &str) {
        self.write("main.cpp", include_str!("main.cpp"));
        let mut verilator = self.verilator(&format!(
            "--cc --exe --build --Mdir . -Wno-fatal -Wno-lint -Wno-style -Wno-BLKANDNBLK \
             +incdir+core/rtl/vendor/pulp_platform_common_cells/include \
             --top-module bench {sources} main.cpp"
        ));
        let unoptimized = "OPT_FAST=-O0 OPT_GLOBAL=-O0 VM_PARALLEL_BUILDS=0";
        printed_by(verilator.args(["-MAKEFLAGS", unoptimized]));
    }

    /// Runs it from random registers, and returns the numbers of each line that starts with `word`.
    fn simulate<const N: usize>(&self, seed: u32, word: &str) -> Vec<[u32; N]> {
        let mut bench = Command::new(self.path().join("Vbench"));
        bench.args(["+verilator+rand+reset+2", &format!("+verilator+seed+{seed}")]);
        let printed = printed_by(bench.current_dir(self.path()));
        let numbers = |line: &str| {
            let numbers: Vec<_> = line.split_whitespace().map(|n| n.parse().unwrap()).collect();
            numbers.try_into().unwrap()
        };
        printed.lines().filter_map(|line| line.strip_prefix(word)).map(numbers).collect()
    }
}

fn printed_by(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{printed}");
    printed
}
