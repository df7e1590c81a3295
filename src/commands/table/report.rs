//! Prints a fitted table as text, CSV, a `$readmemh` image or JSON, for `quorad table`. The table
//! holds a kernel, which is a function on a reduced range, such as 1/x on [1, 2).
//!
//! A table stores some quantities, such as the coefficients of each segment. A quantity's value is
//! a constant base plus one word from each of its layers, and each layer is a memory. Neighbouring
//! entries may share a layer's word.

use crate::Error;
use itertools::Itertools;
use quorad_hdl::{Area, Device, Operation, Saving, table_logic};
use quorad_tables::{Dyadic, Interval, Layer, NamedColumn, Table, TablePrecision};
use serde_json::{Value, json};

/// A fitted table, with the figures that every form of the report states.
pub struct TableReport<'t> {
    op: Operation,
    table: &'t Table,
    precision: TablePrecision,
    /// The estimated cost of the logic around the memories.
    logic: Area,
    /// If a search minimized the stored bits, this compares the table with the one that the same
    /// request gives without a search.
    saving: Option<Saving>,
}

/// One layer of one quantity, in the form that JSON lists.
#[derive(serde::Serialize)]
struct Memory<'t> {
    name: String,
    quantity: String,
    /// An entry's number is shifted right by this much to give the address of its word.
    address_shift: u32,
    /// A word is shifted left by this much before it is added.
    word_shift: u32,
    width: u32,
    words: &'t [i128],
}

/// Writes the sum that puts a quantity together from its memories.
fn sum_of_memories(quantity: &NamedColumn<'_>) -> String {
    let term = |layer: &Layer| match (memory_name(quantity, layer), layer.sharing) {
        (name, 0) => format!("{name}[entry]"),
        (name, sharing) => format!("({name}[entry >> {sharing}] << {})", layer.weight),
    };
    let base = format!("'h{:x}", quantity.layout.base);
    let terms = [base].into_iter().chain(quantity.layout.layers.iter().map(term)).join(" + ");
    format!("{}*2^{} = {terms}", quantity.name, quantity.fraction_bits)
}

/// Names a layer's memory after its quantity, and marks one whose words several entries share.
fn memory_name(quantity: &NamedColumn<'_>, layer: &Layer) -> String {
    format!("{}{}", quantity.name, if layer.sharing > 0 { "_shared" } else { "" })
}

/// Rounds an interval's ends outward to 48 bits, which a double holds exactly.
fn ends(interval: &Interval) -> [f64; 2] {
    let Interval { lo, hi } = interval.rounded_out(48);
    [lo.to_f64(), hi.to_f64()]
}

impl<'t> TableReport<'t> {
    pub fn new(op: Operation, table: &'t Table, device: &Device) -> Self {
        let saving = Saving::new(table, device);
        Self { op, table, precision: table.precision(), logic: table_logic(table, device), saving }
    }

