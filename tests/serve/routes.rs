//! What the three routes answer.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};

use crate::client::{Server, assert_same};
use crate::common::run;

#[test]
fn analyze_answers_byte_for_byte_as_the_command_does() {
    let server = Server::start("");
    for (query, arguments) in [
        ("", ""),
        ("moves=2,1,4,8", "2 1 4 8"),
        ("moves=1.Xb3+Oa3&review", "1.Xb3 Oa3 --review"),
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
    assert_eq!(full["legal"], json!([3, 6, 8]));
    assert_eq!(full["winning_line"], json!([]));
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
        ("game?board=9x9", "81 cells"),
        ("game?board=4", "like 4x3"),
        ("game?keep=3&keep_total=7", "not both"),
        ("game?moves=1425791", "`vanish=before-place`"),
        ("analyze?time_limit=-1", "`time_limit`"),
        ("analyze?time_limit=NaN", "`time_limit`"),
        ("game?x=1&o=1", "two marks share cell 1"),
    ] {
        server.get(&format!("/api/{target}")).refused(400, part);
    }
    server.get("/api/solve").refused(404, "/api/analyze");
    server.send("POST", "/api/analyze", "").refused(405, "GET");
}

#[test]
fn a_request_may_name_other_rules_and_takes_the_rest_from_the_server() {
    let server = Server::start("--vanish before-place");
    // These are more games than the server holds at once, and each comes round again.
    let games = [
        ("board=4x3", "--board 4x3 --vanish before-place"),
        ("vanish=after-check", "--vanish after-check"),
        ("keep=all", "--keep all --vanish before-place"),
        ("line=2&keep=2", "--line 2 --keep 2 --vanish before-place"),
        ("board=4x4&vanish=after-place", "--board 4x4"),
        ("keep=3", "--vanish before-place"),
    ];
    for (query, flags) in games.iter().chain(&games) {
        assert_same(&server, &format!("moves=2,1&{query}"), &format!("2 1 {flags}"));
    }
}

#[test]
fn the_perfect_move_varies_only_when_asked_to() {
    let server = Server::start("");
    let openings = |vary: bool| -> BTreeSet<_> {
        let answer = |seed| server.get(&format!("/api/move?vary={vary}&seed={seed}")).json();
        (0..40).map(|seed| answer(seed)["cell"].as_u64().unwrap()).collect()
    };
    assert_eq!(openings(false), [2].into());
    assert_eq!(openings(true), [2, 4, 6, 8].into());
}

#[test]
fn an_error_has_its_cause_as_data_too() {
    let server = Server::start("");
    let problem = |query: &str| {
        let reply = server.get(&format!("/api/game?{query}"));
        serde_json::from_str::<Json>(&reply.body).unwrap()["problem"].take()
    };
    assert_eq!(problem("moves=2,1,2"), json!({"code": "cell-taken", "cell": 2, "ply": 3}));
    assert_eq!(problem("turn=z"), json!({"code": "bad-value", "setting": "turn", "text": "z"}));
}

#[test]
fn a_large_game_is_searched_whether_it_is_the_servers_own_or_not() {
    let own = Server::start("--board 7x7 --line 4 --keep 4");
    let other = Server::start("");
    for (server, rules) in [(&own, ""), (&other, "&board=7x7&line=4&keep=4")] {
        let ask = |route| server.get(&format!("/api/{route}&moves=25,1,26,2,24,3{rules}")).json();
        let analysis = ask("analyze?time_limit=0.5");
        assert_eq!(analysis["engines"], json!(["search"]));
        assert_eq!([&analysis["result"], &analysis["plies"]], [&json!("win"), &json!(1)]);
        let choice = ask("move?level=perfect");
        assert!([json!(23), json!(27)].contains(&choice["cell"]) && choice["proven"] == true);
    }
}

#[test]
fn what_a_search_leaves_open_is_unknown_and_still_gets_a_move() {
    let server = Server::start("");
    let ask =
        |route| server.get(&format!("/api/{route}?board=8x8&line=5&keep=6&time_limit=0.1")).json();
    let analysis = ask("analyze");
    assert_eq!([&analysis["result"], &analysis["winner"]], [&json!("unknown"), &Json::Null]);
    let choice = ask("move");
    assert!(choice["cell"].is_u64() && choice["proven"] == false, "{choice}");
}

#[test]
fn a_diagram_answers_for_the_servers_own_game_only() {
    for flags in ["--engine diagram", "--table tests/data/diagrams/3x3.table"] {
        let server = Server::start(flags);
        assert_same(&server, "moves=2,1,4,8&review", "2 1 4 8 --review --engine diagram");
        assert_same(&server, "board=4x3&moves=5", "--board 4x3 5");
    }
}
