//! Runs a design in Verilator, which has two states and simulates millions of cycles a second.
//!
//! Verilator translates the design to C++, and `make` builds that with a harness into one program.
//!
//! The harness reads the inputs of each cycle from standard input, and writes back the outputs.
//! Those values are called frames.

use super::compiler;
use super::design::Design;
use super::session::{Harness, Session};
use super::sources::Sources;
use crate::bench::Bench;
use crate::{Error, Tool};
use itertools::Itertools;
use minijinja::{Value, context};
use quorad_hdl::{Port, WORD_BITS, render};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};
use tempfile::NamedTempFile;

const INSTALL: &str = "sudo apt-get install verilator g++ make (macOS: brew install verilator)";
pub const VERILATOR: Tool = Tool { names: &["verilator"], install: INSTALL };
const MAKE: Tool = Tool { names: &["make"], install: INSTALL };
const COMPILER: Tool = Tool { names: &["g++", "c++"], install: INSTALL };

/// Verilator's own library. It is cached, because it takes longer to compile than a unit does.
const RUNTIME: [&str; 2] = ["verilated.o", "verilated_threads.o"];
/// Optimizes the model and the library, but not the code that runs only once.
const OPTIMIZATION: &str = "OPT_FAST=-O1 OPT_SLOW=-O0 OPT_GLOBAL=-O1";

/// These make the build use the two files that [`join_sources`] writes.
const JOINED: &str = "VM_PARALLEL_BUILDS=1 VM_CLASSES_FAST=fast VM_CLASSES_SLOW=slow \
    VM_SUPPORT_FAST= VM_SUPPORT_SLOW=";

/// A design that is running in Verilator.
pub type Verilator = Session<VerilatorHarness>;
/// Runs a unit's exported Verilog in Verilator.
pub type VerilatorEngine = Bench<Verilator>;

/// A C++ program that reads and writes frames as binary words.
pub struct VerilatorHarness;

impl Harness for VerilatorHarness {
    const NAME: &str = "the Verilator model";

    fn compile(design: &Design, sources: &Sources, folder: &Path) -> Result<Vec<PathBuf>, Error> {
        // Each entry is the lowest bit and the width of the unused part of an output's last word.
        let padding = design.layout.outputs.iter().map(|Port { words, width, .. }| {
            (words.start as u32 * WORD_BITS + width, words.len() as u32 * WORD_BITS - width)
        });
        let padding = Value::from_iter(padding.filter(|&(_, width)| width > 0));
        let values = context! { padding, ..design.harness_values() };
        let top = render(include_str!("verilator.v.in"), values.clone());
        fs::write(folder.join("harness.v"), top)?;
        let arguments = "--exe -O3 --x-assign fast --prefix Vharness --top-module quorad_harness \
            harness.v unit.v";
        translate(folder, arguments, sources)?;
        join_sources(folder, render(include_str!("verilator.cpp.in"), values))?;
        build(folder).map(|()| vec![folder.join("Vharness")])
    }

    fn encode(count: usize, frames: &[&[u32]]) -> Vec<u8> {
        let words = [count as u32].into_iter().chain(frames.concat());
        words.flat_map(u32::to_ne_bytes).collect()
    }

    fn decode(answer: &mut impl BufRead, frame: &mut [u32], _: bool) -> io::Result<()> {
        for word in frame {
            let mut bytes = [0; 4];
            answer.read_exact(&mut bytes)?;
            *word = u32::from_ne_bytes(bytes);
        }
        Ok(())
    }
}

