//! How much memory this process may still take.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(all(test, target_os = "linux"))]
mod tests;

/// This much is taken to be free, because asking the system takes as long as so small a solve.
const ALWAYS_FREE: u64 = 16 << 20;

/// The bytes that a solve may use, if it needs `at_most` this many.
pub(crate) fn allowance(limit: Option<u64>, at_most: u64) -> u64 {
    if at_most <= ALWAYS_FREE { limit.unwrap_or(ALWAYS_FREE) } else { free_bytes(limit) }
}

/// The least of what the machine, the container, `ulimit` and the caller's `limit` leave.
pub(crate) fn free_bytes(limit: Option<u64>) -> u64 {
    system_left().into_iter().chain(limit).min().unwrap_or(u64::MAX)
}

/// Whether a `ulimit` counts addresses, of which the allocator reserves many for each new thread.
pub(crate) fn are_addresses_limited() -> bool {
    cfg_select! {
        target_os = "linux" => {
            linux::Linux { root: std::path::Path::new("/") }.ulimit_left(|| {}).is_some()
        }
        _ => false,
    }
}

#[cfg(target_os = "linux")]
fn system_left() -> Option<u64> {
    /// Under a `ulimit` even a small allocation can fail, and that would end the process.
    const KEPT_FOR_SMALL_ALLOCATIONS: u64 = 16 << 20;

    let system = linux::Linux { root: std::path::Path::new("/") };
    // Threads reserve address space as they first allocate, so let them do that before we look.
    let let_threads_allocate = || drop(rayon::broadcast(|_| std::hint::black_box(Box::new(0))));
    let under_ulimit = system.ulimit_left(let_threads_allocate);
    let under_ulimit = under_ulimit.map(|left| left.saturating_sub(KEPT_FOR_SMALL_ALLOCATIONS));
    system.physical_left().into_iter().chain(under_ulimit).min()
}

#[cfg(not(any(target_os = "linux", target_family = "wasm")))]
fn system_left() -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory();
    Some(system.available_memory()).filter(|&bytes| bytes > 0)
}

/// A module cannot ask what is free. It has 4 GiB of addresses, of which phones grant far less.
#[cfg(target_family = "wasm")]
fn system_left() -> Option<u64> {
    Some(1 << 30)
}

/// Hands the memory that was freed back to the system. The GNU allocator would keep it.
#[allow(unsafe_code, reason = "std cannot ask the allocator for this")]
pub(crate) fn release_freed() {
    // SAFETY: The call takes no pointer, is safe on any thread, and touches only free memory.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::malloc_trim(0);
    }
}

/// From now on, large lists grow without a copy, and go back to the system when they are freed.
///
/// The GNU allocator starts out that way. But once a large list is freed it puts the next ones on
/// its heap, where each doubling leaves a gap that still takes memory.
#[allow(unsafe_code, reason = "std cannot ask the allocator for this")]
pub(crate) fn keep_large_lists_off_the_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        const LARGE_BYTES: libc::c_int = 128 << 10;
        static ASKED: std::sync::Once = std::sync::Once::new();
        // SAFETY: The call takes no pointer, and changes only where later allocations go.
        ASKED.call_once(|| _ = unsafe { libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE_BYTES) });
    }
}
