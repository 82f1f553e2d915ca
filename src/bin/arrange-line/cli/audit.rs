//! `audit`: rechecks a table or a certificate.

use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use arrange_line::api::{self, AuditRequest, Cluster, Engine};
use arrange_line::{Audit, Claim, Control, Count, Numbering, Side};

use super::args::real_file;
use super::{Context, Status, cluster, words};

/// Recheck a table or a certificate from the rules alone
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  arrange-line audit 3x3.certificate
  arrange-line audit 5x5.table
  arrange-line audit 6x6.table --sample 1000000")]
pub struct Args {
    /// A table or a certificate
    #[arg(value_parser = real_file())]
    file: Option<PathBuf>,
    /// Check only N of a table's values, and one of every distance
    #[arg(long, value_name = "N")]
    sample: Option<NonZeroU64>,
    /// Print the table's content hash even with --sample; this reads the whole file
    #[arg(long)]
    hash: bool,
    /// Share the check between the ranks that mpirun starts
    #[arg(long)]
    mpi: bool,
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    cluster::run(args.mpi, context, |cluster| run_on(cluster, args, context))
}

fn run_on(cluster: Option<&Cluster>, args: Args, context: &Context) -> Result<Status> {
    let path = args
        .file
        .as_deref()
        .or(context.table_path())
        .context("name the table or certificate to audit")?;
    ensure!(
        context.table_path().is_none_or(|table| table == path),
        "audit checks one file; name it, or give it with --table, but not two"
    );
    let mut request = AuditRequest::new(path);
    request.sample = args.sample.map(u64::from);
    request.memory = context.options(Engine::Auto).memory;
    request.always_hash = args.hash;
    request.numbering = context.numbering();
    let response = match cluster {
        Some(cluster) => cluster.audit(&request, &context.progress)?,
        None => Some(api::audit(&request, &context.progress)?),
    };
    let Some(response) = response else { return Ok(Status::Done) };
    let audit = &response.audit;
    context.check_flags_against(&audit.rules, path)?;
    if args.sample.is_some() && !audit.is_sample {
        context.progress.note("a certificate is always checked whole, so --sample has no effect");
    }
    context.print(&response, || {
        let hash = response.content_hash.as_ref().map(|hash| format!("\nContent hash: {hash}"));
        as_text(audit, response.numbering) + &hash.unwrap_or_default()
    })?;
    Ok(if audit.fault.is_none() { Status::Done } else { Status::Failed })
}

fn as_text(audit: &Audit, numbering: Numbering) -> String {
    let checked = Count(audit.checked);
    let values = words::counted(audit.checked, "stored value");
    let verdict = match (&audit.fault, &audit.claim) {
        (Some(fault), _) => format!("The audit FAILED at {}", fault.describe(numbering)),
        (None, Some(claim)) if audit.checked == 1 => {
            format!("The certificate is sound: its 1 fact holds.\n{}", proved(claim, numbering))
        }
        (None, Some(claim)) => format!(
            "The certificate is sound: all {checked} facts hold.\n{}",
            proved(claim, numbering)
        ),
        (None, None) if audit.is_sample => format!(
            "No fault in a sample of {values} that covers every distance.\n\
             This is only a sample; leave out --sample to check them all."
        ),
        (None, None) if audit.nodes.is_some() => format!(
            "The table is sound: all the values in its {} follow from the rules, and so does its census.",
            words::counted(audit.checked, "node")
        ),
        (None, None) => format!(
            "The table is sound: all {checked} stored values follow from the rules, and so does its census."
        ),
    };
    format!("Rules: {}\n{verdict}", audit.rules)
}

fn proved(claim: &Claim, numbering: Numbering) -> String {
    let barred = (claim.barred > 0).then(|| {
        format!(", with {} barred by repetition", words::counted(claim.barred as u64, "position"))
    });
    let cap = claim.plies_left.map(|left| format!(", with {} left", words::plies(left)));
    let history = [barred, cap].map(Option::unwrap_or_default);
    let value = words::verdict(claim.verdict, claim.position.turn());
    let is_empty = [Side::X, Side::O].iter().all(|&side| claim.position.queue(side).is_empty());
    let position =
        if is_empty { "the empty board".into() } else { numbering.flags(&claim.position) };
    let what =
        if claim.proves_each_move { "the value of each move from" } else { "the outcome of" };
    format!("It proves {what} {position}{}: {value}.", history.concat())
}
