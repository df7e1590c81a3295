//! Builds the *interpolator*, the hardware that evaluates a table's polynomial of any degree. It
//! gives the same bits as [`Scheme::evaluate`]. Step j of Horner's rule adds coefficient j to the
//! offset times the sum of step j + 1, so step 0 gives the result. A *lean* step leaves out its
//! smallest partial products, so its bits may differ, but only within the error that was proved.
//!
//! Several tables can take turns on one interpolator. Their offsets are then scaled to [0, 1), and
//! their coefficients to match, so that they line up whatever the lengths of their segments. Each
//! product is masked down to the bits that the selected table keeps, so every result has the same
//! bits as that table alone gives, and the same proof. A lean step then builds its whole product.

use crate::build::{Fixed, Sum, Wire, one_of};
use itertools::Itertools;
use quorad_tables::{Dyadic, Interval, Scheme};

/// What one table asks of an interpolator.
pub struct SchemeUse<'s, 'g> {
    pub scheme: &'s Scheme,
    /// Whether it is this table's turn.
    pub selected: Wire<'g>,
    /// The operand's offset in its segment.
    pub offset: Fixed<'g>,
    /// The interpolator works on the offset times 2^scale.
    pub scale: i32,
    /// A range that holds each step's sum, at the interpolator's scale.
    pub sums: Vec<Interval>,
}

impl SchemeUse<'_, '_> {
    /// The log2 weight, at the interpolator's scale, of the last bit of a number that has `bits`
    /// fraction bits and multiplies offset^j.
    pub fn lsb(&self, j: usize, bits: u32) -> i32 {
        -(bits as i32) - j as i32 * self.scale
    }

    fn sum_lsb(&self, j: usize) -> i32 {
        self.lsb(j, self.scheme.steps[j].sum_bits)
    }

    /// Whether step `j` subtracts the product that brings in the coefficient of `power`.
    fn subtracts(&self, j: usize, power: usize) -> bool {
        self.scheme.is_negative(j) != self.scheme.is_negative(power)
    }
}

/// A product that brings the coefficient of `power` into a sum.
struct Addend<'g> {
    power: usize,
    product: Sum<'g>,
    name: String,
}

/// The tables that share the hardware that is being built.
struct Interpolator<'u, 'g>(&'u [SchemeUse<'u, 'g>]);

/// Builds the selected table's polynomial, and returns the sum of step 0 before it is truncated to
/// the result. `coefficients` are that table's, at the interpolator's scale. Tables that take turns
/// must be unsigned and not [fused](Scheme::is_fused), and either all have a squarer or none.
pub fn interpolate<'g>(uses: &[SchemeUse<'_, 'g>], coefficients: &[Fixed<'g>]) -> Fixed<'g> {
    let interpolator = Interpolator(uses);
    let addend = |power, x: &Fixed<'g>, factor: &Fixed<'g>, name: &str| Addend {
        power,
        product: Sum::product(x, factor).unshared(),
        name: name.to_owned(),
    };
    let sign = |j, power| match uses {
        [only] => ["+", "-"][usize::from(only.subtracts(j, power))],
        _ => "+-",
    };
    // A fused table reads only some bits of its first sum, and names those itself.
    let described = |sum: Fixed<'g>, formula: String| {
        let note = format!("{formula}, where x is the offset in the segment");
        if uses[0].scheme.is_fused { sum } else { sum.described("interpolated", &note) }
    };
    if uses[0].scheme.square_bits.is_some() {
        // The square needs no coefficient, so it is ready when they are.
        let lsb = |user: &SchemeUse| 2 * user.scale - user.scheme.square_bits.unwrap_or(0) as i32;
        let square = Sum::square(&interpolator.offset(1)).unshared();
        let square = interpolator.truncated(2, square, lsb).named("x_squared");
        let addends = vec![
            addend(1, &interpolator.offset(0), &coefficients[1], "x_c1"),
            addend(2, &square, &coefficients[2], "x_squared_c2"),
        ];
        let formula = format!("c0 {} x*c1 {} x^2*c2", sign(0, 1), sign(0, 2));
        return described(interpolator.step(0, &coefficients[0], addends), formula);
    }
    // Apply Horner's rule, from the highest coefficient down.
    let (last, others) = coefficients.split_last().expect("a polynomial has a coefficient");
    others.iter().enumerate().rev().fold(last.clone(), |inner, (j, coefficient)| {
        let is_last = j > 0 && j + 1 == others.len();
        let factor = if is_last { format!("c{}", j + 1) } else { Scheme::inner_name(j + 1) };
        let product = addend(j + 1, &interpolator.offset(j), &inner, &format!("x_{factor}"));
        let sum = interpolator.step(j, coefficient, vec![product]);
        let formula = format!("c{j} {} x*{factor}", sign(j, j + 1));
        let name = Scheme::inner_name(j);
        if j == 0 { described(sum, formula) } else { sum.described(&name, &formula) }
    })
}

/// Selects one of several unsigned numbers by one-hot select wires. A missing number is zero.
pub fn one_number<'g>(choices: Vec<(Wire<'g>, Option<Fixed<'g>>)>) -> Fixed<'g> {
    let (circuit, numbers) = (choices[0].0.circuit, choices.iter().flat_map(|choice| &choice.1));
    let lsb = numbers.clone().map(|number| number.lsb).min().unwrap_or(0);
    let end = numbers.map(Fixed::end).fold(lsb + 1, i32::max);
    let bits = |(selected, number): (_, Option<Fixed<'g>>)| {
        (selected, number.map_or(circuit.zeros(1), |number| number.field(lsb..end)))
    };
    Fixed::unsigned(one_of(choices.into_iter().map(bits)), lsb)
}

