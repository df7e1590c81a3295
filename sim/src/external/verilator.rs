//! Verilator: two states, and millions of cycles a second.

use super::Design;
use super::process::Process;
use super::sources::Sources;
use crate::bench::{Bench, Frames, NetlistSimulator};
use crate::{Error, Tool};
use itertools::Itertools;
use quorad_hdl::{Unit, WORD_BITS};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs};
use tempfile::{NamedTempFile, TempDir};

const INSTALL: &str = "sudo apt-get install verilator g++ make (macOS: brew install verilator)";
pub const VERILATOR: Tool = Tool { names: &["verilator"], install: INSTALL };
const MAKE: Tool = Tool { names: &["make"], install: INSTALL };
const COMPILER: Tool = Tool { names: &["g++", "c++"], install: INSTALL };

/// Verilator's own library, which takes longer to compile than a unit does.
const RUNTIME: [&str; 2] = ["verilated.o", "verilated_threads.o"];
/// The model is worth optimizing; what runs once is not.
const OPTIMIZATION: [&str; 3] = ["OPT_FAST=-O1", "OPT_SLOW=-O0", "OPT_GLOBAL=-O1"];

/// Build from the two files that [`join_sources`] writes.
const JOINED: &str = "VM_PARALLEL_BUILDS=1 VM_CLASSES_FAST=fast VM_CLASSES_SLOW=slow \
    VM_SUPPORT_FAST= VM_SUPPORT_SLOW=";

/// Runs a unit's exported Verilog in Verilator.
pub type VerilatorEngine = Bench<Verilator>;

impl VerilatorEngine {
    pub fn new(unit: &Unit) -> Result<Self, Error> {
        Ok(Self::around(Verilator::new(&Design::of(unit))?, unit))
    }

    /// A second engine for the same `unit`, for another thread, without compiling again.
    pub fn another(&self, unit: &Unit) -> Result<Self, Error> {
        Ok(Self::around(self.simulator.fork()?, unit))
    }
}

pub struct Verilator(Process);

impl Verilator {
    pub fn new(design: &Design) -> Result<Self, Error> {
        Self::with_sources(design, &Sources::default(), None)
    }

    /// For a design that instantiates a module of `sources`. Each batch of frames has `timeout`.
    pub fn with_sources(
        design: &Design,
        sources: &Sources,
        timeout: Option<Duration>,
    ) -> Result<Self, Error> {
        let folder = design.folder()?;
        let layout = &design.layout;
        let (taken, given) = (Frames::inputs(layout).stride, Frames::outputs(layout).stride);
        let constants = format!(
            "const int INPUT_STRIDE = {taken}, OUTPUT_STRIDE = {given};\n\
             const unsigned CLOCK_STOPPED = {};\n",
            Frames::CLOCK_STOPPED
        );
        fs::write(folder.path().join("frames.h"), constants)?;
        fs::write(folder.path().join("harness.v"), harness(design))?;
        let own = "--exe -O3 --x-assign fast --prefix Vharness --top-module quorad_harness \
            harness.v unit.v";
        translate(folder.path(), own.split(' '), sources)?;
        join_sources(folder.path())?;
        compile(folder.path())?;
        Self::start(folder.into(), timeout)
    }

    /// A second process, without compiling again.
    pub fn fork(&self) -> Result<Self, Error> {
        Self::start(Arc::clone(&self.0.folder), self.0.timeout)
    }

    fn start(folder: Arc<TempDir>, timeout: Option<Duration>) -> Result<Self, Error> {
        let mut command = Command::new(folder.path().join("Vharness"));
        Process::start("the Verilator model", &mut command, folder, timeout).map(Self)
    }
}

/// Turns Verilog into C++ in `folder`.
pub(super) fn translate<'a>(
    folder: &Path,
    own: impl IntoIterator<Item = &'a str>,
    sources: &Sources,
) -> Result<(), Error> {
    // A list of dependencies would put the user's paths in a makefile.
    let mut arguments = "--cc -Wno-fatal -Wno-lint --no-MMD --Mdir .".split(' ').collect_vec();
    // Version 4 ignores delays without being told to.
    if !sources.is_empty() && !VERILATOR.run(folder, &["--version"])?.contains("Verilator 4") {
        arguments.push("--no-timing");
    }
    arguments.extend(own);
    VERILATOR.run(folder, &sources.for_verilator(arguments)).map(drop)
}

