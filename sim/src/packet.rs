//! Groups the cases of a row unit, such as softmax, into packets and rows.
//!
//! Each of its cases is one element. A *packet* is the elements up to one that `is_last`, and is a
//! whole number of transfers. A *row* is what the unit computes together: a packet, or a part of
//! one that is longer than `--row`.

use crate::{Case, Error};
use quorad_hdl::{Options, counted};

/// Makes the cases of one packet.
pub fn packet(options: &Options, elements: impl IntoIterator<Item = u128>) -> Vec<Case> {
    let (op, mode) = (options.ops[0], options.modes()[0]);
    let mut cases = Vec::from_iter(elements.into_iter().map(|a| Case::new(op, 0, mode, &[a])));
    cases.last_mut().into_iter().for_each(|last| last.is_last = true);
    cases
}

/// Splits cases into their packets.
pub fn packets(cases: &[Case]) -> impl Iterator<Item = &[Case]> {
    cases.split_inclusive(|case| case.is_last)
}

/// Splits cases into their rows. A packet that is too long gives rows of the greatest length, and a
/// rest.
pub fn rows<'a>(
    cases: &'a [Case],
    options: &Options,
) -> impl Iterator<Item = &'a [Case]> + use<'a> {
    let longest = options.longest_row() as usize;
    packets(cases).flat_map(move |packet| packet.chunks(longest))
}

/// Fails unless this many elements fill at least one transfer, and a whole number of them.
pub fn check_length(elements: usize, lanes: usize) -> Result<(), String> {
    let (fewer, more) = (elements / lanes * lanes, (elements + 1).next_multiple_of(lanes));
    match fewer {
        _ if elements == 0 => Err(format!("the row is empty: give it {lanes} or more elements")),
        _ if fewer == elements => Ok(()),
        _ => Err(format!(
            "a row of {} does not fill whole transfers of --lanes {lanes}: give it {}{more}",
            counted(elements, "element"),
            if fewer > 0 { format!("{fewer} or ") } else { String::new() }
        )),
    }
}

/// Fails unless the cases are whole packets, which is all that a row unit can run.
pub(crate) fn check_packets(cases: &[Case], lanes: usize) -> Result<(), Error> {
    if cases.last().is_some_and(|case| !case.is_last) {
        return Err(Error::Input("the last row has no last element".to_owned()));
    }
    packets(cases).try_for_each(|packet| check_length(packet.len(), lanes)).map_err(Error::Input)
}
