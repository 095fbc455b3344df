//! Navigation meshes exported as Wavefront OBJ.

use std::collections::BTreeMap;

use super::{Mesh, sides};
use crate::{MapError, Point};

/// Vertices that round to the same multiple of this are one vertex.
const WELD: f64 = 1e-4;

impl Mesh {
    /// Reads an OBJ file with y up, seen from above: its x and z become x and y.
    ///
    /// Vertices at the same position are welded, across objects too. Floors above each other
    /// stay apart, since their vertices differ in height.
    pub fn from_obj(text: &str) -> Result<Self, MapError> {
        let options =
            tobj::LoadOptions { ignore_points: true, ignore_lines: true, ..Default::default() };
        let mut bytes = text.trim_start_matches('\u{feff}').as_bytes();
        let (models, _) = tobj::load_obj_buf(&mut bytes, &options, |_| Ok(Default::default()))
            .map_err(|error| MapError::new(format!("a damaged or cut-off OBJ file: {error}")))?;

        let (mut vertices, mut rings) = (Vec::new(), Vec::new());
        let mut welded = BTreeMap::new();
        for tobj::Model { mesh, .. } in &models {
            let mut corners = mesh.indices.iter().map(|&index| {
                let [x, y, z] = [0, 1, 2].map(|axis| mesh.positions[3 * index as usize + axis]);
                let key = [x, y, z].map(|value| (f64::from(value) / WELD).round() as i64);
                *welded.entry(key).or_insert_with(|| {
                    vertices.push(Point::new(x.into(), z.into()));
                    vertices.len() - 1
                })
            });
            // tobj lists no sizes when every face is a triangle.
            let triangles = if mesh.face_arities.is_empty() { mesh.indices.len() / 3 } else { 0 };
            for &size in mesh.face_arities.iter().chain(std::iter::repeat_n(&3, triangles)) {
                let face: Vec<usize> = corners.by_ref().take(size as usize).collect();
                let ring: Vec<_> = sides(&face).filter(|(a, b)| a != b).map(|(_, b)| b).collect();
                // Welding can collapse a sliver.
                if ring.len() >= 3 {
                    rings.push(ring);
                }
            }
        }
        let mesh = Self::new(&vertices, &rings)?;
        let has_area = |corners: &[Point]| sides(corners).any(|(a, b)| corners[0].turn(a, b) > 0.0);
        if !mesh.polygons.iter().any(|polygon| has_area(&polygon.corners)) {
            return Err(MapError::new(
                "seen from above, the mesh has no area; export it with y up",
            ));
        }
        Ok(mesh)
    }
}
