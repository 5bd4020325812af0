//! Checks `simulate` and `review`, through the real binary.

use serde_json::Value;
use twenty48_testkit::{Run, Sandbox, careless_keys};

use crate::{command, run};

/// Returns the last reply in JSON, at the quickest effort.
fn last(sandbox: &Sandbox, args: &str, input: &str) -> Value {
    let args = format!("{args} --format=json --effort=quick");
    let run = run(sandbox, &args, input);
    assert_eq!(run.err, "");
    run.json().pop().unwrap()
}

#[test]
fn simulate_plays_the_games_that_auto_plays_for_any_number_of_jobs() {
    let sandbox = Sandbox::default();
    let [one, three] = [1, 3].map(|jobs| {
        let mut results = last(
            &sandbox,
            &format!("simulate --games 3 --seed 5 --size 3 --jobs {jobs}"),
            "",
        );
        assert!(results["moves_per_second"].take().as_f64().unwrap() > 0.0);
        results
    });
    assert_eq!(one, three);

    let ends =
        [5, 6, 7].map(|seed| last(&sandbox, &format!("--size 3 --seed {seed}"), "auto 100000"));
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
    let results = last(&Sandbox::default(), "simulate --games 1 --size 6", "");
    let game = &results["results"][0];
    assert_eq!(
        (&game["moves"], &game["stopped"]),
        (&10_000.into(), &true.into())
    );
}

#[test]
fn review_names_the_blunder_and_the_better_move() {
    let sandbox = Sandbox::default();
    last(
        &sandbox,
        "--save game",
        "board 2 8 8 2/16 128 8 16/8 2 64 4/2 4 8 2\nleft",
    );
    let review = last(&sandbox, "review game --level solver", "");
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

    let text = run(&sandbox, "review game", "").out;
    assert!(
        text.contains("Move 1. You slid left, ") && text.contains("   128 "),
        "{text}"
    );
}

#[test]
fn a_levels_simulated_player_repeats_its_game_and_leaves_the_tiles_alone() {
    let sandbox = Sandbox::default();
    let simulated = last(&sandbox, "simulate --games 1 --seed 5 --level casual", "");
    let end = last(
        &sandbox,
        "--seed 5 --level CASUAL --save game",
        "auto 70\nhint\nauto 100000",
    );
    assert_eq!(
        (&simulated["level"], &simulated["best_score"]),
        (&"casual".into(), &end["score"])
    );

    let game = sandbox.load("game");
    let moves = Vec::from_iter(game.history().iter().map(|way| way.name())).join(" ");
    assert_eq!(last(&sandbox, "--seed 5", &moves)["board"], end["board"]);
}

#[test]
fn every_format_of_the_review_has_the_level_the_mistakes_and_the_habit() {
    let sandbox = Sandbox::default();
    last(&sandbox, "--seed 2 --save game", &careless_keys());
    let review = last(&sandbox, "review game", "");
    let (habit, mistake) = (&review["habit"], &review["mistakes"][0]);
    assert!(
        review["level"] == "beginner" && habit["times"].as_u64() > Some(1),
        "{review}"
    );
    for format in ["text", "words"] {
        let args = format!("review game --effort=quick --format={format}");
        let out = run(&sandbox, &args, "").out;
        let text = Vec::from_iter(out.split_whitespace()).join(" ");
        let better = format!("but {} was better.", mistake["better"].as_str().unwrap());
        for part in [&"a beginner".into(), &habit["advice"], &better.into()] {
            assert!(text.contains(part.as_str().unwrap()), "{part}: {text}");
        }
    }

    let board = format!("board {}\nanalyse", mistake["board"]);
    let analysis = last(&sandbox, "--level beginner", &board);
    let risk = &analysis["risks"][mistake["played"].as_str().unwrap()];
    assert_eq!(
        (&analysis["level"], risk),
        (&review["level"], &mistake["played_risk"])
    );
    assert_eq!(last(&sandbox, "--seed 1", &board)["level"], "solver");

    let deep = run(&sandbox, "review game --format=json", "").json();
    assert_eq!(deep[0]["accuracy"], review["accuracy"]);
}

#[test]
fn the_level_comes_from_the_environment_and_yields_where_only_the_solver_is_offered() {
    let sandbox = Sandbox::default();
    for (value, level) in [("good", "good"), ("", "solver")] {
        let mut command = command(&sandbox, "--format=json");
        command.env("TWENTY48_LEVEL", value);
        assert_eq!(Run::of(command, "analyse").json()[1]["level"], level);
    }
    run(&sandbox, "--level=best", "").assert_refused(2, "casual, good, solver");

    last(&sandbox, "--size 3 --seed 1 --save small", "wasd");
    let text = run(&sandbox, "review small --level=casual", "").out;
    assert!(
        text.contains("the chance that the solver would lose")
            && text.contains("the coach knows the risks only for the solver"),
        "{text}"
    );
}
