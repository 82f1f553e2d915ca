//! Reads an enum from the name that it prints.

use std::fmt::Display;

use crate::error::{Error, Result};

/// Letter case does not matter. The error lists the names.
pub(crate) fn by_name<T: Display + Copy>([a, b, c]: [T; 3], text: &str) -> Result<T> {
    let found = [a, b, c].into_iter().find(|choice| choice.to_string().eq_ignore_ascii_case(text));
    found.ok_or_else(|| Error::invalid(format!("`{text}` is not {a}, {b} or {c}")))
}
