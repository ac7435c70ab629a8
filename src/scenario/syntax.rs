//! RON, taken apart one level at a time. `ron` hands back each nested value as a slice of the
//! text, so a value's address gives its place in the file, and no tree is built.

use super::problem::{File, Problem};
use ron::error::{Error, Position, SpannedError};
use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, Visitor};
use std::{cell::RefCell, fmt, ops::Range};

/// A scenario's text, and the problems found in it so far.
pub(super) struct Text {
    file: File,
    /// The text with its backslashes masked, byte for byte: in a Windows path they are no escapes.
    masked: String,
    problems: RefCell<Vec<Problem>>,
}

impl Text {
    pub fn new(file: &File) -> Self {
        let masked = file.source().replace(r"\\", "__").replace("\\\"", "__").replace('\\', "_");
        // The line break ends a comment on the last line.
        Self { file: file.clone(), masked: masked + "\n", problems: RefCell::default() }
    }

    /// The outermost value, if the whole text is RON.
    pub fn root(&self) -> Result<&str, Problem> {
        let checked = ron::from_str::<IgnoredAny>(&self.masked);
        let root = checked.and_then(|_| ron::from_str::<&RawValue>(&self.masked));
        root.map(trimmed).map_err(|error| self.syntax_problem(&error))
    }

    /// Where a slice of [`Self::root`] lies in the file.
    pub fn span(&self, slice: &str) -> Range<usize> {
        let start = slice.as_ptr().addr() - self.masked.as_ptr().addr();
        start..start + slice.len()
    }

    /// A slice of [`Self::root`] as it was written.
    pub fn unmasked(&self, slice: &str) -> &str {
        &self.file.source()[self.span(slice)]
    }

    pub fn report(&self, slice: &str, problem: Problem) {
        self.problems.borrow_mut().push(problem.at(&self.file, self.span(slice)));
    }

    pub fn into_problems(self) -> Vec<Problem> {
        self.problems.into_inner()
    }

    fn syntax_problem(&self, error: &SpannedError) -> Problem {
        let end = self.file.source().trim_end().len();
        let at = self.offset(error.span.end).min(end);
        let problem = match &error.code {
            Error::ExpectedStringEnd => {
                Problem::error("this text never ends").remedy("close it with `\"`")
            }
            Error::UnclosedBlockComment => {
                Problem::error("a comment never ends").remedy("close it with `*/`")
            }
            _ if at == end => Problem::error("the file ends before the scenario does")
                .remedy("if it is not cut off, look for a `(` or `[` that is never closed"),
            Error::TrailingCharacters => Problem::error("the file goes on after the scenario ends")
                .remedy("put all the fields inside one `( … )`, and look for a `)` too many"),
            Error::ExpectedComma | Error::ExpectedStructLikeEnd | Error::ExpectedArrayEnd => {
                Problem::error("expected a comma or a closing bracket").remedy(
                    "fields are written `(name: value, name: \"text\")`, and numbers have no units",
                )
            }
            Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_) => {
                Problem::error("expected the name of a field")
                    .remedy("fields are written `name: value`, and decimals with a point")
            }
            Error::ExceededRecursionLimit => Problem::error("brackets are nested too deeply"),
            other => Problem::error(format!("this is not RON: {other}")).remedy(
                "fields are written `(name: value)`, lists `[a, b]`, texts `\"so\"`, comments `// so`",
            ),
        };
        problem.at(&self.file, at..at)
    }

    fn offset(&self, Position { line, col }: Position) -> usize {
        let start: usize = self.masked.split_inclusive('\n').take(line - 1).map(str::len).sum();
        start + self.masked[start..].chars().take(col - 1).map(char::len_utf8).sum::<usize>()
    }
}

/// A value without the comments round it.
fn trimmed(raw: &RawValue) -> &str {
    let ron = raw.get_ron();
    // Trimming parses the value again, which is wasted on the many that hold no comment.
    if ron.contains('/') { raw.trim().get_ron().trim() } else { ron.trim() }
}

/// `Hills(size: 9)` is the name `Hills` and the rest. Either may be empty.
pub(super) fn split_name(ron: &str) -> (&str, &str) {
    let in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    ron.split_at(ron.find(|letter| !in_name(letter)).unwrap_or(ron.len()))
}

/// What is inside `Some(…)`, nothing for `None`, and anything else as it is.
pub(super) fn optional(ron: &str) -> Option<&str> {
    match split_name(ron).0 {
        "Some" | "None" => {
            ron::from_str::<Option<&RawValue>>(ron).map_or(Some(ron), |inner| inner.map(trimmed))
        }
        _ => Some(ron),
    }
}

/// The items of `[a, b, c]`.
pub(super) fn items(ron: &str) -> Option<Vec<&str>> {
    Some(ron::from_str::<Vec<&RawValue>>(ron).ok()?.into_iter().map(trimmed).collect())
}

/// The items of `(a, b)` or `[a, b]`.
pub(super) fn pair(ron: &str) -> Option<[&str; 2]> {
    match ron::from_str::<[&RawValue; 2]>(ron) {
        Ok(pair) => Some(pair.map(trimmed)),
        Err(_) => items(ron)?.try_into().ok(),
    }
}

/// The names and values of `(a: 1, b: 2)`. An empty text has none.
pub(super) fn entries(ron: &str) -> Option<Vec<(&str, &str)>> {
    if ron.is_empty() { Some(Vec::new()) } else { Some(ron::from_str::<Entries>(ron).ok()?.0) }
}

struct Entries<'a>(Vec<(&'a str, &'a str)>);

impl<'de> Deserialize<'de> for Entries<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("", &[], Entries(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Entries<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("named fields")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((name, value)) = map.next_entry()? {
            self.0.push((name, trimmed(value)));
        }
        Ok(self)
    }
}
