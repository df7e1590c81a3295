//! Collects the warnings about a unit that was built, but may not be what the user meant. It
//! compares the finished unit with the options, config file or manifest that asked for it.

use crate::{Options, Unit};
use quorad_hdl::Speed;

impl Options {
    /// Returns warnings about the unit that these options gave. They say if it misses `--mhz`
    /// because `--cycles` fixes its cycle counts, how it may differ from the unit that another
    /// version's manifest describes, and if slightly different options would make it much smaller.
    /// Finding that out may build a few more units.
    pub fn notes(&self, unit: &Unit) -> Vec<String> {
        let (unit, speed) = (&unit.hardware, unit.hardware.options.speed);
        let (clock, latency) = (unit.mhz.floor(), unit.latency);
        let mut notes = self.origin.as_ref().map_or(Vec::new(), |origin| origin.notes(unit));
        if let (Speed::Mhz(mhz), Some(cycles)) = (speed, &unit.options.cycles)
            && unit.mhz < mhz
        {
            notes.push(format!(
                "--mhz {mhz} is not met: with --cycles {cycles}, the clock is estimated at {clock} \
                 MHz. To meet the clock with more cycles, use --cycles auto"
            ));
        }
        if unit.proofs.iter().all(|proof| proof.constant) {
            let note = "every operand gives the same result; if that is not meant, use an \
                        --out-format with more room, such as one with a sign and integer bits";
            notes.push(note.to_owned());
        }
        // Warn if a `[[unit]]` table replaced the speed at the top of its config file, and the unit
        // misses that speed. The pair is the file's speed and the table's. It is ignored if the
        // speed was overridden again later.
        let replaced = self.replaced_speed.filter(|&[_, chosen]| chosen == speed);
        notes.extend(replaced.and_then(|speeds| match speeds {
            [Speed::Mhz(mhz), Speed::Latency(cycles)] if unit.mhz < mhz => Some(format!(
                "its latency = {cycles} replaces the config file's mhz = {mhz}, and its clock is \
                 estimated at {clock} MHz: remove its latency to meet that clock"
            )),
            [Speed::Latency(cycles), Speed::Mhz(mhz)] if latency != cycles => Some(format!(
                "its mhz = {mhz} replaces the config file's latency = {cycles}, and its latency is \
                 {latency}: remove its mhz to keep that latency"
            )),
            _ => None,
        }));
        notes.extend(quorad_hdl::cost_warning(unit));
        notes
    }
}
