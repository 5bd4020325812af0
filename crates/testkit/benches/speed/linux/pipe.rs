use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::Stdio;

use twenty48_testkit::{Bot, Sandbox};

use super::{Target, median, milliseconds, peak_megabytes, report};

pub(super) fn run(binaries: &Path) {
    let sandbox = Sandbox::default();
    let plain = |size: &str| {
        sandbox.command(
            binaries.join("twenty48-plain"),
            &["--format=json", "--seed=1", "--size", size],
        )
    };
    // A new game every 100 moves, so that nearly all of them are real moves.
    let moves = "up\nright\ndown\nleft\n".repeat(25);
    let script: String = (0..20_000)
        .map(|seed| format!("new {seed}\n{moves}"))
        .collect();
    fs::write(sandbox.path("script"), &script).unwrap();
    let time = median(5, |_| {
        let input = File::open(sandbox.path("script")).unwrap();
        milliseconds(|| {
            plain("4")
                .stdin(input)
                .stdout(Stdio::null())
                .status()
                .unwrap()
        })
    });
    let replies = script.lines().count() as f64;
    report(
        "pipelined JSON replies",
        replies / time / 1e3,
        "M/s",
        Target::AtLeast(1.5),
    );

    let (mut game, mut cat) = (
        Bot::start(plain("4")),
        Bot::start(sandbox.command("cat", &[])),
    );
    game.exchange("");
    let lines: Vec<&str> = script.split_inclusive('\n').take(2000).collect();
    let trip = |bot: &mut Bot| {
        milliseconds(|| lines.iter().for_each(|line| _ = bot.exchange(line))) * 1e3 / 2000.0
    };
    let rounds: Vec<[f64; 2]> = (0..31).map(|_| [trip(&mut game), trip(&mut cat)]).collect();
    report(
        "lock-step round trip",
        median(31, |i| rounds[i][0]),
        "us",
        Target::None,
    );
    report(
        "  against cat",
        median(31, |i| rounds[i][0] / rounds[i][1]),
        "times",
        Target::AtMost(1.2),
    );

    let mut bot = Bot::start(plain("4"));
    bot.exchange("");
    feed(&mut bot, &"new\nwdsawdsa\n".repeat(1_000_000), 9_000_000);
    report(
        "memory over a million games",
        peak_megabytes(bot.child.id()),
        "MB",
        Target::AtMost(10.0),
    );
    feed(&mut bot, &("a".repeat(300_000_000) + "\n"), 1);
    report(
        "  and a 300 MB line",
        peak_megabytes(bot.child.id()),
        "MB",
        Target::AtMost(10.0),
    );

    let mut bot = Bot::start(plain("8"));
    bot.exchange("");
    let before = peak_megabytes(bot.child.id());
    feed(&mut bot, &"wdsa\n".repeat(2_520_000), 10_080_000);
    let moves = bot.ask("show\n")["moves"].as_f64().unwrap();
    report("one game on 8x8", moves / 1e6, "M moves", Target::None);
    report(
        "  growth a move",
        (peak_megabytes(bot.child.id()) - before) * 1e6 / moves,
        "bytes",
        Target::None,
    );
    report(
        "  undo",
        median(1001, |_| milliseconds(|| bot.exchange("undo\n"))) * 1e3,
        "us",
        Target::None,
    );
}

/// Sends `script` while reading its `replies`.
fn feed(bot: &mut Bot, script: &str, replies: usize) {
    let mut stdin = bot.child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| stdin.write_all(script.as_bytes()).unwrap());
        (0..replies).for_each(|_| _ = bot.reply());
    });
    bot.child.stdin = Some(stdin);
}
