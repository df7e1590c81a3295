//! The reference for rows against MPFR, and the rows that it is given. No hardware is built here.

use super::{OPS, admits, enclosures, hard_and_random, transfers_in_row};
use itertools::{Itertools, iproduct, izip};
use quorad_hdl::{Accuracy, Options, Subnormals};
use quorad_sim::operands::RowSamples;
use quorad_sim::packet::{packet, packets, rows};
use quorad_sim::reference::Reference;
use quorad_sim::text::{Notation, decimal, parse_number};

/// The options are not validated, since the reference needs no hardware.
fn unvalidated(op: &str, settings: &str) -> Options {
    let mut options = Options::default();
    for (key, value) in format!("op {op} {settings}").split_whitespace().tuples() {
        options.set(key, value).unwrap();
    }
    options.settled()
}

/// Tries the ends of what the reference allows, and the encodings beside them.
#[test]
fn the_reference_allows_what_mpfr_does() {
    let settings = [
        "format bfloat16",
        "format binary32 epsilon 0",
        "format binary16 out-format e4m3fn",
        "format sq4.12 out-format sq3.29 epsilon 1e-3",
        "format s8 out-format binary16",
        "format u6 out-format uq0.8",
        "format binary16 accuracy 6bits subnormals flush",
        "format bfloat16 abs-error 12",
    ];
    for (op, settings) in iproduct!(OPS, settings) {
        let options = &unvalidated(op, &format!("{settings} row 16"));
        let (reference, cases) = (Reference::new(options), hard_and_random(options, 1000));
        // MPFR's judge is looser than the rules around a flush and at the edges of `Nbits`, and lets
        // a masked element have an absolute error.
        let is_strict = (options.accuracy, options.subnormals)
            == (Accuracy::Faithful, Subnormals::Keep)
            && (options.abs_error.is_none() || op == "layernorm");
        let (mut enclosures, mut refused) = (enclosures(options, &cases).into_iter(), 0);
        for row in rows(&cases, options) {
            let enclosures = enclosures.by_ref().take(row.len()).collect_vec();
            let (expected, mask) = (reference.expect_row(row), enclosures[0].format.mask());
            for (is_high, step) in [(false, 0), (false, -1), (true, 0), (true, 1)] {
                let ends = expected.iter().map(|expected| expected.ranges().remove(0));
                let ends = ends.map(|range| if is_high { *range.end() } else { *range.start() });
                let results = ends.map(|y| y.wrapping_add_signed(step) & mask).collect_vec();
                let verdicts = reference.judge_row(row, &results);
                for (at, (y, (_, verdict), enclosed)) in
                    izip!(results, verdicts, &enclosures).enumerate()
                {
                    let is_admitted = admits(options, enclosed, y);
                    let agrees =
                        verdict == Some(is_admitted) || !is_strict && verdict == Some(false);
                    let row = row.iter().map(|case| case.operands[0]).format(" ");
                    assert!(agrees, "{op} {settings}: {y:x} at {at} of {row:x} is {verdict:?}");
                    assert!(step != 0 || is_admitted, "{op} {settings}: {y:x} at {at} of {row:x}");
                    refused += usize::from(!is_admitted);
                }
            }
        }
        assert!(refused > cases.len() / 2, "{op} {settings}: only {refused} results were refused");
    }
}

#[test]
fn special_and_exact_rows_have_one_right_answer() {
    for (op, settings, row, wanted) in [
        ("softmax", "", "1e30 -inf 1e30", "0.5 0 0.5"),
        ("softmax", "", "-inf -inf", "nan nan"),
        ("softmax", "", "1 inf", "nan nan"),
        ("softmax", "out-format uq1.7", "1 nan", "0 0"),
        ("rmsnorm", "", "-1 inf 2", "-0 nan 0"),
        ("rmsnorm", "", "1 nan", "nan nan"),
        ("rmsnorm", "", "0 -0", "0 -0"),
        ("rmsnorm", "epsilon 0", "0 -0", "nan nan"),
        ("rmsnorm", "epsilon 0", "0 -3 -0 0", "0 -2 -0 0"),
        ("rmsnorm", "epsilon 7", "3 -3", "0.75 -0.75"),
        ("layernorm", "out-format sq4.4", "1 -inf", "0 0"),
        ("layernorm", "out-format sq4.4 epsilon 0", "1001 1003", "-1 1"),
        ("layernorm", "abs-error 100 epsilon 0", "5 5", "nan nan"),
    ] {
        let options = &unvalidated(op, &format!("format binary32 {settings}"));
        let number = |text| parse_number(text, options.formats[0], Notation::Decimal).unwrap();
        let (reference, cases) =
            (Reference::new(options), packet(options, row.split(' ').map(number)));
        let allowed =
            reference.expect_row(&cases).into_iter().flat_map(|expected| expected.ranges());
        let format = options.result_format(options.formats[0]);
        assert_eq!(
            allowed.flatten().map(|y| decimal(y, format)).join(" "),
            wanted,
            "{op} of {row}"
        );
    }
}

#[test]
fn a_result_beside_a_boundary_is_judged_at_a_higher_precision() {
    let options = &unvalidated("softmax", "format binary32");
    // The elements are -2^-149, 0, 0 and 2^-149. The middle results are 2^-302 below a quarter.
    let (reference, row) = (Reference::new(options), packet(options, [0x8000_0001, 0, 0, 1]));
    let verdicts = |step: i128| {
        let y = u128::from(0.25f32.to_bits()).wrapping_add_signed(step);
        reference
            .judge_row(&row, &[y; 4])
            .into_iter()
            .map(|(_, verdict)| verdict.unwrap())
            .collect_vec()
    };
    assert_eq!(verdicts(-1), [true, true, true, false]);
    assert_eq!(verdicts(0), [true; 4]);
    assert_eq!(verdicts(1), [false, false, false, true]);
}

#[test]
fn samples_have_every_length_keep_to_the_range_and_do_not_depend_on_the_parts() {
    let options = &unvalidated("rmsnorm", "format binary16 lanes 3 row 48 range -2:100");
    let (samples, full) = (RowSamples::new(options, 1), transfers_in_row(options) as usize);
    let (whole, mut parts) = (samples.take(50_000), Vec::new());
    for (start, end) in [0, 1, 777, 4098, 30_001, 50_000].into_iter().tuple_windows() {
        samples.extend(start..end, &mut parts);
    }
    assert!(whole == parts && whole.iter().all(|case| case.is_in_range(options)));
    assert!(packets(&whole).all(|packet| packet.len() % 3 == 0));
    let lengths = packets(&whole).map(|packet| packet.len() / 3).collect_vec();
    assert!((1..=full + 1).chain([2 * full]).all(|length| lengths.contains(&length)));
    let burst = [vec![full], vec![1; 2 * full]].concat();
    assert!(lengths.windows(burst.len()).any(|window| window == burst));
}
