//! Adds filler columns to tables so that they fill the width of an iCE40's block RAMs. This is done
//! for every target, since any unit's source may be reused on an iCE40.
//!
//! Yosys 0.71 permutes each 16-bit word of such a RAM with XORs, so a bit that a table leaves
//! undefined wipes out a defined one, without a warning. Nothing reads the filler, and synthesis
//! drops a RAM that holds nothing else, so it costs no cell.

use super::device::Device;
use crate::ir::{Form, Graph, Op, Storage, ones};
use crate::spec::Target;
use std::sync::Arc;

/// Returns the netlist with filler columns in its block RAMs. Its behaviour is the same.
pub fn with_rams_filled(netlist: &Graph) -> Graph {
    let mut graph = netlist.clone();
    for node in &mut graph.nodes {
        let Op::RomRegister(rom) = &mut node.op else { continue };
        if rom.storage == Storage::Logic {
            continue;
        }
        // Synthesis drops constant columns, so they do not count and cannot serve as filler.
        let varies = |&at: &u64| rom.words.iter().any(|word| word.bit(at) != rom.words[0].bit(at));
        let varying_bits = (0..node.width.into()).filter(varies).count() as u32;
        let filler_bits =
            filled_width(node.inputs[0].len() as u32, varying_bits, rom.storage) - varying_bits;
        let mut filled = rom.mapped(|word| word & ones(node.width));
        // The filler is ones in word 0 and zeros elsewhere, so that it is not constant.
        filled.words[0] |= ones(filler_bits) << node.width;
        *rom = Arc::new(filled);
        node.width += filler_bits;
    }
    graph.checked(Form::Timed)
}

/// The width to which a table of `width` bits is filled.
fn filled_width(address_bits: u32, width: u32, storage: Storage) -> u32 {
    // This gives the widest word of a RAM that is deep enough for the table. If none is, it gives
    // 1, because such a table has its columns stacked and needs no filler at any width.
    let data_bits = |target, storage| {
        let device = Device::of(target);
        let deep_enough = device.shapes_for(storage).filter(|&(bits, _)| bits >= address_bits);
        deep_enough.map(|(_, data_bits)| data_bits).max().unwrap_or(1)
    };
    let (step, xc7_bits) =
        (data_bits(Target::Ice40, Storage::Block), data_bits(Target::Xc7, storage));
    // Skip any width that would cost RAMs on the 7 series. It joins an even number of 18 kbit RAMs
    // in pairs, and cannot drop half of a pair that holds only filler.
    let rams = |width: u32| width.div_ceil(xc7_bits);
    let is_free = |&filled: &u32| rams(filled) == rams(width) || rams(filled) % 2 == 1;
    let mut multiples = (width.next_multiple_of(step)..).step_by(step as usize);
    multiples.find(is_free).expect("a step adds at most one RAM")
}
