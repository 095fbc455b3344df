//! A level that is ready to play.

use formicary_playtest::{Layout, Tick};

use crate::format::{Blueprint, LevelError, Settings, Warning, read_level};
use crate::map::{MarkMap, Terrain, Topology};
use crate::tiles::{Gadget, GadgetKind, Placement, Tile, painting_order};

/// A playable level of Lix. It holds all that never changes; the rest is a [`World`](crate::World).
#[derive(Debug)]
pub struct Level {
    pub(crate) settings: Settings,
    pub(crate) layout: Layout,
    /// In the order of painting.
    pub(crate) tiles: Vec<Placement>,
    pub(crate) terrain: Terrain,
    /// By kind, and in the file's order within a kind.
    pub(crate) gadgets: Vec<Gadget>,
    pub(crate) marks: MarkMap,
}

impl Level {
    /// Reads the text of a level file as Lix does. Any replay lines in it are ignored.
    ///
    /// `load` is asked once for each tile name, and gives the tile or the reason why it is missing.
    /// The warnings come even with an error, since they often explain it.
    pub fn parse(
        text: &str,
        load: impl FnMut(&str) -> Result<Tile, String>,
    ) -> (Result<Self, LevelError>, Vec<Warning>) {
        let (blueprint, warnings) = read_level(text, load);
        (blueprint.and_then(Self::build), warnings)
    }

    fn build(blueprint: Blueprint) -> Result<Self, LevelError> {
        let Blueprint { settings, terrain, mut gadgets, mut allowance } = blueprint;
        let topology = settings.topology;
        gadgets.sort_by_key(|gadget| gadget.model.kind);
        let (hatches, triggers) = gadgets
            .split_at(gadgets.partition_point(|gadget| gadget.model.kind == GadgetKind::Hatch));
        if hatches.is_empty() {
            return Err(LevelError::NoHatch);
        }
        let goals = triggers.iter().filter(|gadget| gadget.model.kind == GadgetKind::Goal);
        let middle =
            |Gadget { area, .. }: &Gadget| (area.x + area.width / 2, area.y + area.height / 2);
        let layout = Layout {
            width: topology.x.length,
            height: topology.y.length,
            body: 16,
            ticks_per_body: 8,
            safe_fall: crate::physics::SAFE_FALL,
            grain: crate::moves::GRAIN,
            hatches: hatches.iter().map(|hatch| hatch.spawn(topology)).collect(),
            exits: goals.map(|goal| topology.wrap(middle(goal))).collect(),
            crowd: settings.crowd(),
            required: settings.required(),
        };
        for Gadget { area, model, .. } in &gadgets {
            let marked = area.width.clamp(0, layout.width) * area.height.clamp(0, layout.height);
            allowance.paint(marked as u64 + model.frame.pixels.len() as u64)?;
        }
        let marks =
            MarkMap::new(topology, triggers.iter().map(|gadget| (gadget.model.kind, gadget.area)));
        let tiles = painting_order(terrain, topology, &mut allowance)?;
        let terrain =
            Terrain::new(topology, &Placement::paint_all(&tiles, topology, &mut allowance)?);
        Ok(Self { settings, layout, tiles, terrain, gadgets, marks })
    }

    /// The English title, else the German one. It may be empty.
    pub fn title(&self) -> &str {
        let Settings { english, german, .. } = &self.settings;
        if english.is_empty() { german } else { english }
    }

    /// How many lix the file says to save. If fewer enter, Lix asks for all of them instead.
    pub fn written_quota(&self) -> usize {
        self.settings.written_quota()
    }

    /// The ticks from one lix's entry to the next.
    pub fn spawn_interval(&self) -> Tick {
        self.settings.spawn_interval()
    }

    /// A line for each gadget, for comparing this engine with the game. Not a stable format.
    #[doc(hidden)]
    pub fn describe_gadgets(&self) -> Vec<String> {
        self.gadgets.iter().map(|gadget| gadget.describe(self.topology())).collect()
    }

    #[inline]
    pub(crate) fn topology(&self) -> Topology {
        self.settings.topology
    }

    /// The gadgets of one kind whose trigger area holds (x, y), each with its number in the level.
    pub(crate) fn gadgets_at(
        &self,
        kind: GadgetKind,
        x: i32,
        y: i32,
    ) -> impl Iterator<Item = (usize, &Gadget)> {
        let first = self.gadgets.partition_point(|gadget| gadget.model.kind < kind);
        (first..)
            .zip(&self.gadgets[first..])
            .take_while(move |(_, gadget)| gadget.model.kind == kind)
            .filter(move |(_, gadget)| self.topology().is_inside(gadget.area, x, y))
    }
}
