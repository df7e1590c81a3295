//! The rules of the two options that speak of ports by name, `--port-format` and `--range`. They are
//! written as those of `rules.rs` are.

use crate::spec::{
    ByPort, Conflict, Format, OperandRange, Options, Promise, counted, require, unknown_name,
};
use itertools::{Itertools, iproduct};

/// Refuses a list of `--key` that names a port twice, or has a name that is no port. `port_of` gives
/// the port that a name stands for, and `ports` lists those that may be named.
fn check_names<'o, T>(
    key: &str,
    entries: &[(String, T)],
    port_of: impl Fn(&str) -> Option<&'o str>,
    (what, ports): (&str, &[&str]),
) -> Result<(), Conflict> {
    for (name, _) in entries {
        let unknown = || unknown_name(what, name, &format!("{what}s"), ports);
        require!(port_of(name).is_some(), "--{key}: {}", unknown());
    }
    let repeated = entries.iter().filter_map(|(name, _)| port_of(name)).duplicates().next();
    require!(repeated.is_none(), "--{key} names {} twice: keep one", repeated.unwrap_or_default());
    Ok(())
}

impl Options {
    fn operand_names(&self) -> Vec<&str> {
        (0..self.operand_ports()).map(|at| self.operand_name(at)).collect()
    }

    /// Checks that `--port-format` names ports of the unit, each once.
    pub(crate) fn check_port_formats(&self) -> Result<(), Conflict> {
        let entries = match &self.port_formats {
            None => return Ok(()),
            Some(ByPort::Named(entries)) => entries,
            Some(ByPort::Unnamed(format)) => {
                let named = ByPort::from_entries([(self.operand_name(0).to_owned(), *format)]);
                let cause = "--port-format needs the name of a port".to_owned();
                return Err(Conflict { cause, fixes: vec![self.with(|o| o.port_formats = named)] });
            }
        };
        // A remainder has the format of its quotient, so only a formula's later results may be named.
        let results = if self.formula.is_some() { self.result_count() } else { 1 };
        let mut ports = self.operand_names();
        ports.extend((0..results).map(|at| self.result_name(at)));
        let port_of = |name: &str| {
            let operand = self.operand_position(name).map(|at| self.operand_name(at));
            operand.or(ports.iter().copied().find(|&port| port == name))
        };
        check_names("port-format", entries, port_of, ("port", &ports))?;
        entries.iter().try_for_each(|(_, format)| format.validate())?;
        let names_operand = entries.iter().any(|(name, _)| self.operand_position(name).is_some());
        let has_no_choice = self.has_usual_ports() || self.operand_ports() == 1;
        require!(
            !(names_operand && has_no_choice) || self.formats.len() == 1,
            [self.with(|o| o.formats.truncate(1)), self.with(|o| o.port_formats = None)],
            "--port-format cannot set an operand's format here, since --format lists several and \
             the fmt port chooses among them"
        );
        Ok(())
    }

    /// Checks that it is clear which operand each range speaks of, and that each holds a finite
    /// number that does not read as zero.
    pub(crate) fn check_range(&self) -> Result<(), Conflict> {
        let Some(ranges) = &self.range else { return Ok(()) };
        let operands = self.operand_names();
        let port_of = |name: &str| self.operand_position(name).map(|at| operands[at]);
        check_names("range", ranges.named(), port_of, ("input", &operands))?;
        if let Some(range) = ranges.unnamed() {
            let each = operands.iter().map(|&name| (name.to_owned(), range.clone()));
            require!(
                self.has_main_operands(),
                [self.with(|o| o.range = ByPort::from_entries(each))],
                "--range {range} does not say which of the inputs {} it applies to",
                operands.join(", ")
            );
        }
        let mut cases = iproduct!(&self.ops, 0..operands.len(), &self.formats);
        cases.try_for_each(|(&op, position, &format)| match self.operand_range(op, position) {
            Some(range) => self.check_holds_number(range, self.operand_format(position, format)),
            None => Ok(()),
        })
    }

    fn check_holds_number(&self, range: &OperandRange, operand: Format) -> Result<(), Conflict> {
        // The message states what the format can hold.
        let (span, exponents) = (range.span(operand), operand.exponents(self.subnormals));
        let has_sign_bit = operand.is_signed() && !operand.is_float();
        let (least, greatest) = (exponents.low, exponents.high + 1 - i32::from(has_sign_bit));
        let others = self.range.iter().flat_map(ByPort::named).filter(|(_, other)| other != range);
        require!(
            Promise::new(&span, self.subnormals).is_some(),
            [self.with(|o| o.range = ByPort::from_entries(others.cloned()))],
            "--range {range} holds no finite number of {operand}{}, whose positive numbers lie from \
             2^{least} to below 2^{greatest}, with {} at most",
            if span.values().is_some() { " except those that are flushed to zero" } else { "" },
            counted(operand.normalized_fraction_bits() + 1, "significant bit")
        );
        Ok(())
    }
}
