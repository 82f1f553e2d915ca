//! The `arrange-line` command. It only calls the library's `api`, and words the answers.

mod cli;
#[cfg(feature = "serve")]
mod server;

fn main() -> std::process::ExitCode {
    cli::run()
}
