//! Guesses which registers of a shared unit hold what, by simulating the Verilog. Their names are not used.
//! A wrong guess cannot make a proof, because the claims prove each guess before they rely on it.

use super::aiger::Aiger;
use crate::draw::Random;
use itertools::{Itertools, izip};
use num_bigint::BigUint;
use std::collections::VecDeque;

/// The simulation has this many steps, in each of 64 runs.
const STEPS: usize = 4096;
/// It is reset after each so many steps.
const STEPS_PER_RESET: usize = 256;

/// For each bit of the state, the value that it always has on some occasion, if there is one.
pub type BitPattern = Vec<Option<bool>>;

/// The circuit of `probe.v`.
pub struct MachineProbe {
    pub circuit: Aiger,
    pub state_bits: usize,
}

/// The operations of one case, as the simulation offers them.
pub struct Offers {
    pub requests: Vec<BigUint>,
    /// The steps from the one in which such an operation starts to the one that gives its result.
    pub steps: usize,
}

impl MachineProbe {
    /// Where `ready` is among the outputs. `done` and the response follow it.
    fn ready(&self) -> usize {
        2 * self.state_bits
    }

    /// The bits that a reset sets, even if it needs no clock.
    fn after_reset(&self) -> BitPattern {
        let Self { circuit, state_bits } = self;
        let constants = circuit.constants(&vec![None; circuit.inputs]);
        circuit.outputs[*state_bits..self.ready()].iter().map(|&bit| constants[bit]).collect()
    }

    /// Finds the bits of the control. They are those that a reset clears, and those that no data can reach
    /// except through one of those. All of a request is data but for the `codes`.
    pub fn control(&self, codes: &BigUint) -> Vec<bool> {
        let (Self { circuit, state_bits }, cleared) = (self, self.after_reset());
        // The state's top bit is a spare one, which may hold anything.
        let of_state = (0..=*state_bits).map(|bit| bit + 1 == *state_bits);
        let mut is_data =
            of_state.chain((0..).map(|bit| !codes.bit(bit))).take(circuit.inputs).collect_vec();
        loop {
            let reached = circuit.evaluate(&is_data, false, |a, b| a | b, |a| a);
            let next = (0..*state_bits)
                .map(|bit| reached[circuit.outputs[bit]] && cleared[bit].is_none())
                .collect_vec();
            if next == is_data[..*state_bits] {
                return next.into_iter().map(|is_data| !is_data).collect();
            }
            is_data[..*state_bits].copy_from_slice(&next);
        }
    }

