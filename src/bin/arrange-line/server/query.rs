//! A request's parameters. An unknown one is an error, since a typo would change the answer.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use arrange_line::api::RulesRequest;
use arrange_line::{Limits, Numbering, Rules, Setup};
use axum::extract;
use axum::http::Uri;

use super::refusal::Refusal;

const MOST_BYTES: usize = 16_000;
/// No name, number or word that a parameter takes is longer, so no error need repeat more.
const LONGEST_WORD: usize = 32;

/// Every route takes these, which give a game and its rules.
const GAME_PARAMETERS: &[&str] = &[
    "moves",
    "x",
    "o",
    "grid",
    "turn",
    "first",
    "repetition",
    "max_plies",
    "board",
    "line",
    "keep",
    "keep_total",
    "vanish",
];

pub struct Query(BTreeMap<&'static str, String>);

impl Query {
    /// Accepts the parameters of a game, and `extra`.
    pub fn read(uri: &Uri, extra: &[&'static str]) -> Result<Self, Refusal> {
        if uri.query().is_some_and(|query| query.len() > MOST_BYTES) {
            return Err(Refusal::QueryTooLong { most: MOST_BYTES });
        }
        let extract::Query(pairs) = extract::Query::<Vec<(String, String)>>::try_from_uri(uri)
            .map_err(|_| Refusal::BadQuery)?;
        let known = [GAME_PARAMETERS, extra].concat();
        let mut parameters = BTreeMap::new();
        for (name, value) in pairs {
            let Some(&setting) = known.iter().find(|&&setting| setting == name) else {
                return Err(Refusal::UnknownParameter { text: shortened(&name), known });
            };
            if parameters.insert(setting, value).is_some() {
                return Err(Refusal::GivenTwice { setting });
            }
        }
        Ok(Self(parameters))
    }

    /// A parameter that is one number or word.
    pub fn get<T: FromStr<Err: Display>>(
        &self,
        setting: &'static str,
    ) -> Result<Option<T>, Refusal> {
        self.read_with(setting, str::parse)
    }

    pub fn flag(&self, setting: &'static str) -> Result<bool, Refusal> {
        match self.text(setting) {
            None | Some("0" | "false") => Ok(false),
            Some("" | "1" | "true") => Ok(true),
            Some(_) => Err(Refusal::NotTrueOrFalse { setting }),
        }
    }

    pub fn setup(&self, numbering: Numbering) -> Result<Setup, Refusal> {
        if self.text("grid").is_some() && self.text("moves").is_some() {
            return Err(Refusal::GridAndMoves);
        }
        let mut setup = Setup::from_moves(self.text("moves").unwrap_or_default());
        setup.x = self.0.get("x").cloned();
        setup.o = self.0.get("o").cloned();
        setup.grid = self.0.get("grid").cloned();
        setup.turn = self.get("turn")?;
        setup.first = self.get("first")?;
        setup.numbering = numbering;
        Ok(setup)
    }

    /// The request's rules, with the server's for those that it does not name.
    pub fn rules(&self, server: &Rules) -> Result<Rules, Refusal> {
        let mut request = RulesRequest::default();
        request.board = self.get("board")?;
        request.line = self.get("line")?;
        request.keep = self.get("keep")?;
        request.keep_total = self.get("keep_total")?;
        request.vanish = self.get("vanish")?;
        if request.keep.is_some() && request.keep_total.is_some() {
            return Err(Refusal::KeepAndTotal);
        }
        Ok(request.over(server)?)
    }

    /// The request's limits, with the server's for those that it does not name.
    pub fn limits(&self, server: Limits) -> Result<Limits, Refusal> {
        let max_plies = match self.text("max_plies") {
            Some("none") => None,
            _ => self.get("max_plies")?.or(server.max_plies),
        };
        Ok(Limits::new(self.get("repetition")?.unwrap_or(server.repetition), max_plies))
    }

    /// The time that the request asks for, which may be more than it will get.
    pub fn time_limit(&self) -> Result<Option<Duration>, Refusal> {
        self.read_with("time_limit", |text| match text.parse::<f64>() {
            Ok(seconds) if seconds >= 0.0 => {
                Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
            }
            _ if text == "none" => Ok(Duration::MAX),
            _ => Err("write a number of seconds, 0 or more"),
        })
    }

    fn read_with<T, E: Display>(
        &self,
        setting: &'static str,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Refusal> {
        let Some(text) = self.text(setting) else { return Ok(None) };
        // A parser's error may quote its whole input. What was cut never parses, thanks to its `…`.
        let text = shortened(text);
        match parse(&text) {
            Ok(value) => Ok(Some(value)),
            Err(why) => Err(Refusal::BadValue { setting, why: why.to_string(), text }),
        }
    }

    fn text(&self, setting: &str) -> Option<&str> {
        self.0.get(setting).map(String::as_str)
    }
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_WORD) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
