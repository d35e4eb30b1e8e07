## The command

game-santa = Secret Santa
usage-santa =
    /santa{ $bot } draws Secret Santa so that nobody, not even me, knows the pairs. You can add budget=20 € and date=24 December.
    family makes room for many rules in a group of more than 16. norepeat avoids the pairs of the last revealed draw. classic plays the textbook version.
verb-apart = keep people from drawing each other, such as a household
verb-never = keep the first person from drawing the second
verb-reveal = show who gave to whom, after the gifts

## Budget and date

santa-budget = Budget: { $budget }
santa-date = Gift day: { $date }
santa-budget-unreadable = Give the budget in up to { $most } characters and with no names, such as budget=20 €.
santa-date-unreadable = I can't read that date. Write it like 24 December, 24.12 18:00 or Friday.
santa-date-ambiguous = I can't tell the day from the month there. Name the month, such as date=5 January.
santa-date-no-such-day = The calendar has no such day. Check the day and the month.
santa-date-past = { $date } has already passed. Give a date that is still to come.
santa-date-far = { $date } is more than two years away. Check the year.
santa-no-past = norepeat needs an earlier draw in this group that ended with /reveal{ $bot }, and I know of none. Start without it and add last time's pairs with /never{ $bot }.

## Rules

verb-allow = take one person out of all rules, or let several draw each other again
verb-exclusions = list the rules about who must not draw whom
verb-waive = go on without the rules of someone who stays silent
verb-redraw = scrap the pairs and let people join again, keeping rules and wishes
santa-rule-apart = Don't draw each other: { $who }
santa-rule-never = { $giver } doesn't draw { $giftee }
santa-rule-past = { $giver } doesn't draw { $giftee }, having done so last time
santa-rules-more = { $count ->
        [one] { $count } rule does not fit here.
       *[other] { $count } rules do not fit here.
    } See them all with /exclusions{ $bot }.
santa-rules-past = { $count ->
        [one] { $count } pair from last time is ruled out.
       *[other] { $count } pairs from last time are ruled out.
    }
santa-rules-none = There are no rules: anyone may draw anyone else.
santa-rules-fixed = The rules were fixed when the draw started. A rule can still be added for a latecomer, before they join. For anything else, the organiser can begin again with /redraw{ $bot }.
santa-rules-full = That is too many rules: together they can hold { $most } names.
santa-rule-one-person = Name two different people. Nobody draws themselves anyway.
santa-rule-exists = That rule is already there.
santa-rule-missing = No rule covers that. See the rules with /exclusions{ $bot }.
santa-waived = Rules waived for this draw, so they may draw anyone: { $who }.
santa-waive-not-due = I am not waiting for { $who } to check the rules, so there is nothing to waive.

## At the close

santa-household-too-large = No draw can work: the household of { $who } is more than half the group. Invite { $missing ->
        [one] { $missing } more person
       *[other] { $missing } more people
    } from outside it, or ease the rule with /allow{ $bot }.
santa-no-giftee = No draw can work: the rules leave nobody for { $who } to give to. Ease them with /allow{ $bot }.
santa-no-santa = No draw can work: the rules leave nobody to give to { $who }. Ease them with /allow{ $bot }.
santa-too-tight = The rules are too tight: no draw fits them, or too few to find one. They weigh most on { $who }. Ease them with /allow{ $bot }, or invite more people.
santa-drop-rules =
    { $why }

    The draw would work without:
    { $rules }
santa-caution-exposed = This draw would give itself away. There are so few ways to pair you up that a Santa or a giftee can be worked out for: { $who }. More people or fewer rules would keep the secret.
santa-caution-redraw = Scrap the draw? Everyone loses the person they drew, even if they have bought a gift, and their letters go too. Members, rules and wishes are kept.
santa-caution-restart = Start the draw again? Nobody has a pair yet, but everyone will have to open Tamada and confirm once more. Members, rules and wishes are kept.
santa-caution-cancel = Cancel the finished draw? Nobody will be able to write to their Santa or giftee or change their wishes, and the pairs can never be revealed here.
santa-caution-reveal = Reveal the pairs now? Everyone will learn who their Santa is, so do it only once the gifts are given.
santa-caution-reveal-early = Reveal the pairs now? Gift day is { $date }, and everyone would learn who their Santa is before the gifts are given.
santa-caution-strangers = The rules name { $who }, but nobody has joined under { $who_count ->
        [one] that name
       *[other] those names
    }. If it is a typo, the person you meant is not covered.

