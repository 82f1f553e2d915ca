//! `serve`, through real connections to the binary.

#![cfg(feature = "serve")]

mod common;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};

use common::{BINARY, project, run};
use serde_json::{Value as Json, json};

struct Server {
    process: Child,
    address: String,
}

#[derive(Debug)]
struct Reply {
    status: u16,
    head: String,
    body: String,
}

impl Server {
    fn start(flags: &str) -> Self {
        let mut command = Command::new(BINARY);
        command.args(["serve", "--port", "0", "--quiet"]).args(shlex::split(flags).unwrap());
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut url = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut url).unwrap();
        let server = Self { process, address: url.trim().replace("http:", "").replace('/', "") };
        assert!(server.address.starts_with("127.0.0.1:"), "{url}");
        server
    }

    fn send(&self, method: &str, target: &str, headers: &str) -> Reply {
        let (mut stream, mut text) = (TcpStream::connect(&self.address).unwrap(), String::new());
        let request = format!("{method} {target} HTTP/1.0\r\n{headers}\r\n");
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Reply { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    fn get(&self, target: &str) -> Reply {
        self.send("GET", target, "")
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Reply {
    fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    #[track_caller]
    fn json(&self) -> Json {
        assert_eq!(self.status, 200, "{self:#?}");
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    fn refused(&self, status: u16, part: &str) {
        let body: Json = serde_json::from_str(&self.body).unwrap();
        let has_part = body["error"].as_str().is_some_and(|error| error.contains(part));
        assert!(self.status == status && has_part, "{self:#?}");
    }
}

#[track_caller]
fn assert_same(server: &Server, query: &str, arguments: &str) {
    let expected = run(&format!("analyze --json {arguments}")).text();
    assert_eq!(server.get(&format!("/api/analyze?{query}")).body, expected.trim_end());
}

#[test]
fn analyze_answers_byte_for_byte_as_the_command_does() {
    let server = Server::start("");
    for (query, arguments) in [
        ("", ""),
        ("moves=2,1,4,8", "2 1 4 8"),
        ("moves=1.Xb3+Oa3&review", "2 1 --review"),
        ("moves=%EF%BC%92&first=o&review=false", "2 --first o"),
        ("x=2,4&o=1,8&turn=x&moves=3&review=true", "--x 2,4 --o 1,8 --turn x 3 --review"),
        ("moves=14253", "14253"),
        ("moves=13246879132468&review=1", "13246879132468 --review"),
        ("moves=132468791324687&repetition=never", "132468791324687 --repetition never"),
        ("moves=2148&max_plies=8&repetition=3", "2148 --max-plies 8 --repetition 3"),
        ("grid=XOX/OXO/...&turn=x", "--grid XOX/OXO/... --turn x"),
        ("grid=X../.O./...&review", "--grid X../.O./... --review"),
    ] {
        assert_same(&server, query, arguments);
    }
}

#[test]
fn a_table_and_the_servers_flags_apply_unless_a_request_overrides_them() {
    let folder = tempfile::tempdir().unwrap();
    let table = shlex::try_quote(folder.path().join("t").to_str().unwrap()).unwrap().into_owned();
    run(&format!("solve --board 4x3 --vanish before-place --out {table}")).text();
    let flags = format!("--table {table} --zero-based");
    let server = Server::start(&format!("{flags} --repetition 3 --max-plies 4"));
    assert_same(&server, "moves=0,11", &format!("0 11 {flags} --repetition 3 --max-plies 4"));
    assert_same(&server, "moves=0,11&repetition=2&max_plies=none", &format!("0 11 {flags}"));
    assert_eq!(server.get("/api/game").json()["rows"][2], json!([8, 9, 10, 11]));
}

#[test]
fn game_says_what_a_page_must_draw() {
    let server = Server::start("");
    let game = |moves: &str| server.get(&format!("/api/game?moves={moves}")).json();
    let labelled = game("Ob3+Xa3");
    assert_eq!(labelled["played"], json!([2, 1]));
    assert_eq!(labelled["start"], json!({"x": [], "o": [], "turn": "o"}));
    let full = game("142579");
    assert_eq!(full["vanishing"], json!({"x": 1, "o": 4}));
    assert_eq!((&full["legal"], &full["winning_line"]), (&json!([3, 6, 8]), &json!([])));
    assert_eq!(game("1324687913246")["repeating"], json!([8]));
    for (moves, line) in
        [("14253", [1, 2, 3]), ("12457", [1, 4, 7]), ("12539", [1, 5, 9]), ("132547", [3, 5, 7])]
    {
        assert_eq!(game(moves)["winning_line"], json!(line));
    }
}

#[test]
fn move_plays_at_each_level() {
    let server = Server::start("");
    let cell = |query: &str| server.get(&format!("/api/move?{query}")).json()["cell"].take();
    assert_eq!(cell("moves=2148"), 5);
    assert_eq!(cell("moves=1425&level=easy"), 3);
    assert_eq!(cell("moves=142&level=good"), 3);
    assert_eq!(cell("moves=14253"), Json::Null);
    let openings = || (0..20).map(|seed| cell(&format!("level=easy&seed={seed}")));
    assert!(openings().eq(openings()));
    assert!(openings().any(|opening| opening != cell("level=easy&seed=0")));
}

#[test]
fn bad_requests_get_a_json_error() {
    let server = Server::start("");
    for (target, part) in [
        ("analyze?moves=2,1,2", "ply 3, cell 2 is taken"),
        ("analyze?moves=%ff%00", "not a cell"),
        ("analyze?move=2", "unknown parameter `move`"),
        ("analyze?level=easy", "unknown parameter `level`"),
        ("analyze?moves=2&moves=1", "`moves` is given twice"),
        ("analyze?turn=z", "`turn`"),
        ("analyze?repetition=1", "2 or more"),
        ("analyze?max_plies=-1", "`max_plies`"),
        ("analyze?review=perhaps", "`review`"),
        ("analyze?grid=X../.../...&moves=2", "not both"),
        ("analyze?grid=XOX/OXO/...&turn=x&review", "a grid has none"),
        ("move?level=hard", "easy, good or perfect"),
        ("game?x=1&o=1", "two marks share cell 1"),
    ] {
        server.get(&format!("/api/{target}")).refused(400, part);
    }
    server.get("/api/solve").refused(404, "/api/analyze");
    server.send("POST", "/api/analyze", "").refused(405, "GET");
}

#[test]
fn oversized_requests_are_refused_and_a_long_review_is_not() {
    let server = Server::start("--repetition never");
    let cycles = |count| "13246879".repeat(count);
    server.get(&format!("/api/analyze?moves={}", cycles(2_001))).refused(414, "16,000 bytes");
    server.get(&format!("/api/analyze?moves={}", cycles(126))).refused(422, "limit of 1,000");
    // This outgrows the quick lane.
    let moves = cycles(125);
    let arguments = format!("--repetition never --review {moves}");
    assert_same(&server, &format!("review&moves={moves}"), &arguments);
}

#[test]
fn sixty_four_clients_at_once_all_get_their_answer() {
    let server = &Server::start("");
    std::thread::scope(|scope| {
        for cell in (1..=9).cycle().take(64) {
            scope.spawn(move || {
                for _ in 0..5 {
                    let answer = server.get(&format!("/api/analyze?review&moves={cell}")).json();
                    assert_eq!(answer["x"], json!([cell]));
                }
            });
        }
    });
}

#[test]
fn only_allowed_origins_may_read() {
    let allowed = |server: &Server, method, target, origin: &str| {
        let reply = server.send(method, target, &format!("Origin: {origin}\r\n"));
        (reply.status, reply.header("access-control-allow-origin").map(str::to_owned))
    };
    let (app, other) = ("http://localhost:5173", "http://localhost:5174");
    assert_eq!(allowed(&Server::start(""), "GET", "/api/move", app), (200, None));
    let server = Server::start("--allow-origin http://localhost:5173/");
    assert_eq!(allowed(&server, "GET", "/api/move", app), (200, Some(app.into())));
    assert_eq!(allowed(&server, "GET", "/api/move?x=0", app), (400, Some(app.into())));
    assert_eq!(allowed(&server, "OPTIONS", "/api/move", app), (204, Some(app.into())));
    assert_eq!(allowed(&server, "GET", "/api/move", other), (200, None));
    assert_eq!(allowed(&server, "OPTIONS", "/api/move", other), (405, None));
    let open = Server::start("--allow-origin *");
    assert_eq!(allowed(&open, "GET", "/api/move", other), (200, Some("*".into())));
    run("serve --allow-origin localhost:5173").refused(&["a scheme and a host"]);
}

#[test]
fn every_file_of_the_page_is_served_under_a_strict_policy() {
    let server = Server::start("");
    for file in project().join("src/web/page").read_dir().unwrap().map(Result::unwrap) {
        let name = file.file_name().into_string().unwrap();
        let reply = server.get(&format!("/{}", name.replace("index.html", "")));
        assert_eq!(reply.body, std::fs::read_to_string(file.path()).unwrap(), "{name}");
        let policy = reply.header("content-security-policy").unwrap();
        assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"));
    }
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
