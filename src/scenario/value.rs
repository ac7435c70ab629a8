//! Values of a scenario, read as the types that their fields need. Each reader gives `None` both
//! for a value that is left out and for one that is wrong, which it reports: the caller takes its
//! default and carries on.

use super::limits::Limits;
use super::outline;
use super::problem::{Problem, quoted, suggest};
use super::syntax::Text;
use std::{cell::RefCell, fmt::Debug, ops::Range};

#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    text: &'a Text,
    /// The field that holds it, or that holds its list.
    name: &'static str,
    ron: Option<&'a str>,
    /// What problems point at: the value or, if it is left out, what it is left out of.
    site: &'a str,
}

/// The inside of `(name: value, …)`. The names asked for are the names that are known.
pub(super) struct Fields<'a> {
    owner: Value<'a>,
    entries: Vec<(&'a str, &'a str)>,
    known: RefCell<Vec<&'static str>>,
}

impl<'a> Fields<'a> {
    pub fn get(&self, name: &'static str) -> Value<'a> {
        self.known.borrow_mut().push(name);
        let mut matches = self.entries.iter().filter(|entry| entry.0 == name);
        let ron = matches.next().map(|entry| entry.1);
        if let Some((repeat, _)) = matches.next() {
            let problem = Problem::error(format!("`{name}` is given twice")).remedy("keep one");
            self.owner.text.report(repeat, problem);
        }
        self.owner.child(name, ron)
    }

    fn report_unknown(&self) {
        let known = self.known.borrow();
        for (name, _) in self.entries.iter().filter(|entry| !known.contains(&entry.0)) {
            let problem = Problem::error(format!("unknown field `{name}`"));
            self.owner.text.report(name, problem.remedy(suggest(name, &known)));
        }
    }
}

impl<'a> Value<'a> {
    pub fn root(text: &'a Text, name: &'static str) -> Self {
        let ron = text.root();
        Self { text, name, ron: Some(ron), site: ron }
    }

    fn child(self, name: &'static str, ron: Option<&'a str>) -> Self {
        Self { name, ron: ron.and_then(outline::optional), site: ron.unwrap_or(self.site), ..self }
    }

    pub fn name(self) -> &'static str {
        self.name
    }

    pub fn span(self) -> Range<usize> {
        self.text.span(self.site)
    }

    pub fn given(self) -> Option<Self> {
        self.ron.map(|_| self)
    }

    pub fn starts_with(self, letter: char) -> bool {
        self.ron.is_some_and(|ron| ron.starts_with(letter))
    }

    pub fn has_field(self, name: &str) -> bool {
        let entries = self.ron.and_then(|ron| outline::entries(outline::split_name(ron).1));
        entries.into_iter().flatten().any(|entry| entry.0 == name)
    }

    pub fn report(self, problem: Problem) {
        self.text.report(self.site, problem);
    }

    /// Reports a problem in the file that this names.
    pub fn pass_on(self, problem: Problem) {
        self.text.add(problem);
    }

    pub fn refuse<T>(self, message: String, remedy: impl Into<String>) -> Option<T> {
        self.report(Problem::error(message).remedy(remedy));
        None
    }

    /// Reports that this is not the sort of value that its field holds.
    pub fn expected<T>(self, what: &str) -> Option<T> {
        let quote = quoted(self.text.unmasked(self.site));
        self.refuse(format!("`{}` cannot be `{quote}`", self.name), format!("write {what}"))
    }

    /// Reports the value if it is left out.
    pub fn required(self, example: &str) -> Self {
        if self.ron.is_none() {
            let problem = Problem::error(format!("`{}` is missing", self.name));
            self.report(problem.remedy(format!("add it, as in `{}: {example}`", self.name)));
        }
        self
    }

    pub fn number(self, limits: Limits) -> Option<f64> {
        let number = parse_number(self.ron?).filter(|&number| limits.allow(number));
        number.or_else(|| self.expected(&format!("a number {limits}")))
    }

    pub fn count(self, limits: Limits) -> Option<u32> {
        let whole = |&number: &f64| limits.allow(number) && number.fract() == 0.0;
        let count = parse_number(self.ron?).filter(whole).map(|number| number as u32);
        count.or_else(|| self.expected(&format!("a whole number {limits}")))
    }

    pub fn seed(self) -> Option<u64> {
        let seed = ron::from_str(self.ron?).ok();
        seed.or_else(|| self.expected(&format!("a whole number from 0 to {}", u64::MAX)))
    }

    pub fn flag(self) -> Option<bool> {
        self.ron?.to_lowercase().parse().ok().or_else(|| self.expected("`true` or `false`"))
    }

    pub fn text(self) -> Option<String> {
        self.unquote(self.text.unmasked(self.ron?))
    }

    /// A text in which a backslash separates folders.
    pub fn path(self) -> Option<String> {
        self.unquote(&self.text.unmasked(self.ron?).replace('\\', "/"))
    }

