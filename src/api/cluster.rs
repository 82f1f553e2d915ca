//! A solve or an audit that the ranks of an MPI job share.

use super::{AuditRequest, AuditResponse, Session, SolveRequest, SolveResponse};
use crate::control::{Control, Relay};
use crate::platform::launch;
use crate::platform::team::Team;
use crate::problem::{Cause, Result};
use crate::table::file::Version;

/// This process's place among the ranks of an MPI job. Dropping it leaves the job.
///
/// Every rank must make the same calls in the same order. A call that fails on one rank fails on
/// all. Only rank 0 gets a response, and only its [`Control`] hears of progress.
pub struct Cluster {
    team: Team,
}

impl Cluster {
    /// Joins the job, which a process can do only once. This needs the cargo feature `mpi`.
    pub fn join() -> Result<Self> {
        cfg_select! {
            feature = "mpi" => Ok(Self { team: crate::platform::mpi::join()? }),
            _ => {
                let why = "this build has no MPI; install OpenMPI and libclang, and build again with \
                           `cargo install --locked --path . --features mpi`";
                Err(Cause::CannotShare(why.into()).into())
            }
        }
    }

    /// Whether this is rank 0, which speaks for all.
    pub fn is_first(&self) -> bool {
        self.team.is_first()
    }

    /// Solves the session's game into the request's `out`, which must be set.
    pub fn solve(
        &self,
        session: &Session,
        request: &SolveRequest,
        control: &dyn Control,
    ) -> Result<Option<SolveResponse>> {
        let refusal = |why: &str| Err(Cause::CannotShare(why.into()).into());
        let Some(path) = &request.out else {
            return refusal("a shared solve needs a file for its table");
        };
        if session.planner.lasting_version() == Version::Diagram {
            return refusal("ranks cannot share a diagram's solve; run it on one machine");
        }
        let control = &self.on_this_rank(control);
        launch::report_threads(&self.team, control)?;
        let saved = session.solver_for(request, control).save(path, &self.team)?;
        if !self.is_first() {
            return Ok(None);
        }
        let ranks = saved.shares.clone();
        let table = session.planner.tables.hold_for_good(saved.into_table(path)?);
        let response = session.describe_solved(table, request, control)?;
        Ok(Some(SolveResponse { ranks, ..response }))
    }

    /// Rechecks a table that every rank can read. Rank 0 checks a certificate alone.
    pub fn audit(
        &self,
        request: &AuditRequest,
        control: &dyn Control,
    ) -> Result<Option<AuditResponse>> {
        let control = &self.on_this_rank(control);
        launch::report_threads(&self.team, control)?;
        request.run(&self.team, control)
    }

    fn on_this_rank<'a>(&self, control: &'a dyn Control) -> OnRank<'a> {
        OnRank { control, listener: if self.is_first() { control } else { &() } }
    }
}

/// Any rank can be told to stop, but only one is heard.
struct OnRank<'a> {
    control: &'a dyn Control,
    listener: &'a dyn Control,
}

impl Relay for OnRank<'_> {
    fn listener(&self) -> &dyn Control {
        self.listener
    }

    fn must_stop(&self) -> bool {
        self.control.is_cancelled()
    }
}
