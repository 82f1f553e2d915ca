//! Certificates and audits. The checkers go by forward moves and use neither engine.

mod build;
mod certificate;
mod check_certificate;
mod check_rows;
mod check_table;
mod parse;
mod sample;

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use crate::atomic_file::AtomicFile;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::game::{Cell, Game, Position, Rules, Value};
use crate::notation::Numbering;
use crate::table::{Table, file};

/// How large a certificate came out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct CertificateSize {
    /// The positions for which it names a move.
    pub facts: u64,
    /// The size of the file.
    pub bytes: u64,
}

/// What an audit found.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit {
    /// The rules that the file states.
    pub rules: Rules,
    /// What a certificate claims. `None` for a table.
    pub claim: Option<Claim>,
    /// The facts of a certificate, or the stored values of a table, that were checked.
    pub checked: u64,
    /// Whether only a sample was checked.
    pub is_sample: bool,
    /// The first thing that is wrong. `None` means that the audit passed.
    pub fault: Option<Fault>,
}

/// The value that a certificate sets out to prove.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claim {
    /// The position.
    pub position: Position,
    /// Its value for the side to move.
    pub value: Value,
    /// How many positions the certificate takes as drawn by repetition.
    pub barred: usize,
    /// The plies after which it takes the game as drawn.
    pub plies_left: Option<u32>,
}

/// Something in a file that does not follow from the rules.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The wrong position, unless the fault is in a table's census.
    pub position: Option<Position>,
    /// What is wrong.
    pub reason: String,
}

impl Fault {
    /// The position as flags, then the reason.
    pub fn describe(&self, numbering: Numbering) -> String {
        match &self.position {
            Some(position) if position.len() == 0 => format!("the empty board: {}", self.reason),
            Some(position) => format!("{}: {}", numbering.flags(position), self.reason),
            None => self.reason.clone(),
        }
    }
}

/// Rechecks a table or a certificate from the rules alone, on all threads.
///
/// With `sample`, that many of a table's values are checked, and one of every distance as well.
/// A certificate is always checked whole. A file that cannot be read is an error; one that reads
/// but is wrong gives an [`Audit`] with a fault.
pub fn audit(path: impl AsRef<Path>, sample: Option<u64>, control: &dyn Control) -> Result<Audit> {
    let path = path.as_ref();
    // The file is opened more than once, which would empty a pipe.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(Error::reading(path)(std::io::Error::other("it is not a regular file")));
    }
    let mut start = Vec::new();
    File::open(path)
        .and_then(|file| file.take(4).read_to_end(&mut start))
        .map_err(Error::reading(path))?;
    if !file::MAGIC.starts_with(&start) {
        return check_certificate::check(&parse::read(path)?, control);
    }
    let table = Table::open(path)?;
    let findings = match sample {
        Some(size) => sample::check(&table, size, control)?,
        None => check_table::check(&table, control)?,
    };
    let (rules, checked, fault) = (table.rules().clone(), findings.checked, findings.fault);
    Ok(Audit { rules, claim: None, checked, is_sample: sample.is_some(), fault })
}

pub(crate) fn certify(
    game: &Game,
    claims: &[(Cell, Value)],
    oracle: &mut build::Oracle,
    path: &Path,
    control: &dyn Control,
) -> Result<CertificateSize> {
    let output = AtomicFile::create(path)?;
    let certificate = build::build(game, claims, oracle, control)?;
    let text = certificate.to_string();
    output.file().write_all(text.as_bytes()).map_err(Error::writing(path))?;
    output.commit()?;
    Ok(CertificateSize { facts: certificate.facts.len() as u64, bytes: text.len() as u64 })
}
