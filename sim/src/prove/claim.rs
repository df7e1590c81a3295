//! Defines the types that all of `prove` shares. A `Claim` is one statement about a unit. Its
//! `ProofScript` holds the files and commands with which outside tools check it, and turns their
//! output into a `Verdict`: proved, refuted, or open (undecided).

use crate::Tool;
use itertools::Itertools;
use std::hash::Hash;
use std::path::Path;
use std::{fs, io};

/// The Verilog under proof.
#[derive(Clone, Copy)]
pub struct Source<'s> {
    pub text: &'s [u8],
    /// The name of the unit's module.
    pub module: &'s str,
}

/// One statement about a unit, and the way to check it.
pub struct Claim {
    /// No other claim about the unit has this name, and a folder can be called by it.
    pub name: String,
    /// What the claim says, in one line.
    pub statement: String,
    /// Its script, or why there is none.
    pub script: Result<ProofScript, String>,
}

/// Reads a verdict from all that the commands printed, and from the files in their folder.
type VerdictReader = Box<dyn Fn(&str, &Path) -> Verdict + Send + Sync>;

/// The files and commands that check a claim. They can be run without quorad.
pub struct ProofScript {
    /// The names of the tools, as the report prints them.
    pub by: &'static str,
    /// The name and the contents of each file.
    pub files: Vec<(&'static str, Vec<u8>)>,
    /// The tool and the words of each command, as [`Self::run`] takes them. They run in order, in a
    /// folder with the files, until one fails.
    pub commands: Vec<(Option<Tool>, &'static [&'static str])>,
    /// Describes the output that means a proof, for someone who runs the commands by hand.
    pub success: &'static str,
    /// This gives the verdict. It is asked only if every command succeeded.
    pub judge: VerdictReader,
}

impl ProofScript {
    pub fn new(
        by: &'static str,
        success: &'static str,
        judge: impl Fn(&str, &Path) -> Verdict + Send + Sync + 'static,
    ) -> Self {
        Self { by, files: Vec::new(), commands: Vec::new(), success, judge: Box::new(judge) }
    }

    pub fn file(mut self, name: &'static str, contents: impl Into<Vec<u8>>) -> Self {
        self.files.push((name, contents.into()));
        self
    }

    /// Adds a command. With no `tool`, the first word names a program that an earlier command
    /// built.
    pub fn run(mut self, tool: impl Into<Option<Tool>>, words: &'static [&str]) -> Self {
        self.commands.push((tool.into(), words));
        self
    }

    pub(super) fn write_files(&self, folder: &Path) -> io::Result<()> {
        self.files.iter().try_for_each(|(name, text)| fs::write(folder.join(name), text))
    }
}

impl Claim {
    /// If `script` is an error, the claim is open, and the error says why.
    pub fn new(name: &str, statement: &str, script: Result<ProofScript, String>) -> Self {
        Self { name: name.to_owned(), statement: statement.to_owned(), script }
    }

    /// Returns a key for dropping duplicate claims: the script's files and commands, or the claim's
    /// name if it has no script.
    pub(super) fn identity(&self) -> impl Hash + Eq + use<> {
        let script = self.script.as_ref().map_err(|_| self.name.clone());
        script.map(|script| (script.files.clone(), script.commands.clone()))
    }
}

/// The name of one part of a claim that is split up. The first part keeps the claim's own name.
pub(super) fn part_name(name: &str, index: usize) -> String {
    if index == 0 { name.to_owned() } else { format!("{name}-{index}") }
}

/// What the tools concluded of a claim.
pub enum Verdict {
    Proved,
    /// The text gives operands that fail.
    Refuted(String),
    /// The text says why the claim is neither proved nor refuted.
    Open(String),
}

/// The kind of a [`Verdict`], without its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Proved,
    Refuted,
    Open,
}

impl Verdict {
    /// The verdict for output that is neither a proof nor a refutation.
    pub fn unclear(printed: &str) -> Self {
        Self::Open(last_words(printed))
    }
}

/// Quotes the last three lines of a tool's output that are not blank.
pub(super) fn last_words(printed: &str) -> String {
    format!(
        "the tool said: {}",
        printed.lines().filter(|line| !line.trim().is_empty()).tail(3).join(" / ")
    )
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Proved => "proved",
            Self::Refuted => "refuted",
            Self::Open => "open",
        }
    }
}
