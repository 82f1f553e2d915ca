//! Reads a row of JSON Lines as names and cells.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::Value as Json;

use super::{Field, Reading};
use crate::notation::excerpt;

/// A map would keep only the last of two members with one name.
struct Members;

impl<'de> Visitor<'de> for Members {
    type Value = Vec<(String, Json)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}

/// Whether a line starts an object, or an array of them. `{2, 1}` and `[2, 1]` are move lists.
pub(super) fn is_start(line: &str) -> bool {
    let line: String = line.chars().filter(|c| !c.is_whitespace()).take(3).collect();
    ["{", "["].contains(&line.as_str()) || line.starts_with("[{") || line.starts_with("{\"")
}

pub(super) fn names_and_cells(line: &str) -> Reading<(Vec<String>, Vec<String>)> {
    let mut parser = serde_json::Deserializer::from_str(line);
    let members =
        parser.deserialize_map(Members).and_then(|members| parser.end().map(|()| members));
    let members = members.map_err(|error| {
        format!("not one JSON object: {}", error.to_string().replace("line 1 column", "column"))
    })?;
    let named_cell = |(name, value): (String, Json)| match cell(&name, &value) {
        Some(cell) => Ok((name, cell)),
        None if Field::named(&name).is_none() => Ok((name, value.to_string())),
        None => Err(format!("`{name}` cannot be `{}`", excerpt(&value.to_string()))),
    };
    members.into_iter().map(named_cell).collect()
}

fn cell(name: &str, value: &Json) -> Option<String> {
    let is_position =
        || matches!(Field::named(name), Some(Field::Moves | Field::X | Field::O | Field::Grid));
    match value {
        Json::Null => (!is_position()).then(String::new),
        Json::Array(items) if items.is_empty() => Some(String::new()),
        Json::Array(items) => {
            let items = items.iter().map(scalar).collect::<Option<Vec<_>>>()?;
            // The comma keeps `[12]` from reading as the cells 1 and 2.
            let is_lone_number = matches!(&items[..], [only] if only.len() > 1);
            Some(items.join(", ") + if is_lone_number { "," } else { "" })
        }
        _ => scalar(value),
    }
}

fn scalar(value: &Json) -> Option<String> {
    match value {
        Json::String(text) => Some(text.clone()),
        Json::Number(number) if !number.is_f64() => Some(number.to_string()),
        // A larger one may have lost digits.
        Json::Number(number) => {
            number.as_f64().filter(|n| n.fract() == 0.0 && n.abs() < 1e9).map(|n| n.to_string())
        }
        _ => None,
    }
}
