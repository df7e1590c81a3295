//! Puts together the design of one function on one short format, and builds its hardware.
//!
//! *Bypass ranges* are runs of operands whose results need no table. A symmetry may map the other
//! operands onto one sign, which gives the table's *key*. The table splits the keys into *pieces*,
//! and each piece into equal *segments* with one polynomial each. For correct rounding, a stored
//! *correction* is added last. An operand's *window* is the set of results that it may give.

use super::bypass::{BypassRange, is_in_any};
use super::correction::{self, CorrectionTable};
use super::outline::Outline;
use super::symmetry::Symmetry;
use super::table::PiecewiseTable;
use crate::build::{Wire, any_of};
use crate::spec::{Format, counted};
use crate::value::{Results, RoundingCorrection};
use itertools::Itertools;
use quorad_tables::Dyadic;

/// All that is needed to build the function's hardware.
#[derive(Clone, Debug)]
pub struct PiecewiseDesign {
    /// The operand's format and the result's.
    formats: [Format; 2],
    bypasses: Vec<BypassRange>,
    symmetry: Symmetry,
    pub table: PiecewiseTable,
    /// For correctly rounded results, the corrections that bypass ranges refer to, and those for
    /// the table.
    correction: Option<(Vec<RoundingCorrection>, CorrectionTable)>,
}

/// Where one operand's result comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Explanation {
    /// The operand's encoding is from `first` to `last`. The result's encoding is `addend`, plus
    /// the operand's times 2^shift if there is a shift.
    Bypass { first: u64, last: u64, shift: Option<i32>, addend: u64 },
    Segment {
        /// The identity that gave the result from that of the operand's magnitude, if one was used.
        mirrored_by: Option<String>,
        piece: usize,
        /// Its address in the table.
        segment: usize,
        length: usize,
        offset: u64,
        /// The polynomial in the offset, in the result's ulps, with the constant first.
        coefficients: Vec<Dyadic>,
        /// If the polynomial gives a significand, that is in units of 2^scale.
        scale: Option<i32>,
        /// The encoding that the table gives, before any mirroring or correction.
        interpolated: u64,
    },
}

impl PiecewiseDesign {
    pub fn new(results: &Results, outline: &Outline, table: PiecewiseTable) -> Self {
        let mut design = Self {
            formats: results.formats(),
            bypasses: outline.bypasses.clone(),
            symmetry: outline.symmetry,
            table,
            correction: None,
        };
        if results.is_correct() {
            design.correction = Some((results.corrections.clone(), design.correction(results)));
        }
        design
    }

    fn bypass_range_of(&self, a: usize) -> Option<&BypassRange> {
        self.bypasses.iter().find(|range| range.encodings.contains(&a))
    }

    /// Finds what must be added to the table's result for each operand, to round it correctly. The
    /// address is the key, with the sign above it if the symmetry has folded that away.
    fn correction(&self, results: &Results) -> CorrectionTable {
        let [operand, result] = self.formats;
        let mut needs = vec![None; results.windows.len()];
        let with_window = results.windows.iter().positions(Option::is_some);
        for a in with_window.filter(|&a| self.bypass_range_of(a).is_none()) {
            let (key, is_mirrored) = self.symmetry.key(operand, a);
            let code = self.table.code(key).expect("the table holds what no bypass range does");
            let code = if is_mirrored {
                self.symmetry.mirror(self.formats, key as i64, code)
            } else {
                code
            };
            // `first` is the right code in the first rounding mode, and `more` is another mode's
            // difference from it.
            let (first, index) = results.rounded[a];
            let needed =
                results.corrections[index].map(|(more, flags)| (first + more - code, flags));
            needs[key | usize::from(is_mirrored) << (operand.width() - 1)] = Some((code, needed));
        }
        CorrectionTable::new(result, needs)
    }

