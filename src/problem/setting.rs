//! The settings that a message can name, and how a front end spells them.

/// Something that a user can set, and that each front end has its own name for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Setting {
    /// The size of the board.
    Board,
    /// When the oldest mark vanishes.
    Vanish,
    /// Whether cells count from 0.
    ZeroBased,
    /// What a column of a file holds.
    Column,
    /// Whether the first row of a file is data.
    NoHeader,
    /// X's queue.
    X,
    /// O's queue.
    O,
    /// Who is to move.
    Turn,
    /// The cap on plies.
    MaxPlies,
    /// The repetition rule.
    Repetition,
    /// Whether to grade the moves played.
    Review,
    /// A number of plies, such as the depth of a lookahead.
    Plies,
    /// The file to write.
    Out,
    /// The folder for what does not fit in memory.
    Scratch,
    /// Which engine answers.
    Engine,
}

impl Setting {
    /// The name in lower case, with `_` between its words.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// How a front end writes its settings in a message.
pub trait Spelling {
    /// The setting alone, such as `--repetition`, or with a value, such as `--repetition never`.
    fn spell(&self, setting: Setting, value: Option<&str>) -> String;

    /// The name of the cell that has this number.
    fn name_cell(&self, number: usize) -> String {
        number.to_string()
    }
}

/// Spells settings as the flags of the command line, as the text of an [`Error`](crate::Error) does.
#[derive(Debug, Clone, Copy)]
pub struct Flags;

impl Spelling for Flags {
    fn spell(&self, setting: Setting, value: Option<&str>) -> String {
        let flag = format!("--{}", setting.name().replace('_', "-"));
        match value {
            Some(value) => format!("{flag} {value}"),
            None => flag,
        }
    }
}
