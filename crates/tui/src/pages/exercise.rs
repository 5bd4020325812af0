//! Shows a practice, a drill or a lesson. The tutor decides each step, and this page draws its
//! card.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use ratatui_core::layout::Rect;
use twenty48_app::coach::{Ask, Card, Lesson, Reply, Stage, Step, Tutor, words};
use twenty48_app::{Format, View};
use twenty48_core::Direction::Up;

use super::consultation::Consultation;
use super::context::{Context, TitleBar, WIDE_PAGE};
use super::exercise_body::{Body, draw_idea};
use super::hint::hint_banner;
use super::keys::{BACK, COURSE, EVERYWHERE, HINT, MOVES, ZOOM};
use super::page::{About, NextPage, Page, Response, earlier};
use crate::input::Action::{self, *};
use crate::input::{Binding, Bindings, Key};
use crate::widgets::{ANIMATION, Banner, Canvas, FRAME, Footer, Scene, bold};

pub(super) const EXERCISE_KEYS: Bindings = &[
    &[
        MOVES,
        Binding::new(&[(Key::Enter, Next)], "go on; skips an unanswered position"),
        HINT,
        Binding::new(
            &[(Key::Char('u'), Undo), (Key::Backspace, Undo)],
            "undo, in a practice",
        ),
        Binding::new(
            &[(Key::Char('r'), Restart)],
            "start again, or another round",
        ),
        Binding::new(
            &[(Key::Char('f'), Practise)],
            "practise from an answered position",
        ),
        Binding::new(
            &[(Key::Char('v'), Review)],
            "review a challenge that you lost",
        ),
        ZOOM,
        COURSE,
    ],
    BACK,
    EVERYWHERE,
];

pub(super) struct ExercisePage {
    consultation: Consultation,
    /// The request that opened the page. It names the page until the first card comes.
    opening: Ask,
    card: Option<Arc<Card>>,
    /// The tutor as it was at the question from which a practice began. Esc returns there.
    at_question: Option<Tutor>,
    /// When the card came up.
    shown_at: Instant,
    /// Whether a quiz's idea or a practice's wrong move is being explained. The board in play comes
    /// only when the player goes on.
    is_explaining: bool,
    wants_hint: bool,
    /// The keys that were pressed while the tutor was at work.
    waiting: VecDeque<Action>,
    scene: Scene,
    /// How often the player has asked for the next view of the boards.
    zoom: usize,
}

/// Returns the action whose key sends `ask`.
fn action_for(ask: Ask) -> Action {
    match ask {
        Ask::Next => Next,
        Ask::Hint => Hint,
        Ask::Undo => Undo,
        Ask::Review => Review,
        Ask::Practise(_) => Practise,
        Ask::Learn(None) => Course,
        Ask::Back => Back,
        _ => Restart,
    }
}

impl ExercisePage {
    pub(super) fn new(tutor: Tutor, opening: Ask, context: &Context<'_>) -> Self {
        Self {
            consultation: Consultation::start(tutor, opening, context),
            opening,
            card: None,
            at_question: None,
            shown_at: context.now,
            is_explaining: false,
            wants_hint: false,
            waiting: VecDeque::new(),
            scene: Scene::default(),
            zoom: 0,
        }
    }

    /// Carries out the waiting keys, up to the first that sets the tutor to work.
    fn act_on_waiting(&mut self, context: &Context<'_>) -> Response {
        while !self.consultation.is_busy()
            && let Some(action) = self.waiting.pop_front()
        {
            match self.request_for(action) {
                None => {}
                Some(Ask::Review) => return Response::ask(self.consultation.tutor(), Ask::Review),
                Some(ask) => {
                    if ask == Ask::Practise(None) {
                        self.at_question = Some(self.consultation.tutor().clone());
                    }
                    self.wants_hint = ask == Ask::Hint;
                    self.consultation.ask(ask, context);
                }
            }
        }
        Response::Redraw
    }

