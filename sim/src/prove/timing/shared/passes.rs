//! Gives a shared unit's model the unit's own multiplier. A *pass* is one use of that multiplier, which the
//! model has as a single node, `a * b + addend`. No solver can compare that with the multiplier's tiles and
//! adders bit by bit. So the Verilog is compared with a model that has those too, and algebra shows that
//! they compute each pass.

use crate::prove::core::exact_sum;
use crate::prove::loops::{LoopFrame, input, instance, outputs, resized};
use crate::prove::{Claim, ModelCase};
use itertools::Itertools;
use quorad_hdl::{Bit, Expr, Graph, Op, Signal};

const OPERANDS: [&str; 3] = ["a", "b", "addend"];

/// Adds the low `width` bits of a pass to `graph`. An adder follows a multiplier that has no addend.
fn pass(graph: &mut Graph, multiplier: &Graph, operands: &[Signal], width: u32) -> Signal {
    let operand = |name: &str| {
        operands[OPERANDS.iter().position(|&port| port == name).expect("a port")].clone()
    };
    let y = resized(instance(multiplier, graph, operand).remove(0).signal, width);
    match multiplier.inputs().count() == OPERANDS.len() {
        true => y,
        false => graph.push(
            Op::Add,
            vec![y, resized(operands[2].clone(), width), vec![Bit::Zero]],
            width,
        ),
    }
}

/// Returns `model` with a copy of the multiplier for each pass.
pub fn with_multiplier(model: &Graph, multiplier: Option<&Graph>) -> Graph {
    let mut graph = Graph::default();
    let frame = LoopFrame::empty(model).filled_by(model, |node, operands, _| {
        match (&node.op, multiplier) {
            (Op::Input, _) => input(&mut graph, &node.name, node.width),
            (Op::SharedMac, Some(multiplier)) => {
                pass(&mut graph, multiplier, &operands, node.width)
            }
            (op, _) => graph.push(op.clone(), operands, node.width),
        }
    });
    Graph { outputs: outputs(model, &frame), ..graph }.pruned()
}

/// Makes a claim for each pass of `model`, that the multiplier computes it on any operands of its widths.
pub fn claims(case: &ModelCase<'_>, model: &Graph, multiplier: &Graph) -> Vec<Claim> {
    let passes = model.nodes.iter().filter(|node| node.op == Op::SharedMac).enumerate();
    let claims = passes.map(|(index, node)| {
        let mut graph = Graph::default();
        let used =
            node.inputs.iter().map(|signal| signal.iter().rposition(|&bit| bit != Bit::Zero));
        let operands = OPERANDS
            .iter()
            .zip(used)
            .map(|(name, top)| top.map(|top| input(&mut graph, name, top as u32 + 1)));
        let operands = operands.map(Option::unwrap_or_default).collect_vec();
        let result = pass(&mut graph, multiplier, &operands, node.width);
        let [a, b, addend] = OPERANDS.map(Expr::symbol);
        let script =
            exact_sum(&graph, OPERANDS.into_iter().zip(operands), &result, &(a * b + addend));
        case.claim(
            &format!("pass-{}", index + 1),
            "the multiplier gives this pass's product and addend",
            script,
        )
    });
    claims.collect()
}
