//! Corrects the key events that crossterm makes of a Unix terminal's bytes.
//!
//! A terminal sends the up arrow as an escape sequence of three bytes, `ESC [ A`, and the Esc key
//! as `ESC` alone. Crossterm misreads them in these cases:
//!
//! | What happened | Bytes | Crossterm's events | The game should get |
//! |---|---|---|---|
//! | tmux joined Esc and `a` | `ESC a` | Alt-`a` | Esc, `a` |
//! | tmux joined Esc and Up | `ESC ESC [ A` | Esc, `[`, `A` | Esc, Up |
//! | a slow link split Up | `ESC`, then `[ A` | Esc, `[`, `A` | Esc, Up |
//! | the terminal sent a report | `ESC ] 11;... BEL` | Alt-`]`, `1`, `1`... | nothing |
//!
//! The characters that are left of a misread sequence are called its *tail* here. A tail must not
//! reach the game, where `A` moves left and digits move too.
//!
//! Crossterm also reports `ESC ESC` as one Esc. That event looks just like a single press, so the
//! second Esc is lost. The loss is harmless, whereas a guessed Esc could close one page too many
//! and let the next key be played in the real game.

use std::mem;
use std::time::{Duration, Instant};

use crossterm::event::{KeyEvent, KeyModifiers};
use twenty48_core::Direction;
use twenty48_tui::Key;

use super::key_without_alt;

/// Characters that are closer together than this were sent at once, as nobody types so fast.
const TYPING_GAP: Duration = Duration::from_millis(50);
/// After this long, even a slow link would have delivered the rest of a tail.
const TAIL_TIMEOUT: Duration = Duration::from_secs(1);
/// How long a misread paste is waited for after a burst of its text. Crossterm drops the sequence
/// that ends a paste, so only a pause shows that it is over.
const PASTE_TIMEOUT: Duration = Duration::from_millis(250);
/// Events that are closer together than this are a burst. Even a key that is held down is slower.
const BURST_GAP: Duration = Duration::from_millis(10);
/// The characters that follow `ESC` to open a report, which is a terminal's answer to a query.
const REPORT_OPENERS: &str = "]P_^X";
/// The characters that the text of a report can begin with.
const REPORT_STARTS: &str = "0123456789>!=$G";

/// What the filter has just seen.
#[derive(Default, PartialEq)]
enum State {
    /// An ordinary key.
    #[default]
    Idle,
    /// Esc, which may really be the start of a sequence.
    AfterEsc,
    /// Esc and, a while later, `O`. That is either a typed letter or the middle of a split arrow.
    AfterLateO,
    /// Esc, then `[` or `O`, then these characters of a sequence that has not ended yet.
    InSequence(String),
    /// One of the [`REPORT_OPENERS`], which may also have been typed with Alt.
    AfterOpener,
    /// The text of a report.
    InReport,
    /// Pasted text, or the three characters of a click in the oldest mouse format.
    InPaste,
}

/// Turns key events into the keys that the player pressed, leaving out the tails of sequences.
#[derive(Default)]
pub(super) struct TailFilter {
    state: State,
    last_event_at: Option<Instant>,
    /// When the last event of a burst came. The wait for more text runs from here, so that typed
    /// keys cannot prolong it.
    last_burst_at: Option<Instant>,
    /// The arrival time of the Esc that began the current sequence, or the one that has just ended.
    pub(super) sequence_began: Option<Instant>,
}

