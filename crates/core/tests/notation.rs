//! Checks that a pasted board is read as that board, or refused with the cause.

mod common;

use proptest::prelude::*;
use twenty48_core::{Board, BoardError, Direction};

const BOARD: &str = "2 4 0 0/0 8 0 0/0 0 16 0/0 0 0 2";

fn assert_reads_as(text: &str, board: &str) {
    let read = text.parse::<Board>().map(|board| board.to_string());
    assert_eq!(read.as_deref(), Ok(board), "{text}");
}

fn assert_refused(text: &str, cause: &str) {
    let error = text.parse::<Board>().expect_err(text).to_string();
    assert!(error.contains(cause), "{text}: {error}");
}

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
        "array([[ 2.,  4., 0., 0.],\n [0., 8., 0., 0.],\
         \n [0., 0., 16., 0.],\n [0., 0., 0., 2.]], dtype=float32)",
        "{{2,4,0,0},{0,8,0,0},{0,0,16,0},{0,0,0,2}};",
        "((2, 4, None, None), (None, 8, None, None), \
         (None, None, 16, None), (None, None, None, 2))",
        "[2 4 0 0; 0 8 0 0; 0 0 16 0; 0 0 0 2]",
        "2 4 __ __\n__ 8 __ __\n__ __ 16 __\n__ __ __ 2",
        "2\t4\t\t\r\n\t8\t\t\r\n\t\t16\t\r\n\t\t\t2\r\n",
        "\u{feff}2,4,,\n,8,,\n,,16,\n,,,2\n",
        "2, 4, 0, 0,\n0, 8, 0, 0,\n0, 0, 16, 0,\n0, 0, 0, 2,",
        "Score: 12\n+--+--+--+--+\n| 2| 4|  |  |\n+--+--+--+--+\n\
         |  | 8|  |  |\n|  |  |16|  |\n|  |  |  | 2|",
        "┌──┬──┐\n│ 2│ 4│ ·│ ·│\n│ ·│ 8│ ·│ ·│\n├──┼──┤\n│ ·│ ·│16│ ·│\n│ ·│ ·│ ·│ 2│\n└──┴──┘",
        "[2][4][ ][ ]\n[ ][8][ ][ ]\n[ ][ ][16][ ]\n[ ][ ][ ][2]",
        "```text\n2 4 - -\n- 8 - -\n- - 16 -\n- - - 2\n```",
        "+------+ | 2 4 . . | | . 8 . . | | . . 16 . | | . . . 2 | +------+",
        "Row 1: 2, 4, empty, empty. Row 2: empty, 8, empty, empty. \
         Row 3: 0, 0, 16, 0. Row 4: 0, 0, 0, 2.",
        "2;4;;\n;8;;\n;;16;\n;;;2",
        "2 4 0 0; 0 8 0 0; 0 0 16 0; 0 0 0 2",
        "2,4,0,0 0,8,0,0 0,0,16,0 0,0,0,2",
        "2 4 0 0, 0 8 0 0, 0 0 16 0, 0 0 0 2",
        "\t2\t4\t0\t0\n\t0\t8\t0\t0\n\t0\t0\t16\t0\n\t0\t0\t0\t2",
        "| A | B | C | D |\n|:-:|:-:|:-:|:-:|\n\
         | **2** | 4 | | |\n| | 8 | | |\n| | | 16 | |\n| | | | 2 |",
        "4x4, move 12:\n\n2 4 -- --\n-- 8 -- --\n-- -- 16 --\n-- -- -- 2\nScore 12",
        r#"{"after":[[2,2,2],[2,2,2],[2,2,2]],"board":[[2,4,0,0],[0,8,0,0],[0,0,16,0],[0,0,0,2]]}"#,
        "I am stuck\nA,B,C,D\n2,4,,\n,8,,\n,,16,\n,,,2\nWhat now?",
        "1200030000400001",
        "https://2048verse.com/p/1000230000400001",
        "https://2048verse.com/p/1000230000400001?from=123456789",
        "https://2048verse.com/p/1000230000400001/?x=1#a",
        "https://2048verse.com/p/1000230000400001#a",
        "https://2048verse.com/p/1000230000400001.",
        "(https://2048verse.com/p/1000230000400001).",
        "[https://2048verse.com/p/1000230000400001]",
        "“https://2048verse.com/p/1000230000400001”,",
        "[my game](https://2048verse.com/p/1000230000400001)",
    ] {
        assert_reads_as(text, BOARD);
    }
    for (text, board) in [
        ("128k 2 ·/· · ·/· · 1M", "131072 2 0/0 0 0/0 0 1048576"),
        ("B00a00001", "2048 0 0/1024 0 0/0 0 2"),
        ("12a246033", "2 4 1024/4 16 64/0 8 8"),
        (
            "https://2048verse.com/p/12a246033",
            "2 4 0/4 16 8/1024 64 8",
        ),
        (
            "<HTTP://www.2048verse.com/p/12A246033/>",
            "2 4 0/4 16 8/1024 64 8",
        ),
        ("2048verse.com/p/200000004", "4 0 0/0 0 0/0 0 16"),
        ("2, 4, 8,\n4, 8, 16,\n2, 4, 2", "2 4 8/4 8 16/2 4 2"),
        ("1,024 2 0/0 0 0/0 0 16,384", "1024 2 0/0 0 0/0 0 16384"),
        ("2,0,0/0,4,0/0,0,8", "2 0 0/0 4 0/0 0 8"),
        (" 2, ., . / . 4 . /\t. . 8/ ", "2 0 0/0 4 0/0 0 8"),
        ("2 0 0\r\n0 4 0\r\n0 0 8\r\n", "2 0 0/0 4 0/0 0 8"),
    ] {
        assert_reads_as(text, board);
    }
}

