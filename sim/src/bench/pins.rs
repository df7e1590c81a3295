//! Encodes what the test bench does in a cycle as a frame, which holds the values of all input
//! pins, and decodes a frame of outputs. Only this file knows where a design's signals lie on its
//! ports. A lane is one of several parallel copies of the arithmetic, which share one handshake.

use super::frames::{FrameField, Frames};
use crate::{Boxing, Breach, Case, Outcome};
use itertools::Itertools;
use quorad_hdl::{Layout, Options, Place, Ports, Role};
use std::ops::Range;

/// The levels of the control inputs in one cycle.
#[derive(Clone, Copy, Debug)]
pub struct Controls {
    /// Whether an edge ends the cycle. Without one, only an asynchronous reset acts.
    pub clocked: bool,
    pub reset: bool,
    pub flush: bool,
    /// The clock enable.
    pub enable: bool,
    pub out_ready: bool,
}

impl Controls {
    /// The design runs, and any result is taken.
    pub const RUN: Self =
        Self { clocked: true, reset: false, flush: false, enable: true, out_ready: true };
    pub const RESET: Self = Self { reset: true, ..Self::RUN };
}

/// What a design takes in one handshake: an operation for each lane.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transfer {
    /// The indices of at least one case, and at most one for each lane. Case i travels in lane
    /// i mod N, so all lanes get their turn. Any spare lanes hold repeats.
    pub cases: Range<usize>,
    /// The values of `op`, `fmt` and `rm`, which all lanes share.
    pub codes: [u32; 3],
    /// Its parity is sent as `tlast`, unless that ends a row.
    pub tag: u64,
}

impl Transfer {
    /// Whether it is the last of a row unit's packet.
    pub fn ends_packet(&self, cases: &[Case]) -> bool {
        cases[self.cases.end - 1].is_last
    }
}

/// The results on the output ports in one cycle.
#[derive(Clone, PartialEq, Eq)]
pub struct Response {
    lanes: Vec<Outcome>,
    sideband: [u128; 2],
}

pub struct Pins {
    pub lanes: usize,
    /// Whether the data inputs are unknown between transfers. If not, they are zero.
    pub blurs_idle_inputs: bool,
    /// Whether `tlast` ends a row, and does not merely travel through the design.
    has_rows: bool,
    /// `rst`, `flush`, `ce` and `out_ready`.
    controls: [FrameField; 4],
    in_valid: FrameField,
    operands: Vec<FrameField>,
    /// `op`, `fmt`, `rm`, `in_tag` and `in_last`.
    shared: [FrameField; 5],
    pub in_ready: FrameField,
    out_valid: FrameField,
    results: Vec<FrameField>,
    flags: FrameField,
    /// `out_tag` and `out_last`.
    sideband: [FrameField; 2],
    boxing: Boxing,
}

impl Pins {
    pub fn new(options: &Options, ports: &Ports, layout: &Layout) -> Self {
        let input_at = |place: &Place| FrameField::at(&layout.inputs, place);
        let output_at = |place: &Place| FrameField::at(&layout.outputs, place);
        let input = |role| ports.find(role).map(input_at).unwrap_or_default();
        let output = |role| ports.find(role).map(output_at).unwrap_or_default();
        let is_number = |place: &&Place| place.role.is_number();
        Self {
            lanes: ports.lanes() as usize,
            blurs_idle_inputs: true,
            has_rows: options.row_op().is_some(),
            controls: [Role::Rst, Role::Flush, Role::Ce, Role::OutReady].map(input),
            in_valid: input(Role::InValid),
            operands: ports.inputs.iter().filter(is_number).map(input_at).collect(),
            shared: [Role::Op, Role::Fmt, Role::Rm, Role::InTag, Role::InLast].map(input),
            in_ready: output(Role::InReady),
            out_valid: output(Role::OutValid),
            results: ports.outputs.iter().filter(is_number).map(output_at).collect(),
            flags: output(Role::Flags),
            sideband: [Role::OutTag, Role::OutLast].map(output),
            boxing: Boxing::new(options),
        }
    }

    /// Returns `controls` with the idle level in place of each one for which the design has no
    /// port.
    pub fn possible(&self, controls: Controls) -> Controls {
        let [_, has_flush, has_ce, has_out_ready] = self.controls.map(FrameField::exists);
        Controls {
            flush: controls.flush && has_flush,
            enable: controls.enable || !has_ce,
            out_ready: controls.out_ready || !has_out_ready,
            ..controls
        }
    }

