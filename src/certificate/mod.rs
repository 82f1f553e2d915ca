//! Writes and reads proofs, in the two versions that `docs/certificate-format.md` and
//! `docs/certificate-format-2.md` specify.
//!
//! Version 1 proves the `exact` value of every move, and version 2 the `outcome` alone. They share
//! their first statements, the `Subject`, and the way in which `words` are written and read.

pub(crate) mod exact;
pub(crate) mod outcome;
mod statements;
mod subject;
mod words;

pub(crate) use statements::{Statements, Version};
pub(crate) use subject::{FactKey, Subject};
pub(crate) use words::{EVER, Fact, Promise, less};

/// How large a certificate came out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct CertificateSize {
    /// The positions for which it names a move.
    pub facts: u64,
    /// The size of the file.
    pub bytes: u64,
}
