//! The shape of the source. Imports point down the layers that a crate's `lib.rs` lists, no files
//! or folders import each other in a circle, and each type has a name of its own.

use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Expr, Item, Token, UseTree, Visibility};

/// The folder of each crate's source.
const CRATES: [&str; 4] = ["tables/src", "hdl/src", "sim/src", "src"];
/// The released API of the `quorad` crate fixes these names, and an internal type may share one.
const RELEASED_NAMES: [&str; 3] = ["Error", "Options", "Unit"];

/// The segments of a path, such as that of a module below its crate's root.
type Segments = Vec<String>;
type Texts = BTreeMap<Segments, String>;
/// Each pair is a module, and one that it imports.
type Imports = BTreeSet<(Segments, Segments)>;

fn read(folder: &Path, module: &Segments, texts: &mut Texts) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let child = [module.clone(), vec![name.to_owned()]].concat();
        if path.is_dir() {
            read(&path, &child, texts);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let module = if ["lib", "mod"].contains(&name) { module.clone() } else { child };
            texts.insert(module, fs::read_to_string(&path).unwrap());
        }
    }
}

/// The files of a crate, without those that hold its tests.
fn texts(folder: &str) -> Texts {
    let mut texts = Texts::new();
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), &Vec::new(), &mut texts);
    texts.retain(|module, _| !module.contains(&"tests".to_owned()));
    texts
}

/// What one file defines and names, outside its tests.
#[derive(Default)]
struct Outline {
    types: Vec<String>,
    /// Its functions and constants.
    values: Vec<String>,
    /// The name that each `use` brings in, which is `*` for a glob, and the path of that name.
    uses: Vec<(String, Segments)>,
    /// The paths that its code and its private `use` lines name. A re-export is not among them.
    paths: Vec<Segments>,
}

impl Outline {
    fn of(text: &str) -> Self {
        let mut outline = Self::default();
        outline.visit_file(&syn::parse_file(text).unwrap());
        outline
    }

    fn add_use(&mut self, mut path: Segments, tree: &UseTree, is_private: bool) {
        let (name, last) = match tree {
            UseTree::Path(inner) => {
                path.push(inner.ident.to_string());
                return self.add_use(path, &inner.tree, is_private);
            }
            UseTree::Group(group) => {
                let trees = group.items.iter();
                return trees.for_each(|tree| self.add_use(path.clone(), tree, is_private));
            }
            UseTree::Name(name) if name.ident == "self" => (path[path.len() - 1].clone(), None),
            UseTree::Name(name) => (name.ident.to_string(), Some(&name.ident)),
            UseTree::Rename(rename) => (rename.rename.to_string(), Some(&rename.ident)),
            UseTree::Glob(_) => ("*".to_owned(), None),
        };
        path.extend(last.map(ToString::to_string));
        self.paths.extend(is_private.then(|| path.clone()));
        self.uses.push((name, path));
    }
}

impl Visit<'_> for Outline {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(module) if module.ident == "tests" => return,
            Item::Use(line) => {
                return self.add_use(
                    Vec::new(),
                    &line.tree,
                    matches!(line.vis, Visibility::Inherited),
                );
            }
            Item::Struct(item) => self.types.push(item.ident.to_string()),
            Item::Enum(item) => self.types.push(item.ident.to_string()),
            Item::Trait(item) => self.types.push(item.ident.to_string()),
            Item::Type(item) => self.types.push(item.ident.to_string()),
            Item::Fn(item) => self.values.push(item.sig.ident.to_string()),
            Item::Const(item) => self.values.push(item.ident.to_string()),
            _ => {}
        }
        visit::visit_item(self, item);
    }

    /// A lone word in lower case is taken for a variable, unless it is called.
    fn visit_path(&mut self, path: &syn::Path) {
        let segments = path.segments.iter().map(|segment| segment.ident.to_string()).collect_vec();
        if segments.len() > 1 || segments[0].starts_with(char::is_uppercase) {
            self.paths.push(segments);
        }
        visit::visit_path(self, path);
    }

    fn visit_expr_call(&mut self, call: &syn::ExprCall) {
        if let Expr::Path(function) = &*call.func {
            self.paths.extend(function.path.get_ident().map(|name| vec![name.to_string()]));
        }
        visit::visit_expr_call(self, call);
    }

    /// A macro's arguments are read if they are items or expressions.
    fn visit_macro(&mut self, call: &syn::Macro) {
        if let Ok(file) = call.parse_body::<syn::File>() {
            self.visit_file(&file);
        } else if let Ok(list) =
            call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated)
        {
            list.iter().for_each(|argument| self.visit_expr(argument));
        }
    }
}

