game-poker = Poker
usage-poker =
    /poker{ $bot } opens a hold'em table for 2 to 9, with play chips and no dealer.
    Options: chips=1000, blinds=5/10, ante=1 or bbante=10, rising=10 (hands until the blinds double), clock=45, grace=60.
    For the evening: tournament, rebuys=2, buyin=20€, rising=15m, levels=5/10,10/20,25/50, timebank=60, straddle. /leaderboard{ $bot } adds up all your evenings.
    /poker{ $bot } classic is five-card draw for up to 6. With audit=winner, only the winner opens their keys.
verb-end = close the poker table after this hand
verb-pause = pause the poker table after this hand
verb-resume = go on after a pause
verb-ledger = show who is up and who is down at the poker table
help-leaderboard = who has won most at this group's poker tables
leaderboard = 🏆 Chips won at { $tables ->
        [one] one verified table
       *[other] { $tables } verified tables
    }:
leaderboard-line = { $place }. { $name }: { $sign }{ $net } ({ $tables ->
        [one] one table
       *[other] { $tables } tables
    })
leaderboard-empty = No poker table here has ended with a verified result yet. Open one with /poker{ $bot }.

## Options and refusals

poker-option-chips = { $option }= takes a whole number of chips, up to { $most }.
poker-option-blinds = blinds= takes the small blind and then the big one, such as blinds=5/10.
poker-option-short = A stack of { $chips } is less than the big blind of { $big }. Raise chips= or lower blinds=.
poker-option-two-antes = Choose ante= (from everyone) or bbante= (from the big blind), not both.
poker-option-no-audit = audit= belongs to /poker{ $bot } classic. Hold'em checks every card as it is dealt.
poker-option-audit = audit= takes all or winner.
poker-option-rising = rising= takes a number of hands, such as rising=10, or a time from a minute to a day, such as rising=15m.
poker-option-levels = levels= takes 2 to 30 blinds that rise, such as levels=5/10,10/20,25/50.
poker-option-two-blinds = levels= begins with the first blinds, so leave blinds= out.
poker-option-buyin = buyin= says what one stack stands for, such as buyin=20€.
poker-refuse-tournament = The tournament is under way. Nobody joins once a player is out, and nobody joins twice.
poker-refuse-rebuys = Sitting down again counts as a rebuy, and you have none left at this table.
poker-refuse-closing = This table takes no more players.
poker-caution-remove = { $who } is in this hand and would lose all that is staked on it. The hand may be void.

## The card

poker-title = 🃏 Poker: no-limit hold'em
poker-blinds = blinds { $small }/{ $big }
poker-ante-each = { $blinds }, ante { $ante }
poker-ante-big-blind = { $blinds }, big-blind ante { $ante }
poker-hand = Hand { $hand }, { $stakes }
poker-card-terms = Play chips: { $chips } each, { $stakes }.
poker-card-rising = The blinds rise { $hands ->
        [one] every hand
       *[other] every { $hands } hands
    }.
poker-card-clock = { $seconds } seconds a turn. Keep Tamada open while you play.
poker-card-slow = Every move and every card goes through the chat by hand, so this will be slow. There is no clock.
poker-card-pot = Pot: { $pot }
poker-card-board = { $cards } · Pot: { $pot }
poker-card-seat = { $mark } { $who }: { $details }
poker-card-bet = in for { $chips }
poker-card-last = Hand { $hand }:
poker-card-last-board = Hand { $hand }, on { $cards }:
poker-closing = The table closes after this hand.
poker-button-end = Close after this hand
poker-stage-lobby = Waiting for the organiser to start.
poker-stage-waiting = Waiting for two players who are here and have chips.
poker-stage-shuffling = Shuffling…
poker-stage-dealing = Dealing…
poker-stage-betting = { $who } to act.
poker-stage-drawing = { $who } to draw.
poker-stage-showdown = Showdown: { $who } to show.
poker-stage-audit = Opening the keys to check this hand…
poker-stage-closed = The table is closed.
poker-note-fold = folded
poker-note-check = checked
poker-note-call = called
poker-note-bet = bet
poker-note-raise = raised
poker-note-all-in = all in
poker-note-muck = mucked
poker-note-broke = no chips
poker-note-sitting-out = sitting out
poker-note-away = away
poker-note-ready = in next hand
poker-task-turn = It's your turn in hand { $hand }, and the table is waiting.
poker-task-cards = Hand { $hand } is waiting for you. Please open Tamada.
poker-task-away = The table plays on without you. Open Tamada to be dealt in again.
poker-card-rising-time = The blinds rise { $minutes ->
        [one] every minute
       *[other] every { $minutes } minutes
    }.
