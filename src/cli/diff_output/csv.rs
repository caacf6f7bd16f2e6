//! A diff as CSV, with a row for each difference.

use super::prose::other_question;
use super::{Report, word};
use crate::cli::output::{Output, row};
use crate::pipeline::note;
use crate::store::CsvWriter;
use crate::store::diff::{FieldChange, Kind};
use rollatlas_core::error::Result;

pub fn as_csv(out: &mut Output, report: &Report) -> Result<()> {
    let diff = report.diff;
    if let Some(words) = other_question(diff) {
        note(format_args!("note: {words}"));
    }
    // Unless the user has chosen, every row fails.
    let tells_failures = report.fail_on.is_some();
    let mut columns = vec!["change", "solid", "tiling", "field", "old", "new"];
    if tells_failures {
        columns.extend(["kind", "fails"]);
    }
    let mut csv = CsvWriter::new(out, &columns)?;
    let mut write = |kind: Kind, fields: [&str; 6]| {
        let mut values = row(fields);
        if tells_failures {
            values.extend([kind.to_string(), report.fails_on(kind).to_string()]);
        }
        csv.write_inert(&values)
    };
    for pair in diff.changes() {
        write(
            pair.kind(),
            ["changed", pair.solid, pair.tiling, "verdict", &word(pair.old), &word(pair.new)],
        )?;
    }
    for FieldChange { solid, tiling, field, old, new, kind } in diff.field_changes() {
        write(*kind, ["changed", solid, tiling, field, old, new])?;
    }
    for (kind, noun, ids) in diff.unshared.lists() {
        for id in ids {
            let (solid, tiling) = if noun == "solid" { (&**id, "") } else { ("", &**id) };
            write(kind, [&kind.to_string(), solid, tiling, noun, "", ""])?;
        }
    }
    csv.finish().map(drop)
}
