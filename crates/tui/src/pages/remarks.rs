//! What the coach says on the game's own page: what is due, the guard's warning, and its sentence
//! on a game that is over.

use std::time::Instant;

use twenty48_app::coach::{Reply, Watch, story, words};
use twenty48_app::{Event, View};
use twenty48_solver::{Mistake, risk_in_words};

use super::context::Context;
use super::page::earlier;
use crate::slow::Slow;
use crate::style::Appearance;
use crate::widgets::{Banner, TEXT_WIDTH, wrap};

/// Each remark that needs a file is worked out on another thread, after the frame that it is for.
#[derive(Default)]
pub(super) struct Remarks {
    /// Whether the player has changed the board. What is due is told only before that.
    has_played: bool,
    due: Option<Slow<Option<String>>>,
    warning: Option<Warning>,
    headline: Option<Slow<Headline>>,
}

/// The guard's warning on the board in view.
struct Warning {
    mistake: Box<Mistake>,
    /// When the warning came into view.
    since: Instant,
}

/// The coach's sentence on a game that is over.
pub(super) struct Headline {
    pub(super) sentence: String,
    /// Whether the review found a mistake that the review page can show.
    pub(super) names_mistake: bool,
    /// Whether this was the player's first game and they have passed no lesson, so one is on offer.
    pub(super) is_newcomer: bool,
}

impl Remarks {
    /// Takes in what the last command did.
    pub(super) fn observe(&mut self, view: &View<'_>, now: Instant) {
        let is_another_game = matches!(view.event, Event::Started | Event::Resumed);
        let has_moved = matches!(
            view.event,
            Event::Moved(_) | Event::Redone(_) | Event::Undone(_)
        );
        self.has_played |= has_moved;
        if is_another_game || has_moved {
            *self = Self {
                has_played: self.has_played,
                ..Self::default()
            };
        }
        if let Some(Reply::Warning(mistake)) = view.coach.reply() {
            self.warning = Some(Warning {
                mistake: mistake.clone(),
                since: now,
            });
        }
        self.warning.take_if(|_| !view.coach.is_guarding());
    }

    /// Forgets the remarks that another page can outdate. That also leaves the processor to that
    /// page, and the review for the headline is kept anyway.
    pub(super) fn make_way(&mut self) {
        self.due = None;
        self.headline = None;
    }

    /// Notes that the game's page is in view again, and so is any warning on it.
    pub(super) fn come_back(&mut self, now: Instant) {
        if let Some(warning) = &mut self.warning {
            warning.since = now;
        }
    }

    fn wants_due(&self) -> bool {
        self.due.is_none() && !self.has_played
    }

    fn wants_headline(&self, view: &View<'_>) -> bool {
        self.headline.is_none() && view.game.board().is_over() && view.has_own_moves()
    }

    /// Returns when to call [`tick`](Self::tick).
    pub(super) fn next_tick(&self, view: &View<'_>, now: Instant) -> Option<Instant> {
        if self.wants_due() || self.wants_headline(view) {
            return Some(now);
        }
        earlier(
            self.due.as_ref().and_then(|it| it.due(now)),
            self.headline.as_ref().and_then(|it| it.due(now)),
        )
    }

    /// Starts the work that is wanted, and collects its results.
    pub(super) fn tick(&mut self, context: &Context<'_>) {
        let view = context.view;
        if self.wants_due() {
            let (tutor, size) = (view.coach.clone(), view.game.board().size());
            self.due = Some(Slow::start(context.waker, move |_, _| {
                words::due_now(tutor.due(size))
            }));
        }
        if self.wants_headline(view) {
            self.headline = Some(start_headline(context));
        }
        self.due.iter_mut().for_each(Slow::poll);
        self.headline.iter_mut().for_each(Slow::poll);
    }

    /// Returns the sentence on how many positions are due, if any are.
    pub(super) fn due(&self) -> Option<&str> {
        self.due.as_ref()?.get()?.as_deref()
    }

    pub(super) fn headline(&self) -> Option<&Headline> {
        self.headline.as_ref()?.get()
    }

    pub(super) fn warning_since(&self) -> Option<Instant> {
        self.warning.as_ref().map(|warning| warning.since)
    }

    /// Returns the guard's warning, with its reason wrapped to fit `columns`.
    pub(super) fn warning_banner(&self, columns: u16, look: &Appearance) -> Option<Banner> {
        let mistake = &self.warning.as_ref()?.mistake;
        let Mistake { played, better, .. } = **mistake;
        let [played_risk, better_risk] =
            [mistake.played_risk, mistake.better_risk].map(risk_in_words);
        let risks = format!("{better_risk} against {played_risk}");
        let insist = format!("Repeat {played} to insist.");
        let wordings = [
            format!("Guard: {better} is safer (risk of losing {risks}). {insist}"),
            format!("Guard: {better} is safer (risk {risks}). {insist}"),
            format!("Guard: {better} is safer (risk {risks})"),
            format!("Guard: {better} is safer"),
        ];
        let mut banner = Banner::new(look.palette.alarm, &wordings.each_ref().map(String::as_str));
        for line in wrap(
            &mistake.reason.to_string(),
            columns.saturating_sub(2).min(TEXT_WIDTH),
        ) {
            banner.add_detail(&[&line]);
        }
        Some(banner)
    }
}

/// Starts the review that the headline needs. The coach keeps it, so the review page opens at once.
fn start_headline(context: &Context<'_>) -> Slow<Headline> {
    let tutor = context.view.coach.clone();
    let game = context.view.game.clone();
    let is_first_game = !context.view.has_other_games;
    Slow::start(context.waker, move |cancel, _| {
        let watch = Watch {
            cancel,
            ..Watch::none()
        };
        let reviewed = tutor.review_alone(&game, watch);
        Headline {
            sentence: story::headline(&reviewed),
            names_mistake: !reviewed.review.mistakes.is_empty(),
            is_newcomer: is_first_game && !tutor.has_passed_a_lesson(),
        }
    })
}
