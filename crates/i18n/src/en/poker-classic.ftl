draw-title = 🃏 Classic poker: five-card draw
draw-leak-all = The dealer and one other player together can cheat a third, and the audit shows folded hands. Plain /poker{ $bot } avoids both.
draw-leak-winner = The dealer and one other player together can cheat a third, and a winning dealer's key shows folded hands. Plain /poker{ $bot } avoids both.
draw-ask-discard = { $cards } · Which cards do you throw away? Up to { $most }, or none.
draw-not-held = “{ $card }” is not one of your cards.
draw-too-many = You can change { $most } cards at most.
draw-log-draws = { $who } { $count ->
        [0] keeps all five
        [one] draws one card
       *[other] draws { $count } cards
    }
draw-checked-all = the deal of { $hands ->
        [one] one hand
       *[other] { $hands } hands
    }, replayed with everyone's keys
draw-checked-winner = that the winner held the cards dealt to them, in { $hands ->
        [one] one hand
       *[other] { $hands } hands
    }
draw-unchecked-losers = the decks, picks and cards of those who did not win: they opened no keys
draw-unchecked-hands = the deal of { $hands ->
        [one] one hand
       *[other] { $hands } hands
    } with no complete audit
draw-unchecked-absent = the play of those who left a hand without opening their keys: { $who }
draw-unchecked-dealer = that no dealer told another player where the cards lay
rule-draw-deck = the deck is not the 52 cards, properly encrypted
rule-draw-pick = the cards picked were not theirs to take
rule-draw-hand-over = the cards passed on are not the ones that were left
rule-draw-unlock = the dealer returned something other than the cards picked
rule-draw-opening = the keys opened are not theirs, or do not show what they claim
rule-draw-false-alarm = they opened their keys out of turn, and these prove no fault
draw-key-published = Your key for this deal has already been shown to the bot, so cards dealt with it would not be secret. Leave the table and sit down again.
