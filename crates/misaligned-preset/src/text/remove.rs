//! Taking keys and items out of a document, and leaving their comments.

use std::ops::Range;

use super::{
    Step, Text,
    lines::{
        begins_line, comma_after, comments_as_lines, indent_at, line_before, line_start, next_line,
        skip_blanks,
    },
    outline::{Form, Node},
};

impl Text {
    /// Removes what is there, if anything is.
    pub fn remove(&mut self, route: &[Step]) -> Option<()> {
        // One statement at a time, last first, so that the document is valid in between.
        let count = self
            .top
            .find(route)
            .map_or(0, |node| node.statements().len());
        for index in (0..count).rev() {
            let trail = self.top.trail(route);
            let (node, above) = trail.split_last()?;
            let statement = *node.statements().get(index)?;
            let whole = statement.start..statement.span.end;
            match above.iter().rfind(|node| node.is_value()) {
                Some(list) => {
                    let before = value_before(list, whole.start);
                    self.cut_from_list(whole, before)?;
                }
                None if statement.form == Form::Section => self.cut_header(whole)?,
                None => self.cut(whole)?,
            }
        }
        Some(())
    }

    /// As [`remove`](Self::remove), with each table that it leaves empty and no comment is about.
    pub fn remove_and_prune(&mut self, route: &[Step]) -> Option<()> {
        self.remove(route)?;
        for depth in (1..route.len()).rev() {
            let table = self.top.find(&route[..depth]);
            if table.is_some_and(|table| table.children.is_empty() && !self.has_comment(table)) {
                self.remove(&route[..depth])?;
            }
        }
        Some(())
    }

    /// Whether a comment is just above a header, beside it or in its section.
    fn has_comment(&self, table: &Node) -> bool {
        let section = || self.section_start(table)..self.section_end(table.start);
        table.form == Form::Section && self.body[section()].contains('#')
    }

    /// Cuts an item with its comma. `before` is where the item before it ends.
    fn cut_from_list(&mut self, item: Range<usize>, before: Option<usize>) -> Option<()> {
        let own = comma_after(&self.body, item.end);
        let earlier = before.and_then(|end| comma_after(&self.body, end));
        match (own, earlier) {
            (Some(comma), _) => self.cut(item.start..comma + 1),
            (None, Some(comma)) if skip_blanks(&self.body[comma + 1..item.start]).is_empty() => {
                let comments = comments_as_lines(&self.body[item.clone()], "");
                self.splice([(comma..item.end, comments)])
            }
            (None, _) => self.cut(item),
        }
    }

    /// Cuts a header, and the blank line above it if that no longer parts anything.
    fn cut_header(&mut self, header: Range<usize>) -> Option<()> {
        let start = line_start(&self.body, header.start);
        self.cut(header)?;
        let is_blank = |line: &str| line.trim().is_empty();
        let below = start..next_line(&self.body, start);
        match line_before(&self.body, start) {
            _ if !is_blank(&self.body[below.clone()]) => Some(()),
            Some(above) if is_blank(above) => {
                self.splice([(start - above.len()..start, String::new())])
            }
            Some(_) => Some(()),
            None => self.splice([(below, String::new())]),
        }
    }

    /// Cuts a range with the blanks after it, and its line if nothing else is on it.
    fn cut(&mut self, range: Range<usize>) -> Option<()> {
        let body = &self.body;
        let indent = indent_at(body, range.start);
        let comments = comments_as_lines(&body[range.clone()], indent);
        let rest = skip_blanks(&body[range.end..]);
        if begins_line(body, range.start) && rest.starts_with(['\r', '\n']) {
            let lines = line_start(body, range.start)..next_line(body, range.end);
            let kept = format!("{indent}{comments}");
            self.splice([(lines, kept.trim_end_matches([' ', '\t']).to_owned())])
        } else {
            self.splice([(range.start..body.len() - rest.len(), comments)])
        }
    }
}

/// Where the value before `offset` ends, in an array or an inline table.
fn value_before(list: &Node, offset: usize) -> Option<usize> {
    let values = list.children.iter().flat_map(Node::statements);
    values
        .map(|value| value.span.end)
        .filter(|end| *end <= offset)
        .max()
}
