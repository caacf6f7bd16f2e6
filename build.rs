//! Embeds `data/` in the binary and fingerprints the source.

use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn files_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(files_under(&path)?);
        } else {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=data\ncargo::rerun-if-changed=src");
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);

    let mut code = String::new();
    for (name, folder) in [("SOLIDS", "data/solids"), ("TILINGS", "data/tilings")] {
        writeln!(code, "pub static {name}: &[(&str, &str)] = &[")?;
        for path in files_under(&root.join(folder)).unwrap_or_default() {
            let id = path.file_stem().unwrap_or_default().to_string_lossy();
            let file = format!("/{folder}/{}", path.file_name().unwrap_or_default().to_string_lossy());
            writeln!(code, "({id:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {file:?}))),")?;
        }
        writeln!(code, "];")?;
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("data.rs"), code)?;

    // An interrupted run is resumed only by the code that began it.
    let mut source = DefaultHasher::new();
    for path in files_under(&root.join("src"))? {
        fs::read(path)?.hash(&mut source);
    }
    println!("cargo::rustc-env=ROLLATLAS_SOURCE={:016x}", source.finish());
    Ok(())
}
