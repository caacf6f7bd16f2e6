//! A solid or floor whose id is only a digest is found by no name, so a board's file holds its form.
//! Of a patch it holds the polygons.

use crate::rolling::board::SharedFloor;
use rollatlas_core::catalog;
use rollatlas_core::error::{Result, fault};
use rollatlas_core::floor::{Floor, FloorKind};
use rollatlas_core::patch::Aperiodic;
use rollatlas_core::shapes::Tolerance;
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::{Form, Tiling};
use rollatlas_formats::literal::Object;
use rollatlas_formats::patch;
use serde_json::{Map, Value, json};
use std::sync::Arc;

/// The JSON of a board's `solid`.
pub fn solid_text(solid: &Solid) -> String {
    if solid.is_regular() || catalog::solid_with_id(solid.id()).is_some() {
        json!(solid.id()).to_string()
    } else {
        json!({ "form": solid.form() }).to_string()
    }
}

/// The JSON of a board's `tiling`.
pub fn floor_text(floor: &dyn Floor) -> String {
    match floor.kind() {
        FloorKind::Periodic(tiling) if tiling.is_regular() || Tiling::find(tiling.id()).is_ok() => {
            json!(tiling.id()).to_string()
        }
        FloorKind::Periodic(tiling) => tiling.form.text(),
        FloorKind::Patch(patch) => patch::write(patch).trim_end().into(),
    }
}

pub fn solid(object: &Value) -> Result<Solid> {
    let form =
        object["form"].as_str().ok_or_else(|| fault!("expected an id, a name, a file or a \"form\""))?;
    catalog::solid_of_form(form)
}

pub fn floor(object: &Map<String, Value>, tolerance: Tolerance) -> Result<SharedFloor> {
    let text = json!(object).to_string();
    let object = Object(object.clone());
    if object.get("periods").is_none() && object.get("polygons").is_some() {
        let name = object.get("name").and_then(Value::as_str).and_then(Aperiodic::named);
        return Ok(Arc::new(patch::of_object(name.map_or("patch", Aperiodic::id), object, tolerance)?));
    }
    let form = Form::of_floor_text(&text)?;
    form.check_size()?;
    Ok(Arc::new(catalog::tiling(catalog::shaped_floor(form))))
}
