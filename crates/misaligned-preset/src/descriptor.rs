//! A flat list of everything that can be set.

use crate::{
    Kind, Tunable, Value,
    key::join,
    tunable::group::{Field, children, is_group},
};

/// One key that can be set.
#[derive(Debug, Clone, PartialEq)]
pub struct Descriptor {
    /// The dotted key, such as `look.thought.width`.
    pub key: String,
    /// The field's doc comment, on one line.
    pub help: String,
    /// The unit, or `""`.
    pub unit: &'static str,
    /// The values it takes.
    pub kind: Kind,
    /// Its value in the described type's `Default`.
    pub default: Value,
}

/// Every leaf of `T`, in declaration order.
pub fn describe<T: Tunable + Default>() -> Vec<Descriptor> {
    let mut leaves = Vec::new();
    walk(&T::default(), "", &mut |key, field, value| {
        if !is_group(value) {
            leaves.push(Descriptor {
                key: key.to_owned(),
                help: field.help(),
                unit: field.unit,
                kind: field.kind(value),
                default: value.to_value(),
            });
        }
    });
    leaves
}

/// Visits every group and leaf under `group` with its dotted key, parents first.
pub(crate) fn walk(
    group: &dyn Tunable,
    prefix: &str,
    visit: &mut dyn FnMut(&str, &Field, &dyn Tunable),
) {
    for (field, value) in children(group) {
        let key = join(prefix, field.name());
        visit(&key, field, value);
        walk(value, &key, visit);
    }
}
