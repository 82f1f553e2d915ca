//! `solve`: every position of a game, its census, and its table.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use arrange_line::api::{Cluster, Engine, PlanResponse, Session, SolveRequest, SolveResponse};
use arrange_line::problem::{Cause, Problem};
use arrange_line::{
    ByteSize, Census, Control, Count, Error, Keep, Kernel, Reachable, Seconds, Storage, Table,
};
use clap::ValueEnum;

use super::args::{real_file, seconds};
use super::{Context, Status, analyze, cluster, signals, words};

/// Solve every position, print the census, and save the table
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  arrange-line solve --out 3x3.table
  arrange-line solve --board 5x5 --line 4 --keep 4 --out 5x5.table
  arrange-line solve --board 6x6 --line 4 --keep 4 --dry-run
  arrange-line solve --board 6x6 --line 4 --keep 4 --memory 2GB --out 6x6.table
  arrange-line solve --engine diagram --board 7x7 --line 5 --keep 5 --out 7x7.table

With --out or --scratch, a solve that is stopped resumes when the same command is run again, and the
retrograde engine spills what does not fit in memory to the disk. Ctrl-C takes a few seconds to save
the work so far, and a second Ctrl-C stops at once.")]
pub struct Args {
    /// Which engine solves
    #[arg(long, value_enum, default_value_t = EngineArg::Retrograde)]
    engine: EngineArg,
    /// Save the table
    #[arg(long, value_name = "FILE", conflicts_with = "table", value_parser = real_file())]
    out: Option<PathBuf>,
    /// Keep what does not fit in memory here [default: beside --out]
    #[arg(long, value_name = "DIR", conflicts_with = "table")]
    scratch: Option<PathBuf>,
    /// Share the solve between the ranks that mpirun starts; --memory, --threads and --scratch are
    /// then for each
    #[arg(long, requires = "out", conflicts_with = "dry_run")]
    mpi: bool,
    /// Count what play can reach, even on a large game
    #[arg(long)]
    reachable: bool,
    /// Only print the positions, the memory, the disk and the likely time
    #[arg(long)]
    dry_run: bool,
    /// Plan the dry run for N ranks, each with --memory
    #[arg(long, value_name = "N", requires = "dry_run")]
    ranks: Option<NonZeroU32>,
    /// Time between checkpoints; 0 is after every pass [default: as often as 2.5% of the time
    /// allows]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    checkpoint_every: Option<Duration>,
    /// The vector instructions to use; the table is the same with all
    #[arg(long, value_enum, default_value_t = KernelArg::Auto)]
    kernel: KernelArg,
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineArg {
    /// Position by position, into table format 1
    #[value(alias = "auto")]
    Retrograde,
    /// As a decision diagram, into table format 2; suits games with few wins, on any board
    Diagram,
}

#[derive(Clone, Copy, ValueEnum)]
enum KernelArg {
    Auto,
    Avx2,
    Portable,
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    cluster::run(args.mpi, context, |cluster| run_on(cluster, args, context))
}

fn run_on(cluster: Option<&Cluster>, args: Args, context: &Context) -> Result<Status> {
    let engine = match args.engine {
        EngineArg::Retrograde => Engine::Retrograde,
        EngineArg::Diagram => Engine::Diagram,
    };
    if engine == Engine::Diagram {
        ensure!(
            !args.dry_run,
            "--dry-run cannot foresee a diagram, whose size is known only once it is solved; \
             --memory bounds it"
        );
        ensure!(
            args.scratch.is_none(),
            "a diagram is solved in memory, so it has no use for --scratch"
        );
    }
    let session = context.session(engine)?;
    let mut request = SolveRequest::default();
    request.out = args.out;
    request.scratch = args.scratch;
    request.ranks = args.ranks.map(NonZeroUsize::try_from).transpose()?;
    request.reachable = args.reachable;
    request.checkpoint_every = args.checkpoint_every;
    request.numbering = context.numbering();
    request.kernel = match args.kernel {
        KernelArg::Auto => Kernel::Auto,
        KernelArg::Avx2 => Kernel::Avx2,
        KernelArg::Portable => Kernel::Portable,
    };
    if args.dry_run {
        let response = session.plan(&request);
        let advice = "\n--engine diagram is likely to be far cheaper.";
        let advice = if response.prefers_diagram() { advice } else { "" };
        context.print(&response, || plan_text(&response, request.ranks) + advice)?;
        return Ok(Status::Done);
    }
    let speaks = cluster.is_none_or(Cluster::is_first);
    if let Some(path) = request.out.as_ref().filter(|_| speaks) {
        note_other_table(&session, path, context);
    }
    let solve = || match cluster {
        Some(cluster) => cluster.solve(&session, &request, &context.progress),
        None => session.solve(&request, &context.progress).map(Some),
    };
    let has_checkpoints = request.out.is_some() || request.scratch.is_some();
    let modified = || request.out.as_ref()?.metadata().and_then(|file| file.modified()).ok();
    let modified_before = modified();
    let solved = if has_checkpoints { signals::cancellable(solve) } else { solve() };
    // A solve that is stopped says what it has kept, but the stop may also come after its end.
    if matches!(solved, Err(Problem { cause: Cause::Failed(Error::Cancelled), .. }))
        && let Some(path) = request.out.as_ref().filter(|_| speaks && modified() != modified_before)
    {
        context.progress.note(&format!("the whole table is saved in {}", path.display()));
    }
    if let Some(response) = solved? {
        context.print(&response, || text(&request, &response))?;
    }
    Ok(Status::Done)
}

fn note_other_table(session: &Session, path: &Path, context: &Context) {
    let old_rules =
        path.is_file().then(|| Table::open(path).ok()).flatten().map(|old| old.rules().clone());
    if let Some(old) = old_rules.filter(|old| old != session.rules()) {
        context.progress.note(&format!("this replaces {}, a table of {old}", path.display()));
    }
}

fn text(request: &SolveRequest, response: &SolveResponse) -> String {
    let census = response.table.full_positions();
    let longest = response.longest_win.map(|(position, value)| {
        let keeps_all = response.table.rules().keep() == Keep::All;
        let among = if keeps_all { "" } else { " among the full positions" };
        let value = words::value(value, position.turn());
        format!("A longest win{among}: {value} from {}", request.numbering.flags(&position))
    });
    let nodes = response.table.nodes().map(|nodes| words::counted(nodes, "node"));
    let saved = request.out.as_ref().zip(response.file_bytes);
    words::paragraphs([
        Some(analyze::text(&response.start)),
        census.map(full_text),
        response.reachable.as_ref().map(reachable_text),
        longest,
        nodes.map(|nodes| format!("The diagram has {nodes}.")),
        saved.map(|(path, bytes)| format!("Saved {} ({}).", path.display(), ByteSize(bytes))),
    ])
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

fn plan_text(response: &PlanResponse, ranks: Option<NonZeroUsize>) -> String {
    let PlanResponse { rules, plan, forecast, .. } = response;
    let if_long = match plan.memory_if_long {
        bytes if bytes > plan.memory => {
            format!(" ({} if a distance passes 62 plies)", ByteSize(bytes))
        }
        _ => String::new(),
    };
    let sizes = format!(
        "Rules: {rules}\nPositions: {}\nMemory: {}{if_long}\nFree memory: {}, so it {}\nTable file: roughly {}",
        Count(plan.positions),
        ByteSize(plan.memory),
        ByteSize(plan.free_memory),
        if plan.memory <= plan.free_memory { "fits" } else { "does not fit" },
        ByteSize(plan.likely_file_size),
    );
    if plan.memory == u64::MAX {
        return sizes;
    }
    let storage = match forecast.storage {
        Storage::Memory => "in memory",
        _ => "in compressed chunks, which spill to the disk",
    };
    let each = if ranks.is_some_and(|ranks| ranks.get() > 1) { " for each rank" } else { "" };
    format!(
        "{sizes}\nWith --out, the table is kept {storage}.\n\
         Least memory: {}{each}\nScratch disk: roughly {}{each}\nTime: roughly {}",
        ByteSize(forecast.least_memory),
        ByteSize(forecast.scratch),
        Seconds(forecast.likely_time.as_secs_f64()),
    )
}
