//! Turns each node of a graph, however wide, into steps on 32-bit words.
//!
//! It keeps the `Location` of every bit of every node. For each node, it gathers the operands' bits
//! into words and emits the steps for those words. A one-bit result, such as a comparison's or a
//! carry, is held as a *mask*, which is a word of all zeros or all ones.

use super::assembler::{Above, Assembler, Location};
use super::layout::{Layout, WORD_BITS};
use super::program::{Code, Program, WordId};
use crate::ir::{Bit, Graph, Node, Op, Rom};
use itertools::{Itertools, izip};

impl Program {
    /// Compiles an untimed graph.
    ///
    /// # Panics
    /// If the graph has a clocked node.
    pub fn new(graph: &Graph) -> Self {
        let layout = Layout::of(graph);
        let mut assembler = Assembler::default();
        let mut ports = layout.inputs.iter();
        let mut locations = Vec::with_capacity(graph.nodes.len());
        for node in &graph.nodes {
            assert!(!node.op.is_clocked(), "a program has no clock");
            let operands =
                node.inputs.iter().map(|signal| locate(signal, &locations)).collect_vec();
            locations.push(if node.op == Op::Input {
                let words = ports.next().expect("each input is in the layout").words.clone();
                let words =
                    words.map(|at| assembler.step(Code::Input(at as u32), &[])).collect_vec();
                bits_of(&words, node.width)
            } else {
                assembler.node(node, &operands)
            });
        }
        let outputs = graph.outputs.iter().map(|port| locate(&port.signal, &locations));
        let results = outputs.flat_map(|bits| assembler.words(&bits, Above::Zeros)).collect_vec();
        assembler.finish(layout, &results)
    }
}

/// Returns where each bit of `signal` is held, given the `locations` of every node's bits.
fn locate(signal: &[Bit], locations: &[Vec<Location>]) -> Vec<Location> {
    let location = |&bit: &Bit| match bit.source() {
        Some((node, index)) => locations[node][index as usize],
        None => Location::Constant(bit == Bit::One),
    };
    signal.iter().map(location).collect()
}

/// Returns the locations of the low `width` bits of `words`.
fn bits_of(words: &[WordId], width: u32) -> Vec<Location> {
    (0..width).map(|at| Location::In(words[(at / WORD_BITS) as usize], at % WORD_BITS)).collect()
}

impl Assembler {
    /// Emits the steps for one node, and returns where each bit of its value is held.
    fn node(&mut self, node: &Node, operands: &[Vec<Location>]) -> Vec<Location> {
        let flag = |mask| vec![Location::Mask(mask)];
        let words = match &node.op {
            Op::Not => return self.bitwise(Code::Not, operands),
            Op::And => return self.bitwise(Code::And, operands),
            Op::Or => return self.bitwise(Code::Or, operands),
            Op::Xor => return self.bitwise(Code::Xor, operands),
            Op::Mux => return self.bitwise(Code::Select, operands),
            Op::Any => {
                let union = self.union(&operands[0]);
                return flag(self.step(Code::NonZero, &[union]));
            }
            Op::All => {
                let ones = vec![Location::Constant(true); operands[0].len()];
                return flag(self.equal(&[operands[0].clone(), ones]));
            }
            Op::Equal => return flag(self.equal(operands)),
            Op::Less => return flag(self.less(operands)),
            Op::Add => {
                let [a, b] = self.first_two(operands, Above::Anything);
                let carry = self.mask(operands[2][0]);
                self.add(&a, &b, carry)
            }
            Op::Sub => self.subtract(operands),
            Op::Mul => self.multiply(operands, node.width),
            Op::SharedMac | Op::DspMac => {
                let product = self.multiply(operands, node.width);
                let (addend, zero) = (self.words(&operands[2], Above::Anything), self.constant(0));
                self.add(&product, &addend, zero)
            }
            Op::Rom(rom) => self.read(rom, &operands[0], node.width),
            _ => unreachable!("a port or a register is not a function"),
        };
        bits_of(&words, node.width)
    }

    /// Gathers the first two operands into words.
    fn first_two(&mut self, operands: &[Vec<Location>], above: Above) -> [Vec<WordId>; 2] {
        [0, 1].map(|at| self.words(&operands[at], above))
    }

