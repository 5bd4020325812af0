//! Practices and drills, within one run.

use super::*;

#[test]
fn practise_starts_before_the_worst_mistake_or_any_move_and_next_walks_the_mistakes() {
    let lost = careless(7);
    let player = Player::with_file(&lost);
    let mut bot = player.session("--save game");
    let review = ask(&mut bot, "review all");
    let mistakes = list(&review["review"]["mistakes"]);
    for spelling in ["practise", "practice", "PRACTISE"] {
        assert_eq!(ask(&mut bot, spelling)["board"], mistakes[0]["board"]);
    }
    for mistake in &mistakes[1..] {
        let reply = ask(&mut bot, "next");
        assert_eq!(reply["board"], mistake["board"]);
        assert_eq!(reply["from_move"], mistake["move"]);
    }
    assert_eq!(ask(&mut bot, "next")["error"]["code"], "no_mistake");

    let last = lost.history().len();
    for (spelling, number) in [("practise", 1), ("practice", 30), ("practise", last)] {
        let reply = ask(&mut bot, format!("{spelling} {number}"));
        assert_eq!(&board_of(&reply), lost.position_after(number - 1).board());
        assert_eq!(reply["mode"], "practice");
    }
    for number in [
        "0",
        &(last + 1).to_string(),
        "-1",
        "99999999999999999999999",
    ] {
        let reply = ask(&mut bot, format!("practise {number}"));
        assert_eq!(reply["error"]["code"], "bad_argument", "{number}");
    }
}

#[test]
fn a_game_with_nothing_to_practise_says_so_and_stays_in_play() {
    let input = "practise\npractise 1\nnext\ndrill habit\nback\nleft\npractise";
    let replies = Player::default().replies("--seed 7", input);
    for index in [1, 2, 3, 4, 7] {
        assert!(replies[index]["error"].is_object(), "{}", replies[index]);
    }
    assert!(replies.iter().all(|reply| reply.get("mode").is_none()));
    assert_eq!(replies[6]["moves"], 1);
}

#[test]
fn no_command_in_a_practice_or_a_drill_reaches_the_game_and_every_reply_has_the_mode() {
    let commands = "hint,analyse,show,score,row 1,column 9,record,help,review,peek left,auto,\
        auto 5,new,new 3,board 2 0 0/0 4 0/0 0 2,undo,redo,nonsense,practise x,\
        up,undo,redo,left,down,right,up,up,hint,analyse,undo,show";
    let commands = Vec::from_iter(commands.split(','));
    // The move that was undone must still be there to redo afterwards.
    let mut real = one_move_from(CORNER, Direction::Up);
    real.play(Direction::Down).unwrap();
    for (start, mode) in [("practise", "practice"), ("drill", "drill")] {
        let player = Player::with_file(&real);
        let mut bot = player.session("--save game");
        ask(&mut bot, "undo");
        let before = ask(&mut bot, "record");
        let file = fs::read(player.sandbox.path("game")).unwrap();

        for command in [&[start], &commands[..]].concat() {
            assert_eq!(ask(&mut bot, command)["mode"], mode, "{command}");
        }
        let back = ask(&mut bot, "back");
        assert_eq!((&back["board"], back.get("mode")), (&before["board"], None));
        assert_eq!(ask(&mut bot, "record"), before);
        assert_eq!(fs::read(player.sandbox.path("game")).unwrap(), file);
        assert_eq!(&board_of(&ask(&mut bot, "redo")), real.board());
    }
}

#[test]
fn hints_in_a_practice_and_quitting_from_it_leave_the_saved_game_as_it_was() {
    let player = Player::default();
    player.replies(
        "--seed 7 --save game",
        "wsad\npractise 2\nhint\nanalyse\nwsad\ndrill\nhint\nquit",
    );
    assert_eq!(player.sandbox.load("game"), game(4, 7, "wsad"));
}

