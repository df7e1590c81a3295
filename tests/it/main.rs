//! Tests of the command and of what it writes.

mod command;
mod layers;
mod library;
mod models;
mod wheel;
