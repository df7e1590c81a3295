//! One function on one format: its stretches, its table and its correction, put together.

use super::correction::{self, Correction};
use super::stretch::Stretch;
use super::symmetry::Symmetry;
use super::table::Table;
use crate::build::{Wire, any_of};
use crate::spec::Format;
use crate::value::{Ending, Results, Window};
use itertools::Itertools;
use quorad_tables::Dyadic;

/// What is left for a table, once the stretches and the symmetry are chosen.
pub struct Outline {
    stretches: Vec<Stretch>,
    symmetry: Symmetry,
    /// For each key.
    pub windows: Vec<Option<Window>>,
}

#[derive(Clone, Debug)]
pub struct Design {
    /// The operand's and the result's.
    formats: [Format; 2],
    stretches: Vec<Stretch>,
    symmetry: Symmetry,
    pub table: Table,
    /// Under `correct`: the endings that stretches name, and the table's.
    correction: Option<(Vec<Ending>, Correction)>,
}

/// Where one operand's result comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Explanation {
    /// Between these encodings, the result's is `addend`, plus the operand's times 2^shift.
    Stretch { first: u64, last: u64, shift: Option<i32>, addend: u64 },
    Segment {
        /// The identity by which the operand's magnitude was looked up in its place.
        mirrored_by: Option<String>,
        piece: usize,
        /// Its address in the table.
        segment: usize,
        length: usize,
        offset: u64,
        /// Of the polynomial in the offset, in the result's ulps, the constant first.
        coefficients: Vec<Dyadic>,
        /// If the polynomial gives a significand, that is in units of 2 to this power.
        scale: Option<i32>,
        /// The encoding that the table gives, before any mirroring or correction.
        interpolated: u64,
    },
}

impl Outline {
    /// `None` if the function lacks the symmetry. `exact` holds the windows that stretches keep to.
    pub fn new(
        results: &Results,
        [windows, exact]: [&[Option<Window>]; 2],
        mut stretches: Vec<Stretch>,
        symmetry: Symmetry,
    ) -> Option<Self> {
        let (formats, lowest) = ([results.operand, results.grid.format], windows.len() / 2);
        let is_covered = stretches.iter().any(|own| own.encodings.contains(&lowest));
        if symmetry != Symmetry::None && !formats[0].is_float() && !is_covered {
            stretches.extend(Stretch::single(results, exact, lowest));
        }
        let mut left = windows.to_vec();
        stretches.iter().for_each(|own| left[own.encodings.clone()].fill(None));
        Some(Self { windows: symmetry.fold(formats, &left)?, stretches, symmetry })
    }
}

impl Design {
    pub fn new(results: &Results, outline: &Outline, table: Table) -> Self {
        let mut design = Self {
            formats: [results.operand, results.grid.format],
            stretches: outline.stretches.clone(),
            symmetry: outline.symmetry,
            table,
            correction: None,
        };
        if results.is_correct() {
            design.correction = Some((results.endings.clone(), design.correction(results)));
        }
        design
    }

    fn stretch_of(&self, a: usize) -> Option<&Stretch> {
        self.stretches.iter().find(|own| own.encodings.contains(&a))
    }

    /// Its address is the key, under the sign if that was folded away.
    fn correction(&self, results: &Results) -> Correction {
        let [operand, result] = self.formats;
        let mut needs = vec![None; results.windows.len()];
        let promised = results.windows.iter().positions(Option::is_some);
        for a in promised.filter(|&a| self.stretch_of(a).is_none()) {
            let (key, is_mirrored) = self.symmetry.key(operand, a);
            let code = self.table.code(key).expect("the table holds what no stretch does");
            let code = if is_mirrored {
                self.symmetry.mirror(self.formats, key as i64, code)
            } else {
                code
            };
            let (first, ending) = results.rounded[a];
            let ending = results.endings[ending].map(|(more, flags)| (first + more - code, flags));
            needs[key | usize::from(is_mirrored) << (operand.width() - 1)] = Some((code, ending));
        }
        Correction::new(result, needs.into_iter())
    }

