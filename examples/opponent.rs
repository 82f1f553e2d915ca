//! Prints the perfect reply to a game: `cargo run --example opponent -- 2 1 4 8`.

use arrange_line::{Analyst, Level, Limits, Rules, Setup, Solver};

fn main() -> arrange_line::Result<()> {
    // Solve once and keep the table; threads may share it.
    let table = Solver::new(&Rules::default()).solve()?;

    let moves = std::env::args().skip(1).collect::<Vec<_>>().join(" ");
    let game = Setup::from_moves(&moves).game(table.rules(), Limits::default())?;
    match Analyst::new(&table).choose(&game, Level::Perfect, 0)? {
        Some(cell) => println!("play {}", cell.number()),
        None => println!("the game is over"),
    }
    Ok(())
}
