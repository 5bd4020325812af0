//! A sync tool that meets two states of a file keeps both, under names that begin alike. They are
//! one game, so only the one that has got furthest is listed. No file is touched.

use super::stored::StoredGame;
use super::{file, names};

/// Each game comes with the name of its entry in the folder.
pub(super) fn without_earlier_states(
    games: Vec<(&str, StoredGame)>,
) -> impl Iterator<Item = StoredGame> {
    // Of two equal states, the one with the shorter name is the original, and so comes first.
    let mut order: Vec<(u64, usize, usize)> = (0..)
        .zip(&games)
        .map(|(index, (name, game))| (game.seed, name.len(), index))
        .collect();
    order.sort_unstable();
    let mut is_copy = vec![false; games.len()];
    for same_seed in order
        .chunk_by(|a, b| a.0 == b.0)
        .filter(|same| same.len() > 1)
    {
        let mut named: Vec<(&str, usize)> = same_seed
            .iter()
            .map(|&(.., index)| (names::family(games[index].0), index))
            .collect();
        named.sort_by_key(|&(family, _)| family);
        for family in named
            .chunk_by(|a, b| a.0 == b.0)
            .filter(|family| family.len() > 1)
        {
            let read = |&(_, index): &(_, usize)| {
                Some((
                    index,
                    file::read(&games[index].1.file, &mut Vec::new()).ok()?,
                ))
            };
            let states: Vec<_> = family.iter().filter_map(read).collect();
            for (place, (index, own)) in states.iter().enumerate() {
                is_copy[*index] = states.iter().enumerate().any(|(other_place, (_, other))| {
                    file::leads_to(own, other) && (other_place < place || own != other)
                });
            }
        }
    }
    games
        .into_iter()
        .zip(is_copy)
        .filter(|(_, is_copy)| !is_copy)
        .map(|((_, game), _)| game)
}
