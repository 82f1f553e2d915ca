//! The one description of a request's settings: their names, and how their values are read.
//!
//! The packages give settings as a JSON object, and the server as a query. The server compiles
//! this file as a module of its own, which keeps it out of the library's public API.

use std::fmt::Display;
use std::num::ParseIntError;
use std::str::FromStr;
use std::time::Duration;

use arrange_line::api::{AnalyzeRequest, ChooseRequest, GameRequest, RulesRequest};
use arrange_line::{Limits, Numbering, Repetition, Setup};
use serde_json::{Map, Number, Value as Json};

/// What holds for a request that does not say otherwise.
#[derive(Clone, Copy)]
pub struct Defaults {
    pub numbering: Numbering,
    pub limits: Limits,
    /// The inner `None` is no limit. The outer leaves each job its usual time.
    pub time_limit: Option<Option<Duration>>,
}

/// What is wrong with the settings. Each front end has its own codes and words for it.
pub enum Mistake {
    Unknown { name: String, known: Vec<&'static str> },
    Rivals(&'static str, &'static str),
    Value { name: &'static str, value: Json, flaw: Flaw },
}

#[derive(Debug, thiserror::Error)]
pub enum Flaw {
    /// The reason that the setting's own type gave.
    #[error("{0}")]
    Refused(String),
    #[error("{0}")]
    NotWhole(ParseIntError),
    #[error("write true or false")]
    NotTrueOrFalse,
    #[error("write a number of seconds, 0 or more")]
    NotSeconds,
    #[error("write a list of cells")]
    NotCells,
}

/// Named values. A `null` counts as not given, unless it lifts a limit.
pub struct Settings {
    given: Map<String, Json>,
    /// In a query, a switch is on if its name stands alone.
    is_query: bool,
    /// The names that have been asked for.
    pub known: Vec<&'static str>,
    first_mistake: Option<Mistake>,
}

/// The settings of each job. To add one, read it here and give it a flag.
impl Settings {
    #[allow(clippy::field_reassign_with_default, reason = "the server cannot write its literal")]
    pub fn rules(&mut self) -> RulesRequest {
        let mut rules = RulesRequest::default();
        rules.board = self.parsed("board");
        rules.line = self.whole_number("line");
        rules.keep = self.parsed("keep");
        rules.keep_total = self.whole_number("keep_total");
        rules.vanish = self.parsed("vanish");
        self.refuse_both("keep", "keep_total");
        rules
    }

    pub fn limits(&mut self, defaults: Limits) -> Limits {
        let repetition = match self.limit("repetition", Self::parsed) {
            Some(named) => named.unwrap_or(Repetition::NEVER),
            None => defaults.repetition,
        };
        let max_plies = self.limit("max_plies", Self::whole_number);
        Limits::new(repetition, max_plies.unwrap_or(defaults.max_plies))
    }

    pub fn game(&mut self, defaults: &Defaults) -> GameRequest {
        self.refuse_both("grid", "moves");
        for rival in ["moves", "x", "o", "grid"] {
            self.refuse_both("text", rival);
        }
        let mut setup = Setup::from_moves(&self.cells("moves").unwrap_or_default());
        setup.x = self.cells("x");
        setup.o = self.cells("o");
        // The notation reads arrays as JSON writes them.
        setup.grid = self.parsed("grid");
        setup.text = self.parsed("text");
        setup.turn = self.parsed("turn");
        setup.first = self.parsed("first");
        setup.numbering = defaults.numbering;
        GameRequest::new(setup).limited(self.limits(defaults.limits))
    }

    pub fn analysis(&mut self, game: GameRequest, defaults: &Defaults) -> AnalyzeRequest {
        let mut request = AnalyzeRequest::new(game);
        request.review = self.switch("review");
        request.shortest = self.switch("shortest");
        request.time_limit =
            self.time_limit().or(defaults.time_limit).unwrap_or(request.time_limit);
        request
    }

    pub fn choice(&mut self, game: GameRequest, defaults: &Defaults) -> ChooseRequest {
        let mut request = ChooseRequest::new(game);
        request.level = self.parsed("level").unwrap_or(request.level);
        request.seed = self.whole_number("seed").unwrap_or(request.seed);
        request.vary = self.switch("vary");
        request.time_limit =
            self.time_limit().or(defaults.time_limit).unwrap_or(request.time_limit);
        request
    }

    pub fn time_limit(&mut self) -> Option<Option<Duration>> {
        let seconds = |text: &str| match text.parse::<f64>() {
            Ok(seconds) if seconds >= 0.0 => {
                Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
            }
            _ => Err(Flaw::NotSeconds),
        };
        self.limit("time_limit", |settings, name| settings.word(name, seconds))
    }
}

/// A bad value reads as if it were not given, and [`finish`](Self::finish) reports it.
impl Settings {
    pub fn new(given: Map<String, Json>, is_query: bool) -> Self {
        Self { given, is_query, known: Vec::new(), first_mistake: None }
    }

    /// A name that nothing asked for is refused, since a typo would change the answer.
    pub fn finish(self) -> Result<(), Mistake> {
        let Self { given, known, first_mistake, .. } = self;
        match given.keys().find(|name| !known.contains(&name.as_str())) {
            Some(name) => Err(Mistake::Unknown { name: name.clone(), known }),
            None => first_mistake.map_or(Ok(()), Err),
        }
    }

    /// Reads a value as its flag would.
    pub fn parsed<T: FromStr<Err: Display>>(&mut self, name: &'static str) -> Option<T> {
        self.word(name, |text| text.parse().map_err(|why: T::Err| Flaw::Refused(why.to_string())))
    }

    pub fn switch(&mut self, name: &'static str) -> bool {
        let is_query = self.is_query;
        let is_on = self.word(name, |text| match text {
            "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            "" if is_query => Ok(true),
            _ => Err(Flaw::NotTrueOrFalse),
        });
        is_on.unwrap_or(false)
    }

    pub fn whole_number<T: FromStr<Err = ParseIntError>>(
        &mut self,
        name: &'static str,
    ) -> Option<T> {
        self.word(name, |text| text.parse().map_err(Flaw::NotWhole))
    }

    /// A limit if it is named, which is `None` if `null` or `"none"` lifts it.
    fn limit<T>(
        &mut self,
        name: &'static str,
        read: impl FnOnce(&mut Self, &'static str) -> Option<T>,
    ) -> Option<Option<T>> {
        if self.given.get(name).is_some_and(|value| value.is_null() || value == "none") {
            self.known.push(name);
            return Some(None);
        }
        read(self, name).map(Some)
    }

    /// A list of cells or moves, as the text that the notation reads.
    fn cells(&mut self, name: &'static str) -> Option<String> {
        match self.ask_for(name)? {
            Json::String(text) => Some(text),
            Json::Array(items) => {
                // The comma keeps `[12]` from being read as the two cells 1 and 2.
                let listed = |item| match cell(&item) {
                    Some(text) => Some(text + ","),
                    None => self.refuse(name, item, Flaw::NotCells),
                };
                items.into_iter().map(listed).collect()
            }
            other => self.refuse(name, other, Flaw::NotCells),
        }
    }

    fn word<T>(&mut self, name: &'static str, read: impl Fn(&str) -> Result<T, Flaw>) -> Option<T> {
        let value = self.ask_for(name)?;
        let text = match &value {
            Json::String(text) => text.clone(),
            Json::Number(number) => whole(number).unwrap_or_else(|| number.to_string()),
            other => other.to_string(),
        };
        read(&text).map_or_else(|flaw| self.refuse(name, value, flaw), Some)
    }

    fn ask_for(&mut self, name: &'static str) -> Option<Json> {
        self.known.push(name);
        self.value(name).cloned()
    }

    fn value(&self, name: &str) -> Option<&Json> {
        self.given.get(name).filter(|value| !value.is_null())
    }

    fn refuse<T>(&mut self, name: &'static str, value: Json, flaw: Flaw) -> Option<T> {
        self.first_mistake.get_or_insert(Mistake::Value { name, value, flaw });
        None
    }

    fn refuse_both(&mut self, first: &'static str, second: &'static str) {
        if self.value(first).is_some() && self.value(second).is_some() {
            self.first_mistake.get_or_insert(Mistake::Rivals(first, second));
        }
    }
}

/// One item of a list: a cell's number, its name such as `"b2"`, or a pair of row and column.
fn cell(item: &Json) -> Option<String> {
    match item {
        Json::Number(number) => whole(number),
        Json::String(text) => Some(text.clone()).filter(|text| !text.trim().is_empty()),
        Json::Array(pair) => match pair.as_slice() {
            [Json::Number(row), Json::Number(column)] => {
                Some(format!("({},{})", whole(row)?, whole(column)?))
            }
            _ => None,
        },
        _ => None,
    }
}

/// The digits of a whole number, which may have been written as `4.0`.
fn whole(number: &Number) -> Option<String> {
    let text = number.to_string();
    let digits = text.strip_suffix(".0").unwrap_or(&text);
    (!digits.contains(['.', 'e'])).then(|| digits.to_owned())
}
