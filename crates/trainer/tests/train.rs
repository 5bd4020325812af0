//! Very short runs of the real trainer.

use std::path::Path;
use std::process::{Command, Output};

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
