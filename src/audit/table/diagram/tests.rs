//! Forged tables with valid checksums, which the audit must reject.

use std::sync::Arc;

use tempfile::TempDir;

use crate::audit::{Audit, audit};
use crate::game::{Cell, Position, Rules, Side, Value, Vanish};
use crate::platform::atomic_file::AtomicFile;
use crate::solver::Solver;
use crate::table::diagram::{Diagram, Edge, Nodes, Selection, Target};
use crate::table::file::{FileKind, write_diagram};
use crate::table::{Census, Code, Store, recent_moves};

use super::view::Viewer;

fn solved(rules: &Rules) -> Arc<Diagram> {
    match Solver::new(rules).solve_diagram().unwrap().store {
        Store::Diagram(diagram) => diagram,
        _ => unreachable!(),
    }
}

fn audit_of(rules: &Rules, diagram: &Diagram, census: &Census, sample: Option<u64>) -> Audit {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("forged.table");
    let file = AtomicFile::create(&path).unwrap();
    write_diagram(&file, FileKind::Table, rules, diagram, census, &()).unwrap();
    file.commit().unwrap();
    audit(&path, sample, &()).unwrap()
}

/// The diagram in which one list of marks, and no other, has another value.
fn with_value(rules: &Rules, diagram: &Diagram, marks: &[Option<Cell>], value: Value) -> Diagram {
    let viewer = Viewer::new(diagram, rules);
    let mut forged = diagram.clone();
    forged.levels[0] = Nodes::default();
    let mut edge = diagram.root;
    for (age, &mark) in marks.iter().enumerate() {
        let changed = Edge::to(match diagram.levels.get(age + 1) {
            Some(next) => Target::Node { number: next.len() as u32, symmetry: 0 },
            None => Target::Leaf(Code::of(value)),
        });
        let read = |other| if other == mark { changed } else { viewer.read(age, edge, other) };
        let all = rules.board.all;
        forged.levels[age].push(all, read(None), all.iter().map(|cell| read(Some(cell))));
        edge = viewer.read(age, edge, mark);
    }
    forged
}

fn games() -> impl Iterator<Item = Rules> {
    let under = |vanish| [5, 6].map(|total| Rules::with_total(3, 3, 3, total, vanish).unwrap());
    Vanish::ALL.into_iter().flat_map(under)
}

#[test]
fn one_wrong_value_fails_the_full_audit_and_a_sample_that_meets_it() {
    let mut random = fastrand::Rng::with_seed(2);
    for rules in games() {
        let diagram = solved(&rules);
        let census = diagram.census(&rules);
        for sample in [None, Some(500)] {
            assert_eq!(audit_of(&rules, &diagram, &census, sample).fault, None, "{rules}");
        }
        for marks in 0..=diagram.levels.len() {
            let positions =
                Selection::of_length(&diagram, &rules, marks, |value| value != Value::Loss(0));
            let position = positions.pick(0, random.u64(..), Side::X).unwrap();
            let right = diagram.value(&rules, &position).unwrap();
            let others = [
                Value::Draw,
                Value::Loss(0),
                Value::Win(1),
                Value::Loss(2),
                Value::Win(3),
                Value::Win(41),
            ];
            let wrong =
                random.choice(Vec::from_iter(others.into_iter().filter(|&v| v != right))).unwrap();
            let mut list: Vec<_> = recent_moves(&position).into_iter().map(Some).collect();
            list.resize(diagram.levels.len(), None);
            let forged = with_value(&rules, &diagram, &list, wrong);
            assert_eq!(forged.value(&rules, &position).unwrap(), wrong);

            // The census is forged too, so only the values can give the table away.
            let census = if position.is_full(&rules) { &forged } else { &diagram }.census(&rules);
            for sample in [None, Some(10_000_000)] {
                let fault = audit_of(&rules, &forged, &census, sample).fault;
                assert!(fault.is_some(), "{rules}: {position:?} as {wrong}, sample {sample:?}");
            }
        }
    }
}

