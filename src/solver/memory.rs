//! How much memory this process may still take.

use sysinfo::System;

/// Asking the system costs as much as solving a game this small.
const ALWAYS_FREE: u64 = 16 << 20;

/// The bytes that a solve may use, if it needs `at_most` this many.
pub(super) fn allowance(limit: Option<u64>, at_most: u64) -> u64 {
    if at_most <= ALWAYS_FREE { limit.unwrap_or(ALWAYS_FREE) } else { free_bytes(limit) }
}

/// The least of what the machine, the container, `ulimit` and the caller's `limit` leave.
pub(super) fn free_bytes(limit: Option<u64>) -> u64 {
    [physical_left(), address_space_left(), limit].into_iter().flatten().min().unwrap_or(u64::MAX)
}

fn physical_left() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let machine = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    // The container's own count of free memory treats the page cache as used.
    let container =
        system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    machine.into_iter().chain(container).min()
}

#[cfg(unix)]
fn address_space_left() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    use sysinfo::{ProcessRefreshKind, ProcessesToUpdate};

    let limit = [Resource::As, Resource::Data]
        .into_iter()
        .filter_map(|kind| getrlimit(kind).current)
        .min()?;
    // Threads reserve address space as they first allocate, so let them do that before we look.
    rayon::broadcast(|_| std::hint::black_box(Box::new(0)));
    let (mut system, us) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    let memory_only = ProcessRefreshKind::nothing().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[us]), false, memory_only);
    Some(limit.saturating_sub(
        system.process(us).map_or(0, sysinfo::Process::virtual_memory) + ALWAYS_FREE,
    ))
}

#[cfg(not(unix))]
fn address_space_left() -> Option<u64> {
    None
}
