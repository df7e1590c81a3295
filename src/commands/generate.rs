//! `quorad gen` builds each unit that the flags or the config file ask for, and writes its files.
//! The files are collected in a `Staging`, so either those of every unit are written or none is.
//! The command also points out stale files: those that an earlier run left in the folder and that
//! do not match the new unit.

use super::file_args::ForceArg;
use super::output::{Labelled, Output};
use super::unit_args::UnitArgs;
use crate::staging::Staging;
use crate::{Error, Options, Unit, manifest, message::note, wording};
use itertools::Itertools;
use quorad_hdl::{Adapter, Choice, Evidence, HelpSection, Language, Proof};
use serde_json::json;
use std::cell::LazyCell;
use std::fs;
use std::path::PathBuf;

/// Write a unit's Verilog or VHDL, with its datasheet and its test bench
#[derive(clap::Args)]
#[command(next_help_heading = HelpSection::Files.heading(), after_help = "\
Beside the module NAME.v, it writes a datasheet (NAME.md), a test bench (NAME_tb.v), a FuseSoC core
file (NAME.core), and a manifest (NAME.json), from which --config builds the same unit again.

Examples:
  quorad gen --op rsqrt --format binary32 --accuracy faithful
  quorad gen --op div,sqrt --format binary64 --rounding dynamic --name fdivsqrt --out rtl
  quorad gen --op recip --format sq4.12 --target ecp5 --mhz 100 --model c,python
  quorad gen --op sqrt --format binary16 --language vhdl
  quorad gen --function 'turn = atan2(y, x)/pi; r = hypot(x, y)' --format sq1.15 --out-format sq2.14
  quorad gen --config units.toml")]
pub struct GenerateArgs {
    #[command(flatten)]
    unit: UnitArgs,
    /// Write the files to this folder
    #[arg(long, value_name = "DIR", default_value = "out", display_order = 0)]
    out: PathBuf,
    #[command(flatten)]
    force: ForceArg,
    /// Also write a software model that gives the same bits as the hardware, in each language of
    /// this comma list
    #[arg(long, value_name = "LANGUAGE", value_delimiter = ',', ignore_case = true)]
    model: Vec<ModelLanguage>,
    /// Also write the proof of each error bound as a script, which the Gappa prover can check
    #[arg(long)]
    proof: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum ModelLanguage {
    C,
    Python,
}

impl GenerateArgs {
    /// Prints a note if the folder has a file of this name whose text is not what `make` gives. The
    /// file was not asked for and may be the user's work, so it is not removed.
    fn note_if_stale(&self, name: &str, make: impl Fn() -> Option<String>, remedy: &str) {
        let path = self.out.join(name);
        let Some(text) = path.is_file().then(make).flatten() else { return };
        if fs::read(&path).is_ok_and(|old| old != text.as_bytes()) {
            let path = path.display();
            note(format_args!(
                "note: {path} does not match this unit: to bring it up to date, generate it with \
                 {remedy}"
            ));
        }
    }

    /// Prints a note for each adapter's wrapper that an earlier run wrote around a module of this
    /// name, and that is not among the new `files`.
    fn note_stale_wrappers(&self, name: &str, files: &[(String, String)]) {
        // A wrapper quotes the command that generated it, which ends with its unit's name.
        let wraps_this_module =
            |text: String| text.lines().any(|line| line.ends_with(&format!(" --name {name}")));
        // A wrapper that takes the name is replaced by the new unit's own file.
        for adapter in Adapter::all().filter(|adapter| !adapter.takes_the_name()) {
            let wrappers = adapter.modules(name).into_iter().map(|stem| adapter.file(&stem));
            for wrapper in wrappers.filter(|wrapper| files.iter().all(|(new, _)| new != wrapper)) {
                let path = self.out.join(wrapper);
                if path.is_file() && fs::read_to_string(&path).is_ok_and(wraps_this_module) {
                    note(format_args!(
                        "note: {} does not match this unit: it is the wrapper that --adapter \
                         {adapter} wrote for an earlier {name}, so delete it if it is not needed",
                        path.display()
                    ));
                }
            }
        }
    }

