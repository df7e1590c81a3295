//! Tests `quorad explore`: the front that it finds, the figures that it reports, and the files that
//! it writes.

mod browser;

use super::Desk;
use itertools::Itertools;
use serde_json::Value;
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

/// This request is small enough to explore in a second.
const SMALL: &str =
    "explore --op recip --format binary16 --accuracy faithful,6bits --optimize balanced --out .";

fn points(found: &Value) -> &[Value] {
    found["points"].as_array().unwrap()
}

fn number(point: &Value, path: &str) -> f64 {
    point.pointer(path).and_then(Value::as_f64).unwrap_or_else(|| panic!("{path} in {point}"))
}

fn command(point: &Value) -> &str {
    point["command"].as_str().unwrap()
}

fn assert_front_is_marked(points: &[Value]) {
    let paths = ["/error_bound_ulp", "/latency", "/interval", "/estimates/cost"];
    let scores = points.iter().map(|point| paths.map(|path| number(point, path))).collect_vec();
    for (point, score) in points.iter().zip(&scores) {
        let beats = |other: &[f64; 4]| (0..4).all(|i| other[i] <= score[i]) && other != score;
        assert_eq!(point["pareto"], !scores.iter().any(beats), "{point}");
    }
}

#[test]
#[ignore = "slow"]
fn binary32_rsqrt_has_fifty_points_and_each_command_rebuilds_its_own() {
    let desk = Desk::new();
    let found = desk.json("explore --op rsqrt --format binary32", "");
    let points = points(&found);
    let figures = ["latency", "interval", "error_bound_ulp", "table_bits"];
    let distinct = points.iter().unique_by(|point| figures.map(|key| point[key].to_string()));
    assert!(distinct.count() >= 50);
    assert_front_is_marked(points);
    for (key, count) in [("accuracy", 6), ("style", 3), ("arch", 2), ("pareto", 2)] {
        assert_eq!(points.iter().map(|point| &point[key]).unique().count(), count, "{key}");
    }
    for point in points {
        let manifest = desk.json(&format!("gen {}", command(point)), "");
        for key in figures {
            assert_eq!(point[key], manifest[key], "{key} of {}", command(point));
        }
        for key in ["area", "mhz"] {
            assert_eq!(point["estimates"][key], manifest["estimates"][key], "{}", command(point));
        }
        let seen = number(point, "/observed_error_ulp") / number(point, "/error_bound_ulp");
        assert!((0.4..=1.0).contains(&seen), "{point}");
        for key in ["latency", "interval"] {
            let [normal, worst] = ["normal", "worst"].map(|case| &point["simulated"][case][key]);
            assert_eq!(*worst, point[key], "{point}");
            // A subnormal operand holds up a shared unit, and no other.
            assert_eq!(normal == worst, point["arch"] == "pipelined", "{point}");
        }
        let steps = command(point).split_once("--iterations ").map(|(_, rest)| &rest[..1]);
        let bits = point["bits_by_iteration"].as_array().unwrap();
        assert!(steps.is_none_or(|steps| steps == (bits.len() - 1).to_string()), "{point}");
    }
}

#[test]
fn every_form_of_output_has_the_same_points() {
    let desk = Desk::new();
    let found = desk.json(SMALL, "");
    let read = |name| fs::read_to_string(desk.path(name)).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&read("points.json")).unwrap(), found);
    let [csv, all, front] =
        ["--csv", "--all", ""].map(|form| desk.printed(&format!("{SMALL} {form}"), ""));
    assert_eq!(csv, read("points.csv"));
    let errors = read("errors.csv");
    for (point, row) in points(&found).iter().zip_eq(csv.lines().skip(1)) {
        let id = &point["id"];
        assert!(row.starts_with(&format!("{id},{},", point["pareto"])), "{row}");
        assert!(row.ends_with(&format!(",{}", point["command"])), "{row}");
        let lists = |table: &str| {
            table.lines().any(|line| {
                line.split([' ', '*']).find(|word| !word.is_empty()) == Some(&id.to_string())
            })
        };
        assert_eq!((lists(&all), &Value::from(lists(&front))), (true, &point["pareto"]));

        // Every binary16 input is checked, and the errors repeat in each binade.
        let bins = errors.lines().filter(|line| line.starts_with(&format!("{id},")));
        let ends =
            bins.flat_map(|line| line.split(',').skip(3)).map(|end| end.parse::<f64>().unwrap());
        let (low, high) = ends.minmax().into_option().unwrap();
        let share = high.max(-low) / number(point, "/observed_error_ulp");
        // A faithful recurrence only truncates.
        let errs_up = high > 0.0 || point["style"] == "recurrence";
        assert!(low < 0.0 && errs_up && (0.5..1.0001).contains(&share), "{point}");
    }
}

