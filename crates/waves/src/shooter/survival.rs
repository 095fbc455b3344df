//! The shooter's check that a wave can be survived.

use super::{Game, Player, Skill};
use crate::{Enemy, Outcome};

const ATTEMPTS: u64 = 12;

/// Whether the best simulated player clears a level of these enemies without losing a ship, in
/// one of twelve attempts. A yes is a proof, for one order of spawns; a no is only a strong hint.
pub fn survivable(enemies: &[Enemy]) -> bool {
    (0..ATTEMPTS).any(|attempt| {
        let Ok(mut game) = Game::new(enemies, attempt) else { return false };
        let mut player = Player::new(Skill::BEST, attempt);
        while !game.is_over() && game.ships_lost == 0 {
            game.step(player.input(&game));
        }
        game.ships_lost == 0 && game.results().outcome == Outcome::Cleared
    })
}
