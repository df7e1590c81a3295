//! Judges the outcomes of any formula by MPFR's enclosure of each result, and by the documented
//! rules for rounding, special values and flags. It shares nothing with the reference.

use crate::reference::Oracle;
use itertools::Itertools;
use num_bigint::BigInt;
use quorad_hdl::syntax::{Infix, Tree};
use quorad_hdl::{Accuracy, Format, Mode, Options, Subnormals};
use quorad_sim::reference::flag::{ALL, DIVIDE_BY_ZERO, INEXACT, INVALID, OVERFLOW, UNDERFLOW};
use quorad_sim::{Case, Outcome};
use quorad_tables::Dyadic;
use std::sync::LazyLock;

static ORACLE: LazyLock<Oracle> = LazyLock::new(|| Oracle::build("formulas/oracle.c"));

/// A port's number, or an end of an enclosure. The `bool` of all but a NaN is its sign bit.
#[derive(Clone, Debug, PartialEq)]
pub enum Number {
    Finite(bool, Dyadic),
    Infinite(bool),
    Nan { signalling: bool },
}

/// What MPFR knows of one result in one case.
pub struct Enclosed {
    /// The ends, unless it found no enclosure.
    ends: Option<[Number; 2]>,
    /// The inputs that occur in the result's formula.
    inputs: Vec<Number>,
    pub format: Format,
}

/// Writes a tree in the prefix form that the oracle reads.
fn prefix(tree: &Tree) -> String {
    let root = match tree {
        Tree::Input(position) => &format!("${position}"),
        Tree::Pi => "pi",
        Tree::Literal(literal) => &format!("{}e{}", literal.digits, literal.exponent),
        Tree::Negation(_) => "neg",
        Tree::Call(builtin, _) => builtin.name(),
        Tree::If(comparison, _) => comparison.symbol(),
        Tree::Binary(Infix::Add, _) => "+",
        Tree::Binary(Infix::Subtract, _) => "-",
        Tree::Binary(Infix::Multiply, _) => "*",
        Tree::Binary(Infix::Divide, _) => "/",
        Tree::Binary(operator, _) => operator.call_name().unwrap(),
    };
    [root.to_owned()].into_iter().chain(tree.operands().iter().map(prefix)).join(" ")
}

/// The largest finite rank of a sign.
fn largest(format: Format, negative: bool) -> u128 {
    match format {
        Format::Float(float) => float.largest(),
        Format::Fixed(_) if format.is_signed() => format.mask() / 2 + u128::from(negative),
        Format::Fixed(_) => format.mask() * u128::from(!negative),
    }
}

/// The rank of a float's smallest normal number. Fixed point has no rank below its 0.
fn normal(format: Format) -> u128 {
    if let Format::Float(float) = format { 1 << float.fraction_bits } else { 0 }
}

impl Number {
    fn decode(format: Format, bits: u128, subnormals: Subnormals) -> Self {
        let (negative, rank) = format.decode(bits);
        match rank.saturating_sub(largest(format, negative)) {
            0 if subnormals == Subnormals::Flush && rank < normal(format) => {
                Self::Finite(negative, Dyadic::zero())
            }
            0 => Self::Finite(negative, format.magnitude(rank)),
            1 if format.has_infinity() => Self::Infinite(negative),
            _ => Self::Nan { signalling: rank & (normal(format) / 2) == 0 },
        }
    }

    /// Writes it as the oracle reads it.
    fn text(&self) -> String {
        let sign = |negative: &bool| if *negative { "-" } else { "" };
        match self {
            Self::Finite(negative, magnitude) => {
                let lsb = magnitude.lsb().unwrap_or(0);
                format!("{}0x{:x}p{lsb}", sign(negative), magnitude.units(lsb))
            }
            Self::Infinite(negative) => format!("{}inf", sign(negative)),
            Self::Nan { .. } => "nan".to_owned(),
        }
    }

