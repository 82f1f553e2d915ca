//! The page's files, built into the binary.

use axum::Router;
use axum::http::header;
use axum::routing::get;

macro_rules! files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = files![
    "index.html",
    "icon.svg",
    "base.css",
    "board.css",
    "panels.css",
    "api.js",
    "board.js",
    "dom.js",
    "english.js",
    "explorer.js",
    "japanese.js",
    "keyboard.js",
    "line.js",
    "load.js",
    "main.js",
    "panels.js",
    "preferences.js",
    "toolbar.js",
    "verdict.js",
];

pub fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    FILES.iter().fold(Router::new(), |router, &(name, text)| {
        let path = format!("/{}", name.trim_end_matches("index.html"));
        router.route(&path, get(async move || ([(header::CONTENT_TYPE, media_type(name))], text)))
    })
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    }
}
