//! The `arrange-line` command. It uses only the library's public API.

mod cli;
mod json;
#[cfg(feature = "serve")]
mod web;

fn main() -> std::process::ExitCode {
    cli::run()
}
