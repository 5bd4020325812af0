//! Files and the data folder, through the real binary.

use std::fs;
use std::path::Path;

use serde_json::Value;
use twenty48_core::Game;
use twenty48_testkit::{Bot, Run, Sandbox, game};

const PLAIN: &str = env!("CARGO_BIN_EXE_twenty48-plain");
const SAVE: [&str; 4] = ["--save", "game", "--format", "json"];

fn run(sandbox: &Sandbox, args: &[&str], input: &str) -> Run {
    Run::of(sandbox.command(PLAIN, args), input)
}

fn report(sandbox: &Sandbox, name: &str) -> Value {
    run(sandbox, &[name, "--format", "json"], "").json()[0][name].take()
}

#[test]
fn a_killed_game_resumes_with_all_it_answered_and_its_history() {
    let sandbox = Sandbox::default();
    run(&sandbox, &["--save", "game", "--seed", "7", "--size", "5"], "");
    let keys = "wdsa".repeat(12);
    for round in 0..3 {
        let mut bot = Bot::start(sandbox.command(PLAIN, &SAVE));
        assert_eq!(bot.ask("")["moves"], game(5, 7, &keys.repeat(round)).position().moves());
        keys.chars().for_each(|key| _ = bot.ask(&format!("{key}\n")));
    }
    run(&sandbox, &SAVE, "undo undo");
    let record = run(&sandbox, &SAVE, "redo\nrecord").json().remove(2);
    let mut expected = game(5, 7, &(keys.repeat(3) + "uu"));
    expected.redo();
    assert_eq!(record["record"], expected.record());
    assert_eq!(fs::read_to_string(sandbox.path("game")).unwrap(), expected.record());
}

#[test]
fn a_kill_in_mid_write_leaves_a_game_that_opens() {
    for answers in [1, 50, 300, 700] {
        let sandbox = Sandbox::default();
        let mut bot =
            Bot::start(sandbox.command(PLAIN, &[&SAVE[..], &["--seed=7", "--size=8"]].concat()));
        bot.ask(&("wdsa".repeat(1000) + "\n"));
        let seen = (0..answers).map(|_| bot.ask("")).last().unwrap();
        drop(bot);
        let saved = sandbox.load("game");
        assert!(saved.position().moves() as u64 >= seen["moves"].as_u64().unwrap());
        assert!(game(8, 7, &"wdsa".repeat(1000)).history().starts_with(saved.history()));
    }
}

#[test]
fn a_file_in_use_is_refused_but_can_be_replayed() {
    let sandbox = Sandbox::default();
    let mut bot = Bot::start(sandbox.command(PLAIN, &SAVE));
    bot.ask("");
    run(&sandbox, &SAVE, "left").assert_refused(1, "game: in use");
    assert_eq!(run(&sandbox, &["replay", "game", "--format", "json"], "").json().len(), 1);
}

#[test]
fn an_existing_file_is_never_overwritten() {
    let sandbox = Sandbox::default();
    let record = game(4, 7, "awsd").record();
    fs::write(sandbox.path("game"), &record).unwrap();
    for option in ["--seed=1", "--new", "--daily", "--board=2 0 0/0 0 0/0 0 0", "--size=5"] {
        run(&sandbox, &["--save", "game", option], "left").assert_refused(2, "game");
    }
    fs::write(sandbox.path("game.1"), "taken").unwrap();
    run(&sandbox, &SAVE, "new 8\nnew 9\nwdsa");
    assert_eq!(fs::read_to_string(sandbox.path("game.2")).unwrap(), record);
    assert_eq!(sandbox.load("game"), game(4, 9, "wdsa"));
}

#[test]
fn a_bad_file_is_named_and_left_as_it_is() {
    let sandbox = Sandbox::default();
    let record = game(4, 7, "awsd").record();
    let utf16: Vec<u8> =
        format!("\u{feff}{record}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, cause) in [
        (Vec::new(), "empty"),
        (record[..30].into(), "cut short"),
        (record.replace("LUD", "LUU").into(), "damaged"),
        (record.replace("record 1", "record 2").into(), "newer"),
        ("dear diary".into(), "not a twenty48 record"),
        (utf16, "UTF-16"),
    ] {
        fs::write(sandbox.path("game"), &bytes).unwrap();
        for args in [&SAVE[..], &["replay", "game"], &["review", "game"]] {
            let run = run(&sandbox, args, "left");
            run.assert_refused(1, cause);
            run.assert_refused(1, "game: ");
        }
        assert_eq!(fs::read(sandbox.path("game")).unwrap(), bytes);
    }
    fs::File::create(sandbox.path("game")).unwrap().set_len((64 << 20) + 1).unwrap();
    run(&sandbox, &SAVE, "").assert_refused(1, "64 MiB");
    run(&sandbox, &["--save", "no/such/folder"], "").assert_refused(1, "folder: ");
}

