//! What the coach keeps from one run to the next: the player's answers, and its reviews.

use std::collections::HashSet;

use super::*;

/// Returns the move on a turned `TRAP` that is right or wrong.
fn trap_move(question: &Value, is_right: bool) -> &'static str {
    let turn = turn_between(TRAP.parse().unwrap(), question).unwrap();
    let direction = if is_right {
        Direction::Down
    } else {
        Direction::Left
    };
    turn.direction(direction).name()
}

impl Player {
    /// Starts a drill in a new run, and returns its first reply.
    fn drill(&self) -> Value {
        self.last_reply("--save game", "drill")
    }

    /// Answers the first position of a drill, and then has the program killed.
    fn answer(&self, is_right: bool) {
        let mut bot = self.session("--save game");
        let question = ask(&mut bot, "drill");
        assert_eq!(
            ask(&mut bot, trap_move(&question, is_right))["correct"],
            is_right
        );
    }

    fn kept_reviews(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.sandbox.path("data/reviews")).unwrap();
        entries.map(|entry| entry.unwrap().path()).collect()
    }
}

#[test]
fn a_position_that_is_solved_at_the_first_try_is_retired() {
    let mut player = trapped();
    assert_eq!(player.drill()["returning"], false);
    player.answer(true);
    for day in [0, 1, 30] {
        player.days_passed = day;
        let reply = player.drill();
        assert_eq!(
            (&reply["tally"]["positions"], &reply["waiting"]),
            (&json!(0), &json!(0))
        );
    }
    assert!(
        player
            .prose("--save game", "drill")
            .contains("Nothing is due today.")
    );
}

#[test]
fn a_missed_position_returns_at_growing_intervals_until_it_is_solved() {
    let mut player = trapped();
    let mut asked_on = Vec::new();
    for day in 0..=30 {
        player.days_passed = day;
        let reply = player.drill();
        if reply.get("tally").is_some() {
            continue;
        }
        assert_eq!(reply["returning"], day > 0);
        let out = player.prose("--save game --format words", "drill");
        assert_eq!(
            out.contains("returning from an earlier day"),
            day > 0,
            "{out}"
        );
        asked_on.push(day);
        player.answer(asked_on.len() == 4);
    }
    assert_eq!(asked_on, [0, 1, 4, 11]);
}

#[test]
fn only_the_first_try_at_a_position_is_stored_so_a_repeat_after_midnight_cannot_retire_it() {
    let mut player = trapped();
    let mut bot = player.session("--save game");
    for (command, is_right) in [("drill", false), ("next", true)] {
        let question = ask(&mut bot, command);
        ask(&mut bot, trap_move(&question, is_right));
    }
    drop(bot);
    assert_eq!(
        fs::read_to_string(player.answers_file())
            .unwrap()
            .lines()
            .count(),
        1
    );
    player.days_passed = 1;
    assert_eq!(player.drill()["returning"], true);
}

#[test]
fn a_hint_is_a_miss_even_if_the_player_quits_without_answering() {
    let mut player = trapped();
    player.replies("drill game", "hint");
    assert_eq!(player.drill()["next_due"], "2030-03-02");
    player.days_passed = 1;
    assert_eq!(player.drill()["returning"], true);
}

#[test]
fn a_day_is_the_players_own() {
    // These zones are 26 hours apart, so they never share a day.
    let [west, east] = ["Etc/GMT+12", "Etc/GMT-14"];
    let player = trapped();
    let in_zone = |zone: &str, args: &str, input: &str| {
        let mut command = player.command(&format!("{args} --format=json"));
        command.env_remove("TWENTY48_TODAY").env("TZ", zone);
        Run::of(command, input).json().pop().unwrap()
    };
    in_zone(west, "drill game", "hint");
    assert_eq!(in_zone(east, "drill game", "")["returning"], true);

    player.sandbox.store("20261225-020000-2", &careless(2));
    for (zone, day) in [
        ("America/Los_Angeles", "2026-12-24"),
        ("Australia/Sydney", "2026-12-25"),
    ] {
        assert_eq!(in_zone(zone, "games", "")["games"][0]["started"], day);
    }
}

