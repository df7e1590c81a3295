//! Gathers what the claims about a shared unit must know of its schedule. The times are those that the unit
//! states, and the patterns of its registers are guessed from the Verilog.

use super::aiger::Aiger;
use super::patterns::{BitPattern, MachineProbe, Offers};
use crate::prove::ModelCase;
use crate::prove::timing::design::defined;
use crate::prove::timing::reading::UnitFile;
use itertools::{Itertools, chain, izip};
use quorad_hdl::Role;

/// The simulation draws on this many operations of each case.
const SAMPLES: usize = 1024;

pub struct GuessedSchedule {
    /// No operation starts sooner than this many steps after it is taken.
    earliest: u32,
    /// The state's pattern whenever the unit is ready.
    pub ready: BitPattern,
    /// There is one for each case.
    pub starts: Vec<GuessedStart>,
}

/// How the operations of one case start.
pub struct GuessedStart {
    /// The state's pattern at that moment.
    pub pattern: BitPattern,
    /// The other bits of the state on which the result then depends.
    pub latched: Vec<bool>,
    /// The most steps from being taken until then.
    pub latest: u32,
    /// The steps from then to the one that gives the result.
    pub steps_after: u32,
}

impl GuessedSchedule {
    pub fn new(
        file: &UnitFile<'_>,
        cases: &[ModelCase<'_>],
        earliest: u32,
    ) -> Result<Self, String> {
        let circuit = Aiger::parse(&file.circuit(include_str!("probe.v"))?)
            .ok_or("Yosys wrote no circuit")?;
        let probe =
            MachineProbe { state_bits: circuit.inputs - 1 - file.request.bits as usize, circuit };
        let steps_after = |case: &ModelCase<'_>| file.timetable(case).latency - 1 - earliest;
        let offers = cases.iter().map(|case| {
            let codes = file.all_codes(case).into_iter().cycle().take(SAMPLES);
            let requests = izip!(case.samples(), codes).map(|(ports, codes)| {
                file.request.carrying(chain!(ports, codes.map(|(role, code)| (role, code.into()))))
            });
            Offers { requests: requests.collect(), steps: steps_after(case) as usize }
        });
        let codes = file.request.carrying([Role::Op, Role::Fmt].map(|role| (role, u128::MAX)));
        let (ready, starts) = probe.patterns(&probe.control(&codes), &offers.collect_vec());
        let starts = izip!(cases, starts).map(|(case, pattern)| {
            let (table, steps_after) = (file.timetable(case), steps_after(case));
            let (pattern, latched) = probe.deciding(&pattern, steps_after as usize);
            let latest = earliest + table.worst_latency - table.latency;
            GuessedStart { pattern, latched, latest, steps_after }
        });
        Ok(Self { earliest, ready, starts: starts.collect() })
    }

    /// The macros that are the same for every case.
    pub fn macros(&self) -> String {
        let [mask, value] = mask_and_value(&self.ready);
        defined([("START", self.earliest.to_string()), ("READY_MASK", mask), ("READY", value)])
    }
}

/// Writes bits as a Verilog number. The first is the lowest.
pub fn number(bits: impl DoubleEndedIterator<Item = bool> + ExactSizeIterator) -> String {
    format!("{}'b{}", bits.len(), bits.rev().map(u8::from).format(""))
}

/// Writes the mask of a pattern's constant bits, and their values.
pub fn mask_and_value(pattern: &BitPattern) -> [String; 2] {
    [
        number(pattern.iter().map(Option::is_some)),
        number(pattern.iter().map(|&bit| bit == Some(true))),
    ]
}
