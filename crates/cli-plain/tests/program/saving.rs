//! Checks how the real binary saves games and opens them again.

use std::fs;
use std::path::Path;

use twenty48_core::Game;
use twenty48_testkit::{Bot, Sandbox, copy_tree, game};

use crate::{command, json, listed, run};

const SAVE: &str = "--save game --format json";

#[test]
fn a_killed_game_resumes_with_all_it_answered_and_its_history() {
    let sandbox = Sandbox::default();
    run(&sandbox, "--save game --seed 7 --size 5", "");
    let keys = "wdsa".repeat(12);
    for round in 0..3 {
        let mut bot = Bot::start(command(&sandbox, SAVE));
        assert_eq!(
            bot.ask("")["moves"],
            game(5, 7, &keys.repeat(round)).position().moves()
        );
        keys.chars()
            .for_each(|key| _ = bot.ask(&format!("{key}\n")));
    }
    run(&sandbox, SAVE, "undo undo");
    let record = run(&sandbox, SAVE, "redo\nrecord").json().remove(2);
    let mut expected = game(5, 7, &(keys.repeat(3) + "uu"));
    expected.redo();
    assert_eq!(record["record"], expected.record());
    assert_eq!(sandbox.read("game"), expected.record());
}

#[test]
fn a_kill_in_mid_write_leaves_a_game_that_opens() {
    for answers in [1, 50, 300, 700] {
        let sandbox = Sandbox::default();
        let mut bot = Bot::start(command(&sandbox, &format!("{SAVE} --seed=7 --size=8")));
        bot.ask(&("wdsa".repeat(1000) + "\n"));
        let seen = (0..answers).map(|_| bot.ask("")).last().unwrap();
        drop(bot);
        let saved = sandbox.load("game");
        assert!(saved.position().moves() as u64 >= seen["moves"].as_u64().unwrap());
        assert!(
            game(8, 7, &"wdsa".repeat(1000))
                .history()
                .starts_with(saved.history())
        );
    }
}

#[test]
fn a_file_in_use_is_refused_but_can_be_replayed() {
    let sandbox = Sandbox::default();
    let mut bot = Bot::start(command(&sandbox, SAVE));
    bot.ask("");
    run(&sandbox, SAVE, "left").assert_refused(1, "game: in use");
    assert_eq!(json(&sandbox, "replay game", "").len(), 1);
}

#[test]
fn an_existing_file_is_never_overwritten() {
    let sandbox = Sandbox::default();
    let record = game(4, 7, "awsd").record();
    sandbox.write("game", &record);
    for option in [
        "--seed=1",
        "--new",
        "--daily",
        "--board=2,0,0/0,0,0/0,0,0",
        "--size=5",
    ] {
        run(&sandbox, &format!("--save game {option}"), "left").assert_refused(2, "game");
    }
    sandbox.write("game.1", "taken");
    run(&sandbox, SAVE, "new 8\nnew 9\nwdsa");
    assert_eq!(sandbox.read("game.2"), record);
    assert_eq!(sandbox.load("game"), game(4, 9, "wdsa"));
}

#[test]
fn a_bad_file_is_named_and_left_as_it_is() {
    let sandbox = Sandbox::default();
    let record = game(4, 7, "awsd").record();
    let utf16: Vec<u8> = format!("\u{feff}{record}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for (bytes, cause) in [
        (record[..30].into(), "cut short"),
        (record.replace("LUD", "LUU").into(), "damaged"),
        (record.replace("record 1", "record 3").into(), "newer"),
        ("dear diary".into(), "not a twenty48 record"),
        (utf16, "UTF-16"),
    ] {
        sandbox.write("game", &bytes);
        for args in [SAVE, "replay game", "review game"] {
            let run = run(&sandbox, args, "left");
            run.assert_refused(1, cause);
            run.assert_refused(1, "game: ");
        }
        assert_eq!(fs::read(sandbox.path("game")).unwrap(), bytes);
    }
    fs::File::create(sandbox.path("game"))
        .unwrap()
        .set_len((64 << 20) + 1)
        .unwrap();
    run(&sandbox, SAVE, "").assert_refused(1, "64 MiB");
    run(&sandbox, "--save no/such/folder", "").assert_refused(1, "folder: ");
}

