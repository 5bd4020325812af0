//! The coach in plain mode, through the real binary: reviews, practices and drills.

use std::fs;
use std::process::Command;
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};
use twenty48_core::{Board, Direction, Game};
use twenty48_solver::Symmetry;
use twenty48_testkit::{Bot, Run, Sandbox, game, verse_replay};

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
}

impl Player {
    /// A player whose file `game` holds `game`. `--save game` plays on in it.
    fn with_file(game: &Game) -> Self {
        let player = Self::default();
        player.write("game", &game.record());
        player
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.sandbox.path(name), text).unwrap();
    }

    fn command(&self, args: &str) -> Command {
        let mut args = Vec::from_iter(args.split_whitespace());
        args.push("--effort=quick");
        self.sandbox.command(PLAIN, &args)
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

/// A game that was lost by pressing the four arrows in turn.
fn careless(seed: u64) -> Game {
    let lost = game(4, seed, &"wsad".repeat(80));
    assert!(lost.board().is_over());
    lost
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

#[test]
fn review_gives_the_subcommands_object_and_does_not_mark_the_game() {
    let lost = careless(7);
    let player = Player::with_file(&lost);
    let replies = player.replies("--save game", "review\nreview all");
    let [opening, main, all] = &replies[..] else {
        panic!("{replies:?}");
    };
    assert_eq!(main["review"], player.last_reply("review game", ""));
    assert_eq!(all["review"], player.last_reply("review game --all", ""));
    assert_eq!(main["board"], opening["board"]);
    assert_eq!(main.get("mode"), None);

    let every_mistake = list(&all["review"]["mistakes"]);
    assert_eq!(main["review"]["mistake_count"], every_mistake.len());
    assert!(every_mistake.starts_with(list(&main["review"]["mistakes"])));
    assert_eq!(player.sandbox.load("game"), lost);

    player.replies("--seed 7 --save begun", "wsad\nreview\nwsad");
    assert_eq!(player.sandbox.load("begun"), game(4, 7, "wsadwsad"));
}

#[test]
fn a_report_that_leaves_mistakes_out_says_so() {
    let player = Player::with_file(&careless(HABIT_SEED));
    let review = player.last_reply("review game", "");
    let listed = list(&review["mistakes"]).len();
    let total = count(&review["mistake_count"]);
    let remark = format!("That was {listed} of your {total} mistakes.");
    for format in ["text", "words"] {
        let args = format!("--save game --format {format}");
        let both = player.prose(&args, "review\nhelp\nreview all");
        let (main, all) = both.split_once("quit or exit").unwrap();
        assert_eq!(main.matches("You slid").count(), listed);
        assert!(
            main.contains(&format!("{remark} Type review all")),
            "{main}"
        );
        assert_eq!(all.matches("You slid").count(), total);
        assert!(!all.contains("That was"), "{all}");
    }
    let printed = player.prose("review game", "");
    assert!(
        printed.contains(&format!("{remark} Run this again with --all")),
        "{printed}"
    );
}

#[test]
fn game_over_offers_the_coach() {
    for format in ["text", "words"] {
        let input = format!("board {TRAP}\nleft");
        let out = Player::default().prose(&format!("--format {format}"), &input);
        let (_, offer) = out.split_once("Game over").unwrap();
        for command in ["review", "practise", "drill"] {
            assert!(offer.contains(command), "{offer}");
        }
    }
}

#[test]
fn practise_starts_before_the_worst_mistake_or_any_move_and_next_walks_the_mistakes() {
    let lost = careless(7);
    let player = Player::with_file(&lost);
    let mut bot = player.session("--save game");
    let review = ask(&mut bot, "review all");
    let mistakes = list(&review["review"]["mistakes"]);
    for spelling in ["practise", "practice", "PRACTISE"] {
        assert_eq!(ask(&mut bot, spelling)["board"], mistakes[0]["board"]);
    }
    for mistake in &mistakes[1..] {
        let reply = ask(&mut bot, "next");
        assert_eq!(reply["board"], mistake["board"]);
        assert_eq!(reply["from_move"], mistake["move"]);
    }
    assert_eq!(ask(&mut bot, "next")["error"]["code"], "no_mistake");

    let last = lost.history().len();
    for (spelling, number) in [("practise", 1), ("practice", 30), ("practise", last)] {
        let reply = ask(&mut bot, format!("{spelling} {number}"));
        assert_eq!(&board_of(&reply), lost.position_after(number - 1).board());
        assert_eq!(reply["mode"], "practice");
    }
    for number in [
        "0",
        &(last + 1).to_string(),
        "-1",
        "99999999999999999999999",
    ] {
        let reply = ask(&mut bot, format!("practise {number}"));
        assert_eq!(reply["error"]["code"], "bad_argument", "{number}");
    }
}

#[test]
fn a_game_with_nothing_to_practise_says_so_and_stays_in_play() {
    let input = "practise\npractise 1\nnext\ndrill habit\nback\nleft\npractise";
    let replies = Player::default().replies("--seed 7", input);
    for index in [1, 2, 3, 4, 7] {
        assert!(replies[index]["error"].is_object(), "{}", replies[index]);
    }
    assert!(replies.iter().all(|reply| reply.get("mode").is_none()));
    assert_eq!(replies[6]["moves"], 1);
}

#[test]
fn no_command_in_a_practice_or_a_drill_reaches_the_game_and_every_reply_has_the_mode() {
    let commands = "hint,analyse,show,score,row 1,column 9,record,help,review,peek left,auto,\
        auto 5,new,new 3,board 2 0 0/0 4 0/0 0 2,undo,redo,nonsense,practise x,\
        up,undo,redo,left,down,right,up,up,hint,analyse,undo,show";
    let commands = Vec::from_iter(commands.split(','));
    // The move that was undone must still be there to redo afterwards.
    let mut real = one_move_from(CORNER, Direction::Up);
    real.play(Direction::Down).unwrap();
    for (start, mode) in [("practise", "practice"), ("drill", "drill")] {
        let player = Player::with_file(&real);
        let mut bot = player.session("--save game");
        ask(&mut bot, "undo");
        let before = ask(&mut bot, "record");
        let file = fs::read(player.sandbox.path("game")).unwrap();

        for command in [&[start], &commands[..]].concat() {
            assert_eq!(ask(&mut bot, command)["mode"], mode, "{command}");
        }
        let back = ask(&mut bot, "back");
        assert_eq!((&back["board"], back.get("mode")), (&before["board"], None));
        assert_eq!(ask(&mut bot, "record"), before);
        assert_eq!(fs::read(player.sandbox.path("game")).unwrap(), file);
        assert_eq!(&board_of(&ask(&mut bot, "redo")), real.board());
    }
}

#[test]
fn hints_in_a_practice_and_quitting_from_it_leave_the_saved_game_as_it_was() {
    let player = Player::default();
    player.replies(
        "--seed 7 --save game",
        "wsad\npractise 2\nhint\nanalyse\nwsad\ndrill\nhint\nquit",
    );
    assert_eq!(player.sandbox.load("game"), game(4, 7, "wsad"));
}

#[test]
fn a_practice_gives_a_wrong_move_its_reason_and_is_failed_at_the_second() {
    let player = Player::with_file(&one_move_from(CORNER, Direction::Up));
    let replies = player.replies(
        "--save game",
        "practise\nup\nundo\nup\ndown\npractise again",
    );
    let first = &replies[2];
    assert_eq!(
        (&first["correct"], first.get("passed")),
        (&json!(false), None)
    );
    assert!(text(&first["why"]).contains("2048"), "{first}");
    assert!(
        first["risks"][text(&first["better"])].is_number(),
        "{first}"
    );
    assert_eq!(replies[4]["passed"], false);
    assert_eq!(replies[5]["error"]["code"], "wrong_mode");
    assert_eq!(replies[6]["board"], replies[1]["board"]);
    assert_eq!(replies[6]["mistakes"], 0);

    let player = Player::with_file(&one_move_from(TRAP, Direction::Left));
    let lost = player.last_reply("--save game", "practise\nleft");
    assert_eq!(
        (&lost["over"], &lost["passed"]),
        (&json!(true), &json!(false))
    );
}

#[test]
fn a_practice_is_passed_by_following_the_hints_and_not_by_arbitrary_keys() {
    let player = Player::with_file(&careless(HABIT_SEED));
    let mut bot = player.session("--save game");
    let goal = count(&ask(&mut bot, "practise")["goal"]);
    for moves in 1..=goal {
        let hint = ask(&mut bot, "hint");
        let reply = ask(&mut bot, hint["hint"].clone());
        assert_eq!(reply["correct"], true, "{reply}");
        assert_eq!(reply.get("passed"), (moves == goal).then_some(&json!(true)));
    }

    ask(&mut bot, "practise");
    let mut keys = ["up", "right", "down", "left"]
        .into_iter()
        .cycle()
        .take(4 * goal);
    let passed = keys.find_map(|key| ask(&mut bot, key).get("passed").cloned());
    assert_eq!(passed, Some(json!(false)));
}

#[test]
fn the_review_the_practice_and_the_drill_give_one_verdict() {
    let lost = careless(7);
    let player = Player::with_file(&lost);
    let mut bot = player.session("--save game");
    let review = ask(&mut bot, "review all");
    let mistakes = list(&review["review"]["mistakes"]);

    for (number, played) in (1..).zip(lost.history()) {
        ask(&mut bot, format!("practise {number}"));
        let answer = ask(&mut bot, played.name());
        let mistake = mistakes.iter().find(|it| it["move"] == number);
        assert_eq!(answer["correct"], mistake.is_none(), "move {number}");
        if let Some(mistake) = mistake {
            assert_eq!(answer["better"], mistake["better"]);
            assert_eq!(answer["why"], mistake["why"]);
            assert_eq!(answer["risks"][played.name()], mistake["played_risk"]);
            ask(&mut bot, format!("practise {number}"));
            assert_eq!(ask(&mut bot, mistake["better"].clone())["correct"], true);
        }
    }

    for (choice, is_correct) in [("played", false), ("better", true)] {
        let mut question = ask(&mut bot, "drill");
        while question.get("tally").is_none() {
            let mistake = mistakes
                .iter()
                .find(|it| turn_between(board_of(it), &question).is_some());
            let mistake = mistake.expect("each position is a mistake from the review");
            assert!(question["repeat"] == true || question["board"] != mistake["board"]);
            let turn = turn_between(board_of(mistake), &question).unwrap();
            let turned = |field: &str| turn.direction(direction_of(&mistake[field])).name();

            let answer = ask(&mut bot, turned(choice));
            assert_eq!(answer["correct"], is_correct, "{answer}");
            assert_eq!(answer["better"], turned("better"));
            assert_eq!(answer["risks"][turned("played")], mistake["played_risk"]);
            question = ask(&mut bot, "next");
        }
        let tally = &question["tally"];
        let counted = if is_correct { "correct" } else { "missed" };
        assert_eq!(tally[counted], tally["positions"]);
    }
}

#[test]
fn a_drill_counts_its_real_positions_and_brings_a_miss_back_once() {
    let player = Player::with_file(&one_move_from(TRAP, Direction::Left));
    let mut bot = player.session("--save game");
    assert_eq!(skim_drill(&mut bot, "drill").len(), 1);

    let mut question = ask(&mut bot, "drill");
    for is_repeat in [false, true] {
        assert_eq!(question["repeat"], is_repeat);
        let turn = turn_between(TRAP.parse().unwrap(), &question).unwrap();
        // A blocked move is no answer.
        let blocked = ask(&mut bot, turn.direction(Direction::Up).name());
        assert_eq!(
            (&blocked["moved"], blocked.get("correct")),
            (&json!(false), None)
        );

        let answer = ask(&mut bot, turn.direction(Direction::Left).name());
        assert_eq!(
            (&answer["correct"], answer.get("tally")),
            (&json!(false), None)
        );
        assert!(text(&answer["why"]).contains("new tile"), "{answer}");
        let second_try = ask(&mut bot, answer["better"].clone());
        assert_eq!(second_try["error"]["code"], "wrong_mode");
        question = ask(&mut bot, "next");
    }
    assert_eq!(
        question["tally"],
        json!({"positions": 1, "correct": 0, "missed": 1, "skipped": 0})
    );
    assert_eq!(question["mode"], "drill");
}

#[test]
fn a_drill_has_at_most_two_sudden_deaths() {
    let player = Player::default();
    let mut names = Vec::new();
    for top_right in [2, 4, 16, 32] {
        let board = TRAP.replacen("16", &top_right.to_string(), 1);
        let name = format!("trap{top_right}");
        player.write(&name, &one_move_from(&board, Direction::Left).record());
        names.push(name);
    }
    player.write("corner", &one_move_from(CORNER, Direction::Up).record());
    let names = names.join(" ") + " corner --level casual";

    let report = player.last_reply(&format!("review {names}"), "");
    let is_fatal = |game: &&Value| game["mistakes"][0]["cause"] == "fatal";
    assert_eq!(list(&report["games"]).iter().filter(is_fatal).count(), 4);
    let questions = skim_drill(&mut player.session(&format!("drill {names}")), "drill");
    let is_trap = |question: &&Value| board_of(question).top_tile() < 2048;
    assert_eq!(questions.iter().filter(is_trap).count(), 2);
    assert_eq!(questions.len(), 3);
}

#[test]
fn before_any_game_the_drill_teaches_each_rule_once_with_one_right_answer() {
    let player = Player::default();
    let mut bot = player.session("--seed 7");
    let questions = skim_drill(&mut bot, "drill");
    let rules = Vec::from_iter(questions.iter().map(|it| text(&it["rule"]["cause"])));
    assert_eq!(rules, ["corner", "order", "merge", "space", "fatal"]);

    let mut right_answers = [0; 5];
    for direction in Direction::ALL {
        let mut question = ask(&mut bot, "drill");
        while question.get("tally").is_none() {
            if question["repeat"] == false && ask(&mut bot, direction.name())["correct"] == true {
                right_answers[count(&question["position"]) - 1] += 1;
            }
            question = ask(&mut bot, "next");
        }
    }
    assert_eq!(right_answers, [1; 5]);
    assert_eq!(
        player.last_reply("drill", "")["board"],
        questions[0]["board"]
    );
}

#[test]
fn each_time_that_the_habit_counts_is_an_example_that_is_wrong_in_practice_and_drilled() {
    let player = Player::with_file(&careless(2));
    let mut bot = player.session("--save game");
    let review = ask(&mut bot, "review");
    let habit = &review["review"]["habit"];
    let examples = list(&habit["examples"]);
    assert!(
        examples.len() > 2 && habit["times"] == examples.len(),
        "{habit}"
    );

    let questions = skim_drill(&mut bot, "drill habit");
    assert_eq!(questions.len(), examples.len());
    for example in examples {
        let start = ask(&mut bot, format!("practise {}", example["move"]));
        assert_eq!(start["board"], example["board"]);
        let answer = ask(&mut bot, example["played"].clone());
        assert_eq!(answer["correct"], false);
        assert_eq!(answer["better"], example["better"]);
        assert_eq!(answer["why"], example["why"]);
        assert!(
            questions
                .iter()
                .any(|it| turn_between(board_of(example), it).is_some())
        );
    }
}

#[test]
fn in_words_a_reason_gives_rows_and_columns_on_a_board_that_has_been_read_out() {
    let player = Player::with_file(&one_move_from(CORNER, Direction::Up));
    let board = "Row 4: 2048, 256, 64, 4.";
    for input in ["review", "practise\nup"] {
        let out = player.prose("--save game --format words", input);
        let (_, after_board) = out.split_once(board).expect(&out);
        assert!(after_board.contains("2048 now at row 4, column 1"), "{out}");
    }

    let question = player.last_reply("--save game", "drill");
    let turn = turn_between(CORNER.parse().unwrap(), &question).unwrap();
    let input = format!("drill\n{}", turn.direction(Direction::Up));
    let out = player.prose("--save game --format words", &input);
    let turned = board_of(&question);
    let (row, col) = turned
        .cells()
        .find(|&(row, col)| turned.tile(row, col) == 2048)
        .unwrap();
    let (_, drill) = out.split_once("Position 1 of 1.").unwrap();
    let (_, after_board) = drill.split_once("Row 4: ").unwrap();
    let place = format!("2048 now at row {}, column {}", row + 1, col + 1);
    assert!(after_board.contains(&place), "{out}");
}

#[test]
fn in_words_the_coach_uses_no_labels_and_no_drawings() {
    let player = Player::with_file(&careless(HABIT_SEED));
    let input = "review all\npractise\nhint\nanalyse\nwsad\nnext\ndrill\nwsad\nnext\nback";
    let out = player.run("--save game --format words", input).out;
    for label in [
        "Cause", "fatal", "(merge)", "(order)", "(corner)", "(space)", "(other)",
    ] {
        assert!(!out.contains(label), "{label}: {out}");
    }
    assert!(
        out.is_ascii() && !out.contains(['|', '+', '*', '_', '#', '\x1b']),
        "{out}"
    );
    assert!(!out.contains("\n\n"), "{out}");
}

#[test]
fn several_games_get_one_report_and_an_unreadable_file_is_named() {
    let player = Player::with_file(&careless(HABIT_SEED));
    player.write("web.vrs", &verse_replay(&careless(2)));
    player.write("notes.txt", "not a game");
    let run = player.run("review game notes.txt web.vrs missing --format=json", "");
    assert!(
        run.err.contains("notes.txt") && run.err.contains("missing"),
        "{run:?}"
    );
    let report = &run.json()[0];
    let games = list(&report["games"]);
    assert_eq!(
        Vec::from_iter(games.iter().map(|it| &it["name"])),
        ["game", "web.vrs"]
    );
    assert!(games.iter().all(|game| game["level"] == report["level"]));
    let accuracies = Vec::from_iter(games.iter().map(|it| it["accuracy"].as_f64().unwrap()));
    let accuracy = report["accuracy"].as_f64().unwrap();
    assert!(
        accuracies[0] < accuracy && accuracy < accuracies[1],
        "{accuracy}"
    );

    let examples = list(&report["habit"]["examples"]);
    assert_eq!(report["habit"]["times"], examples.len());
    let played = [careless(HABIT_SEED), careless(2)];
    for example in examples {
        let game = &played[count(&example["game"])];
        let index = count(&example["move"]) - 1;
        assert_eq!(&board_of(example), game.position_after(index).board());
        assert_eq!(example["played"], game.history()[index].name());
    }

    for subcommand in ["review", "drill"] {
        let run = player.run(&format!("{subcommand} notes.txt missing"), "");
        run.assert_refused(1, "notes.txt");
        run.assert_refused(1, "missing");
    }
}

#[test]
fn the_subcommand_drill_asks_about_the_named_games() {
    let player = Player::with_file(&one_move_from(CORNER, Direction::Up));
    player.write("web.vrs", &verse_replay(&careless(7)));
    let report = player.last_reply("review game web.vrs --all", "");
    let run = player.run(
        "drill game missing web.vrs --format=json",
        &"next\n".repeat(10),
    );
    assert!(run.err.contains("missing"), "{run:?}");
    let replies = run.json();
    assert!(replies.iter().all(|reply| reply["mode"] == "drill"));

    let questions = &replies[..count(&replies[0]["positions"])];
    let mut from_each = Vec::new();
    for game in list(&report["games"]) {
        let mistakes = list(&game["mistakes"]);
        let is_its = |it: &&Value| {
            mistakes
                .iter()
                .any(|mistake| turn_between(board_of(mistake), it).is_some())
        };
        from_each.push(questions.iter().filter(is_its).count());
    }
    assert_eq!(from_each, [1, questions.len() - 1]);
    assert!(questions.len() > 1);
}

#[test]
fn review_recent_covers_the_last_ten_games() {
    let player = Player::default();
    player
        .run("review recent", "")
        .assert_refused(1, "no recent game");
    let mut scores = Vec::new();
    for seed in 1..=11 {
        let begun = game(4, seed, &"asds".repeat(20));
        let file = player.sandbox.store(&seed.to_string(), &begun);
        let played_at = SystemTime::now() - Duration::from_secs(1000 * seed);
        let file = fs::File::options().write(true).open(file).unwrap();
        file.set_modified(played_at).unwrap();
        scores.push(begun.position().score());
    }
    let report = player.last_reply("review recent --level solver", "");
    let reported = Vec::from_iter(list(&report["games"]).iter().map(|it| it["score"].clone()));
    assert_eq!(reported, scores[..10]);
}

#[test]
fn stored_games_are_all_judged_at_the_level_of_the_recent_ones() {
    // The solver's moves are typed in, so that they count as the player's.
    let solver = Player::default();
    solver.replies("--seed 1 --save game", "auto 80");
    let mut skilful = Game::new(4, 1).unwrap();
    for &direction in solver.sandbox.load("game").history() {
        skilful.play(direction);
    }
    let games = [skilful, careless(7), careless(3)];
    let level_alone = |game| Player::with_file(game).last_reply("review game", "")["level"].take();
    assert_ne!(level_alone(&games[0]), level_alone(&games[1]));

    let player = Player::default();
    for (index, game) in games.iter().enumerate() {
        player.sandbox.store(&index.to_string(), game);
    }
    let level = player.last_reply("review recent", "")["level"].take();
    for number in 1..=games.len() {
        assert_eq!(
            player.last_reply(&format!("review {number}"), "")["level"],
            level
        );
    }
}

#[test]
fn autoplay_counts_neither_for_nor_against_the_player() {
    let own = game(4, 2, &"wsad".repeat(20));
    let player = Player::with_file(&own);
    let before = player.last_reply("review game --all", "");
    let after = player.last_reply("--save game", "auto 1500\nreview all")["review"].take();
    assert!(
        count(&after["moves"]) > 500 && count(&before["mistake_count"]) > 0,
        "{after}"
    );
    for field in [
        "own_moves",
        "accuracy",
        "level",
        "mistakes",
        "habit",
        "matched",
    ] {
        assert_eq!(after[field], before[field], "{field}");
    }
    assert_eq!(player.last_reply("review game --all", ""), after);
    assert!(
        player
            .prose("review game", "")
            .contains("that autoplay made")
    );

    let out = Player::default().prose("--seed 1", "auto 20\nreview");
    assert!(
        out.contains("nothing of yours to review") && !out.contains("Accuracy"),
        "{out}"
    );
}

#[test]
fn an_early_hint_does_not_cost_the_review_of_the_rest() {
    let rest = "wsad".repeat(40);
    let [plain, hinted] = ["", "hint"].map(|hint| {
        let input = format!("wsad\n{hint}\n{rest}\nreview all");
        Player::default().last_reply("--seed 7", &input)["review"].take()
    });
    assert!(count(&plain["mistake_count"]) > 0 && plain["own_moves"] == plain["moves"]);
    assert_eq!(hinted, plain);
}

#[test]
fn a_hint_gives_its_reason_in_every_format() {
    let player = Player::default();
    let input = "board 0 0 0 0/0 0 0 0/8 4 2 0/64 64 16 4\nhint";
    let hint = player.last_reply("--no-save", input);
    assert_eq!(
        hint["why"],
        format!("Sliding {} merges the two 64s.", text(&hint["hint"]))
    );
    // A person is given the coach's advice, which here differs from the solver's move.
    let out = player.prose("--no-save", input);
    assert!(
        out.contains("Sliding left merges the two 64s. Any move is safe"),
        "{out}"
    );
    assert!(!out.contains("0%"), "{out}");
    let out = player.prose("--no-save --format words", input);
    assert!(out.contains("row 4, column 1 and row 4, column 2"), "{out}");

    let out = player.prose("--no-save", &format!("board {TRAP}\nhint"));
    assert!(
        out.contains("Hint: down. Sliding down ") && !out.contains("Any move"),
        "{out}"
    );
}
