//! Words a problem in English: its place, its cause's sentence, and its remedy.

use super::cause::capital;
use super::{Cause, Flags, Problem, Remedy, Setting, Spelling};

pub(super) fn message(problem: &Problem, spelling: &dyn Spelling) -> String {
    let remedy = problem.remedy.as_ref().map(|advice| remedy(advice, spelling));
    place(problem) + &cause(&problem.cause, spelling) + &remedy.unwrap_or_default()
}

/// The start of the sentence.
fn place(problem: &Problem) -> String {
    let follows_the_end = matches!(
        problem.cause,
        Cause::AfterWin { .. }
            | Cause::AfterFullBoard { .. }
            | Cause::AfterMaxPlies { .. }
            | Cause::AfterRepetition { .. }
    );
    match (problem.queue, problem.ply) {
        (Some(side), _) => format!("{}'s queue: ", capital(side)),
        (None, Some(ply)) if follows_the_end => format!("ply {ply} comes after "),
        (None, None) if follows_the_end => "the move comes after ".to_owned(),
        (None, Some(ply)) => format!("ply {ply}, "),
        (None, None) => String::new(),
    }
}

fn cause(cause: &Cause, spelling: &dyn Spelling) -> String {
    match (cause, cause.named_setting()) {
        (Cause::InBatch { index, problem }, _) => {
            format!("at index {index}, {}", message(problem, spelling))
        }
        (
            Cause::CellTaken { cell }
            | Cause::CellStillTaken { cell }
            | Cause::SharedCell { cell: Some(cell) },
            _,
        ) => cause.to_string().replace(&cell.to_string(), &spelling.name_cell(*cell)),
        (_, Some(setting)) => {
            cause.to_string().replace(&Flags.spell(setting, None), &spelling.spell(setting, None))
        }
        (_, None) => cause.to_string(),
    }
}

/// The end of the sentence, with the punctuation that joins it to the cause.
fn remedy(remedy: &Remedy, spelling: &dyn Spelling) -> String {
    let name = |setting| spelling.spell(setting, None);
    let set_to = |setting, value| spelling.spell(setting, Some(value));
    match remedy {
        Remedy::CountFromZero => {
            format!("; if your cells count from 0, use {}", name(Setting::ZeroBased))
        }
        Remedy::WritePairs { or_from_zero } => format!(
            "{}; if the numbers are pairs of row and column, put each in brackets, as in (1,2) (3,1)",
            if *or_from_zero {
                self::remedy(&Remedy::CountFromZero, spelling)
            } else {
                String::new()
            },
        ),
        Remedy::SetBoard => format!("; {} sets its size", name(Setting::Board)),
        Remedy::VanishBeforePlace => format!(
            "; if your game removes it first, use {}",
            set_to(Setting::Vanish, "before-place")
        ),
        Remedy::AllowRepetition => format!(
            "; if your game goes on, use a higher {}, or {}",
            name(Setting::Repetition),
            set_to(Setting::Repetition, "never")
        ),
        Remedy::GiveQueues => {
            format!("; give one with {} and {}", name(Setting::X), name(Setting::O))
        }
        Remedy::GiveTurn => format!(", so say who is to move with {}", name(Setting::Turn)),
        Remedy::UseDisk => format!(
            "; with {} or {}, the solve uses the disk",
            set_to(Setting::Out, "FILE"),
            set_to(Setting::Scratch, "DIR")
        ),
        Remedy::UseDiagram { or_disk } => format!(
            "{}; {} is likely to be far cheaper",
            if *or_disk { self::remedy(&Remedy::UseDisk, spelling) } else { String::new() },
            set_to(Setting::Engine, "diagram")
        ),
        Remedy::StoreAsText => "; store it as text".to_owned(),
        Remedy::NameColumns => format!(
            "; say what the columns hold, as in {} or {}, with {} if the first row is data",
            set_to(Setting::Column, "moves=2"),
            set_to(Setting::Column, "grid=1-9"),
            name(Setting::NoHeader)
        ),
        Remedy::TryColumns { columns, no_header: false } => {
            format!("; to read the file as it is, try {}", set_to(Setting::Column, columns))
        }
        Remedy::TryColumns { columns, no_header: true } => format!(
            "; if the first row is data, try {} {}",
            name(Setting::NoHeader),
            set_to(Setting::Column, columns)
        ),
        Remedy::IgnoreRepetition => {
            format!("; {} gives the values without it", set_to(Setting::Repetition, "never"))
        }
    }
}
