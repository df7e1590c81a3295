//! Turns valid options into a finished unit. It builds the untimed datapaths that suit the
//! operations, keeps the cheapest, and schedules it as a pipeline, a shared unit or a loop. It uses
//! the planner's first choice of algorithms; `pinned.rs` tries others when `--cycles` needs them.

use super::lists::from_parts;
use super::rows::build_row_unit;
use super::validate::needs_operators;
use super::{Proof, Unit, Untimed};
use crate::arch::pipelined;
use crate::arch::schedule::stage_period;
use crate::arch::shared::shared;
use crate::datapath::Saturated;
use crate::datapath::elementary::Elementary;
use crate::datapath::elementary::limits::no_wider_than;
use crate::datapath::fold::LoopShape;
use crate::datapath::integer::DirectPath;
use crate::datapath::piecewise;
use crate::plan::{Ranking, pipeline_cost, plan_loop, weigh, whole_table};
use crate::spec::{Arch, Format, Method, Operation, Options, Refusal, Speed, counted};
use crate::target::Device;

/// A unit with more block RAMs than this is unusually large, and a cheaper one is looked for.
pub const ORDINARY_RAMS: u32 = 8;

/// An elementary function is also tried as a piecewise table if its operand has at most this many
/// bits. A wider one would take too long to plan.
const QUICK_PIECEWISE_BITS: u32 = 16;

/// Plans, proves and schedules a unit of the architecture that `options` ask for.
pub fn build_as_planned(options: &Options) -> Result<Unit, Refusal> {
    if options.ops[0].is_instruction() {
        return to_pipeline(options, Untimed::instructions(options));
    }
    if let Some(op) = options.row_op() {
        return build_row_unit(options, op);
    }
    match options.arch {
        Arch::Pipelined => pipeline(options).map(or_with_products_in_logic),
        Arch::Shared => {
            let (untimed, cores) = Untimed::on_cores(options)?;
            Ok(Unit::new(options, untimed, shared(options, &cores)?))
        }
        Arch::Iterative => iterative_unit(options),
    }
}

/// Builds a pipeline. A list of operations is built as one datapath and from parts, and the smallest
/// is kept.
fn pipeline(options: &Options) -> Result<Unit, Refusal> {
    let whole = cheapest(options).and_then(|untimed| to_pipeline(options, untimed));
    let of_parts = pipelines_of_parts(options, cheapest);
    let Ok(whole) = whole else { return of_parts.reduce(Unit::or_smaller).map_or(whole, Ok) };
    // `--cycles` is met at any clock, so a smaller unit might be a much slower one.
    let least_mhz = match (&options.cycles, options.speed) {
        (None, _) => 0.0,
        (Some(_), Speed::Mhz(mhz)) => whole.mhz.min(mhz),
        (Some(_), _) => whole.mhz,
    };
    Ok(of_parts.filter(|unit| unit.mhz >= least_mhz).fold(whole, Unit::or_smaller))
}

/// Returns the pipelines that are made from the parts of a list. `plan` gives a part its datapath.
pub fn pipelines_of_parts(
    options: &Options,
    plan: impl Fn(&Options) -> Result<Untimed, Refusal>,
) -> impl Iterator<Item = Unit> {
    from_parts(options, plan).into_iter().filter_map(|untimed| to_pipeline(options, untimed).ok())
}

/// If the DSPs cannot meet the clock, the planner falls back on a huge table. This retries with
/// multipliers made of LUTs, which can be pipelined, and returns the cheaper unit.
fn or_with_products_in_logic(unit: Unit) -> Unit {
    let (options, device) = (unit.options.clone(), Device::for_options(&unit.options));
    let fell_back_on_table = matches!(options.speed, Speed::Mhz(_))
        && unit.area.dsps == 0
        && unit.area.brams > ORDINARY_RAMS
        && device.multiplier.is_some();
    let cost = |unit: &Unit| {
        weigh(options.optimize, unit.lut_equivalent().into(), unit.latency.into(), unit.table_bits)
    };
    let without_dsps = Options { max_dsps: Some(0), ..options.clone() };
    match fell_back_on_table.then(|| pipeline(&without_dsps)) {
        Some(Ok(other)) if cost(&other) < cost(&unit) => Unit { options, ..other },
        _ => unit,
    }
}

