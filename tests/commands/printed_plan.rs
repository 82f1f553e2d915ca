//! A reader who knows only the rules, follows a printed plan, and meets every defence.

use arrange_line::{Cell, Ending, Game, Side};

/// Where each cell of the real board lies on the board as the reader holds it.
type View = Vec<usize>;

pub struct PrintedPlan {
    /// The lines of each step, with those that were wrapped joined again.
    steps: Vec<Vec<String>>,
    attacker: Side,
    /// The plies within which the headline promises the win.
    plies: usize,
    /// The number of the top left cell.
    first_number: usize,
}

/// What came of all the defences.
#[derive(Debug, Default)]
pub struct Tally {
    pub wins: u64,
    /// The games that reached a part of the plan that is not shown.
    pub cut: u64,
}

impl PrintedPlan {
    pub fn parse(text: &str, first_number: usize) -> Self {
        let text = text.replace("\n      ", " ");
        let headline = text.lines().find(|line| line.contains("whatever")).expect(&text);
        let steps = text.split("\nStep ").skip(1).map(|step| {
            let lines = step.lines().skip(1).map(str::trim).filter(|line| !line.is_empty());
            lines.map(str::to_owned).collect()
        });
        Self {
            steps: steps.collect(),
            attacker: headline[..1].parse().unwrap(),
            plies: numbers(headline)[0],
            first_number,
        }
    }

    /// Panics if any defence is not beaten in time, or if a stated threat is none.
    pub fn play(&self, game: &Game) -> Tally {
        let last_ply = game.moves().len() + self.plies;
        let mut reader =
            Reader { plan: self, game: game.clone(), last_ply, tally: Tally::default() };
        reader.follow(&self.steps[0], &(0..game.rules().cells()).collect());
        reader.tally
    }
}

struct Reader<'a> {
    plan: &'a PrintedPlan,
    game: Game,
    last_ply: usize,
    tally: Tally,
}