#[test]
fn a_cut_file_says_so_and_plays_on() {
    let sandbox = Sandbox::default();
    let record = game(4, 7, "awsd").record();
    sandbox.write("game", &record[..record.find("LU").unwrap() + 2]);
    assert!(run(&sandbox, SAVE, "d").err.contains("cut short"));
    assert_eq!(sandbox.load("game"), game(4, 7, "awd"));
}

#[test]
fn a_record_opens_whole_as_it_comes_back_from_a_chat_a_mail_or_a_power_cut() {
    let (sandbox, keys) = (Sandbox::default(), "wdsa".repeat(40));
    let record = game(4, 7, &keys).record();
    let quoted: String = record.lines().map(|line| format!("> {line}\r\n")).collect();
    for text in [
        record.clone() + "\0\0\0\0",
        format!("```text\n{record}```\n"),
        quoted,
    ] {
        sandbox.write("game", &text);
        let run = run(&sandbox, SAVE, "record\nleft");
        assert_eq!(
            (run.json()[1]["record"].as_str(), &run.err[..]),
            (Some(&record[..]), "")
        );
        assert_eq!(
            sandbox.load("game"),
            game(4, 7, &format!("{keys}a")),
            "{text}"
        );
    }
}

#[test]
fn an_empty_file_gets_a_new_game() {
    let sandbox = Sandbox::default();
    sandbox.write("game", "");
    run(&sandbox, "review game", "").assert_refused(1, "empty");
    run(&sandbox, "--save game --seed 7", "left");
    assert_eq!(sandbox.load("game"), game(4, 7, "a"));
}

/// This test runs only on Unix, because Windows lets nothing take the place of an open file.
#[cfg(unix)]
#[test]
fn a_file_that_is_deleted_or_replaced_costs_no_game() {
    let other = game(4, 1, "wdsa");
    // Each case has what is done to the file, what is played before and after that, and the file in
    // which the game ends up.
    for (mishap, before, after, kept) in [
        ("rm game", "a", "w", Some("game")),
        ("mv other game", "a", "w", Some("game.1")),
        ("cp other game", "a", "w", Some("game.1")),
        ("mv other game", "show", "new", None),
    ] {
        let sandbox = Sandbox::default();
        sandbox.write("other", other.record());
        let mut command = command(&sandbox, &format!("{SAVE} --seed=7"));
        command.stderr(fs::File::create(sandbox.path("told")).unwrap());
        let mut bot = Bot::start(command);
        bot.ask(&format!("{before}\n"));
        bot.ask("");
        sandbox.command("sh", &["-c", mishap]).status().unwrap();
        bot.exchange(&format!("{after}\nquit\n"));
        bot.child.wait().unwrap();
        assert_eq!(
            sandbox.load(if mishap == "rm game" { "other" } else { "game" }),
            other
        );
        if let Some(kept) = kept {
            assert_eq!(sandbox.load(kept), game(4, 7, "aw"), "{mishap}");
            let told = sandbox.read("told");
            assert!(
                told.ends_with(&format!("this game is now in {kept}\n")),
                "{told}"
            );
        }
    }
}

#[test]
fn a_long_auto_is_written_as_it_goes() {
    let sandbox = Sandbox::default();
    let mut bot = Bot::start(command(&sandbox, &format!("{SAVE} --size=6")));
    bot.ask("auto 1000000000\n");
    let has_moves = |_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        sandbox.load("game").position().moves() > 0
    };
    assert!((0..1200).any(has_moves));
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_told_once_and_play_goes_on() {
    let sandbox = Sandbox::default();
    let script = r#"ulimit -f 1; exec "$0" --save game --seed 7 --size 8 --format json"#;
    let run = twenty48_testkit::Run::of(
        sandbox.command("sh", &["-c", script, crate::PLAIN]),
        "wdsa".repeat(400),
    );
    assert_eq!(
        (run.json().len(), run.err.matches("not saving").count()),
        (1601, 1)
    );
    let saved = sandbox.load("game");
    assert!(saved.history().len() > 300);
    assert!(
        game(8, 7, &"wdsa".repeat(400))
            .history()
            .starts_with(saved.history())
    );
}

#[test]
fn replay_prints_each_state_of_the_latest_game() {
    let sandbox = Sandbox::default();
    run(&sandbox, "replay", "").assert_refused(1, "no game");
    sandbox.store("game", &game(4, 7, "awdusa"));
    let mut played = json(&sandbox, "--seed 7", "awsa");
    for (state, direction) in played[1..].iter_mut().zip(["left", "up", "down", "left"]) {
        state["direction"] = direction.into();
    }
    assert_eq!(json(&sandbox, "replay", ""), played);
}