#[test]
fn a_practice_gives_a_wrong_move_its_reason_and_is_failed_at_the_second() {
    let player = Player::with_file(&one_move_from(CORNER, Direction::Up));
    let replies = player.replies(
        "--save game",
        "practise\nup\nundo\nup\nundo\npractise again",
    );
    let first = &replies[2];
    assert_eq!(
        (&first["correct"], first.get("passed")),
        (&json!(false), None)
    );
    assert!(text(&first["why"]).contains("2048"), "{first}");
    assert!(
        first["risks"][text(&first["better"])].is_number(),
        "{first}"
    );
    assert_eq!(replies[4]["passed"], false);
    assert_eq!(replies[5]["error"]["message"], "this practice is over");
    assert_eq!(replies[6]["board"], replies[1]["board"]);
    assert_eq!(replies[6]["mistakes"], 0);

    let player = Player::with_file(&one_move_from(TRAP, Direction::Left));
    let lost = player.last_reply("--save game", "practise\nleft");
    assert_eq!(
        (&lost["over"], &lost["passed"]),
        (&json!(true), &json!(false))
    );
}

#[test]
fn a_practice_is_passed_by_following_the_hints_and_not_by_arbitrary_keys() {
    let player = Player::with_file(&careless(HABIT_SEED));
    let mut bot = player.session("--save game");
    let goal = count(&ask(&mut bot, "practise")["goal"]);
    for moves in 1..=goal {
        let hint = ask(&mut bot, "hint");
        let reply = ask(&mut bot, hint["hint"].clone());
        assert_eq!(reply["correct"], true, "{reply}");
        assert_eq!(reply.get("passed"), (moves == goal).then_some(&json!(true)));
    }

    ask(&mut bot, "practise");
    let mut keys = ["up", "right", "down", "left"]
        .into_iter()
        .cycle()
        .take(4 * goal);
    let passed = keys.find_map(|key| ask(&mut bot, key).get("passed").cloned());
    assert_eq!(passed, Some(json!(false)));
}

#[test]
fn the_review_the_practice_and_the_drill_give_one_verdict() {
    let lost = careless(7);
    let player = Player::with_file(&lost);
    let mut bot = player.session("--save game");
    let review = ask(&mut bot, "review all");
    let mistakes = list(&review["review"]["mistakes"]);
    for mistake in mistakes {
        for (choice, is_correct) in [("played", false), ("better", true)] {
            ask(&mut bot, format!("practise {}", mistake["move"]));
            let answer = ask(&mut bot, mistake[choice].clone());
            assert_eq!(answer["correct"], is_correct);
            assert_eq!(answer["better"], mistake["better"]);
            assert_eq!(
                answer["risks"][text(&mistake["played"])],
                mistake["played_risk"]
            );
            assert!(is_correct || answer["why"] == mistake["why"]);
        }
    }

    let mut question = ask(&mut bot, "drill");
    while question.get("tally").is_none() {
        let (number, played) = move_in(&lost, &question).unwrap();
        let answer = ask(&mut bot, played.name());
        let mistake = mistakes.iter().find(|it| it["move"] == number);
        assert_eq!(answer["correct"], mistake.is_none(), "{answer}");
        assert!(mistake.is_none_or(|it| it["played_risk"] == answer["risks"][played.name()]));
        question = ask(&mut bot, "next");
    }
    assert!(count(&question["tally"]["missed"]) > 0);
}

/// Asserts that the verdict in `answer` is what the manual's rule makes of the risks beside it.
#[track_caller]
fn assert_follows_risks(answer: &Value, played: Direction) {
    let root = |risk: &Value| (100.0 * risk.as_f64().unwrap()).round().max(1.0).sqrt();
    let risks = answer["risks"].as_object().unwrap();
    let least = risks.values().map(root).fold(f64::MAX, f64::min);
    assert_eq!(root(&risks[text(&answer["better"])]), least, "{answer}");
    assert_eq!(
        answer["correct"],
        root(&risks[played.name()]) - least < 1.0,
        "{answer}"
    );
}

