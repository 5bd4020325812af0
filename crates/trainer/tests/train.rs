//! Very short runs of the real trainer.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use twenty48_core::Bitboard;
use twenty48_solver::training::{UNITS_PER_LOG_ODDS, simulated, unpack};

fn trainer(folder: &Path, args: &str) -> Output {
    let mut trainer = Command::new(env!("CARGO_BIN_EXE_twenty48-trainer"));
    trainer
        .current_dir(folder)
        .args(["--games=40", "--checkpoint=runs/kept"])
        .args(args.split(' '));
    trainer.output().unwrap()
}

/// Reads the score from the last line, which is "it scores N with no search".
fn score(output: Output) -> u64 {
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout)
        .unwrap()
        .rsplit(' ')
        .nth(3)
        .unwrap()
        .parse()
        .unwrap()
}

#[test]
fn it_learns_and_goes_on_from_its_checkpoint_or_from_weights() {
    let folder = tempfile::tempdir().unwrap();
    let train = |args: &str| trainer(folder.path(), args);
    let untrained = score(train("--millions=0 --out=weights"));

    // The trainer cannot write over a folder, so this run ends as if it had been cut off.
    assert!(!train("--millions=1 --out=runs").status.success());
    let refused = train("--millions=0 --out=other --from=weights");
    assert!(
        String::from_utf8_lossy(&refused.stderr).contains("holds a run already"),
        "{refused:?}"
    );

    let resumed = train("--millions=1 --out=weights");
    assert!(
        resumed.stdout.starts_with(b"starting at 1 of 1 million"),
        "{resumed:?}"
    );
    let trained = score(resumed);
    assert!(trained > 2 * untrained, "{untrained} and then {trained}");
    assert!(score(train("--millions=0 --out=other --from=weights")) > 2 * untrained);
}

/// Returns the log-odds of the long-term risk that one network's `weights` give an afterstate.
fn log_odds(weights: &[i16], afterstate: &str) -> f64 {
    let board = Bitboard::new(&afterstate.parse().unwrap()).unwrap();
    let mut sum = 0.0;
    simulated::for_each(board, |index| sum += f64::from(weights[index]));
    sum / f64::from(UNITS_PER_LOG_ODDS)
}

#[test]
fn the_networks_of_the_levels_learn_which_boards_and_players_are_at_risk() {
    let folder = tempfile::tempdir().unwrap();
    let output = trainer(folder.path(), "levels --millions=1 --out=networks");
    assert!(output.status.success(), "{output:?}");
    let shipped = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../solver/src/engine/simulated/weights.bin"
    );

    for file in [&folder.path().join("networks"), Path::new(shipped)] {
        let weights = unpack(&fs::read(file).unwrap()).unwrap();
        assert_eq!(weights.len(), simulated::STYLES.len() * simulated::WEIGHTS);
        let mut risks_when_tidy = Vec::new();
        for network in weights.chunks(simulated::WEIGHTS) {
            let tidy = log_odds(network, "128 64 16 4/8 4 2 0/2 0 0 0/0 0 0 0");
            let jammed = log_odds(network, "2 32 4 16/16 128 64 8/4 32 16 32/2 8 64 0");
            assert!(jammed > tidy + 1.0, "{file:?}: {jammed} and {tidy}");
            risks_when_tidy.push(tidy);
        }
        // The solver expects the networks of these three styles in these places.
        let [good, casual, beginner] = [4, 0, 7].map(|index| risks_when_tidy[index]);
        assert!(
            good < casual && casual < beginner,
            "{file:?}: {risks_when_tidy:?}"
        );
    }
}
