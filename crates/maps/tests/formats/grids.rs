use formicary_maps::{Cell, Grid, Regions};

use crate::{assert_refused, drawn};

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.G@O\nSTW.\n";

#[test]
fn a_moving_ai_map_reads_the_same_however_it_was_saved() {
    let windows = format!("\u{feff}{}", MAP.replace('\n', " \r\n\r\n"));
    let old_mac = MAP.replace('\n', "\r");
    for text in
        [MAP, &windows, &old_mac, &MAP.replace(' ', "\t"), &MAP.to_uppercase(), MAP.trim_end()]
    {
        assert_eq!(drawn(&Grid::from_moving_ai(text).unwrap()), "..##/.##.");
    }
}

#[test]
fn a_faulty_moving_ai_map_is_refused_with_its_line() {
    let cases = [
        (MAP.replace("STW.\n", ""), "cut off: it has 1 of its 2 rows"),
        (
            MAP.replace("W.\n", ""),
            "line 6: the width is 4, but this row has 2 cells; is the file cut off?",
        ),
        (MAP.replace('G', "é"), "line 5: 'é' is no terrain"),
        (MAP.replace("octile", "octile-corner"), "line 1: only maps of type `octile`"),
        (MAP.replace("height 2", "height 99999999"), "4 by 99999999"),
        (format!("{MAP}....\n"), "line 7: more rows"),
        (format!("My map\n{MAP}"), "line 1: expected `type octile`"),
        (String::new(), "empty or cut off"),
    ];
    cases.iter().for_each(|(text, cause)| assert_refused(Grid::from_moving_ai(text), cause));
}

#[test]
fn a_walk_never_cuts_a_blocked_corner() {
    let grid = Grid::new(3, 3, |cell| cell != Cell::new(1, 0)).unwrap();
    assert_eq!(grid.distance(Cell::new(0, 0), Cell::new(2, 0)), Some(4.0));
    assert_eq!(grid.distance(Cell::new(0, 1), Cell::new(1, 2)), Some(2.0_f64.sqrt()));
    assert_eq!(grid.distance(Cell::new(0, 0), Cell::new(1, 0)), None);
}

/// Two blocks, with a door `door` cells wide between them.
fn two_rooms(door: i32) -> Regions {
    Regions::new(
        Grid::new(16, 8, |cell| cell.x != 8 || (2..2 + door).contains(&cell.y)).unwrap(),
        1.0,
    )
}

#[test]
fn a_link_is_as_wide_as_its_door() {
    for door in 0..=4 {
        let regions = two_rooms(door);
        let links = regions.graph().links(regions.place_of(Cell::new(0, 0)).unwrap());
        assert_eq!(links.first().map_or(0.0, |link| link.width), f64::from(door));
    }
}

#[test]
fn regions_after_a_change_are_those_of_the_changed_grid() {
    let outline = |regions: &Regions| {
        let (graph, mut links) = (regions.graph(), Vec::new());
        for (from, link) in
            graph.places().flat_map(|it| graph.links(it).iter().map(move |link| (it, link)))
        {
            let ends = [from, link.to].map(|place| Cell::at(graph.position(place)));
            links.push((ends, link.length as u32, link.width as u32));
        }
        links.sort();
        links
    };
    let mut regions = Regions::new(Grid::new(40, 30, |_| true).unwrap(), 1.0);
    for step in 0..60 {
        let first = Cell::new(step * 17 % 46 - 3, step * 11 % 36 - 3);
        regions.set_open(first, first.offset(step * 7 % 12, step * 5 % 9), step % 3 == 0);
        let grid = Grid::new(40, 30, |cell| regions.grid().is_open(cell)).unwrap();
        assert_eq!(regions.grid(), &grid);
        assert_eq!(outline(&regions), outline(&Regions::new(grid, 1.0)), "step {step}");
    }
}
