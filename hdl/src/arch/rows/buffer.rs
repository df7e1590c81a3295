//! Builds the two rings of RAM between one pass over a row and the next. One holds the row's elements,
//! and the other its totals.
//!
//! A row is read as soon as its totals are written, at a transfer a cycle. The reader is never slower
//! than the writer, and waits only for a row that is still on its way. So no transfer stays longer than
//! the longest row takes to arrive and be totalled, and rings of that length are never full.

use super::stream::{Stream, bits_below, following};
use super::timetable::BUFFER_STAGES;
use crate::build::Wire;
use crate::ir::Op;

/// A ring has one word for each cycle that a word may stay in it, and this many more. One of the
/// spare words is never used if a shift register gives the addresses; see `following`.
const SPARE_WORDS: u32 = 3;
/// The stages from a RAM's address to a register that has its word.
const RING_STAGES: u32 = 2;

/// What comes out of the buffers.
pub struct Buffered<'g> {
    /// The transfers in the first stage of the next pass.
    pub stream: Stream<'g>,
    /// Each RAM's word, and the stage that has it. That word comes late in its cycle, so it must go
    /// straight into registers.
    pub elements: (Wire<'g>, u32),
    pub totals: (Wire<'g>, u32),
}

/// Stores `elements` at each transfer of the first stream, and `totals` at the end of each row of the
/// second, which is the same stream in a later stage. A row has at most `transfers`.
pub fn buffered<'g>(
    (written, elements): (Stream<'g>, Wire<'g>),
    (totalled, totals): (Stream<'g>, Wire<'g>),
    transfers: u32,
) -> Buffered<'g> {
    let (circuit, enable) = (elements.circuit, written.enable);
    let word = circuit.concat(&[written.ends_row, written.tag, elements]);
    let stay = transfers + totalled.stage - written.stage;
    let words = circuit.device.buffer_words(stay + SPARE_WORDS, word.width());
    circuit.enter_stage(written.stage);
    let write = (written.pointer("write_address", words, written.moves()), written.moves());

    // The reader goes on until it has caught up with the rows that have their totals.
    circuit.enter_stage(totalled.stage);
    let passed = totalled.pointer("totalled_address", words, totalled.moves());
    let end = totalled
        .control("end_address", passed.width(), totalled.finishes(), |_| following(passed, words));
    circuit.enter_stage(totalled.stage + 1);
    let address = circuit.register(bits_below(words)).named("read_address");
    let reads = (!address.equals(end)).named("reads");
    let next = following(address, words).named("next_read_address");
    circuit.drive(address, next, (reads & enable).named("takes_a_word"), written.clear);
    let reading = Stream { stage: totalled.stage + 1, valid: reads, ..totalled };
    let word = ring("elements", words, (reading, address), write, word);

    // Each transfer then looks up the totals of its row.
    let looking = reading.at(reading.stage + RING_STAGES);
    let field = |bits: Wire<'g>, name| bits.stored(enable).named(name);
    let tag = word.slice(elements.width()..word.width() - 1);
    let looking =
        Stream { ends_row: field(word.msb(), "ends_row"), tag: field(tag, "tag"), ..looking };
    let rows = circuit.device.buffer_words(transfers + RING_STAGES + SPARE_WORDS, totals.width());
    let address = looking.pointer("totals_read_address", rows, looking.finishes());
    circuit.enter_stage(totalled.stage);
    let write =
        (totalled.pointer("totals_write_address", rows, totalled.finishes()), totalled.finishes());
    let totals = ring("totals", rows, (looking, address), write, totals);
    Buffered {
        stream: looking.at(totalled.stage + BUFFER_STAGES),
        elements: (word.resized(elements.width()), reading.stage + 1),
        totals: (totals, looking.stage + 1),
    }
}

/// Builds a RAM that stores `data` as `write` says. Returns the word that it reads, one stage after
/// `reader` has given its address.
fn ring<'g>(
    name: &str,
    words: u32,
    (reader, address): (Stream<'g>, Wire<'g>),
    (write_address, writes): (Wire<'g>, Wire<'g>),
    data: Wire<'g>,
) -> Wire<'g> {
    let circuit = data.circuit;
    let op = Op::Ram { words, storage: circuit.device.buffer_storage() };
    circuit.enter_stage(reader.stage + 1);
    circuit
        .apply(op, &[address, reader.enable, write_address, writes, data], data.width())
        .named(name)
}
