//! Defines the library's `Unit`, which is one generated hardware module. It wraps the hardware that
//! `quorad_hdl` generates and gives it a name. Its methods report its timing and cost, evaluate it,
//! check it and write its files.

use crate::evaluation::row_cases;
use crate::manifest::{self, ListedPort};
use crate::staging::Staging;
use crate::{Check, Error, Estimates, Evaluation, Operands, Options, Verification, datasheet};
use crate::{NumberPort, PortDirection, UnitBlock, UnitPort};
use itertools::Itertools;
use quorad_hdl::{Area, Language, Signature};
use quorad_sim::{BatchEngine, Engine};
use std::fmt;
use std::path::{Path, PathBuf};

/// A planned, proved and scheduled unit.
#[derive(Clone)]
pub struct Unit {
    pub(crate) name: String,
    pub(crate) hardware: quorad_hdl::Unit,
}

impl Unit {
    /// Builds the unit, or says which option would make it possible. The same options always give
    /// the same unit.
    pub fn generate(options: &Options) -> Result<Self, Error> {
        options.check_name()?;
        // Verilator refuses a top module that has the name of one of its ports.
        let name = options.name();
        let (lower, asked) = (name.to_ascii_lowercase(), &options.hardware);
        let is_input = (0..asked.operand_ports()).any(|at| asked.operand_name(at) == lower);
        let port = if is_input {
            Some("an input")
        } else {
            asked.result_position(&lower).map(|_| "a result")
        };
        if let Some(port) = port {
            let owner = if asked.formula.is_some() { "formula" } else { "unit" };
            return Err(Error::invalid(format!(
                "{name} is {port} of the {owner}: use another --name, such as {name}_unit"
            )));
        }
        let hardware = quorad_hdl::generate(&options.hardware)?;
        // If the options came from a stored manifest, the unit must keep that manifest's ports.
        options.origin.iter().try_for_each(|origin| origin.check_ports(&hardware))?;
        Ok(Self { name, hardware })
    }

    /// The name of the unit's files. Its module has this name too, unless an adapter takes it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name of the module in [`Self::verilog`]. It is [`Self::name`] with `_unit` added if the unit
    /// has an adapter that takes that name for its wrapper, as `amd-nonblocking` does.
    pub fn module_name(&self) -> String {
        self.hardware.options.unit_module(&self.name)
    }

    /// The most cycles from taking an operation to showing its result.
    pub fn latency(&self) -> u32 {
        self.hardware.latency
    }

    /// The most cycles from taking one operation to being able to take the next.
    pub fn interval(&self) -> u32 {
        self.hardware.interval
    }

    /// The bits that the tables in its Verilog hold, without padding.
    pub fn table_bits(&self) -> u64 {
        self.hardware.table_bits
    }

    /// A bound on the error of every finite result in range, in units of the exact result's last
    /// place. It is proved, except for the instructions `frecps` and `frsqrts`, where it comes from
    /// their specification. It does not apply to a result that is within `--abs-error`.
    pub fn error_bound_ulp(&self) -> f64 {
        self.hardware.error_bound_ulp
    }

    /// The module's ports, in order, from the clock on.
    ///
    /// ```
    /// let unit = quorad::Unit::generate(&"--op sqrt --format binary16".parse()?)?;
    /// let y = unit.ports().into_iter().find(|port| port.name == "y").unwrap();
    /// assert_eq!((y.direction, y.width), (quorad::PortDirection::Output, 16));
    /// # Ok::<(), quorad::Error>(())
    /// ```
    pub fn ports(&self) -> Vec<UnitPort> {
        let public = |ListedPort { name, dir, width }| {
            let direction =
                if dir == "input" { PortDirection::Input } else { PortDirection::Output };
            UnitPort { name, direction, width }
        };
        manifest::ports(&self.hardware).into_iter().map(public).collect()
    }

    /// Its operands, in the order in which [`Operands::new`] takes them.
    pub fn inputs(&self) -> Vec<NumberPort> {
        Signature::of_function(&self.hardware.options).operands().map(NumberPort::new).collect()
    }

