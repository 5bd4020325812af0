//! The work behind `review`.

use std::sync::atomic::AtomicBool;

use twenty48_core::Game;
use twenty48_solver::{Level, Review, Skill, moves_of, review_at};

use crate::progress::Progress;
use crate::{Format, Options};

pub(crate) struct Judged<'a> {
    pub(crate) game: &'a Game,
    pub(crate) skill: Skill,
    pub(crate) asked_level: Option<Level>,
    pub(crate) review: Review,
}

impl<'a> Judged<'a> {
    pub(crate) fn of(game: &'a Game, options: &Options, format: Format) -> Self {
        let moves = moves_of(game);
        let (skill, asked_level) = (Skill::of(&moves), options.level());
        let level = asked_level.unwrap_or(skill.level).on(game.board());
        let (progress, never) = (
            Progress::new(moves.len() as u64, "moves", format),
            AtomicBool::new(false),
        );
        let review = review_at(level, &moves, options.effort, &never, |_| {
            progress.advance()
        });
        Self {
            game,
            skill,
            asked_level,
            review,
        }
    }
}
