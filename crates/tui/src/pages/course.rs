//! Shows the list of lessons, and which of them the player has passed.

use std::time::Instant;

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use twenty48_app::View;
use twenty48_app::coach::{Ask, Lesson, Reply};
use twenty48_core::Direction::{Down, Up};

use super::consultation::Consultation;
use super::context::{Context, TEXT_PAGE, TitleBar};
use super::keys::{BACK, EVERYWHERE};
use super::page::{About, Page, Response};
use crate::input::Action::{self, *};
use crate::input::{Binding, Bindings, Key};
use crate::widgets::{Canvas, List, take_rows};

pub(super) const COURSE_KEYS: Bindings = &[
    &[
        Binding::new(
            &[(Key::Arrow(Up), Previous), (Key::Arrow(Down), Next)],
            "choose a lesson",
        ),
        Binding::new(&[(Key::Enter, Choose)], "take it"),
    ],
    BACK,
    EVERYWHERE,
];

pub(super) struct CoursePage {
    consultation: Consultation,
    /// Each lesson, with whether the player is known to have passed it.
    lessons: Vec<(Lesson, bool)>,
    list: List,
    /// Whether the player has moved the choice since the passed lessons were asked for.
    has_chosen: bool,
}

impl CoursePage {
    pub(super) fn new(context: &Context<'_>) -> Self {
        Self {
            consultation: Consultation::start(
                context.view.coach.clone(),
                Ask::Learn(None),
                context,
            ),
            lessons: Lesson::all().map(|lesson| (lesson, false)).collect(),
            list: List::default(),
            has_chosen: false,
        }
    }

    fn chosen(&self) -> Lesson {
        self.lessons[self.list.chosen()].0
    }

    fn draw_body(&mut self, canvas: &mut Canvas, mut area: Rect) {
        let gap = u16::from(area.height >= 20);
        take_rows(&mut area, gap);
        let lessons = &self.lessons;
        let rows = take_rows(&mut area, lessons.len() as u16 + 1);
        let row = |index: usize| {
            let (lesson, is_passed) = lessons[index];
            let begins_stage = index == 0 || lessons[index - 1].0.goal_tile() != lesson.goal_tile();
            let stage = begins_stage.then(|| format!("to {}", lesson.goal_tile()));
            format!(
                "{:7} {:>3} {:26} {}",
                stage.unwrap_or_default(),
                lesson.number(),
                lesson.title(),
                if is_passed { "passed" } else { "" }
            )
        };
        (self.list).draw(canvas, rows, "stage       lesson", lessons.len(), row);
        take_rows(&mut area, 1);
        let kind = match self.chosen().idea() {
            Some(_) => "A quiz: one idea with an example, and then five positions to answer.",
            None => "A challenge: play on from a crowded board until you make the tile.",
        };
        canvas.text_block(&mut area, kind, Style::new());
    }
}

impl Page for CoursePage {
    fn bindings(&self) -> Bindings {
        COURSE_KEYS
    }

    fn act(&mut self, action: Action, context: &Context<'_>) -> Response {
        match action {
            Choose => return context.open(Ask::Learn(Some(self.chosen()))),
            Back => return Response::Back,
            _ => self.list.act(action, self.lessons.len()),
        }
        self.has_chosen = true;
        Response::Redraw
    }

    fn come_back(&mut self, context: &Context<'_>) {
        self.consultation.ask(Ask::Learn(None), context);
        self.has_chosen = false;
    }

    fn due(&self, context: &Context<'_>) -> Option<Instant> {
        self.consultation.due(context.now)
    }

    /// Takes in the passed lessons, and goes on to the first one from the choice that is not.
    fn tick(&mut self, _: &Context<'_>) -> Response {
        if !self.consultation.poll() {
            return Response::Redraw;
        }
        if let Some(Reply::Course(lessons)) = self.consultation.reply() {
            self.lessons = lessons.clone();
        }
        let mut from_choice = self.list.chosen()..self.lessons.len();
        if !self.has_chosen
            && let Some(index) = from_choice.find(|&index| !self.lessons[index].1)
        {
            self.list.choose(index);
        }
        self.consultation.news()
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context<'_>) {
        let keys = [(Choose, "take it"), (Previous, "choose")];
        let footer = context.page_footer(COURSE_KEYS, None, &keys);
        let passed = self.lessons.iter().filter(|&&(_, it)| it).count();
        let count = format!("{passed} of {} passed", self.lessons.len());
        let bar = TitleBar {
            title: "Lessons",
            status: if self.consultation.is_busy() {
                ""
            } else {
                &count
            },
        };
        context.frame(canvas, TEXT_PAGE, bar, &footer, |canvas, area| {
            self.draw_body(canvas, area)
        });
    }

    fn about(&self, _: &View<'_>) -> About {
        About {
            title: "The lessons",
            introduction: "The lessons lead in three stages to the tiles 512, 2048 and 8192. Each \
                stage has a few quizzes, and ends in a challenge. Take them in any order."
                .into(),
            notes: "A lesson does not change your game, and counts in no scores.".into(),
        }
    }
}
