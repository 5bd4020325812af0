//! Reviews and hints, and the level at which they are made.

use super::*;

#[test]
fn review_gives_the_subcommands_object_and_does_not_mark_the_game() {
    let lost = careless(7);
    let player = Player::with_file(&lost);
    let replies = player.replies("--save game", "review\nreview all");
    let [opening, main, all] = &replies[..] else {
        panic!("{replies:?}");
    };
    assert_eq!(main["review"], player.last_reply("review game", ""));
    assert_eq!(all["review"], player.last_reply("review game --all", ""));
    assert_eq!(main["board"], opening["board"]);
    assert_eq!(main.get("mode"), None);

    let every_mistake = list(&all["review"]["mistakes"]);
    assert_eq!(main["review"]["mistake_count"], every_mistake.len());
    assert!(every_mistake.starts_with(list(&main["review"]["mistakes"])));
    assert_eq!(player.sandbox.load("game"), lost);

    player.replies("--seed 7 --save begun", "wsad\nreview\nwsad");
    assert_eq!(player.sandbox.load("begun"), game(4, 7, "wsadwsad"));
}

#[test]
fn a_report_that_leaves_mistakes_out_says_so() {
    let player = Player::with_file(&careless(HABIT_SEED));
    let review = player.last_reply("review game", "");
    let listed = list(&review["mistakes"]).len();
    let total = count(&review["mistake_count"]);
    let remark = format!("That was {listed} of your {total} mistakes.");
    for format in ["text", "words"] {
        let args = format!("--save game --format {format}");
        let both = player.prose(&args, "review\nhelp\nreview all");
        let (main, all) = both.split_once("quit or exit").unwrap();
        assert_eq!(main.matches("You slid").count(), listed);
        assert!(
            main.contains(&format!("{remark} Type review all")),
            "{main}"
        );
        assert_eq!(all.matches("You slid").count(), total);
        assert!(!all.contains("That was"), "{all}");
    }
    let printed = player.prose("review game", "");
    assert!(
        printed.contains(&format!("{remark} Run this again with --all")),
        "{printed}"
    );
}

#[test]
fn game_over_offers_the_coach() {
    for format in ["text", "words"] {
        let input = format!("board {TRAP}\nleft");
        let out = Player::default().prose(&format!("--format {format}"), &input);
        let (_, offer) = out.split_once("Game over").unwrap();
        for command in ["review", "practise", "drill"] {
            assert!(offer.contains(command), "{offer}");
        }
    }
}

#[test]
fn only_a_first_game_on_any_size_is_asked_whether_it_is_new_to_2048() {
    let player = Player::default();
    let lose = "wsad".repeat(40);
    assert!(
        player
            .prose("--size 3 --seed 1", &lose)
            .contains("New to 2048?")
    );
    let out = player.prose(
        "--seed 1",
        &format!("left\nboard 2 0 0/0 0 0/0 0 2\n{lose}"),
    );
    assert!(
        out.contains("Game over") && !out.contains("New to 2048?"),
        "{out}"
    );
}

#[test]
fn in_words_a_reason_gives_rows_and_columns_on_a_board_that_has_been_read_out() {
    let player = Player::with_file(&one_move_from(CORNER, Direction::Up));
    let board = "Row 4: 2048, 256, 64, 4.";
    for input in ["review", "practise\nup"] {
        let out = player.prose("--save game --format words", input);
        let (_, after_board) = out.split_once(board).expect(&out);
        assert!(after_board.contains("2048 now at row 4, column 1"), "{out}");
    }

    let question = player.last_reply("--save game", "drill");
    let turn = turn_between(CORNER.parse().unwrap(), &question).unwrap();
    let input = format!("drill\n{}", turn.direction(Direction::Up));
    let out = player.prose("--save game --format words", &input);
    let turned = board_of(&question);
    let (row, col) = turned
        .cells()
        .find(|&(row, col)| turned.tile(row, col) == 2048)
        .unwrap();
    let (_, drill) = out.split_once("Position 1 of 1.").unwrap();
    let (_, after_board) = drill.split_once("Row 4: ").unwrap();
    let place = format!("2048 now at row {}, column {}", row + 1, col + 1);
    assert!(after_board.contains(&place), "{out}");
}

