//! Which message or notice a draw takes at each stage.

use std::sync::Arc;

use tamada_engine::transcript::{Departure, Notice, Person, Position, Seat, decode};
use tamada_engine::{
    Context, Info, Options, Outcome, Owed, Phrase, Progress, Protocol, Roster, Setting, Setup, Status, Verb, Violation,
    Who, phrase,
};

use super::messages::{Message, Repair};
use super::odds::Odds;
use super::ring::RedrawReason;
use super::settings::Settings;
use super::state::{Santa, Stage};
use super::{FEWEST_PEOPLE, MOST_PEOPLE, caution, easing, mail, outcome, status};

impl Protocol for Santa {
    const INFO: Info = Info {
        protocol: "santa/2",
        game: "santa",
        classic: false,
        fewest: FEWEST_PEOPLE,
        most: MOST_PEOPLE,
        late_joins: false,
        largest_message: 3 << 20,
        mail_size: Some(mail::SIZE),
        verbs: &[
            Verb { name: "apart", who: Who::Member, people: 2..=MOST_PEOPLE },
            Verb { name: "never", who: Who::Member, people: 2..=2 },
            Verb { name: "allow", who: Who::Member, people: 1..=MOST_PEOPLE },
            Verb { name: "exclusions", who: Who::Member, people: 0..=0 },
            Verb { name: "waive", who: Who::Organiser, people: 1..=MOST_PEOPLE },
            Verb { name: "redraw", who: Who::Organiser, people: 0..=0 },
            Verb { name: "reveal", who: Who::Organiser, people: 0..=0 },
            Verb { name: "late", who: Who::Anyone, people: 0..=0 },
            Verb { name: "admit", who: Who::Organiser, people: 0..=MOST_PEOPLE },
            Verb { name: "budget", who: Who::Organiser, people: 0..=0 },
            Verb { name: "date", who: Who::Organiser, people: 0..=0 },
            Verb { name: "title", who: Who::Organiser, people: 0..=0 },
            Verb { name: "note", who: Who::Organiser, people: 0..=0 },
            Verb { name: "deadline", who: Who::Organiser, people: 0..=0 },
        ],
    };
    const WARDS: bool = true;
    const OPTIONS: &'static [Setting] = crate::santa::options::PROVEN;
    const INHERITED: &'static [&'static str] = &["apart", "never", "allow"];
    const AMENDING: &'static [&'static str] = &["budget", "date", "title", "note", "deadline"];
    type Settings = Settings;
    type Message = Message;

    fn configure(options: &mut Options) -> Result<Settings, Phrase> {
        Settings::read(options)
    }

    fn start(settings: Settings, setup: &Setup) -> Option<Self> {
        settings.is_sound(setup.version()).then(|| Self::new(settings, setup))
    }

    fn amend(&self, option: &str, text: &str, now: u64) -> Result<String, Phrase> {
        self.amended(option, text, now)
    }

    fn takes_latecomers(&self) -> bool {
        self.is_open_to_latecomers()
    }

    fn admits(&self, _: &Roster, person: &Person) -> Result<(), Phrase> {
        if matches!(self.stage, Stage::Lobby(_)) || self.latecomers.has_admitted(person) {
            Ok(())
        } else if person.guardian.is_some() {
            Err(phrase!("santa-late-ward", organiser = &self.organiser))
        } else {
            Err(phrase!("santa-late-not-admitted", organiser = &self.organiser))
        }
    }

    /// Within a stage, a departure, a waiver or a cut can only make a message fail, never change its
    /// meaning. The engine drops such a message as stale, since it held in the history that was signed.
    fn since(&self, _seat: Seat, message: &Message) -> Position {
        match (message, self.ring()) {
            _ if self.version.is_first => {
                if message.is_in_version_1() {
                    self.since
                } else {
                    0
                }
            }
            (Message::Seen, _) => self.since.max(self.signatures.wanted_for),
            (Message::Depart { .. }, Some(ring)) => ring.edition,
            // It takes on the rules as they then are, so its author must have seen them all.
            (Message::Insert(_), Some(ring)) => ring.stood.max(self.ruled),
            // The drawn ring begins while tags are still on their way.
            (Message::Confirm { .. }, Some(ring)) if ring.earlier.is_none() => ring.draw.began,
            (_, Some(ring)) => ring.stood,
            (_, None) => self.since,
        }
    }

    fn apply(&mut self, cx: &mut Context, seat: Seat, message: Message) -> Result<(), Violation> {
        let is_first = self.version.is_first;
        Violation::MALFORMED.unless(!is_first || message.is_in_version_1())?;
        let is_due = match message {
            Message::Join { .. } | Message::Arrive { .. } => !self.kept.contains_key(&seat),
            Message::Withdraw { .. } | Message::Leave(_) | Message::Depart { .. } => cx.roster[seat].gone.is_some(),
            _ => self.present.contains(&seat),
        };
        Violation::OUT_OF_TURN.unless(is_due)?;
        match (&mut self.stage, message) {
            (Stage::Lobby(lists), Message::Join { mix, kept }) => {
                lists.take_mix(cx, seat, mix)?;
                self.since = cx.position;
                self.welcome(cx, seat, kept)?;
            }
            (Stage::Lobby(_), Message::Avoid(avoided)) => {
                let rules = self.avoiding(cx.roster, seat, &avoided).ok().filter(|_| !avoided.is_empty());
                self.rules = Arc::new(rules.ok_or(Violation::MALFORMED)?);
            }
            (Stage::Lobby(lists) | Stage::Pass(lists), Message::Mix(mix)) => {
                lists.take_mix(cx, seat, mix)?;
                self.since = cx.position;
            }
            (Stage::Lobby(lists) | Stage::Pass(lists), Message::Withdraw { slots, proof }) => {
                lists.take_withdrawal(cx, seat, &slots, &proof)?;
                self.since = cx.position;
            }
            (Stage::Lobby(_) | Stage::Pass(_), Message::Rewish { kept, parcel: None }) => {
                self.keep(cx, seat, kept)?;
            }
            (Stage::Draw(draw), Message::Rewish { kept, parcel }) => {
                let is_due = draw.takes_parcels(cx.roster) && draw.tags.contains_key(&seat);
                draw.take_parcel(cx, seat, parcel, is_due)?;
                self.keep(cx, seat, kept)?;
            }
            (Stage::Draw(draw), Message::Confirm { tags, parcel }) => {
                draw.take_tags(cx, seat, &tags)?;
                draw.take_parcel(cx, seat, parcel, draw.takes_parcels(cx.roster))?;
            }
            (Stage::Draw(draw), Message::Strikes { strikes, proof }) => {
                draw.take_strikes(cx, seat, &strikes, &proof)?;
            }
            (Stage::Ring(ring), Message::Parcel(parcel)) => {
                ring.draw.take_parcel(cx, seat, Some(parcel), ring.owes_parcel(seat, cx.roster))?;
                if ring.draw.parcels.len() == self.present.len() && ring.earlier.is_none() {
                    cx.announce(phrase!("santa-news-wishes"));
                }
            }
            (Stage::Ring(ring), Message::Spare(spare)) if ring.reveal.is_none() => {
                ring.take_spare(cx, seat, *spare)?;
                self.drop_outdated_parcels();
                self.announce_last_tag(cx);
            }
            (Stage::Ring(ring), Message::Confirm { tags, parcel })
                if ring.reveal.is_none() && !ring.draw.spares.replace_tags() =>
            {
                ring.draw.take_tags(cx, seat, &tags)?;
                ring.draw.take_parcel(cx, seat, parcel, ring.draw.takes_parcels(cx.roster))?;
                if ring.gaps > 0 {
                    ring.restart_clock(cx);
                }
                self.announce_last_tag(cx);
            }
            (Stage::Ring(ring), Message::Rewish { kept, parcel }) if !is_first => {
                ring.draw.take_parcel(cx, seat, parcel, ring.takes_parcel(seat, cx.roster))?;
                self.keep(cx, seat, kept)?;
            }
            (Stage::Ring(_), Message::Arrive { kept }) => {
                self.welcome(cx, seat, kept)?;
                self.arrival = Some(cx.position);
            }
            (Stage::Ring(ring), Message::Insert(insert)) => {
                ring.take_insert(cx, seat, *insert, &self.rules.exclusions(cx.roster))?;
            }
            (Stage::Ring(ring), Message::Depart { opening, blinding }) => {
                ring.take_farewell(cx, seat, &opening, *blinding)?;
            }
            (Stage::Ring(ring), Message::Leave(opening)) if is_first => ring.take_leave(cx, seat, &opening)?,
            (Stage::Ring(ring), Message::Clash { own, giftee, theirs }) if is_first => {
                ring.take_clash(cx, (seat, &own), (giftee, &theirs))?;
            }
            (Stage::Ring(ring), Message::Reveal(opening)) => ring.take_reveal(cx, seat, &opening)?,
            (Stage::Draw(_) | Stage::Ring(_), Message::Seen) => self.signatures.take(seat)?,
            _ => return Err(Violation::OUT_OF_TURN),
        }
        self.move_on(cx);
        Ok(())
    }

    fn notice(&mut self, cx: &mut Context, notice: &Notice) -> Result<(), Phrase> {
        let is_mixed = self.owed().is_some();
        let is_past_deadline = self.settings.occasion.deadline.is_some_and(|deadline| deadline <= cx.at);
        match (&mut self.stage, notice) {
            (_, Notice::Terms(terms)) => self.take_terms(cx, terms)?,
            (_, Notice::Timeout) if is_past_deadline => self.pass_deadline(cx),
            (_, Notice::Command(command)) => self.obey(cx, command)?,
            (Stage::Lobby(lists), Notice::Close(beacon)) => {
                let odds = Odds::of(&self.rules, cx.roster);
                let (odds, lists) =
                    (odds.map_err(|why| easing::with_advice(why, &self.rules, cx.roster))?, lists.clone());
                self.close(cx, lists, odds, &beacon.nonce);
            }
            (Stage::Pass(lists), Notice::Beacon(beacon)) if is_mixed => {
                let lists = lists.clone();
                if let Some(odds) = self.odds_or_reopen(cx) {
                    self.close(cx, lists, odds, &beacon.nonce);
                }
            }
            (Stage::Ring(ring), Notice::Anonymous(bytes)) => {
                let taken = decode(&bytes.0).and_then(|repair| match repair {
                    _ if ring.version.is_first => ring.take_repair_v1(cx, repair),
                    Repair::Cut(cut) => ring.take_cut(cx, *cut),
                    Repair::Move(moved) => ring.take_move(cx, *moved),
                    Repair::Refusal(refusal) => ring.take_refusal(cx, *refusal),
                    Repair::Retag => ring.take_retag(cx),
                    Repair::Vacant { .. } | Repair::Opened { .. } | Repair::Mended { .. } => None,
                });
                taken.ok_or(phrase!("santa-repair-refused"))?;
                self.drop_outdated_parcels();
            }
            (Stage::Ring(ring), Notice::Timeout) if ring.reveal.is_some() => ring.end_reveal(cx),
            (Stage::Ring(ring), Notice::Timeout) if ring.blinded.is_some() => ring.close_up(cx),
            (Stage::Ring(ring), Notice::Timeout) => ring.give_up(cx, RedrawReason::Overdue),
            _ => return cx.not_now(),
        }
        self.move_on(cx);
        Ok(())
    }

    fn depart(&mut self, cx: &mut Context, seat: Seat, _why: Departure) {
        // A giver whom the reveal convicts is part of the ring all the same.
        if matches!(self.progress(), Progress::Over) {
            return;
        }
        self.present.remove(&seat);
        self.departure = Some(cx.position);
        self.signatures.want(cx.position);
        if self.progress() != Progress::Lobby {
            self.left_after_close.push(seat);
        }
        if self.progress() == Progress::Failed {
            return;
        }
        if let Stage::Ring(ring) = &mut self.stage {
            ring.depart(cx, seat);
        }
        if let Some(question) = caution::about_wards(cx.roster, seat) {
            cx.announce(question);
        }
        self.move_on(cx);
    }

    fn progress(&self) -> Progress {
        match &self.stage {
            Stage::Lobby(_) => Progress::Lobby,
            Stage::Ring(ring) if ring.is_revealed() => Progress::Over,
            Stage::Ring(ring) if ring.settled => Progress::Settled,
            _ if self.present.len() < FEWEST_PEOPLE => Progress::Failed,
            _ => Progress::Running,
        }
    }

    fn status(&self, roster: &Roster) -> Status {
        status::of(self, roster)
    }

    fn outcome(&self, roster: &Roster) -> Outcome {
        outcome::of(self, roster)
    }

    fn deadline(&self) -> Option<u64> {
        let of_ring = self.ring().and_then(|ring| match &ring.reveal {
            Some(reveal) => (!reveal.is_over).then_some(reveal.deadline),
            None => ring.repair_deadline(),
        });
        of_ring.into_iter().chain(self.settings.occasion.deadline).min()
    }

    fn keep_until(&self) -> Option<u64> {
        Some(self.settings.occasion.keep_until(self.opened))
    }

    fn owed(&self) -> Option<Owed> {
        matches!(&self.stage, Stage::Pass(lists) if self.unmixed(lists).is_empty()).then_some(Owed::Beacon)
    }

    fn caution(&self, roster: &Roster, notice: &Notice, now: u64) -> Option<Phrase> {
        caution::before(self, roster, notice, now)
    }
}
