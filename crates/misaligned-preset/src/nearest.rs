//! Comparing names, and quoting them in messages.

/// Longer input is cut short in messages, and is no misspelling of anything.
const LONGEST: usize = 120;
/// The share of letters that a misspelling leaves intact, at least.
const INTACT: f64 = 0.5;
/// The Jaro-Winkler score above which a shortened or lengthened name still counts.
const SAME_STEM: f64 = 0.8;

/// The candidate that `name` is most likely a misspelling of, ignoring letter case.
///
/// `None` when no candidate resembles it. A tie goes to the earlier one.
///
/// ```
/// use misaligned_preset::nearest;
///
/// assert_eq!(nearest("Liqiud", ["dust", "liquid"]), Some("liquid"));
/// assert_eq!(nearest("zebra", ["dust", "liquid"]), None);
/// ```
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if name.chars().nth(LONGEST).is_some() {
        return None;
    }
    let name = name.to_lowercase();
    let scored = candidates.into_iter().filter_map(|candidate| {
        let lower = candidate.to_lowercase();
        let intact = strsim::normalized_damerau_levenshtein(&name, &lower);
        let stem = strsim::jaro_winkler(&name, &lower);
        (intact >= INTACT || stem >= SAME_STEM).then_some((intact + stem, candidate))
    });
    let best = scored.min_by(|a, b| b.0.total_cmp(&a.0));
    best.map(|(_, candidate)| candidate)
}

/// Whether two names differ in letter case at most.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    let a = a.chars().flat_map(char::to_lowercase);
    a.eq(b.chars().flat_map(char::to_lowercase))
}

/// The end of a message that offers a name, or nothing.
pub(crate) fn hint(nearest: Option<&str>) -> String {
    nearest.map_or_else(String::new, |name| format!("; did you mean `{name}`?"))
}

/// `text` with its control characters escaped, so that it is one line and safe for a terminal.
pub(crate) fn printable(text: &str) -> String {
    let mut line = String::new();
    for letter in text.chars() {
        if letter.is_control() {
            line.extend(letter.escape_default());
        } else {
            line.push(letter);
        }
    }
    line
}

/// The start of someone's input, fit to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => printable(&text[..cut]) + "…",
        None => printable(text),
    }
}