    /// Builds the result and its flags. `mode` has no bits unless the rounding is dynamic.
    pub fn build<'g>(&self, a: Wire<'g>, mode: Wire<'g>) -> [Wire<'g>; 2] {
        let (circuit, [operand, result]) = (a.circuit, self.formats);
        let (a, width) = (a.resized(operand.width()), result.width());
        let key = self.symmetry.build_key(operand, a);
        let from_table = self.symmetry.build_mirror(self.formats, a, self.table.build(key, width));

        // Ranges that follow the same rule share its logic.
        let rules = self.bypasses.iter().map(|range| range.rule).unique();
        let rules = rules.zip(1..).map(|(rule, number)| {
            let members = self.bypasses.iter().filter(|range| range.rule == rule);
            let holds = is_in_any(members.map(|range| &range.encodings), a, operand);
            (holds.named(&format!("in_stretch{number}")), rule.build(a, width))
        });
        let rules = rules.collect_vec();
        let is_bypassed =
            any_of(circuit, rules.iter().map(|(holds, _)| *holds)).named("bypasses_table");
        let has_table = self.table.segments.iter().any(Option::is_some);
        // Selects the value of whichever bypass holds, or else the table's value.
        let choose = |choices: &[(Wire<'g>, Wire<'g>)], from_table: Wire<'g>| {
            let gated = choices.iter().map(|(holds, value)| value.gated_by(*holds));
            match gated.tree_reduce(|a, b| a | b) {
                Some(chosen) if has_table => {
                    is_bypassed.mux(chosen.named("stretch_result"), from_table)
                }
                chosen => chosen.unwrap_or(from_table),
            }
        };
        let y = choose(&rules, from_table);
        let Some((listed, table)) = &self.correction else { return [y, circuit.zeros(0)] };

        // Correct the rounding. Ranges that need the same correction share it.
        let address = a.bits_from(key.width()).concat(key);
        let [table_addend, table_flags] = table.build(result, address, from_table, mode);
        let (mut addends, mut flags) = (Vec::new(), Vec::new());
        for index in self.bypasses.iter().map(|range| range.correction).unique() {
            let members = self.bypasses.iter().filter(|range| range.correction == index);
            let holds = is_in_any(members.map(|range| &range.encodings), a, operand);
            let [addend, raised] = correction::constant(&listed[index], mode, width);
            addends.push((holds, addend));
            flags.push((holds, raised));
        }
        let (addend, flags) = (choose(&addends, table_addend), choose(&flags, table_flags));
        [(y + addend.named("correction")).named("rounded"), flags.named("exceptions")]
    }

    /// Describes the method in one line.
    pub fn summary(&self) -> String {
        let PiecewiseTable { segments, pieces, is_equal, kind, .. } = &self.table;
        let degree = ["constant", "linear", "quadratic"][kind.degree as usize];
        let segments = segments.iter().flatten().count();
        let in_pieces = match is_equal {
            true => String::new(),
            false => format!(" in {}", counted(pieces.iter().flatten().count(), "piece")),
        };
        let correction =
            self.correction.as_ref().map_or(0, |(_, table)| table.index_bits() as usize);
        let parts = [
            (segments > 0).then(|| counted(segments, &format!("{degree} segment")) + &in_pieces),
            (self.symmetry != Symmetry::None).then(|| format!("the symmetry {}", self.symmetry)),
            (!self.bypasses.is_empty())
                .then(|| counted(self.bypasses.len(), "bypass range") + " with no table"),
            (correction > 0).then(|| counted(correction, "bit") + " an operand to round by"),
        ];
        format!("piecewise: {}", parts.into_iter().flatten().join(", "))
    }

    /// Returns `None` for an operand outside `--range` that the table holds nothing for.
    pub fn explain(&self, a: u128) -> Option<Explanation> {
        let [operand, result] = self.formats;
        let a = (a & operand.mask()) as usize;
        if let Some(BypassRange { encodings, rule, .. }) = self.bypass_range_of(a) {
            let (first, last) = (encodings.start as u64, encodings.end as u64 - 1);
            let (shift, addend) = (rule.shift, rule.addend as u64);
            return Some(Explanation::Bypass { first, last, shift, addend });
        }
        let (table, (key, is_mirrored)) = (&self.table, self.symmetry.key(operand, a));
        let ((address, segment, offset), piece) = (table.locate(key)?, key >> table.piece_size);
        let sign =
            |j| if j == table.scheme.degree() && table.scheme.is_negative(j) { -1 } else { 1 };
        let term = |j| Dyadic::new(sign(j) * segment.coefficients[j], table.precision.lsb(j));
        Some(Explanation::Segment {
            mirrored_by: is_mirrored.then(|| self.symmetry.to_string()),
            piece,
            segment: address,
            length: 1 << table.pieces[piece]?.size,
            offset: offset as u64,
            coefficients: (0..=table.kind.degree as usize).map(term).collect(),
            scale: table.kind.float.map(|float| {
                let binade = segment.binade % (1 << float.exponent_bits);
                float.min_exponent() + binade as i32 - float.fraction_bits as i32
            }),
            interpolated: table.code(key)? as u64 & result.mask() as u64,
        })
    }
}
