//! `play`: a game against the computer in the terminal.

use std::io::{self, BufRead, Read, Write};

use anyhow::{Result, ensure};
use arrange_line::{Analyst, Cell, Game, IllegalMove, Level, Numbering, Side};

use super::args::{LimitArgs, PositionArgs};
use super::output::{bold, to_stdout};
use super::{Context, Status, board, words};

/// Play against the computer in the terminal
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  arrange-line play
  arrange-line play --as o --level good --seed 7
  arrange-line play --board 4x4 --line 4 --keep 4")]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Your side
    #[arg(long = "as", value_name = "x|o", default_value = "x")]
    side: Side,
    /// easy sees 1 ply ahead, good 4, and perfect all
    #[arg(long, default_value_t)]
    level: Level,
    /// Makes the random choices of easy and good repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    limits: LimitArgs,
}

const HELP: &str = "Type a cell, or hint, undo or quit.";
const MOST_LINE_BYTES: u64 = 200;

pub fn run(args: Args, context: &Context) -> Result<Status> {
    ensure!(!context.is_json(), "play has no JSON; `analyze --json` gives the recommended move");
    let (subject, numbering) = (context.subject()?, context.numbering());
    let game = args.position.setup(numbering).game(&subject.rules, args.limits.limits())?;
    let table = subject.into_table()?;
    let (analyst, seed) = (context.analyst(&table), args.seed.unwrap_or_else(|| fastrand::u64(..)));
    to_stdout(&format!(
        "Rules: {}\nYou are {}, and the computer is {}. {HELP}",
        game.rules(),
        args.side,
        args.level
    ))?;

    let mut session =
        Session { analyst, numbering, given_plies: game.moves().len(), game, side: args.side };
    while session.game.ending().is_none() {
        if session.game.position().turn() == args.side {
            session.show_board()?;
            if !session.take_turn()? {
                break;
            }
        } else if let Some(cell) = analyst.choose(&session.game, args.level, seed)? {
            session.game.play(cell)?;
            to_stdout(&format!("\n{} plays {}.", args.side.other(), numbering.number(cell)))?;
        }
    }
    session.finish()?;
    Ok(Status::Done)
}

struct Session<'a> {
    analyst: Analyst<'a>,
    numbering: Numbering,
    game: Game,
    /// The moves from the command line, which cannot be undone.
    given_plies: usize,
    side: Side,
}

impl Session<'_> {
    fn show_board(&self) -> Result<()> {
        to_stdout(&format!("\n{}", board::draw(&self.game, &[], self.numbering)))
    }

    /// Asks until the player moves or undoes. False means that the player has left.
    fn take_turn(&mut self) -> Result<bool> {
        loop {
            let Some(line) = prompt(self.side)? else { return Ok(false) };
            let reply = match line.trim().to_lowercase().as_str() {
                "quit" | "q" | "exit" => return Ok(false),
                "hint" => self.hint()?,
                "undo" | "u" if self.undo() => return Ok(true),
                "undo" | "u" => "You have no move to take back.".to_owned(),
                "" | "help" | "?" => HELP.to_owned(),
                text => match self.play(text) {
                    Ok(()) => return Ok(true),
                    Err(why) => format!("Try again: {why}. {HELP}"),
                },
            };
            to_stdout(&reply)?;
        }
    }

    fn play(&mut self, text: &str) -> Result<(), String> {
        // From 15 columns on, `o1` is a square.
        let unlabelled =
            text.strip_prefix(self.side.name()).filter(|_| self.game.rules().width() < 15);
        let text = unlabelled.unwrap_or(text);
        // The comma keeps `10` from being read as the two cells 1 and 0.
        let text = &format!("{text},");
        let cells =
            self.numbering.cells(self.game.rules(), text).map_err(|error| error.to_string())?;
        let [cell]: [Cell; 1] = cells.try_into().map_err(|_| "one cell at a time".to_owned())?;
        self.game.play(cell).map_err(|illegal| match illegal {
            IllegalMove::Taken => format!("cell {} is taken", self.numbering.number(cell)),
            other => other.to_string(),
        })
    }

    fn hint(&self) -> Result<String> {
        let analysis = self.analyst.analyze(&self.game)?;
        let choice = words::any_of(analysis.recommended.as_slice(), self.numbering);
        let values = board::draw(&self.game, &words::verdicts(&analysis), self.numbering);
        Ok(format!("{values}\nHint: play {choice} ({}).", words::value(analysis.value, self.side)))
    }

    /// Takes back the computer's last move and the player's.
    fn undo(&mut self) -> bool {
        let can_undo = self.game.moves().len() >= self.given_plies + 2;
        if can_undo {
            self.game.undo();
            self.game.undo();
        }
        can_undo
    }

    fn finish(&self) -> Result<()> {
        if let Some(ending) = self.game.ending() {
            self.show_board()?;
            to_stdout(&format!("\n{}", bold(&words::ending(&self.game, ending))))?;
        }
        if self.game.moves().is_empty() {
            return Ok(());
        }
        let review = words::review(&self.analyst.review(&self.game)?, self.numbering);
        to_stdout(&format!("\n{review}\nMoves: {}", self.numbering.join(self.game.moves(), " ")))
    }
}

/// The player's next line, or `None` at the end of input.
fn prompt(side: Side) -> Result<Option<String>> {
    write!(io::stdout(), "{side}> ")?;
    io::stdout().flush()?;
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    if input.by_ref().take(MOST_LINE_BYTES).read_until(b'\n', &mut line)? == 0 {
        to_stdout("")?;
        return Ok(None);
    }
    if line.len() as u64 == MOST_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        line.clear();
    }
    Ok(Some(String::from_utf8_lossy(&line).into_owned()))
}
