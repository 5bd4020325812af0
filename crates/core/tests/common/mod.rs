use proptest::{prelude::*, test_runner::RngSeed};
use twenty48_core::{Direction, Game};

pub(crate) fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(2048),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Performs `action` in `game`: 0 to 3 are moves, 4 is undo, 5 is redo, 6 is a hint, and 7 to 10
/// are moves by autoplay.
pub(crate) fn act(game: &mut Game, action: usize) {
    match action {
        0..4 => _ = game.play(Direction::ALL[action]),
        4 => _ = game.undo(),
        5 => _ = game.redo(),
        6 => game.mark_assisted(),
        _ => _ = game.autoplay(Direction::ALL[action - 7]),
    }
}

pub(crate) fn actions() -> impl Strategy<Value = Vec<usize>> {
    prop::collection::vec(prop_oneof![3 => 0..4usize, 2 => 0..7usize], 0..400)
}

/// Generates lists as [`actions`] does, but half of the lists have moves by autoplay too.
pub(crate) fn actions_with_autoplay() -> impl Strategy<Value = Vec<usize>> {
    prop_oneof![actions(), prop::collection::vec(0..11usize, 0..400)]
}

pub(crate) fn games() -> impl Strategy<Value = Game> {
    let parts = (
        3..=8usize,
        any::<u64>(),
        any::<bool>(),
        actions_with_autoplay(),
    );
    parts.prop_map(|(size, seed, has_set_board, actions)| {
        let mut game = Game::new(size, seed).unwrap();
        if has_set_board {
            game = Game::from_board(game.board().with_rank(1, 2, 30), seed).unwrap();
        }
        for action in actions {
            act(&mut game, action);
        }
        game
    })
}
