//! Writes the exact result of an operation in SMT-LIB. That result is either special (zero,
//! infinite or NaN), or ordinary: ±Q · 2^E. Q is the exact quotient or root of the significands,
//! which are `n` for a dividend, and `x` for a divisor or the only operand. The hardware's core
//! approximates Q.
//!
//! Q is real, so the scripts hold it rounded to odd: truncated, with the last bit set if that was
//! inexact. That value compares as Q does with every number that is one bit shorter, and so it
//! rounds as Q does to any precision that is at least two bits shorter.
//!
//! `facts.rs`, `listed.rs`, `outputs.rs` and `witness.rs` give `ExactResult` more methods.

use super::classes::{classes, exceptions};
use super::formats::{Sort, parts, scale};
use crate::prove::number::{Binary, SmtNumber};
use crate::prove::smt::{constant, slice};
use indoc::formatdoc;
use itertools::Itertools;
use quorad_hdl::{Format, Function, Options};
use quorad_tables::Dyadic;

/// Writes the SMT-LIB about the exact result of one operation on one format.
#[derive(Clone)]
pub struct ExactResult {
    pub options: Options,
    pub function: Function,
    /// The function that is computed of the significands. It may differ from `function`, because a
    /// divider gives reciprocals too.
    pub core: Function,
    /// The format of the operand `a`.
    pub format: Format,
    /// The format of the divisor, or of the only operand.
    pub x_format: Format,
    pub result_format: Format,
    /// A float sort that holds every operand and result as a normal number, and Q's bits.
    pub wide: Sort,
}

impl ExactResult {
    /// Chooses the sort `wide`, with enough bits to compare Q with any multiple of 2^finest.
    pub fn new(options: &Options, function: Function, format: Format, finest: i32) -> Self {
        let (x_format, result_format) =
            (options.divisor_format(format), options.result_format(format));
        let wide = Sort::holding(&[format, x_format, result_format], finest.unsigned_abs() + 1, 0);
        let core = options.core_of(function);
        Self { options: options.clone(), function, core, format, x_format, result_format, wide }
    }

    /// Whether the core takes a square root. x is then in [1, 4), and otherwise in [1, 2).
    pub fn is_root(&self) -> bool {
        matches!(self.core, Function::Sqrt | Function::Rsqrt)
    }

    /// Whether the core inverts x. Q is then in (1/2, 1], and otherwise in [1, 2).
    pub fn is_inverse(&self) -> bool {
        matches!(self.core, Function::Recip | Function::Rsqrt)
    }

    /// The ports that the operation reads, with their formats.
    pub fn ports(&self) -> Vec<(&'static str, Format)> {
        match self.function.is_binary() {
            true => vec![("a", self.format), ("b", self.x_format)],
            false => vec![("a", self.x_format)],
        }
    }

    /// Reads a term of the sort `Significand`, such as `x` or `n`, as a number with two integer
    /// bits.
    pub fn significand(&self, term: &str) -> Binary {
        Binary::unsigned(term, self.wide.fraction_bits + 2, -(self.wide.fraction_bits as i32))
    }

    /// Reads a `Significand` term as a value of Q. An inverse is held doubled, so this halves it.
    pub fn result(&self, term: &str) -> Binary {
        self.significand(term).scaled(-i32::from(self.is_inverse()))
    }

    /// The exponent `E` of the exact result.
    pub fn exponent(&self) -> Binary {
        Binary::signed("E", self.wide.exponent_bits, 0)
    }

    /// Returns `[left, right]`, which compare as the positive `q` does with the core's exact
    /// result, but need no division or root. For a quotient they are q · x and n.
    pub fn balance<N: SmtNumber>(&self, q: &N, x: &N, n: &N) -> [N; 2] {
        let one = N::constant(&Dyadic::one());
        match self.core {
            Function::Div | Function::Rem => [q.times(x), n.clone()],
            Function::Recip => [q.times(x), one],
            Function::Sqrt => [q.times(q), x.clone()],
            Function::Rsqrt => [q.times(q).times(x), one],
        }
    }