    /// Returns the name and the text of each file that is asked for, and notes the stale ones among
    /// those that are not.
    fn files(&self, unit: &Unit) -> Vec<(String, String)> {
        let (Unit { name, hardware }, mut files) = (unit, unit.files());
        self.note_stale_wrappers(name, &files);
        // An earlier run may have left a module and a test bench in the other language.
        let other = match hardware.options.language {
            Language::Verilog => Language::Vhdl,
            Language::Vhdl => Language::Verilog,
        };
        let (extension, remedy) = (other.extension(), format!("--language {other}"));
        let (module, bench) = (|| Some(unit.module(other)), || Some(unit.testbench(other)));
        self.note_if_stale(&format!("{name}.{extension}"), module, &remedy);
        self.note_if_stale(&format!("{name}_tb.{extension}"), bench, &remedy);
        // Adds an optional file if it is wanted, and otherwise checks whether an old copy is stale.
        let mut offer = |is_wanted: bool, name: String, make: &dyn Fn() -> Option<String>| {
            if is_wanted {
                files.extend(make().map(|text| (name, text)));
            } else {
                self.note_if_stale(&name, make, "--model or --proof");
            }
        };
        let wants = |model| self.model.contains(&model);
        // The C model is a pair: the header, and then the source.
        let c_model = LazyCell::new(|| quorad_hdl::c_model(hardware, name));
        let python_model = || Some(quorad_hdl::python_model(hardware, name));
        offer(wants(ModelLanguage::C), format!("{name}.h"), &|| Some(c_model[0].clone()));
        offer(wants(ModelLanguage::C), format!("{name}.c"), &|| Some(c_model[1].clone()));
        offer(wants(ModelLanguage::Python), format!("{name}.py"), &python_model);
        let (ops, formats) = (hardware.options.ops.len(), hardware.options.formats.len());
        for proof in hardware.proofs.iter().flat_map(Proof::derivations) {
            // A script is named after its operation, or after its value in a formula, and its
            // format. Parts that all of the unit's scripts have in common are left out.
            let subject = proof.value.clone().unwrap_or_else(|| proof.op.to_string());
            let parts = [(ops > 1).then(|| proof.op.to_string()), proof.value.clone()];
            let op: String = parts.iter().flatten().map(|part| format!("_{part}")).collect();
            let format = if formats > 1 { &format!("_{}", proof.format) } else { "" };
            let script = LazyCell::new(|| quorad_hdl::gappa(proof));
            offer(self.proof, format!("{name}{op}{format}.gappa"), &|| script.clone());
            if self.proof && script.is_none() {
                let why = match proof.evidence == Evidence::Induction {
                    true => "is a digit recurrence, which has no Gappa script",
                    false => "has no iteration or interpolation for Gappa to check",
                };
                note(format_args!("note: {subject} on {} {why}", proof.format));
            }
        }
        files
    }
}

/// Checks all the names, builds every unit, and only then writes the files and prints a summary.
pub fn run(args: GenerateArgs, output: Output) -> Result<(), Error> {
    let requests = args.unit.requests()?;
    check_names(&requests)?;
    for (options, model) in requests.iter().cartesian_product(&args.model) {
        match model {
            ModelLanguage::C => quorad_hdl::check_c_name(&options.name())?,
            ModelLanguage::Python => quorad_hdl::check_python_name(&options.name())?,
        }
    }
    let mut staging = Staging::new(&args.out, args.force.is_given)?;
    let (mut reports, mut summaries, is_alone) = (Vec::new(), Vec::new(), requests.len() == 1);
    for options in &requests {
        let in_unit = |error: Error| if is_alone { error } else { error.within(options.name()) };
        let unit = Unit::generate(options).map_err(in_unit)?;
        for text in options.notes(&unit) {
            note(format_args!("note: {}: {text}", unit.name()));
        }
        let mut paths = Vec::new();
        for (name, text) in args.files(&unit) {
            paths.push(args.out.join(&name).display().to_string());
            staging.add(name, text);
        }
        summaries.push(summary(&unit, &paths));
        let mut report = manifest::of(&unit.hardware, &unit.name);
        report["files"] = json!(paths);
        reports.push(report);
    }
    staging.commit()?;
    let report = if is_alone { reports.remove(0) } else { json!({ "units": reports }) };
    output.print(&report, summaries.join("\n\n"))
}

/// Refuses a name that its language does not allow, and two units that would write the same file.
/// Names are compared in lower case, because some file systems ignore letter case.
fn check_names(requests: &[Options]) -> Result<(), Error> {
    requests.iter().try_for_each(Options::check_name)?;
    let cvfpu = requests.iter().filter(|options| options.hardware.adapter == Some(Adapter::Cvfpu));
    if let Some((first, second)) = cvfpu.map(Options::name).next_tuple() {
        return Err(Error::invalid(format!(
            "{first} and {second} would both write {}, whose name CVFPU fixes: build them into \
             separate folders, as with --name {first} --out {first}",
            Adapter::Cvfpu.file(Adapter::CVFPU_MODULES[1])
        )));
    }
    let files = requests.iter().flat_map(|options| {
        let (name, language) = (options.name().to_lowercase(), options.hardware.language);
        let wrappers = options.hardware.adapter.map(|adapter| adapter.modules(&name));
        let stems = wrappers
            .into_iter()
            .flatten()
            .chain([format!("{name}_tb"), options.hardware.unit_module(&name)]);
        stems.map(move |stem| (stem, language))
    });
    let Some((stem, language)) = files.duplicates_by(|(stem, _)| stem.clone()).next_back() else {
        return Ok(());
    };
    let cause = format!("two units would both write {stem}.{}", language.extension());
    Err(Error::invalid(format!("{cause}: give each its own name, or its own --out")))
}

/// Returns the text that `gen` prints for one unit: its method, timing, error, cost and files.
fn summary(Unit { name, hardware: unit }: &Unit, paths: &[String]) -> String {
    let quorad_hdl::Unit { options, proofs, .. } = unit;
    let mut text = Labelled(format!("{name}: {}", wording::title(unit)));
    // A slip in a formula's names shows as a port too many or too few.
    if let Some(formula) = options.formula.as_ref().filter(|formula| formula.inputs() != ["a"]) {
        text.row("inputs", formula.inputs().join(", "));
        text.row("results", formula.results().map(|result| &result.name).join(", "));
    }
    let formats = options.operand_formats().chain(options.result_formats());
    text.rows("format", formats.filter_map(wording::ocp_namesake).unique());
    let method = |proof| format!("{}: {}", wording::operation(proof, options), proof.summary);
    text.rows("method", proofs.iter().map(method).unique());
    let savings = proofs.iter().filter_map(|proof| Some(proof.saving?.to_string()));
    text.rows("table search", savings.unique());
    text.rows("latency", unit.timing_lines());
    text.row("table size", format!("{} bits", unit.table_bits));
    text.error_bound(unit);
    text.row("estimated", wording::estimates(unit));
    if options.language == Language::Vhdl {
        text.row(
            "checking",
            "`prove` and `verify` check this unit as Verilog, and do not read the VHDL",
        );
    }
    text.row("see also", format!("the datasheet, {name}.md, which explains these terms"));
    text.row("wrote", &paths[0]);
    text.rows("", &paths[1..]);
    text.0
}
