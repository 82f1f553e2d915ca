//! The planner as an oracle, for a job that asks about many games one after another.

use super::{Certainty, Planner, Question};
use crate::analysis::{Assessment, Choice, MoveVerdict, Oracle};
use crate::control::Control;
use crate::game::{Bounds, Game};
use crate::platform::clock::Deadline;
use crate::problem::Result;

/// Chooses the engine anew for each question.
struct Planned<'a> {
    planner: &'a Planner,
    control: &'a dyn Control,
}

impl Planner {
    /// Solves the table first, if exact answers are promised.
    pub fn oracle<'a>(&'a self, control: &'a dyn Control) -> Result<Box<dyn Oracle + 'a>> {
        self.solve_if_promised(control)?;
        Ok(match self.tables.lasting().filter(|_| self.promises_exact()) {
            Some(table) => Box::new(self.analyst(table, control)),
            None => Box::new(Planned { planner: self, control }),
        })
    }
}

impl Planned<'_> {
    fn ask<T>(
        &self,
        deadline: Deadline,
        certainty: fn(&T) -> Certainty,
        answer: impl Fn(&dyn Oracle, Deadline) -> Result<T>,
    ) -> Result<T> {
        let question = Question::new(deadline, certainty);
        self.planner.ask(question, self.control, |it| answer(it.oracle(), it.deadline))
    }
}

impl Oracle for Planned<'_> {
    fn bounds(&self, game: &Game, deadline: Deadline) -> Result<Bounds> {
        let certainty = |bounds: &Bounds| Certainty::of([bounds.verdict()]);
        self.ask(deadline, certainty, |oracle, end| oracle.bounds(game, end))
    }

    fn move_verdicts(&self, game: &Game, deadline: Deadline) -> Result<Vec<MoveVerdict>> {
        let certainty = |moves: &Vec<_>| Certainty::of_moves(moves);
        self.ask(deadline, certainty, |oracle, end| oracle.move_verdicts(game, end))
    }

    fn assess(&self, game: &Game, deadline: Deadline) -> Result<Assessment> {
        self.ask(deadline, Certainty::of_assessment, |oracle, end| oracle.assess(game, end))
    }

    fn best_move(
        &self,
        game: &Game,
        variety: Option<u64>,
        deadline: Deadline,
    ) -> Result<Option<Choice>> {
        self.ask(deadline, Certainty::of_choice, |oracle, end| oracle.best_move(game, variety, end))
    }

    fn alternatives(&self, game: &Game, deadline: Deadline) -> Result<Vec<Vec<MoveVerdict>>> {
        let certainty = |plies: &Vec<Vec<_>>| Certainty::of_moves(&plies.concat());
        self.ask(deadline, certainty, |oracle, end| oracle.alternatives(game, end))
    }
}
