//! `solve`: every position of a game, its census, and its table.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use arrange_line::{
    ByteSize, Census, Control, Count, Error, Game, Kernel, Limits, Plan, Reachable, Rules, Side,
    Solver, Table,
};
use clap::ValueEnum;
use serde_json::{Value as Json, json};

use super::args::real_file;
use super::{Context, Status, analyze, signals, words};
use crate::json;

/// Solve every position, print the census, and save the table
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  arrange-line solve --out 3x3.table
  arrange-line solve --board 5x5 --line 4 --keep 4 --out 5x5.table
  arrange-line solve --board 6x6 --line 4 --keep 4 --dry-run

If a solve with --out is stopped, the same command resumes from FILE.checkpoint.")]
pub struct Args {
    /// Save the table
    #[arg(long, value_name = "FILE", conflicts_with = "table", value_parser = real_file())]
    out: Option<PathBuf>,
    /// Count what play can reach, even on a large game
    #[arg(long)]
    reachable: bool,
    /// Only print the positions, the memory and the file's likely size
    #[arg(long)]
    dry_run: bool,
    /// Time between checkpoints; 0 is after every pass [default: as often as 10% of the time allows]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    checkpoint_every: Option<Duration>,
    /// The vector instructions to use; the table is the same with all
    #[arg(long, value_enum, default_value_t = KernelArg::Auto)]
    kernel: KernelArg,
}

#[derive(Clone, Copy, ValueEnum)]
enum KernelArg {
    Auto,
    Avx2,
    Portable,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("write a number of seconds, 0 or more")
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    let (subject, numbering) = (context.subject()?, context.numbering());
    let rules = subject.rules.clone();
    let mut solver = context.solver(&rules).kernel(match args.kernel {
        KernelArg::Auto => Kernel::Auto,
        KernelArg::Avx2 => Kernel::Avx2,
        KernelArg::Portable => Kernel::Portable,
    });
    if let Some(interval) = args.checkpoint_every {
        solver = solver.checkpoint_every(interval);
    }
    if args.dry_run {
        let plan = solver.plan();
        context.print(|| plan_json(&rules, plan), || plan_text(&rules, plan))?;
        return Ok(Status::Done);
    }
    let table = match &args.out {
        Some(path) => solve_to_file(&solver, &rules, path, context)?,
        None if subject.is_saved() => subject.into_table()?,
        None => solver.solve()?,
    };

    let game = Game::new(&rules, Limits::default(), Side::X);
    let analysis = context.analyst(&table).analyze(&game)?;
    let reachable = (args.reachable || rules.is_small())
        .then(|| table.reachable(&context.progress))
        .transpose()?;
    let longest = table
        .longest_win()?
        .map(|position| table.value(&position).map(|value| (position, value)))
        .transpose()?;
    let saved = args.out.map(|path| path.metadata().map(|file| (path, file.len()))).transpose()?;
    let as_json = || {
        let mut object = json::analysis(&game, &analysis, numbering);
        object["full_positions"] = table.full_positions().map(census_json).into();
        object["full_positions_by_plies"] = table.full_positions().map(by_plies).into();
        object["reachable"] = reachable.as_ref().map(reachable_json).into();
        object["longest_win"] = longest.map_or(Json::Null, |(position, value)| {
            let mut example = json::position(&position, numbering);
            example["plies"] = value.plies().into();
            example
        });
        object
    };
    let as_text = || {
        let longest = longest.map(|(position, value)| {
            let among =
                if table.full_positions().is_some() { " among the full positions" } else { "" };
            format!(
                "A longest win{among}: {} from {}",
                words::value(value, position.turn()),
                numbering.flags(&position)
            )
        });
        words::paragraphs([
            Some(analyze::text(&game, &analysis, numbering)),
            table.full_positions().map(full_text),
            reachable.as_ref().map(reachable_text),
            longest,
            saved.map(|(path, bytes)| format!("Saved {} ({}).", path.display(), ByteSize(bytes))),
        ])
    };
    context.print(as_json, as_text)?;
    Ok(Status::Done)
}

fn solve_to_file(solver: &Solver, rules: &Rules, path: &Path, context: &Context) -> Result<Table> {
    let old_rules =
        path.is_file().then(|| Table::open(path).ok()).flatten().map(|old| old.rules().clone());
    if let Some(old) = old_rules.filter(|old| old != rules) {
        context.progress.note(&format!("this replaces {}, a table of {old}", path.display()));
    }
    let solved = signals::tidily(|| solver.solve_to_file(path));
    if matches!(solved, Err(Error::Cancelled)) {
        context
            .progress
            .note("The same command goes on from the last checkpoint, if there is one.");
    }
    Ok(solved?)
}

fn by_plies(census: &Census) -> Json {
    census.by_plies().map(|(plies, count)| (plies.to_string(), count)).collect()
}

fn census_json(census: &Census) -> Json {
    json!({"win": census.wins(), "loss": census.losses(), "draw": census.draws(), "longest": census.longest()})
}

fn reachable_json(reachable: &Reachable) -> Json {
    let census = &reachable.unfinished;
    json!({
        "positions": reachable.positions,
        "finished": reachable.finished,
        "win": census.wins(),
        "loss": census.losses(),
        "draw": census.draws(),
        "moves": reachable.moves,
        "by_plies": by_plies(census),
    })
}

fn counts(rows: &[(&str, u64)]) -> String {
    rows.iter().map(|&(name, count)| format!("\n  {name:<9}{:>18}", Count(count))).collect()
}

fn outcomes(census: &Census) -> String {
    counts(&[("win", census.wins()), ("loss", census.losses()), ("draw", census.draws())])
}

fn full_text(census: &Census) -> String {
    let longest = counts(&[("longest", census.longest().into())]);
    let unit = if census.longest() == 1 { "ply" } else { "plies" };
    format!(
        "Full positions without a line, for the side to move:{}{longest} {unit}",
        outcomes(census)
    )
}

fn reachable_text(reachable: &Reachable) -> String {
    let sizes = counts(&[("positions", reachable.positions), ("finished", reachable.finished)]);
    format!("Reachable from the empty board:{sizes}{}", outcomes(&reachable.unfinished))
}

fn plan_json(rules: &Rules, plan: Plan) -> Json {
    let exact = |count| Some(count).filter(|&count| count < u64::MAX);
    json!({
        "rules": json::rules(rules),
        "positions": exact(plan.positions),
        "memory_bytes": exact(plan.memory),
        "memory_bytes_if_long": exact(plan.memory_if_long),
        "free_memory_bytes": plan.free_memory,
        "fits": plan.memory <= plan.free_memory,
        "likely_file_bytes": exact(plan.likely_file_size),
    })
}

fn plan_text(rules: &Rules, plan: Plan) -> String {
    let if_long = match plan.memory_if_long {
        bytes if bytes > plan.memory => {
            format!(" ({} if a distance passes 62 plies)", ByteSize(bytes))
        }
        _ => String::new(),
    };
    format!(
        "Rules: {rules}\nPositions: {}\nMemory: {}{if_long}\nFree memory: {}, so it {}\nTable file: roughly {}",
        Count(plan.positions),
        ByteSize(plan.memory),
        ByteSize(plan.free_memory),
        if plan.memory <= plan.free_memory { "fits" } else { "does not fit" },
        ByteSize(plan.likely_file_size),
    )
}