#[test]
fn every_verdict_of_a_practice_and_a_drill_follows_from_its_risks_at_every_size_and_level() {
    let cases = [
        (3, "solver"),
        (4, "beginner"),
        (4, "casual"),
        (4, "good"),
        (4, "solver"),
        (5, "solver"),
    ];
    for (seed, (size, level)) in (1..).zip(cases) {
        let lost = game(size, seed, &"wsad".repeat(1000));
        let player = Player::with_file(&lost);
        let mut bot = player.session(&format!("--save game --level {level}"));
        let moves = lost.history().len();
        for number in [moves - 12, moves - 6, moves - 2] {
            for played in lost.position_after(number - 1).board().legal_moves() {
                ask(&mut bot, format!("practise {number}"));
                let hint = ask(&mut bot, "hint");
                let answer = ask(&mut bot, played.name());
                assert_follows_risks(&answer, played);
                assert_eq!(hint["hint"], answer["better"]);
            }
        }
        if size == 5 {
            // A review of a whole 5x5 game would take too long here.
            continue;
        }
        let mut question = ask(&mut bot, "drill");
        while question.get("tally").is_none() {
            let played = direction_of(&question["legal"][0]);
            assert_follows_risks(&ask(&mut bot, played.name()), played);
            question = ask(&mut bot, "next");
        }
    }
}

#[test]
fn an_answer_after_a_hint_does_not_count() {
    let player = Player::with_file(&one_move_from(TRAP, Direction::Left));
    let mut bot = player.session("--save game");
    ask(&mut bot, "drill");
    let hint = ask(&mut bot, "hint");
    assert_eq!(ask(&mut bot, hint["hint"].clone())["correct"], true);
    assert_eq!(ask(&mut bot, "next")["repeat"], true);
    assert_eq!(ask(&mut bot, "next")["tally"]["correct"], 0);
}

#[test]
fn a_drill_counts_its_real_positions_and_brings_a_miss_back_once() {
    let player = Player::with_file(&one_move_from(TRAP, Direction::Left));
    let mut bot = player.session("--save game");
    assert_eq!(skim_drill(&mut bot, "drill").len(), 1);

    let mut question = ask(&mut bot, "drill");
    for is_repeat in [false, true] {
        assert_eq!(question["repeat"], is_repeat);
        let turn = turn_between(TRAP.parse().unwrap(), &question).unwrap();
        // A blocked move is no answer.
        let blocked = ask(&mut bot, turn.direction(Direction::Up).name());
        assert_eq!(
            (&blocked["moved"], blocked.get("correct")),
            (&json!(false), None)
        );

        let answer = ask(&mut bot, turn.direction(Direction::Left).name());
        assert_eq!(
            (&answer["correct"], answer.get("tally")),
            (&json!(false), None)
        );
        assert!(text(&answer["why"]).contains("new tile"), "{answer}");
        let second_try = ask(&mut bot, answer["better"].clone());
        assert_eq!(second_try["error"]["code"], "wrong_mode");
        question = ask(&mut bot, "next");
    }
    assert_eq!(
        question["tally"],
        json!({"positions": 1, "correct": 0, "missed": 1, "skipped": 0})
    );
    assert_eq!(question["mode"], "drill");
}

#[test]
fn a_drill_has_at_most_two_sudden_deaths() {
    let player = Player::default();
    let mut names = Vec::new();
    for top_right in [2, 4, 16, 32] {
        let board = TRAP.replacen("16", &top_right.to_string(), 1);
        let name = format!("trap{top_right}");
        player.write(&name, &one_move_from(&board, Direction::Left).record());
        names.push(name);
    }
    player.write("corner", &one_move_from(CORNER, Direction::Up).record());
    let names = names.join(" ") + " corner --level casual";

    let report = player.last_reply(&format!("review {names}"), "");
    let is_fatal = |game: &&Value| game["mistakes"][0]["cause"] == "fatal";
    assert_eq!(list(&report["games"]).iter().filter(is_fatal).count(), 4);
    let questions = skim_drill(&mut player.session(&format!("drill {names}")), "drill");
    let is_trap = |question: &&Value| board_of(question).top_tile() < 2048;
    assert_eq!(questions.iter().filter(is_trap).count(), 2);
    assert_eq!(questions.len(), 3);
}

