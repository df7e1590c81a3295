//! Defines the errors that stop a simulation, a check or a synthesis before its end. A `Breach` is
//! the kind in which the simulated hardware itself violates its handshake or latency.

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Unit(#[from] quorad_hdl::Error),
    /// Bad input, or a request that cannot be met.
    #[error("{0}")]
    Input(String),
    /// An outside tool is missing or failed.
    #[error("{0}")]
    Tool(String),
    /// The hardware broke its contract: a wrong latency or result, an unknown bit, or a hang.
    #[error("{0}")]
    Protocol(String),
    /// The hardware violated its handshake or latency, and the operation at fault is known. It is
    /// the first one for which the engine returned no outcome, or else the last one.
    #[error(transparent)]
    Breach(#[from] Breach),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// How a module broke its handshake or its latency, or let one operation disturb another. Each
/// message follows the operands of the operation that is blamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Breach {
    #[error("it gave no result in {0} cycles (--max-cycles)")]
    NoResult(u32),
    #[error("in_ready stayed low for {0} cycles (--max-cycles)")]
    NotTaken(u32),
    #[error("out_valid was low when its result was due by --latency")]
    Late,
    #[error("out_valid was high before its result was due by --latency")]
    Early,
    #[error("out_valid was high with no operation in flight; if it may stay high, use --hold")]
    Unasked,
    #[error("its result changed or was withdrawn while out_ready was low")]
    Withdrawn,
    #[error("{0} was unknown (X or Z)")]
    Unknown(quorad_hdl::Role),
    /// It `needs_refusal` if it happens only when the bench refuses results.
    #[error(
        "it was taken in cycle {cycle} after the reset, with {ahead} still in flight, and was lost: \
         it got no result, though it gets one alone{}",
        if *needs_refusal { "; nothing is lost if out_ready stays high" } else { "" }
    )]
    Lost { cycle: u64, ahead: usize, needs_refusal: bool },
    #[error("its result was given a second time, in cycle {0} after the reset")]
    Repeated(u64),
    #[error("it was sent with the tag {sent:#x}, and out_tag was {got:#x}")]
    WrongTag { sent: u64, got: u64 },
    #[error("out_last was not the in_last that it was sent with")]
    WrongLast,
    /// This and the next count the cycles from the operation's first offer to the flush.
    #[error("flush was high {}, and a result still came out", since_offer(*.0))]
    Survived(u32),
    #[error("flush was high {}, and the next operation then got no result", since_offer(*.0))]
    HungByFlush(u32),
    #[error("flush was high {}, and the next operation then got a wrong result", since_offer(*.0))]
    SpoiledByFlush(u32),
    #[error("it gives whatever the operation before it gave")]
    Stale,
    #[error("that is the result of another operation that was in flight, and alone it is right")]
    OutOfTurn,
    #[error("it is right if it runs alone and its result is taken at once")]
    Disturbed,
    #[error("that changes if the input bits which it must ignore are zero")]
    ReadsIgnored,
}

impl Breach {
    /// Whether it is the cause of a wrong result, and not a fault of its own.
    pub fn explains_result(self) -> bool {
        matches!(self, Self::Stale | Self::OutOfTurn | Self::Disturbed | Self::ReadsIgnored)
    }

    pub fn is_of_flush(self) -> bool {
        matches!(self, Self::Survived(_) | Self::HungByFlush(_) | Self::SpoiledByFlush(_))
    }
}

fn since_offer(cycles: u32) -> String {
    match cycles {
        0 => "in the cycle in which it was offered".to_owned(),
        1 => "1 cycle after it was offered".to_owned(),
        _ => format!("{cycles} cycles after it was offered"),
    }
}
