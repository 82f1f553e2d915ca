//! The first 64 bytes of a file.

use xxhash_rust::xxh3::xxh3_64;

use crate::error::FileProblem;
use crate::game::{Keep, Rules, Vanish};

pub(crate) const MAGIC: [u8; 8] = *b"\x89ALT\r\n\x1a\n";
pub(super) const HEADER_BYTES: usize = 64;
/// The byte that holds an odd total. It is 0 in every other game, and a reader that does not
/// know odd totals takes a file in which it is set as newer.
const TOTAL_AT: usize = 23;
const BYTE_ORDER: u32 = 0x0102_0304;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FileKind {
    Table,
    /// A solve that has finished this many passes.
    Checkpoint {
        passes: u8,
    },
}

/// The format of a file, which follows from the engine that wrote it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Version {
    Rows = 1,
    Diagram = 2,
}

const NEWEST: u32 = Version::Diagram as u32;

pub(super) struct FileHeader {
    pub version: Version,
    pub rules: Rules,
    pub kind: FileKind,
    pub file_bytes: u64,
    pub blocks: u64,
}

impl FileHeader {
    pub fn to_bytes(&self) -> [u8; HEADER_BYTES] {
        let rules = &self.rules;
        let keep = rules.window().map_or(0, |window| window.div_ceil(2));
        let is_in_force = |&rule| keep > 0 && rule == rules.vanish();
        let vanish = Vanish::ALL.iter().position(is_in_force).unwrap_or(0);
        let mut bytes = [0; HEADER_BYTES];
        bytes[..8].copy_from_slice(&MAGIC);
        bytes[8..12].copy_from_slice(&(self.version as u32).to_le_bytes());
        bytes[12..16].copy_from_slice(&BYTE_ORDER.to_le_bytes());
        let fields = [rules.width(), rules.height(), rules.line(), keep, vanish];
        bytes[16..21].copy_from_slice(&fields.map(|field| field as u8));
        if let FileKind::Checkpoint { passes } = self.kind {
            bytes[21..23].copy_from_slice(&[1, passes]);
        }
        bytes[TOTAL_AT] = rules.keep_total().unwrap_or(0) as u8;
        bytes[24..32].copy_from_slice(&self.file_bytes.to_le_bytes());
        bytes[32..40].copy_from_slice(&self.blocks.to_le_bytes());
        let checksum = xxh3_64(&bytes[..56]);
        bytes[56..].copy_from_slice(&checksum.to_le_bytes());
        bytes
    }

    /// `bytes` is the start of a file, or all of a short one.
    pub fn parse(bytes: &[u8]) -> Result<Self, FileProblem> {
        if bytes.is_empty() {
            return Err(FileProblem::Truncated("it is empty".into()));
        }
        if !bytes.iter().zip(MAGIC).all(|(&byte, expected)| byte == expected) {
            return Err(FileProblem::Foreign("an arrange-line table".into()));
        }
        if bytes.len() < HEADER_BYTES {
            return Err(FileProblem::Truncated("it ends inside its header".into()));
        }
        let is_sound = xxh3_64(&bytes[..56]) == u64_at(bytes, 56);
        let version = u32_at(bytes, 8);
        if version > NEWEST {
            let doubt = if is_sound { "" } else { ", unless its header is damaged" };
            return Err(FileProblem::Newer(format!("version {version}, not {NEWEST}{doubt}")));
        }
        let damaged = |what: &str| FileProblem::Damaged(format!("its header {what}"));
        if !is_sound {
            return Err(damaged("fails its checksum"));
        }
        let version = match (version, u32_at(bytes, 12)) {
            (1, BYTE_ORDER) => Version::Rows,
            (2, BYTE_ORDER) => Version::Diagram,
            _ => return Err(damaged("has an unknown version or byte order")),
        };
        let [width, height, line, keep, vanish] =
            [16, 17, 18, 19, 20].map(|at| usize::from(bytes[at]));
        let total = usize::from(bytes[TOTAL_AT]);
        let is_total_known = total == 0 || total % 2 == 1;
        let uses_spare_bytes = !is_total_known || bytes[40..56] != [0; 16];
        let Some(&vanish) = Vanish::ALL.get(vanish).filter(|_| !uses_spare_bytes) else {
            return Err(FileProblem::Newer("its header holds an unknown rule or field".into()));
        };
        let keep = if keep == 0 { Keep::All } else { Keep::Marks(keep) };
        let rules = match total {
            0 => Rules::new(width, height, line, keep, vanish),
            _ => Rules::with_total(width, height, line, total, vanish),
        };
        let rules = rules
            .ok()
            .filter(|rules| rules.keep() == keep && rules.keep_total().unwrap_or(0) == total)
            .ok_or_else(|| damaged("holds impossible rules"))?;
        let kind = match (bytes[21], bytes[22]) {
            (0, 0) => FileKind::Table,
            (1, passes) => FileKind::Checkpoint { passes },
            _ => return Err(damaged("names an unknown kind of file")),
        };
        Ok(Self { version, rules, kind, file_bytes: u64_at(bytes, 24), blocks: u64_at(bytes, 32) })
    }
}

pub(super) fn u32_at(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes(std::array::from_fn(|i| bytes[at + i]))
}

pub(super) fn u64_at(bytes: &[u8], at: usize) -> u64 {
    u64::from_le_bytes(std::array::from_fn(|i| bytes[at + i]))
}
