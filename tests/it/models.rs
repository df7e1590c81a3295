//! Tests what `gen` writes besides Verilog: the C and Python models and the FuseSoC core. It also
//! runs the examples that use them.

use itertools::Itertools;
use quorad_hdl::{Layout, Options, generate};
use quorad_sim::operands::Samples;
use quorad_sim::{Case, Engine, Tool, VerilatorEngine};
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use tempfile::TempDir;

const QUORAD: &str = env!("CARGO_BIN_EXE_quorad");
const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const HARD_CASES: u64 = 20_000;
/// The multiples of this number spread evenly over all 128-bit numbers.
const GOLDEN_RATIO: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;

/// Finds a program that the setup script installs.
fn tool(names: &'static [&'static str]) -> Tool {
    Tool { names, install: "scripts/setup --all" }
}

/// The Python that has NumPy is the one beside mypy.
fn python(folder: &Path) -> Command {
    let mut command = Command::new(tool(&["mypy"]).find().unwrap().with_file_name("python3"));
    command.current_dir(folder).args(["-B", "-W", "error"]);
    command
}

fn printed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn generated(options: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let arguments = format!("gen {options} --name unit --model c,python --out .");
    printed(Command::new(QUORAD).current_dir(&folder).args(arguments.split(' ')));
    folder
}

/// The verifier's hard cases take long to find, so most of these are merely scattered.
fn cases(options: &Options, count: usize) -> Vec<Case> {
    let hard = Samples::new(options, 1).take(HARD_CASES);
    let unused = u128::BITS - options.formats[0].width();
    let scatter = |index: usize| (index as u128).wrapping_mul(GOLDEN_RATIO) >> unused;
    let plain = (0..).map(|index| hard[0].with_operands(&[scatter(index), scatter(index * index)]));
    hard.iter().copied().chain(plain).take(count).collect()
}

/// Returns the folder of the unit's files.
fn assert_models_agree_with_the_verilog(options: &str, count: usize) -> TempDir {
    let (files, unit) =
        (generated(options), generate(&Options::from_command_line(options).unwrap()).unwrap());
    let (folder, layout) = (files.path(), Layout::of(&unit.function));
    let (width, has_flags) = (layout.output("y").unwrap().width, unit.options.has_flags());
    let (digits, has_r) = (width.div_ceil(4) as usize, unit.options.remainder);
    let (cases, mut outcomes) = (cases(&unit.options, count), Vec::new());
    VerilatorEngine::new(&unit).unwrap().run(&cases, &mut outcomes).unwrap();
    let assert_agrees = |model: &str, text: String| {
        for ((line, outcome), case) in text.lines().zip_eq(&outcomes).zip(&cases) {
            let flags = if has_flags { format!(" {:02x}", outcome.flags) } else { String::new() };
            let r =
                if has_r { format!(" {:0digits$x}", outcome.results[1]) } else { String::new() };
            assert_eq!(
                line,
                format!("{:0digits$x}{r}{flags}", outcome.results[0]),
                "{model}: {case:x?}"
            );
        }
    };
    let lines = cases.iter().map(|c| {
        format!(
            "{:032x} {:032x} {:x} {}\n",
            c.operands[0],
            c.operands[1],
            c.op.code(),
            c.mode as u8
        )
    });
    fs::write(folder.join("inputs.txt"), lines.collect::<String>()).unwrap();

    let inputs = ["a", "b", "op", "rm"].into_iter().filter(|port| layout.input(port).is_some());
    let arguments =
        inputs.chain(has_r.then_some("&r")).chain(has_flags.then_some("&flags")).join(",");
    let mut compile = vec![format!("-DARGUMENTS={arguments}"), format!("-DDIGITS={digits}")];
    compile.extend(has_flags.then(|| "-DFLAGS".to_owned()));
    let r_type = if width > 64 { "unit_wide".to_owned() } else { format!("uint{width}_t") };
    compile.extend(has_r.then(|| format!("-DREMAINDER={r_type}")));
    compile.extend((width > 64).then(|| "-DWIDE".to_owned()));
    compile.push(format!("{ROOT}/tests/it/drivers/model.c"));
    compile.extend(["-I.", "-O1", "unit.o", "-o", "model"].map(str::to_owned));
    let strictly =
        "-std=c99 -pedantic -Wall -Wextra -Wconversion -Werror -ffreestanding -O1 -c unit.c";
    tool(&["cc"]).run(folder, &strictly.split(' ').collect_vec()).unwrap();
    tool(&["cc"]).run(folder, &compile).unwrap();
    let inputs = File::open(folder.join("inputs.txt")).unwrap();
    assert_agrees("C", printed(Command::new(folder.join("model")).stdin(inputs)));

    let driver = format!("{ROOT}/tests/it/drivers/model.py");
    let digits = layout.outputs.iter().map(|port| port.width.div_ceil(4).to_string());
    assert_agrees("Python", printed(python(folder).arg(driver).args(digits)));

    // Bare operands cannot say which operation or mode each is for.
    if layout.input("op").or(layout.input("rm")).is_none() {
        let is_binary = layout.input("b").is_some();
        let line = |c: &Case| {
            if is_binary {
                format!("{:x} {:x}\n", c.operands[0], c.operands[1])
            } else {
                format!("{:x}\n", c.operands[0])
            }
        };
        fs::write(folder.join("operands.txt"), cases.iter().map(line).collect::<String>()).unwrap();
        let arguments = format!("eval {options} --hex operands.txt");
        assert_agrees(
            "eval",
            printed(Command::new(QUORAD).current_dir(folder).args(arguments.split(' '))),
        );
    }
    files
}

