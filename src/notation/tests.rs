//! Each form of text against the plain form that it should equal.

use super::{Note, Numbering, Setup};
use crate::game::{Keep, Limits, Position, Rules, Side, Vanish};
use crate::problem::Result;

fn ordinary(width: usize, height: usize) -> Rules {
    Rules::new(width, height, 3, Keep::All, Vanish::AfterPlace).unwrap()
}

fn position(setup: &Setup) -> Result<Position> {
    Ok(*setup.play_out(&ordinary(3, 3), Limits::NONE)?.position())
}

fn grid(text: &str) -> Setup {
    Setup { grid: Some(text.to_owned()), ..Setup::default() }
}

fn from_zero(moves: &str) -> Setup {
    Setup { numbering: Numbering::FromZero, ..Setup::from_moves(moves) }
}

fn played(rules: &Rules, setup: &Setup) -> String {
    Numbering::FromOne.join(setup.game(rules, Limits::NONE).unwrap().moves(), " ")
}

#[test]
fn pairs_are_a_row_and_a_column() {
    let wide = ordinary(4, 3);
    for text in [
        "(1,2) (3,4)",
        "[[1, 2], [3, 4]]",
        "[(1,2),(3,4)]",
        "1. X(1,2) O(3 4)",
        "（１，２）（３，４）",
    ] {
        let setup = Setup::from_moves(text);
        assert_eq!(played(&wide, &setup), "2 12", "{text}");
        assert_eq!(setup.notes(&wide), [Note::Pairs { first: 1 }]);
    }
    assert_eq!(played(&wide, &from_zero("(0,1) (2,3)")), "2 12");
    assert_eq!(played(&wide, &Setup::from_moves("x(2,2)")), "6");
    assert_eq!(played(&wide, &Setup::from_moves("[(2,2)]")), "6");
}

#[test]
fn a_pair_in_doubt_is_refused() {
    let refusal = |text| refusal(&Setup::from_moves(text));
    assert!(refusal("(0,0) (1,1)").ends_with("use --zero-based"));
    assert_eq!(refusal("(1,1) (1,4)"), "ply 2, a pair is (row, column), from (1,1) to (3,3)");
    assert!(refusal("(2,1) 4").contains("every cell as a pair"));
    assert!(refusal("(1,1) (1,2,3)").contains("is not a cell"));
}

#[test]
fn a_lone_pair_and_letters_come_with_a_note() {
    let rules = Rules::default();
    assert_eq!(played(&rules, &from_zero("(0,1)")), "1 2");
    assert_eq!(from_zero("(0,1)").notes(&rules), [Note::LonePair]);
    assert_eq!(Setup::from_moves("A1 B1 A2 B2").notes(&rules), [Note::Letters]);
    assert_eq!(Setup::from_moves("X2 O1 X4").notes(&rules), []);
}

#[test]
fn whole_numbers_from_a_spreadsheet_are_cells() {
    for (text, plain) in
        [("1.0", "1"), ("5E+00", "5"), ("2148.0", "2 1 4 8"), ("[2.0, 1.0]", "2 1"), ("1.5", "5")]
    {
        assert_eq!(played(&Rules::default(), &Setup::from_moves(text)), plain, "{text}");
    }
    assert_eq!(played(&Rules::default(), &from_zero("1.0 4 2.3")), "1 5 4");
    assert!(position(&from_zero("1.0")).is_err());
}

#[test]
fn one_typed_move_may_have_its_label() {
    let game = Setup::from_moves("1").game(&ordinary(4, 4), Limits::NONE).unwrap();
    let read = |text| Numbering::FromOne.read_move(&game, text).map_err(|why| why.to_string());
    for text in ["12", "O12", "o:12", "d2", "(3,4)", "12.0"] {
        assert_eq!(read(text).unwrap().number(), 12, "{text}");
    }
    assert_eq!(read("x2").unwrap_err(), "the label says X, but O is to move");
    assert_eq!(read("1").unwrap_err(), "cell 1 is taken");
    assert_eq!(read("2 3").unwrap_err(), "one cell at a time");
}