    pub fn set_controls(&self, frame: &mut [u32], controls: Controls) {
        let Controls { clocked, reset, flush, enable, out_ready } = controls;
        for (field, level) in self.controls.iter().zip([reset, flush, enable, out_ready]) {
            field.set(frame, level);
        }
        Frames::mark_if(frame, Frames::CLOCK_STOPPED, !clocked);
        Frames::mark_if(frame, Frames::INERT, !clocked || reset || flush || !enable);
    }

    /// The values of a transfer's tag and of its `tlast`.
    fn sideband_of(&self, transfer: &Transfer, cases: &[Case]) -> [u128; 2] {
        let is_odd = transfer.tag.count_ones() % 2 == 1;
        let last = if self.has_rows { transfer.ends_packet(cases) } else { is_odd };
        [transfer.tag.into(), last.into()]
    }

    /// Raises `in_valid`, and writes the transfer's operands, codes and tag into the frame.
    pub fn set_transfer(&self, frame: &mut [u32], transfer: &Transfer, cases: &[Case]) {
        self.in_valid.set(frame, true);
        let repeated = cases[transfer.cases.clone()].iter().cycle().take(self.lanes);
        for (index, case) in (transfer.cases.start..).zip(repeated) {
            for (field, value) in self.operands.iter().zip(self.boxing.case(case).operands) {
                field.lane(index % self.lanes).set(frame, value);
            }
        }
        let values =
            transfer.codes.map(u128::from).into_iter().chain(self.sideband_of(transfer, cases));
        self.shared.iter().zip(values).for_each(|(field, value)| field.set(frame, value));
    }

    /// Makes the data inputs unknown. A simulator that has no X sees `noise` on them.
    pub fn blur(&self, frame: &mut [u32], noise: u128) {
        let lanes = |field: FrameField| (0..self.lanes).map(move |lane| field.lane(lane));
        for field in self.operands.iter().copied().flat_map(lanes).chain(self.shared) {
            field.set(frame, noise);
            Frames::mark_if(frame, field.unknown, true);
        }
    }

    /// Sets every bit of `mask` that belongs to an offer: the data inputs, `in_valid` and their
    /// marks.
    pub fn select_offer(&self, mask: &mut [u32]) {
        self.blur(mask, u128::MAX);
        self.in_valid.set(mask, true);
        Frames::mark_if(mask, Frames::WAITS, true);
    }

    /// The levels of `in_ready` and `out_valid`. A design without `in_ready` is always ready.
    pub fn handshake(&self, frame: &[u32]) -> Result<[bool; 2], Breach> {
        let is_high = |field: FrameField, role| {
            Ok(field.get(frame).ok_or(Breach::Unknown(role))? == field.ones)
        };
        Ok([is_high(self.in_ready, Role::InReady)?, is_high(self.out_valid, Role::OutValid)?])
    }

    /// Reads the results of all lanes, and the tag. Fails if any of their bits is unknown.
    pub fn response(&self, frame: &[u32]) -> Result<Response, Breach> {
        let known = |field: FrameField, role| field.get(frame).ok_or(Breach::Unknown(role));
        let outcome = |lane| -> Result<Outcome, Breach> {
            let mut outcome = Outcome::default();
            for (at, field) in self.results.iter().enumerate() {
                outcome.results[at] = known(field.lane(lane), Role::Result(at))?;
            }
            Ok(Outcome { flags: known(self.flags.lane(lane), Role::Flags)? as u8, ..outcome })
        };
        let (lanes, [tag, last]) = ((0..self.lanes).map(outcome).try_collect()?, self.sideband);
        Ok(Response { lanes, sideband: [known(tag, Role::OutTag)?, known(last, Role::OutLast)?] })
    }

    /// Returns a copy of a frame in which no result is marked as unknown.
    pub fn with_known_results(&self, frame: &[u32]) -> Vec<u32> {
        let mut frame = frame.to_vec();
        self.results.iter().for_each(|field| Frames::unmark(&mut frame, field.unknown));
        frame
    }

    /// Fails unless a response has the tag and the `tlast` of `transfer`.
    pub fn check_sideband(
        &self,
        response: &Response,
        transfer: &Transfer,
        cases: &[Case],
    ) -> Result<(), Breach> {
        let ([tag, last], [out_tag, out_last]) = (self.sideband_of(transfer, cases), self.sideband);
        match (tag & out_tag.ones, response.sideband) {
            (sent, [got, _]) if sent != got => {
                Err(Breach::WrongTag { sent: sent as u64, got: got as u64 })
            }
            (_, [_, got]) if got != last & out_last.ones => Err(Breach::WrongLast),
            _ => Ok(()),
        }
    }

    /// The outcome of `cases[index]`, from the lane that it was sent in.
    pub fn outcome(&self, response: &Response, cases: &[Case], index: usize) -> Outcome {
        self.boxing.outcome(&cases[index], response.lanes[index % self.lanes])
    }
}
