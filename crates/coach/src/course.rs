//! The course: its lessons in order, and their positions.
//!
//! A *quiz* teaches one idea, and a *challenge* asks the player to make a tile. The words of each
//! lesson are here, and its boards are in `lessons.txt`.

use std::sync::LazyLock;

use twenty48_core::{Board, Direction};
use twenty48_solver::{Cause, Idea, Level, Mistake};

/// One lesson of the course.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lesson(usize);

struct Definition {
    name: &'static str,
    title: &'static str,
    /// The tile that the lesson's stage leads to.
    goal_tile: u64,
    /// The idea of a quiz. A challenge has none.
    idea: Option<Idea>,
    text: &'static str,
}

const COURSE: [Definition; 13] = [
    Definition {
        name: "corner",
        title: "Keep a corner",
        goal_tile: 512,
        idea: Some(Idea::Corner),
        text: "Keep your largest tile in one corner, where it is out of the way. Play mostly the \
               two directions toward that corner. Before you play one of the other two, check \
               that the tile will stay where it is.",
    },
    Definition {
        name: "pairs",
        title: "Line up pairs",
        goal_tile: 512,
        idea: Some(Idea::Pairs),
        text: "Two equal tiles can merge only when they are lined up: in one row or column, with \
               nothing between them. Merge or line up your largest pair, if that moves no larger \
               tile. One merge often leads to the next, and such a chain frees several cells.",
    },
    Definition {
        name: "last-cell",
        title: "Mind the last cell",
        goal_tile: 512,
        idea: Some(Idea::LastCell),
        text: "If your move leaves only one empty cell, the new tile fills the board. The game is \
               then over, unless two equal tiles touch in a row or a column. So on a nearly full \
               board, choose a move that leaves two equal tiles touching.",
    },
    Definition {
        name: "make-512",
        title: "Make 512 from here",
        goal_tile: 512,
        idea: None,
        text: "Make 512 from here. Your moves are not judged on the way. Keep your corner, and \
               line up pairs.",
    },
    Definition {
        name: "order",
        title: "Keep large tiles together",
        goal_tile: 2048,
        idea: Some(Idea::Order),
        text: "Each large tile will later merge with the next larger one, so keep them side by \
               side, falling in size from your corner. A large tile in the middle of the board is \
               in the way of all the others. Choose the move that keeps large tiles together and \
               on the edges.",
    },
    Definition {
        name: "edge",
        title: "Hold your edge",
        goal_tile: 2048,
        idea: Some(Idea::Edge),
        text: "Your edge is the row or column that holds your large tiles. Keep them on it, and \
               fill any gap in it. If it is the bottom row, and is full with no pair, you can \
               slide left and right without disturbing it.",
    },
    Definition {
        name: "way-out",
        title: "Leave a way out",
        goal_tile: 2048,
        idea: Some(Idea::WayOut),
        text: "You must always move, even if the only possible move pulls your largest tile out \
               of its corner. That happens when your tiles fill whole rows or whole columns, and \
               none of them can merge. So avoid a move after which one new tile could complete \
               such a block.",
    },
    Definition {
        name: "trapped",
        title: "Do not trap small tiles",
        goal_tile: 2048,
        idea: Some(Idea::Trapped),
        text: "A small tile with only much larger tiles around it cannot merge, and wastes its \
               cell. Avoid a move that walls one in. Free one when you can, even if a large tile \
               must leave its place for a moment.",
    },
    Definition {
        name: "make-2048",
        title: "Make 2048 from here",
        goal_tile: 2048,
        idea: None,
        text: "Make 2048 from here. Your moves are not judged on the way. Hold your edge, and \
               keep the large tiles together.",
    },
    Definition {
        name: "room",
        title: "Make room",
        goal_tile: 8192,
        idea: Some(Idea::Room),
        text: "Late in a game, large tiles fill half the board, and every empty cell counts. When \
               the board is nearly full, small merges matter as much as large ones. Choose the \
               move that frees cells now, or leaves a pair to merge next.",
    },
    Definition {
        name: "fourth",
        title: "The fourth direction",
        goal_tile: 8192,
        idea: Some(Idea::FourthDirection),
        text: "Three directions keep your large tiles on their edge, and the fourth leads away \
               from it, which is usually bad. It can be good if it lines up a large pair, and \
               your very largest tiles have no empty cell to slide into. In this quiz it is good \
               on some boards and bad on others.",
    },
    Definition {
        name: "recover",
        title: "Win your corner back",
        goal_tile: 8192,
        idea: Some(Idea::Recovery),
        text: "Sooner or later your largest tile is forced out of its corner. Put it back at the \
               first chance. If you wait, a new tile may take the corner and shut it out.",
    },
    Definition {
        name: "make-8192",
        title: "Make 8192 from here",
        goal_tile: 8192,
        idea: None,
        text: "Make 8192 from here. Your moves are not judged on the way. The board is crowded, \
               so make room before you need it.",
    },
];

/// One line of `lessons.txt`.
#[derive(Clone, Copy, Debug)]
pub struct LessonPosition {
    /// The board.
    pub board: Board,
    /// The moves that a quiz compares. A challenge has none.
    pub moves: Option<RightAndWrong>,
    /// Whether the right move is the opposite of what the lesson's other positions ask for.
    pub is_exception: bool,
}

