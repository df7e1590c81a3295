//! Holds a formula as a graph of operators, in which equal parts are one vertex. A [`Subformula`]
//! is a vertex with Rust's operators, so that a function's definition reads like its formula.

use crate::datapath::analysis::Extended::{self, Infinity};
use crate::datapath::analysis::{ValueRange, ValueSet};
use crate::datapath::operator::{
    Addition, Condition, ConstantLeaf, InverseScale, Operator, Product, QuotientOrRoot, Rewire,
    Select,
};
use crate::spec::{Function, Tree};
use crate::value::{ConstantValue, constant};
use itertools::Itertools;
use quorad_tables::{Dyadic, Interval};
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::ops::{Add, Div, Mul, Neg, Sub};
use std::rc::Rc;

/// One use of an operator. Its operands are earlier vertices.
pub struct Vertex {
    pub operator: Box<dyn Operator>,
    pub operands: Vec<usize>,
    pub values: ValueSet,
    /// The part of the formula's text that it helps to compute.
    pub origin: Option<Rc<Tree>>,
    /// Its value, if it is a constant other than a zero, an infinity or a NaN.
    pub constant: Option<Interval>,
    sign: SignProduct,
}

/// The sign of a value, as a product of the signs of some vertices. It shows that x and x^3 have the
/// same sign, which their ranges cannot. It says nothing of the sign of a zero.
#[derive(Clone, Default, PartialEq)]
struct SignProduct {
    factors: BTreeSet<usize>,
    is_negated: bool,
}

impl SignProduct {
    fn times(&self, other: &Self) -> Self {
        let factors = &self.factors ^ &other.factors;
        Self { factors, is_negated: self.is_negated ^ other.is_negated }
    }

    fn negated_if(&self, negate: bool) -> Self {
        Self { is_negated: self.is_negated ^ negate, ..self.clone() }
    }
}

/// How a formula is turned into operators, where there is a choice.
#[derive(Clone, Copy)]
pub struct Approach {
    /// A function has a second formula near each of its zeros, which only a relative error needs.
    pub minds_zeros: bool,
    /// A sum that may cancel is multiplied out, so that its terms are exact.
    pub expands: bool,
}

impl Approach {
    pub const PLAIN: Self = Self { minds_zeros: false, expands: false };
    /// The approach that gives most formulas a bound.
    pub const THOROUGH: Self = Self { minds_zeros: true, expands: true };
    pub const ALL: [Self; 4] = [
        Self { minds_zeros: true, expands: false },
        Self::PLAIN,
        Self { minds_zeros: false, expands: true },
        Self::THOROUGH,
    ];
}

pub struct Dataflow {
    pub approach: Approach,
    /// About how many bits the results need.
    pub precision: u32,
    /// The origin of the vertices that are added next.
    pub origin: RefCell<Option<Rc<Tree>>>,
    vertices: RefCell<Vec<Rc<Vertex>>>,
    known: RefCell<HashMap<(String, Vec<usize>), usize>>,
}

#[derive(Clone, Copy)]
pub struct Subformula<'f> {
    pub dataflow: &'f Dataflow,
    pub id: usize,
}

impl Dataflow {
    pub fn new(approach: Approach, precision: u32) -> Self {
        let (origin, vertices, known) = Default::default();
        Self { approach, precision, origin, vertices, known }
    }

    pub fn vertices(&self) -> Vec<Rc<Vertex>> {
        self.vertices.borrow().clone()
    }

