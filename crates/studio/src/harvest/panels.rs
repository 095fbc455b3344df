//! The settings beside the map, and the charts beneath it.

use std::path::Path;

use egui::{Panel, Ui, vec2};
use formicary_harvest::world::{Policy, Scenario};
use formicary_lab::harvest::{Input, Session};
use formicary_scene::{Anchor, Role, Scene, Shape};

use super::Harvest;
use crate::canvas::Figure;
use crate::shell::{Desk, colour, widgets};

const KEY: [(&str, Role); 6] = [
    ("harvester", Role::Agent),
    ("supply or load", Role::Resource),
    ("depot", Role::Start),
    ("trail", Role::Trail),
    ("ambush", Role::Danger),
    ("unexplored", Role::Unexplored),
];

impl Harvest {
    pub(super) fn settings(&mut self, ui: &mut Ui, desk: &mut Desk<Self>) {
        widgets::section(ui, "Ground");
        self.choose_input(ui, desk);
        widgets::blocks_field(ui, &mut self.blocks);

        widgets::section(ui, "Policies");
        let named = || Policy::ALL.iter().map(|&policy| (policy.name(), policy));
        let mut changed = widgets::choice(ui, "Policy", &mut self.policy, named());
        let rivals = named().map(|(name, policy)| (name, Some(policy)));
        changed |= widgets::choice(
            ui,
            "Side by side",
            &mut self.rival,
            [("none", None)].into_iter().chain(rivals),
        );

        widgets::section(ui, "Placed by the seed");
        let Scenario { scatter, depots, supplies, harvesters, ambushes, .. } =
            &mut self.input.scenario;
        for (name, count, range, listed) in [
            ("Harvesters", &mut scatter.harvesters, 1..=10_000, harvesters.len()),
            ("Depots", &mut scatter.depots, 1..=100, depots.len()),
            ("Supplies", &mut scatter.supplies, 1..=1000, supplies.len()),
            ("Loads in each", &mut scatter.loads, 1..=100_000, supplies.len()),
            ("Ambushes", &mut scatter.ambushes, 0..=100, ambushes.len()),
        ] {
            changed |= listed == 0 && widgets::number(ui, name, count, range);
        }
        if let Some(lattice) = self.input.lattice_mut() {
            let most = lattice.columns * lattice.rows / 2;
            changed |= widgets::number(ui, "Obstacles", &mut lattice.obstacles, 0..=most);
        }
        if changed {
            desk.dismiss();
            self.restart(desk);
        }

        widgets::section(ui, "Your changes");
        widgets::aside(
            ui,
            "What you add happens again at the same tick after a restart, and to both policies.",
        );
        ui.horizontal(|ui| {
            if ui.button("Save scenario…").clicked() {
                self.save(desk);
            }
            if ui.add_enabled(self.is_edited, egui::Button::new("Revert")).clicked() {
                let named = self.named.clone();
                self.switch(desk, || Ok(named));
            }
        });

        widgets::section(ui, "Key");
        egui::Grid::new("key").min_row_height(16.0).spacing([24.0, 0.0]).show(ui, |ui| {
            for pair in KEY.chunks(2) {
                pair.iter().for_each(|&(name, role)| {
                    drop(ui.horizontal(|ui| widgets::key(ui, role, name)))
                });
                ui.end_row();
            }
        });
    }

    fn choose_input(&mut self, ui: &mut Ui, desk: &mut Desk<Self>) {
        let mut name = self.input.name.clone();
        let mut options = vec![("Valley".to_owned(), Input::EXAMPLE.to_owned())];
        options
            .extend(Input::paper_names().map(|name| (format!("Paper: {name}"), name.to_owned())));
        if options.iter().all(|(_, built_in)| *built_in != name) {
            options.push((widgets::file_name(Path::new(&name)), name.clone()));
        }
        if widgets::choice(ui, "Map", &mut name, options) {
            self.switch(desk, move || {
                Ok(Input::built_in(&name).expect("the other options are built in"))
            });
        }
    }
}

/// Beside one map, or beneath two.
pub fn charts(ui: &mut Ui, session: &Session) {
    let draw = |ui: &mut Ui, [chart, pool]: [egui::Vec2; 2]| {
        ui.add(Figure::new(&session.deliveries().scene_of_size(chart.x, chart.y)));
        ui.add(Figure::new(&meme_pool(session, pool.x, pool.y))).on_hover_text(
            "Each trip draws its behaviour from a pool of memes, which evolves. A dot is one meme's \
             value for one gene, between the least and the most that the gene allows.",
        );
    };
    let (room, frame) =
        (ui.available_size(), egui::Frame::new().fill(colour(ui, Role::Panel)).inner_margin(4));
    if session.worlds().len() == 1 {
        let panel = Panel::right("charts").exact_size((0.28 * room.x).clamp(240.0, 420.0));
        panel.resizable(false).frame(frame).show(ui, |ui| {
            draw(ui, [vec2(ui.available_width(), (0.45 * room.y).min(320.0)); 2]);
        });
    } else {
        let panel = Panel::bottom("charts of two").exact_size((0.34 * room.y).clamp(170.0, 320.0));
        panel.resizable(false).frame(frame).show(ui, |ui| {
            let half = vec2(ui.available_width() / 2.0 - 3.0, ui.available_height());
            ui.horizontal(|ui| draw(ui, [half; 2]));
        });
    }
}

/// A row for each gene, with a dot for each meme. Pools stand side by side.
fn meme_pool(session: &Session, width: f32, height: f32) -> Scene {
    const NAME_WIDTH: f32 = 84.0;
    let mut scene = Scene::new(width, height);
    scene.text([12.0, 18.0], 15.0, Anchor::Start, "Meme pool", Role::Text);
    let pools = session.worlds().iter().map(|(_, world)| world.meme_pool()).enumerate();
    let pools: Vec<_> = pools.filter(|(_, pool)| !pool.is_empty()).collect();
    if pools.is_empty() {
        scene.text(
            [12.0, 46.0],
            12.5,
            Anchor::Start,
            "Only the colony and paper policies evolve.",
            Role::Muted,
        );
    }
    let room = width / pools.len() as f32;
    for (column, (index, pool)) in pools.iter().enumerate() {
        let (left, length) = (column as f32 * room + 12.0, room - NAME_WIDTH - 24.0);
        for (row, (gene, shares)) in pool.iter().enumerate() {
            let y = 34.0 + (height - 42.0) * (row as f32 + 0.5) / pool.len() as f32;
            let at = |share: f64| [left + NAME_WIDTH + length * share as f32, y];
            scene.text([left, y], 12.5, Anchor::Start, *gene, Role::Muted);
            scene.stroke(Shape::line([at(0.0), at(1.0)]), 2.0, Role::Grid);
            for &share in shares {
                scene.fill(Shape::circle(at(share), 3.5), Role::Series(*index).faded(0.45));
            }
        }
    }
    scene
}