## The card

santa-title = 🎅 Secret Santa
santa-card-redrawn = This is draw number { $number }. Earlier pairs no longer count.
santa-card-pass = The names need one more mix from everyone before the draw.
santa-card-confirm = The names are mixed. Now everyone opens Tamada to draw theirs.
santa-card-strike = Everyone has confirmed. Now those who have a rule check the draw against it.
santa-card-drawn = The draw is done. Open Tamada to see who you give to, and to write to them or to your Santa.
santa-card-repair = Someone has left, and the gap is being closed. Only their Santa gets a new giftee.
santa-card-reveal = Time to reveal! I will show the pairs when everyone has agreed, or on { $deadline }.
santa-button-apart = Keep apart
santa-button-never = One-way rule
santa-button-allow = Remove a rule
santa-button-exclusions = All rules
santa-button-waive = Waive someone's rules
santa-button-redraw = Scrap and draw again
santa-button-reveal = Reveal the pairs

## Reminders

santa-task-mix = Open Tamada to mix the names once more.
santa-task-confirm = The names are mixed. Open Tamada to draw yours.
santa-task-strike = Open Tamada so that it checks the draw against your rules.
santa-task-look = 🎁 The draw is done! Open Tamada to see who you give to.
santa-task-parcel = The draw is made! Open Tamada to see who you give to and to pass your wishes to your Santa.
santa-task-leave = Please open Tamada one last time, so that it takes you out of the draw. It saves the others some trouble.
santa-task-cut = Someone has left, and the gap is still open. I cannot know whose giftee they were, so everyone please open Tamada.
santa-task-mend = The gap is nearly closed. Please open Tamada again, even if you did earlier.
santa-task-reveal = Open Tamada to reveal who you gave to.
santa-task-date = Gift day is { $date }. Is your gift ready? The latest wishes are in Tamada.

## News

santa-news-pass-leaver = Someone left while their name was still in the hat, so everyone needs to open Tamada for one more mix.
santa-news-pass-rules = No mix so far fits the rules, so everyone needs to open Tamada once more.
santa-news-redraw = The draw is scrapped, so don't buy anything for your old name. Members, rules and wishes are kept. When everyone is in, the organiser sends /go{ $bot }.
santa-news-reopened = With fewer people the rules no longer work, so people can join again. { $why }
santa-news-gap = Everyone who is still in has confirmed. If you have no name yet, or the person you give to has left, open Tamada now. The rest of you can wait.
santa-news-left = { $who } is out of the draw. If you give to { $who }, or have no name yet, open Tamada now. The rest of you can wait.
santa-news-mended = Everyone has a Santa again. If you were waiting for a new name, it is in Tamada now. For the rest of you nothing has changed.
santa-news-last-confirmed = The last person has confirmed. If you have no name yet, it is in Tamada now.
santa-news-wishes = Everyone's wishes have reached their Santas. You can read your giftee's in Tamada.
santa-news-reveal = Time to reveal! Open Tamada and agree to show who you gave to.
santa-news-no-reveal = Too few agreed to the reveal for any pair to show, so the pairs stay secret.
santa-trouble-overdue = The gap has not been closed, since someone has not opened Tamada. They still can, or the organiser can start a new draw with /redraw{ $bot }.
santa-trouble-clash = With the leaver gone, { $giver } would give to { $giftee }, which the rules forbid. The organiser can start a new draw with /redraw{ $bot }.
santa-trouble-too-few = Fewer than three people are left, so the draw cannot go on. The organiser can let more in with /redraw{ $bot }.
santa-repair-refused = The draw has changed meanwhile. Try again.

## The verdict

