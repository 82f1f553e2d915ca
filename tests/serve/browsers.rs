//! The page's files, and pages on other origins.

use std::path::{Path, PathBuf};

use crate::client::Server;
use crate::common::{project, run};

fn files_under(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files_under(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

#[test]
fn only_allowed_origins_may_read() {
    let allowed = |server: &Server, method, target, origin: &str| {
        let reply = server.send(method, target, &format!("Origin: {origin}\r\n"));
        (reply.status, reply.header("access-control-allow-origin").map(str::to_owned))
    };
    let app = "http://localhost:5173";
    let other = "http://localhost:5174";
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
    let page = project().join("web/page");
    for file in files_under(&page) {
        let name = file.strip_prefix(&page).unwrap().to_str().unwrap().replace('\\', "/");
        let reply = server.get(&format!("/{}", name.replace("index.html", "")));
        assert_eq!(reply.body, std::fs::read_to_string(&file).unwrap(), "{name}");
        let policy = reply.header("content-security-policy").unwrap();
        assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"));
    }
}

#[test]
fn an_origin_matches_without_its_default_port_and_may_read_retry_after() {
    let server = Server::start("--allow-origin http://localhost:80");
    let reply = server.send("GET", "/api/move", "Origin: http://localhost\r\n");
    assert_eq!(reply.header("access-control-allow-origin"), Some("http://localhost"));
    assert_eq!(reply.header("access-control-expose-headers"), Some("Retry-After"));
    run("serve --allow-origin http://*.localhost").refused(&["`*` works only alone"]);
}