struct Crate(BTreeMap<Segments, Outline>);

impl Crate {
    fn new(texts: &Texts) -> Self {
        Self(texts.iter().map(|(module, text)| (module.clone(), Outline::of(text))).collect())
    }

    /// The file that defines what `path` names in `module`, if it is in this crate. It follows
    /// re-exports to a depth of `hops`, since globs may import each other.
    fn resolve(&self, module: &[String], path: &[String], hops: u32) -> Option<Segments> {
        let Some((name, rest)) = path.split_first() else { return Some(module.to_vec()) };
        let (outline, child) = (self.0.get(module)?, [module, &path[..1]].concat());
        let is_defined = outline.types.contains(name) || outline.values.contains(name);
        match name.as_str() {
            "crate" => self.resolve(&[], rest, hops),
            "self" => self.resolve(module, rest, hops),
            "super" => self.resolve(module.split_last()?.1, rest, hops),
            _ if self.0.contains_key(&child) && !(is_defined && rest.is_empty()) => {
                self.resolve(&child, rest, hops)
            }
            _ if is_defined => Some(module.to_vec()),
            _ => {
                let through = |source: &[String], rest| {
                    self.resolve(module, &[source, rest].concat(), hops.checked_sub(1)?)
                };
                let uses = |wanted| outline.uses.iter().filter(move |(name, _)| name == wanted);
                match uses(name.as_str()).next() {
                    Some((_, source)) => through(source, rest),
                    None => uses("*")
                        .filter(|(_, source)| source[0] != *name)
                        .find_map(|(_, source)| through(source, path)),
                }
            }
        }
    }

    fn imports(&self) -> Imports {
        let pairs = self.0.iter().flat_map(|(from, outline)| {
            let files =
                outline.paths.iter().unique().filter_map(|path| self.resolve(from, path, 6));
            files.filter(move |to| to != from).map(|to| (from.clone(), to))
        });
        pairs.collect()
    }
}

/// Each group of modules that all reach each other through their imports.
fn circles(imports: &Imports) -> Vec<String> {
    let targets = imports.iter().map(|(from, to)| (from, to)).into_group_map();
    let reach = |start| {
        let (mut reached, mut pending) = (BTreeSet::new(), vec![start]);
        while let Some(module) = pending.pop() {
            let next = targets.get(module).into_iter().flatten().copied();
            pending.extend(next.filter(|&to| reached.insert(to)));
        }
        (start, reached)
    };
    let reached: BTreeMap<_, _> = targets.keys().copied().map(reach).collect();
    let circle = |(module, others): (&&Segments, &BTreeSet<&Segments>)| {
        let leads_back =
            |other: &&&Segments| reached.get(*other).is_some_and(|all| all.contains(module));
        let name =
            |other: &&Segments| if other.is_empty() { "lib".to_owned() } else { other.join("/") };
        others.iter().filter(leads_back).map(name).join(", ")
    };
    let groups = reached.iter().map(circle).filter(|group| !group.is_empty()).unique();
    groups.map(|group| format!("a circle: {group}")).collect()
}

/// The imports that point up the crate's layers, and the circles among the entries of one folder.
fn layer_faults(texts: &Texts) -> Vec<String> {
    let (_, listing) = texts[&Vec::new()].split_once("only from those before it:").unwrap();
    let layers = listing.split_once('.').unwrap().0.split('`').skip(1).step_by(2).collect_vec();
    let layer = |module: &Segments| layers.iter().position(|&name| name == module[0]);
    let unlisted = texts.keys().filter(|module| module.len() == 1 && layer(module).is_none());
    let mut faults = unlisted.map(|module| format!("{} is in no layer", module[0])).collect_vec();

    // Each import counts as one between the two siblings at which the files' paths part.
    let between_siblings = Crate::new(texts).imports().into_iter().filter_map(|(from, to)| {
        let at = from.iter().zip(&to).position(|(a, b)| a != b)?;
        Some((from[..=at].to_vec(), to[..=at].to_vec()))
    });
    let (top, inner): (Imports, Imports) = between_siblings.partition(|(from, _)| from.len() == 1);
    let upward = top.iter().filter(|(from, to)| layer(to) > layer(from));
    faults.extend(
        upward.map(|(from, to)| format!("{} imports {}, which is above it", from[0], to[0])),
    );
    faults.extend(circles(&inner));
    faults
}

