//! Finds the ports of a user's top module. The simulator that will run the module compiles it alone
//! first, and the ports are read from what that writes. So quorad needs no Verilog parser.

use super::compiler;
use super::icarus::ICARUS;
use super::sources::{Sources, pattern};
use super::verilator::{VERILATOR, translate};
use crate::{Error, Tool};
use itertools::Itertools;
use quorad_hdl::suggestion;
use std::fs;
use std::path::Path;
use tempfile::TempDir;

/// One port of a user's module.
#[derive(Clone, PartialEq)]
pub struct ModulePort {
    pub name: String,
    pub width: u32,
    /// An `inout` counts as an output.
    pub is_input: bool,
}

/// The module that the user asks to check, with the files that it needs.
pub struct TopModule {
    pub sources: Sources,
    pub name: String,
    /// Each parameter's name, and its value as a Verilog literal.
    pub parameters: Vec<(String, String)>,
    /// The ports, sorted by name.
    pub ports: Vec<ModulePort>,
}

impl TopModule {
    /// Chooses the module, and leaves its ports empty. With no `name`, it takes the only module
    /// that no other instantiates.
    pub fn new(
        sources: Sources,
        name: Option<&str>,
        parameters: Vec<(String, String)>,
    ) -> Result<Self, Error> {
        let name = match (name, &sources.roots[..], &sources.modules[..]) {
            (Some(name), ..) => name.to_owned(),
            (None, [only], _) | (None, _, [only]) => only.clone(),
            (None, _, []) => return Err(Error::Input("the files declare no module".to_owned())),
            (None, roots, all) => {
                let names = if roots.is_empty() { all } else { roots }.join(", ");
                return Err(Error::Input(format!("name the module with --top: one of {names}")));
            }
        };
        let top = Self { sources, name, parameters, ports: Vec::new() };
        match pattern(r"^[A-Za-z_][A-Za-z0-9_]*$").is_match(&top.name) {
            true => Ok(top),
            false => Err(top.unknown()),
        }
    }

    /// Fills in the ports by calling `ports`, which is [`Self::icarus_ports`] or
    /// [`Self::verilator_ports`] to match `simulator`.
    pub fn elaborated(
        mut self,
        simulator: Tool,
        ports: fn(&Self, &Path) -> Result<Vec<ModulePort>, Error>,
    ) -> Result<Self, Error> {
        simulator.find()?;
        let folder = TempDir::with_prefix("quorad-")?;
        let listed = ports(&self, folder.path()).or_else(|first| {
            // This tries again with every file read as SystemVerilog, which is often kept in .v
            // files. If both fail, the language in which the compiler read further is the right one.
            self.sources.all_system_verilog = true;
            ports(&self, folder.path()).map_err(|second| {
                match [&first, &second].map(|error| self.first_syntax_error(&error.to_string())) {
                    [None, Some(_)] => first,
                    [Some(one), Some(other)] if one > other => first,
                    _ => second,
                }
            })
        });
        self.ports = listed.map_err(|error| match error {
            Error::Tool(_) if !self.sources.modules.contains(&self.name) => self.unknown(),
            Error::Tool(said) => self.does_not_compile(simulator, &said, folder.path()),
            error => error,
        })?;
        self.ports.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(self)
    }

    fn first_syntax_error(&self, errors: &str) -> Option<(usize, u32)> {
        compiler::first_syntax_error(errors, &self.sources.files)
    }

    /// Reports a compiler's failure as the user's error, with a remedy where one is known.
    fn does_not_compile(&self, simulator: Tool, said: &str, folder: &Path) -> Error {
        // Icarus calls the SystemVerilog that it lacks a syntax error. Verilator can tell, if it is
        // installed, and may find the real fault.
        let doubts = simulator == ICARUS && self.first_syntax_error(said).is_some();
        let opinion = (doubts && VERILATOR.find().is_ok()).then(|| self.verilator_ports(folder));
        let opinion = opinion.map(|listed| listed.err().map_or(String::new(), |e| e.to_string()));
        let mut remedy = match compiler::missing_modules(opinion.as_deref().unwrap_or(said))[..] {
            [] => String::new(),
            [one] => format!("the module {one} is missing: add its file to --verilog\n"),
            ref all => format!(
                "the modules {} are missing: add their files to --verilog\n",
                all.join(", ")
            ),
        };
        if opinion.is_some_and(|errors| self.first_syntax_error(&errors).is_none()) {
            remedy += "Icarus lacks some of this SystemVerilog: use --simulator verilator\n";
        }
        Error::Input(format!("{} does not compile: {remedy}{said}", self.name))
    }

