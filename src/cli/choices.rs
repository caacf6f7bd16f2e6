//! Arguments that take one of a few words.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use rollatlas_core::roll::Class;

/// A parser of these names, which `--help` lists.
pub fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(T, PossibleValue); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.clone().map(|(_, name)| name)).map(move |given| {
        let chosen = choices.iter().find(|(_, name)| name.matches(&given, true));
        chosen.expect("clap has refused any other name").0
    })
}

pub fn explained(name: &'static str, help: &'static str) -> PossibleValue {
    PossibleValue::new(name).help(help)
}

pub fn classes() -> impl TypedValueParser<Value = Class> {
    one_of(Class::ALL.map(|class| (class, class.name().into())))
}
