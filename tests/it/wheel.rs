//! Tests the Python package. Each test installs it in a new virtual environment, and runs
//! `python/tests` there with no Rust on the path.

use quorad_sim::Tool;
use serde_json::{Value, json};
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use tempfile::TempDir;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn tool(names: &'static [&'static str]) -> PathBuf {
    Tool { names, install: "scripts/setup --all" }.find().unwrap()
}

/// The Python that has the pinned packages is the one beside maturin.
fn python() -> Command {
    Command::new(tool(&["maturin"]).with_file_name("python3"))
}

fn printed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let [stdout, stderr] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{command:?}:\n{stdout}{stderr}");
    stdout.trim().to_owned()
}

/// The release builds share a folder, so that the dependencies compile once. They take turns, as
/// maturin works there after Cargo has let go of it.
fn build_release(command: &mut Command) {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    printed(
        command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("install")),
    );
}

struct Environment(TempDir);

impl Environment {
    fn new() -> Self {
        let environment = Self(TempDir::new().unwrap());
        printed(python().args(["-m", "venv", "--without-pip"]).arg(environment.path("venv")));
        environment
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn pip_install(&self) -> Command {
        let mut pip = python();
        pip.args(["-m", "pip", "--python"]).arg(self.path("venv/bin/python"));
        pip.arg("install");
        for list in ["requirements.txt", "requirements-all.txt"] {
            pip.args(["--constraint", &format!("{ROOT}/scripts/{list}")]);
        }
        pip.args(["litex", "pytest", "torch", "transformers"]);
        pip
    }

    /// Lets this environment use the packages that are already installed, so that the test
    /// downloads nothing.
    fn borrow_packages(&self) {
        let ask = ["-c", "import sysconfig; print(sysconfig.get_path('purelib'))"];
        let packages = printed(Command::new(self.path("venv/bin/python")).args(ask));
        fs::write(Path::new(&packages).join("borrowed.pth"), printed(python().args(ask))).unwrap();
    }

    fn maturin_build(&self) -> Command {
        let mut maturin = Command::new(tool(&["maturin"]));
        maturin.current_dir(ROOT).args(["build", "--out"]).arg(self.path("wheels"));
        maturin
    }

    /// Installs the package, and passes `options` on to pip.
    fn install_wheel(&self, options: &[&str]) {
        let wheel = fs::read_dir(self.path("wheels")).unwrap().next().unwrap().unwrap().path();
        let mut pip = self.pip_install();
        pip.env("PATH", self.path("nothing")).args(options);
        printed(pip.arg(format!("{}[amaranth,torch]", wheel.display())));
    }

    fn assert_passes_the_tests(&self) {
        let tools = self.path("tools");
        fs::create_dir(&tools).unwrap();
        let names: [&[_]; 6] =
            [&["iverilog"], &["vvp"], &["yowasp-yosys"], &["cc"], &["as"], &["ld"]];
        for program in names.map(tool) {
            symlink(&program, tools.join(program.file_name().unwrap())).unwrap();
        }
        let mut pytest = Command::new(self.path("venv/bin/python"));
        pytest.current_dir(&self.0).env("PATH", tools);
        pytest.args(["-B", "-m", "pytest", "-p", "no:cacheprovider", "--basetemp", "scratch"]);
        println!("{}", printed(pytest.arg(format!("{ROOT}/python/tests"))));
    }
}

/// What Cargo prints once it has built the command as `program`.
fn artifact_message(program: &Path) -> Value {
    let arguments = ["metadata", "--format-version=1", "--no-deps"];
    let metadata = printed(Command::new(env!("CARGO")).current_dir(ROOT).args(arguments));
    let metadata: Value = serde_json::from_str(&metadata).unwrap();
    let find = |list: &Value, key: &str, value: Value| {
        list.as_array().unwrap().iter().find(|item| item[key] == value).unwrap().clone()
    };
    let package = find(&metadata["packages"], "name", json!("quorad"));
    json!({
        "reason": "compiler-artifact",
        "package_id": package["id"],
        "manifest_path": package["manifest_path"],
        "target": find(&package["targets"], "kind", json!(["bin"])),
        "profile": {
            "opt_level": "1", "debug_assertions": true, "overflow_checks": true, "test": false,
        },
        "features": [],
        "filenames": [program],
        "executable": program,
        "fresh": true,
    })
}

#[test]
#[ignore = "slow"]
fn a_wheel_of_the_command_under_test_works() {
    let environment = Environment::new();
    // maturin may move what it packs, and other tests are running the original.
    let copy = environment.path("quorad");
    fs::copy(env!("CARGO_BIN_EXE_quorad"), &copy).unwrap();
    let mut maturin = environment.maturin_build();
    maturin.env("CARGO", format!("{ROOT}/tests/it/drivers/prebuilt-cargo"));
    maturin.env("REAL_CARGO", env!("CARGO")).env("ARTIFACT", artifact_message(&copy).to_string());
    printed(maturin.env("CARGO_TARGET_DIR", environment.path("target")));
    environment.borrow_packages();
    environment.install_wheel(&["--no-index"]);
    environment.assert_passes_the_tests();
}

#[test]
#[ignore = "sweep"]
fn sweep_the_release_wheel_works() {
    let environment = Environment::new();
    build_release(environment.maturin_build().arg("--release"));
    environment.install_wheel(&[]);
    environment.assert_passes_the_tests();
}

#[test]
#[ignore = "sweep"]
fn sweep_pip_installs_it_from_git() {
    let environment = Environment::new();
    let mut pip = environment.pip_install();
    build_release(pip.args(["--no-cache-dir", "amaranth", &format!("git+file://{ROOT}")]));
    environment.assert_passes_the_tests();
}

#[test]
fn the_extra_for_tools_installs_the_versions_that_are_tested() {
    let project: toml::Table = include_str!("../../pyproject.toml").parse().unwrap();
    let tools = project["project"]["optional-dependencies"]["tools"].as_array().unwrap();
    assert!(!tools.is_empty());
    for tool in tools {
        let mut tested = include_str!("../../scripts/requirements.txt").lines();
        assert!(tested.any(|line| tool.as_str() == Some(line)), "{tool}");
    }
}
