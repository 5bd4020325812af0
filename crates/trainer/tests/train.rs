//! A very short run of the real trainer.

use std::process::Command;

#[test]
fn it_learns_and_goes_on_from_its_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let train = |args: &str| {
        let mut trainer = Command::new(env!("CARGO_BIN_EXE_twenty48-trainer"));
        trainer.current_dir(&folder).args(["--games=40", "--out=weights"]).args(args.split(' '));
        let output = trainer.output().unwrap();
        assert!(output.status.success(), "{output:?}");
        let log = String::from_utf8(output.stdout).unwrap();
        let score: u64 = log.rsplit(' ').nth(3).unwrap().parse().unwrap();
        (log, score)
    };
    let (_, untrained) = train("--millions=0 --checkpoint=runs/first");
    let (_, trained) = train("--millions=1 --checkpoint=runs/first");
    assert!(trained > 2 * untrained, "{untrained} and then {trained}");

    let (log, resumed) = train("--millions=1 --checkpoint=runs/first");
    assert!(log.starts_with("starting at 1 of 1 million") && resumed == trained, "{log}");
    assert_eq!(train("--millions=0 --checkpoint=runs/second --from=weights").1, trained);
}
