//! What the player can do with the coach in place of their game: a practice, a round of questions
//! or a challenge. `card` describes a step of any of them to a front-end.

mod card;
mod challenge;
mod ending;
mod practice;
mod round;
pub(crate) mod selection;

pub use card::{Card, Contrast, Feedback, Offer, Stage, Step};
pub(crate) use challenge::Challenge;
pub use ending::Ending;
pub use practice::Practice;
pub(crate) use round::Round;
pub use round::Tally;
use round::{Question, RoundKind};

#[derive(Clone, Debug)]
pub(crate) enum Exercise {
    Practice {
        practice: Box<Practice>,
        /// The round that the practice was started from, if any. That round goes on afterwards.
        from: Option<Box<Round>>,
    },
    Round(Box<Round>),
    Challenge(Box<Challenge>),
}
