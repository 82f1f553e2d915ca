//! `serve`: the explorer and its JSON API.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::time::Duration;

use anyhow::{Result, anyhow};
use arrange_line::Control;
use arrange_line::api::SolveRequest;
use serde_json::json;

use super::args::{EngineArgs, LimitArgs};
use super::memory::LEAST_KEPT_LIMIT;
use super::tables::TablesArg;
use super::{Context, Status};
use crate::server::{self, Defaults, Origin, Sessions};

/// How long a search may take, unless `--time-limit` or the request says otherwise.
const TIME_LIMIT: Duration = Duration::from_secs(1);
/// Stands in for `--time-limit none`. A server cannot tell when a client has stopped waiting, so a
/// search without a limit might hold its worker for ever.
const LONG_TIME_LIMIT: Duration = Duration::from_secs(60);

/// Start the explorer and its JSON API
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  arrange-line serve
  arrange-line serve --board 4x3 --vanish before-place --repetition 3
  arrange-line serve --table 5x5.table --port 0
  arrange-line serve --allow-origin http://localhost:5173
  curl 'http://127.0.0.1:8080/api/analyze?moves=2,1,4,8'
  curl 'http://127.0.0.1:8080/api/move?board=7x7&line=4&keep=4&moves=25&time_limit=2'")]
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
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    tables: TablesArg,
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    let mut options = context.options(args.engine.engine());
    options.history_positions = Some(server::MOST_HISTORY_POSITIONS);
    let mut guests = options;
    if let Some(limit) = options.memory {
        let plan = context.session_with(options)?.plan(&SolveRequest::default()).plan;
        let may_solve = context.table_path().is_none() && plan.memory <= limit;
        let table = if may_solve { plan.memory_if_long } else { 0 };
        let (home, guest) = server::divide_memory(limit, LEAST_KEPT_LIMIT.0 + table);
        (options.memory, guests.memory) = (Some(home), Some(guest));
    }
    let session = context.session_with(options)?.keeping_tables_in(args.tables.folder());
    // Before the solve, which may be long.
    let listener = listen(&args.host, args.port)?;
    let session = session.prepared(&context.progress)?;
    let url = url(listener.local_addr()?);
    context.print(&json!({"url": url}), || url.clone())?;
    context.progress.note(&format!("Serving {}. Ctrl-C stops it.", session.rules()));
    let time_limit = args.engine.time_limit_or(Some(TIME_LIMIT)).unwrap_or_else(|| {
        let seconds = LONG_TIME_LIMIT.as_secs();
        context.progress.note(&format!("A server always limits a search, here to {seconds} s."));
        LONG_TIME_LIMIT
    });
    let time_limit = Some(Some(time_limit));
    let defaults =
        Defaults { time_limit, limits: args.limits.limits(), numbering: context.numbering() };
    server::serve(
        listener,
        Sessions::new(session, guests, args.tables.folder()),
        defaults,
        args.allow_origin,
    )?;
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
