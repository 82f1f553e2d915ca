//! `play`: a game against the computer in the terminal.

use std::io::{self, BufRead, Read, Write};

use anyhow::{Result, ensure};
use arrange_line::api::{AnalyzeRequest, Choice, ChooseRequest, Engine, GameRequest, Session};
use arrange_line::problem::Problem;
use arrange_line::{Cell, CellNames, Game, Level, Note, Outcome, Side};

use super::args::{EngineArgs, LimitArgs, PositionArgs};
use super::output::{bold, to_stdout};
use super::tables::TablesArg;
use super::{Context, Status, announce, board, review, words};

/// Play against the computer in the terminal
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  arrange-line play
  arrange-line play --as o --level 4 --seed 7
  arrange-line play --board 4x4 --line 4 --keep 4")]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Your side
    #[arg(long = "as", value_name = "x|o", default_value = "x")]
    side: Side,
    /// From 1, a beginner, to 10, which is perfect; or easy, which sees 1 ply ahead, or good, 4
    #[arg(long, default_value_t)]
    level: Level,
    /// Let perfect pick at random among equally good moves
    #[arg(long)]
    vary: bool,
    /// Makes the random choices repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    tables: TablesArg,
}

const HELP: &str = "Type a cell, or hint, undo or quit.";
const MOST_LINE_BYTES: u64 = 200;

pub fn run(args: Args, context: &Context) -> Result<Status> {
    ensure!(!context.is_json(), "play has no JSON; `analyze --json` gives the recommended move");
    // The lower levels see too little to need a table, so their hints and reviews do without one.
    let is_tableless = args.level != Level::Perfect && context.table_path().is_none();
    let engine = match args.engine.engine() {
        Engine::Auto if is_tableless => Engine::Search,
        engine => engine,
    };
    let session = context.session(engine)?.keeping_tables_in(args.tables.folder());
    let start = args.position.request(&args.limits, context.numbering());
    announce::game(&start, session.rules(), context)?;
    let game = start.game(session.rules())?;
    let session = if is_tableless { session } else { session.prepared(&context.progress)? };
    let names = start.setup.cell_names(session.rules());
    let mut request = ChooseRequest::new(start);
    request.level = args.level;
    request.vary = args.vary;
    request.seed = args.seed.unwrap_or(request.seed);
    // A small game is soon settled whole, and a tight limit would only cut that short on a busy machine.
    let analysis_limit = AnalyzeRequest::new(GameRequest::default()).time_limit;
    let default_limit =
        if session.rules().is_small() { analysis_limit } else { request.time_limit };
    request.time_limit = args.engine.time_limit_or(default_limit);
    let level = match args.level {
        named @ (Level::Easy | Level::Good | Level::Perfect) => named.to_string(),
        numbered => format!("at level {numbered} of 10"),
    };
    context.progress.clear();
    to_stdout(&format!(
        "Rules: {}\nYou are {}, and the computer is {level}. {HELP}",
        game.rules(),
        args.side,
    ))?;

    let given_plies = game.moves().len();
    let mut play = Play { session, context, request, game, given_plies, side: args.side, names };
    while play.game.ending().is_none() {
        if play.game.position().turn() != args.side {
            play.take_computers_turn()?;
        } else if !play.take_players_turn()? {
            break;
        }
    }
    play.finish()?;
    Ok(Status::Done)
}

/// One game in the terminal.
struct Play<'a> {
    session: Session,
    context: &'a Context,
    /// How the computer chooses, and the position that the command line gave.
    request: ChooseRequest,
    game: Game,
    /// The moves from the command line, which cannot be undone.
    given_plies: usize,
    side: Side,
    /// Cells have letters from the moment that the player uses one.
    names: CellNames,
}

