//! Play, pause, step and speed.

use egui::{Button, Key, Shape, Stroke, Ui, Vec2, vec2};
use formicary_scene::Role;

use super::colour;

const SPEEDS: [(&str, f64); 6] =
    [("¼×", 0.25), ("½×", 0.5), ("1×", 1.0), ("2×", 2.0), ("4×", 4.0), ("16×", 16.0)];

/// After a longer wait, as in a hidden tab, the lost time is not made up.
const LONGEST_FRAME: f64 = 0.25;

/// Outlines on a square from -1 to 1.
type Icon = &'static [&'static [[f32; 2]]];
const PLAY: Icon = &[&[[-0.7, -1.0], [1.0, 0.0], [-0.7, 1.0]]];
const PAUSE: Icon = &[
    &[[-0.8, -1.0], [-0.2, -1.0], [-0.2, 1.0], [-0.8, 1.0]],
    &[[0.2, -1.0], [0.8, -1.0], [0.8, 1.0], [0.2, 1.0]],
];
const STEP: Icon = &[
    &[[-0.8, -0.8], [0.4, 0.0], [-0.8, 0.8]],
    &[[0.5, -0.8], [0.85, -0.8], [0.85, 0.8], [0.5, 0.8]],
];
const RESTART: Icon = &[
    &[[-1.2, -0.8], [-0.9, -0.8], [-0.9, 0.8], [-1.2, 0.8]],
    &[[0.2, -0.8], [0.2, 0.8], [-0.9, 0.0]],
    &[[1.2, -0.8], [1.2, 0.8], [0.1, 0.0]],
];

/// Turns the time between frames into ticks.
pub struct Clock {
    pub is_playing: bool,
    speed: f64,
    /// Ticks that are due, or a part of one.
    owed: f64,
    last_frame: Option<f64>,
}

impl Default for Clock {
    fn default() -> Self {
        Self { is_playing: false, speed: 1.0, owed: 0.0, last_frame: None }
    }
}

impl Clock {
    /// The ticks to run in this frame. While playing, it asks for a frame when the next is due.
    pub fn due(&mut self, ui: &Ui, ticks_a_second: f64) -> u32 {
        let (now, rate) = (ui.time(), self.speed * ticks_a_second);
        if self.is_playing {
            self.owed += rate * self.last_frame.map_or(0.0, |last| (now - last).min(LONGEST_FRAME));
            ui.request_repaint_after_secs(((1.0 - self.owed.fract()) / rate).min(0.1) as f32);
        }
        self.last_frame = self.is_playing.then_some(now);
        let due = self.owed.floor();
        self.owed -= due;
        due as u32
    }

    /// The buttons, and with `keys` Space and the right arrow. Says whether to start again,
    /// which playing does too once the run `is_over`.
    pub fn controls(&mut self, ui: &mut Ui, keys: bool, is_over: bool) -> bool {
        let pressed = |ui: &Ui, key| keys && ui.input(|input| input.key_pressed(key));
        let mut restarts = button(ui, "Restart", RESTART, false) || pressed(ui, Key::Home);
        let (name, icon) = if self.is_playing { ("Pause", PAUSE) } else { ("Play", PLAY) };
        if button(ui, name, icon, true) || pressed(ui, Key::Space) {
            self.is_playing ^= true;
            restarts |= self.is_playing && is_over;
        }
        if button(ui, "Step", STEP, false) || pressed(ui, Key::ArrowRight) {
            (self.is_playing, self.owed) = (false, 1.0);
        }
        let shown = SPEEDS.iter().find(|(_, speed)| *speed == self.speed).map_or("", |it| it.0);
        let list = egui::ComboBox::from_id_salt("speed").width(58.0).selected_text(shown);
        let list = list.show_ui(ui, |ui| {
            for (name, speed) in SPEEDS {
                ui.selectable_value(&mut self.speed, speed, name);
            }
        });
        list.response.accessible_name("Speed").on_hover_text("Speed");
        ui.add_space(6.0);
        restarts
    }
}

fn button(ui: &mut Ui, name: &str, icon: Icon, is_primary: bool) -> bool {
    let (button, ink) = match is_primary {
        true => (Button::new("").fill(colour(ui, Role::Agent)), Role::Background),
        false => (Button::new(""), Role::Text),
    };
    let response = ui.add(button.min_size(vec2(if is_primary { 44.0 } else { 32.0 }, 26.0)));
    for outline in icon {
        let corners =
            outline.iter().map(|&corner| response.rect.center() + 6.0 * Vec2::from(corner));
        ui.painter().add(Shape::convex_polygon(corners.collect(), colour(ui, ink), Stroke::NONE));
    }
    response.accessible_name(name).on_hover_text(name).clicked()
}
