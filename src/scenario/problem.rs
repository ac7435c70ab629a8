//! What is wrong with a scenario, where, and what to do about it.

use codespan_reporting::diagnostic::{Diagnostic, Label, Severity};
use codespan_reporting::files::{Files, SimpleFile};
use codespan_reporting::term;
use std::{fmt, ops::Range, sync::Arc};

/// Beyond this many, problems are counted instead of shown.
const MOST_SHOWN: usize = 50;
/// A longer line was written by a program, and quoting it would bury the message.
const LONGEST_QUOTED_LINE: usize = 400;
/// A message quotes no more of a value than this many letters.
const LONGEST_QUOTE: usize = 40;

/// A scenario's name and text.
pub(super) type File = Arc<SimpleFile<String, String>>;

/// An error or a warning, which displays as a finished diagnostic.
#[derive(Clone)]
pub struct Problem {
    severity: Severity,
    message: String,
    place: Option<(File, Range<usize>)>,
    remedy: Option<String>,
}

impl Problem {
    pub(super) fn error(message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, message: message.into(), place: None, remedy: None }
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message) }
    }

    /// Points at bytes of the file; of several lines, only at the first.
    pub(super) fn at(self, file: &File, span: Range<usize>) -> Self {
        let first_line = file.source()[span.clone()].lines().next().unwrap_or_default();
        Self { place: Some((file.clone(), span.start..span.start + first_line.len())), ..self }
    }

    pub(super) fn remedy(self, remedy: impl Into<String>) -> Self {
        Self { remedy: Some(remedy.into()), ..self }
    }

    pub(super) fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Errors come before warnings, and each in the order of the text.
    pub(super) fn rank(&self) -> (bool, Option<usize>) {
        (!self.is_error(), self.place.as_ref().map(|(_, span)| span.start))
    }

    pub fn message(&self) -> &str {
        &self.message
    }

    fn render(&self) -> Result<String, codespan_reporting::files::Error> {
        let mut diagnostic = Diagnostic::new(self.severity).with_message(&self.message);
        let mut files = &SimpleFile::new(String::new(), String::new());
        if let Some((file, span)) = &self.place {
            files = file;
            let line = file.line_range((), file.line_index((), span.start)?)?;
            diagnostic = if line.len() <= LONGEST_QUOTED_LINE {
                diagnostic.with_label(Label::primary((), span.clone()))
            } else {
                let at = file.location((), span.start)?;
                diagnostic.with_note(format!(
                    "at {}:{}:{}",
                    file.name(),
                    at.line_number,
                    at.column_number
                ))
            };
        }
        let diagnostic = diagnostic.with_notes_iter(self.remedy.clone());
        term::emit_into_string(&term::Config::default(), files, &diagnostic)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.render().map_err(|_| fmt::Error)?.trim_end())
    }
}

impl fmt::Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Problem {}

/// All that is wrong with a scenario that cannot be run.
#[derive(Clone, Debug)]
pub struct Problems(pub Vec<Problem>);

impl From<Vec<Problem>> for Problems {
    fn from(problems: Vec<Problem>) -> Self {
        Self(problems)
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl IntoIterator for Problems {
    type Item = Problem;
    type IntoIter = std::vec::IntoIter<Problem>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut shown: Vec<_> = self.0.iter().take(MOST_SHOWN).map(Problem::to_string).collect();
        if self.0.len() > MOST_SHOWN {
            shown.push(format!("and {} more", self.0.len() - MOST_SHOWN));
        }
        f.write_str(&shown.join("\n\n"))
    }
}

impl std::error::Error for Problems {}

/// The remedy for a name that is not among the `known`: the nearest, or failing that the list.
pub(super) fn suggest(found: &str, known: &[&str]) -> String {
    const LEAST_LIKENESS: f64 = 0.5;
    const MOST_LISTED: usize = 16;
    let found: String = found.to_lowercase().chars().take(LONGEST_QUOTED_LINE).collect();
    let likeness =
        |name: &str| strsim::normalized_damerau_levenshtein(&found, &name.to_lowercase());
    let nearest =
        known.iter().map(|name| (likeness(name), name)).max_by(|a, b| a.0.total_cmp(&b.0));
    match nearest {
        None => "there are none to choose from".into(),
        Some((likeness, name)) if likeness >= LEAST_LIKENESS => format!("did you mean `{name}`?"),
        Some(_) if known.len() > MOST_LISTED => {
            format!("choose from `{}`, …", known[..MOST_LISTED].join("`, `"))
        }
        Some(_) => format!("choose from `{}`", known.join("`, `")),
    }
}

/// As much of what a file holds as a message should repeat.
pub fn quoted(written: &str) -> String {
    let letters = written.chars().take_while(|letter| !letter.is_control());
    let quote: String = letters.take(LONGEST_QUOTE).collect();
    if quote.len() < written.len() { quote + "…" } else { quote }
}