/// Both buses are over 64 bits wide, so that C++ sees them as arrays of words.
fn harness(design: &Design) -> String {
    let layout = &design.layout;
    let [taken, given] =
        [layout.input_words(), layout.output_words()].map(|n| n.max(3) as u32 * WORD_BITS);
    let padding = layout.outputs.iter().filter(|port| port.width % WORD_BITS != 0).map(|port| {
        let (low, end) = (port.words.start as u32 * WORD_BITS, port.words.end as u32 * WORD_BITS);
        format!("assign outputs[{}:{}] = 0;", end - 1, low + port.width)
    });
    format!(
        "module quorad_harness(input clock, input [{taken} - 1:0] inputs, output [{given} - 1:0] outputs);
            {}
            {}
        endmodule\n",
        design.instance(),
        padding.format("\n")
    )
}

/// Reading Verilator's headers takes a second for each file, so its many files become two.
fn join_sources(folder: &Path) -> Result<(), Error> {
    let (mut fast, mut slow) = (include_str!("harness.cpp").to_owned(), String::new());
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
fn compile(folder: &Path) -> Result<(), Error> {
    let cache = cache_folder(folder)?;
    let is_cached = |object: &&str| {
        cache
            .as_ref()
            .is_some_and(|cache| fs::copy(cache.join(object), folder.join(object)).is_ok())
    };
    let (cached, fresh): (Vec<_>, Vec<_>) = RUNTIME.into_iter().partition(is_cached);
    // Verilator's rules refuse a CURDIR with a space, though every path here is relative.
    let mut arguments = vec!["-j2", "-f", "Vharness.mk", "CURDIR=."];
    arguments.extend(OPTIMIZATION.into_iter().chain(JOINED.split(' ')));
    arguments.extend(cached.iter().flat_map(|object| ["--old-file", object]));
    MAKE.run(folder, &arguments)?;
    for (cache, object) in cache.iter().cartesian_product(fresh) {
        // A cache that cannot be written costs only time.
        let _ = store(&folder.join(object), cache, object);
    }
    Ok(())
}

/// A folder that belongs to these versions of the tools.
fn cache_folder(folder: &Path) -> Result<Option<PathBuf>, Error> {
    let mut key = DefaultHasher::new();
    for tool in [VERILATOR, COMPILER] {
        tool.run(folder, &["--version"])?.hash(&mut key);
    }
    (OPTIMIZATION, env::consts::ARCH, ["CXX", "CXXFLAGS"].map(env::var_os)).hash(&mut key);
    Ok(dirs::cache_dir().map(|base| base.join(format!("quorad/verilator-{:016x}", key.finish()))))
}

fn store(file: &Path, cache: &Path, name: &str) -> std::io::Result<()> {
    fs::create_dir_all(cache)?;
    let mut copy = NamedTempFile::new_in(cache)?;
    copy.write_all(&fs::read(file)?)?;
    copy.persist(cache.join(name))?;
    Ok(())
}

impl NetlistSimulator for Verilator {
    fn cycles(&mut self, inputs: &Frames, outputs: &mut Frames) -> Result<(), Error> {
        self.0.exchange(|requests, replies| {
            let count = inputs.iter().len();
            requests.write_all(&(count as u32).to_ne_bytes())?;
            requests.write_all(
                &inputs.words.iter().flat_map(|word| word.to_ne_bytes()).collect_vec(),
            )?;
            requests.flush()?;
            let mut bytes = vec![0; count * outputs.stride * size_of::<u32>()];
            replies.read_exact(&mut bytes)?;
            outputs.words.extend(bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes));
            Ok(())
        })
    }
}

/// Fails on any warning of `verilator --lint-only -Wall` but the one about the file's name.
pub fn lint(design: &Design) -> Result<(), Error> {
    let arguments = ["--lint-only", "-Wall", "-Wno-DECLFILENAME", "unit.v"];
    VERILATOR.run(design.folder()?.path(), &arguments).map(drop)
}
