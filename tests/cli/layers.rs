use std::fs;
use std::path::Path;

/// The text of a file, or of all Rust files below a folder. Unit tests are left out: the readers'
/// tests, for one, take the catalog as their reference.
fn source(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source(&entry.unwrap().path())).collect(),
        Err(_) if path.ends_with("tests.rs") => String::new(),
        Err(_) => fs::read_to_string(path.with_extension("rs")).unwrap_or_default(),
    }
}

#[test]
fn a_module_imports_only_from_those_above_it_in_the_docs() {
    let page = fs::read_to_string(crate::committed("docs/architecture.md")).unwrap();
    let rows = page
        .lines()
        .skip_while(|line| !line.starts_with("| module"))
        .take_while(|line| line.starts_with('|'));
    let layers: Vec<&str> =
        rows.flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2)).collect();
    assert_eq!(layers.len(), source(&crate::committed("src/lib")).matches("\nmod ").count());
    for (depth, layer) in layers.iter().enumerate() {
        let code = source(&crate::committed("src").join(layer));
        assert!(!code.is_empty() && (*layer == "store" || !code.contains("polars::")), "{layer}");
        for below in &layers[depth + 1..] {
            assert!(!code.contains(&format!("crate::{below}")), "{layer} imports {below}");
        }
    }
}
