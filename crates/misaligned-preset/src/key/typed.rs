//! Values as people type them on a command line.

use crate::{Kind, Value, ValueError, advice::advise_on_value, parse_number};

/// Reads `text` as a value of `kind`. Text that is no such value comes back as a string, for the
/// type check to refuse.
pub(super) fn read(kind: &Kind, text: &str) -> Result<Value, ValueError> {
    let word = text.trim();
    Ok(match kind {
        Kind::Text => text.into(),
        Kind::Number { .. } | Kind::Integer { .. } if word.contains(',') => {
            parse_number(word).map_err(ValueError::Refused)?.into()
        }
        Kind::Number { .. } | Kind::Integer { .. } => number(word),
        Kind::Vector { .. } => {
            let list = unwrap(word, '[', ']').unwrap_or(word).trim_end();
            Value::Array(
                list.split_terminator(',')
                    .map(|part| number(part.trim()))
                    .collect(),
            )
        }
        Kind::Flag => word
            .to_lowercase()
            .parse()
            .map_or_else(|_| word.into(), Value::Boolean),
        Kind::Colour | Kind::Choice(_) => {
            let quoted = unwrap(word, '"', '"').or(unwrap(word, '\'', '\''));
            quoted.unwrap_or(word).into()
        }
        Kind::Curve | Kind::Gradient | Kind::Data => match word.parse::<Value>() {
            Ok(value) => value,
            Err(error) if word.starts_with(['[', '{', '"', '\'']) => {
                let advice = error
                    .span()
                    .and_then(|span| advise_on_value(word, span.start));
                return Err(ValueError::Refused(format!(
                    "not a TOML value: {}{}",
                    error.message(),
                    advice.unwrap_or_default()
                )));
            }
            Err(_) => word.into(),
        },
    })
}

/// Takes Rust's spellings (`.5`, `007`) as well as TOML's (`1_000`, `0xFF`).
fn number(word: &str) -> Value {
    word.parse()
        .map(Value::Integer)
        .or_else(|_| word.parse().map(Value::Float))
        .or_else(|_| word.parse::<Value>())
        .unwrap_or_else(|_| word.into())
}

fn unwrap(word: &str, open: char, close: char) -> Option<&str> {
    word.strip_prefix(open)?.strip_suffix(close)
}
