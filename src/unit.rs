//! A generated unit, and the files that go with it.

use crate::staging::Staging;
use crate::{Error, Options, UnitBlock, datasheet, manifest};
use quorad_sim::Outcome;
use quorad_sim::operands::Samples;
use quorad_sim::reference::Reference;
use std::fmt;
use std::path::{Path, PathBuf};

/// How many operations a test bench runs.
const BENCH_VECTORS: usize = 256;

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
        let name = options.name();
        quorad_hdl::check_module_name(&name)?;
        let hardware = quorad_hdl::generate(&options.0.options)?;
        options.0.origin.iter().try_for_each(|origin| origin.check_ports(&hardware))?;
        Ok(Self { name, hardware })
    }

    /// The module's name.
    pub fn name(&self) -> &str {
        &self.name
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

    /// No finite result in range is further from the exact one, in units of the exact one's last
    /// place. It is proved, but for `frecps` and `frsqrts`, where it is the specification's.
    pub fn error_bound_ulp(&self) -> f64 {
        self.hardware.error_bound_ulp
    }

    /// The module, in Verilog-2005.
    pub fn verilog(&self) -> String {
        quorad_hdl::verilog(&self.hardware, &self.name)
    }

    /// The unit as a block for a rust-hdl design. Fails if the type's widths are not the unit's.
    pub fn block<const A: usize, const Y: usize, const TAG: usize, const FMT: usize>(
        &self,
    ) -> Result<UnitBlock<A, Y, TAG, FMT>, Error> {
        Ok(UnitBlock::new(&self.hardware)?)
    }

    /// Writes the module, its manifest, datasheet, test bench and FuseSoC core file to a folder,
    /// which is created if need be, and returns their paths. If any cannot be written, none is.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<Vec<PathBuf>, Error> {
        let mut staging = Staging::new(folder.as_ref())?;
        self.files().into_iter().for_each(|(name, text)| staging.add(name, text));
        staging.commit()
    }

    /// Each file's name and text.
    pub(crate) fn files(&self) -> Vec<(String, String)> {
        let Self { name, hardware } = self;
        vec![
            (format!("{name}.v"), self.verilog()),
            (format!("{name}.json"), format!("{:#}\n", manifest::of(self))),
            (format!("{name}.md"), datasheet::of(self)),
            (format!("{name}_tb.v"), self.testbench()),
            (format!("{name}.core"), quorad_hdl::fusesoc_core(&hardware, name)),
        ]
    }

    /// The bench holds each result between two ends, so it takes the cases where one range does.
    fn testbench(&self) -> String {
        let options = &self.hardware.options;
        let (samples, reference) = (Samples::new(options, 1), Reference::new(options));
        let vectors = (0..).map(|index| samples.case(index)).filter_map(|case| {
            let expected = reference.expect(&case);
            let [range] = &expected.ranges()[..] else { return None };
            let ends = [*range.start(), *range.end()];
            Some((case, ends.map(|y| Outcome { y, flags: expected.flags() }).to_vec()))
        });
        let vectors: Vec<_> = vectors.take(BENCH_VECTORS).collect();
        quorad_sim::testbench(&self.hardware, &self.name, &vectors)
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
