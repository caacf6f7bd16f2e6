//! The files of `data/` that are generated, and that the core embeds.

use crate::{native, off};
use rollatlas_core::error::Result;
use rollatlas_core::{Tiling, catalog, solid};

/// The solids and tilings of `data/`, constructed and enumerated afresh: relative path and text.
pub fn generate_data() -> Result<Vec<(String, String)>> {
    let solids = solid::construct()?
        .into_iter()
        .map(|solid| (format!("solids/{}.off", solid.id()), off::write(&solid)));
    let tilings = Tiling::enumerate(catalog::EMBEDDED_K)?.into_iter();
    let tilings =
        tilings.map(|tiling| (format!("tilings/{}.json", tiling.id()), native::write_tiling(&tiling)));
    Ok(solids.chain(tilings).collect())
}

#[test]
fn the_stored_data_is_what_the_constructions_and_the_enumerator_give() {
    let data = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../data");
    let generated = generate_data().unwrap();
    for (name, text) in &generated {
        assert!(crate::text::read(&data.join(name)).unwrap() == *text, "{name} differs: run `make data`");
    }
    let stored = ["solids", "tilings"].map(|folder| data.join(folder).read_dir().unwrap().count());
    assert_eq!(stored.iter().sum::<usize>(), generated.len());
}

/// Ids are stored in users' files. If this fails, mend the code and not the test.
#[test]
fn ids_and_numberings_never_change() {
    let all = catalog::enumerated(6);
    let ids: String = all.iter().map(|(id, form)| format!("{id}{}", form.text())).collect();
    let periods: String =
        all.into_iter().map(|(_, form)| native::write_tiling(&catalog::tiling(form))).collect();
    assert_eq!(
        [&ids, &periods].map(|text| format!("{:016x}", rollatlas_core::map::digest(text))),
        ["bfcfc59fb021cf55", "8d7389d59e499b7d"]
    );
    assert_eq!(catalog::digest(), "a9023ef09bb84c59");
}
