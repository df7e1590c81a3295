//! Parses the statements of clocked blocks and of functions. It builds no tree, and only refuses
//! what is outside the subset of Verilog that `prove` accepts, which is the subset that all tools
//! read alike. A clocked block may only load registers, and a function may only assign its result.

use super::cursor::{Accepted, Cursor, SignalKind};
use super::tokens::TokenKind;

const CLOCK_EDGE: &str = "a clock edge, as in always @(posedge clk); write logic with `assign`";

impl<'t> Cursor<'t> {
    /// Reads what follows `always`. Every assignment is non-blocking, so the order in which a
    /// simulator runs the blocks does not matter.
    pub fn clocked_block(&mut self) -> Accepted {
        self.require("@", CLOCK_EDGE)?;
        self.require("(", CLOCK_EDGE)?;
        let first = self.edge()?;
        let second = self.take("or ,").then(|| self.edge()).transpose()?;
        self.expect(")")?;

        let Some(second) = second else { return self.statement() };

        // With a second edge, the whole block must be one `if` on the reset, because a simulator
        // runs all of the block on the reset's edge.
        let is_wrapped = self.take("begin");
        let wanted = "one `if` that tests the asynchronous reset";
        self.require("if", wanted)?;
        self.expect("(")?;
        // Like an edge, this is a pair: whether the signal is active low, and its name.
        let reset = (self.take("! ~"), self.name()?);
        if reset != first && reset != second {
            return Err(
                self.fault("a block with two edges must first test the level of one of them")
            );
        }
        self.expect(")")?;
        self.branches()?;
        if is_wrapped { self.require("end", wanted) } else { Ok(()) }
    }

    /// Reads an edge of an input port. Returns whether the edge is a falling one, and the port's
    /// name.
    fn edge(&mut self) -> Accepted<(bool, &'t str)> {
        let is_falling = self.peek().text == "negedge";
        self.require("posedge negedge", CLOCK_EDGE)?;
        Ok((is_falling, self.signal(SignalKind::Input)?))
    }

    /// Reads one statement. In a function, every path must assign the result, because a simulator
    /// would otherwise keep the result of the previous call.
    pub fn statement(&mut self) -> Accepted {
        self.nested(|cursor| {
            cursor.attributes()?;
            if cursor.take("begin") {
                // In a function a block may not be empty, or it would assign nothing.
                if cursor.function.is_some() {
                    cursor.statement()?;
                }
                while !cursor.take("end") {
                    cursor.statement()?;
                }
                Ok(())
            } else if cursor.take("if") {
                cursor.condition()?;
                cursor.branches()
            } else if cursor.take("case") {
                cursor.condition()?;
                cursor.arms()
            } else {
                cursor.assignment()
            }
        })
    }

    /// Reads the statement of an `if`, and any `else`.
    fn branches(&mut self) -> Accepted {
        self.statement()?;
        self.otherwise(&["else"])
    }

    /// Reads the arms of a `case`, whose labels must be numbers, and its `endcase`.
    fn arms(&mut self) -> Accepted {
        while !matches!(self.peek().text, "default" | "endcase") {
            self.list(|cursor| match cursor.take_kind(TokenKind::Sized) {
                Some(_) => Ok(()),
                None => cursor.integer().map(drop),
            })?;
            self.expect(":")?;
            self.statement()?;
        }
        self.otherwise(&["default", ":"])?;
        self.expect("endcase")
    }

    /// Reads the last branch, which begins with the tokens of `opening`. A function must have it.
    fn otherwise(&mut self, opening: &[&str]) -> Accepted {
        if self.function.is_none() && self.peek().text != opening[0] {
            return Ok(());
        }
        opening.iter().try_for_each(|text| self.expect(text))?;
        self.statement()
    }

    /// Reads an assignment to a function's result, or else a load of a register.
    fn assignment(&mut self) -> Accepted {
        if let Some(name) = self.function {
            self.require(name, "if, case or an assignment to the function's result")?;
            self.expect("=")?;
        } else {
            self.signal(SignalKind::Register)?;
            self.require("<=", "`<=`, since a blocking assignment races with other blocks")?;
        }
        self.expression(false)?;
        self.expect(";")
    }
}
