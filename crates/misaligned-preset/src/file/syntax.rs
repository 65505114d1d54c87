//! Explaining text that is not TOML.

use super::{PresetError, Problem, source::Source};
use crate::{
    advice::advise_on_value,
    text::lines::{line_start, next_line},
};

/// The parser's error on its line, with advice for common causes.
pub(super) fn syntax_error(source: &Source, error: &toml::de::Error) -> PresetError {
    let (text, message) = (&source.text, error.message());
    let Some(span) = error.span() else {
        return Problem::Syntax(message.to_owned()).at(&source.origin, None);
    };
    let at = text.floor_char_boundary(span.start);
    let start = line_start(text, at);
    let line = &text[start..next_line(text, at)];
    let advice = advice(line)
        .or_else(|| advise_on_value(line, at - start))
        .unwrap_or_default();
    source.error(span.start, Problem::Syntax(format!("{message}{advice}")))
}

/// Names what a web page, a chat or a word processor has left on a line, before any comment.
fn advice(line: &str) -> Option<String> {
    if line.starts_with("```") {
        return Some("; remove the Markdown fence".to_owned());
    }
    let letters = line.chars().take_while(|letter| *letter != '#');
    letters.zip(1..).find_map(|(letter, column)| {
        let is_invisible = matches!(letter, '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}')
            || (letter.is_whitespace() && !letter.is_ascii());
        if is_invisible {
            let code = u32::from(letter);
            return Some(format!(
                "; retype the invisible character U+{code:04X} in column {column}"
            ));
        }
        let is_curly = ('‘'..='„').contains(&letter);
        is_curly.then(|| format!("; write `{letter}` in column {column} as a straight quote"))
    })
}