#[test]
fn in_words_the_coach_uses_no_labels_and_no_drawings() {
    let player = Player::with_file(&careless(HABIT_SEED));
    let input = "review all\npractise\nhint\nanalyse\nwsad\nnext\ndrill\nwsad\nnext\nback";
    let out = player.run("--save game --format words", input).out;
    for label in [
        "Cause", "fatal", "(merge)", "(order)", "(corner)", "(space)", "(other)",
    ] {
        assert!(!out.contains(label), "{label}: {out}");
    }
    assert!(
        out.is_ascii() && !out.contains(['|', '+', '*', '_', '#', '\x1b']),
        "{out}"
    );
    assert!(!out.contains("\n\n"), "{out}");
}

#[test]
fn several_games_get_one_report_and_an_unreadable_file_is_named() {
    let player = Player::with_file(&careless(HABIT_SEED));
    player.write("web.vrs", &verse_replay(&careless(2)));
    player.write("notes.txt", "not a game");
    let run = player.run("review game notes.txt web.vrs missing --format=json", "");
    assert!(
        run.err.contains("notes.txt") && run.err.contains("missing"),
        "{run:?}"
    );
    let report = &run.json()[0];
    let games = list(&report["games"]);
    assert_eq!(
        Vec::from_iter(games.iter().map(|it| &it["name"])),
        ["game", "web.vrs"]
    );
    assert!(games.iter().all(|game| game["level"] == report["level"]));
    let accuracies = Vec::from_iter(games.iter().map(|it| it["accuracy"].as_f64().unwrap()));
    let accuracy = report["accuracy"].as_f64().unwrap();
    assert!(
        accuracies[0] < accuracy && accuracy < accuracies[1],
        "{accuracy}"
    );

    let examples = list(&report["habit"]["examples"]);
    assert_eq!(report["habit"]["times"], examples.len());
    let played = [careless(HABIT_SEED), careless(2)];
    for example in examples {
        let game = &played[count(&example["game"])];
        let index = count(&example["move"]) - 1;
        assert_eq!(&board_of(example), game.position_after(index).board());
        assert_eq!(example["played"], game.history()[index].name());
    }

    for subcommand in ["review", "drill"] {
        let run = player.run(&format!("{subcommand} notes.txt missing"), "");
        run.assert_refused(1, "notes.txt");
        run.assert_refused(1, "missing");
    }
}

#[test]
fn review_recent_covers_the_last_ten_games() {
    let player = Player::default();
    player
        .run("review recent", "")
        .assert_refused(1, "no recent game");
    let games = Vec::from_iter((1..=11).map(|seed| game(4, seed, &"asds".repeat(20))));
    let scores = Vec::from_iter(games.iter().map(|it| it.position().score()));
    let player = Player::with_stored(&games);
    let report = player.last_reply("review recent --level solver", "");
    let reported = Vec::from_iter(list(&report["games"]).iter().map(|it| it["score"].clone()));
    assert_eq!(reported, scores[..10]);
}

#[test]
fn a_stored_game_is_judged_at_the_level_of_those_before_it_so_later_ones_change_nothing() {
    // The solver's moves are typed in, so that they count as the player's. Then the game is lost.
    let solver = Player::default();
    solver.replies("--seed 1 --save game", "auto 600");
    let mut skilful = Game::new(4, 1).unwrap();
    for &direction in solver.sandbox.load("game").history() {
        skilful.play(direction);
    }
    twenty48_testkit::play(&mut skilful, &"wsad".repeat(200));
    let games = [careless(2), careless(3), careless(7), skilful];
    let review = |games: &[Game], number: usize| {
        let review = Player::with_stored(games).last_reply(&format!("review {number} --all"), "");
        ["level", "turning_point", "mistakes"].map(|field| review[field].clone())
    };
    let before = review(&games[2..], 1);
    assert_eq!(review(&games, 3), before);
    assert_ne!(before[0], "beginner");
    assert_eq!(review(&games, 1)[0], "beginner");
}

