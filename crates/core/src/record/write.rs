use super::{Checksum, Ending, LETTERS, VERSION};
use crate::Game;

const ACTIONS_PER_LINE: usize = 64;

/// Keeps a stored record in step with one game, at a cost that does not grow with the game.
///
/// ```
/// use twenty48_core::{Direction, Game, record::Recorder};
///
/// let mut game = Game::new(4, 7)?;
/// let (mut recorder, mut stored) = (Recorder::default(), String::new());
/// for direction in Direction::ALL {
///     game.play(direction);
///     let patch = recorder.catch_up(&game);
///     stored.replace_range(patch.offset.., &patch.text);
///     assert_eq!(stored, game.record());
/// }
/// # Ok::<(), twenty48_core::BoardError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Recorder {
    pub(super) checksum: Checksum,
    pub(super) actions: usize,
    /// Where the closing checksum starts, which the next action overwrites.
    pub(super) offset: usize,
    pub(super) ending: Ending,
}

/// A change to a stored record: from byte `offset` on, it now reads `text`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Patch {
    /// How many bytes stay as they are.
    pub offset: usize,
    /// What replaces the rest.
    pub text: String,
}

impl Recorder {
    /// Whether the patches so far hold all of `game`.
    pub fn has_all_of(&self, game: &Game) -> bool {
        self.offset > 0 && self.actions == game.actions.len()
    }

    /// What has happened in `game` since the last call. It must be the same game each time.
    pub fn catch_up(&mut self, game: &Game) -> Patch {
        let offset = self.offset;
        let mut text = if offset == 0 {
            header(game)
        } else {
            String::new()
        };
        text.bytes().for_each(|byte| self.checksum.add(byte));
        for action in game.actions.iter().skip(self.actions) {
            if self.actions.is_multiple_of(ACTIONS_PER_LINE) {
                self.end_line(&mut text);
            }
            let (letter, _) = LETTERS
                .iter()
                .find(|(_, a)| a == action)
                .expect("all are listed");
            text.push(char::from(*letter));
            self.checksum.add(*letter);
            self.actions += 1;
        }
        self.offset += text.len();
        self.end_line(&mut text);
        Patch { offset, text }
    }

    fn end_line(&self, text: &mut String) {
        text.extend([" ", &self.checksum.text(), "\n"]);
    }
}

fn header(game: &Game) -> String {
    let start = match game.set_board() {
        Some(board) => format!("board {}", board.to_string().replace(' ', ",")),
        None => format!("size {}", game.board().size()),
    };
    format!("twenty48 record {VERSION}; {start}; seed {};", game.seed())
}

impl Game {
    /// The whole game as a [`record`](crate::record).
    pub fn record(&self) -> String {
        Recorder::default().catch_up(self).text
    }
}