/// Turns Verilog into C++ in `folder`. `extra` has further arguments, with spaces between them.
pub fn translate(folder: &Path, extra: &str, sources: &Sources) -> Result<(), Error> {
    // A user's files may have delays, which version 4 ignores without being told to. Version 5 also
    // adds an optimizer of data flow, which crashes on some real designs. These come last, because
    // `-O3` turns it on.
    let is_recent =
        !sources.is_empty() && !VERILATOR.run(folder, &["--version"])?.contains("Verilator 4");
    let recent = if is_recent { "--no-timing -fno-dfg" } else { "" };
    // `--no-MMD` turns off the list of dependencies, which would put the user's paths in a
    // makefile. `BLKANDNBLK` would refuse an array of which some elements are wires and the others
    // are registers, which is a common way to write a pipeline.
    let arguments =
        format!("--cc -Wno-fatal -Wno-lint -Wno-BLKANDNBLK --no-MMD --Mdir . {extra} {recent}");
    compiler::run(VERILATOR, folder, &sources.for_verilator(&arguments))
}

/// Writes `fast.cpp` and `slow.cpp`, which include all of Verilator's C++ files between them. That
/// is quicker to build, because reading Verilator's headers takes a second for each file.
fn join_sources(folder: &Path, harness: String) -> Result<(), Error> {
    let (mut fast, mut slow) = (harness, String::new());
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if name.ends_with(".cpp") {
            let joined = if name.ends_with("__Slow.cpp") { &mut slow } else { &mut fast };
            *joined += &format!("#include \"{name}\"\n");
        }
    }
    fs::write(folder.join("fast.cpp"), fast)?;
    Ok(fs::write(folder.join("slow.cpp"), slow)?)
}

/// Builds the model. The runtime comes from the user's cache if it is there, and goes there if not.
fn build(folder: &Path) -> Result<(), Error> {
    let cache = cache_folder(folder)?;
    let fetch = |cache: &PathBuf, object| fs::copy(cache.join(object), folder.join(object)).is_ok();
    // This also copies the object into `folder`, where `--old-file` keeps make from rebuilding it.
    let is_cached = |&object: &&'static str| cache.iter().any(|cache| fetch(cache, object));
    let (cached, fresh): (Vec<_>, Vec<_>) = RUNTIME.into_iter().partition(is_cached);
    // `CURDIR` is overridden, because Verilator's rules refuse one with a space in it. Every path
    // here is relative.
    let arguments = format!("-j2 -f Vharness.mk CURDIR=. {OPTIMIZATION} {JOINED}");
    let kept = cached.iter().flat_map(|object| ["--old-file", object]);
    MAKE.run(folder, &arguments.split(' ').chain(kept).collect_vec())?;
    for (cache, object) in cache.iter().cartesian_product(fresh) {
        // A failure is ignored, because a cache that cannot be written costs only time.
        let _ = store(&folder.join(object), cache, object);
    }
    Ok(())
}

/// Returns the cache's folder, whose name is a hash of the tools' versions and the compiler's
/// flags.
fn cache_folder(folder: &Path) -> Result<Option<PathBuf>, Error> {
    let mut key = DefaultHasher::new();
    for tool in [VERILATOR, COMPILER] {
        tool.run(folder, &["--version"])?.hash(&mut key);
    }
    (OPTIMIZATION, env::consts::ARCH, ["CXX", "CXXFLAGS"].map(env::var_os)).hash(&mut key);
    Ok(dirs::cache_dir().map(|base| base.join(format!("quorad/verilator-{:016x}", key.finish()))))
}

/// Copies a file into the cache by way of a temporary one, so that no build reads half of it.
fn store(file: &Path, cache: &Path, name: &str) -> io::Result<()> {
    fs::create_dir_all(cache)?;
    let mut copy = NamedTempFile::new_in(cache)?;
    copy.write_all(&fs::read(file)?)?;
    copy.persist(cache.join(name))?;
    Ok(())
}

/// Fails on any warning of `verilator --lint-only -Wall` but the one about the file's name.
pub fn lint(design: &Design) -> Result<(), Error> {
    let arguments = ["--lint-only", "-Wall", "-Wno-DECLFILENAME", "unit.v"];
    VERILATOR.run(design.folder()?.path(), &arguments).map(drop)
}
