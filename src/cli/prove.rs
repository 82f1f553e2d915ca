//! `prove`: settles who wins, with two engines that check each other.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use arrange_line::{
    Analysis, ByteSize, Control, Count, Game, Limits, Outcome, Search, SearchProof, Table,
};
use clap::ValueEnum;
use serde_json::json;

use super::args::{Expectation, LimitArgs, PositionArgs, real_file};
use super::grid::Grid;
use super::{Context, Status, analyze, signals, words};
use crate::json;

/// Settle who wins, with no depth limit
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  arrange-line prove
  arrange-line prove 5 1 --expect draw
  arrange-line prove --board 4x3 --certificate 4x3.certificate")]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Which engine to run
    #[arg(long, value_enum, default_value_t = Engine::Auto)]
    engine: Engine,
    /// Write a text proof that `audit`, or a checker of your own, can check
    #[arg(long, value_name = "FILE", value_parser = real_file())]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    expectation: Expectation,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Engine {
    /// Both, compared, on games of up to 2 million positions after symmetry; else retrograde
    Auto,
    /// Forward from the position; finds who wins, but not how fast
    Search,
    /// Backward over every position; finds exact distances
    Retrograde,
}

/// At least one of the two.
struct Engines<'a> {
    search: Option<Search<'a>>,
    table: Option<Table>,
    context: &'a Context,
}

/// What the engines found, once they agree.
struct Findings {
    proof: Option<SearchProof>,
    analysis: Option<Analysis>,
    outcome: Outcome,
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    let (subject, numbering, limits) =
        (context.subject()?, context.numbering(), args.limits.limits());
    let (rules, setup, is_saved) =
        (subject.rules.clone(), args.position.setup(numbering), subject.is_saved());
    ensure!(
        args.certificate.is_none() || args.engine != Engine::Search,
        "a certificate proves distances, which the search does not find; leave out --engine search"
    );
    if let Some(path) = &args.certificate {
        context.check_spares_table("--certificate", path)?;
    }
    let orders = setup.orders(&rules)?;
    let is_one_game = orders.len() <= 1 || args.certificate.is_some();
    let game = is_one_game.then(|| setup.game(&rules, limits)).transpose()?;

    let searches = args.engine == Engine::Search || args.engine == Engine::Auto && rules.is_small();
    let search = searches.then(|| context.solver(&rules).search());
    let table = (args.engine != Engine::Search).then(|| subject.into_table()).transpose()?;
    let engines = Engines { search, table, context };
    let is_skipped = args.engine == Engine::Auto && !searches;
    if is_skipped && context.is_json() {
        context.progress.note(SKIPPED);
    }

    let Some(game) = game else {
        let grid = Grid::new(&rules, limits, orders, |game| {
            let findings = engines.run(game)?;
            Ok((findings.outcome, findings.analysis.and_then(|analysis| analysis.value.plies())))
        })?;
        let text =
            || format!("{}\n\nEngines: {}", grid.text(numbering), engines.names().join(" and "));
        context.print(|| engines.named_in(grid.json(numbering)), text)?;
        return Ok(grid.status(&args.expectation));
    };

    let findings = engines.run(&game)?;
    let certify = |(path, table)| {
        signals::tidily(|| context.analyst(table).certify(&game, path)).map(|size| (path, size))
    };
    let certificate =
        args.certificate.as_ref().zip(engines.table.as_ref()).map(certify).transpose()?;
    let (mut object, screen) = engines.describe(&game, &findings)?;
    let mut report = engines.report(&findings, is_saved, is_skipped);
    if let Some((path, size)) = certificate {
        object["certificate"] =
            json!({"file": path.display().to_string(), "facts": size.facts, "bytes": size.bytes});
        report.push(format!(
            "Certificate: {}, {} facts, {}",
            path.display(),
            Count(size.facts),
            ByteSize(size.bytes)
        ));
    }
    context.print(|| engines.named_in(object), || format!("{screen}\n\n{}", report.join("\n")))?;
    Ok(args.expectation.status(game.position().turn(), [findings.outcome]))
}

const SKIPPED: &str = "Search: skipped, as the game has over 2 million positions after symmetry";

impl Engines<'_> {
    fn run(&self, game: &Game) -> Result<Findings> {
        let analysis = self
            .table
            .as_ref()
            .map(|table| self.context.analyst(table).analyze(game))
            .transpose()?;
        let proof = self.search.as_ref().map(|search| search.prove(game)).transpose()?;
        let outcome = match (&proof, &analysis) {
            (Some(proof), Some(analysis)) => proof.confirm(analysis).map(|()| proof.outcome)?,
            (Some(proof), None) => proof.outcome,
            (None, Some(analysis)) => analysis.value.outcome(),
            (None, None) => unreachable!("an engine has run"),
        };
        Ok(Findings { proof, analysis, outcome })
    }

    /// The position's values, as JSON and as text.
    fn describe(&self, game: &Game, findings: &Findings) -> Result<(serde_json::Value, String)> {
        let numbering = self.context.numbering();
        match (findings, &self.search) {
            (Findings { analysis: Some(analysis), .. }, _) => Ok((
                json::analysis(game, analysis, numbering),
                analyze::text(game, analysis, numbering),
            )),
            (Findings { proof: Some(proof), .. }, Some(search)) => {
                let unlimited = search.prove(&Game::from_position(
                    game.rules(),
                    Limits::NONE,
                    *game.position(),
                )?)?;
                let changed = proof.outcome != unlimited.outcome
                    || game.ending().is_none() && proof.moves != unlimited.moves;
                let moves: Vec<_> =
                    proof.moves.iter().map(|&(cell, outcome)| (cell, outcome, None)).collect();
                let history = changed.then(|| "History changed the answer.".to_owned());
                let text = words::paragraphs([
                    Some(analyze::verdict_and_board(game, &moves, numbering)),
                    history,
                ]);
                Ok((json::search(game, proof, changed, numbering), text))
            }
            _ => unreachable!("an engine has run"),
        }
    }

    /// What each engine did.
    fn report(&self, findings: &Findings, is_saved: bool, is_skipped: bool) -> Vec<String> {
        let search = findings.proof.as_ref().map(|proof| {
            format!(
                "Search: proved every move with no depth limit, through {} positions",
                Count(proof.positions)
            )
        });
        let retrograde = self.table.as_ref().map(|table| {
            let how =
                if is_saved { "read the saved table of" } else { "found exact distances for" };
            let full = table
                .full_positions()
                .map(|census| Count(census.wins() + census.losses() + census.draws()));
            let what = full.map_or("every board".to_owned(), |count| {
                format!("all {count} full positions and every opening")
            });
            format!("Retrograde: {how} {what}")
        });
        let agreement =
            (search.is_some() && retrograde.is_some()).then(|| "The two engines agree.".to_owned());
        [search, is_skipped.then(|| SKIPPED.to_owned()), retrograde, agreement]
            .into_iter()
            .flatten()
            .collect()
    }

    fn names(&self) -> Vec<&'static str> {
        let search = self.search.as_ref().map(|_| "search");
        search.into_iter().chain(self.table.as_ref().map(|_| "retrograde")).collect()
    }

    fn named_in(&self, mut object: serde_json::Value) -> serde_json::Value {
        object["engines"] = self.names().into();
        object
    }
}
