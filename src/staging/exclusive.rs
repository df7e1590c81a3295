//! Keeps other runs and signals from interrupting while an output folder's files are replaced, on
//! Unix. `lock` takes an `flock` on the folder. `defer_signals` installs handlers that only record
//! a signal, and the signal is raised again afterwards.

use crate::message::note;
use nix::errno::Errno;
use nix::fcntl::{Flock, FlockArg};
use nix::sys::signal::{SaFlags, SigAction, SigHandler, SigSet, Signal, raise, sigaction};
use std::ffi::c_int;
use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks the folder itself, so that no lock file can be left behind. If another run has the lock,
/// this waits, and says so in a note that calls the folder `name`.
pub fn lock(folder: &Path, name: &Path) -> io::Result<Flock<File>> {
    let locked = match Flock::lock(File::open(folder)?, FlockArg::LockExclusiveNonblock) {
        Err((file, Errno::EWOULDBLOCK)) => {
            let name = name.display();
            note(format_args!("note: waiting for another run that is writing to {name}"));
            Flock::lock(file, FlockArg::LockExclusive)
        }
        result => result,
    };
    locked.map_err(|(_, cause)| cause.into())
}

/// A bit for each signal that has arrived while signals were deferred.
static ARRIVED: AtomicU32 = AtomicU32::new(0);

extern "C" fn remember(signal: c_int) {
    ARRIVED.fetch_or(1 << signal, Ordering::SeqCst);
}

/// A guard that defers signals while it lives. Dropping it restores the program's handlers, and
/// then raises the signals that arrived.
pub struct DeferredSignals {
    /// Each deferred signal, with the handler that it had before.
    handlers: Vec<(Signal, SigAction)>,
    _turn: MutexGuard<'static, ()>,
}

/// Defers the signals that ask a program to stop, until the guard is dropped. It uses handlers,
/// because a signal mask covers only one thread, and a signal that another thread takes would end
/// the whole process.
pub fn defer_signals() -> io::Result<DeferredSignals> {
    // Handlers belong to the whole process, so a mutex lets only one thread swap them at a time.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let mut deferred = DeferredSignals { handlers: Vec::new(), _turn };
    let action =
        SigAction::new(SigHandler::Handler(remember), SaFlags::SA_RESTART, SigSet::empty());
    for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP, Signal::SIGQUIT] {
        // SAFETY: `remember` only sets an atomic, which a handler may do.
        deferred.handlers.push((signal, unsafe { sigaction(signal, &action) }?));
    }
    Ok(deferred)
}

impl Drop for DeferredSignals {
    fn drop(&mut self) {
        for (signal, handler) in &self.handlers {
            // SAFETY: this is the handler that the program had before.
            let _ = unsafe { sigaction(*signal, handler) };
        }
        let arrived = ARRIVED.swap(0, Ordering::SeqCst);
        for &(signal, _) in &self.handlers {
            if arrived & (1 << signal as c_int) != 0 {
                let _ = raise(signal);
            }
        }
    }
}
