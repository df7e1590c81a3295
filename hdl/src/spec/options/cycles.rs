//! The cycles that a design counts on.

use crate::spec::Error;
use itertools::Itertools;
use std::fmt;
use std::str::FromStr;

/// `LATENCY/INTERVAL`, or `LATENCY` where an operation is taken every cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    pub latency: u32,
    pub interval: u32,
}

/// A pipeline has exactly these cycles, and a shared unit no more: `WORST[,USUAL:WORST...]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cycles {
    pub worst: Pace,
    /// Each operation's on normal numbers and at worst, format by format. It may be empty.
    pub operations: Vec<[Pace; 2]>,
}

impl Pace {
    #[must_use]
    pub fn slower(self, other: Self) -> Self {
        Self {
            latency: self.latency.max(other.latency),
            interval: self.interval.max(other.interval),
        }
    }
}

impl Cycles {
    pub fn pipeline(latency: u32) -> Self {
        Self { worst: Pace { latency, interval: 1 }, operations: Vec::new() }
    }

    /// The least limits that allow both these and `actual`.
    #[must_use]
    pub fn eased_for(&self, actual: &Self) -> Self {
        let pairs = self.operations.iter().zip(&actual.operations);
        Self {
            worst: self.worst.slower(actual.worst),
            operations: pairs.map(|(a, b)| [a[0].slower(b[0]), a[1].slower(b[1])]).collect(),
        }
    }

    pub fn allows(&self, actual: &Self) -> bool {
        self.eased_for(actual) == *self
    }

    /// The sum of every figure.
    pub fn total(&self) -> u64 {
        let paces = self.operations.iter().flatten().chain([&self.worst]);
        paces.map(|pace| u64::from(pace.latency) + u64::from(pace.interval)).sum()
    }
}

impl FromStr for Cycles {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let pace = |text: &str| {
            let (latency, interval) = text.split_once('/').unwrap_or((text, "1"));
            let [latency, interval] = [latency, interval].map(|count| count.trim().parse().ok());
            Some(Pace { latency: latency?, interval: interval? })
        };
        let operation = |text: &str| {
            let (usual, worst) = text.split_once(':')?;
            Some([pace(usual)?, pace(worst)?])
        };
        let mut parts = text.split(',');
        match (parts.next().and_then(pace), parts.map(operation).collect()) {
            (Some(worst), Some(operations)) => Ok(Self { worst, operations }),
            _ => Err(Error::Invalid(format!(
                "--cycles takes a latency such as 12, or a shared unit's latency and interval such \
                 as 26/16, not {text:?}"
            ))),
        }
    }
}

impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.interval {
            1 => write!(f, "{}", self.latency),
            interval => write!(f, "{}/{interval}", self.latency),
        }
    }
}

impl fmt::Display for Cycles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let operations = self.operations.iter().map(|[usual, worst]| format!(",{usual}:{worst}"));
        write!(f, "{}{}", self.worst, operations.format(""))
    }
}
