//! Boards and plans as SVG. Each picture stands alone, on its own white ground.

mod board;
pub(crate) mod canvas;
mod plan;
mod values;

pub(crate) use board::{legend, position_picture};
pub(crate) use plan::{plan_picture, step_picture};
pub(crate) use values::values_picture;
