//! Accepts connections, and closes those that only take up room.

use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};

use super::client::Client;

/// How long a client may take to send a request, counted from its last answer.
const IDLE_LIMIT: Duration = Duration::from_secs(10);
/// A connection this old takes no further request. That rids us of a client that never reads.
const LIFETIME: Duration = Duration::from_secs(120);
/// How long a closing connection has for its last answer, beyond the time that a search may take.
const LAST_ANSWER: Duration = Duration::from_secs(30);
/// A newer connection is not closed to make room, since its request may be on its way.
const GRACE: Duration = Duration::from_millis(500);
const ACCEPT_AGAIN_AFTER: Duration = Duration::from_millis(50);

/// This never returns.
pub async fn accept_all(
    listener: TcpListener,
    router: Router,
    longest_search: Duration,
) -> io::Result<()> {
    let crowding = Arc::new(Notify::new());
    loop {
        match listener.accept().await {
            Ok((stream, _)) => {
                tokio::spawn(attend(stream, router.clone(), Arc::clone(&crowding), longest_search));
            }
            // The only lasting cause is that the process has run out of file descriptors.
            Err(_) => {
                crowding.notify_waiters();
                sleep(ACCEPT_AGAIN_AFTER).await;
            }
        }
    }
}

/// A client that leaves takes its request with it, and that stops the work on it.
async fn attend(
    stream: TcpStream,
    router: Router,
    crowding: Arc<Notify>,
    longest_search: Duration,
) {
    let client = Client::new(stream);
    tokio::select! {
        biased;
        () = answer(&client, router, &crowding, longest_search) => {}
        () = client.departure() => {}
    }
}

/// Answers one connection's requests. Its errors are the client's own, so nobody is told of them.
async fn answer(client: &Client, router: Router, crowding: &Notify, longest_search: Duration) {
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(IDLE_LIMIT)
        .half_close(true)
        .serve_connection(TokioIo::new(client), TowerToHyperService::new(router));
    let mut connection = pin!(connection);
    let must_make_room = async {
        sleep(GRACE).await;
        crowding.notified().await;
    };
    tokio::select! {
        _ = connection.as_mut() => return,
        _ = timeout(LIFETIME, must_make_room) => {}
    }
    // An idle connection closes at once, and a busy one after its answer.
    connection.as_mut().graceful_shutdown();
    let _ = timeout(LAST_ANSWER.saturating_add(longest_search), connection).await;
}
