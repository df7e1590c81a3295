//! Wrappers with other designs' interfaces, inside those designs.

mod cvfpu;
