//! Sizes and counts as people read them.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;

const PREFIXES: [&str; 6] = ["k", "M", "G", "T", "P", "E"];

/// A number of bytes that prints as `1.5 GB` and parses from `300MB`, `2 GiB` or `512M`.
///
/// `kB`, `MB` and so on are powers of 1000. `KiB`, `MiB` and bare letters are powers of 1024.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ByteSize(pub u64);

impl fmt::Display for ByteSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 < 1000 {
            return write!(f, "{} B", self.0);
        }
        if self.0 == u64::MAX {
            f.write_str("over ")?;
        }
        let power = self.0.ilog(1000);
        let scaled = self.0 as f64 / 1000f64.powi(power as i32);
        let decimals = usize::from(scaled < 100.0);
        write!(f, "{scaled:.decimals$} {}B", PREFIXES[power as usize - 1])
    }
}

impl FromStr for ByteSize {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let bad = || Error::invalid(format!("`{text}` is not a size; write it like 500MB or 8GiB"));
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

/// A count that prints with thousands separators: `116,074`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Count(pub u64);

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = self.0.to_string();
        for at in (1..text.len()).rev().skip(2).step_by(3) {
            text.insert(at, ',');
        }
        if self.0 == u64::MAX {
            text.insert_str(0, "over ");
        }
        f.pad(&text)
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

    #[test]
    fn sizes_and_counts_print_readably() {
        assert_eq!(ByteSize(999).to_string(), "999 B");
        assert_eq!(ByteSize(617_400_000).to_string(), "617 MB");
        assert_eq!(ByteSize(u64::MAX).to_string(), "over 18.4 EB");
        assert_eq!(Count(999).to_string(), "999");
        assert_eq!(Count(1000).to_string(), "1,000");
        assert_eq!(Count(116_074).to_string(), "116,074");
        assert_eq!(Count(1_354_273).to_string(), "1,354,273");
    }
}
