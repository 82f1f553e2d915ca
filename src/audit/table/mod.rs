//! Checks a table, whole or by a sample.

mod auditors;
mod diagram;
mod findings;
mod rows;
mod sample;
mod whole;
mod worth;

use super::{Audit, AuditJob, Fault};
use crate::planner::Allowance;
use crate::platform::regular_file;
use crate::platform::team::Team;
use crate::problem::Result;
use crate::table::file::open_table;
use auditors::Auditors;
use findings::Findings;

pub(super) fn check(job: AuditJob, team: &Team) -> Result<Audit> {
    let AuditJob { path, sample, memory_limit, control } = job;
    let table = open_table(path)?;
    Allowance(memory_limit).fit_cache(&table);
    let file_bytes = regular_file::size(path)?;
    let extent = sample.map_or("all".to_owned(), |size| size.to_string());
    team.check_same_job(&format!("checking {extent} of {} in {file_bytes} bytes", table.rules()))?;
    let auditors = Auditors { rules: table.rules(), team, control };
    let findings = match sample {
        _ if table.is_diagram() => diagram::check(&table, sample, memory_limit, &auditors)?,
        Some(size) => sample::check(&table, size, &auditors)?,
        None => whole::check(&table, &auditors)?,
    };
    let Findings { checked, fault, .. } = findings;
    Ok(Audit {
        rules: table.rules().clone(),
        claim: None,
        checked,
        nodes: table.nodes(),
        is_sample: sample.is_some(),
        fault,
    })
}
