//! A flight as BulletML 0.21, Kenta Cho's language for bullet patterns.

use formicary_scene::Point;

use super::flight::MIDDLE_COLUMN;
use super::game::SPREAD_DEGREES;
use super::{Flight, Weapon, length, offset};

impl Flight {
    /// A BulletML document whose `top` action launches one enemy, as a bullet that steers, fires
    /// and vanishes. From an emitter at (240, -20) it moves as in the shooter, in pixels and frames.
    pub fn bulletml(&self) -> String {
        self.bulletml_from(MIDDLE_COLUMN)
    }

    fn bulletml_from(&self, column: u8) -> String {
        let path = self.path(column);
        let legs: Vec<Point> =
            path.corners.windows(2).map(|ends| offset(ends[0], ends[1])).collect();
        let course = |leg: Point| (absolute(leg), speed(length(leg) / path.leg_ticks as f32));

        let mut script = vec![(path.ticks(), "<vanish/>".to_owned())];
        script.extend(
            self.firing_ticks()
                .into_iter()
                .map(|tick| (tick, r#"<actionRef label="volley"/>"#.to_owned())),
        );
        for (pair, done) in legs.windows(2).zip(1..).filter(|(pair, _)| pair[0] != pair[1]) {
            // A change takes its term of one frame, so it is ordered a frame before the corner.
            let (tick, (direction, speed)) = (done * path.leg_ticks - 1, course(pair[1]));
            script.push((
                tick,
                format!("<changeDirection>{direction}<term>1</term></changeDirection>"),
            ));
            script.push((tick, format!("<changeSpeed>{speed}<term>1</term></changeSpeed>")));
        }
        script.sort_by_key(|(tick, _)| *tick);

        let (mut actions, mut now) = (String::new(), 0);
        for (tick, action) in script {
            if tick > now {
                actions += &format!("      <wait>{}</wait>\n", tick - now);
            }
            actions += &format!("      {action}\n");
            now = tick;
        }
        let (direction, speed) = course(legs[0]);
        format!(
            include_str!("document.xml"),
            direction = direction,
            speed = speed,
            actions = actions,
            volley = self.volley()
        )
    }

    fn volley(&self) -> String {
        let aimed = |degrees: f32| format!(r#"<direction type="aim">{degrees}</direction>"#);
        let directions = match self.weapon {
            Weapon::Straight => vec![absolute([0.0, 1.0])],
            Weapon::Aimed => vec![aimed(0.0)],
            Weapon::Spread => [0.0, -SPREAD_DEGREES, SPREAD_DEGREES].map(aimed).into(),
        };
        directions
            .iter()
            .map(|direction| {
                format!("    <fire>{direction}{}<bullet/></fire>\n", speed(self.bullet_speed()))
            })
            .collect()
    }
}

/// BulletML counts degrees clockwise from straight up.
fn absolute([x, y]: Point) -> String {
    format!(
        r#"<direction type="absolute">{}</direction>"#,
        libm::atan2f(x, -y).to_degrees().rem_euclid(360.0)
    )
}

fn speed(pixels_a_frame: f32) -> String {
    format!("<speed>{pixels_a_frame}</speed>")
}

#[cfg(test)]
mod tests;
