//! `--mpi`: one command on many ranks, of which only the first speaks.

use anyhow::Result;
use arrange_line::api::Cluster;

use super::{Context, Status, report};

/// Runs a command on this rank, with a cluster if `--mpi` was given.
///
/// A failure reaches every rank, but only rank 0 reports it and exits with its status. It does so
/// before it leaves the job, because a launcher kills all ranks as soon as one has failed.
pub fn run(
    is_wanted: bool,
    context: &Context,
    command: impl FnOnce(Option<&Cluster>) -> Result<Status>,
) -> Result<Status> {
    if !is_wanted {
        return command(None);
    }
    let cluster = Cluster::join()?;
    Ok(match command(Some(&cluster)) {
        _ if !cluster.is_first() => Status::Done,
        Ok(status) => status,
        Err(error) => {
            context.progress.clear();
            report(&error, context.options(Default::default()).memory)
        }
    })
}
