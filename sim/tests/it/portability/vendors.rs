//! Attributes and counts of DSP blocks are those of the target's vendor.

use crate::unit;
use itertools::Itertools;
use quorad_hdl::{Device, Op, Target, Unit, verilog, vhdl};
use std::collections::BTreeSet;

const TABLE: &str =
    "--op recip --format e2m10 --accuracy faithful --subnormals flush --method table";

/// The attributes of a unit's tables, as in `rom_style=block`, in its Verilog and in its VHDL.
/// Those of a `case` statement are for Yosys alone.
fn table_attributes(unit: &Unit) -> [String; 2] {
    let (verilog, vhdl) = (verilog(unit, "unit"), vhdl(unit, "unit"));
    let lists = verilog.split("(* ").skip(1).map(|rest| rest.split_once(" *)").unwrap());
    let lists = lists.filter(|(_, after)| !after.starts_with(" case")).map(|(list, _)| list);
    let in_verilog =
        lists.flat_map(|list| list.split(',')).map(|pair| pair.replace([' ', '\n', '"'], ""));
    let in_vhdl = vhdl.split(';').filter_map(|statement| {
        match statement.split_whitespace().collect_vec()[..] {
            ["attribute", name, "of", .., value] => {
                Some(format!("{name}={}", value.trim_matches('"')))
            }
            _ => None,
        }
    });
    let found: [BTreeSet<_>; 2] = [in_verilog.collect(), in_vhdl.collect()];
    found.map(|pairs| pairs.iter().filter(|pair| pair.contains("style")).join(" "))
}

#[test]
fn a_table_has_the_attributes_of_its_vendor_and_no_others() {
    let any_logic = "rom_style=distributed romstyle=logic syn_romstyle=logic";
    for (targets, block, logic) in [
        ("xc7 xcup xc7,lut_ns=0.5", "rom_style=block", "rom_style=distributed"),
        ("cyclonev", "romstyle=M10K", "romstyle=logic"),
        ("ecp5 ice40 ice40hx", "syn_romstyle=EBR", "syn_romstyle=logic"),
        ("gowin", "syn_romstyle=block_rom", "syn_romstyle=distributed_rom"),
        ("generic", "rom_style=block syn_romstyle=EBR", any_logic),
        ("asic", "", ""),
    ] {
        let budgets = [("", block), ("--max-brams 0", logic)];
        for (target, (budget, wanted)) in targets.split(' ').cartesian_product(budgets) {
            let unit = unit(&format!("{TABLE} --target {target} {budget}"));
            assert_eq!(table_attributes(&unit), [wanted; 2], "{target} {budget}");
        }
    }
}

#[test]
fn small_products_share_a_dsp_block_where_the_vendor_s_do() {
    let blocks = |target: &str, bits: &[u32]| {
        Device::of(target.parse::<Target>().unwrap()).dsp_blocks(bits.iter().copied())
    };
    for (bits, cyclone, gowin) in [
        (&[18, 18][..], 1, 2),
        (&[18, 10, 18], 2, 3),
        (&[9, 9, 9], 1, 2),
        (&[9, 9, 9, 9], 2, 2),
        (&[18, 9], 1, 2),
    ] {
        assert_eq!([blocks("cyclonev", bits), blocks("gowin", bits)], [cyclone, gowin], "{bits:?}");
        assert_eq!(blocks("xc7", bits) as usize, bits.len());
    }
    assert_eq!(blocks("cyclonev", &[19, 27]), 2);
    assert_eq!(blocks("cyclonev,multiplier=18x18", &[18, 18]), 2);
}

#[test]
fn two_products_of_18_bits_are_one_cyclone_v_block_and_fit_a_budget_of_one() {
    let line = "--op div --format binary16 --no-flags --subnormals flush --target cyclonev";
    for budget in ["", "--max-dsps 1"] {
        let unit = unit(&format!("{line} {budget}"));
        let products = unit.netlist.nodes.iter().filter(|node| node.op == Op::Mul).count();
        assert_eq!((products, unit.area.dsps), (2, 1), "{budget}");
    }
}
