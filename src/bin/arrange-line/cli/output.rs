//! Standard output and error. `anstream` takes the colour out where it is not welcome.
//!
//! What is printed may quote a file's name or contents. So control characters are written out as
//! codes here, for every command, and only those of [`styled`] reach the terminal.

use std::io::{self, Write};
use std::path::Path;

use arrange_line::api::printable;
use clap::builder::styling::Style;
use same_file::Handle;
use serde::Serialize;

const ESCAPE: &str = "\x1b";
/// Stands for our own [`ESCAPE`] until the text is printed. No file name or argument can hold it.
const OWN_ESCAPE: &str = "\0";

/// Prints a line or more.
pub fn to_stdout(text: &str) -> anyhow::Result<()> {
    let text = text.split(OWN_ESCAPE).map(printable).collect::<Vec<_>>().join(ESCAPE);
    Ok(unless_unread(anstream::stdout().write_all(format!("{text}\n").as_bytes()))?)
}

/// Passes over a closed pipe, so that a reader who leaves early cannot change the exit status.
pub fn unless_unread(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

/// Whether `path` is the regular file to which standard output goes.
pub fn is_stdout(path: &Path) -> bool {
    // Opening a pipe to compare it could wait for ever.
    let named = path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    named.is_some() && named == Handle::stdout().ok()
}

pub fn to_stderr(text: &str) {
    let _ = io::stderr().write_all(format!("{}\n", printable(text)).as_bytes());
}

/// One line of JSON. `serde_json` leaves the control characters above ASCII's letters as they are.
pub fn json(value: &impl Serialize) -> serde_json::Result<String> {
    let mut line = String::new();
    for character in serde_json::to_string(value)?.chars() {
        if character.is_control() {
            line += &format!("\\u{:04x}", u32::from(character));
        } else {
            line.push(character);
        }
    }
    Ok(line)
}

/// Text for [`to_stdout`].
pub fn styled(text: &str, style: Style) -> String {
    let start = style.render().to_string().replace(ESCAPE, OWN_ESCAPE);
    let end = style.render_reset().to_string().replace(ESCAPE, OWN_ESCAPE);
    format!("{start}{text}{end}")
}

pub fn bold(text: &str) -> String {
    styled(text, Style::new().bold())
}
