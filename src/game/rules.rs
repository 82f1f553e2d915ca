//! Which game of the family is being played.

use std::fmt;
use std::sync::Arc;

use super::board::Board;
use super::vanishing::{Keep, MarkLimit, Vanish};
use crate::error::Error;
use crate::problem::{Cause, Result};

/// A valid set of rules. It is cheap to clone. The default is Arrange Line.
#[derive(Clone)]
pub struct Rules {
    pub(crate) board: Arc<Board>,
    line: usize,
    /// The most marks that the board holds, or `None` where no mark vanishes.
    window: Option<usize>,
    vanish: Vanish,
}

impl Rules {
    /// Checks the rules. A `keep` with which the marks could fill the board becomes [`Keep::All`].
    pub fn new(
        width: usize,
        height: usize,
        line: usize,
        keep: Keep,
        vanish: Vanish,
    ) -> Result<Self, Error> {
        Ok(Self::checked(width, height, line, MarkLimit::EachSide(keep), vanish)?)
    }

    /// Rules under which the board holds at most `total` marks, and the oldest vanishes whoever
    /// owns it.
    ///
    /// An even total is the same game as keeping half of it a side, and a total that fills the
    /// board is [`Keep::All`]. Under an odd total, each move removes a mark of the opponent.
    pub fn with_total(
        width: usize,
        height: usize,
        line: usize,
        total: usize,
        vanish: Vanish,
    ) -> Result<Self, Error> {
        Ok(Self::checked(width, height, line, MarkLimit::Total(total), vanish)?)
    }

    pub(crate) fn checked(
        width: usize,
        height: usize,
        line: usize,
        limit: MarkLimit,
        vanish: Vanish,
    ) -> Result<Self> {
        let cells = width.saturating_mul(height);
        if !(1..=64).contains(&cells) {
            return Err(Cause::BoardSize { width, height }.into());
        }
        if !(1..=255).contains(&line) {
            return Err(Cause::LineLength { line }.into());
        }
        let window = limit.window(cells)?;
        Ok(Self { board: Arc::new(Board::new(width, height, line)), line, window, vanish })
    }

    /// The limit on marks, as a total only where no keep says the same.
    pub(crate) fn mark_limit(&self) -> MarkLimit {
        self.keep_total().map_or(MarkLimit::EachSide(self.keep()), MarkLimit::Total)
    }

    /// The same board and line, with marks that stay.
    pub(crate) fn without_vanishing(&self) -> Self {
        Self { window: None, ..self.clone() }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.board.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.board.height
    }

    /// The number of cells.
    pub fn cells(&self) -> usize {
        self.width() * self.height()
    }

    /// How many marks in a row win.
    pub fn line(&self) -> usize {
        self.line
    }

    /// How many marks each side keeps. Under an odd total, this is the most that a side holds.
    pub fn keep(&self) -> Keep {
        self.window.map_or(Keep::All, |window| Keep::Marks(window.div_ceil(2)))
    }

    /// The limit on the marks of both sides together, if it is odd.
    ///
    /// Every other game is fully described by [`Rules::keep`].
    pub fn keep_total(&self) -> Option<usize> {
        self.window.filter(|window| window % 2 == 1)
    }

    /// When the oldest mark vanishes. It has no effect under [`Keep::All`].
    pub fn vanish(&self) -> Vanish {
        self.vanish
    }

    /// The number of marks in a full position, or `None` where no mark vanishes.
    #[inline(always)]
    pub(crate) fn window(&self) -> Option<usize> {
        self.window
    }

    /// Whether the order in which the marks were made is part of a position.
    #[inline(always)]
    pub(crate) fn marks_have_ages(&self) -> bool {
        self.window.is_some()
    }

    /// Whether play can come back to a position, and so go on for ever.
    #[inline(always)]
    pub(crate) fn positions_can_repeat(&self) -> bool {
        self.window.is_some()
    }

    /// Whether every mark stays, so that a taken cell is taken for good and the board fills up.
    #[inline(always)]
    pub(crate) fn marks_only_accumulate(&self) -> bool {
        self.window.is_none()
    }

    /// Whether a move removes a mark of the side that makes it, and not one of the opponent.
    #[inline(always)]
    pub(crate) fn vanishing_mark_is_the_movers(&self) -> bool {
        self.window.is_some_and(|window| window % 2 == 0)
    }

    /// Whether a move may take the cell of the mark that it removes.
    #[inline(always)]
    pub(crate) fn vanishing_cell_is_playable(&self) -> bool {
        self.vanish == Vanish::BeforePlace
    }

    /// Whether the mark that a move would remove can be part of the line that the move makes.
    #[inline(always)]
    pub(crate) fn vanishing_mark_completes_lines(&self) -> bool {
        self.winning_move_removes_nothing() && self.vanishing_mark_is_the_movers()
    }

    /// Whether a move that makes a line leaves the oldest mark on the board.
    #[inline(always)]
    pub(crate) fn winning_move_removes_nothing(&self) -> bool {
        self.vanish == Vanish::AfterCheck
    }

    /// Whether no line can ever be made, because none fits the board or no side holds enough marks.
    pub fn is_lineless(&self) -> bool {
        let most_held = match self.keep() {
            Keep::Marks(marks) => marks + usize::from(self.vanishing_mark_completes_lines()),
            Keep::All => self.cells().div_ceil(2),
        };
        self.board.lines.is_empty() || self.line > most_held
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::new(3, 3, 3, Keep::Marks(3), Vanish::AfterPlace).expect("Arrange Line is valid")
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        let identity = |rules: &Self| {
            let vanish = rules.window().map(|_| rules.vanish);
            (rules.width(), rules.height(), rules.line, rules.window, vanish)
        };
        identity(self) == identity(other)
    }
}

impl Eq for Rules {}

/// Prints as `3x3, line 3, keep 3, after-place`, with `keep-total 7` for an odd total.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}, line {}, {}", self.width(), self.height(), self.line, self.mark_limit())?;
        match self.window {
            Some(_) => write!(f, ", {}", self.vanish),
            None => Ok(()),
        }
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn total(marks: usize, vanish: Vanish) -> Rules {
        Rules::with_total(3, 3, 3, marks, vanish).unwrap()
    }

    #[test]
    fn only_an_odd_total_below_the_cells_is_a_game_of_its_own() {
        let vanish = Vanish::AfterPlace;
        assert_eq!(total(6, vanish), Rules::default());
        assert_eq!(total(9, vanish).keep(), Keep::All);
        assert_eq!(total(5, vanish).keep(), Keep::Marks(3));
        assert_ne!(total(5, vanish), Rules::default());
        assert_eq!(total(5, vanish).to_string(), "3x3, line 3, keep-total 5, after-place");
        assert!(Rules::with_total(3, 3, 3, 0, vanish).is_err());
        assert!(Rules::with_total(8, 8, 4, 21, vanish).is_err());
    }

    #[test]
    fn a_game_is_lineless_if_no_side_holds_enough_marks_at_the_check() {
        assert!(total(4, Vanish::AfterPlace).is_lineless());
        assert!(!total(4, Vanish::AfterCheck).is_lineless());
        assert!(total(3, Vanish::AfterCheck).is_lineless());
        assert!(!total(5, Vanish::AfterPlace).is_lineless());
    }
}
