//! Confirms witnesses with the classifier, and keeps the simplest.

use crate::catalog::{in_catalog_hand, tiling};
use crate::roll::{Class, Classifier};
use crate::solid::Solid;
use crate::tiling::{Form, Hand};

/// The order of preference among witnesses.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Simplicity {
    k: u8,
    cells: usize,
    mirrored: bool,
    id: String,
}

pub struct Witnesses {
    classifier: Classifier,
    best: Option<(Simplicity, Form)>,
}

/// The catalog's hand of a tiling, and then its mirror image if that differs.
pub fn both_hands(form: Form) -> impl Iterator<Item = Form> {
    let form = in_catalog_hand(form);
    let mirror = (form.hand != Hand::Achiral).then(|| form.mirror());
    std::iter::once(form).chain(mirror)
}

impl Witnesses {
    pub fn new(solid: &Solid) -> Witnesses {
        Witnesses { classifier: Classifier::new(std::slice::from_ref(solid)), best: None }
    }

    pub fn least_k(&self) -> Option<u8> {
        self.best.as_ref().map(|(simplicity, _)| simplicity.k)
    }

    pub fn simplest(self) -> Option<Form> {
        self.best.map(|(_, form)| form)
    }

    pub fn consider(&mut self, form: Form) {
        for (hand, tiling) in both_hands(form).map(tiling).enumerate() {
            if self.classifier.classify(&tiling)[0].class() != Class::Plane {
                continue;
            }
            let simplicity = Simplicity {
                k: tiling.k() as u8,
                cells: tiling.map.face_count(),
                mirrored: hand > 0,
                id: tiling.id,
            };
            if self.best.as_ref().is_none_or(|(best, _)| simplicity < *best) {
                self.best = Some((simplicity, tiling.form));
            }
        }
    }
}
