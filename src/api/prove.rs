//! Who wins, with no depth limit.

use std::cell::Cell;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Serialize, Serializer};

use super::analyze::AnalyzeResponse;
use super::fields::object;
use super::game::{GameRequest, Games};
use super::session::Session;
use crate::analysis::{Analysis, Analyst, DistanceEffort, Oracle, SearchOracle};
use crate::certificate::CertificateSize;
use crate::control::{Control, wants_answer_now};
use crate::game::Game;
use crate::planner::{Adviser, Certainty, Engine, Question, Source};
use crate::platform::atomic_file::AtomicFile;
use crate::platform::clock::Deadline;
use crate::problem::{Cause, Result};
use crate::search::Workload;

/// Asks who wins.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProveRequest {
    /// The game.
    pub game: GameRequest,
    /// Whether a search must settle every move, and not only the position.
    pub all_moves: bool,
    /// Whether a search goes on until the position's distance is exact, or the time is up.
    pub shortest: bool,
    /// How long a search may take. It never bounds a solve, or the writing of a certificate.
    pub time_limit: Option<Duration>,
    /// Where to write a certificate. None is written if the position is not settled.
    pub certificate: Option<PathBuf>,
    /// Whether a table's certificate proves the outcome alone, as the search's always does.
    pub outcome_only: bool,
}

impl ProveRequest {
    /// A request with no certificate and no time limit.
    pub fn new(game: GameRequest) -> Self {
        Self {
            game,
            all_moves: false,
            shortest: false,
            time_limit: None,
            certificate: None,
            outcome_only: false,
        }
    }

    fn saved(&self, size: Option<CertificateSize>) -> Option<SavedCertificate> {
        self.certificate.clone().zip(size).map(|(file, size)| SavedCertificate { file, size })
    }
}

/// What the engines proved.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct ProveResponse {
    /// The position and its moves, and the engines that ran.
    #[serde(flatten)]
    pub analysis: AnalyzeResponse,
    /// The certificate, if one was written.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub certificate: Option<SavedCertificate>,
    /// How many positions the search went through, if it ran. This varies with the threads' timing.
    #[serde(skip)]
    pub positions_searched: Option<u64>,
}

/// A certificate that was written.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct SavedCertificate {
    /// Where it is.
    pub file: PathBuf,
    /// How large it is.
    pub size: CertificateSize,
}

impl Session {
    /// Settles who wins. On a small game [`Engine::Auto`] runs both engines, and fails with
    /// [`EnginesDiffer`](crate::Error::EnginesDiffer) unless they agree.
    pub fn prove(&self, request: &ProveRequest, control: &dyn Control) -> Result<ProveResponse> {
        let deadline = Deadline::after(request.time_limit);
        if request.certificate.is_some() && request.game.game(self.rules())?.ending().is_some() {
            return Err(Cause::GameOver.into());
        }
        let games = request.game.games(self.rules())?;
        let create = || request.certificate.as_deref().map(AtomicFile::create).transpose();
        // The path is checked before any long work, and each try at an answer gets an empty file.
        let unused_output = Cell::new(create()?);
        let has_certificate = request.certificate.is_some();
        let has_history = !games.first.barred().is_empty();
        let certainty = match (has_certificate, request.all_moves) {
            (true, _) => ProveResponse::certainty_of_certificate,
            (false, true) => |response: &ProveResponse| response.analysis.certainty(),
            (false, false) => ProveResponse::certainty_of_position,
        };
        let question = Question {
            game: (!games.is_ambiguous()).then_some(&games.first),
            takes_glance: !has_certificate,
            workload: Workload::OneGame { has_history, has_certificate },
            distance_effort: match request.shortest {
                true => DistanceEffort::Full,
                false => DistanceEffort::Slight,
            },
            ..Question::new(deadline, certainty)
        };
        self.planner.ask(question, control, |adviser @ &Adviser { deadline, .. }| {
            let output = unused_output.take().map_or_else(create, |output| Ok(Some(output)))?;
            match adviser.source {
                Source::Table(analyst) => {
                    self.prove_by_table(analyst, request, &games, output, control)
                }
                Source::StandIn(analyst) => {
                    let request = ProveRequest { outcome_only: true, ..request.clone() };
                    self.prove_by_table(analyst, &request, &games, output, control)
                }
                Source::Search(search) => {
                    prove_by_search(search, request, &games, output, deadline)
                }
            }
        })
    }

