//! A member's part in a repair of version 1, whose wishes travel as introductions in the mail.

use serde_json::json;
use tamada_crypto::Rng;
use tamada_engine::transcript::{Seat, encode};
use tamada_engine::{Me, Note, Pause, Step};

use super::giftee::Giftee;
use super::mail::{self, Content, Mailbox};
use super::messages::{Message, NextStep, Repair};
use super::ring::Ring;
use super::state::Santa;
use super::wishes::Wishes;
use super::{DAY, HOUR};

impl Santa {
    pub(super) fn repair_v1(&self, me: &Me, seat: Seat, mailbox: &Mailbox, giftee: &Giftee, rng: &mut Rng) -> NextStep {
        let ring = mailbox.ring;
        // An unnamed entry next to a named one would be known for the same person's.
        let spoke_last = me.roster[seat].last_entry == ring.stood && ring.edition == ring.stood;
        if spoke_last && mail::crowd(me, ring) == 0 && me.now < ring.stood_at + HOUR {
            return Err(Pause::Wait);
        }
        let repair = self.as_leavers_santa(me, mailbox, giftee, rng);
        let like_anyone = || self.mailed_introduction(me, seat, mailbox, rng);
        self.until_repair(me, ring, repair.is_some(), like_anyone).unwrap_or(repair.ok_or(Pause::Wait))
    }

    /// One box from everyone at each step of a repair.
    fn mailed_introduction(&self, me: &Me, seat: Seat, mailbox: &Mailbox, rng: &mut Rng) -> NextStep {
        let (ring, edition) = (mailbox.ring, json!(mailbox.ring.edition));
        let has_written = mailbox
            .written()
            .any(|letter| letter.edition == ring.edition && matches!(letter.content, Content::Introduction { .. }));
        let is_due = ring.draw.vacancies(me.roster) > 0 && !has_written && me.recall("santa-card") != Some(&edition);
        is_due.then_some(()).ok_or(Pause::Wait)?;
        let letter = introduction(me, seat, mailbox, Wishes::own(self, me), rng);
        self.mail(me, mailbox.ring, letter, Some(me.note("santa-card", edition)))
    }

    /// In version 1 a cut gives letters a new reader with no new tag, so it needs the owner's word first.
    pub(super) fn mail(&self, me: &Me, ring: &Ring, letter: Vec<u8>, note: Option<Note>) -> NextStep {
        if self.version.is_first && ring.gaps == 0 && !ring.cut.is_empty() {
            let repairing = self.repairing(me);
            me.permit(&repairing)?;
            if let Some(consent) = me.consents_to(&repairing).into_iter().find(|note| !me.notes.contains(note)) {
                return Ok(Step::Remember(consent));
            }
        }
        Ok(Step::Mail(letter, note))
    }

    fn as_leavers_santa(&self, me: &Me, mailbox: &Mailbox, giftee: &Giftee, rng: &mut Rng) -> Option<Step<Message>> {
        let Mailbox { ring, slot, secret, .. } = *mailbox;
        let unnamed = |repair: Repair| Some(Step::Anonymous(encode(&repair), self.repairing(me)));
        match *giftee {
            _ if !ring.takes_repairs() => None,
            Giftee::Barred(giftee) if ring.unmended.contains(&slot) => {
                let theirs = mailbox.introduction(me)?.1.clone();
                Some(Step::Send(Message::Clash { own: ring.open(me.binding, slot, secret, rng), giftee, theirs }))
            }
            Giftee::Gone if mailbox.giftee() == ring.lane().after(slot) => unnamed(ring.vacancy(slot, secret, rng)),
            Giftee::Gone => {
                let (seat, opening, _) = mailbox.introduction(me)?;
                unnamed(Repair::Opened { seat, opening: opening.clone() })
            }
            Giftee::Known(..) if ring.unmended.contains(&slot) => {
                // The relay sees who signs off, and that their giftee has written. Many must have.
                let is_hidden = 2 * mail::crowd(me, ring) > me.roster.count() + 1 || me.now >= ring.changed_at + DAY;
                unnamed(is_hidden.then(|| ring.sign_off(slot, secret, rng))?)
            }
            _ => None,
        }
    }
}

/// While a leaver's slot is unknown it may be the one before ours, so the introduction goes to nobody.
pub(super) fn introduction(me: &Me, seat: Seat, mailbox: &Mailbox, wishes: Wishes, rng: &mut Rng) -> Vec<u8> {
    let opening = mailbox.ring.open(me.binding, mailbox.slot, mailbox.secret, rng);
    let to = (mailbox.ring.gaps == 0).then(|| mailbox.santa());
    mailbox.write(me, to, Content::Introduction { seat, opening: Box::new(opening), wishes }, rng)
}
