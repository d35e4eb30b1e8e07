//! Builds the table as one player sees it.

use tamada_engine::transcript::Seat;
use tamada_engine::{Form, LineRole, Lines, Me, Phrase, Question, View, phrase};

use super::exits::Exit;
use super::report::HandReport;
use super::{Lifecycle, PokerGame};
use crate::poker::dealer::{Cards, Dealer};
use crate::poker::rules::{Hand, Legal, MAX_PLAYERS, Player, Status};
use crate::poker::table::{Account, Request};
use crate::poker::view::{
    BetChoice, BetPrompt, DiscardPrompt, PokerView, PotView, RaisePrompt, SeatState, SeatView, Stage, TableView,
};
use crate::poker::wording::{pot_name, spell};

const HANDS_IN_HISTORY: usize = 10;

impl<D: Dealer> PokerGame<D> {
    pub(super) fn seen_by(&self, me: &Me) -> View {
        let (table, mut lines, mut offers) = (self.screen(me), Lines::default(), Vec::new());
        if !table.my_cards.is_empty() {
            let cards = spell(&table.my_cards);
            let line = match &table.my_best {
                Some(best) => phrase!("poker-my-best", cards = cards, name = best.name.clone()),
                None => phrase!("poker-my-cards", cards = cards),
            };
            lines.push_as(LineRole::Drawn, line);
        }
        if let Some(seat) = me.seat {
            lines.extend(self.standing(seat));
            lines.extend((self.lifecycle == Lifecycle::Open && self.is_pausing()).then(|| phrase!("poker-pausing")));
            offers.extend(self.offer_to_stop_waiting(me, seat));
            lines.extend(
                (!offers.is_empty() && self.table.hand().is_some()).then(|| phrase!("poker-stop-waiting-costs")),
            );
            offers.extend(self.offers(me, seat).into_iter().map(|(_, offer)| offer));
        }
        View::new(&PokerView { table, standings: self.standings(me.roster) }, lines, offers)
    }

    pub(super) fn offers(&self, me: &Me, seat: Seat) -> Vec<(Request, Question)> {
        let Some(account) = self.table.ledger().get(&seat).filter(|_| self.lifecycle == Lifecycle::Open) else {
            return Vec::new();
        };
        let buy_in = self.settings.table.buy_in;
        let in_play = self.table.hand().and_then(|hand| hand.player(seat));
        let is_short = in_play.map_or(account.stack, |player| player.stack + player.bet) < buy_in;
        let offers = [
            (
                !account.sitting_out && !self.table.is_out(seat),
                Request::SitOut,
                "sit-out",
                phrase!("poker-offer-sit-out"),
            ),
            (account.sitting_out, Request::ComeBack, "come-back", phrase!("poker-offer-come-back")),
            (true, Request::Join, "come-back", phrase!("poker-offer-stay")),
            (is_short && !account.rebuying, Request::Rebuy, "rebuy", phrase!("poker-offer-rebuy", chips = buy_in)),
            (true, Request::Leave, "leave", phrase!("poker-offer-leave")),
        ];
        let open = offers.into_iter().filter(|(suits, request, ..)| *suits && self.allows(me.roster, seat, *request));
        open.map(|(_, request, id, prompt)| (request, Question::new(id, prompt, Form::Action))).collect()
    }

    /// Its id names the wait, since a tap that was saved must not end a later one.
    pub(super) fn offer_to_stop_waiting(&self, me: &Me, seat: Seat) -> Option<Question> {
        let prompt = phrase!("poker-offer-stop-waiting", who = self.late_for(me.roster, seat)?.to_vec());
        Some(Question::new(format!("stop-waiting-{}", self.wait.as_ref()?.since), prompt, Form::Action))
    }

    /// Why this player will not be dealt in as they are.
    fn standing(&self, seat: Seat) -> Option<Phrase> {
        let account = self.table.ledger().get(&seat).filter(|_| self.lifecycle == Lifecycle::Open)?;
        Some(match account {
            _ if !account.seated => phrase!("poker-me-left"),
            _ if self.table.is_out(seat) => phrase!("poker-me-out"),
            _ if account.leaving => phrase!("poker-me-leaving"),
            _ if account.sitting_out => phrase!("poker-me-sitting-out"),
            _ if account.rebuying => phrase!("poker-me-rebuying"),
            _ if account.stack == 0 && self.table.rebuys_left(account) == Some(0) => phrase!("poker-me-no-rebuys"),
            _ if account.stack == 0 => phrase!("poker-me-broke"),
            _ if account.owes_blind => phrase!("poker-me-owes-blind"),
            _ => return None,
        })
    }

