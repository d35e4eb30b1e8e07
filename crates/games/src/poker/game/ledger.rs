//! What everyone has won and lost, who pays whom, and what that rests on.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tamada_engine::transcript::Seat;
use tamada_engine::{Arg, LineRole, Outcome, Phrase, Roster, phrase};

use super::exits::Exit;
use super::{Lifecycle, PokerGame};
use crate::poker::dealer::Dealer;
use crate::poker::evening::Money;
use crate::poker::rules::Chips;
use crate::poker::transfers::{Transfer, settle_up};
use crate::poker::view::Standing;

/// A verdict in words names this many of the hands that one cause decided. Its JSON has them all.
const MOST_HANDS_NAMED: usize = 20;

/// What the verdict says of all the booked hands.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Tally {
    pub hands: u32,
    pub void: u32,
    /// Each time that a player lost a hand to the clock or a removal, with that hand's number.
    pub exits: Vec<(u32, Seat, Exit)>,
}

/// One person's line of the ledger, over every seat that they have had.
struct Total {
    seat: Seat,
    bought: Chips,
    left_with: Chips,
    net: i64,
}

impl Total {
    fn phrase(&self) -> Phrase {
        let sign = ["−", "", "+"][(self.net.signum() + 1) as usize];
        let (net, bought, chips) = (self.net.unsigned_abs(), self.bought, self.left_with);
        phrase!("poker-ledger-line", who = self.seat, sign = sign, net = net, bought = bought, chips = chips)
    }
}

impl<D: Dealer> PokerGame<D> {
    /// As it stood after the last hand that was booked.
    pub(super) fn ledger(&self, roster: &Roster) -> Outcome {
        let mut outcome = Outcome::default();
        if self.tally.hands == 0 {
            outcome.lines.push(phrase!("poker-ledger-empty"));
            return outcome;
        }
        let totals = self.totals(roster);
        let Tally { hands, void, .. } = *self.tally;
        outcome.lines.push_as(LineRole::Drawn, phrase!("poker-ledger", hands = hands));
        outcome.lines.extend_as(LineRole::Drawn, totals.iter().map(Total::phrase));
        let rows = totals.iter().map(|total| {
            json!({
                "user": roster[total.seat].person.id,
                "bought": total.bought.to_string(),
                "chips": total.left_with.to_string(),
                "net": total.net.to_string(),
            })
        });
        outcome.result = json!({"hands": hands, "void": void, "ledger": rows.collect::<Vec<_>>()});
        outcome.scores = totals.iter().map(|total| (total.seat, total.net)).collect();
        outcome.checked.push(phrase!("poker-checked-bets"));
        self.dealer.vouch(&mut outcome);
        outcome.unchecked.push(phrase!("poker-unchecked-talk"));
        outcome.unchecked.extend(self.timed.then(|| phrase!("poker-unchecked-clock")));
        outcome.unchecked.extend((void > 0).then(|| phrase!("poker-unchecked-void", hands = void)));
        if self.version > 1 {
            self.add_places(roster, &mut outcome);
            self.add_transfers(roster, &totals, &mut outcome);
            self.add_decided_hands(roster, &mut outcome);
        }
        outcome
    }

    /// What `/ledger` says.
    pub(super) fn ledger_so_far(&self, roster: &Roster) -> Phrase {
        let heading = phrase!("poker-ledger", hands = self.tally.hands);
        let totals = self.totals(roster);
        Phrase::just(Arg::Lines([heading].into_iter().chain(totals.iter().map(Total::phrase)).collect()))
    }

    fn add_places(&self, roster: &Roster, outcome: &mut Outcome) {
        let Some(places) = self.table.places() else { return };
        outcome.result["places"] = places.iter().map(|&seat| roster[seat].person.id).collect();
        if self.lifecycle == Lifecycle::Closed {
            let place = |(&seat, place): (&Seat, u64)| phrase!("poker-place", place = place, who = seat);
            outcome.lines.push(phrase!("poker-places", places = places.iter().zip(1..).map(place).collect::<Vec<_>>()));
        }
    }

