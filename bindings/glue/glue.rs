//! Does the work of the `wasm-bindgen` program, and gzips the module: `glue MODULE.wasm FOLDER`.
//!
//! That program must have exactly the version of the `wasm-bindgen` crate. Here the lock file sees
//! to that, and there is nothing to install.

use std::fs::File;
use std::path::Path;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = arguments.as_slice() else { bail!("usage: glue MODULE.wasm FOLDER") };
    Bindgen::new()
        .input_path(module)
        .out_name("engine")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .reset_state_function(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;

    // Zopfli writes plain gzip, about 5% smaller than zlib's best.
    let module = File::open(Path::new(folder).join("engine_bg.wasm"))?;
    let packed = File::create(Path::new(folder).join("engine_bg.wasm.gz"))?;
    Ok(zopfli::compress(zopfli::Options::default(), zopfli::Format::Gzip, module, packed)?)
}
