//! Makes the claims that a seed, the first estimate that a table and its interpolation give, meets
//! its error bounds on every operand. The table's part of the graph is printed as C, and that
//! program tries every address. Doubles pass the results that are well inside the bounds, and exact
//! arithmetic in GMP decides the others.

use crate::prove::c::{CModel, Feed, ShardProgram, WORD_BITS, shard_name, split};
use crate::prove::{Claim, ModelCase};
use itertools::Itertools;
use minijinja::context;
use num_bigint::BigUint;
use quorad_hdl::{Bit, Derivation, Expr, Function, Graph, ProofStep, TableAddress, render};
use quorad_tables::{Dyadic, Interval};

/// The checker's widest integer is C's `unsigned __int128`.
const INTEGER_BITS: usize = 128;
/// A shard has 2^this addresses.
const SHARD_BITS: usize = 31;
/// A table that reads more bits than this would take days.
const MOST_READ_BITS: usize = 42;
/// How many of x's leading fraction bits the checker's doubles hold.
const DOUBLE_BITS: usize = 50;

/// Makes the claim `table`, in shards if it is long. `relative` is the bound on the seed's relative
/// error.
pub fn claims(
    case: &ModelCase<'_>,
    core: Function,
    derivation: &Derivation,
    seed: &ProofStep,
    relative: &Interval,
) -> Vec<Claim> {
    let meaning = &seed.stands_for.as_ref().expect("a seed is an estimate").meaning;
    let statement = format!("{} is within its error bounds of {meaning} for every x", seed.name);
    let degree = if matches!(core, Function::Sqrt | Function::Rsqrt) { 2 } else { 1 };
    // Every seed but that of a plain square root is an inverse.
    let inverse = !matches!(meaning, Expr::Sqrt(_));
    let (checker, bits) = match program(case.graph, derivation, seed, relative, degree, inverse) {
        Ok(program) => program,
        Err(why) => return vec![case.claim("table", &statement, Err(why))],
    };
    let shards = split(0..=(1 << bits) - 1, 1 << SHARD_BITS).collect_vec();
    let claims = shards.iter().enumerate().map(|(at, shard)| {
        let part = match shards.len() {
            1 => String::new(),
            _ => format!(" at the addresses {:#x} to {:#x}", shard.start(), shard.end()),
        };
        let script = checker.script(std::slice::from_ref(shard));
        case.claim(
            &shard_name("table", at, shards.len()),
            &format!("{statement}{part}"),
            Ok(script),
        )
    });
    claims.collect()
}

