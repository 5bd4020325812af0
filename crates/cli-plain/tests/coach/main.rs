//! The coach in plain mode, through the real binary: reviews, exercises and lessons.

mod exercises;
mod guard;
mod lessons;
mod memory;
mod reviews;
mod unreadable;

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};
use twenty48_core::{Board, Direction, Game};
use twenty48_solver::Symmetry;
use twenty48_testkit::{Bot, Run, Sandbox, careless, game, verse_replay};

const PLAIN: &str = env!("CARGO_BIN_EXE_twenty48-plain");
/// Left leaves no move, whatever tile comes. Down is safe for now.
const TRAP: &str = "2 4 8 16/4 64 128 256/8 32 16 64/0 16 8 128";
/// Up throws the 2048 out of its corner. That is a mistake, but the game goes on.
const CORNER: &str = "0 0 0 2/0 4 4 4/0 64 16 256/2048 256 64 4";
/// The careless game of this seed is short, and shows a habit.
const HABIT_SEED: u64 = 6;

/// Someone with a data folder of their own.
#[derive(Default)]
struct Player {
    sandbox: Sandbox,
    /// The day of March 2030 on which the player's programs run, counted from 0.
    days_passed: u32,
}

impl Player {
    /// A player whose file `game` holds `game`. `--save game` plays on in it.
    fn with_file(game: &Game) -> Self {
        let player = Self::default();
        player.write("game", &game.record());
        player
    }

    /// A player whose data folder holds `games`, with the latest first.
    fn with_stored(games: &[Game]) -> Self {
        let player = Self::default();
        for (age, game) in (1..).zip(games) {
            let file = player.sandbox.store(&age.to_string(), game);
            let file = fs::File::options().write(true).open(file).unwrap();
            let played_at = SystemTime::now() - Duration::from_secs(1000 * age);
            file.set_modified(played_at).unwrap();
        }
        player
    }

    fn answers_file(&self) -> PathBuf {
        self.sandbox.path("data/answers.txt")
    }

    /// Makes the file of answers hold `lines`.
    fn set_answers(&self, lines: impl AsRef<[u8]>) {
        fs::create_dir_all(self.sandbox.path("data")).unwrap();
        fs::write(self.answers_file(), lines).unwrap();
    }

    fn write(&self, name: &str, text: &str) {
        self.sandbox.write(name, text);
    }

    fn command(&self, args: &str) -> Command {
        let mut args = Vec::from_iter(args.split_whitespace());
        args.push("--effort=quick");
        let mut command = self.sandbox.command(PLAIN, &args);
        let today = format!("2030-03-{:02}", 1 + self.days_passed);
        command.env("TWENTY48_TODAY", today);
        command
    }

    fn run(&self, args: &str, input: &str) -> Run {
        Run::of(self.command(args), input)
    }

    /// The output on one line, so that a sentence is found wherever it wraps.
    fn prose(&self, args: &str, input: &str) -> String {
        let run = self.run(args, input);
        assert_eq!((run.status, run.err.as_str()), (Some(0), ""));
        Vec::from_iter(run.out.split_whitespace()).join(" ")
    }

    /// Every reply, with the one that opens the session first.
    fn replies(&self, args: &str, input: &str) -> Vec<Value> {
        self.run(&format!("{args} --format=json"), input).json()
    }

    fn last_reply(&self, args: &str, input: &str) -> Value {
        self.replies(args, input).pop().unwrap()
    }

    /// A session in lock-step, whose opening reply has been read.
    fn session(&self, args: &str) -> Bot {
        let mut bot = Bot::start(self.command(&format!("{args} --format=json")));
        bot.reply();
        bot
    }
}

/// Sends one command. A direction from a reply can be given as it is.
fn ask(bot: &mut Bot, command: impl Into<Value>) -> Value {
    bot.ask(&format!("{}\n", text(&command.into())))
}

/// A player whose one game holds one mistake, which is the only position of their drill.
fn trapped() -> Player {
    Player::with_file(&one_move_from(TRAP, Direction::Left))
}

fn one_move_from(board: &str, direction: Direction) -> Game {
    let mut game = Game::from_board(board.parse().unwrap(), 1).unwrap();
    game.play(direction).unwrap();
    game
}

#[track_caller]
fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[track_caller]
fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[track_caller]
fn count(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

fn board_of(object: &Value) -> Board {
    object["board"].to_string().parse().unwrap()
}

fn direction_of(name: &Value) -> Direction {
    let mut directions = Direction::ALL.into_iter();
    directions.find(|it| name == it.name()).unwrap()
}

/// The turn or mirroring that makes the board of `question` from `original`, if any does.
fn turn_between(original: Board, question: &Value) -> Option<Symmetry> {
    let mut turns = Symmetry::all().into_iter();
    turns.find(|turn| turn.board(&original) == board_of(question))
}

/// Finds the board of `question` in `game`. Returns the number of the move that was played there,
/// and its direction on the question's turned board.
fn move_in(game: &Game, question: &Value) -> Option<(usize, Direction)> {
    (1..).zip(game.history()).find_map(|(number, &played)| {
        let turn = turn_between(*game.position_after(number - 1).board(), question)?;
        Some((number, turn.direction(played)))
    })
}

/// Each position of the drill that `command` starts. All of them are skipped.
fn skim_drill(bot: &mut Bot, command: &str) -> Vec<Value> {
    let mut questions = Vec::new();
    let mut reply = ask(bot, command);
    while reply.get("tally").is_none() {
        assert!(reply["position"] == questions.len() + 1, "{reply}");
        questions.push(reply);
        reply = ask(bot, "next");
    }
    let positions = questions.len();
    assert!(questions.iter().all(|it| it["positions"] == positions));
    assert_eq!(
        reply["tally"],
        json!({"positions": positions, "correct": 0, "missed": 0, "skipped": positions})
    );
    questions
}
