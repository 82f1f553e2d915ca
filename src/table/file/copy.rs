//! Writes out a table that is at hand, wherever it is held.

use std::path::Path;
use std::sync::Mutex;

use super::{Container, FileKind, Version, write_diagram, write_rows};
use crate::control::Control;
use crate::error::Error;
use crate::platform::atomic_file::AtomicFile;
use crate::platform::byte_sink::ByteSink;
use crate::problem::Result;
use crate::table::{Kernel, Store, Table};

impl Table {
    /// The bytes of this table's file, which [`from_bytes`](Self::from_bytes) reads.
    pub fn to_bytes(&self, control: &dyn Control) -> Result<Vec<u8>, Error> {
        let bytes = Mutex::default();
        self.write(&bytes, control)?;
        Ok(bytes.into_inner().unwrap_or_default())
    }

    /// The file appears whole or not at all.
    pub(crate) fn save(&self, path: &Path, control: &dyn Control) -> Result<()> {
        let file = AtomicFile::create(path)?;
        self.write(&file, control)?;
        file.commit()
    }

    fn write(&self, file: &dyn ByteSink, control: &dyn Control) -> Result<()> {
        let (rules, census) = (self.rules(), &self.census);
        match &self.store {
            Store::Memory(contents) => {
                write_rows(file, rules, self.shape(), contents, census, Kernel::Auto, control)
            }
            Store::Diagram(diagram) => {
                write_diagram(file, FileKind::Table, rules, diagram, census, control)
            }
            Store::File(source) => source.container.copy_to(file, control),
            Store::DiagramFile(source) => source.container.copy_to(file, control),
        }
    }

    pub(crate) fn version(&self) -> Version {
        if self.is_diagram() { Version::Diagram } else { Version::Rows }
    }

    /// The file that this table reads its values from, if any.
    pub(crate) fn file_path(&self) -> Option<&Path> {
        self.container().map(|container| container.path.as_path())
    }

    /// Fails if any block of that file is damaged.
    pub(crate) fn check_file(&self, control: &dyn Control) -> Result<()> {
        self.container().map_or(Ok(()), |container| container.check_whole(control))
    }

    fn container(&self) -> Option<&Container> {
        match &self.store {
            Store::File(file) => Some(&file.container),
            Store::DiagramFile(file) => Some(&file.container),
            Store::Memory(_) | Store::Diagram(_) => None,
        }
    }
}