    /// Lists every layer of every quantity, with its words.
    fn memories(&self) -> Vec<Memory<'t>> {
        let layers = |quantity: NamedColumn<'t>| {
            let layers = quantity.layout.layers.iter().zip(self.table.words(&quantity));
            layers.map(move |(layer, words)| Memory {
                name: memory_name(&quantity, layer),
                quantity: quantity.name.to_string(),
                address_shift: layer.sharing,
                word_shift: layer.weight,
                width: layer.width,
                words,
            })
        };
        self.table.columns().into_iter().flat_map(layers).collect()
    }

    /// Returns the lower and upper bound of the error, in units of the result's last bit.
    fn error_in_ulps(&self) -> [f64; 2] {
        ends(&self.table.absolute_error().scaled(self.table.output_bits() as i32))
    }

    /// Returns the lines that describe the table, its error and its cost. Bounds are rounded to
    /// three decimals in the direction that keeps them true.
    fn summary(&self) -> Vec<String> {
        let (table, TablePrecision { bits, is_attained }) = (self.table, self.precision);
        let [lo, hi] = self.error_in_ulps();
        let (lo, hi) = ((lo * 1e3).floor() / 1e3, (hi * 1e3).ceil() / 1e3);
        let precision = match is_attained {
            true => format!("{bits:.3}"),
            false => format!("at least {:.3}", (bits * 1e3).floor() / 1e3),
        };
        let how = if table.uses_doubles() { " in doubles, with a margin" } else { "" };
        let (last_bit, Area { luts, dsps, .. }) = (table.output_bits(), self.logic);
        let lines = [
            table.describe(),
            format!("precision  {precision} bits, for any real operand"),
            format!("error      {lo:+.3} to {hi:+.3} ulps of 2^-{last_bit}, proved{how}"),
            format!("monotonic  {}", if table.is_monotonic() { "yes" } else { "not proved" }),
            format!("logic      about {luts} LUT and {dsps} DSP, not counting the memories"),
        ];
        lines.into_iter().chain(self.saving.map(|saving| format!("search     {saving}"))).collect()
    }

    /// Writes the summary, and then the table's entries.
    pub fn text(&self) -> String {
        format!("{}\n\n{}", self.summary().join("\n"), self.table.listing())
    }

    /// Writes a row for each segment, or for each entry of a multipartite table's parts.
    pub fn csv(&self) -> String {
        let quantities = self.table.columns();
        // A value is printed twice: as an integer count of its last bit, and as a real number.
        let cells = |quantity: &NamedColumn<'_>, entry| {
            let units = self.table.value(quantity, entry);
            format!("{units},{}", Dyadic::new(units, -(quantity.fraction_bits as i32)).to_f64())
        };
        // The parts of a multipartite table differ in length, so they are listed one after another.
        if quantities.iter().any(|quantity| !quantity.per_segment) {
            let rows = quantities.iter().flat_map(|quantity| {
                (0..quantity.layout.entries)
                    .map(move |i| format!("{},{i},{}", quantity.name, cells(quantity, i)))
            });
            return format!("table,entry,units,value\n{}", rows.format("\n"));
        }
        let names =
            quantities.iter().map(|quantity| format!("{0}_units,{0}", quantity.name)).join(",");
        let rows = self.table.rows().into_iter().enumerate().map(|(entry, row)| {
            let ((from, to), [lo, hi]) = (row.operands, ends(&row.error));
            let values = quantities.iter().map(|quantity| cells(quantity, entry)).join(",");
            format!("{entry},{from},{to},{values},{lo:e},{hi:e}")
        });
        format!("entry,from,to,{names},error_lo,error_hi\n{}", rows.format("\n"))
    }

    /// Writes the memories one after another, or just the one that `only` names.
    pub fn hex(&self, only: Option<&str>) -> Result<String, Error> {
        let mut memories = self.memories();
        if let Some(name) = only {
            let names = memories.iter().map(|memory| &memory.name).join(", ");
            memories.retain(|memory| memory.name == name);
            if memories.is_empty() {
                let message = format!("no memory is named {name:?} (memories: {names})");
                return Err(Error::invalid(message));
            }
        }
        let sums = self.table.columns().iter().map(sum_of_memories).collect_vec();
        let header = [self.summary(), self.table.formula(), sums].concat();
        let mut lines = header.iter().map(|line| format!("// {line}")).collect_vec();
        let mut address = 0;
        for Memory { name, width, words, .. } in &memories {
            let (depth, digits) = (words.len(), width.div_ceil(4) as usize);
            lines.push(format!("// {name}: {depth} words of {width} bits, from address {address}"));
            lines.extend(words.iter().map(|word| format!("{word:0digits$x}")));
            address += depth;
        }
        Ok(lines.join("\n"))
    }

    /// Describes the table in full: its errors, cost, segments, quantities and memories.
    pub fn json(&self) -> Value {
        let table = self.table;
        let area = |area: Area| json!({ "luts": area.luts, "dsps": area.dsps });
        let quantity = |quantity: &NamedColumn<'_>| {
            let values = (0..quantity.layout.entries)
                .map(|entry| table.value(quantity, entry))
                .collect_vec();
            json!({ "name": quantity.name, "fraction_bits": quantity.fraction_bits, "base": quantity.layout.base, "values": values })
        };
        let segments = table.rows().into_iter().map(|row| {
            json!({ "from": row.operands.0, "to": row.operands.1, "error": ends(&row.error) })
        });
        let budget = table.budget().into_iter();
        let budget =
            budget.map(|(source, error)| json!({ "source": source, "error": ends(&error) }));
        json!({
            "op": self.op.to_string(),
            "method": table.family().to_string(),
            "description": table.describe(),
            "entries": table.entries(),
            "table_bits": table.bits(),
            "precision_bits": self.precision.bits,
            "precision_is_attained": self.precision.is_attained,
            "output_fraction_bits": table.output_bits(),
            "error_ulp": self.error_in_ulps(),
            "error_uses_doubles": table.uses_doubles(),
            "relative_error": ends(&table.relative_error()),
            "monotonic": table.is_monotonic(),
            "logic": area(self.logic),
            // Index 0 of a `Saving` is the table that is found without a search.
            "plain": self.saving.map(|saving| json!({ "table_bits": saving.bits[0], "logic": area(saving.logic[0]) })),
            "formula": table.formula(),
            "budget": budget.collect_vec(),
            "segments": segments.collect_vec(),
            "quantities": table.columns().iter().map(quantity).collect_vec(),
            "memories": self.memories(),
        })
    }
}