    pub fn apply(
        &self,
        operator: impl Operator + 'static,
        operands: &[Subformula],
    ) -> Subformula<'_> {
        self.vertex(Box::new(operator), operands, None, None)
    }

    fn constant(&self, value: ConstantValue) -> Subformula<'_> {
        let finite =
            if let ConstantValue::Finite(finite) = &value { Some(finite.clone()) } else { None };
        self.vertex(Box::new(ConstantLeaf(value)), &[], None, finite)
    }

    /// The constant that a tree with no input stands for, or `None` if its value cannot be found.
    pub fn evaluated(&self, tree: &Tree) -> Option<Subformula<'_>> {
        Some(self.constant(constant(tree, ConstantLeaf::BITS)?))
    }

    /// Returns the vertex of an operator on some operands, which is added if it is new. `sign` is
    /// given if it follows from the operands' signs.
    fn vertex(
        &self,
        operator: Box<dyn Operator>,
        operands: &[Subformula],
        sign: Option<SignProduct>,
        constant: Option<Interval>,
    ) -> Subformula<'_> {
        let key = (format!("{operator:?}"), operands.iter().map(|x| x.id).collect_vec());
        if let Some(&id) = self.known.borrow().get(&key) {
            return Subformula { dataflow: self, id };
        }
        let id = self.vertices.borrow().len();
        let operands = operands.iter().map(|x| x.vertex()).collect_vec();
        let mut values = operator.values(&operands.iter().map(|x| &x.values).collect_vec());
        let may_be_nan = values.may_be_nan
            || operator.is_partial()
            || operands.iter().any(|x| x.values.may_be_nan || x.values.has_infinity());

        // A sign that is known rules out the values of the other sign, and the other way round.
        if let Some(SignProduct { is_negated, .. }) = sign.as_ref().filter(|x| x.factors.is_empty())
        {
            values = values.within(&ValueRange::new(0.0, Infinity).negated_if(*is_negated));
        }
        let signs = values.ranges().filter(|range| !range.is_zero()).map(ValueRange::is_negative);
        let sign = match { signs }.all_equal_value() {
            Ok(is_negated) => SignProduct { is_negated, ..SignProduct::default() },
            Err(_) => sign.unwrap_or(SignProduct { factors: [id].into(), is_negated: false }),
        };

        let (digits, has_only_plus_zero) = (values.digits, values.has_only_plus_zero);
        let values = values.with_digits(digits).with_specials(may_be_nan, has_only_plus_zero);
        let origin = self.origin.borrow().clone();
        let vertex = Vertex { operator, operands: key.1.clone(), values, origin, constant, sign };
        self.vertices.borrow_mut().push(vertex.into());
        self.known.borrow_mut().insert(key, id);
        Subformula { dataflow: self, id }
    }

    /// Adds the terms, each of which is subtracted if its flag is set.
    pub fn sum<'f>(&'f self, terms: &[(bool, Subformula<'f>)]) -> Subformula<'f> {
        let unwrapped = |&(negated, term): &(bool, Subformula<'f>)| match term.operands_of("neg")[..]
        {
            [inner] => (!negated, inner),
            _ => (negated, term),
        };
        let terms = terms.iter().map(unwrapped).sorted_by_key(|(_, term)| term.id).collect_vec();
        let ordinary = terms.iter().filter(|(_, term)| term.vertex().values.has_ordinary());
        let sign = common_sign(&terms);
        let variables = ordinary.filter(|(_, term)| term.vertex().constant.is_none()).count();
        let (negated, operands): (_, Vec<_>) = terms.into_iter().unzip();
        let (has_one_sign, shares_error) = (sign.is_some(), sign.is_some() && variables > 1);
        self.vertex(
            Box::new(Addition { negated, has_one_sign, shares_error }),
            &operands,
            sign,
            None,
        )
    }
}

/// The sign that all the terms have once some are negated, if they are known to have one.
fn common_sign(terms: &[(bool, Subformula)]) -> Option<SignProduct> {
    let vertices = terms.iter().map(|(negated, term)| (*negated, term.vertex()));
    let signed = vertices.filter(|(_, term)| term.values.ranges().any(|range| !range.is_zero()));
    signed.map(|(negated, term)| term.sign.negated_if(negated)).all_equal_value().ok()
}

impl<'f> Subformula<'f> {
    /// Whether the terms of a sum cannot cancel.
    pub fn have_one_sign(terms: &[(bool, Self)]) -> bool {
        common_sign(terms).is_some()
    }

    pub fn vertex(self) -> Rc<Vertex> {
        self.dataflow.vertices.borrow()[self.id].clone()
    }

    /// Whether it is short enough to be computed with no error.
    pub fn is_exact(self) -> bool {
        self.vertex().values.exact_digits().is_some()
    }

    /// Its operands if its operator has this name, and otherwise none.
    fn operands_of(self, name: &str) -> Vec<Self> {
        let vertex = self.vertex();
        let operands = vertex.operands.iter().filter(|_| vertex.operator.name() == name);
        operands.map(|&id| Self { id, ..self }).collect()
    }

    pub fn apply(self, operator: impl Operator + 'static) -> Self {
        self.dataflow.apply(operator, &[self])
    }

    /// Applies an operator whose result has the sign of `like`, to this and some `others`.
    pub fn apply_signed(
        self,
        operator: impl Operator + 'static,
        others: &[Self],
        like: Self,
    ) -> Self {
        let (operands, sign) = ([&[self], others].concat(), like.vertex().sign.clone());
        self.dataflow.vertex(Box::new(operator), &operands, Some(sign), None)
    }

    /// A constant of the same formula.
    pub fn number(self, value: f64) -> Self {
        match value == 0.0 {
            true => self.dataflow.constant(ConstantValue::Special(value)),
            false => self.enclosed(Dyadic::from_f64(value).into()),
        }
    }

    pub fn enclosed(self, value: Interval) -> Self {
        self.dataflow.constant(ConstantValue::Finite(value))
    }

    pub fn abs(self) -> Self {
        match (self.operands_of("neg").first(), self.operands_of("abs").first()) {
            (Some(inner), _) | (_, Some(inner)) => inner.abs(),
            _ => self.apply(Rewire::Abs),
        }
    }

    /// The same number, in a place where it matters only if it is one of `values`.
    pub fn assuming(self, values: ValueSet) -> Self {
        match values.ranges().eq(self.vertex().values.ranges()) {
            true => self,
            false => self.apply_signed(Rewire::Assume(values), &[], self),
        }
    }

    /// The same number, which the caller knows to lie from `lo` to `hi` unless it is a NaN.
    pub fn within(self, lo: impl Into<Extended>, hi: impl Into<Extended>) -> Self {
        self.assuming(self.vertex().values.within(&ValueRange::new(lo, hi)))
    }

    /// Gives `choices[0]` if the condition holds of this number and `others`, else `choices[1]`.
    pub fn select(self, condition: Condition, others: &[Self], choices: [Self; 2]) -> Self {
        match choices[0].id == choices[1].id {
            true => choices[0],
            false => {
                self.dataflow.apply(Select(condition), &[&choices, &[self][..], others].concat())
            }
        }
    }

    /// Gives `choices[0]` if this number's sign is set, else `choices[1]`.
    pub fn if_negative(self, choices: [Self; 2]) -> Self {
        self.select(Condition::Negative { slope: None }, &[], choices)
    }

    /// The sign and the exponent of a constant that is a power of two.
    fn as_power_of_two(self) -> Option<(bool, i32)> {
        let Interval { lo, hi } = self.vertex().constant.clone()?;
        let exponent = lo.floor_log2().filter(|&log| lo == hi && lo.lsb() == Some(log))?;
        Some((lo.is_negative(), exponent))
    }

    /// Its exact reciprocal, if it is an input that holds only powers of two.
    pub fn inverse_of_scale(self) -> Option<Self> {
        let Vertex { operator, values, .. } = &*self.vertex();
        let is_scale = operator.name() == "input" && values.digits?.count == 1;
        is_scale.then(|| Self::with_signs_multiplied(InverseScale, &[self], true))
    }

    /// Whether what is known of its sign holds for its zeros too. That matters where a zero gives its
    /// sign to a number that is not zero, as a divisor does.
    pub fn has_sign_at_zero(self) -> bool {
        let Vertex { values, sign, .. } = &*self.vertex();
        let is_own = sign.factors.iter().eq([&self.id]);
        let is_positive = sign.factors.is_empty() && values.has_only_plus_zero;
        !values.has_zero() || !sign.is_negated && (is_own || is_positive)
    }

    /// Applies a product, a quotient or a reciprocal, whose sign is the product of its operands'.
    fn with_signs_multiplied(
        operator: impl Operator + 'static,
        operands: &[Self],
        is_known: bool,
    ) -> Self {
        let times = |sign: SignProduct, x: &Self| sign.times(&x.vertex().sign);
        let sign = is_known.then(|| operands.iter().fold(SignProduct::default(), times));
        operands[0].dataflow.vertex(Box::new(operator), operands, sign, None)
    }

    fn times(self, other: Self) -> Self {
        // A constant comes last, and otherwise the order is that of the vertices.
        let mut factors = [self, other];
        factors.sort_by_key(|x| (x.vertex().constant.is_some(), x.id));
        let [a, b] = factors;
        let (of_a, of_b) = (a.vertex().constant.clone(), b.vertex().constant.clone());
        if let (Some(a), Some(b)) = (&of_a, &of_b) {
            return self.enclosed((a * b).rounded_out(ConstantLeaf::BITS + 16));
        }
        if let Some((is_negative, exponent)) = b.as_power_of_two() {
            let scaled =
                if exponent == 0 { a } else { a.apply_signed(Rewire::Scale(exponent), &[], a) };
            return if is_negative { -scaled } else { scaled };
        }
        match a.operands_of("product")[..] {
            // Two constant factors in a row are one.
            [inner, first] if of_b.is_some() && first.vertex().constant.is_some() => {
                inner * (first * b)
            }
            _ => Self::with_signs_multiplied(Product, &[a, b], true),
        }
    }

    fn over(self, divisor: Self) -> Self {
        if let Some(Interval { lo, hi }) = &divisor.vertex().constant {
            let (one, bits) = (Dyadic::one(), ConstantLeaf::BITS + 16);
            return self
                * self.enclosed(Interval::new(one.div_floor(hi, bits), one.div_ceil(lo, bits)));
        }
        self.quotient(divisor)
    }

    /// Divides, and not by way of a constant's reciprocal, so that the result can be rounded to odd.
    pub fn quotient(self, divisor: Self) -> Self {
        let apply = |function, operands: &[Self]| {
            Self::with_signs_multiplied(
                QuotientOrRoot(function),
                operands,
                divisor.has_sign_at_zero(),
            )
        };
        match self.as_power_of_two() {
            _ if divisor.as_power_of_two().is_some() => self / divisor,
            Some(_) => apply(Function::Recip, &[divisor]) * self,
            None => apply(Function::Div, &[self, divisor]),
        }
    }

    fn plus(self, other: Self) -> Self {
        self.dataflow.sum(&[(false, self), (false, other)])
    }

    fn minus(self, other: Self) -> Self {
        self.dataflow.sum(&[(false, self), (true, other)])
    }
}

impl Neg for Subformula<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        let vertex = self.vertex();
        match (&self.operands_of("neg")[..], &vertex.constant) {
            (&[inner], _) => inner,
            (_, Some(constant)) => self.enclosed(-constant),
            _ => {
                let sign = Some(vertex.sign.negated_if(true));
                self.dataflow.vertex(Box::new(Rewire::Negate), &[self], sign, None)
            }
        }
    }
}

/// Implements each operator between two subformulas, and between one and a number.
macro_rules! operators {
    ($($operator:ident $method:ident $function:ident;)+) => {$(
        impl $operator for Subformula<'_> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.$function(other)
            }
        }

        impl $operator<f64> for Subformula<'_> {
            type Output = Self;

            fn $method(self, other: f64) -> Self {
                self.$function(self.number(other))
            }
        }

        impl<'f> $operator<Subformula<'f>> for f64 {
            type Output = Subformula<'f>;

            fn $method(self, other: Subformula<'f>) -> Subformula<'f> {
                other.number(self).$function(other)
            }
        }
    )+};
}

operators! {
    Add add plus;
    Sub sub minus;
    Mul mul times;
    Div div over;
}
