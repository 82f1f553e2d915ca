//! The limits are read from folders that stand in for `/proc` and `/sys`.

use std::fs;

use tempfile::TempDir;

use super::linux::Linux;

const MACHINE_BYTES: u64 = 1_024_000_000;
const VERSION_2_MOUNT: &str = "30 24 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw";

fn system(files: &[(&str, &str)]) -> TempDir {
    let root = TempDir::new().unwrap();
    let machine = ("proc/meminfo", "MemTotal:  9000000 kB\nMemAvailable:  1000000 kB\n");
    for (name, text) in files.iter().chain([&machine]) {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    root
}

fn physical_left(files: &[(&str, &str)]) -> u64 {
    Linux { root: system(files).path() }.physical_left().unwrap()
}

#[test]
fn without_a_limited_group_the_machine_decides() {
    assert_eq!(physical_left(&[]), MACHINE_BYTES);
    let unlimited = [
        ("proc/self/mountinfo", VERSION_2_MOUNT),
        ("proc/self/cgroup", "0::/job\n"),
        ("sys/fs/cgroup/job/memory.max", "max\n"),
        ("sys/fs/cgroup/other/memory.max", "5\n"),
    ];
    assert_eq!(physical_left(&unlimited), MACHINE_BYTES);
}

#[test]
fn in_version_2_the_tightest_group_above_us_decides_and_its_cache_is_free() {
    let files = [
        ("proc/self/mountinfo", VERSION_2_MOUNT),
        ("proc/self/cgroup", "0::/slurm/job_7/step_0\n"),
        ("sys/fs/cgroup/slurm/job_7/step_0/memory.max", "8000\n"),
        ("sys/fs/cgroup/slurm/job_7/step_0/memory.current", "100\n"),
        ("sys/fs/cgroup/slurm/job_7/memory.max", "9000\n"),
        ("sys/fs/cgroup/slurm/job_7/memory.current", "5000\n"),
        ("sys/fs/cgroup/slurm/job_7/memory.stat", "anon 4\ninactive_file 700\nactive_file 300\n"),
    ];
    assert_eq!(physical_left(&files), 9000 - (5000 - 700 - 300));
    let throttled = [("sys/fs/cgroup/slurm/memory.high", "2000\n")];
    assert_eq!(physical_left(&[&files[..], &throttled].concat()), 2000);
}

#[test]
fn in_version_1_only_the_memory_hierarchy_counts() {
    let mounts = "37 36 0:33 / /sys/fs/cgroup/cpu rw - cgroup cgroup rw,cpu\n\
                  40 36 0:36 / /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory\n\
                  46 36 0:42 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw\n";
    let files = [
        ("proc/self/mountinfo", mounts),
        ("proc/self/cgroup", "5:cpu:/other\n4:memory:/job/step\n0::/\n"),
        ("sys/fs/cgroup/memory/other/memory.limit_in_bytes", "5\n"),
        ("sys/fs/cgroup/memory/job/step/memory.limit_in_bytes", "9223372036854771712\n"),
        ("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "9000\n"),
        ("sys/fs/cgroup/memory/job/memory.usage_in_bytes", "5000\n"),
        ("sys/fs/cgroup/memory/job/memory.stat", "inactive_file 1\ntotal_inactive_file 600\n"),
    ];
    assert_eq!(physical_left(&files), 9000 - (5000 - 600));
}

#[test]
fn a_container_sees_only_its_own_part_of_the_hierarchy() {
    let mount = r"40 36 0:36 /pod\134x2d1 /sys/fs/cgroup/memory ro - cgroup cgroup rw,memory";
    let files = [
        ("proc/self/mountinfo", mount),
        ("proc/self/cgroup", r"4:memory:/pod\x2d1/inner"),
        ("sys/fs/cgroup/memory/inner/memory.limit_in_bytes", "7000\n"),
    ];
    assert_eq!(physical_left(&files), 7000);
    let hidden = [("sys/fs/cgroup/memory/memory.stat", "hierarchical_memory_limit 6000\n")];
    assert_eq!(physical_left(&[&files[..], &hidden].concat()), 6000);
}

#[test]
fn each_ulimit_is_compared_with_its_own_size() {
    let left = |data: &str, address_space: &str| {
        let limits = format!(
            "Max data size   {data}   unlimited   bytes\n\
             Max address space   {address_space}   unlimited   bytes\n"
        );
        let status = "VmSize:\t  1000 kB\nVmData:\t  10 kB\n";
        let root = system(&[("proc/self/limits", &limits), ("proc/self/status", status)]);
        Linux { root: root.path() }.ulimit_left(|| {})
    };
    assert_eq!(left("unlimited", "unlimited"), None);
    assert_eq!(left("50000", "unlimited"), Some(50_000 - 10_240));
    assert_eq!(left("50000", "1030000"), Some(1_030_000 - 1_024_000));
}
