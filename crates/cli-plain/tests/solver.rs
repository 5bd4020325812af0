//! `simulate` and `review`, through the real binary.

use serde_json::Value;
use twenty48_testkit::{Run, Sandbox};

const PLAIN: &str = env!("CARGO_BIN_EXE_twenty48-plain");

fn json(sandbox: &Sandbox, args: &str, input: &str) -> Value {
    let args: Vec<&str> = args.split(' ').chain(["--format=json", "--effort=quick"]).collect();
    let run = Run::of(sandbox.command(PLAIN, &args), input);
    assert_eq!(run.err, "");
    run.json().pop().unwrap()
}

#[test]
fn simulate_plays_the_games_that_auto_plays_for_any_number_of_jobs() {
    let sandbox = Sandbox::default();
    let [one, three] = [1, 3].map(|jobs| {
        let mut results =
            json(&sandbox, &format!("simulate --games 3 --seed 5 --size 3 --jobs {jobs}"), "");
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
    assert_eq!(one["moves"], ends.iter().map(|end| end["moves"].as_u64().unwrap()).sum::<u64>());
    for ((seed, end), result) in (5..).zip(&ends).zip(one["results"].as_array().unwrap()) {
        assert_eq!(result["seed"], format!("{seed}"));
        assert_eq!((&result["score"], &result["moves"]), (&end["score"], &end["moves"]));
    }
    let wins = ends.iter().filter(|end| end["won"] == true).count();
    assert_eq!(one["reached"]["256"], wins as f64 / 3.0);
}

#[test]
fn simulate_stops_a_game_that_would_never_end_and_says_which() {
    let results = json(&Sandbox::default(), "simulate --games 1 --size 6", "");
    let game = &results["results"][0];
    assert_eq!((&game["moves"], &game["stopped"]), (&10_000.into(), &true.into()));
}

#[test]
fn review_names_the_blunder_and_the_better_move() {
    let sandbox = Sandbox::default();
    json(&sandbox, "--save game", "board 2 8 8 2/16 128 8 16/8 2 64 4/2 4 8 2\nleft");
    let review = json(&sandbox, "review game", "");
    let mistake = &review["mistakes"][0];
    assert_eq!((&review["moves"], &review["matched"]), (&1.into(), &0.into()));
    assert_eq!((&mistake["move"], &mistake["played"]), (&1.into(), &"left".into()));
    assert!(
        mistake["played_risk"].as_f64().unwrap() > mistake["better_risk"].as_f64().unwrap() + 0.5
    );

    assert!(mistake["why"].as_str().unwrap().contains("ends the game"), "{mistake}");

    let text = Run::of(sandbox.command(PLAIN, &["review", "game"]), "").out;
    assert!(text.contains("Move 1: you played left; ") && text.contains("   128 "), "{text}");
}
