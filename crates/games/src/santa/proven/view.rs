//! What a member alone sees: their giftee, their letters, and what they may do unasked.

use tamada_engine::transcript::Seat;
use tamada_engine::{Choice, Form, LineRole, Lines, Me, Phrase, Question, QuestionRole, View, phrase};

use super::giftee::{self, Giftee};
use super::mail::{Content, Letter, Mailbox};
use super::past_giftees;
use super::ring::Ring;
use super::state::{Santa, Stage};
use super::wishes::Wishes;
use crate::santa::view::{Gift, GifteeView, LetterKind, LetterView, MailView, SantaView, WishesView, Writer};

/// The ids of the offers.
pub(super) const AVOID: &str = "avoid";
pub(super) const TO_GIFTEE: &str = "to-giftee";
pub(super) const TO_SANTA: &str = "to-santa";
pub(super) const SENT: &str = "gift-sent";
pub(super) const RECEIVED: &str = "gift-received";
pub(super) const LETTERS: [&str; 4] = [TO_GIFTEE, TO_SANTA, SENT, RECEIVED];

pub(super) fn of(santa: &Santa, me: &Me) -> View {
    let mut shown = Shown::default();
    if let Some(seat) = me.seat.filter(|seat| santa.present.contains(seat)) {
        shown.member(santa, me, seat);
    }
    View::new(&shown.data, shown.lines, shown.offers)
}

/// A view while it is put together.
#[derive(Default)]
struct Shown {
    data: SantaView,
    lines: Lines,
    offers: Vec<Question>,
}

impl Shown {
    fn member(&mut self, santa: &Santa, me: &Me, seat: Seat) {
        let secret = santa.secret(me);
        match &santa.stage {
            Stage::Ring(ring) if let Some(mailbox) = Mailbox::new(me, ring, &secret) => {
                self.in_ring(me, seat, &mailbox, me.permit(&santa.drawing(me)).is_ok())
            }
            Stage::Ring(_) => self.lines.push(phrase!("santa-view-unplaced")),
            Stage::Draw(draw)
                if !draw.has_strikes
                    && let Some(slot) = draw.lanes[0].slot_of(&secret) =>
            {
                self.giftee(me, &Giftee::drawn(me, draw, 0, slot, &secret), false);
                // With a name to unwrap, nobody would look at the confirmation that everyone else waits for.
                self.data.gift.take_if(|_| !draw.tags.contains_key(&seat));
            }
            _ if santa.redraws > 0 => self.lines.push_as(LineRole::Alert, phrase!("santa-view-void")),
            _ => self.giftee(me, &Giftee::Unknown, false),
        }
        self.data.own = Some(wishes_view(&Wishes::own(santa, me)));
        if santa.version.is_first && santa.ring().is_some() || santa.takes_edit(seat) {
            self.offers.extend(Wishes::offers());
        }
        self.offers.extend(avoid_offer(santa, me, seat));
    }

