//! What the fuzz targets share.

use std::path::PathBuf;
use std::sync::LazyLock;

use arrange_line::{Keep, Rules, Vanish};
use tempfile::TempDir;

/// Small games that between them use every section of a table and every vanish rule.
pub fn small_games() -> Vec<Rules> {
    [
        (2, 2, 2, Keep::Marks(1), Vanish::AfterCheck),
        (3, 2, 2, Keep::Marks(2), Vanish::AfterPlace),
        (3, 2, 3, Keep::Marks(2), Vanish::AfterCheck),
        (5, 1, 2, Keep::Marks(2), Vanish::BeforePlace),
        (7, 1, 3, Keep::Marks(3), Vanish::AfterPlace),
        (3, 2, 3, Keep::All, Vanish::AfterPlace),
    ]
    .map(|(width, height, line, keep, vanish)| {
        Rules::new(width, height, line, keep, vanish).unwrap()
    })
    .into()
}

/// A file for this process alone.
pub fn scratch_file() -> PathBuf {
    static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());
    FOLDER.path().join("input")
}