    /// Its results, in the order of [`Evaluation::results`].
    pub fn results(&self) -> Vec<NumberPort> {
        Signature::of_function(&self.hardware.options).results().map(NumberPort::new).collect()
    }

    /// Makes the operands of one operation from bit patterns that are given by name, in any order.
    /// Fails unless the names are those of the first [`Self::inputs`], each once.
    ///
    /// ```
    /// let options = "--function 'sum = u + v; gap = u - v' --format binary32".parse()?;
    /// let unit = quorad::Unit::generate(&options)?;
    /// let operands = unit.named_operands([("v", 1f32.to_bits()), ("u", 3f32.to_bits())])?;
    /// let evaluations = unit.eval([operands])?;
    /// assert_eq!(unit.named_result(&evaluations[0], "gap")?, 2f32.to_bits().into());
    /// # Ok::<(), quorad::Error>(())
    /// ```
    pub fn named_operands<'n>(
        &self,
        operands: impl IntoIterator<Item = (&'n str, impl Into<u128>)>,
    ) -> Result<Operands, Error> {
        let options = &self.hardware.options;
        let placed =
            |(name, bits): (&str, _)| (options.operand_position(&name.to_ascii_lowercase()), bits);
        let (positions, values): (Vec<_>, Vec<_>) =
            operands.into_iter().map(placed).sorted_by_key(|(position, _)| *position).unzip();
        let is_enough = options.ops.iter().any(|&op| options.operand_count(op) == values.len());
        if is_enough && positions.into_iter().eq((0..values.len()).map(Some)) {
            return Ok(Operands::new(values));
        }
        let names = self.inputs().into_iter().map(|input| input.name).join(", ");
        Err(Error::invalid(format!("name each operand once: the unit has {names}")))
    }

    /// Returns the bit pattern of the result of this name, from one of this unit's evaluations.
    pub fn named_result(&self, evaluation: &Evaluation, name: &str) -> Result<u128, Error> {
        let position = self.hardware.options.result_position(&name.to_ascii_lowercase());
        position.and_then(|at| evaluation.results().get(at).copied()).ok_or_else(|| {
            let names = self.results().into_iter().map(|result| result.name).join(", ");
            Error::invalid(format!("the unit has no result {name:?}, only {names}"))
        })
    }

    /// Its size and clock, as the model of its target estimates them.
    ///
    /// ```
    /// let unit = quorad::Unit::generate(&"--op recip --format binary16 --mhz 100".parse()?)?;
    /// assert!(unit.estimates().mhz >= 100.0);
    /// # Ok::<(), quorad::Error>(())
    /// ```
    pub fn estimates(&self) -> Estimates {
        let Area { luts, ffs, dsps, brams } = self.hardware.area;
        Estimates { luts, ffs, dsps, brams, mhz: self.hardware.mhz }
    }

    /// Returns the hardware's exact output for each operation. Each call first compiles the unit,
    /// so give it many operations at once. Fails if an operand is too wide for its format, or if
    /// the unit lacks the operation, format or rounding mode that is named. A row unit, such as
    /// softmax, needs [`Self::eval_rows`].
    ///
    /// ```
    /// use quorad::{Operands, Unit};
    ///
    /// let unit = Unit::generate(&"--op div --format binary32".parse()?)?;
    /// let results = unit.eval([Operands::binary(1f32.to_bits(), 3f32.to_bits())])?;
    /// assert_eq!(f32::from_bits(results[0].y as u32), 1.0 / 3.0);
    /// assert_eq!(results[0].flags, Some(0b00001)); // inexact
    /// # Ok::<(), quorad::Error>(())
    /// ```
    pub fn eval(
        &self,
        operations: impl IntoIterator<Item = Operands>,
    ) -> Result<Vec<Evaluation>, Error> {
        let options = &self.hardware.options;
        if options.row_op().is_some() {
            let op = options.ops[0];
            return Err(Error::invalid(format!("{op} works on whole rows: use Unit::eval_rows")));
        }
        let cases = operations.into_iter().enumerate().map(|(index, operands)| {
            operands.case(options).map_err(|error| error.within(format!("operation {index}")))
        });
        let (cases, mut outcomes) = (cases.collect::<Result<Vec<_>, _>>()?, Vec::new());
        BatchEngine::new(&self.hardware).run(&cases, &mut outcomes)?;
        Ok(outcomes.into_iter().map(|outcome| Evaluation::new(outcome, options)).collect())
    }

