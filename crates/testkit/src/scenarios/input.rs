//! Scenarios for the keyboard and the mouse. Every key must count once, on the page that it was
//! meant for, and nothing else that a terminal sends may count at all.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use rustix::process::Signal;

use super::{AFTER_ESC, Subject};
use crate::{Pty, Run, game, play};

pub fn every_key_set_moves(subject: &Subject) {
    let mut pty = subject.start(&["--seed", "7", "--size", "5"]);
    let mut expected = game(5, 7, "");
    // Each set of keys is up, right, down and left.
    let latin = ["wdsa", "WDSA", "kljh", "KLJH", "8624"];
    let other_layouts = [
        "цвыф",
        "ЦВЫФ",
        "цвіф",
        "ςδσα",
        "ㅈㅇㄴㅁ",
        "صيسش",
        "صیسش",
        "ไกหฟ",
        "ै्ेो",
        "ৈ্েো",
        "ｗｄｓａ",
        "לךחי",
    ];
    // Kitty's keyboard protocol also reports repeats (`:2`) and releases (`:3`).
    let kitty = "\x1b[119u\x1b[100;1:1u\x1b[100;1:3u\x1b[1;1:2B\x1b[D\x1b[1;1:3D";
    let mut key_sets = vec![kitty.to_owned()];
    key_sets.extend(latin.map(String::from));
    key_sets.extend(other_layouts.map(String::from));
    // Each of these starts an arrow key's sequence: in both cursor modes, with modifiers, and
    // straight after Esc.
    for start in [
        "\x1b[",
        "\x1bO",
        "\x1b[1;2",
        "\x1b[1;5",
        "\x1b[1;8",
        "\x1b\x1b[",
    ] {
        key_sets.push(format!("{start}A{start}C{start}B{start}D"));
    }
    for keys in key_sets {
        play(&mut expected, "wdsa");
        pty.send(keys).expect_game(&expected);
    }
    // Undo is `u` or either code of Backspace, and redo is Ctrl-R or Ctrl-Y.
    play(&mut expected, "uuu");
    pty.send("u\x7f\x08").expect_game(&expected);
    expected.redo().and(expected.redo()).unwrap();
    pty.send("\x12\x19").expect_game(&expected);
}

pub fn a_burst_of_5000_keys_is_played_in_order(subject: &Subject) {
    let mut pty = subject.start(&["--seed", "7", "--size", "8"]);
    let expected = game(8, 7, &"wdsaa".repeat(1000));
    pty.send("w\x1b[Cs\x1bODh".repeat(1000))
        .expect_game(&expected);
    assert_eq!(subject.sandbox.load(&subject.sandbox.files(8)[0]), expected);
}

pub fn split_arrows_move_once_and_the_right_way(subject: &Subject) {
    let mut pty = subject.start(&["--seed", "7", "--size", "5"]);
    let mut expected = game(5, 7, "");
    for arrow in ["\x1b[A", "\x1bOA", "\x1b[1;2A"] {
        for (first, second) in (1..arrow.len()).map(|at| arrow.split_at(at)) {
            play(&mut expected, "ws");
            pty.send(first)
                .settle(120)
                .send(second)
                .send("s")
                .expect_game(&expected);
        }
    }
}

pub fn nothing_else_moves_a_tile_or_swallows_a_key(subject: &Subject) {
    let noises: &[&[u8]] = &[
        // Keys that the game page does not use, such as Insert and the function keys.
        b"\x1b[2~",
        b"\x1b[6~",
        b"\x1b[20~",
        b"\x1b[24;2~",
        b"\x1bOS",
        b"\x1b[1;2S",
        b"\x1b[[A",
        b"\x1b[[D",
        b"\x1b[H",
        // Reports of the focus, the terminal's type and the cursor's position.
        b"\x1b[I\x1b[O",
        b"\x1b[?1;2c",
        b"\x1b[24;80R",
        b"\x1b[0;0R",
        // Malformed or unusual keys and mouse events, most of which make termion's parser panic.
        b"\x1b[256~",
        b"\x1b[3;~",
        b"\x1b[27;5;1078~",
        b"\x1b[<0;5M",
        b"\x1b[<0;-1;5M",
        b"\x1b[<0;0;0M",
        b"\x1b[<64;8;8M",
        b"\x1b[1M",
        // Reports of the background colour and the version, and then a paste.
        b"\x1b]11;rgb:2424/4848/adad\x07",
        b"\x1bP>|xterm(388)\x1b\\",
        b"\x1b[200~wasd 2468\nq\x1b[201~",
        // Bytes that are not UTF-8, and letters that lie on no key of the game.
        b"\xff\xfe\x80",
        "жэéš漢字".as_bytes(),
        // Keys with Alt that look like the start of a report.
        b"\x1b]",
        b"\x1bP",
        b"\x1bX",
        b"\x1b_",
    ];
    assert_ignored(subject, noises);
}

