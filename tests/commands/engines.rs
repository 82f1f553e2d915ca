//! What `--engine auto` chooses, and the folder of tables.

use std::fs;

use tempfile::TempDir;

use crate::common::{run, run_in, shell_in};

const QUIET_GAME: &str = "--board 6x6 --line 4 --keep 4 --vanish before-place --memory 4GB";

#[test]
fn a_draw_that_the_search_cannot_prove_is_left_to_the_diagram() {
    let ran = run(&format!("prove {QUIET_GAME} --json"));
    assert_eq!(ran.stderr.matches("Engine: ").count(), 1, "{ran:#?}");
    let answer = ran.json();
    assert_eq!((&answer["result"], &answer["engines"][0]), (&"draw".into(), &"diagram".into()));
}

#[test]
fn solve_names_the_diagram_only_where_it_is_far_cheaper() {
    run(&format!("solve {QUIET_GAME}")).refused(&["--out FILE", "--engine diagram"]);
    assert!(run(&format!("solve --dry-run {QUIET_GAME}")).text().contains("--engine diagram"));
    let dense = run("solve --dry-run --board 6x6 --line 4 --keep 4 --vanish after-check");
    assert!(!dense.text().contains("diagram"));
}

#[test]
fn an_export_that_no_diagram_could_list_is_refused_before_any_solve() {
    run("export --board 8x8 --line 6 --keep 6").refused(&["of memory"]);
}

#[test]
fn who_wins_is_said_before_a_long_solve() {
    let folder = TempDir::new().unwrap();
    let analyze = "arrange-line analyze --review --board 6x5 --line 4 --keep 4 1 30 2 29 3 27";
    // The solve is not waited for.
    let script = format!("read -r line < <(exec {analyze} 2>&1); kill $!; echo $line");
    let first_line = shell_in(folder.path(), &script).text();
    let is_swept =
        run("solve --dry-run --json --board 6x5 --line 4 --keep 4").json()["fits"] == true;
    assert_eq!(first_line.contains("X wins in 1 ply"), is_swept, "{first_line}");
}

#[test]
fn every_command_that_looks_values_up_uses_the_folder() {
    let folder = TempDir::new().unwrap();
    let stderr = |command: &str| {
        let ran = run_in(folder.path(), command, "2 1\n");
        assert_eq!(ran.status, 0, "{ran:#?}");
        ran.stderr
    };
    stderr("solve --out mine");
    fs::write(folder.path().join("notes.txt"), "no table").unwrap();
    let jobs = ["analyze", "verify -", "play", "strategy", "puzzles --plies 3", "export --limit 1"];
    for job in jobs {
        let notes = stderr(&format!("{job} --tables ."));
        assert!(notes.contains("kept in ./mine") && !notes.contains("notes.txt"), "{job}: {notes}");
    }
    for flags in ["--tables none", "--tables . --table mine", "--tables . --engine search"] {
        assert_eq!(stderr(&format!("analyze {flags}")), "");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_folder_comes_from_the_environment_or_is_the_users_cache() {
    let folder = TempDir::new().unwrap();
    let shell = |script: &str| shell_in(folder.path(), script).stderr;
    shell("mkdir arrange-line && arrange-line solve --out arrange-line/t");
    for setting in ["ARRANGE_LINE_TABLES=arrange-line", "ARRANGE_LINE_TABLES= XDG_CACHE_HOME=$PWD"]
    {
        assert!(shell(&format!("{setting} arrange-line analyze")).contains("arrange-line/t"));
        assert_eq!(shell(&format!("{setting} arrange-line prove")), "");
    }
}
