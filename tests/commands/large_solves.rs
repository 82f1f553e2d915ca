//! Solves that do not fit in the memory that they are given.

use std::fs;

use tempfile::TempDir;

use crate::common::{run, run_in, shell_in};

/// Its table takes 15 MB in memory.
const GAME: &str = "--board 4x4 --line 4 --keep 4";

fn least_memory() -> u64 {
    let plan = run(&format!("solve {GAME} --dry-run --json")).json();
    plan["least_memory_bytes"].as_u64().unwrap()
}

fn files_in(folder: &std::path::Path) -> usize {
    folder.read_dir().unwrap().count()
}

#[test]
fn the_least_memory_gives_the_same_table_and_leaves_no_scratch() {
    let folder = TempDir::new().unwrap();
    let solve = |flags: &str| run_in(folder.path(), &format!("solve {GAME} --json {flags}"), "");
    let least = least_memory();
    let expected = solve("--out whole").json();
    assert_eq!(solve(&format!("--memory {least} --out t --scratch s")).json(), expected);
    assert!(
        fs::read(folder.path().join("t")).unwrap()
            == fs::read(folder.path().join("whole")).unwrap()
    );
    assert_eq!(solve(&format!("--memory {least} --scratch s")).json(), expected);
    assert_eq!((files_in(folder.path()), files_in(&folder.path().join("s"))), (3, 0));

    solve(&format!("--memory {} --out t", least - 1)).refused(&["even with the disk", "--memory"]);
    solve(&format!("--memory {least}")).refused(&["is free under --memory", "--out", "--scratch"]);
}

#[test]
#[cfg(unix)]
fn a_killed_solve_and_a_full_disk_lose_only_the_last_passes() {
    let folder = TempDir::new().unwrap();
    let solve = format!("arrange-line solve {GAME} --quiet --out t");
    let tight = format!("{solve} --memory {} --checkpoint-every 0", least_memory());
    let script = format!(
        "{solve} > /dev/null; mv t whole
        {tight} & until [ -e t.checkpoint ] || [ -e t ]; do sleep 0.002; done; kill -9 $!; wait
        (ulimit -f 1; {tight}); echo $?
        {} > /dev/null && cmp t whole && ls",
        tight.replace("--quiet", "")
    );
    let ran = shell_in(folder.path(), &script);
    assert!(
        ran.stderr.contains("cannot write t.chunks") && ran.stderr.contains("resuming"),
        "{ran:?}"
    );
    assert_eq!(ran.text(), "2\nt\nwhole\n");
}

#[test]
#[cfg(unix)]
fn too_little_disk_is_refused_at_the_start() {
    let folder = TempDir::new().unwrap();
    run_in(folder.path(), "solve --board 7x6 --line 3 --keep 5 --out t", "").refused(&["is free"]);
    assert_eq!(files_in(folder.path()), 0);
    run_in(folder.path(), "solve --board 5x5 --keep all --memory 1GB --out t", "")
        .refused(&["cannot use the disk"]);
}

#[test]
fn a_dry_run_takes_the_memory_and_the_ranks_as_given() {
    let plan = |flags| {
        run(&format!("solve --board 5x5 --line 4 --keep 5 --dry-run --json {flags}")).json()
    };
    let roomy = plan("--memory 1000GB");
    let tight = plan("--memory 1GB");
    let shared = plan("--memory 1000GB --ranks 10");
    assert_eq!(
        [&roomy["storage"], &tight["storage"], &shared["storage"]],
        ["memory", "disk", "disk"]
    );
    assert_eq!(tight["fits"], false);
    assert!(tight["least_memory_bytes"].as_u64().unwrap() < 1_000_000_000);
    for field in ["scratch_bytes", "likely_seconds"] {
        assert!(5.0 * shared[field].as_f64().unwrap() < tight[field].as_f64().unwrap(), "{field}");
    }
}

#[test]
#[cfg(not(feature = "mpi"))]
fn a_build_without_mpi_says_how_to_get_it() {
    run("solve --mpi --out t").refused(&["--features mpi"]);
    run("audit --mpi t").refused(&["--features mpi"]);
}