santa-failed = Fewer than three people were left, so there is no draw.
santa-result = { $count } people each give one gift and get one.
santa-result-mending = The draw was made, but someone has left or joined since, and not everyone has a Santa yet.
santa-revealed = Who gave to whom:
santa-revealed-pair = { $giver } → { $giftee }
santa-revealed-barred = { $giver } → { $giftee } (against the rules)
santa-revealed-silent = Some pairs are missing, since I did not hear from { $who }.
santa-revealed-obeys = Every pair shown obeys the rules.
santa-checked-shuffles = that every shuffle kept each name, and added none but its author's
santa-checked-order = that the ring's order came from a number which the bot fixed before the shuffles
santa-checked-tags = that each member confirmed their own place in the ring and no other
santa-checked-strikes = that every ring which was set aside did break a rule
santa-checked-cuts = that only the places of those who left were cut out
santa-checked-reveal = that each revealed place belongs to the person who showed it
santa-unchecked-operator = that the bot's operator did not help members to arrange pairs among themselves
santa-unchecked-spares = that the Santas of those who left could read their new names
santa-unchecked-wishes = what the sealed wishes hold
santa-unchecked-terms = that the organiser made the later changes to the budget, date or note: that is the bot's word
santa-unchecked-waiver = that the others were told of the waived rules too: most have not signed that
santa-unchecked-departure = that the others were told of the latest departure too: most have not signed it
santa-result-unsigned-latecomer = Most of the group have not confirmed the latest newcomer, so that name is only the bot's word.
santa-unchecked-latecomer = that the others were shown the same latecomers
santa-unchecked-rules = that givers applied their own rules: only the reveal of a pair shows that
santa-unchecked-repair = that a leaver's Santa heard from their new giftee: that is the Santa's own word
rule-santa-key = their entry in the draw is not made from a key of their own
rule-santa-shuffle = their shuffle does not keep everyone in the draw
rule-santa-spare = they gave a false share in the search for the places of those who left
rule-santa-tag = they confirmed a place in the ring that is not theirs
rule-santa-strike = they set aside a ring without proof that it breaks their rules
rule-santa-slot = they claimed a place in the ring that is not theirs
rule-santa-clash = they claimed without proof that their new giftee breaks a rule
rule-santa-unstruck = they kept a giftee whom the rules forbid

## In the agent

santa-ask-wish = What would you like to get? Only your Santa will read this.
santa-ask-address = Where should the gift go, if it comes by post? Only your Santa will read this.
santa-too-long = That is too long. Cut { $over ->
        [one] { $over } character.
       *[other] { $over } characters.
    }
santa-edits-spent = Your wishes have been changed too often to change again now. Once the draw is made, you can write to your Santa.
santa-view-unknown = Your giftee is not known yet.
santa-view-void = The draw is being made again. If you had a name, don't buy anything for them. Your wishes are kept.
santa-view-giftee = 🎁 You give to { $who }.
santa-view-wish = Their wishes: { $text }
santa-view-address = Their address: { $text }
santa-view-wishes-to-come = Their wishes have not come yet. Look again later.
santa-view-gone = ⚠️ The person you drew has left. Don't buy anything yet: you will get a new giftee.
santa-view-changed = ⚠️ Your giftee has changed. Buy for the new name, and not for the old one.
santa-view-barred = ⚠️ Your new giftee would be { $who }, whom the rules say you must not draw. Don't buy anything yet. If Tamada offers you nobody else, keep them or ask the organiser for a new draw.
santa-offer-wish = Change my wishes (a dash clears them)
santa-offer-address = Change my address (a dash clears it)
santa-offer-to-giftee = Write to my giftee, as their Santa
santa-offer-to-santa = Write to my Santa
santa-offer-sent = Tell my giftee that the gift is on its way
santa-offer-received = Tell my Santa that the gift has come
santa-letter-not-now = That was not sent: it has been said already, or must wait until the draw has settled.
santa-letter = ✉️ { $way ->
        [santa] Your Santa
        [giftee] Your giftee
        [to-santa] You, to your Santa
       *[to-giftee] You, to your giftee
    }: { $text }
