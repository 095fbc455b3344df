//! What a thing is, in place of its colour.

/// What a drawn thing is. A [`Theme`](crate::Theme) turns it into a colour.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Role {
    /// What lies behind everything; open floor or air.
    Background,
    /// An area set slightly apart from the background.
    Panel,
    /// Faint guides: grid lines, the edges of a graph.
    Grid,
    /// Titles, labels and strong outlines.
    Text,
    /// Secondary text, axes and things of little interest.
    Muted,
    /// Ground that can be dug.
    Earth,
    /// What blocks for good: walls, steel.
    Wall,
    /// Ground that nobody has seen yet. Usually laid over the map, [faded](Self::faded).
    Unexplored,
    /// Where things begin or belong: a hatch, a depot, a start.
    Start,
    /// Where things should get to, and success.
    Goal,
    /// Something to collect.
    Resource,
    /// Traps, enemies, deaths and failure.
    Danger,
    /// The one we follow: a lemming, a harvester, a ship, a bot.
    Agent,
    /// Where agents went, and pheromone.
    Trail,
    /// What the reader should look at first.
    Highlight,
    /// One of several things to tell apart, such as routes or methods. Eight colours that
    /// colour-blind readers can distinguish, which then repeat.
    Series(usize),
    /// An intensity from 0 to 1, for heat maps. It stands out more as it rises.
    Heat(f32),
}

impl Role {
    /// This role, see-through: `opacity` runs from 0 (invisible) to 1 (solid).
    pub const fn faded(self, opacity: f32) -> Ink {
        Ink { role: self, opacity }
    }
}

/// A role and how solid it is. Wherever an ink is asked for, a bare [`Role`] will do.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ink {
    /// What the thing is.
    pub role: Role,
    /// From 0 (invisible) to 1 (solid).
    pub opacity: f32,
}

impl From<Role> for Ink {
    fn from(role: Role) -> Self {
        role.faded(1.0)
    }
}
