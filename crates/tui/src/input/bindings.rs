//! Turns keys into actions.
//!
//! Each page has one table of bindings. Its key handling, its footer and its help all come from
//! that table, so they cannot disagree. The [`Keymap`] applies `--keys` to all three.

use std::str::FromStr;

use twenty48_core::Direction::{self, Down, Left, Right, Up};

use super::key::Key;
use super::layouts::latin;

/// The directions of a set of four move keys, in the order of `wasd`.
const DIRECTIONS: [Direction; 4] = [Up, Left, Down, Right];

/// Four keys that work as the arrows do.
struct KeySet {
    /// The name that players know the set by.
    name: &'static str,
    /// The keys, in the order of [`DIRECTIONS`].
    keys: &'static str,
}

/// The sets of move keys that work besides the player's own: the keys of vi, and the number pad.
const OTHER_SETS: &[KeySet] = &[
    KeySet {
        name: "hjkl",
        keys: "khjl",
    },
    KeySet {
        name: "8426",
        keys: "8426",
    },
];
/// Every character that some page's table binds. A test compares this with the tables.
const BOUND_CHARACTERS: &str = "upr gvmetq?yn+-=cf!\t";
/// The replacements for those of [`BOUND_CHARACTERS`] that `--keys` takes for moves. Four are
/// enough, because each of the four move keys can need a spare or be one, but not both.
const SPARE_CHARACTERS: &str = "xbio";

/// What a key asks for. Each page decides what an action does there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Move(Direction),
    Undo,
    Redo,
    Hint,
    Guard,
    Play,
    Faster,
    Slower,
    Restart,
    Review,
    Games,
    Drill,
    Course,
    Menu,
    Zoom,
    Examples,
    Practise,
    PreviousMistake,
    NextMistake,
    Previous,
    Next,
    FarBack,
    FarOn,
    First,
    Last,
    Choose,
    Back,
    Theme,
    Help,
    Yes,
    No,
    Quit,
    Interrupt,
    Suspend,
    Repaint,
}

/// One line of the help: keys, each with its action, and what they are for.
pub(crate) struct Binding {
    keys: &'static [(Key, Action)],
    pub(crate) meaning: &'static str,
}

impl Binding {
    pub(crate) const fn new(keys: &'static [(Key, Action)], meaning: &'static str) -> Self {
        Self { keys, meaning }
    }

    pub(crate) fn has(&self, action: Action) -> bool {
        self.keys.iter().any(|&(_, bound)| bound == action)
    }
}

/// A page's table of bindings. It is made of several lists, so that pages can share some.
pub(crate) type Bindings = &'static [&'static [Binding]];

/// The four characters that the player moves with.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Keymap {
    /// The characters as the player gave them, in lower case, for showing.
    typed: String,
    /// The same keys as they are on a Latin keyboard, in the order of [`DIRECTIONS`].
    moves: Vec<char>,
}

impl Default for Keymap {
    fn default() -> Self {
        Self {
            typed: "wasd".into(),
            moves: "wasd".chars().collect(),
        }
    }
}

impl FromStr for Keymap {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // A space can be one of the four keys, so text of the right length is not trimmed.
        let typed = if text.chars().count() == 4 {
            text
        } else {
            text.trim()
        };
        if typed.is_empty() {
            return Ok(Self::default());
        }
        if typed.contains(char::is_control) {
            return Err("a control character cannot be a key".into());
        }
        let moves: Vec<char> = typed.chars().map(latin).collect();
        if moves.len() != 4 {
            let amount = if moves.len() < 4 { "few" } else { "many" };
            return Err(format!(
                "too {amount}: it takes four characters, for up, left, down and right, as in wasd"
            ));
        }
        for (index, key) in typed.chars().enumerate() {
            if moves[..index].contains(&moves[index]) {
                return Err(format!("'{key}' is repeated: the four keys must differ"));
            }
        }
        Ok(Self {
            typed: typed.to_lowercase(),
            moves,
        })
    }
}

impl Keymap {
    /// Returns the action that `table` binds to a pressed key, if any.
    pub(crate) fn action(&self, table: Bindings, key: Key) -> Option<Action> {
        let key = match key {
            Key::Char('\n' | '\r') => Key::Enter,
            Key::Char(typed) => self
                .arrow(latin(typed))
                .map_or(Key::Char(latin(typed)), Key::Arrow),
            // Some terminals send Ctrl-H for Backspace.
            Key::Ctrl(typed) if latin(typed) == 'h' => Key::Backspace,
            Key::Ctrl('i') => Key::Char('\t'),
            Key::Ctrl(typed) => Key::Ctrl(latin(typed)),
            _ => key,
        };
        for binding in table.iter().copied().flatten() {
            for &(bound, action) in binding.keys {
                if self.remapped(bound) == key {
                    return Some(action);
                }
            }
        }
        None
    }