#[test]
fn a_cut_file_says_so_and_plays_on() {
    let sandbox = Sandbox::default();
    let record = game(4, 7, "awsd").record();
    fs::write(sandbox.path("game"), &record[..record.find("LU").unwrap() + 2]).unwrap();
    assert!(run(&sandbox, &SAVE, "d").err.contains("cut short"));
    assert_eq!(sandbox.load("game"), game(4, 7, "awd"));
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_told_once_and_play_goes_on() {
    let sandbox = Sandbox::default();
    let script =
        r#"trap '' XFSZ; ulimit -f 1; exec "$0" --save game --seed 7 --size 8 --format json"#;
    let run = Run::of(sandbox.command("sh", &["-c", script, PLAIN]), "wdsa".repeat(400));
    assert_eq!((run.json().len(), run.err.matches("not saving").count()), (1601, 1));
    let saved = sandbox.load("game");
    assert!(saved.history().len() > 300);
    assert!(game(8, 7, &"wdsa".repeat(400)).history().starts_with(saved.history()));
}

#[test]
fn replay_prints_each_state_of_the_latest_game() {
    let sandbox = Sandbox::default();
    run(&sandbox, &["replay"], "").assert_refused(1, "no game");
    sandbox.store("game", &game(4, 7, "awdusa"));
    let played = run(&sandbox, &["--seed", "7", "--format", "json"], "awsa").json();
    assert_eq!(run(&sandbox, &["replay", "--format", "json"], "").json(), played);
}

#[test]
fn scores_count_each_game_once_in_its_own_class() {
    let (sandbox, all) = (Sandbox::default(), "wdsa".repeat(300));
    sandbox.store("a", &game(4, 1, &all));
    sandbox.store("b", &game(4, 7, "aw"));
    sandbox.store("c", &game(3, 7, &all));
    sandbox.store("set", &Game::from_board("2 0 0/0 0 0/0 0 256".parse().unwrap(), 1).unwrap());
    let summary = || -> Vec<String> {
        let line = |t: &Value| {
            format!("{} {} {} {}", t["size"], t["assisted"], t["games"], t["best"][0]["score"])
        };
        report(&sandbox, "scores").as_array().unwrap().iter().map(line).collect()
    };
    assert_eq!(summary(), ["3 false 1 228", "4 false 2 3096"]);

    let file = report(&sandbox, "scores")[1]["best"][0]["file"].take();
    run(&sandbox, &["--save", file.as_str().unwrap()], "undo\nredo");
    let expected = ["3 false 1 228", "4 false 1 4", "4 true 1 3096"];
    assert_eq!(summary(), expected);

    // The index is only a cache.
    let index = sandbox.path("data/games/4x4/index-1.cache");
    fs::write(&index, fs::read_to_string(&index).unwrap().replace("3096", "9999")).unwrap();
    assert_eq!(summary(), expected);
}

/// The files under `data/v1` are what the first release wrote. They must never change.
#[test]
fn version_1_files_open_whole() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/v1");
    let sandbox = Sandbox::default();
    copy_tree(&fixtures, &sandbox.path(""));

    let states =
        run(&sandbox, &["--save", "history.2048", "--format", "json"], "redo redo redo").json();
    assert_eq!(states[0]["board"].to_string(), "[[128,0,0,0],[64,8,2,2],[4,4,4,0],[2,2,2,2]]");
    assert_eq!(
        (&states[2]["moves"], &states[3]["error"]["code"]),
        (&100.into(), &"nothing_to_redo".into())
    );
    assert!(sandbox.load("history.2048").is_assisted());
    assert_eq!(sandbox.load("set-board.2048").board().top_tile(), 1 << 31);

    let line = |g: &Value| {
        format!("{} {} {} {} {}", g["size"], g["seed"], g["score"], g["status"], g["assisted"])
    };
    let mut games: Vec<String> =
        report(&sandbox, "games").as_array().unwrap().iter().map(line).collect();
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

fn copy_tree(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy_tree(&entry.path(), &to.join(entry.file_name())),
            false => _ = fs::copy(entry.path(), to.join(entry.file_name())).unwrap(),
        }
    }
}
