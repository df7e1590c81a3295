//! Parses the expressions of the subset of Verilog that `prove` accepts, and refuses any others.
//! They are unsigned and name only declared signals. Division and variable bit selects are left
//! out, so no operator here can give an undefined bit (x).

use super::cursor::{Accepted, Cursor, SignalKind};
use super::tokens::TokenKind;

const UNARY: &str = "~ ! & | ^ ~& ~| ~^ ^~ - +";
const BINARY: &str = "& | ^ ~^ ^~ && || == != < <= > >= + - * << >>";

impl<'t> Cursor<'t> {
    /// Reads a signal or some of its bits, which must be of this `kind`. Returns its name.
    pub fn signal(&mut self, kind: SignalKind) -> Accepted<&'t str> {
        let name = self.name()?;
        if self.selection(name)? == kind {
            return Ok(name);
        }
        let wanted = match kind {
            SignalKind::Input => "an input port, as a clock or an asynchronous reset must be",
            SignalKind::Wire => "a wire, so `assign` cannot drive it",
            SignalKind::Register | SignalKind::Array => "a reg, so a clocked block cannot load it",
        };
        Err(self.fault(&format!("{name} is not {wanted}")))
    }

    /// Reads the bit select that may follow a signal's name, checks that the signal has those bits,
    /// and returns the signal's kind.
    fn selection(&mut self, name: &str) -> Accepted<SignalKind> {
        let Some(&(kind, bits)) = self.signals.get(name) else {
            return Err(self.fault(&match self.function {
                Some(_) => {
                    format!("a function may read only its inputs, and {name} is none of them")
                }
                None => format!("{name} is not a signal that is declared above"),
            }));
        };
        match (self.bits()?, bits) {
            (None, _) => Ok(kind),
            (Some((low, high)), Some((least, most))) if least <= low && high <= most => Ok(kind),
            _ => Err(self.fault(&format!("it selects a bit that {name} does not have"))),
        }
    }

    /// Reads an expression between parentheses, as after `if` or `case`.
    pub fn condition(&mut self) -> Accepted {
        self.expect("(")?;
        self.expression(false)?;
        self.expect(")")
    }

    /// Reads an expression as one flat chain of operators, since precedence does not decide what is
    /// in the subset. If `is_in_braces`, a number with no width is refused, because tools disagree
    /// on its width in a concatenation.
    pub fn expression(&mut self, is_in_braces: bool) -> Accepted {
        self.nested(|cursor| {
            loop {
                cursor.take(UNARY);
                cursor.primary(is_in_braces)?;
                if cursor.take("?") {
                    cursor.expression(is_in_braces)?;
                    cursor.expect(":")?;
                } else if !cursor.take(BINARY) {
                    return Ok(());
                }
            }
        })
    }

    /// Reads one operand: an expression in parentheses, a concatenation, a call, a signal or a
    /// number.
    fn primary(&mut self, is_in_braces: bool) -> Accepted {
        if self.take("(") {
            self.expression(is_in_braces)?;
            return self.expect(")");
        }
        if self.take("{") {
            let repeats = self.peek().kind == TokenKind::Integer;
            if repeats && (self.integer()? == 0 || !self.take("{")) {
                return Err(self.fault("between braces, a number needs a width, as in 1'b0"));
            }
            self.list(|cursor| cursor.expression(true))?;
            // A replication, as in `{4{a}}`, closes two braces.
            return (0..=u8::from(repeats)).try_for_each(|_| self.expect("}"));
        }
        if let Some(name) = self.take_kind(TokenKind::Word) {
            // Yosys refuses a call of anything but a function of this module.
            if self.function.is_none() && self.take("(") {
                self.list(|cursor| cursor.expression(false))?;
                return self.expect(")");
            }
            return match self.signals.get(name) {
                Some(&(SignalKind::Array, bits)) => self.address(bits),
                _ => self.selection(name).map(drop),
            };
        }
        let is_number = self.take_kind(TokenKind::Sized).is_some()
            || !is_in_braces && self.take_kind(TokenKind::Integer).is_some();
        if is_number { Ok(()) } else { Err(self.unexpected("a signal or a number such as 8'hff")) }
    }
}