impl TailFilter {
    /// Takes an event that arrived at `now`, and returns the keys that it stands for.
    pub(super) fn keys(&mut self, event: KeyEvent, now: Instant) -> Vec<Key> {
        let gap = time_since(self.last_event_at.replace(now), now);
        if gap < BURST_GAP {
            self.last_burst_at = Some(now);
        }
        let since_burst = time_since(self.last_burst_at, now);
        let previous = match mem::take(&mut self.state) {
            // A paste can hold any key, so only a pause ends the paste.
            State::InPaste if since_burst < PASTE_TIMEOUT => {
                return Vec::from_iter(self.hold(State::InPaste));
            }
            State::InReport if since_burst >= TAIL_TIMEOUT => State::Idle,
            state => state,
        };
        let sequence_began = self.sequence_began.take();

        let Some(key) = key_without_alt(event) else {
            return Vec::new();
        };
        // Alt with an arrow is a sequence of its own, but Alt with one of the keys below is sent as
        // `ESC` and then the key.
        let is_joined_to_esc = event.modifiers.contains(KeyModifiers::ALT)
            && matches!(
                key,
                Key::Char(_) | Key::Ctrl(_) | Key::Enter | Key::Backspace
            );
        if !is_joined_to_esc {
            let filtered = self.filter(previous, key, gap);
            if self.state == State::AfterEsc {
                self.sequence_began = Some(now);
            } else if filtered != Some(key) || self.state == State::AfterLateO {
                self.sequence_began = sequence_began;
            }
            // The wait for the text of a paste or a report starts when its opening sequence is
            // complete, however slowly that sequence came.
            if self.state == State::InPaste || self.state == State::AfterOpener {
                self.last_burst_at = Some(now);
            }
            return Vec::from_iter(filtered);
        }
        match key {
            // `ESC \` ends a report.
            Key::Char('\\') if previous == State::InReport => Vec::new(),
            Key::Char(typed) if REPORT_OPENERS.contains(typed) => {
                self.state = State::AfterOpener;
                self.last_burst_at = Some(now);
                Vec::new()
            }
            _ => vec![Key::Esc, key],
        }
    }

    /// Chooses the next state, and returns the key that the game should get, if there is one.
    /// `gap` is the time since the event before.
    fn filter(&mut self, previous: State, key: Key, gap: Duration) -> Option<Key> {
        let at_once = gap < TYPING_GAP;
        match (previous, key) {
            (State::AfterEsc, Key::Char('[')) => self.hold(State::InSequence(String::new())),
            (State::AfterEsc, Key::Char('O')) if at_once => {
                self.hold(State::InSequence(String::new()))
            }
            (State::AfterEsc, Key::Char('O')) => {
                self.state = State::AfterLateO;
                Some(key)
            }
            (State::AfterEsc, Key::Char(typed)) if at_once && REPORT_OPENERS.contains(typed) => {
                self.hold(State::AfterOpener)
            }
            (State::AfterLateO, Key::Char(typed)) if at_once && typed.is_ascii() => {
                self.extend_sequence(String::new(), typed)
            }
            (State::InSequence(tail), Key::Char(typed)) if continues_sequence(typed, gap) => {
                self.extend_sequence(tail, typed)
            }
            (State::AfterOpener, Key::Char(typed)) if at_once && REPORT_STARTS.contains(typed) => {
                self.hold(State::InReport)
            }
            (State::InReport, Key::Char(_) | Key::Enter) => self.hold(State::InReport),
            // A report ends with a bell, which is Ctrl-G, or with `ESC \`, which may be split.
            (State::InReport, Key::Ctrl('g')) => None,
            (State::InReport, Key::Esc) if at_once => self.hold(State::AfterEsc),
            (_, Key::Esc) => {
                self.state = State::AfterEsc;
                Some(key)
            }
            _ => Some(key),
        }
    }

    /// Goes to `state`, and gives the game no key.
    fn hold(&mut self, state: State) -> Option<Key> {
        self.state = state;
        None
    }

    /// Adds `typed` to the tail of a sequence. Returns the sequence's key once it is complete.
    fn extend_sequence(&mut self, mut tail: String, typed: char) -> Option<Key> {
        tail.push(typed);
        // Numbers and their separators sort before `@`, and any later character ends a sequence.
        // The exception is a second `[`, which the Linux console sends for F1 to F5.
        if typed < '@' || tail == "[" {
            return self.hold(State::InSequence(tail));
        }
        match tail.as_str() {
            // Text follows both the start of a paste and a click in the oldest mouse format.
            "200~" | "M" => self.hold(State::InPaste),
            "H" | "1~" | "7~" => Some(Key::Home),
            "F" | "4~" | "8~" => Some(Key::End),
            "5~" => Some(Key::PageUp),
            "6~" => Some(Key::PageDown),
            _ => arrow(&tail).map(Key::Arrow),
        }
    }
}

/// Returns the time from `earlier` to `now`, which is endless if there was no earlier moment.
fn time_since(earlier: Option<Instant>, now: Instant) -> Duration {
    earlier.map_or(Duration::MAX, |earlier| now - earlier)
}

/// Returns whether `typed`, which came after `gap`, is more of a sequence rather than a new key.
/// The longer the gap, the fewer characters are believed to be part of the sequence.
fn continues_sequence(typed: char, gap: Duration) -> bool {
    if gap < TYPING_GAP {
        typed.is_ascii_graphic()
    } else if gap < TAIL_TIMEOUT {
        typed.is_ascii_graphic() && !typed.is_ascii_lowercase()
    } else {
        matches!(typed, 'A'..='D' | ';' | '~')
    }
}

