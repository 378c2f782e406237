//! Names as people compare them.

use icu_properties::props::{DefaultIgnorableCodePoint, Script};
use icu_properties::{CodePointMapData, CodePointSetData};
use unicode_normalization::UnicodeNormalization;

/// `text` after NFKC and full case folding, without invisible characters, accents or apostrophes,
/// and with one space for each run of hyphens and white space. Empty if nothing in it is visible.
pub(crate) fn fold(text: &str) -> String {
    // Before NFKC, which makes a space and an accent of `´`.
    let visible = text.chars().filter(|c| !is_invisible(*c) && !is_apostrophe(*c));
    let cased = caseless::default_case_fold_str(&String::from_iter(visible.nfkd()));
    let mut plain = String::with_capacity(cased.len());
    for c in cased.nfkd().filter(|c| !is_accent(*c) && !is_apostrophe(*c)).nfc() {
        match latin_spelling(c) {
            Some(letters) => plain.push_str(&letters.to_ascii_lowercase()),
            None => plain.push(if is_hyphen(c) { ' ' } else { c }),
        }
    }
    Vec::from_iter(plain.split_whitespace()).join(" ")
}

fn is_invisible(c: char) -> bool {
    const BRAILLE_BLANK: char = '\u{2800}';
    c == BRAILLE_BLANK || CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c)
}

fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '‘' | '’' | 'ʼ' | 'ʻ' | '`' | '´' | '′')
}

fn is_hyphen(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// The blocks of diacritical marks. Other scripts' marks are vowels, and tell names apart.
fn is_accent(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36f}' | '\u{1ab0}'..='\u{1aff}' | '\u{1dc0}'..='\u{1dff}')
}

/// How a Latin letter with no accent to drop, such as `æ` or `ł`, is typed without its key.
fn latin_spelling(c: char) -> Option<&'static str> {
    let is_latin = !c.is_ascii() && CodePointMapData::<Script>::new().get(c) == Script::Latin;
    let letters = is_latin.then(|| deunicode::deunicode_char(c))??;
    (!letters.is_empty() && letters.bytes().all(|c| c.is_ascii_alphabetic())).then_some(letters)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_folds_to_what_anyone_can_type() {
        for (name, folded) in [
            ("Straße", "strasse"),
            ("ẞ", "ss"),
            ("Ægir", "aegir"),
            ("Łukasz Ørn", "lukasz orn"),
            ("B\u{200b}o\u{ad}\u{fe0f}", "bo"),
            ("Ｂ𝐨", "bo"),
            ("Thor’s  Ice‑Wand ", "thors ice wand"),
            ("Thor´s", "thors"),
            ("İda Zoe\u{308}", "ida zoe"),
            ("ΟΔΥΣΣΕΎΣ", "οδυσσευσ"),
            ("\u{3164}\u{200d} \u{2800}", ""),
        ] {
            assert_eq!(fold(name), folded);
            assert_eq!(fold(folded), folded);
        }
    }

    #[test]
    fn other_scripts_keep_their_names_apart() {
        for (one, other) in [("Иван", "ivan"), ("राम", "रीम"), ("ガ", "カ"), ("李", "里")]
        {
            assert_ne!(fold(one), fold(other));
        }
    }
}
