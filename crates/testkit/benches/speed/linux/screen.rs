use std::path::Path;
use std::time::{Duration, Instant};

use twenty48_testkit::{Pty, Sandbox};

use super::{Target, median, milliseconds, peak_megabytes, report};

/// 2048.c, as Debian's package `2048` installs it.
const PEER: &str = "/usr/games/2048";
const KEYS: [&str; 4] = ["w", "d", "s", "a"];

pub(super) fn run(binaries: &Path) {
    let sandbox = Sandbox::default();
    let peer = Path::new(PEER).exists().then(|| {
        let start = || Pty::start(sandbox.command(PEER, &[]));
        (burst(start()), bytes_a_move(start(), 250))
    });
    match peer {
        Some((burst, bytes)) => {
            report("2048.c: 100 keys at once", burst, "ms", Target::None);
            report("2048.c: output a move", bytes, "bytes", Target::None);
        }
        None => println!("  2048.c is not installed, so there is no comparison"),
    }

    for name in ["twenty48-crossterm", "twenty48-termion"] {
        println!("  {name}");
        let start = |args: &[&str]| Pty::start(sandbox.command(binaries.join(name), args));
        let burst = median(5, |_| burst(start(&["--seed=1"])));
        let bytes = bytes_a_move(start(&["--seed=1", "--no-animation"]), 20);
        report("  100 keys at once", burst, "ms", Target::AtMost(16.0));
        report(
            "  output a move, without animation",
            bytes,
            "bytes",
            Target::AtMost(1090.0),
        );
        if let Some((peer_burst, peer_bytes)) = peer {
            report(
                "  100 keys: sooner than 2048.c",
                peer_burst / burst,
                "times",
                Target::AtLeast(100.0),
            );
            report(
                "  output: against 2048.c",
                bytes / peer_bytes,
                "times",
                Target::AtMost(0.5),
            );
        }
        let first_frame = median(21, |_| first_frame(|| start(&["--new"])));
        report(
            "  start to first frame",
            first_frame,
            "ms",
            Target::AtMost(10.0),
        );

        let mut pty = start(&["--seed=1"]);
        let latency = median(61, |i| {
            pty.settle(60);
            milliseconds(|| assert!(pty.send(KEYS[i % 4]).read(Duration::from_secs(1))))
        });
        report("  key to first output", latency, "ms", Target::AtMost(2.0));
        report(
            "  memory",
            peak_megabytes(pty.id()),
            "MB",
            Target::AtMost(10.0),
        );
        let before = cpu_milliseconds(pty.settle(300).id());
        report(
            "  CPU in 2 idle seconds",
            cpu_milliseconds(pty.settle(2000).id()) - before,
            "ms",
            Target::None,
        );
        for level in ["beginner", "casual", "good"] {
            let pty = start(&["--no-save", "--guard", "--level", level]);
            let name = format!("  with the guard at {level}: 99 in 100 moves within");
            report(&name, guarded_latency(pty), "ms", Target::AtMost(30.0));
        }
    }
}

/// Plays 300 moves at ten keys a second, and returns the 99th percentile of the time until a move
/// or its warning is on the screen. Each warning is read and overruled, as a stubborn player would.
fn guarded_latency(mut pty: Pty) -> f64 {
    const INTERVAL: Duration = Duration::from_millis(100);
    let state = |pty: &Pty| {
        let text = pty.text();
        let moves = text
            .split_once("Moves ")
            .and_then(|(_, rest)| rest.split(' ').next());
        (moves.map(String::from), text.contains("to insist"))
    };
    pty.expect("guard on").settle(300);
    let mut latencies = Vec::new();
    for key in KEYS.iter().cycle() {
        let (before, sent) = (state(&pty), Instant::now());
        let mut latency = None;
        pty.send(key);
        while let Some(left) = INTERVAL.checked_sub(sent.elapsed()) {
            pty.read(left);
            latency = latency.or((state(&pty) != before).then(|| sent.elapsed()));
        }
        // A blocked key changes nothing. A slow move must not pass for one, so it gets more time.
        if latency.is_none() && state(pty.settle(200)) != before {
            latency = Some(sent.elapsed());
        }
        latencies.extend(latency);
        if state(&pty).1 {
            pty.settle(300).send(key).settle(200);
        }
        if pty.text().contains("GAME OVER") {
            pty.send("r").expect("Moves 0").settle(100);
        }
        if latencies.len() == 300 {
            break;
        }
    }
    latencies.sort();
    latencies[latencies.len() * 99 / 100 - 1].as_secs_f64() * 1e3
}

pub(super) fn first_frame(start: impl FnOnce() -> Pty) -> f64 {
    milliseconds(|| {
        let mut pty = start();
        pty.expect("q quit");
        pty
    })
}

/// The time from 100 keys to the last output that they cause.
fn burst(mut pty: Pty) -> f64 {
    pty.settle(300).send(KEYS.concat().repeat(25));
    let (start, mut last) = (Instant::now(), Duration::ZERO);
    while pty.read(Duration::from_millis(600)) {
        last = start.elapsed();
    }
    last.as_secs_f64() * 1e3
}

/// The mean over 100 keys, of those that cause any output.
fn bytes_a_move(mut pty: Pty, quiet: u64) -> f64 {
    pty.settle(300).output.clear();
    let causes_output = |key: &&&str| pty.output.len() < pty.send(key).settle(quiet).output.len();
    let moves = KEYS.iter().cycle().take(100).filter(causes_output).count();
    pty.output.len() as f64 / moves as f64
}

fn cpu_milliseconds(process: u32) -> f64 {
    let threads = std::fs::read_dir(format!("/proc/{process}/task")).unwrap();
    let stats =
        threads.map(|t| std::fs::read_to_string(t.unwrap().path().join("schedstat")).unwrap());
    stats
        .map(|stat| stat.split(' ').next().unwrap().parse::<f64>().unwrap() / 1e6)
        .sum()
}
