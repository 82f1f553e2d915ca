//! The flag for the folder of tables.

use std::path::PathBuf;

use arrange_line::api::TableFolder;
use clap::builder::{OsStringValueParser, TypedValueParser};

/// The user never chose the default folder, so it must not fill the disk.
const MOST_CACHED_BYTES: u64 = 4_000_000_000;

#[derive(clap::Args)]
#[command(next_help_heading = "Engine")]
pub struct TablesArg {
    /// Where solved tables are looked for and kept, or `none` [default: arrange-line in your cache
    /// folder]
    #[arg(long, value_name = "DIR", env = "ARRANGE_LINE_TABLES", hide_env_values = true)]
    #[arg(value_parser = OsStringValueParser::new().map(PathBuf::from))]
    tables: Option<PathBuf>,
}

impl TablesArg {
    /// An empty name counts as no name, as is usual for a variable of the environment.
    pub fn folder(&self) -> Option<TableFolder> {
        match self.tables.as_ref().filter(|path| !path.as_os_str().is_empty()) {
            Some(path) if path.as_os_str() == "none" => None,
            Some(path) => Some(TableFolder::new(path)),
            None => {
                let folder = TableFolder::new(dirs::cache_dir()?.join("arrange-line"));
                Some(folder.pruned_to(MOST_CACHED_BYTES))
            }
        }
    }
}
