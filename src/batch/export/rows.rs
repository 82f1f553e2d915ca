//! One row of an export as text.

use serde::{Serialize, Serializer};

use super::{Export, Format};
use crate::game::{Cell, Rules, Side, Value};
use crate::notation::Numbering;

/// What a row says.
pub(super) struct Row<'a> {
    pub x: &'a [Cell],
    pub o: &'a [Cell],
    pub turn: Side,
    pub value: Value,
    /// The legal moves, ascending.
    pub moves: &'a [(Cell, Value)],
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

    pub(super) fn append_row(&self, text: &mut Vec<u8>, rules: &Rules, row: &Row) {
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
        let move_fields = |&(cell, value): &(Cell, Value)| MoveFields {
            cell: numbering.number(cell),
            result: value.outcome().name(),
            plies: value.plies(),
        };
        let fields = RowFields {
            x: Numbers { cells: row.x.iter().copied(), numbering },
            o: Numbers { cells: row.o.iter().copied(), numbering },
            turn: row.turn.name(),
            result: row.value.outcome().name(),
            plies: row.value.plies(),
            best: Numbers { cells: row.best(), numbering },
            move_values: self.move_values.then(|| row.moves.iter().map(move_fields).collect()),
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

#[derive(Serialize)]
struct RowFields<Queue, Best> {
    x: Queue,
    o: Queue,
    turn: &'static str,
    result: &'static str,
    plies: Option<u32>,
    best: Best,
    #[serde(skip_serializing_if = "Option::is_none")]
    move_values: Option<Vec<MoveFields>>,
}

#[derive(Serialize)]
struct MoveFields {
    cell: usize,
    result: &'static str,
    plies: Option<u32>,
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
