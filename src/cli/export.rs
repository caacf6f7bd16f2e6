//! A solid or a tiling as the text of a file for another program.

use clap::ValueEnum;
use rollatlas_core::error::{Result, fault};
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::Tiling;
use rollatlas_formats::Finder;
use rollatlas_formats::{native, obj, off, tes};
use std::path::Path;

#[derive(Clone, Copy, ValueEnum)]
pub enum ExportFormat {
    /// A solid, as Geomview OFF
    Off,
    /// A solid, as Wavefront OBJ
    Obj,
    /// A tiling, as native JSON; irregular tiles as periods and polygons
    Json,
    /// A tiling, for HyperRogue
    Tes,
    /// A tiling, as its minimal Delaney-Dress symbol
    Ds,
}

impl ExportFormat {
    /// By the file's extension.
    pub fn of(path: &Path) -> Result<ExportFormat> {
        ExportFormat::from_str(&path.extension().unwrap_or_default().to_string_lossy(), true).map_err(
            |_| fault!(Unsupported: "the file's extension is not off, obj, json, tes or ds; give --format"),
        )
    }

    /// JSON for a tiling and OFF for a solid. What is neither gets the error of what it looks like.
    fn native_to(finder: &Finder, entry: &str) -> ExportFormat {
        let looks_like_tiling = entry.starts_with(char::is_numeric) && finder.solid(entry).is_err();
        if looks_like_tiling || finder.tiling(entry).is_ok() { ExportFormat::Json } else { ExportFormat::Off }
    }
}

fn solid(finder: &Finder, entry: &str) -> Result<Solid> {
    finder.solid(entry).map_err(|error| match finder.tiling(entry) {
        Ok(tiling) => fault!(Mistaken: "{} is a tiling, and exports as json, tes or ds", tiling.id()),
        Err(_) => error,
    })
}

fn tiling(finder: &Finder, entry: &str) -> Result<Tiling> {
    finder.tiling(entry).map_err(|error| match finder.solid(entry) {
        Ok(solid) => fault!(Mistaken: "{} is a solid, and exports as off or obj", solid.id()),
        Err(_) => error,
    })
}

/// `entry` is an id, a name or a file.
pub fn export(finder: &Finder, entry: &str, format: Option<ExportFormat>) -> Result<String> {
    Ok(match format.unwrap_or_else(|| ExportFormat::native_to(finder, entry)) {
        ExportFormat::Off => off::write(&solid(finder, entry)?),
        ExportFormat::Obj => obj::write(&solid(finder, entry)?),
        ExportFormat::Json => native::write_tiling(&tiling(finder, entry)?),
        ExportFormat::Tes => tes::write(&tiling(finder, entry)?),
        ExportFormat::Ds => {
            let tiling = tiling(finder, entry)?;
            let Some(symbol) = tiling.form.symbol() else {
                return Err(
                    fault!(NotRegular: "a symbol does not hold the shapes of irregular tiles; export json or tes"),
                );
            };
            if let Some(other) = tiling.id().strip_suffix("_mirror") {
                return Err(
                    fault!(Unsupported: "a symbol has no hand, and this one would be read as {other}; export that, or json or tes"),
                );
            }
            format!("{symbol}\n")
        }
    })
}
