//! What a shell or a batch system sets up around the program: limits, signals and completion.

use std::fs;

use tempfile::TempDir;

use crate::common::{Ran, project, run, run_in, shell_in};

fn shell(script: &str) -> Ran {
    shell_in(TempDir::new().unwrap().path(), script)
}

#[test]
#[cfg(target_os = "linux")]
fn a_limit_on_data_is_not_compared_with_the_address_space() {
    let solve = "ulimit -d 300000; arrange-line solve --threads 16 --line 4 --keep 4";
    let plan = shell(&format!("{solve} --board 5x4 --dry-run --json")).json();
    assert_eq!(plan["fits"], true, "{plan}");
    shell(&format!("{solve} --board 5x5")).refused(&["needs 6", "MB is free"]);
}

#[test]
#[cfg(target_os = "linux")]
fn threads_that_cannot_start_are_done_without_unless_they_were_asked_for() {
    // The limit has room for no stack of the first size, and for two of the second.
    for stack_bytes in [2_000_000_000, 400_000_000] {
        let limits = format!("ulimit -d 1000000; export RUST_MIN_STACK={stack_bytes}");
        let ran = shell(&format!("{limits}; RAYON_NUM_THREADS=8 arrange-line prove"));
        assert!(ran.stderr.contains("going on with 1 thread\n"), "{ran:#?}");
        assert!(ran.text().contains("X wins in 13 plies"));
        shell(&format!("{limits}; arrange-line prove --threads 8"))
            .refused(&["of 8 threads could start", "--threads"]);
        shell(&format!("{limits}; arrange-line prove --threads 1")).text();
    }
}

#[test]
fn an_ignored_signal_stays_ignored() {
    // `play` has set up its signals by the time that it prompts, and waits for a move.
    let script = "mkfifo moves; arrange-line play < moves > screen & exec 3> moves
        until grep -qs 'X>' screen; do sleep 0.01; done
        kill -TERM $!; kill -INT $!; exec 3>&-; wait $!";
    assert_eq!(shell(&format!("trap '' INT TERM; {script}")).status, 0);
    assert_eq!(shell(script).status, 130);
}

#[test]
fn bash_completes_commands_flags_and_values() {
    for (typed, offered) in [
        ("ana", "analyze"),
        ("prove --cert", "--certificate"),
        ("--vanish after", "after-place after-check"),
        ("solve --board 4x4 --vanish b", "before-place"),
        ("play --level ''", "easy good perfect 1 2 3 4 5 6 7 8 9"),
        ("play --as ''", "x o"),
        ("export --result ''", "win loss draw"),
        ("lookahead --prune ''", "none parent alpha-beta"),
        ("analyze --turn ''", "x o"),
        ("analyze --engine re", "retrograde"),
        ("prove --expect d", "draw"),
        ("completions ba", "bash"),
    ] {
        let script = format!(
            r#"eval "$(arrange-line completions bash)"
            COMP_WORDS=(arrange-line {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            function=$(complete -p arrange-line | sed 's/.*-F \([^ ]*\).*/\1/')
            $function arrange-line "${{COMP_WORDS[COMP_CWORD]}}" "${{COMP_WORDS[COMP_CWORD - 1]}}"
            echo "${{COMPREPLY[@]}}""#
        );
        assert_eq!(shell(&script).text().trim(), offered, "{typed}");
    }
}

#[test]
fn offered_values_are_still_read_in_any_case_and_refused_in_our_words() {
    assert!(
        run("lookahead --plies 1 --prune PARENT --vanish After-Check").text().contains("check")
    );
    run("prove --vanish never")
        .refused(&["`never` is not after-place, before-place or after-check"]);
}

#[test]
fn a_flag_on_both_sides_of_the_command_draws_a_warning() {
    let ran = run("--keep=4 --line 3 analyze --keep 2 --json");
    assert_eq!(ran.stderr, "warning: --keep is given twice; the later one counts\n");
    assert_eq!(ran.json()["rules"]["keep"], 2);
    run("--keep 4 analyze --keep-total 5").refused(&["--keep", "--keep-total"]);
}

#[test]
fn escape_codes_in_names_and_arguments_never_reach_the_terminal() {
    let name = "a\x1b[31m\x1b]0;title\x07\u{9b}b";
    for arguments in [
        "solve --out NAME",
        "prove --certificate NAME",
        "prove --certificate NAME --json",
        "export --limit 1 --out NAME",
        "analyze --table NAME",
        "analyze --table NAME --keep 4",
        "analyze --table missing-NAME",
        "verify missing-NAME",
        "audit missing-NAME",
        "analyze NAME",
        "analyze --vanish NAME",
        "analyze --NAME",
        "NAME",
    ] {
        let folder = TempDir::new().unwrap();
        fs::copy(project().join("results/3x3.table"), folder.path().join(name)).unwrap();
        // With colour forced, nothing is stripped on the way, just as on a terminal.
        let arguments = arguments.replace("NAME", &format!("'{name}'"));
        let ran = shell_in(folder.path(), &format!("CLICOLOR_FORCE=1 arrange-line {arguments}"));
        let shown = ran.stdout + &ran.stderr;
        let has_codes = ["a\x1b[31m", "\x1b]", "\x07", "\u{9b}", "\0"].map(|c| shown.contains(c));
        assert!(!shown.is_empty() && !has_codes.contains(&true), "{arguments:?}: {shown:?}");
    }
    let folder = TempDir::new().unwrap();
    let proof = run_in(folder.path(), &format!("prove --json --certificate '{name}'"), "").json();
    assert_eq!(proof["certificate"]["file"], name);
    assert!(shell("CLICOLOR_FORCE=1 arrange-line analyze").text().contains("\x1b[1mX"));
}
