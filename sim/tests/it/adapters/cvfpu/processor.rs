//! CV32E40P runs a program, with its own divider and with the adapter in its place.

use super::Workspace;
use crate::unit;
use itertools::Itertools;
use quorad_hdl::Operation;
use quorad_sim::operands::Samples;
use quorad_sim::reference::Reference;
use quorad_sim::{Case, Outcome, Tool};
use std::fs;

const CASES: u64 = 20_000;

/// One turn of the program's loop.
struct Turn {
    outcome: Outcome,
    cycles: u32,
}

fn assemble(workspace: &Workspace, cases: &[Case]) {
    let record = |case: &Case| {
        [
            case.operands[0] as u32,
            case.operands[1] as u32,
            case.mode as u32,
            (case.op != Operation::DIV).into(),
        ]
    };
    let bytes = cases.iter().flat_map(record).flat_map(u32::to_le_bytes).collect_vec();
    workspace.write("records.bin", bytes);
    workspace.write("program.s", include_str!("program.s"));
    let steps: [(&[_], _); 3] = [
        (&["riscv64-linux-gnu-as"], "-march=rv32if -mabi=ilp32 program.s -o program.o"),
        (&["riscv64-linux-gnu-ld"], "-m elf32lriscv -Ttext=0 -e 0 program.o -o program"),
        (&["riscv64-linux-gnu-objcopy"], "-O verilog program program.hex"),
    ];
    for (names, arguments) in steps {
        let tool = Tool { names, install: "scripts/setup --all" };
        tool.run(workspace.path(), &arguments.split(' ').collect_vec()).unwrap();
    }
}

/// The core's own list of files. With `is_replaced`, one line of it changes.
fn sources(workspace: &Workspace, is_replaced: bool) -> String {
    let list = fs::read_to_string(workspace.path().join("core/cv32e40p_fpu_manifest.flist"));
    let list = list.unwrap().replace("${DESIGN_RTL_DIR}", "core/rtl");
    let lines = list.lines().filter(|line| !line.starts_with("//") && !line.contains("tb_wrapper"));
    let is_divider = |line: &str| is_replaced && line.ends_with("/fpnew_divsqrt_th_32.sv");
    lines
        .map(|line| if is_divider(line) { "fpnew_divsqrt_th_32.sv unit.v" } else { line })
        .join(" ")
}

fn run(workspace: &Workspace, cases: &[Case], is_replaced: bool) -> Vec<Turn> {
    assemble(workspace, cases);
    workspace.write("bench.sv", include_str!("processor.sv"));
    workspace.build(&format!("{} bench.sv", sources(workspace, is_replaced)));
    let stores = workspace.simulate(1, "stored");
    assert_eq!(stores.len(), 2 * cases.len());
    let mut start = 0;
    let turn = |([y, _], [flags, end]): ([u32; 2], [u32; 2])| Turn {
        outcome: Outcome::new(&[y.into()], flags.try_into().unwrap()),
        cycles: end - std::mem::replace(&mut start, end),
    };
    stores.into_iter().tuples().map(turn).collect()
}

/// The mean cycles of a turn with normal operands and a normal result.
fn usual_cycles(cases: &[Case], turns: &[Turn], op: Operation) -> f64 {
    let is_normal = |bits: u128| f32::from_bits(bits as u32).is_normal();
    let usual = cases.iter().zip(turns).filter(|(case, turn)| {
        case.op == op
            && [case.operands[0], case.operands[case.x_position()], turn.outcome.results[0]]
                .into_iter()
                .all(is_normal)
    });
    let cycles = usual.map(|(_, turn)| f64::from(turn.cycles)).collect_vec();
    cycles.iter().sum::<f64>() / cycles.len() as f64
}

#[test]
#[ignore = "sweep"]
fn sweep_cv32e40p_gives_exact_results_and_flags() {
    let shared = unit("--adapter cvfpu");
    let iterative = unit("--adapter cvfpu --target asic");
    let early = unit("--adapter cvfpu --target asic --early-out");
    let cases = Samples::new(&shared.options, 1).take(CASES);
    assert_eq!(cases.iter().map(|case| (case.op, case.mode)).unique().count(), 2 * 5);
    let reference = Reference::new(&shared.options);
    let exact = cases.iter().map(|case| reference.outcomes(case).next().unwrap());
    let exact = exact.collect_vec();
    for (name, unit, is_replaced) in [
        ("shared", &shared, true),
        ("iterative", &iterative, true),
        ("early", &early, true),
        ("stock", &shared, false),
    ] {
        let turns = run(&Workspace::new(unit), &cases, is_replaced);
        let wrong = (0..cases.len()).filter(|&at| turns[at].outcome != exact[at]).collect_vec();
        let total: u32 = turns.iter().map(|turn| turn.cycles).sum();
        let [div, sqrt] =
            [Operation::DIV, Operation::SQRT].map(|op| usual_cycles(&cases, &turns, op));
        println!(
            "{name}: {total} cycles, {} wrong; on normal numbers a turn takes {div:.1} cycles \
             with fdiv and {sqrt:.1} with fsqrt",
            wrong.len()
        );
        for &at in wrong.iter().take(5) {
            println!("  {:x?} gave {:x?}, not {:x?}", cases[at], turns[at].outcome, exact[at]);
        }
        assert!(wrong.is_empty() || !is_replaced);
    }
}
