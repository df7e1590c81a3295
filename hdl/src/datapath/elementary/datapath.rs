//! Builds the datapath of elementary functions. Each function reduces the operand to its table's
//! domain. The tables are read through one interpolator, which evaluates their polynomials. Each
//! function then reconstructs its result from its table's value.

use super::functions::{Elementary, distinct_tables};
use super::reduced::{Begun, Finished, Reduced, TableSpec};
use crate::bound::Unproved;
use crate::build::{Wire, any_of, one_of};
use crate::datapath::shell::{Datapath, Derived, Packed, Shell};
use crate::datapath::table::{PlannedTable, TableUse, shared_results};
use crate::spec::{Optimize, Segments};
use itertools::{Itertools, izip};

/// A unit of elementary functions, with a table for each of its [`Elementary::table_specs`].
pub struct Interpolated<'a>(pub &'a Elementary, pub &'a [PlannedTable]);

impl Datapath for Interpolated<'_> {
    /// For each function, its derivation, its method in a line, and why its result is faithful.
    type Proved = Vec<(Derived, String, String)>;

    fn build<'g>(&self, shell: &Shell<'g>) -> Result<(Packed<'g>, Self::Proved), Unproved> {
        let (&Self(unit, tables), options) = (self, shell.options);
        let begun = unit.begin(shell)?;
        let asked = options.ops.iter().map(|&op| shell.asks(op)).collect_vec();
        let specs = distinct_tables(&begun);
        let uses = specs.iter().zip(tables).map(|table| table_use(table, &asked, &begun));
        // Stack all the tables in one memory, unless they come from a search for the fewest bits or
        // have unequal segments. Such tables have memories of their own shapes.
        let is_stacked =
            options.optimize != Optimize::Table && options.segments != Segments::Unequal;
        // One interpolator evaluates whichever table is in use.
        let values = shared_results(&uses.collect_vec(), is_stacked);

        let (mut results, mut proved) = (Vec::new(), Vec::new());
        let read = |reduced: &Reduced<'g>| {
            let index = specs.iter().position(|spec| *spec == reduced.table)?;
            Some((tables[index].clone(), values[index].clone()))
        };
        for (begun, asked, &op) in izip!(begun, asked, &options.ops) {
            let Finished { real, error, derived, summary, .. } =
                shell.scoped(op, || begun.finish(read))?;
            proved.push((derived, summary, error.conclusion));
            results.push((asked, real));
        }
        Ok((shell.round(&unit.specs, results), proved))
    }
}

/// Builds a table's operand, by selecting the reduced operand of whichever of its functions is
/// requested. `asked` has a one-hot select wire for each function.
fn table_use<'t, 'g>(
    (spec, table): (&TableSpec, &'t PlannedTable),
    asked: &[Wire<'g>],
    begun: &[Begun<'g>],
) -> TableUse<'t, 'g> {
    let users = asked.iter().zip(begun).filter_map(|(&asked, user)| Some((asked, user.reduced()?)));
    let users = users.filter(|(_, user)| user.table == *spec);
    // The users of one table either all have the doubling bit or all lack it.
    let odds: Option<Vec<_>> =
        users.clone().map(|(asked, user)| Some((asked, user.odd?))).collect();
    let fraction = one_of(users.clone().map(|(asked, user)| (asked, user.fraction)));
    let asked = any_of(fraction.circuit, users.map(|(asked, _)| asked));
    TableUse { table, asked, fraction, odd: odds.map(one_of) }
}
