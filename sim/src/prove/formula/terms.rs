//! Defines `Terms`, an expression in positive real numbers that has only products, quotients and square
//! roots. It stands for the magnitude of a formula's text, or for what the stages of a model compute.
//!
//! Such an expression is a constant times a power of each input. So its logarithm is linear, and its
//! value where every input is 1 is that constant.

use crate::prove::smt::real;
use itertools::Itertools;
use quorad_tables::{Dyadic, Interval};

/// Intervals are rounded outward to this many bits, which is fewer than Gappa keeps.
const BITS: u32 = 300;

/// One operation. Its operands are the positions of earlier ones.
#[derive(Clone)]
pub enum Subterm {
    Input(usize),
    /// Some number in this interval, such as a constant, or 1 plus a relative error.
    Within(Interval),
    Product(usize, usize),
    Quotient(usize, usize),
    Root(usize),
}

#[derive(Clone, Default)]
pub struct Terms(Vec<Subterm>);

/// Writes a number exactly, in Gappa's notation.
fn gappa_number(value: &Dyadic) -> String {
    let lsb = value.lsb().unwrap_or(0);
    format!("{}b{lsb}", value.units(lsb))
}

/// States for Gappa that `term` lies in `range`.
pub fn gappa_within(term: &str, range: &Interval) -> String {
    format!("{term} in [{}, {}]", gappa_number(&range.lo), gappa_number(&range.hi))
}

impl Terms {
    /// Adds an operation, and returns its position.
    pub fn push(&mut self, term: Subterm) -> usize {
        self.0.push(term);
        self.0.len() - 1
    }

    /// Multiplies a term by some number in `range`.
    pub fn times(&mut self, term: usize, range: Interval) -> usize {
        let factor = self.push(Subterm::Within(range));
        self.push(Subterm::Product(term, factor))
    }

    /// Encloses the last term where every input is 1.
    pub fn at_ones(&self) -> Interval {
        let mut values = Vec::<Interval>::new();
        for term in &self.0 {
            let value = match *term {
                Subterm::Input(_) => Interval::one(),
                Subterm::Within(ref range) => range.clone(),
                Subterm::Product(a, b) => &values[a] * &values[b],
                Subterm::Quotient(a, b) => &values[a] * values[b].recip_to(BITS),
                Subterm::Root(a) => values[a].sqrt_to(BITS),
            };
            values.push(value.rounded_out(BITS));
        }
        values.pop().expect("there is a term")
    }

    /// Returns Gappa's definitions and hypotheses for the terms where every input is 1, and the last
    /// term's name. Each hypothesis is about a variable of its own, so they cannot contradict each other.
    pub fn in_gappa(&self) -> (String, Vec<String>, String) {
        let (mut definitions, mut hypotheses) = (String::new(), Vec::new());
        for (at, term) in self.0.iter().enumerate() {
            let name = format!("t{at}");
            match term {
                Subterm::Input(_) => hypotheses.push(gappa_within(&name, &Interval::one())),
                Subterm::Within(range) => hypotheses.push(gappa_within(&name, range)),
                Subterm::Product(a, b) => definitions += &format!("{name} = t{a} * t{b};\n"),
                Subterm::Quotient(a, b) => definitions += &format!("{name} = t{a} / t{b};\n"),
                Subterm::Root(a) => definitions += &format!("{name} = sqrt(t{a});\n"),
            }
        }
        (definitions, hypotheses, format!("t{}", self.0.len() - 1))
    }

    /// Returns SMT-LIB that defines the logarithm of each term, less the one that it has where every input
    /// is 1, and the last term's name.
    pub fn logarithms(&self) -> (String, String) {
        let inputs = self.0.iter().filter_map(|term| match term {
            Subterm::Input(position) => Some(format!("(declare-const log{position} Real)\n")),
            _ => None,
        });
        let definitions = self.0.iter().enumerate().map(|(at, term)| {
            let value = match term {
                Subterm::Input(position) => format!("log{position}"),
                Subterm::Within(_) => real(&Dyadic::zero()),
                Subterm::Product(a, b) => format!("(+ t{a} t{b})"),
                Subterm::Quotient(a, b) => format!("(- t{a} t{b})"),
                Subterm::Root(a) => format!("(/ t{a} 2.0)"),
            };
            format!("(define-fun t{at} () Real {value})\n")
        });
        (inputs.unique().chain(definitions).collect(), format!("t{}", self.0.len() - 1))
    }
}
