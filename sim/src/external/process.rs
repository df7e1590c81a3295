//! A simulator as a child process.

use crate::Error;
use crate::tool::not_started;
use std::io::{self, BufReader, BufWriter};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use tempfile::TempDir;

type Requests = BufWriter<ChildStdin>;
type Replies = BufReader<ChildStdout>;

/// A running simulator. It ends, and its files go, when it is dropped.
pub struct Process {
    name: &'static str,
    child: Child,
    requests: Requests,
    replies: Replies,
    pub folder: Arc<TempDir>,
    /// For one exchange. Verilog that is not quorad's own can loop for ever within a cycle.
    pub timeout: Option<Duration>,
}

impl Process {
    pub fn start(
        name: &'static str,
        command: &mut Command,
        folder: Arc<TempDir>,
        timeout: Option<Duration>,
    ) -> Result<Self, Error> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().map_err(|error| not_started(name, &error))?;
        let requests = BufWriter::new(child.stdin.take().expect("the input is piped"));
        let replies = BufReader::new(child.stdout.take().expect("the output is piped"));
        Ok(Self { name, child, requests, replies, folder, timeout })
    }

    pub fn exchange(
        &mut self,
        talk: impl FnOnce(&mut Requests, &mut Replies) -> io::Result<()>,
    ) -> Result<(), Error> {
        let Self { name, child, requests, replies, timeout, .. } = self;
        let stopped = |error| Error::Tool(format!("{name} stopped early: {error}"));
        let Some(timeout) = *timeout else { return talk(requests, replies).map_err(stopped) };
        std::thread::scope(|scope| {
            let (talking, ended) = mpsc::channel::<()>();
            let watchdog = scope.spawn(move || {
                ended.recv_timeout(timeout) == Err(RecvTimeoutError::Timeout)
                    && child.kill().is_ok()
            });
            let result = talk(requests, replies);
            drop(talking);
            match (watchdog.join().unwrap_or(false), result) {
                (true, _) => Err(Error::Protocol(format!(
                    "{name} did not answer in {} s: the module may have a loop that never \
                     settles; if it is only slow, raise --timeout",
                    timeout.as_secs()
                ))),
                (false, Err(_)) => Err(Error::Protocol(format!(
                    "{name} stopped early, as at a $finish, a $fatal or a loop that does not settle"
                ))),
                (false, Ok(())) => Ok(()),
            }
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both fail only if the process has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
