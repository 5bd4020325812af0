//! Lets a page talk to the coach without holding up the screen.

use std::time::Instant;

use twenty48_app::coach::{Ask, Progress, Reply, Tutor, Watch, words};

use super::page::{Context, Response};
use crate::slow::Slow;

/// A page's own copy of the tutor, with the request that it may be working on.
///
/// The full-screen programs open exercises only on such copies, and never on the session's own
/// tutor. So no key on a page can reach the real game.
pub(super) struct Consultation {
    /// The tutor as the last finished request left it.
    tutor: Tutor,
    work: Option<Slow<Tutor, Progress>>,
    progress: Progress,
}

impl Consultation {
    pub(super) fn new(tutor: Tutor) -> Self {
        Self {
            tutor,
            work: None,
            progress: Progress::default(),
        }
    }

    /// Begins a consultation with a request that takes time.
    pub(super) fn start(tutor: Tutor, ask: Ask, context: &Context<'_>) -> Self {
        let mut consultation = Self::new(tutor);
        consultation.ask(ask, context);
        consultation
    }

    pub(super) fn tutor(&self) -> &Tutor {
        &self.tutor
    }

    /// Starts a request in the background, and cancels any request that is still under way.
    pub(super) fn ask(&mut self, ask: Ask, context: &Context<'_>) {
        let mut tutor = self.tutor.clone();
        let game = context.view.game.clone();
        self.progress = Progress::default();
        self.work = Some(Slow::start(context.waker, move |cancel, on_progress| {
            let watch = Watch {
                cancel,
                on_progress,
            };
            tutor.ask_watched(ask, &game, watch);
            tutor
        }));
    }

    /// Carries out a request that takes no time, and returns any remark on it for the player.
    pub(super) fn ask_now(&mut self, ask: Ask, context: &Context<'_>) -> Response {
        self.work = None;
        self.tutor.ask(ask, context.view.game);
        if let Some(Reply::Blocked(direction)) = self.tutor.reply() {
            return Response::Note(format!("Nothing can move {direction}"));
        }
        let warning = self
            .tutor
            .warnings()
            .first()
            .map(|text| twenty48_app::printable(text));
        (self.refusal().or(warning)).map_or(Response::Redraw, Response::Note)
    }

    /// Collects the request's progress or result. Returns whether the request has just finished.
    pub(super) fn poll(&mut self) -> bool {
        let Some(work) = &mut self.work else {
            return false;
        };
        if let Some(progress) = work.take_progress() {
            self.progress = progress;
        }
        let Some(tutor) = work.take() else {
            return false;
        };
        self.tutor = tutor;
        self.work = None;
        true
    }

    pub(super) fn is_busy(&self) -> bool {
        self.work.is_some()
    }

    pub(super) fn due(&self, now: Instant) -> Option<Instant> {
        self.work.as_ref()?.due(now)
    }

    /// Returns the reply to the last request, once that has finished.
    pub(super) fn reply(&self) -> Option<&Reply> {
        self.tutor.reply().filter(|_| !self.is_busy())
    }

    /// Returns the reason why the last request was refused, if it was.
    pub(super) fn refusal(&self) -> Option<String> {
        let Some(Reply::Refused(refusal)) = self.reply() else {
            return None;
        };
        let (first, rest) = refusal.message.split_at_checked(1)?;
        Some(first.to_uppercase() + rest)
    }

    pub(super) fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Returns how much of the reviewing is done, as in `40%`.
    pub(super) fn percent_done(&self) -> String {
        words::whole_percent(self.progress.done as f64 / self.progress.total.max(1) as f64)
    }
}