#[test]
fn every_unit_is_designed_within_the_budgets() {
    let line = "explore --op div --format binary16 --accuracy correct --method newton \
                --seed table --optimize area --max-dsps 0 --max-brams 0 --out .";
    let found = Desk::new().json(line, "");
    for point in points(&found) {
        let blocks =
            ["dsps", "brams"].map(|kind| number(point, &format!("/estimates/area/{kind}")));
        assert_eq!(blocks, [0.0; 2], "{point}");
        assert!(command(point).ends_with("--max-dsps 0 --max-brams 0"), "{point}");
    }
    assert_eq!(points(&found).iter().map(|point| point["arch"].as_str()).unique().count(), 2);
}

#[test]
fn recurrences_are_weighed_with_the_rest_and_can_be_pinned() {
    let desk = Desk::new();
    let line = "explore --op div --format e5m7 --accuracy correct --optimize balanced --out .";
    let kinds = |pins: &str| {
        let found = desk.json(&format!("{line} {pins}"), "");
        let kind = |point: &Value| format!("{} {}", point["arch"], point["method"]);
        points(&found).iter().map(kind).collect_vec()
    };
    let all = kinds("");
    for words in ["Newton", "radix 4", "radix 2\"", "1 bit a", "4 bits a cycle"] {
        assert!(all.iter().any(|kind| kind.contains(words)), "{words}: {all:?}");
    }
    let plot = fs::read_to_string(desk.path("tradeoffs.svg")).unwrap();
    assert!(plot.contains(">Recurrence<") && plot.contains(">Iterative<"));
    for (pins, count, words) in [
        ("--radix 4", 3, "SRT"),
        ("--method recurrence --arch pipelined", 2, "recurrence"),
        ("--arch iterative", 5, "iterative"),
        ("--bits-per-cycle 2,3", 3, "bits a cycle"),
    ] {
        let found = kinds(pins);
        assert!(found.len() == count && found.iter().all(|text| text.contains(words)), "{found:?}");
    }
    desk.assert_refused(&format!("{line} --radix 2,3"), "--radix must be 2 or 4");
}

#[test]
#[ignore = "slow"]
fn limits_narrow_the_points_and_the_one_that_binds_is_named() {
    let desk = Desk::new();
    let everything = desk.json(SMALL, "");
    for (limit, path) in [
        ("--max-latency", "/latency"),
        ("--max-interval", "/interval"),
        ("--max-luts", "/estimates/area/luts"),
        ("--max-table-bits", "/table_bits"),
        ("--max-ulp", "/error_bound_ulp"),
    ] {
        let values = points(&everything).iter().map(|point| number(point, path));
        let values = values.sorted_by(f64::total_cmp).collect_vec();
        let most = values[values.len() / 4];
        let found = desk.json(&format!("{SMALL} {limit} {most}"), "");
        let expected = points(&everything).iter().filter(|point| number(point, path) <= most);
        let kept = points(&found).iter().map(command).collect_vec();
        assert_eq!(kept, expected.map(command).collect_vec(), "{limit}");
        assert!(kept.len() < points(&everything).len(), "{limit}");
        assert_front_is_marked(points(&found));
    }
    let report = fs::read(desk.path("report.html")).unwrap();
    let fewest =
        points(&everything).iter().map(|point| point["latency"].as_u64().unwrap()).min().unwrap();
    let cause = format!("--max-latency 1 is too tight: --max-latency {fewest} lets in --op recip");
    desk.assert_refused(&format!("{SMALL} --max-dsps 9 --max-latency 1"), &cause);
    desk.assert_refused(&format!("{SMALL} --max-ulp 0.6"), "--max-ulp 0.6 is too tight");
    let both = "--max-latency 1 and --max-luts 1 are too tight together";
    desk.assert_refused(&format!("{SMALL} --max-latency 1 --max-luts 1"), both);
    desk.assert_refused(
        "explore --format binary64 --accuracy correct --method table --out .",
        "entries",
    );
    assert_eq!(fs::read(desk.path("report.html")).unwrap(), report);
}

