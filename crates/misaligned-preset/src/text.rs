//! Editing TOML text in place.
//!
//! Each edit splices the bytes of one key, so all the others stay as they are: order, spelling,
//! spacing and line ends. No edit loses a comment. An edit gives `None` if it cannot be made.

mod insert;
pub(crate) mod lines;
mod outline;
mod remove;

use std::ops::Range;

use crate::{Value, print::lay_out};
use lines::{comments_as_lines, indent_at};
use outline::{Form, Node};

const BOM: &str = "\u{FEFF}";

/// One step of the route from the top of a document to something in it.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Step<'a> {
    /// A key, in any letter case.
    Name(&'a str),
    Index(usize),
}

/// The route to a dotted key.
pub(crate) fn route(key: &str) -> Vec<Step<'_>> {
    key.split('.').map(Step::Name).collect()
}

/// What something is, however it is written.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    Scalar,
    List(usize),
    Table,
}

/// A valid TOML document.
pub(crate) struct Text {
    /// Without a byte-order mark, and with its last line ended.
    body: String,
    top: Node,
    line_end: &'static str,
    has_bom: bool,
    lacks_last_line_end: bool,
}

/// Text to put in the place of a range. Its line ends are `\n`.
type Splice = (Range<usize>, String);

impl Text {
    pub fn parse(text: &str) -> Option<Self> {
        let mut body = text.strip_prefix(BOM).unwrap_or(text).to_owned();
        let line_end = match body.split_once('\n') {
            Some((first, _)) if first.ends_with('\r') => "\r\n",
            _ => "\n",
        };
        let lacks_last_line_end = !body.is_empty() && !body.ends_with('\n');
        if lacks_last_line_end {
            body += line_end;
        }
        Some(Self {
            top: Node::parse(&body)?,
            body,
            line_end,
            has_bom: text.starts_with(BOM),
            lacks_last_line_end,
        })
    }

    pub fn into_string(self) -> String {
        let unended = self.body.strip_suffix(self.line_end);
        let body = unended.filter(|_| self.lacks_last_line_end);
        [
            if self.has_bom { BOM } else { "" },
            body.unwrap_or(&self.body),
        ]
        .concat()
    }

    pub fn shape(&self, route: &[Step]) -> Option<Shape> {
        let node = self.top.find(route)?;
        Some(match node.form {
            Form::Scalar => Shape::Scalar,
            Form::Array | Form::Sections => Shape::List(node.children.len()),
            Form::Inline | Form::Dotted | Form::Section | Form::Implied => Shape::Table,
        })
    }

    /// The value that is written after an `=`.
    pub fn get(&self, route: &[Step]) -> Option<Value> {
        let node = self.top.find(route).filter(|node| node.is_value())?;
        self.body[node.span.clone()].parse().ok()
    }

    /// Replaces what is there, or adds the key. Comments inside an old value move above it.
    pub fn set(&mut self, route: &[Step], value: &Value) -> Option<()> {
        let Some(node) = self.top.find(route).filter(|node| node.is_value()) else {
            self.remove(route)?;
            return self.insert(route, value);
        };
        let old = &self.body[node.span.clone()];
        let new = match value.as_str() {
            Some(text) if old.starts_with('\'') && !text.contains(needs_escape) => {
                format!("'{text}'")
            }
            _ if old.contains('\n') => lay_out(value),
            _ => value.to_string(),
        };
        let comments = comments_as_lines(old, indent_at(&self.body, node.start));
        self.splice([(node.start..node.start, comments), (node.span.clone(), new)])
    }

    /// Applies splices that are in order and do not overlap.
    fn splice<const N: usize>(&mut self, splices: [Splice; N]) -> Option<()> {
        for (range, new) in splices.into_iter().rev() {
            self.body
                .replace_range(range, &new.replace('\n', self.line_end));
        }
        self.top = Node::parse(&self.body)?;
        Some(())
    }
}

fn needs_escape(letter: char) -> bool {
    letter == '\'' || letter.is_control()
}