#[test]
fn every_drawing_of_a_grid_is_the_same_position() {
    let expected = position(&Setup::from_moves("1 2 5 7")).unwrap();
    for text in [
        "XO  X O  ",
        "XO / X /O  ",
        "xobbxbobb",
        "x,o,b,b,x,b,o,b,b",
        "X,O,,,X,,O,,",
        "XO3/4X6/O89",
        "120010200",
        "1 -1 0 0 1 0 −1 0 0",
        r#"["X", "O", "", "", "X", "", "O", "", ""]"#,
        r#"[["X","O",null],[null,"X",null],["O",null,null]]"#,
        r#"["XO ", " X ", "O  "]"#,
        "[['X', 'O', ' '], [None, 'X', ' '], ['O', ' ', ' ']]",
        "[['X' 'O' ' ']\n [' ' 'X' ' ']\n ['O' ' ' ' ']]",
        "[[ 1. -1.  0.]\n [ 0.  1.  0.]\n [-1.  0.  0.]]",
        "[1, 2, null, null, 1.0, null, 2, null, null]",
        "X | O |  \n---------\n  | X |  \n---------\nO |   |",
        " X | O |   \r\n---|---|---\r\n   | X |   \r\n---|---|---\r\n O |   |   \r\n",
        "-----\n| X || O ||   |\n-----\n|   || X ||   |\n-----\n| O ||   ||   |\n-----",
        "┌─┬─┬─┐\n│X│O│ │\n├─┼─┼─┤\n│ │X│ │\n├─┼─┼─┤\n│O│ │ │\n└─┴─┴─┘",
        "X|O|/|X|/O||",
        "```text\nXO.\n.X.\nO..\n```",
    ] {
        assert_eq!(position(&grid(text)).map_err(|why| why.to_string()), Ok(expected), "{text}");
    }
}

#[test]
fn numbers_in_a_grid_are_marks_unless_they_number_the_cells() {
    let empty = position(&Setup::default()).unwrap();
    for text in ["123/456/789", "000000000", "         ", "---------", "-|-|-/-|-|-/-|-|-"] {
        assert_eq!(position(&grid(text)).unwrap(), empty, "{text}");
    }
    assert_eq!(grid("120000000").notes(&Rules::default()), [Note::GridOfNumbers]);
    assert_eq!(grid("123456789").notes(&Rules::default()), []);
}

#[test]
fn a_grid_in_doubt_is_refused() {
    for text in [
        "XX OO",
        "X.O .X. O",
        "XO./---/.X./...",
        "[1, 2, -1, -1, -1, -1, -1, -1, -1]",
        "[1, 2, 0, 0, 0, 0, 0, 0, 0] 1",
        "[[1, 2], [0, 0, 0, 0], [0, 0, 0]]",
        "X0./.../...",
        "",
    ] {
        assert!(position(&grid(text)).is_err(), "{text}");
    }
    assert!(position(&grid("XO")).unwrap_err().to_string().starts_with("the grid has 1 row, but"));
}

fn refusal(setup: &Setup) -> String {
    position(setup).unwrap_err().to_string()
}

#[test]
fn an_underscore_may_join_two_moves_and_stands_nowhere_else() {
    for text in ["b3_a3_a2_b1", "2_1_4_8", "X2_O1_X4_O8"] {
        assert_eq!(played(&Rules::default(), &Setup::from_moves(text)), "2 1 4 8", "{text}");
    }
    for text in ["____5____", "2__1", "2_", "_2", "2_ 1", "x_2"] {
        assert!(refusal(&Setup::from_moves(text)).contains("is not a cell"), "{text}");
    }
}

#[test]
fn pairs_without_brackets_stay_cells_and_are_told_how_to_be_pairs() {
    let rules = Rules::default();
    for text in ["2,1 4,8", "2, 1; 4, 8", "[2,1 4,8]", "2,1\n4,8\n"] {
        assert_eq!(played(&rules, &Setup::from_moves(text)), "2 1 4 8", "{text}");
        assert_eq!(Setup::from_moves(text).notes(&rules), [Note::BarePairs], "{text}");
    }
    for text in ["2,1", "2,1,4,8", "2, 1, 4, 8", "2 1, 4 8", "2,1 4", "1. 2,1 2. 4,8"] {
        assert_eq!(Setup::from_moves(text).notes(&rules), [], "{text}");
    }
    assert_eq!(from_zero("2,3 0,1").notes(&rules), [Note::BarePairs]);
    assert!(refusal(&Setup::from_moves("1,1 2,2")).ends_with("in brackets, as in (1,2) (3,1)"));
    assert!(refusal(&Setup::from_moves("2,3 0,1")).contains("--zero-based; if the numbers are"));
}

#[test]
fn a_foreign_record_is_named_with_the_forms_that_are_read() {
    for (text, kind) in [
        ("(;GM[4]SZ[3];B[bb];W[aa])", "SGF records"),
        ("(\n;FF[4]\n;B[bb]\n)", "SGF records"),
        (";B[bb];W[aa]", "SGF records"),
        ("boardsize 3\nclear_board\nplay B b2", "GTP records"),
        ("1 play black b2", "GTP records"),
        ("https://example.com/2", "a web address"),
        ("www.example.com", "a web address"),
        ("127.0.0.1:8080/", "a web address"),
    ] {
        for setup in [Setup::from_moves(text), grid(text), pasted(text)] {
            let why = refusal(&setup);
            assert!(why.contains(kind) && why.contains("as in chess"), "{text}: {why}");
        }
    }
    for text in ["xo.ox", "x.o/.x.", "2.1.q", "play"] {
        assert!(!refusal(&pasted(text)).contains("as in chess"), "{text}");
    }
}

