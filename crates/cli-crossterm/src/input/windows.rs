//! Decides which key presses from a Windows console reach the game.

use crossterm::event::{KeyEvent, KeyModifiers};
use twenty48_tui::Key;

use super::key_without_alt;

/// The characters that are accepted when they are typed with AltGr, as some layouts require.
///
/// Windows reports AltGr as Ctrl and Alt together. When that combination types nothing, crossterm
/// reports the key's ordinary character, so Ctrl+Alt+Q looks just like a `q` typed with AltGr.
/// Accepting that `q` would quit the game. These two characters only open the help and speed up
/// autoplay, so they are safe to accept.
const TYPED_WITH_ALT_GR: [char; 2] = ['?', '+'];

/// Returns the key that `event` stands for, or `None` if the game should ignore it.
pub(super) fn key(event: KeyEvent) -> Option<Key> {
    let key = key_without_alt(event)?;
    if !event.modifiers.contains(KeyModifiers::ALT) {
        return Some(key);
    }
    match key {
        Key::Ctrl(typed) if TYPED_WITH_ALT_GR.contains(&typed) => Some(Key::Char(typed)),
        // The game has no use for Alt, so these are shortcuts meant for another program.
        Key::Char(_) | Key::Ctrl(_) | Key::Enter | Key::Backspace => None,
        _ => Some(key),
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::KeyCode;

    use super::*;

    const ALT_GR: KeyModifiers = KeyModifiers::CONTROL.union(KeyModifiers::ALT);

    fn press(typed: char, modifiers: KeyModifiers) -> Option<Key> {
        key(KeyEvent::new(KeyCode::Char(typed), modifiers))
    }

    #[test]
    fn letters_of_any_layout_come_through_with_and_without_ctrl() {
        assert_eq!(press('ц', KeyModifiers::NONE), Some(Key::Char('ц')));
        assert_eq!(press('с', KeyModifiers::CONTROL), Some(Key::Ctrl('с')));
    }

    #[test]
    fn alt_gr_types_a_question_mark_and_a_plus() {
        assert_eq!(press('?', ALT_GR), Some(Key::Char('?')));
        assert_eq!(press('+', ALT_GR), Some(Key::Char('+')));
    }

    #[test]
    fn no_other_character_counts_with_alt_or_alt_gr() {
        for modifiers in [KeyModifiers::ALT, ALT_GR, ALT_GR | KeyModifiers::SHIFT] {
            for typed in "qQwcjй4 -,".chars() {
                assert_eq!(press(typed, modifiers), None, "{modifiers} {typed}");
            }
            assert_eq!(key(KeyEvent::new(KeyCode::Backspace, modifiers)), None);
        }
    }
}
