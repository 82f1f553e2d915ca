//! The headers on every response: what a browser may load, and which other sites may read.

use std::str::FromStr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderValue, Method, StatusCode, Uri, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

/// An origin as browsers send it, or `*`.
#[derive(Clone)]
pub struct Origin(HeaderValue);

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.strip_suffix('/').unwrap_or(text).to_ascii_lowercase();
        let has_no_path = |uri: Uri| match (uri.scheme(), uri.authority()) {
            (Some(scheme), Some(authority)) => format!("{scheme}://{authority}") == text,
            _ => false,
        };
        let is_origin = text == "*" || text.parse().is_ok_and(has_no_path);
        let value = text.parse().ok().filter(|_| is_origin);
        value.map(Self).ok_or("write a scheme and a host, like http://localhost:5173, or *")
    }
}

pub async fn add(State(origins): State<Arc<[Origin]>>, request: Request, next: Next) -> Response {
    let asking = request.headers().get(header::ORIGIN);
    let allowed = origins.iter().find(|origin| origin.0 == "*" || Some(&origin.0) == asking);
    let mut response = if allowed.is_some() && request.method() == Method::OPTIONS {
        let grants = [
            (header::ACCESS_CONTROL_ALLOW_METHODS, "GET"),
            (header::ACCESS_CONTROL_ALLOW_HEADERS, "*"),
        ];
        (StatusCode::NO_CONTENT, grants).into_response()
    } else {
        next.run(request).await
    };
    let headers = response.headers_mut();
    if let Some(origin) = allowed {
        headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin.0.clone());
    }
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        // The next server on this port may hold another game.
        (header::CACHE_CONTROL, "no-store"),
        (header::VARY, "Origin"),
    ] {
        headers.insert(name, HeaderValue::from_static(value));
    }
    response
}