#[test]
fn labels_along_the_edges_are_passed_over() {
    let expected = position(&Setup::from_moves("1 2 5 7")).unwrap();
    for text in [
        "    0   1   2\n\n2   X   O   _\n\n1   _   X   _\n\n0   O   _   _\n",
        "3 X O .\r\n2 . X .\r\n1 O . .\r\n  A B C",
        "  a b c\n3 X O . 3\n2 . X . 2\n1 O . . 1\n  a b c",
        "1 2 3\nX O .\n. X .\nO . .",
        " 123\na: XO.\nb: .X.\nc: O..",
        "|   | a | b | c |\n|---|---|---|---|\n| 3 | X | O | |\n| 2 | | X | |\n| 1 | O | | |",
        ",a,b,c\n3,X,O,\n2,,X,\n1,O,,",
        "  abc\n1 XO.\n2 .X.\n3 O..",
        "    a   b   c\n  +---+---+---+\n3 | X | O |   |\n2 |   | X |   |\n1 | O |   |   |\n  +---+",
        "  | 1 | 2 | 3\n--+---+---+---\n1 | X | O |  \n2 |   | X |  \n3 | O |   |  ",
        "   1   2   3\n1  X | O |  \n  ---+---+---\n2    | X |  \n  ---+---+---\n3  O |   |  ",
    ] {
        assert_eq!(position(&grid(text)).map_err(|why| why.to_string()), Ok(expected), "{text}");
        assert_eq!(grid(text).notes(&Rules::default()), [Note::EdgeLabels], "{text}");
    }
    for text in ["1 X O .\n3 . X .\n2 O . .", "a b c\nX O .\n. X .", "a c b\nXO.\n.X.\nO..\n..."] {
        assert!(position(&grid(text)).is_err(), "{text}");
    }
}

#[test]
fn planes_are_read_on_either_axis_and_the_first_is_the_movers() {
    let wide = ordinary(3, 2);
    let read = |setup: &Setup| *setup.game(&wide, Limits::NONE).unwrap().position();
    for text in [
        "[[[0,1],[0,0],[1,0]],[[0,1],[0,0],[0,0]]]",
        "[[[0,0,1],[0,0,0]],[[1,0,0],[1,0,0]]]",
        "[[[0. 0. 1.]\n  [0. 0. 0.]]\n\n [[1. 0. 0.]\n  [1. 0. 0.]]]",
        "[[False,False,True,False,False,False],[True,False,False,True,False,False]]",
    ] {
        assert_eq!(read(&grid(text)), read(&Setup::from_moves("1 3 4")), "{text}");
        assert_eq!(grid(text).notes(&wide), [Note::Planes { turn: "o" }]);
        let o_first = Setup { first: Some(Side::O), ..grid(text) };
        assert_eq!(read(&o_first), read(&Setup::from_moves("O1 3 4")), "{text}");
    }
    for (rules, text, why) in [
        (&wide, "[[[1,0,0],[1,0,0]],[[0,0,1],[0,0,0]]]", "must be that of the side to move"),
        (&wide, "[[[1,0,0],[0,0,0]],[[1,0,0],[0,0,0]]]", "share cell 1"),
        (&wide, "[[[0,1],[0,0]],[[1,0],[0,1]],[[0,0],[0,0]]]", "the grid has 6 rows"),
        (&wide, "[[[0,0,0],[0,0,0]],[[1,NaN,0],[0,0,0]]]", "a plane holds `nan`"),
        (&ordinary(2, 2), "[[[0,0],[0,0]],[[1,0],[0,0]]]", "either axis"),
    ] {
        let refusal = grid(text).game(rules, Limits::NONE).unwrap_err().to_string();
        assert!(refusal.contains(why), "{text}: {refusal}");
    }
}

