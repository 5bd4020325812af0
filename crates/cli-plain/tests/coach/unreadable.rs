//! Files that are locked, damaged or cannot be written. None stops the coach, or passes in silence.

use super::*;

const PASSED: &str = "1 2030-02-20 lesson corner passed\n";

#[test]
fn a_lock_that_is_never_released_stops_nothing() {
    let player = Player::with_stored(&[careless(2)]);
    player.set_answers(PASSED);
    player.replies("review", "");
    let names = [
        "answers.txt",
        "accuracy.cache",
        "games/4x4/dates.txt",
        "games/4x4/index-2.cache",
    ];
    let _locks = names.map(|name| {
        let file = fs::File::open(player.sandbox.path("data").join(name)).unwrap();
        file.lock().unwrap();
        file
    });
    for args in ["games", "review", "resume"] {
        assert_eq!(player.replies(args, "").len(), 1);
    }
    // Windows enforces the lock, so the answer may be lost there, but never in silence.
    let run = player.run("learn 1", "next");
    drop(_locks);
    let is_stored = fs::read_to_string(player.answers_file())
        .unwrap()
        .ends_with("skipped\n");
    assert!(
        is_stored || (cfg!(windows) && run.err.contains("answers.txt")),
        "{run:?}"
    );
}

#[test]
fn answers_that_cannot_be_written_get_one_warning_and_last_for_the_run() {
    let player = trapped();
    fs::create_dir_all(player.answers_file()).unwrap();
    let run = player.run(
        "--save game --format=json",
        "drill\nwsad\nnext\nwsad\nnext\ndrill",
    );
    assert_eq!(
        run.err.matches("not saving your answers").count(),
        1,
        "{run:?}"
    );
    assert_eq!(run.json().pop().unwrap()["tally"]["positions"], 0);
}

#[test]
fn an_answer_that_could_not_be_written_is_stored_with_the_next_or_on_quitting() {
    for (last_command, answers) in [("next\n", 2), ("quit\n", 1)] {
        let player = Player::default();
        fs::create_dir_all(player.answers_file()).unwrap();
        let mut bot = player.session("learn 1");
        ask(&mut bot, "next");
        fs::remove_dir(player.answers_file()).unwrap();
        bot.exchange(last_command);
        assert_eq!(
            fs::read_to_string(player.answers_file())
                .unwrap()
                .lines()
                .count(),
            answers
        );
    }
}

#[test]
fn answers_that_cannot_be_read_are_named_and_left_as_they_are() {
    let utf16 = Vec::from_iter(PASSED.encode_utf16().flat_map(u16::to_le_bytes));
    for (bytes, cause) in [
        ([b"\xff\xfe", &utf16[..]].concat(), "UTF-16"),
        (utf16, "none of its lines"),
    ] {
        let player = Player::default();
        player.set_answers(&bytes);
        let run = player.run("learn", "");
        assert!(
            run.err.contains("answers.txt") && run.err.contains(cause),
            "{run:?}"
        );
    }
    let player = Player::default();
    player.set_answers(b"\xff\xfe1\0");
    assert!(
        player
            .run("learn 1", "next")
            .err
            .contains("not saving your answers")
    );
    assert_eq!(fs::read(player.answers_file()).unwrap(), b"\xff\xfe1\0");
}

#[test]
fn a_folder_of_games_that_cannot_be_read_is_not_taken_for_an_empty_one() {
    let player = Player::default();
    fs::create_dir_all(player.sandbox.path("data/games")).unwrap();
    player.write("data/games/4x4", "");
    for command in ["drill", "games", "review recent", "review 1"] {
        let error = player.last_reply("", command)["error"].take();
        assert!(
            text(&error["message"]).contains("games"),
            "{command}: {error}"
        );
        assert!(
            text(&error["message"]).contains("os error"),
            "{command}: {error}"
        );
    }
}

#[test]
fn a_stored_game_that_cannot_be_read_is_named_by_all_that_would_have_used_it() {
    let player = Player::with_stored(&[careless(1)]);
    player.write("data/games/4x4/broken.2048", "not a record");
    for command in ["games", "scores", "review recent", "drill"] {
        let run = player.run("--seed 1 --format json", command);
        assert!(
            run.err.contains("broken.2048") && run.json()[1].get("error").is_none(),
            "{run:?}"
        );
    }
}
