//! The promises of release 0.1.0: its answers, its files and its public API.
//!
//! `tools/record_released.py` recorded the data files here from the released binary. When one of
//! these tests fails, mend the program and leave the recording as it is.

#[path = "../common/mod.rs"]
mod common;

mod commands;
mod public_api;
#[cfg(feature = "serve")]
mod routes;

use std::path::PathBuf;

use serde_json::Value as Json;
use tempfile::TempDir;

/// Stands in a recording for a value that depends on the machine, or that may be filled in later.
const ANY: &str = "(any value)";

fn format_1_files() -> impl Iterator<Item = PathBuf> {
    let folder = common::project().join("tests/data/format-1");
    folder.read_dir().unwrap().map(|entry| entry.unwrap().path())
}

/// A folder like the one in which each case was recorded.
fn fresh_folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    for file in format_1_files() {
        std::fs::copy(&file, folder.path().join(file.file_name().unwrap())).unwrap();
    }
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