    pub(super) fn screen(&self, me: &Me) -> TableView {
        let (hand, report, wait) = (self.table.hand(), self.report(), self.wait.as_ref());
        let held = |cards: &D::Cards| me.seat.map_or_else(Vec::new, |seat| cards.held(me, seat));
        let my_cards = self.dealer.cards().map(held).unwrap_or_default();
        let turn = wait.and_then(|wait| wait.decider());
        let asked = |stage| {
            let wait = wait.filter(|wait| wait.due.stage == stage && turn == me.seat)?;
            Some((wait.question(), report.as_ref()?))
        };
        let pots = hand.map(Hand::pots).unwrap_or_default();
        let (count, pots) = (pots.len(), pots.into_iter().enumerate());
        let recent = &self.past[self.past.len().saturating_sub(HANDS_IN_HISTORY)..];
        let earlier = recent.iter().map(|past| past.report().log());
        TableView {
            variant: D::VARIANT,
            stage: self.stage(),
            headline: self.headline(),
            hand: self.hand_number(),
            stakes: self.stakes_line(),
            big_blind: self.table.stakes().big_blind,
            closing: self.lifecycle == Lifecycle::Closing,
            paused: self.paused_at.is_some(),
            at_stake: hand.zip(me.seat).and_then(|(hand, seat)| hand.player(seat)).is_some_and(Player::in_hand),
            me: me.seat,
            seats: self.seats(),
            button: hand.map(Hand::button),
            board: self.board().to_vec(),
            my_best: report.as_ref().and_then(|report| report.rank(&my_cards)),
            my_cards,
            pot: hand.map_or(0, Hand::pot),
            pots: pots
                .map(|(index, pot)| PotView {
                    name: pot_name(index, count),
                    chips: pot.chips,
                    claimants: pot.claimants,
                })
                .collect(),
            turn,
            awaited: wait.map(|wait| wait.due.seats.clone()).unwrap_or_default(),
            clock: wait.filter(|_| self.timed).map(|wait| wait.countdown(&self.settings)),
            bet: asked(Stage::Betting).and_then(|(question, report)| Some(bet_prompt(question, report.hand.legal()?))),
            discard: asked(Stage::Drawing)
                .map(|(question, report)| DiscardPrompt { question, most: report.cards.most_discards(report.hand) }),
            last: self.past.last().map(|past| past.report().result(held(&past.cards))),
            history: earlier.chain(report.as_ref().map(HandReport::log)).collect(),
        }
    }

    pub(super) fn stage(&self) -> Stage {
        match (self.lifecycle, &self.wait) {
            (Lifecycle::Lobby, _) => Stage::Lobby,
            (Lifecycle::Closed, _) => Stage::Closed,
            (_, None) => Stage::Waiting,
            (_, Some(wait)) => wait.due.stage,
        }
    }

    pub(super) fn headline(&self) -> Phrase {
        let who = self.wait.as_ref().map(|wait| wait.due.seats.clone()).unwrap_or_default();
        let is_overdue = self.wait.as_ref().is_some_and(|wait| wait.is_overdue());
        match self.stage() {
            Stage::Rebuying => phrase!("poker-stage-rebuying", who = who),
            Stage::Betting | Stage::Drawing if is_overdue => phrase!("poker-stage-extra-time", who = who),
            _ if is_overdue => phrase!("poker-stage-silent", who = who),
            Stage::Lobby => phrase!("poker-stage-lobby"),
            Stage::Waiting if self.paused_at.is_some() => phrase!("poker-paused"),
            Stage::Waiting => phrase!("poker-stage-waiting"),
            Stage::Shuffling => phrase!("poker-stage-shuffling"),
            Stage::Dealing => phrase!("poker-stage-dealing"),
            Stage::Betting => phrase!("poker-stage-betting", who = who),
            Stage::Drawing => phrase!("poker-stage-drawing", who = who),
            Stage::Showdown => phrase!("poker-stage-showdown", who = who),
            Stage::Audit => phrase!("poker-stage-audit"),
            Stage::Closed => phrase!("poker-stage-closed"),
        }
    }

