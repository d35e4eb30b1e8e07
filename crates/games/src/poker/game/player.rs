//! A player's agent at the table.

use serde_json::json;
use tamada_crypto::Rng;
use tamada_engine::transcript::Seat;
use tamada_engine::{Disclosure, Form, Me, Pause, Phrase, Player, Step, View, phrase};

use super::clock::Wait;
use super::{Message, PokerGame};
use crate::poker::cards::{Card, best_hand};
use crate::poker::dealer::{Cards, DealerPlayer, Turn};
use crate::poker::rules::{Action, Hand, Legal};
use crate::poker::table::Request;
use crate::poker::typed::read_bet;
use crate::poker::view::Stage;
use crate::poker::wording::spell;

/// The note of the last turn that this device put to its owner before the clock ran out.
const ASKED: &str = "asked-turn";

impl<D: DealerPlayer> Player for PokerGame<D> {
    fn act(&self, me: &Me, rng: &mut Rng) -> Result<Step<Message<D>>, Pause> {
        let Some(seat) = me.seat else {
            return Ok(Step::Send(Message::Join(D::key(me, rng))));
        };
        // Any message spends all answers, so what the owner has said goes before what the agent does unasked.
        if let Some(request) = self.wanted(me, seat) {
            return Ok(Step::Send(Message::Request(request)));
        }
        if self.offer_to_stop_waiting(me, seat).is_some_and(|offer| me.given(&offer.id).is_some()) {
            return Ok(Step::Send(Message::StopWaiting));
        }
        let message = self
            .due_message(me, seat, rng)
            .or_else(|pause| self.dealer.spare_move(me, seat, self.table.hand(), rng).map(Message::Deal).ok_or(pause));
        if let (Err(Pause::Ask(_)), Some(wait)) = (&message, &self.wait)
            && self.timed
            && !wait.is_overdue()
            && !has_asked(me, wait)
        {
            return Ok(Step::Remember(me.note(ASKED, json!(wait.since))));
        }
        let message = message?;
        if let Message::Deal(step) = &message
            && let Some(note) = self.dealer.note_before(me, step)
        {
            me.permit(&self.disclosure(me, &message))?;
            return Ok(Step::Remember(note));
        }
        Ok(Step::Send(message))
    }

    fn disclosure(&self, _: &Me, message: &Message<D>) -> Disclosure {
        match message {
            Message::Deal(step) | Message::AllIn(_, step) => self.dealer.disclosure(Some(step)),
            Message::Bet(_, Some(_)) | Message::Show(_) => self.dealer.disclosure(None),
            Message::Join(_) | Message::Request(_) | Message::Bet(_, None) | Message::Muck | Message::StopWaiting => {
                Disclosure::none()
            }
        }
    }

    /// Since version 2 each player moves just before a hand begins, and so has been warned of everyone in it.
    fn defers_key_warnings(&self, me: &Me) -> bool {
        self.version > 1 && self.table.hand().zip(me.seat).is_some_and(|(hand, seat)| hand.player(seat).is_some())
    }

    fn view(&self, me: &Me) -> View {
        self.seen_by(me)
    }
}

impl<D: DealerPlayer> PokerGame<D> {
    fn due_message(&self, me: &Me, seat: Seat, rng: &mut Rng) -> Result<Message<D>, Pause> {
        let wait = self.wait.as_ref().filter(|wait| wait.due.seats.contains(&seat)).ok_or(Pause::Wait)?;
        let turn = Turn {
            me,
            seat,
            stage: wait.due.stage,
            question: wait.question(),
            out_of_time: wait.is_out_of_time(me.now, has_asked(me, wait)),
        };
        let hand = self.table.hand();
        match (self.dealer.due_move(&turn, hand, rng), turn.stage, hand) {
            (Err(Pause::Wait), Stage::Betting, Some(hand)) => self.choose_bet(&turn, hand, rng),
            (Err(Pause::Wait), Stage::Showdown, Some(hand)) => Ok(self.show_or_muck(&turn, hand, rng)),
            (step, ..) => step.map(Message::Deal),
        }
    }

    fn choose_bet(&self, turn: &Turn, hand: &Hand, rng: &mut Rng) -> Result<Message<D>, Pause> {
        let legal = hand.legal().ok_or(Pause::Wait)?;
        let question = (self.bet_question(turn, hand, &legal), Form::Text { optional: false });
        let action = turn.decide(question, legal.on_timeout(), |words| read_bet(&words.join(" "), hand, &legal))?;
        let mut after = hand.clone();
        after.act(turn.seat, action).map_err(|_| Pause::Wait)?;
        Ok(match action {
            Action::Fold => Message::Bet(action, self.dealer.parting(turn, &after, rng)),
            _ => match self.dealer.all_in_move(turn.me, turn.seat, &after, rng) {
                Some(step) => Message::AllIn(action, step),
                None => Message::Bet(action, None),
            },
        })
    }

    fn bet_question(&self, turn: &Turn, hand: &Hand, legal: &Legal) -> Phrase {
        let held = spell(&self.held(turn));
        let cards = match self.board() {
            [] => held,
            board => format!("{held} | {}", spell(board)),
        };
        let mut choices = vec![phrase!("poker-type-fold")];
        choices.push(match legal.to_call {
            0 => phrase!("poker-type-check"),
            chips => phrase!("poker-type-call", chips = chips),
        });
        choices.extend(legal.raise.as_ref().map(|raise| phrase!("poker-type-raise", min = raise.min, max = raise.max)));
        phrase!("poker-ask-bet", cards = cards, pot = hand.pot(), choices = choices)
    }

    /// A hand that cannot win anything stays secret. Against mere claims, which may be false, any hand can win.
    fn show_or_muck(&self, turn: &Turn, hand: &Hand, rng: &mut Rng) -> Message<D> {
        let best = best_hand(&[&self.held(turn), self.board()].concat());
        // Showing a hand that was dealt with a card twice would break a rule.
        let can_win = best.is_ok_and(|best| !D::PROVES_SHOWN_CARDS || hand.worth_showing(turn.seat, best.strength()));
        can_win.then(|| self.dealer.showing(turn, rng)).flatten().map_or(Message::Muck, Message::Show)
    }

    fn held(&self, turn: &Turn) -> Vec<Card> {
        self.dealer.cards().map(|cards| cards.held(turn.me, turn.seat)).unwrap_or_default()
    }

    /// An offer that the owner has taken. An agent that was away says by itself that it is back.
    fn wanted(&self, me: &Me, seat: Seat) -> Option<Request> {
        let account = self.table.ledger().get(&seat)?;
        let is_back = account.away && !account.sitting_out && self.allows(me.roster, seat, Request::ComeBack);
        let taken = self.offers(me, seat).into_iter().find(|(_, offer)| me.given(&offer.id).is_some());
        taken.map(|(request, _)| request).or(is_back.then_some(Request::ComeBack))
    }
}

fn has_asked(me: &Me, wait: &Wait) -> bool {
    me.recall(ASKED) == Some(&json!(wait.since))
}
