//! Where each table, key and item lies in a document's text.

use std::ops::Range;

use toml_edit::{Document, Item, Key, Table, TableLike, Value};

use super::Step;
use crate::nearest::same_name;

/// How a node is written.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Form {
    Scalar,
    /// `[1, 2]`
    Array,
    /// `{ a = 1 }`
    Inline,
    /// The `a` of `a.b = 1`.
    Dotted,
    /// `[a]`, one `[[a]]`, or the top of the document.
    Section,
    /// The `a` of `[a.b]`.
    Implied,
    /// Every `[[a]]` together.
    Sections,
}

#[derive(Debug)]
pub(super) struct Node {
    /// Its key, unquoted. Empty for an item and for the top.
    pub name: String,
    pub form: Form,
    /// Where its whole dotted key begins; if it has none, where its span does.
    pub start: usize,
    /// A value's text, or a section's header.
    pub span: Range<usize>,
    pub children: Vec<Node>,
}

impl Node {
    pub fn parse(text: &str) -> Option<Self> {
        let document = Document::parse(text).ok()?;
        Some(Self::new(
            Form::Section,
            None,
            entries(text, document.as_table()),
        ))
    }

    pub fn find(&self, route: &[Step]) -> Option<&Self> {
        route.iter().try_fold(self, |node, step| node.child(*step))
    }

    pub fn child(&self, step: Step) -> Option<&Self> {
        let children = || self.children.iter();
        match step {
            Step::Index(index) => self.children.get(index),
            Step::Name(name) => children()
                .find(|child| child.name == name)
                .or_else(|| children().find(|child| same_name(&child.name, name))),
        }
    }

    /// The nodes along as much of `route` as exists, this one first.
    pub fn trail(&self, route: &[Step]) -> Vec<&Self> {
        let mut steps = route.iter();
        std::iter::successors(Some(self), |node| node.child(*steps.next()?)).collect()
    }

    /// Whether it is written in one piece, as after an `=`.
    pub fn is_value(&self) -> bool {
        matches!(self.form, Form::Scalar | Form::Array | Form::Inline)
    }

    /// The last value among its children, looking through dotted keys.
    pub fn last_value(&self) -> Option<&Self> {
        let values = self.children.iter().filter_map(|child| match child.form {
            Form::Dotted => child.last_value(),
            _ => child.is_value().then_some(child),
        });
        values.max_by_key(|value| value.start)
    }

    /// The headers and the outermost values that it is written as, in the order of the text.
    pub fn statements(&self) -> Vec<&Self> {
        if self.is_value() {
            return vec![self];
        }
        let mut all: Vec<_> = self.children.iter().flat_map(Self::statements).collect();
        if self.form == Form::Section && !self.span.is_empty() {
            all.push(self);
        }
        all.sort_by_key(|node| node.start);
        all
    }

    fn new(form: Form, span: Option<Range<usize>>, children: Vec<Self>) -> Self {
        let span = span.unwrap_or_default();
        Self {
            name: String::new(),
            form,
            start: span.start,
            span,
            children,
        }
    }
}

fn entries(text: &str, table: &dyn TableLike) -> Vec<Node> {
    let entry = |(name, item): (&str, &Item)| {
        let mut node = match item {
            Item::None => return None,
            Item::Value(inner) => value(text, inner),
            Item::Table(inner) => section(text, inner),
            Item::ArrayOfTables(all) => {
                let sections = all.iter().map(|inner| section(text, inner));
                Node::new(Form::Sections, None, sections.collect())
            }
        };
        node.name = name.to_owned();
        if node.is_value() {
            // The parser places only the last name of a dotted key.
            let last_name = table.key(name).and_then(Key::span)?.start;
            let gap = text[..last_name]
                .rfind(['\n', '{', ','])
                .map_or(0, |at| at + 1);
            node.start = last_name - text[gap..last_name].trim_start().len();
        }
        Some(node)
    };
    table.iter().filter_map(entry).collect()
}

fn section(text: &str, table: &Table) -> Node {
    let children = entries(text, table);
    if table.is_dotted() {
        Node::new(Form::Dotted, None, children)
    } else if table.is_implicit() {
        Node::new(Form::Implied, None, children)
    } else {
        Node::new(Form::Section, table.span(), children)
    }
}

fn value(text: &str, written: &Value) -> Node {
    let (form, children) = match written {
        Value::Array(items) => (
            Form::Array,
            items.iter().map(|item| value(text, item)).collect(),
        ),
        Value::InlineTable(table) if table.is_dotted() => (Form::Dotted, entries(text, table)),
        Value::InlineTable(table) => (Form::Inline, entries(text, table)),
        _ => (Form::Scalar, Vec::new()),
    };
    Node::new(form, written.span(), children)
}
