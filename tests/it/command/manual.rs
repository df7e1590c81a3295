//! Runs the commands in the manual and in `--help`, and checks the output that they quote and the
//! catalog. With `QUORAD_UPDATE=1`, quoted output and the catalog are rewritten instead of
//! compared. Commands that work on a clone of the project are run by `clone.rs`.

use super::{Desk, repository};
use itertools::Itertools;
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use std::{env, fs};

pub const FENCE: &str = "```";
/// How the README runs the command from a clone.
pub const FROM_CLONE: &str = "cargo run --release -- ";
/// A command that ends with this text is run only by the sweep.
const SLOW: &str = "# takes a while";

pub fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let others =
        ["CHANGELOG.md", "README.md", "out/catalog/README.md"].map(|page| repository().join(page));
    docs.filter(|path| path.extension().unwrap() == "md").sorted().chain(others).collect()
}

fn assert_current(path: &Path, fresh: &str) {
    if env::var_os("QUORAD_UPDATE").is_some() {
        return fs::write(path, fresh).unwrap();
    }
    let stored = fs::read_to_string(path).unwrap_or_default();
    let difference = stored
        .lines()
        .zip_longest(fresh.lines())
        .find(|pair| pair.clone().both().is_none_or(|(stored, fresh)| stored != fresh));
    assert!(difference.is_none(), "{path:?} is out of date; set QUORAD_UPDATE=1: {difference:?}");
}

fn runs_quorad(line: &str) -> bool {
    line.split('|').any(|command| command.trim().starts_with("quorad "))
}

/// Whether a command works on a clone of the project, and so cannot run in an empty folder.
pub fn is_for_a_clone(command: &str) -> bool {
    let mut words = command.split(' ').skip_while(|word| word.contains('='));
    let program = words.next().unwrap_or_default();
    let has_arguments = words.next().is_some();
    ["cargo", "pip", "source"].contains(&program) && has_arguments
        || command.starts_with("python3 examples/")
        || ["scripts/setup", "scripts/sweep", "scripts/test"].contains(&program)
}

/// The pieces of code in a line of prose.
pub fn code_spans(line: &str) -> impl Iterator<Item = &str> {
    line.split('`').skip(1).step_by(2)
}

/// Runs a page's commands in one folder, and returns how many there were and the page with their fresh
/// output. An `sh` block holds commands. A `console` block holds commands after `$ `, with what they
/// print. A block that opens with `LANGUAGE file=NAME` is written to that file. Code in the prose is run
/// too, if it is `quorad` with a command and its arguments.
fn run_page(page: &Path, slow: bool) -> (usize, String) {
    let (desk, text) = (Desk::new(), fs::read_to_string(page).unwrap());
    // The catalog's commands are for the root of a clone.
    if page.ends_with("catalog/README.md") {
        fs::create_dir(desk.path("out")).unwrap();
        std::os::unix::fs::symlink(page.parent().unwrap(), desk.path("out/catalog")).unwrap();
    }
    let (mut count, mut fresh, mut block) = (0, String::new(), None::<&str>);
    let mut run = |command: &str| {
        let command = command.replace(FROM_CLONE, "quorad ");
        let is_skipped =
            command.is_empty() || is_for_a_clone(&command) || command.ends_with(SLOW) && !slow;
        count += usize::from(!is_skipped);
        if is_skipped { String::new() } else { desk.shell(&command) }
    };
    let mut contents = String::new();
    for line in text.lines() {
        let mut kept = format!("{line}\n");
        match (line.strip_prefix(FENCE), block) {
            (Some(opening), None) => (block, contents) = (Some(opening), String::new()),
            (Some(_), Some(opening)) => {
                opening.split(" file=").skip(1).for_each(|name| desk.write(name, &contents));
                block = None;
            }
            (None, Some("sh")) => drop(run(line)),
            (None, Some("console")) => match line.strip_prefix("$ ") {
                Some(command) => kept += &run(command),
                None => kept.clear(),
            },
            (None, Some(_)) => {
                assert!(
                    !runs_quorad(line),
                    "{page:?}: nothing runs `{line}`, so put it in an sh block"
                );
                contents += &kept;
            }
            (None, None) => {
                let is_whole = |code: &&str| runs_quorad(code) && code.split(' ').count() > 2;
                code_spans(line).filter(is_whole).for_each(|command| drop(run(command)));
            }
        }
        fresh += &kept;
    }
    (count, fresh)
}

fn assert_pages_run(slow: bool) {
    let run = |page: &PathBuf| {
        let (count, fresh) = run_page(page, slow);
        assert_current(page, &fresh);
        count
    };
    let total: usize = pages().par_iter().map(run).sum();
    assert!(total > 150, "only {total} commands were found");
}

#[test]
#[ignore = "slow"]
fn documented_commands_run_and_print_what_is_quoted() {
    assert_pages_run(false);
}

#[test]
#[ignore = "sweep"]
fn sweep_slow_documented_commands_run() {
    assert_pages_run(true);
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
    };
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose = text.split(FENCE).step_by(2).join("");
        let links = prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{page:?}: {link}");
            if !heading.is_empty() {
                let text = fs::read_to_string(target).unwrap();
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                assert!(headings.any(|line| anchor(line) == heading), "{page:?}: {link}");
            }
        }
    }
}

#[test]
#[ignore = "slow"]
fn the_catalog_is_current_and_its_test_benches_pass() {
    let (desk, catalog) = (Desk::new(), repository().join("out/catalog"));
    desk.write("units.toml", fs::read(catalog.join("units.toml")).unwrap());
    desk.printed("gen --config units.toml", "");
    let (files, index) =
        (desk.all_files("out"), fs::read_to_string(catalog.join("README.md")).unwrap());
    for (name, text) in &files {
        assert_current(&catalog.join(name), text);
        if let Some(unit) = name.strip_suffix("_tb.v") {
            let run = format!("iverilog -g2005 -o tb out/{name} out/{unit}.v && vvp tb");
            assert!(desk.shell(&run).contains("PASS"), "{unit}");
            assert!(index.contains(&format!("({unit}.md)")), "the README lacks {unit}");
        }
    }
    assert_eq!(fs::read_dir(catalog).unwrap().count(), files.len() + 2, "a file is left over");
}

#[test]
#[ignore = "sweep"]
fn sweep_the_examples_in_help_work() {
    let desk = Desk::new();
    desk.write("units.toml", "format = \"binary32\"\n[[unit]]\nop = \"div\"");
    desk.write("operands.csv", "a,b\n1,3\n");
    desk.write("operands.txt", "1 3\n");
    let help = desk.printed("--help", "");
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next());
    for name in names.filter(|name| !["help", "completions"].contains(name)).chain([""]) {
        let help = desk.printed(&format!("{name} --help"), "");
        let examples = help.split_once("Examples:").unwrap().1.lines();
        for line in examples.filter(|line| runs_quorad(line)) {
            // Berkeley's TestFloat is not among the tools that the tests install.
            desk.shell(
                &line.replace("testfloat_gen f32_div", "echo 40000000 3F800000 40000000 00"),
            );
        }
    }
}
