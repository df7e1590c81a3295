//! Tests the reading and the printing of formulas.

use super::*;
use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

fn formula(text: &str) -> Formula {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

fn runner(cases: u32) -> TestRunner {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
}

#[test]
fn undefined_names_are_inputs_and_unused_names_are_results() {
    for (text, inputs, results) in [
        ("x*x", "a", "y"),
        ("x*x;", "a", "y"),
        ("y = x*x", "x", "y"),
        ("t = x*x; t+1", "x", "y"),
        ("s = sinpi(x); c = cospi(x)", "x", "s c"),
        ("Phase = atan2(Y, x)/pi\nmagnitude = hypot(x, Y)", "y x", "phase magnitude"),
        ("k = m*(dx^2 + dy^2)^-1.5; fx = k*dx; fy = k*dy", "m dx dy", "fx fy"),
        ("time = u*u; y = time; z = y+v", "u v", "z"),
        ("a*b*c*d*e^f", "a b c d f", "y"),
    ] {
        let formula = formula(text);
        assert_eq!(formula.inputs().join(" "), inputs, "{text}");
        assert_eq!(formula.results().map(|result| &result.name).join(" "), results, "{text}");
    }
}

#[test]
fn a_name_stands_for_its_whole_value() {
    assert_eq!(formula("t = a+b; u = -t; t*u^2").tree(), formula("(a+b)*(-(a+b))^2").tree());
}

#[test]
fn a_new_line_ends_a_statement_only_where_it_cannot_go_on() {
    for (text, written) in [
        ("x +\n 1", "x + 1"),
        ("x\n+ 1", "x + 1"),
        ("\n;s = max(a,\r\n b)\r\n\r\nt = a --\n-b;;\n", "s = max(a, b); t = a - - -b"),
        ("t = x\n(t+1)*t", "t = x; (t+1)*t"),
    ] {
        assert_eq!(formula(text).to_string(), written);
        assert_eq!(formula(written), formula(text));
    }
}

#[test]
fn a_refusal_points_at_its_cause() {
    let chain = |count: usize, step: &str| {
        let statement = |at| format!("t{} = {}", at + 1, step.replace('t', &format!("t{at}")));
        (0..count).map(statement).join(";")
    };
    for (text, expected) in [
        ("t = x; t = 2*t", "column 8: t is defined twice"),
        ("u = 1+t; t = x", "column 7: t is used before it is defined"),
        ("x = x+1", "column 5: x is used before it is defined"),
        (
            "y = x; y+1",
            "column 8: an expression with no name is called y, which is already defined",
        ),
        ("x*y", "column 3: y is the name of the result"),
        ("a+b; c+d", "column 1: only the last statement may go without a name"),
        ("s = x c = x", "column 7: found 'c', but expected an operator"),
        ("s = x\nc = ", "line 2, column 5: found the end"),
        ("s = c = x", "column 7: found '='"),
        ("e = x", "e is a constant"),
        ("sin = x", "sin is a function"),
        ("s = x; out = x", "column 8: out is a reserved word of VHDL: give the result another"),
        ("flags = x", "flags is the name of a control signal"),
        ("t__0 = x; t__0", "underscore"),
        ("s = 1; t = 2", "has no input"),
        ("a*b + c*d + e*f", "column 13: e is the constant"),
        ("stress = E*strain", "column 10: e is the constant"),
        ("G*M*m/r^2", "column 5: m and M are one name"),
        ("K = x*x; k*k", "column 10: k and K are one name"),
        ("x == 1", "a comparison may appear only in if"),
        ("2*(x < 1)", "a comparison may appear only in if"),
        ("if(x, 1, 2)", "column 5: found ',', but expected one of < <="),
        ("if(x = 1, 1, 2)", "column 6: found '='"),
        ("if(0 < x < 1, 1, 2)", "column 10: found '<', but expected a comma"),
        ("if(x < 1, 1)", "column 12"),
        ("hpyot(a, b)", "did you mean hypot?"),
        (&"x".repeat(129), "at most 128 characters"),
        (&"x+".repeat(1001), "column 2001"),
        (&["x"; 300].join("+"), "at most 256 operations deep"),
        (&chain(40, "t*t"), "at most 4000 operations and operands"),
        (&chain(65, "t+1"), "at most 64 statements"),
        (&chain(9, "x"), "at most 8 results, and t9 is one more"),
    ] {
        let message = text.parse::<Formula>().unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn every_function_is_an_operation_with_its_ports() {
    let functions = Builtin::NAMES.map(|(name, _)| name);
    for name in functions.into_iter().chain(Infix::CALLS.map(|(name, _)| name)) {
        let op = Operation::from_name(name).unwrap();
        let arguments = ["a", "b"][..op.operand_count()].join(",");
        assert_eq!(
            Formula::of(op).unwrap().tree(),
            formula(&format!("{name}({arguments})")).tree()
        );
    }
    for (op, formula) in Operation::all().filter_map(|op| Some((op, Formula::of(op)?))) {
        assert_eq!(formula.inputs(), &["a", "b", "c"][..op.operand_count()]);
    }
}

#[test]
fn a_part_is_spelled_with_the_names_of_its_operands() {
    let formula = formula("t = u+0.50; k = 2; z = (t*t - k)/-(-t)");
    assert_eq!(formula.spelled(formula.tree()), "(t*t - 2)/-(-t)");
    assert_eq!(formula.spelled(&formula.statements()[0].tree), "u + 0.5");
}

/// The text of an expression in `x`, in which every operand has parentheses.
fn expression() -> impl Strategy<Value = String> {
    "x|pi|e|0|12[.]5|3e-9|7e20".prop_recursive(5, 30, 4, |inner| {
        let shapes =
            "@[-+*/^]@|-@|(ln|floor)@|(min|pow|atan2)[(]@,@[)]|if[(]@([<>]=?|[=!]=)@,@,@[)]";
        (shapes, [inner.clone(), inner.clone(), inner.clone(), inner]).prop_map(|(shape, parts)| {
            parts.iter().fold(shape, |text, part| text.replacen('@', &format!("({part})"), 1))
        })
    })
}

#[test]
fn a_spelled_tree_reads_back_as_itself() {
    let check = |text: String| {
        let Ok(parsed) = text.parse::<Formula>() else {
            prop_assert!(text.len() > 2000);
            return Ok(());
        };
        let again = formula(&parsed.spelled(parsed.tree()));
        prop_assert_eq!(again.tree(), parsed.tree());
        Ok(())
    };
    runner(500).run(&expression(), check).unwrap();
}

#[test]
fn any_text_is_refused_with_a_column_or_is_safe_to_print() {
    let check = |text: String| {
        match text.parse::<Formula>() {
            Ok(parsed) => {
                let written = parsed.to_string();
                let is_safe = |c: char| c.is_ascii_alphanumeric() || " _.,+-*/^();=<>!".contains(c);
                prop_assert!(written.chars().all(is_safe));
                prop_assert!(
                    !["--", "//", "/*", "*/", "(*"].iter().any(|bad| written.contains(bad))
                );
                prop_assert_eq!(formula(&written), parsed);
            }
            Err(error) => prop_assert!(error.to_string().contains("column")),
        }
        Ok(())
    };
    let noise = "([xt1e(),*/;=<!'é\u{2028} \n-]|[st]=x|\n|--|if[(]x<1,|sin){0,8}";
    runner(10_000).run(&noise, check).unwrap();
}
