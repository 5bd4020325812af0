//! Checks that `Bitboard` and `Rollout` play the same game as `Board` and `Position`.

mod common;

use proptest::prelude::*;
use twenty48_core::{Bitboard, Board, Direction, Position, Rollout};

#[test]
fn every_row_slides_as_on_a_board() {
    for row in 0..=u16::MAX {
        for bits in [
            Bitboard::from_bits(row.into()),
            Bitboard::from_bits(u64::from(row) << 32).transpose(),
        ] {
            let board = Board::from(bits);
            for direction in Direction::ALL {
                let ((after, gained), slide) = (bits.slide(direction), board.slide(direction));
                if slide.board.top_tile() <= 32768 {
                    assert_eq!((Board::from(after), gained), (slide.board, slide.gained));
                }
            }
        }
    }
}

#[test]
fn what_four_bits_cannot_hold_is_refused_or_left_unmerged() {
    let bitboard =
        |row: &str| Bitboard::new(&format!("{row}/0 0 0 0/0 0 0 0/0 0 0 0").parse().unwrap());
    assert_eq!(bitboard("65536 0 0 0"), None);
    assert_eq!(Bitboard::new(&Board::empty(5).unwrap()), None);
    let slid = bitboard("0 32768 0 32768").unwrap().slide(Direction::Left);
    assert_eq!(slid, (bitboard("32768 32768 0 0").unwrap(), 0));
}

proptest! {
    #![proptest_config(common::seeded())]

    #[test]
    fn a_rollout_is_the_game_of_a_reseeded_position(seed: u64, other: u64, actions in common::actions()) {
        let mut position = Position::new(4, seed)?.reseeded(other);
        let mut rollout = Rollout::new(Bitboard::new(position.board()).unwrap(), other);
        for direction in actions.into_iter().map(|action| Direction::ALL[action % 4]) {
            let turn = position.play(direction);
            prop_assert_eq!(rollout.play(direction), turn.map(|turn| turn.gained));
            prop_assert_eq!(&Board::from(rollout.board()), position.board());
            prop_assert_eq!(rollout.board().is_over(), position.board().is_over());
            for turn in turn.iter() {
                prop_assert_eq!(turn.merges().iter().map(|merge| merge.value).sum::<u64>(), turn.gained);
                for merge in turn.merges() {
                    prop_assert_eq!(position.board().tile(merge.to.0, merge.to.1), merge.value);
                }
            }
        }
        prop_assert_eq!(rollout.score(), position.score());
    }

    #[test]
    fn undo_goes_back_exactly_and_help_never_changes_the_own_result(mut game in common::games()) {
        let own = game.unassisted().clone();
        for moves in (0..game.history().len()).rev() {
            let earlier = game.position_after(moves);
            game.undo();
            prop_assert_eq!((game.position(), game.unassisted()), (&earlier, &own));
        }
    }
}