impl Reader<'_> {
    fn follow(&mut self, lines: &[String], view: &View) {
        if self.game.position().turn() != self.plan.attacker {
            return self.meet_replies(None, lines, view);
        }
        let line = &lines[0];
        self.game.play(self.real_cell(self.cells(line)[0], view)).expect(line);
        if line.contains("makes the line") {
            self.count_win();
        } else {
            self.check_threats(line, view);
            let forced = line.ends_with("is forced.").then(|| *self.cells(line).last().unwrap());
            self.meet_replies(forced, &lines[1..], view);
        }
        self.game.undo();
    }

    fn meet_replies(&mut self, forced: Option<usize>, lines: &[String], view: &View) {
        assert_eq!(self.game.ending(), None, "{:?}", self.game.moves());
        for reply in self.game.legal_moves() {
            let branch = self.branch_for(reply, lines, view).filter(|_| forced.is_none());
            self.game.play(reply).unwrap();
            assert_eq!(self.game.ending(), None, "{:?}", self.game.moves());
            if forced == Some(view[reply.index()]) {
                self.follow(lines, view);
            } else if let Some((instruction, view)) = branch {
                self.obey(instruction, &view);
            } else {
                let line = self.game.legal_moves().into_iter().find(|&cell| self.wins_at(cell));
                self.finish(line.unwrap_or_else(|| panic!("no line: {:?}", self.game.moves())));
            }
            self.game.undo();
        }
    }

    /// What the plan says to a reply, and how the board must be held for that.
    fn branch_for<'a>(
        &self,
        reply: Cell,
        lines: &'a [String],
        view: &View,
    ) -> Option<(&'a str, View)> {
        for line in lines.iter().filter_map(|line| line.strip_prefix("If ")) {
            let (replies, instruction) = line.rsplit_once(", ").unwrap();
            let (named, images) = replies.split_once('(').unwrap_or((replies, ""));
            let is_named = |view: &View| self.cells(named).contains(&view[reply.index()]);
            if is_named(view) {
                return Some((instruction, view.clone()));
            }
            if self.cells(images).contains(&view[reply.index()]) {
                let mut views = MIRRORS.iter().filter_map(|name| self.mirrored(view, name));
                let found = views.find(|other| is_named(other) && self.looks_alike(view, other));
                return Some((instruction, found.expect(line)));
            }
        }
        None
    }

    fn obey(&mut self, instruction: &str, view: &View) {
        if instruction.contains("not shown") {
            self.tally.cut += 1;
        } else if instruction.contains("makes a line") {
            self.finish(self.real_cell(self.cells(instruction)[0], view));
        } else {
            let view = match instruction.split_once(" and go to") {
                Some((mirror, _)) => self.mirrored(view, mirror).expect(mirror),
                None => view.clone(),
            };
            self.follow(&self.plan.steps[numbers(instruction)[0] - 1], &view);
        }
    }

    fn finish(&mut self, cell: Cell) {
        self.game.play(cell).unwrap();
        self.count_win();
        self.game.undo();
    }

    fn count_win(&mut self) {
        assert_eq!(self.game.ending(), Some(Ending::Line), "{:?}", self.game.moves());
        assert!(self.game.moves().len() <= self.last_ply, "{:?}", self.game.moves());
        self.tally.wins += 1;
    }

    /// A threat wins after some reply, and one that cannot be blocked wins after all.
    fn check_threats(&self, line: &str, view: &View) {
        let Some((_, rest)) = line.split_once("threatens ") else { return };
        for threat in self.cells(rest.split(['.', ':']).next().unwrap()) {
            let cell = self.real_cell(threat, view);
            let mut outcomes = self.game.legal_moves().into_iter().map(|reply| {
                let mut game = self.game.clone();
                game.play(reply).is_ok() && game.play(cell).is_ok() && game.position().is_lost()
            });
            let is_true = match rest.contains("cannot block") {
                true => outcomes.all(|wins| wins),
                false => outcomes.any(|wins| wins),
            };
            assert!(is_true, "{line} after {:?}", self.game.moves());
        }
    }

    fn wins_at(&self, cell: Cell) -> bool {
        let mut game = self.game.clone();
        game.play(cell).is_ok() && game.ending() == Some(Ending::Line)
    }

    fn looks_alike(&self, view: &View, other: &View) -> bool {
        let has_ages = self.game.rules().keep() != arrange_line::Keep::All;
        [Side::X, Side::O].into_iter().all(|side| {
            let [ours, theirs] = [view, other].map(|view| {
                let mut cells: Vec<_> =
                    self.game.queue(side).iter().map(|c| view[c.index()]).collect();
                if !has_ages {
                    cells.sort_unstable();
                }
                cells
            });
            ours == theirs
        })
    }

    fn mirrored(&self, view: &View, name: &str) -> Option<View> {
        let width = self.game.rules().width();
        let height = self.game.rules().height();
        let kind = MIRRORS.iter().position(|known| *known == name)?;
        let image = |&index: &usize| {
            let top = index / width;
            let left = index % width;
            let bottom = height - 1 - top;
            let right = width - 1 - left;
            let rows = [top, bottom, bottom, left, right, left, right];
            let columns = [right, left, right, bottom, top, top, bottom];
            rows[kind] * width + columns[kind]
        };
        (kind < 3 || width == height).then(|| view.iter().map(image).collect())
    }

    fn cells(&self, text: &str) -> Vec<usize> {
        numbers(text).into_iter().map(|number| number - self.plan.first_number).collect()
    }

    fn real_cell(&self, seen: usize, view: &View) -> Cell {
        Cell::from_index(view.iter().position(|&index| index == seen).unwrap()).unwrap()
    }
}

const MIRRORS: [&str; 7] = [
    "mirror left and right",
    "mirror top and bottom",
    "turn the board half round",
    "turn the board a quarter clockwise",
    "turn the board a quarter anticlockwise",
    "mirror in the diagonal from the top left",
    "mirror in the diagonal from the bottom left",
];

fn numbers(text: &str) -> Vec<usize> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}
