//! Tests the practice and the drill as state machines, with no front-end.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use twenty48_app::coach::{Coach, CoachPosition, Drill, Ending, Practice, ReviewedGame, Study};
use twenty48_core::Direction;
use twenty48_solver::{Assessment, Cause};
use twenty48_testkit::careless;

static NEVER: AtomicBool = AtomicBool::new(false);

fn study(seeds: &[u64]) -> Study {
    Coach::default().study(
        &Vec::from_iter(seeds.iter().map(|&seed| careless(seed))),
        &NEVER,
        &|_| {},
    )
}

fn ending(start: &CoachPosition, mut choose: impl FnMut(&Assessment) -> Direction) -> Ending {
    let mut practice = Practice::new(start.clone(), 1).unwrap();
    loop {
        if let Some(ending) = practice.ending() {
            return ending;
        }
        let assessment = practice.position().assess(&NEVER).unwrap();
        practice.play(choose(&assessment), &assessment);
    }
}

#[test]
fn each_starter_position_has_one_right_answer_which_is_the_one_that_its_rule_allows() {
    let mut drill = Drill::starter_set();
    let mut rules = Vec::new();
    while let Some(question) = drill.question().cloned() {
        let rule = question.rule.unwrap();
        let board = question.position.board;
        let advice = question.assessment.advice();
        assert!(board.legal_moves().count() > 1);
        for direction in board.legal_moves().filter(|&direction| direction != advice) {
            let mistake = question.assessment.mistake(1, direction).unwrap();
            assert!(
                !rule.allows(&board, direction) && mistake.added_risk() > 0.03,
                "{mistake:?}"
            );
        }
        assert!(rule.allows(&board, advice) && drill.play(advice).unwrap().is_correct());
        rules.push(rule);
        drill.advance();
    }
    assert_eq!(
        rules,
        [
            Cause::Corner,
            Cause::Order,
            Cause::Merge,
            Cause::Space,
            Cause::Fatal
        ]
    );
    assert_eq!((drill.tally().correct, drill.tally().positions), (5, 5));
}

#[test]
fn hints_pass_a_practice_that_careless_keys_fail() {
    let study = study(&[1, 2, 3, 6, 7]);
    let first_mistake = |reviewed: &Arc<ReviewedGame>| {
        reviewed
            .position(reviewed.review.mistakes[0].number)
            .unwrap()
    };
    let starts: Vec<CoachPosition> = study.games.iter().map(first_mistake).collect();
    let mut keys = Direction::ALL.into_iter().cycle();
    let mut hinted = 0;
    for start in &starts {
        assert_ne!(
            ending(start, |_| keys.next().unwrap()),
            Ending::Passed,
            "{}",
            start.board
        );
        hinted += usize::from(ending(start, Assessment::advice) == Ending::Passed);
    }
    assert!(hinted >= 4, "{hinted}");
}

#[test]
fn undo_does_not_take_a_mistake_off_the_count() {
    let reviewed = study(&[2]).games.remove(0);
    let mistake = &reviewed.review.mistakes[0];
    let start = reviewed.position(mistake.number).unwrap();
    let assessment = start.assess(&NEVER).unwrap();
    let mut practice = Practice::new(start, 1).unwrap();
    let answer = practice.play(mistake.played, &assessment).unwrap();
    assert_eq!(answer.mistake.as_ref(), Some(mistake));
    assert!(practice.undo());
    practice.play(mistake.played, &assessment);
    assert_eq!(practice.ending(), Some(Ending::TooManyMistakes));
    assert!(!practice.undo());
}

#[test]
fn a_drill_mixes_mistakes_with_good_moves_and_brings_each_miss_back_once() {
    let mut drill = Drill::of_mistakes(&study(&[1, 2, 3, 6, 7]), 1, &NEVER);
    let (mut right, mut wrong, mut repeats, mut sudden_deaths) = (0, 0, 0, 0);
    while let Some(question) = drill.question().cloned() {
        // The move from the game gets the same verdict on the turned board.
        match &drill.play(question.played.unwrap()).unwrap().mistake {
            None => right += 1,
            Some(_) if question.is_repeat => repeats += 1,
            Some(mistake) => {
                wrong += 1;
                sudden_deaths += usize::from(mistake.is_sudden_death());
            }
        }
        drill.advance();
    }
    let tally = drill.tally();
    assert_eq!((right, wrong, repeats), (3, 7, 7));
    assert_eq!((tally.positions, tally.correct, tally.missed), (10, 3, 7));
    assert!(sudden_deaths <= 2);
}
