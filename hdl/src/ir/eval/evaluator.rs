//! Runs a program on a batch of inputs at once, so that each step is one vectorized loop.

use super::layout::WORD_BITS;
use super::program::{Code, Extraction, Program, Step};
use std::sync::Arc;

/// One word of each of `BATCH` independent evaluations, aligned for vector loads.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct WordVector<const BATCH: usize>([u32; BATCH]);

/// A program and its working memory. Clones share the program.
#[derive(Clone)]
pub struct Evaluator<const BATCH: usize> {
    program: Arc<Program>,
    inputs: Vec<WordVector<BATCH>>,
    variables: Vec<WordVector<BATCH>>,
}

impl<const BATCH: usize> Evaluator<BATCH> {
    pub fn new(program: &Program) -> Self {
        Self {
            program: Arc::new(program.clone()),
            inputs: vec![WordVector([0; BATCH]); program.layout.input_words()],
            variables: vec![WordVector([0; BATCH]); program.variable_count as usize],
        }
    }

    /// One word of the inputs, for every member of the batch. It keeps its value from run to run.
    pub fn input(&mut self, word: usize) -> &mut [u32; BATCH] {
        &mut self.inputs[word].0
    }

    pub fn output(&self, word: usize) -> &[u32; BATCH] {
        &self.variables[self.program.results[word] as usize].0
    }

    pub fn run(&mut self) {
        run(&self.program, &self.inputs, &mut self.variables);
    }
}

/// Runs every step on the whole batch. It is also compiled for AVX2, which is used if the CPU has
/// it.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn run<const BATCH: usize>(
    program: &Program,
    inputs: &[WordVector<BATCH>],
    variables: &mut [WordVector<BATCH>],
) {
    let mask = |set: bool| u32::from(set).wrapping_neg();
    let sign = |word: u32| (word as i32 >> (WORD_BITS - 1)) as u32;
    for &(to, Step { code, operands }) in &program.steps {
        // Borrow the output apart from the other variables. No step reads the one that it writes.
        let (below, rest) = variables.split_at_mut(to as usize);
        let Some((WordVector(out), above)) = rest.split_first_mut() else { continue };
        let read = |at: usize| match operands[at] {
            from if from < to => &below[from as usize].0,
            from => &above[(from - to - 1) as usize].0,
        };
        // This applies a formula of one, two or three operands to every member of the batch.
        macro_rules! each {
            (|$a:ident| $body:expr) => {
                elementwise(out, read(0), read(0), read(0), |$a, _, _| $body)
            };
            (|$a:ident, $b:ident| $body:expr) => {
                elementwise(out, read(0), read(1), read(1), |$a, $b, _| $body)
            };
            (|$a:ident, $b:ident, $c:ident| $body:expr) => {
                elementwise(out, read(0), read(1), read(2), |$a, $b, $c| $body)
            };
        }
        match code {
            Code::Input(word) => *out = inputs[word as usize].0,
            Code::Constant(word) => out.fill(word),
            Code::Extract(Extraction { shift, keep }) => match shift.unsigned_abs() {
                by if shift < 0 => each!(|a| a.wrapping_shr(by) & keep),
                by => each!(|a| a.wrapping_shl(by) & keep),
            },
            Code::Insert(Extraction { shift, keep }) => match shift.unsigned_abs() {
                by if shift < 0 => each!(|a, b| a.wrapping_shr(by) & keep | b),
                by => each!(|a, b| a.wrapping_shl(by) & keep | b),
            },
            Code::Spread(bit) => {
                let up = WORD_BITS - 1 - bit;
                each!(|a| sign(a.wrapping_shl(up)));
            }
            Code::Not => each!(|a| !a),
            Code::And => each!(|a, b| a & b),
            Code::Or => each!(|a, b| a | b),
            Code::Xor => each!(|a, b| a ^ b),
            Code::Select => each!(|a, b, c| a & b | !a & c),
            Code::NonZero => each!(|a| mask(a != 0)),
            Code::Equal => each!(|a, b| mask(a == b)),
            Code::Less => each!(|a, b| mask(a < b)),
            Code::Add => each!(|a, b| a.wrapping_add(b)),
            Code::Sub => each!(|a, b| a.wrapping_sub(b)),
            // The carry `c` is 0 or all ones, which is -1, so subtracting it adds the carry.
            Code::AddCarry => each!(|a, b, c| a.wrapping_add(b).wrapping_sub(c)),
            Code::Carry => each!(|a, b, c| sign(a & b | (a | b) & !c)),
            Code::Mul => each!(|a, b| a.wrapping_mul(b)),
            Code::MulHigh => each!(|a, b| ((u64::from(a) * u64::from(b)) >> WORD_BITS) as u32),
            Code::Lookup(table) => {
                // Masking the address spares the loop a bounds check.
                let table = &program.tables[table as usize][..];
                let Some(last) = table.len().checked_sub(1) else { continue };
                each!(|a| table[a as usize & last]);
            }
        }
    }
}

/// Applies `compute` to each member of the batch. Passing the arrays as separate references tells
/// the compiler that the output overlaps no operand, so it can vectorize the loop.
#[inline(always)]
fn elementwise<const BATCH: usize>(
    out: &mut [u32; BATCH],
    a: &[u32; BATCH],
    b: &[u32; BATCH],
    c: &[u32; BATCH],
    compute: impl Fn(u32, u32, u32) -> u32,
) {
    for at in 0..BATCH {
        out[at] = compute(a[at], b[at], c[at]);
    }
}
