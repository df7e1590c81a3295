//! Runs a compiled design in an outside simulator, as a child process. A session writes a batch of
//! input frames to the process, and reads as many output frames back. A frame holds the values on
//! the pins in one cycle. `Harness` has the parts that differ between Icarus and Verilator.

use super::design::Design;
use super::sources::Sources;
use crate::Error;
use crate::bench::{Bench, Frames, NetlistSimulator};
use crate::process::Process;
use crate::tool::not_started;
use quorad_hdl::Unit;
use std::io::{self, BufRead, BufReader};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;
use tempfile::TempDir;

/// What differs between the simulators: how a design is compiled, and how frames are written down.
pub trait Harness: Send + 'static {
    /// What errors call the running program.
    const NAME: &str;

    /// Compiles the design, which is in `folder`. Returns the program to run, and its arguments.
    fn compile(design: &Design, sources: &Sources, folder: &Path) -> Result<Vec<PathBuf>, Error>;

    /// Encodes a number of cycles, and some frames.
    fn encode(count: usize, frames: &[&[u32]]) -> Vec<u8>;

    /// Reads one frame of the answer. If the design's own printing comes with it, that is copied to
    /// standard error only if the session `echoes`.
    fn decode(answer: &mut impl BufRead, frame: &mut [u32], echoes: bool) -> io::Result<()>;
}

/// A design that is compiled for the simulator that `H` stands for.
pub struct Compiled<H> {
    /// The files, which stay until the last session ends.
    _folder: TempDir,
    command: Vec<PathBuf>,
    /// The time allowed for one batch. A user's Verilog can loop for ever within a cycle.
    timeout: Option<Duration>,
    harness: PhantomData<fn() -> H>,
}

impl<H: Harness> Compiled<H> {
    /// Compiles a design, which may instantiate a module of `sources`.
    pub fn new(
        design: &Design,
        sources: &Sources,
        timeout: Option<Duration>,
    ) -> Result<Arc<Self>, Error> {
        let folder = design.folder()?;
        let command = H::compile(design, sources, folder.path())?;
        Ok(Arc::new(Self { _folder: folder, command, timeout, harness: PhantomData }))
    }
}

/// One running simulation of a design.
pub struct Session<H> {
    process: BufReader<Process>,
    compiled: Arc<Compiled<H>>,
    /// Whether what the design prints goes to standard error. If not, it is dropped.
    echoes: bool,
}

impl<H: Harness> Session<H> {
    /// Compiles and starts a design that needs no other files.
    pub fn new(design: &Design) -> Result<Self, Error> {
        Self::start(&Compiled::new(design, &Sources::default(), None)?, true)
    }

    /// Starts a process in the current folder, where a design's `$readmemh` looks for its files.
    pub fn start(compiled: &Arc<Compiled<H>>, echoes: bool) -> Result<Self, Error> {
        let mut command = Command::new(&compiled.command[0]);
        command.args(&compiled.command[1..]);
        command.stderr(if echoes { Stdio::inherit() } else { Stdio::null() });
        let process = Process::start(&mut command).map_err(|error| not_started(H::NAME, &error))?;
        Ok(Self { process: BufReader::new(process), compiled: Arc::clone(compiled), echoes })
    }
}

impl<H: Harness> NetlistSimulator for Session<H> {
    fn cycles(&mut self, inputs: &Frames, outputs: &mut Frames) -> Result<(), Error> {
        let (name, count, timeout) = (H::NAME, inputs.iter().len(), self.compiled.timeout);
        // Each message starts with the two masks by which the harness waits for the design to be
        // ready.
        let frames = [&inputs.handshake[..], &outputs.handshake].into_iter().chain(inputs.iter());
        self.process.get_mut().ask(H::encode(count, &Vec::from_iter(frames)), timeout);
        let answered =
            (0..count).try_for_each(|_| H::decode(&mut self.process, outputs.push(), self.echoes));
        answered.map_err(|error| match timeout {
            // Only a user's design has a time limit. With any other, the tool is at fault.
            None => Error::Tool(format!("{name} stopped early: {error}")),
            Some(limit) if error.kind() == io::ErrorKind::TimedOut => Error::Protocol(format!(
                "{name} did not answer in {} s: the module may have a loop that never settles; if \
                 it is only slow, raise --timeout",
                limit.as_secs()
            )),
            Some(_) => Error::Protocol(format!(
                "{name} stopped early, as at a $finish, a $fatal or a loop that does not settle"
            )),
        })
    }
}

impl<H: Harness> Bench<Session<H>> {
    /// An engine that runs a unit's exported Verilog.
    pub fn new(unit: &Unit) -> Result<Self, Error> {
        Ok(Self::around(Session::new(&Design::of(unit))?, unit))
    }

    /// A second engine for the same `unit`, for another thread, without compiling again.
    pub fn another(&self, unit: &Unit) -> Result<Self, Error> {
        Ok(Self::around(Session::start(&self.simulator.compiled, true)?, unit))
    }
}
