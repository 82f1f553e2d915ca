//! Every answer but success: a status and `{"error": "…"}`.

use arrange_line::Error;
use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::json;

#[derive(Debug)]
pub struct Refusal {
    status: StatusCode,
    message: String,
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, message: message.into() }
    }

    pub fn bad_input(message: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    /// The request makes sense, but is past a limit.
    pub fn too_large(message: impl Into<String>) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, message)
    }

    pub fn busy() -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "the server is busy; try again in a moment")
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        match error {
            Error::Invalid(why) => Self::bad_input(without_flags(why)),
            Error::TooLarge(why) => Self::too_large(without_flags(why)),
            Error::Cancelled => Self::too_large(
                "this request is too costly for the server; leave out review, add \
                 repetition=never, or use the `analyze` command, which has no deadline",
            ),
            // The server's paths are none of a client's business.
            Error::File { problem, .. } => {
                Self::new(StatusCode::INTERNAL_SERVER_ERROR, format!("the table {problem}"))
            }
            Error::Io { cause, .. } => Self::new(
                StatusCode::INTERNAL_SERVER_ERROR,
                format!("cannot read the table: {cause}"),
            ),
            other => Self::new(StatusCode::INTERNAL_SERVER_ERROR, other.to_string()),
        }
    }
}

/// The library's advice names flags. Some are parameters here; the rest belong to `serve`.
fn without_flags(message: String) -> String {
    let renamed = [
        ("--repetition never", "`repetition=never`"),
        ("--repetition", "`repetition`"),
        ("--max-plies", "`max_plies`"),
        ("--turn", "`turn`"),
        ("--x and --o", "`x` and `o`"),
    ];
    renamed.iter().fold(message, |message, (flag, parameter)| message.replace(flag, parameter))
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let mut response = (self.status, Json(json!({"error": self.message}))).into_response();
        if self.status == StatusCode::SERVICE_UNAVAILABLE {
            response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from_static("1"));
        }
        response
    }
}
