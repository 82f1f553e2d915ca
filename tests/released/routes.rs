//! Replays the recorded requests to the server.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Stdio};

use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::common::BINARY;
use crate::{compare, fresh_folder};

#[derive(Deserialize)]
struct Recording {
    /// The command that starts the server.
    command: String,
    target: String,
    status: u16,
    json: Json,
}

/// Stops the server even when a test panics.
struct Server(Child);

impl Server {
    fn start(command: &str, folder: &Path) -> Self {
        let mut server = crate::common::command(BINARY);
        server.args(shlex::split(command).unwrap()).args(["--port", "0", "--json", "--quiet"]);
        Self(server.current_dir(folder).stdout(Stdio::piped()).spawn().unwrap())
    }

    fn read_address(&mut self) -> String {
        let mut lines = BufReader::new(self.0.stdout.take().unwrap()).lines();
        let greeting: Json = serde_json::from_str(&lines.next().unwrap().unwrap()).unwrap();
        greeting["url"].as_str().unwrap().trim_start_matches("http://").replace('/', "")
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn get(address: &str, target: &str) -> Json {
    let mut stream = TcpStream::connect(address).unwrap();
    stream.write_all(format!("GET {target} HTTP/1.0\r\n\r\n").as_bytes()).unwrap();
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    let (head, body) = reply.split_once("\r\n\r\n").unwrap();
    let status: u16 = head.split(' ').nth(1).unwrap().parse().unwrap();
    json!({"status": status, "body": serde_json::from_str::<Json>(body).unwrap()})
}

#[test]
fn every_route_answers_as_released() {
    let releases = [include_str!("routes.jsonl"), include_str!("3bf6ade/routes.jsonl")];
    let lines = releases.into_iter().flat_map(str::lines);
    let recordings: Vec<Recording> =
        lines.map(|line| serde_json::from_str(line).unwrap()).collect();
    let folder = fresh_folder();
    let mut changes = Vec::new();
    for requests in recordings.chunk_by(|one, next| one.command == next.command) {
        let mut server = Server::start(&requests[0].command, folder.path());
        let address = server.read_address();
        for request in requests {
            let recorded = json!({"status": request.status, "body": request.json});
            if let Err(change) = compare(&recorded, &get(&address, &request.target), "reply") {
                changes.push(format!("{} {}: {change}", request.command, request.target));
            }
        }
    }
    assert!(changes.is_empty(), "{}", changes.join("\n"));
}
