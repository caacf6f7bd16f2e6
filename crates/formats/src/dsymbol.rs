//! Delaney-Dress symbols as Tegula and Gavrog write them: `<1.1:size:s0,s1,s2:m01,m12>`.
//! Each involution lists an image for every chamber that has none yet, and each m one value
//! for every orbit, in the order of their least chambers.

use super::text::{self, line};
use super::{Entry, ReadTiling};
use rollatlas_core::error::{Locate, Result, ensure, fault, quote};
use rollatlas_core::map::Action;
use rollatlas_core::tiling::{EDGE, FACE, Form, Symbol, VERTEX};
use rollatlas_core::{catalog, limits};

pub(crate) fn read_all(source: &str) -> Vec<Entry<ReadTiling>> {
    let mut symbols: Vec<(usize, Option<&str>, String)> = Vec::new();
    let mut name = None;
    for (number, row) in (1..).zip(source.lines()) {
        name = given_name(row).or(name);
        let mut parts = text::uncommented(row)
            .split('<')
            .map(|part| part.split_inclusive('>').next().unwrap_or_default());
        // A symbol may go on over several lines.
        let continued = parts.next().unwrap_or_default();
        if let Some((_, _, open)) = symbols.last_mut().filter(|(_, _, symbol)| !symbol.ends_with('>')) {
            *open += " ";
            *open += continued;
        }
        symbols.extend(parts.map(|part| (number, name.take(), format!("<{part}"))));
    }
    let entry = |(number, name, symbol): (usize, Option<&str>, String)| Entry {
        name: name.or(symbol[1..].split(':').next()).unwrap_or_default().trim().to_string(),
        value: read(&symbol).map(ReadTiling::Handless).at(line(number)),
    };
    symbols.into_iter().map(entry).collect()
}

/// Gavrog's `#@ name honeycomb` names the next symbol.
fn given_name(row: &str) -> Option<&str> {
    let (key, name) = row.trim().strip_prefix("#@")?.trim_start().split_once(char::is_whitespace)?;
    key.eq_ignore_ascii_case("name").then(|| name.trim().trim_matches('"'))
}

fn lists<const N: usize>(text: &str, of: &str) -> Result<[Vec<usize>; N]> {
    let list = |list: &str| list.split_whitespace().map(text::count).collect::<Result<Vec<_>>>();
    let lists: Vec<_> = text.trim().trim_end_matches(',').split(',').map(list).collect::<Result<_>>()?;
    lists.try_into().map_err(|lists: Vec<_>| fault!("expected {N} lists of {of}, found {}", lists.len()))
}

pub(crate) fn is_start(word: &str) -> bool {
    word.starts_with('<') && word.contains(':')
}

/// The canonical form of one symbol, whose first chamber is taken to run counter-clockwise; or of an
/// irregular floor, as [`Form::text`] spells it.
pub fn form(source: &str) -> Result<Form> {
    if source.trim_start().starts_with('{') {
        return Form::of_floor_text(source).map(catalog::shaped_floor);
    }
    let form = Form::new(&read(source)?);
    form.check_size()?;
    Ok(form)
}

/// The form that a run stores for an id. A symbol must give that id again.
pub fn stored_form(id: &str, source: &str) -> Result<Form> {
    let form =
        if source.trim_start().starts_with('{') { catalog::stored_floor(id, source) } else { form(source) };
    let form = form.map_err(|error| fault!(Damaged: "the form of {id} is damaged: {error}"))?;
    ensure!(catalog::tiling_id(&form) == id, Damaged: "the form of {id} is damaged: it is that of another tiling");
    Ok(form)
}

