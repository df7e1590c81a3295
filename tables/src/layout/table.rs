//! Defines the layout of a whole table of any family: its memories and arithmetic, and the error
//! bound that it is meant to meet. The planner costs many layouts, and fits contents to only a few.
//! A *column* is one stored number for each entry, such as every segment's `c1`.

use itertools::Itertools;

use super::column::ColumnLayout;
use super::multipartite::MultipartiteLayout;
use super::polynomial::PolynomialLayout;
use crate::exact::Interval;
use crate::kernel::Kernel;
use crate::spec::{ErrorBounds, Family, TableRequest};

/// The memories and arithmetic of a table.
#[derive(Clone, Debug)]
pub enum TableDesign {
    /// The direct and the polynomial families.
    Polynomial(PolynomialLayout),
    /// The multipartite family. A request for it gets a direct table instead if that is smaller.
    Multipartite(MultipartiteLayout),
}

/// A table without its contents: enough to build and cost its datapath, but not to evaluate it.
///
/// Its errors are a promise that fitting has yet to keep, unless it is the layout of a fitted
/// table.
#[derive(Clone, Debug)]
pub struct TableLayout {
    pub(crate) request: TableRequest,
    pub(crate) design: TableDesign,
    pub(crate) errors: ErrorBounds,
}

/// A column with the name that formulas give it, such as `c1` or `offset2`.
pub struct NamedColumn<'t> {
    pub name: String,
    /// The column counts units of `2^-fraction_bits`.
    pub fraction_bits: u32,
    pub layout: &'t ColumnLayout,
    /// Whether it has one entry for each segment; a multipartite table's offsets have not.
    pub per_segment: bool,
    /// Its index among the table's columns.
    pub(crate) index: usize,
}

impl TableDesign {
    fn columns(&self) -> &[ColumnLayout] {
        match self {
            Self::Polynomial(design) => &design.columns,
            Self::Multipartite(design) => &design.columns,
        }
    }
}

impl TableLayout {
    /// A design that promises to meet `request`.
    pub(crate) fn new(request: &TableRequest, design: TableDesign) -> Self {
        Self { request: request.clone(), design, errors: ErrorBounds::promised(request) }
    }

    pub fn kernel(&self) -> Kernel {
        self.request.kernel
    }

    pub fn family(&self) -> Family {
        self.request.family
    }

    /// The operand's fraction bits.
    pub fn input_bits(&self) -> u32 {
        self.request.input_bits
    }

    /// The result's fraction bits.
    pub fn output_bits(&self) -> u32 {
        self.request.output_bits
    }

    pub fn design(&self) -> &TableDesign {
        &self.design
    }

    /// Whether it is a quadratic that squares its offset while the memories are read.
    pub fn has_squarer(&self) -> bool {
        matches!(&self.design, TableDesign::Polynomial(design) if design.scheme.square_bits.is_some())
    }

    /// Encloses `result - exact` for every operand.
    pub fn absolute_error(&self) -> Interval {
        self.errors.absolute.clone()
    }

    /// Encloses `(result - exact) / exact` for every operand.
    pub fn relative_error(&self) -> Interval {
        self.errors.relative.clone()
    }

    /// Encloses every result.
    pub fn result_range(&self) -> Interval {
        let exact = self.kernel().range();
        let by_ratio = &exact * (Interval::one() + &self.errors.relative);
        let range = by_ratio.intersect(&(exact + &self.errors.absolute));
        let lsb = -(self.output_bits() as i32);
        Interval::new(range.lo.ceil_to(lsb).max(0.into()), range.hi.floor_to(lsb))
    }

    /// Returns how many bits are stored, with the segment map. Constant leading bits are not
    /// stored.
    pub fn bits(&self) -> u64 {
        self.design.columns().iter().map(ColumnLayout::bits).sum::<u64>() + self.segment_map_bits()
    }

    /// The bits of the constants that find an unequal segment. They are not in any memory.
    pub fn segment_map_bits(&self) -> u64 {
        let TableDesign::Polynomial(design) = &self.design else { return 0 };
        design.segmentation.bits()
    }

    /// Returns the number of segments, or for a multipartite table the words in all its memories.
    pub fn entries(&self) -> usize {
        match &self.design {
            TableDesign::Polynomial(design) => design.segmentation.len(),
            TableDesign::Multipartite(design) => {
                design.columns.iter().map(|column| column.entries).sum()
            }
        }
    }

    /// Everything that the table looks up: `c0`, `c1` and so on, or `initial`, `offset1` and so on.
    pub fn columns(&self) -> Vec<NamedColumn<'_>> {
        let named = |(index, layout): (usize, _)| {
            let (name, fraction_bits, per_segment) = match &self.design {
                TableDesign::Polynomial(design) => {
                    (format!("c{index}"), design.scheme.steps[index].coefficient_bits, true)
                }
                TableDesign::Multipartite(design) => {
                    let name = if index == 0 { "initial".into() } else { format!("offset{index}") };
                    (name, design.partition.sum_bits, index == 0)
                }
            };
            NamedColumn { name, fraction_bits, layout, per_segment, index }
        };
        self.design.columns().iter().enumerate().map(named).collect()
    }

    /// One line on the function, the layout and the size.
    pub fn describe(&self) -> String {
        let layout = match &self.design {
            TableDesign::Polynomial(design) => {
                let unequal = if design.segmentation.runs.len() > 1 { " unequal" } else { "" };
                let widths = design.columns.iter().map(ColumnLayout::describe).join("+");
                let squarer = if self.has_squarer() { " and a squarer" } else { "" };
                format!("{}{unequal} segments of {widths} bits{squarer}", self.entries())
            }
            TableDesign::Multipartite(design) => {
                let shape =
                    |column: &ColumnLayout| format!("{}x{}", column.entries, column.describe());
                let offsets = design.columns[1..].iter().map(shape).join(" + ");
                format!("{} initial values and {offsets} offsets", shape(&design.columns[0]))
            }
        };
        let family = self.family().adjective();
        format!("{family} table of {}: {layout}, {} bits", self.kernel(), self.bits())
    }
}
