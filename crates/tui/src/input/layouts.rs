//! Maps the letters of other keyboard layouts to the keys in the same places on a US keyboard.
//!
//! A terminal reports the letter that was typed, not the key that was pressed. With a Russian
//! layout the key of `w` sends `ц`, and this module lets it still move up.

use std::ops::{Range, RangeInclusive};

/// The letter keys of a US keyboard, row by row.
const US_LETTERS: &str = "qwertyuiopasdfghjklzxcvbnm";
/// Marks a key on which a layout has no letter.
const NO_LETTER: char = '.';

/// Characters of a keyboard layout, and the US key that each one lies on.
struct Layout {
    letters: &'static str,
    us_keys: &'static str,
}

impl Layout {
    /// Makes a layout from its letters in the order of [`US_LETTERS`].
    const fn in_us_order(letters: &'static str) -> Self {
        Self {
            letters,
            us_keys: US_LETTERS,
        }
    }

    /// Returns each letter together with its US key.
    fn pairs(&self) -> impl Iterator<Item = (char, char)> {
        let pairs = self.letters.chars().zip(self.us_keys.chars());
        pairs.filter(|&(letter, _)| letter != NO_LETTER)
    }
}

const LAYOUTS: [Layout; 12] = [
    // Russian.
    Layout::in_us_order("йцукенгшщзфывапролдячсмить"),
    // The letters in which Ukrainian and Belarusian differ from Russian.
    Layout {
        letters: "іў",
        us_keys: "so",
    },
    // Greek.
    Layout::in_us_order(".ςερτυθιοπασδφγηξκλζχψωβνμ"),
    // Korean.
    Layout::in_us_order("ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ"),
    // Korean with Shift.
    Layout::in_us_order("ㅃㅉㄸㄲㅆ"),
    // Arabic.
    Layout::in_us_order("ضصثقفغعهخحشسيبلاتنمئءؤر.ىة"),
    // The letters in which Persian differs from Arabic, and the digits of both.
    Layout {
        letters: "یظطزذپ؟٢٤٦٨۲۴۶۸",
        us_keys: "dzxcbm?24682468",
    },
    // Hebrew.
    Layout::in_us_order(".׳קראטוןםפשדגכעיחלךזסבהנמצ"),
    // Thai.
    Layout::in_us_order("ๆไำพะัีรนยฟหกดเ้่าสผปแอิืท"),
    // Devanagari, in the InScript layout.
    Layout::in_us_order("ौैाीूबहगदजोे्िुपरकतॆंमनवलस"),
    // Georgian.
    Layout::in_us_order("ქწერტყუიოპასდფგჰჯკლზხცვბნმ"),
    // Japanese kana.
    Layout::in_us_order("たていすかんなにらせちとしはきくまのりつさそひこみも"),
];

/// The full-width forms of `!` to `~`, which input methods for Chinese and Japanese send.
const FULL_WIDTH_ASCII: RangeInclusive<u32> = 0xff01..=0xff5e;
const FULL_WIDTH_SPACE: char = '\u{3000}';
/// The first code of Devanagari's block in Unicode.
const DEVANAGARI: u32 = 0x900;
/// The blocks from Bengali to Malayalam. They list their letters in the same order as Devanagari,
/// and share its InScript layout.
const OTHER_INDIC_SCRIPTS: Range<u32> = 0x980..0xd80;
const INDIC_BLOCK_SIZE: u32 = 0x80;

/// Returns the character of the US key on which `typed` lies, or `typed` if that is not known.
/// The result is in lower case, so that Caps Lock changes nothing.
pub(super) fn latin(typed: char) -> char {
    let typed = normalize(typed).unwrap_or(typed).to_ascii_lowercase();
    LAYOUTS
        .iter()
        .flat_map(Layout::pairs)
        .find(|&(letter, _)| letter == typed)
        .map_or(typed, |(_, us_key)| us_key)
}

/// Returns the form of `typed` that [`LAYOUTS`] lists, or its ASCII form if it is full-width.
fn normalize(typed: char) -> Option<char> {
    let code = u32::from(typed);
    if FULL_WIDTH_ASCII.contains(&code) {
        char::from_u32(code - FULL_WIDTH_ASCII.start() + u32::from('!'))
    } else if typed == FULL_WIDTH_SPACE {
        Some(' ')
    } else if OTHER_INDIC_SCRIPTS.contains(&code) {
        char::from_u32(DEVANAGARI + code % INDIC_BLOCK_SIZE)
    } else {
        typed.to_lowercase().next()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_letter_lies_on_two_keys() {
        for (letter, us_key) in LAYOUTS.iter().flat_map(Layout::pairs) {
            assert_eq!(latin(letter), us_key, "{letter}");
        }
    }

    /// Windows reports Ctrl with the layout's own letter, so a wrong `c` would quit the game.
    #[test]
    fn only_letters_on_the_key_of_c_become_c() {
        for letter in ['с', 'ψ', 'ㅊ'] {
            assert_eq!(latin(letter), 'c');
        }
        for letter in ['ы', 'ж', 'ա'] {
            assert_ne!(latin(letter), 'c');
        }
    }
}
