game-salary = Salary average
usage-salary =
    /salary{ $bot } finds the group's average pay without anyone showing theirs.
    Options: a currency (EUR), monthly or yearly, gross or net, min=20k, max=500k, smallest=4 (people), deadline=48h.
    For the median too, give a rough low and high, median=40k-120k, or your own bands, bands=60k/80k/100k. rate=USD:0.9 lets people answer in another currency.
    With classic, one person acts at a time, and arbiter=@name checks the result.
verb-currency = set the currency of a salary poll that has none

## Options

salary-option-clash = Those options contradict each other. Give one currency, either monthly or yearly, and either gross or net.
salary-option-amount = I can't read { $option }=. { $why }
salary-option-bounds = min= must be below max=, which is { $usual } unless you set it and { $highest } at most.
salary-option-deadline = deadline= takes a length of time up to 30 days, such as 90m, 48h or 3d.
salary-option-arbiter = This poll is checked by everyone, so it needs no arbiter. arbiter= goes with /salary{ $bot } classic.
salary-option-median = To find the median I sort people into pay bands. Give a rough low and high for the team, each in full, and I will choose the bands: /salary{ $bot } median=40k-120k
salary-option-bands = bands= takes the edges between the bands, each in full and each once, such as 60k/80k/100k.
salary-option-bands-fit = The bands can have up to { $most } edges, each above { $min } and no more than { $max }.
salary-option-not-classic = The classic poll has no option “{ $option }”. Leave out classic to use it.
salary-currency-is-set = This poll is in { $currency }, and that can't be changed. For another currency, start a new poll.
salary-currency-which = Which currency? Tap one on the poll's card, or name it: /currency{ $bot } KZT
salary-too-few = To keep each figure hidden, this poll needs at least { $smallest } people. It has { $count }.
salary-wrong-sum = That is not the sum of the confirmed amounts.

## Values

salary-money = { $amount } { $currency }
salary-monthly-gross = a month, before tax
salary-monthly-net = a month, after tax
salary-yearly-gross = a year, before tax
salary-yearly-net = a year, after tax
salary-in-currency = in { $currency }
salary-in-agreed-currency = in the currency that your group has agreed on
salary-rate = 1 { $code } = { $rate } { $own }
salary-band-under = under { $to }
salary-band-between = { $from }–{ $to }
salary-band-over = { $from } or more
salary-band-any = somewhere between the lowest band and the highest
salary-band-of-median = { $band } (median)
salary-band-list = { $first }; { $next }
salary-days = { $count ->
        [one] { $count } day
       *[other] { $count } days
    }
salary-hours = { $count ->
        [one] { $count } hour
       *[other] { $count } hours
    }
salary-minutes = { $count ->
        [one] { $count } minute
       *[other] { $count } minutes
    }
salary-seconds = { $count ->
        [one] { $count } second
       *[other] { $count } seconds
    }

## In the group

salary-card-asks = What you earn { $measure }, { $unit }.
salary-card-bounds = From { $min } to { $max }.
salary-card-private = Your figure goes into Tamada on your own device, never into the chat. The poll needs at least { $smallest } people.
salary-card-steps = After the start, everyone has { $span } to confirm.
salary-card-confirmed = Confirmed: { $done } of { $count }. Deadline: { $until }.
salary-card-chat = Never post your reply after the deadline: a late one could give your salary away.
salary-card-gone = Out before confirming: { $who }. The rest confirm as usual, and after the deadline can agree to go on without them.
salary-task-confirm = Open Tamada and confirm the salary poll by { $until }.
salary-task-go-on = The salary poll can go on with fewer people only if you agree. Open Tamada and decide by { $until }.
salary-news-going-on = The deadline has passed, and the salary poll can go on without { $who }. If that is you and you did confirm, say so here now: the new result could give your salary away. Everyone else: wait for their word, then agree in Tamada by { $until }, or /leave{ $bot } to stop the poll.
salary-without = Not counted: { $who }.
salary-card-rates = You can answer in another currency: { $rates }.
salary-card-choose-currency = Organiser: which currency? Tap one below. People can join meanwhile.
salary-card-merging = These bands need { $needed } people. With fewer, neighbouring bands are merged at the start, and under { $fewest } there is only the average.
salary-card-out = Out before confirming: { $who }. Once the rest have confirmed, the poll can be finished without them.
salary-card-must-wait = Out before confirming: { $who }. Everyone else had already confirmed, so the poll must wait for its deadline: until then, a late confirmation could give that pay away.
salary-card-counting = Finishing the count: { $done } of the { $needed } needed have helped. Deadline: { $until }.
salary-task-count = Open Tamada once more to help finish the salary poll, by { $until }.
salary-news-currency = The salary poll is in { $currency }. If you have already joined with an amount in another currency, open Tamada and correct it before the start.
salary-news-merged = { $count } people are too few for so many bands, so some were merged. The bands are now: { $bands }.
salary-news-no-bands = Bands need { $needed } people and this poll has { $count }, so it will give only the average.
salary-news-without = The salary poll goes on without { $who }. If that is you and you did confirm, say so here now: the result could give your pay away. Everyone else: wait for their word.
salary-news-count = To finish the count, { $needed } of those whom I am waiting for must open Tamada once more, by { $until }.
salary-public-average = Everyone will see the total and the average.
salary-public-bands = Everyone will see the total, the average and how many people are in each band: { $bands }. A band may hold one person, and a team can often guess who.
salary-keepers-all = If someone is missing, any { $needed } of you can finish the count. That many together could also read one person's figure; fewer can't.
salary-keepers-drawn = If someone is missing, any { $needed } of these people can finish the count: { $who }. That many of them together could also read one person's figure; fewer can't.
salary-ask-remove = Go on without { $who }? They can't come back. Once the others have confirmed, the poll can be finished without waiting for its deadline.
salary-ask-remove-waits = Going on without { $who } won't make it quicker: the poll must still wait about { $hours } h, until { $until }. Everyone else has confirmed, so until then a late confirmation could give that pay away. Go on? They can't come back.
salary-ask-remove-stops = Without { $who } too few are left to finish, so the poll would stop with no result.

