//! Starts a server on a free port of this machine, and talks HTTP to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value as Json;

use crate::common::{BINARY, run};

pub struct Server {
    process: Child,
    address: String,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    head: String,
    pub body: String,
}

impl Server {
    pub fn start(flags: &str) -> Self {
        Self::start_with(crate::common::command(BINARY), flags)
    }

    /// `command` runs the binary with the arguments that are added to it.
    pub fn start_with(mut command: Command, flags: &str) -> Self {
        command.args(["serve", "--port", "0", "--quiet"]).args(shlex::split(flags).unwrap());
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut url = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut url).unwrap();
        let server = Self { process, address: url.trim().replace("http:", "").replace('/', "") };
        assert!(server.address.starts_with("127.0.0.1:"), "{url}");
        server
    }

    /// A read fails after a minute, so that a fault fails its test and does not hang it.
    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream
    }

    pub fn send(&self, method: &str, target: &str, headers: &str) -> Reply {
        let mut stream = self.connect();
        let request = format!("{method} {target} HTTP/1.0\r\n{headers}\r\n");
        stream.write_all(request.as_bytes()).unwrap();
        Reply::read(stream)
    }

    pub fn get(&self, target: &str) -> Reply {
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
    /// Reads until the server closes the connection.
    pub fn read(mut stream: TcpStream) -> Self {
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Self { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    #[track_caller]
    pub fn json(&self) -> Json {
        assert_eq!(self.status, 200, "{self:#?}");
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    pub fn refused(&self, status: u16, part: &str) {
        let body: Json = serde_json::from_str(&self.body).unwrap();
        let has_part = body["error"].as_str().is_some_and(|error| error.contains(part));
        assert!(self.status == status && has_part, "{self:#?}");
    }
}

#[track_caller]
pub fn assert_same(server: &Server, query: &str, arguments: &str) {
    let expected = run(&format!("analyze --json {arguments}")).text();
    assert_eq!(server.get(&format!("/api/analyze?{query}")).body, expected.trim_end());
}