fn assert_python_passes_the_lints(folder: &Path, columns: &str) {
    let config = format!("{ROOT}/pyproject.toml");
    let arguments = ["check", "--config", &config, "--line-length", columns, "unit.py"];
    tool(&["ruff"]).run(folder, &arguments).unwrap();
    tool(&["mypy"]).run(folder, &["--strict", "unit.py"]).unwrap();
}

#[test]
#[ignore = "slow"]
fn a_float_units_models_agree_on_a_million_inputs() {
    let folder = assert_models_agree_with_the_verilog("--op div --format binary32", 1_000_000);
    assert_python_passes_the_lints(folder.path(), "100");
}

/// `python/tests` compares a row unit's models with its Verilog.
#[test]
#[ignore = "slow"]
fn a_row_units_python_model_passes_the_lints() {
    let folder = generated("--op layernorm --format bfloat16 --lanes 8 --row 64");
    // The command in the header stays on one line, so that it can be copied.
    assert_python_passes_the_lints(folder.path(), "160");
}

#[test]
#[ignore = "slow"]
fn a_fixed_point_units_models_agree_on_a_million_inputs() {
    assert_models_agree_with_the_verilog(
        "--op rsqrt --format sq8.16 --accuracy faithful",
        1_000_000,
    );
}

#[test]
#[ignore = "slow"]
fn models_take_wide_operands_several_operations_and_rounding_modes() {
    let options = "--op div,sqrt --format e11m53 --rounding dynamic --method newton --seed linear";
    assert_models_agree_with_the_verilog(options, 20_000);
}

#[test]
#[ignore = "slow"]
fn models_give_an_integers_remainder() {
    for options in ["--op div --format s16 --flags", "--op rem,sqrt --format u66"] {
        assert_models_agree_with_the_verilog(&format!("{options} --remainder"), 20_000);
    }
}

#[test]
#[ignore = "slow"]
fn an_iterative_unit_s_models_agree_with_its_loop() {
    let options = "--op div,sqrt --format binary16 --accuracy faithful --arch iterative";
    assert_models_agree_with_the_verilog(options, 20_000);
}

#[test]
#[ignore = "slow"]
fn the_models_of_elementary_functions_and_activations_agree() {
    for options in ["--op exp,log2,sin,rsqrt", "--op gelu --format bfloat16 --accuracy correct"] {
        assert_models_agree_with_the_verilog(options, 20_000);
    }
}

#[test]
#[ignore = "slow"]
fn an_instructions_models_agree() {
    assert_models_agree_with_the_verilog(
        "--op frsqrts --format binary32 --rounding dynamic",
        20_000,
    );
}

#[test]
#[ignore = "slow"]
fn fusesoc_lints_and_simulates_a_unit() {
    for options in ["--op sqrt --accuracy 8bits", "--op softmax --lanes 2 --row 16"] {
        let folder = generated(&format!("{options} --format binary16"));
        let run = |target| {
            let arguments = ["--cores-root", ".", "run", "--target", target, "quorad:units:unit"];
            tool(&["fusesoc"]).run(folder.path(), &arguments).unwrap()
        };
        assert!(run("lint").contains("verilator"), "{options}");
        assert!(run("sim").contains("PASS"), "{options}");
    }
}

/// The last two numbers of each row that an example prints for `options`.
fn figures(report: &str, options: &str) -> Vec<(f64, f64)> {
    let rows = report.lines().filter(|row| row.starts_with(&format!("{options}  ")));
    let number = |text: &str| text.trim_end_matches('%').parse().unwrap();
    rows.filter_map(|row| row.split_whitespace().tail(2).map(number).collect_tuple()).collect()
}

fn example(file: &str) -> String {
    printed(python(Path::new(ROOT)).arg(format!("examples/{file}")).env("QUORAD", QUORAD))
}

#[test]
#[ignore = "slow"]
fn coulomb_summation_finds_the_madelung_constant() {
    let report = example("coulomb.py");
    let [(madelung, fine), (_, coarse)] =
        ["--accuracy faithful", "--accuracy 8bits"].map(|options| figures(&report, options)[0]);
    assert!(
        (madelung - 1.747_565).abs() < 2e-5 && fine < 1e-4 && coarse > 100.0 * fine,
        "{report}"
    );
}