## Earlier polls

salary-exposes = { $who_count ->
        [one] This group differs from that of the poll on { $when } only by { $who }, so subtracting one result from the other could show that person's pay.
       *[other] This group differs from that of the poll on { $when } only by two people: { $who }. Subtracting one result from the other could show the sum of their pay, or the gap between them.
    }
salary-exposes-you = You are the only difference between this group and that of the poll on { $when }, so subtracting one result from the other could show your pay to everyone.
salary-exposes-you-and = You and { $other } are the only difference between this group and that of the poll on { $when }, so subtracting one result from the other could show them your pay.
salary-card-exposure = ⚠️ As things stand: { $exposure }
salary-ask-start = ⚠️ { $exposure } Ask them first, or wait until the group differs by three people or more.
salary-news-exposure = ⚠️ { $exposure } If that is you and you mind, say so here now. Everyone else: wait for their word before you open Tamada.
salary-warn-exposure = { $exposure } Go on anyway?
salary-trend-up = The average is up by { $gap } since { $when }. Earlier polls, from the bot's records:
salary-trend-down = The average is down by { $gap } since { $when }. Earlier polls, from the bot's records:
salary-trend-level = The average is the same as on { $when }. Earlier polls, from the bot's records:
salary-earlier = №{ $number }, { $when }, { $count } people: average { $average }
salary-earlier-median = №{ $number }, { $when }, { $count } people: average { $average }, median { $median }

## The verdict

salary-result = The average is { $average } { $measure }. { $count } people, { $sum } in all.
salary-median = The median: { $band }.
salary-quartiles = The lower quartile: { $lower }. The upper: { $upper }.
salary-bar = { $bar } { $count } · { $band }
salary-bands-withheld = The bands stay closed, since fewer than { $needed } people are counted.
salary-failed-keepers = Finishing the count takes { $needed } people, and too few are left who can.
salary-own-word = Each figure is its owner's own word.
salary-failed-too-few = Fewer than { $smallest } people are left, which is too few to keep each figure hidden.
salary-failed-exposure = The poll can't go on without { $who }: they have confirmed once, so a sum without them could give their pay away.
salary-checked-bounds = every amount taken lies between { $min } and { $max }
salary-checked-shares = everyone added the amount that they had sealed before the start
salary-checked-bands = everyone is counted once, in the band that holds their amount
salary-checked-keepers = everyone who helped to finish the count did so correctly
salary-checked-sum = the posted sum is the sum of those amounts
salary-unchecked-past = the earlier polls' figures
salary-unchecked-absent = that the bot held back no confirmation from those who were not counted
rule-salary-key = the proof that they hold their key is wrong
rule-salary-bounds = the proof that their amount lies within the poll's bounds is wrong
rule-salary-share = the proof that they added their sealed amount is wrong
rule-salary-one-band = the proof that they are counted in exactly one band is wrong
rule-salary-band = the proof that their band holds their sealed amount is wrong
rule-salary-keeper-shares = the shares that they left for finishing the count do not fit their sealed amount
rule-salary-decryption = the proof of their part in finishing the count is wrong

## In the agent

