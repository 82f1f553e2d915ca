//! Turns positions into the rows of an export.

use serde::{Serialize, Serializer};

use super::order::Marks;
use super::settings::{Export, Format};
use crate::game::{Cell, Position, Rules, Side, Value};
use crate::json::object;
use crate::notation::Numbering;
use crate::problem::Result;
use crate::table::Table;

/// Whole rows, and how many they are.
#[derive(Default)]
pub(super) struct RowsText {
    pub bytes: Vec<u8>,
    pub rows: u64,
}

impl RowsText {
    pub fn truncate(&mut self, most_rows: u64) {
        if self.rows > most_rows {
            let lines = self.bytes.split_inclusive(|&byte| byte == b'\n');
            let len = lines.take(most_rows as usize).map(<[u8]>::len).sum();
            self.bytes.truncate(len);
            self.rows = most_rows;
        }
    }
}

/// What a row says.
struct Row<'a> {
    x: &'a [Cell],
    o: &'a [Cell],
    turn: Side,
    value: Value,
    /// The legal moves, ascending.
    moves: &'a [(Cell, Value)],
}

impl Row<'_> {
    fn best(&self) -> impl Iterator<Item = Cell> + Clone {
        self.moves.iter().filter(|(_, value)| *value == self.value).map(|&(cell, _)| cell)
    }
}

impl Export {
    pub(super) fn header(&self, rules: &Rules) -> String {
        if self.format == Format::JsonLines {
            return String::new();
        }
        let mut header = "x,o,turn,result,plies,best".to_owned();
        if self.move_values {
            let numbers = rules.board.all.iter().map(|cell| self.numbering.number(cell));
            header.extend(numbers.map(|number| format!(",value_{number}")));
        }
        header + "\n"
    }

    /// Roughly the most memory that a position takes until its two rows are written.
    pub(super) fn bytes_per_position(&self, rules: &Rules) -> u64 {
        let (per_row, per_cell) = match (self.format, self.move_values) {
            (Format::Csv, false) => (20, 3),
            (Format::Csv, true) => (20, 12),
            (Format::JsonLines, false) => (70, 3),
            (Format::JsonLines, true) => (90, 45),
        };
        (size_of::<Marks>() + size_of::<Position>() + 2 * (per_row + per_cell * rules.cells()))
            as u64
    }

    /// The rows of those positions that pass the filter.
    pub(super) fn rows(
        &self,
        table: &Table,
        positions: impl Iterator<Item = Position>,
    ) -> Result<RowsText> {
        let rules = table.rules();
        let mut reader = table.reader();
        let mut text = RowsText::default();
        let mut moves = Vec::new();
        for position in positions {
            let value = reader.value(&position)?;
            if !self.passes(value) {
                continue;
            }
            moves.clear();
            for cell in position.moves(rules) {
                moves.push((cell, reader.value(&position.after(rules, cell))?.before()));
            }
            let turn = position.turn();
            let mover = position.queue(turn);
            let waiter = position.queue(turn.other());
            // Once the board is full, either colour can be the one to move. A scan writes both
            // from one look-up, and a sample draws each on its own.
            let writes_both = position.is_full(rules) && self.sample.is_none();
            for (side, x, o) in [(Side::X, &mover, &waiter), (Side::O, &waiter, &mover)] {
                if writes_both || side == turn {
                    let row = Row { x, o, turn: side, value, moves: &moves };
                    self.append_row(&mut text.bytes, rules, &row);
                    text.rows += 1;
                }
            }
        }
        Ok(text)
    }

    fn append_row(&self, text: &mut Vec<u8>, rules: &Rules, row: &Row) {
        match self.format {
            Format::Csv => self.append_csv(text, rules, row),
            Format::JsonLines => self.append_json(text, row),
        }
        text.push(b'\n');
    }

    /// No field ever needs quotes.
    fn append_csv(&self, text: &mut Vec<u8>, rules: &Rules, row: &Row) {
        self.append_cells(text, row.x.iter().copied());
        text.push(b',');
        self.append_cells(text, row.o.iter().copied());
        text.push(b',');
        text.extend(row.turn.name().as_bytes());
        text.push(b',');
        append_value(text, row.value, b',');
        if row.value == Value::Draw {
            text.push(b',');
        }
        text.push(b',');
        self.append_cells(text, row.best());
        if !self.move_values {
            return;
        }
        let mut moves = row.moves.iter().peekable();
        for cell in rules.board.all {
            text.push(b',');
            if let Some(&(_, value)) = moves.next_if(|(legal, _)| *legal == cell) {
                append_value(text, value, b' ');
            }
        }
    }

    fn append_cells(&self, text: &mut Vec<u8>, cells: impl Iterator<Item = Cell>) {
        for (nth, cell) in cells.enumerate() {
            if nth > 0 {
                text.push(b' ');
            }
            text.extend(itoa::Buffer::new().format(self.numbering.number(cell)).as_bytes());
        }
    }

    fn append_json(&self, text: &mut Vec<u8>, row: &Row) {
        let numbering = self.numbering;
        let move_values = row.moves.iter().map(|&(cell, value)| {
            object! {
                cell: numbering.number(cell),
                result: value.outcome().name(),
                plies: value.plies(),
            }
        });
        let fields = object! {
            x: Numbers { cells: row.x.iter().copied(), numbering },
            o: Numbers { cells: row.o.iter().copied(), numbering },
            turn: row.turn.name(),
            result: row.value.outcome().name(),
            plies: row.value.plies(),
            best: Numbers { cells: row.best(), numbering },
            #[serde(flatten)]
            if_asked: self.move_values.then(|| object! { move_values: Vec::from_iter(move_values) }),
        };
        serde_json::to_writer(text, &fields).expect("writing to memory cannot fail");
    }
}

fn append_value(text: &mut Vec<u8>, value: Value, separator: u8) {
    text.extend(value.outcome().name().as_bytes());
    if let Some(plies) = value.plies() {
        text.push(separator);
        text.extend(itoa::Buffer::new().format(plies).as_bytes());
    }
}

/// Cells that serialise as their numbers, with no list allocated for each row.
struct Numbers<Cells> {
    cells: Cells,
    numbering: Numbering,
}

impl<Cells: Iterator<Item = Cell> + Clone> Serialize for Numbers<Cells> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.cells.clone().map(|cell| self.numbering.number(cell)))
    }
}
