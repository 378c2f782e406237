//! The rules that differ between revisions.

use skald_core::Revision;

const SECOND: Revision = Revision::new(2);

pub(super) trait Gates {
    /// Names compare by [`fold`](crate::folding::fold), and with or without their hyphens.
    fn folds_names(self) -> bool;
    /// A whole word of a name beats the start of one.
    fn whole_words_first(self) -> bool;
    /// `me`, `it`, `all` and `#ID` are not names.
    fn has_references(self) -> bool;
    /// `my` is a filler, `using` means `with`, and the verbs beyond the Say button's are known.
    fn has_everyday_phrases(self) -> bool;
    /// Events record what was typed, for `again` and `it`.
    fn remembers_sentences(self) -> bool;
    /// Harm looks for a monster first, and a potion for a character.
    fn aims_by_side(self) -> bool;
    /// No character is named after words of the game, an object or a door, nor after the dead.
    fn reserves_names(self) -> bool;
    /// The name of one who has left or died is still theirs: it is not said aloud, nor taken for
    /// the start of another's.
    fn knows_the_absent(self) -> bool;
    /// A listener's name does not run on into the quoted words.
    fn quotes_end_names(self) -> bool;
    /// `say` refuses words that may be meant for one named in part, or for either of two.
    fn doubts_addressees(self) -> bool;
    /// Leaving beside hostile monsters is timed, and each attacks first.
    fn leaving_provokes(self) -> bool;
}

impl Gates for Revision {
    fn folds_names(self) -> bool {
        self >= SECOND
    }

    fn whole_words_first(self) -> bool {
        self >= SECOND
    }

    fn has_references(self) -> bool {
        self >= SECOND
    }

    fn has_everyday_phrases(self) -> bool {
        self >= SECOND
    }

    fn remembers_sentences(self) -> bool {
        self >= SECOND
    }

    fn aims_by_side(self) -> bool {
        self >= SECOND
    }

    fn reserves_names(self) -> bool {
        self >= SECOND
    }

    fn knows_the_absent(self) -> bool {
        self >= SECOND
    }

    fn quotes_end_names(self) -> bool {
        self >= SECOND
    }

    fn doubts_addressees(self) -> bool {
        self >= SECOND
    }

    fn leaving_provokes(self) -> bool {
        self >= SECOND
    }
}
