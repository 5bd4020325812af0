//! The guard, which holds a mistake of the real game back.

use super::*;

/// A player whose file `game` holds a game that stands on `CORNER`, where up is a mistake.
fn cornered() -> Player {
    Player::with_file(&Game::from_board(CORNER.parse().unwrap(), 1).unwrap())
}

#[test]
fn a_mistake_is_held_like_a_blocked_move_and_played_if_it_comes_again() {
    for (args, first) in [("--guard", "show"), ("", "guard on")] {
        let player = cornered();
        let mut bot = player.session(&format!("--save game {args}"));
        ask(&mut bot, first);
        assert!(!player.sandbox.load("game").is_assisted());

        let held = ask(&mut bot, "up");
        assert!(
            held["moved"] == false && held["spawn"].is_null() && held["moves"] == 0,
            "{held}"
        );
        let warning = &held["warning"];
        let risk = |direction: &str| warning["risks"][direction].as_f64().unwrap();
        assert!(risk("up") > risk(text(&warning["better"])) && warning["horizon"] == 100);
        assert!(text(&warning["why"]).contains("2048"), "{warning}");
        assert!(player.sandbox.load("game").is_assisted());

        let played = ask(&mut bot, "up");
        assert!(
            played["moved"] == true && played.get("warning").is_none(),
            "{played}"
        );
        ask(&mut bot, "undo");
        assert!(ask(&mut bot, "up")["warning"].is_object());
        ask(&mut bot, "guard off");
        assert_eq!(ask(&mut bot, warning["better"].clone())["moved"], true);
        ask(&mut bot, "undo");
        assert_eq!(ask(&mut bot, "up")["moved"], true);
    }
}

#[test]
fn the_guard_holds_exactly_the_moves_that_a_review_lists() {
    let lost = careless(7);
    let player = Player::default();
    let mut bot = player.session("--seed 7 --guard --level beginner");
    let mut held = Vec::new();
    for (number, direction) in (1..).zip(lost.history()) {
        if ask(&mut bot, direction.name())["moved"] == false {
            held.push(number);
            ask(&mut bot, direction.name());
        }
    }
    let review = ask(&mut bot, "review all")["review"].take();
    let listed = Vec::from_iter(
        list(&review["mistakes"])
            .iter()
            .map(|it| count(&it["move"])),
    );
    assert!(
        listed.iter().all(|number| held.contains(number)),
        "{listed:?} {held:?}"
    );
    // A review stops rating a move that looks safe, so it can pass a narrow mistake.
    assert!(
        !listed.is_empty() && held.len() <= listed.len() + 2,
        "{listed:?} {held:?}"
    );
}

#[test]
fn a_persons_moves_on_the_rest_of_the_line_do_not_answer_a_warning() {
    for format in ["text", "words"] {
        let out = cornered().prose(
            &format!("--save game --guard --format {format}"),
            "up up left score",
        );
        assert!(
            out.contains("Guard: up is a mistake") && out.contains("% after up, "),
            "{out}"
        );
        assert!(
            out.ends_with("were dropped. Score 0.") && !out.contains("Moved"),
            "{out}"
        );
    }
}

#[test]
fn the_guard_says_where_it_cannot_help_and_a_review_mentions_it_only_while_it_is_off() {
    let player = trapped();
    for args in ["--size 5", "--level solver"] {
        assert_eq!(
            player.last_reply(args, "guard on")["error"]["code"],
            "no_guard"
        );
        assert!(
            player
                .run(&format!("{args} --guard"), "")
                .err
                .contains("cannot help")
        );
    }
    let run = player.run("--guard", "board 2 0 0/0 0 0/0 0 2\nleft\nup");
    assert_eq!(run.err.matches("cannot help").count(), 1, "{run:?}");
    assert!(
        player
            .prose("--save game", "review")
            .contains("type guard on")
    );
    assert!(
        !player
            .prose("--save game --guard", "review")
            .contains("guard")
    );
}
