//! Forcing values that were written in code back into range.

use crate::{
    Curve, Gradient, Kind, Tunable, Value,
    key::join,
    ramp::mend,
    tunable::group::{children, is_group},
};

/// Forces every number into its range, and returns the keys it changed.
///
/// NaN and the infinities go to the default. A [`Curve`] or a [`Gradient`] is also put in order and
/// thinned to its limit, or goes to the default if too little is left. [`Data`](Kind::Data) is left
/// alone. With nothing to change this is a few comparisons a field and no allocation, so it can run
/// every frame.
pub fn clamp<T: Tunable + Default>(root: &mut T) -> Vec<String> {
    let mut changed = Vec::new();
    if !root.in_range() {
        clamp_group(root, &T::default(), "", &mut changed);
    }
    changed
}

fn clamp_group(
    group: &mut dyn Tunable,
    defaults: &dyn Tunable,
    prefix: &str,
    changed: &mut Vec<String>,
) {
    for (field, default) in children(defaults) {
        let Some(node) = group.field_mut(field.ident) else {
            continue;
        };
        let key = join(prefix, field.name());
        if is_group(node) {
            clamp_group(node, default, &key, changed);
        } else if let Some(value) = clamped(&field.kind(node), node, default)
            && node.set_value(value).is_ok()
        {
            changed.push(key);
        }
    }
}

/// The value that `node` should have instead, if it is out of range.
fn clamped(kind: &Kind, node: &dyn Tunable, default: &dyn Tunable) -> Option<Value> {
    let number = |value: &Value, default: &Value, min: f64, max: f64| match *value {
        Value::Float(number) if number < min && number.is_finite() => Value::Float(min),
        Value::Float(number) if number > max && number.is_finite() => Value::Float(max),
        Value::Float(number) if number.is_finite() => Value::Float(number),
        _ => default.clone(),
    };
    let (old, default) = (node.to_value(), default.to_value());
    let new = match *kind {
        Kind::Number { min, max } => number(&old, &default, min, max),
        Kind::Integer { min, max } => Value::Integer(old.as_integer()?.max(min).min(max)),
        Kind::Vector { min, max, .. } => {
            let parts = old.as_array()?.iter().zip(default.as_array()?);
            Value::Array(
                parts
                    .map(|(part, default)| number(part, default, min, max))
                    .collect(),
            )
        }
        Kind::Curve => mend::<Curve>(&old).unwrap_or(default),
        Kind::Gradient => mend::<Gradient>(&old).unwrap_or(default),
        _ => return None,
    };
    // A u64 too large for TOML reads as the maximum, so it has to be asked directly.
    (new != old || !node.in_range()).then_some(new)
}
