//! Waits until the disk has what was written, as far as the file system can promise that.

use std::fs::File;
use std::io;

/// After a failure, anything that was written since the last success may be lost, even if a later
/// call succeeds: Linux reports a failed write once, and then counts the pages as clean.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    cfg_select! {
        unix => {
            // On macOS, `sync_all` also asks the drive to empty its cache, which a share cannot do.
            first_supported(&[&|| file.sync_all(), &|| Ok(rustix::fs::fsync(file)?)])
        }
        _ => file.sync_all(),
    }
}

/// A file system that has none of the ways gives no promise, which is no reason to lose the file.
#[cfg(unix)]
fn first_supported(ways: &[&dyn Fn() -> io::Result<()>]) -> io::Result<()> {
    const UNSUPPORTED: [i32; 5] =
        [libc::ENOTSUP, libc::EOPNOTSUPP, libc::ENOTTY, libc::ENOSYS, libc::EINVAL];

    let is_unsupported = |outcome: &io::Result<()>| {
        let code = outcome.as_ref().err().and_then(io::Error::raw_os_error);
        code.is_some_and(|code| UNSUPPORTED.contains(&code))
    };
    ways.iter().map(|way| way()).find(|outcome| !is_unsupported(outcome)).unwrap_or(Ok(()))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn failing(code: i32) -> impl Fn() -> io::Result<()> {
        move || Err(io::Error::from_raw_os_error(code))
    }

    #[test]
    fn only_a_sync_that_is_not_supported_is_passed_over() {
        let [unsupported, lost] = [libc::ENOTSUP, libc::EIO].map(failing);
        assert!(first_supported(&[&unsupported, &unsupported]).is_ok());
        assert!(first_supported(&[&unsupported, &lost]).is_err());
        assert!(first_supported(&[&lost, &|| Ok(())]).is_err());
    }

    #[test]
    fn a_file_that_cannot_be_synced_is_no_error() {
        assert!(sync(&File::open("/dev/null").unwrap()).is_ok());
    }
}
