//! Imports point one way: down the layers that each crate's `lib.rs` lists, and never in a circle
//! through a folder.

use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A module's path below the crate's root.
type Module = Vec<String>;
type Sources = BTreeMap<Module, String>;
/// The paths in each module.
type Paths = BTreeMap<Module, Vec<Vec<String>>>;

fn read(folder: &Path, module: &Module, sources: &mut Sources) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let child = [module.clone(), vec![name.to_owned()]].concat();
        if path.is_dir() {
            read(&path, &child, sources);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let own = if ["lib", "mod"].contains(&name) { module.clone() } else { child };
            sources.insert(own, fs::read_to_string(&path).unwrap());
        }
    }
}

/// Every path in a source that has two or more segments, with `use` trees multiplied out.
fn paths(source: &str) -> Vec<Vec<String>> {
    let code = source.lines().map(|line| line.split("//").next().unwrap()).join(" ");
    let spaced = code.replace(['(', '+'], " , ").replace("::{", " ( ").replace("::", " + ");
    let spaced = spaced.replace(|c: char| !(c.is_alphanumeric() || " _+(}".contains(c)), " , ");
    let (mut found, mut prefixes, mut path) = (Vec::new(), Vec::new(), Vec::<String>::new());
    let mut continues = false;
    for token in spaced.replace('}', " } ").split_whitespace().chain([","]) {
        match token {
            "+" => continues = true,
            "(" => prefixes.push(std::mem::take(&mut path)),
            word if std::mem::take(&mut continues) => path.push(word.to_owned()),
            word => {
                found.push(std::mem::take(&mut path));
                match word {
                    "}" => drop(prefixes.pop()),
                    "," => {}
                    _ => {
                        path = [prefixes.last().cloned().unwrap_or_default(), vec![word.to_owned()]]
                            .concat()
                    }
                }
            }
        }
    }
    found.into_iter().filter(|path| path.len() > 1).collect()
}

/// The module that defines what `path` names in the module `from`, through any re-exports.
fn resolve(sources: &Paths, from: &Module, path: &[String]) -> Option<Module> {
    let child = |module: &Module, name: &String| {
        Some([module.clone(), vec![name.clone()]].concat()).filter(|own| sources.contains_key(own))
    };
    let ups = path.iter().take_while(|&segment| segment == "super").count();
    let (mut module, rest) = match path[0].as_str() {
        "crate" => (Vec::new(), &path[1..]),
        "super" => (from[..from.len() - ups].to_vec(), &path[ups..]),
        _ => (child(from, &path[0])?, &path[1..]),
    };
    for name in rest {
        let Some(inner) = child(&module, name) else {
            let exported = sources[&module].iter().filter(|own| own.last() == Some(name));
            let mut inward = exported.filter(|own| child(&module, &own[0]).is_some());
            return inward
                .next()
                .map_or(Some(module.clone()), |own| resolve(sources, &module, own));
        };
        module = inner;
    }
    Some(module)
}

/// Each import, between the two siblings at which the modules' paths part.
fn imports(sources: &Sources) -> BTreeSet<(Module, Module)> {
    // In a module of tests, `super` is the file itself.
    let outside_tests =
        |source: &String| paths(source.split("#[cfg(test)]\nmod tests {").next().unwrap());
    let all: Paths =
        sources.iter().map(|(module, source)| (module.clone(), outside_tests(source))).collect();
    let mut imports = BTreeSet::new();
    for (from, paths) in &all {
        for to in paths.iter().filter_map(|path| resolve(&all, from, path)) {
            if let Some(at) = from.iter().zip(&to).position(|(a, b)| a != b) {
                imports.insert((from[..=at].to_vec(), to[..=at].to_vec()));
            }
        }
    }
    imports
}

fn faults(sources: &Sources) -> Vec<String> {
    let root = &sources[&Vec::new()];
    let listing =
        root.split_once("only from those before it:").unwrap().1.split_once('.').unwrap().0;
    let layers = listing.split('`').skip(1).step_by(2).collect_vec();
    let layer = |module: &Module| layers.iter().position(|&own| own == module[0]);
    let unlisted = sources.keys().filter(|module| module.len() == 1 && layer(module).is_none());
    let mut faults = unlisted.map(|module| format!("{} is in no layer", module[0])).collect_vec();

    let imports = imports(sources);
    let is_folder = |module: &Module| {
        sources.keys().any(|own| own.len() > module.len() && own.starts_with(module))
    };
    for (from, to) in &imports {
        let mut reached = vec![to];
        while let Some((_, next)) =
            imports.iter().find(|(a, b)| reached.contains(&a) && !reached.contains(&b))
        {
            reached.push(next);
        }
        let (from_name, to_name) = (from.join("/"), to.join("/"));
        if from.len() == 1 && layer(to) > layer(from) {
            faults.push(format!("{from_name} imports {to_name}, which is above it"));
        } else if from.len() > 1 && is_folder(from) && reached.contains(&from) {
            faults.push(format!("{from_name} is in a circle with {to_name}"));
        }
    }
    faults
}

fn sources(name: &str) -> Sources {
    let mut sources = Sources::new();
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join(name).join("src"), &Vec::new(), &mut sources);
    sources
}

#[test]
fn imports_point_down() {
    for name in ["hdl", "tables"] {
        assert_eq!(faults(&sources(name)), Vec::<String>::new(), "{name}");
    }
}

#[test]
fn an_import_that_points_up_is_found() {
    for (file, line, fault) in [
        ("ir/graph", "use crate::target::Device;", "ir imports target, which is above it"),
        ("bound/expr", "use crate::{spec::Format, Unit};", "bound imports unit, which is above it"),
        ("spec/error", "fn f() { crate::emit::verilog() }", "spec imports emit, which is above it"),
        (
            "datapath/float/pack",
            "use super::super::method::Power;",
            "datapath/float is in a circle with datapath/method",
        ),
    ] {
        let mut sources = sources("hdl");
        sources
            .get_mut(&file.split('/').map(str::to_owned).collect_vec())
            .unwrap()
            .insert_str(0, line);
        let faults = faults(&sources);
        assert!(faults.iter().any(|own| own == fault), "{line}: {faults:?}");
    }
}

/// The scripts pick the long tests by their names.
#[test]
fn a_test_is_named_a_sweep_exactly_if_it_is_marked_as_one() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut sweeps = 0;
    let mut sources = Sources::new();
    for folder in ["hdl", "sim", "src", "tables", "tests"] {
        read(&root.join(folder), &vec![folder.to_owned()], &mut sources);
    }
    for (path, text) in sources {
        for (before, line) in text.lines().map(str::trim).tuple_windows() {
            let is_marked = before == r#"#[ignore = "sweep"]"#;
            assert_eq!(is_marked, line.starts_with("fn sweep_"), "{path:?}: {line}");
            sweeps += usize::from(is_marked);
        }
    }
    assert!(sweeps > 0);
}
