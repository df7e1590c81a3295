//! Reads a combinational circuit in AIGER's binary format, and evaluates it on any kind of value.

/// A circuit of AND gates. A literal is twice a variable, plus 1 if that is inverted. Variable 0 is false,
/// and the inputs and then the gates follow it.
pub struct Aiger {
    pub inputs: usize,
    pub outputs: Vec<usize>,
    gates: Vec<[usize; 2]>,
}

impl Aiger {
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let mut bytes = bytes.iter().copied();
        let mut line =
            || String::from_utf8(bytes.by_ref().take_while(|&byte| byte != b'\n').collect()).ok();
        let counts: Vec<usize> =
            line()?.split_whitespace().filter_map(|word| word.parse().ok()).collect();
        let [_, inputs, 0, outputs, gates] = counts[..] else { return None };
        let outputs = (0..outputs).map(|_| line()?.trim().parse().ok()).collect::<Option<_>>()?;
        // A difference between two literals has seven bits in each byte, the lowest first.
        let mut difference = || {
            let (mut value, mut shift) = (0, 0);
            loop {
                let byte = bytes.next()?;
                (value, shift) = (value | usize::from(byte & 127) << shift, shift + 7);
                if byte < 128 {
                    return Some(value);
                }
            }
        };
        let gate = |index: usize| {
            let first = (2 * (1 + inputs + index)).checked_sub(difference()?)?;
            Some([first, first.checked_sub(difference()?)?])
        };
        Some(Self { inputs, outputs, gates: (0..gates).map(gate).collect::<Option<_>>()? })
    }

    /// Returns the value of each literal. `and` and `not` are the gates, and `zero` is the constant.
    pub fn evaluate<T: Copy>(
        &self,
        inputs: &[T],
        zero: T,
        and: impl Fn(T, T) -> T,
        not: impl Fn(T) -> T,
    ) -> Vec<T> {
        let mut values = Vec::with_capacity(2 * (1 + self.inputs + self.gates.len()));
        values.extend([zero].iter().chain(inputs).flat_map(|&value| [value, not(value)]));
        for &[a, b] in &self.gates {
            let value = and(values[a], values[b]);
            values.extend([value, not(value)]);
        }
        values
    }

    /// Returns those literals that are constant if the inputs that are `Some` are.
    pub fn constants(&self, inputs: &[Option<bool>]) -> Vec<Option<bool>> {
        let and = |a, b| match (a, b) {
            (Some(false), _) | (_, Some(false)) => Some(false),
            (Some(true), other) | (other, Some(true)) => other,
            (None, None) => None,
        };
        self.evaluate(inputs, Some(false), and, |value| value.map(|set| !set))
    }

    /// Says of each variable whether some of these outputs need it, given the literals' `constants`. A gate
    /// that is a constant zero needs only one input that is zero.
    fn reached(
        &self,
        outputs: impl Iterator<Item = usize>,
        constants: &[Option<bool>],
    ) -> Vec<bool> {
        let mut reached = vec![false; 1 + self.inputs + self.gates.len()];
        outputs.for_each(|output| reached[self.outputs[output] / 2] = true);
        for (index, gate) in self.gates.iter().enumerate().rev() {
            if reached[1 + self.inputs + index] {
                let zeros = gate.iter().filter(|&&literal| constants[literal] == Some(false));
                let zero = zeros.max_by_key(|&&literal| reached[literal / 2]);
                let needed = zero.map_or(&gate[..], std::slice::from_ref);
                needed.iter().for_each(|literal| reached[literal / 2] = true);
            }
        }
        reached
    }

    /// Says of each input whether some of these outputs need it, given the literals' `constants`.
    pub fn support(
        &self,
        outputs: impl Iterator<Item = usize>,
        constants: &[Option<bool>],
    ) -> Vec<bool> {
        self.reached(outputs, constants)[1..=self.inputs].to_vec()
    }

    /// The same circuit with only the gates that these outputs need. Any other output may be wrong.
    pub fn pruned(&self, outputs: impl Iterator<Item = usize>) -> Self {
        let reached = self.reached(outputs, &vec![None; 2 * (1 + self.inputs + self.gates.len())]);
        let (mut variables, mut gates): (Vec<_>, _) = ((0..=self.inputs).collect(), Vec::new());
        let renamed =
            |variables: &[usize], literal: usize| 2 * variables[literal / 2] + literal % 2;
        for gate in &self.gates {
            let is_needed = reached[variables.len()];
            gates.extend(is_needed.then(|| gate.map(|literal| renamed(&variables, literal))));
            variables.push(if is_needed { self.inputs + gates.len() } else { 0 });
        }
        let outputs = self.outputs.iter().map(|&literal| renamed(&variables, literal)).collect();
        Self { inputs: self.inputs, outputs, gates }
    }
}
