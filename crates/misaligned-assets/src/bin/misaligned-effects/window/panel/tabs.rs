//! Sorts the tunables of a preset into tabs and groups.

use bevy_egui::egui::{self, Ui};
use misaligned_preset::{Descriptor, describe};

use super::{Lab, layers, tunables};
use crate::{
    preset::{Layout, Preset},
    window::action::Action,
};

/// Each tab, and the groups in it with their headings. The last takes any that are not named.
const TABS: [(&str, &[(&str, &str)]); 5] = [
    (
        "Liquid",
        &[
            ("thought", "Readouts"),
            ("look.thought", "Look"),
            ("look.thought.sheet", "Sheet"),
        ],
    ),
    (
        "Dust",
        &[("exposure", "Readouts"), ("look.exposure", "Look")],
    ),
    (
        "Screen",
        &[
            ("terminal", "Screen"),
            ("terminal.mood", "Mood"),
            ("terminal.ambient", "When left alone"),
            ("look.screen", "Glass"),
        ],
    ),
    (
        "Levels",
        &[("look.lod", "Swaps and budgets"), ("look", "Easing")],
    ),
    (
        "Stage",
        &[("", "Scene"), ("stage", "Light"), ("camera", "Camera")],
    ),
];

/// Keys that have an editor of their own.
const ELSEWHERE: [&str; 4] = [
    "phases",
    "thought.route",
    "terminal.params",
    "terminal.layers",
];

struct Group {
    key: String,
    heading: String,
    tab: usize,
    members: Vec<Descriptor>,
}

pub struct Tabs {
    groups: Vec<Group>,
    open: usize,
    search: String,
    /// The layout that the open tab was last picked for.
    layout: Option<Layout>,
}

impl Default for Tabs {
    fn default() -> Self {
        let named = (0..)
            .zip(TABS)
            .flat_map(|(tab, (_, groups))| groups.iter().map(move |group| (tab, group)));
        let group = |tab, key: &str, heading: &str| Group {
            key: key.into(),
            heading: heading.into(),
            tab,
            members: Vec::new(),
        };
        let mut groups: Vec<Group> = named
            .map(|(tab, (key, heading))| group(tab, key, heading))
            .collect();
        for tunable in describe::<Preset>()
            .into_iter()
            .filter(|tunable| !ELSEWHERE.contains(&tunable.key.as_str()))
        {
            let key = tunable.key.rsplit_once('.').map_or("", |(group, _)| group);
            let index = groups
                .iter()
                .position(|group| group.key == key)
                .unwrap_or_else(|| {
                    groups.push(group(TABS.len() - 1, key, key));
                    groups.len() - 1
                });
            groups[index].members.push(tunable);
        }
        Self {
            groups,
            open: 0,
            search: String::new(),
            layout: None,
        }
    }
}

impl Tabs {
    pub fn show(&mut self, ui: &mut Ui, lab: &mut Lab) {
        if self.layout.replace(lab.scene.layout) != Some(lab.scene.layout)
            && lab.scene.layout == Layout::Desk
        {
            self.open = TABS
                .iter()
                .position(|tab| tab.0 == "Screen")
                .unwrap_or_default();
        }
        let mut chosen = None;
        ui.horizontal(|ui| {
            for (index, (name, _)) in TABS.iter().enumerate() {
                if ui
                    .selectable_label(self.open == index && self.search.is_empty(), *name)
                    .clicked()
                {
                    chosen = Some(index);
                }
            }
            ui.add(egui::TextEdit::singleline(&mut self.search).hint_text("Find"));
        });
        let (base, search) = (
            lab.desk.draft.base().clone(),
            self.search.trim().to_lowercase(),
        );
        let matches = |tunable: &&Descriptor| {
            format!("{} {}", tunable.key.replace('_', " "), tunable.help)
                .to_lowercase()
                .contains(&search)
        };
        let mut preset = lab.desk.draft.value().clone();
        let effect = preset.terminal.effect.clone();

        egui::ScrollArea::vertical()
            .id_salt(self.open)
            .auto_shrink(false)
            .show(ui, |ui| {
                for group in self
                    .groups
                    .iter()
                    .filter(|group| group.tab == self.open || !search.is_empty())
                {
                    let members: Vec<&Descriptor> = group.members.iter().filter(matches).collect();
                    if members.is_empty() {
                        continue;
                    }
                    let heading = if search.is_empty() {
                        group.heading.clone()
                    } else {
                        format!("{}: {}", TABS[group.tab].0, group.heading)
                    };
                    egui::CollapsingHeader::new(heading)
                        .id_salt(&group.key)
                        .default_open(true)
                        .show_unindented(ui, |ui| {
                            for tunable in members {
                                tunables::row_of(ui, &mut preset, &base, tunable);
                                if tunable.key == "terminal.effect" {
                                    layers::parameters(ui, &effect, &mut preset.terminal.params);
                                }
                            }
                            if group.key.is_empty()
                                && !preset.phases.is_empty()
                                && ui.button("Forget the phases of the picture").clicked()
                            {
                                preset.phases.clear();
                            }
                            if group.key == "thought" && search.is_empty() {
                                ui.horizontal(|ui| {
                                    lab.toggle(
                                        ui,
                                        lab.view.shows_route,
                                        "Edit the route",
                                        "Handles on the stage",
                                        Action::ShowRoute,
                                    );
                                    if preset.thought.route != base.thought.route
                                        && ui.button("Reset it").clicked()
                                    {
                                        preset.thought.route = base.thought.route.clone();
                                    }
                                });
                            }
                        });
                    if group.key == "terminal" {
                        egui::CollapsingHeader::new("Layers, from the top down")
                            .default_open(true)
                            .show_unindented(ui, |ui| {
                                layers::stack(ui, &mut preset.terminal.layers, 1)
                            });
                    }
                }
            });
        lab.desk.edit(|edited| *edited = preset);
        // Only now, so that a number that was being typed has been taken.
        if let Some(index) = chosen {
            (self.open, self.search) = (index, String::new());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_is_in_a_named_group_or_has_its_own_editor() {
        let groups = Tabs::default().groups;
        assert_eq!(
            groups.len(),
            TABS.iter().map(|tab| tab.1.len()).sum::<usize>()
        );
        let shown: usize = groups.iter().map(|group| group.members.len()).sum();
        assert_eq!(shown + ELSEWHERE.len(), describe::<Preset>().len());
    }
}
