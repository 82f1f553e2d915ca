//! The promises of each release: its answers, its files and its public API. Those of the first
//! are in this folder, and what a later one added is in a folder named for its commit.
//!
//! `tools/record_released.py` recorded the data files here from the released binary. When one of
//! these tests fails, mend the program and leave the recording as it is.

#[path = "../common/mod.rs"]
mod common;

mod commands;
#[macro_use]
mod public_api;
#[path = "3bf6ade/public_api.rs"]
mod public_api_3bf6ade;
#[cfg(feature = "serve")]
mod routes;

use std::path::{Path, PathBuf};

use serde_json::Value as Json;
use tempfile::TempDir;

/// Stands in a recording for a value that depends on the machine, or that may be filled in later.
const ANY: &str = "(any value)";

fn data_files(folder: &str) -> impl Iterator<Item = PathBuf> {
    let folder = common::project().join("tests/data").join(folder);
    folder.read_dir().unwrap().map(|entry| entry.unwrap().path())
}

/// A folder like the one in which each case was recorded.
fn fresh_folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    let format_2 = folder.path().join("format-2");
    std::fs::create_dir(&format_2).unwrap();
    let copy = |file: PathBuf, to: &Path| {
        std::fs::copy(&file, to.join(file.file_name().unwrap())).unwrap();
    };
    data_files("format-1").for_each(|file| copy(file, folder.path()));
    data_files("format-2").for_each(|file| copy(file, &format_2));
    copy(common::project().join("tests/data/3x3-total-5.table"), folder.path());
    folder
}

/// Names the first recorded field that is gone or has another value. New fields are welcome.
fn compare(recorded: &Json, actual: &Json, path: &str) -> Result<(), String> {
    match (recorded, actual) {
        (Json::Object(recorded), Json::Object(actual)) => {
            recorded.iter().try_for_each(|(name, value)| {
                let path = format!("{path}.{name}");
                compare(value, actual.get(name).ok_or(format!("{path} is gone"))?, &path)
            })
        }
        (Json::Array(recorded), Json::Array(actual)) if recorded.len() == actual.len() => {
            for (index, value) in recorded.iter().enumerate() {
                compare(value, &actual[index], &format!("{path}[{index}]"))?;
            }
            Ok(())
        }
        _ if recorded == actual || recorded == ANY => Ok(()),
        _ => Err(format!("{path} was {recorded} and is now {actual}")),
    }
}

#[test]
fn the_comparison_allows_new_fields_and_nothing_else() {
    use serde_json::json;
    let recorded = json!({"moves": [{"plies": null}]});
    assert_eq!(compare(&recorded, &json!({"moves": [{"plies": null, "new": 1}]}), ""), Ok(()));
    for moves in [json!([{}]), json!([{"plies": 1}]), json!([]), json!([{"plies": null}, {}])] {
        assert!(compare(&recorded, &json!({"moves": moves}), "").is_err(), "{moves}");
    }
}
