//! `--expect`, and the exit status of a command that values a position.

use arrange_line::api::AnalyzeResponse;
use arrange_line::{Side, Verdict};
use clap::{Args, ValueEnum};

use super::{Status, output, signals, words};

#[derive(Args)]
pub struct Expectation {
    /// Exit with status 1 unless this is who wins
    #[arg(long, ignore_case = true, value_name = "WINNER")]
    expect: Option<Winner>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Winner {
    X,
    O,
    Draw,
}

impl Expectation {
    /// Tests the outcome of the position, or of each order of a grid.
    pub fn status(&self, response: &AnalyzeResponse) -> Status {
        if signals::was_interrupted() {
            output::to_stderr("interrupted; the answer is what was proved by then");
            return Status::Interrupted;
        }
        let verdicts = response.verdicts();
        let unless_failed =
            if verdicts.contains(&Verdict::Unknown) { Status::Unsettled } else { Status::Done };
        let expected = match self.expect {
            None => return unless_failed,
            Some(Winner::X) => Some(Side::X),
            Some(Winner::O) => Some(Side::O),
            Some(Winner::Draw) => None,
        };
        let turn = response.game.position().turn();
        let outcomes = verdicts.iter().filter_map(|verdict| verdict.outcome());
        let winners: Vec<_> = outcomes.map(|outcome| outcome.winner(turn)).collect();
        if winners.iter().all(|&winner| winner == expected) {
            return unless_failed;
        }
        let found = match winners.iter().all(|&winner| winner == winners[0]) {
            true => words::result(winners[0]),
            false => "that it depends on the ages".to_owned(),
        };
        output::to_stderr(&format!("expected {}, but found {found}", words::result(expected)));
        Status::Failed
    }
}
