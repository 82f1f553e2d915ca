//! A strategy in sentences. The text, the Markdown and the picture all use these.

use super::{Branch, Gap, Next, PlannedMove, Reason, Step, Strategy};
use crate::game::{Cell, CellSet, Ending, Mirror, Outcome, Side};
use crate::notation::CellNames;
use crate::teaching::words::{self, list};

/// A longer way to a step is not spelt out.
const LONGEST_PATH_SHOWN: usize = 8;
const MOST_LINES_SHOWN: usize = 3;

pub(crate) struct English<'a> {
    pub strategy: &'a Strategy,
    pub names: CellNames,
}

impl English<'_> {
    /// What the colours in the picture of a step mean.
    pub const COLOURS: &'static str = "Each board shows a move of the winner in yellow, \
        and in green the cells on which it threatens a line.";

    /// Who wins, in one sentence.
    pub fn headline(&self) -> String {
        let Strategy { game, verdict, .. } = self.strategy;
        let turn = game.position().turn();
        let claim = words::verdict(*verdict, turn);
        match (game.ending(), self.strategy.attacker()) {
            (Some(Ending::Line), _) => format!("The game is over: {claim}."),
            (Some(_), _) => "The game is over, and is a draw.".to_owned(),
            (None, Some(attacker)) => format!("{claim}, whatever {} does.", attacker.other()),
            (None, None) if verdict.outcome().is_some() => {
                "The game is a draw under best play.".to_owned()
            }
            (None, None) => "The search did not settle who wins in the time allowed.".to_owned(),
        }
    }

    /// How to read the plan and what it lacks, or which moves hold a draw.
    pub fn introduction(&self) -> Vec<String> {
        let plan = &self.strategy.plan;
        let Some(attacker) = self.strategy.attacker() else { return self.drawn_moves() };
        if self.strategy.game.ending().is_some() {
            return Vec::new();
        }
        if plan.steps.is_empty() {
            return vec!["The time ran out before the search gave a move.".to_owned()];
        }
        let defender = attacker.other();
        let mut sentences = vec![format!(
            "Start at step 1. If {defender} makes a move that is not named, {attacker} makes a line at once."
        )];
        let lacks = |gap| match plan.missing(gap) {
            0 => None,
            1 => Some("1 reply is".to_owned()),
            several => Some(format!("{several} replies are")),
        };
        let steps = words::counted(plan.steps.len() as u64, "step");
        let cut = |replies| format!("The plan is cut at {steps}, so {replies} left unanswered.");
        let late = |replies| format!("The time ran out, so {replies} left unanswered.");
        sentences.extend(lacks(Gap::Size).map(cut));
        sentences.extend(lacks(Gap::Time).map(late));
        sentences
    }

    /// `Step 2, after X2 O1`.
    pub fn heading(&self, index: usize) -> String {
        let step = &self.strategy.plan.steps[index];
        let number = index + 1;
        let Some((parent, &reply)) = step.parent.zip(step.path.last()) else {
            return format!("Step {number}");
        };
        let after = if step.is_shared { "for example after" } else { "after" };
        if step.path.len() > LONGEST_PATH_SHOWN {
            let reply = self.mark(self.attacker().other(), reply);
            return format!("Step {number}, {after} {reply} in step {}", parent + 1);
        }
        let first = self.strategy.game.position().turn();
        format!("Step {number}, {after} {}", words::moves(&step.path, first, self.names))
    }

    /// A line for each move of the attacker, and one for each way to meet the replies.
    pub fn lines(&self, step: &Step) -> Vec<String> {
        let moves = step.moves.iter().map(|planned| self.planned_move(planned));
        moves.chain(step.branches.iter().map(|branch| self.branch(branch))).collect()
    }

    fn planned_move(&self, planned: &PlannedMove) -> String {
        let attacker = self.attacker();
        let mut clauses = Vec::new();
        let mut asides = String::new();
        for reason in &planned.reasons {
            match reason {
                Reason::FadingThreat { .. } => asides += &format!(" {}.", self.reason(reason)),
                _ => clauses.push(self.reason(reason)),
            }
        }
        let play = self.mark(attacker, planned.cell);
        let mut line = format!("{play} {}.{asides}", clauses.join(" and "));
        if let Some(reply) = planned.forced_reply {
            line += &format!(" {} is forced.", self.mark(attacker.other(), reply));
        }
        line
    }

    fn reason(&self, reason: &Reason) -> String {
        let defender = self.attacker().other();
        let name = |cell: &Cell| self.names.name(*cell);
        let line = |cells: &CellSet| self.names.join(&Vec::from_iter(*cells), "-");
        match reason {
            Reason::Line(cells) => format!("makes the line {}", line(cells)),
            Reason::Block => format!("blocks {defender}'s line"),
            Reason::Threat(cells) => {
                let names: Vec<_> = cells.iter().map(|cell| name(&cell)).collect();
                let names = list(&names, "and");
                match cells.has_several() {
                    true => format!("threatens {names}, and {defender} can block only one"),
                    false => format!("threatens {names}"),
                }
            }
            Reason::Unblockable(cell) => format!(
                "threatens {}, which {defender} cannot block: {} vanishes too late",
                name(cell),
                self.mark(defender, *cell)
            ),
            Reason::Builds(lines) => {
                let lines = match &lines[..] {
                    [only] => format!("the open line {}", line(only)),
                    _ if lines.len() > MOST_LINES_SHOWN => format!("{} open lines", lines.len()),
                    _ => {
                        let named: Vec<_> = lines.iter().map(line).collect();
                        format!("the open lines {}", list(&named, "and"))
                    }
                };
                format!("builds on {lines}")
            }
            Reason::Waits(Some((owner, cell))) => {
                format!("waits for {} to vanish", self.mark(*owner, *cell))
            }
            Reason::Waits(None) => "waits, with no threat".to_owned(),
            Reason::FadingThreat { cell, mark } => {
                let mark = self.mark(defender, *mark);
                format!("{defender} cannot win at {}, as {mark} vanishes first", name(cell))
            }
        }
    }

    fn branch(&self, branch: &Branch) -> String {
        let attacker = self.attacker();
        let mut replies = self.marks(attacker.other(), branch.replies, "or");
        if !branch.mirror_images.is_empty() {
            let images = self.marks(attacker.other(), branch.mirror_images, "or");
            replies += &format!(" (or, mirrored, {images})");
        }
        let answer = match branch.next {
            Next::Step { index, mirror: None } => format!("go to step {}", index + 1),
            Next::Step { index, mirror: Some(mirror) } => {
                format!("{} and go to step {}", instruction(mirror), index + 1)
            }
            Next::Line(cell) => format!("{} makes a line", self.mark(attacker, cell)),
            Next::Missing { within, .. } => {
                format!("{attacker} wins within {} (not shown)", words::plies(within))
            }
        };
        format!("If {replies}, {answer}.")
    }

    fn drawn_moves(&self) -> Vec<String> {
        let Strategy { game, moves, .. } = self.strategy;
        let side = game.position().turn();
        let with_outcome = |outcome| moves.iter().filter(move |m| m.verdict.outcome() == outcome);
        let holding: CellSet = with_outcome(Some(Outcome::Draw)).map(|m| m.cell).collect();
        let unknown: CellSet = with_outcome(None).map(|m| m.cell).collect();
        let mut sentences = Vec::new();
        if !holding.is_empty() {
            let cells = self.marks(side, holding, "or");
            sentences.push(match holding.len() == moves.len() {
                true => format!("Every move holds the draw: {cells}."),
                false => format!("{side} holds the draw with {cells}."),
            });
        }
        if !unknown.is_empty() {
            let cells = self.marks(side, unknown, "and");
            sentences.push(format!("The time ran out before the search settled {cells}."));
        }
        for losing in with_outcome(Some(Outcome::Loss)) {
            let play = self.mark(side, losing.cell);
            let answer = losing.refutation.map(|cell| self.mark(side.other(), cell));
            let answer = answer.map(|mark| format!(" to {mark}")).unwrap_or_default();
            let verdict = words::verdict(losing.verdict, side);
            sentences.push(format!("{play} loses{answer}: {verdict}."));
        }
        sentences
    }

    /// Only a game with an attacker has steps to put into words.
    fn attacker(&self) -> Side {
        self.strategy.attacker().expect("a plan has an attacker")
    }

    fn mark(&self, side: Side, cell: Cell) -> String {
        words::moves(&[cell], side, self.names)
    }

    fn marks(&self, side: Side, cells: CellSet, conjunction: &str) -> String {
        list(&cells.iter().map(|cell| self.mark(side, cell)).collect::<Vec<_>>(), conjunction)
    }
}

fn instruction(mirror: Mirror) -> &'static str {
    match mirror {
        Mirror::LeftRight => "mirror left and right",
        Mirror::TopBottom => "mirror top and bottom",
        Mirror::HalfTurn => "turn the board half round",
        Mirror::Clockwise => "turn the board a quarter clockwise",
        Mirror::Anticlockwise => "turn the board a quarter anticlockwise",
        Mirror::FallingDiagonal => "mirror in the diagonal from the top left",
        Mirror::RisingDiagonal => "mirror in the diagonal from the bottom left",
    }
}
