//! Refuses options that a table cannot meet, whether it is the seed of an iteration or gives the
//! result itself. Each `require_unchanged_by` refuses the options if its closure would change them,
//! and offers the changed options as advice.

use crate::spec::{Arch, Conflict, Family, Method, Operation, Options, Segments};

/// Refuses unequal segments for a table that is not a polynomial.
pub fn check_segments(options: &Options) -> Result<(), Conflict> {
    let is_polynomial =
        !matches!(options.table_family(), Some(Family::Table | Family::Multipartite));
    if is_polynomial || options.segments != Segments::Unequal {
        return Ok(());
    }
    let cause = "only linear and quadratic tables have unequal segments";
    options.require_unchanged_by(cause, |o| o.segments = Segments::Auto)
}

/// Checks a unit with the function `op`, which only a table can give. The unit must be pipelined,
/// with functions of one operand and no options for an iteration.
pub fn check_without_iteration(options: &Options, op: Operation) -> Result<(), Conflict> {
    let cause = format!("{op} can share a unit only with functions of one operand");
    options.require_unchanged_by(&cause, |o| o.ops.retain(|op| !op.is_binary()))?;
    if options.arch != Arch::Pipelined {
        let cause = format!(
            "{op} is always pipelined, since it has no repeated steps that could share hardware"
        );
        options.require_unchanged_by(&cause, |o| {
            o.make_pipelined();
        })?;
    }
    check_without_seed(options, op)
}

/// Refuses the options of an iteration for `op`, which has no quotient or root.
pub fn check_without_seed(options: &Options, op: Operation) -> Result<(), Conflict> {
    options.require_unchanged_by(
        &format!(
            "seeds, iterations and recurrences are only for quotients and roots, and {op} has \
             neither"
        ),
        |o| {
            (o.seed, o.seed_bits, o.iterations, o.radix) = (None, None, None, None);
            o.method = if let Method::Direct(_) = o.method { o.method } else { Method::Auto };
        },
    )
}
