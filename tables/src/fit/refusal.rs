//! Explains why no table of the requested family can meet a request, and finds another family that
//! can. It tries each of the other families, and suggests the one that stores the fewest bits.

use super::families::layouts;
use crate::kernel::MAX_DEGREE;
use crate::polynomial;
use crate::spec::{Family, MAX_ENTRIES, MAX_OUTPUT_BITS, TableRequest};

/// The answer to a request that its family cannot meet.
#[derive(Debug)]
pub struct TableRefusal {
    /// The reason states the size that the table would have, where that is known.
    pub reason: String,
    /// The family that meets the request in the fewest bits, and those bits.
    pub alternative: Option<(Family, u64)>,
}

impl TableRefusal {
    /// Refuses a request whose [`layouts`] are empty.
    pub fn new(request: &TableRequest) -> Self {
        let family = request.family;
        let is_modelled = family != Family::Multipartite && family.degree() <= MAX_DEGREE;
        Self::of_size(request, is_modelled.then(|| polynomial::unlimited_size(request)).flatten())
    }

    /// Refuses a direct table that would have an entry for every operand.
    pub fn of_direct(request: &TableRequest) -> Self {
        let address_bits = request.input_bits + request.kernel.binade_bits();
        Self::of_size(request, Some((address_bits, request.output_bits)))
    }

    /// Builds the refusal. `size` is the address bits and the entry width that the table would
    /// need, if they are known.
    fn of_size(request: &TableRequest, size: Option<(u32, u32)>) -> Self {
        let name = request.family.adjective();
        let reason = match size {
            Some((address_bits, width)) if address_bits > MAX_ENTRIES.ilog2() => format!(
                "a {name} table would need 2^{address_bits} entries of about {width} bits, \
                 and the limit is {MAX_ENTRIES} entries"
            ),
            _ if request.family.degree() > MAX_DEGREE => {
                format!("a table's polynomials have a degree of at most {MAX_DEGREE}")
            }
            _ if request.output_bits > MAX_OUTPUT_BITS => {
                format!("a table's result has at most {MAX_OUTPUT_BITS} fraction bits")
            }
            _ => format!("no {name} table of up to {MAX_ENTRIES} entries meets this request"),
        };
        let others = Family::OFFERED.into_iter().filter(|&family| family != request.family);
        let with_bits = |family| {
            let layouts = layouts(&TableRequest { family, ..request.clone() });
            Some((family, layouts.iter().map(|layout| layout.bits()).min()?))
        };
        Self { reason, alternative: others.filter_map(with_bits).min_by_key(|&(_, bits)| bits) }
    }
}
