//! `serve`: not built yet.

use super::{Context, Status};

/// Not built yet
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args, _: &Context) -> anyhow::Result<Status> {
    anyhow::bail!("`serve` is not built yet")
}