#[test]
fn even_the_least_sample_has_every_distance() {
    let rules = Rules::default();
    let diagram = solved(&rules);
    let marks = [0, 1, 2, 3, 5, 4].map(Cell);
    let forged = with_value(&rules, &diagram, &marks.map(Some), Value::Win(41));
    let fault = audit_of(&rules, &forged, &forged.census(&rules), Some(1)).fault.unwrap();
    assert_eq!(fault.position, Some(Position::from_recent(&rules, &marks, Side::X)));
}

#[test]
fn a_wrong_value_for_a_list_that_is_no_position_fails() {
    let rules = Rules::default();
    let diagram = solved(&rules);
    let twice = [4, 4, 0, 1, 5, 6].map(|cell| Some(Cell(cell)));
    let forged = with_value(&rules, &diagram, &twice, Value::Win(41));
    let fault = audit_of(&rules, &forged, &diagram.census(&rules), None).fault.unwrap();
    assert!(fault.reason.contains("the table says win 41"), "{fault:?}");
}

#[test]
fn every_changed_leaf_fails_the_full_audit() {
    let rules = Rules::with_total(4, 2, 3, 5, Vanish::AfterPlace).unwrap();
    let diagram = solved(&rules);
    let census = diagram.census(&rules);
    let mut random = fastrand::Rng::with_seed(3);
    for (age, nodes) in diagram.levels.iter().enumerate() {
        for changed in 0..nodes.len() {
            let mut forged = Diagram::clone(&diagram);
            forged.levels[age] = Nodes::default();
            for (number, node) in nodes.iter().enumerate() {
                let mut edges: Vec<_> = node.all_edges().collect();
                if number == changed {
                    let edge = random.choice(edges.iter_mut()).unwrap();
                    let mut leaves = [0, 1, 2, 3].map(|code| Edge::to(Target::Leaf(Code(code))));
                    random.shuffle(&mut leaves);
                    *edge = leaves.into_iter().find(|leaf| leaf != edge).unwrap();
                }

                forged.levels[age].push(node.cells, edges[0], edges[1..].iter().copied());
            }
            let fault = audit_of(&rules, &forged, &census, None).fault.unwrap();
            assert!(fault.reason.contains("the table says"), "{fault:?}");
        }
    }
}

#[test]
fn a_wrong_census_fails() {
    let rules = Rules::default();
    let diagram = solved(&rules);
    let forgeries: [fn(&mut Census); 4] = [
        |census| census.draws += 1,
        |census| census.decided[3] = 0,
        |census| census.example = None,
        |census| census.example = Some(Position::empty(&Rules::default(), Side::X)),
    ];
    for forge in forgeries {
        let mut census = diagram.census(&rules);
        forge(&mut census);
        let fault = audit_of(&rules, &diagram, &census, None).fault.unwrap();
        assert_eq!(fault.reason, "the stored census does not match the values");
    }
}

#[test]
fn nodes_with_needless_edges_keep_their_census() {
    let rules = Rules::default();
    let diagram = solved(&rules);
    let mut padded = Diagram::clone(&diagram);
    for (nodes, short) in padded.levels.iter_mut().zip(&diagram.levels) {
        *nodes = Nodes::default();
        let all = rules.board.all;
        short.iter().for_each(|node| {
            nodes.push(all, node.default, all.iter().map(|cell| node.read(Some(cell))))
        });
    }
    let census = diagram.census(&rules);
    assert_eq!(padded.census(&rules), census);
    for sample in [None, Some(2000)] {
        assert_eq!(audit_of(&rules, &padded, &census, sample).fault, None);
    }
}

#[test]
fn a_sample_checks_the_lines_too() {
    let rules = Rules::default();
    let root = Edge::to(Target::Leaf(Code::of(Value::Loss(0))));
    let forged = Diagram { root, levels: vec![Nodes::default(); 6] };
    let fault = audit_of(&rules, &forged, &Census::default(), Some(20)).fault.unwrap();
    assert_eq!(fault.reason, "the table says loss 0, but there is no such line");
}