/// Sends each of `noises` with a move straight after it, and checks that only the move is played.
pub(super) fn assert_ignored(subject: &Subject, noises: &[&[u8]]) {
    let mut pty = subject.start(&["--seed", "7", "--size", "6"]);
    let mut expected = game(6, 7, "");
    for (noise, key) in noises.iter().zip(["w", "d", "s", "a"].into_iter().cycle()) {
        play(&mut expected, key);
        pty.send([noise, key.as_bytes()].concat())
            .expect_game(&expected);
    }
    assert_eq!(subject.sandbox.load(&subject.sandbox.files(6)[0]), expected);
}

pub fn a_paste_after_esc_plays_nothing_and_swallows_no_typed_key(subject: &Subject) {
    let mut pty = subject.start(&["--seed", "7"]);
    pty.send("\x1b").settle(5).send("[200~hello\x1b[201~");
    for key in ["w", "a", "s", "d"] {
        pty.settle(600).send(key);
    }
    pty.expect_game(&game(4, 7, "wasd"));
    // A control character, here Ctrl-L, does not end the paste.
    pty.send("\x1b\x1b[200~x\x0cwasd\x1b[201~").settle(600);
    assert!(pty.send("q").wait().success());
    assert_eq!(subject.sandbox.games(4), [game(4, 7, "wasd")]);
}

pub fn a_key_joined_to_esc_is_played_only_if_esc_closes_nothing(subject: &Subject) {
    let mut pty = subject.start(&["--seed", "7"]);
    let mut expected = game(4, 7, "");
    for (joined, key) in [
        ("\x1ba", "a"),
        ("\x1bц", "w"),
        ("\x1b\x1b[C", "d"),
        ("\x1b\x7f", "u"),
    ] {
        pty.send("?").expect("How to play").settle(50);
        pty.send(joined).expect_game(&expected).settle(AFTER_ESC);
        play(&mut expected, key);
        pty.send(joined).expect_game(&expected);
    }
    // The player types Esc, `o` and `a` with Caps Lock on. Sent at once, they would mean Up.
    play(&mut expected, "a");
    pty.send("\x1b")
        .settle(300)
        .send("O")
        .settle(300)
        .send("A")
        .expect_game(&expected);
    // This is Ctrl-C in kitty's keyboard protocol.
    assert!(pty.send("\x1b[99;5u").wait().success());
}

pub fn esc_and_an_arrow_close_one_page_and_act_on_the_page_below(subject: &Subject) {
    let mut pty = subject.start(&["--seed", "7"]);
    pty.send("aw").expect_game(&game(4, 7, "aw"));

    // Tmux sends Esc and a quick arrow in one piece. The menu's choice moves down each time.
    pty.send("n").expect("Start a game");
    for (down, size) in [("\x1b[B", 3), ("\x1bOB", 4), ("\x1b[1;2B", 5), ("s", 6)] {
        open_help_over(&mut pty, "Start a game");
        pty.send(format!("\x1b{down}"))
            .expect(&format!("> New game, {size}x{size}"));
    }
    pty.send("\x1b").expect_game(&game(4, 7, "aw"));

    pty.send("g").expect("Your games");
    for key in ["\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[6~", "a"] {
        pty.send("n").expect("Start a game");
        pty.send(format!("\x1b{key}")).expect("Your games");
    }
    assert!(pty.send("\x03").wait().success());
    assert_eq!(subject.sandbox.games(4), [game(4, 7, "aw")]);
}

/// Inputs that hold two presses of Esc. Each is sent in one piece.
pub(super) const DOUBLE_ESCS: [&str; 5] = [
    "\x1b\x1b",
    "x\x1b\x1b",
    "\x1b[A\x1b\x1b",
    "\x1b\x1b\x1b[A",
    "\x1b\x1bs",
];

pub fn two_escs_never_close_three_pages(subject: &Subject) {
    for keys in DOUBLE_ESCS {
        let mut pty = subject.start(&["--seed", "7"]);
        pty.send("awgn").expect("Start a game");
        open_help_over(&mut pty, "Start a game");
        // These moves would be played if the keys had led all the way back to the game.
        pty.send(keys).settle(100).send("wdsa\x03");
        assert!(pty.wait().success());
        for stored in subject.sandbox.games(4) {
            assert_eq!(stored, game(4, 7, "aw"), "{keys:?}");
        }
    }
}

/// Opens the help, and waits until it hides the page with this `title`.
pub(super) fn open_help_over(pty: &mut Pty, title: &str) {
    pty.send("?")
        .until("the help", |pty| !pty.text().contains(title));
}

