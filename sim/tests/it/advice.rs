//! A refusal's advice works, and no nearer value does.

use itertools::Itertools;
use quorad_hdl::{MultiplierSize, Options, Speed, build, generate};
use quorad_sim::operands::Random;
use rayon::prelude::*;
use std::ops::Range;

/// The options with each `--key value` set, and not validated.
fn with_flags(options: &Options, flags: &str) -> Options {
    let mut options = options.clone();
    for (key, value) in flags.split([' ', '=']).tuples() {
        options.set(key.strip_prefix("--").unwrap(), value).unwrap();
    }
    options
}

/// Each number that the advice changed, one step back towards what was asked.
fn nearer(asked: &Options, advised: &Options) -> Vec<Options> {
    let back = |asked: u32, advised: u32| match asked.cmp(&advised) {
        std::cmp::Ordering::Less => Some(advised - 1),
        std::cmp::Ordering::Equal => None,
        std::cmp::Ordering::Greater => Some(advised + 1),
    };
    let speed = match (asked.speed, advised.speed) {
        (Speed::Latency(old), Speed::Latency(new)) => back(old, new).map(Speed::Latency),
        (Speed::Mhz(old), Speed::Mhz(new)) => {
            back(old as u32, new as u32).map(|mhz| Speed::Mhz(mhz.into()))
        }
        _ => None,
    };
    let iterations = asked.iterations.zip(advised.iterations).and_then(|(old, new)| back(old, new));
    let multiplier = asked.shared_multiplier().zip(advised.multiplier).and_then(|(old, new)| {
        back(old.stages, new.stages).map(|stages| MultiplierSize { stages, ..new })
    });
    let changes = [
        speed.map(|speed| Options { speed, ..advised.clone() }),
        iterations.map(|count| Options { iterations: Some(count), ..advised.clone() }),
        multiplier.map(|size| Options { multiplier: Some(size), ..advised.clone() }),
    ];
    changes.into_iter().flatten().collect()
}

/// The refusal, if there is one, once each piece of its advice has been followed.
fn followed(line: &str) -> Option<String> {
    let asked = with_flags(&Options::default(), line);
    let refusal = generate(&asked).err()?.to_string();
    let (_, advice) = refusal.split_once(" use ").unwrap_or_else(|| panic!("{line}: {refusal}"));
    for flags in advice.split(" or else use ") {
        let advised = with_flags(&asked, flags);
        assert!(build(&advised).is_ok(), "{line}: {refusal}");
        for nearer in nearer(&asked, &advised) {
            assert!(build(&nearer).is_err(), "{line}: {refusal}, yet {}", nearer.command_line());
        }
    }
    Some(refusal)
}

fn request(random: &mut Random, formats: &[&str]) -> String {
    let op = random.pick(&["div", "sqrt", "recip", "rsqrt", "div,sqrt"]);
    let mut line = format!("--op {op} --format {}", random.pick(formats));
    let choices: [(&str, u32, &[&str]); 12] = [
        ("arch", 2, &["shared"]),
        ("multiplier", 4, &["8x8:1", "18x18:2", "12x6:3", "18x18:16", "2x9:0"]),
        ("accuracy", 3, &["faithful", "6bits", "30bits"]),
        ("rounding", 6, &["rtz", "dynamic"]),
        ("method", 3, &["newton", "goldschmidt", "table", "linear"]),
        ("seed", 5, &["table", "linear"]),
        ("seed-bits", 4, &["1", "3", "5"]),
        ("iterations", 3, &["0", "1", "1", "9"]),
        ("segments", 8, &["unequal"]),
        ("target", 2, &["ecp5", "ice40", "ice40hx", "xc7", "xcup", "cyclonev", "gowin", "asic"]),
        ("max-dsps", 6, &["0", "1"]),
        ("max-brams", 6, &["0", "1"]),
    ];
    for (key, odds, values) in choices {
        if random.one_in(odds) {
            line += &format!(" --{key} {}", random.pick(values));
        }
    }
    line + &match random.up_to(3) {
        0 => format!(" --mhz {}", random.between(100, 2200)),
        1 => format!(" --cycles {}", random.up_to(4)),
        _ => format!(" --latency {}", random.up_to(4)),
    }
}

fn assert_advice_holds(seeds: Range<u64>, formats: &[&str]) {
    let lines = seeds.map(|seed| request(&mut Random::new(seed, 0), formats)).collect_vec();
    let refused = lines.par_iter().filter_map(|line| followed(line)).count();
    assert!(2 * refused > lines.len(), "only {refused} of {} were refused", lines.len());
}

#[test]
#[ignore = "slow"]
fn the_advice_of_random_refusals_works_and_is_the_nearest() {
    assert_advice_holds(0..40, &["e5m2", "bfloat16", "binary16", "uq8.8", "sq3.5"]);
}

#[test]
#[ignore = "sweep"]
fn sweep_the_advice_of_more_random_refusals_works_and_is_the_nearest() {
    assert_advice_holds(40..80, &["e4m3fn", "binary16", "sq16.16", "binary32", "binary64"]);
}

#[test]
#[ignore = "slow"]
fn advice_holds_where_another_request_gets_another_recipe() {
    for line in [
        "--op div --format uq8.8 --arch shared --latency 0",
        "--op div --format binary32 --arch shared --latency 1",
        "--op div --method newton --seed linear --iterations 0",
        "--op div --method quadratic --seed linear --iterations 0",
        "--op vfrec7,frecpe --format bfloat16,binary32 --mhz 5000",
    ] {
        assert!(followed(line).is_some(), "{line}");
    }
}

#[test]
fn advice_holds_for_recurrences() {
    for rest in [
        "--arch iterative --latency 0",
        "--arch iterative --latency 5 --bits-per-cycle 2",
        "--arch iterative --mhz 900",
        "--arch iterative --mhz 900 --optimize latency",
        "--arch iterative --cycles 3/3",
        "--arch iterative --radix 2 --early-out=true",
        "--arch iterative --method newton",
        "--arch iterative --multiplier 8x8:1",
        "--arch iterative --bits-per-cycle 9",
        "--arch iterative --op div,rsqrt",
        "--arch shared --bits-per-cycle 2",
        "--method recurrence --op rsqrt",
        "--method recurrence --radix 3 --seed linear",
        "--method recurrence --mhz 1500",
    ] {
        assert!(followed(&format!("--op div,sqrt --format binary16 {rest}")).is_some(), "{rest}");
    }
}

#[test]
#[ignore = "slow"]
fn more_stages_are_offered_only_where_they_reach_the_clock() {
    let line = "--op div --format binary16 --arch shared --multiplier 18x18";
    let deepest = followed(&format!("{line}:16 --mhz 900")).unwrap();
    assert!(!deepest.contains("--multiplier"), "{deepest}");
    let beyond = crate::unit(&format!("{line}:3")).mhz.floor();
    let shallow = followed(&format!("{line}:1 --mhz {beyond}")).unwrap();
    assert!(shallow.contains("or else use --multiplier 18x18:"), "{shallow}");
}
