//! The page's files, built into the binary.

use axum::Router;
use axum::http::header;
use axum::routing::get;

struct Asset {
    /// Its path within `web/page/`.
    name: &'static str,
    text: &'static str,
}

macro_rules! assets {
    ($($name:literal,)*) => {
        &[$(Asset {
            name: $name,
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/web/page/", $name)),
        },)*]
    };
}

/// A test fails if a file of the page is missing here.
const ASSETS: &[Asset] = assets![
    "icon.svg",
    "index.html",
    "main.js",
    "engine/answers.js",
    "engine/refusal.js",
    "engine/requests.js",
    "engine/transport.js",
    "state/address.js",
    "state/explorer.js",
    "state/link.js",
    "state/loading.js",
    "state/pasted.js",
    "state/preferences.js",
    "state/record.js",
    "state/study.js",
    "style/base.css",
    "style/board.css",
    "style/forms.css",
    "style/panels.css",
    "view/board.js",
    "view/dom.js",
    "view/forms.js",
    "view/header.js",
    "view/keyboard.js",
    "view/moves.js",
    "view/orders.js",
    "view/picker.js",
    "view/played.js",
    "view/toolbar.js",
    "view/trouble.js",
    "view/values.js",
    "view/verdict.js",
    "words/english-problems.js",
    "words/english.js",
    "words/japanese-problems.js",
    "words/japanese.js",
    "words/words.js",
];

pub fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    ASSETS.iter().fold(Router::new(), |router, &Asset { name, text }| {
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
