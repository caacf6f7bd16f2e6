//! A solid or floor whose id is only a digest is found by no name, so a board's file holds its form.

use rollatlas_core::catalog;
use rollatlas_core::error::{Result, fault};
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::{Form, Tiling};
use serde_json::{Value, json};

/// The JSON of a board's `solid`.
pub fn solid_text(solid: &Solid) -> String {
    if solid.is_regular() || catalog::solid_with_id(solid.id()).is_some() {
        json!(solid.id()).to_string()
    } else {
        json!({ "form": solid.form() }).to_string()
    }
}

/// The JSON of a board's `tiling`.
pub fn tiling_text(tiling: &Tiling) -> String {
    if tiling.is_regular() || Tiling::find(tiling.id()).is_ok() {
        json!(tiling.id()).to_string()
    } else {
        tiling.form.text()
    }
}

pub fn solid(object: &Value) -> Result<Solid> {
    let form =
        object["form"].as_str().ok_or_else(|| fault!("expected an id, a name, a file or a \"form\""))?;
    catalog::solid_of_form(form)
}

pub fn tiling(object: &Value) -> Result<Tiling> {
    let form = Form::of_floor_text(&object.to_string())?;
    form.check_size()?;
    Ok(catalog::tiling(catalog::shaped_floor(form)))
}
