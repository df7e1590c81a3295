//! Defines what the functions of a row take and give: its elements as integers on one scale, and
//! what is known of each result.

use crate::function::Signed;
use crate::function::formula::SignedRadical;
use crate::number::Magnitude;
use num_bigint::{BigInt, BigUint, Sign};

/// A row in which each finite element is `integer · 2^scale`. Any other element has the integer 0.
pub struct ScaledRow {
    pub integers: Vec<BigInt>,
    pub scale: i32,
}

impl ScaledRow {
    pub fn new(row: &[Signed]) -> Self {
        let parts = |magnitude| match magnitude {
            Magnitude::Finite { integer, scale } => Some((integer, scale)),
            _ => None,
        };
        let scales = row.iter().filter_map(|&(_, magnitude)| Some(parts(magnitude)?.1));
        let least = scales.min().unwrap_or(0);
        let integer = |&(negative, magnitude): &Signed| {
            let (integer, scale) = parts(magnitude).unwrap_or((0, least));
            let sign = if negative { Sign::Minus } else { Sign::Plus };
            BigInt::from_biguint(sign, BigUint::from(integer) << (scale - least))
        };
        Self { integers: row.iter().map(integer).collect(), scale: least }
    }
}

/// What is known of one element's result.
#[derive(Clone)]
pub enum RowValue {
    Nan,
    Zero {
        negative: bool,
    },
    Exactly(SignedRadical),
    /// It is in an open interval, and these two numbers lie just inside its ends.
    Between([SignedRadical; 2]),
}
