//! Specifies a sum of two terms, each of which is an input or a constant, by SMT-LIB's own addition. The
//! rest of the formula reads such a sum as it would one more input.

use crate::prove::ModelCase;
use crate::prove::shell::formats::{Sort, precision, scale};
use crate::prove::shell::ports::OPERANDS;
use crate::prove::smt::constant;
use indoc::formatdoc;
use quorad_hdl::{Accuracy, Format, Mode, Rounding};
use quorad_tables::{Dyadic, Interval};

#[derive(Clone, PartialEq)]
pub enum WrittenTerm {
    /// The input at this position, which is subtracted if the flag is set.
    Input(usize, bool),
    /// A constant that is not zero. It is strictly inside this interval, unless that is a point.
    Constant(Interval),
}

pub struct WrittenSum {
    /// What the scripts call it.
    pub name: String,
    terms: [WrittenTerm; 2],
    /// The position and the format of each input that it reads.
    pub inputs: Vec<(usize, Format)>,
    /// The rounding mode that decides the sign of the zero when the terms cancel.
    cancelling: String,
}

impl WrittenSum {
    /// Returns `None` if the scripts cannot compare the terms. The sum `is_fused` if it is part of a
    /// polynomial in several inputs.
    pub fn new(
        case: &ModelCase<'_>,
        index: usize,
        terms: [WrittenTerm; 2],
        is_fused: bool,
    ) -> Option<Self> {
        let options = case.options;
        let inputs = terms.iter().filter_map(|term| match *term {
            WrittenTerm::Input(at, _) => Some((at, options.operand_format(at, case.format))),
            WrittenTerm::Constant(_) => None,
        });
        let cancelling = match options.rounding {
            _ if !is_fused || options.accuracy != Accuracy::Correct => "RNE".to_owned(),
            Rounding::Static(Mode::Rdn) => "RTN".to_owned(),
            Rounding::Static(_) => "RNE".to_owned(),
            Rounding::Dynamic => format!("(ite (= rm #b{:03b}) RTN RNE)", Mode::Rdn as u8),
        };
        let sum = Self { name: format!("sum{index}"), inputs: inputs.collect(), terms, cancelling };
        let has_one_scale =
            sum.inputs.iter().all(|&(_, format)| scale(format) == scale(sum.format()));
        (has_one_scale && sum.constants().all(|value| sum.compared(value).is_some())).then_some(sum)
    }

    /// The format of its first input. In SMT-LIB, the sum is scaled as that format's numbers are.
    pub fn format(&self) -> Format {
        self.inputs[0].1
    }

    pub fn constants(&self) -> impl Iterator<Item = &Interval> {
        self.terms.iter().filter_map(|term| {
            if let WrittenTerm::Constant(value) = term { Some(value) } else { None }
        })
    }

    /// A bound on the exponents of its constants.
    pub fn reach(&self) -> i32 {
        let logs = self.constants().filter_map(|value| value.lo.floor_log2());
        logs.fold(0, |reach, log| reach.max(log.abs() + 2))
    }

    /// A short number that compares with every number of the input's format as the constant does.
    fn compared(&self, Interval { lo, hi }: &Interval) -> Option<Dyadic> {
        let lsb = lo.floor_log2()? - precision(self.format()) as i32;
        match lo.floor_to(lsb) {
            below if below == *hi => Some(below),
            below if below < *lo && below == hi.floor_to(lsb) => {
                Some(below + Dyadic::pow2(lsb - 1))
            }
            _ => None,
        }
    }

    /// Writes each term as a float of `sort`. A constant is the number that `rounded` gives for it.
    fn floats(&self, sort: Sort, rounded: impl Fn(&Interval) -> Dyadic) -> [String; 2] {
        self.terms.each_ref().map(|term| match term {
            &WrittenTerm::Input(at, negated) => {
                let value = format!("((_ to_fp {}) RNE {}_wide)", sort.indices(), OPERANDS[at]);
                if negated { format!("(fp.neg {value})") } else { value }
            }
            WrittenTerm::Constant(value) => {
                let value = rounded(value).scaled(scale(self.format()));
                let log = value.floor_log2().expect("it is not zero");
                let fraction = value.abs().units(log - sort.fraction_bits as i32);
                format!(
                    "(fp #b{} {} {})",
                    u8::from(value.is_negative()),
                    constant(log + sort.bias(), sort.exponent_bits),
                    constant(fraction, sort.fraction_bits)
                )
            }
        })
    }

    /// Defines `{name}_class`, from the inputs in the sort `wide`.
    pub fn class(&self, wide: Sort) -> String {
        let [a, b] =
            self.floats(wide, |value| self.compared(value).expect("that has been checked"));
        let Self { name, cancelling, .. } = self;
        formatdoc! {"
            (define-fun {name}_class () Class (let ((first {a}) (second {b}))
              (ite (and (fp.isNormal first) (fp.isNormal second) (distinct first (fp.neg second)))
                (ite (fp.gt first (fp.neg second)) one (fp.neg one))
                (fp.add {cancelling} (class first) (class second)))))
        "}
    }

    /// States that it is no zero, infinity or NaN.
    pub fn is_ordinary(&self) -> String {
        format!("(fp.isNormal {}_class)", self.name)
    }

    /// Defines `{name}_down` and `{name}_up` in `sort`. The sum is strictly between them, or equal to both.
    pub fn limits(&self, sort: Sort) -> String {
        let lsb = |end: &Dyadic| end.floor_log2().unwrap_or(0) - sort.fraction_bits as i32;
        let down = self.floats(sort, |value| value.lo.floor_to(lsb(&value.lo)));
        let up = self.floats(sort, |value| value.hi.ceil_to(lsb(&value.hi)));
        let limits = [("down", "RTN", down), ("up", "RTP", up)].map(|(end, mode, [a, b])| {
            format!("(define-fun {}_{end} () {} (fp.add {mode} {a} {b}))\n", self.name, sort.name())
        });
        limits.concat()
    }

    /// Defines `{name}_wide` as the sum, rounded to odd with one bit more than `fraction_bits`.
    pub fn rounded_to_odd(&self, wide: Sort, fraction_bits: u32) -> String {
        let [even, odd] = [0, 1].map(|more| Sort { fraction_bits: fraction_bits + more, ..wide });
        formatdoc! {"
            {limits}\
            (declare-const {name} {sort})
            (assert (=> {is_ordinary}
              (let ((down ((_ to_fp {indices}) RNE {name}_down)) (up ((_ to_fp {indices}) RNE {name}_up)))
                (ite (= down up) (= {name} down) (and (fp.lt down {name}) (fp.lt {name} up))))))
            (define-fun {name}_wide () Wide ((_ to_fp {wide}) RNE {name}))
            ",
            limits = self.limits(even),
            name = self.name,
            is_ordinary = self.is_ordinary(),
            sort = odd.name(),
            indices = odd.indices(),
            wide = wide.indices(),
        }
    }
}
