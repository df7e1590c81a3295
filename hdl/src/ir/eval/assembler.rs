//! Collects the steps of a program while a graph is lowered to operations on 32-bit words. A step
//! that exists already is reused.
//!
//! An operand's bits may be scattered over many words. The assembler gathers them with shifts and
//! ANDs, one for each *field*, which is the bits that come from one word and move equally far. It
//! tracks which bits of each word can be set, so `merge` can take a word with no AND at all. A
//! single bit is often held as a *mask*, which is a word of all zeros or all ones.

use super::layout::{Layout, WORD_BITS};
use super::program::{Code, Extraction, Program, Step, WordId, low_bits};
use itertools::Itertools;
use std::collections::{BTreeMap, HashMap};

/// Where one bit of the graph is held.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Location {
    Constant(bool),
    /// One position in a word.
    In(WordId, u32),
    /// A word that has this bit in every position.
    Mask(WordId),
}

/// What a gathered word holds above its bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Above {
    Zeros,
    /// This suits an operation whose low bits do not depend on high ones, and often saves a step.
    Anything,
}

#[derive(Default)]
pub struct Assembler {
    steps: Vec<Step>,
    /// For each step, the bits of its result that can be set.
    settable: Vec<u32>,
    /// The word that each step computes, by which an equal step is found and reused.
    existing: HashMap<Step, WordId>,
    tables: Vec<Vec<u32>>,
}

impl Assembler {
    /// Returns the word that `code` computes from `reads`, and adds the step unless it exists
    /// already.
    pub fn step(&mut self, code: Code, reads: &[WordId]) -> WordId {
        let step = Step { code, operands: [0, 1, 2].map(|at| reads.get(at).copied().unwrap_or(0)) };
        if let Some(&value) = self.existing.get(&step) {
            return value;
        }
        let value = self.steps.len() as WordId;
        self.settable.push(self.settable_bits(step));
        self.steps.push(step);
        self.existing.insert(step, value);
        value
    }

    /// Returns the bits that can be set in a step's result, judging by those of its operands.
    fn settable_bits(&self, step: Step) -> u32 {
        let [a, b, c] = step.operands.map(|v| self.settable.get(v as usize).copied().unwrap_or(0));
        // This gives the bits that a number can have set if it is at most `largest`.
        let up_to = |largest: u64| low_bits(u64::BITS - largest.leading_zeros());
        match step.code {
            Code::Constant(word) => word,
            Code::Extract(field) => field.keep,
            Code::Insert(field) => field.keep | b,
            Code::And => a & b,
            Code::Or | Code::Xor => a | b,
            Code::Select => b | c,
            Code::Add => up_to(u64::from(a) + u64::from(b)),
            Code::AddCarry => up_to(u64::from(a) + u64::from(b) + 1),
            Code::Mul => up_to(u64::from(a) * u64::from(b)),
            Code::MulHigh => up_to((u64::from(a) * u64::from(b)) >> WORD_BITS),
            Code::Lookup(table) => self.tables[table as usize].iter().fold(0, |all, w| all | w),
            _ => u32::MAX,
        }
    }

    pub fn constant(&mut self, word: u32) -> WordId {
        self.step(Code::Constant(word), &[])
    }

    /// Is this word zero for every input?
    pub fn is_zero(&self, value: WordId) -> bool {
        self.settable[value as usize] == 0
    }

    /// Returns the entry of `table` at `address`. Equal tables are stored once.
    pub fn lookup(&mut self, table: Vec<u32>, address: WordId) -> WordId {
        let index = self.tables.iter().position(|known| *known == table).unwrap_or_else(|| {
            self.tables.push(table);
            self.tables.len() - 1
        });
        self.step(Code::Lookup(index as u32), &[address])
    }

    /// Returns a word that has the bit at `location` in every position.
    pub fn mask(&mut self, location: Location) -> WordId {
        match location {
            Location::Constant(set) => self.constant(if set { u32::MAX } else { 0 }),
            Location::In(word, position) => self.step(Code::Spread(position), &[word]),
            Location::Mask(mask) => mask,
        }
    }

    /// The bits as words, least significant first.
    pub fn words(&mut self, bits: &[Location], above: Above) -> Vec<WordId> {
        bits.chunks(WORD_BITS as usize).map(|bits| self.word(bits, above)).collect()
    }

