//! The pages of the course.

use super::*;

impl Desk {
    /// Answers the quiz position in view, rightly or wrongly.
    fn answer(&mut self, lesson: Lesson, is_right: bool) -> &mut Self {
        let board = self.shows("Which move is best?").board();
        let found = lesson.positions().into_iter().find_map(|position| {
            let moves = position.moves?;
            let mut turns = Symmetry::all().into_iter();
            let turn = turns.find(|turn| turn.board(&position.board) == board)?;
            Some(turn.direction(if is_right { moves.right } else { moves.wrong }))
        });
        self.press(Key::Arrow(found.unwrap()))
    }
}

fn desk_in(lesson: Lesson) -> Desk {
    let setup = Setup {
        opening: Some(Ask::Learn(Some(lesson))),
        ..setup()
    };
    Desk::with_setup(Session::new(new_game()), setup)
}

#[test]
fn a_quiz_teaches_then_asks_and_is_marked_in_the_list_once_passed() {
    let mut desk = Desk::new(new_game());
    desk.press(Key::Char('c'))
        .draws_in_any_window()
        .press(Key::Enter);
    for (right_answers, result) in [(3, "Not passed"), (4, "Passed")] {
        desk.shows("Lesson 1 of 13")
            .shows("start the quiz")
            .draws_in_any_window()
            .press(Key::Enter);
        for number in 1..=5 {
            let is_right = number <= right_answers;
            desk.answer(Lesson::FIRST, is_right)
                .shows(if is_right { "Correct." } else { "Wrong: " })
                .shows("out of its corner")
                .press(Key::Enter);
        }
        desk.shows(result).press(Key::Enter);
    }
    desk.shows("Lesson 2 of 13").press(Key::Esc);
    desk.shows("1 of 13 passed").shows("Keep a corner passed");
    assert_eq!(desk.session.view().game, &new_game());
}

#[test]
fn every_idea_is_whole_beside_its_example() {
    for lesson in Lesson::all().filter(|it| it.kind() == "quiz") {
        let mut desk = desk_in(lesson);
        for window in [Rect::new(0, 0, 50, 20), USUAL_WINDOW] {
            desk.window = window;
            desk.shows(lesson.text())
                .shows("Bad move: ")
                .shows("Good move: ")
                .shows("Sliding");
        }
    }
}

#[test]
fn a_failed_challenge_leads_to_its_review() {
    let mut desk = desk_in(Lesson::named("make-2048").unwrap());
    desk.shows("Make 2048 from here.").draws_in_any_window();
    for direction in Direction::ALL.repeat(40) {
        desk.press(Key::Arrow(direction));
    }
    let moves = desk.word_after("Not passed: the game ended after ");
    desk.lacks("Wrong");
    desk.press(Key::Char('v'))
        .shows(&format!("in {moves} moves"))
        .shows("Next step");
    desk.press(Key::Esc).press(Key::Char('r')).shows("Moves 0");
    assert_eq!(desk.session.view().game, &new_game());
}

#[test]
fn a_mistake_and_a_review_offer_their_lesson() {
    let mut desk = Desk::new(trapped());
    desk.review()
        .shows("Next step: the lesson \"Mind the last cell\". Press c.");
    desk.press(Key::Enter)
        .shows("Press c for the lesson \"Mind the last cell\".");
    desk.press(Key::Char('c')).shows("Lesson 3 of 13");
}

#[test]
fn only_the_first_game_over_offers_the_first_lesson() {
    let folder = DataFolder::new();
    for (seed, is_first) in [("--seed=2", true), ("--seed=7", false)] {
        let mut desk = Desk::with_setup(session_in(&folder, &[seed]), setup());
        for direction in [Up, Down, Left, Right].repeat(80) {
            desk.press(Key::Arrow(direction));
        }
        let prose = desk.shows("Press v").prose();
        assert_eq!(prose.contains("c first lesson"), is_first, "{prose}");
        let prose = desk.press(Key::Char('c')).prose();
        assert_eq!(prose.contains("Lesson 1 of 13"), is_first, "{prose}");
    }
}
