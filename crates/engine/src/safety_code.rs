//! Comparing one's own safety code with whatever another member has posted.

use serde::Serialize;
use ts_rs::TS;

use crate::wire::armour;
use crate::{Phrase, phrase};

const GROUPS: usize = 8;
const GROUP_LETTERS: usize = 4;
const LETTERS: usize = GROUPS * GROUP_LETTERS;

/// What a pasted text says about one's own safety code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CodeComparison {
    /// It holds this code, and no other.
    Same,
    /// It holds another code, whether or not it holds this one too.
    Different,
    /// It holds no whole code.
    NoCode,
}

impl CodeComparison {
    /// `pasted` may be one message or several, in any letter case and with any spacing.
    pub fn of(own: &str, pasted: &str) -> Self {
        // The relay chooses the bot's name and parts of a move, and could spell a code in them.
        let is_move = |part: &&str| ["/POST", armour::BEGIN].iter().any(|start| part.to_uppercase().starts_with(start));
        let words: Vec<String> = pasted.split_whitespace().filter(|part| !is_move(part)).flat_map(words_of).collect();
        let own = words_of(own).concat();
        let (mut rest, mut others, mut has_own) = (words.as_slice(), Vec::new(), false);
        while let Some(word) = rest.first() {
            let spelling = words_spelling(&own, rest);
            has_own |= spelling.is_some();
            others.push(if spelling.is_some() { "" } else { word.as_str() });
            rest = &rest[spelling.unwrap_or(1)..];
        }
        let has_length = |word: &str, letters| word.is_ascii() && word.len() == letters;
        let has_other = others.iter().any(|word| has_length(word, LETTERS))
            || others.windows(GROUPS).any(|groups| groups.iter().all(|group| has_length(group, GROUP_LETTERS)));
        match (has_other, has_own) {
            (true, _) => Self::Different,
            (false, true) => Self::Same,
            (false, false) => Self::NoCode,
        }
    }

    pub fn wording(self) -> Phrase {
        match self {
            Self::Same => phrase!("code-same"),
            Self::Different => phrase!("code-different"),
            Self::NoCode => phrase!("code-none"),
        }
    }
}

/// What a member posts in the group. It has no title or name, in which the relay could plant a code.
pub fn code_message(code: &str) -> Phrase {
    phrase!("code-message", code = code)
}

/// In capitals, with the letters that a code never has read as the digits that they resemble.
fn words_of(text: &str) -> Vec<String> {
    let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| word.to_ascii_uppercase().replace('O', "0").replace(['I', 'L'], "1")).collect()
}

/// How many of the first words spell exactly this code.
fn words_spelling(code: &str, words: &[String]) -> Option<usize> {
    let mut unspelt = code;
    for (count, word) in (1..).zip(words) {
        unspelt = unspelt.strip_prefix(word.as_str())?;
        if unspelt.is_empty() {
            return Some(count);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::CodeComparison::{self, Different, NoCode, Same};

    const OWN: &str = "7K0Q-1BZX-M4TT-9RWE-C2HD-55PA-YV8N-G3JS";
    const OTHER: &str = "7K0Q-1BZX-M4TT-9RWE-C2HD-55PA-YV8N-G3JT";

    #[test]
    fn a_code_is_found_in_a_whole_message_in_any_case_and_spacing() {
        for pasted in [
            OWN.to_owned(),
            OWN.to_lowercase().replace('-', " \n"),
            OWN.replace('-', ""),
            OWN.replace('-', "\u{2011}").replace('0', "o").replace('1', "l"),
            OWN.chars().flat_map(|letter| [letter, ' ']).collect(),
            format!("Anna, [29.12.2026 10:15]\nhttps://bot.test/#code-{OWN}\nMy Tamada safety code: {OWN}"),
            format!("Мой код безопасности в Tamada:{OWN}."),
        ] {
            assert_eq!(CodeComparison::of(OWN, &pasted), Same, "{pasted}");
        }
    }

    #[test]
    fn one_other_code_outweighs_any_number_of_ones_own() {
        for pasted in
            [OTHER.to_owned(), OTHER.replace('-', ""), format!("{OWN} {OTHER} {OWN}"), format!("{OTHER}-{OWN}")]
        {
            assert_eq!(CodeComparison::of(OWN, &pasted), Different, "{pasted}");
        }
    }

    #[test]
    fn a_code_in_a_posted_move_is_not_its_senders_code() {
        let code = OWN.replace('-', "");
        let posted = format!("/post@{code} [TAMADA:a+{code}+b:END]");
        for pasted in [posted.to_lowercase(), posted.to_uppercase(), posted] {
            assert_eq!(CodeComparison::of(OWN, &pasted), NoCode);
        }
    }

    #[test]
    fn part_of_a_code_is_never_the_same() {
        for pasted in ["", "yes", "🎅 да", &OWN[..34], &OWN[..38], &OWN[1..], &format!("{OWN}X")] {
            assert_eq!(CodeComparison::of(OWN, pasted), NoCode, "{pasted}");
        }
    }
}
