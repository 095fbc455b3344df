//! Each policy's world, and the tools that change them.

use egui::{CursorIcon, RichText, Ui};
use formicary_harvest::world::{Ambush, Change, DepotSpec, SupplySpec, World};
use formicary_lab::harvest::Session;
use formicary_scene::{Point, Rect, Role, Scene, Shape};

use crate::canvas::{Canvas, Viewport, size_of};
use crate::shell::widgets;

const NEW_LOADS: u32 = 20;
/// In the scene's units, of which a map has 800.
const AMBUSH_RADIUS: f32 = 20.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tool {
    #[default]
    Look,
    Supply,
    Depot,
    Ambush,
    Wall,
    Clear,
}

impl Tool {
    pub const ALL: &[(&str, Self, &str)] = &[
        ("Look", Self::Look, "Drag to pan, and scroll to zoom. Space pauses."),
        ("Supply", Self::Supply, "Click open ground to add a supply of 20 loads."),
        ("Depot", Self::Depot, "Click open ground to add a depot."),
        ("Ambush", Self::Ambush, "Click to hide an ambush. Harvesters learn of it by dying."),
        ("Wall", Self::Wall, "Click, or drag a box, to build a wall. Harvesters under it die."),
        ("Clear", Self::Clear, "Click, or drag a box, to take walls away."),
    ];

    pub fn hint(self) -> &'static str {
        Self::ALL[self as usize].2
    }
}

#[derive(Default)]
pub struct Maps {
    pub tool: Tool,
    canvases: [Canvas; 2],
    /// Empty once the worlds have moved on.
    scenes: Vec<Scene>,
    /// The world and the place in which the mouse went down.
    pressed: Option<(usize, Point)>,
}

impl Maps {
    pub fn refresh(&mut self) {
        self.scenes.clear();
    }

    pub fn fit(&mut self) {
        self.canvases.iter_mut().for_each(Canvas::fit);
    }

    /// Gives the change that the user asks for.
    pub fn show(&mut self, ui: &mut Ui, session: &Session) -> Option<Change> {
        if self.scenes.is_empty() {
            self.scenes.extend(session.worlds().iter().map(|(_, world)| world.scene()));
        }
        ui.spacing_mut().item_spacing = egui::vec2(6.0, 0.0);
        ui.columns(self.scenes.len(), |columns| {
            let mut change = None;
            for (index, (ui, (policy, world))) in
                columns.iter_mut().zip(session.worlds()).enumerate()
            {
                heading(ui, Role::Series(index), policy.name(), world);
                let [first, second] = &mut self.canvases;
                let (canvas, other) = if index == 0 { (first, second) } else { (second, first) };
                let (scene, name) = (&self.scenes[index], format!("Map of {}", policy.name()));
                let viewport = canvas.viewport(ui, &name, size_of(scene), self.tool == Tool::Look);
                canvas.paint(ui, &viewport, scene);
                other.follow(canvas);
                change = self.use_tool(ui, &viewport, index, world).or(change);
            }
            change
        })
    }

    fn use_tool(
        &mut self,
        ui: &Ui,
        viewport: &Viewport,
        index: usize,
        world: &World,
    ) -> Option<Change> {
        let pressed = viewport.press().map(|at| (index, at)).or(self.pressed);
        let own = pressed.filter(|&(pressed, _)| pressed == index).map(|(_, at)| at);
        self.pressed = pressed.filter(|_| own.is_none() || !viewport.is_released());
        let to = viewport.pointer().filter(|_| self.tool != Tool::Look)?;
        let [low, high] = box_between(own.unwrap_or(to), to, viewport.scale());
        ui.set_cursor_icon(CursorIcon::Crosshair);
        viewport.overlay(ui, |marks| {
            let area = Rect::new(low[0], low[1], high[0] - low[0], high[1] - low[1]).into();
            let (shape, role) = match self.tool {
                Tool::Ambush => (Shape::circle(to, AMBUSH_RADIUS), Role::Danger),
                Tool::Supply => (Shape::circle(to, 8.0), Role::Resource),
                Tool::Depot => (Shape::circle(to, 9.0), Role::Start),
                _ => (area, Role::Highlight),
            };
            marks.fill(shape.clone(), role.faded(0.25));
            marks.stroke(shape, 1.5 / viewport.scale(), role);
        });
        own.filter(|_| viewport.is_released())?;
        let [at, rim, from, to] =
            [to, [to[0] + AMBUSH_RADIUS, to[1]], low, high].map(|it| world.position_at(it));
        Some(match self.tool {
            Tool::Look => return None,
            Tool::Supply => Change::AddSupply(SupplySpec::new(at, NEW_LOADS)),
            Tool::Depot => Change::AddDepot(DepotSpec::new(at)),
            Tool::Ambush => Change::AddAmbush(Ambush::new(at, rim.x - at.x)),
            Tool::Wall => Change::Close { from, to },
            Tool::Clear => Change::Open { from, to },
        })
    }
}

/// The corners of a box that a click alone makes large enough to see.
fn box_between(from: Point, to: Point, scale: f32) -> [Point; 2] {
    let pad = 7.0 / scale;
    [
        [0, 1].map(|axis| from[axis].min(to[axis]) - pad),
        [0, 1].map(|axis| from[axis].max(to[axis]) + pad),
    ]
}

fn heading(ui: &mut Ui, role: Role, policy: &str, world: &World) {
    let outcome = world.outcome();
    let mut facts =
        format!("{} of {} loads · tick {}", outcome.delivered, outcome.total, outcome.ticks);
    facts.extend(outcome.ticks_to_90.map(|tick| format!(" · 90 % at {tick}")));
    facts.extend((outcome.deaths > 0).then(|| format!(" · {} killed", outcome.deaths)));
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        ui.add_space(16.0);
        widgets::key(ui, role, RichText::new(policy).size(16.0));
        ui.add(egui::Label::new(RichText::new(facts).weak()).truncate());
    });
}
