//! Splits a Verilog file into tokens for the parser of the subset that `prove` accepts. It refuses
//! what tools may read differently: macros, most directives, comments that are pragmas, and numbers
//! with an x or a z.

use crate::external::pattern;
use itertools::Itertools;
use regex::Regex;
use std::sync::LazyLock;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    Word,
    /// Decimal digits alone.
    Integer,
    /// A number with a width and a base, as in `8'hff`.
    Sized,
    String,
    Symbol,
    End,
}

#[derive(Clone, Copy)]
pub struct Token<'t> {
    pub kind: TokenKind,
    pub text: &'t str,
    pub line: usize,
}

/// A comment that starts with one of these is taken for a pragma.
const TOOL_PREFIXES: &str = "\
    synthesis synopsys pragma altera ambit cadence exemplar genus icarus lattice mentor ncverilog \
    quartus rtl_synthesis surefire synplify vcs verific verilator vivado xilinx yosys";
/// A comment that contains any of these is taken for a pragma too, whichever tool it names.
const DIRECTIVES: &str = "\
    translate_o synthesis_o compile_o full_case parallel_case read_comments black_box blackbox";

/// Symbols of several characters, the longest first. Those that the grammar lacks are here so that
/// they are not taken for two symbols that it has.
const LONG_SYMBOLS: &str = "=== !== <<< >>> &&& ** ++ -- (* *) <= >= == != && || << >> ~& ~| ~^ ^~";

/// Returns the file's tokens, the last of which is `End`, or an error that names the line.
pub fn split(text: &str) -> Result<Vec<Token<'_>>, String> {
    // These two directives cannot change a file that has no delay and declares every wire.
    let harmless = pattern(
        r"^`(timescale[ \t]+10{0,2}[ \t]*[munpf]?s[ \t]*/[ \t]*10{0,2}[ \t]*[munpf]?s|default_nettype[ \t]+(none|wire))[ \t]*(\r?\n|$)",
    );
    let (mut tokens, mut rest, mut line) = (Vec::new(), text, 1);
    while let Some(first) = rest.chars().next() {
        let span = |is_in: fn(char) -> bool| rest.find(|c| !is_in(c)).unwrap_or(rest.len());
        // Each arm gives the token's kind, or `None` for text to skip, and its length in bytes.
        let lexed = match first {
            ' ' | '\t' | '\r' | '\n' => Ok((None, 1)),
            '/' if rest.starts_with("//") || rest.starts_with("/*") => {
                comment(rest).map(|length| (None, length))
            }
            '`' => harmless.find(rest).map(|directive| (None, directive.end())).ok_or_else(|| {
                let name = &rest[..span(|c| c == '`' || is_in_word(c))];
                format!("{name:.40} is a macro or a directive, and each tool defines other macros")
            }),
            '0'..='9' => {
                let length = span(|c| is_in_word(c) || "'?.".contains(c));
                number(&rest[..length]).map(|kind| (Some(kind), length))
            }
            'a'..='z' | 'A'..='Z' | '_' => Ok((Some(TokenKind::Word), span(is_in_word))),
            '"' => match rest[1..].find(|c| !is_in_word(c)) {
                Some(end) if rest[1 + end..].starts_with('"') => {
                    Ok((Some(TokenKind::String), end + 2))
                }
                _ => Err("a string may hold only one word, as an attribute's value".to_owned()),
            },
            _ => {
                let long = LONG_SYMBOLS.split(' ').find(|symbol| rest.starts_with(symbol));
                Ok((Some(TokenKind::Symbol), long.map_or(first.len_utf8(), str::len)))
            }
        };
        let (kind, length) = lexed.map_err(|cause| format!("line {line}: {cause}"))?;
        let (text, after) = rest.split_at(length);
        tokens.extend(kind.map(|kind| Token { kind, text, line }));
        (rest, line) = (after, line + text.matches('\n').count());
    }
    tokens.push(Token { kind: TokenKind::End, text: "the end of the file", line });
    Ok(tokens)
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// Returns the length of the comment that `text` starts with. Fails if the comment is a pragma, or
/// if tools may disagree on where it ends.
fn comment(text: &str) -> Result<usize, String> {
    let (opening, rest) = text.split_at(2);
    let (body, closing) = match opening {
        "//" => (rest.lines().next().unwrap_or(""), ""),
        _ => (rest.split_once("*/").ok_or("a comment is never closed")?.0, "*/"),
    };
    let is_control = |c: char| c.is_control() && !"\t\n".contains(c);
    let is_continued = closing.is_empty() && body.trim_end().ends_with('\\');
    let is_nested = !closing.is_empty() && body.contains("/*");
    if is_continued || is_nested || body.replace("\r\n", "\n").contains(is_control) {
        return Err("tools disagree on where a comment ends if it has a control character, a \
                    backslash at its end or another /* inside"
            .to_owned());
    }
    let lower = body.to_ascii_lowercase();
    let words = lower.split(|c| !is_in_word(c)).filter(|word| !word.is_empty()).collect_vec();
    let is_pragma = match words[..] {
        [] | ["verilator", "lint_off" | "lint_on", _] => false,
        [first, ..] => {
            TOOL_PREFIXES.split(' ').any(|prefix| first.starts_with(prefix))
                || DIRECTIVES.split(' ').any(|directive| lower.contains(directive))
        }
    };
    if is_pragma {
        let quoted = words.join(" ");
        return Err(format!(
            "the comment \"{quoted:.60}\" reads as a pragma, which only some tools obey"
        ));
    }
    Ok(opening.len() + body.len() + closing.len())
}

/// Tells whether a token that starts with a digit is a number with a width, or a plain integer.
fn number(text: &str) -> Result<TokenKind, String> {
    static BASE_AND_DIGITS: LazyLock<Regex> = LazyLock::new(|| {
        pattern("^(?i:b[01][01_]*|o[0-7][0-7_]*|d[0-9][0-9_]*|h[0-9a-f][0-9a-f_]*)$")
    });
    let is_sized = |(width, rest): &(&str, &str)| {
        matches!(width.parse::<u16>(), Ok(1..)) && BASE_AND_DIGITS.is_match(rest)
    };
    let sized = text.split_once('\'').filter(is_sized).map(|_| TokenKind::Sized);
    sized.or(text.parse::<i32>().ok().map(|_| TokenKind::Integer)).ok_or_else(|| {
        format!("{text:.40} is not a plain number such as 5 or 8'hff, with no x, z or ? in it")
    })
}
