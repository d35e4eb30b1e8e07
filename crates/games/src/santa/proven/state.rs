//! The public state, and how it moves from stage to stage.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use tamada_crypto::BoxKey;
use tamada_engine::transcript::{Blob, Command, Hash, Mention, Position, Seat};
use tamada_engine::{Context, Phrase, Roster, Setup, Violation, phrase};

use super::LULL;
use super::draw::Draw;
use super::latecomers::Latecomers;
use super::lists::{Lists, Width};
use super::odds::{MOST_ENTRIES, Odds};
use super::ring::{Cause, Ring};
use super::rules::{RuleKind, Rules};
use super::settings::Settings;
use super::version::Version;
use super::wishes::Wishes;
use crate::santa::signatures::Signatures;

/// A proven draw, as everyone sees it.
#[derive(Clone)]
pub(crate) struct Santa {
    pub(super) game: Hash,
    pub(super) settings: Arc<Settings>,
    pub(super) version: Version,
    pub(super) organiser: Mention,
    pub(super) opened: u64,
    pub(super) rules: Arc<Rules>,
    /// The latest command that added a rule.
    pub(super) ruled: Position,
    pub(super) present: BTreeSet<Seat>,
    pub(super) left_after_close: Vec<Seat>,
    pub(super) latecomers: Arc<Latecomers>,
    pub(super) kept: BTreeMap<Seat, Kept>,
    /// How often the lobby has been opened again.
    pub(super) redraws: u32,
    /// The entry at which the latest latecomer joined.
    pub(super) arrival: Option<Position>,
    /// The terms were changed outside a lobby, so no safety code need cover them.
    pub(super) has_late_terms: bool,
    pub(super) stage: Stage,
    /// The entry that began the stage or last changed the lists.
    pub(super) since: Position,
    /// The entry that last called for shuffles after the close.
    pass: Option<Position>,
    /// The entry of the latest departure.
    pub(super) departure: Option<Position>,
    pub(super) signatures: Signatures,
}

/// A member's wishes, sealed to themselves.
#[derive(Clone)]
pub(super) struct Kept {
    pub sealed: Arc<Blob>,
    pub entry: Position,
    pub version: u32,
}

/// How far a draw has come.
#[derive(Clone)]
pub(super) enum Stage {
    Lobby(Lists),
    /// The lobby is closed, and not everyone is in the lists yet.
    Pass(Lists),
    Draw(Box<Draw>),
    Ring(Box<Ring>),
}

fn lobby(game: &Hash, round: u64, settings: &Settings) -> Stage {
    let width = match settings.family {
        true => Width { lanes: 128, people: 0, most_entries: 1024 },
        // A larger group would have too much to download.
        false => Width { lanes: settings.lanes.unwrap_or(8).into(), people: 16, most_entries: 128 },
    };
    Stage::Lobby(Lists::new(game, round, width))
}

impl Santa {
    pub(super) fn new(settings: Settings, setup: &Setup) -> Self {
        let version = Version { protocol: setup.protocol, is_first: setup.version() == 1 };
        Self {
            game: setup.game,
            version,
            organiser: (&setup.opening.organiser).into(),
            latecomers: Arc::default(),
            opened: setup.at,
            rules: Arc::new(Rules::of_past(&settings.past)),
            present: BTreeSet::new(),
            left_after_close: Vec::new(),
            kept: BTreeMap::new(),
            redraws: 0,
            arrival: None,
            has_late_terms: false,
            ruled: 0,
            stage: lobby(&setup.game, 0, &settings),
            since: 1,
            pass: None,
            departure: None,
            signatures: Signatures::new(setup),
            settings: Arc::new(settings),
        }
    }

    pub(super) fn round(&self) -> u64 {
        match &self.stage {
            Stage::Lobby(lists) | Stage::Pass(lists) => lists.round,
            Stage::Draw(draw) => draw.round,
            Stage::Ring(ring) => ring.draw.round,
        }
    }

    pub(super) fn ring(&self) -> Option<&Ring> {
        match &self.stage {
            Stage::Ring(ring) => Some(ring),
            _ => None,
        }
    }

    pub(super) fn draw(&self) -> Option<&Draw> {
        match &self.stage {
            Stage::Draw(draw) => Some(draw),
            Stage::Ring(ring) => Some(&ring.draw),
            Stage::Lobby(_) | Stage::Pass(_) => None,
        }
    }

    /// Whether the transcript takes new wishes from this member.
    pub(super) fn takes_edit(&self, seat: Seat) -> bool {
        self.kept[&seat].version < self.version.most_edits()
    }

    pub(super) fn is_open_to_latecomers(&self) -> bool {
        !self.version.is_first && self.ring().is_some_and(Ring::can_change)
    }

    pub(super) fn unmixed(&self, lists: &Lists) -> Vec<Seat> {
        self.present.iter().copied().filter(|seat| !lists.keys.contains_key(seat)).collect()
    }

    /// Those who have gone and left their slots in the lists.
    pub(super) fn ghosts(&self, lists: &Lists) -> Vec<Seat> {
        lists.keys.keys().copied().filter(|seat| !self.present.contains(seat)).collect()
    }

