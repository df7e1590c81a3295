//! Runs the manual's commands that work on a clone of the project, such as `pip install .`, in a fresh
//! clone of the last commit.

use super::manual::{FENCE, code_spans, is_for_a_clone, pages};
use super::{Desk, repository};
use itertools::Itertools;
use std::fs;
use std::process::Command;
use std::time::Instant;

/// The commands that are not run as they stand, and what runs in their place. Most have a placeholder,
/// open a window, or take hours.
const STAND_INS: [(&str, &str); 8] = [
    // pip builds nothing from git if that version is installed already.
    ("pip install git+file://$PWD", "pip install --force-reinstall --no-deps git+file://$PWD"),
    ("cargo doc --open", "cargo doc"),
    ("cargo test", "cargo test --no-run"),
    ("cargo bench", "cargo bench --no-run"),
    ("cargo bench --bench routed", "cargo bench --bench routed -- lanes"),
    ("cargo bench --bench cells -- FILE.lib", "cargo bench --bench cells"),
    ("scripts/sweep [NAME]", "scripts/sweep the_manuals_plot"),
    // CI runs the whole of this.
    ("scripts/test --all", "scripts/test --all every_link"),
];

/// Returns each command for a clone once. The README's come first.
fn commands() -> Vec<String> {
    let of_page = |page| {
        let text = fs::read_to_string(page).unwrap();
        let in_part = |(index, part): (usize, &str)| match index % 2 {
            0 => code_spans(part).map(str::to_owned).collect_vec(),
            _ => part.lines().map(|line| line.trim_start_matches("$ ").to_owned()).collect(),
        };
        text.split(FENCE).enumerate().flat_map(in_part).collect_vec()
    };
    let readme_first =
        pages().into_iter().sorted_by_key(|page| *page != repository().join("README.md"));
    readme_first.flat_map(of_page).filter(|command| is_for_a_clone(command)).unique().collect()
}

#[test]
fn the_readme_starts_with_one_command_that_generates_and_one_that_tests() {
    let commands = commands();
    assert!(commands[0].starts_with("cargo run --release -- gen "), "{commands:?}");
    assert_eq!(commands[1], "scripts/test");
    for (documented, _) in STAND_INS {
        assert!(commands.iter().any(|command| command == documented), "no page has {documented}");
    }
}

/// This takes about an hour. It prints the time of each command, and goes on after a failure.
#[test]
#[ignore = "sweep"]
fn sweep_the_commands_for_a_clone_work() {
    let desk = Desk::new();
    desk.shell(&format!("git clone --quiet '{}' clone", repository().display()));
    // The clone must find no tool in this checkout.
    let path = std::env::var_os("PATH").unwrap();
    let path = std::env::split_paths(&path).filter(|folder| !folder.starts_with(repository()));
    let path = std::env::join_paths(path).unwrap();
    let fails = |script: &String| {
        let mut bash = Command::new("bash");
        bash.current_dir(desk.path("clone")).env("PATH", &path).args(["-e", "-c", script]);
        bash.env("CARGO_INSTALL_ROOT", desk.path("installed")).env_remove("CARGO_TARGET_DIR");
        let (start, output) = (Instant::now(), bash.output().unwrap());
        println!("{:5} s, {}: {script}", start.elapsed().as_secs(), output.status);
        if !output.status.success() {
            let printed = [output.stdout, output.stderr].concat();
            println!("{}", String::from_utf8_lossy(&printed).lines().tail(40).join("\n"));
        }
        !output.status.success()
    };

    let mut commands = commands();
    let rest = commands.split_off(2).into_iter().map(|command| {
        let stand_in = STAND_INS.iter().find(|(documented, _)| *documented == command);
        stand_in.map_or(command, |(_, stand_in)| (*stand_in).to_owned())
    });
    // The README's two commands need nothing else. The rest run with the tools that the manual asks for,
    // and must leave every tracked file as it was.
    let rest = ["scripts/setup --all".to_owned()].into_iter().chain(rest).unique();
    commands.extend(rest.map(|command| format!("source .venv/bin/activate; {command}")));
    commands.push("git diff --exit-code".to_owned());
    assert_eq!(commands.into_iter().filter(fails).collect_vec(), [""; 0]);
}
