//! Arguments as people give them: lists, folders, and the ids of a run.

use crate::{Finder, StoredForms, dsymbol, off};
use rollatlas_core::catalog::{self, tiling_id};
use rollatlas_core::error::{ErrorKind, Result};
use rollatlas_core::tiling::Form;

#[test]
fn a_stored_form_reads_back_in_its_own_hand() {
    for form in catalog::enumerated(5).into_iter().flat_map(|(_, form)| [form.mirror(), form]) {
        assert_eq!(dsymbol::stored_form(&tiling_id(&form), &form.text()).unwrap(), form);
    }
}

#[test]
fn commas_inside_brackets_do_not_split_a_list() {
    let found = Finder::default().tilings(&["(3,3,4,3,4),1u01, t{4, 4}".into()]).unwrap();
    let ids: Vec<String> = found.entries.iter().map(|(_, form)| tiling_id(form)).collect();
    assert_eq!(ids, ["1u06", "1u01", "1u11"]);
}

#[test]
fn each_kind_of_bad_name_has_its_kind_of_error() {
    let mut finder = Finder::default();
    for (text, kind) in [
        ("cubbe", ErrorKind::UnknownName),
        ("1u02", ErrorKind::Mistaken),
        ("all", ErrorKind::Ambiguous),
        ("prism_2", ErrorKind::OutOfRange),
        ("prism_501", ErrorKind::TooLarge),
        ("absent/cube.off", ErrorKind::Io(std::io::ErrorKind::NotFound)),
    ] {
        assert_eq!(finder.solid(text).unwrap_err().kind(), kind, "{text}");
    }
    struct Stored(&'static str, &'static str);
    impl StoredForms for Stored {
        fn form(&self, id: &str) -> Result<Option<Form>> {
            (id == self.0).then(|| dsymbol::stored_form(id, self.1)).transpose()
        }
    }
    finder.stored.push(Box::new(Stored("1u01", "<1.1:1:1,1,1:4,4>")));
    finder.stored.push(Box::new(Stored("1u02", "<1.1:1:1,1")));
    for (text, kind) in [
        ("5.5.10", ErrorKind::UnknownName),
        ("cube", ErrorKind::Mistaken),
        ("3^6;3^4.6", ErrorKind::Ambiguous),
        ("1u01", ErrorKind::Damaged),
        ("1u02", ErrorKind::Damaged),
    ] {
        assert_eq!(finder.tiling(text).unwrap_err().kind(), kind, "{text}");
    }
}

#[test]
fn a_folder_gives_its_files_in_order_without_their_companions() {
    // Its own name begins with a dot, which hides only what is inside a folder.
    let folder = tempfile::Builder::new().prefix(".models").tempdir().unwrap();
    let write = |name: &str, text: &str| {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    };
    for (name, id) in [("z.off", "j3"), ("deep/er/png", "j2"), ("a.png.off", "j1")] {
        write(name, &off::write(&Finder::default().solid(id).unwrap()));
    }
    for name in
        ["a.MTL", "deep/skin.jpg", "README.md", ".git/config", "Thumbs.db", "__MACOSX/z.off", "notes.txt"]
    {
        write(name, "no solid");
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(folder.path(), folder.path().join("deep/loop")).unwrap();

    let found = Finder::default().solids(&[folder.path().display().to_string()]).unwrap();
    let ids: Vec<&str> = found.entries.iter().map(|(_, solid)| solid.id()).collect();
    assert_eq!(ids, ["j1", "j2", "j3"]);
    let refused: Vec<_> = found.refused.iter().map(|error| error.file().unwrap()).collect();
    assert_eq!(refused, [folder.path().join("notes.txt")]);
}
