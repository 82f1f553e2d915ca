//! The explorer's page and its JSON API. `docs/explorer.md` describes both.
//!
//! A request passes through `connections`, `headers` and `query`. Then `routes` picks its session
//! from `sessions` and has one of the `workers` answer it. Whatever goes wrong becomes a `refusal`.

mod assets;
mod client;
mod connections;
mod headers;
mod origin;
mod query;
mod refusal;
mod routes;
mod sessions;
#[path = "../../../api/wire/settings.rs"]
mod settings;
mod workers;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use axum::routing::get;
use axum::{Router, middleware};

pub use origin::Origin;
pub use sessions::{MOST_HISTORY_POSITIONS, Sessions, divide_memory};
pub use settings::Defaults;

use refusal::Refusal;
use routes::Server;
use workers::Workers;

/// Answers requests until the process ends.
pub fn serve(
    listener: TcpListener,
    sessions: Sessions,
    defaults: Defaults,
    origins: Vec<Origin>,
) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let workers = Workers::new(rayon::current_num_threads());
    // This one thread only moves bytes, and the workers do the rest.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let server = Server { sessions, workers, defaults };
    let longest_search = server.longest_time_limit();
    let router = router(server, origins);
    runtime.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        connections::accept_all(listener, router, longest_search).await
    })
}

fn router(server: Server, origins: Vec<Origin>) -> Router {
    assets::router()
        .route("/api/analyze", get(routes::analyze))
        .route("/api/move", get(routes::choose))
        .route("/api/game", get(routes::describe))
        .fallback(async || Refusal::NoSuchRoute)
        .method_not_allowed_fallback(async || Refusal::NotGet)
        .layer(middleware::from_fn_with_state(Arc::from(origins), headers::add))
        .with_state(Arc::new(server))
}
