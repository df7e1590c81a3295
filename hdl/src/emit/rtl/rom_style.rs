//! Chooses the attributes that tell a vendor's tools whether a table or a memory goes in block
//! RAM or in logic.

use crate::ir::Storage;
use crate::spec::Target;

/// A list of attributes, each as (name, value).
pub type Attributes = &'static [(&'static str, &'static str)];

/// Returns the attributes for a table with this `storage`. A user's device gets those of the family
/// that it starts from. With no known vendor, a table gets those of AMD, Intel and Lattice
/// together, whose names do not clash. Two are left out there: Gowin's, which uses Lattice's name
/// with other values, and Intel's for a block RAM, whose value depends on the family.
pub fn rom_style(target: Target, storage: Storage) -> Attributes {
    use Target::*;
    let (block, logic): (Attributes, Attributes) = match target.family() {
        Some(Xc7 | Xcup) => (&[("rom_style", "block")], &[("rom_style", "distributed")]),
        Some(CycloneV) => (&[("romstyle", "M10K")], &[("romstyle", "logic")]),
        Some(Ecp5 | Ice40 | Ice40Hx) => (&[("syn_romstyle", "EBR")], &[("syn_romstyle", "logic")]),
        Some(Gowin) => (&[("syn_romstyle", "block_rom")], &[("syn_romstyle", "distributed_rom")]),
        Some(Asic) => (&[], &[]),
        Some(Generic | Custom(_)) | None => (
            &[("rom_style", "block"), ("syn_romstyle", "EBR")],
            &[("rom_style", "distributed"), ("romstyle", "logic"), ("syn_romstyle", "logic")],
        ),
    };
    if storage == Storage::Logic { logic } else { block }
}

/// Returns the attributes for a memory that is written. Its users never need a word while it is being
/// stored, and `no_rw_check` keeps Yosys from adding logic for that case.
pub fn ram_style(target: Target, storage: Storage) -> Attributes {
    match (target.family(), storage) {
        (Some(Target::Asic), _) => &[],
        (_, Storage::Logic) => {
            &[("ram_style", "registers"), ("ramstyle", "logic"), ("syn_ramstyle", "registers")]
        }
        (Some(Target::CycloneV), _) => &[("ramstyle", "M10K"), ("no_rw_check", "1")],
        (Some(Target::Ecp5 | Target::Ice40 | Target::Ice40Hx | Target::Gowin), _) => {
            &[("syn_ramstyle", "block_ram"), ("no_rw_check", "1")]
        }
        _ => &[("ram_style", "block"), ("no_rw_check", "1")],
    }
}
