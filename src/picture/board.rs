//! A board: each mark with its age, and each empty cell with its number.

use super::canvas::{Canvas, Font, MARGIN, Point, colour};
use crate::game::{Cell, Position, Rules, Side};
use crate::notation::CellNames;

const GAP: u32 = 2;

/// How to draw the boards of one picture.
#[derive(Clone, Copy)]
pub(super) struct Painter<'a> {
    pub rules: &'a Rules,
    pub names: CellNames,
    /// The side of a cell, in pixels.
    pub cell_size: u32,
}

impl<'a> Painter<'a> {
    /// For boards that stand side by side.
    pub fn small(rules: &'a Rules, names: CellNames) -> Self {
        Self { rules, names, cell_size: 44 }
    }

    pub fn width(&self) -> u32 {
        self.rules.width() as u32 * self.cell_size
    }

    pub fn height(&self) -> u32 {
        self.rules.height() as u32 * self.cell_size
    }

    /// The top left of a cell, on a board whose own top left is `origin`.
    pub fn corner(&self, origin: Point, cell: Cell) -> Point {
        let column = (cell.index() % self.rules.width()) as u32;
        let row = (cell.index() / self.rules.width()) as u32;
        Point { x: origin.x + column * self.cell_size, y: origin.y + row * self.cell_size }
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas,
        origin: Point,
        position: &Position,
        ground_of: impl Fn(Cell) -> &'static str,
    ) {
        let side = self.cell_size - GAP;
        for cell in self.rules.board.all {
            let Point { x, y } = self.corner(origin, cell);
            let ground = ground_of(cell);
            canvas.add(format!(
                r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" rx="4" fill="{ground}"/>"#
            ));
            let font = Font { size: self.small_print(), ..Font::NOTE };
            canvas.text(Point { x: x + 2, y: y + font.size }, font, &self.names.name(cell));
        }
        for owner in [Side::X, Side::O] {
            let vanishing = position.vanishing(self.rules, owner);
            for (age, &cell) in (1..).zip(position.queue(owner).iter().rev()) {
                let corner = self.corner(origin, cell);
                self.mark(canvas, corner, owner, vanishing == Some(cell));
                if self.rules.marks_have_ages() {
                    self.age(canvas, corner, owner, age);
                }
            }
        }
    }

    /// A mark that is about to vanish is dashed, which shows in black and white too.
    fn mark(&self, canvas: &mut Canvas, corner: Point, owner: Side, is_vanishing: bool) {
        let x = corner.x + (self.cell_size - GAP) / 2;
        let y = corner.y + (self.cell_size - GAP) / 2;
        let reach = self.cell_size / 5;
        let thickness = self.cell_size / 12;
        let dashes = match is_vanishing {
            true => format!(r#" stroke-dasharray="{thickness} {}""#, thickness * 2 / 3),
            false => r#" stroke-linecap="round""#.to_owned(),
        };
        let colour = colour_of(owner);
        let stroke = format!(r#"fill="none" stroke="{colour}" stroke-width="{thickness}"{dashes}"#);
        let span = 2 * reach;
        canvas.add(match owner {
            Side::X => {
                let left = x - reach;
                let top = y - reach;
                format!(
                    r#"<path d="M{left} {top}l{span} {span}m0 -{span}l-{span} {span}" {stroke}/>"#
                )
            }
            Side::O => format!(r#"<circle cx="{x}" cy="{y}" r="{}" {stroke}/>"#, reach + 1),
        });
    }

    fn age(&self, canvas: &mut Canvas, corner: Point, owner: Side, age: u32) {
        let inset = self.cell_size - GAP - 2;
        let font = Font {
            size: self.small_print(),
            colour: colour_of(owner),
            is_bold: true,
            anchor: "end",
        };
        canvas.text(Point { x: corner.x + inset, y: corner.y + inset }, font, &age.to_string());
    }

    fn small_print(&self) -> u32 {
        (self.cell_size / 6).max(10)
    }
}

fn colour_of(side: Side) -> &'static str {
    match side {
        Side::X => colour::X,
        Side::O => colour::O,
    }
}

/// What the numbers and the dashes on a board mean.
pub(crate) fn legend(rules: &Rules) -> String {
    let cells = "A cell has its number at the top left.";
    if !rules.marks_have_ages() {
        return cells.to_owned();
    }
    let whose =
        if rules.vanishing_mark_is_the_movers() { "its side's" } else { "the other side's" };
    format!(
        "{cells} A mark has its age at the bottom right, and 1 is a side's newest. \
         A dashed mark vanishes on {whose} next move."
    )
}

/// The board and nothing else.
pub(crate) fn position_picture(rules: &Rules, position: &Position, names: CellNames) -> String {
    let painter = Painter::small(rules, names);
    let mut canvas = Canvas::new(painter.width() + 2 * MARGIN);
    painter.draw(&mut canvas, Point { x: MARGIN, y: MARGIN }, position, |_| colour::CELL);
    canvas.bottom += painter.height();
    canvas.finish(&names.flags(position))
}