#[test]
fn what_is_wrong_or_ambiguous_is_refused_with_its_cause() {
    let error = |text: &str| text.parse::<Board>().unwrap_err();
    for (text, cause) in [
        ("1 2 0 0 0 3 0 0 0 0 4 0 0 0 0 1", "tile values are wanted"),
        ("0x1200030000400001", "tile values are wanted"),
        ("0000000000000002", "tile values are wanted"),
        ("2 2/2 2", "3 to 8 rows"),
        ("2 0 0/0 0/0 0 0", "row 2 has 2 cells"),
        ("3 0 0/0 0 0/0 0 0", "'3' is not a tile"),
        ("1 0 0/0 0 0/0 0 0", "'1' is not a tile"),
        ("2147483648 0 0/0 0 0/0 0 0", "'2147483648' is not a tile"),
        ("\x1b[2J 0 0/0 0 0/0 0 0", "'\\u{1b}[2J' is not a tile"),
    ] {
        assert_refused(text, cause);
    }
    for text in [
        "z00000001",
        "2\n4\n8\nblank\n4\n8\n16\nblank\n2\n4\n2\nblank\nblank\nblank\nblank\nblank",
        "https://2048verse.com/",
        "undefined",
        "clipboard",
        "beachhead",
        "game12345",
        "https://example.com/images/dashboard",
        "https://example.com/p/120030001",
        "https://not2048verse.com/p/120030001",
        "https://2048verse.com/p/undefined",
        "https://2048verse.com/p/10002300?from=123456789",
        "2\n4\n8\n\n4\n8\n16\n\n2\n4\n2\n\n\n\n\n\n",
    ] {
        assert!(matches!(error(text), BoardError::Ambiguous(_)), "{text}");
    }
    assert_eq!(error("2 4 0 0 0 8 0 0 0 0"), BoardError::Cells(10));
    assert_eq!(error("2 0 0/0 -2 0/0 0 0"), BoardError::Tile("-2".into()));
    // Each of these texts has nine numbers, but is not a 3x3 board.
    assert!(matches!(
        error("2 4 8 16\n2 4\n8 16 2"),
        BoardError::Row { row: 1, .. }
    ));
    assert_eq!(error("2,4,8,,2,4,8,,2,4,8,,"), BoardError::Cells(13));
    assert!(matches!(
        error("|2|4|8| |\n|2|4|8| |\n|2|4|8| |"),
        BoardError::Row { row: 1, .. }
    ));
}

