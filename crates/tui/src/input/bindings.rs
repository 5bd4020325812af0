//! What keys do. A page has one table of bindings, which feeds its key handling, its footer and
//! its help. The `Keymap` applies `--keys` to all three alike.

use std::str::FromStr;

use twenty48_core::Direction::{self, Down, Left, Right, Up};

use super::key::Key;
use super::layouts::latin;

/// The order of a set of four keys, as in `wasd`.
const WAYS: [Direction; 4] = [Up, Left, Down, Right];
/// More sets that stand for the arrows, each as it is known and in the order of `WAYS`.
const OTHER_SETS: [(&str, &str); 2] = [("hjkl", "khjl"), ("8426", "8426")];
/// Every character that a table uses.
const IN_TABLES: &str = "upr gvmetq?yn+-=";
/// For an action whose key was taken.
const SPARES: &str = "xbcfio";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Move(Direction),
    Undo,
    Redo,
    Hint,
    Play,
    Faster,
    Slower,
    Restart,
    Review,
    Games,
    Drill,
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
}

/// Lists of bindings, so that pages can share some.
pub(crate) type Bindings = &'static [&'static [Binding]];

/// The four characters that the player moves with.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Keymap {
    typed: String,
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
        let typed = if text.chars().count() == 4 {
            text
        } else {
            text.trim()
        };
        let moves: Vec<char> = typed.chars().map(latin).collect();
        let repeated = typed
            .chars()
            .enumerate()
            .find(|&(index, _)| moves[..index].contains(&moves[index]));
        if typed.is_empty() {
            Ok(Self::default())
        } else if typed.contains(char::is_control) {
            Err("a control character cannot be a key".into())
        } else if moves.len() != 4 {
            let amount = if moves.len() < 4 { "few" } else { "many" };
            Err(format!(
                "too {amount}: it takes four characters, for up, left, down and right, as in wasd"
            ))
        } else if let Some((_, key)) = repeated {
            Err(format!("'{key}' is repeated: the four keys must differ"))
        } else {
            Ok(Self {
                typed: typed.to_lowercase(),
                moves,
            })
        }
    }
}

impl Keymap {
    pub(crate) fn action(&self, table: Bindings, key: Key) -> Option<Action> {
        let key = match key {
            Key::Char('\n' | '\r') => Key::Enter,
            Key::Char(typed) => self
                .arrow(latin(typed))
                .map_or(Key::Char(latin(typed)), Key::Arrow),
            // Some terminals send Ctrl-H for Backspace.
            Key::Ctrl(typed) if latin(typed) == 'h' => Key::Backspace,
            Key::Ctrl(typed) => Key::Ctrl(latin(typed)),
            _ => key,
        };
        let mut pairs = table
            .iter()
            .copied()
            .flatten()
            .flat_map(|binding| binding.keys);
        pairs
            .find(|&&(bound, _)| self.real(bound) == key)
            .map(|&(_, action)| action)
    }

    fn arrow(&self, typed: char) -> Option<Direction> {
        let in_other_set = || self.other_sets().find_map(|(_, keys)| keys.find(typed));
        self.moves
            .iter()
            .position(|&key| key == typed)
            .or_else(in_other_set)
            .map(|index| WAYS[index])
    }

    /// A set that has lost a key is left out whole.
    fn other_sets(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        OTHER_SETS
            .into_iter()
            .filter(|(_, keys)| !keys.contains(&self.moves[..]))
    }

    /// The key that stands in for one of a table's, the same on every page.
    fn real(&self, key: Key) -> Key {
        let taken = self.moves.iter().filter(|&&key| IN_TABLES.contains(key));
        let spares = SPARES.chars().filter(|spare| !self.moves.contains(spare));
        taken
            .zip(spares)
            .find(|&(&taken, _)| key == Key::Char(taken))
            .map_or(key, |(_, spare)| Key::Char(spare))
    }

    /// All the keys of a binding, for the help.
    pub(crate) fn label(&self, binding: &Binding) -> String {
        if matches!(binding.keys[0].1, Action::Move(_)) {
            return self
                .other_sets()
                .fold(format!("arrows {}", self.typed), |all, (name, _)| {
                    format!("{all} {name}")
                });
        }
        binding
            .keys
            .iter()
            .map(|&(key, _)| self.real(key).to_string())
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// `u undo`, for each action with its word. Where a binding has two actions, both keys are named.
    pub(crate) fn reminders(&self, table: Bindings, words: &[(Action, &str)]) -> Vec<String> {
        let reminder = |&(action, word): &(Action, &str)| {
            let mut bindings = table.iter().copied().flatten();
            let mut pairs = bindings
                .find(|binding| binding.keys.iter().any(|pair| pair.1 == action))?
                .keys
                .to_vec();
            pairs.dedup_by_key(|pair| pair.1);
            let keys: Vec<String> = pairs
                .iter()
                .map(|&(key, _)| self.real(key).to_string())
                .collect();
            Some(match action {
                Action::Move(_) if *self == Self::default() => format!("arrows {word}"),
                Action::Move(_) => format!("arrows/{} {word}", self.typed),
                _ => format!("{} {word}", keys.join("/")).trim_end().to_owned(),
            })
        };
        words.iter().filter_map(reminder).collect()
    }
}
