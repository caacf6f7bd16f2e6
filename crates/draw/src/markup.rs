//! Text and tables in Markdown and in LaTeX, and the line that says what has made a file.

use itertools::Itertools;
use rollatlas_core::error::printable;

/// As in `rollatlas 0.2.0: rollatlas figure cube 1u02 -o figure.svg`.
pub fn made_by(command: Option<&str>) -> String {
    let program = concat!("rollatlas ", env!("CARGO_PKG_VERSION"));
    command.map_or(program.into(), |command| format!("{program}: {}", printable(command)))
}

/// Any text as LaTeX that prints it, in the default font encoding too.
pub fn latex(text: &str) -> String {
    let escaped = |c: char| match c {
        '#' | '$' | '%' | '&' | '{' | '}' | '_' => format!("\\{c}"),
        // After the end of a row these would be taken for its options.
        '[' | '*' => format!("{{{c}}}"),
        '\\' => r"\textbackslash{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '<' | '>' | '|' => format!("${c}$"),
        '×' => r"$\times$".into(),
        _ => c.into(),
    };
    printable(text).chars().map(escaped).collect()
}

/// Like [`latex`], but the digits after each `^` are raised.
pub fn latex_with_exponents(text: &str) -> String {
    let mut parts = text.split('^');
    let first = latex(parts.next().unwrap_or_default());
    parts.fold(first, |before, part| {
        let (exponent, rest) = part.split_at(part.bytes().take_while(u8::is_ascii_digit).count());
        format!("{before}\\textsuperscript{{{exponent}}}{}", latex(rest))
    })
}

/// Any text as Markdown that shows it, and that ends no cell of a table.
pub fn markdown(text: &str) -> String {
    let chars = Vec::from_iter(printable(text).chars());
    let escaped = |(place, &c): (usize, &char)| {
        let is_letter = |place: usize| chars.get(place).is_some_and(|c| c.is_alphanumeric());
        // Inside a word an underscore is no markup.
        let is_inert = c == '_' && is_letter(place.wrapping_sub(1)) && is_letter(place + 1);
        if r"\`*_[]<>|&~$@".contains(c) && !is_inert { format!("\\{c}") } else { c.into() }
    };
    chars.iter().enumerate().map(escaped).collect()
}

/// A row of a Markdown table, from cells that are Markdown already.
pub fn markdown_row(cells: impl IntoIterator<Item: std::fmt::Display>) -> String {
    format!("| {} |\n", cells.into_iter().join(" | "))
}

/// The first two lines of a Markdown table.
pub fn markdown_head(headings: &[&str]) -> String {
    markdown_row(headings) + &markdown_row(headings.iter().map(|_| "---"))
}

/// A whole LaTeX document that needs only LaTeX's own packages.
pub fn latex_document(command: &str, title: &str, body: &str) -> String {
    format!(
        "% {}\n\\documentclass{{article}}\n\\usepackage{{longtable}}\n\\usepackage[margin=2cm]{{geometry}}\n\
         \\begin{{document}}\n\\section*{{{title}}}\n{body}\\end{{document}}\n",
        made_by(Some(command))
    )
}

#[test]
fn what_is_special_is_escaped() {
    assert_eq!(latex(r"[a_b\x 5% <1>"), r"{[}a\_b\textbackslash{}x 5\% $<$1$>$");
    assert_eq!(markdown("snub_cube _a_ | <b>\n"), r"snub_cube \_a\_ \| \<b\>\\n");
}
