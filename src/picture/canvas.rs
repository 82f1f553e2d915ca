//! The few shapes that the pictures are made of.
//!
//! Every text is our own and free of markup, so nothing needs escaping.

/// Blue and orange stay apart for colour-blind readers, and labels say the same in words.
pub(crate) mod colour {
    pub const INK: &str = "#1a2230";
    pub const FAINT: &str = "#5a6577";
    pub const CELL: &str = "#eceff3";
    pub const X: &str = "#1f62d0";
    pub const O: &str = "#c25400";
    pub const WIN: &str = "#0f6b3c";
    pub const WIN_GROUND: &str = "#d3f0de";
    pub const LOSS: &str = "#b0243a";
    pub const LOSS_GROUND: &str = "#fde3e6";
    pub const MOVE_GROUND: &str = "#ffe9a8";
    pub const PAPER: &str = "#fff";
}

pub(crate) const MARGIN: u32 = 12;

/// In pixels from the top left.
#[derive(Clone, Copy)]
pub(crate) struct Point {
    pub x: u32,
    pub y: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Font {
    pub size: u32,
    pub colour: &'static str,
    pub is_bold: bool,
    /// `start`, `middle` or `end`.
    pub anchor: &'static str,
}

impl Font {
    pub const BODY: Self = Self { size: 14, colour: colour::INK, is_bold: false, anchor: "start" };
    pub const HEADING: Self = Self { size: 16, is_bold: true, ..Self::BODY };
    pub const NOTE: Self = Self { size: 12, colour: colour::FAINT, ..Self::BODY };
}

/// A picture that grows downwards.
pub(crate) struct Canvas {
    pub width: u32,
    /// Where the next thing goes.
    pub bottom: u32,
    shapes: Vec<String>,
}

impl Canvas {
    pub fn new(width: u32) -> Self {
        Self { width, bottom: MARGIN, shapes: Vec::new() }
    }

    pub fn add(&mut self, shape: String) {
        self.shapes.push(shape);
    }

    /// The point is on the baseline.
    pub fn text(&mut self, Point { x, y }: Point, font: Font, text: &str) {
        let Font { size, colour, anchor, .. } = font;
        let weight = if font.is_bold { r#" font-weight="bold""# } else { "" };
        self.add(format!(
            r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}" text-anchor="{anchor}"{weight}>{text}</text>"#
        ));
    }

    /// SVG does not wrap text, so lines are broken where even a wide font would still fit.
    pub fn paragraph(&mut self, font: Font, text: &str) {
        let letter_width = f64::from(font.size) * if font.is_bold { 0.64 } else { 0.56 };
        let columns = f64::from(self.width - 2 * MARGIN) / letter_width;
        for line in textwrap::wrap(text, columns as usize) {
            self.text(Point { x: MARGIN, y: self.bottom + font.size }, font, &line);
            self.bottom += font.size * 3 / 2;
        }
    }

    pub fn finish(self, title: &str) -> String {
        let width = self.width;
        let height = self.bottom + MARGIN;
        let paper = colour::PAPER;
        let shapes = self.shapes.join("\n");
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" font-family="sans-serif" role="img">
<title>{title}</title>
<rect width="{width}" height="{height}" fill="{paper}"/>
{shapes}
</svg>
"#
        )
    }
}