    /// Returns the hardware's exact output for each row of softmax, RMSNorm or LayerNorm. A row is the
    /// bit patterns of its elements. Fails if a row is longer than `--row`, if its length is not a
    /// multiple of `--lanes`, or if an element is too wide for its format.
    ///
    /// ```
    /// let unit = quorad::Unit::generate(&"--op softmax --format bfloat16 --row 8".parse()?)?;
    /// let rows = unit.eval_rows([vec![0x3f80u16, 0x3f80], vec![0x4000]])?; // [1, 1] and [2]
    /// assert_eq!(rows, [vec![0x3f00, 0x3f00], vec![0x3f80]]); // [0.5, 0.5] and [1]
    /// # Ok::<(), quorad::Error>(())
    /// ```
    pub fn eval_rows(
        &self,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<u128>>>,
    ) -> Result<Vec<Vec<u128>>, Error> {
        let options = &self.hardware.options;
        if options.row_op().is_none() {
            let cause = "only softmax, rmsnorm and layernorm work on rows";
            return Err(Error::invalid(format!("{cause}: use Unit::eval")));
        }
        let (mut engine, mut outcomes) = (BatchEngine::new(&self.hardware), Vec::new());
        let mut results = Vec::new();
        for (index, row) in rows.into_iter().enumerate() {
            let cases = row_cases(row.into_iter().map(Into::into).collect(), options);
            engine.run(
                &cases.map_err(|error| error.within(format!("row {index}")))?,
                &mut outcomes,
            )?;
            results.push(outcomes.iter().map(|outcome| outcome.results[0]).collect());
        }
        Ok(results)
    }

    /// Checks the unit against exact arithmetic, in parallel, as `quorad verify` does. A wrong
    /// result is an error of the kind [`CheckFailed`](crate::ErrorKind::CheckFailed).
    ///
    /// ```
    /// use quorad::{Check, Unit};
    ///
    /// let unit = Unit::generate(&"--op rsqrt --format binary16 --accuracy faithful".parse()?)?;
    /// let seen = unit.verify(Check::exhaustive())?;
    /// assert_eq!(seen.checked, 1 << 16);
    /// assert!(seen.max_error_ulp <= unit.error_bound_ulp());
    /// # Ok::<(), quorad::Error>(())
    /// ```
    pub fn verify(&self, check: Check) -> Result<Verification, Error> {
        check.run(&self.hardware)
    }

    /// The module, in Verilog-2005.
    pub fn verilog(&self) -> String {
        quorad_hdl::verilog(&self.hardware, &self.name)
    }

    /// Returns the module as an entity in VHDL-93. Fails if the unit's name is not valid in VHDL.
    /// Under `--language vhdl`, [`Self::generate`] has already checked that.
    ///
    /// ```
    /// let unit = quorad::Unit::generate(&"--op sqrt --format e4m3".parse()?)?;
    /// assert!(unit.vhdl()?.contains("entity sqrt_e4m3 is"));
    /// # Ok::<(), quorad::Error>(())
    /// ```
    pub fn vhdl(&self) -> Result<String, Error> {
        quorad_hdl::check_entity_name(&self.name)?;
        Ok(quorad_hdl::vhdl(&self.hardware, &self.name))
    }

    /// Returns the unit as a block for a rust-hdl design. The parameters are the widths of the
    /// operand, the result, the tag and `fmt`, with 1 for a port that the unit lacks. Fails if they
    /// do not match the unit's ports.
    pub fn block<const A: usize, const Y: usize, const TAG: usize, const FMT: usize>(
        &self,
    ) -> Result<UnitBlock<A, Y, TAG, FMT>, Error> {
        self.block_with()
    }

