//! Ctrl-C and SIGTERM end the program with status 130, unless its parent set them to be ignored.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::time::Instant;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::low_level;

use super::Status;

/// `timeout` signals its child and then the whole group, so signals this close count as one.
const ECHO_MILLISECONDS: u64 = 100;
const NOT_YET: u64 = u64::MAX;

static IS_CANCELLABLE: AtomicBool = AtomicBool::new(false);
/// In milliseconds since the handlers were set.
static FIRST_SIGNAL: AtomicU64 = AtomicU64::new(NOT_YET);

/// From now on, a signal ends the program on the spot. Should that fail, the system's default does.
#[allow(unsafe_code, reason = "signal-hook's safe handlers cannot tell when a signal came")]
pub fn exit_at_once() {
    let started = Instant::now();
    let handle = move || {
        let now = started.elapsed().as_millis() as u64;
        let is_final = match FIRST_SIGNAL.fetch_min(now, SeqCst) {
            NOT_YET => !IS_CANCELLABLE.load(SeqCst),
            first => now > first + ECHO_MILLISECONDS,
        };
        if is_final {
            low_level::exit(Status::Interrupted as i32);
        }
    };
    for signal in [SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal)) {
        // SAFETY: The handler only reads the clock, uses atomics and calls `_exit`, all of which a
        // signal handler may do. It neither allocates nor locks.
        let _ = unsafe { low_level::register(signal, handle) };
    }
    // A write past `ulimit -f` then fails like any other, instead of killing the program.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(
        signal_hook::consts::SIGXFSZ,
        std::sync::Arc::<AtomicBool>::default(),
    );
}

/// A shell ignores Ctrl-C for the jobs that a script starts in the background, and we inherit that.
#[cfg(unix)]
#[allow(unsafe_code, reason = "neither std nor signal-hook can ask how a signal is handled")]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: All zeros are a valid `sigaction`. Given no new action, the call changes nothing and
    // only writes the current one to `current`.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0
            && current.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_signal: c_int) -> bool {
    false
}

/// During `work`, a first signal only cancels it, so that it can remove its partial files or give a partial answer.
pub fn cancellable<T>(work: impl FnOnce() -> T) -> T {
    IS_CANCELLABLE.store(true, SeqCst);
    let result = work();
    IS_CANCELLABLE.store(false, SeqCst);
    result
}

pub fn was_interrupted() -> bool {
    FIRST_SIGNAL.load(SeqCst) != NOT_YET
}
