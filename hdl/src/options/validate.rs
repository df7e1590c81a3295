//! The limits on options, and the conflicts between them.

use super::{
    Accuracy, Arch, Family, Interface, Method, Mode, Multiplier, Options, Rounding, Segments, Speed,
};
use crate::{Error, Format};
use itertools::Itertools;
use std::fmt::Display;
use std::ops::RangeInclusive;

/// Returns the message as an error unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err(Error::Invalid(format!($($message)+)));
        }
    };
}

fn within<T: PartialOrd + Display>(
    what: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), Error> {
    let (low, high) = (range.start(), range.end());
    require!(range.contains(&value), "{what} {value} is out of range: use {low} to {high}");
    Ok(())
}

/// Of a shared multiplier, for one product of two whole significands.
const MOST_PASSES: u32 = 64;

impl Multiplier {
    pub fn validate(self) -> Result<(), Error> {
        within("the multiplier's width", self.width, 4..=256)?;
        within("the multiplier's width", self.height, 4..=256)?;
        within("the multiplier's stage count", self.stages, 1..=16)
    }
}

impl Options {
    /// Refuses options that are out of range or at odds with each other.
    pub fn validate(&self) -> Result<(), Error> {
        self.validate_lists()?;
        self.validate_sizes()?;
        self.validate_instruction()?;
        self.validate_accuracy()?;
        self.validate_method()
    }

    fn validate_lists(&self) -> Result<(), Error> {
        require!(!self.ops.is_empty(), "--op is empty: name one, as in --op div");
        require!(!self.formats.is_empty(), "--format is empty: name one, as in --format binary32");
        self.formats.iter().chain(&self.out_format).try_for_each(|format| format.validate())?;
        let (ops, formats) = (self.ops.iter().unique(), self.formats.iter().unique());
        require!(
            self.ops.iter().all_unique(),
            "an operation is repeated: use --op {}",
            ops.format(",")
        );
        within("the number of formats,", self.formats.len(), 1..=8)?;
        require!(
            self.formats.iter().all_unique(),
            "a format is repeated: use --format {}",
            formats.format(",")
        );
        let is_shared = self.arch == Arch::Shared;
        require!(
            is_shared || self.formats.len() == 1,
            "several formats in one unit need --arch shared"
        );
        require!(is_shared || self.multiplier.is_none(), "--multiplier needs --arch shared");
        require!(
            self.interface == Interface::Axis || !self.tlast,
            "--tlast needs --interface axis"
        );
        Ok(())
    }

    fn validate_sizes(&self) -> Result<(), Error> {
        match self.speed {
            Speed::Natural => {}
            Speed::Latency(cycles) => within("--latency", cycles, 0..=256)?,
            Speed::Mhz(mhz) => within("--mhz", mhz, 1.0..=2000.0)?,
        }
        if let Some(multiplier @ Multiplier { width, height, stages }) = self.multiplier {
            multiplier.validate()?;
            let bits = self.widest_fraction() + 3;
            let side = bits.div_ceil(MOST_PASSES.isqrt());
            require!(
                bits.div_ceil(width) * bits.div_ceil(height) <= MOST_PASSES,
                "--multiplier {multiplier} takes over {MOST_PASSES} passes for one product of \
                 {bits} bits: use --multiplier {side}x{side}:{stages} or larger"
            );
        }
        self.seed_bits.map_or(Ok(()), |bits| within("--seed-bits", bits, 2..=40))?;
        self.iterations.map_or(Ok(()), |count| within("--iterations", count, 0..=8))?;
        within("--tag-bits", self.tag_bits, 0..=64)
    }

    fn validate_instruction(&self) -> Result<(), Error> {
        let Some(&op) = self.ops.iter().find(|op| op.is_instruction()) else { return Ok(()) };
        require!(self.ops.len() == 1, "the instruction {op} is a unit of its own: use --op {op}");
        require!(
            matches!(self.formats[..], [Format::BINARY16 | Format::BINARY32 | Format::BINARY64]),
            "{op} takes one format: use --format binary16, binary32 or binary64"
        );
        let defaults = Self::default().settings();
        let fixed_by_definition = [
            "out-format",
            "accuracy",
            "subnormals",
            "method",
            "seed",
            "seed-bits",
            "iterations",
            "segments",
            "arch",
        ];
        for entry @ (key, _) in &self.settings() {
            require!(
                defaults.contains(entry) || !fixed_by_definition.contains(key),
                "{op} is defined bit by bit: leave out --{key}"
            );
        }
        Ok(())
    }

