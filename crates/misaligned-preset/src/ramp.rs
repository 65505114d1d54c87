//! What curves and gradients share: a short list of knots, in order along 0 to 1.

use serde::{Deserialize, de::DeserializeOwned};

use crate::{Kind, Value, ValueError, kind::quote};

/// The rules of one kind of list.
pub(crate) trait Ramp {
    type Knot: Copy + PartialEq + DeserializeOwned;
    /// What messages call a knot.
    const NOUN: &str;
    /// The fewest knots and the most.
    const COUNT: [usize; 2];
    /// Whether two knots may share a place.
    const ALLOWS_STEPS: bool;

    fn place(knot: Self::Knot) -> f32;

    /// The knot with its numbers forced into range, unless one is not finite.
    fn confined(knot: Self::Knot) -> Option<Self::Knot>;

    fn write(knot: Self::Knot) -> Value;
}

/// Makes a list of knots a tunable of the [`Kind`] that has its name.
macro_rules! tunable {
    ($name:ident) => {
        impl $crate::Tunable for $name {
            fn kind(&self) -> $crate::Kind {
                $crate::Kind::$name
            }

            fn to_value(&self) -> $crate::Value {
                $crate::ramp::write::<Self>(&self.0)
            }

            fn set_value(&mut self, value: $crate::Value) -> Result<(), String> {
                $crate::tunable::data::from_value(self, value)
            }

            fn in_range(&self) -> bool {
                $crate::ramp::fault::<Self>(&self.0).is_none()
            }
        }
    };
}
pub(crate) use tunable;

/// Where a place lies among the knots.
pub(crate) enum Span<Knot> {
    /// At or beyond this end.
    At(Knot),
    /// This share of the way from the knot of this index to the next.
    Between(usize, f32),
}

/// A broken rule, with the index of the knot that breaks it.
pub(crate) enum Fault {
    Count,
    Range(usize),
    Order(usize),
}

pub(crate) fn locate<R: Ramp>(knots: &[R::Knot], x: f32) -> Option<Span<R::Knot>> {
    let passed = knots.iter().take_while(|knot| R::place(**knot) <= x);
    let Some(index) = passed.count().checked_sub(1) else {
        return knots.first().copied().map(Span::At);
    };
    let from = R::place(knots[index]);
    Some(match knots.get(index + 1) {
        Some(next) => Span::Between(index, (x - from) / (R::place(*next) - from)),
        None => Span::At(knots[index]),
    })
}

pub(crate) fn write<R: Ramp>(knots: &[R::Knot]) -> Value {
    Value::Array(knots.iter().copied().map(R::write).collect())
}

pub(crate) fn fault<R: Ramp>(knots: &[R::Knot]) -> Option<Fault> {
    let [fewest, most] = R::COUNT;
    if !(fewest..=most).contains(&knots.len()) {
        return Some(Fault::Count);
    }
    let mut before = f32::NEG_INFINITY;
    for (index, &knot) in knots.iter().enumerate() {
        let place = R::place(knot);
        if R::confined(knot) != Some(knot) {
            return Some(Fault::Range(index));
        }
        if place < before || (place == before && !R::ALLOWS_STEPS) {
            return Some(Fault::Order(index));
        }
        before = place;
    }
    None
}

/// Checks a value for a key of this `kind`, and returns it in its plain form.
pub(crate) fn admit<R: Ramp>(kind: &Kind, items: &[Value]) -> Result<Value, ValueError> {
    let name = |index: usize| format!("{} {}, {}", R::NOUN, index + 1, quote(&items[index]));
    let wrong_type = |found| ValueError::WrongType {
        expected: kind.clone(),
        found,
    };
    let knots = items.iter().enumerate().map(|(index, item)| {
        R::Knot::deserialize(item.clone())
            .map_err(|_| wrong_type(format!("{} as {} {}", quote(item), R::NOUN, index + 1)))
    });
    let knots = knots.collect::<Result<Vec<_>, _>>()?;
    Err(match fault::<R>(&knots) {
        None => return Ok(write::<R>(&knots)),
        Some(Fault::Count) => {
            let plural = if knots.len() == 1 { "" } else { "s" };
            wrong_type(format!("{} {}{plural}", knots.len(), R::NOUN))
        }
        Some(Fault::Range(index)) => ValueError::OutOfRange {
            expected: kind.clone(),
            found: format!("{},", name(index)),
        },
        Some(Fault::Order(index)) => ValueError::Refused(format!(
            "{}, must lie {} {}",
            name(index),
            if R::ALLOWS_STEPS {
                "at or after"
            } else {
                "after"
            },
            name(index - 1)
        )),
    })
}

/// The nearest list that keeps the rules, unless a number is not finite or too few knots remain.
pub(crate) fn mend<R: Ramp>(value: &Value) -> Option<Value> {
    let knots = Vec::<R::Knot>::deserialize(value.clone()).ok()?;
    let mut knots: Vec<_> = knots.into_iter().map(R::confined).collect::<Option<_>>()?;
    // Adding zero turns -0 into 0, which must not be sorted apart.
    knots.sort_by(|a, b| (R::place(*a) + 0.0).total_cmp(&(R::place(*b) + 0.0)));
    if !R::ALLOWS_STEPS {
        knots.dedup_by_key(|knot| R::place(*knot));
    }
    let [fewest, most] = R::COUNT;
    if knots.len() > most {
        let evenly = (0..most).map(|index| knots[index * (knots.len() - 1) / (most - 1)]);
        knots = evenly.collect();
    }
    (knots.len() >= fewest).then(|| write::<R>(&knots))
}
