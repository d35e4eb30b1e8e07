//! A member's part when the ring changes: a cut, an insertion, and what the owner is asked about a new giftee.

use tamada_crypto::Rng;
use tamada_engine::transcript::{Position, Seat, encode};
use tamada_engine::{Choice, Form, Me, Pause, Phrase, Question, Step, phrase};

use super::HOUR;
use super::giftee::{self, Giftee, KEEP};
use super::mail::Mailbox;
use super::messages::{Message, NextStep, Refusal, Repair};
use super::player::send;
use super::ring::{Cause, Ring};
use super::state::Santa;

/// The no to a removal's question. With it a leaver's Santa goes on without waiting for most of the others.
const CUT_NOW: &str = "cut-now";

/// A way out of a pair that the rules bar.
enum Remedy {
    Refuse(Box<Refusal>),
    /// By the right of this number.
    Move(usize),
}

impl Remedy {
    fn find(me: &Me, &Mailbox { ring, secret, .. }: &Mailbox, rng: &mut Rng) -> Option<Self> {
        let refusal = ring.refusable().find_map(|(ring, _)| ring.refusal(me, secret, rng));
        refusal.map(|refusal| Self::Refuse(Box::new(refusal))).or_else(|| ring.right_to_move(secret).map(Self::Move))
    }
}

impl Santa {
    pub(super) fn as_latecomer(&self, me: &Me, seat: Seat, ring: &Ring, rng: &mut Rng) -> NextStep {
        if !ring.takes_insertions() {
            return Err(Pause::Wait);
        }
        me.permit(&self.tagging(me))?;
        let mut placed = me.roster.seats();
        placed.retain(|other| ring.draw.keys.contains_key(other));
        if self.rules.exclusions(me.roster).dictates_a_neighbour(seat, &placed) {
            me.warn(phrase!("santa-warn-dictated-late"))?;
        }
        send(ring.insert(me, &self.secret(me), rng).map(|insert| Message::Insert(Box::new(insert))))
    }

    pub(super) fn follow_changes(
        &self,
        me: &Me,
        seat: Seat,
        mailbox: &Mailbox,
        giftee: &Giftee,
        rng: &mut Rng,
    ) -> NextStep {
        let Mailbox { ring, slot, secret, .. } = *mailbox;
        if let Giftee::Barred(barred) = *giftee
            && let Some(step) = self.leave_or_keep(me, mailbox, barred, rng)?
        {
            return Ok(step);
        }
        if must_keep_quiet(me, seat, mailbox) {
            return Err(Pause::Wait);
        }
        let has_evidence = ring.can_cut_next(me, slot, secret);
        let is_stranded = ring.takes_retag() && matches!(giftee, Giftee::Unknown | Giftee::Gone);
        let can_cut = has_evidence || is_stranded && !ring.cut.contains(&ring.after(slot));
        let like_anyone = || match ring.draw.tags.contains_key(&seat) {
            false => self.confirm(me, &ring.draw, rng, |rng| self.accept_or_refuse(me, seat, mailbox, rng)),
            true => self.sign_removal(me, ring, can_cut),
        };
        let will_not_wait = can_cut && me.given(&self.no_for(CUT_NOW, ring)).is_some();
        if !will_not_wait && let Some(step) = self.until_repair(me, ring, can_cut, like_anyone) {
            return step;
        }
        // The proof comes only after this, since the relay could time a Santa who made it while waiting.
        me.permit(&self.repairing(me))?;
        let cut = has_evidence.then(|| ring.prove_cut(slot, secret, rng)).flatten();
        let repair = cut.map_or(Repair::Retag, |cut| Repair::Cut(Box::new(cut)));
        Ok(Step::Anonymous(encode(&repair), self.repairing(me)))
    }

    /// Everyone is asked first, so that the leaver's Santa, who has a choice to make, is not alone in pausing. The
    /// relay sees that a no was given, so it reads the same for everyone and leads to the same warning.
    fn sign_removal(&self, me: &Me, ring: &Ring, can_cut: bool) -> NextStep {
        if !ring.takes_repairs() || !self.signatures.is_owed(me) {
            return Err(Pause::Wait);
        }
        let who = self.leavers(me);
        let prompt = if can_cut { phrase!("santa-ask-wait", who = who) } else { phrase!("santa-ask-sign", who = who) };
        if me.given(&self.no_for(CUT_NOW, ring)).is_some() {
            me.permit(&self.repairing(me))?;
        } else if !self.departure.is_some_and(|entry| me.is_backed(entry)) {
            let no = Choice { value: self.no_for(CUT_NOW, ring), label: phrase!("santa-answer-cut-now") };
            self.ask(me, ring, prompt, Some(no))?;
        }
        Ok(Step::Send(Message::Seen))
    }

    /// Asks a member whose new giftee is barred. Nobody hears of it if they keep them.
    fn leave_or_keep(
        &self,
        me: &Me,
        mailbox: &Mailbox,
        barred: Seat,
        rng: &mut Rng,
    ) -> Result<Option<Step<Message>>, Pause> {
        let Mailbox { ring, slot, secret, .. } = *mailbox;
        let has_tapped = me.given(KEEP).is_some();
        if has_tapped {
            me.agree(giftee::keep_offer(barred, secret))?;
        }
        if has_tapped || me.given(&self.no_for(KEEP, ring)).is_some() {
            return Ok(Some(Step::Remember(me.note(KEEP, giftee::token(barred, secret)))));
        }
        if is_unbacked(me, ring) || ring.refusable().next().is_none() && ring.right_to_move(secret).is_none() {
            return Ok(None);
        }
        // The proof comes only after this, since the relay could time it.
        me.permit(&self.drawing(me))?;
        let Some(remedy) = Remedy::find(me, mailbox, rng) else { return Ok(None) };
        let keep = Choice { value: self.no_for(KEEP, ring), label: phrase!("santa-offer-keep", who = barred) };
        Ok(match remedy {
            Remedy::Refuse(refusal) => {
                self.ask(me, ring, phrase!("santa-ask-barred-refuse", who = barred), Some(keep))?;
                Some(self.refuse(me, *refusal))
            }
            Remedy::Move(right) => {
                self.ask(me, ring, phrase!("santa-ask-barred-move", who = barred), Some(keep))?;
                let moved = ring.move_away(me, right, slot, secret, rng);
                moved.map(|moved| Step::Anonymous(encode(&Repair::Move(Box::new(moved))), self.tagging(me)))
            }
        })
    }

