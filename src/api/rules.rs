//! Rules of which a user has named only some.

use std::fmt;
use std::str::FromStr;

use crate::game::{Keep, MarkLimit, Rules, Vanish};
use crate::problem::Result;

/// The columns and rows of a board, written like `4x3`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BoardSize {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
}

impl FromStr for BoardSize {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| {
            Some(Self { width: width.parse().ok()?, height: height.parse().ok()? })
        });
        size.ok_or("write columns and rows, like 4x3")
    }
}

impl fmt::Display for BoardSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// The rules that a user has named. The default names none.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub struct RulesRequest {
    /// The size of the board.
    pub board: Option<BoardSize>,
    /// How many marks in a row win.
    pub line: Option<usize>,
    /// How many marks each side keeps.
    pub keep: Option<Keep>,
    /// How many marks the whole board holds. It takes the place of `keep`.
    pub keep_total: Option<usize>,
    /// When the oldest mark vanishes.
    pub vanish: Option<Vanish>,
}

impl RulesRequest {
    /// Checks the rules, with those of `defaults` for any that are not named.
    pub fn over(&self, defaults: &Rules) -> Result<Rules> {
        self.completed_by(defaults).checked()
    }

    pub(super) fn completed_by(&self, defaults: &Rules) -> Variant {
        let defaults = Variant::of(defaults);
        let named_limit = self.keep_total.map(MarkLimit::Total);
        Variant {
            board: self.board.unwrap_or(defaults.board),
            line: self.line.unwrap_or(defaults.line),
            limit: named_limit.or(self.keep.map(MarkLimit::EachSide)).unwrap_or(defaults.limit),
            vanish: self.vanish.unwrap_or(defaults.vanish),
        }
    }
}

/// Rules that are all named, but may describe no game.
#[derive(Debug, Clone, Copy)]
pub(super) struct Variant {
    pub board: BoardSize,
    pub line: usize,
    pub limit: MarkLimit,
    pub vanish: Vanish,
}

impl Variant {
    pub fn of(rules: &Rules) -> Self {
        Self {
            board: BoardSize { width: rules.width(), height: rules.height() },
            line: rules.line(),
            limit: rules.mark_limit(),
            vanish: rules.vanish(),
        }
    }

    pub fn checked(&self) -> Result<Rules> {
        Rules::checked(self.board.width, self.board.height, self.line, self.limit, self.vanish)
    }

    /// `3x3, line 3, keep 3, after-place`.
    pub fn name(&self) -> String {
        format!("{}, line {}, {}, {}", self.board, self.line, self.limit, self.vanish)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_named_replaces_the_default_and_the_rest_stays() {
        let defaults = Rules::with_total(3, 3, 3, 7, Vanish::BeforePlace).unwrap();
        let rules = |request: RulesRequest| request.over(&defaults).unwrap().to_string();
        let larger = RulesRequest { board: "4x3".parse().ok(), ..RulesRequest::default() };
        assert_eq!(rules(larger), "4x3, line 3, keep-total 7, before-place");
        let for_each_side = RulesRequest { keep: Some(Keep::Marks(2)), ..larger };
        assert_eq!(rules(for_each_side), "4x3, line 3, keep 2, before-place");
    }
}
