//! Checks the commands and replies of plain mode, through the real binary.

use std::io::Write;
use std::process::{Command, Stdio};

use proptest::prelude::*;
use serde_json::{Value, json};
use twenty48_testkit::{Bot, Sandbox, check_transcript};
use twenty48_testkit::{game, verse_replay, without_edges, written_forms};

use crate::{PLAIN, run, run_alone, seeded};

const JSON: [&str; 4] = ["--seed", "7", "--format", "json"];

fn replies(input: impl AsRef<[u8]>) -> Vec<Value> {
    run_alone(&JSON, input).json()
}

#[test]
fn transcripts() {
    for text in [
        include_str!("../data/text.txt"),
        include_str!("../data/words.txt"),
        include_str!("../data/json.txt"),
    ] {
        check_transcript(PLAIN.as_ref(), text);
    }
}

#[test]
fn scripts_play_the_same_however_they_were_saved() {
    let clean = replies("left\nup\nright\ndown\n");
    assert_eq!(clean[4]["moves"], 4);
    for script in [
        &b"\xef\xbb\xbfleft\r\nup\r\nright\r\ndown"[..],
        b"LEFT\rUp\r\r  right\t\rdown\r\x1a",
        b"# caf\xe9\n\n  # more\nleft up # two\n\xef\xbb\xbfright, down\n",
        b"awDS",
        b"\x1b[D\x1bOA\x1b[C s\nquit\nleft\n",
        "left\u{a0}up\u{3000}right down".as_bytes(),
    ] {
        assert_eq!(replies(script), clean, "{}", script.escape_ascii());
    }
}

#[test]
fn a_bad_line_costs_one_error_and_changes_nothing() {
    let too_long = "a".repeat((1 << 20) + 1);
    let cases: [(&[u8], &str, &str); 20] = [
        (b"left sideways", "unknown_command", "'sideways'"),
        (b"left new", "unknown_command", "line of its own"),
        (b"\x1b[2J", "unknown_command", r"\u{1b}[2J"),
        (b"left u", "ambiguous_command", "type up"),
        (b"HJKL", "ambiguous_command", "type up"),
        (b"4", "ambiguous_command", "type up"),
        (b"left \xff", "bad_encoding", "UTF-8"),
        (b"left\0", "bad_encoding", "NUL"),
        (b"new -1", "bad_argument", "seed"),
        (b"new 18446744073709551616", "bad_argument", "seed"),
        (b"auto 0", "bad_argument", "from 1"),
        (b"auto 1.5", "bad_argument", "from 1"),
        (b"peek", "bad_argument", "direction"),
        (b"peek wa", "bad_argument", "direction"),
        (b"board 2 2/2 2", "bad_board", "3 to 8"),
        (b"board 2 0 0/0 6 0/0 0 0", "bad_board", "'6'"),
        (b"board 0 0 0/0 0 0/0 0 0", "bad_board", "one tile"),
        (b"undo", "nothing_to_undo", "undo"),
        (b"redo", "nothing_to_redo", "redo"),
        (too_long.as_bytes(), "line_too_long", "1 MiB"),
    ];
    let untouched = replies("record").remove(1);
    let script: Vec<u8> = cases
        .iter()
        .flat_map(|case| [case.0, b"\nrecord\n"].concat())
        .collect();
    let replies = replies(script);
    assert_eq!(replies.len(), 1 + 2 * cases.len());
    for ((_, code, cause), pair) in cases.into_iter().zip(replies[1..].chunks(2)) {
        assert_eq!(pair[0]["error"]["code"], code);
        let message = pair[0]["error"]["message"].as_str().unwrap();
        assert!(message.contains(cause), "{message}");
        assert_eq!(pair[1], untouched);
    }
}

#[test]
fn a_line_of_exactly_the_limit_is_played() {
    assert_eq!(replies(" ".repeat((1 << 20) - 1) + "a\r\n")[1]["moves"], 1);
}

#[test]
fn utf16_plays_nothing_and_is_named() {
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let replies = replies(
            "\u{feff}left\r\nw\r\n"
                .encode_utf16()
                .flat_map(to_bytes)
                .collect::<Vec<_>>(),
        );
        assert!(replies.len() > 1);
        assert!(
            replies[1..]
                .iter()
                .all(|r| r["error"]["message"].as_str().unwrap().contains("UTF-16"))
        );
    }
}

#[test]
fn a_bot_in_lock_step_never_waits_in_vain() {
    let sandbox = Sandbox::default();
    let mut bot = Bot::start(sandbox.command(PLAIN, &JSON));
    assert_eq!(bot.ask("")["protocol"], 1);
    assert_eq!(bot.ask("a\n")["moves"], 1);
    // Neither a comment nor half a line after a command delays the command's reply.
    assert_eq!(bot.ask("w\n# note\n\nsh")["moves"], 2);
    assert_eq!(bot.ask("ow\n")["moves"], 2);
    for seed in [1, u64::MAX] {
        let mut state = bot.ask(&format!("new {seed}\n"));
        assert_eq!(state["seed"], seed.to_string());
        while state["over"] == false {
            state = bot.ask(&format!("{}\n", state["legal"][0].as_str().unwrap()));
            assert_eq!(state["moved"], true);
        }
    }
    assert!(!sandbox.path("data").exists());
}