    /// Reads what the oracle prints: a sign, and then `inf`, `nan` or `INTEGERpEXPONENT`.
    fn parse(word: &str) -> Self {
        match (word.starts_with('-'), word[1..].split_once('p')) {
            (negative, Some((integer, exponent))) => {
                let integer: BigInt = integer.parse().unwrap();
                Self::Finite(negative, Dyadic::new(integer, exponent.parse().unwrap()))
            }
            (negative, None) if word.ends_with("inf") => Self::Infinite(negative),
            _ => Self::Nan { signalling: false },
        }
    }

    /// Its sign bit and its magnitude, where an infinite end stands for a number beyond any format.
    fn bound(&self) -> (bool, Dyadic) {
        match self {
            Self::Finite(negative, magnitude) => (*negative, magnitude.clone()),
            Self::Infinite(negative) => (*negative, Dyadic::pow2(20_000)),
            Self::Nan { .. } => panic!("only both ends are NaNs"),
        }
    }
}

fn signed((negative, magnitude): &(bool, Dyadic)) -> Dyadic {
    if *negative { -magnitude } else { magnitude.clone() }
}

/// Asks MPFR for each result of each case. All cases are of one operation and format.
pub fn enclosures(options: &Options, cases: &[Case]) -> Vec<Vec<Enclosed>> {
    let decoded = |case: &Case| {
        let numbers = case.numbers(options);
        numbers.map(|(bits, format)| Number::decode(format, bits, options.subnormals)).collect_vec()
    };
    let inputs = cases.iter().map(decoded).collect_vec();
    let lines = inputs.iter().map(|all| all.iter().map(Number::text).join(" ") + "\n").join("");
    let mut all = cases.iter().map(|_| Vec::new()).collect_vec();
    for (at, result) in options.formula_of(cases[0].op).unwrap().results().enumerate() {
        let answers = ORACLE.run(prefix(&result.tree).split(' '), &lines);
        for ((results, inputs), answer) in all.iter_mut().zip(&inputs).zip_eq(answers.lines()) {
            let read = (0..inputs.len()).filter(|&position| result.tree.reads(position));
            let read = read.map(|position| inputs[position].clone()).collect();
            results.push(Enclosed::parse(answer, read, cases[0].result_format(options, at)));
        }
    }
    all
}

/// Writes an operand as an oracle reads it.
pub fn oracle_text(format: Format, bits: u128, options: &Options) -> String {
    Number::decode(format, bits, options.subnormals).text()
}

impl Enclosed {
    /// Reads a line that an oracle has printed.
    pub fn parse(answer: &str, inputs: Vec<Number>, format: Format) -> Self {
        let ends = answer.split_once(' ').map(|(low, high)| [low, high].map(Number::parse));
        Self { ends, inputs, format }
    }

    /// Numbers the results in their order, with -0 below +0 and any infinity at the end.
    fn place(&self, negative: bool, rank: u128) -> i128 {
        if negative { -(rank as i128) - i128::from(self.format.is_float()) } else { rank as i128 }
    }

    /// Returns the rank below a magnitude and the one above, either of which may be one past the
    /// largest.
    fn neighbours(&self, (negative, magnitude): &(bool, Dyadic)) -> [u128; 2] {
        let past = largest(self.format, *negative) + 1;
        let below = self.format.rank_of(magnitude).unwrap_or(past).min(past);
        [below, past.min(below + u128::from(self.format.magnitude(below) != *magnitude))]
    }

    /// Returns the place to which an end rounds. `is_high` says which way a tie goes.
    fn rounded(&self, options: &Options, end: &(bool, Dyadic), mode: Mode, is_high: bool) -> i128 {
        let (format, negative, [below, above]) = (self.format, end.0, self.neighbours(end));
        let twice_middle = &format.magnitude(below) + &format.magnitude(above);
        let rank = match mode {
            Mode::Rne | Mode::Rmm if end.1.scaled(1) > twice_middle => above,
            Mode::Rne if end.1.scaled(1) == twice_middle && below % 2 == 1 => above,
            Mode::Rmm if end.1.scaled(1) == twice_middle => above,
            Mode::Rup | Mode::Rdn if negative == (mode == Mode::Rdn) => above,
            Mode::Rne | Mode::Rmm => below,
            _ => below.min(largest(format, negative)),
        };
        let most = largest(format, negative) + u128::from(!options.saturates(format));
        // A number that rounds up to the smallest normal one may still be flushed.
        let is_inner = negative == is_high;
        let is_tiny = (if is_inner { below } else { rank }) < normal(format);
        let is_flushed = options.subnormals == Subnormals::Flush && is_tiny;
        self.place(negative, if is_flushed { 0 } else { rank.min(most) })
    }

