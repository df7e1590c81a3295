//! What the amd adapter asks of its unit.

use super::Demands;

pub const DEMANDS: Demands = Demands { needs: &[], prefers: &[], check: |_| Ok(()) };
