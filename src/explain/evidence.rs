//! A folder of `settle`, on disk or built into the program.

use crate::store::rows::{RollsPlane, SettledRow};
use crate::store::schema::SETTLED;
use crate::store::settled_row;
use include_dir::{Dir, include_dir};
use rollatlas_core::catalog;
use rollatlas_core::error::{Locate, Result, ensure, fault, quote};
use rollatlas_core::refute::Refutation;
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::Form;
use rollatlas_draw::why::Explanation;
use rollatlas_formats::{StoredForms, literal, native, text};
use std::borrow::Cow;
use std::path::{Path, PathBuf};

// Cargo builds again when one of these files changes, and a new file comes with a change of the table.
const TABLE: &str = include_str!("../../results/settled/settled.csv");
static WITNESSES: Dir = include_dir!("$CARGO_MANIFEST_DIR/results/settled/witnesses");
static REFUTATIONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/results/settled/refutations");

#[derive(Clone, Copy)]
pub enum Evidence<'a> {
    Committed,
    Folder(&'a Path),
}

impl Evidence<'_> {
    fn path(self, name: &str) -> PathBuf {
        match self {
            Evidence::Committed => Path::new("the built-in results/settled").join(name),
            Evidence::Folder(folder) => folder.join(name),
        }
    }

    /// Parses a file, and names it in any error.
    fn read<T>(self, name: &str, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        let built_in = || match name.split_once('/')? {
            ("witnesses", file) => WITNESSES.get_file(file)?.contents_utf8(),
            (_, file) => REFUTATIONS.get_file(file)?.contents_utf8(),
        };
        let path = self.path(name);
        let text = match self {
            Evidence::Folder(_) => Cow::Owned(text::read(&path)?),
            Evidence::Committed => built_in()
                .ok_or_else(|| fault!(Defect: "it is missing; run `make settle`"))
                .in_file(&path)?
                .into(),
        };
        parse(&text).in_file(&path)
    }

    fn row(self, solid: &Solid) -> Result<Option<SettledRow>> {
        if let Evidence::Folder(folder) = self {
            return settled_row(folder, solid.id());
        }
        let rows: Vec<SettledRow> =
            csv::Reader::from_reader(TABLE.as_bytes()).deserialize().collect::<csv::Result<_>>()?;
        Ok(rows.into_iter().find(|row| row.solid == solid.id()))
    }

    /// `None` if the table has no row for the solid.
    pub fn explain(self, solid: &Solid) -> Result<Option<Explanation>> {
        let Some(row) = self.row(solid)? else { return Ok(None) };
        let lacks = |column| {
            fault!(Damaged: "the row of {} has no {column}", solid.id()).in_file(&self.path(SETTLED.file))
        };
        let none_to_k = || row.none_to_k.ok_or_else(|| lacks("none_to_k"));
        let explanation = match row.rolls_plane {
            RollsPlane::Yes => {
                let (id, none_to_k) = (row.tiling.as_deref().ok_or_else(|| lacks("tiling"))?, none_to_k()?);
                self.read(&format!("witnesses/{id}.json"), |text| {
                    let witness = catalog::tiling(native::read_form(text)?);
                    ensure!(witness.id() == id, Damaged: "it holds {}, not {}", witness.id(), quote(id));
                    ensure!(none_to_k < witness.k(), Damaged: "the table says that no witness has so small a k");
                    Explanation::yes(solid, &witness, none_to_k)
                })
            }
            RollsPlane::Never => self.read(&format!("refutations/{}.json", solid.id()), |text| {
                Explanation::never(solid, &Refutation::from_json(literal::deep(text)?)?)
            }),
            RollsPlane::Open => Explanation::open(solid, none_to_k()?, row.reason.clone()),
        };
        explanation.map(Some)
    }
}

/// The committed witnesses, as tilings to be found by their ids.
pub struct Witnesses;

impl StoredForms for Witnesses {
    fn form(&self, id: &str) -> Result<Option<Form>> {
        WITNESSES
            .get_file(format!("{id}.json"))
            .and_then(|file| file.contents_utf8())
            .map(native::read_form)
            .transpose()
    }
}