    fn prove_by_table(
        &self,
        analyst: Analyst,
        request: &ProveRequest,
        games: &Games,
        output: Option<AtomicFile>,
        control: &dyn Control,
    ) -> Result<ProveResponse> {
        let is_checked = self.options().engine == Engine::Auto && self.rules().is_small();
        let cross_check = is_checked.then(|| self.planner.solver(control).search());
        let engine = Engine::of(analyst.table);
        let engines = is_checked.then_some(Engine::Search).into_iter().chain([engine]).collect();
        let analyze = |game: &Game| -> Result<(Analysis, Option<u64>)> {
            let analysis = analyst.analysis(game)?;
            let proof = cross_check.as_ref().map(|search| search.proof(game)).transpose()?;
            proof.as_ref().map(|proof| proof.confirm(&analysis)).transpose()?;
            Ok((analysis, proof.map(|proof| proof.positions)))
        };
        if games.is_ambiguous() {
            let bounds = |game: &Game, _| Ok(analyze(game)?.0.value.into());
            return AnalyzeResponse::of_grid(games, engines, Deadline::NEVER, bounds)
                .map(ProveResponse::plain);
        }
        let game = &games.first;
        let (analysis, positions_searched) = analyze(game)?;
        // No time limit bounds a certificate.
        let analyst = analyst.control(control);
        let bytes = || self.planner.allowance().working_bytes();
        let certify = |output| match request.outcome_only {
            true => analyst.certify_outcome(game, analysis.value, output, bytes()),
            false => analyst.certify_exactly(game, output),
        };
        let certificate = request.saved(output.map(certify).transpose()?);
        let analysis = AnalyzeResponse::of_game(games, analysis.into(), engines);
        Ok(ProveResponse { analysis, certificate, positions_searched })
    }
}

fn prove_by_search(
    oracle: SearchOracle,
    request: &ProveRequest,
    games: &Games,
    output: Option<AtomicFile>,
    deadline: Deadline,
) -> Result<ProveResponse> {
    let engines = vec![Engine::Search];
    if games.is_ambiguous() {
        let bounds = |game: &Game, deadline| oracle.bounds(game, deadline);
        return AnalyzeResponse::of_grid(games, engines, deadline, bounds)
            .map(ProveResponse::plain);
    }
    let (assessment, visits) = oracle.prove(&games.first, request.all_moves, deadline)?;
    // No other engine takes turns with the writing.
    let oracle = SearchOracle { between_rounds: None, ..oracle };
    let mut size = None;
    let can_certify = assessment.verdict.outcome().is_some() && !wants_answer_now(oracle.control);
    if let Some(output) = output.filter(|_| can_certify) {
        size = Some(oracle.certify_outcome(&games.first, output)?);
    }
    Ok(ProveResponse {
        analysis: AnalyzeResponse::of_game(games, assessment, engines),
        certificate: request.saved(size),
        positions_searched: Some(visits),
    })
}

impl ProveResponse {
    /// Unknown moves leave the question of who wins settled.
    fn certainty_of_position(&self) -> Certainty {
        let position = Certainty::of(self.analysis.verdicts());
        position.min(self.analysis.certainty().max(Certainty::Settled))
    }

    /// A certificate that is written ends the job.
    fn certainty_of_certificate(&self) -> Certainty {
        if self.certificate.is_some() { Certainty::Exact } else { Certainty::Open }
    }

    fn plain(analysis: AnalyzeResponse) -> Self {
        Self { analysis, certificate: None, positions_searched: None }
    }
}

impl Serialize for SavedCertificate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = object! {
            file: self.file.display().to_string(),
            facts: self.size.facts,
            bytes: self.size.bytes,
        };
        fields.serialize(serializer)
    }
}