    /// Until the owner `has_confirmed` the group as it is now, a ring that they have not tagged may hold a fake.
    fn in_ring(&mut self, me: &Me, seat: Seat, mailbox: &Mailbox, has_confirmed: bool) {
        let (ring, is_trusted) = (mailbox.ring, |ring: &Ring| has_confirmed || ring.draw.tags.contains_key(&seat));
        let trusted = ring.ancestry().find(|ring| is_trusted(ring) || ring.change.is_none());
        let giftee = match Giftee::at(me, seat, mailbox) {
            Giftee::Known(new, _) | Giftee::Barred(new)
                if ring.change.is_some() && trusted.and_then(|ring| ring.giftee(me, mailbox.secret)) != Some(new) =>
            {
                Giftee::Unknown
            }
            giftee => giftee,
        };
        self.data.change = giftee::change(me, seat, mailbox, &giftee);
        self.data.changed = Some(self.data.change.is_some());
        self.lines.extend_as(LineRole::Alert, self.data.change.is_some().then(|| phrase!("santa-view-changed")));
        match giftee {
            Giftee::Unknown if giftee::had_another(me, seat, mailbox) => {
                self.lines.push_as(LineRole::Alert, phrase!("santa-view-changing"));
            }
            // Without a name, a member can tell no more than that they have none yet.
            Giftee::Gone if ring.giftee(me, mailbox.secret).is_none() => self.giftee(me, &Giftee::Unknown, false),
            Giftee::Barred(who) if !ring.version.is_first => {
                self.lines.push_as(LineRole::Alert, phrase!("santa-view-barred", who = who));
                self.offers.push(giftee::keep_offer(who, mailbox.secret));
            }
            _ => self.giftee(me, &giftee, ring.settled),
        }
        // With a name to unwrap, nobody would look at the confirmation that someone else waits for.
        self.data.gift.take_if(|_| !ring.history().any(|ring| ring.draw.tags.contains_key(&seat)));

        let earlier = mailbox.earlier(me);
        let mut thread = |side| {
            let shown = conversation(me, &earlier, mailbox, side).filter(|(mailbox, _)| is_trusted(mailbox.ring));
            let (lines, letters): (Vec<_>, Vec<_>) =
                shown.filter_map(|(mailbox, letter)| show_letter(mailbox, side, letter)).unzip();
            self.lines.extend_as(LineRole::Drawn, lines);
            letters
        };
        self.data.mail = Some(MailView { giftee: thread(Writer::Giftee), santa: thread(Writer::Santa) });
        self.offers.extend(letter_offers(me, &earlier, mailbox, &giftee));
        let must_wait = matches!(giftee, Giftee::Known(..)) && !mailbox.ring.hides_writers(me.roster);
        self.lines.extend(must_wait.then(|| phrase!("santa-view-letters-later")));
    }

    fn giftee(&mut self, me: &Me, giftee: &Giftee, is_drawn: bool) {
        let lines = &mut self.lines;
        match giftee {
            Giftee::Unknown => lines.push_as(LineRole::Drawn, phrase!("santa-view-unknown")),
            Giftee::Gone => lines.push_as(LineRole::Alert, phrase!("santa-view-gone")),
            Giftee::Barred(seat) => lines.push_as(LineRole::Alert, phrase!("santa-view-clash", who = *seat)),
            Giftee::Known(seat, wishes) => {
                let told = wishes.as_ref().map(wishes_view).unwrap_or_default();
                let wish = told.wish.as_deref().map(|wish| phrase!("santa-view-wish", text = wish));
                let address = told.address.as_deref().map(|address| phrase!("santa-view-address", text = address));
                lines.push_as(LineRole::Drawn, phrase!("santa-view-giftee", who = *seat));
                lines.extend_as(LineRole::Drawn, wish.into_iter().chain(address));
                lines.extend(wishes.is_none().then(|| phrase!("santa-view-wishes-to-come")));
                self.data.giftee = Some(GifteeView::new(&me.roster[*seat].person, told));
                self.data.gift = Some(Gift { is_drawn, has_wishes: wishes.is_some() });
            }
        }
    }
}

fn wishes_view(Wishes { wish, address }: &Wishes) -> WishesView {
    let text = |text: &String| Some(text.clone()).filter(|text| !text.is_empty());
    WishesView { wish: text(wish), address: text(address) }
}

/// The letters with one neighbour, oldest first. Those with a Santa run on through every change, so that they never
/// show whether it is the same person. Those with a giftee begin anew with each one.
fn conversation<'m, 'r>(
    me: &'m Me,
    earlier: &'m [Mailbox<'r>],
    present: &'m Mailbox<'r>,
    side: Writer,
) -> impl Iterator<Item = (&'m Mailbox<'r>, &'m Letter)> {
    let giftee = move |mailbox: &Mailbox| mailbox.ring.giftee(me, mailbox.secret);
    let is_santa = matches!(side, Writer::Santa);
    let same = earlier.iter().filter(move |mailbox| is_santa || giftee(mailbox) == giftee(present));
    same.chain([present]).flat_map(move |mailbox| {
        mailbox.with(if is_santa { mailbox.santa() } else { mailbox.giftee() }).map(move |letter| (mailbox, letter))
    })
}

