//! From readings to an action: the brain, and the body's limits on what it asks for.

use crate::design::{BrainKind, Design};
use crate::lanes::Lanes;
use crate::network::Network;
use crate::table;

/// What the bot in each lane carries from one decision to the next.
#[derive(Clone, Debug)]
pub struct Mind<L> {
    network: Network<L>,
    turn: L,
    speed: L,
}

/// One bot's mind as it is stored: the last turn and speed, then the network's memory.
pub type Memory = [f32; 6];

impl Mind<f32> {
    pub fn memory(&self) -> Memory {
        let Network { cells: [first, second], nearest, hand, .. } = self.network;
        [self.turn, self.speed, first, second, nearest, hand]
    }

    pub fn recall(&mut self, [turn, speed, first, second, nearest, hand]: Memory) {
        (self.turn, self.speed) = (turn, speed);
        let network = &mut self.network;
        (network.cells, network.nearest, network.hand) = ([first, second], nearest, hand);
    }
}

impl<L: Lanes> Mind<L> {
    pub fn new(design: &Design) -> Self {
        Self { network: Network::new(design), turn: L::default(), speed: L::default() }
    }

    pub fn reset(&mut self, lane: usize) {
        self.network.reset(lane);
        self.turn.lanes_mut()[lane] = 0.0;
        self.speed.lanes_mut()[lane] = 0.0;
    }

    /// The turn in radians and the speed.
    #[inline(always)]
    pub fn decide(&mut self, design: &Design, genes: &[L], readings: &[L]) -> [L; 2] {
        let [turn, speed] = match design.brain.kind {
            BrainKind::Table => table::decide(&design.sensors, genes, readings),
            BrainKind::Network => self.network.decide(design, genes, readings),
        };
        let body = &design.body;
        let sharpest = body.turn.to_radians();
        let (turn, speed) = if body.acceleration == 0.0 {
            let span = 0.5 * (body.speed + body.reverse);
            (turn.times(sharpest), speed.times(span) + L::splat(span - body.reverse))
        } else {
            let turn = self.turn + turn.times(body.acceleration * sharpest);
            (turn, self.speed + speed.times(body.acceleration * body.speed))
        };
        self.turn = turn.clip(-sharpest, sharpest);
        self.speed = speed.clip(-body.reverse, body.speed);
        [self.turn, self.speed]
    }
}
