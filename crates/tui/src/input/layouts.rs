//! Letters of other scripts, as the key in the same place on a US keyboard.

const US: &str = "qwertyuiopasdfghjklzxcvbnm";

/// Letters, each list with the keys that they lie on. A `.` stands for a key that has no letter.
const PLACES: [(&str, &str); 12] = [
    // Russian, then the letters in which Ukrainian and Belarusian differ from it.
    ("йцукенгшщзфывапролдячсмить", US),
    ("іў", "so"),
    (".ςερτυθιοπασδφγηξκλζχψωβνμ", US),
    // Korean, then with Shift.
    ("ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ", US),
    ("ㅃㅉㄸㄲㅆ", US),
    // Arabic, then Persian where it differs, and the digits of both.
    ("ضصثقفغعهخحشسيبلاتنمئءؤر.ىة", US),
    ("یظطزذپ؟٢٤٦٨۲۴۶۸", "dzxcbm?24682468"),
    (".׳קראטוןםפשדגכעיחלךזסבהנמצ", US),
    ("ๆไำพะัีรนยฟหกดเ้่าสผปแอิืท", US),
    // InScript, in Devanagari.
    ("ौैाीूबहगदजोे्िुपरकतॆंमनवलस", US),
    ("ქწერტყუიოპასდფგჰჯკლზხცვბნმ", US),
    // Japanese kana.
    ("たていすかんなにらせちとしはきくまのりつさそひこみも", US),
];

/// In lower case too, so that Caps Lock changes nothing.
pub(super) fn latin(typed: char) -> char {
    let folded = match u32::from(typed) {
        // The full-width forms of ASCII, which input methods for Chinese and Japanese send.
        wide @ 0xff01..=0xff5e => char::from_u32(wide - 0xfee0),
        0x3000 => Some(' '),
        // The scripts of India share one order in Unicode, as they share the InScript layout.
        indic @ 0x980..0xd80 => char::from_u32(0x900 + indic % 0x80),
        _ => typed.to_lowercase().next(),
    };
    let letter = folded.unwrap_or(typed).to_ascii_lowercase();
    let mut pairs = PLACES
        .iter()
        .flat_map(|(letters, places)| letters.chars().zip(places.chars()));
    pairs
        .find(|&(known, _)| known == letter && !known.is_ascii())
        .map_or(letter, |(_, place)| place)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_letter_has_two_places() {
        for (letters, places) in PLACES {
            let pairs = letters
                .chars()
                .zip(places.chars())
                .filter(|&(letter, _)| letter != '.');
            pairs.for_each(|(letter, place)| assert_eq!(latin(letter), place, "{letter}"));
        }
    }

    /// Windows reports Ctrl with the layout's own letter.
    #[test]
    fn only_the_key_of_c_is_c() {
        assert_eq!(
            ['с', 'ы', 'ж', 'ψ', 'ㅊ', 'ա'].map(|letter| latin(letter) == 'c'),
            [true, false, false, true, true, false]
        );
    }
}
