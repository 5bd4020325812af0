//! Scenarios for job control: Ctrl-Z, `fg`, `bg` and `kill %1`.

use std::fs;

use rustix::process::{Pid, Signal, kill_process};

use super::Subject;
use crate::{Pty, game};

/// Starts an interactive shell with the binary as `$GAME`, and waits for its prompt.
fn shell(subject: &Subject) -> Pty {
    // The shell must be bash, because shells differ in how `wait` treats a stopped job.
    let mut shell = subject
        .sandbox
        .command("bash", &["--norc", "--noediting", "-i"]);
    shell.env("PS1", "ready> ").env("GAME", subject.program);
    let mut pty = Pty::start(shell);
    prompt(&mut pty);
    pty
}

#[track_caller]
fn prompt(pty: &mut Pty) -> &mut Pty {
    pty.until("a prompt", |pty| {
        pty.is_screen_restored() && pty.text().trim_end().ends_with("ready>")
    })
}

/// Returns whether every thread of the game has stopped. Only Linux stops a process thread by
/// thread and lists the threads in `/proc`, so on other systems this is always true.
fn has_stopped(subject: &Subject) -> bool {
    let id = subject.sandbox.read("pid");
    let mut threads = fs::read_dir(format!("/proc/{}/task", id.trim()))
        .into_iter()
        .flatten()
        .flatten();
    threads.all(|thread| {
        fs::read_to_string(thread.path().join("stat")).is_ok_and(|it| it.contains(") T "))
    })
}

pub fn ctrl_z_gives_a_shell_and_fg_resumes(subject: &Subject) {
    subject
        .sandbox
        .write("game", "echo $$ >pid; exec \"$GAME\" --seed 7");
    // The second command is a job of two processes, which must both stop.
    for line in ["sh game\n", "sh -c 'sh game; exit'\n"] {
        let mut pty = shell(subject);
        pty.send(line)
            .expect("Moves")
            .send("a")
            .expect_game(&game(4, 7, "a"));
        // The shell prompts once `sh` has stopped. Until the game's reading thread has stopped
        // too, it would take what is typed for the shell.
        prompt(pty.send("\x1a")).until("every thread stopped", |_| has_stopped(subject));
        pty.send("echo $((6 * 7))x\n").expect("42x");
        pty.send("bg; wait %+; echo stopped $((6 * 8))\n")
            .expect("stopped 48");
        assert!(
            pty.is_screen_restored() && !pty.text().contains("Moves"),
            "{}",
            pty.text()
        );
        pty.send("fg\n")
            .expect_game(&game(4, 7, "a"))
            .send("w")
            .expect_game(&game(4, 7, "aw"));
        prompt(pty.send("q")).expect("2 moves");
    }
}

pub fn ctrl_z_is_ignored_with_no_shell_to_come_back_from(subject: &Subject) {
    subject
        .start(&["--seed", "7"])
        .send("\x1aa")
        .expect_game(&game(4, 7, "a"));
}

pub fn signals_are_caught_again_after_fg(subject: &Subject) {
    let mut pty = shell(subject);
    pty.send("sh -c 'echo $$ >pid; exec \"$GAME\"'\n")
        .expect("Moves");
    let id = subject.sandbox.read("pid");
    let id = Pid::from_raw(id.trim().parse().unwrap()).unwrap();
    for _ in 0..2 {
        kill_process(id, Signal::TSTP).unwrap();
        prompt(&mut pty).send("fg\n").expect("Moves");
    }
    kill_process(id, Signal::TERM).unwrap();
    prompt(&mut pty)
        .send("echo status $?\n")
        .expect("status 143");
}

pub fn kill_ends_a_stopped_game(subject: &Subject) {
    let kill = |pty: &mut Pty, first: &str| {
        pty.send(format!("{first}kill %+; bg; wait %+; echo status $?\n"))
            .expect("status 143");
    };
    // The test is repeated to catch a race, in which the terminal stops the job again before the
    // signal ends it.
    for _ in 0..20 {
        for first in ["", "bg; wait %+; "] {
            let mut pty = shell(subject);
            pty.send("\"$GAME\"\n").expect("Moves").send("\x1a");
            kill(prompt(&mut pty), first);
        }
    }
    kill(&mut shell(subject), "\"$GAME\" & wait %+; ");
}

pub fn a_stop_that_cannot_be_caught_is_survived(subject: &Subject) {
    let mut pty = subject.start(&["--seed", "7"]);
    pty.signal(Signal::STOP).settle(100).output.clear();
    pty.signal(Signal::CONT)
        .until("a repaint", |pty| pty.output.len() > 1000);
    pty.send("a").expect_game(&game(4, 7, "a")).send("q").wait();
    assert!(pty.is_restored());
}
