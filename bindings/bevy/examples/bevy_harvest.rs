//! Three harvesters find the ore at the end of a road, with no window.
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use formicary::harvest::*;
use formicary_bevy::harvest::*;

#[derive(Resource, Default)]
struct Delivered(u32);

fn main() {
    let mut app = App::new();
    app.add_plugins((TimePlugin, HarvestPlugin)).init_resource::<Delivered>();
    app.add_systems(Startup, set_up).add_systems(FixedUpdate, work);
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    (0..200).for_each(|_| app.update());
    assert_eq!(app.world().resource::<Delivered>().0, 9);
}

fn set_up(mut commands: Commands, mut ground: ResMut<Ground>) -> Result {
    let road = [0.0, 8.0, 16.0, 24.0].map(|x| ground.0.add_place(Point::new(x, 0.0)));
    road.windows(2).for_each(|pair| ground.0.connect(pair[0], pair[1]));
    commands.spawn(Deposit(Supply::new(SupplyId(1), road[3], 9)));

    let side = commands.spawn(Side::new(Colony::new(Settings::default(), Seed::new(7))?)).id();
    commands.spawn(Store { side, id: DepotId(1), depot: Depot::new(road[0], Point::default()) });
    for id in (0..3).map(UnitId) {
        commands.spawn((Unit { side, id, harvester: Harvester::default() }, Place(road[0])));
    }
    Ok(())
}

fn work(
    mut units: Query<(Entity, &Orders, &mut Place)>,
    mut ore: Single<&mut Deposit>,
    mut delivered: ResMut<Delivered>,
    mut reports: MessageWriter<Reported>,
) {
    for (unit, orders, mut place) in &mut units {
        match (orders.route.first(), orders.intent) {
            (Some(&next), _) => place.0 = next, // A real game would walk there.
            (None, Intent::Fetch(supply)) => {
                let taken = ore.0.loads.min(1);
                ore.0.loads -= taken;
                reports.write(Reported(unit, Report::Loaded(supply, taken)));
            }
            (None, Intent::Deliver(_)) => {
                delivered.0 += 1;
                reports.write(Reported(unit, Report::Unloaded));
            }
            (None, _) => {}
        }
    }
}