santa-letter-sent = 📦 { $from ->
        [me] You told your giftee that the gift is on its way.
       *[santa] Your Santa says that your gift is on its way.
    }
santa-letter-received = 🎉 { $from ->
        [me] You told your Santa that the gift has come.
       *[giftee] Your giftee has received the gift.
    }

## Scripted friends

santa-sample-wish = { $number ->
        [0] Warm socks, the brighter the better
        [1] A detective novel
        [2] Green tea, any kind
        [3] A jigsaw puzzle with a lighthouse
       *[4] Something for the kitchen
    }
santa-sample-address = { $number } Snowdrift Lane
santa-confirm = Is this the right group for the draw?
santa-term-first-version = This draw follows Tamada's earlier rules: if someone leaves or their rules are waived, the bot's host may learn or change a pair. That is expected only if it began before the bot was updated.
santa-term-exposed = With so few ways to pair you up, a Santa or a giftee can be worked out for: { $who }
santa-warn-dictated-late = These rules leave at most one person who could be your giftee, or your Santa. Anyone who reads them can tell who, and may learn one more pair. Go on all the same?
santa-warn-dictated = These rules give the draw away: anyone who reads them can tell whose Santa each of these is: { $who }. Go on all the same?
santa-ask-left = The bot says that you have left this draw. If that is right, give up your place, so that the others can close the gap. Did you leave?
santa-ask-gone = The bot says that { $who } { $who_count ->
        [one] is
       *[other] are
    } out of the draw. If the group was told the same, go on. If not, wait and ask there. Go on?
santa-ask-waived = The bot says that the organiser made the draw go on without the rules of { $who }. If the group was told the same, go on. If not, wait and ask there. Go on?
santa-ask-reveal = The bot says that the organiser wants to reveal the pairs. If the group was told the same, go on. Show everyone whom you drew?
santa-view-letters-later = You can write to your giftee once most of the others have opened Tamada. A letter now would give you away.

## Latecomers, leavers and moves

santa-news-gap-all = Everyone who is still in has confirmed. Please all open Tamada, so that nobody is left without a gift.
santa-news-left-all = { $who } is out of the draw. Only their Santa gets a new giftee. I cannot know who that is, so please all open Tamada.
santa-view-clash = ⚠️ The person you drew has left. Next would be { $who }, which the rules forbid, so wait for a new draw.
verb-late = ask the organiser to let you into a draw that is done
verb-admit = let a latecomer into a draw that is done
santa-late-lobby = The draw has not started, so anyone can still tap Join.
santa-late-drawing = The names are being drawn right now. Try again once that is done.
santa-late-asked = You have asked already. I will say here when { $organiser } lets you in.
santa-late-not-admitted = The draw is done, but you can still get in if { $organiser } agrees. Tap “Join late” in the group.
santa-late-ward = The draw is done. To add someone you look after, ask { $organiser } to reply to you with /admit{ $bot }, and then try again.
santa-admit-whom = Nobody is waiting to be let in. To let someone in unasked, name them: /admit{ $bot } @name.
santa-button-admit = Let { $who } in
santa-news-asks = { $who } asks to join the draw. One person's giftee would change. { $organiser }, if you agree, send /admit{ $bot }.
santa-news-admitted = { $who }, you can join the draw: tap “Join late”. If there is someone you must not draw, say so first with /apart{ $bot }.
santa-news-admitted-ward = { $who }, you can add someone you look after with /ward{ $bot }.
santa-news-latecomer = { $who } is in the draw now, and one of you is their Santa. Please all open Tamada once before you buy anything more.
santa-news-refused = The place that { $who } got did not work out: a gift was already bought, or a rule forbids it. The earlier pairs stand, and { $who } can try another place.
santa-news-no-place = No place has worked out for { $who }, so the earlier pairs stand without them. The organiser can let them try again with /admit{ $bot }.
santa-news-moved = Closing the gap would have broken a rule, so three of you get a new giftee. Please all open Tamada once before you buy anything more.
santa-news-move-refused = That change did not work out, so the earlier pairs stand. If a leaver's place gave you someone you must not draw, open Tamada again.
santa-task-insert = Open Tamada to get your place in the draw.
santa-task-after-cut = Someone has left. Open Tamada once, so that nobody is left without a gift.
santa-task-after-latecomer = Someone has joined late. Open Tamada once, to see whether you are their Santa.
santa-task-after-move = Three of you get a new giftee. Open Tamada once, to see whether you are among them.
santa-task-look-early = Not everyone has opened Tamada since you joined, but your name may be ready. Have a look.
santa-view-unplaced = You will get your place in the draw once the others have closed a gap. I will tell you when.
santa-view-changing = ⚠️ You are getting a new giftee, so don't buy anything yet. Their name shows once they have opened Tamada.
santa-ask-new-place = Someone has taken a new place in the draw. Go on, so that they can get a name?
santa-ask-displaced = { $new } has joined late, and you would give to them instead of { $old }. Buy only for the name that Tamada shows you afterwards. Is that all right?
santa-ask-displaced-by-move = So that a rule is kept, you would get a new giftee instead of { $old }. Is that all right?
santa-answer-bought = No, I have already bought the gift
santa-ask-barred-refuse = You would give to { $who }, whom the rules say you must not draw. Turn that down? The earlier pairs would stand, and another place is tried.
santa-ask-barred-move = You would now give to { $who }, whom the rules say you must not draw. Get someone else? Two other people's giftees would change too. If you keep { $who }, the group is not told.
santa-offer-keep = Keep { $who }
santa-offer-avoid = Whom should I not draw, such as a partner or last year's giftee? Everyone will see this rule
santa-offer-avoid-past = I have given to { $who } before. Whom should I not draw this time? Everyone will see this rule
santa-avoid-whom = Pick at least one person.
santa-checked-insertions = that whoever was put in later left everyone else in the same order
rule-santa-insertion = they changed other people's pairs when they joined

