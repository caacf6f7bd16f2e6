//! Colours, after Okabe and Ito's set for colour-blind readers, and what each means.
//!
//! On one sheet a fill has one meaning. Those that share a legend differ in lightness or along the
//! blue-orange axis, which every common deficiency keeps, and on paper in lightness or hatching.

pub use crate::hatch::Hatch;
use rollatlas_core::roll::{Coverage, Verdict};
use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Colour(pub u32);

pub const WHITE: Colour = Colour(0xffffff);
pub const INK: Colour = Colour(0x1b1f24);
pub const MUTED: Colour = Colour(0x5f6873);
pub const GRID: Colour = Colour(0x8c959f);
pub const FAINT: Colour = Colour(0xe6e8eb);
pub const SKY: Colour = Colour(0xa6d4f2);
pub const BLUE: Colour = Colour(0x0072b2);
pub const AMBER: Colour = Colour(0xf3b63f);
pub const RUST: Colour = Colour(0xc4501b);
pub const GREEN: Colour = Colour(0x3dbb95);
pub const PURPLE: Colour = Colour(0x6a3d9a);
pub const SLATE: Colour = Colour(0x3a4048);

/// How an area is filled: with a colour on a screen, and on paper with a grey and perhaps hatching.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fill {
    pub colour: Colour,
    pub grey: u8,
    pub hatch: Hatch,
}

impl Fill {
    pub const fn plain(colour: Colour, grey: u8) -> Fill {
        Fill { colour, grey, hatch: Hatch::None }
    }

    pub const fn hatched(colour: Colour, grey: u8, hatch: Hatch) -> Fill {
        Fill { colour, grey, hatch }
    }
}

impl From<Colour> for Fill {
    fn from(colour: Colour) -> Fill {
        Fill::plain(colour, colour.lightness())
    }
}

/// A fill and what it means.
#[derive(Clone, Copy)]
pub struct Key {
    pub fill: Fill,
    pub meaning: &'static str,
}

impl Key {
    pub const fn new(fill: Fill, meaning: &'static str) -> Key {
        Key { fill, meaning }
    }
}

pub const INCOMPATIBLE: Key = Key::new(Fill::plain(SLATE, 0x28), "incompatible");

pub const REACHED: Key = Key::new(Fill::plain(SKY, 0xc6), "reached");
pub const FACE_COMPLETE: Key = Key::new(Fill::hatched(AMBER, 0x78, Hatch::Rising), "face-complete");
pub const ORIENTATION_COMPLETE: Key = Key::new(Fill::plain(RUST, 0x6c), "orientation-complete");
pub const NOT_REACHED: Key = Key::new(Fill::plain(WHITE, 0xff), "not reached");
pub const REACH: [Key; 5] = [REACHED, FACE_COMPLETE, ORIENTATION_COMPLETE, NOT_REACHED, INCOMPATIBLE];

pub const TRAPPED: Key = Key::new(Fill::hatched(AMBER, 0xff, Hatch::Falling), "trapped");
pub const REACHED_TRAP: Key = Key::new(Fill::plain(RUST, 0x84), "reached, and trapped");
pub const UNFITTING: Key = Key::new(INCOMPATIBLE.fill, "no face fits");
pub const PATCH: [Key; 5] = [REACHED, REACHED_TRAP, TRAPPED, NOT_REACHED, UNFITTING];

pub const STABLE: Key = Key::new(Fill::plain(GREEN, 0x9c), "stable");
pub const UNSTABLE: Key = Key::new(Fill::hatched(Colour(0xf7f2da), 0xff, Hatch::Falling), "unstable");
pub const STABILITY: [Key; 3] = [STABLE, UNSTABLE, INCOMPATIBLE];

pub const START_FACE: Key = Key::new(Fill::hatched(PURPLE, 0x00, Hatch::Falling), "start face");
pub const USED_FACE: Key = Key::new(Fill::plain(Colour(0xe8d3f0), 0xec), "used");
pub const UNUSED_FACE: Key = Key::new(Fill::hatched(Colour(0x9a9a94), 0xff, Hatch::Crossed), "unused");
pub const FACES: [Key; 3] = [START_FACE, USED_FACE, UNUSED_FACE];

