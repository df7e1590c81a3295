//! How long generating and refusing take, and in how much memory, and how the built-in evaluator compares with
//! Verilator. Run with `cargo bench --bench speed`, on Linux and an idle machine.

mod formulas;
mod usage;

use quorad_hdl::{Options, Unit, generate};
use quorad_sim::operands::Samples;
use quorad_sim::{BatchEngine, Case, Engine, VerilatorEngine};
use std::env;
use std::process::Command;
use std::time::Instant;
use usage::{Fallible, core_seconds, peak_megabytes};

const GENERATED: [&str; 17] = [
    "--op rsqrt --format binary32 --accuracy faithful",
    "--op div,sqrt --format binary32",
    "--op rsqrt --format binary64 --accuracy faithful",
    "--op div,sqrt --format binary64",
    "--op rsqrt --format binary128 --accuracy faithful",
    "--op div,sqrt --format binary128",
    "--op recip --format e4m14,tf32 --out-format sq44.20 --accuracy faithful --arch shared",
    "--op exp2 --format binary32",
    "--op exp --format binary32",
    "--op log2 --format binary32",
    "--op log --format binary32",
    "--op sinpi --format binary32",
    "--op cospi --format binary32",
    "--op sin --format binary32",
    "--op cos --format binary32",
    "--op gelu --format sq4.12",
    "--function x/(1+exp(-1.702*x)) --format binary16",
];
/// Formulas that have no bound. Their time includes the search for advice.
const REFUSED: [&str; 4] = [
    "--function exp(a)-b",
    "--function cos(x)-0.3",
    "--function acos(erf(a)*b)-log(c)/sin(d) --format binary64",
    "--function pow(sqrt(a)*b^1.5,sqrt(c)) --format binary64 --target asic",
];
const EVALUATED: [&str; 4] = [
    "--op rsqrt --format binary32 --accuracy faithful",
    "--op rsqrt --format binary32",
    "--op div --format binary32 --rounding dynamic",
    "--op div --format binary64",
];
/// Set in a child process, which generates one unit so that the peak memory is that unit's alone.
const CHILD: &str = "QUORAD_BENCH_UNIT";

fn unit(options: &str) -> Fallible<Unit> {
    Ok(generate(&Options::from_command_line(options)?)?)
}

fn time_generation(options: &str) -> Fallible<()> {
    let start = Instant::now();
    std::hint::black_box(quorad_hdl::verilog(&unit(options)?, "unit"));
    let seconds = start.elapsed().as_secs_f64();
    let megabytes = peak_megabytes(std::process::id())?.ok_or("no peak memory")?;
    println!("{seconds:7.2}{megabytes:9.0}  {options}");
    Ok(())
}

/// Millions of operations per core-second. Compiling is not counted.
fn rate(mut engine: impl Engine, cases: &[Case]) -> Fallible<f64> {
    let (before, start) = (core_seconds()?, Instant::now());
    let (mut count, mut outcomes) = (0, Vec::new());
    while start.elapsed().as_secs() < 2 {
        engine.run(cases, &mut outcomes)?;
        count += outcomes.len();
    }
    drop(engine);
    Ok(count as f64 / (core_seconds()? - before) / 1e6)
}

fn main() -> Fallible<()> {
    if let Ok(options) = env::var(CHILD) {
        return time_generation(&options);
    }
    println!("seconds  peak MB  generating");
    let routed =
        formulas::FORMULAS.map(|row| format!("{} --subnormals flush --target ecp5", row.0));
    for options in GENERATED.into_iter().chain(routed.iter().map(String::as_str)) {
        if !Command::new(env::current_exe()?).env(CHILD, options).status()?.success() {
            return Err(format!("{options} failed").into());
        }
    }
    println!("\nseconds  refusing");
    for options in REFUSED {
        let start = Instant::now();
        let refusal = unit(options).err().ok_or("the formula was built")?;
        println!("{:7.2}  {options}\n         {refusal}", start.elapsed().as_secs_f64());
    }
    let title = "millions of operations per core-second";
    println!("\n{title:52}{:>9}{:>11}{:>7}", "built in", "Verilator", "ratio");
    for options in EVALUATED {
        let unit = unit(options)?;
        let cases = Samples::new(&unit.options, 1).take(1 << 13);
        let built_in = rate(BatchEngine::new(&unit), &cases)?;
        let verilator = rate(VerilatorEngine::new(&unit)?, &cases)?;
        println!("{options:52}{built_in:9.1}{verilator:11.1}{:7.1}", built_in / verilator);
    }
    Ok(())
}
