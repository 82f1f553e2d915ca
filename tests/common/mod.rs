//! Runs the binary as a user would.

// Each test crate uses its own part of this.
#![allow(dead_code)]

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

pub const BINARY: &str = env!("CARGO_BIN_EXE_arrange-line");

/// Starts any program so that the binary keeps out of the user's own folder of tables.
pub fn command(program: &str) -> Command {
    let mut command = Command::new(program);
    command.env("ARRANGE_LINE_TABLES", "none");
    command
}

/// What a finished command left behind.
#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let status = output.status.code().unwrap_or(-1);
        Self { status, stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}

impl Ran {
    /// Standard output, of a command that must have succeeded.
    #[track_caller]
    pub fn text(self) -> String {
        assert_eq!(self.status, 0, "{self:#?}");
        self.stdout
    }

    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    /// Asserts status 2, no result, and a message with each of these parts.
    #[track_caller]
    pub fn refused(self, parts: &[&str]) {
        assert!(self.status == 2 && self.stdout.is_empty(), "{self:#?}");
        assert!(parts.iter().all(|part| self.stderr.contains(part)), "{parts:?} {self:#?}");
    }
}

/// The arguments are split as a shell would split them.
pub fn run(arguments: &str) -> Ran {
    run_in(&project(), arguments, "")
}

pub fn run_in(folder: &Path, arguments: &str, input: impl Into<Vec<u8>>) -> Ran {
    let mut command = assert_cmd::Command::from_std(command(BINARY));
    command.args(shlex::split(arguments).unwrap()).current_dir(folder).write_stdin(input);
    command.output().unwrap().into()
}

/// Runs a script in bash, with the binary on its `PATH`.
pub fn shell_in(folder: &Path, script: &str) -> Ran {
    let mut command = assert_cmd::Command::from_std(command("bash"));
    let programs = Path::new(BINARY).parent().unwrap();
    command.arg("-c").arg(format!("PATH=$0:$PATH; {script}")).arg(programs).current_dir(folder);
    // A command that hangs fails its test, instead of stopping the whole run.
    command.timeout(std::time::Duration::from_secs(120)).output().unwrap().into()
}

pub fn project() -> PathBuf {
    env!("CARGO_MANIFEST_DIR").into()
}
