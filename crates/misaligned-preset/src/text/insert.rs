//! Adding keys and items to a document, written as their neighbours are.

use toml_edit::Key;

use super::{
    Splice, Step, Text,
    lines::{begins_line, comma_after, indent_at, line_before, line_start, next_line, skip_blanks},
    outline::{Form, Node},
};
use crate::{Value, print::lay_out};

impl Text {
    /// Adds a top-level key, before all the others.
    pub fn set_first(&mut self, name: &str, value: &Value) -> Option<()> {
        let statements = self.top.statements();
        match statements.first().filter(|first| first.is_value()) {
            Some(first) => {
                // Comments that open the file are about all of it, and stay on top.
                let at = match self.section_start(first) {
                    0 => line_start(&self.body, first.start),
                    at => at,
                };
                self.splice([(at..at, line(&[name], value))])
            }
            None => self.insert(&[Step::Name(name)], value),
        }
    }

    /// Puts an item at `index` of a list that has some already.
    pub fn insert_item(&mut self, route: &[Step], index: usize, value: &Value) -> Option<()> {
        let trail = self.top.trail(route);
        let list = trail.get(route.len())?;
        let (next, last) = (list.children.get(index), list.children.last()?);
        if list.form == Form::Sections {
            let entries = value.as_table()?.iter();
            let lines: String = entries.map(|(name, value)| line(&[name], value)).collect();
            let at = next.map_or_else(|| self.after(last), |next| self.section_start(next));
            let section = format!("[[{}]]\n{lines}", dotted(&names(&trail)));
            return self.splice([self.paragraph(at, &section)]);
        }
        match (index.checked_sub(1), next) {
            (Some(before), _) => {
                self.splice(self.item_after(list.children.get(before)?, value.to_string()))
            }
            (None, next) => {
                let at = next?.start;
                self.splice([(at..at, format!("{value},{}", self.gap_before(at)))])
            }
        }
    }

    /// Adds a key that is not there, with the tables that lead to it.
    pub(super) fn insert(&mut self, route: &[Step], value: &Value) -> Option<()> {
        let trail = self.top.trail(route);
        let table = *trail.last()?;
        let missing = route[trail.len() - 1..].iter().map(|step| match step {
            Step::Name(name) => Some(*name),
            Step::Index(_) => None,
        });
        let missing: Vec<_> = missing.collect::<Option<_>>()?;
        // Dotted keys are written from the section or the inline table that holds them.
        let holder = trail.iter().rposition(|node| node.form != Form::Dotted)?;
        let key = [names(&trail[holder + 1..]), missing.clone()].concat();
        match (table.form, table.last_value()) {
            (_, last) if trail[holder].form == Form::Inline => {
                let entry = format!("{} = {value}", dotted(&key));
                match last {
                    Some(last) => self.splice(self.item_after(last, entry)),
                    None => {
                        let at = table.span.start + 1;
                        let rest = skip_blanks(&self.body[at..]);
                        self.splice([(at..self.body.len() - rest.len(), format!(" {entry} "))])
                    }
                }
            }
            (Form::Dotted | Form::Section, last)
                if table.form == Form::Dotted || missing.len() == 1 =>
            {
                let line = line(&key, value);
                let splice = match last.or((!table.span.is_empty()).then_some(table)) {
                    Some(above) => {
                        let at = next_line(&self.body, above.span.end);
                        (
                            at..at,
                            format!("{}{line}", indent_at(&self.body, above.start)),
                        )
                    }
                    None => {
                        let first = table.statements().first().copied();
                        let at = first.map_or(self.body.len(), |first| self.section_start(first));
                        self.paragraph(at, &line)
                    }
                };
                self.splice([splice])
            }
            (Form::Section | Form::Implied, _) => {
                let (name, tables) = missing.split_last()?;
                let header = dotted(&[&names(&trail), tables].concat());
                let section = format!("[{header}]\n{}", line(&[name], value));
                self.splice([self.paragraph(self.after(table), &section)])
            }
            _ => None,
        }
    }

    /// Where the comment lines just above a statement begin.
    pub(super) fn section_start(&self, statement: &Node) -> usize {
        let statements = self.top.statements();
        let earlier = statements.iter().rfind(|node| node.start < statement.start);
        let floor = earlier.map_or(0, |node| next_line(&self.body, node.span.end));
        let mut start = line_start(&self.body, statement.start);
        while let Some(above) = line_before(&self.body, start)
            && start > floor
            && skip_blanks(above).starts_with('#')
        {
            start -= above.len();
        }
        start
    }

    /// Where the section that holds `offset` gives way to the next one and its comments.
    pub(super) fn section_end(&self, offset: usize) -> usize {
        let mut statements = self.top.statements().into_iter();
        let next = statements.find(|node| node.form == Form::Section && node.start > offset);
        next.map_or(self.body.len(), |next| self.section_start(next))
    }

    /// Where a section can go that follows all of `table`.
    fn after(&self, table: &Node) -> usize {
        let last = table.statements().last().map(|last| last.start);
        last.map_or(self.body.len(), |last| self.section_end(last))
    }

    /// Whole lines at `at`, set off by blank ones.
    fn paragraph(&self, at: usize, lines: &str) -> Splice {
        let gap = |line: Option<&str>| match line {
            Some(line) if !line.trim().is_empty() => "\n",
            _ => "",
        };
        let above = gap(line_before(&self.body, at));
        let below = gap(self.body[at..].lines().next());
        (at..at, format!("{above}{lines}{below}"))
    }

    /// One more item of an array or an inline table: on a line of its own, if `before` has one.
    fn item_after(&self, before: &Node, item: String) -> [Splice; 2] {
        let end = before.span.end;
        let comma = comma_after(&self.body, end);
        let taken = comma.map_or(end, |comma| comma + 1);
        let ends_line = skip_blanks(&self.body[taken..]).starts_with(['#', '\r', '\n']);
        if !(ends_line && begins_line(&self.body, before.start)) {
            return [(end..end, ", ".to_owned()), (end..end, item)];
        }
        let (added, own) = if comma.is_some() {
            ("", ",")
        } else {
            (",", "")
        };
        let (at, indent) = (
            next_line(&self.body, taken),
            indent_at(&self.body, before.start),
        );
        [
            (end..end, added.to_owned()),
            (at..at, format!("{indent}{item}{own}\n")),
        ]
    }

    /// What parts the item at `offset` from a new one before it.
    fn gap_before(&self, offset: usize) -> String {
        if begins_line(&self.body, offset) {
            format!("\n{}", indent_at(&self.body, offset))
        } else {
            " ".to_owned()
        }
    }
}

/// The keys along a trail, as the document spells them.
fn names<'a>(trail: &[&'a Node]) -> Vec<&'a str> {
    let names = trail.iter().map(|node| node.name.as_str());
    names.filter(|name| !name.is_empty()).collect()
}

fn dotted(names: &[&str]) -> String {
    let keys: Vec<_> = names
        .iter()
        .map(|name| Key::new(*name).to_string())
        .collect();
    keys.join(".")
}

fn line(key: &[&str], value: &Value) -> String {
    format!("{} = {}\n", dotted(key), lay_out(value))
}
