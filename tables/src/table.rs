//! A table: its layout, its contents and its proved error.

use crate::multipartite::{self, Multipartite};
use crate::polynomial::{self, Polynomial};
use crate::window::Errors;
use crate::{
    Column, Dyadic, Family, Function, Interval, MAX_INPUT_BITS, MAX_OUTPUT_BITS, Measure, Request,
    Segments, TableError,
};

/// The memories and arithmetic of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Design {
    /// The direct, linear and quadratic families.
    Polynomial(Polynomial),
    /// The multipartite family, but for operands so short that a direct table is smaller.
    Multipartite(Multipartite),
}

impl Design {
    fn bits(&self) -> u64 {
        match self {
            Self::Polynomial(design) => design.bits(),
            Self::Multipartite(design) => design.columns().map(Column::bits).sum(),
        }
    }
}

/// An approximation of a function by table look-up.
///
/// One from [`sketches`] has its widths but no contents, and its error is a promise. One from
/// [`fit`] is complete, and its error is proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    function: Function,
    family: Family,
    input_bits: u32,
    output_bits: u32,
    design: Design,
    errors: Errors,
    monotonic: bool,
    fitted: bool,
    uses_doubles: bool,
    plain: Option<Box<Table>>,
}

/// The layouts worth costing for a request. Empty if the family cannot
/// meet it within [`MAX_ENTRIES`](crate::MAX_ENTRIES).
pub fn sketches(request: &Request) -> Vec<Table> {
    let in_limits = (1..=MAX_INPUT_BITS).contains(&request.input_bits)
        && request.output_bits <= MAX_OUTPUT_BITS
        && request.window.lo < request.window.hi;
    // A monotonic table keeps between the exact results at the ends, so it must be able to meet them.
    let meets_the_ends = request.window.strictly_contains(&Interval::zero());
    if !in_limits || request.monotonic && !meets_the_ends {
        return Vec::new();
    }
    let polynomials = polynomial::sketches(request).into_iter().map(Design::Polynomial);
    let mut designs: Vec<Design> = polynomials.collect();
    if request.family == Family::Multipartite {
        let partitioned = multipartite::sketches(request).into_iter().map(Design::Multipartite);
        let direct = designs.pop();
        designs.extend(
            partitioned.filter(|d| direct.as_ref().is_none_or(|direct| d.bits() < direct.bits())),
        );
        designs.extend(direct.filter(|_| designs.is_empty()));
    }
    if request.is_searched() {
        designs = designs.into_iter().min_by_key(Design::bits).into_iter().collect();
    }
    let claim = Errors::claimed(request);
    let sketch = |design| Table::new(request, design, claim.clone(), request.monotonic, false);
    designs.into_iter().map(sketch).collect()
}

/// Fills in one of the request's [`sketches`], and proves an error within the one it promised.
///
/// A request for the smallest table or for unequal segments has one sketch, which is only where a
/// search starts: the result may have any layout.
pub fn fit(request: &Request, sketch: &Table) -> Result<Table, TableError> {
    let (sketched, searched) = match &sketch.design {
        Design::Polynomial(layout) => {
            let search = request.is_searched() && layout.horner.degree() > 0;
            let found = search.then(|| polynomial::search(request, layout)).flatten();
            (polynomial::fit(request, layout), Vec::from_iter(found))
        }
        Design::Multipartite(layout) => {
            let found = if request.smallest { multipartite::smallest(request) } else { Vec::new() };
            (multipartite::fit(request, &layout.partition), found)
        }
    };
    let best = searched.into_iter().fold(sketched, |best, found| match best {
        Ok(best) if best.design.bits() <= found.design.bits() => Ok(best),
        _ => Ok(found),
    })?;
    let unsearched = Request { smallest: false, segments: Segments::Equal, ..request.clone() };
    let plain =
        request.is_searched().then(|| fit(&unsearched, sketch).ok()).flatten().map(Box::new);
    let uses_doubles = best.uses_doubles;
    Ok(Table {
        plain,
        uses_doubles,
        ..Table::new(request, best.design, best.errors, best.monotonic, true)
    })
}

/// A design with its contents, proved to meet a request.
pub(crate) struct Fitted {
    design: Design,
    errors: Errors,
    monotonic: bool,
    uses_doubles: bool,
}

impl Fitted {
    /// From what was proved about each entry, and about their order.
    pub fn new(
        request: &Request,
        design: Design,
        each: Vec<Errors>,
        monotonic: bool,
        uses_doubles: bool,
    ) -> Result<Self, TableError> {
        if request.monotonic && !monotonic {
            return Err(TableError::NotMonotonic);
        }
        let errors = each.into_iter().reduce(|a, b| a.hull(&b)).expect("a table has entries");
        Ok(Self { design, errors: errors.checked(request)?, monotonic, uses_doubles })
    }
}