    /// Applies `code` word by word, or to masks if the node has one bit.
    fn bitwise(&mut self, code: Code, operands: &[Vec<Location>]) -> Vec<Location> {
        // A multiplexer's first operand is its select bit, whose mask steers every word.
        let (select, data) = operands.split_at(usize::from(code == Code::Select));
        let select = select.first().map(|bits| self.mask(bits[0]));
        let width = data[0].len() as u32;
        if width == 1 {
            let masks = data.iter().map(|bits| self.mask(bits[0]));
            let reads = select.into_iter().chain(masks).collect_vec();
            return vec![Location::Mask(self.step(code, &reads))];
        }
        let data = data.iter().map(|bits| self.words(bits, Above::Anything)).collect_vec();
        let column = |at: usize| select.into_iter().chain(data.iter().map(move |words| words[at]));
        let words = (0..data[0].len()).map(|at| self.step(code, &column(at).collect_vec()));
        bits_of(&words.collect_vec(), width)
    }

    /// Returns the mask of `a == b`.
    fn equal(&mut self, operands: &[Vec<Location>]) -> WordId {
        let [a, b] = self.first_two(operands, Above::Zeros);
        let masks = izip!(a, b).map(|(a, b)| self.step(Code::Equal, &[a, b])).collect_vec();
        masks[1..].iter().fold(masks[0], |all, &mask| self.step(Code::And, &[all, mask]))
    }

    /// Returns the mask of `a < b`. It goes from the lowest word up, so the highest that differs
    /// decides.
    fn less(&mut self, operands: &[Vec<Location>]) -> WordId {
        let [a, b] = self.first_two(operands, Above::Zeros);
        let lowest = self.step(Code::Less, &[a[0], b[0]]);
        izip!(a, b).skip(1).fold(lowest, |below, (a, b)| {
            let [same, less] = [Code::Equal, Code::Less].map(|code| self.step(code, &[a, b]));
            self.step(Code::Select, &[same, below, less])
        })
    }

    /// Returns the words of `a + b`, plus one if the mask `carry` is set. It skips additions of
    /// zero.
    fn add(&mut self, a: &[WordId], b: &[WordId], mut carry: WordId) -> Vec<WordId> {
        let column = |(&a, &b)| {
            let sum = match (self.is_zero(carry), self.is_zero(a), self.is_zero(b)) {
                (true, true, _) => return b,
                (true, _, true) => return a,
                (true, ..) => self.step(Code::Add, &[a, b]),
                (false, ..) => self.step(Code::AddCarry, &[a, b, carry]),
            };
            carry = self.step(Code::Carry, &[a, b, sum]);
            sum
        };
        izip!(a, b).map(column).collect()
    }

    /// Returns the words of `a - b`. Over several words it computes `a + !b + 1`.
    fn subtract(&mut self, operands: &[Vec<Location>]) -> Vec<WordId> {
        let [a, b] = self.first_two(operands, Above::Anything);
        if a.len() == 1 {
            return vec![self.step(Code::Sub, &[a[0], b[0]])];
        }
        let inverted = b.iter().map(|&word| self.step(Code::Not, &[word])).collect_vec();
        let carry = self.constant(u32::MAX);
        self.add(&a, &inverted, carry)
    }

    /// Long multiplication: each word of `a` gives a row of low halves and a row of high ones.
    fn multiply(&mut self, operands: &[Vec<Location>], width: u32) -> Vec<WordId> {
        let [a, b] = self.first_two(operands, Above::Zeros);
        let zero = self.constant(0);
        let mut product = vec![zero; width.div_ceil(WORD_BITS) as usize];
        for (row, &a) in a.iter().enumerate() {
            for (code, offset) in [(Code::Mul, row), (Code::MulHigh, row + 1)] {
                let mut terms = vec![zero; offset];
                terms.extend(b.iter().map(|&b| self.step(code, &[a, b])));
                terms.resize(product.len(), zero);
                product = self.add(&product, &terms, zero);
            }
        }
        product
    }

    /// Returns the words of a table's entry. Each 32 bits of the width get a lookup table of their
    /// own.
    fn read(&mut self, rom: &Rom, address: &[Location], width: u32) -> Vec<WordId> {
        let entries = 1 << address.len();
        let address = self.words(address, Above::Zeros)[0];
        let table = |at| {
            let words = rom.words.iter().map(|entry| entry.iter_u32_digits().nth(at).unwrap_or(0));
            words.pad_using(entries, |_| 0).collect()
        };
        (0..width.div_ceil(WORD_BITS) as usize).map(|at| self.lookup(table(at), address)).collect()
    }
}
