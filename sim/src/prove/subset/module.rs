//! Parses the one module of a file: its ports, its declarations and its other items. It builds no
//! tree, and only refuses what is outside the subset of Verilog that `prove` accepts, which is the
//! subset that all tools read alike.

use super::cursor::{Accepted, Cursor, DeclaredSignal, SignalKind};
use super::tokens::TokenKind;

const ITEMS: &str = "input, output, wire, reg, assign, always, function or endmodule";

impl Cursor<'_> {
    /// Reads a whole file.
    pub fn file(&mut self) -> Accepted {
        self.attributes()?;
        self.expect("module")?;
        self.name()?;
        self.ports()?;
        while !self.take("endmodule") {
            self.item()?;
        }
        match self.peek().kind {
            TokenKind::End => Ok(()),
            _ => Err(self.unexpected("the end of the file, after one module")),
        }
    }

    /// Reads `(PORT, ...);` after the name of a module or a function.
    fn port_list(&mut self, port: impl FnMut(&mut Self) -> Accepted) -> Accepted {
        self.expect("(")?;
        self.list(port)?;
        self.expect(")")?;
        self.expect(";")
    }

    /// Reads the module's ports. Each is declared in this list, or only named here and declared
    /// below.
    fn ports(&mut self) -> Accepted {
        // A name with no direction of its own has the type of the port before it.
        let mut current = None;
        self.port_list(|cursor| {
            current = cursor.port_type()?.or(current);
            match current {
                Some(signal) => cursor.declare(signal),
                None => cursor.name().map(drop),
            }
        })
    }

    /// Reads a port's direction and range, if they come next.
    fn port_type(&mut self) -> Accepted<Option<DeclaredSignal>> {
        let kind = match self.peek().text {
            "input" => SignalKind::Input,
            "output" => SignalKind::Wire,
            _ => return Ok(None),
        };
        // This consumes the direction. Only an output may be a `reg`.
        self.name()?;
        let is_register = !self.take("wire") && kind == SignalKind::Wire && self.take("reg");
        let kind = if is_register { SignalKind::Register } else { kind };
        Ok(Some((kind, self.bits()?)))
    }

    /// Reads one declaration, `assign`, clocked block or function.
    fn item(&mut self) -> Accepted {
        self.attributes()?;
        if let Some(signal) = self.port_type()? {
            self.list(|cursor| cursor.declare(signal))?;
        } else if self.take("wire") {
            let signal = (SignalKind::Wire, self.bits()?);
            self.list(|cursor| {
                cursor.declare(signal)?;
                if cursor.take("=") { cursor.expression(false) } else { Ok(()) }
            })?;
        } else if self.take("reg") {
            let signal = (SignalKind::Register, self.bits()?);
            let name = self.peek().text;
            self.declare(signal)?;
            if self.take("[") {
                return self.array(name);
            }
            if self.take(",") {
                self.list(|cursor| cursor.declare(signal))?;
            }
            return self.require(";", "`;`, since a reg may have no initial value");
        } else if self.take("assign") {
            self.list(|cursor| {
                cursor.signal(SignalKind::Wire)?;
                cursor.expect("=")?;
                cursor.expression(false)
            })?;
        } else if self.take("always") {
            return self.clocked_block();
        } else if self.take("function") {
            return self.function_definition();
        } else {
            return Err(self.unexpected(ITEMS));
        }
        self.expect(";")
    }

    /// Reads a function. It may read only its inputs, because a simulator would not call it again
    /// when another signal changes.
    fn function_definition(&mut self) -> Accepted {
        self.bits()?;
        self.function = Some(self.name()?);
        let module_signals = std::mem::take(&mut self.signals);
        self.port_list(|cursor| {
            cursor.expect("input")?;
            let signal = (SignalKind::Input, cursor.bits()?);
            cursor.declare(signal)
        })?;
        self.statement()?;
        (self.function, self.signals) = (None, module_signals);
        self.expect("endfunction")
    }
}
