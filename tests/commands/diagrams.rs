//! Every job gives with a diagram what it gives with the sweep's table.

use serde_json::{Value as Json, json};
use tempfile::TempDir;

use crate::common::{Ran, run, run_in};

/// A folder with one game's table in both formats, named `1` and `2`.
struct Tables(TempDir);

impl Tables {
    fn of(rules: &str) -> Self {
        let tables = Self(TempDir::new().unwrap());
        tables.run(&format!("solve {rules} --out 1")).text();
        tables.run(&format!("solve {rules} --out 2 --engine diagram")).text();
        tables
    }

    fn run(&self, arguments: &str) -> Ran {
        run_in(self.0.path(), arguments, "")
    }

    fn both(&self, arguments: &str) -> [String; 2] {
        [1, 2].map(|table| self.run(&format!("{arguments} --table {table}")).text())
    }
}

fn sorted_lines(text: &str) -> Vec<&str> {
    let mut lines: Vec<_> = text.lines().collect();
    lines.sort_unstable();
    lines
}

#[test]
fn history_reviews_plans_and_exports_are_the_same() {
    for rules in ["", "--vanish after-check", "--keep-total 5 --vanish before-place"] {
        let tables = Tables::of(rules);
        for job in [
            "analyze --json 1 3 2 4 6 8 7 9 1 3 2 4 --review",
            "analyze --json --max-plies 8 2",
            "analyze --json --grid XO./OX./... --turn x",
            "strategy --json",
            "export --limit 3000 --first o",
            "export --result loss --min-plies 4 --move-values",
            "export --result draw --limit 500",
            "export --sample 200 --seed 4",
        ] {
            let [sweep, diagram] = tables.both(job);
            assert!(sweep.replace("retrograde", "diagram") == diagram, "{rules}: {job}");
        }
    }
}

#[test]
fn a_filtered_sample_is_seeded_and_has_each_row_once() {
    let tables = Tables::of("");
    let [sweep, diagram] = tables.both("export --min-plies 12 --sample 100000 --first o");
    assert!(sweep != diagram && sorted_lines(&sweep) == sorted_lines(&diagram));
    let sample = |seed| {
        tables.run(&format!("export --table 2 --result win --sample 9 --seed {seed}")).text()
    };
    assert!(sample(1) == sample(1) && sample(1) != sample(2) && sample(1).lines().count() == 10);
}

#[test]
fn the_puzzles_are_all_found_and_all_right() {
    let tables = Tables::of("--board 4x3 --keep-total 5");
    for plies in [1, 5, 41] {
        let [sweep, diagram] =
            tables.both(&format!("puzzles --plies {plies} --count 1000000 --format csv"));
        assert_eq!(sweep.lines().count(), diagram.lines().count(), "{plies}");
        assert_eq!(diagram.lines().count() > 1, plies < 41);
        if plies < 41 {
            run_in(tables.0.path(), "verify - --table 1 --column moves=7", diagram).text();
        }
    }
}

#[test]
fn its_certificates_pass_their_audit() {
    let tables = Tables::of("");
    for flags in ["", "--outcome-only"] {
        let proof =
            tables.run(&format!("prove --json --engine diagram --certificate c {flags}")).json();
        assert_eq!((&proof["plies"], &proof["engines"]), (&json!(13), &json!(["diagram"])));
        assert_eq!(tables.run("audit --json c").json()["ok"], true);
    }
    assert!(tables.run("prove --table 2").text().contains("The two engines agree."));
}

#[test]
fn a_solve_reports_the_sweeps_census_and_its_own_nodes() {
    let solve = |engine| run(&format!("solve --json --board 4x3 --engine {engine}")).json();
    let [sweep, diagram] = ["retrograde", "diagram"].map(solve);
    for field in ["moves", "full_positions", "full_positions_by_plies", "reachable"] {
        assert!(!sweep[field].is_null() && sweep[field] == diagram[field], "{field}");
    }
    assert_eq!(sweep["longest_win"]["plies"], diagram["longest_win"]["plies"]);
    assert!(sweep["nodes"].is_null() && diagram["nodes"].as_u64() > Some(0));
    assert_eq!(diagram["engines"], json!(["diagram"]));
}

/// The figures are written out, as the sweep takes minutes and gigabytes for them.
#[test]
fn five_in_a_row_on_5x5_has_the_census_of_the_sweep() {
    let solved = run("solve --json --engine diagram --board 5x5 --line 5 --keep 5").json();
    let census = json!({"win": 163_939_282_560u64, "loss": 8_264_960_640u64, "draw": 11_684_114_438_400u64, "longest": 9});
    assert_eq!((&solved["result"], &solved["full_positions"]), (&json!("draw"), &census));
}

#[test]
#[ignore = "slow"]
fn counts_past_64_bits_are_null_but_the_longest_win_is_not() {
    let tables = Tables(TempDir::new().unwrap());
    let solved =
        tables.run("solve --json --engine diagram --board 16x4 --line 1 --keep 6 --out 2").json();
    assert_eq!([&solved["full_positions"], &solved["longest_win"]], [&Json::Null; 2]);
    let solved =
        tables.run("solve --json --engine diagram --board 7x6 --line 7 --keep-total 13 --vanish before-place --out 2").json();
    assert!(solved["full_positions"].is_null() && solved["full_positions_by_plies"].is_null());
    assert!(solved["longest_win"]["plies"].as_u64() > Some(1));
    assert_eq!(tables.run("audit --json 2").json()["ok"], true);
    tables.run("export --table 2 --min-plies 2").refused(&["would list about"]);
}

#[test]
fn a_job_that_would_list_a_huge_game_is_refused_and_a_limited_one_is_done() {
    let tables = Tables(TempDir::new().unwrap());
    let rules = "--board 5x5 --line 5 --keep 5";
    tables.run(&format!("solve --engine diagram {rules} --out 2")).text();
    for job in [
        "export --table 2",
        "export --table 2 --result win --sample 100000000000000000",
        "solve --table 2 --reachable",
        "solve --engine diagram --board 8x8 --line 5 --keep 6 --reachable",
        "audit 2 --sample 100000000000000000",
    ] {
        tables.run(job).refused(&["would list about", "the limit is"]);
    }
    tables
        .run("prove --table 2 --certificate c --outcome-only --memory 100MB")
        .refused(&["likely to need more"]);
    tables.run("puzzles --table 2 --plies 1 --count 100000000000000000").refused(&["TB of memory"]);
    for job in [
        "export --min-plies 9 --limit 5",
        "export --min-plies 9 --sample 5",
        "puzzles --plies 9 --count 5 --format csv",
    ] {
        assert_eq!(tables.run(&format!("{job} --table 2")).text().lines().count(), 6, "{job}");
    }
}

#[test]
fn what_a_diagram_cannot_do_is_refused_with_the_reason() {
    for command in ["solve", "analyze", "prove"] {
        run(&format!("{command} --engine diagram --keep all")).refused(&["by their ages"]);
    }
    run("solve --engine diagram --dry-run").refused(&["cannot foresee"]);
    run("solve --engine diagram --scratch s").refused(&["no use for --scratch"]);
    run("solve --engine diagram --board 6x6 --line 5 --keep 5 --memory 20MB")
        .refused(&["plies done", "is free under --memory"]);
}
