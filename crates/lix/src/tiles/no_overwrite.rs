//! Old levels' no-overwrite tiles, which are meant to be painted behind all earlier ones.
//!
//! Lix moves such a tile to the front of the list. So that earlier erasers cannot then cut it,
//! they are first grouped with everything that they might erase.

use std::collections::VecDeque;

use super::{Allowance, Piece, Placement, TooComplex};
use crate::map::{Rect, Topology};

/// Rearranges a level's terrain so that it can be painted plainly, in order.
pub(crate) fn painting_order(
    tiles: Vec<Placement>,
    topology: Topology,
    allowance: &mut Allowance,
) -> Result<Vec<Placement>, TooComplex> {
    let mut list = VecDeque::with_capacity(tiles.len());
    for tile in tiles {
        if tile.no_overwrite {
            let entangled = entangled_with(&tile, &list, topology, allowance)?;
            if let Some(&first) = entangled.last() {
                let mut members: Vec<_> =
                    entangled.iter().filter_map(|&index| list.remove(index)).collect();
                members.reverse();
                if let Some(group) = merge(members, topology, allowance)? {
                    list.insert(first, group);
                }
            }
            list.push_front(tile);
        } else {
            list.push_back(tile);
        }
    }
    Ok(list.into())
}

/// The erasers that touch `tile`, and all that lies under them: their indices, last first.
fn entangled_with(
    tile: &Placement,
    list: &VecDeque<Placement>,
    topology: Topology,
    allowance: &mut Allowance,
) -> Result<Vec<usize>, TooComplex> {
    let Some(target) = tile.tight_box() else { return Ok(Vec::new()) };
    let (mut indices, mut boxes) = (Vec::new(), Vec::new());
    for (index, other) in list.iter().enumerate().rev() {
        allowance.compare_tiles(1 + boxes.len())?;
        let Some(tight) = other.tight_box() else { continue };
        let touches = |&later: &Rect| topology.touch(later, tight);
        if other.dark && touches(&target) || boxes.iter().any(touches) {
            indices.push(index);
            boxes.push(tight);
        }
    }
    Ok(indices)
}

fn merge(
    members: Vec<Placement>,
    topology: Topology,
    allowance: &mut Allowance,
) -> Result<Option<Placement>, TooComplex> {
    let tight = members.iter().filter_map(Placement::tight_box).reduce(Rect::union);
    let full = members.iter().map(Placement::full_box).reduce(Rect::union);
    let group = Piece::group(members, allowance)?;
    Ok(group.zip(tight.zip(full)).map(|((piece, crop), (tight, full))| {
        // Lix displaces the group by its members' transparent margin.
        let position = (crop.x + tight.x - full.x, crop.y + tight.y - full.y);
        Placement::new(piece, topology.wrap(position), "")
    }))
}
