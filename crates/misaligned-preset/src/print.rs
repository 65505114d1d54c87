//! Writing tunables out: as a preset, and as a reference page.

use crate::{
    Kind, MAX_BYTES, PresetError, Problem, Tunable, VERSION, Value,
    key::join,
    tunable::group::{Field, children, is_group},
};

/// Comments and lists wrap at this column.
const WIDTH: usize = 100;

/// The whole value as a preset that needs no base, and reloads to an equal value.
///
/// `version` comes first, then the tables in declaration order. Each key has its help, range and
/// unit in a comment above it. Use [`try_to_toml`] if `T` has text or lists of unbounded length.
pub fn to_toml<T: Tunable>(root: &T) -> String {
    let mut out = format!("version = {VERSION}\n");
    each_table(root, "", "", &mut |key, help, leaves| {
        if !key.is_empty() {
            out += &format!("\n{}[{key}]\n", comment(help));
        }
        for (index, &(field, value)) in leaves.iter().enumerate() {
            if index > 0 || key.is_empty() {
                out.push('\n');
            }
            out += &comment(&key_note(field, value));
            out += &format!("{} = {}\n", field.name(), lay_out(&value.to_value()));
        }
    });
    out
}

/// As [`to_toml`], for text that will be read back. `origin` names the preset in the error.
///
/// # Errors
///
/// If the text would be longer than [`MAX_BYTES`].
pub fn try_to_toml<T: Tunable>(root: &T, origin: &str) -> Result<String, PresetError> {
    let text = to_toml(root);
    if text.len() > MAX_BYTES {
        return Err(Problem::TooLargeToPrint(text.len()).at(origin, None));
    }
    Ok(text)
}

/// A Markdown table for each group of `T`: key, default, range, unit and help.
///
/// Groups have second-level headings; the top-level keys come first, with none.
pub fn reference<T: Tunable + Default>() -> String {
    let mut blocks = Vec::new();
    each_table(&T::default(), "", "", &mut |key, help, leaves| {
        if !key.is_empty() {
            blocks.push(format!("## `{key}`\n"));
        }
        if !help.is_empty() {
            blocks.push(format!("{help}\n"));
        }
        if !leaves.is_empty() {
            let rows: String = leaves
                .iter()
                .map(|&(field, value)| row(key, field, value))
                .collect();
            blocks.push(format!(
                "| Key | Default | Range | Unit | Help |\n|---|---|---|---|---|\n{rows}"
            ));
        }
    });
    blocks.join("\n")
}

type Leaf<'a> = (&'static Field, &'a dyn Tunable);

/// Visits a group with its key, help and leaves, and then each group inside it.
fn each_table(
    group: &dyn Tunable,
    key: &str,
    help: &str,
    visit: &mut dyn FnMut(&str, &str, &[Leaf]),
) {
    let (groups, leaves): (Vec<_>, Vec<_>) =
        children(group).partition(|(_, value)| is_group(*value));
    visit(key, help, &leaves);
    for (field, group) in groups {
        each_table(group, &join(key, field.name()), &field.help(), visit);
    }
}

/// The range as a short phrase, where the kind has one worth stating.
fn range(kind: &Kind) -> Option<String> {
    let phrase = kind.to_string();
    match kind {
        Kind::Text | Kind::Data => None,
        _ => Some(phrase.trim_start_matches("a number from ").to_owned()),
    }
}

fn key_note(field: &Field, value: &dyn Tunable) -> String {
    match range(&field.kind(value)) {
        Some(range) => {
            let limits = format!("{range} {}", field.unit);
            format!("{} ({})", field.help(), limits.trim_end())
        }
        None => field.help(),
    }
}

/// `text` as wrapped comment lines, or nothing if it is empty.
fn comment(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < WIDTH => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(format!("# {word}")),
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

/// An inline value, with a long list broken into an item a line.
pub(crate) fn lay_out(value: &Value) -> String {
    let inline = value.to_string();
    match value {
        Value::Array(items) if inline.len() > WIDTH => {
            let lines: String = items.iter().map(|item| format!("    {item},\n")).collect();
            format!("[\n{lines}]")
        }
        _ => inline,
    }
}

fn row(table: &str, field: &Field, value: &dyn Tunable) -> String {
    let cells = [
        code(&join(table, field.name())),
        code(&value.to_value().to_string()),
        range(&field.kind(value)).unwrap_or_default(),
        field.unit.to_owned(),
        field.help(),
    ];
    let cells = cells.map(|cell| cell.replace('|', "\\|").replace('\n', "\\n"));
    format!("| {} |\n", cells.join(" | "))
}

/// A Markdown code span, whatever backticks `text` holds. TOML values never begin or end with one.
fn code(text: &str) -> String {
    let longest_run = text.split(|letter| letter != '`').map(str::len).max();
    let fence = "`".repeat(longest_run.unwrap_or(0) + 1);
    format!("{fence}{text}{fence}")
}
