//! Reads the command line, and sees to two things that clap does not.

use std::env;
use std::ffi::OsString;

use anyhow::{Result, ensure};
use clap::{Args, Command, Parser};

use super::args::Global;
use super::{Cli, Status, output};

/// Ends the program on bad usage, and after `--help` or `--version`.
pub fn command_line() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        let has_codes = |word: OsString| word.to_string_lossy().contains(char::is_control);
        // clap would echo an argument's escape codes among its own colours.
        if error.use_stderr() && env::args_os().any(has_codes) {
            output::to_stderr(error.render().to_string().trim_end());
            std::process::exit(Status::BadInput as i32);
        }
        error.exit()
    })
}

/// A warning for each flag that stands both before and after the command's name.
///
/// clap refuses a flag that is repeated on one side of the name, but takes the later of these in
/// silence. Nor does it see a conflict between the two sides.
pub fn repeated_flags(global: &Global) -> Result<Vec<String>> {
    ensure!(
        global.rules.keep.is_empty() || global.rules.keep_total.is_empty(),
        "--keep cannot be used with --keep-total"
    );
    let words: Vec<_> = env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    let times_given = |flag: &str| {
        let before_operands = words.iter().take_while(|word| *word != "--");
        before_operands.filter(|word| word.split('=').next() == Some(flag)).count()
    };
    let globals = Global::augment_args(Command::new(""));
    let with_values = globals.get_arguments().filter(|flag| flag.get_action().takes_values());
    let flags = with_values.filter_map(|flag| flag.get_long()).map(|name| format!("--{name}"));
    let repeated = flags.filter(|flag| times_given(flag) > 1);
    Ok(repeated
        .map(|flag| format!("warning: {flag} is given twice; the later one counts"))
        .collect())
}
