//! Prepares floats and fixed point for the loop. The shell unpacks and rounds them as it does in a
//! pipeline. The loop stands in for the cores, and registers hold each result's class and exponent
//! meanwhile.

use super::job::{Course, Job};
use super::subnormal_operands::unpack_after_detour;
use super::subnormal_results::{denormalize, shifts_in_loop};
use crate::bound::{Induction, Scaling, Tap};
use crate::build::{Fixed, Wire};
use crate::datapath::cores::{core_operands, rounding_specs};
use crate::datapath::operator::{Posed, definition};
use crate::datapath::real::{Class, Real, Significand};
use crate::datapath::recurrence::{CarrySave, LastDigits, LoopCycles, LoopRegisters};
use crate::datapath::shell::{FinalRounding, RoundingSpec, Shell};
use crate::spec::Function;
use itertools::{Itertools, iproduct};
use std::collections::HashMap;

/// A quotient or a root of significands, and the rest of its result.
struct Pending<'g> {
    recurrence: CarrySave<'g>,
    class: Class<'g>,
    exponent: Fixed<'g>,
    /// A significand of 2 must still raise the exponent.
    carries: Wire<'g>,
    /// The first state is already the result.
    is_trivial: Wire<'g>,
}

/// How many cycles of `steps` steps find the bits that `spec` asks for.
fn cycles_for(spec: &RoundingSpec, is_root: bool, steps: u32) -> u32 {
    CarrySave::steps_for(spec.places(), is_root).div_ceil(steps)
}

