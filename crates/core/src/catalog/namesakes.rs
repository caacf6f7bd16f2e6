//! Tells apart irregular entries that differ and have one id.
//!
//! The id of a solid or floor without a name is a digest of measures that are rounded to steps of 0.1% of the longest
//! side. Two entries that differ in a short side can therefore share it. Their forms decide whether they are one, and
//! where they meet each gets a longer id.

use super::{NamedForm, tiling_id};
use crate::shapes::Shapes;
use crate::solid::Solid;
use crate::tiling::Form;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Whether the id is a digest of an irregular solid or floor, which no name finds.
pub fn is_nameless(id: &str) -> bool {
    id.starts_with("solid_") || id.starts_with("floor_")
}

/// The parts of an id such as `floor_0123456789abcdef_01234567_mirror`.
#[derive(Clone, Copy)]
pub(crate) struct DigestId {
    pub digest: u64,
    /// What tells it from its namesakes.
    pub fine_digest: Option<u32>,
    pub is_mirror: bool,
}

impl DigestId {
    pub fn parse(id: &str) -> Option<DigestId> {
        let both = id.strip_prefix("solid_").or(id.strip_prefix("floor_"))?.trim_end_matches("_mirror");
        let (digest, fine) = both.split_once('_').map_or((both, None), |(digest, fine)| (digest, Some(fine)));
        Some(DigestId {
            digest: u64::from_str_radix(digest, 16).ok().filter(|_| digest.len() == 16)?,
            fine_digest: fine.map(|fine| u32::from_str_radix(fine, 16)).transpose().ok()?,
            is_mirror: id.ends_with("_mirror"),
        })
    }

    pub fn spelt(self, kind: &str) -> String {
        let fine = self.fine_digest.map_or(String::new(), |fine| format!("_{fine:08x}"));
        format!("{kind}_{:016x}{fine}{}", self.digest, if self.is_mirror { "_mirror" } else { "" })
    }
}

/// A solid or a tiling, as far as its identity goes.
pub trait Identified {
    /// Its id and its shapes, if it has no name.
    fn nameless(&self) -> Option<(String, &Shapes)>;

    /// Gives it the longer id, if it has no name.
    fn lengthen_id(&mut self);

    /// Whether another entry with the same id is really the same.
    fn agrees_with(&self, namesake: &Self) -> bool {
        self.nameless().zip(namesake.nameless()).is_none_or(|((_, a), (_, b))| a.agree_with(b))
    }
}

impl Identified for Solid {
    fn nameless(&self) -> Option<(String, &Shapes)> {
        self.faces.as_ref().filter(|_| is_nameless(&self.id)).map(|faces| (self.id.clone(), &faces.shapes))
    }

    fn lengthen_id(&mut self) {
        if let Some((id, faces)) = DigestId::parse(&self.id).zip(self.faces.as_ref()) {
            self.id = DigestId { fine_digest: Some(faces.shapes.fine_digest()), ..id }.spelt("solid");
        }
    }
}

impl Identified for Form {
    fn nameless(&self) -> Option<(String, &Shapes)> {
        self.floor.as_ref().map(|floor| (tiling_id(self), &floor.shapes)).filter(|(id, _)| is_nameless(id))
    }

    fn lengthen_id(&mut self) {
        if let Some(floor) = self.floor.as_mut().map(Arc::make_mut) {
            floor.fine_digest = Some(floor.shapes.fine_digest());
        }
    }
}

impl Identified for Arc<NamedForm> {
    fn nameless(&self) -> Option<(String, &Shapes)> {
        self.form.nameless()
    }

    fn lengthen_id(&mut self) {
        let mut form = self.form.clone();
        form.lengthen_id();
        *self = Arc::new(NamedForm::new(form));
    }
}

/// Lengthens the ids of those entries that have one id and are not all the same.
pub fn tell_apart<'a, T: Identified + 'a>(entries: impl IntoIterator<Item = &'a mut T>) {
    let mut by_id = BTreeMap::<String, Vec<&mut T>>::new();
    for entry in entries {
        if let Some((id, _)) = entry.nameless() {
            by_id.entry(id).or_default().push(entry);
        }
    }
    for namesakes in by_id.into_values() {
        if !namesakes.iter().all(|a| namesakes.iter().all(|b| a.agrees_with(b))) {
            namesakes.into_iter().for_each(T::lengthen_id);
        }
    }
}