#[test]
fn what_is_due_is_announced_and_asked_first_and_the_days_work_has_an_end() {
    let mut player = Player::with_stored(&[1, 2, 3].map(careless));
    assert!(!player.prose("", "games").contains(" due"));
    player.replies("drill", "hint\nnext\nhint");
    assert!(
        player
            .prose("", "games")
            .ends_with("will return, the first tomorrow.")
    );

    player.days_passed = 1;
    let out = player.prose("", "games");
    assert_eq!(
        out.matches("2 missed positions are due. Type drill.")
            .count(),
        2,
        "{out}"
    );
    let skipped = player.replies("drill", &"next\n".repeat(10));
    let returning = Vec::from_iter(skipped[..4].iter().map(|it| it["returning"] == true));
    assert_eq!(returning, [true, true, false, false]);
    assert_eq!(skipped[10]["due"], 2);

    let out = player.prose("drill", &format!("hint\n{}", "next\n".repeat(11)));
    assert!(
        out.contains("1 missed position is still due today."),
        "{out}"
    );
    let out = player.prose("drill", &format!("hint\n{}", "next\n".repeat(11)));
    let end = "Today's work is done. 2 positions that you missed will return, the first on Tuesday, \
               2030-03-05. If you want more, your games hold";
    assert!(out.contains(end), "{out}");
}

#[test]
fn each_round_asks_new_positions_until_none_are_waiting() {
    let games = [1, 2, 3, 6, 7].map(careless);
    let player = Player::default();
    for (index, game) in games.iter().enumerate() {
        player.write(&format!("{index}.vrs"), &verse_replay(game));
    }
    let mut asked = HashSet::new();
    let mut waiting = Vec::new();
    while waiting.last() != Some(&0) {
        let mut bot = Bot::start(player.command("drill . --format=json"));
        let mut question: Value = serde_json::from_str(&bot.reply()).unwrap();
        while question.get("tally").is_none() {
            let turns = Symmetry::all().map(|turn| turn.board(&board_of(&question)).to_string());
            let is_new = asked.insert(turns.into_iter().min());
            assert!(is_new || question["repeat"] == true, "{question}");
            ask(&mut bot, question["legal"][0].clone());
            question = ask(&mut bot, "next");
        }
        waiting.push(count(&question["waiting"]));
    }
    assert!(
        waiting.len() > 1 && waiting.is_sorted_by(|a, b| a > b),
        "{waiting:?}"
    );
}

#[test]
fn the_end_of_a_round_counts_every_missed_position_as_returning() {
    for answers in ["up\nright\ndown\nleft\n", "down\nleft\nup\nright\n"] {
        let player = Player::with_stored(&[1, 2, 3].map(careless));
        let out = player.prose("drill", &format!("{answers}next\n").repeat(20));
        let (_, result) = out.split_once("Drill over. You got ").unwrap();
        let right: usize = result.split(' ').next().unwrap().parse().unwrap();
        let (before, _) = result.split_once(" that you missed will return").unwrap();
        let returning: usize = before.rsplit(' ').nth(1).unwrap().parse().unwrap();
        assert_eq!(right + returning, 10, "{result}");
    }
}

#[test]
fn a_run_with_a_seed_or_no_saving_neither_reads_nor_stores_answers() {
    let player = trapped();
    for args in ["drill game --seed 1", "drill game --no-save"] {
        player.replies(args, "up\ndown\nleft\nright");
        assert!(!player.answers_file().exists());
    }
    let run = player.run("--seed 1 --save other", "learn 1");
    assert!(run.err.contains("with --seed, your answers"), "{run:?}");
    assert_eq!(player.run("--data-dir elsewhere learn 1", "").err, "");

    player.answer(true);
    assert_eq!(player.last_reply("drill game", "")["tally"]["positions"], 0);
    for args in ["drill game --seed 1", "drill game --no-save"] {
        assert_eq!(player.last_reply(args, "")["positions"], 1);
    }
}

