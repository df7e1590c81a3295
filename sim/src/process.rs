//! Runs outside programs under a time limit. Every tool and every simulator goes through here.
//!
//! Two threads move the bytes to and from a program. So the caller only ever waits on a channel,
//! and that wait can end at a deadline whatever the program does.

use std::collections::VecDeque;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

/// A running program, which is killed when this is dropped. Reading from it gives its standard
/// output, or the error `TimedOut` once its time is up.
pub struct Process {
    child: Child,
    input: Sender<Vec<u8>>,
    output: Receiver<Vec<u8>>,
    /// Output that has arrived from the program, and that no read has yet returned.
    buffered: VecDeque<u8>,
    deadline: Option<Instant>,
}

impl Process {
    /// Starts the program, and the two threads that feed its input and collect its output.
    pub fn start(command: &mut Command) -> io::Result<Self> {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let mut stdin = child.stdin.take().expect("the input is piped");
        let mut stdout = child.stdout.take().expect("the output is piped");
        let ((input, unsent), (arrived, output)) = (mpsc::channel(), mpsc::sync_channel(16));
        thread::spawn(move || unsent.iter().try_for_each(|bytes: Vec<u8>| stdin.write_all(&bytes)));
        thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(count @ 1..) = stdout.read(&mut buffer)
                && arrived.send(buffer[..count].to_vec()).is_ok()
            {}
        });
        Ok(Self { child, input, output, buffered: VecDeque::new(), deadline: None })
    }

    /// Writes to the program's standard input, and gives it `limit` from now on to answer.
    pub fn ask(&mut self, request: Vec<u8>, limit: Option<Duration>) {
        self.deadline = limit.and_then(|limit| Instant::now().checked_add(limit));
        // This fails only if the program has ended, which the next read reports.
        let _ = self.input.send(request);
    }

    /// Waits for the program to end, which may be long after it has closed its output.
    fn wait(&mut self) -> io::Result<ExitStatus> {
        while self.deadline.is_none_or(|end| Instant::now() < end) {
            if let Some(status) = self.child.try_wait()? {
                return Ok(status);
            }
            thread::sleep(Duration::from_millis(1));
        }
        Err(io::ErrorKind::TimedOut.into())
    }
}

impl Read for Process {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.buffered.is_empty() {
            let left = self.deadline.map(|end| end.saturating_duration_since(Instant::now()));
            match self.output.recv_timeout(left.unwrap_or(Duration::MAX)) {
                // A program that never stops printing runs out of time too.
                Ok(bytes) if left != Some(Duration::ZERO) => self.buffered = bytes.into(),
                Err(RecvTimeoutError::Disconnected) => return Ok(0),
                _ => return Err(io::ErrorKind::TimedOut.into()),
            }
        }
        self.buffered.read(buffer)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both fail only if the program has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Runs a program to its end in `folder`, with no input. It appends to `printed` the program's
/// standard output and then its standard error, even if the time runs out.
pub fn run(
    program: &Path,
    arguments: &[impl AsRef<str>],
    folder: &Path,
    limit: Option<Duration>,
    printed: &mut Vec<u8>,
) -> io::Result<ExitStatus> {
    let (mut command, mut errors) = (Command::new(program), tempfile::tempfile_in(folder)?);
    command.args(arguments.iter().map(AsRef::as_ref)).stderr(errors.try_clone()?);
    // The temporary folder is set to ".", because Icarus and Yosys put their temporary files' paths
    // in shell commands without quoting them properly.
    let mut process =
        Process::start(command.current_dir(folder).env("TMPDIR", ".").env("TMP", "."))?;
    process.ask(Vec::new(), limit);
    // Dropping the sender closes the program's input.
    process.input = mpsc::channel().0;
    let status = process.read_to_end(printed).and_then(|_| process.wait());
    drop(process);
    errors.rewind()?;
    errors.read_to_end(printed)?;
    status
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_program_that_closes_its_output_still_runs_out_of_time() {
        let (folder, limit) = (tempfile::tempdir().unwrap(), Some(Duration::from_millis(200)));
        let arguments = ["-c", "exec sleep 60 >&-"];
        let status = run(Path::new("sh"), &arguments, folder.path(), limit, &mut Vec::new());
        assert_eq!(status.unwrap_err().kind(), io::ErrorKind::TimedOut);
    }
}