    pub(super) fn keep(&mut self, cx: &Context, seat: Seat, sealed: Blob) -> Result<(), Violation> {
        let version = self.kept.get(&seat).map_or(1, |kept| kept.version + 1);
        let sizes = Wishes::sizes(self.version);
        Violation::MALFORMED.unless(sizes.iter().any(|&size| sealed.0.len() == BoxKey::sealed_len(size)))?;
        Violation::OUT_OF_TURN.unless(version <= self.version.most_edits())?;
        self.kept.insert(seat, Kept { sealed: Arc::new(sealed), entry: cx.position, version });
        Ok(())
    }

    /// A whole ring that has its parcels from an earlier one needs them again from those who have new wishes.
    pub(super) fn drop_outdated_parcels(&mut self) {
        if let Stage::Ring(ring) = &mut self.stage
            && ring.is_whole()
            && !self.version.is_first
        {
            ring.draw.parcels.retain(|seat, (entry, _)| self.kept[seat].entry <= *entry);
        }
    }

    pub(super) fn obey(&mut self, cx: &mut Context, command: &Command) -> Result<(), Phrase> {
        let (people, roster) = (&command.people, cx.roster);
        let takes_latecomers = self.is_open_to_latecomers();
        // Such a rule bears only on the pairs of whoever comes in later.
        let is_for_latecomer = takes_latecomers && people.iter().any(|who| roster.find(who).is_none());
        let takes_rule = is_for_latecomer || matches!(self.stage, Stage::Lobby(_));
        let (rules, latecomers) = (&mut self.rules, &mut self.latecomers);
        match (&mut self.stage, command.verb.as_str()) {
            (_, verb @ ("apart" | "never")) if takes_rule => {
                let kind = if verb == "apart" { RuleKind::Apart } else { RuleKind::Never };
                Arc::make_mut(rules).add(kind, people, roster)?;
                self.ruled = cx.position;
            }
            (Stage::Lobby(_), "allow") => Arc::make_mut(rules).lift(people, roster)?,
            (_, "apart" | "never" | "allow") => return Err(phrase!("santa-rules-fixed")),
            (_, "exclusions") => rules.pages()?.into_iter().for_each(|page| cx.announce(page)),
            (_, "late") if takes_latecomers => Arc::make_mut(latecomers).ask(cx, &command.by, &self.organiser)?,
            (_, "admit") if takes_latecomers => Arc::make_mut(latecomers).admit(cx, command)?,
            (Stage::Lobby(_), "late" | "admit") => return Err(phrase!("santa-late-lobby")),
            (Stage::Pass(_) | Stage::Draw(_), "late" | "admit") => return Err(phrase!("santa-late-drawing")),
            (Stage::Draw(draw), "waive") => {
                let strikers = draw.strikers(roster);
                let mut seats = BTreeSet::new();
                for who in people {
                    let seat = roster.find(who).filter(|seat| strikers.contains(seat));
                    seats.insert(seat.ok_or_else(|| phrase!("santa-waive-not-due", who = who))?);
                }
                draw.waived.extend(&seats);
                // Version 1 has no `Seen`, so a ring with a gap could wait for ever for its backing.
                draw.waiver = Some(cx.position).filter(|_| !self.version.is_first);
                self.signatures.want(cx.position);
                cx.announce(phrase!("santa-waived", who = Vec::from_iter(seats)));
            }
            (Stage::Pass(_) | Stage::Draw(_) | Stage::Ring(_), "redraw") => {
                self.reopen(cx, phrase!("santa-news-redraw"));
            }
            (Stage::Ring(ring), "reveal") if ring.settled && ring.reveal.is_none() => {
                ring.begin_reveal(cx);
                self.signatures.want(cx.position);
            }
            (Stage::Ring(ring), "reveal") if ring.reveal.is_some() && !self.version.is_first => ring.end_reveal(cx),
            _ => return cx.not_now(),
        }
        Ok(())
    }

    /// Fixes the rings with the nonce, if these lists can serve as they are.
    pub(super) fn close(&mut self, cx: &mut Context, mut lists: Lists, odds: Odds, nonce: &Hash) {
        lists.keep_at_most(odds.most_lanes());
        if !self.ghosts(&lists).is_empty() {
            // Nobody has a giftee yet, so fresh lists cost less than a ring with a hole in it.
            self.begin_pass(cx, &odds, phrase!("santa-news-pass-leaver"));
        } else if lists.lanes_at(self.present.len()).len() < odds.fewest_lanes() {
            self.begin_pass(cx, &odds, phrase!("santa-news-pass-rules"));
        } else if self.unmixed(&lists).is_empty() {
            if self.pass.is_some() {
                // The relay orders the shuffles, so it could show each member other lists under one code.
                cx.renew_safety_code();
            }
            let departure = self.departure.filter(|_| !self.left_after_close.is_empty());
            let draw = Draw {
                pass: self.pass,
                departure,
                ..Draw::new((cx.position, cx.at), self.version, &lists, nonce, odds)
            };
            self.enter(cx, Stage::Draw(Box::new(draw)));
        } else {
            self.enter(cx, Stage::Pass(lists));
        }
    }