impl<'g> Pending<'g> {
    /// Starts the core of `function` on the unpacked operands. Also describes it to a prover.
    fn new(
        shell: &Shell<'g>,
        unpacked: &[Real<'g>],
        function: Function,
        spec: &RoundingSpec,
        steps: u32,
    ) -> (Self, Induction) {
        let (circuit, (_, operands)) =
            (shell.circuit, core_operands(shell, unpacked, spec, function));
        let operands = &operands[usize::from(!function.is_binary())..];
        let Posed { class, exponent, op, carries } =
            Posed::new(definition(function), operands, spec, None);
        let (n, x, is_root) = (op.dividend(), &op.x.stored, op.power.is_root());
        let room = steps * cycles_for(spec, is_root, steps);
        // A division by 1 gives n. The root of 1 is what the first digits are anyway.
        let is_one = !x.field(x.lsb.min(0)..0).any() & !x.field(1..2);
        let is_trivial = (is_one & circuit.flag(shell.options.early_out)).named("is_trivial");
        let recurrence = match is_root {
            true => CarrySave::root(x, room),
            false if shell.options.early_out => {
                CarrySave::quotient(&n, x, room).finished_if(is_trivial, &n)
            }
            false => CarrySave::quotient(&n, x, room),
        };
        let induction = Induction {
            scaling: Scaling::Significands { carries },
            skips: is_trivial.signal()[0],
            bypass: class.signal(),
            ..op.induction(true)
        };
        (
            Self { recurrence, class, exponent, carries: circuit.flag(carries), is_trivial },
            induction,
        )
    }

    /// `high` if `select` is set, else `low`.
    fn choose(select: Wire<'g>, high: Self, low: Self) -> Self {
        Self {
            recurrence: CarrySave::choose(select, high.recurrence, low.recurrence),
            class: Class::choose(select, high.class, low.class).named(),
            exponent: Fixed::choose(select, &high.exponent, &low.exponent).named("exponent"),
            carries: select.mux(high.carries, low.carries),
            is_trivial: select.mux(high.is_trivial, low.is_trivial),
        }
    }
}

/// Returns the job of a shell whose formats are floats or fixed point, for a loop of `steps` steps a
/// cycle.
pub fn job<'g>(
    shell: &'g Shell<'g>,
    steps: u32,
    has_detour: bool,
    registers: &mut LoopRegisters,
) -> Job<'g> {
    let (circuit, options) = (shell.circuit, shell.options);
    let (specs, is_root) = (rounding_specs(options, &options.formats), shell.asks(Function::Sqrt));
    let unpacked =
        if has_detour { unpack_after_detour(shell, &specs) } else { shell.unpack(&specs) };
    // A unit has at most two cores, since its divider also gives any reciprocal.
    let (roots, quotients): (Vec<_>, Vec<_>) =
        options.cores().partition(|&core| core == Function::Sqrt);
    let mut inductions = HashMap::new();
    let pending = quotients.into_iter().chain(roots).map(|core| {
        let start = || Pending::new(shell, &unpacked, core, &specs.core, steps);
        let (pending, induction) = shell.scoped(core.into(), start);
        inductions.insert(core, induction);
        pending
    });
    let Pending { recurrence, class, exponent, carries, is_trivial } = pending
        .reduce(|quotient, root| Pending::choose(is_root, root, quotient))
        .expect("a unit has an operation");

    // A narrower format stops sooner. Under `--early-out`, some operations take no step at all.
    let is_easy = is_trivial | class.is_special() & circuit.flag(options.early_out);
    is_easy.described("finishes_at_once", "the result needs no step");
    let kinds = iproduct!(shell.formats.iter().zip(&specs.formats), [false, true]);
    let runs = kinds.map(|((&asked, spec), of_root)| {
        let select = asked & if of_root { is_root } else { !is_root };
        (select & !is_easy, cycles_for(spec, of_root, steps))
    });
    let runs = runs.chain([(is_easy, 0)]).filter(|(select, _)| !select.is_never()).collect();

    // This is held first so that its register has its name, whichever other wire equals it.
    registers.hold("is_root", is_root);
    let class = class.map(|name, wire| registers.hold(name, wire));
    let first_exponent = (Tap::new(&exponent), specs.core.bias());
    let exponent = Fixed { bits: registers.hold("exponent", exponent.bits), ..exponent };
    let carries = registers.hold("carries", carries);
    let mode = shell.mode.map(|mode| registers.hold("mode", mode));
    let formats = shell.formats.iter().map(|&asked| registers.hold("format", asked)).collect_vec();
    let (formats_specs, shifts) = (specs.formats.clone(), shifts_in_loop(&specs));
    let course_specs = specs.formats.clone();
    Job {
        recurrence,
        runs,
        course: Box::new(move |format, function| {
            let spec = course_specs.iter().find(|spec| spec.format == format).expect("its format");
            let core = options.core_of(function);
            Course {
                induction: inductions[&core].clone(),
                most_cycles: cycles_for(spec, core == Function::Sqrt, steps),
                ends_in_place: false,
                scale: definition(core).significand_function().leading(),
                exponent: Some(first_exponent.clone()),
            }
        }),
        cycles: Box::new(move |format, function| {
            let spec = formats_specs.iter().find(|spec| spec.format == format).expect("its format");
            let usual = cycles_for(spec, function == Function::Sqrt, steps);
            // An operand outside `--range` may give any exponent, and must keep the stated cycles too.
            let range = spec.result_range(definition(function));
            let may_be_tiny = spec.may_be_subnormal(&range) || spec.promise.is_some();
            let worst = if shifts && may_be_tiny { usual.max(1) + 1 } else { usual };
            LoopCycles { least: if options.early_out { 0 } else { usual }, usual, worst }
        }),
        finish: Box::new(move |stepped, registers| {
            let rounds_down = specs.core.rounding == FinalRounding::Faithful;
            let result = |last: &LastDigits<'g>| {
                let found = last.significand(&specs.core);
                let value = Significand::carrying(found.is_two() & carries, found.fraction()).value;
                Real::new(
                    class,
                    (exponent.clone(), specs.core.bias()),
                    Significand { value, ..found },
                )
            };
            let last = stepped.recurrence.last_digits(stepped.state, rounds_down);
            if !shifts {
                return (specs.pack(&result(&last), None, mode, &formats), circuit.flag(false));
            }
            let scale = (class, &exponent);
            let (last, shifted, waits) =
                denormalize(stepped, last, scale, (&specs, &formats), registers);
            (specs.pack(&result(&last), Some(shifted), mode, &formats), waits)
        }),
    }
}
