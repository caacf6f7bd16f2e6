//! Simulated annealing of a draft towards a level, in whole numbers and with a budget of steps.

use super::chance::below;
use super::draft::{Draft, Mark};
use super::player::{Playthrough, play};
use super::rating::{Difficulty, Rating};
use super::workshop::{Pass, Workshop};

// A draft's score is in points. Only the ratios of these weights matter, to each other and to the temperature.

/// Lost for each real choice more or fewer than the aim.
const CHOICE: usize = 100;
/// Lost for each tile by which the wrong turns together miss the aim. A choice has several, so it weighs less.
const DEPTH: usize = 40;
/// Gained for each choice that the aim asks of a route so long. It offsets the two losses above, which grow
/// with the route and would otherwise favour a short one.
const LENGTH: usize = 260;
/// Gained for having the level asked for, so that the search does not settle just beside it.
const LEVEL: usize = 150;
/// Lost for each side on the border. It outweighs a choice, so that choices are not bought with a ragged board.
const BORDER: usize = 250;
/// Lost for each free tile. It is just enough to label those that add nothing.
const FREE: usize = 10;
/// Lost for each doubt, times the tiles of the board. No draft with a doubt can be used, so it outweighs the rest.
const DOUBT: usize = 50;

/// A round's steps, divided by the square of the tiles: a larger board needs more changes, and each costs more.
const STEPS_PER_SQUARE: usize = 1_500;
/// The most steps of a round, so that the largest board takes seconds.
const MOST_STEPS: usize = 14_000_000;
/// A round ends if so many steps neither plant a route nor lessen the doubts of its first draft.
const STUCK: usize = 2_000_000;
/// The temperature falls from `HEAT + COLD` to `COLD`. At first the loss of a choice is often accepted, and
/// at last hardly ever.
const HEAT: usize = 70;
const COLD: usize = 5;
/// A board of more tiles begins cooler. It gets few changes for each tile, and has no time to cool from a great heat.
const HOT_SIZE: usize = 60;

/// A draft with what the player made of it.
#[derive(Clone)]
pub struct Judged {
    pub draft: Draft,
    pub rating: Rating,
    doubts: Vec<usize>,
    score: i64,
}

impl Judged {
    /// Greater is better: first the nearness to the level, and then the score.
    pub fn rank(&self, asked: Difficulty) -> (i64, i64) {
        (-(self.rating.level() as i64 - asked as i64).abs(), self.score)
    }
}

/// The points of a rating: it loses some for missing the aim either way, and more for missing the level.
fn merit(rating: &Rating, asked: Difficulty) -> i64 {
    let aim = asked.aim();
    let threshold = asked.threshold();
    let moves = rating.moves;
    let choices = rating.choices.len();
    // Choices and depths are compared in hundredths.
    let depth = 100 * rating.total_depth();
    let choices_off = (aim.percent * moves).abs_diff(100 * choices);
    let depth_off = (aim.percent * moves * aim.tenths_deep / 10).abs_diff(depth);
    let choices_lacking = (threshold.percent * moves).saturating_sub(100 * choices);
    let depth_lacking = (10 * threshold.tenths_deep * choices).saturating_sub(depth);
    let lost = CHOICE * (choices_off + choices_lacking) + DEPTH * (depth_off + 2 * depth_lacking);
    let for_length = LENGTH * aim.percent * moves;
    let for_level = if rating.level() == asked { LEVEL } else { 0 };
    (for_level + for_length / 100) as i64 - (lost / 100) as i64
}

fn judge(shop: &mut Workshop, draft: Draft) -> Judged {
    let Playthrough { rating, doubts, steps } = play(shop.ground, &draft, shop.objective);
    shop.charge(steps, Pass::Thorough);
    let flaws = BORDER * draft.border(shop.ground)
        + FREE * draft.count(|mark| mark == Mark::Free)
        + DOUBT * shop.size * doubts.len();
    let score = merit(&rating, shop.difficulty) - flaws as i64;
    Judged { draft, rating, doubts, score }
}

/// The best draft with one solution that a round finds.
pub fn improve(shop: &mut Workshop) -> Option<Judged> {
    let budget = (STEPS_PER_SQUARE * shop.size.pow(2)).min(MOST_STEPS);
    let planted = shop.plant((budget / 2).min(STUCK))?;
    let mut current = judge(shop, planted);
    let mut best: Option<Judged> = None;
    let asked = shop.difficulty;
    let heat = HEAT * HOT_SIZE / shop.size.max(HOT_SIZE);
    let mut fewest_doubts = usize::MAX;
    let mut last_progress = shop.work;
    while shop.work < budget && (best.is_some() || shop.work < last_progress + STUCK) {
        if current.doubts.len() < fewest_doubts {
            fewest_doubts = current.doubts.len();
            last_progress = shop.work;
        }
        if current.doubts.is_empty()
            && best.as_ref().is_none_or(|best| current.rank(asked) > best.rank(asked))
        {
            best = Some(current.clone());
        }
        // Half of the changes are made at a doubt, while there is one.
        let near = if !current.doubts.is_empty() && shop.rng.bool() {
            current.doubts[below(&mut shop.rng, current.doubts.len())]
        } else {
            below(&mut shop.rng, current.draft.route.len())
        };
        let temperature = (heat * (budget - shop.work) / budget + COLD) as i64;
        let draft = if current.doubts.is_empty() {
            shop.vary(&current.draft, near)
        } else {
            shop.mend(&current.draft, near)
        };
        let Some(draft) = draft else { continue };
        let changed = judge(shop, draft);
        // Each further `temperature` of loss is accepted half as often.
        let slack = temperature * i64::from(shop.rng.u32(..).leading_zeros());
        if changed.score + slack >= current.score {
            current = changed;
        }
    }
    best
}
