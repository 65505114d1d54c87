//! The registry and the keys as text.

use misaligned_terminal::{EffectId, player::KEYS};

/// The catalog's ids, one to a line.
pub fn ids() -> String {
    EffectId::catalog()
        .map(|effect| format!("{effect}\n"))
        .collect()
}

/// Every effect and block, with its kind and summary.
pub fn table() -> String {
    let row = |effect: EffectId| {
        format!(
            "{effect:14} {:10}  {}\n",
            effect.kind(),
            effect.info().summary
        )
    };
    let blocks: String = EffectId::blocks().map(row).collect();
    EffectId::catalog().map(row).collect::<String>() + "\nBlocks for stacks:\n" + &blocks
}

/// One effect and its parameters or stages.
pub fn effect(effect: &EffectId) -> String {
    let mut text = format!("{effect} ({}): {}\n", effect.kind(), effect.info().summary);
    for stage in effect
        .info()
        .timeline()
        .iter()
        .flat_map(|timeline| &timeline.stages)
    {
        text += &format!("  {:14} {} s\n", stage.name, stage.duration);
    }
    for parameter in effect.info().parameters() {
        let limits = format!("{} {}", parameter.kind, parameter.unit);
        text += &format!(
            "\n  {} = {}  ({})\n",
            parameter.key,
            parameter.default,
            limits.trim_end()
        );
        text += &format!("      {}\n", parameter.help);
    }
    text
}

/// The player's keys.
pub fn keys() -> String {
    let rows = KEYS.map(|(keys, action)| format!("  {keys:9} {action}"));
    format!("Keys:\n{}", rows.join("\n"))
}
