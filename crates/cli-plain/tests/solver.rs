//! Checks `simulate` and `review`, through the real binary.

use serde_json::Value;
use twenty48_testkit::{Run, Sandbox};

const PLAIN: &str = env!("CARGO_BIN_EXE_twenty48-plain");

fn json(sandbox: &Sandbox, args: &str, input: &str) -> Value {
    let args: Vec<&str> = args
        .split(' ')
        .chain(["--format=json", "--effort=quick"])
        .collect();
    let run = Run::of(sandbox.command(PLAIN, &args), input);
    assert_eq!(run.err, "");
    run.json().pop().unwrap()
}

#[test]
fn simulate_plays_the_games_that_auto_plays_for_any_number_of_jobs() {
    let sandbox = Sandbox::default();
    let [one, three] = [1, 3].map(|jobs| {
        let mut results = json(
            &sandbox,
            &format!("simulate --games 3 --seed 5 --size 3 --jobs {jobs}"),
            "",
        );
        assert!(results["moves_per_second"].take().as_f64().unwrap() > 0.0);
        results
    });
    assert_eq!(one, three);

    let ends =
        [5, 6, 7].map(|seed| json(&sandbox, &format!("--size 3 --seed {seed}"), "auto 100000"));
    let mut scores = ends.each_ref().map(|end| end["score"].as_f64().unwrap());
    scores.sort_by(f64::total_cmp);
    assert_eq!(one["median_score"], scores[1]);
    assert!((one["mean_score"].as_f64().unwrap() - scores.iter().sum::<f64>() / 3.0).abs() < 1e-6);
    assert_eq!(
        one["moves"],
        ends.iter()
            .map(|end| end["moves"].as_u64().unwrap())
            .sum::<u64>()
    );
    for ((seed, end), result) in (5..).zip(&ends).zip(one["results"].as_array().unwrap()) {
        assert_eq!(result["seed"], format!("{seed}"));
        assert_eq!(
            (&result["score"], &result["moves"]),
            (&end["score"], &end["moves"])
        );
    }
    let wins = ends.iter().filter(|end| end["won"] == true).count();
    assert_eq!(one["reached"]["256"], wins as f64 / 3.0);
}

#[test]
fn simulate_stops_a_game_that_would_never_end_and_says_which() {
    let results = json(&Sandbox::default(), "simulate --games 1 --size 6", "");
    let game = &results["results"][0];
    assert_eq!(
        (&game["moves"], &game["stopped"]),
        (&10_000.into(), &true.into())
    );
}

#[test]
fn review_names_the_blunder_and_the_better_move() {
    let sandbox = Sandbox::default();
    json(
        &sandbox,
        "--save game",
        "board 2 8 8 2/16 128 8 16/8 2 64 4/2 4 8 2\nleft",
    );
    let review = json(&sandbox, "review game --level solver", "");
    let mistake = &review["mistakes"][0];
    assert_eq!(
        (&review["moves"], &review["matched"]),
        (&1.into(), &0.into())
    );
    assert_eq!(
        (&mistake["move"], &mistake["played"]),
        (&1.into(), &"left".into())
    );
    assert!(
        mistake["played_risk"].as_f64().unwrap() > mistake["better_risk"].as_f64().unwrap() + 0.5
    );

    assert!(
        mistake["why"].as_str().unwrap().contains("ends the game"),
        "{mistake}"
    );

    let text = Run::of(sandbox.command(PLAIN, &["review", "game"]), "").out;
    assert!(
        text.contains("Move 1. You slid left, ") && text.contains("   128 "),
        "{text}"
    );
}

#[test]
fn a_levels_simulated_player_repeats_its_game_and_leaves_the_tiles_alone() {
    let sandbox = Sandbox::default();
    let simulated = json(&sandbox, "simulate --games 1 --seed 5 --level casual", "");
    let end = json(
        &sandbox,
        "--seed 5 --level CASUAL --save game",
        "auto 70\nhint\nauto 100000",
    );
    assert_eq!(
        (&simulated["level"], &simulated["best_score"]),
        (&"casual".into(), &end["score"])
    );

    let moves: Vec<&str> = sandbox
        .load("game")
        .history()
        .iter()
        .map(|way| way.name())
        .collect();
    assert_eq!(
        json(&sandbox, "--seed 5", &moves.join(" "))["board"],
        end["board"]
    );
}

#[test]
fn every_format_of_the_review_has_the_level_the_mistakes_and_the_habit() {
    let sandbox = Sandbox::default();
    json(
        &sandbox,
        "--seed 2 --save game",
        &twenty48_testkit::careless_keys(),
    );
    let review = json(&sandbox, "review game", "");
    let (habit, mistake) = (&review["habit"], &review["mistakes"][0]);
    assert!(
        review["level"] == "beginner" && habit["times"].as_u64() > Some(1),
        "{review}"
    );
    for format in ["text", "words"] {
        let args = ["review", "game", "--effort=quick", "--format", format];
        let out = Run::of(sandbox.command(PLAIN, &args), "").out;
        let text = Vec::from_iter(out.split_whitespace()).join(" ");
        let better = format!("but {} was better.", mistake["better"].as_str().unwrap());
        for part in [&"a beginner".into(), &habit["advice"], &better.into()] {
            assert!(text.contains(part.as_str().unwrap()), "{part}: {text}");
        }
    }

    let board = format!("board {}\nanalyse", mistake["board"]);
    let analysis = json(&sandbox, "--level casual", &board);
    let risk = &analysis["risks"][mistake["played"].as_str().unwrap()];
    assert_eq!(
        (&analysis["level"], risk),
        (&review["level"], &mistake["played_risk"])
    );
    assert_eq!(json(&sandbox, "--seed 1", &board)["level"], "solver");

    let deep = Run::of(
        sandbox.command(PLAIN, &["review", "game", "--format=json"]),
        "",
    )
    .json();
    assert_eq!(deep[0]["accuracy"], review["accuracy"]);
}

#[test]
fn the_level_comes_from_the_environment_and_yields_where_only_the_solver_is_offered() {
    let sandbox = Sandbox::default();
    for (value, level) in [("good", "good"), ("", "solver")] {
        let mut command = sandbox.command(PLAIN, &["--format=json"]);
        command.env("TWENTY48_LEVEL", value);
        assert_eq!(Run::of(command, "analyse").json()[1]["level"], level);
    }
    Run::of(sandbox.command(PLAIN, &["--level=best"]), "")
        .assert_refused(2, "casual, good, solver");

    json(&sandbox, "--size 3 --seed 1 --save small", "wasd");
    let text = Run::of(
        sandbox.command(PLAIN, &["review", "small", "--level=casual"]),
        "",
    )
    .out;
    assert!(
        text.contains("the chance that the solver would lose")
            && text.contains("the coach has no risks for people"),
        "{text}"
    );
}
