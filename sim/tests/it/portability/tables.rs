//! Tables of awkward shapes keep their contents on an iCE40, and take no RAM more elsewhere.

use super::catalog::{ICE40, assert_passes_after};
use crate::unit;
use itertools::Itertools;
use num_bigint::BigUint;
use quorad_hdl::{Bit, Circuit, Device, Op, Rom, Storage, Target, Unit};
use quorad_sim::operands::Random;
use quorad_sim::synth::YOSYS;
use std::fs;
use std::sync::Arc;

fn random_rom(address_bits: u32, width: u32, storage: Storage) -> Arc<Rom> {
    let mut random = Random::new(1, width.into());
    let words = (0..1 << address_bits).map(|_| BigUint::from(random.bits(width)));
    Arc::new(Rom {
        words: words.collect(),
        entries: 1 << address_bits,
        storage,
        output_register: false,
    })
}

/// A generic unit that is only these tables, each addressed by the word of the one before.
fn chain(tables: &[(&Arc<Rom>, u32)]) -> Unit {
    let circuit = Circuit::new(Device::of(Target::Generic));
    let mut word = circuit.input("a", tables[0].0.words.len().ilog2());
    for &(rom, width) in tables {
        let inputs = vec![word.signal(), vec![Bit::One]];
        word = match rom.storage {
            Storage::Block => circuit.node(Op::RomRegister(Arc::clone(rom)), inputs, width),
            Storage::Logic => {
                let word = circuit.node(Op::Rom(Arc::clone(rom)), vec![word.signal()], width);
                word.named("word").delayed(circuit.flag(true), circuit.flag(false))
            }
        };
    }
    circuit.output("y", word);
    Unit { netlist: circuit.finish(), ..unit("--op recip --format e3m2") }
}

fn assert_takes_planned_rams(unit: &Unit) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("unit.v"), quorad_hdl::verilog(&unit, "unit")).unwrap();
    let flows: [(_, _, &[(_, u32)]); 3] = [
        (Target::Ecp5, "synth_ecp5", &[("DP16KD", 1), ("PDPW16KD", 1)]),
        (Target::Ice40, "synth_ice40", &[("SB_RAM40_4K", 1)]),
        (Target::Xc7, "synth_xilinx", &[("RAMB18E1", 1), ("RAMB36E1", 2)]),
    ];
    for (target, flow, rams) in flows {
        let script = format!(
            "read_verilog unit.v; {flow} -top unit -run :map_ffram; opt_clean; write_verilog netlist.v"
        );
        YOSYS.run(folder.path(), &["-q", "-p", &script]).unwrap();
        let netlist = fs::read_to_string(folder.path().join("netlist.v")).unwrap();
        let taken = rams
            .iter()
            .map(|(cell, size)| size * netlist.matches(&format!("  {cell} #(")).count() as u32);
        let planned = Device::of(target).area(&unit.netlist.nodes).brams;
        assert_eq!(taken.sum::<u32>(), planned, "{flow}\n{}", unit.netlist);
    }
}

fn assert_portable(address_bits: u32, width: u32) {
    let rom = random_rom(address_bits, width, Storage::Block);
    let unit = chain(&[(&rom, width)]);
    let reads =
        rom.words.iter().enumerate().map(|(at, word)| format!("read({at}, {width}'h{word:x});"));
    let bench = format!(
        "module unit_tb;
            reg clk = 0;
            reg [{address_bits}-1:0] a;
            wire [{width}-1:0] y;
            unit dut(.*);
            task read(input integer at, input [{width}-1:0] word); begin
                a = at; #1 clk = 1; #1 clk = 0;
                if (y !== word) $fatal(1, \"word %0d of {width} bits is %h\", at, y);
            end endtask
            initial begin {} $display(\"PASS\"); end
        endmodule",
        reads.format("\n")
    );
    assert_passes_after(ICE40, &quorad_hdl::verilog(&unit, "unit"), &bench, "unit");
    assert_takes_planned_rams(&unit);
}

/// Filled to 40 bits, it would take two RAMs of the 7 series.
#[test]
fn a_table_that_nearly_fills_an_18_kbit_ram_is_portable() {
    assert_portable(9, 35);
}

#[test]
#[ignore = "sweep"]
fn tables_of_every_depth_are_portable() {
    for (address_bits, width) in
        [(6, 35), (7, 19), (8, 9), (9, 23), (10, 17), (11, 9), (12, 3), (13, 1)]
    {
        assert_portable(address_bits, width);
    }
}

#[test]
#[ignore = "sweep"]
fn a_table_in_logic_stays_there_behind_a_block_ram() {
    let [block, logic] = [Storage::Block, Storage::Logic].map(|storage| random_rom(9, 9, storage));
    assert_takes_planned_rams(&chain(&[(&block, 9), (&logic, 9), (&block, 9)]));
}
