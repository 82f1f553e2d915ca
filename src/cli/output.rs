//! Standard output and error, and colour where it is welcome.

use std::io::{self, IsTerminal, Write};
use std::sync::LazyLock;

use clap::builder::styling::Style;

static HAS_COLOUR: LazyLock<bool> = LazyLock::new(|| {
    let is_set_to = |name, test: fn(&std::ffi::OsStr) -> bool| {
        std::env::var_os(name).is_some_and(|value| test(&value))
    };
    io::stdout().is_terminal()
        && !is_set_to("NO_COLOR", |value| !value.is_empty())
        && !is_set_to("TERM", |value| value == "dumb")
});

/// Prints a line or more.
pub fn to_stdout(text: &str) -> anyhow::Result<()> {
    Ok(unless_unread(io::stdout().write_all(format!("{text}\n").as_bytes()))?)
}

/// Passes over a closed pipe, so that a reader who leaves early cannot change the exit status.
pub fn unless_unread(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|cause| (cause.kind() == io::ErrorKind::BrokenPipe).then_some(()).ok_or(cause))
}

pub fn to_stderr(text: &str) {
    let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}

/// Text for standard output.
pub fn styled(text: &str, style: Style) -> String {
    if *HAS_COLOUR { format!("{style}{text}{style:#}") } else { text.to_owned() }
}

pub fn bold(text: &str) -> String {
    styled(text, Style::new().bold())
}
