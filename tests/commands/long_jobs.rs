//! Signals, a full disk and `ulimit`, on a real process.

use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use crate::common::{BINARY, Ran, run_in};

/// Long enough that a signal sent after the first checkpoint finds it at work.
const SOLVE: &str = "solve --board 4x4 --line 4 --keep 4 --checkpoint-every 0 --out t";

fn in_shell(folder: &Path, limits: &str, arguments: &str) -> Ran {
    let script = format!("{limits}; exec \"$0\" {arguments}");
    crate::common::command("sh")
        .args(["-c", &script, BINARY])
        .current_dir(folder)
        .output()
        .unwrap()
        .into()
}

#[test]
fn after_any_signal_the_same_command_resumes_to_the_same_bytes() {
    stop_and_resume(SOLVE);
}

#[test]
fn a_diagrams_solve_resumes_to_the_same_bytes_too() {
    stop_and_resume(&format!("{SOLVE} --engine diagram"));
}

fn stop_and_resume(solve: &str) {
    // Tests that run in the background ignore Ctrl-C, and so would the solve. Once we handle it,
    // our children start with the default instead.
    let always = std::sync::Arc::new(true.into());
    signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, always).unwrap();
    let folder = TempDir::new().unwrap();
    let folder = folder.path();
    let table = folder.join("t");
    run_in(folder, solve, "").text();
    let expected = fs::read(&table).unwrap();
    for (signal, status) in
        [(Signal::INT, Some(130)), (Signal::TERM, Some(130)), (Signal::KILL, None)]
    {
        fs::write(&table, "an earlier table").unwrap();
        let mut command = crate::common::command(BINARY);
        command
            .args(solve.split(' '))
            .current_dir(folder)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        while !folder.join("t.checkpoint").exists() {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::sleep(Duration::from_millis(1));
        }
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert_eq!(child.wait().unwrap().code(), status);
        assert_eq!(fs::read(&table).unwrap(), b"an earlier table");

        assert!(run_in(folder, solve, "").stderr.contains("resuming from"));
        assert!(fs::read(&table).unwrap() == expected);
        assert_eq!(folder.read_dir().unwrap().count(), 1);
    }
}

/// A limit on file size fails a write just as a full disk does, and needs no privilege.
#[test]
fn a_full_disk_is_reported_and_the_old_table_survives() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("t"), "an earlier table").unwrap();
    for engine in ["retrograde", "diagram"] {
        let solve = format!("solve --engine {engine} --checkpoint-every 0 --out t");
        in_shell(folder.path(), "ulimit -f 1", &solve)
            .refused(&["going on without this checkpoint", "error: cannot write"]);
        let _ = fs::remove_file(folder.path().join("t.checkpoint"));
    }
    assert_eq!(fs::read(folder.path().join("t")).unwrap(), b"an earlier table");
    assert!(!folder.path().join("t.partial").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn an_address_space_limit_is_seen_before_allocating() {
    let under_limit = |arguments| in_shell(Path::new("."), "ulimit -v 300000", arguments);
    under_limit("solve --threads 2 --board 5x5 --line 4 --keep 4")
        .refused(&["needs 6", "MB is free"]);
    assert!(under_limit("prove --threads 2").text().contains("X wins in 13 plies"));
}