    /// Asks a displaced Santa before they confirm, since they may have bought their gift. Everyone else is asked
    /// something too, or the relay would know that Santa by their pause.
    fn accept_or_refuse(
        &self,
        me: &Me,
        seat: Seat,
        &Mailbox { ring: latest, secret, .. }: &Mailbox,
        rng: &mut Rng,
    ) -> Result<Option<Step<Message>>, Pause> {
        if me.given(&self.no_for(KEEP, latest)).is_some() {
            return Ok(None);
        }
        let unconfirmed = || latest.refusable().take_while(|(ring, _)| !ring.draw.tags.contains_key(&seat));
        let displacing = unconfirmed().filter(|(ring, _)| ring.displaces(secret)).last();
        let old = displacing.and_then(|(_, change)| change.parent.giftee(me, secret));
        let Some(((ring, change), old)) = displacing.zip(old.filter(|&old| me.roster[old].gone.is_none())) else {
            return unconfirmed()
                .next()
                .map_or(Ok(()), |_| self.ask(me, latest, phrase!("santa-ask-new-place"), None))
                .map(|()| None);
        };
        let prompt = match change.cause {
            Cause::Latecomer(new, _) => phrase!("santa-ask-displaced", new = new, old = old),
            Cause::Move(_) | Cause::Cut => phrase!("santa-ask-displaced-by-move", old = old),
        };
        let bought = Choice { value: format!("gift-bought-{}", ring.stood), label: phrase!("santa-answer-bought") };
        if me.given(&bought.value).is_some() {
            return Ok(ring.refusal(me, secret, rng).map(|refusal| self.refuse(me, refusal)));
        }
        self.ask(me, latest, prompt, Some(bought)).map(|()| None)
    }

    /// Asks for a yes, and offers `decline` for a no. A yes does not outlive a change: if it did for all but the one
    /// Santa whose question the change alters, the relay would know that Santa by their pause.
    fn ask(&self, me: &Me, ring: &Ring, prompt: Phrase, decline: Option<Choice>) -> Result<(), Pause> {
        let question = Question::consent(prompt, Form::Confirm { retracts: None });
        let id = format!("{}-{}", question.id, self.moment(ring));
        let question = if decline.is_some() { question.about(ring.stood.to_string()) } else { question };
        me.agree(Question { id, decline, ..question })
    }

    /// Changes whenever a yes must be asked for again.
    fn moment(&self, ring: &Ring) -> String {
        format!("{}-{}-{}-{}", ring.edition, self.signatures.wanted_for, self.ruled, self.arrival.unwrap_or(0))
    }

    /// The id of a no. It ends when a yes would: a saved one that one Santa alone read later would show who they are.
    fn no_for(&self, purpose: &str, ring: &Ring) -> String {
        format!("{purpose}-{}", self.moment(ring))
    }

    /// A refusal shows the relay that its author is one of the two at the insertion.
    fn refuse(&self, me: &Me, refusal: Refusal) -> Step<Message> {
        let disclosure = if self.departure.is_some() { self.repairing(me) } else { self.drawing(me) };
        Step::Anonymous(encode(&Repair::Refusal(Box::new(refusal))), disclosure)
    }
}

/// While a removal is only the relay's word, nothing that this member does may depend on where they sit.
fn is_unbacked(me: &Me, ring: &Ring) -> bool {
    ring.departure.is_some_and(|entry| !me.is_backed(entry))
}

/// An unnamed entry next to a named one would be known for the same person's. Silence tells the relay something too, so
/// only those keep quiet who have sent such an entry, or who tagged last and so might.
fn must_keep_quiet(me: &Me, seat: Seat, &Mailbox { ring, slot, secret, .. }: &Mailbox) -> bool {
    let is_latest = |entry: Position, at: u64| {
        me.now < at + HOUR && me.roster.present().all(|(_, member)| member.last_entry <= entry)
    };
    let (tagged, tagged_at) = ring.draw.latest_tag;
    let may_need_repair = ring.gaps > 0 || ring.draw.spares.replace_tags();
    let tagged_last = may_need_repair && me.roster[seat].last_entry == tagged && ring.departure < Some(tagged);
    let is_named = me.roster.all().any(|(_, member)| member.last_entry == ring.edition);
    let made_change = match ring.change.as_ref().map(|change| &change.cause) {
        _ if is_unbacked(me, ring) => false,
        _ if ring.blinded.is_some() => ring.cut.contains(&ring.after(slot)),
        Some(Cause::Cut) => ring.draw.began == ring.stood && (ring.redirects(secret) || ring.is_reader(slot)),
        Some(Cause::Move(_)) => ring.was_moved_by(me),
        Some(Cause::Latecomer(..)) | None => false,
    };
    tagged_last && is_latest(tagged, tagged_at) || made_change && !is_named && is_latest(ring.edition, ring.changed_at)
}
