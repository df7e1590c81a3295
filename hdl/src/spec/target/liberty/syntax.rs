//! Parses a liberty file, and looks up the groups and the attributes in it.

use liberty_parser::ast::{GroupItem, LibertyAst, Value};

/// The parser recurses into each group, so a file that nests deeper is refused before it is parsed.
const DEEPEST: u32 = 64;

/// A group, such as `cell (NAND2X1) { ... }`.
#[derive(Clone, Copy)]
pub struct LibertyGroup<'a> {
    pub name: &'a str,
    items: &'a [GroupItem],
}

/// Returns the items at the top of a file.
pub fn parse(text: &str) -> Result<Vec<GroupItem>, String> {
    let text = regular(text)?;
    LibertyAst::from_string(&text).map(|tree| tree.0).map_err(|error| {
        // The parser's first complaint holds the text that it had not read.
        let mut unread = "";
        error.1.map(|all| unread = all.errors.first().map_or("", |(rest, _)| rest.trim_start()));
        let line = 1 + text[..text.len() - unread.len()].matches('\n').count();
        let start: String = unread.lines().next().unwrap_or("").chars().take(40).collect();
        match start.is_empty() {
            true => "it is not a whole liberty file: it ends inside a group".to_owned(),
            false => format!("it is not a liberty file: line {line} has {start:?}"),
        }
    })
}

/// Rewrites a file in the strict form that the parser takes, and keeps each statement on its line.
/// Real libraries have comments and continued lines anywhere, leave out semicolons, and do not
/// quote values such as `1ns` and `D[0]`.
fn regular(text: &str) -> Result<String, String> {
    let (mut out, mut rest) = (String::with_capacity(text.len()), text);
    // `breaks` counts the line breaks that are still to be written, and `last` is the last symbol.
    let (mut depth, mut breaks, mut last) = (0u32, 0, ';');
    while let Some(c) = rest.chars().next() {
        let until = |ends: &[char]| rest[1..].find(ends).map_or(rest.len(), |at| at + 1);
        let (length, symbol) = match c {
            _ if rest.starts_with("/*") => (rest.find("*/").map_or(rest.len(), |at| at + 2), ' '),
            _ if rest.starts_with("//") => (until(&['\n']), ' '),
            _ if c.is_whitespace() || "\\\u{feff}".contains(c) => (c.len_utf8(), ' '),
            _ if !c.is_ascii() => (c.len_utf8(), c),
            '"' => (rest.len().min(until(&['"']) + 1), '"'),
            _ if last == ':' && c != ';' => (until(&[';', '}', '\n']), '"'),
            _ if "(,".contains(last) && c != ')' => (until(&[',', ')', '\n']), '"'),
            _ => (1, c),
        };
        let token;
        (token, rest) = rest.split_at(length);
        match symbol {
            ' ' => out.extend(last.is_alphanumeric().then_some(' ')),
            '"' => out.extend(["\"", token.replace(['"', '\\', '\r', '\n'], "").trim(), "\""]),
            '{' if depth == DEEPEST => {
                return Err(format!("it is not a liberty file: it nests over {DEEPEST} groups"));
            }
            ';' if ";{}".contains(last) => {}
            _ if c.is_alphabetic() || c == '}' => {
                out.extend("\")".contains(last).then_some(';'));
                out.extend(std::iter::repeat_n('\n', std::mem::take(&mut breaks)).chain([c]));
            }
            _ => out.push(c),
        }
        breaks += token.matches('\n').count();
        depth = (depth + u32::from(symbol == '{')).saturating_sub(u32::from(symbol == '}'));
        last = if symbol == ' ' { last } else { symbol };
    }
    Ok(out)
}

impl<'a> LibertyGroup<'a> {
    /// A whole file, as a group without a name.
    pub fn of(items: &'a [GroupItem]) -> Self {
        Self { name: "", items }
    }

    /// The groups of one kind directly inside this one.
    pub fn groups(self, kind: &str) -> impl Iterator<Item = Self> {
        self.items.iter().filter_map(move |item| match item {
            GroupItem::Group(found, name, items) if found == kind => {
                Some(Self { name: name.trim_matches('"'), items })
            }
            _ => None,
        })
    }

    /// The values of an attribute. There are none if the group lacks it.
    fn values(self, key: &str) -> &'a [Value] {
        let found = self.items.iter().find_map(|item| match item {
            GroupItem::SimpleAttr(name, value) if name == key => Some(std::slice::from_ref(value)),
            GroupItem::ComplexAttr(name, values) if name == key => Some(&values[..]),
            _ => None,
        });
        found.unwrap_or_default()
    }

    /// The first value of an attribute that is not a number.
    pub fn text(self, key: &str) -> Option<&'a str> {
        self.values(key).iter().find_map(|value| match value {
            Value::String(text) => Some(text.as_str()),
            _ => None,
        })
    }

    /// All the numbers of an attribute, row after row.
    pub fn numbers(self, key: &str) -> Vec<f64> {
        let numbers = self.values(key).iter().flat_map(|value| match value {
            Value::FloatGroup(numbers) => numbers.clone(),
            // The parser takes a list for a text if a comma is missing, or follows the last number.
            Value::String(text) => {
                text.split([',', ' ']).filter_map(|number| number.parse().ok()).collect()
            }
            _ => Vec::new(),
        });
        numbers.collect()
    }

    pub fn number(self, key: &str) -> Option<f64> {
        self.numbers(key).first().copied()
    }
}