/// Returns the direction of an arrow's tail, such as `A` or, with modifiers, `1;2A`.
fn arrow(tail: &str) -> Option<Direction> {
    let letter = tail.trim_start_matches(|it: char| it.is_ascii_digit() || it == ';');
    match letter {
        "A" => Some(Direction::Up),
        "B" => Some(Direction::Down),
        "C" => Some(Direction::Right),
        "D" => Some(Direction::Left),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::KeyCode;

    use super::*;

    /// Returns the keys for an Esc event and then the characters of `parts`, with `gap_ms`
    /// milliseconds before each part.
    fn keys_after_esc(parts: &[&str], gap_ms: u64) -> Vec<Key> {
        let mut filter = TailFilter::default();
        let mut now = Instant::now();
        let mut keys = filter.keys(KeyCode::Esc.into(), now);
        for part in parts {
            now += Duration::from_millis(gap_ms);
            for typed in part.chars() {
                keys.extend(filter.keys(KeyCode::Char(typed).into(), now));
            }
        }
        keys
    }

    #[test]
    fn a_tail_gives_its_key_however_late_it_comes() {
        for (tail, key) in [
            ("[A", Key::Arrow(Direction::Up)),
            ("[1;5D", Key::Arrow(Direction::Left)),
            ("[6~", Key::PageDown),
            ("[H", Key::Home),
        ] {
            for gap_ms in [0, 80, 9000] {
                assert_eq!(keys_after_esc(&[tail], gap_ms), [Key::Esc, key]);
            }
        }
    }

    #[test]
    fn other_tails_give_nothing_and_swallow_no_later_key() {
        for tail in [
            "[2~",
            "[[A",
            "OS",
            "[<0;24;8M",
            "[M H,",
            "[200~wasd",
            "[1",
            "[",
        ] {
            let keys = keys_after_esc(&[tail, "a"], 1100);
            let without_o = keys.into_iter().filter(|&key| key != Key::Char('O'));
            assert_eq!(
                Vec::from_iter(without_o),
                [Key::Esc, Key::Char('a')],
                "{tail}"
            );
        }
    }

    #[test]
    fn typed_keys_do_not_prolong_the_wait_for_the_end_of_a_text() {
        for (opening, gap_ms, typed) in [
            ("[200~hello", 400, 8),
            ("[200~hello", 100, 6),
            ("[M H,", 400, 8),
        ] {
            let parts = [opening, "a", "a", "a", "a", "a", "a", "a", "a"];
            let keys = keys_after_esc(&parts, gap_ms);
            assert_eq!(keys[1..], [Key::Char('a')].repeat(typed), "{opening}");
        }
    }

    #[test]
    fn no_key_inside_a_paste_ends_it() {
        let ctrl_l = KeyEvent::new(KeyCode::Char('l'), KeyModifiers::CONTROL);
        let alt_a = KeyEvent::new(KeyCode::Char('a'), KeyModifiers::ALT);
        let others = [KeyCode::Esc, KeyCode::Up, KeyCode::Backspace, KeyCode::F(1)];
        for inside in others
            .map(KeyEvent::from)
            .into_iter()
            .chain([ctrl_l, alt_a])
        {
            let mut filter = TailFilter::default();
            let now = Instant::now();
            filter.keys(KeyCode::Esc.into(), now);
            let typed = |text: &'static str| text.chars().map(|it| KeyCode::Char(it).into());
            for event in typed("[200~x").chain([inside]).chain(typed("wasd")) {
                assert_eq!(filter.keys(event, now), [], "{inside:?}");
            }
        }
    }

    #[test]
    fn a_tail_began_with_its_esc_and_the_next_key_did_not() {
        let mut filter = TailFilter::default();
        let start = Instant::now();
        filter.keys(KeyCode::Esc.into(), start);
        for (typed, began) in [('[', Some(start)), ('D', Some(start)), ('a', None)] {
            filter.keys(KeyCode::Char(typed).into(), start + TAIL_TIMEOUT);
            assert_eq!(filter.sequence_began, began, "{typed}");
        }
    }

    #[test]
    fn capitals_typed_after_esc_are_letters() {
        assert_eq!(
            keys_after_esc(&["O", "A"], 150),
            [Key::Esc, Key::Char('O'), Key::Char('A')]
        );
    }
}
