//! Links, pipes, modes and logs where a command expects an ordinary file.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use tempfile::TempDir;

use crate::common::{run_in, shell_in};

/// Each writes the file `t`.
const WRITERS: [&str; 3] = ["solve --out t", "export --limit 1 --out t", "prove --certificate t"];

#[test]
fn a_link_beside_the_output_never_harms_its_target() {
    for writer in WRITERS {
        let folder = TempDir::new().unwrap();
        let at = |name| folder.path().join(name);
        fs::write(at("precious"), "keep me").unwrap();
        symlink("precious", at("t.partial")).unwrap();
        run_in(folder.path(), writer, "").refused(&["t.partial", "symbolic link"]);

        fs::remove_file(at("t.partial")).unwrap();
        fs::hard_link(at("precious"), at("t.partial")).unwrap();
        run_in(folder.path(), writer, "").text();
        assert_eq!(fs::read(at("precious")).unwrap(), b"keep me");
    }
    let folder = TempDir::new().unwrap();
    symlink("elsewhere", folder.path().join("t.checkpoint")).unwrap();
    run_in(folder.path(), "solve --checkpoint-every 0 --out t", "")
        .refused(&["t.checkpoint", "symbolic link"]);
}

#[test]
fn a_dangling_link_as_the_output_stays_and_gains_its_target() {
    for writer in WRITERS {
        let folder = TempDir::new().unwrap();
        let at = |name| folder.path().join(name);
        fs::create_dir(at("disk")).unwrap();
        symlink("disk/link", at("t")).unwrap();
        symlink("real", at("disk/link")).unwrap();
        run_in(folder.path(), writer, "").text();
        assert!(at("t").is_symlink() && at("disk/link").is_symlink() && at("disk/real").is_file());
    }
    let folder = TempDir::new().unwrap();
    symlink("t", folder.path().join("t")).unwrap();
    run_in(folder.path(), "solve --out t", "").refused(&["circle"]);
}

#[test]
fn a_replaced_file_keeps_its_mode() {
    for (writer, mode) in WRITERS.into_iter().zip([0o600, 0o666, 0o640]) {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("t");
        fs::write(&path, "").unwrap();
        fs::set_permissions(&path, Permissions::from_mode(mode)).unwrap();
        run_in(folder.path(), writer, "").text();
        let new = path.metadata().unwrap();
        assert!(new.len() > 0);
        assert_eq!(new.permissions().mode() & 0o777, mode);
    }
}

#[test]
fn a_log_that_is_named_as_the_output_survives() {
    let folder = TempDir::new().unwrap();
    let log = folder.path().join("log");
    let shell = |script: &str| shell_in(folder.path(), script);
    fs::write(&log, "earlier\n").unwrap();
    shell("arrange-line solve --out /dev/stdout >> log").refused(&["standard output"]);
    shell("arrange-line prove --certificate log >> log").refused(&["standard output"]);
    if cfg!(target_os = "linux") {
        shell("arrange-line solve --out /dev/fd/3 3>> log").refused(&["open stream"]);
    }
    shell("arrange-line export --limit 1 --out /dev/stdout >> log").text();
    assert_eq!(shell("arrange-line solve --out /dev/stderr 2>> log").status, 2);
    let kept = fs::read_to_string(&log).unwrap();
    assert!(kept.starts_with("earlier\nx,o,turn,") && kept.contains("standard error"), "{kept}");
}

#[test]
fn a_pipe_is_refused_at_once() {
    for (pipe, command) in [
        ("t", "analyze --table t"),
        ("t", "audit t"),
        ("t", "solve --out t"),
        ("t.partial", "solve --out t"),
        ("t.checkpoint", "solve --out t"),
    ] {
        let folder = TempDir::new().unwrap();
        shell_in(folder.path(), &format!("mkfifo {pipe} && arrange-line {command}"))
            .refused(&[&format!("{pipe}: it is not a regular file")]);
    }
    let folder = TempDir::new().unwrap();
    shell_in(
        folder.path(),
        "arrange-line solve --out t > log && cat t | arrange-line analyze --table /dev/stdin",
    )
    .refused(&["not a regular file"]);
    assert!(
        shell_in(folder.path(), "arrange-line analyze --table /dev/stdin < t")
            .text()
            .contains("X wins")
    );
}