/// The files under `data/v1` are what the first release wrote. They must never change.
#[test]
fn version_1_files_open_whole() {
    let sandbox = sandbox_with("v1");

    let states = json(&sandbox, "--save history.2048", "redo redo redo");
    assert_eq!(
        states[0]["board"].to_string(),
        "[[128,0,0,0],[64,8,2,2],[4,4,4,0],[2,2,2,2]]"
    );
    assert_eq!(
        (&states[2]["moves"], &states[3]["error"]["code"]),
        (&100.into(), &"nothing_to_redo".into())
    );
    assert!(sandbox.load("history.2048").is_assisted());
    assert_eq!(sandbox.load("set-board.2048").board().top_tile(), 1 << 31);

    let mut games = listed(&sandbox, &["size", "seed", "score", "status", "assisted"]);
    games.sort();
    assert_eq!(
        games,
        [
            r#"4 "1" 3096 "over" false"#,
            r#"4 "7" 4 "abandoned" false"#,
            r#"5 "8" 4 "unfinished" true"#
        ]
    );
}

/// The files under `data/v2` are what the second release wrote. They must never change.
#[test]
fn a_data_folder_of_the_second_release_opens_whole() {
    let sandbox = sandbox_with("v2");
    let games = listed(&sandbox, &["date", "moves", "score", "status", "set_board"]);
    assert_eq!(
        games,
        [
            r#""2026-12-26" 4 12 "unfinished" true"#,
            r#""2026-12-26" 255 3096 "over" false"#,
            r#""2026-12-26" 2 4 "unfinished" false"#
        ]
    );

    // The latest game is a practice, which the second release stored.
    let states = json(&sandbox, "resume 1", "undo");
    assert_eq!(
        states[0]["moves"].as_u64(),
        Some(states[1]["moves"].as_u64().unwrap() + 1)
    );
}

/// Copies a folder of `tests/data` into a new sandbox.
fn sandbox_with(fixtures: &str) -> Sandbox {
    let sandbox = Sandbox::default();
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data");
    copy_tree(&data.join(fixtures), &sandbox.path(""));
    sandbox
}

/// The files under `data/v3` are what the third release wrote. They must never change.
#[test]
fn a_data_folder_of_the_third_release_opens_whole() {
    let sandbox = sandbox_with("v3");
    let mut games = listed(&sandbox, &["seed", "moves", "status", "assisted"]);
    games.sort();
    assert_eq!(
        games,
        [
            r#""7" 8 "unfinished" true"#,
            r#""8" 4 "abandoned" false"#,
            r#""9" 2 "unfinished" false"#
        ]
    );

    // The third release did not mark autoplay's moves, so only the two new moves are marked.
    let file = "data/games/4x4/20261227-113227-7.2048";
    run(&sandbox, &format!("resume {file}"), "auto 2");
    assert_eq!(autoplayed_moves(&sandbox.load(file)), [8, 9]);
}

fn autoplayed_moves(game: &Game) -> Vec<usize> {
    (0..game.history().len())
        .filter(|&index| game.is_autoplayed(index))
        .collect()
}

/// The file under `data/format-2` must never change.
#[test]
fn a_record_of_format_2_opens_whole() {
    let game = sandbox_with("format-2").load("autoplay.2048");
    assert_eq!(
        game.board().to_string(),
        "4 2 4 0/4 8 4 0/8 4 64 2/2 64 4 0"
    );
    assert_eq!((game.position().score(), game.history().len()), (652, 74));
    assert_eq!(autoplayed_moves(&game), Vec::from_iter((2..71).chain([73])));
}

#[test]
fn a_saved_game_changes_to_format_2_at_its_first_move_by_autoplay() {
    let sandbox = Sandbox::default();
    let mut bot = Bot::start(command(&sandbox, &format!("{SAVE} --seed=7")));
    bot.ask("");
    bot.ask("left\n");
    bot.ask("hint\n");
    assert!(sandbox.read("game").starts_with("twenty48 record 1;"));
    for command in ["auto 2\n", "undo\n", "auto\n"] {
        bot.ask(command);
        assert!(sandbox.read("game").starts_with("twenty48 record 2;"));
        assert_eq!(bot.ask("record\n")["record"], sandbox.read("game"));
    }
    drop(bot);
    assert_eq!(autoplayed_moves(&sandbox.load("game")), [1, 2]);
}