#[test]
fn a_file_of_answers_in_format_1_is_read_and_a_damaged_line_costs_only_itself() {
    let board = TRAP.replace(' ', ",");
    let lines = [
        "\u{feff}1 2030-02-20 lesson corner passed\r\n".as_bytes(),
        b"\xff\xfe\0 not a line\n",
        b"2 2030-02-20 lesson edge passed\n",
        format!("1 2030-02-27 drill casual {board} left wrong\n").as_bytes(),
        b"1 2030-02-28 lesson pairs passed\n",
        b"1 2030-02-28 lesson last-cell pas",
    ]
    .concat();
    // The game is gone, so the position can only come from the file.
    let player = Player::default();
    player.set_answers(&lines);
    let course = player.last_reply("learn", "");
    let passed = list(&course["lessons"])
        .iter()
        .filter(|it| it["done"] == true);
    assert_eq!(
        Vec::from_iter(passed.map(|it| text(&it["name"]))),
        ["corner", "pairs"]
    );

    assert_eq!(player.drill()["returning"], true);
    player.answer(true);
    assert_ne!(player.drill()["returning"], true);
    assert!(fs::read(player.answers_file()).unwrap().starts_with(&lines));
}

#[test]
fn two_windows_at_once_lose_no_answer() {
    let player = Player::default();
    let input = "learn corner\nnext\nnext\nnext\nnext\nnext\n".repeat(3);
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| player.replies("", &input));
        }
    });
    let file = fs::read_to_string(player.answers_file()).unwrap();
    let is_whole =
        |line: &&str| line.starts_with("1 2030-03-01 quiz ") && line.ends_with(" skipped");
    assert_eq!(file.lines().filter(is_whole).count(), 30, "{file}");
}

#[test]
fn a_kept_review_is_used_only_for_its_own_game_and_level_and_is_safe_to_lose() {
    let player = Player::with_file(&careless(2));
    player.write("other", &careless(7).record());
    let calls = [
        "review game --all --level casual",
        "review game --all --level beginner",
        "review other --all --level casual",
    ];
    let review_all = || calls.map(|call| player.last_reply(call, ""));
    let fresh = calls.map(|call| player.last_reply(&format!("{call} --no-save"), ""));
    assert_eq!(review_all(), fresh);
    let files = player.kept_reviews();
    assert_eq!(files.len(), 3);

    let written_at = || {
        Vec::from_iter(
            files
                .iter()
                .map(|it| it.metadata().unwrap().modified().unwrap()),
        )
    };
    let before = written_at();
    assert_eq!(review_all(), fresh);
    assert_eq!(written_at(), before);

    fs::copy(&files[0], &files[1]).unwrap();
    let text = fs::read_to_string(&files[0]).unwrap();
    fs::write(&files[0], text.replace('5', "6")).unwrap();
    fs::remove_file(&files[2]).unwrap();
    assert_eq!(review_all(), fresh);
}

#[test]
fn every_reviewed_game_keeps_its_accuracy_in_the_list() {
    let games = Vec::from_iter((1..=12).map(|seed| game(4, seed, &"asds".repeat(20))));
    let player = Player::with_stored(&games);
    let accuracies = || {
        let listing = player.last_reply("games", "");
        Vec::from_iter(
            list(&listing["games"])
                .iter()
                .map(|it| it["accuracy"].clone()),
        )
    };
    assert!(accuracies().iter().all(Value::is_null));
    let oldest = player.last_reply("review 12", "");
    fs::remove_dir_all(player.sandbox.path("data/reviews")).unwrap();
    let listed = accuracies();
    assert!(listed[..10].iter().all(Value::is_number) && listed[10].is_null());
    assert_eq!(listed[11], oldest["accuracy"]);
}

#[test]
fn replays_that_differ_only_in_a_new_tile_on_the_way_each_get_their_own_review() {
    // The first new tile is in another cell of its row, and the next move hides the difference.
    let player = Player::default();
    for (name, replay) in [
        ("a.vrs", "4x4-1_00000g03O00i"),
        ("b.vrs", "4x4-1_00000g03y00i"),
    ] {
        player.write(name, replay);
        player.replies(&format!("review {name}"), "");
    }
    assert_eq!(player.kept_reviews().len(), 2);
}
