//! `prove`, link by link.

mod core;
mod exhaustive;
mod faults;
mod formulas;
mod integers;
mod mutations;
mod recurrences;
mod shell;
mod subset;
mod timing;

use quorad_hdl::{Unit, verilog};
use quorad_sim::Tool;
use quorad_sim::prove::{
    Claim, ProofScript, ProofSettings, Report, Source, Verdict, claims, settle,
};
use std::time::Duration;

/// The claims about a unit's own Verilog whose names pass `wanted`.
fn claims_of(unit: &Unit, wanted: impl Fn(&str) -> bool) -> Vec<Claim> {
    let text = verilog(unit, "unit");
    let all = claims(
        unit,
        Source { text: text.as_bytes(), module: "unit" },
        ProofSettings::default().time_limit,
    );
    all.into_iter().filter(|claim| wanted(&claim.name)).collect()
}

fn reports(claims: &[Claim]) -> Vec<Report> {
    assert!(!claims.is_empty());
    settle(claims, ProofSettings::default()).unwrap()
}

/// Asserts that the whole chain holds, from the unit's Verilog to the specification.
fn assert_all_proved(unit: &Unit) {
    let unproved = faults::unproved(&claims_of(unit, |_| true));
    assert_eq!(unproved.join("\n"), "", "{}", unit.options.command_line());
}

#[test]
fn a_claim_without_a_script_is_open() {
    let report =
        reports(&[Claim::new("wish", "it holds", Err("nothing checks it".into()))]).remove(0);
    assert_eq!(
        (report.status.name(), report.detail.as_deref()),
        ("open", Some("nothing checks it"))
    );
}

#[test]
#[ignore = "slow"]
fn a_unit_with_the_hardware_of_a_higher_accuracy_is_proved_to_have_that() {
    let unit = crate::unit("--op recip --format binary16 --target ecp5 --accuracy 9bits");
    assert!(unit.proofs[0].stricter_request.is_some());
    let reports = reports(&claims_of(&unit, |name| name == "function"));
    assert_eq!(reports[0].status.name(), "proved");
}

#[test]
fn a_claim_that_runs_out_of_time_stays_open() {
    let sleep = Tool { names: &["sleep"], install: "apt-get install coreutils" };
    let script = ProofScript::new("sleep", "it ends", |_, _| Verdict::Proved).run(sleep, &["60"]);
    let settings = ProofSettings { time_limit: Duration::from_secs(1), ..ProofSettings::default() };
    let report = settle(&[Claim::new("slow", "it ends", Ok(script))], settings).unwrap().remove(0);
    assert_eq!(report.detail.as_deref(), Some("not settled in 1 s"));
    assert!(report.time < Duration::from_secs(30));
}
