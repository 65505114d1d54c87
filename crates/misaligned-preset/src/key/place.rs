//! Resolving a key to the field it names.

use super::{KeyError, join};
use crate::{
    Kind, Tunable, Value, ValueError,
    descriptor::walk,
    nearest::{nearest, same_name},
    tunable::group::{Field, children},
};

const PARTS: [&str; 3] = ["x", "y", "z"];
const FOUND_HERE: &str = "a place is used only with the value it was found in";

/// A group, a leaf, or one part of a vector. It borrows nothing, so it outlives writes.
#[derive(Debug, Clone)]
pub(crate) struct Place {
    /// The dotted key, spelt as declared.
    pub key: String,
    idents: Vec<&'static str>,
    shape: Shape,
}

#[derive(Debug, Clone)]
enum Shape {
    Group(&'static [Field]),
    Leaf(Kind),
    Part(usize, Kind),
}

impl Place {
    pub fn top(root: &dyn Tunable) -> Self {
        let shape = root
            .fields()
            .map_or_else(|| Shape::Leaf(root.kind()), Shape::Group);
        Self {
            key: String::new(),
            idents: Vec::new(),
            shape,
        }
    }

    pub fn find(root: &dyn Tunable, key: &str) -> Result<Self, KeyError> {
        let names: Vec<_> = key.split('.').map(str::trim).collect();
        let mut place = Self::top(root);
        for (depth, name) in names.iter().enumerate() {
            place = place
                .child(root, name)
                .ok_or_else(|| place.unknown(root, &names[depth..], &[]))?;
        }
        Ok(place)
    }

    /// The field or vector part called `name`.
    pub fn child(&self, root: &dyn Tunable, name: &str) -> Option<Self> {
        let mut idents = self.idents.clone();
        let (name, shape) = match self.shape {
            Shape::Group(_) => {
                let (field, value) =
                    children(self.node(root)).find(|(field, _)| same_name(field.name(), name))?;
                idents.push(field.ident);
                let leaf = || Shape::Leaf(field.kind(value));
                (field.name(), value.fields().map_or_else(leaf, Shape::Group))
            }
            Shape::Leaf(Kind::Vector { len, min, max }) => {
                let index = PARTS
                    .iter()
                    .take(len)
                    .position(|part| same_name(part, name))?;
                (PARTS[index], Shape::Part(index, Kind::Number { min, max }))
            }
            _ => return None,
        };
        Some(Self {
            key: join(&self.key, name),
            idents,
            shape,
        })
    }

    /// The names that [`child`](Self::child) accepts.
    pub fn names(&self) -> Vec<&'static str> {
        match self.shape {
            Shape::Group(fields) => fields.iter().map(Field::name).collect(),
            Shape::Leaf(Kind::Vector { len, .. }) => PARTS.into_iter().take(len).collect(),
            _ => Vec::new(),
        }
    }

    /// The error for a path whose first name is no child of this place. `extra` names are valid
    /// here too.
    pub fn unknown(&self, root: &dyn Tunable, path: &[&str], extra: &[&'static str]) -> KeyError {
        let key = join(&self.key, &path.join("."));
        let valid = [extra, &self.names()].concat();
        let nearest = if valid.is_empty() {
            Some(self.key.clone())
        } else {
            let misspelt =
                || Some(self.respell(root, nearest(path[0], valid.clone())?, &path[1..]));
            key_ending_in(root, &key)
                .or_else(misspelt)
                .or_else(|| key_ending_in(root, path.last()?))
        };
        KeyError::Unknown {
            key,
            nearest,
            valid,
        }
    }

    /// The key of the child `name`, followed by as much of `rest` as can be made valid.
    fn respell(&self, root: &dyn Tunable, name: &str, rest: &[&str]) -> String {
        let deeper = || {
            let (child, (next, rest)) = (self.child(root, name)?, rest.split_first()?);
            Some(child.respell(root, nearest(next, child.names())?, rest))
        };
        deeper().unwrap_or_else(|| join(&self.key, name))
    }

    pub fn leaf_kind(&self) -> Result<&Kind, KeyError> {
        match &self.shape {
            Shape::Group(_) => Err(KeyError::IsTable {
                key: self.key.clone(),
                keys: self.names(),
            }),
            Shape::Leaf(kind) | Shape::Part(_, kind) => Ok(kind),
        }
    }

    pub fn refuse(&self, cause: ValueError) -> KeyError {
        KeyError::Value {
            key: self.key.clone(),
            cause,
        }
    }

    /// The field here; for a part, the whole vector.
    pub fn node<'a>(&self, root: &'a dyn Tunable) -> &'a dyn Tunable {
        let found = self
            .idents
            .iter()
            .try_fold(root, |node, ident| node.field(ident));
        found.expect(FOUND_HERE)
    }

    pub fn read(&self, root: &dyn Tunable) -> Value {
        let value = self.node(root).to_value();
        match self.shape {
            Shape::Part(index, _) => value[index].clone(),
            _ => value,
        }
    }

    /// Checks `value` and stores it.
    pub fn write(&self, root: &mut dyn Tunable, value: Value) -> Result<(), KeyError> {
        let mut value = self
            .leaf_kind()?
            .admit(value)
            .map_err(|cause| self.refuse(cause))?;
        let found = self
            .idents
            .iter()
            .try_fold(root, |node, ident| node.field_mut(ident));
        let node = found.expect(FOUND_HERE);
        if let Shape::Part(index, _) = self.shape {
            let part = std::mem::replace(&mut value, node.to_value());
            value[index] = part;
        }
        node.set_value(value)
            .map_err(|reason| self.refuse(ValueError::Refused(reason)))
    }
}

/// The first key that is `tail` inside some table: the right name in the wrong place.
fn key_ending_in(root: &dyn Tunable, tail: &str) -> Option<String> {
    let tail = format!(".{}", tail.to_lowercase());
    let mut found = None;
    walk(root, "", &mut |key, _, _| {
        if found.is_none() && format!(".{key}").ends_with(&tail) {
            found = Some(key.to_owned());
        }
    });
    found
}
