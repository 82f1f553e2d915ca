//! The limits on memory that Linux reports in `/proc` and in its control groups.

use std::fs;
use std::path::{Path, PathBuf};

/// The files in which one version of control groups reports memory.
struct GroupFiles {
    limits: &'static [&'static str],
    usage: &'static str,
    /// The lines of `memory.stat` that count cached files, which give way when memory is short.
    cache: [&'static str; 2],
}

const VERSION_1: GroupFiles = GroupFiles {
    limits: &["memory.limit_in_bytes"],
    usage: "memory.usage_in_bytes",
    cache: ["total_active_file", "total_inactive_file"],
};

/// Above `memory.high` a process is not killed, but it is slowed nearly to a halt.
const VERSION_2: GroupFiles = GroupFiles {
    limits: &["memory.max", "memory.high"],
    usage: "memory.current",
    cache: ["active_file", "inactive_file"],
};

/// Reads the system's files under `root`, which is `/` except in tests.
pub(super) struct Linux<'a> {
    pub root: &'a Path,
}

impl Linux<'_> {
    /// The least of what the machine and each control group around this process leave.
    pub fn physical_left(&self) -> Option<u64> {
        let machine = kibibytes(&self.read("proc/meminfo"), "MemAvailable:");
        let groups = self.read("proc/self/cgroup");
        let mounts = self.read("proc/self/mountinfo");
        let in_groups = mounts.lines().filter_map(|mount| self.left_in_hierarchy(mount, &groups));
        in_groups.chain(machine).min()
    }

    /// What `ulimit -v` and `ulimit -d` leave. Each is compared with the size that it limits.
    pub fn ulimit_left(&self, settle: impl Fn()) -> Option<u64> {
        let limits = self.read("proc/self/limits");
        let left = |limit: &str, size: &str| {
            let limit = number_after(&limits, limit)?;
            settle();
            Some(limit.saturating_sub(kibibytes(&self.read("proc/self/status"), size)?))
        };
        [left("Max address space", "VmSize:"), left("Max data size", "VmData:")]
            .into_iter()
            .flatten()
            .min()
    }

    /// `mount` is a line of `mountinfo`. A limit on any group above ours binds us too.
    fn left_in_hierarchy(&self, mount: &str, groups: &str) -> Option<u64> {
        let (place, file_system) = mount.split_once(" - ")?;
        let (files, group) = match file_system.split(' ').collect::<Vec<_>>()[..] {
            ["cgroup", _, options] if names_memory(options) => {
                (VERSION_1, own_group(groups, names_memory)?)
            }
            ["cgroup2", ..] => (VERSION_2, own_group(groups, str::is_empty)?),
            _ => return None,
        };
        let mut paths = place.split(' ').skip(3).map(unescaped);
        let top_group = paths.next()?;
        let top_folder = self.root.join(paths.next()?.strip_prefix("/").ok()?);
        // A container mounts only its own part of the hierarchy.
        let below_top = group.strip_prefix(top_group).ok()?;
        below_top.ancestors().filter_map(|group| files.left_in(&top_folder.join(group))).min()
    }

    fn read(&self, name: &str) -> String {
        text_of(&self.root.join(name))
    }
}

impl GroupFiles {
    fn left_in(&self, folder: &Path) -> Option<u64> {
        let number_in = |name: &str| text_of(&folder.join(name)).trim().parse::<u64>().ok();
        let statistics = text_of(&folder.join("memory.stat"));
        // Version 1 also tells of the groups above those that a container can see.
        let inherited = number_after(&statistics, "hierarchical_memory_limit");
        let limit = self.limits.iter().filter_map(|name| number_in(name)).chain(inherited).min()?;
        let cache = self.cache.iter().filter_map(|name| number_after(&statistics, name)).sum();
        let used = number_in(self.usage).unwrap_or(0).saturating_sub(cache);
        Some(limit.saturating_sub(used))
    }
}

/// Our group in the hierarchy whose list of controllers `is_wanted`.
fn own_group(groups: &str, is_wanted: fn(&str) -> bool) -> Option<&Path> {
    groups.lines().find_map(|line| {
        let (_number, rest) = line.split_once(':')?;
        let (controllers, group) = rest.split_once(':')?;
        is_wanted(controllers).then(|| Path::new(group))
    })
}

fn names_memory(list: &str) -> bool {
    list.split(',').any(|name| name == "memory")
}

/// `mountinfo` writes spaces and backslashes in octal, and systemd's names often have the latter.
fn unescaped(path: &str) -> PathBuf {
    path.replace("\\040", " ").replace("\\134", "\\").into()
}

/// A file that is missing sets no limit.
fn text_of(path: &Path) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}

/// The number after `label` at the start of a line. A word such as `unlimited` gives none.
fn number_after(text: &str, label: &str) -> Option<u64> {
    let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
    rest.split_whitespace().next()?.parse().ok()
}

fn kibibytes(text: &str, label: &str) -> Option<u64> {
    number_after(text, label)?.checked_mul(1024)
}
