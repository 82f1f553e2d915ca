//! What a row says about its position, and whether that is so.

use super::finding::PlayedMove;
use super::input::{Role, RowCells, RowResult, is_no_value, keyword};
use crate::analysis::Grade;
use crate::game::{Bounds, Cell, Outcome, Rules, Side, Value};
use crate::notation::{Numbering, excerpt, whole_number};

pub(super) enum RowClaim {
    Result(Outcome),
    /// `None` is a draw.
    Winner(Option<Side>),
    Plies(u32),
    /// Each of these cells is optimal. Others may be too.
    Best(Vec<Cell>),
}

impl RowClaim {
    pub fn all_in(row: &RowCells, rules: &Rules, numbering: Numbering) -> RowResult<Vec<Self>> {
        let word = |role| row.get(role).map(keyword).filter(|text| !text.is_empty());
        // `none` and the like are no claim in `plies` and `best`. Elsewhere they may mean a draw.
        let numbers = |role| word(role).filter(|text| !is_no_value(text));
        let mut claims = Vec::new();
        claims.extend(word(Role::Result).map(|text| Self::result(&text)).transpose()?);
        claims.extend(word(Role::Winner).map(|text| Self::winner(&text)).transpose()?);
        claims.extend(numbers(Role::Plies).map(|text| Self::plies(&text)).transpose()?);
        if let Some(text) = numbers(Role::Best) {
            let cells = numbering.read_cells(rules, &text).map_err(|why| format!("best: {why}"))?;
            claims.extend((!cells.is_empty()).then_some(Self::Best(cells)));
        }
        Ok(claims)
    }

    fn result(text: &str) -> RowResult<Self> {
        let outcome = if text == "lose" { Ok(Outcome::Loss) } else { text.parse() };
        let claim = outcome.map(Self::Result).or_else(|_| Self::winner(text));
        claim.map_err(|_| format!("result: `{}` is not win, loss, draw, x or o", excerpt(text)))
    }

    fn winner(text: &str) -> RowResult<Self> {
        let side = (text != "draw").then(|| text.parse()).transpose();
        side.map(Self::Winner)
            .map_err(|_| format!("winner: `{}` is not x, o or draw", excerpt(text)))
    }

    fn plies(text: &str) -> RowResult<Self> {
        let count = whole_number(text).as_deref().unwrap_or(text).parse();
        count.map(Self::Plies).map_err(|_| format!("plies: `{}` is not a count", excerpt(text)))
    }

    /// The cells that must be compared with the other moves to test this claim.
    pub fn cells(&self) -> &[Cell] {
        if let Self::Best(cells) = self { cells } else { &[] }
    }

    /// `None` if too little is known to tell. `compared` has each of the claim's [cells](Self::cells).
    pub fn holds(&self, turn: Side, bounds: Bounds, compared: &[PlayedMove]) -> Option<bool> {
        // Bounds refute what lies outside them, and confirm only what is the one thing left.
        let is_outcome = |outcome| match bounds.allows_outcome(outcome) {
            true => bounds.verdict().outcome().map(|_| true),
            false => Some(false),
        };
        match *self {
            Self::Result(outcome) => is_outcome(outcome),
            Self::Winner(None) => is_outcome(Outcome::Draw),
            Self::Winner(Some(side)) => {
                is_outcome(if side == turn { Outcome::Win } else { Outcome::Loss })
            }
            Self::Plies(plies) => match bounds.allows(Value::decided_in(plies)) {
                true => bounds.verdict().value().map(|_| true),
                false => Some(false),
            },
            Self::Best(_) => {
                let worst = self.worst_cell(compared)?;
                let is_illegal = worst.verdict.is_none();
                if is_illegal { Some(false) } else { Some(worst.grade? == Grade::Best) }
            }
        }
    }

    /// The claimed cell that is furthest from being optimal.
    pub fn worst_cell(&self, compared: &[PlayedMove]) -> Option<PlayedMove> {
        let claimed = compared.iter().filter(|played| self.cells().contains(&played.cell));
        claimed.rev().max_by_key(|played| played.badness()).copied()
    }

    /// Such as `result win` or `best 1 3`.
    pub fn describe(&self, numbering: Numbering) -> String {
        match self {
            Self::Result(outcome) => format!("result {outcome}"),
            Self::Winner(winner) => format!("winner {}", winner.map_or("draw", Side::name)),
            Self::Plies(plies) => format!("plies {plies}"),
            Self::Best(cells) => format!("best {}", numbering.join(cells, " ")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Value::{Draw, Loss, Win};
    use crate::testing::between;

    #[test]
    fn a_bound_refutes_a_distance_but_never_confirms_one() {
        let holds = |plies, bounds| RowClaim::Plies(plies).holds(Side::X, bounds, &[]);
        let won = between(Win(9), Win(5));
        assert_eq!(
            [11, 9, 5, 3].map(|plies| holds(plies, won)),
            [Some(false), None, None, Some(false)]
        );
        assert_eq!(holds(9, Bounds::undecided_for(8)), None);
        assert_eq!(holds(8, Bounds::undecided_for(8)), Some(false));
        assert_eq!(holds(9, Win(9).into()), Some(true));
        assert_eq!(holds(9, Draw.into()), Some(false));
    }

    #[test]
    fn unknown_is_no_draw() {
        for claim in [RowClaim::Result(Outcome::Draw), RowClaim::Winner(None)] {
            assert_eq!(claim.holds(Side::X, Bounds::undecided_for(8), &[]), None);
            assert_eq!(claim.holds(Side::X, between(Draw, Win(9)), &[]), None);
            assert_eq!(claim.holds(Side::X, between(Loss(4), Loss(8)), &[]), Some(false));
        }
    }
}