    /// Works as [`Self::block`] does, but also takes the widths of `op` and `b`. Use it if `op` has
    /// more than 2 bits, as it has with `rem`, whose code is 4, or if `b` and `a` differ in width.
    ///
    /// ```
    /// let unit = quorad::Unit::generate(&"--op div,rem --format s8 --remainder".parse()?)?;
    /// let divider: quorad::UnitBlock<8, 8, 1, 1, 3> = unit.block_with()?;
    /// # Ok::<(), quorad::Error>(())
    /// ```
    pub fn block_with<
        const A: usize,
        const Y: usize,
        const TAG: usize,
        const FMT: usize,
        const OP: usize,
        const B: usize,
    >(
        &self,
    ) -> Result<UnitBlock<A, Y, TAG, FMT, OP, B>, Error> {
        self.block_with_lanes()
    }

    /// Works as [`Self::block_with`] does, but also takes the width of `flags`. Use it for a unit
    /// with several lanes (parallel copies of the arithmetic), whose `flags` has 5 bits for each.
    /// Every width is that of the whole port.
    pub fn block_with_lanes<
        const A: usize,
        const Y: usize,
        const TAG: usize,
        const FMT: usize,
        const OP: usize,
        const B: usize,
        const FLAGS: usize,
    >(
        &self,
    ) -> Result<UnitBlock<A, Y, TAG, FMT, OP, B, FLAGS>, Error> {
        Ok(UnitBlock::new(&self.hardware)?)
    }

    /// Writes the module, its manifest, datasheet, test bench and FuseSoC core file to a folder,
    /// which is created if need be, and returns their paths. If any cannot be written, none is.
    ///
    /// It fails rather than replace a file that quorad did not write, or that was edited since. To
    /// tell which, it keeps checksums in the folder's `.quorad.sha256`. If a file has none there
    /// but its text says that quorad generated it, its old text is kept as `FILE.orig`, with a note
    /// on standard error.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<Vec<PathBuf>, Error> {
        self.write_files(folder.as_ref(), false)
    }

    /// As [`Self::write`], but replaces any file that is in the way, as `quorad gen --force` does.
    pub fn force_write(&self, folder: impl AsRef<Path>) -> Result<Vec<PathBuf>, Error> {
        self.write_files(folder.as_ref(), true)
    }

    fn write_files(&self, folder: &Path, force: bool) -> Result<Vec<PathBuf>, Error> {
        let mut staging = Staging::new(folder, force)?;
        for (name, text) in self.files() {
            staging.add(name, text);
        }
        staging.commit()
    }

    /// Returns the name and the text of each file that `write` writes.
    pub(crate) fn files(&self) -> Vec<(String, String)> {
        let Self { name, hardware } = self;
        let language = hardware.options.language;
        let extension = language.extension();
        let files = [
            (format!("{}.{extension}", self.module_name()), self.module(language)),
            (format!("{name}.json"), format!("{:#}\n", manifest::of(hardware, name))),
            (format!("{name}.md"), datasheet::of(hardware, name)),
            (format!("{name}_tb.{extension}"), self.testbench(language)),
            (format!("{name}.core"), quorad_hdl::fusesoc_core(hardware, name)),
        ];
        files.into_iter().chain(quorad_hdl::adapter_files(hardware, name)).collect()
    }

    /// Returns the module's text in this language, without checking its name.
    pub(crate) fn module(&self, language: Language) -> String {
        match language {
            Language::Verilog => self.verilog(),
            Language::Vhdl => quorad_hdl::vhdl(&self.hardware, &self.name),
        }
    }

    /// Writes a self-checking test bench from sampled cases.
    pub(crate) fn testbench(&self, language: Language) -> String {
        let bench = match language {
            Language::Verilog => quorad_sim::testbench,
            Language::Vhdl => quorad_sim::vhdl_testbench,
        };
        bench(&self.hardware, &self.name, &quorad_sim::bench_vectors(&self.hardware))
    }
}

impl fmt::Debug for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let options = self.hardware.options.command_line();
        f.debug_struct("Unit")
            .field("name", &self.name)
            .field("options", &options)
            .finish_non_exhaustive()
    }
}