/// Each name that two types share, with the files that define them.
fn shared_names(crates: &[(&str, Texts)]) -> Vec<String> {
    let mut files = BTreeMap::<String, Vec<String>>::new();
    for (folder, texts) in crates {
        for (module, outline) in Crate::new(texts).0 {
            for name in outline.types {
                files.entry(name).or_default().push(format!("{folder}/{}", module.join("/")));
            }
        }
    }
    files.retain(|name, files| files.len() > 1 && !RELEASED_NAMES.contains(&name.as_str()));
    files.iter().map(|(name, files)| format!("{name}: {}", files.join(", "))).collect()
}

fn assert_none(faults: impl IntoIterator<Item = String>) {
    let faults = faults.into_iter().join("\n");
    assert!(faults.is_empty(), "\n{faults}");
}

#[test]
fn imports_point_down() {
    assert_none(["hdl/src", "tables/src"].iter().flat_map(|folder| layer_faults(&texts(folder))));
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    assert_none(CRATES.iter().flat_map(|folder| {
        let circles = circles(&Crate::new(&texts(folder)).imports());
        circles.into_iter().map(move |circle| format!("{folder} has {circle}"))
    }));
}

#[test]
fn no_two_types_share_a_name() {
    assert_none(shared_names(&CRATES.map(|folder| (folder, texts(folder)))));
}

/// A small crate with no faults, in which `line` is added to one file.
fn example(file: &str, line: &str) -> Texts {
    let files = [
        ("", "//! A folder imports only from those before it: `low`, `high`.\npub use high::Top;"),
        ("low", "mod first; mod second; pub use first::*; pub use second::Second; struct Base;"),
        ("low/first", "use super::Base; pub struct First(Base); pub fn make() {}"),
        ("low/second", "mod part; pub struct Second(crate::low::First);"),
        ("low/second/part", "pub struct Part; mod tests { use crate::Top; struct First; }"),
        ("high", "use crate::low::{self, Second}; pub struct Top(Second, low::First);"),
    ];
    let entry = |(path, text): (&str, &str)| {
        let added = if path == file { line } else { "" };
        (path.split_terminator('/').map(str::to_owned).collect(), format!("{text}\n{added}"))
    };
    files.map(entry).into()
}

#[test]
fn each_kind_of_fault_is_found() {
    let faults = |texts: Texts| {
        let files = circles(&Crate::new(&texts).imports());
        [layer_faults(&texts), files, shared_names(&[("src", texts)])].concat()
    };
    assert_none(faults(example("low", "fn f(make: u8) -> u8 { make }")));
    let upward = "low imports high, which is above it";
    for (file, line, fault) in [
        ("low/second/part", "use crate::{low::First, Top};", upward),
        ("low/second/part", "fn f() { assert!(crate::high::Top::is_up()) }", upward),
        ("low/first", "use super::Second as Other;", "a circle: low/first, low/second"),
        ("low/first", "use super::second::part::Part;", "a circle: low/first, low/second"),
        ("low", "fn f() { make() }", "a circle: low, low/first"),
        ("high", "enum First {}", "First: src/high, src/low/first"),
    ] {
        let faults = faults(example(file, line));
        assert!(faults.iter().any(|found| found == fault), "{line}: {faults:?}");
    }
}

/// The scripts pick the long tests by their names, and CI skips any test that has that word in its own.
#[test]
fn the_sweeps_and_no_other_tests_are_named_so() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut sweeps = 0;
    let mut sources = Texts::new();
    for folder in ["hdl", "sim", "src", "tables", "tests"] {
        read(&root.join(folder), &vec![folder.to_owned()], &mut sources);
    }
    for (path, text) in sources {
        for (before, line) in text.lines().map(str::trim).tuple_windows() {
            let is_marked = before == r#"#[ignore = "sweep"]"#;
            let is_skipped = line.starts_with("fn ") && line.contains("sweep_");
            assert_eq!(
                [is_skipped, line.starts_with("fn sweep_")],
                [is_marked; 2],
                "{path:?}: {line}"
            );
            sweeps += usize::from(is_marked);
        }
    }
    assert!(sweeps > 0);
}
