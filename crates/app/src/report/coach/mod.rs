//! Writes what the coach says after each request, as text, words or JSON.

mod json;
mod prose;

use super::{games, review};
use crate::coach::{Reply, Tutor};
use crate::storage::Accuracies;
use crate::{Format, StoredGame};

impl Tutor {
    /// Returns the coach's reply to the last command, as whole lines. It is empty if that command
    /// was not for the coach.
    ///
    /// The sentences tell the player what to type next, in the words that
    /// [`Ask::parse`](crate::coach::Ask::parse) reads. In JSON the reply is one object.
    pub fn say(&self, format: Format) -> String {
        match (self.reply(), self.report()) {
            (None, _) => String::new(),
            (Some(Reply::Games(stored)), _) => self.list(games::games, stored, format),
            (Some(Reply::Scores(stored)), _) => self.list(games::scores, stored, format),
            (Some(reply), _) if format == Format::Json => super::json(&json::reply(self, reply)),
            (Some(&Reply::Reviewed { lists_all }), Some(report)) => {
                review::in_game(report, format, lists_all)
            }
            (Some(reply), _) => prose::reply(self, reply, format),
        }
    }

    fn list(
        &self,
        list: fn(&[StoredGame], &Accuracies, Option<usize>, Format) -> String,
        stored: &[StoredGame],
        format: Format,
    ) -> String {
        // The list's footer offers `review`, `replay` and `resume`, but only `review` can be typed
        // during a game.
        let text = list(stored, &self.coach.accuracies(), None, format);
        text.replace(
            games::FOOTER,
            "Type review and a game's number to review it.\n",
        )
    }
}