## Terms that change, children, and a short reveal

verb-budget = change the budget
verb-date = change the gift day
verb-title = give the draw a title
verb-note = add a note for everyone, such as the place
verb-deadline = set or move the time by which everyone is to answer
santa-titled = 🎅 { $title }
santa-date-and-time = Gift day: { $date }, { $clock }
santa-note = Note: { $note }
santa-deadline = Please answer by { $deadline }.
santa-new-title = Title: { $title }
santa-term-dropped = One of them no longer applies. See the rest with /status{ $bot }.
santa-term-empty = Write the new text after /{ $term }{ $bot }, or a dash to clear it.
santa-term-unreadable = Write that in up to { $most } characters, and with no mentions.
santa-date-weekday = { $date } is another day of the week. Check the date.
santa-deadline-unreadable = I can't read that deadline. Write it like 3 days, Friday or 20 December.
santa-terms-same = That is how it is already.
santa-terms-fixed = This draw was started under an earlier version of Tamada, so its terms cannot change. Tell the group in a message.
santa-news-terms =
    The terms have changed. Nobody's giftee has.
    { $terms }
santa-news-time-to-join = The time to join is over. { $organiser }, start the draw with /go{ $bot }, or give more time with /deadline{ $bot }.
santa-news-time-to-answer = The time is up, and I am still waiting for { $who }. { $organiser }, go on without them with /kick{ $bot } silent, or give more time with /deadline{ $bot }.
santa-news-wards = Should { $who } stay in the draw? If so, { $guardian } goes on opening Tamada for them. If not, take them out with /kick{ $bot }.
santa-button-reveal-now = Show the pairs so far
santa-caution-reveal-now = Show the pairs now, without waiting for { $who }? Their pairs will be missing, and that ends the game.
santa-ask-sign = The bot says that { $who } { $who_count ->
        [one] is
       *[other] are
    } out of the draw. Let the others know that you have seen this, and wait until most have?
santa-ask-wait = The bot says that { $who } { $who_count ->
        [one] is
       *[other] are
    } out of the draw, so you need a new name. Wait until most of the others have seen this too? That may take a day or two.
santa-answer-cut-now = No, the group was told: go on now
