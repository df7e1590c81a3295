//! The operators from which every formula is built. `contract` says what an operator must do: carry
//! its operands' values forward, pass the demand on its result backward, and build itself.
//!
//! | file | operators |
//! |---|---|
//! | `leaf` | an input port, and a constant |
//! | `rewire` | negation, `abs`, a power of two, and a value that is known to lie in a range |
//! | `sum/`, `product` | sums of any number of terms, and products |
//! | `quotient`, `tangent` | the quotients and roots of `algebraic/`; the quotient inside atan2 |
//! | `inverse_scale` | the reciprocal of an input that holds only powers of two |
//! | `elementary` | exponentials, logarithms and sines |
//! | `tabulated` | functions that are read straight from a table |
//! | `select`, `whole` | `if`, `min` and `max`; `floor`, `ceil` and `trunc` |
//! | `special` | the special cases of IEEE 754 that a function's definition would miss |

mod algebraic;
mod contract;
mod elementary;
mod inverse_scale;
mod leaf;
mod product;
mod quotient;
mod rewire;
mod select;
mod special;
mod sum;
mod tabulated;
mod tangent;
mod whole;

pub use algebraic::{OperatorPlan, Posed, definition};
pub use contract::{Chooser, Context, CoreChoice, Influence, Operator, Precision, Site};
pub use elementary::{Exp, Log, Sine};
pub use inverse_scale::InverseScale;
pub use leaf::{ConstantLeaf, InputLeaf};
pub use product::Product;
pub use quotient::QuotientOrRoot;
pub use rewire::Rewire;
pub use select::{Condition, Extremum, Select};
pub use special::SpecialCase;
pub use sum::Addition;
pub use tabulated::{HalfPower, NearZero, TailTable};
pub use tangent::Tangent;
pub use whole::ToInteger;