    /// Runs random traffic. Returns the pattern of the `control` whenever the unit is
    /// ready, and for each case its pattern whenever an operation starts.
    pub fn patterns(&self, control: &[bool], cases: &[Offers]) -> (BitPattern, Vec<BitPattern>) {
        let (circuit, cleared) = (self.for_control(control), self.after_reset());
        let (mut random, mut inputs) = (Random::new(1, 0), vec![0u64; circuit.inputs]);
        let mut pending = vec![VecDeque::new(); 64];
        // For each step, these record the state, a mask of the runs in which the unit is ready, and
        // a mask of those in which an operation of each case starts.
        let (mut states, mut is_ready) = (Vec::new(), Vec::new());
        let mut starts = vec![vec![0u64; STEPS]; cases.len()];
        for step in 0..STEPS {
            if step % STEPS_PER_RESET == 0 {
                pending.iter_mut().for_each(VecDeque::clear);
                for (word, bit) in izip!(&mut inputs, &cleared) {
                    *word =
                        bit.map_or_else(|| random.word(), |is_set| u64::from(is_set) * u64::MAX);
                }
            }
            // Some runs are sparse, and some repeat one case for a while.
            inputs[self.state_bits..].fill(0);
            let offer = |run: usize| {
                let repeated =
                    (run.is_multiple_of(2) && !random.one_in(8)).then_some(run / 2 + step / 64);
                let case = repeated.unwrap_or(random.word() as usize) % cases.len();
                let requests = &cases[case].requests;
                let request = &requests[random.word() as usize % requests.len()];
                let bits = (0..).map(|bit| request.bit(bit));
                let is_valid = random.one_in(1 + run as u32 / 8);
                izip!(&mut inputs[self.state_bits..], [is_valid].into_iter().chain(bits))
                    .for_each(|(word, bit)| *word |= u64::from(bit) << run);
                case
            };
            let offered = (0..64).map(offer).collect_vec();
            let values = circuit.evaluate(&inputs, 0, |a, b| a & b, |a| !a);
            let output = |at: usize| values[circuit.outputs[at]];
            let (ready, done) = (output(self.ready()), output(self.ready() + 1));
            for (run, pending) in pending.iter_mut().enumerate() {
                pending.extend(
                    ((ready & inputs[self.state_bits]) >> run & 1 == 1).then_some(offered[run]),
                );
                let finished = (done >> run & 1 == 1).then(|| pending.pop_front()).flatten();
                if let Some((case, start)) =
                    finished.and_then(|case| Some((case, step.checked_sub(cases[case].steps)?)))
                {
                    starts[case][start] |= 1 << run;
                }
            }
            states.push(inputs[..self.state_bits].to_vec());
            is_ready.push(ready);
            (0..self.state_bits).for_each(|bit| inputs[bit] = output(bit));
        }
        let pattern = |runs: &Vec<u64>| -> BitPattern {
            let is_ever = |bit: usize, set: bool| {
                izip!(&states, runs)
                    .any(|(state, runs)| runs & if set { state[bit] } else { !state[bit] } != 0)
            };
            let constant = |bit: usize| {
                [false, true].into_iter().filter(|&set| is_ever(bit, set)).exactly_one().ok()
            };
            (0..self.state_bits).map(|bit| control[bit].then(|| constant(bit)).flatten()).collect()
        };
        (pattern(&is_ready), starts.iter().map(pattern).collect())
    }

    /// The part of the circuit on which the control and the handshake depend, now or later.
    fn for_control(&self, control: &[bool]) -> Aiger {
        let (constants, mut needed) =
            (self.circuit.constants(&vec![None; self.circuit.inputs]), control.to_vec());
        loop {
            let outputs = needed
                .iter()
                .positions(|&is| is)
                .chain([self.ready(), self.ready() + 1])
                .collect_vec();
            let support = self.circuit.support(outputs.iter().copied(), &constants);
            let more = izip!(&needed, support).map(|(&is, is_read)| is || is_read).collect_vec();
            if more == needed {
                return self.circuit.pruned(outputs.into_iter());
            }
            needed = more;
        }
    }

    /// Finds the bits of a state with this `pattern` that decide the result after `steps` steps. Returns
    /// the pattern of those alone, and a mask of those that it leaves free. So a bit that the simulation
    /// only happened to find constant is left out.
    pub fn deciding(&self, pattern: &BitPattern, steps: usize) -> (BitPattern, Vec<bool>) {
        let Self { circuit, state_bits } = self;
        let mut inputs = pattern.iter().copied().pad_using(circuit.inputs, |_| None).collect_vec();
        let frames = (0..=steps).map(|_| {
            let constants = circuit.constants(&inputs);
            (0..*state_bits).for_each(|bit| inputs[bit] = constants[circuit.outputs[bit]]);
            constants
        });
        let response = (self.ready() + 1..circuit.outputs.len()).collect_vec();
        let read = frames.collect_vec().iter().rfold(response, |outputs, constants| {
            circuit.support(outputs.into_iter(), constants)[..*state_bits]
                .iter()
                .positions(|&is| is)
                .collect()
        });
        let bits = pattern.iter().enumerate().map(|(bit, &value)| (read.contains(&bit), value));
        bits.map(|(is_read, value)| (value.filter(|_| is_read), is_read && value.is_none())).unzip()
    }
}
