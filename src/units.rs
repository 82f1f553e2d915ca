//! Sizes and counts as people read them.

use std::fmt;

pub(crate) const PREFIXES: [&str; 6] = ["k", "M", "G", "T", "P", "E"];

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

/// A rough time that prints in a fitting unit: `40 s`, `12 min` or `3.5 h`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Seconds(pub f64);

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            ..0.1 => write!(f, "{:.0} ms", self.0 * 1e3),
            ..10.0 => write!(f, "{:.1} s", self.0),
            ..120.0 => write!(f, "{:.0} s", self.0),
            ..7200.0 => write!(f, "{:.0} min", self.0 / 60.0),
            ..172_800.0 => write!(f, "{:.1} h", self.0 / 3600.0),
            _ => write!(f, "{} days", Count((self.0 / 86_400.0).round() as u64)),
        }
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

/// `1 row` or `2,048 rows`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", Count(count), if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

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
