//! Names the outside tools that `prove` runs, checks that those which the claims need are
//! installed, and asks each for its version.

use super::Claim;
use crate::synth::YOSYS;
use crate::{Error, Tool};
use itertools::Itertools;
use std::fs;
use std::time::Duration;

pub const ABC: Tool =
    Tool { names: &["berkeley-abc", "yosys-abc", "abc"], install: "apt-get install berkeley-abc" };
pub const CC: Tool = Tool { names: &["cc"], install: "apt-get install gcc libmpfr-dev" };
pub const GAPPA: Tool = Tool { names: &["gappa"], install: "apt-get install gappa" };
/// It runs `solve.py`, which needs the two solvers' modules.
pub const PYTHON: Tool = Tool { names: &["python3"], install: "apt-get install python3" };
const SOLVERS: &str = "pip install bitwuzla==0.11.1 z3-solver==5.5.0.0";
pub const Z3: Tool = Tool { names: &["z3"], install: "pip install z3-solver==5.5.0.0" };

/// The oldest Yosys that is accepted. Older versions lack commands that the scripts use, or have
/// not been tried with the checks of `timing/reading.rs`, which depend on how Yosys treats an
/// undefined bit.
const LEAST_YOSYS: (u32, u32) = (0, 71);

/// A tool and its version, as the report lists them.
#[derive(serde::Serialize)]
pub struct Version {
    pub name: &'static str,
    pub version: String,
}

/// Lists each command in the claims' scripts.
fn commands(claims: &[Claim]) -> impl Iterator<Item = &(Option<Tool>, &'static [&'static str])> {
    claims.iter().flat_map(|claim| &claim.script).flat_map(|script| &script.commands)
}

/// Lists the tool of each of those commands.
fn used_by(claims: &[Claim]) -> impl Iterator<Item = Tool> {
    commands(claims).filter_map(|(tool, _)| *tool)
}

/// Checks that the claims' tools are installed. The error names every one that is missing.
pub(super) fn find_all(claims: &[Claim]) -> Result<(), Error> {
    let missing = used_by(claims).unique().filter_map(|tool| tool.find().err()).join("\n");
    if missing.is_empty() { Ok(()) } else { Err(Error::Tool(missing)) }
}

/// The versions of the tools that the claims need. Fails if one is missing or too old, or does not
/// answer within `limit`.
pub fn versions(claims: &[Claim], limit: Duration) -> Result<Vec<Version>, Error> {
    // Yosys is always needed, because it reads the file before there are any scripts. If it is
    // missing, no script that runs it was made, so the error names it only once.
    let yosys = match (yosys_version(limit), find_all(claims)) {
        (Err(yosys), Err(missing)) => return Err(Error::Tool(format!("{yosys}\n{missing}"))),
        (version, others) => others.and(version)?,
    };
    let mut versions = vec![Version { name: "Yosys", version: yosys }];
    // `marker` is the text that comes just before the version in the tool's output.
    for (tool, name, arguments, marker) in [
        (ABC, "ABC", "-s -c version", "Berkeley, ABC "),
        (Z3, "z3", "--version", "Z3 version "),
        (GAPPA, "Gappa", "--version", "Gappa "),
        (CC, "cc", "-dumpversion", ""),
    ] {
        if used_by(claims).contains(&tool) {
            versions.push(Version { name, version: tool.version(arguments, marker, limit)? });
        }
    }
    if used_by(claims).contains(&PYTHON) {
        versions.extend(solver_versions(limit)?);
    }
    let is_linked =
        |library: &&CLibrary| commands(claims).any(|(_, words)| words.contains(&library.flag));
    for library in LIBRARIES.iter().filter(is_linked) {
        versions.push(Version { name: library.name, version: library.version(limit)? });
    }
    Ok(versions.into_iter().unique_by(|tool| tool.name).collect())
}

/// The versions of the modules that `solve.py` imports.
fn solver_versions(limit: Duration) -> Result<Vec<Version>, Error> {
    let (folder, program) = (
        tempfile::tempdir()?,
        "import bitwuzla, z3; print(bitwuzla.version(), z3.get_version_string())",
    );
    let printed = PYTHON.run_within(Some(limit), folder.path(), &["-c", program]);
    let printed = printed
        .map_err(|error| Error::Tool(format!("{error}\ninstall the solvers with: {SOLVERS}")))?;
    let versions = ["Bitwuzla", "z3"].into_iter().zip(printed.split_whitespace());
    Ok(versions.map(|(name, version)| Version { name, version: version.to_owned() }).collect())
}

/// The version of Yosys, or an error if that is too old.
fn yosys_version(limit: Duration) -> Result<String, Error> {
    let version = YOSYS.version("-V", "Yosys ", limit)?;
    let mut numbers =
        version.split(|c: char| !c.is_ascii_digit()).map_while(|part| part.parse().ok());
    if numbers.next_tuple() >= Some(LEAST_YOSYS) {
        return Ok(version);
    }
    let ((major, minor), path) = (LEAST_YOSYS, YOSYS.find()?);
    Err(Error::Tool(format!(
        "prove needs Yosys {major}.{minor} or later, and {} is {version}; install it with: {}",
        path.display(),
        YOSYS.install
    )))
}

/// A C library that a checker is linked with.
struct CLibrary {
    name: &'static str,
    /// The compiler's flag that links it.
    flag: &'static str,
    /// C that ends in the three numbers of its version, or in an error if that is too old.
    probe: &'static str,
}

/// MPFR has had `sinpi` and `cospi` since 4.2.
const LIBRARIES: [CLibrary; 2] = [
    CLibrary {
        name: "GMP",
        flag: "-lgmp",
        probe: "#include <gmp.h>\n\
                __GNU_MP_VERSION __GNU_MP_VERSION_MINOR __GNU_MP_VERSION_PATCHLEVEL\n",
    },
    CLibrary {
        name: "MPFR",
        flag: "-lmpfr",
        probe: "#include <mpfr.h>\n\
                #if MPFR_VERSION < MPFR_VERSION_NUM(4, 2, 0)\n\
                #error prove needs MPFR 4.2 or later\n\
                #endif\n\
                MPFR_VERSION_MAJOR MPFR_VERSION_MINOR MPFR_VERSION_PATCHLEVEL\n",
    },
];

impl CLibrary {
    /// The version of the header that the C compiler finds.
    fn version(&self, limit: Duration) -> Result<String, Error> {
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("version.c"), self.probe)?;
        let printed = CC.run_within(Some(limit), folder.path(), &["-E", "-P", "version.c"]);
        let printed = printed.map_err(|error| {
            Error::Tool(format!("{error}\ninstall {} with: {}", self.name, CC.install))
        })?;
        Ok(printed.split_whitespace().tail(3).join("."))
    }
}