impl<'u, 'g> Interpolator<'u, 'g> {
    /// The tables that have a term of this power.
    fn users(&self, power: usize) -> impl Iterator<Item = &'u SchemeUse<'u, 'g>> {
        self.0.iter().filter(move |user| user.scheme.degree() >= power)
    }

    /// Whether `test` holds for the selected table, if that has a term of this power.
    fn holds(&self, power: usize, test: impl Fn(&SchemeUse) -> bool) -> Wire<'g> {
        let users = self.users(power);
        one_of(users.map(|user| (user.selected, user.selected.circuit.flag(test(user)))))
    }

    /// The offset, as step `j` reads it.
    fn offset(&self, j: usize) -> Fixed<'g> {
        let kept = |user: &SchemeUse<'_, 'g>| {
            user.offset.floor(-(user.scheme.steps[j].offset_bits as i32)).scaled(user.scale)
        };
        if let [only] = self.0 {
            return kept(only);
        }
        let choices = self.users(j + 1).map(|user| (user.selected, Some(kept(user))));
        one_number(choices.collect()).named(if j == 0 { "offset" } else { "short_offset" })
    }

    /// Builds a product for the term of `power`, rounded down to the bit that `lsb_of` gives for
    /// the selected table. Where tables share the product, a mask clears the lower bits.
    fn truncated(
        &self,
        power: usize,
        product: Sum<'g>,
        lsb_of: impl Fn(&SchemeUse) -> i32,
    ) -> Fixed<'g> {
        let (product, lsb) = (product.exact(), self.users(power).map(&lsb_of).min().unwrap_or(0));
        if self.0.len() == 1 {
            return product.floor(lsb);
        }
        let end = product.end().max(lsb + 1);
        let mask = (lsb..end).rev().map(|weight| self.holds(power, |user| weight >= lsb_of(user)));
        let mask = product.circuit().concat(&mask.collect_vec());
        Fixed::unsigned(product.field(lsb..end) & mask, lsb)
    }

    /// Builds step `j`'s sum, which is its coefficient plus or minus each product.
    fn step(&self, j: usize, coefficient: &Fixed<'g>, mut addends: Vec<Addend<'g>>) -> Fixed<'g> {
        let truncated = |power, product| self.truncated(power, product, |user| user.sum_lsb(j));
        let [only] = self.0 else {
            // The signs depend on the table, so each product is subtracted when needed by inverting
            // its bits and adding a carry.
            let tops = self.users(j).filter_map(|user| user.sums[j].hi.floor_log2());
            let end = tops.max().unwrap_or(0) + 1;
            let add = |sum: Fixed<'g>, Addend { power, product, .. }| {
                let term = truncated(power, product);
                let subtracts = self.holds(power, |user| user.subtracts(j, power));
                let (subtracts, lsb) =
                    (subtracts.named(&format!("subtracts{power}")), sum.lsb.min(term.lsb));
                let term = term.field(lsb..end).inverted_if(subtracts);
                let term = term.named(&format!("term{power}"));
                Fixed::unsigned(sum.field(lsb..end).add_with_carry(term, subtracts), lsb)
            };
            return addends.into_iter().rev().fold(coefficient.clone(), add);
        };
        let (lsb, range, subtracts) = (only.sum_lsb(j), &only.sums[j], only.subtracts(j, j + 1));
        if only.scheme.steps[j].is_lean {
            let sum = Sum::of(coefficient) + addends.remove(0).product.negated_if(subtracts);
            let sum = sum.unshared().truncated(Some(lsb), &only.scheme.tolerance(j));
            assert!(only.scheme.lean_error(j).contains(&sum.error()), "a lean step loses too much");
            return sum.build().assume_range(range);
        }
        if only.scheme.is_fused {
            // A fused step truncates only its sum, and not its product.
            let sum = Sum::of(coefficient) + addends.remove(0).product.negated_if(subtracts);
            return sum.exact().floor(lsb).assume_range(range);
        }
        let multiplier_adds = coefficient.circuit().device.pipelined_dsp().is_some();
        // Where no DSP can do the addition, each product is truncated and then added.
        if addends.len() > 1 || !multiplier_adds || coefficient.lsb < lsb {
            let add = |sum, Addend { power, product, name }| {
                let term = truncated(power, product).named(&name);
                sum + Sum::of(&term).negated_if(only.subtracts(j, power))
            };
            return addends.into_iter().fold(Sum::of(coefficient), add).assume_range(range).exact();
        }
        // Add before truncating, so that a DSP's own adder can do the addition. The bits are the
        // same: c + floor(p) is floor(c + p), and c - floor(p) is c - p rounded up.
        let product = addends.remove(0).product;
        let round_up = Dyadic::pow2(lsb) - Dyadic::pow2(product.lsb().min(lsb));
        let term = if subtracts { (-product).offset(&round_up) } else { product };
        let unrounded = Interval::new(range.lo.clone(), &range.hi + round_up);
        (Sum::of(coefficient) + term).unshared().assume_range(&unrounded).exact().floor(lsb)
    }
}
