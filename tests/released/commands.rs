//! Replays the recorded commands, and opens the released files.

use serde::Deserialize;
use serde_json::Value as Json;

use crate::common::{project, run_in};
use crate::{compare, data_files, fresh_folder};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Recording {
    command: String,
    input: String,
    status: i32,
    /// One value for each line of standard output.
    json: Option<Vec<Json>>,
    /// The lines of standard output, where it is not JSON.
    text: Option<Vec<String>>,
    /// The first line of the message, where there is no result.
    refusal: Option<String>,
    /// The name of the table that the command writes.
    table: Option<String>,
    /// The name of another file that the command writes, whose bytes may change.
    file: Option<String>,
}

impl Recording {
    fn replay(&self) -> Result<(), String> {
        let folder = fresh_folder();
        let ran = run_in(folder.path(), &self.command, self.input.as_str());
        if ran.status != self.status {
            return Err(format!("the status was {}: {ran:?}", self.status));
        }
        if let Some(recorded) = &self.json {
            let parsed: Result<_, _> = ran.stdout.lines().map(serde_json::from_str).collect();
            let actual = parsed.map_err(|error| format!("{error}: {ran:?}"))?;
            compare(&self.comparable(recorded.clone()), &self.comparable(actual), "output")?;
        }
        // New lines of text may come between the recorded ones.
        let mut lines = ran.stdout.lines();
        for recorded in self.text.iter().flatten() {
            if !lines.any(|line| line == recorded) {
                return Err(format!("the line {recorded:?} is gone: {ran:?}"));
            }
        }
        if let Some(refusal) = &self.refusal
            && !(ran.stdout.is_empty() && ran.stderr.contains(refusal))
        {
            return Err(format!("the refusal was {refusal:?}: {ran:?}"));
        }
        if let Some(name) = &self.table {
            let released = std::fs::read(project().join("tests/released/tables").join(name));
            if std::fs::read(folder.path().join(name)).unwrap() != released.unwrap() {
                return Err("the table has other bytes".into());
            }
        }
        if let Some(name) = &self.file
            && std::fs::read(folder.path().join(name)).unwrap_or_default().is_empty()
        {
            return Err(format!("{name} was not written"));
        }
        Ok(())
    }

    /// Moves are listed best first, so a search that finds distances may list them in another order.
    fn comparable(&self, mut answers: Vec<Json>) -> Json {
        if self.command.contains("--engine search") {
            for moves in answers.iter_mut().filter_map(|one| one.get_mut("moves")?.as_array_mut()) {
                moves.sort_by_key(|listed| listed["cell"].as_u64());
            }
        }
        Json::Array(answers)
    }
}

#[test]
fn every_command_answers_as_released() {
    let mut changes = Vec::new();
    let releases = [include_str!("commands.jsonl"), include_str!("3bf6ade/commands.jsonl")];
    for line in releases.into_iter().flat_map(str::lines) {
        let recording: Recording = serde_json::from_str(line).unwrap();
        if let Err(change) = recording.replay() {
            changes.push(format!("{}: {change}", recording.command));
        }
    }
    assert!(changes.is_empty(), "{}", changes.join("\n"));
}

#[test]
fn every_file_of_format_1_opens_and_passes_its_audit() {
    for file in data_files("format-1") {
        let name = file.file_name().unwrap().to_str().unwrap();
        let audit = run_in(file.parent().unwrap(), &format!("audit --json {name}"), "").json();
        assert!(audit["ok"] == true && audit["sample"] == false, "{name}: {audit}");
    }
}
