//! Simulates a unit's netlist cycle by cycle in rust-hdl's simulator, and can record a VCD
//! waveform.
//!
//! The shared bench of `bench/` supplies one *frame* of input values for each cycle. This file
//! applies each frame to the pins, reads the outputs while the clock is low, and then raises the
//! clock.

use crate::Error;
use crate::bench::{Bench, Frames, NetlistSimulator};
use itertools::izip;
use quorad_hdl::{Graph, GraphBlock, Unit};
use rust_hdl::core::vcd_probe::{VCDProbe, write_vcd_change, write_vcd_dump, write_vcd_header};
use rust_hdl::prelude::simulate;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};

/// Half a clock period in a waveform, in ps.
const HALF_PERIOD: u64 = 5_000;
/// The most rounds that the simulator may take to settle. An input reaches its pin in one round and
/// the outputs in a second, a third confirms that nothing changes, and one is spare.
const SETTLING_ROUNDS: usize = 4;

/// Runs a unit's netlist as a rust-hdl block.
pub type CycleEngine = Bench<BlockSimulator>;

impl CycleEngine {
    /// An engine for checking a unit, which leaves gaps and stalls it at random.
    pub fn new(unit: &Unit) -> Self {
        Self::around(BlockSimulator::new(&unit.netlist, unit.clock()), unit)
    }

    /// An engine for showing a unit. Operations enter as fast as the unit takes them, from cycle 0.
    pub fn back_to_back(unit: &Unit) -> Self {
        Self::undisturbed(BlockSimulator::new(&unit.netlist, unit.clock()), unit)
    }

    /// Like [`Self::back_to_back`], and records every signal for [`Self::write_vcd`].
    pub fn recording(unit: &Unit) -> Self {
        let block = GraphBlock::probed(&unit.netlist, "uut", unit.clock());
        let text = SharedText::default();
        let mut probe = write_vcd_header(text.clone(), &block);
        stamp(&mut probe, 0);
        let probe = Some(write_vcd_dump(probe, &block));
        Self::undisturbed(BlockSimulator { block, probe, text, time: 0 }, unit)
    }

    /// Hands over the waveform recorded since the last call. The pieces make one VCD file.
    pub fn write_vcd(&mut self, file: &mut impl Write) -> io::Result<()> {
        file.write_all(&self.simulator.text.with(std::mem::take))
    }
}

/// The built-in simulator. With a `probe`, it also writes each change of a signal to `text`.
pub struct BlockSimulator {
    block: GraphBlock,
    probe: Option<VCDProbe<SharedText>>,
    text: SharedText,
    time: u64,
}

impl BlockSimulator {
    pub fn new(graph: &Graph, clock: &str) -> Self {
        let block = GraphBlock::new(graph, clock);
        Self { block, probe: None, text: SharedText::default(), time: 0 }
    }

    /// Sets the clock to this level, lets the logic settle, and records any changes.
    fn half_cycle(&mut self, clock: bool) -> Result<(), Error> {
        self.block.clock.next = clock.into();
        if !simulate(&mut self.block, SETTLING_ROUNDS) {
            return Err(Error::Protocol("the rust-hdl simulation did not settle".to_owned()));
        }
        self.time += HALF_PERIOD;
        self.probe = self.probe.take().map(|mut probe| {
            stamp(&mut probe, self.time);
            write_vcd_change(probe, &self.block)
        });
        Ok(())
    }
}

impl NetlistSimulator for BlockSimulator {
    fn cycles(&mut self, inputs: &Frames, outputs: &mut Frames) -> Result<(), Error> {
        let (ready_mask, mut oldest) = (outputs.handshake.clone(), 0);
        for current in inputs.iter() {
            // The bits under the handshake mask come from the oldest frame that the unit has not
            // yet accepted, at word `oldest`. All other bits come from this cycle's frame.
            let words = izip!(current, &inputs.words[oldest..], &inputs.handshake);
            let frame: Vec<_> =
                words.map(|(word, offer, mask)| word & !mask | offer & mask).collect();
            for pin in &mut self.block.inputs {
                pin.next.copy_from_slice(&frame[pin.port.words.clone()]);
            }
            self.half_cycle(false)?;
            let reply = outputs.push();
            for pin in &self.block.outputs {
                reply[pin.port.words.clone()].copy_from_slice(pin.val());
            }
            let is_ready = reply.iter().zip(&ready_mask).all(|(word, &mask)| word & mask == mask);
            let has_mark = |mark| Frames::has_mark(&frame, mark);
            // A frame that is marked to wait is offered again in the next cycle, unless the unit
            // was ready and the cycle was not marked inert.
            let waits = has_mark(Frames::WAITS) && (has_mark(Frames::INERT) || !is_ready);
            Frames::mark_if(reply, Frames::WAITS, waits);
            oldest += if waits { 0 } else { inputs.stride };
            self.half_cycle(!has_mark(Frames::CLOCK_STOPPED))?;
        }
        Ok(())
    }
}

fn stamp(probe: &mut VCDProbe<SharedText>, time: u64) {
    probe.timestamp(time).expect("writing to memory cannot fail");
}

/// A buffer in memory for the waveform. rust-hdl owns its writer and panics if a write fails, so it
/// is given this shared buffer, which `write_vcd` empties into the real file.
#[derive(Clone, Default)]
struct SharedText(Arc<Mutex<Vec<u8>>>);

impl SharedText {
    fn with<T>(&self, act: impl FnOnce(&mut Vec<u8>) -> T) -> T {
        act(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Write for SharedText {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.with(|text| text.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
