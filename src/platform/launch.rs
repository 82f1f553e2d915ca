//! Checks how a launcher, such as `mpirun` or `srun`, has started the ranks and given them cores.

use serde::{Deserialize, Serialize};

use super::team::Team;
use super::threads::{core_count, thread_count};
use crate::control::Control;
use crate::problem::Result;
use crate::units::counted;

/// Refuses a process that is one of several tasks, but that MPI takes to be the only rank.
#[cfg(any(test, feature = "mpi"))]
pub(super) fn check_not_cut_off(
    ranks: usize,
    variable: impl Fn(&str) -> Option<String>,
) -> Result<()> {
    const OTHER_MPI: &str = "use the mpirun of the MPI library that this build is linked to";
    const NO_PMIX: &str = "srun has not given it PMIx; try `srun --mpi=pmix`, or use mpirun";
    /// Slurm comes last, since under `mpirun` its tasks are that launcher's own helpers.
    const TASK_COUNTS: [(&str, &str); 3] = [
        ("OMPI_COMM_WORLD_SIZE", OTHER_MPI),
        ("PMI_SIZE", OTHER_MPI),
        ("SLURM_STEP_NUM_TASKS", NO_PMIX),
    ];

    let launched = TASK_COUNTS
        .into_iter()
        .find_map(|(name, advice)| Some((variable(name)?.parse::<usize>().ok()?, name, advice)));
    match launched {
        Some((tasks, name, advice)) if ranks == 1 && tasks > 1 => {
            // `srun --mpi=pmi2` sets PMI's variable too.
            let is_srun = name == "PMI_SIZE" && variable("SLURM_STEP_NUM_TASKS") == variable(name);
            let advice = if is_srun { NO_PMIX } else { advice };
            Err(crate::problem::Cause::CannotShare(format!(
                "{tasks} tasks were started ({name}), but MPI makes each of them rank 0 of 1: {advice}"
            ))
            .into())
        }
        _ => Ok(()),
    }
}

/// The threads of one rank, and the cores that they may run on.
#[derive(PartialEq, Serialize, Deserialize)]
struct Seat {
    threads: usize,
    cores: usize,
    /// How many ranks have these very cores, and how many threads they have in all.
    sharing_ranks: usize,
    sharing_threads: usize,
}

/// Tells how many threads each rank has, and warns where they outnumber its cores.
pub(crate) fn report_threads(team: &Team, control: &dyn Control) -> Result<()> {
    let all = team.share((allowed_cores(), thread_count()))?;
    let here = team.ranks_here.iter().map(|&rank| &all[rank]);
    let sharing = here.filter(|(cores, _)| *cores == all[team.rank].0);
    let seats = team.share(Seat {
        threads: thread_count(),
        cores: core_count(),
        sharing_ranks: sharing.clone().count(),
        sharing_threads: sharing.map(|(_, threads)| threads).sum(),
    })?;
    report(&seats).iter().for_each(|line| control.note(line));
    Ok(())
}

/// A line for each run of ranks that are alike, so that a large job says little.
fn report(seats: &[Seat]) -> Vec<String> {
    let mut lines = Vec::new();
    let mut first = 0;
    for alike in seats.chunk_by(Seat::eq) {
        let Seat { threads, cores, sharing_ranks, sharing_threads } = alike[0];
        let who = match alike.len() {
            1 => format!("rank {first} has"),
            count => format!("ranks {first} to {} each have", first + count - 1),
        };
        let shared = match sharing_ranks {
            1 => String::new(),
            count => format!(", which {count} ranks share"),
        };
        let room = counted(cores as u64, "core");
        let facts = format!("{who} {} on {room}{shared}", counted(threads as u64, "thread"));
        lines.push(match (sharing_threads > cores, sharing_ranks) {
            (false, _) => facts,
            (true, 1) => format!(
                "warning: {facts}; lower --threads, or give each rank more cores with \
                 `mpirun --bind-to none` or `srun --cpus-per-task`"
            ),
            (true, _) => format!("warning: {facts}; start fewer threads or ranks there"),
        });
        first += alike.len();
    }
    lines
}

/// This text is the same for two processes of one machine that are bound to the same cores.
fn allowed_cores() -> String {
    cfg_select! {
        target_os = "linux" => format!("{:?}", rustix::thread::sched_getaffinity(None)),
        _ => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn launched(ranks: usize, variables: &[(&str, &str)]) -> Result<(), String> {
        let variable = |name: &str| Some(variables.iter().find(|it| it.0 == name)?.1.to_owned());
        check_not_cut_off(ranks, variable).map_err(|problem| problem.to_string())
    }

    #[test]
    fn a_task_that_finds_none_of_the_others_is_refused() {
        let srun = ("SLURM_STEP_NUM_TASKS", "16");
        assert!(launched(1, &[srun]).unwrap_err().contains("--mpi=pmix"));
        assert!(launched(1, &[srun, ("PMI_SIZE", "16")]).unwrap_err().contains("--mpi=pmix"));
        assert!(launched(1, &[("PMI_SIZE", "4")]).unwrap_err().contains("use the mpirun of"));
        assert_eq!(launched(16, &[srun]), Ok(()));
        assert_eq!(launched(1, &[srun, ("OMPI_COMM_WORLD_SIZE", "1")]), Ok(()));
        assert_eq!(launched(1, &[("SLURM_NTASKS", "16")]), Ok(()));
    }

    #[test]
    fn threads_draw_a_warning_only_where_they_outnumber_the_cores() {
        let seat = |threads, cores, sharing_ranks| Seat {
            threads,
            cores,
            sharing_ranks,
            sharing_threads: threads * sharing_ranks,
        };
        let lines = report(&[seat(4, 8, 2), seat(4, 8, 2), seat(8, 1, 1), seat(8, 8, 2)]);
        assert_eq!(lines[0], "ranks 0 to 1 each have 4 threads on 8 cores, which 2 ranks share");
        assert!(lines[1].starts_with("warning: rank 2 has 8 threads on 1 core; lower"));
        assert!(lines[1].contains("--bind-to none") && lines[2].starts_with("warning: rank 3"));
    }
}