    /// Defines what the operands' classes decide: `special`, `ordinary`, `negative` and two flags.
    pub fn operands(&self) -> String {
        let special = match self.function {
            Function::Div | Function::Rem => "(fp.div RNE (class a_wide) (class b_wide))",
            Function::Recip => "(fp.div RNE one (class a_wide))",
            Function::Sqrt => "(fp.sqrt RNE (class a_wide))",
            Function::Rsqrt => "(fp.div RNE one (fp.sqrt RNE (class a_wide)))",
        };
        let (ports, special) = (self.ports(), format!("(define-fun special () Class {special})"));
        classes(&self.options, self.wide, &ports) + &exceptions(&ports, &special, "false")
    }

    /// Defines `x`, `n` and `E` from the operands.
    pub fn reduction(&self) -> String {
        let Sort { exponent_bits, fraction_bits } = self.wide;
        let (zero, one) = (constant(0u8, exponent_bits), constant(1u8, exponent_bits));
        let unit = format!("(concat #b01 {})", constant(0u8, fraction_bits));
        let twice = |term: &str| format!("(concat {} #b0)", slice(term, 0, fraction_bits + 1));
        let port = if self.function.is_binary() { "b" } else { "a" };
        let (x, exponent) = (format!("{port}_significand"), format!("{port}_exponent"));
        // A quotient doubles n if n < x, so that n / x is in [1, 2). A root doubles x if the
        // exponent is odd, so that the exponent can be halved.
        let (doubled, x, n, exponent) = if self.core == Function::Div {
            let (n, n_exponent) = match self.function.is_binary() {
                true => ("a_significand", "a_exponent"),
                false => (&unit[..], &zero[..]),
            };
            let exponent =
                format!("(bvsub (bvsub {n_exponent} {exponent}) (ite doubled {one} {zero}))");
            (format!("(bvult {n} {x})"), x, format!("(ite doubled {} {n})", twice(n)), exponent)
        } else if self.is_root() {
            let odd = format!("(= {} #b1)", slice(&exponent, 0, 1));
            let half = format!("(bvashr {exponent} {one})");
            (odd, format!("(ite doubled {} {x})", twice(&x)), unit, half)
        } else {
            ("false".to_owned(), x, unit, exponent)
        };
        let exponent = if self.is_inverse() { format!("(bvneg {exponent})") } else { exponent };
        formatdoc! {"
            {parts}\
            ; An ordinary result's magnitude is 2^E times the core's {core} of these significands.
            (define-fun doubled () Bool {doubled})
            (define-fun x () Significand {x})
            (define-fun n () Significand {n})
            (define-fun E () Exponent {exponent})
            ",
            parts = self.ports().iter().map(|&(port, format)| parts(port, format, self.wide)).join(""),
            core = self.core,
        }
    }

    /// Declares `Q`, and defines the ordinary result `exact` from it.
    pub fn value(&self) -> String {
        let Sort { exponent_bits, fraction_bits } = self.wide;
        let bias = self.wide.bias() + scale(self.result_format) - i32::from(self.is_inverse());
        let multiple = if self.is_inverse() { "Twice the" } else { "The" };
        formatdoc! {"
            ; {multiple} core's exact result, rounded to odd. It is in [1, 2].
            (declare-const Q Significand)
            (define-fun exact () Wide
              (fp (ite negative #b1 #b0) (bvadd E {bias} ((_ zero_extend {zeros}) {is_two})) {fraction}))
            ",
            bias = constant(bias, exponent_bits),
            zeros = exponent_bits - 1,
            is_two = slice("Q", fraction_bits + 1, 1),
            fraction = slice("Q", 0, fraction_bits),
        }
    }

    /// Defines `is_exact`: that `Q` is the exact result of `x` and `n`, rounded to odd.
    pub fn definition(&self) -> String {
        let (x, n) = (self.significand("x"), self.significand("n"));
        let balance = |term: &str| self.balance(&self.result(term), &x, &n);
        let width = self.wide.fraction_bits + 2;
        // An even Q must equal the exact result. For an odd Q, the exact result must lie strictly
        // between Q's two even neighbours.
        let [floor, floor_target] = balance(&format!("(concat {} #b0)", slice("Q", 1, width - 1)));
        let [next, next_target] = balance(&format!("(bvadd Q {})", constant(1u8, width)));
        format!(
            "(define-fun is_exact ((x Significand) (n Significand) (Q Significand)) Bool\n  \
             (ite (= {} #b0) {} (and {} {})))\n",
            slice("Q", 0, 1),
            floor.equals(&floor_target),
            floor.below(&floor_target),
            next_target.below(&next)
        )
    }
}
