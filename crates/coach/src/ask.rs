//! What a player can ask of the coach, and the words that they type to ask it.

use twenty48_core::Direction;

use crate::{Lesson, Refusal};

/// A request to the coach.
///
/// A practice, a drill and a lesson are *exercises*. While one is open, moves go to it and never to
/// the player's game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ask {
    /// Advise a move on the board in view. Outside an exercise, this marks the game as assisted.
    Hint,
    /// Give the risk of each move on the board in view. This marks the game as a hint does.
    Analyse,
    /// Review the game in play, or the try at a challenge.
    Review,
    /// Review the stored game with this number, where 1 is the latest.
    ReviewStored(usize),
    /// Review the player's last ten games together.
    ReviewRecent,
    /// Review the games that were [named](crate::Tutor::name_games) together.
    ReviewNamed,
    /// Give the last review again, with every mistake listed.
    ReviewAll,
    /// List the stored games, each with its accuracy.
    Games,
    /// List the best scores.
    Scores,
    /// Practise the reviewed game from before this move, or from its main mistake.
    Practise(Option<usize>),
    /// Start the practice or the challenge again, or practise the question in view.
    PractiseAgain,
    /// Start a round on the player's mistakes.
    Drill,
    /// Start a round on every example of the player's habit.
    DrillHabit,
    /// Start this lesson, or list them all.
    Learn(Option<Lesson>),
    /// Turn the guard on or off. It holds back a move of the real game that is a mistake.
    Guard(bool),
    /// Play a move in the exercise.
    Move(Direction),
    /// Take back a move of the practice.
    Undo,
    /// Show the exercise again.
    Show,
    /// Go on to the next question, mistake or lesson.
    Next,
    /// Close the exercise, and return to the game.
    Back,
}

impl Ask {
    /// Reads a line such as `hint`, `practise 40` or `learn corner`. Returns `None` if its first
    /// word is not one of the coach's, and an error if the rest does not fit that word.
    ///
    /// ```
    /// use twenty48_coach::Ask;
    ///
    /// assert_eq!(Ask::parse("Practise 40")?, Some(Ask::Practise(Some(40))));
    /// assert_eq!(Ask::parse("left")?, None);
    /// assert!(Ask::parse("learn juggling").is_err());
    /// # Ok::<(), twenty48_coach::Refusal>(())
    /// ```
    pub fn parse(line: &str) -> Result<Option<Self>, Refusal> {
        let line = line.trim().to_lowercase();
        let (word, rest) = line.split_once([' ', '\t', ',']).unwrap_or((&line, ""));
        let rest = rest.trim().trim_start_matches("--");
        let number = rest.trim_start_matches('#').parse().ok();
        let refuse = |wanted: &str| Refusal::new("bad_argument", format!("{word} takes {wanted}"));
        Ok(Some(match (word, rest) {
            ("hint", "") => Self::Hint,
            ("analyse" | "analyze", "") => Self::Analyse,
            ("games", "") => Self::Games,
            ("scores", "") => Self::Scores,
            ("next", "") => Self::Next,
            ("back", "") => Self::Back,
            ("review", "") => Self::Review,
            ("review", "all" | "-all") => Self::ReviewAll,
            ("review", "recent") => Self::ReviewRecent,
            ("review", _) => Self::ReviewStored(number.ok_or_else(|| {
                refuse("all, recent or a game's number; name a file on the command line")
            })?),
            ("practise" | "practice", "") => Self::Practise(None),
            ("practise" | "practice", "again" | "this") => Self::PractiseAgain,
            ("practise" | "practice", _) => Self::Practise(Some(
                number.ok_or_else(|| refuse("a move's number, 'this' or 'again'"))?,
            )),
            ("drill", "" | "recent") => Self::Drill,
            ("drill", "habit" | "-habit") => Self::DrillHabit,
            ("drill", _) => {
                return Err(refuse("habit, or nothing; name a game on the command line"));
            }
            ("guard", "on") => Self::Guard(true),
            ("guard", "off") => Self::Guard(false),
            ("guard", _) => return Err(refuse("on or off")),
            ("learn", "") => Self::Learn(None),
            ("learn", _) => {
                Self::Learn(Some(Lesson::named(rest).ok_or_else(|| {
                    refuse("a lesson's name or number; learn alone lists them")
                })?))
            }
            _ => return Ok(None),
        }))
    }
}