/// Writes the checker for a table that holds x^(1 / degree), or the `inverse` of that. Also returns
/// how many bits of x the table reads. Those are the bits of the checker's counter.
fn program(
    graph: &Graph,
    derivation: &Derivation,
    seed: &ProofStep,
    relative: &Interval,
    degree: u32,
    inverse: bool,
) -> Result<(ShardProgram, usize), String> {
    let TableAddress { fraction, odd } = derivation.address.as_ref().expect("a seed has one");
    // The operand x is `1.fraction`, doubled if the bit `odd` is set.
    let (address, result) = ([&fraction[..], &[*odd]].concat(), &seed.tap.signal);
    if address.len().max(result.len()) >= INTEGER_BITS || seed.tap.range.lo.is_negative() {
        return Err(format!("the checker takes unsigned words of under {INTEGER_BITS} bits"));
    }
    // The counter's bits feed these positions of the address, and the others that vary are zero.
    let print = |counted: &[usize], outputs: &[&[Bit]]| {
        let feed = |at| counted.iter().position(|&other| other == at).map(|bit| bit as u32);
        let feeds = address.iter().enumerate();
        let feeds =
            feeds.map(|(at, &bit)| (bit, feed(at).map_or(Feed::Constant(false), Feed::Argument)));
        let words = outputs.iter().map(|bits| bits.to_vec()).collect_vec();
        CModel::new(graph, &feeds.collect(), &words)
            .ok_or_else(|| "the table reads a bit that is not in its address".to_owned())
    };
    let varying = address.iter().positions(|bit| !bit.is_constant()).collect_vec();
    if !varying.iter().map(|&at| address[at]).all_unique() {
        return Err("the table's address has one bit in two places".to_owned());
    }
    let mut outputs = result.chunks(WORD_BITS).collect_vec();
    let is_read = print(&varying, &outputs)?.read;
    // The bit `odd` always counts as read, so that x is doubled in all of one address's operands or
    // in none.
    let read =
        (0..).zip(&varying).filter(|&(bit, &at)| is_read.contains(&bit) || at == fraction.len());
    let read = read.map(|(_, &at)| at).collect_vec();
    if read.len() > MOST_READ_BITS {
        return Err(format!("the table reads {} bits, which are too many to try", read.len()));
    }
    // After the result, the model gives x's leading fraction bits in two halves, and then `odd`.
    let padded = [&[Bit::Zero; DOUBLE_BITS], &fraction[..]].concat();
    outputs.extend(padded[fraction.len()..].chunks(DOUBLE_BITS / 2));
    outputs.push(std::slice::from_ref(odd));
    let model = print(&read, &outputs)?.text;

    // The checker's constants say which bits of the address vary, and the ranges of x and y.
    let mask = |positions: &[usize]| -> u128 { positions.iter().map(|at| 1 << at).sum() };
    let ones = address.iter().positions(|&bit| bit == Bit::One).collect_vec();
    let (x, y, lsb) = (&derivation.operands[0].1.range, &seed.tap.range, seed.tap.lsb);
    let units = |value: &Dyadic, lsb| value.units(lsb).into_parts().1;
    let x_lsb = -(fraction.len() as i32);
    let words = [
        ("READ", mask(&read).into()),
        ("UNREAD", (mask(&varying) - mask(&read)).into()),
        ("ONES", mask(&ones).into()),
        ("LEAST_X", units(&x.lo.ceil_to(x_lsb), x_lsb)),
        ("GREATEST_X", units(&x.hi, x_lsb)),
        ("LEAST_Y", units(&y.lo.ceil_to(lsb), lsb)),
        ("GREATEST_Y", units(&y.hi, lsb)),
    ];
    let words = words.map(|(name, value)| context! { name, value => literal(&value) });

    // Let y be the seed and T the true value. An absolute error y - T in [lo, hi] means that T is
    // in [y - hi, y - lo]. A relative error y / T - 1 in [lo, hi] means that T is in [y / (1 + hi),
    // y / (1 + lo)]. Each row `(side, offset, divisor)` says that T is at least (side 1) or at most
    // (side -1) the value (y + offset) / divisor.
    let (error, zero, one) = (&seed.error, Dyadic::zero, Dyadic::one);
    let bounds = [
        (1, -&error.hi, one()),
        (-1, -&error.lo, one()),
        (1, zero(), one() + &relative.hi),
        (-1, zero(), one() + &relative.lo),
    ];
    // Each row is scaled by a power of two, so that the checker gets integers.
    let bounds = bounds.map(|(side, offset, divisor)| {
        let parts = [Dyadic::pow2(lsb), offset, divisor];
        let unit = parts.iter().filter_map(Dyadic::lsb).fold(0, i32::min);
        context! { side, digits => parts.map(|part| part.units(unit).to_string()) }
    });
    let fraction_bits = fraction.len();
    let values = context! { degree, inverse, fraction_bits, lsb, words, bounds };
    let files = vec![("check.c", render(include_str!("table.c.in"), values)), ("model.h", model)];
    Ok((ShardProgram { uses_mpfr: false, files }, read.len()))
}

/// Writes a 128-bit constant in C, as its two 64-bit halves.
fn literal(value: &BigUint) -> String {
    let digit = |at| value.iter_u64_digits().nth(at).unwrap_or(0);
    format!("INTEGER({:#x}, {:#x}ull)", digit(1), digit(0))
}
