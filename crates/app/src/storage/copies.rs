//! A sync tool that meets two states of a file keeps both, under names that begin alike. They are
//! one game, so only the one that has got furthest is listed. No file is touched.

use std::collections::HashMap;

use super::stored::StoredGame;
use super::{file, names};

/// Each game comes with the name of its entry in the folder.
pub(super) fn without_earlier_states(mut games: Vec<(&str, StoredGame)>) -> Vec<StoredGame> {
    // Of two equal states, the one with the shorter name is the original.
    games.sort_by_key(|(name, _)| (name.len(), *name));
    let (mut families, mut kept) = (HashMap::<_, Vec<StoredGame>>::new(), Vec::new());
    for (name, game) in games {
        families.entry((names::family(name), game.seed)).or_default().push(game);
    }
    for family in families.into_values() {
        let read = |game: &StoredGame| {
            (family.len() > 1).then(|| file::read(&game.file, &mut Vec::new()).ok())?
        };
        let states: Vec<_> = family.iter().map(read).collect();
        let leads = |from: usize, to: usize| {
            states[from]
                .as_ref()
                .zip(states[to].as_ref())
                .is_some_and(|(from, to)| file::leads_to(from, to))
        };
        let is_passed = |own| {
            (0..states.len()).any(|other| {
                other != own && leads(own, other) && (other < own || !leads(other, own))
            })
        };
        kept.extend((0..).zip(family).filter(|&(own, _)| !is_passed(own)).map(|(_, game)| game));
    }
    kept
}
