//! The stored games, with what the coach knows of each.

use std::sync::Arc;

use twenty48_store::{Error, Listing};

use super::History;
use crate::Due;

/// The stored games, for a table of them or of the best scores.
#[derive(Debug)]
pub struct GameList {
    /// The games, with the latest first.
    pub listing: Arc<Listing>,
    /// The accuracy of each game, or `None` for one that has not been reviewed.
    pub accuracies: Vec<Option<f64>>,
    /// The missed positions on the size of board in play.
    pub due: Due,
}

impl History<'_> {
    pub(crate) fn game_list(&self, due: Due) -> Result<GameList, Error> {
        let listing = self.listing()?.clone();
        let accuracies = listing
            .games
            .iter()
            .map(|it| self.cache.accuracy(it.fingerprint));
        Ok(GameList {
            accuracies: accuracies.collect(),
            listing,
            due,
        })
    }
}
