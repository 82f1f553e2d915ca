//! The engine as a WebAssembly module. `web/package/index.js` wraps it for JavaScript's users.
//!
//! Settings, requests, answers and errors all cross the boundary as JSON text.

use arrange_line::Table;
use arrange_line::api::{JsonSession, Options, problem_to_json};
use arrange_line::problem::{Problem, Setting, Spelling};
use wasm_bindgen::prelude::wasm_bindgen;

#[cfg(all(target_family = "wasm", not(target_feature = "simd128")))]
compile_error!("this needs `-C target-feature=+simd128`, which `npm run build` in web/ adds");

/// One thread solves a table of this size in about a second. A larger game gets the search and a
/// diagram.
const LARGEST_TABLE_BYTES: u64 = 32 << 20;

/// Call this first. The seed is for requests that bring none, as the module has no source of
/// randomness.
#[wasm_bindgen]
pub fn start(seed: u32) {
    fastrand::seed(seed.into());
    // A failed allocation is then the only thing that ends in the trap `unreachable`.
    std::panic::set_hook(Box::new(|_| wasm_bindgen::throw_str("a fault in arrange-line itself")));
}

/// One set of rules, and whatever has been worked out about them.
#[wasm_bindgen]
pub struct Engine(JsonSession);

#[wasm_bindgen]
impl Engine {
    /// Checks the settings and opens the bytes of a table file, if there are any.
    #[wasm_bindgen(constructor)]
    pub fn new(settings: &str, table: Option<Vec<u8>>) -> Result<Self, String> {
        let table = table.map(Table::from_bytes).transpose().map_err(thrown)?;
        let mut options = Options::default();
        options.largest_table = Some(LARGEST_TABLE_BYTES);
        JsonSession::new(settings, table, options).map(Self).map_err(thrown)
    }

    /// The value of a position and of each move.
    pub fn analyze(&self, request: &str) -> Result<String, String> {
        self.0.analyze(request, &()).map_err(thrown)
    }

    /// The computer's move.
    pub fn choose(&self, request: &str) -> Result<String, String> {
        self.0.choose(request, &()).map_err(thrown)
    }

    /// The facts about a game, with no values.
    pub fn describe(&self, request: &str) -> Result<String, String> {
        self.0.describe(request).map_err(thrown)
    }

    /// Works towards a table, and says how the next request will be answered.
    pub fn prepare(&self, request: &str) -> Result<String, String> {
        self.0.prepare(request, &()).map_err(thrown)
    }

    /// The file of the table that is held, if there is one.
    pub fn table_bytes(&self) -> Result<Option<Vec<u8>>, String> {
        let table = self.0.session().held_table();
        table.map(|table| table.to_bytes(&())).transpose().map_err(thrown)
    }

    /// Takes back the bytes of an earlier engine's table, unless they are unusable.
    pub fn offer_table(&self, bytes: Vec<u8>) {
        if let Ok(table) = Table::from_bytes(bytes) {
            self.0.session().offer_table(table);
        }
    }
}

fn thrown(problem: impl Into<Problem>) -> String {
    problem_to_json(&problem.into(), &Properties)
}

/// Spells a setting as the property of an object.
struct Properties;

impl Spelling for Properties {
    fn spell(&self, setting: Setting, value: Option<&str>) -> String {
        let name = setting.name();
        match value {
            Some(value) => format!("`{name}: '{value}'`"),
            None if setting == Setting::ZeroBased => format!("`{name}: true`"),
            None => format!("`{name}`"),
        }
    }
}
