game-match = Match
usage-match =
    /match{ $bot }: find who shares your interests, without showing them to anyone else.
    /match{ $bot } people: find out whether someone you picked has picked you.
    items=3 is how many each person enters (up to 10); hours=48 is how long answers are awaited.

## The card

match-title-interests = 💞 Match: shared interests
match-title-people = 💞 Match: who picked each other
match-card-interests = Everyone secretly enters up to { $items ->
        [one] { $items } interest
       *[other] { $items } interests
    }. Only two people who entered the same one find out.
match-card-people = Everyone secretly picks up to { $items ->
        [one] { $items } person
       *[other] { $items } people
    }. Only two who picked each other find out. It takes at least { $fewest } people.
match-card-answered = Answered: { $count } of { $total }.
match-card-deadline = The wait ends on { $time }. The organiser can go on sooner with /kick{ $bot }.
match-task-answer = Everyone is in. Open Tamada to compare your answers with theirs.
match-task-look = Open Tamada to see whether you have a match.
match-too-few = With items={ $items } this game needs at least { $fewest } people, and it has { $count }: otherwise one person could pick nearly everyone. Wait for more, or start again with a smaller items=.

## In the agent

match-ask-interests = Your interests, up to { $most }, each on its own. Short, common words match best.
match-ask-people = Whom do you pick? Up to { $most }, each on its own. For someone who has not joined yet, give their @username, or their full name exactly as in Telegram.{ $who_count ->
        [0] { "" }
       *[other] { " " }Here so far: { $who }.
    }
match-offer-correct = Replace what you entered
match-offer-choose = Pick again from those who have joined
match-confirm-one = “{ $item }” will count as one interest, and match only as a whole. Keep it?
match-confirm-picks = Your picks: { $picks }. Is that right?
match-pick-member = { $who } ({ $handle })
match-pick-awaited = { $item } (not here yet)
match-pick-void = { $item } (fits nobody here, or several people, so it does not count)
match-items-none = Enter at least one.
match-items-many = This game takes up to { $most }, and you entered { $count }.
match-item-empty = Number { $number } is empty.
match-item-long = Number { $number } is too long: the limit is { $most } characters.
match-item-twice = “{ $item }” repeats an earlier one. Each counts only once.
match-pick-self = You can't pick yourself.
match-pick-unclear = “{ $item }” could be any of these: { $who }. Give their @username, or the number with # beside their name.
match-pick-username = “{ $item }” is not one @username. Enter each person on their own.
match-no-more-corrections = You have used all your corrections. To change it again, leave and join afresh.
match-warn-too-late = Your change came after the start, so it does not count. You entered: { $items }. Go on with that?
match-memo-lost = Tamada cannot read what you entered, so it cannot answer for you.
match-view-items = You entered: { $items }.
match-view-shared = 💞 You and { $who } share: { $items }.
match-view-mutual = 💞 You and { $who } picked each other.
match-view-more = Not everyone has answered yet, so matches may still come.
match-view-none = No matches this time. What you entered stays secret.

## The verdict

match-result = { $count } people have answered each other. Each sees only their own matches.
match-result-silent = No answer from { $who }. Only the matches with them are missing.
match-failed = Fewer than two people answered, so there is nothing to compare.
match-checked-items = that each member fixed their own guesses, { $items } at most, before any answer
match-checked-answers = that every answer comes from those guesses, and neither fakes a match nor hides one
match-unchecked-honesty = that people mean what they entered, and did not pool their guesses
rule-match-items = their encrypted items are not proven to be their own and well formed
rule-match-answer = their answer is not proven to come from the items they entered
rule-match-skipped = their answer leaves a member out

## Scripted friends

match-sample-chess = chess
match-sample-jazz = jazz
match-sample-hiking = hiking
match-sample-baking = baking
match-sample-karaoke = karaoke
match-sample-fishing = fishing
match-sample-tango = tango
match-term-handles = Picks go to: { $who }.
match-confirm-group = Each of them will learn whether you match. Is this the right group?