    /// Returns the arrow that a character stands for, if it is a move key.
    fn arrow(&self, typed: char) -> Option<Direction> {
        let index = match self.moves.iter().position(|&key| key == typed) {
            Some(index) => index,
            None => self.other_sets().find_map(|set| set.keys.find(typed))?,
        };
        Some(DIRECTIONS[index])
    }

    /// Returns the other sets that still work. A set that shares a key with the player's own is
    /// left out whole, as three directions are of no use.
    fn other_sets(&self) -> impl Iterator<Item = &'static KeySet> {
        OTHER_SETS
            .iter()
            .filter(|set| !set.keys.contains(&self.moves[..]))
    }

    /// Returns the key that the player must press for a `key` that a table names. That is `key`
    /// itself, unless the player moves with it. A spare key then replaces it, the same on every
    /// page.
    fn remapped(&self, key: Key) -> Key {
        // This check also covers any table that the test does not list, as soon as its page is
        // used.
        debug_assert!(
            !matches!(key, Key::Char(bound) if !BOUND_CHARACTERS.contains(bound)),
            "BOUND_CHARACTERS lacks '{key}'"
        );
        let taken = self
            .moves
            .iter()
            .filter(|&&key| BOUND_CHARACTERS.contains(key));
        let spares = SPARE_CHARACTERS
            .chars()
            .filter(|spare| !self.moves.contains(spare));
        for (&taken, spare) in taken.zip(spares) {
            if key == Key::Char(taken) {
                return Key::Char(spare);
            }
        }
        key
    }

    /// Returns the names of all the keys of a binding, for the help.
    pub(crate) fn label(&self, binding: &Binding) -> String {
        if let [(_, Action::Move(_)), ..] = binding.keys {
            let mut names = vec!["arrows", &self.typed];
            names.extend(self.other_sets().map(|set| set.name));
            return names.join(" ");
        }
        self.key_names(binding.keys).join(", ")
    }

    /// Returns a reminder for the footer, such as `u undo`, for each action and its word.
    /// An action that `table` does not bind is left out.
    pub(crate) fn reminders(&self, table: Bindings, words: &[(Action, &str)]) -> Vec<String> {
        words
            .iter()
            .filter_map(|&(action, word)| self.reminder(table, action, word))
            .collect()
    }

    fn reminder(&self, table: Bindings, action: Action, word: &str) -> Option<String> {
        let mut bindings = table.iter().copied().flatten();
        let binding = bindings.find(|binding| binding.has(action))?;
        if let Action::Move(_) = action {
            if *self == Self::default() {
                return Some(format!("arrows {word}"));
            }
            return Some(format!("arrows/{} {word}", self.typed));
        }
        // A binding with two actions shows the first key of each, as in `+/- speed`.
        let mut keys = binding.keys.to_vec();
        keys.dedup_by_key(|&mut (_, action)| action);
        let reminder = format!("{} {word}", self.key_names(&keys).join("/"));
        Some(reminder.trim_end().to_owned())
    }

    fn key_names(&self, keys: &[(Key, Action)]) -> Vec<String> {
        keys.iter()
            .map(|&(key, _)| self.remapped(key).to_string())
            .collect()
    }
}

#[cfg(test)]
impl Keymap {
    /// Asserts that `tables` bind exactly [`BOUND_CHARACTERS`], and that none of those is also a
    /// spare or a move.
    pub(crate) fn assert_knows_characters_of(tables: impl Iterator<Item = Bindings>) {
        let mut bound = std::collections::BTreeSet::new();
        for binding in tables.flatten().copied().flatten() {
            for &(key, _) in binding.keys {
                if let Key::Char(character) = key {
                    bound.insert(character);
                }
            }
        }
        assert_eq!(bound, BOUND_CHARACTERS.chars().collect());
        for character in bound {
            assert!(
                !SPARE_CHARACTERS.contains(character),
                "'{character}' is a spare"
            );
            assert_eq!(
                Self::default().arrow(character),
                None,
                "'{character}' moves"
            );
        }
    }
}
