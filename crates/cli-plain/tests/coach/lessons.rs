//! The course: its list, a quiz and a challenge.

use twenty48_app::coach::Lesson;

use super::*;

/// Looks a question's board up in the course, and returns the right or the wrong move on it.
fn move_on(question: &Value, is_right: bool) -> &'static str {
    let lesson = Lesson::named(text(&question["lesson"])).unwrap();
    let found = lesson.positions().into_iter().find_map(|position| {
        let moves = position.moves?;
        let direction = if is_right { moves.right } else { moves.wrong };
        Some(turn_between(position.board, question)?.direction(direction))
    });
    found.unwrap().name()
}

/// Takes a quiz, and gets this many answers right. Returns the questions and the last reply.
fn take_quiz(player: &Player, name: &str, right_answers: usize) -> (Vec<Value>, Value) {
    let mut bot = player.session("");
    let mut questions = Vec::new();
    let mut reply = ask(&mut bot, format!("learn {name}"));
    while reply.get("tally").is_none() {
        assert_eq!(
            (&reply["mode"], &reply["lesson"]),
            (&json!("lesson"), &json!(name))
        );
        let is_right = questions.len() < right_answers;
        let answer = ask(&mut bot, move_on(&reply, is_right));
        assert!(
            answer["correct"] == is_right && answer["why"].is_string(),
            "{answer}"
        );
        questions.push(reply);
        reply = ask(&mut bot, "next");
    }
    (questions, reply)
}

fn is_done(player: &Player, name: &str) -> bool {
    let course = player.last_reply("learn", "");
    let mut lessons = list(&course["lessons"]).iter();
    lessons.any(|it| it["name"] == name && it["done"] == true)
}

/// Plays a challenge to its end with the moves that `choose` gives, and returns the last reply.
fn play_out(bot: &mut Bot, mut choose: impl FnMut(&mut Bot) -> Value) -> Value {
    loop {
        let direction = choose(bot);
        let reply = ask(bot, direction);
        assert_eq!(
            (&reply["mode"], reply.get("correct")),
            (&json!("lesson"), None)
        );
        if reply.get("passed").is_some() {
            return reply;
        }
    }
}

#[test]
fn a_lesson_is_named_as_people_type_it() {
    let player = Player::default();
    for name in ["last-cell", "3", "Last Cell", "mind the last cell"] {
        assert_eq!(
            player.last_reply("", &format!("learn {name}"))["lesson"],
            "last-cell"
        );
    }
    assert_eq!(
        player.last_reply("", "learn juggling")["error"]["code"],
        "bad_argument"
    );
    player
        .run("learn juggling", "")
        .assert_refused(2, "corner, pairs");
}

#[test]
fn four_right_answers_pass_a_quiz_and_the_next_try_has_other_positions() {
    let player = Player::default();
    let (first_try, end) = take_quiz(&player, "corner", 3);
    assert_eq!((first_try.len(), &end["passed"]), (5, &json!(false)));
    assert!(!is_done(&player, "corner"));

    let (second_try, end) = take_quiz(&player, "corner", 4);
    assert_eq!(
        (&end["tally"]["correct"], &end["passed"]),
        (&json!(4), &json!(true))
    );
    assert!(is_done(&player, "corner"));
    for question in first_try {
        assert!(
            second_try
                .iter()
                .all(|it| turn_between(board_of(&question), it).is_none())
        );
    }
}

#[test]
fn every_quiz_can_be_passed_and_the_one_on_the_fourth_direction_has_exceptions() {
    let player = Player::default();
    for lesson in Lesson::all().filter(|it| it.kind() == "quiz") {
        let (questions, end) = take_quiz(&player, lesson.name(), 5);
        assert_eq!(end["passed"], true);
        let is_asked = |board| questions.iter().any(|it| turn_between(board, it).is_some());
        let positions = lesson.positions().into_iter();
        let exceptions = positions.filter(|it| it.is_exception && is_asked(it.board));
        assert_eq!(
            exceptions.count(),
            if lesson.name() == "fourth" { 2 } else { 0 }
        );
    }
}

#[test]
fn a_failed_challenge_leads_to_its_review_and_a_passed_one_is_remembered_but_scores_nothing() {
    // The tiles of each try come from the seed of the game in play.
    let player = Player::with_file(&game(4, 1, "a"));
    let mut bot = player.session("--save game");
    assert_eq!(ask(&mut bot, "learn make-8192")["goal_tile"], 8192);
    let mut keys = ["up", "right", "down", "left"].into_iter().cycle();
    let mut end = play_out(&mut bot, |_| keys.next().into());
    assert_eq!(end["passed"], false);
    assert_eq!(ask(&mut bot, "review")["review"]["moves"], end["moves"]);
    assert!(!is_done(&player, "make-8192"));

    while end["passed"] == false {
        ask(&mut bot, "next");
        end = play_out(&mut bot, |bot| ask(bot, "hint")["hint"].take());
    }
    assert_eq!(board_of(&end).top_tile(), 8192);
    assert!(is_done(&player, "make-8192"));
    assert_eq!(player.last_reply("games", "")["games"], json!([]));
}

#[test]
fn a_mistake_names_its_lesson_and_a_review_ends_in_one_that_is_not_passed_yet() {
    let player = Player::with_file(&one_move_from(TRAP, Direction::Left));
    let review = player.last_reply("review game", "");
    assert_eq!(review["mistakes"][0]["lesson"], "last-cell");
    assert_eq!(
        (&review["habit"], &review["next_lesson"]),
        (&json!(null), &json!("last-cell"))
    );
    assert!(
        player
            .prose("review game", "")
            .ends_with("\"learn last-cell\".")
    );
    take_quiz(&player, "last-cell", 5);
    assert_eq!(
        player.last_reply("review game", "")["next_lesson"],
        "corner"
    );
}

#[test]
fn in_words_every_lesson_is_only_sentences() {
    let lessons = Lesson::all().map(|it| format!("learn {}\nwsad\n", it.number()));
    let input = format!("learn\n{}", String::from_iter(lessons));
    let out = Player::default().run("--seed 1 --format words", &input).out;
    assert!(
        !out.contains(['|', '+', '*', '_', '#']) && !out.contains("\n\n"),
        "{out}"
    );
    for lesson in Lesson::all() {
        assert!(out.contains(lesson.text()), "{out}");
    }
}

#[test]
fn the_last_lesson_to_be_passed_ends_the_course_and_reviews_then_suggest_a_drill() {
    let player = Player::with_file(&careless(2));
    let others = Lesson::all()
        .skip(1)
        .map(|it| format!("1 2030-02-20 lesson {} passed\n", it.name()));
    player.set_answers(String::from_iter(others));
    let (questions, _) = take_quiz(&player, "corner", 5);
    assert_eq!(
        player.last_reply("review game", "")["next_lesson"],
        json!(null)
    );
    assert!(
        player
            .prose("review game", "")
            .contains("Next step: a drill")
    );

    // The same answers, from the same file, give the same positions in words.
    let others = fs::read_to_string(player.answers_file()).unwrap();
    let mut bot = player.session("--save game");
    let mut input = String::from("learn corner\n");
    let mut question = ask(&mut bot, "learn corner");
    for _ in questions {
        input += &format!("{}\nnext\n", move_on(&question, true));
        ask(&mut bot, move_on(&question, true));
        question = ask(&mut bot, "next");
    }
    drop(bot);
    player.set_answers(others);
    let out = player.prose("--save game --format words", &input);
    assert!(out.contains("That completes the course"), "{out}");
}