    /// Lists never serve twice, since a strike ties slots to names.
    fn begin_pass(&mut self, cx: &mut Context, odds: &Odds, why: Phrase) {
        let width = Width { lanes: odds.lanes_for_pass(), people: 0, most_entries: MOST_ENTRIES };
        let lists = Lists::new(&self.game, self.round() + 1, width);
        self.enter(cx, Stage::Pass(lists));
        cx.announce(why);
    }

    /// Departures can leave rules that nothing fits, and only the lobby can change rules.
    pub(super) fn odds_or_reopen(&mut self, cx: &mut Context) -> Option<Odds> {
        let odds = Odds::of(&self.rules, cx.roster);
        odds.map_err(|why| self.reopen(cx, phrase!("santa-news-reopened", why = why))).ok()
    }

    fn reopen(&mut self, cx: &mut Context, why: Phrase) {
        self.redraws += 1;
        self.left_after_close.clear();
        self.enter(cx, lobby(&self.game, self.round() + 1, &self.settings));
        cx.announce(why);
    }

    fn enter(&mut self, cx: &Context, stage: Stage) {
        match stage {
            Stage::Lobby(_) => self.pass = None,
            Stage::Pass(_) => self.pass = Some(cx.position),
            Stage::Draw(_) | Stage::Ring(_) => {}
        }
        (self.stage, self.since) = (stage, cx.position);
    }

    /// Once the last tag is in, tells those who may have been waiting for it.
    pub(super) fn announce_last_tag(&mut self, cx: &mut Context) {
        let Some(ring) = self.ring().filter(|ring| ring.draw.unconfirmed(cx.roster).is_empty()) else { return };
        match ring.change.as_ref().map(|change| &change.cause) {
            _ if ring.takes_repairs() => {
                cx.announce(phrase!("santa-news-gap"));
                self.signatures.want(cx.position);
            }
            // The others have been told to look by now, and one of them found nothing.
            None if cx.at >= ring.stood_at + LULL => cx.announce(phrase!("santa-news-last-confirmed")),
            // The verdict says that the draw is done, and a latecomer is told in private.
            None | Some(Cause::Latecomer(..)) => {}
            Some(Cause::Cut | Cause::Move(_)) => cx.announce(phrase!("santa-news-mended")),
        }
    }

    /// Seats a member, and keeps a child apart from the adult whose agent plays for both.
    pub(super) fn welcome(&mut self, cx: &Context, seat: Seat, kept: Blob) -> Result<(), Violation> {
        let person = &cx.roster[seat].person;
        self.present.insert(seat);
        Arc::make_mut(&mut self.latecomers).arrive(person);
        let guardian = person.guardian.and_then(|guardian| cx.roster.seat_of_user(guardian));
        if let Some(guardian) = guardian.filter(|_| !self.version.is_first) {
            let (mut rules, pair) = ((*self.rules).clone(), [(&cx.roster[guardian].person).into(), person.into()]);
            if rules.add(RuleKind::Apart, &pair, cx.roster).is_ok() {
                self.rules = Arc::new(rules);
            }
        }
        self.keep(cx, seat, kept)
    }

    /// The rules with one more for each of `avoided`, whom this member is not to draw.
    pub(super) fn avoiding(&self, roster: &Roster, seat: Seat, avoided: &[Seat]) -> Result<Rules, Phrase> {
        let mut rules = (*self.rules).clone();
        for &other in avoided {
            let other = roster.get(other).ok_or(phrase!("refuse-not-member"))?;
            rules.add(RuleKind::Never, &[(&roster[seat].person).into(), (&other.person).into()], roster)?;
        }
        Ok(rules)
    }

    /// Ends a round in which nobody is awaited any more.
    pub(super) fn move_on(&mut self, cx: &mut Context) {
        match &mut self.stage {
            Stage::Draw(draw) if draw.is_decided(cx.roster) => {
                if let Some(winner) = draw.first_standing() {
                    let ring = Ring::new(cx, self.game, Draw::clone(draw), winner, self.departure);
                    if !ring.is_whole() && ring.draw.unconfirmed(cx.roster).is_empty() {
                        // Their Santas then have others to hide among.
                        self.signatures.want(cx.position);
                        cx.announce(if self.version.is_first {
                            phrase!("santa-news-gap-all")
                        } else {
                            phrase!("santa-news-gap")
                        });
                    }
                    self.enter(cx, Stage::Ring(Box::new(ring)));
                } else if let Some(odds) = self.odds_or_reopen(cx) {
                    self.begin_pass(cx, &odds, phrase!("santa-news-pass-rules"));
                }
            }
            Stage::Ring(ring) => {
                ring.settled |= ring.is_whole() && ring.draw.unconfirmed(cx.roster).is_empty();
                if ring.reveal.is_some() && !ring.is_revealed() && ring.unrevealed(cx.roster).is_empty() {
                    ring.end_reveal(cx);
                }
            }
            _ => {}
        }
    }
}
