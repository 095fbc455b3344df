use formicary::harvest::{Command, *};
use formicary_bevy::harvest::*;

use super::*;

const MINE: PlaceId = PlaceId(5);

/// A road of six places, with a depot at one end and endless ore at the other.
fn game(colony: Colony, units: &[(u64, PlaceId)]) -> (App, Entity, Vec<Entity>) {
    let mut app = app(HarvestPlugin);
    app.add_systems(FixedUpdate, work);
    let (world, mut graph) = (app.world_mut(), Graph::default());
    let road: Vec<_> = (0..6).map(|x| graph.add_place(Point::new(20.0 * x as f64, 0.0))).collect();
    road.windows(2).for_each(|pair| graph.connect(pair[0], pair[1]));
    world.insert_resource(Ground(graph));
    world.spawn(Deposit(Supply::new(SupplyId(1), MINE, 100)));
    let side = world.spawn(Side::new(colony)).id();
    world.spawn(Store { side, id: DepotId(1), depot: Depot::new(road[0], Point::default()) });
    let units = units.iter().map(|&(id, place)| world.spawn((unit(side, id), Place(place))).id());
    let units = units.collect();
    (app, side, units)
}

fn new_game(ids: &[u64]) -> (App, Entity, Vec<Entity>) {
    let units: Vec<_> = ids.iter().map(|&id| (id, PlaceId(0))).collect();
    game(Colony::new(Settings::default(), Seed::new(7)).unwrap(), &units)
}

fn unit(side: Entity, id: u64) -> Unit {
    Unit { side, id: UnitId(id), harvester: Harvester::default() }
}

fn work(mut units: Query<(Entity, &Orders, &mut Place)>, mut reports: MessageWriter<Reported>) {
    for (unit, orders, mut place) in &mut units {
        place.0 = orders.route.first().copied().unwrap_or(place.0);
        reports.write_batch(match (orders.route.len(), orders.intent) {
            (0, Intent::Fetch(supply)) => Some(Reported(unit, Report::Loaded(supply, 1))),
            (0, Intent::Deliver(_)) => Some(Reported(unit, Report::Unloaded)),
            _ => None,
        });
    }
}

fn colony(app: &App, side: Entity) -> &Colony {
    &app.world().get::<Side>(side).unwrap().colony
}

fn intent(app: &App, unit: Entity) -> Intent {
    app.world().get::<Orders>(unit).unwrap().intent
}

fn despawn<C: Component>(app: &mut App) {
    let world = app.world_mut();
    let entity = world.query_filtered::<Entity, With<C>>().single(world).unwrap();
    world.despawn(entity);
}

#[test]
fn neither_frame_rate_nor_spawn_order_nor_a_saved_game_changes_the_state() {
    let (mut straight, side, _) = new_game(&[1, 2, 3]);
    frame(&mut straight, 15);
    (0..65).for_each(|_| frame(&mut straight, 1));
    let expected = colony(&straight, side);
    assert_eq!(expected.trails().count(), 1);

    let (mut first, side, units) = new_game(&[3, 1, 2]);
    (0..20).for_each(|count| frame(&mut first, count % 2 * 4));
    let places = units.iter().map(|&unit| first.world().get::<Place>(unit).unwrap().0);
    let places: Vec<_> = [3, 1, 2].into_iter().zip(places).rev().collect();
    let (mut second, side, _) = game(Colony::load(&colony(&first, side).save()).unwrap(), &places);
    (0..4).for_each(|_| frame(&mut second, 10));
    assert_eq!(colony(&second, side).save(), expected.save());
    assert_eq!(drain::<Refused>(&mut second), []);
}

#[test]
fn a_death_is_feared_whether_or_not_the_body_stays_and_a_despawn_is_not() {
    for (dies, is_despawned) in [(true, true), (true, false), (false, true)] {
        let (mut app, side, units) = new_game(&[1]);
        app.world_mut().write_message(Commanded(units[0], Command::Hold));
        frame(&mut app, 2);
        assert_eq!(intent(&app, units[0]), Intent::Wait(Reason::Holding));
        if dies {
            app.world_mut().write_message(Reported(units[0], Report::Died));
        }
        if is_despawned {
            app.world_mut().despawn(units[0]);
        }
        frame(&mut app, 3);
        assert_eq!(colony(&app, side).danger(PlaceId(0)) > 0.9, dies);
        assert!(colony(&app, side).order(UnitId(1)).is_err());
        assert_eq!(drain::<Refused>(&mut app), []);
    }
}

#[test]
fn a_view_shows_supplies_and_danger_and_despawned_things_are_forgotten() {
    let (mut app, side, units) = new_game(&[1]);
    let mut view: Vec<_> = (1..6).map(PlaceId).map(Glimpse::new).collect();
    view[2].danger = 0.125;
    app.world_mut().entity_mut(units[0]).insert(View(view));
    frame(&mut app, 1);
    assert_eq!(intent(&app, units[0]), Intent::Fetch(SupplyId(1)));
    assert!(colony(&app, side).danger(PlaceId(3)) > 0.1);

    frame(&mut app, 7);
    despawn::<Store>(&mut app);
    despawn::<Deposit>(&mut app);
    app.world_mut().write_message(Commanded(units[0], Command::Harvest(SupplyId(1))));
    frame(&mut app, 1);
    assert_eq!(intent(&app, units[0]), Intent::Wait(Reason::NoDepot));
    assert_refused(&mut app, units[0], "no unit has seen supply 1");
}

#[test]
fn a_unit_that_changes_sides_leaves_one_colony_and_joins_the_other() {
    let (mut app, old, units) = new_game(&[1]);
    let new = Side::new(colony(&app, old).clone());
    let new = app.world_mut().spawn(new).id();
    frame(&mut app, 2);
    app.world_mut().entity_mut(units[0]).insert(unit(new, 1));
    frame(&mut app, 1);
    assert_eq!([old, new].map(|side| colony(&app, side).order(UnitId(1)).is_ok()), [false, true]);
}

#[test]
fn mistakes_are_refused_and_never_panic() {
    let (mut app, side, units) = new_game(&[1]);
    frame(&mut app, 1);
    for (unit, place, words) in [
        (unit(side, 1), Some(0), "already is a unit 1"),
        (unit(units[0], 2), Some(0), "not an entity with a `Side`"),
        (unit(side, 2), None, "needs a `Place`"),
        (unit(side, 2), Some(6), "has no place 6"),
    ] {
        let mut entity = app.world_mut().spawn(unit);
        place.map(|place| entity.insert(Place(PlaceId(place))));
        let entity = entity.id();
        frame(&mut app, 1);
        assert_refused(&mut app, entity, words);
        app.world_mut().despawn(entity);
    }
    let depot = Depot::new(MINE, Point::default());
    let store = app.world_mut().spawn(Store { side: units[0], id: DepotId(2), depot }).id();
    frame(&mut app, 1);
    assert_refused(&mut app, store, "not an entity with a `Side`");
    app.world_mut().despawn(store);
    app.world_mut().write_message(Reported(side, Report::Unloaded));
    frame(&mut app, 1);
    assert_refused(&mut app, side, "not a living `Unit`");
}
