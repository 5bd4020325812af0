//! Lets a page talk to the coach without holding up the screen.

use std::time::Instant;

use twenty48_app::coach::{Ask, Progress, Reply, Report, Tutor, Watch, words};

use super::context::Context;
use super::page::Response;
use crate::slow::Slow;

/// A page's own copy of the tutor, with the request that it may be working on.
///
/// Any request may wait for a file, so every one runs on another thread. The full-screen programs
/// open exercises only on such copies, and never on the session's own tutor. So no key on a page
/// can reach the real game.
pub(super) struct Consultation {
    /// The tutor as the last finished request left it.
    tutor: Tutor,
    work: Option<Slow<Tutor, Progress>>,
    progress: Progress,
}

impl Consultation {
    /// Begins a consultation with its first request.
    pub(super) fn start(tutor: Tutor, ask: Ask, context: &Context<'_>) -> Self {
        let mut consultation = Self {
            tutor,
            work: None,
            progress: Progress::default(),
        };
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
            tutor.ask(ask, &game, watch);
            tutor
        }));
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

    /// Returns the review, if the last request gave one.
    pub(super) fn report(&self) -> Option<&Report> {
        match self.reply()? {
            Reply::Review { report, .. } => Some(report),
            _ => None,
        }
    }

    /// Returns the response that shows a finished request's warnings, such as of a damaged file.
    pub(super) fn news(&self) -> Response {
        match self.tutor.warnings() {
            [] => Response::Redraw,
            [only] => Response::Note(format!("Warning: {only}")),
            [first, more @ ..] => {
                Response::Note(format!("Warning: {first} (and {} more)", more.len()))
            }
        }
    }

    /// Polls the request, and returns its [`news`](Self::news) once it has finished.
    pub(super) fn tick(&mut self) -> Response {
        if self.poll() {
            self.news()
        } else {
            Response::Redraw
        }
    }

    /// Returns the reason why the last request was refused, if it was.
    pub(super) fn refusal(&self) -> Option<String> {
        let Some(Reply::Refused(refusal)) = self.reply() else {
            return None;
        };
        // A message that begins with a file's name must keep its letters as they are.
        match refusal.message.split_at_checked(1) {
            Some((first, rest)) if refusal.code != "no_game" => Some(first.to_uppercase() + rest),
            _ => Some(refusal.message.clone()),
        }
    }

    pub(super) fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Returns how much of the work is done, as in `40%`.
    pub(super) fn percent_done(&self) -> String {
        words::whole_percent(self.progress.done as f64 / self.progress.total.max(1) as f64)
    }
}
