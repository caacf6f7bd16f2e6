//! `diff`.

use super::Status;
use super::diff_output::{Report, as_csv, as_json, as_markdown, as_text};
use super::look::LookArguments;
use super::output::{FigureFile, Output};
use crate::figures;
use crate::store::diff::{Diff, Kind, Scope};
use clap::{Args, ValueEnum};
use rollatlas_core::error::{Result, ShowPath, ensure};
use std::path::PathBuf;

/// Compare two runs, or two folders of `settle`, in every column of every table
///
/// Exits 0 if they are the same, 1 if they differ, and 2 if they cannot be compared.
/// With --fail-on, only the chosen kinds of difference give 1.
#[derive(Args)]
#[command(after_long_help = include_str!("help/diff.txt"))]
pub struct DiffCommand {
    /// A run folder, a CSV file of pairs, or a folder of `settle`
    old: PathBuf,
    /// A run folder, a CSV file of pairs, or a folder of `settle`
    new: PathBuf,
    /// Compare only the pairs that both have. It is an error if there are none
    #[arg(long)]
    common: bool,
    /// The kinds of difference that give exit 1, as in class,removed; the others are still reported [default: all]
    #[arg(long, value_name = "KINDS", value_delimiter = ',', ignore_case = true)]
    fail_on: Vec<FailOn>,
    /// Print every difference as JSON
    #[arg(long, group = "format")]
    json: bool,
    /// Print every difference as CSV
    #[arg(long, group = "format")]
    csv: bool,
    /// Print a summary that fits in a comment on a pull request
    #[arg(long, group = "format")]
    markdown: bool,
    /// Also draw the matrix, with what is unchanged faded: .svg, .png or .pdf
    #[arg(long, value_name = "FILE")]
    figure: Option<FigureFile>,
    #[command(flatten)]
    look: LookArguments,
    /// Name at most this many differences in each list of the text or the Markdown
    #[arg(long, value_name = "N", default_value_t = 50)]
    limit: usize,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum FailOn {
    /// A pair's class or stability, or a settled solid's answer
    Class,
    /// The symmetry bases of a pair's components
    Bases,
    /// Any other column of any table
    Properties,
    /// The start of a pair's representative, or of any component
    Starts,
    /// A solid, tiling or pair that only NEW has
    Added,
    /// A solid, tiling or pair that only OLD has
    Removed,
    /// Every difference
    All,
    /// No difference: only report
    None,
}

impl FailOn {
    fn kind(self) -> Option<Kind> {
        match self {
            FailOn::Class => Some(Kind::Class),
            FailOn::Bases => Some(Kind::Bases),
            FailOn::Properties => Some(Kind::Properties),
            FailOn::Starts => Some(Kind::Starts),
            FailOn::Added => Some(Kind::Added),
            FailOn::Removed => Some(Kind::Removed),
            FailOn::All | FailOn::None => None,
        }
    }
}

impl DiffCommand {
    /// The kinds that fail, if the user chose any. One that is named but cannot be seen is refused,
    /// because a check on it would pass for ever.
    fn failing_kinds(&self) -> Result<Option<Vec<Kind>>> {
        ensure!(
            self.fail_on.len() == 1 || !self.fail_on.contains(&FailOn::None),
            "--fail-on none cannot go with other kinds"
        );
        let named: Vec<Kind> = self.fail_on.iter().filter_map(|choice| choice.kind()).collect();
        for &kind in &named {
            ensure!(
                !(self.common && matches!(kind, Kind::Added | Kind::Removed)),
                "--fail-on {kind} cannot go with --common, which leaves out what only one side has"
            );
            for path in [&self.old, &self.new] {
                let is_table = path.exists() && !path.is_dir();
                ensure!(
                    !(is_table && kind.needs_runs()),
                    "--fail-on {kind} takes two run folders, and {} is a file; give its folder",
                    path.shown()
                );
            }
        }
        if self.fail_on.contains(&FailOn::All) {
            return Ok(Some(Kind::ALL.to_vec()));
        }
        Ok((!self.fail_on.is_empty()).then_some(named))
    }

    pub(super) fn run(self, out: &mut Output) -> Result<Status> {
        // Wrong arguments are told before the work, which may be long.
        let fail_on = self.failing_kinds()?;
        let scope = if self.common { Scope::Common } else { Scope::Everything };
        let diff = Diff::new(&self.old, &self.new, scope)?;
        for kind in self.fail_on.iter().filter_map(|choice| choice.kind()) {
            ensure!(
                diff.can_show(kind),
                "--fail-on {kind} could never fail, because {} and {} do not both store them; leave it out, or make both anew",
                self.old.shown(),
                self.new.shown()
            );
        }
        if let Some(file) = &self.figure {
            ensure!(
                !diff.is_of_settled(),
                "--figure draws a matrix of pairs, which `settle` has none of; leave it out"
            );
            file.save(figures::diff_matrix(&diff, self.look.into())?)?;
        }
        let report = Report { diff: &diff, fail_on };
        if self.json {
            as_json(out, &report)?;
        } else if self.csv {
            as_csv(out, &report)?;
        } else if self.markdown {
            as_markdown(out, &report, self.limit)?;
        } else {
            as_text(out, &report, self.limit)?;
        }
        Ok(if report.fails() { Status::Different } else { Status::Done })
    }
}