/// The answer to a quiz position, and the move that it is held against.
#[derive(Clone, Copy, Debug)]
pub struct RightAndWrong {
    /// The one move that the coach accepts.
    pub right: Direction,
    /// A move that goes against the lesson's idea.
    pub wrong: Direction,
}

static POSITIONS: LazyLock<Vec<(Lesson, LessonPosition)>> = LazyLock::new(|| {
    let lines = include_str!("lessons.txt").lines();
    lines
        .filter(|line| !line.trim().is_empty() && !line.starts_with('#'))
        .map(|line| parse(line).unwrap_or_else(|| panic!("lessons.txt has a bad line: {line}")))
        .collect()
});

fn parse(line: &str) -> Option<(Lesson, LessonPosition)> {
    let fields: Vec<&str> = line.split('|').map(str::trim).collect();
    let [name, board, ref rest @ ..] = fields[..] else {
        return None;
    };
    let moves = match *rest {
        [] => None,
        [right, wrong] | [right, wrong, "exception"] => Some(RightAndWrong {
            right: right.parse().ok()?,
            wrong: wrong.parse().ok()?,
        }),
        _ => return None,
    };
    let position = LessonPosition {
        board: board.parse().ok()?,
        moves,
        is_exception: rest.last() == Some(&"exception"),
    };
    Some((Lesson::named(name)?, position))
}

impl Lesson {
    /// Returns every lesson, in the order of the course.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..COURSE.len()).map(Self)
    }

    /// Returns the word by which `learn` knows the lesson, such as `corner`.
    pub fn name(self) -> &'static str {
        COURSE[self.0].name
    }

    /// Returns the title, such as `Keep a corner`.
    pub fn title(self) -> &'static str {
        COURSE[self.0].title
    }

    /// The first lesson of the course.
    pub const FIRST: Self = Self(0);

    /// Returns the lesson that has this name, title or number. Case and hyphens do not matter.
    pub fn named(text: &str) -> Option<Self> {
        let plain = |text: &str| {
            text.to_lowercase()
                .replace(|c: char| !c.is_alphanumeric(), "")
        };
        let wanted = plain(text);
        Self::all().find(|it| {
            [it.name(), it.title(), &it.number().to_string()]
                .map(plain)
                .contains(&wanted)
        })
    }

    /// Returns the quiz about the reason for `mistake`, if that reason has one.
    pub fn about(mistake: &Mistake) -> Option<Self> {
        Some(Self::on(mistake.reason.idea()?))
    }

    /// Returns the lesson's place in the course, counted from 1.
    pub fn number(self) -> usize {
        self.0 + 1
    }

    /// Returns a heading such as `Lesson 1 of 13: Keep a corner`.
    pub fn heading(self) -> String {
        format!(
            "Lesson {} of {}: {}",
            self.number(),
            COURSE.len(),
            self.title()
        )
    }

    /// Returns the idea of a quiz or the task of a challenge, in at most three sentences.
    pub fn text(self) -> &'static str {
        COURSE[self.0].text
    }

    /// Returns the idea of a quiz, or `None` for a challenge.
    pub fn idea(self) -> Option<Idea> {
        COURSE[self.0].idea
    }

    /// Returns `"quiz"` or `"challenge"`.
    pub fn kind(self) -> &'static str {
        if self.idea().is_some() {
            "quiz"
        } else {
            "challenge"
        }
    }

    /// Returns the tile that the lesson's stage leads to.
    pub fn goal_tile(self) -> u64 {
        COURSE[self.0].goal_tile
    }

    /// Returns the level of the players whom the lesson's stage is for. Its moves are judged at
    /// that level, whatever the player's own, so that every position keeps its answer.
    pub fn level(self) -> Level {
        match self.goal_tile() {
            ..=512 => Level::Beginner,
            513..=2048 => Level::Casual,
            _ => Level::Good,
        }
    }

    /// Returns the lesson after this one, unless this is the last.
    pub fn next(self) -> Option<Self> {
        Self::all().nth(self.0 + 1)
    }

    /// Returns the lesson's positions. For a quiz, the first is its example.
    pub fn positions(self) -> Vec<LessonPosition> {
        let own = POSITIONS.iter().filter(|(lesson, _)| *lesson == self);
        own.map(|&(_, position)| position).collect()
    }

    /// Returns the board and the moves on which a quiz shows its idea. A challenge has none.
    pub fn example(self) -> Option<(Board, RightAndWrong)> {
        let first = *self.positions().first()?;
        Some((first.board, first.moves?))
    }

    /// Returns the quiz that teaches the rule against a habit.
    pub(crate) fn against(cause: Cause) -> Option<Self> {
        Some(Self::on(match cause {
            Cause::Corner => Idea::Corner,
            Cause::Order => Idea::Order,
            Cause::Merge => Idea::Pairs,
            Cause::Space => Idea::Room,
            Cause::Fatal => Idea::LastCell,
            _ => return None,
        }))
    }

    fn on(idea: Idea) -> Self {
        let lesson = Self::all().find(|lesson| lesson.idea() == Some(idea));
        lesson.expect("every idea has a quiz")
    }
}
