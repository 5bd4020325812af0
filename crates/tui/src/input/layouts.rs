//! Letters of other scripts, as the key in the same place on a US keyboard.

/// Russian, with the letters in which Ukrainian and Belarusian differ from it; then Greek.
const PLACES: [(&str, &str); 2] = [
    ("йцукенгшщзхъфывапролджэячсмитьбюіїєў", "qwertyuiop[]asdfghjkl;'zxcvbnm,.s]'o"),
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
];

/// In lower case too, so that Caps Lock changes nothing.
pub(super) fn latin(typed: char) -> char {
    let lower = typed.to_lowercase().next().unwrap_or(typed);
    let mut pairs = PLACES.iter().flat_map(|(letters, places)| letters.chars().zip(places.chars()));
    pairs.find(|&(letter, _)| letter == lower).map_or(lower, |(_, place)| place)
}

/// The letter of a Ctrl key. Windows reports the layout's own letter, and there are too many
/// layouts to list. So that each can quit, a letter of another script is C unless it has another use.
pub(super) fn with_ctrl(typed: char) -> char {
    const LAST_LATIN: char = '\u{24f}';
    match latin(typed) {
        used @ ('h' | 'l' | 'r' | 'y' | 'z') => used,
        _ if typed > LAST_LATIN => 'c',
        other => other,
    }
}