    fn add_transfers(&self, roster: &Roster, totals: &[Total], outcome: &mut Outcome) {
        let transfers = settle_up(totals.iter().map(|total| (total.seat, total.net)).collect());
        let worth = |chips| -> Option<Money> {
            Some(self.settings.evening.stack_worth.as_ref()?.of_chips(chips, self.settings.table.buy_in))
        };
        let row = |&Transfer { from, to, chips }: &Transfer<Seat>| {
            let mut row =
                json!({"from": roster[from].person.id, "to": roster[to].person.id, "chips": chips.to_string()});
            if let Some(money) = worth(chips) {
                row["amount"] = money.decimal().into();
            }
            row
        };
        outcome.result["transfers"] = transfers.iter().map(row).collect();
        if self.lifecycle == Lifecycle::Closed && !transfers.is_empty() {
            outcome.lines.push(phrase!("poker-transfers"));
            outcome.lines.extend(transfers.iter().map(|&Transfer { from, to, chips }| {
                let amount = worth(chips).map_or(Phrase::just(chips), |money| money.phrase());
                phrase!("poker-transfer", from = from, to = to, amount = amount)
            }));
        }
    }

    /// Lists the hands that someone lost to the clock or a removal, since both are the relay's word.
    fn add_decided_hands(&self, roster: &Roster, outcome: &mut Outcome) {
        let exits = || self.tally.exits.iter().copied();
        let row =
            |(hand, seat, why): (u32, Seat, Exit)| json!({"hand": hand, "user": roster[seat].person.id, "by": why});
        outcome.result["decided"] = exits().map(row).collect::<Value>();
        let named = |causes: [Exit; 2]| {
            let own = exits().filter(|(.., why)| causes.contains(why));
            let mut hands: Vec<_> =
                own.map(|(hand, seat, _)| phrase!("poker-decided-hand", hand = hand, who = seat)).collect();
            if hands.len() > MOST_HANDS_NAMED {
                let more = hands.drain(MOST_HANDS_NAMED..).count();
                hands.push(phrase!("poker-decided-more", count = more));
            }
            Some(hands).filter(|hands| !hands.is_empty())
        };
        let by_time =
            named([Exit::Clock, Exit::Silence]).map(|hands| phrase!("poker-unchecked-timeouts", hands = hands));
        let by_removal =
            named([Exit::Kicked, Exit::Left]).map(|hands| phrase!("poker-unchecked-removals", hands = hands));
        outcome.unchecked.extend(by_time.into_iter().chain(by_removal));
    }

    pub(super) fn standings(&self, roster: &Roster) -> Vec<Standing> {
        let standing =
            |Total { seat, net, .. }| Standing { user: roster[seat].person.id, name: Phrase::just(seat), net };
        if self.tally.hands == 0 { Vec::new() } else { self.totals(roster).into_iter().map(standing).collect() }
    }

    /// The biggest winner first.
    fn totals(&self, roster: &Roster) -> Vec<Total> {
        let mut totals: Vec<Total> = Vec::new();
        for (&seat, account) in self.table.ledger() {
            let is_theirs = |total: &Total| roster[total.seat].person.id == roster[seat].person.id;
            let place = totals.iter().position(is_theirs).unwrap_or_else(|| {
                totals.push(Total { seat, bought: 0, left_with: 0, net: 0 });
                totals.len() - 1
            });
            // Nobody was shown a seat that was given up in the lobby, so its name must not stand for a player.
            if !roster.at_close().contains(&totals[place].seat) {
                totals[place].seat = seat;
            }
            totals[place].bought += account.bought;
            totals[place].left_with += account.left_with();
            totals[place].net += account.net();
        }
        totals.sort_by_key(|total| Reverse(total.net));
        totals
    }
}