#[test]
fn a_closed_pipe_ends_it_in_silence() {
    let sandbox = Sandbox::default();
    let mut command: Command = sandbox.command(PLAIN, &[]);
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());
    let _ = child.stdin.as_mut().unwrap().write_all(b"left\n");
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(unix)]
#[test]
fn a_reset_socket_ends_it_in_silence_too() {
    use std::io::Read;
    use std::os::{fd::OwnedFd, unix::net::UnixStream};

    let (sandbox, (mut ours, its)) = (Sandbox::default(), UnixStream::pair().unwrap());
    let mut command = sandbox.command(PLAIN, &JSON);
    command
        .stdin(OwnedFd::from(its.try_clone().unwrap()))
        .stdout(OwnedFd::from(its));
    let child = command.stderr(Stdio::piped()).spawn().unwrap();
    // Closing the socket with a reply half read resets the connection.
    ours.read_exact(&mut [0]).unwrap();
    drop(ours);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_board_with_a_seed_is_a_rollout_in_one_line() {
    let replies = replies("board 2 0 0/0 0 0/0 0 4 seed 16\nleft");
    let options = ["--format=json", "--seed=16", "--board=2 0 0/0 0 0/0 0 4"];
    assert_eq!(replies[1..], run_alone(&options, "left").json());
}

#[test]
fn analyse_rates_every_legal_move() {
    let reply = &replies("board 2 4 8 16/4 64 128 256/8 32 16 64/0 16 8 128\nanalyze")[2];
    let risks = reply["risks"].as_object().unwrap();
    assert_eq!(risks.keys().collect::<Vec<_>>(), ["down", "left"]);
    assert_eq!(
        (&risks["left"], &reply["hint"]),
        (&json!(1.0), &json!("down"))
    );
    assert!(risks["down"].as_f64() < Some(1.0) && reply["horizon"] == 100);
}

#[test]
fn one_fact_can_be_asked_for_and_the_end_is_told_once() {
    let script =
        "board 64 64 8/16 32 64/8 16 32 seed 1\nrow 1\ncolumn 3\nleft\nscore\nup\nshow\nexit\nnew";
    let words = run_alone(&["--format=words"], script).out;
    assert!(
        words.contains("\nRow 1: 64, 64, 8.\nColumn 3: 8, 64, 32.\n"),
        "{words}"
    );
    assert!(words.contains("\nScore 128.\n"), "{words}");
    assert_eq!(
        (
            words.matches("Game over").count(),
            words.matches("New game").count()
        ),
        (1, 2)
    );
}

#[test]
fn whatever_is_printed_for_a_board_reads_back_as_that_board() {
    let ranks = prop::collection::vec(prop_oneof![3 => Just(0), 1 => 1..18u8], 64);
    proptest!(seeded(20, 4), |(size in 3..=8usize, ranks in ranks, skipped in 0..40usize)| {
        let empty = twenty48_core::Board::empty(size).unwrap();
        let board = empty.cells().skip(skipped).zip(ranks).fold(empty, |b, ((r, c), rank)| b.with_rank(r, c, rank));
        let given = format!("--board={}", board.with_rank(size - 1, 1, 1));
        let expected = run_alone(&["--format=json", &given], "").json()[0]["board"].take();
        for format in ["--format=text", "--format=words", "--format=json"] {
            let printed = run_alone(&[format, &given], "").out;
            let rows = printed.lines().filter(|line| line.starts_with(['+', '|', 'R', '{']));
            let pasted = rows.collect::<Vec<_>>().join("\n");
            let by_option = run_alone(&["--format=json", "--board", &pasted], "").json();
            let by_command = replies(format!("board {pasted}\n"));
            prop_assert_eq!((&by_option[0]["board"], by_command.len()), (&expected, 2), "{}", pasted);
            prop_assert_eq!(&by_command[1]["board"], &expected, "{}", pasted);
        }
    });
}

#[test]
fn help_of_any_kind_marks_the_record() {
    let help = ["peek a", "hint", "analyse", "auto 2", "a undo"].map(|command| (command, true));
    for (command, assisted) in [("show", false), ("row 1", false)].into_iter().chain(help) {
        let record = replies(format!("{command}\nrecord")).pop().unwrap();
        let game = twenty48_core::Game::from_record(record["record"].as_str().unwrap().as_bytes());
        assert_eq!(game.unwrap().is_assisted(), assisted, "{command}");
    }
}

#[test]
fn tiles_past_four_bits_can_be_hinted_played_and_recorded() {
    let replies =
        replies("board 32768 32768 0 0/0 0 0 0/0 0 0 0/0 0 0 0\nhint\nleft\nauto 5\nrecord");
    assert!(
        ["left", "right"]
            .map(Value::from)
            .contains(&replies[2]["hint"])
    );
    assert_eq!(
        (&replies[3]["board"][0][0], &replies[4]["played"]),
        (&json!(65536), &json!(5))
    );
    assert!(
        replies[5]["record"]
            .as_str()
            .unwrap()
            .contains("board 32768,32768,0,0/")
    );
}

#[test]
fn a_wrong_call_names_what_is_allowed() {
    for (args, cause) in [
        (&["--size", "9"][..], "3 to 8"),
        (&["--seed", "-1"], "0 to 18446744073709551615"),
        (&["--format", "xml"], "text, words, json"),
        (&["--effort", "max"], "quick, normal, deep"),
        (&["--board", "3 0 0/0 0 0/0 0 0"], "power of two"),
        (&["--board", "2 0 0/0 0 0/0 0 0", "--size", "4"], "3x3"),
        (&["--daily", "--seed", "1"], "cannot be used"),
        (&["--save", "x", "--no-save"], "cannot be used"),
        (&["--new", "scores"], "cannot be used"),
        (&["simulate", "--games", "0"], "1..="),
        (&["--size", "\x1b[2J\x07"], "3 to 8"),
    ] {
        let run = run_alone(args, "");
        run.assert_refused(2, cause);
        assert!(!run.err.contains(['\x1b', '\x07']));
    }
    for flag in ["-v", "-V", "--version"] {
        assert_eq!(
            run_alone(&[flag], "").out,
            format!("twenty48-plain {}\n", env!("CARGO_PKG_VERSION"))
        );
    }
}

#[test]
fn any_bytes_get_clean_replies() {
    let words = [
        "left ", "wasd", "undo", "new ", "board ", "peek ", "2 ", "/", "\n", "\r\n", "\x1b[", "#",
        "record",
    ];
    let word = prop::sample::select(words.to_vec()).prop_map(|word| word.as_bytes().to_vec());
    let piece = prop_oneof![3 => word, 1 => prop::collection::vec(any::<u8>(), 1..4), 1 => Just(vec![b'\n'])];
    proptest!(seeded(12, 3), |(pieces in prop::collection::vec(piece, 2000))| {
        for reply in replies(pieces.concat()) {
            prop_assert!(reply["board"].is_array() != reply["error"]["code"].is_string());
        }
        let text = run_alone(&[], pieces.concat());
        prop_assert_eq!(text.status, Some(0));
        prop_assert!(text.out.bytes().all(|byte| byte == b'\n' || (b' '..=b'~').contains(&byte)));
    });
}

#[test]
fn a_paste_is_one_command_and_gives_the_board_that_was_meant() {
    for (size, seed, edges) in
        (3..=8).flat_map(|size| [(size, 1, 0), (size, 2, 0b1010), (size, 3, 0b1111)])
    {
        let board = without_edges(game(size, seed, &"wasd".repeat(60)).board(), edges);
        let forms = written_forms(&board);
        let pastes = forms.iter().flat_map(|form| {
            [
                format!("board\n{form}\nshow\n"),
                format!("board {form}\nshow\n"),
            ]
        });
        let replies = replies(pastes.collect::<String>());
        assert_eq!(replies.len(), 1 + 4 * forms.len(), "{board}");
        for (replies, form) in replies[1..].chunks(4).zip(&forms) {
            assert!(
                replies
                    .iter()
                    .all(|it| it["board"].to_string().parse() == Ok(board)),
                "{form}: {replies:?}"
            );
        }
    }
}

#[test]
fn a_refused_paste_costs_one_error_and_a_bot_gets_a_reply_for_each_line() {
    let codes = |input: &str| -> Vec<String> {
        replies(input)[1..]
            .iter()
            .map(|it| it["error"]["code"].as_str().unwrap_or("ok").into())
            .collect()
    };
    assert_eq!(
        codes("board\nMy game\n2 3 0 0\n0 x 0 0\n0 0 0 0\n0 0 2 2\nScore 12\nleft"),
        ["bad_board", "ok"]
    );
    assert_eq!(
        codes("board 2 0 0/0 0 0/0 0 2\nsideways\nleft\nauto 0"),
        ["ok", "unknown_command", "ok", "bad_argument"]
    );
    assert_eq!(
        codes("board 2 0\nleft\nboard https://2048verse.com/p#100000002 \nup"),
        ["bad_board", "ok", "ok", "ok"]
    );
}

#[test]
fn a_replay_of_2048verse_is_reviewed_and_replayed_but_never_stored() {
    let (sandbox, lost) = (Sandbox::default(), game(4, 1, &"wdsa".repeat(80)));
    let replay = verse_replay(&lost);
    sandbox.write("game.vrs", &replay);
    sandbox.write("own", lost.record());
    let json = |args: &str, input: &str| crate::json(&sandbox, args, input);
    assert_eq!(json("review game.vrs", ""), json("review own", ""));
    assert_eq!(json("replay -", &replay)[1..], json("replay own", "")[1..]);
    run(&sandbox, "resume game.vrs", "left").assert_refused(1, "not played on");
    run(&sandbox, "review -", "4x4-1_000000").assert_refused(1, "entry 2");
    assert!(!sandbox.path("data/games").exists());
}
