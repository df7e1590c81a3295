//! Makes the claims about a unit of integers that is built around an unsigned *core*, which is a unit of
//! fixed point that truncates.
//!
//! The core is proved as a unit of its own, so it gives `whole`: the quotient or the root of its operands,
//! rounded down. `sum-rest` shows that the remainder is the dividend less one product, modulo its width.
//! `signs` shows that the core's operands are the magnitudes and that product's factors are the right ones,
//! so that the remainder is `rest`. It also shows that the outputs are then right.

use super::core::exact_sum;
use super::number::{Binary, SmtNumber};
use super::query::implies;
use super::shell::{Replay, integers, ports};
use super::smt::{self, all_of, slice_is};
use super::{Claim, ModelCase};
use itertools::{Itertools, chain};
use quorad_hdl::{Bit, Expr, Function, IntegerModel, NodeId, Signal, whole};
use std::collections::BTreeSet;

/// The bits of the node that stands for one of the core's ports.
fn port(case: &ModelCase<'_>, ports: &[(String, NodeId)], name: &str) -> Option<Signal> {
    let &(_, node) = ports.iter().find(|(port, _)| port == name)?;
    Some(whole(node, case.graph.nodes[node].width))
}

/// The bits that feed the core's port `a`, and that the remainder's sum reads too.
fn dividend<'c>(case: &ModelCase<'c>, model: &IntegerModel) -> &'c Signal {
    let port = model.core.inputs.iter().find(|(port, _)| port == "a");
    &case.graph.nodes[port.expect("a core has an operand").1].inputs[0]
}

fn number(bits: &[Bit]) -> Binary {
    Binary::unsigned(&smt::signal(bits), bits.len() as u32, 0)
}

/// Returns the claims about the logic around the core, whose own case is `core`.
pub fn claims(
    case: &ModelCase<'_>,
    core: &ModelCase<'_>,
    function: Function,
    model: &IntegerModel,
) -> Vec<Claim> {
    let sum = model.remainder.as_ref().map(|[y, factor, rest]| {
        let operands = [("a", dividend(case, model)), ("y", y), ("factor", factor)];
        let [a, y, factor] = operands.map(|(name, _)| Expr::symbol(name));
        let operands = operands.into_iter().map(|(name, bits)| (name, bits.clone()));
        let script = exact_sum(case.graph, operands, rest, &(a - y * factor));
        case.claim(
            "sum-rest",
            "the remainder is the operand less a product, modulo its width",
            script,
        )
    });
    chain!(sum, [signs(case, core, function, model)]).collect()
}

fn signs(
    case: &ModelCase<'_>,
    core: &ModelCase<'_>,
    function: Function,
    model: &IntegerModel,
) -> Claim {
    let (ModelCase { options, format, graph, .. }, is_root) = (*case, function == Function::Sqrt);
    let [a, b, op] = ["a", "b", "op"].map(|name| port(case, &model.core.inputs, name));
    let [y, flags] = ["y", "flags"].map(|name| port(case, &model.core.outputs, name));
    let y = y.expect("a core has a result");
    let [result, rest] = integers::magnitudes(options, format);
    let [a_size, b_size] = integers::operand_sizes(options, format);

    // The core must get the operands' magnitudes and the right code. The goal will exempt the root
    // of a negative number, since the core's result is not used then.
    let operands = [(&a, &a_size), (&b, &b_size)].into_iter().take(2 - usize::from(is_root));
    let operands = operands
        .map(|(bits, size)| bits.as_ref().map_or("false".into(), |bits| number(bits).equals(size)));
    let code = op.iter().map(|op| number(op).equals(&Binary::whole(core.op.code().into())));
    let ranges = [&a, &b]
        .into_iter()
        .enumerate()
        .filter_map(|(at, bits)| ports::range_premise(core, at, &smt::signal(bits.as_ref()?)));
    let is_asked = all_of(chain!(operands, code, ranges));

    // The core's own specification then says what its outputs are. Its result is all ones if it
    // divides by 0.
    let is_inexact = format!("(and ordinary (not {}))", rest.equals(&Binary::whole(0)));
    let inexact = flags.iter().map(|bits| format!("(= {} {is_inexact})", smt::is_set(bits[0])));
    let saturates = slice_is(&smt::signal(&y), 0, y.len() as u32, -1);
    let gives = format!("(ite ordinary {} {saturates})", number(&y).equals(&result));
    let mut links =
        vec![(is_asked, all_of(inexact.filter(|_| core.options.has_flags()).chain([gives])))];
    let mut cut = chain!(&y, flags.iter().flatten()).copied().collect_vec();
    let mut roots = [a, b, op].into_iter().flatten().concat();

    // The remainder is the dividend less a product. That is `rest` if the factors are `whole` and
    // the divisor, or `whole` twice for a root. If the divisor is 0, it is the dividend.
    if let Some([first, second, left]) = &model.remainder {
        let factors = all_of([
            number(dividend(case, model)).equals(&a_size),
            format!("(=> ordinary {})", number(first).equals(&result)),
            number(second).equals(if is_root { &result } else { &b_size }),
        ]);
        let wanted = Binary::choose("ordinary", &rest, &a_size).bits(0, left.len() as u32);
        links.push((factors, format!("(= {} {wanted})", smt::signal(left))));
        roots.extend(chain!(first, second));
        let kept = smt::support(graph, &roots, &BTreeSet::new());
        cut.extend(
            left.iter().filter(|bit| bit.source().is_some_and(|(node, _)| !kept.contains(&node))),
        );
        roots.extend(left);
    }

    // Each link's premise must be shown before its conclusion is assumed.
    let if_used = |statement: &str| format!("(=> (or ordinary {}) {statement})", !is_root);
    let goal = links.iter().rfold(ports::are_right(case), |then, (premise, conclusion)| {
        format!("(and {} (=> {} {then}))", if_used(premise), if_used(conclusion))
    });
    let possible =
        all_of(links.into_iter().map(|(_, conclusion)| conclusion).chain(["ordinary".into()]));
    let premises = [
        ports::all(case, graph, &[roots, cut.clone()].concat(), &smt::sources(graph, &cut)),
        integers::specification(options, function, format),
        integers::limits(options, is_root, format),
    ];
    let statement = "the core gets the magnitudes, and its results get the right signs, special cases and flags";
    case.claim(
        "signs",
        statement,
        Ok(implies([&premises.concat(), &possible, &goal], Replay::refuter(case))),
    )
}
