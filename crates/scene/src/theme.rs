//! The colours of the roles.

use crate::{Ink, Role};

/// A choice of colours for every [`Role`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Theme {
    /// Dark on white, for print and daylight.
    Light,
    /// Light on dark blue, which suits game art.
    #[default]
    Dark,
}

/// `[light, dark]` pairs after the colour-blind-safe hues of Okabe and Ito.
const SERIES: [[u32; 2]; 8] = [
    [0x0072b2, 0x56b4e9],
    [0xe69f00, 0xf0a92e],
    [0x009e73, 0x1fc496],
    [0xcc79a7, 0xe08fbd],
    [0xd55e00, 0xf2703a],
    [0x56b4e9, 0x4a7fe0],
    [0x9a8f00, 0xf0e442],
    [0x444b57, 0xc9ced8],
];

/// `[light, dark]` stops. Lightness moves one way only, so the ramp also reads in grey.
const HEAT: [[u32; 2]; 5] = [
    [0xfdf0c2, 0x251a4a],
    [0xf9b75b, 0x6b2a82],
    [0xe5643e, 0xc4466b],
    [0xa12a68, 0xf78c4a],
    [0x3d1563, 0xfdf0a8],
];

impl Theme {
    /// The colour of an ink, as sRGB red, green, blue and (not premultiplied) alpha.
    pub fn colour(self, ink: impl Into<Ink>) -> [u8; 4] {
        let Ink { role, opacity } = ink.into();
        let [red, green, blue] = match role {
            Role::Background => self.pick([0xffffff, 0x12161f]),
            Role::Panel => self.pick([0xf2f4f8, 0x1b212e]),
            Role::Grid => self.pick([0xdde1e9, 0x2d3546]),
            Role::Text => self.pick([0x1b2230, 0xe9ecf2]),
            Role::Muted => self.pick([0x646d7e, 0x96a0b4]),
            Role::Earth => self.pick([0xc49a6c, 0x8a6540]),
            Role::Wall => self.pick([0x586174, 0x566178]),
            Role::Unexplored => self.pick([0xaab1bf, 0x030408]),
            Role::Start => self.pick(SERIES[5]),
            Role::Goal => self.pick(SERIES[2]),
            Role::Resource => self.pick(SERIES[1]),
            Role::Danger => self.pick([0xd1391b, 0xff6047]),
            Role::Agent => self.pick(SERIES[0]),
            Role::Trail => self.pick(SERIES[3]),
            Role::Highlight => self.pick([0x7a35c9, 0xf0e442]),
            Role::Series(index) => self.pick(SERIES[index % SERIES.len()]),
            Role::Heat(intensity) => self.heat(intensity),
        };
        [red, green, blue, (opacity * 255.0).round() as u8]
    }

    fn pick(self, [light, dark]: [u32; 2]) -> [u8; 3] {
        let [_, rgb @ ..] = if self == Self::Light { light } else { dark }.to_be_bytes();
        rgb
    }

    fn heat(self, intensity: f32) -> [u8; 3] {
        let intensity = if intensity.is_nan() { 0.0 } else { intensity.clamp(0.0, 1.0) };
        let position = intensity * (HEAT.len() - 1) as f32;
        let stop = (position as usize).min(HEAT.len() - 2);
        let share = position - stop as f32;
        let (low, high) = (self.pick(HEAT[stop]), self.pick(HEAT[stop + 1]));
        [0, 1, 2]
            .map(|c| (f32::from(low[c]) * (1.0 - share) + f32::from(high[c]) * share).round() as u8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn heat_stands_out_more_as_it_rises() {
        for theme in [Theme::Light, Theme::Dark] {
            let grey = |role| {
                let [red, green, blue, _] = theme.colour(role).map(i32::from);
                2 * red + 7 * green + blue
            };
            let contrasts: Vec<i32> = (0..=20)
                .map(|step| (grey(Role::Heat(step as f32 / 20.0)) - grey(Role::Background)).abs())
                .collect();
            assert!(contrasts.is_sorted(), "{theme:?}: {contrasts:?}");
        }
    }

    #[test]
    fn heat_outside_its_range_takes_the_nearest_end() {
        let colour = |intensity| Theme::Dark.colour(Role::Heat(intensity));
        assert_eq!(colour(7.0), colour(1.0));
        assert_eq!(colour(-1.0), colour(0.0));
        assert_eq!(colour(f32::NAN), colour(0.0));
    }
}
