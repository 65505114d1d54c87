//! Applying one TOML document to a value, key by key.

use std::collections::HashMap;

use serde::Deserialize;
use toml::{
    Spanned,
    de::{DeTable, DeValue, ValueDeserializer},
};

use super::{Files, PresetError, Problem, VERSION, source::Source, syntax::syntax_error};
use crate::{
    Kind, Tunable, Value, ValueError,
    key::place::Place,
    kind::quote,
    nearest::{excerpt, same_name},
};

pub(crate) const VERSION_KEY: &str = "version";
pub(crate) const BASE_KEY: &str = "base";
pub(crate) const FILE_KEY: &str = "file";

/// The value being built, and the files read for it so far.
pub(super) struct Target<'a> {
    pub root: &'a mut dyn Tunable,
    pub files: &'a mut Files,
    /// Whether the value holds only some of the preset's top-level keys.
    pub is_part: bool,
    /// Whether to pass over a preset's own values, and apply only the files that it includes.
    pub includes_only: bool,
}

/// The value of a `base` or `file` key.
pub(super) struct Link {
    pub name: String,
    pub offset: usize,
}

/// A source that is valid TOML, of a version that this crate reads.
pub(super) struct Document<'a> {
    source: &'a Source,
    top: DeTable<'a>,
}

