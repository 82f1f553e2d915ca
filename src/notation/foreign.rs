//! Recognises text that is no notation of ours, so that its refusal can say what it is.

use crate::problem::{Cause, Problem};

/// Gives the reason why a text cannot be read a better cause, if the text is of a known kind. It
/// must be narrowed.
pub(super) fn explain(text: &str, problem: Problem) -> Problem {
    let text = text.trim();
    if is_web_address(text) {
        Cause::WebAddress.into()
    } else if is_sgf(text) {
        Cause::ForeignRecord { format: "SGF" }.into()
    } else if text.split(['\n', '\r', ';']).any(is_gtp_command) {
        Cause::ForeignRecord { format: "GTP" }.into()
    } else {
        problem
    }
}

fn is_web_address(text: &str) -> bool {
    let host = text.split(['/', ':', '?']).next().unwrap_or(text);
    let is_name = |part: &str| part.len() > 1 && part.contains(|c: char| !"xob._-".contains(c));
    let has_domain = host.rsplit_once('.').is_some_and(|(name, top)| {
        is_name(name) && is_name(top) && top.bytes().all(|byte| byte.is_ascii_alphabetic())
    });
    let has_port = text[host.len()..].starts_with(':') && host.split('.').count() == 4;
    text.contains("://")
        || !text.contains(char::is_whitespace) && (has_domain || has_port || host == "localhost")
}

/// A record opens with `(;`, and a move is such as `;B[bb]`.
fn is_sgf(text: &str) -> bool {
    let text: String = text.chars().filter(|c| !c.is_whitespace()).collect();
    ["(;", ";b[", ";w[", "b[", "w["].iter().any(|start| text.starts_with(start))
        && text.contains('[')
}

/// Such as `boardsize 3` or `play black b2`, perhaps with a number in front.
fn is_gtp_command(line: &str) -> bool {
    let mut words = line.split_whitespace().skip_while(|word| word.parse::<u32>().is_ok());
    match (words.next(), words.next()) {
        (Some("play" | "genmove"), Some(colour)) => ["b", "w", "black", "white"].contains(&colour),
        (Some("boardsize" | "komi"), Some(number)) => number.starts_with(char::is_numeric),
        (command, _) => command == Some("clear_board"),
    }
}