#[test]
fn the_clock_that_a_refusal_offers_is_reached() {
    let desk = Desk::new();
    let line = "explore --format binary16 --accuracy faithful --method linear,table --mhz";
    let refusal = desk.run(&format!("{line} 1500"), "").stderr;
    assert!(refusal.contains("--mhz 1500 is too tight"), "{refusal}");
    let offered = refusal.split_whitespace().last().unwrap();
    for point in points(&desk.json(&format!("{line} {offered}"), "")) {
        assert!(command(point).contains(&format!("--mhz {offered}")));
        assert!(number(point, "/estimates/mhz") >= offered.parse().unwrap());
    }
}

#[test]
fn a_config_file_pins_what_it_spells_out() {
    let desk = Desk::new();
    desk.write(
        "unit.toml",
        "name = \"u\"\nformat = \"bf16\"\naccuracy = \"correct\"\nmethod = \"table\"",
    );
    let found = desk.json("explore --config unit.toml --method newton --arch pipelined", "");
    assert!(points(&found).iter().all(|p| p["accuracy"] == "correct" && p["style"] == "newton"));
    assert!(points(&found).len() > 1 && desk.path("out/explore/u/report.html").exists());
}

#[test]
#[ignore = "slow"]
fn a_killed_run_resumes_and_gives_the_same_bytes() {
    let (whole, resumed) = (Desk::new(), Desk::new());
    whole.printed(&format!("{SMALL} --threads 3"), "");

    let mut first = resumed.command(&format!("{SMALL} --threads 1"));
    let mut child = first.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let progress = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(progress.starts_with("tried "), "{progress}");
    // A power cut can leave a result half written.
    let stored = resumed.files(".cache").into_iter().find(|(name, _)| name.ends_with(".json"));
    let (name, text) = stored.unwrap();
    resumed.write(&format!(".cache/{name}"), &text[..text.len() / 2]);

    let ran = resumed.run(SMALL, "");
    assert!(
        ran.stderr.starts_with("resuming: ") && ran.stderr.contains("\ntried "),
        "{}",
        ran.stderr
    );
    assert!(!resumed.run(SMALL, "").stderr.contains("\ntried "));
    for desk in [&whole, &resumed] {
        fs::remove_dir_all(desk.path(".cache")).unwrap();
    }
    assert!(whole.files(".") == resumed.files("."));
}

#[test]
#[ignore = "slow"]
fn synth_measures_the_front_apart_from_the_estimates() {
    let desk = Desk::new();
    let line = "explore --format e4m3 --accuracy faithful --method table,newton --arch pipelined \
        --target ice40hx --synth";
    let found = desk.json(line, "");
    let (front, rest): (Vec<_>, Vec<_>) = points(&found).iter().partition(|p| p["pareto"] == true);
    assert!(!rest.is_empty() && rest.iter().all(|point| point["measured"].is_null()));
    assert!(front.iter().all(|point| number(point, "/measured/fmax_mhz") > 0.0));
    let alone = desk.json(&format!("synth {}", command(front[0])), "");
    for key in ["luts", "ffs", "dsps", "brams", "fmax_mhz"] {
        assert_eq!(front[0]["measured"][key], alone[key], "{key}");
    }
    let table = desk.printed(line, "");
    assert!(table.contains("- estimated -") && table.contains("- measured -"), "{table}");
}

#[test]
#[ignore = "sweep"]
fn sweep_the_manuals_plot_is_current() {
    let desk = Desk::new();
    desk.printed("explore --op rsqrt --format binary32 --out .", "");
    let [made, kept] = [desk.path(""), super::repository().join("docs")]
        .map(|folder| fs::read(folder.join("tradeoffs.svg")).unwrap());
    assert!(made == kept, "remake docs/tradeoffs.svg as docs/explore.md says");
}

#[test]
fn exact_units_are_plotted_at_an_error_of_zero() {
    let desk = Desk::new();
    let found = desk.json("explore --op div --format s16 --arch iterative --out .", "");
    assert!(points(&found).iter().all(|point| point["error_bound_ulp"] == 0.0));
    for (name, text) in desk.files(".") {
        assert!(!text.contains("NaN") && !text.contains("inf "), "{name}");
    }
    assert!(desk.files(".")["tradeoffs.svg"].contains(">0</text>"));
}
