//! `serve`: the explorer and its JSON API.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};

use anyhow::{Result, anyhow};
use arrange_line::Control;
use serde_json::json;

use super::args::LimitArgs;
use super::{Context, Status};
use crate::web::{self, Api, Origin};

/// Start the explorer and its JSON API
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  arrange-line serve
  arrange-line serve --board 4x3 --vanish before-place --repetition 3
  arrange-line serve --table 5x5.table --port 0
  arrange-line serve --allow-origin http://localhost:5173
  curl 'http://127.0.0.1:8080/api/analyze?moves=2,1,4,8'")]
pub struct Args {
    /// The port to listen on; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 8080)]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1")]
    host: String,
    /// Let pages from this origin, or from any with `*`, call the API; may be repeated
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Vec<Origin>,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    let subject = context.subject()?;
    // Before the solve, which may be long.
    let listener = listen(&args.host, args.port)?;
    let table = subject.into_table()?;
    let url = url(listener.local_addr()?);
    context.print(|| json!({"url": url}), || url.clone())?;
    context.progress.note(&format!("Serving {}. Ctrl-C stops it.", table.rules()));
    let api = Api { table, limits: args.limits.limits(), numbering: context.numbering() };
    web::serve(listener, api, args.allow_origin)?;
    Ok(Status::Done)
}

fn listen(host: &str, port: u16) -> Result<TcpListener> {
    TcpListener::bind((host.trim_matches(['[', ']']), port)).map_err(|cause| match cause.kind() {
        ErrorKind::AddrInUse => anyhow!(
            "port {port} on {host} is in use; choose another with --port, or any free one with \
             --port 0"
        ),
        _ => anyhow!("cannot listen on {host}, port {port}: {cause}"),
    })
}

fn url(mut address: SocketAddr) -> String {
    // Browsers refuse to open 0.0.0.0.
    if address.ip().is_unspecified() {
        address.set_ip(match address {
            SocketAddr::V4(_) => Ipv4Addr::LOCALHOST.into(),
            SocketAddr::V6(_) => Ipv6Addr::LOCALHOST.into(),
        });
    }
    format!("http://{address}/")
}
