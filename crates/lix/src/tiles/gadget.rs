//! Hatches, goals, traps and the other things that are not terrain.

use std::sync::Arc;

use formicary_playtest::{Facing, Pose, Tick};

use super::image::{Image, Sheet};
use crate::format::{INDENTED, Line, Warning, for_each_line};
use crate::map::{Rect, Topology};

/// In the order in which they are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum GadgetKind {
    Hatch,
    Goal,
    Trap,
    Water,
    Fire,
    /// A flinger that is busy for a while after each throw.
    Catapult,
    /// A flinger that is always on.
    Steam,
}

/// What all gadgets of one tile share.
#[derive(Debug)]
pub(crate) struct Model {
    pub kind: GadgetKind,
    /// How it is drawn: a hatch open, anything else at rest.
    pub frame: Image,
    /// The trigger area, from the frame's top-left corner.
    area: Rect,
    pub cooldown: Tick,
    fling: (i32, i32),
    /// Whether a flinger throws the way that the lix faces.
    flings_ahead: bool,
    pub sheet_pixels: u64,
    pub warnings: Vec<Warning>,
}

/// A trigger area along one axis.
#[derive(Clone, Copy)]
struct Span {
    anchor: i32,
    size: i32,
    centred: bool,
}

impl Span {
    fn edge(anchor: i32, size: i32) -> Self {
        Self { anchor, size, centred: false }
    }

    fn centre(anchor: i32, size: i32) -> Self {
        Self { anchor, size, centred: true }
    }

    fn start(self) -> i32 {
        self.anchor - if self.centred { self.size / 2 } else { 0 }
    }
}

fn is_definition_line(head: &str) -> bool {
    let is_key = head.bytes().skip(1).all(|byte| byte.is_ascii_uppercase() || byte == b'_');
    is_key && ["#TRIGGER_AREA_", "#HATCH_", "#FLING_"].iter().any(|start| head.starts_with(start))
}

impl Model {
    pub fn new(mut kind: GadgetKind, image: &Image, definition: &str) -> Self {
        let sheet = Sheet::cut(image);
        let (width, height) = (sheet.frame_width, sheet.frame_height);
        let (mut x, mut y) = match kind {
            GadgetKind::Hatch => (Span::edge(width / 2, 0), Span::edge((height - 24).max(20), 0)),
            GadgetKind::Goal => (Span::centre(width / 2, 12), Span::centre(height - 2, 12)),
            GadgetKind::Water => (Span::edge(0, width), Span::edge(20, height - 20)),
            GadgetKind::Fire => (Span::edge(0, width), Span::edge(0, height)),
            _ => (Span::centre(width / 2, 4), Span::centre(4 * height / 5, 6)),
        };
        let (mut fling, mut flings_ahead) = ((0, 0), true);
        let mut warnings = for_each_line(definition, is_definition_line, |line, remarks| {
            let Line::Number { key, value } = line else { return };
            if matches!(key, "FLING_NONPERMANENT" | "FLING_IGNORE_X_ORIENTATION") {
                // These are flags, so their number does not matter.
                remarks.clear();
            }
            let n = value.clamp(-Topology::FAR, Topology::FAR);
            let flinger = if kind == GadgetKind::Catapult { kind } else { GadgetKind::Steam };
            match key {
                "TRIGGER_AREA_POSITION_ABSOLUTE_X" => x = Span::edge(n, x.size),
                "TRIGGER_AREA_POSITION_ABSOLUTE_Y" => y = Span::edge(n, y.size),
                "TRIGGER_AREA_POSITION_FROM_CENTER_X" => x = Span::centre(width / 2 + n, x.size),
                "TRIGGER_AREA_POSITION_FROM_CENTER_Y" => y = Span::centre(height / 2 + n, y.size),
                "TRIGGER_AREA_POSITION_FROM_BOTTOM_Y" => y = Span::centre(height - 2 + n, y.size),
                "TRIGGER_AREA_SIZE_X" => x.size = n.max(0),
                "TRIGGER_AREA_SIZE_Y" => y.size = n.max(0),
                "HATCH_OPENING_FRAME" => kind = GadgetKind::Hatch,
                "FLING_NONPERMANENT" => kind = GadgetKind::Catapult,
                "FLING_SPEED_X" => (kind, fling.0) = (flinger, n),
                "FLING_SPEED_Y" => (kind, fling.1) = (flinger, n),
                "FLING_IGNORE_X_ORIENTATION" => (kind, flings_ahead) = (flinger, false),
                _ => {}
            }
        });
        // Lix's own tiles have indented lines, which no designer of levels needs to hear of.
        warnings.retain(|warning| warning.message != INDENTED);
        // Fire also catches a lix whose body is in it.
        let height = y.size + if kind == GadgetKind::Fire { 12 } else { 0 };
        let area = Rect { x: x.start(), y: y.start(), width: x.size, height };
        Self {
            kind,
            frame: if kind == GadgetKind::Hatch { sheet.last_frame() } else { sheet.frame(0) },
            area,
            cooldown: sheet.busy_frames(),
            fling,
            flings_ahead,
            sheet_pixels: image.pixels.len() as u64,
            warnings,
        }
    }

    /// The speeds that a flinger gives to a lix that faces this way.
    pub fn throw(&self, facing: Facing) -> (i8, i8) {
        let sign = if self.flings_ahead { facing as i32 } else { 1 };
        ((self.fling.0 * sign) as i8, self.fling.1 as i8)
    }
}

/// A gadget in a level.
#[derive(Clone, Debug)]
pub(crate) struct Gadget {
    pub model: Arc<Model>,
    pub position: (i32, i32),
    /// The trigger area on the map, neither wrapped nor clipped.
    pub area: Rect,
    facing: Facing,
}

impl Gadget {
    pub fn new(model: Arc<Model>, position: (i32, i32), modifiers: &str) -> Self {
        let facing =
            if modifiers.matches('r').count() % 2 == 1 { Facing::Left } else { Facing::Right };
        Self { area: model.area.moved(position.0, position.1), model, position, facing }
    }

    /// Where a hatch puts a new lix.
    pub fn spawn(&self, topology: Topology) -> Pose {
        let shift = if self.facing == Facing::Left { 2 } else { 0 };
        let (x, y) = topology.wrap((self.area.x - shift, self.area.y));
        Pose { x: x & !1, y, facing: self.facing }
    }

    /// Kind, x, y, width, height, facing, fling speeds, whether it flings ahead, and cooldown,
    /// between commas. What does not apply is empty.
    pub fn describe(&self, topology: Topology) -> String {
        let Model { kind, fling, flings_ahead, cooldown, .. } = *self.model;
        let Rect { x, y, width, height } = self.area;
        let area = format!("{x},{y},{width},{height},");
        let fling = format!("{},{},{}", fling.0, fling.1, u8::from(flings_ahead));
        let details = match kind {
            GadgetKind::Hatch => {
                let Pose { x, y, facing } = self.spawn(topology);
                format!("{x},{y},,,{},,,,", if facing == Facing::Left { 'L' } else { 'R' })
            }
            GadgetKind::Trap => format!("{area},,,,{cooldown}"),
            GadgetKind::Catapult => format!("{area},{fling},{cooldown}"),
            GadgetKind::Steam => format!("{area},{fling},"),
            _ => format!("{area},,,,"),
        };
        format!("{},{details}", format!("{kind:?}").to_lowercase())
    }
}