    /// Returns the enclosure's ends, each moved outward by the tolerance of an `Nbits` accuracy.
    fn loosened(&self, options: &Options) -> Option<[(bool, Dyadic); 2]> {
        let ends = self.ends.as_ref()?.each_ref().map(Number::bound);
        let Accuracy::Bits(bits) = options.accuracy else { return Some(ends) };
        Some([0, 1].map(|at| {
            let (negative, magnitude) = &ends[at];
            let change = magnitude.scaled(-(bits as i32));
            (
                *negative,
                if *negative == (at == 0) { magnitude + &change } else { magnitude - &change },
            )
        }))
    }

    fn has_input(&self, test: impl Fn(&Number) -> bool) -> bool {
        self.inputs.iter().any(test)
    }

    /// Returns the one encoding and the flags of a result that is a NaN or an infinity.
    fn special(&self, options: &Options) -> Option<(u128, u8)> {
        let format = self.format;
        let has_nan = self.has_input(|input| matches!(input, Number::Nan { .. }));
        let signals = self.has_input(|input| *input == Number::Nan { signalling: true });
        let nan = (largest(format, false) + 1) | (normal(format) / 2);
        let largest_of = |negative| format.encode(negative, largest(format, negative)).unwrap();
        let (y, flags) = match &self.ends {
            ends if signals || matches!(ends, Some([Number::Nan { .. }, _])) => {
                let y = match format {
                    _ if format.has_nan() => nan,
                    Format::Float(_) => format.encode(true, 0).unwrap(),
                    Format::Fixed(_) => largest_of(false) * u128::from(has_nan),
                };
                (y, u8::from(signals || !has_nan) * INVALID)
            }
            &Some([Number::Infinite(negative), Number::Infinite(other)]) if negative == other => {
                let y = match format.has_infinity() {
                    _ if options.saturates(format) => largest_of(negative),
                    true => largest_of(negative) + 1,
                    false => nan,
                };
                let is_pole = !self.has_input(|input| !matches!(input, Number::Finite(..)));
                (y, u8::from(is_pole) * DIVIDE_BY_ZERO)
            }
            _ => return None,
        };
        Some((y, if format.is_integer() { INVALID } else { flags }))
    }

    /// Whether the enclosure is so narrow that it holds at most one number of the format.
    pub fn is_settled(&self, options: &Options) -> bool {
        let Some(ends) = &self.ends else { return false };
        self.special(options).is_some() || {
            let [low, high] = ends.each_ref().map(Number::bound);
            self.rounded(options, &high, Mode::Rdn, false)
                <= self.rounded(options, &low, Mode::Rup, true)
        }
    }