#[derive(Clone, Copy)]
struct Entry<'a> {
    name: &'a str,
    offset: usize,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Document<'a> {
    pub fn parse(source: &'a Source) -> Result<Self, PresetError> {
        let top = DeTable::parse(&source.text).map_err(|error| syntax_error(source, &error))?;
        let document = Self {
            source,
            top: top.into_inner(),
        };
        document.check_version()?;
        Ok(document)
    }

    pub fn base(&self) -> Result<Option<Link>, PresetError> {
        self.link(&self.top, BASE_KEY, "a built-in name or a path, in quotes")
    }

    /// Whether `key` is at the top level, in any letter case.
    pub fn has_key(&self, key: &str) -> bool {
        find(&self.top, key).is_some()
    }

    /// The line, from 1, of the dotted `key`, in any letter case.
    pub fn find_line(&self, key: &str) -> Option<usize> {
        let mut names = key.split('.');
        let first = find(&self.top, names.next()?)?;
        let entry = names.try_fold(first, |parent, name| {
            find(parent.value.get_ref().as_table()?, name)
        })?;
        Some(self.source.get_line(entry.offset))
    }

    /// Whether it has more than comments, table headers and `version`.
    pub fn has_values(&self) -> bool {
        fn is_or_contains_value(entry: Entry) -> bool {
            let table = entry.value.get_ref().as_table();
            table.is_none_or(|table| entries(table).any(is_or_contains_value))
        }
        entries(&self.top)
            .filter(|entry| !same_name(entry.name, VERSION_KEY))
            .any(is_or_contains_value)
    }

    /// Applies a preset whose base has been applied already.
    pub fn apply(&self, target: &mut Target, includes: &[&str]) -> Result<(), PresetError> {
        let top = Place::top(target.root);
        self.apply_table(target, &top, &self.top, &[VERSION_KEY, BASE_KEY], includes)
    }

    /// Applies a document that refers to no other, with its top level at `place`.
    pub fn apply_alone(&self, target: &mut Target, place: &Place) -> Result<(), PresetError> {
        for key in [BASE_KEY, FILE_KEY] {
            if let Some(entry) = find(&self.top, key)
                && place.child(target.root, key).is_none()
            {
                return Err(self
                    .source
                    .error(entry.offset, Problem::NotSelfContained(key)));
            }
        }
        self.apply_table(target, place, &self.top, &[VERSION_KEY], &[])
    }

    /// `reserved` are the keys of this table that are no tunables.
    fn apply_table(
        &self,
        target: &mut Target,
        place: &Place,
        table: &DeTable,
        reserved: &[&'static str],
        includes: &[&str],
    ) -> Result<(), PresetError> {
        for entry in self.in_order(table)? {
            if reserved.iter().any(|key| same_name(key, entry.name)) {
                continue;
            }
            let Some(child) = place.child(target.root, entry.name) else {
                if target.is_part && std::ptr::eq(table, &self.top) && reserved.contains(&BASE_KEY)
                {
                    continue;
                }
                let unknown = place.unknown(target.root, &[entry.name], reserved);
                return Err(self.source.error(entry.offset, unknown));
            };
            match entry.value.get_ref() {
                DeValue::Table(inner) if includes.contains(&child.key.as_str()) => {
                    self.include(target, &child, inner)?;
                    self.apply_table(target, &child, inner, &[FILE_KEY], includes)?;
                }
                DeValue::Table(inner) if !child.names().is_empty() => {
                    self.apply_table(target, &child, inner, &[], includes)?;
                }
                _ if target.includes_only => {}
                _ => self.apply_value(target.root, &child, entry)?,
            }
        }
        Ok(())
    }

    fn apply_value(
        &self,
        root: &mut dyn Tunable,
        place: &Place,
        entry: Entry,
    ) -> Result<(), PresetError> {
        let written = self.value(entry).map_err(|cause| place.refuse(cause));
        written
            .and_then(|value| place.write(root, value))
            .map_err(|error| {
                let inner = place.node(root).fault_offset(entry.value.clone().into());
                self.source.error(inner.unwrap_or(entry.offset), error)
            })
    }

    /// Applies the file that `table` names, if it names one.
    fn include(
        &self,
        target: &mut Target,
        place: &Place,
        table: &DeTable,
    ) -> Result<(), PresetError> {
        let Some(link) = self.link(table, FILE_KEY, "a path, in quotes")? else {
            return Ok(());
        };
        let Some(folder) = self.source.folder() else {
            return Err(self
                .source
                .error(link.offset, Problem::NotSelfContained(FILE_KEY)));
        };
        let included = target.files.source(&folder.join(&link.name));
        let included = included.map_err(|error| self.source.blame(link.offset, error))?;
        let mut whole = Target {
            root: target.root,
            files: target.files,
            includes_only: false,
            ..*target
        };
        Document::parse(&included)?.apply_alone(&mut whole, place)
    }

    fn check_version(&self) -> Result<(), PresetError> {
        let Some(entry) = find(&self.top, VERSION_KEY) else {
            return Ok(());
        };
        let versions = Kind::Integer {
            min: 1,
            max: i64::MAX,
        };
        match self.value(entry).and_then(|value| versions.admit(value)) {
            Ok(Value::Integer(version)) if version > VERSION => Err(self
                .source
                .error(entry.offset, Problem::NewerVersion(version))),
            Ok(_) => Ok(()),
            Err(_) => Err(self.bad_directive(entry, VERSION_KEY, "a whole number from 1")),
        }
    }

    fn link(
        &self,
        table: &DeTable,
        key: &'static str,
        expected: &'static str,
    ) -> Result<Option<Link>, PresetError> {
        let link = find(table, key).map(|entry| match entry.value.get_ref().as_str() {
            Some(name) if !name.is_empty() => Ok(Link {
                name: name.to_owned(),
                offset: entry.offset,
            }),
            _ => Err(self.bad_directive(entry, key, expected)),
        });
        link.transpose()
    }

    fn bad_directive(
        &self,
        entry: Entry,
        key: &'static str,
        expected: &'static str,
    ) -> PresetError {
        let found = self
            .value(entry)
            .map_or_else(|_| self.written(entry), |value| quote(&value));
        self.source.error(
            entry.offset,
            Problem::BadDirective {
                key,
                expected,
                found,
            },
        )
    }

    /// The entries as the file orders them, so that the first mistake is the one reported.
    fn in_order<'t>(&self, table: &'t DeTable) -> Result<Vec<Entry<'t>>, PresetError> {
        let mut entries: Vec<_> = entries(table).collect();
        entries.sort_by_key(|entry| entry.offset);
        let mut spellings = HashMap::new();
        for entry in &entries {
            if let Some(first) = spellings.insert(entry.name.to_lowercase(), entry.name) {
                let (first, second) = (first.to_owned(), entry.name.to_owned());
                return Err(self
                    .source
                    .error(entry.offset, Problem::DuplicateKey { first, second }));
            }
        }
        Ok(entries)
    }

    /// Valid TOML fails to be a `Value` only by holding a number that overflows 64 bits.
    fn value(&self, entry: Entry) -> Result<Value, ValueError> {
        Value::deserialize(ValueDeserializer::from(entry.value.clone())).map_err(|_| {
            ValueError::Refused(format!(
                "{} is too large for TOML's 64-bit numbers",
                self.written(entry)
            ))
        })
    }

    fn written(&self, entry: Entry) -> String {
        excerpt(self.source.text.get(entry.value.span()).unwrap_or_default())
    }
}

fn entries<'t>(table: &'t DeTable) -> impl Iterator<Item = Entry<'t>> {
    table.iter().map(|(key, value)| Entry {
        name: key.get_ref(),
        offset: key.span().start,
        value,
    })
}

fn find<'t>(table: &'t DeTable, name: &str) -> Option<Entry<'t>> {
    entries(table).find(|entry| same_name(entry.name, name))
}
