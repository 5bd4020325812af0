//! Tells a key that answers a prompt from one that was typed ahead of it, or is being held down.
//!
//! A terminal reports no key release, so only time can tell. Whoever has read a prompt has paused.

use std::time::{Duration, Instant};

use super::key::Press;

/// The shortest time in which a player can stop typing, see a prompt and answer it.
const PAUSE: Duration = Duration::from_millis(250);
/// A held key repeats sooner than this, and a finger that taps one key twice does not.
pub(crate) const REPEAT_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Debug, PartialEq)]
pub(crate) enum Intent {
    /// The key came too soon after the prompt, or after the previous key, to be an answer.
    TypedAhead,
    /// The key came after a pause, and is the same as the last. A held key also pauses before it
    /// begins to repeat, so this is an answer only if it does not come again at once.
    PerhapsHeld,
    Answer,
}

impl Intent {
    /// Judges `press`, which follows the key `previous`, as an answer to a prompt of this time.
    pub(crate) fn of(press: Press, previous: Option<Press>, prompted_at: Instant) -> Self {
        let quiet_since = previous.map_or(prompted_at, |it| it.began.max(prompted_at));
        if press.began < quiet_since + PAUSE {
            return Self::TypedAhead;
        }
        if previous.is_some_and(|it| it.key == press.key) {
            return Self::PerhapsHeld;
        }
        Self::Answer
    }
}