pub fn of_coverage(coverage: Option<Coverage>) -> Fill {
    match coverage {
        Some(Coverage::Reached) => REACHED.fill,
        Some(Coverage::FaceComplete) => FACE_COMPLETE.fill,
        Some(Coverage::OrientationComplete) => ORIENTATION_COMPLETE.fill,
        None => NOT_REACHED.fill,
    }
}

/// On paper a better class is darker, and an unstable pair is hatched.
pub fn of_verdict(verdict: Verdict) -> Fill {
    match verdict {
        Verdict::Incompatible => Fill::plain(WHITE, 0xff),
        Verdict::Bounded => Fill::plain(FAINT, 0xe6),
        Verdict::Band => Fill::plain(Colour(0xb4bac2), 0xbc),
        Verdict::Hollow => Fill::plain(Colour(0x00795a), 0x8c),
        Verdict::UnstableQuasi => Fill::hatched(Colour(0xf9c55c), 0x58, Hatch::Falling),
        Verdict::StableQuasi => Fill::plain(Colour(0xd9600a), 0x58),
        Verdict::UnstablePlane => Fill::hatched(Colour(0x62b0e8), 0x00, Hatch::Rising),
        Verdict::StablePlane => Fill::plain(Colour(0x0a2f6b), 0x00),
    }
}

impl Colour {
    pub fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    pub fn from_channels([red, green, blue]: [u8; 3]) -> Colour {
        Colour(u32::from_be_bytes([0, red, green, blue]))
    }

    pub fn grey(lightness: u8) -> Colour {
        Colour::from_channels([lightness; 3])
    }

    pub fn lightness(self) -> u8 {
        let [red, green, blue] = self.channels().map(u32::from);
        ((3 * red + 6 * green + blue) / 10) as u8
    }

    /// In light of this strength, from 0 to 1.
    pub fn lit(self, light: f64) -> Colour {
        Colour::from_channels(self.channels().map(|channel| (f64::from(channel) * light) as u8))
    }

    /// The colour for text on this one.
    pub fn contrast(self) -> Colour {
        if self.lightness() < 125 { WHITE } else { INK }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every two fills that share a legend.
    fn rivals() -> Vec<(Fill, Fill)> {
        let fills = |keys: &[Key]| keys.iter().map(|key| key.fill).collect::<Vec<_>>();
        let mut pairs = Vec::new();
        for legend in [
            fills(&REACH),
            fills(&PATCH),
            fills(&STABILITY),
            fills(&FACES),
            Verdict::ALL.map(of_verdict).to_vec(),
        ] {
            for (i, &a) in legend.iter().enumerate() {
                pairs.extend(legend[..i].iter().map(|&b| (a, b)));
            }
        }
        pairs
    }

    #[test]
    fn the_colours_of_a_legend_stay_apart_for_protanopes_and_deuteranopes() {
        // Viénot, Brettel and Mollon (1999): red and green collapse into one channel.
        let seen = |colour: Colour, red_share: f64| {
            let [red, green, blue] = colour.channels().map(|channel| (f64::from(channel) / 255.0).powf(2.2));
            [red_share * red + (1.0 - red_share) * green, blue].map(|channel| channel.powf(1.0 / 2.2) * 255.0)
        };
        for (a, b) in rivals() {
            for red_share in [0.112, 0.293] {
                let p = seen(a.colour, red_share);
                let q = seen(b.colour, red_share);
                assert!((p[0] - q[0]).hypot(p[1] - q[1]) > 28.0, "{a:?} and {b:?}");
            }
        }
    }

    #[test]
    fn on_paper_they_differ_by_a_tenth_in_lightness_or_in_hatching() {
        for (a, b) in rivals() {
            assert!(a.grey.abs_diff(b.grey) >= 25 || a.hatch != b.hatch, "{a:?} and {b:?}");
        }
    }

    #[test]
    fn on_a_sheet_a_fill_has_one_meaning() {
        let keys = [&REACH[..], &STABILITY, &FACES].concat();
        for a in &keys {
            for b in keys.iter().filter(|b| b.meaning != a.meaning) {
                assert!(
                    a.fill.colour != b.fill.colour
                        && (a.fill.grey, a.fill.hatch) != (b.fill.grey, b.fill.hatch)
                );
            }
        }
    }
}
