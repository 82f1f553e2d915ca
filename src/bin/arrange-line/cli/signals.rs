//! Ctrl-C and SIGTERM end the program with status 130, unless its parent set them to be ignored.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::Status;

static EXITS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));
static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on, a signal ends the program on the spot. Should that fail, the system's default does.
pub fn exit_at_once() {
    for signal in [SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal)) {
        let _ = flag::register_conditional_shutdown(
            signal,
            Status::Interrupted as i32,
            EXITS_AT_ONCE.clone(),
        );
        // This makes a second signal final.
        let _ = flag::register(signal, EXITS_AT_ONCE.clone());
        let _ = flag::register(signal, INTERRUPTED.clone());
    }
    // A write past `ulimit -f` then fails like any other, instead of killing the program.
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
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

/// During `work`, a first signal only cancels it, so that it can remove its partial files.
pub fn cancellable<T>(work: impl FnOnce() -> T) -> T {
    EXITS_AT_ONCE.store(false, SeqCst);
    let result = work();
    EXITS_AT_ONCE.store(true, SeqCst);
    result
}

pub fn was_interrupted() -> bool {
    INTERRUPTED.load(SeqCst)
}