poker-card-levels = Next: { $levels }. After that they double.
poker-card-worth = One stack stands for { $worth }. Tamada moves no money.
poker-card-tournament = A tournament: it ends when one player has all the chips.
poker-card-rebuys = { $most ->
        [0] No rebuys.
        [one] One rebuy each.
       *[other] Up to { $most } rebuys each.
    }
poker-card-straddle = The player after the big blind straddles, for twice as much.
poker-card-bank = Everyone has { $seconds } more seconds to spend over the evening.
poker-money = { $before }{ $amount }{ $after }
poker-nearly-full = The room for this table's record is running out, so it closes after this hand. Open a new table to play on.
poker-pausing = The table pauses after this hand.
poker-paused = The table is paused until the organiser resumes it.
poker-not-paused = The table is not paused.
poker-button-pause = Pause
poker-button-resume = Resume
poker-stage-rebuying = Waiting for { $who } to rebuy or go out.
poker-stage-extra-time = Extra time for { $who }.
poker-stage-silent = Waiting for { $who }…
poker-note-timed-out = timed out
poker-task-rebuy = You are out of chips. Rebuy now to stay in the tournament.

## A hand's history and result

poker-log-hand = Hand { $hand }, button: { $who }
poker-log-ante = { $who } antes { $chips }
poker-log-small-blind = { $who } posts the small blind, { $chips }
poker-log-big-blind = { $who } posts the big blind, { $chips }
poker-log-fold = { $who } folds
poker-log-check = { $who } checks
poker-log-call = { $who } calls { $chips }
poker-log-bet = { $who } bets { $chips }
poker-log-raise = { $who } raises to { $chips }
poker-log-all-in = { $line }, all in
poker-log-returned = { $who } takes back { $chips }, uncalled
poker-log-flop = Flop: { $cards }
poker-log-turn = Turn: { $cards }
poker-log-river = River: { $cards }
poker-log-show = { $who } shows { $cards }: { $name }
poker-log-muck = { $who } mucks
poker-log-forfeit = { $who } is out of the hand
poker-result-shown = { $who } wins { $chips } with { $name }: { $cards }
poker-result-unshown = { $who } wins { $chips }
poker-log-straddle = { $who } straddles, { $chips }
poker-log-missed-blind = { $who } posts a missed blind, { $chips }
poker-exit-clock = { $who } ran out of time and folded{ $chips ->
        [0] {"."}
       *[other] , leaving { $chips } in the pot.
    }
poker-exit-silence = { $who } lost the connection and is out of the hand{ $chips ->
        [0] {"."}
       *[other] , leaving { $chips } in the pot.
    }
poker-exit-left = { $who } left the table{ $chips ->
        [0] {"."}
       *[other] , leaving { $chips } in the pot.
    }
poker-exit-kicked = { $who } was removed from the table{ $chips ->
        [0] {"."}
       *[other] , leaving { $chips } in the pot.
    }
poker-exit-cheated = { $who } broke the rules and is out{ $chips ->
        [0] {"."}
       *[other] , leaving { $chips } in the pot.
    }
poker-result-void = The hand can't be finished, so the pot is shared out.
poker-result-void-refund = The hand can't be finished. The others take their bets back, and share the rest.
poker-result-gets = { $who } gets { $chips }
poker-result-pot = { $pot }: { $line }
poker-pot-main = Main pot
poker-pot-side = Side pot
poker-pot-side-number = Side pot { $number }
poker-class-high-card = high card
poker-class-pair = a pair
poker-class-two-pair = two pair
poker-class-three = three of a kind
poker-class-straight = a straight
poker-class-flush = a flush
poker-class-full-house = a full house
poker-class-four = four of a kind
poker-class-straight-flush = a straight flush

## At the player's own agent

