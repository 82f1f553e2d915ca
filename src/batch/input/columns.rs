//! What the names in a header mean.

use super::{Reading, keyword};
use crate::notation::excerpt;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::batch) enum Field {
    Moves,
    X,
    O,
    Grid,
    Turn,
    First,
    Result,
    Plies,
    Best,
    Winner,
}

const FIELDS: [(Field, &str); 10] = [
    (Field::Moves, "moves"),
    (Field::X, "x"),
    (Field::O, "o"),
    (Field::Grid, "grid"),
    (Field::Turn, "turn"),
    (Field::First, "first"),
    (Field::Result, "result"),
    (Field::Plies, "plies"),
    (Field::Best, "best"),
    (Field::Winner, "winner"),
];

impl Field {
    pub fn named(name: &str) -> Option<Self> {
        let name = letters(name);
        if matches!(name.as_str(), "bestmove" | "bestmoves") {
            return Some(Self::Best);
        }
        FIELDS.iter().find(|(_, known)| *known == name).map(|&(field, _)| field)
    }

    /// The field that `name` is one slip of the finger away from, and its spelling.
    pub fn misspelt_as(name: &str) -> Option<(Self, &'static str)> {
        let name = letters(name);
        FIELDS.into_iter().find(|(_, known)| is_slip(name.as_bytes(), known.as_bytes()))
    }
}

#[derive(Clone)]
pub(in crate::batch) struct Columns {
    pub names: Vec<String>,
    pub fields: Vec<Option<Field>>,
}

impl Columns {
    /// Refuses names that give no position, or that leave any doubt.
    pub fn new(names: Vec<String>) -> Reading<Self> {
        let columns = Self { fields: names.iter().map(|name| Field::named(name)).collect(), names };
        for (field, name) in FIELDS {
            if columns.fields.iter().filter(|&&other| other == Some(field)).count() > 1 {
                return Err(format!("`{name}` is given twice; remove or rename one"));
            }
        }
        let [moves, x, o, grid] =
            [Field::Moves, Field::X, Field::O, Field::Grid].map(|field| columns.has(field));
        let is_missed = |field| match field {
            Field::Moves | Field::Grid => !(moves || x || o || grid),
            Field::Turn => !moves && !columns.has(field),
            _ => !columns.has(field),
        };
        for name in columns.passed_over() {
            if let Some((_, meant)) = Field::misspelt_as(name).filter(|slip| is_missed(slip.0)) {
                return Err(format!(
                    "`{}` looks like `{meant}`; correct it, or rename it to have it passed over",
                    excerpt(name)
                ));
            }
        }
        match (moves, x, o, grid) {
            (true, false, false, false) | (false, true, true, false) => Ok(columns),
            (false, false, false, true) => Ok(columns),
            (false, _, _, false) => Err("a position needs `moves`, `grid`, or `x` and `o`".into()),
            _ => {
                Err("the position is given twice; keep only `moves`, `grid`, or `x` and `o`".into())
            }
        }
    }

    pub fn moves_only() -> Self {
        Self { names: vec!["moves".into()], fields: vec![Some(Field::Moves)] }
    }

    pub fn place(&self, field: Field) -> Option<usize> {
        self.fields.iter().position(|&other| other == Some(field))
    }

    pub fn passed_over(&self) -> impl Iterator<Item = &str> {
        let unknown = self.names.iter().zip(&self.fields).filter(|(_, field)| field.is_none());
        unknown.map(|(name, _)| name.trim())
    }

    fn has(&self, field: Field) -> bool {
        self.place(field).is_some()
    }
}

fn letters(name: &str) -> String {
    let mut name = keyword(name);
    name.retain(|c| !matches!(c, ' ' | '_' | '-' | '\'' | ':'));
    name
}

/// One letter added, dropped, changed or swapped. The first must be right: `test` is not `best`.
fn is_slip(name: &[u8], known: &[u8]) -> bool {
    let shared = name.iter().zip(known).take_while(|(ours, theirs)| ours == theirs).count();
    let (name, known_end) = (&name[shared..], &known[shared..]);
    let is_swap = matches!((name, known_end), ([a, b, ours @ ..], [c, d, theirs @ ..])
        if (a, b, ours) == (d, c, theirs));
    let agree_after =
        |ours, theirs| name.get(ours..).is_some_and(|end| Some(end) == known_end.get(theirs..));
    known.len() > 1
        && (is_swap || shared > 0 && (agree_after(1, 0) || agree_after(0, 1) || agree_after(1, 1)))
}
