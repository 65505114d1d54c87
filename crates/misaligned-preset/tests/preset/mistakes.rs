//! Presets that do not load, and what they say.

use std::fs;

use misaligned_preset::{Library, MAX_BYTES, Problem, parse};

use crate::scene::{Folder, LIBRARY, Look, Scene};

fn error(text: &str) -> String {
    Folder::with(&[("a.toml", text)]).error("a.toml")
}

#[test]
fn a_misspelt_name_gives_its_line_and_the_nearest_one() {
    for (text, message) in [
        (
            "\u{FEFF}seed = 1\r\n\r\n[look.thought]\r\nviscocity = 0.1",
            "a.toml:4: unknown key `look.thought.viscocity`; did you mean `look.thought.viscosity`?",
        ),
        (
            "\n[camrea]\ndistance = 1",
            "a.toml:2: unknown key `camrea`; did you mean `camera`?",
        ),
        (
            "bsae = 'liquid'",
            "a.toml:1: unknown key `bsae`; did you mean `base`?",
        ),
        (
            "look.fiel = 'x'",
            "a.toml:1: unknown key `look.fiel`; did you mean `look.file`?",
        ),
        (
            "[camera]\nseed = 1",
            "a.toml:2: unknown key `camera.seed`; did you mean `seed`?",
        ),
        (
            "rig = 'drak'",
            "a.toml:1: `rig`: `drak` is not one of bright, dark; did you mean `dark`?",
        ),
        (
            "\nbase = 'liqiud'",
            "a.toml:2: `liqiud` is neither a built-in preset (liquid, night) nor a file; did you mean `liquid`?",
        ),
    ] {
        assert_eq!(error(text), message);
    }
}

#[test]
fn a_bad_value_gives_its_line_and_cause() {
    for (text, message) in [
        ("\ntitle = 3", "a.toml:2: `title`: expected text, found 3"),
        (
            "title = 2024-01-02",
            "a.toml:1: `title`: expected text, found 2024-01-02",
        ),
        (
            "[title]\nx = 1",
            "a.toml:1: `title`: expected text, found { x = 1 }",
        ),
        (
            "[camera]\ndistance = 0",
            "a.toml:2: `camera.distance`: 0 is out of range; expected a number from 0.1 to 500",
        ),
        (
            "camera.distance = inf",
            "a.toml:1: `camera.distance`: inf is not a finite number",
        ),
        (
            "look = 'cold.toml'",
            "a.toml:1: `look` is a table, not a value; its keys are thought",
        ),
        (
            "base = 3",
            "a.toml:1: `base`: expected a built-in name or a path, in quotes, found 3",
        ),
        (
            "look.file = ''",
            "a.toml:1: `file`: expected a path, in quotes, found \"\"",
        ),
        (
            "version = 0",
            "a.toml:1: `version`: expected a whole number from 1, found 0",
        ),
        (
            "seed = 99999999999999999999",
            "a.toml:1: `seed`: 99999999999999999999 is too large for TOML's 64-bit numbers",
        ),
    ] {
        assert_eq!(error(text), message);
    }
}

#[test]
fn a_mistake_inside_data_gives_its_own_line() {
    assert_eq!(
        error("[[layers]]\neffect = 'rain'\nopacity = 1\n[[layers]]\neffect = 'melt'\nopactiy = 1"),
        "a.toml:6: `layers`: unknown field `opactiy`, expected `effect` or `opacity`; did you mean `opacity`?"
    );
}

#[test]
fn the_first_mistake_in_a_table_is_the_one_reported() {
    assert!(error("title = 1\nrig = 1").starts_with("a.toml:1: `title`"));
}

#[test]
fn a_newer_version_is_reported_before_its_unknown_keys() {
    assert_eq!(
        error("novelty = 1\nversion = 2"),
        "a.toml:2: version 2 is newer than this program, which reads version 1"
    );
}

#[test]
fn keys_that_differ_only_in_case_are_refused() {
    assert_eq!(
        error("[camera]\ndistance = 1\n[Camera]\nshift = [0, 0]"),
        "a.toml:3: `camera` and `Camera` differ only in letter case; keep one"
    );
}

#[test]
fn a_half_written_file_is_a_syntax_error_on_its_last_line() {
    assert!(error("seed = 1\n[camera]\nfocus = [1, 2").starts_with("a.toml:3: not valid TOML: "));
}

#[test]
fn what_pasting_leaves_behind_is_named() {
    for (text, advice) in [
        (
            "seed\u{A0}= 2",
            "; retype the invisible character U+00A0 in column 5",
        ),
        (
            "seed = \u{200B}2",
            "; retype the invisible character U+200B in column 8",
        ),
        (
            "rig = “dark”",
            "; write `“` in column 7 as a straight quote",
        ),
        ("```toml\nseed = 2\n```", "; remove the Markdown fence"),
        ("seed = 2 2 # “two”", ""),
    ] {
        let message = error(text);
        assert!(message.ends_with(advice), "{message}");
        assert_eq!(message.contains(';'), !advice.is_empty(), "{message}");
    }
}