#[test]
fn before_any_game_a_drill_has_no_position_and_points_to_the_lessons() {
    let player = Player::default();
    let out = player.prose("drill", "");
    assert!(
        out.contains("no mistakes to drill yet") && out.contains("Type learn"),
        "{out}"
    );
    assert_eq!(player.last_reply("drill", "")["tally"]["positions"], 0);

    let run = player.run("drill habit --format json", "left");
    let replies = run.json();
    assert!(replies[0]["board"].is_array() && replies[0]["protocol"] == 1);
    assert!(
        replies.len() == 2 && run.err.contains("no clear habit"),
        "{run:?}"
    );
}

#[test]
fn an_unanswered_position_cannot_be_practised_and_help_says_what_works() {
    let player = trapped();
    let replies = player.replies("drill game", "practise\npractise this");
    assert!(
        replies[1..]
            .iter()
            .all(|it| it["error"]["code"] == "wrong_mode")
    );
    let help = player.prose("drill game --format words", "help");
    assert!(
        help.contains("Type hint to be told") && !help.contains("peek"),
        "{help}"
    );
}

#[test]
fn a_named_game_stays_the_subject_of_reviews_practices_and_drills() {
    let replies = trapped().replies("drill game", "review\ndrill\nback\ndrill\npractise 1");
    assert_eq!(replies[1]["review"]["mistake_count"], 1);
    assert!(replies[2]["positions"] == 1 && replies[4]["positions"] == 1);
    assert_eq!(board_of(&replies[5]), TRAP.parse().unwrap());
}

#[test]
fn a_drill_mixes_mistakes_with_boards_on_which_the_player_was_right() {
    let games = [1, 2, 3, 6, 7].map(careless);
    let player = Player::with_stored(&games);
    let mut bot = player.session("--seed 1");
    let mut question = ask(&mut bot, "drill");
    while question.get("tally").is_none() {
        // Each board gets the move that was played on it in its game.
        let (_, played) = games
            .iter()
            .find_map(|game| move_in(game, &question))
            .unwrap();
        ask(&mut bot, played.name());
        question = ask(&mut bot, "next");
    }
    assert_eq!(
        question["tally"],
        json!({"positions": 10, "correct": 3, "missed": 7, "skipped": 0})
    );
}

#[test]
fn each_time_that_the_habit_counts_is_an_example_that_is_wrong_in_practice_and_drilled() {
    let player = Player::with_file(&careless(2));
    let mut bot = player.session("--save game");
    let review = ask(&mut bot, "review");
    let habit = &review["review"]["habit"];
    let examples = list(&habit["examples"]);
    assert!(
        examples.len() > 2 && habit["times"] == examples.len(),
        "{habit}"
    );

    let questions = skim_drill(&mut bot, "drill habit");
    assert_eq!(questions.len(), examples.len());
    for example in examples {
        let start = ask(&mut bot, format!("practise {}", example["move"]));
        assert_eq!(start["board"], example["board"]);
        let answer = ask(&mut bot, example["played"].clone());
        assert_eq!(answer["correct"], false);
        assert_eq!(answer["better"], example["better"]);
        assert_eq!(answer["why"], example["why"]);
        assert!(
            questions
                .iter()
                .any(|it| turn_between(board_of(example), it).is_some())
        );
    }
}

#[test]
fn the_subcommand_drill_asks_about_the_named_games() {
    let player = Player::with_file(&one_move_from(CORNER, Direction::Up));
    player.write("web.vrs", &verse_replay(&careless(7)));
    let run = player.run(
        "drill game missing web.vrs --format=json",
        &"next\n".repeat(10),
    );
    assert!(run.err.contains("missing"), "{run:?}");
    let replies = run.json();
    assert!(replies.iter().all(|reply| reply["mode"] == "drill"));

    let questions = &replies[..count(&replies[0]["positions"])];
    let is_corner = |it: &&Value| turn_between(CORNER.parse().unwrap(), it).is_some();
    assert_eq!(questions.iter().filter(is_corner).count(), 1);
    for question in questions.iter().filter(|it| !is_corner(it)) {
        assert!(move_in(&careless(7), question).is_some());
    }
    assert!(questions.len() > 1);
}