impl Play<'_> {
    /// The game so far, as a request.
    fn game_request(&self) -> GameRequest {
        self.request.game.continued(&self.game)
    }

    fn show_board(&self) -> Result<()> {
        to_stdout(&format!("\n{}", board::draw(&self.game, &[], self.names)))
    }

    fn take_computers_turn(&mut self) -> Result<()> {
        let mut request = self.request.clone();
        request.game = self.game_request();
        let response = self.session.choose(&request, &self.context.progress)?;
        self.context.progress.clear();
        let choice = response.choice.expect("a game that goes on has a move");
        self.game.play(choice.cell)?;
        let side = self.side.other();
        let is_searched = request.level == Level::Perfect
            && (self.session.engine() == Engine::Search || !choice.is_proven);
        let basis = if is_searched {
            format!(" ({}){}", basis(choice, side), safety(choice))
        } else {
            String::new()
        };
        let cell = self.names.name(choice.cell);
        to_stdout(&format!("\n{side} plays {cell}{basis}."))
    }

    /// Asks until the player moves or undoes. False means that the player has left.
    fn take_players_turn(&mut self) -> Result<bool> {
        self.show_board()?;
        loop {
            let Some(line) = prompt(self.side)? else { return Ok(false) };
            let reply = match line.trim().to_lowercase().as_str() {
                "quit" | "q" | "exit" => return Ok(false),
                "hint" => self.hint()?,
                "undo" | "u" if self.undo() => return Ok(true),
                "undo" | "u" => "You have no move to take back.".to_owned(),
                "" | "help" | "?" => HELP.to_owned(),
                text => match self.read_move(text) {
                    Ok(cell) => {
                        self.game.play(cell)?;
                        return Ok(true);
                    }
                    Err(why) => format!("Try again: {}. {HELP}", why.message(&self.names)),
                },
            };
            to_stdout(&reply)?;
        }
    }

    fn read_move(&mut self, text: &str) -> Result<Cell, Problem> {
        let (rules, numbering) = (self.game.rules(), self.context.numbering());
        let notes = numbering.notes_on_move(rules, text);
        if notes.contains(&Note::Letters) {
            self.names = CellNames::new(rules, numbering, &notes);
        }
        numbering.read_move(&self.game, text)
    }

    fn analysis_request(&self) -> AnalyzeRequest {
        let mut request = AnalyzeRequest::new(self.game_request());
        request.time_limit = self.request.time_limit;
        request
    }

    fn hint(&self) -> Result<String> {
        let response = self.session.analyze(&self.analysis_request(), &self.context.progress)?;
        self.context.progress.clear();
        let assessment = response.assessment.expect("a game has only one order");
        let choice = assessment.recommended.expect("a game that goes on has a move");
        let values = board::draw(&self.game, &assessment.moves, self.names);
        let why = match choice.is_proven && choice.verdict.outcome().is_some() {
            true => words::bounds(choice.bounds, self.side),
            false => basis(choice, self.side),
        };
        let cell = self.names.name(choice.cell);
        Ok(format!("{values}\nHint: play {cell} ({why}){}.", safety(choice)))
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
        let moves = self.session.review(&self.analysis_request(), &self.context.progress)?;
        self.context.progress.clear();
        let review = review::text(&moves, self.names);
        to_stdout(&format!("\n{review}\nMoves: {}", self.names.join(self.game.moves(), " ")))
    }
}

/// Says whether a move that the search chose for `side` rests on a proof or on an estimate.
fn basis(choice: Choice, side: Side) -> String {
    match choice.verdict.outcome() {
        None if choice.is_proven => "proven: no other move avoids a loss".to_owned(),
        _ if choice.is_proven => format!("proven: {}", words::bounds(choice.bounds, side)),
        Some(Outcome::Draw) => "proven not to lose".to_owned(),
        _ => "an estimate, not proven".to_owned(),
    }
}

/// A clause on how long an unknown move is safe.
fn safety(choice: Choice) -> String {
    let clause = |plies| format!(", which is {}", words::safety(plies));
    choice.bounds.safe_for().map(clause).unwrap_or_default()
}

/// The player's next line, or `None` at the end of input.
fn prompt(side: Side) -> Result<Option<String>> {
    write!(io::stdout(), "{side}> ")?;
    io::stdout().flush()?;
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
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
