//! Checks a user's Verilog files, include folders and macros, and turns them into arguments for
//! Icarus or Verilator. It also scans the text for the modules that it declares, to guess the top
//! one.

use crate::Error;
use itertools::{Itertools, chain};
use regex::Regex;
use std::fs;
use std::path::{Path, PathBuf};

const VERILOG: [&str; 3] = ["v", "vh", "vi"];
const SYSTEM_VERILOG: [&str; 2] = ["sv", "svh"];

/// The user's files. Every path is absolute, because the tools run in another folder. That also
/// keeps a tool from taking a path for an option.
#[derive(Default)]
pub struct Sources {
    pub(super) files: Vec<String>,
    includes: Vec<String>,
    /// Each is `NAME` or `NAME=TEXT`.
    defines: Vec<String>,
    /// Whether to read even the `.v` files as SystemVerilog.
    pub(super) all_system_verilog: bool,
    /// The modules that the files declare.
    pub(super) modules: Vec<String>,
    /// Those of the modules that nothing instantiates.
    pub(super) roots: Vec<String>,
}

impl Sources {
    /// Checks the files, folders and macros of the command line, and scans the files for modules.
    pub fn read(
        files: &[PathBuf],
        includes: &[PathBuf],
        defines: &[String],
    ) -> Result<Self, Error> {
        let mut text = String::new();
        for path in files {
            let cannot = |error| Error::Input(format!("cannot read {}: {error}", path.display()));
            if !fs::metadata(path).map_err(cannot)?.is_file()
                || !has_extension(path, &VERILOG) && !has_extension(path, &SYSTEM_VERILOG)
            {
                return Err(Error::Input(format!(
                    "{} is not a file of Verilog (.v) or SystemVerilog (.sv)",
                    path.display()
                )));
            }
            text += &String::from_utf8_lossy(&fs::read(path).map_err(cannot)?);
            text += "\n";
        }
        if let Some(path) = includes.iter().find(|path| !path.is_dir()) {
            return Err(Error::Input(format!("--include {} is not a folder", path.display())));
        }
        let define = pattern(r"^[A-Za-z_][A-Za-z0-9_]*(=[ -~]*)?$");
        if let Some(bad) = defines.iter().find(|text| !define.is_match(text)) {
            return Err(Error::Input(format!("--define takes NAME or NAME=TEXT, not {bad:?}")));
        }
        let files: Vec<String> = files.iter().map(|path| absolute(path)).try_collect()?;
        // The folder of each file is searched for included files too.
        let source_folders = files.iter().filter_map(|file| Path::new(file).parent());
        let folders = includes.iter().map(PathBuf::as_path).chain(source_folders);
        let includes: Vec<String> = folders.unique().map(absolute).try_collect()?;
        let (modules, roots) = hierarchy(&text);
        let (files, defines) = (files.into_iter().unique().collect(), defines.to_vec());
        Ok(Self { files, includes, defines, all_system_verilog: false, modules, roots })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// The arguments for Icarus. It reads all files as one language, so one SystemVerilog file
    /// decides.
    pub(super) fn for_icarus(&self, extra: &str) -> Vec<String> {
        let is_system_verilog = self.all_system_verilog
            || self.files.iter().any(|file| has_extension(Path::new(file), &SYSTEM_VERILOG));
        // `-gno-xtypes` lets Verilog use `logic` and `bool` as names.
        self.arguments(if is_system_verilog { "-g2012" } else { "-g2005 -gno-xtypes" }, extra)
    }

    /// The arguments for Verilator. It is told to read `.v` files as Verilog-2005, unless all files
    /// are to be SystemVerilog or the user gave none.
    pub(super) fn for_verilator(&self, extra: &str) -> Vec<String> {
        let by_extension = !self.all_system_verilog && !self.is_empty();
        let arguments = self.arguments(if by_extension { "+1364-2005ext+v" } else { "" }, extra);
        // Verilator looks for every file in the folders of `-I`. Ours comes first, since the user
        // may have a `unit.v` too.
        chain!(["-I.".to_owned()], arguments).collect()
    }

    /// `extra` has further arguments, with spaces between them. The user's files come last, so that
    /// their directives reach no generated file.
    fn arguments(&self, language: &str, extra: &str) -> Vec<String> {
        let includes = self.includes.iter().map(|folder| format!("-I{folder}"));
        let defines = self.defines.iter().map(|define| format!("-D{define}"));
        let words = [language, extra].into_iter().flat_map(str::split_whitespace);
        chain!(includes, defines, words.map(str::to_owned), self.files.clone()).collect()
    }
}

/// Compiles a regular expression that is known to be valid.
pub(crate) fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is well formed")
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|extension| extensions.iter().any(|end| extension.eq_ignore_ascii_case(end)))
}

fn absolute(path: &Path) -> Result<String, Error> {
    let text = std::path::absolute(path)?.into_os_string().into_string().ok();
    // Control characters are refused, because Icarus lists its files one to a line.
    text.filter(|text| !text.contains(char::is_control))
        .ok_or_else(|| Error::Input(format!("the simulators cannot take the path {path:?}")))
}

/// Returns the modules that a text declares, and those of them whose name occurs nowhere else.
/// Macros are not expanded, so this serves only to guess the top module and to word errors.
fn hierarchy(text: &str) -> (Vec<String>, Vec<String>) {
    // Comments, strings and the label after `endmodule` are ignored.
    let ignored = pattern(r#"//.*|(?s:/\*.*?\*/)|"(\\.|[^"\\\n])*"|endmodule\s*:\s*\w+"#);
    let (code, word) = (ignored.replace_all(text, " "), pattern(r"[A-Za-z_`][A-Za-z0-9_$]*"));
    let words = word.find_iter(&code).map(|word| word.as_str());
    let words = words.filter(|word| !["automatic", "static"].contains(word));
    let (declared, used): (Vec<_>, Vec<_>) =
        words.tuple_windows().partition(|&(before, _)| before == "module");
    let used = used.into_iter().map(|(_, word)| word).counts();
    let modules = declared.into_iter().map(|(_, name)| name.to_owned()).unique().collect_vec();
    let roots = modules.iter().filter(|name| !used.contains_key(name.as_str())).cloned().collect();
    (modules, roots)
}

#[cfg(test)]
mod tests {
    #[test]
    fn comments_strings_and_labels_are_no_instances() {
        let (modules, roots) = super::hierarchy(
            "/* module old; */ module automatic top; // top
                 step #(4) first(); initial $display(\"top //\"); endmodule : top
             module step; endmodule",
        );
        assert_eq!((modules.join(" "), roots.join(" ")), ("top step".into(), "top".into()));
    }
}