#[test]
fn each_side_may_be_a_bit_for_each_cell_and_then_has_no_ages() {
    let sides = |x: &str, o: &str| Setup { x: Some(x.into()), o: Some(o.into()), ..<_>::default() };
    let bits = sides("100010000", "[0, 0, 0, 1, 0, 0, 1, 0, 0]");
    assert_eq!(position(&bits).unwrap(), position(&grid("X../OX./O..")).unwrap());
    assert_eq!(bits.orders(&Rules::default()).unwrap().len(), 4);
    assert_eq!(bits.notes(&Rules::default()), [Note::Bits]);
    let followed = Setup { moves: "9".into(), ..bits };
    assert_eq!(played(&ordinary(3, 3), &followed), "9");
    assert_eq!(followed.orders(&Rules::default()).unwrap(), []);
    assert!(refusal(&sides("100010000", "100100")).starts_with("O's queue: the string has 6 bits"));
    assert!(refusal(&sides("10000", "100")).contains("drops the zeros"));
    assert!(sides("0010", "").game(&ordinary(5, 2), Limits::NONE).is_ok());
    let cells = sides("1,10", "011").game(&ordinary(4, 4), Limits::NONE).unwrap();
    assert_eq!(Numbering::FromOne.flags(cells.position()), "--x 1,10 --o 11 --turn o");
}

fn pasted(text: &str) -> Setup {
    Setup { text: Some(text.to_owned()), ..Setup::default() }
}

#[test]
fn a_pasted_text_has_one_reading_which_its_first_note_names() {
    for (text, how, moves) in [
        ("1 2 3\n4 X 6\n7 8 9", Note::ReadAsGrid, "5"),
        ("1 2 3 4 X 6 7 8 9", Note::ReadAsGrid, "5"),
        ("1 2 3\n4 5 6\n7 8 9", Note::ReadAsGrid, ""),
        ("120010200", Note::ReadAsGrid, "1 2 5 7"),
        ("--x\n-o-\n---", Note::ReadAsGrid, "3 5"),
        ("2 1\n4 8\n", Note::ReadAsMoves, "2 1 4 8"),
        ("X 2\nO 1", Note::ReadAsMoves, "2 1"),
        ("1. X2 O1\n2. X4 O8", Note::ReadAsMoves, "2 1 4 8"),
        ("X2|O1", Note::ReadAsMoves, "2 1"),
        ("--x 2,4 --o=1,8 --turn x X5 O6", Note::ReadAsFlags, "2 1 4 8 5 6"),
        ("--x \"2 4\" --o='1 8' 5", Note::ReadAsFlags, "2 1 4 8 5"),
        ("--x 2, 4 --o 1, 8", Note::ReadAsFlags, "2 1 4 8"),
        ("--grid \"X . ./. O ./. . .\"", Note::ReadAsFlags, "1 5"),
        ("1. X5 O1\n2. 9 3", Note::ReadAsMoves, "5 1 9 3"),
        ("--grid --x/-o-/--- --first x", Note::ReadAsFlags, "3 5"),
    ] {
        let expected = position(&Setup::from_moves(moves)).unwrap();
        assert_eq!(position(&pasted(text)).map_err(|why| why.to_string()), Ok(expected), "{text}");
        assert_eq!(pasted(text).notes(&Rules::default())[0], how, "{text}");
    }
}

#[test]
fn a_pasted_text_with_a_fault_is_not_read_in_some_other_way() {
    for (text, why) in [
        ("1 2 3 4 5 6 7 8 9", "ply 8 comes after X won"),
        ("123456789", "ply 8 comes after X won"),
        ("1 2 3\n4 X 6\n7 8", "row 3 of the grid has 2 cells"),
        ("OX./X..", "the grid has 2 rows"),
        ("---", "the grid has 1 row"),
        ("2 1 two", "`two` is not a cell"),
        ("--board 4x4 2 1", "`--board` does not belong"),
        ("--x 2 4 --o 1 8", "`4` does not belong"),
        ("--x 2 --turn", "`--turn` does not belong"),
        ("a b c\n3 X O\n2 . X .\n1 O . .", "row 1 of the grid has 2 cells"),
        ("--x 1 --x 2", "`--x` does not belong"),
        ("--grid X../.../... 5", "not both"),
    ] {
        assert!(refusal(&pasted(text)).contains(why), "{text}: {}", refusal(&pasted(text)));
    }
}

#[test]
fn moves_that_also_draw_a_grid_say_so() {
    let notes = Setup::from_moves("1 2 3\n4 X 6\n7 8 9").notes(&Rules::default());
    assert_eq!(notes, [Note::MovesLikeGrid]);
}

#[test]
fn the_name_of_each_cell_reads_back_as_that_cell() {
    for rules in [ordinary(4, 3), ordinary(5, 12), ordinary(14, 2), ordinary(30, 2)] {
        let names = Setup::from_moves("a1").cell_names(&rules);
        let cells = Vec::from_iter(rules.board.all);
        assert_eq!(Numbering::FromOne.cells(&rules, &names.join(&cells, " ")).unwrap(), cells);
    }
}
