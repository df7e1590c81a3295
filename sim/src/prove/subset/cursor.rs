//! Holds the state of the parser that checks a file against the subset of Verilog that `prove`
//! accepts, and the small pieces of grammar that the other files build on.
//!
//! The parser descends recursively and builds no tree, because it only has to accept or refuse.

use super::tokens::{Token, TokenKind};
use std::collections::HashMap;

/// Nesting is limited to this depth, so that the parser's recursion cannot overflow the stack.
const MOST_DEPTH: u32 = 200;
/// These attributes choose the cells that hold a value, and never change the value.
const HARMLESS_ATTRIBUTES: &str = "\
    dont_touch keep max_fanout multstyle preserve ram_style ramstyle rom_style romstyle \
    shreg_extract syn_keep syn_preserve syn_ramstyle syn_romstyle use_dsp";

/// The error says on which line the file leaves the subset, and how.
pub type Accepted<T = ()> = Result<T, String>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SignalKind {
    Input,
    Wire,
    Register,
    Array,
}

/// A signal's kind, and its lowest and its highest bit unless it is a scalar. An array has those of
/// its addresses.
pub type DeclaredSignal = (SignalKind, Option<(u32, u32)>);

#[derive(Default)]
pub struct Cursor<'t> {
    /// The last token is of the kind `End`.
    tokens: Vec<Token<'t>>,
    /// The index of the next token.
    at: usize,
    depth: u32,
    /// The signals that may be read here. Inside a function, those are only its inputs.
    pub signals: HashMap<&'t str, DeclaredSignal>,
    /// The name of the function that is being read, if any.
    pub function: Option<&'t str>,
}

impl<'t> Cursor<'t> {
    pub fn new(tokens: Vec<Token<'t>>) -> Self {
        Self { tokens, ..Self::default() }
    }

    pub fn peek(&self) -> Token<'t> {
        self.tokens[self.at]
    }

    /// Consumes the next token if it is one of the space-separated `texts`, and says if it did.
    pub fn take(&mut self, texts: &str) -> bool {
        let is_next = texts.split(' ').any(|text| text == self.peek().text);
        self.at += usize::from(is_next);
        is_next
    }

    /// Consumes the next token if it is of this kind, and returns its text.
    pub fn take_kind(&mut self, kind: TokenKind) -> Option<&'t str> {
        let token = Some(self.peek()).filter(|token| token.kind == kind)?;
        self.at += 1;
        Some(token.text)
    }

    /// Consumes the token `text`, and fails if another comes next.
    pub fn expect(&mut self, text: &str) -> Accepted {
        self.require(text, &format!("`{text}`"))
    }

    /// Does the same as [`Self::expect`], but its error describes the token as `wanted`.
    pub fn require(&mut self, text: &str, wanted: &str) -> Accepted {
        if self.take(text) { Ok(()) } else { Err(self.unexpected(wanted)) }
    }

    /// The error for a next token that is not the `wanted` one.
    pub fn unexpected(&self, wanted: &str) -> String {
        let Token { kind, text, line } = self.peek();
        let token = if kind == TokenKind::End { text.to_owned() } else { format!("`{text:.40}`") };
        format!("line {line}: it has {token} where prove accepts only {wanted}")
    }

    /// The error for a fault in the token that was consumed last.
    pub fn fault(&self, cause: &str) -> String {
        format!("line {}: {cause}", self.tokens[self.at.saturating_sub(1)].line)
    }

    /// Runs `read` one level deeper, and fails if that exceeds `MOST_DEPTH`.
    pub fn nested(&mut self, read: impl FnOnce(&mut Self) -> Accepted) -> Accepted {
        if self.depth == MOST_DEPTH {
            return Err(self.fault(&format!("it nests more than {MOST_DEPTH} deep")));
        }
        self.depth += 1;
        read(self)?;
        self.depth -= 1;
        Ok(())
    }

    /// Reads one or more items, with commas between them.
    pub fn list(&mut self, mut read: impl FnMut(&mut Self) -> Accepted) -> Accepted {
        read(self)?;
        while self.take(",") {
            read(self)?;
        }
        Ok(())
    }

    pub fn name(&mut self) -> Accepted<&'t str> {
        self.take_kind(TokenKind::Word).ok_or_else(|| self.unexpected("a name"))
    }

    pub fn integer(&mut self) -> Accepted<u32> {
        let value = self.take_kind(TokenKind::Integer).and_then(|digits| digits.parse().ok());
        value.ok_or_else(|| self.unexpected("a decimal number"))
    }

    /// Reads `[HIGH:LOW]` or `[BIT]` if one comes next, and returns its lowest and highest bit.
    pub fn bits(&mut self) -> Accepted<Option<(u32, u32)>> {
        if !self.take("[") {
            return Ok(None);
        }
        let high = self.integer()?;
        let low = if self.take(":") { self.integer()? } else { high };
        self.expect("]")?;
        if low > high {
            return Err(self.fault("a range must have its highest bit first"));
        }
        Ok(Some((low, high)))
    }

    /// Reads a new signal's name.
    pub fn declare(&mut self, signal: DeclaredSignal) -> Accepted {
        if self.peek().text == "signed" {
            return Err(self.unexpected("unsigned signals"));
        }
        let name = self.name()?;
        match self.signals.insert(name, signal) {
            Some(_) => Err(self.fault(&format!("{name} is declared twice"))),
            None => Ok(()),
        }
    }

    /// Consumes any attributes, and refuses those that are not known to be harmless.
    pub fn attributes(&mut self) -> Accepted {
        while self.take("(*") {
            self.list(|cursor| {
                let wanted = "an attribute that cannot change a value, such as keep or rom_style";
                cursor.require(HARMLESS_ATTRIBUTES, wanted)?;
                if cursor.take("=") && cursor.take_kind(TokenKind::String).is_none() {
                    cursor.integer()?;
                }
                Ok(())
            })?;
            self.expect("*)")?;
        }
        Ok(())
    }
}
