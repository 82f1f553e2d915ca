//! A request's parameters. An unknown one is an error, since a typo would change the answer.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use arrange_line::{Count, Limits, Numbering, Setup};
use axum::extract;
use axum::http::{StatusCode, Uri};

use super::refusal::Refusal;

const MOST_BYTES: usize = 16_000;
const GAME_PARAMETERS: [&str; 8] =
    ["moves", "x", "o", "grid", "turn", "first", "repetition", "max_plies"];

pub struct Query(BTreeMap<String, String>);

impl Query {
    /// Accepts the parameters of a game, and `extra`.
    pub fn read(uri: &Uri, extra: &[&str]) -> Result<Self, Refusal> {
        if uri.query().is_some_and(|query| query.len() > MOST_BYTES) {
            let most = Count(MOST_BYTES as u64);
            let why = format!("the query is longer than the limit of {most} bytes");
            return Err(Refusal::new(StatusCode::URI_TOO_LONG, why));
        }
        let extract::Query(pairs) = extract::Query::<Vec<(String, String)>>::try_from_uri(uri)
            .map_err(|rejection| Refusal::bad_input(rejection.body_text()))?;
        let known = [&GAME_PARAMETERS, extra].concat();
        let mut parameters = BTreeMap::new();
        for (name, value) in pairs {
            if !known.contains(&name.as_str()) {
                let known = known.join(", ");
                return Err(Refusal::bad_input(format!(
                    "unknown parameter `{name:.24}`; this route takes {known}"
                )));
            }
            if parameters.insert(name.clone(), value).is_some() {
                return Err(Refusal::bad_input(format!("the parameter `{name}` is given twice")));
            }
        }
        Ok(Self(parameters))
    }

    pub fn get<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, Refusal> {
        let parsed = self.text(name).map(str::parse).transpose();
        parsed.map_err(|why| Refusal::bad_input(format!("parameter `{name}`: {why}")))
    }

    pub fn flag(&self, name: &str) -> Result<bool, Refusal> {
        match self.text(name) {
            None | Some("0" | "false") => Ok(false),
            Some("" | "1" | "true") => Ok(true),
            Some(_) => Err(Refusal::bad_input(format!("parameter `{name}` is true or false"))),
        }
    }

    pub fn setup(&self, numbering: Numbering) -> Result<Setup, Refusal> {
        if self.text("grid").is_some() && self.text("moves").is_some() {
            return Err(Refusal::bad_input("give either a grid or moves, not both"));
        }
        let mut setup = Setup::from_moves(self.text("moves").unwrap_or_default());
        (setup.x, setup.o, setup.grid) = (self.get("x")?, self.get("o")?, self.get("grid")?);
        (setup.turn, setup.first) = (self.get("turn")?, self.get("first")?);
        setup.numbering = numbering;
        Ok(setup)
    }

    /// The request's limits, or where it names none, the server's.
    pub fn limits(&self, server: Limits) -> Result<Limits, Refusal> {
        let max_plies = match self.text("max_plies") {
            Some("none") => None,
            _ => self.get("max_plies")?.or(server.max_plies),
        };
        Ok(Limits::new(self.get("repetition")?.unwrap_or(server.repetition), max_plies))
    }

    fn text(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }
}
