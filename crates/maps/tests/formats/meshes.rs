use formicary_maps::{Mesh, PlaceId, Point};

use crate::assert_refused;

/// An L of three unit squares: (0, 0), (1, 0) and (1, 1).
const CORNERS: &str = "0 0\n1 0\n2 0\n0 1\n1 1\n2 1\n1 2\n2 2\n";

fn version_2() -> String {
    let vertices = CORNERS.replace('\n', " 0\n");
    format!(
        "mesh\n2\n8 3\n{vertices}4 0 1 4 3 -1 -1 1 -1\n4 1 2 5 4 0 -1 -1 2\n4 4 5 7 6 -1 1 -1 -1\n"
    )
}

/// The last square is wound the other way, and `door` is its neighbour's number.
fn version_3(door: i32) -> String {
    format!(
        "mesh\n3\n8 3\n{CORNERS}1 4 1 2 5 4 0 0 2 0\n1 4 2 3 6 5 1 0 0 3\n1 4 7 8 6 5 0 0 0 {door}\n"
    )
}

/// Each square has vertices of its own.
fn obj(heights: [f64; 3]) -> String {
    let square = |([x, z], y): ([i32; 2], f64)| {
        let corners = [[x, z], [x + 1, z], [x + 1, z + 1], [x, z + 1]];
        corners.map(|[x, z]| format!("v {x} {y} {z}\n")).concat() + "f -4 -3 -2 -1\n"
    };
    [[0, 0], [1, 0], [1, 1]].into_iter().zip(heights).map(square).collect()
}

const FROM: Point = Point::new(0.0, 0.5);
const TO: Point = Point::new(1.5, 2.0);

#[test]
fn every_format_gives_a_path_that_bends_at_the_inner_corner() {
    let windows = format!("\u{feff}{}", version_2().replace('\n', "\r\n").replace(' ', "\t"));
    let meshes = [
        Mesh::from_polyanya(&version_2()),
        Mesh::from_polyanya(&windows),
        Mesh::from_polyanya(&version_3(2)),
        Mesh::from_obj(&obj([0.0, 0.00001, 0.0])),
    ];
    for mesh in meshes {
        assert_eq!(mesh.unwrap().path(FROM, TO).unwrap(), [FROM, Point::new(1.0, 1.0), TO]);
    }
}

#[test]
fn a_wall_between_faces_or_another_floor_parts_them() {
    for mesh in [Mesh::from_polyanya(&version_3(-2)), Mesh::from_obj(&obj([0.0, 0.0, 3.0]))] {
        assert_eq!(mesh.unwrap().path(FROM, TO), None);
    }
}

#[test]
fn a_straight_path_crosses_each_portal_on_its_line() {
    let mesh = Mesh::from_polyanya(&version_2()).unwrap();
    let crossings =
        mesh.crossings(Point::new(0.5, 0.0), &[0, 1, 2].map(PlaceId), Point::new(2.0, 1.5));
    let expected = [Point::new(1.0, 0.5), Point::new(1.5, 1.0)];
    assert!(
        crossings.unwrap().iter().zip(expected).all(|(at, expected)| at.distance(expected) < 1e-9)
    );
}

#[test]
fn corners_and_edges_are_on_the_mesh() {
    let mesh = Mesh::from_polyanya(&version_2()).unwrap();
    assert!(
        [[2.0, 2.0], [0.5, 1.0], [1.0, 1.0]].iter().all(|&at| mesh.locate(at.into()).is_some())
    );
    assert_eq!(mesh.locate(Point::new(0.5, 1.001)), None);
}

#[test]
fn a_faulty_mesh_is_refused_with_the_reason() {
    let text = version_2();
    assert_refused(Mesh::from_polyanya(&text[..text.len() - 9]), "cut off");
    assert_refused(
        Mesh::from_polyanya(&text.replace("mesh\n2", "mesh\n4")),
        "line 2: expected version",
    );
    assert_refused(
        Mesh::from_polyanya(&text.replace("5 7 6", "5 8 6")),
        "line 14: expected the number of one of the 8 vertices",
    );
    assert_refused(Mesh::from_polyanya("mesh 2 99999999999 1"), "cut off");
    assert_refused(Mesh::from_obj("v 0 0 0\nv 4 0 0\nv 1 0 1\nv 0 0 4\nf 1 2 3 4"), "not convex");
    assert_refused(Mesh::from_obj("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3"), "y up");
    assert_refused(Mesh::from_obj("v 0 0 0\nf 1 2 3"), "damaged");
    assert_refused(Mesh::from_obj(""), "this has 0");
}
