//! The moves that the page of a mistake walks through.

use std::sync::Arc;

use twenty48_app::coach::{Ask, Example, ReviewedGame, Tutor};

use super::consultation::Consultation;
use super::page::{NextPage, Response};

/// Some moves to look at, one after another.
pub(crate) struct Tour {
    /// The tutor whose review the stops come from.
    pub(super) tutor: Tutor,
    pub(super) stops: Vec<Stop>,
    /// The index of the stop to begin at.
    pub(super) first: usize,
    /// Whether the stops are the examples of a habit.
    pub(super) is_of_habit: bool,
}

/// One move of a [`Tour`].
pub(super) struct Stop {
    pub(super) game: Arc<ReviewedGame>,
    /// The number of the move, counted from 1.
    pub(super) number: usize,
}

impl Tour {
    /// Opens a tour of every example of the habit in the review that `consultation` asked for.
    pub(super) fn of_habit(consultation: &Consultation) -> Response {
        let Some(report) = consultation.report().filter(|it| !it.examples().is_empty()) else {
            return Response::Note("There is no habit to show examples of".into());
        };
        let stop = |example: &Example<'_>| Stop {
            game: report.games[example.game].clone(),
            number: example.mistake.number,
        };
        Response::Open(NextPage::Mistakes(Box::new(Self {
            tutor: consultation.tutor().clone(),
            stops: report.examples().iter().map(stop).collect(),
            first: 0,
            is_of_habit: true,
        })))
    }

    /// Opens a practice from before move `number`, in the game of the stop at index `stop`.
    pub(super) fn practise(&self, stop: usize, number: usize) -> Response {
        Response::ask(
            &self.tutor.about(&self.stops[stop].game),
            Ask::Practise(Some(number)),
        )
    }
}
