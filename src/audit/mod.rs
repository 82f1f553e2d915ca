//! Rechecks tables and certificates. The checks go by forward moves and use no engine.

mod exact_certificate;
mod outcome_certificate;
mod reasons;
mod table;

use std::io::Read;
use std::path::Path;

use crate::certificate::exact::ExactCertificate;
use crate::certificate::{EVER, Statements, Subject, Version};
use crate::control::Control;
use crate::error::Error;
use crate::game::{Position, Rules, Value, Verdict};
use crate::notation::Numbering;
use crate::planner::Allowance;
use crate::platform::memory;
use crate::platform::regular_file;
use crate::platform::team::Team;
use crate::problem::{Problem, Result};
use crate::table::file;

/// The most memory that the facts of a certificate of version 2 take, however much is free.
const MOST_FACT_BYTES: u64 = 1 << 30;
/// A certificate of version 1 is held whole, in about this many times the size of its file.
const BYTES_PER_EXACT_FILE_BYTE: u64 = 6;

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
    /// The number of nodes, if the table is a diagram. A check of all its values counts those.
    pub nodes: Option<u64>,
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
    /// Its value for the side to move. Unless `proves_each_move`, the plies are only a bound.
    pub value: Value,
    /// The same, in a type that tells a bound from a distance.
    pub verdict: Verdict,
    /// Whether the certificate proves the exact value of each move, and not the outcome alone.
    pub proves_each_move: bool,
    /// How many positions the certificate takes as drawn by repetition.
    pub barred: usize,
    /// The plies after which it takes the game as drawn.
    pub plies_left: Option<u32>,
}

impl Claim {
    fn of(subject: &Subject, verdict: Verdict, proves_each_move: bool) -> Self {
        Self {
            position: subject.position,
            value: subject.value,
            verdict,
            proves_each_move,
            barred: subject.barred.len(),
            plies_left: Some(subject.cap).filter(|&cap| cap != EVER),
        }
    }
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
    fn at(position: &Position, reason: String) -> Self {
        Self { position: Some(*position), reason }
    }

    fn in_census() -> Self {
        Self { position: None, reason: "the stored census does not match the values".into() }
    }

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
pub fn audit(
    path: impl AsRef<Path>,
    sample: Option<u64>,
    control: &dyn Control,
) -> Result<Audit, Error> {
    let job = AuditJob { path: path.as_ref(), sample, memory_limit: None, control };
    Ok(job.run(&Team::alone())?.expect("a lone rank is the first"))
}

#[derive(Clone, Copy)]
pub(crate) struct AuditJob<'a> {
    pub path: &'a Path,
    pub sample: Option<u64>,
    /// The bytes that the whole program may use, if not all that are free.
    pub memory_limit: Option<u64>,
    pub control: &'a dyn Control,
}

impl AuditJob<'_> {
    /// The ranks share a table's check. Only rank 0 gets the findings.
    pub fn run(self, team: &Team) -> Result<Option<Audit>> {
        team.together(|| {
            if team.follow_first(team.is_first() && is_table(self.path)?)? {
                return Ok(Some(table::check(self, team)?).filter(|_| team.is_first()));
            }
            team.is_first().then(|| self.check_certificate()).transpose()
        })
    }

    fn check_certificate(self) -> Result<Audit> {
        let statements = Statements::open(self.path)?;
        let allowance = Allowance(self.memory_limit);
        if statements.version == Version::Exact {
            let bytes = regular_file::size(self.path)?.saturating_mul(BYTES_PER_EXACT_FILE_BYTE);
            allowance.check_room("checking this certificate", bytes, None)?;
            return exact_certificate::check(&ExactCertificate::read(statements)?, self.control);
        }
        let memory = (memory::free_bytes(self.memory_limit) / 2).min(MOST_FACT_BYTES);
        let memory = memory.min(allowance.spare_bytes(None));
        outcome_certificate::check(statements, memory, self.control)
    }
}

fn is_table(path: &Path) -> Result<bool> {
    let mut start = Vec::new();
    regular_file::open(path)?.take(4).read_to_end(&mut start).map_err(Problem::reading(path))?;
    Ok(file::MAGIC.starts_with(&start))
}
