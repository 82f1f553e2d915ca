//! `completions`: a completion script for a shell.

use std::io::{self, Write};

use anyhow::Result;
use arrange_line::{Level, Outcome, Pruning, Side, Vanish};
use clap::builder::{PossibleValuesParser, ValueParser};
use clap::{Arg, Command, CommandFactory, value_parser};
use clap_complete::Shell;
use strum::VariantNames;

use super::{Cli, Status};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  arrange-line completions bash > ~/.local/share/bash-completion/completions/arrange-line")]
pub struct Args {
    /// The shell
    shell: Shell,
}

pub fn run(args: Args) -> Result<Status> {
    let mut bytes = Vec::new();
    let mut command = offering_values(Cli::command());
    clap_complete::generate(args.shell, &mut command, "arrange-line", &mut bytes);
    let mut script = String::from_utf8(bytes)?;
    if args.shell == Shell::Bash {
        // clap_complete spells the hyphen of our name in two ways, so no command would be found.
        script = script.replace("arrange__subcmd__line", "arrange__line");
    }
    io::stdout().write_all(script.as_bytes())?;
    Ok(Status::Done)
}

/// Lists the values of each flag whose type the library parses.
///
/// Only the script sees these lists. The library's parsers accept more spellings, and word their
/// own errors.
fn offering_values(command: Command) -> Command {
    let offer = |flag: Arg| match values_of(&flag) {
        Some(values) => flag.value_parser(PossibleValuesParser::new(values)),
        None => flag,
    };
    command.mut_args(offer).mut_subcommands(offering_values)
}

fn values_of(flag: &Arg) -> Option<Vec<&'static str>> {
    let outcomes = [Outcome::Win, Outcome::Loss, Outcome::Draw].map(Outcome::name);
    let types: [(ValueParser, &[&str]); _] = [
        (value_parser!(Vanish).into(), Vanish::VARIANTS),
        (value_parser!(Level).into(), Level::VARIANTS),
        (value_parser!(Pruning).into(), Pruning::VARIANTS),
        (value_parser!(Outcome).into(), &outcomes),
        (value_parser!(Side).into(), &["x", "o"]),
    ];
    let wanted = flag.get_value_parser().type_id();
    types.iter().find(|(parser, _)| parser.type_id() == wanted).map(|(_, values)| values.to_vec())
}