/// Returns the cheapest datapath for a pipeline, or a table of all its results if that is cheaper.
pub fn cheapest(options: &Options) -> Result<Untimed, Refusal> {
    let cost = |untimed: Untimed| {
        let (graph, period_ns) = (&untimed.function, stage_period(options, untimed.stage_length));
        Some((pipeline_cost(options, graph, graph.memory_bits(), period_ns), untimed))
    };
    let best = Ranking::new(datapaths(options)?, cost).cheapest();
    let best = best.expect("there is a datapath");
    Ok(match whole_table(options, &best.function) {
        Some(table) => Untimed::new(table, best.proofs.into_iter().map(Proof::tabulated).collect()),
        None => best,
    })
}

/// Returns the datapaths that can serve these operations, of which there is at least one.
fn datapaths(options: &Options) -> Result<Vec<Untimed>, Refusal> {
    if needs_operators(options) {
        return Ok(vec![Untimed::formula(options)?]);
    }
    // Operators may be cheaper where they can use an absolute error or a dividend's range, or where
    // the function is little more than wires. They also serve a formula for which no table is found.
    let is_wiring = |op| {
        [
            Operation::CONVERT,
            Operation::ABS,
            Operation::RELU,
            Operation::FLOOR,
            Operation::CEIL,
            Operation::TRUNC,
        ]
        .contains(op)
    };
    let has_dividend_range =
        options.ops == [Operation::DIV] && options.operand_range(Operation::DIV, 0).is_some();
    let may_be_cheaper =
        options.abs_error.is_some() || has_dividend_range || options.ops.iter().all(is_wiring);
    let of_operators = || (!options.is_integer()).then(|| Untimed::formula(options).ok()).flatten();
    match own_datapaths(options) {
        Ok((usual, other)) => {
            let composed = may_be_cheaper.then(of_operators).flatten();
            Ok([usual].into_iter().chain(other).chain(composed).collect())
        }
        Err(refusal) if piecewise::limits::is_needed(options) => {
            Ok(vec![of_operators().ok_or(refusal)?])
        }
        Err(refusal) => Err(refusal),
    }
}

/// Returns the usual datapath for these operations, and a second that may be cheaper if there is
/// one.
fn own_datapaths(options: &Options) -> Result<(Untimed, Option<Untimed>), Refusal> {
    if !options.is_transcendental() {
        let is_direct = DirectPath::serves(options) && options.allows_radix(2);
        let (on_cores, _) = Untimed::on_cores(options)?;
        return Ok((on_cores, is_direct.then(|| Untimed::direct(options))));
    }
    if let Some(saturated) = Saturated::new(options) {
        return Ok((Untimed::saturated(options, &saturated), None));
    }
    let Some(elementary_unit) = Elementary::new(options) else {
        return Ok((Untimed::piecewise(options)?, None));
    };
    // A piecewise table is tried only for one operation on one short format. Such tables share no
    // hardware with each other, and planning one evaluates every possible operand.
    let is_short = matches!(options.formats[..], [only] if only.width() <= QUICK_PIECEWISE_BITS)
        && options.out_format.is_none_or(|out| no_wider_than(Format::BINARY32, out) == out);
    let piecewise = (is_short && options.ops.len() == 1).then(|| Untimed::piecewise(options));
    Ok((Untimed::elementary(options, &elementary_unit)?, piecewise.and_then(Result::ok)))
}

/// Cuts `untimed` into pipeline stages, and returns the finished unit.
fn to_pipeline(options: &Options, untimed: Untimed) -> Result<Unit, Refusal> {
    let timed = pipelined(&untimed.function, options, stage_period(options, untimed.stage_length))?;
    Ok(Unit::new(options, untimed, timed))
}

/// Builds a unit that runs a recurrence in a loop. Its untimed function and its proofs come from the
/// same recurrence, unrolled.
fn iterative_unit(options: &Options) -> Result<Unit, Refusal> {
    let (LoopShape { radix, bits_per_cycle, .. }, timed) = plan_loop(options)?;
    let unrolled = &Options { method: Method::Recurrence, radix: Some(radix), ..options.clone() };
    let mut untimed = if radix == 2 && DirectPath::serves(unrolled) {
        Untimed::direct(unrolled)
    } else {
        Untimed::of_parts(unrolled)?
    };
    for proof in &mut untimed.proofs {
        proof.summary += &format!(", {} a cycle", counted(bits_per_cycle, "bit"));
    }
    Ok(Unit::new(options, untimed, timed))
}
