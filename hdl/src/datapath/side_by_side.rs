//! The datapath of a list of operations that is made of finished graphs, each of which serves some of
//! the operations. They all read the unit's operands, and the `op` port selects among their results.

use crate::bound::Unproved;
use crate::build::{any_of, one_of};
use crate::datapath::shell::{Datapath, Packed, Shell};
use crate::ir::{Graph, Op};
use crate::spec::{Operation, Role};
use itertools::Itertools;

pub struct SideBySide<'a> {
    /// The operations of each part, and its untimed function.
    pub parts: Vec<(&'a [Operation], &'a Graph)>,
    /// The parts take turns on the same multipliers.
    pub shares_multipliers: bool,
}

impl SideBySide<'_> {
    /// Whether several parts have products, and those are all of one kind.
    pub fn can_share_multipliers(&self) -> bool {
        let products = |(_, graph): &(_, &Graph)| {
            graph.nodes.iter().map(|node| node.op.clone()).filter(Op::is_product).collect_vec()
        };
        let products = self.parts.iter().map(products).filter(|ops| !ops.is_empty()).collect_vec();
        products.len() > 1 && products.iter().flatten().all_equal()
    }
}

impl Datapath for SideBySide<'_> {
    type Proved = ();

    fn build<'g>(&self, shell: &Shell<'g>) -> Result<(Packed<'g>, ()), Unproved> {
        let circuit = shell.circuit;
        let result = |&(ops, function): &(&[Operation], &Graph)| {
            let lines = ops.iter().map(|&op| shell.asks(op)).collect_vec();
            let asked = any_of(circuit, lines.clone());
            // A part's `op` port may be narrower than the unit's. So it gets the code of the
            // operation that was decoded, and a code that the unit lacks still selects the first.
            let codes = ops.iter().map(|op| circuit.constant(op.code(), u8::BITS));
            let code = one_of(lines.iter().copied().zip(codes));
            let input = |name: &str| if name == Role::Op.name() { code } else { shell.input(name) };
            let (name, copy) = (ops.iter().join("_"), || circuit.instance(function, input));
            let outputs = match self.shares_multipliers {
                true => shell.branch(name, asked, copy),
                false => circuit.scoped(Some(&name), copy),
            };
            (asked, Packed::from_ports(circuit, &outputs))
        };
        Ok((Packed::one_of(&self.parts.iter().map(result).collect_vec()), ()))
    }
}
