//! Tests that run the `quorad` command as a user does. This file has what they share, above all
//! `Desk`, an empty folder in which to run it.

mod adapters;
mod claims;
mod clone;
mod config;
mod devices;
mod explore;
mod foreign;
mod formula;
mod generate;
mod install;
mod instructions;
mod keeping;
mod lanes;
mod liberty;
mod manual;
mod messages;
mod named_ports;
mod operands;
mod overwriting;
mod prove;
mod range;
mod rebuild;
mod recipes;
mod refusals;
mod rows;
mod surroundings;
mod table;
mod tool_versions;
mod tour;
mod trace;
mod verify;
mod vhdl;

use std::collections::BTreeMap;
use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

/// Where quorad lists the files that it wrote to a folder.
const CHECKSUMS: &str = ".quorad.sha256";

/// An empty folder in which to run commands.
struct Desk(TempDir);

struct Ran {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// Reads every file in a folder, except the list of checksums.
    fn files(&self, folder: &str) -> BTreeMap<String, String> {
        self.all_files(folder).into_iter().filter(|(name, _)| name != CHECKSUMS).collect()
    }

    fn all_files(&self, folder: &str) -> BTreeMap<String, String> {
        let entries = fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap);
        let entries = entries.filter(|entry| !entry.path().is_dir());
        let read = |entry: fs::DirEntry| {
            (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap())
        };
        entries.map(read).collect()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_quorad"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command
    }

    /// Runs a script with `quorad` on its path, and returns what it prints. It must succeed.
    fn shell(&self, script: &str) -> String {
        let here = Path::new(env!("CARGO_BIN_EXE_quorad")).parent().unwrap();
        let path = format!("{}:{}", here.display(), std::env::var("PATH").unwrap());
        let mut bash = Command::new("bash");
        bash.current_dir(self.0.path())
            .env("PATH", path)
            .args(["-e", "-o", "pipefail", "-c", script]);
        let output = bash.output().unwrap();
        assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn run(&self, arguments: &str, input: &str) -> Ran {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_bytes()).and_then(|()| file.rewind()).unwrap();
        let output = self.command(arguments).stdin(file).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code(), stdout, stderr }
    }

    /// Runs a command, and returns what it prints. It must succeed.
    fn printed(&self, arguments: &str, input: &str) -> String {
        let Ran { status, stdout, stderr } = self.run(arguments, input);
        assert_eq!(status, Some(0), "{arguments}: {stdout}{stderr}");
        stdout
    }

    fn json(&self, arguments: &str, input: &str) -> serde_json::Value {
        serde_json::from_str(&self.printed(&format!("{arguments} --json"), input)).unwrap()
    }

    fn assert_refused(&self, arguments: &str, cause: &str) {
        let Ran { status, stdout, stderr } = self.run(arguments, "");
        assert_eq!((status, &*stdout), (Some(2), ""), "{arguments}: {stderr}");
        assert!(stderr.contains(cause), "{arguments}: {stderr}");
    }
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}