    /// Whether `y` is right for some number in the enclosure.
    pub fn admits(&self, options: &Options, mode: Mode, y: u128) -> bool {
        if let Some((special, _)) = self.special(options) {
            return y == special;
        }
        let (Some([low, high]), format) = (self.loosened(options), self.format) else {
            return true;
        };
        let modes =
            if options.accuracy == Accuracy::Correct { [mode; 2] } else { [Mode::Rdn, Mode::Rup] };
        let places = self.rounded(options, &low, modes[0], false)
            ..=self.rounded(options, &high, modes[1], true);
        let (negative, rank) = format.decode(y);
        let value = match Number::decode(format, y, Subnormals::Keep) {
            Number::Finite(negative, magnitude) => signed(&(negative, magnitude)),
            // An enclosure with an infinite end may hold a pole, which is infinite in every mode.
            infinity @ Number::Infinite(_) => {
                let is_an_end = self.ends.iter().flatten().contains(&infinity);
                return is_an_end || places.contains(&self.place(negative, rank));
            }
            // A format with a NaN but no infinity overflows to its positive NaN.
            Number::Nan { .. } => {
                let overflows = |sign| places.contains(&self.place(sign, rank));
                return !format.has_infinity()
                    && !negative
                    && (overflows(false) || overflows(true));
            }
        };
        // Only fixed point and the ends of a float's range get more than the tolerance of `Nbits`.
        let ends = self.ends.as_ref().unwrap().each_ref().map(Number::bound);
        let is_fine = format.is_float()
            && (normal(format) + 1..largest(format, negative)).contains(&rank)
            && ends.iter().all(|end| self.neighbours(end)[0] >= normal(format));
        let is_too_far = matches!(options.accuracy, Accuracy::Bits(_))
            && is_fine
            && !(signed(&low) <= value && value <= signed(&high));
        let [least, most] = ends.each_ref().map(signed);
        let is_near = |tolerance: Dyadic| &least - &tolerance < value && value < &most + &tolerance;
        // A table may give either zero for a vanishing value.
        let is_unsigned_zero = options.accuracy != Accuracy::Correct
            && (rank, self.inputs.len()) == (0, 1)
            && format.width() <= 32
            && !(least.is_zero() && most.is_zero())
            && is_near(Dyadic::pow2(-600));
        let is_flushed =
            options.subnormals == Subnormals::Flush && (1..normal(format)).contains(&rank);
        let is_accurate = places.contains(&self.place(negative, rank)) && !is_too_far;
        let is_in_band =
            options.abs_error.is_some_and(|bits| is_near(Dyadic::pow2(-(bits as i32))));
        (is_accurate || is_in_band || is_unsigned_zero) && !is_flushed
    }

    /// Returns the flags that the result must raise, and those that it may. A correctly rounded
    /// result is not judged on them here.
    pub fn flags(&self, options: &Options) -> [u8; 2] {
        if options.accuracy == Accuracy::Correct {
            return [0, ALL];
        } else if let Some((_, flags)) = self.special(options) {
            return [flags; 2];
        }
        let Some([low, high]) = self.loosened(options) else { return [0, ALL & !INEXACT] };
        let slack = options.abs_error.map_or(Dyadic::zero(), |bits| Dyadic::pow2(-(bits as i32)));
        let ends = [&signed(&low) - &slack, &signed(&high) + &slack];
        let spans_zero = !ends[0].is_positive() && !ends[1].is_negative();
        let is_zero = ends.iter().all(Dyadic::is_zero);
        let overflow = if self.format.is_integer() { INVALID } else { OVERFLOW };
        // Each end gives the flags of its rounding toward zero, and of its rounding away from it.
        let each = ends.iter().flat_map(|end| {
            self.neighbours(&(end.is_negative(), end.abs())).map(|rank| {
                let overflows = rank > largest(self.format, end.is_negative());
                u8::from(overflows) * overflow + u8::from(rank < normal(self.format)) * UNDERFLOW
            })
        });
        let (all, any) = each.fold((ALL, 0), |(all, any), flags| (all & flags, any | flags));
        match options.abs_error {
            _ if is_zero => [0, 0],
            _ if spans_zero => [0, any | (u8::from(self.format.is_float()) * UNDERFLOW)],
            Some(_) => [all & !UNDERFLOW, any],
            None => [all, any],
        }
    }
}

/// Whether MPFR leaves room for an outcome.
pub fn admits(options: &Options, case: &Case, results: &[Enclosed], outcome: Outcome) -> bool {
    let flags = results.iter().map(|result| result.flags(options));
    let [required, possible] = flags.fold([0; 2], |a, b| [a[0] | b[0], a[1] | b[1]]);
    let has_right_flags =
        !options.has_flags() || outcome.flags & possible | required == outcome.flags;
    has_right_flags
        && results
            .iter()
            .zip(outcome.results)
            .all(|(result, y)| result.admits(options, case.mode, y))
}
