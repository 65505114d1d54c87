//! Lines, comments and commas in TOML text.

/// Where the line that holds `offset` begins.
pub(crate) fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |end| end + 1)
}

/// Where the line after the one that holds `offset` begins.
pub(crate) fn next_line(text: &str, offset: usize) -> usize {
    text[offset..]
        .find('\n')
        .map_or(text.len(), |end| offset + end + 1)
}

/// The blanks that the line of `offset` begins with.
pub(super) fn indent_at(text: &str, offset: usize) -> &str {
    let line = &text[line_start(text, offset)..];
    &line[..line.len() - skip_blanks(line).len()]
}

/// Whether only blanks come before `offset` on its line.
pub(super) fn begins_line(text: &str, offset: usize) -> bool {
    skip_blanks(&text[line_start(text, offset)..offset]).is_empty()
}

/// The line before the one that begins at `start`, with its line end.
pub(super) fn line_before(text: &str, start: usize) -> Option<&str> {
    Some(&text[line_start(text, start.checked_sub(1)?)..start])
}

pub(super) fn skip_blanks(text: &str) -> &str {
    text.trim_start_matches([' ', '\t'])
}

/// The comma that follows the value that ends at `offset`, if one does.
pub(super) fn comma_after(text: &str, offset: usize) -> Option<usize> {
    let mut rest = text[offset..].trim_start();
    while rest.starts_with('#') {
        rest = rest[next_line(rest, 0)..].trim_start();
    }
    rest.starts_with(',').then(|| text.len() - rest.len())
}

/// The comments in `piece`, each followed by a line end and `indent`.
pub(super) fn comments_as_lines(piece: &str, indent: &str) -> String {
    let (mut rest, mut lines) = (piece, String::new());
    while let Some(at) = rest.find(['#', '"', '\'']) {
        rest = &rest[at..];
        if rest.starts_with('#') {
            let (comment, after) = rest.split_at(next_line(rest, 0));
            lines.extend([comment.trim_end(), "\n", indent]);
            rest = after;
        } else {
            rest = skip_string(rest);
        }
    }
    lines
}

/// What follows the string that `text` begins with.
fn skip_string(text: &str) -> &str {
    let quote = if text.starts_with('"') { '"' } else { '\'' };
    let is_long = text.bytes().take(3).eq([quote as u8; 3]);
    let (fence, mut rest) = text.split_at(if is_long { 3 } else { 1 });
    while !rest.is_empty() && !rest.starts_with(fence) {
        let mut letters = rest.chars();
        if letters.next() == Some('\\') && quote == '"' {
            letters.next();
        }
        rest = letters.as_str();
    }
    // A long string may end in quotes of its own.
    rest.trim_start_matches(quote)
}