    /// Returns what a key asks of the tutor, unless it only closes an explanation or does nothing.
    fn request_for(&mut self, action: Action) -> Option<Ask> {
        let card = self.card.as_ref()?;
        if self.is_explaining && card.ending.is_none() {
            self.is_explaining = action != Next;
            if card.lesson.is_some() || !matches!(action, Undo | Restart) {
                return None;
            }
        }
        let offer = card.offers.iter().find(|it| action_for(it.ask) == action);
        match (action, offer) {
            (_, Some(offer)) => Some(offer.ask),
            (Move(direction), _) if card.takes_moves() => Some(Ask::Move(direction)),
            (Hint, _) if card.takes_moves() => Some(Ask::Hint),
            // The tutor refuses these, and its reason is worth showing.
            (Undo, _) if card.takes_moves() => Some(Ask::Undo),
            (Practise, _) if card.is_open_question() => Some(Ask::Practise(None)),
            _ => None,
        }
    }

    fn show(&mut self, card: Arc<Card>, context: &Context<'_>) {
        let is_wrong = (card.feedback.as_ref()).is_some_and(|it| !it.answer.is_correct());
        self.is_explaining = match card.stage {
            Stage::Practice { .. } => is_wrong,
            Stage::Question { .. } => card.step == Step::Begun && card.lesson.is_some(),
            _ => false,
        };
        // Keys that were typed ahead were not meant for something that the player has yet to read.
        if self.is_explaining || card.is_open_question() || card.ending.is_some() {
            self.waiting.clear();
        }
        self.scene = Scene::default();
        if let Step::Moved(turn) = card.step {
            let is_animated = context.look.animate && !is_wrong && self.waiting.is_empty();
            (self.scene).show_move(turn, context.now, is_animated.then_some(ANIMATION));
        }
        self.card = Some(card);
        self.shown_at = context.now;
        self.zoom = 0;
    }

    /// Returns the lesson whose idea is in view.
    fn idea(&self) -> Option<Lesson> {
        self.card.as_ref()?.lesson.filter(|_| self.is_explaining)
    }

    fn footer(&self, context: &Context<'_>) -> Footer {
        let Some(card) = &self.card else {
            return context.page_footer(EXERCISE_KEYS, None, &[]);
        };
        if self.idea().is_some() {
            return context.page_footer(EXERCISE_KEYS, None, &[(Next, "start the quiz")]);
        }
        let mut keys = match (card.takes_moves(), self.is_explaining) {
            (false, _) => Vec::new(),
            (true, true) => vec![(Next, "go on")],
            (true, false) if card.is_open_question() => vec![(Move(Up), "answer")],
            (true, false) => vec![(Move(Up), "move")],
        };
        let offers = card.offers.iter().map(|it| (action_for(it.ask), it.label));
        keys.extend(
            offers.filter(|&(action, _)| action != Back && !(self.is_explaining && action == Hint)),
        );
        context.page_footer(EXERCISE_KEYS, self.banner(card, context), &keys)
    }

    fn banner(&self, card: &Card, context: &Context<'_>) -> Option<Banner> {
        let palette = &context.look.palette;
        if let Some(ending) = &card.ending {
            // With no board in view, the result fills the page.
            card.game.as_ref()?;
            return Some(match ending.is_passed? {
                true => Banner::new(palette.good, &[&ending.result, "Passed"]),
                false => Banner::new(palette.alarm, &[&ending.result, "Not passed"]),
            });
        }
        if self.wants_hint {
            return Some(hint_banner(&self.consultation, context.look));
        }
        let answer = card.feedback.as_ref().map(|it| &it.answer);
        match (card.stage, answer) {
            (Stage::Question { .. }, None) => {
                let wordings = [
                    "Which move is best? Answer with an arrow key.",
                    "Which move is best?",
                ];
                Some(Banner::new(bold(), &wordings))
            }
            (Stage::Practice { .. }, Some(answer)) if answer.is_correct() => {
                let verdict = words::verdict(answer);
                let long = format!("{verdict} {}", words::explanation(answer, Format::Text));
                Some(Banner::new(palette.good, &[&long, &verdict]))
            }
            (Stage::Practice { .. }, _) if !self.is_explaining => {
                Some(Banner::new(bold(), &["Which move is best?"]))
            }
            _ => None,
        }
    }

    fn draw_body(&mut self, canvas: &mut Canvas, area: Rect, context: &Context<'_>) {
        if let Some(lesson) = self.idea() {
            return draw_idea(canvas, area, lesson, self.zoom, context.look);
        }
        let Some(card) = &self.card else {
            let waiting = match self.opening {
                Ask::Drill | Ask::DrillHabit => {
                    format!(
                        "Looking through your games... {}",
                        self.consultation.percent_done()
                    )
                }
                _ => "One moment...".into(),
            };
            return canvas.message(area, &self.consultation.refusal().unwrap_or(waiting));
        };
        let body = Body {
            card,
            is_explaining: self.is_explaining,
            zoom: self.zoom,
        };
        body.draw(canvas, area, &mut self.scene, context);
    }
}

