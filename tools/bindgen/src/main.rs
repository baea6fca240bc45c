//! Writes the JavaScript bindings of a WebAssembly file. This is the one job that we need of
//! `wasm-bindgen-cli`, and as a workspace member it always has the crate's version of wasm-bindgen.

use std::{env, error::Error};

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let [wasm_file, output_folder] = arguments.as_slice() else {
        return Err("usage: bindgen WASM_FILE OUTPUT_FOLDER".into());
    };
    Bindgen::new()
        .input_path(wasm_file)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .generate(output_folder)?;
    Ok(())
}