#[test]
fn autoplay_counts_neither_for_nor_against_the_player() {
    let own = game(4, 2, &"wsad".repeat(20));
    let player = Player::with_file(&own);
    let before = player.last_reply("review game --all", "");
    let after = player.last_reply("--save game", "auto 1500\nreview all")["review"].take();
    assert!(
        count(&after["moves"]) > 500 && count(&before["mistake_count"]) > 0,
        "{after}"
    );
    for field in [
        "own_moves",
        "accuracy",
        "level",
        "mistakes",
        "habit",
        "matched",
    ] {
        assert_eq!(after[field], before[field], "{field}");
    }
    assert_eq!(player.last_reply("review game --all", ""), after);
    assert!(
        player
            .prose("review game", "")
            .contains("that autoplay made")
    );

    let out = Player::default().prose("--seed 1", "auto 20\nreview");
    assert!(
        out.contains("nothing of yours to review") && !out.contains("Accuracy"),
        "{out}"
    );
}

#[test]
fn an_early_hint_does_not_cost_the_review_of_the_rest() {
    let rest = "wsad".repeat(40);
    let [plain, hinted] = ["", "hint"].map(|hint| {
        let input = format!("wsad\n{hint}\n{rest}\nreview all");
        Player::default().last_reply("--seed 7", &input)["review"].take()
    });
    assert!(count(&plain["mistake_count"]) > 0 && plain["own_moves"] == plain["moves"]);
    assert_eq!(hinted, plain);
}

#[test]
fn a_hint_gives_its_reason_in_every_format() {
    let player = Player::default();
    let input = "board 0 0 0 0/0 0 0 0/8 4 2 0/64 64 16 4\nhint";
    let hint = player.last_reply("--no-save", input);
    assert_eq!(
        hint["why"],
        format!("Sliding {} merges the two 64s.", text(&hint["hint"]))
    );
    // A person is given the coach's advice, which here differs from the solver's move.
    let out = player.prose("--no-save", input);
    assert!(
        out.contains("Sliding left merges the two 64s. Any move is safe"),
        "{out}"
    );
    assert!(!out.contains("0%"), "{out}");
    let out = player.prose("--no-save --format words", input);
    assert!(out.contains("row 4, column 1 and row 4, column 2"), "{out}");

    let out = player.prose("--no-save", &format!("board {TRAP}\nhint"));
    assert!(
        out.contains("Hint: down. Sliding down ") && !out.contains("Any move"),
        "{out}"
    );
}

#[test]
fn games_that_autoplay_played_have_nothing_to_review() {
    let player = Player::default();
    for seed in [1, 2] {
        let args = format!("--seed {seed} --save game{seed} --level beginner");
        let out = player.prose(&args, "auto 5000");
        let (_, after_end) = out.split_once("Game over").unwrap();
        assert!(!after_end.contains("review"), "{after_end}");
    }
    let out = player.prose("review game1 game2", "");
    assert!(
        out.contains("nothing to review") && !out.contains("Accuracy"),
        "{out}"
    );
}

#[test]
fn the_lists_and_the_reviews_of_stored_games_work_from_inside_a_game() {
    let player = Player::with_stored(&[careless(2), careless(7)]);
    let replies = player.replies("", "review 2\nreview recent\ngames\nscores\nreview 3");
    assert_eq!(replies[1]["review"], player.last_reply("review 2", ""));
    assert_eq!(replies[2]["review"], player.last_reply("review recent", ""));
    assert_eq!(replies[3]["games"], player.last_reply("games", "")["games"]);
    assert_eq!(
        replies[4]["scores"],
        player.last_reply("scores", "")["scores"]
    );
    assert_eq!(replies[5]["error"]["code"], "no_game");

    assert_eq!(
        player.last_reply("review all", ""),
        player.last_reply("review --all", "")
    );
    let habit = &replies[2]["review"]["habit"];
    assert_eq!(
        player.last_reply("drill habit", "")["positions"],
        habit["times"]
    );
    for subcommand in ["drill", "learn", "learn corner"] {
        assert_eq!(player.last_reply(subcommand, "")["protocol"], 1);
    }
}

