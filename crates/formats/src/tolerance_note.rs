//! The comment by which an exported file says with which tolerance it is to be read, so that it keeps its id.

use rollatlas_core::error::{Locate, Result};
use rollatlas_core::shapes::Tolerance;

const OPENING: &str = "# rollatlas tolerance ";

/// A line, or nothing if the default will do.
pub fn write(tolerance: Tolerance) -> String {
    let is_usual =
        [Tolerance::EXACT, Tolerance::default()].iter().any(|usual| usual.share() == tolerance.share());
    if is_usual { String::new() } else { format!("{OPENING}{tolerance}\n") }
}

/// The tolerance in a file's first lines, unless one is asked for.
pub fn read(text: &str, asked: Tolerance) -> Result<Tolerance> {
    let noted = text.lines().take(5).find_map(|line| line.trim().strip_prefix(OPENING));
    noted
        .filter(|_| !asked.is_given())
        .map_or(Ok(asked), str::parse)
        .at(|| "the tolerance in its comment".into())
}