/// In the lobby, a choice among the members whom this one could still draw.
pub(super) fn avoid_offer(santa: &Santa, me: &Me, seat: Seat) -> Option<Question> {
    if santa.version.is_first || !matches!(santa.stage, Stage::Lobby(_)) {
        return None;
    }
    let exclusions = santa.rules.exclusions(me.roster);
    let others = me.roster.seats().into_iter().filter(|&other| other != seat && !exclusions.bars(seat, other));
    let (past, rest): (Vec<Seat>, Vec<Seat>) = others.partition(|&other| past_giftees::includes(me, other));
    let choice = |&other: &Seat| Choice { value: other.0.to_string(), label: Phrase::just(other) };
    let choices: Vec<_> = past.iter().chain(&rest).map(choice).collect();
    let prompt =
        if past.is_empty() { phrase!("santa-offer-avoid") } else { phrase!("santa-offer-avoid-past", who = past) };
    let most = choices.len();
    (most > 0).then(|| Question::new(AVOID, prompt, Form::Choose { choices, fewest: 1, most }))
}

/// `side` is the neighbour whom the conversation is with.
fn show_letter(mailbox: &Mailbox, side: Writer, letter: &Letter) -> Option<(Phrase, LetterView)> {
    use Writer::{Giftee, Me, Santa};
    let from = if usize::from(letter.from) == mailbox.slot { Me } else { side };
    let (writer, way) = match (from, side) {
        (Me, Giftee) => ("me", "to-giftee"),
        (Me, _) => ("me", "to-santa"),
        (Giftee, _) => ("giftee", "giftee"),
        (Santa, _) => ("santa", "santa"),
    };
    let (line, kind, text) = match (&letter.content, from, side) {
        (Content::Text(text), ..) => {
            (phrase!("santa-letter", way = way, text = text.as_str()), LetterKind::Text, Some(text.clone()))
        }
        (Content::GiftSent, Santa, _) | (Content::GiftSent, Me, Giftee) => {
            (phrase!("santa-letter-sent", from = writer), LetterKind::Sent, None)
        }
        (Content::GiftReceived, Giftee, _) | (Content::GiftReceived, Me, Santa) => {
            (phrase!("santa-letter-received", from = writer), LetterKind::Received, None)
        }
        _ => return None,
    };
    Some((line, LetterView { from, kind, text }))
}

/// Nothing goes into a ring that the member has not confirmed, that is in doubt, or that has a gap: a leaver may hold the
/// reader's slot, and the leaver's Santa must not be the only one whose letter stays back.
pub(super) fn letter_offers(me: &Me, earlier: &[Mailbox], mailbox: &Mailbox, giftee: &Giftee) -> Vec<Question> {
    let draw = &mailbox.ring.draw;
    if mailbox.ring.gaps > 0 || draw.is_in_doubt(me) || !me.seat.is_some_and(|seat| draw.tags.contains_key(&seat)) {
        return Vec::new();
    }
    let has_told = |side, is_it: fn(&Content) -> bool| {
        let mut letters = conversation(me, earlier, mailbox, side);
        letters.any(|(mailbox, letter)| usize::from(letter.from) == mailbox.slot && is_it(&letter.content))
    };
    // A letter that waited on the device must not reach someone who has become the neighbour since.
    let to = |role, neighbour: usize, offer: Question| {
        offer.with_role(role).about(format!("{}/{neighbour}", mailbox.ring.stood))
    };
    let to_giftee = |id, prompt, form| to(QuestionRole::ToGiftee, mailbox.giftee(), Question::new(id, prompt, form));
    let to_santa = |id, prompt, form| to(QuestionRole::ToSanta, mailbox.santa(), Question::new(id, prompt, form));
    let text = Form::Text { optional: false };
    let mut offers = Vec::new();
    if matches!(giftee, Giftee::Known(..)) && mailbox.ring.hides_writers(me.roster) {
        offers.push(to_giftee(TO_GIFTEE, phrase!("santa-offer-to-giftee"), text.clone()));
        if !has_told(Writer::Giftee, |content| matches!(content, Content::GiftSent)) {
            offers.push(to_giftee(SENT, phrase!("santa-offer-sent"), Form::Action));
        }
    }
    offers.push(to_santa(TO_SANTA, phrase!("santa-offer-to-santa"), text));
    if !has_told(Writer::Santa, |content| matches!(content, Content::GiftReceived)) {
        offers.push(to_santa(RECEIVED, phrase!("santa-offer-received"), Form::Action));
    }
    offers
}
