//! The thresholds by which SRT chooses its digits.

mod binary;
mod carry_save;
