use proptest::{prelude::*, test_runner::RngSeed};
use twenty48_core::{Direction, Game};

pub(crate) fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(2048),
        failure_persistence: None,
        ..Default::default()
    }
}

/// 0 to 3 are moves, then undo, redo and a hint.
pub(crate) fn act(game: &mut Game, action: usize) {
    match action {
        0..4 => _ = game.play(Direction::ALL[action]),
        4 => _ = game.undo(),
        5 => _ = game.redo(),
        _ => game.mark_assisted(),
    }
}

pub(crate) fn actions() -> impl Strategy<Value = Vec<usize>> {
    prop::collection::vec(prop_oneof![3 => 0..4usize, 2 => 0..7usize], 0..400)
}

pub(crate) fn games() -> impl Strategy<Value = Game> {
    (3..=8usize, any::<u64>(), any::<bool>(), actions()).prop_map(|(size, seed, set, actions)| {
        let mut game = Game::new(size, seed).unwrap();
        if set {
            game = Game::from_board(game.board().with_rank(1, 2, 30), seed).unwrap();
        }
        actions
            .into_iter()
            .for_each(|action| act(&mut game, action));
        game
    })
}