pub fn the_keypad_moves_after_a_program_left_it_in_application_mode(subject: &Subject) {
    let mut pty = Pty::start(subject.script(r#"printf '\033='; exec "$0" --seed 7"#));
    pty.expect("Moves");
    // These are the keypad's 4 and 8, as a terminal sends them in each mode.
    let keys = if pty.screen().application_keypad() {
        "\x1bOt\x1bOx"
    } else {
        "48"
    };
    pty.send(keys).expect_game(&game(4, 7, "aw"));
}

pub fn random_bytes_do_not_crash_it(subject: &Subject) {
    const SEQUENCE_BYTES: &[u8] = b"\x1b\x1b\x1b[[[O<?;;0129~MmRAu";
    for seed in 0..4 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        // A quarter of the bytes are arbitrary, and the others are ones that sequences are made of.
        let mut byte = || match random.next_u32().to_le_bytes() {
            [0..64, any, ..] => any,
            [_, pick, ..] => SEQUENCE_BYTES[usize::from(pick) % SEQUENCE_BYTES.len()],
        };
        let mut pty = subject.start(&["--no-animation"]);
        for _ in 0..20 {
            // The keys that would quit or start autoplay are left out.
            let bytes = (0..500)
                .map(|_| byte())
                .filter(|byte| !b"qQpP\x03".contains(byte));
            pty.send(bytes.collect::<Vec<u8>>()).settle(5);
        }
        // A response to a resize shows that the program is alive. The size that it then asks for
        // is not checked, because the keys may have started a game on another board.
        pty.settle(100)
            .resize(10, 3)
            .expect("Window too")
            .signal(Signal::TERM)
            .wait();
        assert!(
            pty.is_restored() && !pty.text().contains("panic"),
            "{}",
            pty.text()
        );
    }
}

pub fn a_drag_is_one_swipe(subject: &Subject) {
    let mut pty = subject.start(&["--seed", "7"]);
    assert_eq!(
        pty.screen().mouse_protocol_mode(),
        vt100::MouseProtocolMode::ButtonMotion
    );
    // A drag of one column is only a click. The four after it go left, up, right and down.
    pty.send("\x1b[<0;40;12M\x1b[<32;41;12M\x1b[<0;41;12m");
    for (x, y) in [(30, 13), (42, 6), (50, 11), (39, 18)] {
        pty.send(format!(
            "\x1b[<0;40;12M\x1b[<32;{x};{y}M\x1b[<32;{x};{y}M\x1b[<0;{x};{y}m"
        ));
    }
    // These are a drag to the left in urxvt's format, and a drag upwards in the oldest format.
    pty.send("\x1b[32;40;12M\x1b[64;30;12M\x1b[35;30;12M\x1b[M H,\x1b[M@H&\x1b[M#H&");
    pty.expect_game(&game(4, 7, "awdsaw"));
    let mouseless = subject.start(&["--no-mouse"]);
    assert_eq!(
        mouseless.screen().mouse_protocol_mode(),
        vt100::MouseProtocolMode::None
    );
    // Without this code, the terminal would send the mouse wheel as arrows.
    assert!(String::from_utf8_lossy(&mouseless.output).contains("\x1b[?1007l"));
}

pub fn other_layouts_move_and_quit(subject: &Subject) {
    assert!(subject.start(&[]).send("й").wait().success());

    let mut azerty = subject.start(&["--seed", "7", "--keys", "zqsd"]);
    azerty.expect("arrows/zqsd move").expect("x quit");
    azerty.send("qzSd\x1b[D").expect_game(&game(4, 7, "awsda"));
    assert!(azerty.send("x").wait().success());

    let mut command = subject.command(&["--seed", "7"]);
    command.env("TWENTY48_KEYS", ",aoe");
    Pty::start(command)
        .expect("Moves")
        .send("a,oe")
        .expect_game(&game(4, 7, "awsd"));

    for (keys, cause) in [
        ("zqs", "too few"),
        ("zqsZ", "repeated"),
        ("zq\td", "control"),
    ] {
        Run::of(subject.command(&["--keys", keys]), "").assert_refused(2, cause);
    }
}

pub fn a_mistyped_first_word_gets_the_nearest_subcommand_or_theme(subject: &Subject) {
    Run::of(subject.command(&["reveiw"]), "").assert_refused(2, "'review'");
    Run::of(subject.command(&["ligth"]), "").assert_refused(2, "'light'");
    // If the script listed the positional theme, zsh would complete nothing after a subcommand.
    assert!(
        !Run::of(subject.command(&["completions", "zsh"]), "")
            .out
            .contains("bare_theme")
    );
}
