//! `verify --format csv`, whose output goes into spreadsheets and back into `verify`.

use crate::verify::verify;

fn sheet(flags: &str, file: &str) -> String {
    verify(&format!("--format csv {flags}"), file).text()
}

#[test]
fn a_formula_stays_text_and_a_number_stays_a_number() {
    for (cell, written) in [
        ("=1+1", "'=1+1"),
        ("+A1", "'+A1"),
        ("-2+3", "'-2+3"),
        (" @SUM(A1)", "' @SUM(A1)"),
        ("-1", "-1"),
        ("+2.5e3", "+2.5e3"),
        ("-X-/---/O--", "-X-/---/O--"),
    ] {
        let text = sheet("", &format!("=note,moves\n{cell},2\n"));
        assert!(text.starts_with("'=note,moves,"), "{text}");
        assert!(text.contains(&format!("\n{written},2,loss,")), "{text}");
    }
}

#[test]
fn its_own_output_comes_back_the_same() {
    for (flags, file) in [
        ("", "note,grid,error\n=1+1,-X-------,mine\n"),
        ("", "moves,move,grade\n2,7,A\n2,2,B\n"),
        ("--review", "2 1 4\n"),
    ] {
        let once = sheet(flags, file);
        assert_eq!(sheet(flags, &once), once);
    }
}

#[test]
fn grades_get_columns_of_their_own() {
    assert_eq!(
        sheet("--review", "moves,move\n2 1,8\n2,2\n"),
        "moves,move,solved_result,solved_plies,solved_best,ok,error,grade,note,review\n\
         2 1,8,win,7,5,,,slower,,best slower\n\
         2,2,loss,12,7 9,,,,its `move` gets no grade: cell 2 is taken,best\n"
    );
}
