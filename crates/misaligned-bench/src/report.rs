//! A case as a row of a Markdown table, or as a line of JSON.

use serde_json::{Map, json};

use crate::case::{Case, Target};

/// The first two lines of the table.
pub const HEADING: &str = "| Row | Work | Ours | Against | Its cost | Ratio | Target | Met | Notes |\n\
                           |---|---|---|---|---|---|---|---|---|\n";

/// Three significant digits, and no exponent.
fn brief(number: f64) -> String {
    let whole_digits = number.abs().log10().floor() + 1.0;
    let decimals = if number.fract() == 0.0 {
        0.0
    } else {
        (3.0 - whole_digits).clamp(0.0, 5.0)
    };
    format!("{number:.*}", decimals as usize)
}

/// A row of the table.
pub fn line(row: u8, case: &Case) -> String {
    let Case {
        work,
        against,
        unit,
        ..
    } = case;
    let [ours, baseline, ratio] = [case.ours, case.baseline, case.ratio()].map(brief);
    let (ratio, target) = match case.target {
        Target::Faster(least) => (format!("{ratio}× as fast"), format!("{least}× or more")),
        Target::Within(most) => (format!("{ratio}× its cost"), format!("{most}× or less")),
        Target::None => (format!("{ratio}× as fast"), String::new()),
    };
    let met = case
        .met()
        .map_or("", |met| if met { "yes" } else { "**no**" });
    let notes = case
        .notes
        .iter()
        .map(|&(name, value)| format!("{name} {}", brief(value)));
    let notes = notes.collect::<Vec<_>>().join(", ");
    format!(
        "| {row} | {work} | {ours} {unit} | {against} | {baseline} {unit} | {ratio} | {target} | {met} | {notes} |\n"
    )
}

/// A line of JSON.
pub fn json(row: u8, case: &Case, adapter: Option<&str>) -> String {
    let (target, sense) = match case.target {
        Target::Faster(least) => (Some(least), "baseline/ours, at least"),
        Target::Within(most) => (Some(most), "ours/baseline, at most"),
        Target::None => (None, "baseline/ours"),
    };
    let notes: Map<_, _> = case
        .notes
        .iter()
        .map(|&(name, value)| (name.into(), value.into()))
        .collect();
    let line = json!({
        "row": row, "work": case.work, "against": case.against, "unit": case.unit,
        "ours": case.ours, "baseline": case.baseline, "ratio": case.ratio(), "sense": sense,
        "target": target, "met": case.met(), "notes": notes, "adapter": adapter,
    });
    format!("{line}\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missed_target_is_reported_as_missed_in_both_forms() {
        let case =
            Case::new("motes", "a peer", [12.345, 18.0], Target::Faster(2.0)).note("pixels", 900.0);
        assert_eq!(
            line(1, &case),
            "| 1 | motes | 12.3 ms | a peer | 18 ms | 1.46× as fast | 2× or more | **no** | pixels 900 |\n"
        );
        let line: serde_json::Value = json(1, &case, None).parse().unwrap();
        assert_eq!(
            [
                &line["row"],
                &line["baseline"],
                &line["target"],
                &line["met"]
            ],
            [&json!(1), &json!(18.0), &json!(2.0), &json!(false)]
        );
    }
}