    fn unquote(self, ron: &str) -> Option<String> {
        match ron::from_str::<String>(ron) {
            Ok(text) if text.contains(char::REPLACEMENT_CHARACTER) => {
                self.refuse(format!("`{}` is not in Unicode", self.name), "save the file as UTF-8")
            }
            Ok(text) => Some(text),
            Err(_) if ron.starts_with('"') => self.expected(r"`\\` for a backslash"),
            Err(_) => self.expected("a text in double quotes"),
        }
    }

    pub fn list(self) -> Vec<Self> {
        let items = self.ron.and_then(|ron| {
            outline::items(ron).or_else(|| self.expected("a list in square brackets: `[…, …]`"))
        });
        items.into_iter().flatten().map(|item| self.child(self.name, Some(item))).collect()
    }

    /// Two numbers, in order or by name.
    pub fn pair(self, parts: [(&'static str, Limits); 2]) -> Option<[f64; 2]> {
        let ron = self.ron?;
        let [first, second] = parts.map(|(name, _)| name);
        let by_name = || match outline::entries(ron)?[..] {
            [(a, x), (b, y)] | [(b, y), (a, x)] if (a, b) == (first, second) => Some([x, y]),
            _ => None,
        };
        let items = outline::tuple(ron).or_else(by_name);
        let items =
            items.or_else(|| self.expected(&format!("two numbers: `({first}, {second})`")))?;
        let [a, b] = [0, 1].map(|k| {
            let site = items[k];
            Self { ron: Some(site), site, ..self }.number(parts[k].1)
        });
        Some([a?, b?])
    }

    /// So many numbers in order, which messages call by these `names`.
    pub fn numbers<const N: usize>(self, names: &str, limits: Limits) -> Option<[f64; N]> {
        let items: Option<[&str; N]> = outline::tuple(self.ron?);
        let items = items.or_else(|| self.expected(&format!("{N} numbers: `({names})`")))?;
        let numbers = items.map(|site| Self { ron: Some(site), site, ..self }.number(limits));
        numbers.iter().all(Option::is_some).then(|| numbers.map(Option::unwrap_or_default))
    }

    /// Reads named fields. A value that is left out has none, so `read` gives its defaults.
    pub fn record<T>(self, read: impl FnOnce(&Fields<'a>) -> T) -> T {
        let (title, rest) = outline::split_name(self.ron.unwrap_or_default());
        // RON lets a record bear the name of its type: `Scenario(…)`, or `Building(…)` in `buildings`.
        let fits = title.is_empty() || !rest.is_empty() && self.name.starts_with(&spelling(title));
        self.read_fields("", fits.then_some(rest), read)
    }

    /// Reads one of several choices that have fields, such as `Hills(size: 900)` or just `Hills`.
    pub fn variant<T>(
        self,
        names: &[&str],
        read: impl FnOnce(&str, &Fields<'a>) -> T,
    ) -> Option<T> {
        let is_word = |text: &&str| outline::split_name(text).1.is_empty();
        let quoted_word = Some(self.ron?.trim_matches('"')).filter(is_word);
        let (found, rest) = outline::split_name(quoted_word.or(self.ron)?);
        if found.is_empty() {
            return self.expected(&format!("one of `{}`", names.join("`, `")));
        }
        let spelt = spelling(found);
        let Some(name) = names.iter().find(|name| spelling(name) == spelt) else {
            let problem = Problem::error(format!("unknown {} `{found}`", self.name));
            self.text.report(found, problem.remedy(suggest(found, names)));
            return None;
        };
        Some(self.read_fields(name, Some(rest), |fields| read(name, fields)))
    }

    /// Reads one of several plain choices, by the names that they have in the code.
    pub fn choice<T: Copy + Debug>(self, choices: &[T]) -> Option<T> {
        self.ron?;
        let names: Vec<String> = choices.iter().map(|choice| format!("{choice:?}")).collect();
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        let index =
            self.variant(&names, |found, _| names.iter().position(|&name| name == found))?;
        Some(choices[index?])
    }

    fn read_fields<T>(
        self,
        title: &str,
        ron: Option<&'a str>,
        read: impl FnOnce(&Fields<'a>) -> T,
    ) -> T {
        let entries = ron.and_then(outline::entries);
        let is_record = entries.is_some();
        let fields =
            Fields { owner: self, entries: entries.unwrap_or_default(), known: RefCell::default() };
        let result = read(&fields);
        fields.report_unknown();
        if !is_record {
            self.expected::<()>(&match &fields.known.borrow()[..] {
                [] => format!("just `{title}`"),
                known => format!("named fields: `{title}({}: …)`", known.join(": …, ")),
            });
        }
        result
    }
}

/// Rust's own parser takes the usual forms many times faster.
fn parse_number(ron: &str) -> Option<f64> {
    ron.parse().ok().or_else(|| ron::from_str(ron).ok())
}

/// `ThreeWheel`, `threewheel` and `three_wheel` are one name.
fn spelling(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}
