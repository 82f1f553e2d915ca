//! `prove`: settles who wins, with two engines that check each other.

use std::path::PathBuf;

use anyhow::Result;
use arrange_line::api::{Assessment, Engine, ProveRequest, ProveResponse, Session};
use arrange_line::{ByteSize, Control, Count, Verdict};

use super::args::{EngineArgs, LimitArgs, PositionArgs, real_file};
use super::expectation::Expectation;
use super::{Context, Status, analyze, announce, signals, words};

const SKIPPED: &str = "Search: skipped, as the game has over 2 million positions after symmetry";

/// Settle who wins, with no depth limit
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  arrange-line prove
  arrange-line prove 5 1 --expect draw
  arrange-line prove --board 4x3 --certificate 4x3.certificate
  arrange-line prove --engine search --board 8x8 --line 4 --keep 4
  arrange-line prove --shortest --board 7x7 --line 4 --keep 4")]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Have the search settle every move, and not only the position
    #[arg(long)]
    all_moves: bool,
    /// Have the search work until the distance is exact, or the time is up
    #[arg(long)]
    shortest: bool,
    /// Write a text proof that `audit`, or a checker of your own, can check
    #[arg(long, value_name = "FILE", value_parser = real_file())]
    certificate: Option<PathBuf>,
    /// Prove only who wins, as the search's certificates always do; that is far smaller
    #[arg(long, requires = "certificate")]
    outcome_only: bool,
    #[command(flatten)]
    expectation: Expectation,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    let session = context.session(args.engine.engine())?;
    if let Some(path) = &args.certificate {
        context.check_spares_table("--certificate", path)?;
    }
    let mut request = ProveRequest::new(args.position.request(&args.limits, context.numbering()));
    request.all_moves = args.all_moves;
    request.shortest = args.shortest;
    request.time_limit = args.engine.time_limit_or(request.time_limit);
    request.certificate = args.certificate;
    request.outcome_only = args.outcome_only;
    announce::game(&request.game, session.rules(), context)?;
    let progress = &context.progress;
    let response = progress.watch_search(|| session.prove(&request, progress))?;

    let skipped_search = args.engine.engine() == Engine::Auto
        && !response.analysis.engines.contains(&Engine::Search)
        && (context.table_path().is_some() || session.engine() == Engine::Retrograde);
    if skipped_search && context.is_json() {
        context.progress.note(SKIPPED);
    }
    let mut report = Vec::from_iter(skipped_search.then(|| SKIPPED.to_owned()));
    report.extend(work_done(&response, &session, context));
    if request.certificate.is_some() && response.certificate.is_none() {
        let why = if signals::was_interrupted() {
            "the search was stopped"
        } else {
            "the position was not settled"
        };
        progress.note(&format!("No certificate was written, as {why}."));
    }
    let text = || format!("{}\n\n{}", analyze::text(&response.analysis), report.join("\n"));
    context.print(&response, text)?;
    Ok(args.expectation.status(&response.analysis))
}

/// A line for what each engine did, and one for the certificate.
fn work_done(response: &ProveResponse, session: &Session, context: &Context) -> Vec<String> {
    let engines = &response.analysis.engines;
    let Some(assessment) = &response.analysis.assessment else {
        let names: Vec<String> = engines.iter().map(Engine::to_string).collect();
        return vec![format!("Engines: {}", names.join(" and "))];
    };
    let mut lines =
        Vec::from_iter(response.positions_searched.map(|count| search_line(assessment, count)));
    if let Some(&engine) = engines.iter().find(|&&engine| engine != Engine::Search) {
        let how = match context.table_path() {
            Some(_) => "read the saved table of",
            None => "found exact distances for",
        };
        let table = session.held_table();
        let what = match table.as_ref().and_then(|table| table.full_positions()) {
            Some(census) => {
                let count = Count(census.wins() + census.losses() + census.draws());
                format!("all {count} full positions and every opening")
            }
            None if engine == Engine::Diagram => "every position".to_owned(),
            None => "every board".to_owned(),
        };
        let name = if engine == Engine::Diagram { "Diagram" } else { "Retrograde" };
        lines.push(format!("{name}: {how} {what}"));
    }
    if engines.len() > 1 {
        lines.push("The two engines agree.".to_owned());
    }
    if assessment.verdict.at_most().is_some() {
        lines.push(
            "The distance is not exact; --shortest narrows it for as long as --time-limit allows."
                .to_owned(),
        );
    }
    if let Some(saved) = &response.certificate {
        let facts = words::counted(saved.size.facts, "fact");
        let size = ByteSize(saved.size.bytes);
        lines.push(format!("Certificate: {}, {facts}, {size}", saved.file.display()));
    }
    lines
}

fn search_line(assessment: &Assessment, positions: u64) -> String {
    let positions = words::counted(positions, "position");
    let has_unknown_moves = assessment.moves.iter().any(|m| m.verdict == Verdict::Unknown);
    match assessment.verdict {
        Verdict::Unknown => {
            format!("Search: stopped after {positions}; more time or memory may settle it")
        }
        _ if has_unknown_moves => format!(
            "Search: proved the position with no depth limit, through {positions}; --all-moves works on every move"
        ),
        _ => format!("Search: proved every move with no depth limit, through {positions}"),
    }
}
