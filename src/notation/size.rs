//! Reads a number of bytes, such as `300MB`.

use std::str::FromStr;

use crate::error::Error;
use crate::problem::{Cause, Problem};
use crate::units::{ByteSize, PREFIXES};

impl FromStr for ByteSize {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let bad = || Error::from(Problem::new(Cause::NotASize { text: text.to_owned() }));
        let number = text.trim().trim_end_matches(char::is_alphabetic);
        let unit = text.trim()[number.len()..].to_ascii_lowercase();
        let number: f64 = number.trim().parse().map_err(|_| bad())?;
        let scale = match PREFIXES.iter().position(|p| unit.starts_with(&p.to_lowercase())) {
            None if unit.is_empty() || unit == "b" => 1.0,
            Some(power) if &unit[1..] == "b" => 1000f64.powi(power as i32 + 1),
            Some(power) if matches!(&unit[1..], "" | "ib") => 1024f64.powi(power as i32 + 1),
            _ => return Err(bad()),
        };
        (number >= 0.0).then_some(Self((number * scale) as u64)).ok_or_else(bad)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_parse_in_both_bases() {
        let parse = |text: &str| text.parse().map(|ByteSize(bytes)| bytes).ok();
        assert_eq!(parse("300MB"), Some(300_000_000));
        assert_eq!(parse("1.5 gib"), Some(3 << 29));
        assert_eq!(parse("2K"), Some(2048));
        assert_eq!(parse("17"), Some(17));
        for bad in ["", "MB", "-1G", "3 bananas", "1é", "nan"] {
            assert_eq!(parse(bad), None, "{bad}");
        }
    }
}
