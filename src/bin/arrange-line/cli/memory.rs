//! What `--memory` asks of the process itself. The library's `Allowance` counts on these figures.

use std::num::NonZeroUsize;
use std::{env, thread};

use arrange_line::{ByteSize, Control};

/// The program takes nearly this much before it does any work.
pub const LEAST_KEPT_LIMIT: ByteSize = ByteSize(12_000_000);
/// Each thread takes memory of its own, so a limit has room for one in this much of it, or for two.
const LIMIT_PER_THREAD: u64 = 8_000_000;

/// The threads to start, if not the usual number. `control` hears of a limit that cannot be kept.
pub fn threads_within(
    limit: ByteSize,
    asked_for: Option<NonZeroUsize>,
    control: &dyn Control,
) -> Option<NonZeroUsize> {
    let most = usize::try_from(limit.0 / LIMIT_PER_THREAD).unwrap_or(usize::MAX).max(2);
    let chosen = asked_for.or_else(|| env::var("RAYON_NUM_THREADS").ok()?.parse().ok());
    if limit.0 < LEAST_KEPT_LIMIT.0 {
        control.note(&format!(
            "warning: the program itself takes nearly {LEAST_KEPT_LIMIT}, so a smaller --memory \
             bounds only the work, and the process takes more"
        ));
    } else if chosen.is_some_and(|threads| threads.get() > most) {
        control.note(&format!(
            "warning: this --memory has room for {most} threads, and with more the process may pass it"
        ));
    }
    let has_too_many_cores = thread::available_parallelism().is_ok_and(|cores| cores.get() > most);
    if chosen.is_none() && has_too_many_cores { NonZeroUsize::new(most) } else { asked_for }
}
