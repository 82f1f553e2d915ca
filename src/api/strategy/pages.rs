//! A strategy as plain text and as Markdown.

use std::ffi::OsStr;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

use crate::picture::legend;
use crate::teaching::strategy::English;
use crate::teaching::words::text_board;

const COLUMNS: usize = 100;
const ESCAPED_IN_LINKS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

pub(super) fn text(english: &English) -> String {
    let game = &english.strategy.game;
    let mut lines = vec![format!("Rules: {}", game.rules()), String::new(), english.headline()];
    lines.extend(english.introduction().iter().map(|sentence| wrapped(sentence, "")));
    for (index, step) in english.strategy.plan.steps.iter().enumerate() {
        lines.push(format!("\n{}", english.heading(index)));
        lines.extend(english.lines(step).iter().map(|line| wrapped(line, "  ")));
    }
    lines.join("\n") + "\n"
}

/// Without a folder of pictures, each step has its first position in text.
pub(super) fn markdown(english: &English, pictures: Option<&OsStr>) -> String {
    let game = &english.strategy.game;
    let rules = game.rules();
    let steps = &english.strategy.plan.steps;
    let in_text =
        |position| format!("```text\n{}\n```", text_board(rules, position, english.names));
    let mut blocks = vec![format!("# {}", english.headline().trim_end_matches('.'))];
    blocks.push(format!("Rules: {rules}."));
    blocks.extend(english.introduction());
    if steps.is_empty() {
        blocks.push(in_text(game.position()));
    } else if pictures.is_some() {
        blocks.push(format!("{} {}", English::COLOURS, legend(rules)));
    }
    for (index, step) in steps.iter().enumerate() {
        blocks.push(format!("## {}", english.heading(index)));
        blocks.push(match pictures {
            Some(folder) => {
                let folder = percent_encode(folder.as_encoded_bytes(), ESCAPED_IN_LINKS);
                format!("![The boards of step {}]({folder}/{})", index + 1, picture_name(index))
            }
            None => in_text(&step.position),
        });
        let items: Vec<_> = english.lines(step).iter().map(|line| format!("- {line}")).collect();
        blocks.push(items.join("\n"));
    }
    blocks.join("\n\n") + "\n"
}

pub(super) fn picture_name(index: usize) -> String {
    format!("step-{}.svg", index + 1)
}

fn wrapped(text: &str, indent: &str) -> String {
    let hanging = format!("{indent}    ");
    let options =
        textwrap::Options::new(COLUMNS).initial_indent(indent).subsequent_indent(&hanging);
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
}