#[test]
fn of_two_boards_only_the_value_of_the_key_board_is_read() {
    let other = "[[2,0,0],[0,0,0],[0,0,2]]";
    let wanted = "[[4,0,0],[0,0,0],[0,0,2]]";
    for text in [
        format!(r#"{{"previous_board":{other},"board":{wanted}}}"#),
        format!(r#"{{"board": {wanted}, "next board": {other}}}"#),
        format!(r#"{{"previous":{{"board":{other}}},"board":{wanted}}}"#),
        format!("{{\n  \"old_board\": {other},\n  \"board\": {wanted}\n}}"),
        format!("{{'after': array({other}), 'board': array({wanted})}}"),
    ] {
        assert_reads_as(&text, "4 0 0/0 0 0/0 0 2");
    }
    for text in [
        format!("{other} {wanted}"),
        format!("before = {other}\nafter = {wanted}"),
        format!("Previous board: {other}\nMy board: {wanted}"),
        format!(r#"{{"previous_board":{other},"next_board":{wanted}}}"#),
        format!(r#"{{"previous":{{"board":{other}}},"now":{wanted}}}"#),
        format!(r#"{{"board":"4 0 0/0 0 0/0 0 2","after":{other}}}"#),
        format!("{{\"board\":{other}}}\n{{\"board\":{wanted}}}"),
        format!("2 . .\n. . .\n. . 2\n{wanted}"),
        "Before: 2 0 0/0 0 0/0 0 2\n4 0 0/0 0 0/0 0 2".into(),
        "https://2048verse.com/p/100000001\n4 0 0/0 0 0/0 0 2".into(),
    ] {
        assert_refused(&text, "more than one board");
    }
}

#[test]
fn dashes_that_may_be_a_border_or_empty_cells_are_refused() {
    for text in [
        "| | | |\n|---|---|---|\n|--|8|--|\n|--|8|--|\n|--|--|--|",
        "| | | |\n|:-:|:-:|:-:|\n| 2 | 4 | 8 |\n| --- | --- | --- |\n| 2 | 4 | 8 |",
        "2\n4\n8\n--\n4\n8\n16\n--\n2\n4\n2\n--\n--\n--\n--\n--",
    ] {
        assert_refused(text, "a line of dashes");
    }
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
    fn a_board_from_play_reads_back_in_every_form(game in common::games(), empty_edges in 0..16_usize) {
        let board = twenty48_testkit::without_edges(game.board(), empty_edges);
        for text in twenty48_testkit::written_forms(&board) {
            prop_assert_eq!(text.parse::<Board>(), Ok(board), "{}", text);
        }
        prop_assert_eq!(format!("{board:?}").parse::<Board>(), Ok(board));
    }

    #[test]
    fn dashes_for_empty_cells_never_give_another_board(game in common::games(), empty_edges in 0..16_usize) {
        let board = twenty48_testkit::without_edges(game.board(), empty_edges);
        for text in twenty48_testkit::written_forms(&board) {
            for dashes in ["--", "---"] {
                let words = text.split_inclusive(|c: char| !c.is_ascii_digit() && c != '.');
                let dashed: String = words
                    .map(|word| word.strip_prefix('0').map_or(word.into(), |rest| format!("{dashes}{rest}")))
                    .collect();
                if let Ok(read) = dashed.parse::<Board>() {
                    prop_assert_eq!(read, board, "{}", dashed);
                }
            }
        }
    }

    #[test]
    fn no_text_panics(text in r"[\[\](){}|,/ \n\t.0248a│é-]{0,40}") {
        prop_assert!(text.parse::<Board>().map_or(true, |board| board.size() >= 3));
    }
}
