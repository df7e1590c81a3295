//! Tests of the command and of what it writes.

mod command;
mod library;
mod models;