    /// Gathers up to 32 bits. Bits that come from one word and move equally far share one step.
    fn word(&mut self, bits: &[Location], above: Above) -> WordId {
        let copies = bits.iter().counts();
        // For each (source word, shift), collect the positions of the result that it fills. A bit
        // that is repeated more than twice is taken from its mask, which takes a step to make
        // but then needs only one field.
        let mut fields = BTreeMap::new();
        let mut ones = 0;
        for (to, &location) in bits.iter().enumerate() {
            let source = match location {
                Location::Constant(set) => {
                    ones |= u32::from(set) << to;
                    continue;
                }
                Location::In(word, from) if copies[&location] <= 2 => {
                    (word, to as i32 - from as i32)
                }
                _ => (self.mask(location), 0),
            };
            *fields.entry(source).or_insert(0) |= 1 << to;
        }
        let matters = if above == Above::Zeros { u32::MAX } else { low_bits(bits.len() as u32) };
        self.merge(fields, ones, matters)
    }

    /// Returns a word that is zero exactly when all the bits are. It ORs them without any shifts.
    pub fn union(&mut self, bits: &[Location]) -> WordId {
        let mut fields = BTreeMap::new();
        for &location in bits {
            match location {
                Location::Constant(false) => {}
                Location::Constant(true) => return self.constant(1),
                Location::In(word, position) => {
                    *fields.entry((word, 0)).or_insert(0) |= 1 << position
                }
                Location::Mask(mask) => *fields.entry((mask, 0)).or_insert(0) = u32::MAX,
            }
        }
        self.merge(fields, 0, u32::MAX)
    }

    /// Returns the OR of the constant `ones` and all `fields`. Each field maps a (word, left shift)
    /// to the bits to keep. Only the bits in `matters` have to be right.
    fn merge(
        &mut self,
        mut fields: BTreeMap<(WordId, i32), u32>,
        ones: u32,
        matters: u32,
    ) -> WordId {
        // A word that needs no shift and no AND can start the result without a step.
        let is_ready = |&(&(word, shift), &keep): &(&(WordId, i32), &u32)| {
            shift == 0 && self.settable[word as usize] & matters & !keep == 0
        };
        let mut merged = if ones != 0 {
            Some(self.constant(ones))
        } else {
            let ready = fields.iter().find(is_ready).map(|(&source, _)| source);
            ready.and_then(|source| fields.remove_entry(&source)).map(|((word, _), _)| word)
        };
        for ((word, shift), keep) in fields {
            let field = Extraction { shift, keep };
            merged = Some(match merged {
                None => self.step(Code::Extract(field), &[word]),
                Some(rest) => self.step(Code::Insert(field), &[word, rest]),
            });
        }
        merged.unwrap_or_else(|| self.constant(0))
    }

    /// Drops the steps and tables that no result needs, and gives each step a variable. A variable
    /// is free again after the last step that reads it.
    pub fn finish(mut self, layout: Layout, results: &[WordId]) -> Program {
        // Going backwards, find the last step that reads each word. A result is read at the very
        // end, and a word that stays `None` is not needed.
        let mut last_read = vec![None; self.steps.len()];
        results.iter().for_each(|&value| last_read[value as usize] = Some(usize::MAX));
        for (at, step) in self.steps.iter().enumerate().rev() {
            if last_read[at].is_some() {
                for &value in step.reads() {
                    last_read[value as usize].get_or_insert(at);
                }
            }
        }

        // Going forwards, give each needed step a variable, and renumber the tables that are read.
        let (mut steps, mut variables) = (Vec::new(), vec![0; last_read.len()]);
        let (mut tables, mut table_indices) = (Vec::new(), HashMap::new());
        let (mut free, mut variable_count) = (Vec::new(), 0);
        for (at, mut step) in
            self.steps.into_iter().enumerate().filter(|s| last_read[s.0].is_some())
        {
            variables[at] = free.pop().unwrap_or(variable_count);
            variable_count = variable_count.max(variables[at] + 1);
            // The operands are freed only now, so that no step writes a variable that it reads.
            let ended = step.reads().iter().filter(|&&value| last_read[value as usize] == Some(at));
            free.extend(ended.unique().map(|&value| variables[value as usize]));
            // From here on, the step's operands are variables and no longer words.
            step.operands = step.operands.map(|value| variables[value as usize]);
            if let Code::Lookup(table) = &mut step.code {
                *table = *table_indices.entry(*table).or_insert_with(|| {
                    tables.push(std::mem::take(&mut self.tables[*table as usize]));
                    tables.len() as u32 - 1
                });
            }
            steps.push((variables[at], step));
        }
        let results = results.iter().map(|&value| variables[value as usize]).collect();
        Program { layout, steps, variable_count, tables, results }
    }
}
