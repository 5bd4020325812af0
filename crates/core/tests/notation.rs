//! A pasted board is read as that board, or refused with its cause.

mod common;

use proptest::prelude::*;
use twenty48_core::{Board, BoardError, Direction};

const BOARD: &str = "2 4 0 0/0 8 0 0/0 0 16 0/0 0 0 2";

#[test]
fn boards_from_code_spreadsheets_and_screens() {
    for text in [
        "[[2,4,0,0],[0,8,0,0],[0,0,16,0],[0,0,0,2]]",
        r#"{"board":[[2,4,0,0],[0,8,0,0],[0,0,16,0],[0,0,0,2]],"score":8,"legal":["up"]}"#,
        "[2,4,0,0,0,8,0,0,0,0,16,0,0,0,0,2]",
        "[2, 4, 0, 0, 0, 8, 0, 0, 0, 0,\n 16, 0, 0, 0, 0, 2,]",
        "2 4 0 0 0 8 0 0 0 0 16 0 0 0 0 2",
        "2,4,0,0,0,8,0,0,0,0,16,0,0,0,0,2,",
        "[[ 2  4  0  0]\n [ 0  8  0  0]\n [ 0  0 16  0]\n [ 0  0  0  2]]",
        "array([[ 2.,  4., 0., 0.],\n [0., 8., 0., 0.],\n [0., 0., 16., 0.],\n [0., 0., 0., 2.]], dtype=float32)",
        "{{2,4,0,0},{0,8,0,0},{0,0,16,0},{0,0,0,2}};",
        "((2, 4, None, None), (None, 8, None, None), (None, None, 16, None), (None, None, None, 2))",
        "[2 4 0 0; 0 8 0 0; 0 0 16 0; 0 0 0 2]",
        "2 4 __ __\n__ 8 __ __\n__ __ 16 __\n__ __ __ 2",
        "2\t4\t\t\r\n\t8\t\t\r\n\t\t16\t\r\n\t\t\t2\r\n",
        "\u{feff}2,4,,\n,8,,\n,,16,\n,,,2\n",
        "2, 4, 0, 0,\n0, 8, 0, 0,\n0, 0, 16, 0,\n0, 0, 0, 2,",
        "Score: 12\n+--+--+--+--+\n| 2| 4|  |  |\n+--+--+--+--+\n|  | 8|  |  |\n|  |  |16|  |\n|  |  |  | 2|",
        "┌──┬──┐\n│ 2│ 4│ ·│ ·│\n│ ·│ 8│ ·│ ·│\n├──┼──┤\n│ ·│ ·│16│ ·│\n│ ·│ ·│ ·│ 2│\n└──┴──┘",
        "[2][4][ ][ ]\n[ ][8][ ][ ]\n[ ][ ][16][ ]\n[ ][ ][ ][2]",
        "```text\n2 4 - -\n- 8 - -\n- - 16 -\n- - - 2\n```",
        "+------+ | 2 4 . . | | . 8 . . | | . . 16 . | | . . . 2 | +------+",
        "Row 1: 2, 4, empty, empty. Row 2: empty, 8, empty, empty. Row 3: 0, 0, 16, 0. Row 4: 0, 0, 0, 2.",
    ] {
        assert_eq!(text.parse::<Board>().map(|b| b.to_string()).as_deref(), Ok(BOARD), "{text}");
    }
    assert_eq!("1,024 2 0/0 0 0/0 0 16,384".parse(), "1024 2 0/0 0 0/0 0 16384".parse::<Board>());
}

#[test]
fn what_is_ambiguous_is_refused_with_its_cause() {
    let error = |text: &str| text.parse::<Board>().unwrap_err();
    for text in ["1 2 0 0 0 3 0 0 0 0 4 0 0 0 0 1", "0x1200030000400001", "0000000000000002"] {
        assert!(error(text).to_string().contains("tile values are wanted"), "{text}");
    }
    assert_eq!(error("2 4 0 0 0 8 0 0 0 0"), BoardError::Cells(10));
    assert_eq!(error("2 0 0/0 -2 0/0 0 0"), BoardError::Tile("-2".into()));
    // Each has nine numbers, but is no 3x3 board.
    assert!(matches!(error("2 4 8 16\n2 4\n8 16 2"), BoardError::Row { row: 1, .. }));
    assert_eq!(error("2,4,8,,2,4,8,,2,4,8,,"), BoardError::Cells(13));
    assert!(matches!(error("|2|4|8| |\n|2|4|8| |\n|2|4|8| |"), BoardError::Row { row: 1, .. }));
}

#[test]
fn directions_read_back() {
    for direction in Direction::ALL {
        assert_eq!(direction.to_string().to_uppercase().parse(), Ok(direction));
    }
    assert!("north".parse::<Direction>().is_err());
}

proptest! {
    #![proptest_config(common::seeded())]

    #[test]
    fn a_board_reads_back_with_any_mark_and_wall(
        game in common::games(),
        (mark, wall, frame) in prop::sample::select(&[
            ("0", " ", ""), (".", ",", ""), ("", ",", ""), ("", "\t", ""), ("_", " ", "|"), (" ", "|", "|"),
        ]),
    ) {
        let board = game.board();
        let cell = |r, c| if board.tile(r, c) == 0 { mark.into() } else { board.tile(r, c).to_string() };
        let row = |r| (0..board.size()).map(|c| cell(r, c)).collect::<Vec<_>>().join(wall);
        let text: String = (0..board.size()).map(|r| format!("{frame}{}{frame}\n", row(r))).collect();
        prop_assert_eq!(&text.parse::<Board>()?, board);
        prop_assert_eq!(&format!("{board:?}").parse::<Board>()?, board);
    }

    #[test]
    fn no_text_panics(text in r"[\[\](){}|,/ \n\t.0248a│é-]{0,40}") {
        prop_assert!(text.parse::<Board>().map_or(true, |board| board.size() >= 3));
    }
}
