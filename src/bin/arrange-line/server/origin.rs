//! The sites that `--allow-origin` names.

use std::str::FromStr;

use axum::http::{HeaderValue, Uri};

const FORM: &str = "write a scheme and a host, like http://localhost:5173, or *";
const WILDCARD: &str = "a browser sends its whole origin, so `*` works only alone; name each one";

/// An origin in the very form in which browsers send it, or `*`.
#[derive(Clone)]
pub struct Origin(pub(super) HeaderValue);

impl Origin {
    /// Whether this lets in a request with the given `Origin` header.
    pub(super) fn allows(&self, asking: Option<&HeaderValue>) -> bool {
        self.0 == "*" || Some(&self.0) == asking
    }
}

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let origin = match text {
            "*" => text.to_owned(),
            _ if text.contains('*') => return Err(WILDCARD),
            _ => as_browsers_send_it(text).ok_or(FORM)?,
        };
        origin.parse().map(Self).map_err(|_| FORM)
    }
}

/// In lower case, with no closing slash and no default port. It is `None` if the text is no origin.
fn as_browsers_send_it(text: &str) -> Option<String> {
    let text = text.strip_suffix('/').unwrap_or(text).to_ascii_lowercase();
    let uri: Uri = text.parse().ok()?;
    let scheme = uri.scheme_str()?;
    let host = uri.host().filter(|host| !host.is_empty())?;
    let site = format!("{scheme}://{host}");
    // A user's name or a path would make one of these two steps fail.
    let port: u16 = match text.strip_prefix(&site)? {
        "" => return Some(site),
        rest => rest.strip_prefix(':')?.parse().ok()?,
    };
    let is_default = matches!((scheme, port), ("http", 80) | ("https", 443));
    Some(if is_default { site } else { format!("{site}:{port}") })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_origin_is_kept_as_a_browser_would_send_it() {
        for (given, sent) in [
            ("HTTP://Localhost:80/", "http://localhost"),
            ("https://localhost:443", "https://localhost"),
            ("https://localhost:80", "https://localhost:80"),
            ("http://[::1]:08080", "http://[::1]:8080"),
            ("capacitor://localhost", "capacitor://localhost"),
        ] {
            assert_eq!(given.parse::<Origin>().unwrap().0, sent);
        }
    }

    #[test]
    fn what_no_browser_sends_is_refused() {
        for text in ["https://*.localhost", "http://localhost:*", "*://localhost"] {
            assert_eq!(text.parse::<Origin>().err(), Some(WILDCARD));
        }
        let ends =
            ["me@localhost", "localhost/app", "localhost?a", "localhost:", "localhost:65536"];
        for end in ends {
            assert_eq!(format!("http://{end}").parse::<Origin>().err(), Some(FORM), "{end}");
        }
    }
}
