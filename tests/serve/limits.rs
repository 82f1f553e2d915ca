//! Requests that are large, or many.

use arrange_line::{Game, Limits, Rules, Side};
use serde_json::json;

use crate::client::{Server, assert_same};

#[test]
fn oversized_requests_are_refused_and_a_long_review_is_not() {
    let server = Server::start("--repetition never");
    let cycles = |count| "13246879".repeat(count);
    server.get(&format!("/api/analyze?moves={}", cycles(2_001))).refused(414, "16,000 bytes");
    server.get(&format!("/api/analyze?moves={}", cycles(126))).refused(422, "limit of 1,000");
    // This outgrows the quick crew's allowance.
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

/// A 3x3 game that goes on for this many plies, with no line and no position twice.
fn long_game(plies: usize, seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut game = Game::new(&Rules::default(), Limits::default(), Side::X);
    while game.moves().len() < plies {
        game.play(random.choice(game.legal_moves()).unwrap()).unwrap();
        if game.ending().is_some() {
            // Going back a few plies leads out of positions in which every move ends the game.
            for _ in 0..random.usize(1..4) {
                game.undo();
            }
        }
    }
    game.moves().iter().map(|cell| (cell.index() + 1).to_string()).collect()
}

#[test]
fn sixty_four_long_reviews_at_once_are_all_answered() {
    let server = &Server::start("--threads 2");
    let games: Vec<String> = (0..64).map(|seed| long_game(130, seed)).collect();
    std::thread::scope(|scope| {
        for moves in &games {
            scope.spawn(move || {
                let answer = server.get(&format!("/api/analyze?review&moves={moves}")).json();
                assert_eq!(answer["review"].as_array().unwrap().len(), 130);
            });
        }
    });
}

#[test]
fn no_error_repeats_a_long_value() {
    let server = Server::start("");
    let long = "z".repeat(15_000);
    let game = "moves x o grid turn first repetition max_plies board line keep keep_total vanish";
    for name in game.split(' ').chain(["level", "seed", "vary", "time_limit"]) {
        let reply = server.get(&format!("/api/move?{name}={long}"));
        assert!(reply.status == 400 && reply.body.len() < 400, "{name}: {}", reply.body.len());
    }
    assert!(server.get(&format!("/api/move?{long}")).body.len() < 600);
}

#[test]
fn a_request_for_an_endless_search_gets_its_answer() {
    let server = Server::start("");
    let answer = server.get("/api/analyze?board=8x8&line=5&keep=6&time_limit=1e9").json();
    assert_eq!(answer["result"], "unknown");
}