    /// The error for a top module that the files do not declare.
    fn unknown(&self) -> Error {
        let modules = &self.sources.modules;
        let hint = suggestion(&self.name, modules.iter().map(String::as_str));
        let all = if modules.is_empty() { "none".to_owned() } else { modules.join(", ") };
        Error::Input(format!("the files have no module {:?}{hint} (modules: {all})", self.name))
    }

    /// Writes each parameter as an argument that begins with `prefix`, with spaces between them. A
    /// name or a literal has no space in it.
    fn overrides(&self, prefix: &str) -> String {
        self.parameters.iter().map(|(name, value)| format!("{prefix}{name}={value}")).join(" ")
    }

    /// Compiles the module with Icarus, and reads its ports from the compiled program, which lists
    /// each scope's ports and parameters after the scope.
    pub fn icarus_ports(&self, folder: &Path) -> Result<Vec<ModulePort>, Error> {
        let overrides = self.overrides(&format!("-P{}.", self.name));
        let arguments = format!("-o top.vvp -s {} {overrides}", self.name);
        compiler::run(ICARUS, folder, &self.sources.for_icarus(&arguments))?;
        let program = String::from_utf8_lossy(&fs::read(folder.join("top.vvp"))?).into_owned();
        let head = pattern(&format!(r#"^ module, "{0}" "{0}" \d+ \d+;"#, self.name));
        let scope = program.split(" .scope").find(|scope| head.is_match(scope)).unwrap_or("");

        // The parameters' names are checked here, because Icarus only warns of one that the module
        // lacks.
        let parameter = pattern(r#"\.param/\w+ "([^"]+)" 0 "#);
        let known = parameter
            .captures_iter(scope)
            .map(|captures| captures.extract::<1>().1[0])
            .collect_vec();
        if let Some((name, _)) = self.parameters.iter().find(|(name, _)| !known.contains(&&**name))
        {
            let (module, all) = (&self.name, known.join(", "));
            return Err(Error::Input(format!("{module} has no parameter {name} (it has: {all})")));
        }
        let port = pattern(r#"\.port_info \d+ /(\w+) (\d{1,9}) "([!-~]+)""#);
        let ports = port.captures_iter(scope).map(|captures| {
            let [direction, width, name] = captures.extract().1;
            let width = width.parse().expect("nine digits fit");
            ModulePort { name: name.to_owned(), width, is_input: direction == "INPUT" }
        });
        Ok(ports.collect())
    }

    /// Translates the module with Verilator, and reads its ports from the C++ header. In every
    /// version, that has a macro such as `VL_IN8(name,7,0)` for each port.
    pub fn verilator_ports(&self, folder: &Path) -> Result<Vec<ModulePort>, Error> {
        let arguments =
            format!("--prefix Vtop --top-module {} {}", self.name, self.overrides("-G"));
        translate(folder, &arguments, &self.sources)?;
        let header = String::from_utf8_lossy(&fs::read(folder.join("Vtop.h"))?).into_owned();
        let port = pattern(
            r"VL_(INOUT|IN|OUT)(?:8|16|64|W)?\([(&]*(?:__SYM__)?(\w+)\)?(\[[^,]*|),(-?\d{1,9}),(-?\d{1,9})",
        );
        // Verilator writes a character that C++ forbids in a name as `__0` and two hexadecimal
        // digits.
        let escape = pattern("__0([2-7][0-9A-Fa-f])");
        let unescape = |captures: &regex::Captures<'_>| {
            char::from(u8::from_str_radix(&captures[1], 16).expect("they are hex digits"))
                .to_string()
        };
        let ports = port.captures_iter(&header).map(|captures| {
            let [direction, name, dimensions, high, low] = captures.extract().1;
            let name = escape.replace_all(name, unescape).into_owned();
            if !dimensions.is_empty() {
                return Err(Error::Input(format!(
                    "the port {name} is an unpacked array: wrap {} in a module with plain ports",
                    self.name
                )));
            }
            let [high, low] = [high, low].map(|end| end.parse::<i32>().expect("nine digits fit"));
            Ok(ModulePort { name, width: high.abs_diff(low) + 1, is_input: direction == "IN" })
        });
        ports.collect()
    }
}
