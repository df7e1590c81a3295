//! Evaluates a pin's `function`, such as `!(A & B)`, so that a gate is known by what it does and not
//! by its name.

/// A gate of two inputs has a short function. This limit also bounds the recursion.
const LONGEST: usize = 200;

/// The truth table of a function of at most two `inputs`, or `None` if it is anything else. Bit
/// `a + 2 b` of the table is the output for the inputs `a` and `b`.
pub fn truth_table(function: &str, inputs: &[&str]) -> Option<u8> {
    if function.len() > LONGEST || inputs.len() > 2 {
        return None;
    }
    let mut reader = FunctionReader { rest: function, inputs };
    let table = reader.sum()?;
    reader.rest.trim().is_empty().then_some(table & 0b1111)
}

/// Reads by recursive descent. Inversion binds tightest, and then XOR, AND and OR.
struct FunctionReader<'a> {
    rest: &'a str,
    inputs: &'a [&'a str],
}

impl FunctionReader<'_> {
    /// Takes the next character if it is one of `symbols`.
    fn takes(&mut self, symbols: &[char]) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(symbols).map(|rest| self.rest = rest).is_some()
    }

    fn sum(&mut self) -> Option<u8> {
        let first = self.product()?;
        Some(if self.takes(&['|', '+']) { first | self.sum()? } else { first })
    }

    /// Two operands side by side are an AND too.
    fn product(&mut self) -> Option<u8> {
        let first = self.parity()?;
        let is_operand = |c: char| c.is_ascii_alphabetic() || "(!".contains(c);
        let has_more = self.takes(&['&', '*']) || self.rest.starts_with(is_operand);
        Some(if has_more { first & self.product()? } else { first })
    }

    fn parity(&mut self) -> Option<u8> {
        let first = self.operand()?;
        Some(if self.takes(&['^']) { first ^ self.parity()? } else { first })
    }

    fn operand(&mut self) -> Option<u8> {
        let table = if self.takes(&['!']) {
            !self.operand()?
        } else if self.takes(&['(']) {
            self.sum().filter(|_| self.takes(&[')']))?
        } else {
            let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
            let name = self.rest.split(|c| !is_in_name(c)).next()?;
            self.rest = &self.rest[name.len()..];
            [0b1010, 0b1100][self.inputs.iter().position(|input| *input == name)?]
        };
        Some(if self.takes(&['\'']) { !table } else { table })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_nand_has_its_table() {
        let table = |function| truth_table(function, &["A1", "B"]);
        for nand in ["!(A1 & B)", "(!(A1 B))", "(!A1) | (!B)", "A1'+B'", "(A1*B)'", "!A1 + A1^B"] {
            assert_eq!(table(nand), Some(0b0111), "{nand}");
        }
        for other in ["", "A", "(A1", "A1 &", "A1 ) B", "1"] {
            assert_eq!(table(other), None, "{other}");
        }
    }
}