#[test]
fn a_move_that_a_hint_advised_is_never_a_mistake() {
    let player = Player::default();
    let mut bot = Bot::start(player.command("--seed 1 --format words --save game"));
    for _ in 0..250 {
        let mut line = bot.exchange("hint\n");
        while !line.starts_with("Hint: ") {
            line = bot.reply();
        }
        let direction = line["Hint: ".len()..].split('.').next().unwrap();
        bot.exchange(&format!("{direction}\n"));
    }
    let mut line = bot.exchange("review\n");
    while !line.contains("250 moves, score") {
        line = bot.reply();
    }
    assert_eq!(bot.reply().trim(), "You made no clear mistake.");
}

#[test]
fn a_persons_hint_and_analyse_give_the_same_risks_and_a_programs_are_the_solvers() {
    let player = Player::default();
    let input = "board 8 32 128 512/4 4 64 256/2 0 32 128/0 0 16 32\nhint\nanalyse";
    let out = player.prose("--no-save", input);
    let (_, hint) = out.split_once("for a casual player: ").unwrap();
    let (risks, analysis) = hint.split_once('.').unwrap();
    assert!(analysis.ends_with(&format!("moves: {risks}.")), "{out}");
    assert_eq!(player.last_reply("--no-save", input)["level"], "solver");
}

#[test]
fn games_of_two_sizes_each_get_their_true_level() {
    let player = Player::with_file(&careless(2));
    player.write("small", &game(3, 1, &"wsad".repeat(40)).record());
    let report = player.last_reply("review small game", "");
    assert_eq!(report["games"][0]["level"], "solver");
    assert_ne!(report["games"][1]["level"], "solver");
    let out = player.prose("review small game", "");
    assert!(out.contains("mistakes at the level solver."), "{out}");
}

#[test]
fn the_review_of_a_stored_game_shows_the_one_habit_of_the_recent_games() {
    let games = [1, 2, 3, 6, 7].map(careless);
    let player = Player::with_stored(&games);
    let recent = player.last_reply("review recent", "");
    let cause = &recent["habit"]["cause"];
    assert!(
        cause.is_string() && recent["next_lesson"].is_string(),
        "{recent}"
    );
    for (number, of_recent) in (1..).zip(list(&recent["games"])) {
        let alone = player.last_reply(&format!("review {number}"), "");
        assert_eq!(&alone["habit"]["cause"], cause);
        assert_eq!(alone["next_lesson"], recent["next_lesson"]);
        assert_eq!(alone["habit_rate"], of_recent["habit_rate"]);
        assert!((0.0..=1.0).contains(&alone["habit_rate"].as_f64().unwrap()));
    }
    let out = player.prose("review 1", "");
    assert!(
        out.contains("Your habit: ") && out.contains("This game broke the rule on"),
        "{out}"
    );
    assert!(
        player
            .prose("review recent", "")
            .contains("no clear change yet")
    );

    player.write("web.vrs", &verse_replay(&games[1]));
    let out = player.prose("review web.vrs", "");
    assert!(
        out.contains("this game") && !out.contains("Your habit"),
        "{out}"
    );
}

#[test]
fn a_folder_gives_each_game_once_however_many_copies_it_holds() {
    let player = Player::default();
    let (whole, earlier) = (game(4, 2, "wsadwsad"), game(4, 2, "wsad"));
    player.write("game.2048", &whole.record());
    player.write("game (conflicted copy).2048", &earlier.record());
    player.write("web.vrs", &verse_replay(&game(4, 3, "wsadwsad")));
    player.write("web copy.vrs", &verse_replay(&game(4, 3, "wsad")));
    let report = player.last_reply("review .", "");
    let names = Vec::from_iter(
        list(&report["games"])
            .iter()
            .map(|it| &text(&it["name"])[2..]),
    );
    assert_eq!(names, ["game.2048", "web.vrs"]);
}