    fn validate_accuracy(&self) -> Result<(), Error> {
        let Self { accuracy, rounding, .. } = *self;
        require!(
            accuracy == Accuracy::Correct || rounding == Rounding::Static(Mode::Rne),
            "--rounding {rounding} needs --accuracy correct, not {accuracy}"
        );
        let Accuracy::Bits(bits) = accuracy else { return Ok(()) };
        require!(bits >= 1, "--accuracy 0bits promises nothing: use 1bits or more");
        for result in self.formats.iter().map(|&format| self.result_format(format)) {
            let most = match result {
                Format::Float(float) => float.fraction_bits,
                Format::Fixed(_) => result.width() - 1,
            };
            require!(
                bits <= most,
                "{result} cannot hold --accuracy {accuracy}: use {most}bits at most, or faithful"
            );
        }
        Ok(())
    }

    fn validate_method(&self) -> Result<(), Error> {
        let method = self.method;
        let mut table = self.seed;
        if let Method::Direct(family) = method {
            require!(
                self.seed.is_none()
                    && self.seed_bits.is_none()
                    && self.iterations.unwrap_or(0) == 0,
                "--method {method} has no seed and no iteration: use --method newton or \
                 goldschmidt, or leave out --seed, --seed-bits and --iterations"
            );
            table = Some(family);
        } else {
            require!(
                method == Method::Auto || self.iterations != Some(0),
                "--method {method} needs --iterations 1 or more; for none, use --method quadratic"
            );
        }
        require!(
            self.segments != Segments::Unequal
                || !matches!(table, Some(Family::Table | Family::Multipartite)),
            "only linear and quadratic tables have unequal segments: use one, or --segments auto"
        );
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_refusal_names_what_would_work() {
        for (line, advice) in [
            ("--op div,sqrt,div", "--op div,sqrt"),
            ("--op sqtr", "did you mean sqrt"),
            ("--format f32,f64", "--arch shared"),
            ("--format f32,single --arch shared", "--format binary32"),
            ("--multiplier 18x18:2", "--arch shared"),
            ("--arch shared --multiplier 18x18", "55x55:3"),
            ("--arch shared --multiplier 18x1800:2", "4 to 256"),
            ("--arch shared --format f64 --multiplier 4x4:2", "--multiplier 7x7:2"),
            ("--latency 99999999", "0 to 256"),
            ("--latency -1", "whole number"),
            ("--mhz nan", "1 to 2000"),
            ("--accuracy 24bits", "23bits"),
            ("--accuracy 8bits --out-format bf16", "7bits"),
            ("--accuracy 16bits --format uq8.8", "15bits"),
            ("--accuracy 0bits", "1bits"),
            ("--accuracy faithful --rounding rtz", "--accuracy correct"),
            ("--method linear --iterations 1", "--method newton"),
            ("--method newton --iterations 0", "--iterations 1"),
            ("--method table --segments unequal", "--segments auto"),
            ("--op frecpe,div", "--op frecpe"),
            ("--op vfrec7 --format bf16", "binary16"),
            ("--op vfrec7 --accuracy faithful", "leave out --accuracy"),
            ("--tag-bits 65", "0 to 64"),
            ("--tlast --interface stream", "--interface axis"),
            ("--reset async_low", "did you mean async-low"),
            ("--timescale 1ps/10ns", "--timescale 10ns/1ps"),
            ("--timescale 2ns/1ps", "--timescale 1ns/1ps"),
            ("--fromat f32", "did you mean format"),
        ] {
            let message = Options::from_command_line(line).unwrap_err().to_string();
            assert!(message.contains(advice), "{line}: {message}");
        }
    }
}