impl Page for ExercisePage {
    fn bindings(&self) -> Bindings {
        EXERCISE_KEYS
    }

    fn act(&mut self, action: Action, context: &Context<'_>) -> Response {
        self.scene.animation = None;
        match action {
            Back => {
                let is_aside = |card: &Card| matches!(card.stage, Stage::Practice { .. });
                let tutor = self
                    .at_question
                    .take()
                    .filter(|_| self.card.as_deref().is_some_and(is_aside));
                let Some(tutor) = tutor else {
                    return Response::Back;
                };
                *self = Self {
                    card: self.card.take(),
                    ..Self::new(tutor, Ask::Show, context)
                };
            }
            Course => return Response::Open(NextPage::Course),
            Zoom => self.zoom += 1,
            _ => self.waiting.push_back(action),
        }
        self.act_on_waiting(context)
    }

    /// Enter must not skip a position or a result that the player has not seen.
    fn prompt_since(&self, action: Action) -> Option<Instant> {
        let card = self.card.as_ref().filter(|_| self.idea().is_none())?;
        let is_news = card.is_open_question() || card.ending.is_some();
        (action == Next && is_news).then_some(self.shown_at)
    }

    fn due(&self, context: &Context<'_>) -> Option<Instant> {
        if !self.consultation.is_busy() && !self.waiting.is_empty() {
            return Some(context.now);
        }
        let frame = self.scene.animation.as_ref().map(|_| context.now + FRAME);
        earlier(frame, self.consultation.due(context.now))
    }

    fn tick(&mut self, context: &Context<'_>) -> Response {
        if !self.consultation.poll() {
            return self.act_on_waiting(context);
        }
        let is_question = self.card.as_deref().is_some_and(Card::is_open_question);
        match self.consultation.reply() {
            Some(Reply::Exercise(card)) => self.show(card.clone(), context),
            Some(Reply::Course(_)) => return Response::Replace(NextPage::Course),
            // As in the real game, a blocked move during play needs no remark.
            Some(Reply::Blocked(direction)) if is_question && self.waiting.is_empty() => {
                return Response::Note(format!("Nothing can move {direction}"));
            }
            _ => {}
        }
        let refusal = self.consultation.refusal().filter(|_| self.card.is_some());
        refusal.map_or_else(|| self.consultation.news(), Response::Note)
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context<'_>) {
        let title = match (&self.card, self.opening) {
            (Some(card), _) => card.title.clone(),
            (None, Ask::Learn(Some(lesson))) => lesson.heading(),
            (None, Ask::Drill | Ask::DrillHabit) => "Drill".into(),
            (None, _) => "Practice".into(),
        };
        let card = self.card.clone().filter(|_| self.idea().is_none());
        let bar = TitleBar {
            title: &title,
            status: card.as_ref().map_or("", |card| &card.progress),
        };
        let footer = self.footer(context);
        context.frame(canvas, WIDE_PAGE, bar, &footer, |canvas, area| {
            self.draw_body(canvas, area, context)
        });
    }

    fn about(&self, _: &View<'_>) -> About {
        let card = self.card.as_deref();
        let (title, introduction) = match card.map(|card| (card, card.stage, card.lesson)) {
            Some((card, Stage::Practice { .. }, _)) => (
                "How to practise",
                format!(
                    "You play on from one board, with fresh new tiles. {} A wrong move is explained \
                     at once, and still counts if you take it back.",
                    card.task
                ),
            ),
            Some((_, _, Some(lesson))) => (lesson.title(), lesson.text().into()),
            _ => (
                "How to drill",
                "A drill asks about boards from your games. Answer each with one move. A position \
                 that you solve at the first try, with no hint, is not asked again. One that you \
                 miss returns on a later day."
                    .into(),
            ),
        };
        let risk = card
            .filter(|it| it.game.is_some())
            .map(|it| words::risk_meaning(it.level));
        About {
            title,
            introduction,
            notes: format!(
                "A move is correct unless its risk is clearly higher than that of the safest move. \
                 {} A star marks the tiles that the starred sentence is about. Nothing here \
                 changes your game, or counts in any scores.",
                risk.unwrap_or_default()
            ),
        }
    }
}