    /// The result and its flags. `mode` has no bits unless the rounding is dynamic.
    pub fn build<'g>(&self, a: Wire<'g>, mode: Wire<'g>) -> [Wire<'g>; 2] {
        let (circuit, [operand, result]) = (a.circuit, self.formats);
        let (a, width) = (a.resized(operand.width()), result.width());
        let key = self.symmetry.build_key(operand, a);
        let tabled = self.symmetry.build_mirror(self.formats, a, self.table.build(key, width));

        let holds = |members: &[&Stretch]| Stretch::holds(members, a, operand);
        let rules =
            self.stretches.iter().map(|own| own.rule).unique().zip(1..).map(|(rule, at)| {
                let members = self.stretches.iter().filter(|own| own.rule == rule).collect_vec();
                (holds(&members).named(&format!("in_stretch{at}")), rule.build(a, width))
            });
        let rules = rules.collect_vec();
        let bypasses = any_of(circuit, rules.iter().map(|own| own.0)).named("bypasses_table");
        let has_table = self.table.segments.iter().any(Option::is_some);
        let choose = |choices: &[(Wire<'g>, Wire<'g>)], tabled: Wire<'g>| {
            let gated = choices.iter().map(|(holds, value)| value.gated_by(*holds));
            match gated.tree_reduce(|a, b| a | b) {
                Some(chosen) if has_table => bypasses.mux(chosen.named("stretch_result"), tabled),
                chosen => chosen.unwrap_or(tabled),
            }
        };
        let y = choose(&rules, tabled);
        let Some((endings, correction)) = &self.correction else { return [y, circuit.zeros(0)] };

        let address = a.slice(key.width()..a.width()).concat(key);
        let own = correction.build(result, address, tabled, mode);
        let mends = self.stretches.iter().map(|own| own.ending).unique().map(|ending| {
            let members = self.stretches.iter().filter(|own| own.ending == ending).collect_vec();
            (holds(&members), correction::constant(&endings[ending], mode, width))
        });
        let mends = mends.collect_vec();
        let [addend, flags] = [0, 1].map(|at| {
            choose(&mends.iter().map(|(holds, mend)| (*holds, mend[at])).collect_vec(), own[at])
        });
        [(y + addend.named("correction")).named("rounded"), flags.named("exceptions")]
    }

    /// The method, in a line.
    pub fn summary(&self) -> String {
        let counted = |count: usize, one: &str, many: &str| {
            format!("{count} {}", if count == 1 { one } else { many })
        };
        let Table { segments, pieces, cut, kind, .. } = &self.table;
        let degree = ["constant", "linear", "quadratic"][kind.degree as usize];
        let segments = segments.iter().flatten().count();
        let in_pieces = match cut.is_equal {
            true => String::new(),
            false => format!(" in {}", counted(pieces.iter().flatten().count(), "piece", "pieces")),
        };
        let correction = self.correction.as_ref().map_or(0, |own| own.1.index_bits() as usize);
        let parts = [
            (segments > 0).then(|| {
                let noun = format!("{degree} segment");
                counted(segments, &noun, &format!("{noun}s")) + &in_pieces
            }),
            (self.symmetry != Symmetry::None).then(|| format!("the symmetry {}", self.symmetry)),
            (!self.stretches.is_empty())
                .then(|| counted(self.stretches.len(), "stretch", "stretches") + " with no table"),
            (correction > 0)
                .then(|| counted(correction, "bit", "bits") + " an operand to round by"),
        ];
        format!("piecewise: {}", parts.into_iter().flatten().join(", "))
    }

    /// `None` for an operand outside `--range` that the table holds nothing for.
    pub fn explain(&self, a: u128) -> Option<Explanation> {
        let [operand, result] = self.formats;
        let a = (a & operand.mask()) as usize;
        if let Some(Stretch { encodings, rule, .. }) = self.stretch_of(a) {
            let (first, last) = (encodings.start as u64, encodings.end as u64 - 1);
            return Some(Explanation::Stretch {
                first,
                last,
                shift: rule.shift,
                addend: rule.addend as u64,
            });
        }
        let (table, (key, is_mirrored)) = (&self.table, self.symmetry.key(operand, a));
        let ((address, segment, offset), piece) = (table.locate(key)?, key >> table.cut.size);
        let coefficient =
            |power| Dyadic::new(segment.coefficients[power], table.precision.lsb(power));
        Some(Explanation::Segment {
            mirrored_by: is_mirrored.then(|| self.symmetry.to_string()),
            piece,
            segment: address,
            length: 1 << table.pieces[piece]?.size,
            offset: offset as u64,
            coefficients: (0..=table.kind.degree as usize).map(coefficient).collect(),
            scale: table.kind.float.map(|float| {
                let binade = segment.binade % (1 << float.exponent_bits);
                float.min_exponent() + binade as i32 - float.fraction_bits as i32
            }),
            interpolated: table.code(key)? as u64 & result.mask() as u64,
        })
    }
}
