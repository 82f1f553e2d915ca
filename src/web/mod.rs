//! The explorer's page and its JSON API. `docs/explorer.md` describes both.

mod api;
mod assets;
mod board;
mod headers;
mod lanes;
mod query;
mod refusal;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use axum::extract::State;
use axum::http::{StatusCode, Uri};
use axum::routing::{MethodRouter, get};
use axum::serve::ListenerExt;
use axum::{Json, Router, middleware};

pub use api::Api;
pub use headers::Origin;

use api::Route;
use lanes::Lanes;
use query::Query;
use refusal::Refusal;

struct Server {
    api: Api,
    lanes: Lanes,
}

/// Answers requests until the process ends.
pub fn serve(listener: TcpListener, api: Api, origins: Vec<Origin>) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let lanes = Lanes::new(rayon::current_num_threads());
    // These threads only move bytes; the lanes do the work.
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(2)
        .max_blocking_threads(lanes.workers())
        .enable_all()
        .build()?;
    runtime.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|connection| {
            let _ = connection.set_nodelay(true);
        });
        axum::serve(listener, router(Server { api, lanes }, origins)).await
    })
}

fn router(server: Server, origins: Vec<Origin>) -> Router {
    let not_found = async || {
        let why = "no such route; the API has /api/analyze, /api/move and /api/game";
        Refusal::new(StatusCode::NOT_FOUND, why)
    };
    let not_get = async || Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "use GET");
    assets::router()
        .route("/api/analyze", endpoint(&["review"], Api::analyze))
        .route("/api/move", endpoint(&["level", "seed"], Api::choose))
        .route("/api/game", endpoint(&[], Api::describe))
        .fallback(not_found)
        .method_not_allowed_fallback(not_get)
        .layer(middleware::from_fn_with_state(Arc::from(origins), headers::add))
        .with_state(Arc::new(server))
}

/// A route that takes a game and the parameters `extra`.
fn endpoint(extra: &'static [&'static str], route: Route) -> MethodRouter<Arc<Server>> {
    get(async move |State(server): State<Arc<Server>>, uri: Uri| {
        let (query, shared) = (Query::read(&uri, extra)?, Arc::clone(&server));
        server.lanes.run(move |budget| route(&shared.api, &query, budget)).await.map(Json)
    })
}
