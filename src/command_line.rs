//! The commands that figures and tables carry, so that they can be made again. None has a private path.

use crate::store::Selection;
use itertools::Itertools;
use rollatlas_core::catalog::{self, tiling_id};
use rollatlas_core::roll::Rule;
use rollatlas_core::solid::Solid;
use rollatlas_draw::Look;
use rollatlas_draw::look::Style;
use std::path::Path;

/// A file or a folder by its own name alone. Any other text, such as `2/8`, stays as it is.
fn without_folders(text: &str) -> &str {
    let path = Path::new(text);
    let is_path = path.is_absolute() || path.parent().is_some_and(Path::is_dir);
    path.file_name().and_then(|name| name.to_str()).filter(|_| is_path).unwrap_or(text)
}

/// The command that is running. Its output is called `figure`, so that a file's bytes do not depend on its name.
pub fn of_process() -> String {
    let mut words = vec!["rollatlas".to_string()];
    let mut arguments = std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned());
    while let Some(argument) = arguments.next() {
        let joined =
            argument.strip_prefix("--out=").or(argument.strip_prefix("-o").filter(|rest| !rest.is_empty()));
        let out =
            if ["-o", "--out"].contains(&&*argument) { arguments.next() } else { joined.map(String::from) };
        match out {
            Some(out) => {
                words.extend(["-o".into(), format!("figure.{}", out.rsplit('.').next().unwrap_or_default())])
            }
            None if argument == "--force" => {}
            None if Path::new(&argument).exists() => words.push(without_folders(&argument).into()),
            None => words.push(argument.split_inclusive([',', '=']).map(without_folders).collect()),
        }
    }
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
}

/// The flags that give this look, each after a space.
pub fn of_look(Look { width, style, no_title }: Look) -> String {
    let width = width.map(|width| format!(" --width {}mm", width.mm as f32));
    let others = [(style == Style::Print).then_some(" --style print"), no_title.then_some(" --no-title")];
    width.unwrap_or_default() + &String::from_iter(others.into_iter().flatten())
}

/// The flag that gives this rule after a space, unless it is the usual one.
pub fn of_fit(rule: Rule) -> &'static str {
    if rule == Rule::Sides { " --fit sides" } else { "" }
}

fn of_solids(ids: &[String]) -> String {
    match ids {
        _ if ids.iter().eq(catalog::solids().iter().map(Solid::id)) => "all".into(),
        _ if ids.iter().eq(catalog::thesis_solids().map(Solid::id)) => "thesis".into(),
        _ => ids.join(","),
    }
}

pub fn of_settling(solids: &[Solid], budget: u64) -> String {
    let solids = of_solids(&solids.iter().map(|solid| solid.id().into()).collect_vec());
    format!("rollatlas settle {solids} --budget {budget} --out settled")
}

/// The command that makes a run with these verdicts in the folder `run`.
pub fn of_run(selection: &Selection) -> String {
    let solids = of_solids(&selection.solids);
    let tilings = match &selection.tilings {
        None => format!("--max-k {}", selection.max_k.unwrap_or_default()),
        Some(ids)
            if ids.iter().sorted().eq(&catalog::thesis_tilings()
                .iter()
                .map(tiling_id)
                .sorted()
                .collect_vec()) =>
        {
            "--tilings thesis".into()
        }
        Some(ids) => format!("--tilings {}", ids.join(",")),
    };
    format!("rollatlas run --solids {solids} {tilings}{} --out run", of_fit(selection.fit))
}
