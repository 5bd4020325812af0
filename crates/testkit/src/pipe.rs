//! Runs a program on pipes, either to its end ([`Run`]) or one line at a time ([`Bot`]).

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::Value;

use crate::Sandbox;

/// A program that has run to its end.
#[derive(Debug)]
pub struct Run {
    /// The exit status, or `None` if a signal ended the program.
    pub status: Option<i32>,
    /// What the program wrote on stdout.
    pub out: String,
    /// What the program wrote on stderr.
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
        let mut stdin = child.stdin.take().unwrap();
        let input = input.as_ref();
        // Another thread writes the input, or both sides could wait for ever on full pipes.
        let output = std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        Self {
            status: output.status.code(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Asserts that the program succeeded, and returns each line of its stdout as JSON.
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

/// A running program, to which a test sends a line and then waits for the reply, as a bot does.
/// Dropping it kills the program.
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

    /// Sends `input` as it is, then reads one line as JSON.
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

/// Runs the example in `transcript`, and asserts that the program prints what it shows.
///
/// The first line is the call, `$ NAME ARGS`. After it, a line that starts with `> ` is input, and
/// any other line is expected output. A file under `docs/` that the call names is copied in first.
pub fn check_transcript(program: &Path, transcript: &str) {
    let (call, lines) = transcript.split_once('\n').unwrap();
    let args: Vec<&str> = call.split_whitespace().skip(2).collect();
    let mut input = Vec::new();
    let mut output = Vec::new();
    for line in lines.lines() {
        match line.strip_prefix("> ") {
            Some(typed) => input.push(typed),
            None => output.push(line),
        }
    }
    let sandbox = Sandbox::default();
    for file in args.iter().filter(|arg| arg.starts_with("docs/")) {
        let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        std::fs::create_dir_all(sandbox.path("docs")).unwrap();
        std::fs::copy(workspace.join(file), sandbox.path(file)).unwrap();
    }
    let run = Run::of(sandbox.command(program, &args), input.join("\n"));
    assert_eq!((run.status, run.err.as_str()), (Some(0), ""), "{call}");
    assert_eq!(run.out.lines().collect::<Vec<_>>(), output, "{call}");
}
