//! Turning the difference between two values into the fewest edits of a preset's text.

use super::merge::{Edit, changes};
use crate::{
    Tunable, Value,
    file::Layers,
    key::place::Place,
    text::{Shape, Step, Text, route},
};

/// How much of a changed key's text is kept.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Care {
    /// The parts of a list or a table that did not change. Serde data can be written in forms for
    /// which this gives another value.
    Parts,
    /// Only its comments.
    WholeKeys,
}

/// `text`, which gives `old`, changed to give `new`.
pub(super) fn rewrite<T: Tunable + PartialEq>(
    text: &str,
    old: &Layers<T>,
    new: &T,
    care: Care,
) -> Option<String> {
    let mut text = Text::parse(text)?;
    for Edit { key, was, now } in changes(&old.value, new) {
        let (place, route) = (Place::find(new, &key).ok()?, route(&key));
        let (base, parts) = (place.read(&old.base), place.names());
        if now == base {
            text.remove_and_prune(&route)?;
        } else if !parts.is_empty() && text.shape(&route) == Some(Shape::Table) {
            // A vector that is written as `focus.y` stays so.
            let changed = |(index, _): &(usize, _)| was[*index] != now[*index];
            let (gone, kept): (Vec<_>, Vec<_>) = (parts.into_iter().enumerate().filter(changed))
                .partition(|(index, _)| now[*index] == base[*index]);
            for (index, part) in kept {
                text.set(&below(&route, Step::Name(part)), &now[index])?;
            }
            for (_, part) in gone {
                text.remove(&below(&route, Step::Name(part)))?;
            }
        } else if care == Care::Parts {
            patch(&mut text, &route, &was, &now)?;
        } else {
            text.set(&route, &now)?;
        }
    }
    Some(text.into_string())
}

fn patch(text: &mut Text, route: &[Step], was: &Value, now: &Value) -> Option<()> {
    match (text.shape(route), was, now) {
        _ if was == now => Some(()),
        (Some(Shape::List(len)), Value::Array(was), Value::Array(now))
            if len == was.len() && !was.is_empty() && !now.is_empty() =>
        {
            patch_list(text, route, was, now)
        }
        (Some(Shape::Table), Value::Table(was), Value::Table(now)) if !now.is_empty() => {
            for (name, value) in now {
                let route = below(route, Step::Name(name));
                match was.get(name) {
                    Some(old) => patch(text, &route, old, value)?,
                    None => text.set(&route, value)?,
                }
            }
            let mut gone = was.keys().filter(|name| !now.contains_key(*name));
            gone.try_for_each(|name| text.remove(&below(route, Step::Name(name))))
        }
        _ => text.set(route, now),
    }
}

/// Leaves the items that both lists end with, and matches the others by position.
fn patch_list(text: &mut Text, route: &[Step], was: &[Value], now: &[Value]) -> Option<()> {
    let backwards = was.iter().rev().zip(now.iter().rev());
    let same = backwards.take_while(|(old, new)| old == new).count();
    let (was, now) = (&was[..was.len() - same], &now[..now.len() - same]);
    for (index, value) in now.iter().enumerate() {
        match was.get(index) {
            Some(old) => patch(text, &below(route, Step::Index(index)), old, value)?,
            None => text.insert_item(route, index, value)?,
        }
    }
    let mut gone = (now.len()..was.len()).rev();
    gone.try_for_each(|index| text.remove(&below(route, Step::Index(index))))
}

fn below<'a>(route: &[Step<'a>], step: Step<'a>) -> Vec<Step<'a>> {
    [route, &[step]].concat()
}
