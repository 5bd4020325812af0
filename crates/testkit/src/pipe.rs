use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::Value;

use crate::Sandbox;

/// A program that has run to its end.
#[derive(Debug)]
pub struct Run {
    /// Its exit status, or `None` if a signal ended it.
    pub status: Option<i32>,
    /// What it wrote on stdout.
    pub out: String,
    /// What it wrote on stderr.
    pub err: String,
}

impl Run {
    /// Runs `command` with `input` on a pipe.
    pub fn of(mut command: Command, input: impl AsRef<[u8]>) -> Self {
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
        let output = std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self {
            status: output.status.code(),
            out,
            err,
        }
    }

    /// Each line of stdout as JSON, given that the program succeeded.
    pub fn json(&self) -> Vec<Value> {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    /// Asserts that the program failed with `status` and named `cause`.
    #[track_caller]
    pub fn assert_refused(&self, status: i32, cause: &str) {
        assert!(
            self.status == Some(status) && self.err.contains(cause),
            "{cause}: {self:?}"
        );
    }
}

/// A program that is spoken to in lock-step. Dropping it kills the program outright.
pub struct Bot {
    /// The process.
    pub child: Child,
    replies: BufReader<ChildStdout>,
}

impl Bot {
    /// Starts `command`.
    pub fn start(mut command: Command) -> Self {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        Self {
            replies: BufReader::new(child.stdout.take().unwrap()),
            child,
        }
    }

    /// Sends `input` as it is, then reads one line.
    pub fn exchange(&mut self, input: &str) -> String {
        self.child
            .stdin
            .as_mut()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        self.reply()
    }

    /// Reads one line.
    pub fn reply(&mut self) -> String {
        let mut line = String::new();
        self.replies.read_line(&mut line).unwrap();
        line
    }

    /// As [`exchange`](Self::exchange), for a JSON reply.
    pub fn ask(&mut self, input: &str) -> Value {
        serde_json::from_str(&self.exchange(input)).unwrap()
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Plays a transcript: `$ NAME ARGS`, then input on lines that start with `> ` among the output.
pub fn check_transcript(program: &Path, transcript: &str) {
    let (call, lines) = transcript.split_once('\n').unwrap();
    let args: Vec<&str> = call.split_whitespace().skip(2).collect();
    let (input, output): (Vec<_>, Vec<_>) = lines.lines().partition(|line| line.starts_with("> "));
    let input: Vec<&str> = input.iter().map(|line| &line[2..]).collect();
    let run = Run::of(Sandbox::default().command(program, &args), input.join("\n"));
    assert_eq!((run.status, run.err.as_str()), (Some(0), ""), "{call}");
    assert_eq!(run.out.lines().collect::<Vec<_>>(), output, "{call}");
}
