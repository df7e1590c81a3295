//! Sets up the cycle-level test bench for a generated unit. It gives the bench the latencies and
//! the interval that the unit's datasheet states, and the cycles that reset the unit. A bench that
//! disturbs a unit also stalls and flushes it at random.

use super::{Bench, Controls, Disturbances, NetlistSimulator, Pins, Protocol, Transfer};
use crate::Case;
use itertools::iproduct;
use quorad_hdl::{Interface, Layout, Mode, Unit};

impl<S: NetlistSimulator> Bench<S> {
    /// Returns a bench that disturbs a generated unit, and checks its timing against its datasheet.
    pub fn around(simulator: S, unit: &Unit) -> Self {
        Self::for_unit(simulator, unit, true)
    }

    /// Returns a bench that offers operations as fast as the unit takes them, and takes each result.
    pub fn undisturbed(simulator: S, unit: &Unit) -> Self {
        Self::for_unit(simulator, unit, false)
    }

    fn for_unit(simulator: S, unit: &Unit, disturbs: bool) -> Self {
        let (options, layout) = (&unit.options, Layout::of(&unit.netlist));
        let kinds = iproduct!(&options.ops, (0..).zip(&options.formats));
        let resets_at_once = options.reset_style().is_async();
        let longest_row = unit.rows.as_ref().map_or(0, |rows| rows.transfers);
        let protocol = Protocol {
            latencies: kinds.map(|(&op, (at, &f))| ((op, at), unit.latencies(op, f))).collect(),
            latency: unit.latency,
            interval: Some(unit.interval),
            max_cycles: unit.interval,
            is_axis: options.interface == Interface::Axis,
            resets_at_once,
            excuses: None,
            row_latencies: (1..=longest_row).map(|transfers| unit.row_latency(transfers)).collect(),
        };
        let pins = Pins::new(options, &unit.ports(), &layout);
        let ready = pins.in_ready;
        let ways = if disturbs { Disturbances::ALL } else { Disturbances::NONE };
        let bench = Self::build(simulator, &layout, pins, ready, protocol, ways);

        // A reset takes one cycle. An asynchronous one gets no clock edge, and follows an idle
        // cycle so that the simulator sees the reset's own edge.
        let unclocked = |controls| (Controls { clocked: false, ..controls }, None);
        let reset = match resets_at_once {
            true => vec![unclocked(Controls::RUN), unclocked(Controls::RESET)],
            false => vec![(Controls::RESET, None)],
        };
        // A bench that disturbs the unit also fills it with operations, and resets it again.
        // Otherwise a simulator whose registers start at zero would pass a unit that ignores its
        // reset.
        let (_, op) = options.kinds().next().expect("a unit does something on each format");
        let filler = Case::new(op, 0, Mode::Rne, &[1, 1]);
        let transfer = |tag| Transfer { cases: 0..1, codes: (bench.codes)(&filler), tag };
        let fill = (0..unit.latency.into()).map(|tag| (Controls::RUN, Some(transfer(tag))));
        let script = if disturbs { [reset.clone(), fill.collect(), reset].concat() } else { reset };
        Self { opening: (vec![filler], script), ..bench }
    }
}
