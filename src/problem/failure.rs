//! Problems for which the input is not at fault, such as a damaged file.
//!
//! Programs tell them apart by the [`Error`] in [`Cause::Failed`].

use std::io;
use std::path::Path;

use super::{Category, Cause, Problem};
use crate::error::{Error, FileProblem};

impl Problem {
    pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Error::Io { action: "read", path: path.to_owned(), cause }.into()
    }

    pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Error::Io { action: "write", path: path.to_owned(), cause }.into()
    }

    pub(crate) fn out_of_memory(work: String, needed: u64, free: u64) -> Self {
        Error::OutOfMemory { work, needed, free }.into()
    }

    pub(crate) fn is_out_of_memory(&self) -> bool {
        matches!(self.cause, Cause::Failed(Error::OutOfMemory { .. }))
    }

    /// Whether the work was refused for its size, so that another engine might take it on.
    pub(crate) fn is_too_large(&self) -> bool {
        self.is_out_of_memory() || self.category() == Category::PastLimit
    }

    /// Whether the fault lies in this file, or in reading it.
    pub(crate) fn is_about(&self, file: &Path) -> bool {
        matches!(&self.cause, Cause::Failed(Error::File { path, .. } | Error::Io { path, .. }) if path == file)
    }

    pub(crate) fn is_cancellation(&self) -> bool {
        matches!(self.cause, Cause::Failed(Error::Cancelled))
    }

    /// What is wrong with a file of ours, if that is the problem.
    pub(crate) fn of_file(&self) -> Option<&FileProblem> {
        match &self.cause {
            Cause::Failed(Error::File { problem, .. }) => Some(problem),
            _ => None,
        }
    }

    /// Whether a file of ours is damaged or cut short.
    pub(crate) fn is_damage(&self) -> bool {
        matches!(self.of_file(), Some(FileProblem::Damaged(_) | FileProblem::Truncated(_)))
    }
}

impl FileProblem {
    pub(crate) fn at(self, path: &Path) -> Problem {
        Error::File { path: path.to_owned(), problem: self }.into()
    }
}
