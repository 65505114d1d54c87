//! Messages for misspelt numbers and paths, shared by preset files and the command line.

use crate::nearest::excerpt;

/// Parses a number from a command line.
///
/// # Errors
///
/// If `text` is no number. The message corrects a decimal comma.
pub fn parse_number(text: &str) -> Result<f64, String> {
    let text = text.trim();
    text.parse().map_err(|_| {
        let advice = advise_on_number(text).unwrap_or_default();
        format!("`{}` is not a number{advice}", excerpt(text))
    })
}

/// Advice for the number or the backslash at byte `offset` of `line`.
pub(crate) fn advise_on_value(line: &str, offset: usize) -> Option<String> {
    let (before, after) = line.split_at_checked(offset)?;
    let word_before = before.trim_end_matches(|character: char| character.is_ascii_hexdigit());
    let is_escape = ["\\", "\\u", "\\U", "\\x"]
        .iter()
        .any(|prefix| word_before.ends_with(prefix));
    if is_escape {
        return Some(
            "; in double quotes a backslash starts an escape, so write paths with `/`".into(),
        );
    }
    // Inside a list or an inline table, a comma is a separator.
    let is_in_list = !before.contains('=') || before.contains(['[', '{']);
    let is_numeric = |character: char| {
        character.is_ascii_digit() || "+-.".contains(character) || (character == ',' && !is_in_list)
    };
    let start = before.trim_end_matches(is_numeric).len();
    let end = line.len() - after.trim_start_matches(is_numeric).len();
    advise_on_number(&line[start..end])
}

/// The TOML spelling of `0,2`, `.2` or `2.`, as the end of a message.
fn advise_on_number(text: &str) -> Option<String> {
    let with_point = text.replace(',', ".");
    let number: f64 = with_point.parse().ok()?;
    let (whole, fraction) = with_point.split_once('.')?;
    if text.contains(',') && !fraction.is_empty() {
        Some(format!(
            "; numbers have a decimal point and no thousands separator, as in `{number:?}`"
        ))
    } else if text.contains('.')
        && (fraction.is_empty() || whole.trim_matches(['+', '-']).is_empty())
    {
        Some(format!(
            "; a decimal point needs a digit on each side, as in `{number:?}`"
        ))
    } else {
        None
    }
}
