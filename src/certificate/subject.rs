//! What a certificate is about: the rules, the cap, the history, a position and its value.

use hashbrown::HashSet;

use super::statements::{Statements, TITLE, Version, words_of};
use super::words::{self, EVER, written, written_plies};
use crate::game::{Cell, Game, Keep, Key, MarkLimit, Position, Rules, Side, Value, Vanish};
use crate::problem::Result;

/// No word of a heading needs to be this long, and a longer one would swamp a message.
const MOST_WORD_BYTES: usize = 200;

/// The positions that one fact is about. Without ages, a key alone does not tell the colours apart.
pub(crate) type FactKey = (Key, Option<Side>);

pub(crate) struct Subject {
    pub rules: Rules,
    /// The plies left before the game is drawn.
    pub cap: u32,
    pub barred: HashSet<Position>,
    pub position: Position,
    /// In version 2 its plies are a bound.
    pub value: Value,
}

impl Subject {
    pub fn new(game: &Game, value: Value) -> Self {
        Self {
            rules: game.rules().clone(),
            cap: game.plies_left().unwrap_or(EVER),
            barred: game.barred().into_iter().collect(),
            position: *game.position(),
            value,
        }
    }

    /// Reads the seven statements that follow the title. No position is barred yet.
    pub(super) fn read(statements: &mut Statements) -> Result<Self> {
        let [width, height] = field(statements, &["board"], |_, words| {
            let board = words.join(" ");
            let (width, height) =
                board.split_once('x').ok_or_else(|| words::bad_line("a board is WxH"))?;
            Ok([words::number(width)?, words::number(height)?])
        })?;
        let line = field(statements, &["line"], |_, words| words::number(&words.join(" ")))?;
        let limit = field(statements, &["keep", "keep-total"], |name, words| match name {
            "keep" if words == ["all"] => Ok(MarkLimit::EachSide(Keep::All)),
            "keep" => Ok(MarkLimit::EachSide(Keep::Marks(words::number(&words.join(" "))?))),
            _ => words::number(&words.join(" ")).map(MarkLimit::Total),
        })?;
        let rules_under = |vanish| Rules::checked(width, height, line, limit, vanish);
        // This blames a bad keep on its own line, and not on the next.
        let checked = rules_under(Default::default()).and_then(|rules| check_total(limit, &rules));
        checked.map_err(|why| statements.damaged(&why))?;
        let rules = field(statements, &["vanish"], |_, words| {
            let vanish = Vanish::ALL.into_iter().find(|rule| words == [rule.to_string()]);
            let expected = "expected after-place, before-place or after-check";
            rules_under(vanish.ok_or_else(|| words::bad_line(expected))?)
        })?;
        Ok(Self {
            cap: field(statements, &["cap"], |_, words| words::plies_or("none", &words.join(" ")))?,
            position: field(statements, &["position"], |_, words| words::position(&rules, words))?,
            value: field(statements, &["value"], |_, words| words::value(words))?,
            barred: HashSet::new(),
            rules,
        })
    }

    /// Without history, one fact serves all mirror images and colour swaps of its position.
    pub fn is_folded(&self) -> bool {
        self.barred.is_empty() && self.cap == EVER
    }

    pub fn key(&self, position: &Position) -> FactKey {
        match self.is_folded() {
            true => (position.folded_key(&self.rules), None),
            false => (position.key(), Some(position.turn())),
        }
    }

    /// Whether the move into this position has drawn the game.
    pub fn is_drawn(&self, position: &Position) -> bool {
        !position.is_lost() && (position.is_finished(&self.rules) || self.barred.contains(position))
    }

    /// Each legal move and the position after it.
    pub fn moves(&self, position: Position) -> impl Iterator<Item = (Cell, Position)> {
        position.moves(&self.rules).map(move |cell| (cell, position.after(&self.rules, cell)))
    }

    /// The title and the seven statements that follow it.
    pub(super) fn heading(&self, version: Version) -> String {
        let Self { rules, value, .. } = self;
        let limit = match rules.keep_total() {
            Some(total) => format!("keep-total {total}"),
            None => format!("keep {}", rules.keep()),
        };
        let lines = [
            format!("{TITLE} {}", version as u32),
            format!("board {}x{}", rules.width(), rules.height()),
            format!("line {}", rules.line()),
            limit,
            format!("vanish {}", rules.vanish()),
            format!("cap {}", written_plies("none", self.cap)),
            "\n# A position is X's marks, O's marks (oldest first) and the side to move.".into(),
            format!("position {}", written(&self.position)),
            format!("value {value}"),
        ];
        lines.join("\n") + "\n"
    }

    /// The `barred` statements, and the comments that explain the facts after them.
    pub(super) fn preamble(&self, noun: &str) -> String {
        let mut barred = Vec::from_iter(&self.barred);
        barred.sort_by_key(|position| position.key());
        let statement = |position| format!("barred {}\n", written(position));
        let mut text: String = barred.into_iter().map(statement).collect();
        text += &format!(
            "\n# win {noun} PLIES CELL: playing CELL, the side to move wins within PLIES.\n\
             # hold {noun} PLIES CELL: playing CELL, it does not lose within PLIES.\n"
        );
        if self.is_folded() {
            text += "# Each fact stands for its mirror images, rotations and colour swaps too.\n";
        }
        text
    }
}

/// The rules take any total, but the format has only those that no `keep` stands for.
fn check_total(limit: MarkLimit, rules: &Rules) -> Result<()> {
    if matches!(limit, MarkLimit::Total(_)) && rules.keep_total().is_none() {
        return Err(words::bad_line("`keep-total` must be odd, and less than the number of cells"));
    }
    Ok(())
}

/// Reads a statement that starts with one of `names`, and hands that name and the rest to `read`.
fn field<T>(
    statements: &mut Statements,
    names: &[&'static str],
    read: impl FnOnce(&'static str, &[&str]) -> Result<T>,
) -> Result<T> {
    let statement = statements.next_before_end()?;
    let words = words_of(&statement.text);
    let name = names.iter().find(|name| **name == words[0]);
    let found = match name.filter(|_| words.iter().all(|word| word.len() < MOST_WORD_BYTES)) {
        Some(name) => read(name, &words[1..]),
        None => Err(words::bad_line(format!("expected `{}` and its value", names[0]))),
    };
    found.map_err(|why| statements.damaged(&why))
}
