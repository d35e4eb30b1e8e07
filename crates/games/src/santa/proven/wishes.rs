//! What a member tells their Santa alone, and the boxes that it travels in.

use serde::{Deserialize, Serialize};
use tamada_crypto::{PointBox, Rng, Scalar};
use tamada_engine::transcript::{Blob, Seat, decode, encode};
use tamada_engine::{Form, Me, Pause, Phrase, Question, QuestionRole, phrase};
use zeroize::{Zeroize, ZeroizeOnDrop, Zeroizing};

use super::lists::Lane;
use super::version::Version;

const LONGEST_WISH: usize = 4000;
const LONGEST_ADDRESS: usize = 500;
/// Wishes are padded to the least of these that holds them. The last holds the longest texts in any script.
const SIZES: [usize; 4] = [512, 2048, 8192, 4 * (LONGEST_WISH + LONGEST_ADDRESS) + 4];
const LONGEST_WISH_V1: usize = 1000;

/// How long a text may be.
#[derive(Clone, Copy)]
pub(super) enum Limit {
    Characters(usize),
    /// For a box of one size.
    Bytes(usize),
}

/// What a member would like, and where to send it.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize, Zeroize, ZeroizeOnDrop)]
pub(super) struct Wishes {
    pub wish: String,
    pub address: String,
}

impl Wishes {
    /// Both texts, and two bytes for the length of each.
    pub const SIZE_V1: usize = LONGEST_WISH_V1 + LONGEST_ADDRESS + 4;

    pub fn sizes(version: Version) -> &'static [usize] {
        if version.is_first { &[Self::SIZE_V1] } else { &SIZES }
    }

    /// The encoding, and the size that it is padded to.
    pub fn padded(&self, version: Version) -> (Zeroizing<Vec<u8>>, usize) {
        let plain = Zeroizing::new(encode(self));
        let size = Self::sizes(version).iter().find(|&&size| size >= plain.len());
        (plain, *size.expect("texts are measured as they are typed"))
    }

    /// Asked at the join.
    pub fn ask(me: &Me, version: Version) -> Result<Self, Pause> {
        let form = Form::Text { optional: true };
        let wish = Question::new("wish", phrase!("santa-ask-wish"), form.clone());
        let address = Question::new("address", phrase!("santa-ask-address"), form);
        Self::default().with_answers(
            me,
            version,
            [wish, address].map(|question| question.with_role(QuestionRole::Wishes)),
        )
    }

    pub fn offers() -> [Question; 2] {
        let form = Form::Text { optional: false };
        [
            Question::new("wish", phrase!("santa-offer-wish"), form.clone()),
            Question::new("address", phrase!("santa-offer-address"), form),
        ]
        .map(|offer| offer.with_role(QuestionRole::Wishes))
    }

    /// An empty answer changes nothing, and a dash clears the text.
    pub fn with_answers(
        mut self,
        me: &Me,
        version: Version,
        questions: impl IntoIterator<Item = Question>,
    ) -> Result<Self, Pause> {
        for question in questions {
            let (field, longest) = match (question.id.as_str(), version.is_first) {
                ("wish", false) => (&mut self.wish, Limit::Characters(LONGEST_WISH)),
                ("wish", true) => (&mut self.wish, Limit::Bytes(LONGEST_WISH_V1)),
                (_, false) => (&mut self.address, Limit::Characters(LONGEST_ADDRESS)),
                (_, true) => (&mut self.address, Limit::Bytes(LONGEST_ADDRESS)),
            };
            let text = me.ask(question, |answer| read_text(answer, longest))?;
            if !text.is_empty() {
                field.zeroize();
            }
            if !matches!(text.as_str(), "-" | "–" | "—") {
                field.push_str(&text);
            }
        }
        Ok(self)
    }

    pub fn keep(&self, me: &Me, version: Version, rng: &mut Rng) -> Blob {
        let (plain, size) = self.padded(version);
        Blob(me.secrets.seal_to_self("wishes", &plain, size, rng))
    }

    /// Sealed to the slot before the member's own.
    pub fn parcel(&self, me: &Me, version: Version, lane: &Lane, secret: &Scalar, rng: &mut Rng) -> Option<PointBox> {
        let santa = lane.slots[lane.before(lane.slot_of(secret)?)];
        let label: [&[u8]; 3] = [b"santa parcel", &me.binding.game, &me.binding.author];
        let (plain, size) = self.padded(version);
        PointBox::seal(&label, lane.base, santa, &plain, size, rng).ok()
    }

    pub fn from_parcel(me: &Me, author: Seat, parcel: &PointBox, secret: &Scalar) -> Option<Self> {
        let label: [&[u8]; 3] = [b"santa parcel", &me.binding.game, &me.roster[author].key.bytes()];
        decode(&parcel.open(&label, secret)?)
    }
}

/// What the owner typed, refused if it is too long.
pub(super) fn read_text(answer: &[String], limit: Limit) -> Result<Zeroizing<String>, Phrase> {
    let joined = Zeroizing::new(answer.join("\n"));
    let text = Zeroizing::new(joined.trim().replace("\r\n", "\n"));
    let over = match limit {
        Limit::Characters(most) => text.chars().skip(most).count(),
        Limit::Bytes(most) => text.char_indices().filter(|(at, letter)| at + letter.len_utf8() > most).count(),
    };
    match over {
        0 => Ok(text),
        over => Err(phrase!("santa-too-long", over = over)),
    }
}