#[test]
fn endless_nesting_is_refused() {
    for text in [
        format!("route = {}", "[".repeat(100_000)),
        "a.".repeat(100_000) + "a = 1",
    ] {
        assert!(error(&text).contains("not valid TOML"));
    }
}

#[test]
fn a_cycle_is_named_whatever_paths_close_it() {
    let folder = Folder::with(&[
        ("a.toml", "base = 'b.toml'"),
        ("b.toml", "base = 'sub/c.toml'"),
        ("sub/c.toml", "\nbase = '../b.toml'"),
    ]);
    assert_eq!(
        folder.error("a.toml"),
        "sub/c.toml:2: `base` forms a cycle: b.toml -> sub/c.toml -> b.toml"
    );
    assert_eq!(
        error("base = './a.toml'"),
        "a.toml:1: `base` forms a cycle: a.toml -> a.toml"
    );
}

#[test]
fn a_mistake_in_a_base_or_an_included_file_names_that_file() {
    let folder = Folder::with(&[
        ("based.toml", "base = 'bad.toml'"),
        ("including.toml", "look.file = 'bad.toml'"),
        ("bad.toml", "\n\nversion = 9"),
        ("missing.toml", "[look]\nfile = 'gone.toml'"),
    ]);
    assert!(
        folder
            .error("based.toml")
            .starts_with("bad.toml:3: version 9")
    );
    assert!(
        folder
            .error("including.toml")
            .starts_with("bad.toml:3: version 9")
    );
    assert!(
        folder
            .error("missing.toml")
            .starts_with("missing.toml:2: cannot read `gone.toml`: ")
    );
}

#[test]
fn only_a_preset_file_may_refer_to_other_files() {
    assert_eq!(
        parse::<Look>("base = 'liquid'", "cold.toml")
            .unwrap_err()
            .to_string(),
        "cold.toml:1: `base` is not allowed here: this document must be self-contained"
    );
    let folder = Folder::with(&[
        ("a.toml", "look.file = 'b.toml'"),
        ("b.toml", "file = 'b.toml'"),
    ]);
    assert!(
        folder
            .error("a.toml")
            .starts_with("b.toml:1: `file` is not allowed here")
    );
    let library = Library {
        built_ins: &[("cold", "look.file = 'cold.toml'")],
        ..LIBRARY
    };
    let message = library.load::<Scene>("cold").unwrap_err().to_string();
    assert!(message.starts_with("built-in `cold`:1: `file` is not allowed here"));
}

#[test]
fn an_unknown_source_lists_the_built_ins() {
    assert_eq!(
        LIBRARY.load::<Scene>("nihgt").unwrap_err().to_string(),
        "`nihgt` is neither a built-in preset (liquid, night) nor a file; did you mean `night`?"
    );
}

#[test]
fn a_folder_is_unreadable_rather_than_unknown() {
    let error = Folder::with(&[("sub/a.toml", "")]).load("sub").unwrap_err();
    assert!(
        matches!(*error.problem, Problem::Unreadable { .. }),
        "{error}"
    );
}

#[test]
fn other_encodings_are_refused_at_the_first_bad_byte() {
    let folder = Folder::with(&[]);
    fs::write(folder.path("a.toml"), b"seed = 1\ntitle = '\xE9t\xE9'").unwrap();
    assert_eq!(
        folder.error("a.toml"),
        "a.toml:2: not UTF-8 text; save the file as UTF-8"
    );
}

#[test]
fn an_oversized_preset_is_refused_by_naming_the_limit() {
    let text = " ".repeat(MAX_BYTES + 1);
    assert_eq!(
        error(&text),
        "a.toml: larger than the limit for a preset, 8 MiB"
    );
    assert!(matches!(
        *parse::<Scene>(&text, "a").unwrap_err().problem,
        Problem::TooLarge
    ));
}

#[test]
#[cfg(unix)] // Elsewhere the file may not be sparse.
fn a_huge_file_is_refused_without_being_read() {
    let folder = Folder::with(&[]);
    fs::File::create(folder.path("a.toml"))
        .unwrap()
        .set_len(1 << 36)
        .unwrap();
    assert!(folder.error("a.toml").ends_with("8 MiB"));
}

#[test]
fn a_message_quotes_only_a_short_printable_excerpt() {
    let message = error(&format!("rig = \"\\u001b[2J\\n{}\"", "x".repeat(10_000)));
    assert!(
        message.starts_with("a.toml:1: `rig`: `\\u{1b}[2J\\nxxx"),
        "{message}"
    );
    assert!(message.len() < 250);
}
