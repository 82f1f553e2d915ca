//! Clients that say nothing, or close early, and a port that is taken.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener};

use crate::client::{Reply, Server};
use crate::common::run;

const REQUEST: &[u8] = b"GET /api/move?moves=2148 HTTP/1.1\r\nHost: localhost\r\n\r\n";

#[test]
fn a_client_that_half_closes_gets_its_answer() {
    let server = Server::start("");
    for _ in 0..20 {
        let mut stream = server.connect();
        stream.write_all(REQUEST).unwrap();
        stream.shutdown(Shutdown::Write).unwrap();
        assert_eq!(Reply::read(stream).json()["cell"], 5);
    }
}

#[test]
fn an_idle_connection_is_closed_before_during_and_after_a_request() {
    let server = Server::start("");
    let streams = [&REQUEST[..0], &REQUEST[..20], REQUEST].map(|sent| {
        let mut stream = server.connect();
        stream.write_all(sent).unwrap();
        stream
    });
    let were_answered = streams.map(|mut stream| {
        let mut text = String::new();
        stream.read_to_string(&mut text).expect("the server closes the connection");
        text.contains("200 OK")
    });
    assert_eq!(were_answered, [false, false, true]);
}

#[cfg(unix)]
#[test]
fn idle_connections_make_room_when_file_descriptors_run_out() {
    let mut shell = crate::common::command("sh");
    shell.args(["-c", r#"ulimit -n 40 && exec "$0" "$@""#, crate::common::BINARY]);
    let server = Server::start_with(shell, "");
    let _idle: Vec<_> = (0..100).map(|_| server.connect()).collect();
    assert_eq!(server.get("/api/move?moves=2148").json()["cell"], 5);
}

#[test]
fn a_busy_port_is_reported_before_the_solve() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    // The solve would be refused for its memory.
    run(&format!("serve --port {port} --board 4x4 --memory 1KB")).refused(&[
        &format!("port {port}"),
        "in use",
        "--port 0",
    ]);
}

const ENDLESS: &str = "/api/analyze?board=8x8&line=5&keep=6";

#[test]
fn a_client_that_half_closes_gets_slow_answers_whole() {
    let server = Server::start("--time-limit 0.5");
    let mut stream = server.connect();
    let request = format!("GET {ENDLESS} HTTP/1.1\r\nHost: localhost\r\n\r\n");
    stream.write_all(request.repeat(2).as_bytes()).unwrap();
    stream.shutdown(Shutdown::Write).unwrap();
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    let answers: Vec<_> = text.split("HTTP/1.1 200 OK\r\n").collect();
    assert!(
        matches!(answers[..], ["", first, second] if first.ends_with('}') && second.ends_with('}')),
        "{text}"
    );
}

/// There is one worker for searches, so the second would be turned away if the first ran on.
#[test]
fn a_search_stops_when_its_client_leaves() {
    let server = Server::start("--threads 1 --time-limit 600");
    let mut stream = server.connect();
    write!(stream, "GET {ENDLESS} HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
    std::thread::sleep(std::time::Duration::from_millis(500));
    drop(stream);
    assert_eq!(server.get(&format!("{ENDLESS}&time_limit=0")).json()["result"], "unknown");
}
