//! Takes the numbers or letters off the edges of a drawn grid.

use crate::game::Rules;

/// The drawing without its labels, if it has any. Its rows stay in the order in which they are drawn.
pub(super) fn without_labels(rules: &Rules, text: &str) -> Option<String> {
    let mut lines: Vec<&str> = text.split(['/', '\n', '\r']).map(str::trim).collect();
    let drawn = lines.clone();
    let has_writing = |line: &&str| line.contains(char::is_alphanumeric);
    for edge in [lines.iter().position(has_writing), lines.iter().rposition(has_writing)] {
        if let Some(edge) = edge.filter(|&edge| labels_columns(drawn[edge], rules.width())) {
            lines[edge] = "";
        }
    }
    for split_label in [label_in_front, label_behind] {
        let rows = lines.iter_mut().filter(|line| has_writing(line));
        let split: Option<Vec<_>> = rows.map(|row| Some((split_label(row)?, row))).collect();
        let split = split.unwrap_or_default();
        if counts(Vec::from_iter(split.iter().map(|((label, _), _)| *label)), rules.height()) {
            split.into_iter().for_each(|((_, rest), row)| *row = rest.trim());
        }
    }
    let rows = lines.iter().map(|line| without_lone_border(line, rules.width()));
    (lines != drawn).then(|| Vec::from_iter(rows).join("\n"))
}

fn labels_columns(line: &str, width: usize) -> bool {
    let words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    counts(words.collect(), width) || counts(line.split_inclusive(|_| true).collect(), width)
}

/// Whether the labels count up from 0, 1 or `a`, or down to it.
fn counts(mut labels: Vec<&str>, len: usize) -> bool {
    let count_up = |labels: &[&str]| {
        let from = |first: usize| labels.iter().zip(first..).all(|(it, nth)| it.parse() == Ok(nth));
        from(0) || from(1) || labels.iter().zip(b'a'..=u8::MAX).all(|(it, c)| it.as_bytes() == [c])
    };
    let is_ascending = count_up(&labels);
    labels.reverse();
    labels.len() == len && (is_ascending || count_up(&labels))
}

/// A row's label, and the rest of it.
fn label_in_front(row: &str) -> Option<(&str, &str)> {
    let row = row.trim_start_matches(['|', ' ']);
    let digits = row.bytes().take_while(u8::is_ascii_digit).count();
    let (label, rest) = row.split_at_checked(digits.max(1))?;
    Some((label, rest.strip_prefix([':', ')', ',']).unwrap_or(rest)))
}

fn label_behind(row: &str) -> Option<(&str, &str)> {
    let digits = row.bytes().rev().take_while(u8::is_ascii_digit).count();
    let (rest, label) = row.split_at_checked(row.len().checked_sub(digits.max(1))?)?;
    Some((label, rest))
}

/// A bar that stood between a label and its row is one more than the cells need.
fn without_lone_border(row: &str, width: usize) -> &str {
    let inner = row.strip_prefix('|').filter(|_| row.matches('|').count() == width);
    inner.unwrap_or(row)
}
