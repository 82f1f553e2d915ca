//! Cuts the text of a grid into rows of squares, whichever way it is drawn.
//!
//! A square is the text of one cell. What it means is for `grid.rs` to say.

use crate::game::Rules;

type Row<'a> = Vec<&'a str>;

const OPENING: [char; 2] = ['[', '('];
const CLOSING: [char; 2] = [']', ')'];

/// Box-drawing characters as their ASCII twins, a written `\n` as a line break, and no Markdown
/// fences.
pub(super) fn plainly_drawn(text: &str) -> String {
    let plain = |c: char| match c {
        '─' | '━' | '═' | '−' => '-',
        '│' | '┃' | '║' => '|',
        '\u{2500}'..='\u{257f}' => '+',
        _ => c,
    };
    let text = text.replace("\\n", "\n");
    let lines = text.split_inclusive('\n').filter(|line| !line.starts_with("```"));
    lines.flat_map(str::chars).map(plain).collect()
}

/// The rows of a grid. A flat grid has just one, with every square in it.
pub(super) fn rows<'a>(rules: &Rules, text: &'a str) -> Vec<Row<'a>> {
    if text.trim_start().starts_with(OPENING) {
        return array_rows(rules, text);
    }
    let lines: Vec<&str> = text.split(['/', '\n', '\r']).filter(|line| !line.is_empty()).collect();
    rows_of_lines(rules, &lines)
}

fn rows_of_lines<'a>(rules: &Rules, lines: &[&'a str]) -> Vec<Row<'a>> {
    let row_length = |rows: usize| if rows == 1 { rules.cells() } else { rules.width() };
    // A space stands for an empty cell only where the length shows that it is no padding.
    let is_spaced = |line: &&str| {
        line.chars().count() == row_length(lines.len())
            && line.chars().all(|c| matches!(c, ' ' | 'x' | 'o' | '×' | '○' | '◯'))
    };
    if lines.iter().all(is_spaced) {
        return lines.iter().map(|line| characters(line).map(str::trim).collect()).collect();
    }
    let lines = without_drawn_rules(rules, lines);
    lines.iter().map(|line| squares(line, row_length(lines.len()))).collect()
}

/// Drops the lines that are drawn between the rows. `---` may also be a row of empty cells.
fn without_drawn_rules<'a>(rules: &Rules, lines: &[&'a str]) -> Vec<&'a str> {
    let is_surely_rule = |line: &str| {
        let could_be_row = [rules.width(), rules.cells()].contains(&line.len());
        line.chars().all(|c| "-+=".contains(c)) && (line.contains(['+', '=']) || !could_be_row)
    };
    let mut lines: Vec<&str> = lines.iter().map(|line| line.trim()).collect();
    lines.retain(|line| !is_surely_rule(line));
    if lines.len() > rules.height() && lines.iter().any(|line| line.contains('|')) {
        let has_stroke = |line: &str| ["--", "__", "==", "+"].iter().any(|s| line.contains(s));
        lines.retain(|line| !(has_stroke(line) && line.chars().all(|c| "-_=+|: ".contains(c))));
    }
    lines
}

/// The squares of one line, which should have `expected` of them.
fn squares(line: &str, expected: usize) -> Row<'_> {
    if line.contains('|') {
        return between_bars(line, expected);
    }
    let listed: Row = line.split(',').map(str::trim).collect();
    if listed.len() == expected && expected > 1 {
        return listed;
    }
    let is_gap = |c: char| c.is_whitespace() || c == ',';
    let words: Row = line.split(is_gap).filter(|word| !word.is_empty()).collect();
    if words.len() == expected && (expected > 1 || words[0].parse::<i8>().is_ok()) {
        return words;
    }
    characters(line).filter(|square| !square.starts_with(is_gap)).collect()
}

fn between_bars(line: &str, expected: usize) -> Row<'_> {
    // With no outer bars, a blank at either end is an empty cell and not a border.
    let unframed = |mut squares: Vec<_>| {
        if line.starts_with('|') && line.ends_with('|') && squares.len() > expected.max(1) {
            squares.pop();
            squares.remove(0);
        }
        squares
    };
    let squares = unframed(line.split('|').map(str::trim).collect());
    // `X||O` has an empty cell in the middle, but `X || O` has a double bar.
    if squares.len() > expected && (line.contains(" ||") || line.contains("|| ")) {
        return unframed(
            line.split("||").flat_map(|part| part.split('|')).map(str::trim).collect(),
        );
    }
    squares
}

/// Reads an array as JSON, Python or NumPy prints it: flat, nested, or with a string for each row.
fn array_rows<'a>(rules: &Rules, text: &'a str) -> Vec<Row<'a>> {
    let mut rows = Vec::new();
    for piece in text.split_inclusive(CLOSING) {
        let piece = piece.trim_end_matches(CLOSING);
        let (before, inside) = piece.rsplit_once(OPENING).unwrap_or((piece, ""));
        // Text outside the innermost brackets becomes a row, so that the shape is refused.
        if before.contains(|c: char| !c.is_whitespace() && c != ',' && !OPENING.contains(&c)) {
            rows.push(vec![before]);
        }
        if !inside.is_empty() {
            rows.push(items(inside));
        }
    }
    match rows.as_slice() {
        [lines] if lines.len() != rules.cells() && [1, rules.height()].contains(&lines.len()) => {
            rows_of_lines(rules, lines)
        }
        _ => rows.iter().map(|row| row.iter().map(|item| item.trim()).collect()).collect(),
    }
}

/// The items of an innermost array, without their quotes.
fn items(inside: &str) -> Row<'_> {
    let is_quote = |c: char| matches!(c, '"' | '\'');
    if inside.contains(',') {
        inside.split(',').map(|item| item.trim().trim_matches(is_quote)).collect()
    } else if inside.trim_start().starts_with(is_quote) {
        inside.split(is_quote).skip(1).step_by(2).collect()
    } else {
        inside.split_whitespace().collect()
    }
}

fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}
