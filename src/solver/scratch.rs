//! Where a solve keeps its files, and whether they will fit.

use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use super::forecast::likely_file_size;
use super::{Forecast, Solver};
use crate::game::Rules;
use crate::platform::atomic_file::{folder_of, with_suffix};
use crate::platform::team::Team;
use crate::platform::{disk, regular_file};
use crate::problem::{Cause, Problem, Result};
use crate::retrograde::CheckpointPlan;
use crate::table::Shape;
use crate::units::ByteSize;

pub(super) struct Paths {
    pub table: PathBuf,
    pub checkpoints: CheckpointPlan,
}

impl Paths {
    pub fn new(solver: &Solver, table: &Path, team: &Team) -> Result<Self> {
        let mut stem = table.to_owned();
        if let Some(folder) = &solver.scratch {
            disk::create_folder(folder)?;
            // Tables of one name in several folders may share a scratch folder, so the scratch
            // file's name includes a hash of the table's folder.
            let home = disk::full_path(folder_of(table));
            let name = folder.join(table.file_name().unwrap_or_default());
            stem = with_suffix(&name, &format!(".{}", tag(home.as_os_str().as_encoded_bytes())));
        }
        let suffix = match team.ranks {
            1 => ".chunks".to_owned(),
            _ => format!(".chunks.{}", team.rank),
        };
        let checkpoints = CheckpointPlan {
            path: with_suffix(table, ".checkpoint"),
            scratch_file: with_suffix(&stem, &suffix),
            every: solver.checkpoint_every,
        };
        Ok(Self { table: table.to_owned(), checkpoints })
    }

    /// Refuses a solve in chunks whose files are not likely to fit.
    pub fn check_room(&self, solver: &Solver, forecast: &Forecast, team: &Team) -> Result<()> {
        let scratch_file = &self.checkpoints.scratch_file;
        let scratch_folder = folder_of(scratch_file);
        let table_folder = folder_of(&self.table);
        let scratch_disk = disk::holding(scratch_folder);
        let table_disk = disk::holding(table_folder).filter(|_| team.is_first());
        // The scratch file of a stopped solve is reused or replaced, so its room counts as free.
        let left_over = regular_file::size(scratch_file).unwrap_or(0);
        let own = forecast.scratch.saturating_sub(left_over);
        let scratch = needed_by_all_on_disk(scratch_folder, own, team)?;
        let table = likely_file_size(&solver.rules, &Shape::new(&solver.rules));
        let is_one_disk = scratch_disk.zip(table_disk).is_some_and(|(a, b)| a.id == b.id);
        let check = |folder: &Path, disk: Option<disk::Disk>, needed: u64| match disk {
            Some(disk) if disk.free_bytes < needed => Err(Cause::MachineTooSmall(format!(
                "solving {} needs about {} of disk in {}, but only {} is free",
                solver.rules,
                ByteSize(needed),
                folder.display(),
                ByteSize(disk.free_bytes)
            ))
            .into()),
            _ => Ok(()),
        };
        let beside_scratch = if is_one_disk { table } else { 0 };
        check(scratch_folder, scratch_disk, scratch.saturating_add(beside_scratch))?;
        check(table_folder, table_disk, table)
    }
}

/// The bytes that the disk of `folder` must hold for all the ranks whose scratch folders are on it.
///
/// A device's number means nothing on another machine. So each rank leaves a marker in its folder
/// for a moment, and looks for those of the others.
fn needed_by_all_on_disk(folder: &Path, own_bytes: u64, team: &Team) -> Result<u64> {
    if team.ranks == 1 {
        return Ok(own_bytes);
    }
    let marker = tempfile::tempdir_in(disk::full_path(folder)).map_err(Problem::writing(folder))?;
    let all = team.share((marker.path().to_string_lossy().into_owned(), own_bytes))?;
    let disk_of = |folder: &Path| disk::holding(folder).map(|disk| disk.id);
    let own_disk = disk_of(folder);
    let is_beside = |(marker, _): &&(String, u64)| disk_of(Path::new(marker)) == own_disk;
    let needed = all.iter().filter(is_beside).map(|&(_, bytes)| bytes).fold(0, u64::saturating_add);
    team.wait_for_all()?;
    Ok(needed.max(own_bytes))
}

/// The temporary table of a solve that does not fit in memory and was given no path. The same
/// rules give the same path, so that such a solve resumes too.
pub(super) fn table_path(folder: &Path, rules: &Rules) -> Result<PathBuf> {
    disk::create_folder(folder)?;
    Ok(folder.join(format!("arrange-line-{}.table", tag(rules.to_string().as_bytes()))))
}

fn tag(bytes: &[u8]) -> String {
    format!("{:08x}", xxh3_64(bytes) as u32)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;
    use crate::platform::team::on_threads;

    #[test]
    fn a_disk_must_hold_the_chunks_of_all_ranks_that_use_it_whatever_their_machines() {
        let shared = tempfile::tempdir().unwrap();
        let apart = tempfile::tempdir_in("/dev/shm").unwrap();
        let needed = on_threads(3, |team| {
            let folder = if team.rank == 1 { &apart } else { &shared };
            needed_by_all_on_disk(folder.path(), 1 << team.rank, team).unwrap()
        });
        assert_eq!(needed, [1 + 4, 2, 1 + 4]);
        assert_eq!(shared.path().read_dir().unwrap().count(), 0);
    }
}
