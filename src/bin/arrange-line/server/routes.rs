//! What each route answers: it turns a query into a request of the library's API.

use std::sync::Arc;
use std::time::{Duration, Instant};

use arrange_line::api::{
    AnalyzeRequest, AnalyzeResponse, ChooseRequest, ChooseResponse, DescribeResponse, GameRequest,
    Options, Session,
};
use arrange_line::problem::Problem;
use arrange_line::{Control, Limits, Numbering, Rules};
use axum::Json;
use axum::extract::State;
use axum::http::Uri;

use super::query::Query;
use super::refusal::Refusal;
use super::sessions::Sessions;
use super::workers::{Allowance, Workers};

const MOST_PLIES: usize = 1_000;
/// Enough for five marks a side.
const MOST_ORDERS: usize = 14_400;
/// The most that a request may ask for, unless the server's own time limit is longer.
const LONGEST_TIME_LIMIT: Duration = Duration::from_secs(10);
/// A search that has spent its time in the queue still gets this much, in which it finds short wins.
const SHORTEST_SEARCH: Duration = Duration::from_millis(50);

/// What holds for a request that does not say otherwise.
pub struct Defaults {
    pub time_limit: Duration,
    pub limits: Limits,
    pub numbering: Numbering,
}

impl Defaults {
    pub(super) fn longest_time_limit(&self) -> Duration {
        self.time_limit.max(LONGEST_TIME_LIMIT)
    }
}

pub struct Server {
    pub sessions: Sessions,
    pub workers: Workers,
    pub defaults: Defaults,
}

type Answer<T> = Result<Json<T>, Refusal>;

/// `/api/analyze`
pub async fn analyze(State(server): State<Arc<Server>>, uri: Uri) -> Answer<AnalyzeResponse> {
    let query = Query::read(&uri, &["review", "time_limit"])?;
    let review = query.flag("review")?;
    let ask = move |question: Question| {
        let mut request = AnalyzeRequest::new(question.game);
        request.review = review;
        request.time_limit = Some(question.time_limit);
        question.session.analyze(&request, question.control)
    };
    server.consult(&query, ask).await
}

/// `/api/move`
pub async fn choose(State(server): State<Arc<Server>>, uri: Uri) -> Answer<ChooseResponse> {
    let query = Query::read(&uri, &["level", "seed", "vary", "time_limit"])?;
    let level = query.get("level")?.unwrap_or_default();
    let seed = query.get("seed")?;
    let vary = query.flag("vary")?;
    let ask = move |question: Question| {
        let mut request = ChooseRequest::new(question.game);
        request.level = level;
        request.seed = seed.unwrap_or(request.seed);
        request.vary = vary;
        request.time_limit = Some(question.time_limit);
        question.session.choose(&request, question.control)
    };
    server.consult(&query, ask).await
}

/// `/api/game`. It needs no value, so it never waits for a search and displaces no other game.
pub async fn describe(State(server): State<Arc<Server>>, uri: Uri) -> Answer<DescribeResponse> {
    let query = Query::read(&uri, &[])?;
    let rules = query.rules(server.sessions.home_rules())?;
    let game = server.game(&query, &rules).await?;
    let session = Session::new(&rules, Options::default());
    server.workers.look_up(move |_: &Allowance| Ok(session.describe(&game)?)).await.map(Json)
}

/// What a route is given once a worker is free for it.
struct Question<'a> {
    session: &'a Session,
    game: GameRequest,
    time_limit: Duration,
    control: &'a dyn Control,
}

impl Server {
    /// Has the right workers put a question to the session for the query's rules.
    async fn consult<T: Send + 'static>(
        &self,
        query: &Query,
        ask: impl Fn(Question) -> Result<T, Problem> + Send + Sync + 'static,
    ) -> Answer<T> {
        let arrival = Instant::now();
        let wanted = query.time_limit()?.unwrap_or(self.defaults.time_limit);
        let time_limit = wanted.min(self.defaults.longest_time_limit());
        let rules = query.rules(self.sessions.home_rules())?;
        let game = self.game(query, &rules).await?;
        let session = self.sessions.get(&rules);
        let has_table = session.has_table();
        let work = move |control: &Allowance| {
            // The wait counts, so that in a crowd each search is shorter and the queue keeps moving.
            let time_left = time_limit.saturating_sub(arrival.elapsed());
            let time_limit = time_left.max(SHORTEST_SEARCH).min(time_limit);
            Ok(ask(Question { session: &session, game: game.clone(), time_limit, control })?)
        };
        let answer = match has_table {
            true => self.workers.look_up(work).await,
            false => self.workers.search(time_limit, work).await,
        };
        answer.map(Json)
    }

    /// The query's game, if it is legal and within the server's limits.
    async fn game(&self, query: &Query, rules: &Rules) -> Result<GameRequest, Refusal> {
        let setup = query.setup(self.defaults.numbering)?;
        let game = GameRequest::new(setup).limited(query.limits(self.defaults.limits)?);
        let rules = rules.clone();
        self.workers
            .look_up(move |_: &Allowance| check_size(&game, &rules).map(|()| game.clone()))
            .await
    }
}

fn check_size(game: &GameRequest, rules: &Rules) -> Result<(), Refusal> {
    let orders = game.orders(rules)?.len();
    if orders > MOST_ORDERS {
        return Err(Refusal::TooManyOrders { orders, most: MOST_ORDERS });
    }
    let plies = if orders == 0 { game.game(rules)?.moves().len() } else { 0 };
    if plies > MOST_PLIES {
        return Err(Refusal::TooManyMoves { plies, most: MOST_PLIES });
    }
    Ok(())
}