    /// Whether the table is paused, but still finishes a hand.
    pub(super) fn is_pausing(&self) -> bool {
        self.paused_at.is_some() && self.table.hand().is_some()
    }

    pub(super) fn stakes_line(&self) -> Phrase {
        phrase!("poker-hand", hand = self.hand_number(), stakes = self.table.stakes().phrase())
    }

    pub(super) fn seats(&self) -> Vec<SeatView> {
        let report = self.report();
        let mut seated: Vec<_> = self.table.ledger().iter().filter(|(_, account)| account.seated).collect();
        // A newcomer may have the chair of someone who is still playing their last hand.
        seated.truncate(MAX_PLAYERS);
        seated.into_iter().map(|(&seat, account)| seat_view(seat, account, report.as_ref())).collect()
    }

    fn report(&self) -> Option<HandReport<'_, D::Cards>> {
        Some(HandReport {
            number: self.hand_number(),
            hand: self.table.hand()?,
            cards: self.dealer.cards()?,
            shown: &self.shown,
            exits: &self.exits,
        })
    }
}

fn seat_view<C: Cards>(seat: Seat, account: &Account, report: Option<&HandReport<C>>) -> SeatView {
    let player = report.and_then(|report| report.hand.player(seat));
    let exit = report.and_then(|report| report.exits.get(&seat));
    let (state, note) = match player {
        Some(_) if exit == Some(&Exit::Clock) => (SeatState::Folded, Some(phrase!("poker-note-timed-out"))),
        Some(_) if exit == Some(&Exit::Silence) => (SeatState::Folded, Some(phrase!("poker-note-away"))),
        Some(player) if player.all_in() => (SeatState::AllIn, Some(phrase!("poker-note-all-in"))),
        Some(player) if player.in_hand() => (SeatState::Playing, report.and_then(|report| report.last_action(seat))),
        Some(Player { status: Status::Mucked, .. }) => (SeatState::Folded, Some(phrase!("poker-note-muck"))),
        Some(_) => (SeatState::Folded, Some(phrase!("poker-note-fold"))),
        None if account.stack == 0 => (SeatState::Broke, Some(phrase!("poker-note-broke"))),
        None if account.sitting_out => (SeatState::SittingOut, Some(phrase!("poker-note-sitting-out"))),
        None if account.away => (SeatState::Away, Some(phrase!("poker-note-away"))),
        None => (SeatState::Ready, report.map(|_| phrase!("poker-note-ready"))),
    };
    let face_down = player.is_some_and(|player| player.status == Status::Playing);
    SeatView {
        seat,
        name: Phrase::just(seat),
        stack: player.map_or(account.stack, |player| player.stack),
        bet: player.map_or(0, |player| player.bet),
        state,
        note,
        hidden: if face_down { C::HELD } else { 0 },
        shown: report.map(|report| report.shown_by(seat).to_vec()).unwrap_or_default(),
        net: account.net(),
    }
}

fn bet_prompt(question: String, Legal { to_call, raise, .. }: Legal) -> BetPrompt {
    let choice = |label, answer: &str, chips| BetChoice { label, answer: answer.to_owned(), chips };
    let raise = raise.map(|raise| {
        let presets = raise.presets.iter();
        RaisePrompt {
            label: if raise.opens { phrase!("poker-do-bet") } else { phrase!("poker-do-raise") },
            min: raise.min,
            max: raise.max,
            presets: presets.map(|&(preset, to)| choice(preset.phrase(), &format!("raise {to}"), to)).collect(),
        }
    });
    BetPrompt {
        question,
        to_call,
        fold: choice(phrase!("poker-do-fold"), "fold", 0),
        stay: match to_call {
            0 => choice(phrase!("poker-do-check"), "check", 0),
            chips => choice(phrase!("poker-do-call", chips = chips), "call", chips),
        },
        raise,
    }
}
