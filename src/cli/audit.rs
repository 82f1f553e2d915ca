//! `audit`: rechecks a table or a certificate.

use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use arrange_line::{Audit, Claim, Control, Count, Numbering, Side};
use serde_json::json;

use super::args::real_file;
use super::{Context, Status, words};
use crate::json;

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
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    let path = args
        .file
        .as_deref()
        .or(context.table_path())
        .context("name the table or certificate to audit")?;
    ensure!(
        context.table_path().is_none_or(|table| table == path),
        "audit checks one file; name it, or give it with --table, but not two"
    );
    let audit = arrange_line::audit(path, args.sample.map(u64::from), &context.progress)?;
    context.check_flags_against(&audit.rules, path)?;
    if args.sample.is_some() && !audit.is_sample {
        context.progress.note("a certificate is always checked whole, so --sample has no effect");
    }
    let numbering = context.numbering();
    context.print(|| as_json(&audit, numbering), || as_text(&audit, numbering))?;
    Ok(if audit.fault.is_none() { Status::Done } else { Status::Failed })
}

fn as_json(audit: &Audit, numbering: Numbering) -> serde_json::Value {
    let claim = audit.claim.as_ref().map(|claim| {
        let mut object = json::position(&claim.position, numbering);
        let (result, plies) = (claim.value.outcome().name(), claim.value.plies());
        json::extend(&mut object, json!({"result": result, "plies": plies, "barred": claim.barred, "cap": claim.plies_left}));
        object
    });
    let fault = audit.fault.as_ref().map(|fault| {
        json!({"position": fault.position.map(|position| json::position(&position, numbering)), "reason": fault.reason})
    });
    json!({
        "ok": fault.is_none(),
        "kind": if claim.is_some() { "certificate" } else { "table" },
        "sample": audit.is_sample,
        "checked": audit.checked,
        "claim": claim,
        "fault": fault,
        "rules": json::rules(&audit.rules),
    })
}

fn as_text(audit: &Audit, numbering: Numbering) -> String {
    let checked = Count(audit.checked);
    let verdict = match (&audit.fault, &audit.claim) {
        (Some(fault), _) => format!("The audit FAILED at {}", fault.describe(numbering)),
        (None, Some(claim)) => format!(
            "The certificate is sound: all {checked} facts hold.\n{}",
            proved(claim, numbering)
        ),
        (None, None) if audit.is_sample => format!(
            "No fault in a sample of {checked} stored values that covers every distance.\n\
             This is only a sample; leave out --sample to check them all."
        ),
        (None, None) => format!(
            "The table is sound: all {checked} stored values follow from the rules, and so does its census."
        ),
    };
    format!("Rules: {}\n{verdict}", audit.rules)
}

fn proved(claim: &Claim, numbering: Numbering) -> String {
    let barred = (claim.barred > 0)
        .then(|| format!(", with {} positions barred by repetition", claim.barred));
    let cap = claim.plies_left.map(|left| format!(", with {} left", words::plies(left)));
    let (value, history) = (
        words::value(claim.value, claim.position.turn()),
        [barred, cap].map(Option::unwrap_or_default),
    );
    let is_empty = [Side::X, Side::O].iter().all(|&side| claim.position.queue(side).is_empty());
    let position =
        if is_empty { "the empty board".into() } else { numbering.flags(&claim.position) };
    format!("It proves the value of each move from {position}{}: {value}.", history.concat())
}
