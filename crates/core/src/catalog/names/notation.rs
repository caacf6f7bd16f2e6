//! The literature's notations for the polygons round a vertex: vertex configurations, and Schläfli
//! symbols with Coxeter's prefixes. A face configuration looks like one, but names the dual.

use crate::tiling::VertexType;

/// The most polygons that a name may put round a vertex. Regular ones stop at six, and a Laves tiling's at twelve.
const MOST_POLYGONS: usize = 255;

/// Reads `3²·4·3·4`, `3^2x4x3x4`, `(3.6)^2`, `t{4,4}` or `(3^6;3^3*4^2)_1`: the sorted types, and any subscript.
pub fn parse_vertex_types(name: &str) -> Option<(Vec<VertexType>, Option<usize>)> {
    if let Some(cycle) = schlafli(name) {
        return Some((vec![VertexType::new(&cycle)], None));
    }
    configuration(name).filter(|_| dual_of(name).is_none())
}

/// The vertex types of which `V3.4.3.4`, or Grünbaum and Shephard's `[3.4.3.4]`, names the dual.
/// Square brackets round several types are usual for the tiling itself.
pub fn dual_of(name: &str) -> Option<Vec<VertexType>> {
    let (types, _) = configuration(&name.replace('v', ""))?;
    (name.contains('v') || name.contains('[') && types.len() == 1).then_some(types)
}

/// The polygons round a vertex of {p,q}, or of its truncated, rectified or snub forms.
fn schlafli(name: &str) -> Option<Vec<u8>> {
    let plain = name.replace(|c: char| c.is_whitespace() || c == '$', "");
    let (prefix, pair) = plain.strip_suffix('}')?.split_once('{')?;
    let (p, q) = pair.split_once(',')?;
    let [p, q] = [p, q].map(|order| order.parse::<u8>().ok().filter(|order| (3..100).contains(order)));
    let (p, q) = p.zip(q)?;
    match prefix {
        "" => Some(vec![p; q.into()]),
        "t" => Some(vec![q, 2 * p, 2 * p]),
        "r" => Some(vec![p, q, p, q]),
        "rr" => Some(vec![p, 4, q, 4]),
        "tr" => Some(vec![4, 2 * p, 2 * q]),
        "sr" => Some(vec![3, 3, p, 3, q]),
        _ => None,
    }
}

/// Writes `(3.6)^2` out as `3.6.3.6`.
fn expand_powers(name: &str) -> Option<String> {
    let mut expanded = String::new();
    let mut rest = name;
    while let Some((before, after)) = rest.split_once(")^") {
        let (before, group) = before.rsplit_once('(').filter(|(_, group)| !group.contains([';', ')']))?;
        let (power, after) = after.split_at(after.find(|c: char| !c.is_ascii_digit()).unwrap_or(after.len()));
        let power = power.parse().ok().filter(|power| (1..=MOST_POLYGONS).contains(power))?;
        expanded += &format!("{before}.{}", format!("{group}.").repeat(power));
        rest = after;
    }
    Some(expanded + rest)
}

fn configuration(name: &str) -> Option<(Vec<VertexType>, Option<usize>)> {
    let digit = |c: char, digits: &str| digits.chars().position(|digit| digit == c);
    let mut plain = String::new();
    for c in name.chars().filter(|c| !"{}$".contains(*c)) {
        match (digit(c, "⁰¹²³⁴⁵⁶⁷⁸⁹"), digit(c, "₀₁₂₃₄₅₆₇₈₉")) {
            (Some(power), _) => plain += &format!("^{power}."),
            (_, Some(subscript)) => plain += &format!("_{subscript}"),
            _ => plain.push(c),
        }
    }
    let plain = expand_powers(&plain)?;
    // The thesis puts a running number before its 3-isogonal names, as in `07-3^6;…`.
    let plain = plain
        .split_once('-')
        .filter(|(number, _)| number.trim().parse::<u8>().is_ok())
        .map_or(&*plain, |(_, rest)| rest);
    let (types, subscript) = match plain.rsplit_once([')', ']', '_']) {
        Some((types, subscript)) if !subscript.trim().is_empty() => {
            (types, Some(subscript.trim().parse().ok()?))
        }
        _ => (plain, None),
    };
    let vertex = |text: &str| {
        let mut cycle = Vec::new();
        for factor in text
            .split(|c: char| c.is_whitespace() || ".x×*·⋅•,()[]".contains(c))
            .filter(|factor| !factor.is_empty())
        {
            let (size, power) = factor.split_once('^').unwrap_or((factor, "1"));
            cycle.extend(std::iter::repeat_n(size.parse::<u8>().ok()?, power.parse::<u8>().ok()?.into()));
        }
        (2..=MOST_POLYGONS).contains(&cycle.len()).then(|| VertexType::new(&cycle))
    };
    let mut types: Vec<VertexType> = types.split(';').map(vertex).collect::<Option<_>>()?;
    types.sort();
    Some((types, subscript))
}