poker-my-cards = Your cards: { $cards }
poker-my-best = Your cards: { $cards } ({ $name })
poker-me-left = You have left the table.
poker-me-leaving = You leave after this hand.
poker-me-sitting-out = You are sitting out: no new cards until you come back.
poker-me-rebuying = Your chips are topped up after this hand.
poker-me-broke = You are out of chips. Rebuy to play on.
poker-me-no-rebuys = You are out of chips, and have no rebuys left.
poker-me-out = You are out of the tournament. You can stay and watch.
poker-me-owes-blind = You have missed the blinds, and will post them in your next hand.
poker-offer-sit-out = Sit out
poker-offer-come-back = Come back
poker-offer-stay = Stay at the table
poker-offer-rebuy = Rebuy to { $chips }
poker-offer-stop-waiting = Go on without { $who }
poker-stop-waiting-costs = If you go on, they may lose what they have bet in this hand.
poker-offer-leave = Leave the table
poker-ask-bet = { $cards } · Pot: { $pot }. Your turn: { $choices }
poker-type-fold = fold
poker-type-check = check
poker-type-call = call { $chips }
poker-type-raise = raise N (to { $min }–{ $max }), all-in
poker-do-fold = Fold
poker-do-check = Check
poker-do-call = Call { $chips }
poker-do-bet = Bet
poker-do-raise = Raise to
poker-preset-minimum = Min
poker-preset-half = ½ pot
poker-preset-three-quarters = ¾ pot
poker-preset-pot = Pot
poker-preset-all-in = All in
poker-bet-unknown = Type fold, check, call, all-in, or raise and a whole number, such as raise 120.
poker-bet-how-much = Say how much in all, such as raise 120.
poker-bet-price = A call costs { $chips }. Type call, or raise and an amount.
poker-bet-illegal = You can't do that: { $why }.

## The verdict

poker-ledger = After { $hands ->
        [one] one hand
       *[other] { $hands } hands
    }:
poker-ledger-line = { $who }: { $sign }{ $net } (bought { $bought }, has { $chips })
poker-ledger-empty = No hand was finished.
poker-checked-bets = every bet and payout, against the rules
poker-checked-cards = the proof of every shuffle, and of every card dealt or shown
poker-unchecked-talk = that players did not tell each other their cards
poker-unchecked-clock = that whoever timed out was really silent: that is the bot's word
poker-unchecked-void = that { $hands ->
        [one] one void hand was
       *[other] { $hands } void hands were
    } not spoilt on purpose, to rescue a partner
rule-poker-bet = the bet is against the rules
rule-poker-show = the cards shown are not the ones dealt
rule-poker-key = the key comes with no valid proof
rule-poker-shuffle = the deck is not a proven shuffle of the one before it
rule-poker-share = a share needed to open a card is wrong or missing
poker-ledger-not-yet = No hand is over yet.
poker-places = 🏆 { $places }
poker-place = { $place }. { $who }
poker-transfers = To settle up:
poker-transfer = { $from } → { $to }: { $amount }
poker-decided-hand = hand { $hand } ({ $who })
poker-decided-more = and { $count } more
poker-unchecked-timeouts = the timeouts that cost someone a hand: { $hands }
poker-unchecked-removals = the removals that cost someone a hand: { $hands }
rule-poker-escrow = the shares left for the others to use in their absence are wrong or missing
rule-poker-piece = their part in opening a card for an absent player is wrong

## Why an action is against the rules

poker-illegal-players = a hand takes 2 to 23 different players
poker-illegal-amounts = a stack, a blind or the ante is out of range
poker-illegal-not-in-hand = that player is not in the hand
poker-illegal-step = the hand is not at that step
poker-illegal-turn = it is another player's turn
poker-illegal-check = there is { $chips } to call, so a check won't do
poker-illegal-call = there is no bet to call
poker-illegal-small = the smallest bet or raise is to { $chips }
poker-illegal-large = the stack reaches only to { $chips }
poker-illegal-not-reopened = a short all-in does not reopen the betting
poker-illegal-nobody = nobody has the chips to call a raise
poker-illegal-shown = that player has already shown

## Replaying hand histories

poker-replay-not-toml = This is not a PHH file: line { $line } cannot be read.
poker-replay-long-hand = The hand at line { $line } takes more than { $most } KB, which no real hand does.
poker-replay-many-hands = This file has too many hands. Split it into files of at most { $most }.
poker-replay-no-hands = This file holds no hands.
poker-replay-count = Hands that agree with the rules: { $agree } of { $hands }.
poker-replay-hand = Hand { $hand }: { $cause }.
poker-replay-action = action { $number }, “{ $action }”: { $why }
poker-replay-variant = the variant “{ $name }” is not supported, only no-limit hold'em (NT)
poker-replay-malformed = { $name } is missing or malformed
poker-replay-unfinished = the actions stop before the hand is over
poker-replay-stacks = the file ends with the stacks { $recorded }, but the rules give { $computed }
poker-replay-unreadable = this is not a hold'em action
poker-replay-card-count = the number of cards is wrong
poker-replay-duplicate = that card was already dealt
poker-replay-not-held = that player was dealt other cards
poker-replay-unknown-cards = the showdown has unknown cards
