//! Rewrites a formula into an equal one that is easier to bound in intervals. For example, the
//! exp(u) in log(1 + exp(u)) overflows for large u, though the whole is only about u.
//!
//! Each rule is a pair of formulas, whose inputs stand for any subformulas. The two sides agree at
//! zeros, infinities and NaNs too. That is why some have `0 - t`, which is +0 where `-t` is -0.

use super::pattern::RewriteRule;
use crate::spec::Tree;
use std::sync::LazyLock;

/// These only give one spelling to what has several.
const SPELLINGS: [[&str; 2]; 1] = [["e^u", "exp(u)"]];
/// These avoid a huge intermediate value, and are never worse than what they replace.
const SHORTCUTS: [[&str; 2]; 2] =
    [["log(1 + exp(u))", "softplus(u)"], ["log1p(exp(u))", "softplus(u)"]];
/// These avoid a difference of nearly equal numbers, or a huge intermediate value. They may hide an
/// identity that makes the formula's value exact. The first that fits is used.
const STABLE_FORMS: [[&str; 2]; 12] = [
    ["log(sigmoid(u))", "0 - softplus(-u)"],
    [
        "log(sigmoid(u) - sigmoid(v))",
        "if(abs(u) + abs(v) < 1/0, log(-expm1(v - u)) - softplus(-u) - softplus(v), \
         log(sigmoid(u) - sigmoid(v)))",
    ],
    ["log(cosh(u))", "if(abs(u) < 1, log1p(2*sinh(u/2)^2), abs(u) - log(2) + softplus(-2*abs(u)))"],
    ["log(1 - exp(u))", "if(u < -1, log1p(0 - exp(u)), log(-expm1(u)))"],
    ["exp(u)/(1 + exp(u))", "if(u < 1/0, sigmoid(u), 0/0)"],
    ["exp(u) - 1", "expm1(u) + 0"],
    ["1 - exp(u)", "0 - expm1(u)"],
    ["1 - tanh(u)^2", "cosh(u)^-2"],
    ["1 + tanh(u)", "2*sigmoid(2*u)"],
    ["1 - sigmoid(u)", "sigmoid(-u)"],
    ["1 + erf(u)", "erfc(-u)"],
    ["1 - erf(u)", "erfc(u)"],
];
/// A rule may repeat a subformula, so nested rules could make a vast tree. They are not applied to a
/// subformula that has grown to more nodes than this.
const MOST_NODES: usize = 200;

fn parsed(rules: &[[&str; 2]]) -> Vec<RewriteRule> {
    rules.iter().map(|[form, equal]| RewriteRule::new(form, equal)).collect()
}

/// Returns the formula much as it is written, and then a more stable form if one is known.
pub fn forms(tree: &Tree) -> Vec<Tree> {
    static RULES: LazyLock<[Vec<RewriteRule>; 3]> =
        LazyLock::new(|| [&SPELLINGS[..], &SHORTCUTS, &STABLE_FORMS].map(parsed));
    let [spellings, shortcuts, stable_forms] = &*RULES;
    let plain = rewritten(&rewritten(tree, spellings), shortcuts);
    let stable = rewritten(&plain, stable_forms);
    if stable == plain { vec![plain] } else { vec![plain, stable] }
}

/// Applies `rules` from the root downward.
fn rewritten(tree: &Tree, rules: &[RewriteRule]) -> Tree {
    let Some((rule, parts)) = rules.iter().find_map(|rule| Some((rule, rule.form.parts(tree)?)))
    else {
        return tree.map_operands(|operand| rewritten(operand, rules));
    };
    let parts: Vec<Tree> = parts.into_iter().map(|part| rewritten(part, rules)).collect();
    let is_small = parts.iter().all(|part| part.size() <= MOST_NODES);
    let side = if is_small { &rule.equal } else { rule.form.0.tree() };
    side.with_inputs(&|position| parts[position].clone())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spec::Formula;
    use crate::value::enclose::enclosures;
    use crate::value::interval::Enclosed::{Special, Within};
    use itertools::{Itertools, iproduct};

    #[test]
    fn both_sides_of_each_rule_have_the_same_value() {
        let values = ["0", "-0", "1/0", "-1/0", "0/0", "0.3", "-0.3", "1", "-1", "2.5", "-2.5"];
        let values = values.map(|text| text.parse::<Formula>().unwrap().tree().clone());
        let rules = parsed(&[&SPELLINGS[..], &SHORTCUTS, &STABLE_FORMS].concat());
        for (rule, u, v) in iproduct!(&rules, &values, &values) {
            let tree = rule.form.0.tree().with_inputs(&|position| [u, v][position].clone());
            let other = rewritten(&tree, std::slice::from_ref(rule));
            assert_ne!(tree, other);
            let is_decided = |value: &_| !matches!(value, Within([a, b]) if b - a > 1e-9);
            let value = |tree: Tree| enclosures(&[tree], 1.0).find(is_decided).unwrap();
            let are_equal = match [tree, other].map(value) {
                [Special(a), Special(b)] => a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan(),
                [Within([a, b]), Within([c, d])] => a <= d && c <= b,
                _ => false,
            };
            let at = [u, v].iter().map(|tree| rule.form.0.spelled(tree)).join(", ");
            assert!(are_equal, "{} at {at}", rule.form.0);
        }
    }

    #[test]
    fn nested_rules_do_not_make_a_vast_tree() {
        let text = format!("{}x{}", "log(cosh(".repeat(15), "))".repeat(15));
        let forms = forms(text.parse::<Formula>().unwrap().tree());
        assert!(forms[1].size() < 10 * MOST_NODES);
    }
}