impl Table {
    fn new(
        request: &Request,
        design: Design,
        errors: Errors,
        monotonic: bool,
        fitted: bool,
    ) -> Self {
        let Request { function, family, input_bits, output_bits, .. } = *request;
        Self {
            function,
            family,
            input_bits,
            output_bits,
            design,
            errors,
            monotonic,
            fitted,
            uses_doubles: false,
            plain: None,
        }
    }

    /// The direct table with the least relative error for real operands that are cut to
    /// `index_bits`. For `1/x` each entry is the reciprocal of its segment's midpoint, rounded to
    /// nearest, as Das Sarma and Matula showed. `None` beyond the limits on sizes.
    pub fn direct(
        function: Function,
        index_bits: u32,
        output_bits: u32,
        compress: bool,
    ) -> Option<Self> {
        let request = Request {
            function,
            family: Family::Table,
            input_bits: MAX_INPUT_BITS,
            output_bits,
            measure: Measure::Relative,
            window: Interval::new(-Dyadic::one(), Dyadic::one()),
            multiplier: None,
            monotonic: false,
            smallest: compress,
            segments: Segments::Equal,
        };
        if index_bits > request.max_index_bits() || output_bits > MAX_OUTPUT_BITS {
            return None;
        }
        let design = Design::Polynomial(Polynomial::direct(&request, index_bits));
        fit(&request, &Self::new(&request, design, Errors::claimed(&request), false, false)).ok()
    }

    pub fn function(&self) -> Function {
        self.function
    }

    pub fn family(&self) -> Family {
        self.family
    }

    /// The operand's fraction bits.
    pub fn input_bits(&self) -> u32 {
        self.input_bits
    }

    /// The result's fraction bits.
    pub fn output_bits(&self) -> u32 {
        self.output_bits
    }

    pub fn design(&self) -> &Design {
        &self.design
    }

    /// For a table that was searched for: the one that the same request gives without a search.
    pub fn plain(&self) -> Option<&Table> {
        self.plain.as_deref()
    }

    pub fn is_sketch(&self) -> bool {
        !self.fitted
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
        let exact = self.function.range();
        let by_ratio = &exact * (Interval::one() + &self.errors.relative);
        let range = by_ratio.intersect(&(exact + &self.errors.absolute));
        let lsb = -(self.output_bits as i32);
        Interval::new(range.lo.ceil_to(lsb).max(0.into()), range.hi.floor_to(lsb))
    }

    /// Whether the result is proved never to move the wrong way between neighbouring operands,
    /// nor to pass the exact results at the two ends of the domain.
    pub fn is_monotonic(&self) -> bool {
        self.monotonic
    }

    /// Whether the error was bounded by comparing every case with the function in IEEE doubles and
    /// adding a margin of 2^-49 for their rounding, instead of in exact interval arithmetic.
    pub fn uses_doubles(&self) -> bool {
        self.uses_doubles
    }

    /// The bits of the constants that find an unequal segment. They are not in any memory.
    pub fn segment_map_bits(&self) -> u64 {
        match &self.design {
            Design::Polynomial(polynomial) => polynomial.segmentation.bits(),
            Design::Multipartite(_) => 0,
        }
    }

    /// Every stored bit, segment maps included. Constant leading bits are not stored.
    pub fn bits(&self) -> u64 {
        self.design.bits()
    }

    /// The segments, or for a multipartite table the words of all its memories.
    pub fn entries(&self) -> usize {
        match &self.design {
            Design::Polynomial(polynomial) => polynomial.segmentation.len(),
            Design::Multipartite(design) => design.columns().map(|column| column.entries).sum(),
        }
    }

    /// The absolute error by source. The sources do not peak together, so their sum contains
    /// [`absolute_error`](Self::absolute_error) but may be wider.
    pub fn budget(&self) -> Vec<(String, Interval)> {
        match &self.design {
            _ if self.is_sketch() => vec![("promised by the sketch".into(), self.absolute_error())],
            Design::Polynomial(polynomial) => polynomial.budget(self.function),
            Design::Multipartite(design) => design.budget(),
        }
    }

    /// One line on the function, the layout and the size.
    pub fn describe(&self) -> String {
        let layout = match &self.design {
            Design::Polynomial(polynomial) => polynomial.describe(),
            Design::Multipartite(design) => design.describe(),
        };
        let family = self.family.adjective();
        format!("{family} table of {}: {layout}, {} bits", self.function, self.bits())
    }

    /// The result for the operand `1.fraction`, doubled if `odd`, in units of `2^-output_bits`:
    /// bit for bit what the hardware gives.
    ///
    /// # Panics
    /// On a sketch, or if `fraction` has more than `input_bits` bits.
    pub fn evaluate(&self, fraction: u128, odd: bool) -> u64 {
        assert!(fraction >> self.input_bits == 0, "the fraction has too many bits");
        let operand = u128::from(odd && self.function.has_parity()) << self.input_bits | fraction;
        match &self.design {
            Design::Polynomial(polynomial) => polynomial.evaluate(operand),
            Design::Multipartite(design) => design.evaluate(operand),
        }
    }
}
