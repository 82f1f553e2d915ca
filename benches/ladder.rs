//! `cargo bench --bench ladder` measures each level against the one below, and its slowest move.

use std::time::{Duration, Instant};

use arrange_line::api::{ChooseRequest, CompareRequest, GameRequest, Options, RulesRequest};
use arrange_line::api::{Session, compare};
use arrange_line::problem::Problem;
use arrange_line::{Game, Keep, Level, Limits, Rules, Side, Vanish};

/// The board, the line, which is also the keep, and the number of games.
const MATCHES: [(&str, usize, u32); 3] = [("3x3", 3, 2000), ("4x4", 4, 200), ("5x5", 4, 200)];
/// The rules whose moves are timed. Without a keep, a side has just the marks for a line.
const KEEPS: [(Option<Keep>, Vanish); 4] = [
    (None, Vanish::AfterPlace),
    (None, Vanish::BeforePlace),
    (Some(Keep::Marks(10)), Vanish::AfterCheck),
    (Some(Keep::All), Vanish::AfterPlace),
];

fn main() -> Result<(), Problem> {
    // `cargo test --all-targets` runs this too, without the flag and without optimisation.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    println!("| Level | 3×3 | 4×4 | 5×5 | Slowest move on 8×8 |\n|--:|--:|--:|--:|--:|");
    for number in 1..=10 {
        let mut cells = vec![number.to_string()];
        for game in MATCHES {
            cells.push(if number > 1 { score(number, game)? } else { String::new() });
        }
        let slowest = (number < 10).then(|| slowest_move(level(number))).transpose()?;
        cells.push(slowest.map(|time| format!("{} ms", time.as_millis() + 1)).unwrap_or_default());
        println!("| {} |", cells.join(" | "));
    }
    Ok(())
}

fn level(number: u32) -> Level {
    number.to_string().parse().expect("it is on the ladder")
}

fn score(number: u32, (board, line, games): (&str, usize, u32)) -> Result<String, Problem> {
    let mut rules = RulesRequest::default();
    (rules.board, rules.line, rules.keep) =
        (board.parse().ok(), Some(line), Some(Keep::Marks(line)));
    let mut request = CompareRequest::new(vec![rules]);
    (request.levels, request.games) = ([level(number), level(number - 1)], games);
    let findings = compare(&request, &())?.rows.remove(0).findings?;
    Ok(findings.play.score().expect("there were games").to_string())
}

/// Lets the level play itself with each line from 3 to 8.
fn slowest_move(level: Level) -> Result<Duration, Problem> {
    let mut slowest = Duration::ZERO;
    for line in 3..=8 {
        for (keep, vanish) in KEEPS {
            let rules = Rules::new(8, 8, line, keep.unwrap_or(Keep::Marks(line)), vanish)?;
            let session = Session::new(&rules, Options::default());
            let mut game = Game::new(&rules, Limits::default(), Side::X);
            while game.ending().is_none() && game.moves().len() < 64 {
                let mut request = ChooseRequest::new(GameRequest::default().continued(&game));
                (request.level, request.seed) = (level, 0);
                let started = Instant::now();
                let choice = session.choose(&request, &())?.choice.expect("the game goes on");
                slowest = slowest.max(started.elapsed());
                game.play(choice.cell).expect("a choice is legal");
            }
        }
    }
    Ok(slowest)
}