fn read(source: &str) -> Result<Symbol> {
    let inside = source.trim().strip_prefix('<').and_then(|rest| rest.strip_suffix('>'));
    let parts: Vec<&str> =
        inside.ok_or_else(|| fault!("a symbol stands between < and >"))?.split(':').collect();
    let [.., size, involutions, orders] = parts[..] else {
        return Err(fault!("expected <name:size:s0,s1,s2:m01,m12>"));
    };
    let size = match lists(size, "sizes")? {
        [size] if matches!(size[..], [_] | [_, 2]) => size[0],
        _ => {
            return Err(fault!("expected the size of a two-dimensional symbol, found {}", quote(size)));
        }
    };
    let involutions: [Vec<usize>; 3] = lists(involutions, "images")?;
    ensure!(size <= 2 * involutions[0].len(), "the symbol promises {size} chambers, more than it lists");
    let most = limits::SYMBOL_CHAMBERS;
    ensure!(size <= most, TooLarge: "the symbol has {size} chambers, and the limit is {most}");

    let mut action = Action { colour: vec![0; size], image: vec![[u32::MAX; 3]; size] };
    for (i, images) in involutions.iter().enumerate() {
        let mut images = images.iter();
        for chamber in 0..size {
            if action.image[chamber][i] == u32::MAX {
                let image =
                    *images.next().ok_or_else(|| fault!("s{i} gives chamber {} no image", chamber + 1))?;
                let free = action.image.get(image.wrapping_sub(1)).is_some_and(|other| other[i] == u32::MAX);
                ensure!(
                    free,
                    "s{i} pairs chamber {} with {image}, which is taken or does not exist",
                    chamber + 1
                );
                action.image[chamber][i] = image as u32 - 1;
                action.image[image - 1][i] = chamber as u32;
            }
        }
        ensure!(images.next().is_none(), "s{i} lists more images than there are chambers");
    }
    for chamber in 0..size as u32 {
        ensure!(
            action.cycle(VERTEX, FACE, chamber).nth(2).is_none(),
            "s0 and s2 do not commute at chamber {}",
            chamber + 1
        );
    }

    let [sides, degrees] = lists(orders, "orders")?;
    for (start, sides) in orbits(&action, (VERTEX, EDGE), &sides, "tile")? {
        ensure!(sides >= 3, NotATiling: "the tile at chamber {} has {sides} sides", start + 1);
        for chamber in action.cycle(VERTEX, EDGE, start).collect::<Vec<_>>() {
            for end in [chamber, action.apply(VERTEX, chamber)] {
                action.colour[end as usize] = sides as u32;
            }
        }
    }
    for (start, degree) in orbits(&action, (EDGE, FACE), &degrees, "vertex")? {
        let sum = action.angle_sum(start) * (degree / action.cycle(EDGE, FACE, start).count()) as f64;
        ensure!(
            (sum - 360.0).abs() < 1e-6,
            NotATiling: "with regular tiles the angles at the vertex of chamber {} sum to {sum:.1}°, not 360°: the tiling is {}",
            start + 1,
            if sum > 360.0 {
                "hyperbolic, or its tiles are not regular"
            } else {
                "spherical, or its tiles are not regular"
            }
        );
    }
    Symbol::new(action, true, |chamber| format!("chamber {}", chamber + 1))
}

/// Pairs each orbit's least chamber with its m, which its cycle must divide.
fn orbits(
    action: &Action<3>,
    (i, j): (usize, usize),
    orders: &[usize],
    of: &str,
) -> Result<Vec<(u32, usize)>> {
    let starts = action.orbit_starts(i, j);
    ensure!(starts.len() == orders.len(), "m{i}{j} has {} values for {} orbits", orders.len(), starts.len());
    for (&start, &order) in starts.iter().zip(orders) {
        let cycle = action.cycle(i, j, start).count();
        let most = limits::SIDES;
        ensure!(order <= most, TooLarge: "the {of} at chamber {} has order {order}, and the limit is {most}", start + 1);
        let fits = order > 0 && order.is_multiple_of(cycle);
        ensure!(
            fits,
            "the {of} at chamber {} cannot have order {order}: its cycle has length {cycle}",
            start + 1
        );
    }
    Ok(starts.into_iter().zip(orders.iter().copied()).collect())
}