salary-ask = What do you earn { $measure }, { $unit }?
salary-echo = I read that as { $amount } { $measure }. Is that right?
salary-out-of-bounds = I read that as { $amount }, but this poll takes from { $min } to { $max }.
salary-offer-correct = Correct my amount
salary-corrected-enough = This amount has been corrected as often as a poll allows. To change it again, leave the poll and join anew.
salary-own-unreadable = Tamada can't read the amount that you joined with, so you can't take part.
salary-warn-too-late = The poll has started, so your amount can no longer be changed. It stays { $amount }. Go on with that?
salary-warn-subtraction = You took part in a poll on { $when } whose group differs from this one by { $count ->
        [one] one person. Subtracting one result from the other would show that person's salary
       *[other] { $count } people. Subtracting one result from the other would show the sum of their salaries, or the gap between them
    }. Go on anyway?
salary-warn-same-group = You took part in a poll with exactly these people on { $when }. If only one person's pay has changed since, the two results would show by how much. Go on anyway?
salary-warn-going-on = The poll would go on without { $who }. If they did confirm and the bot hid it, whoever runs the bot could work out their pay from the new result. Check in the chat that they did not. Go on without them?
salary-warn-early = The poll would go on without { $who }, before its deadline. That is safe for them only as long as one of these people is not working with whoever runs the bot: { $unmasked }. Check in the chat that nobody left out did confirm. Go on without them?
salary-warn-without-cheaters = The poll would go on without { $who }, who broke a rule and whose own pay may then be worked out. Go on without them?
salary-warn-own-missing = You confirmed on this device, yet the poll would go on without { $who }. If your confirmation reached the bot, whoever runs it could work out your pay from the result. Tell the group. Help to finish the count anyway?
salary-other-count = The bot asks you to help count another set of people than you have agreed to. Two results could be subtracted, so Tamada sends nothing. Tell the group.
salary-past-deadline = By this device's clock the deadline ({ $until }) has passed, so Tamada sends nothing more: a late confirmation could give your salary away.
salary-before-deadline = The bot says that the deadline has passed, but by this device's clock it is still ahead ({ $until }). Check the clock, or come back then.
salary-own = Your figure: { $amount } { $measure }.
salary-below = That is { $gap } below the average of { $average }.
salary-above = That is { $gap } above the average of { $average }.
salary-level = That is exactly the average.
salary-own-band = Your band: { $band }. People in lower bands: { $below }. In higher ones: { $above }.
salary-you-are-left-out = The poll has moved on without your figure. If you did confirm, tell the group at once.

## The classic ring sum

salary-classic-title = Salary average, classic
salary-classic-leak = The two people next to you in the order can together work out your pay; plain /salary{ $bot } avoids that.
salary-classic-arbiter = { $who } sits second, checks the result, and learns the starter's pay in doing so.
salary-classic-no-arbiter = There is no arbiter, so the result will rest on the starter's word.
salary-classic-arbiter-absent = The arbiter, { $who }, has to join first.
salary-classic-ring = The order: { $who }.
salary-classic-adding = { $done } of { $count } have added their pay. Now it is the turn of { $who }.
salary-classic-announcing = Everyone has added their pay. Now { $who } takes the mask off.
salary-classic-ruling = The starter has given a result. Now { $who } checks it.
salary-classic-until = This turn ends on { $until }.
salary-classic-task-add = It's your turn in the salary poll. Open Tamada to add your figure and hand the total on.
salary-classic-task-announce = The total has come back to you. Open Tamada to take the mask off.
salary-classic-task-rule = The salary result is ready for you to check as arbiter. Open Tamada.
salary-classic-by-word = { $result } This is on the word of { $who }, who went first.
salary-classic-failed-gone = The poll can't be finished without { $who }.
salary-classic-failed-late = The time ran out on the turn of { $who }.
salary-classic-failed-unreadable = { $who } reports a hand-over that does not open or does not match. Nobody else can look inside, so there is no telling whose fault it is.
salary-classic-failed-bounds = { $who } reports a total that amounts within the bounds can't add up to. There is no telling who added a wrong one.
salary-classic-checked-turns = everyone took their turn in order, and the sum is possible within the poll's bounds
salary-classic-checked-ruling = the sum is the committed total less the committed mask, as shown by the arbiter, { $who }
salary-classic-unchecked-result = the result itself: with no arbiter, it rests on the starter's word ({ $who })
salary-classic-unchecked-amounts = that each person added their own amount, within the bounds, to the total that they were handed
rule-salary-impossible-sum = they announced a sum that amounts within the bounds can't add up to
rule-salary-false-sum = the sum that they announced is not the total less their mask
rule-salary-false-ruling = their ruling does not match the committed total and mask
salary-confirm-group = Your amount will go into one sum with theirs. Confirm?
salary-counted-gone = Counted, although they have left since confirming: { $who }.
