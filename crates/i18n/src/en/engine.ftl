## Values

just = { $value }
hundredths = { $whole }.{ $part }
and-more = and { $count } more
looked-after = (looked after by { $guardian })
joined-as = { NUMBER($place, type: "ordinal") ->
        [one] { $place }st
        [two] { $place }nd
        [few] { $place }rd
       *[other] { $place }th
    } to join
time = { $date }, { $clock } UTC
time-local = { $date }, { $clock } your time
date = { $day } { $month ->
        [1] January
        [2] February
        [3] March
        [4] April
        [5] May
        [6] June
        [7] July
        [8] August
        [9] September
        [10] October
        [11] November
       *[12] December
    } { $year }

## Options of a new game

option-unknown = I don't know the option “{ $option }”.
option-stray-number = I can't tell what that number is for. If it is your pay, it is better to delete the message: tap Join to enter it in secret.
option-or-tap = You can also send just /{ $game }{ $bot }, and then tap Settings.
option-twice = “{ $option }” is given twice. Keep one.
option-guess = I'm not sure I understood. Did you mean this?
option-is = • { $option }: { $value }
option-on = • { $option }
option-too-long = That is too long for me to read.
option-empty = “{ $option }” needs a value.
option-number = { $option }= takes a whole number from { $least } to { $most }.
option-person = { $option }= takes one person, such as { $option }=@name.

## Refusals

refuse-not-now = That doesn't apply to this game right now.
refuse-over = This game is over.
refuse-closed = This game has already started.
refuse-already-in = You are already in this game.
refuse-key-in-use = This device is already in the game for someone else. Each person needs their own.
refuse-cheated = You were removed from this game for breaking a rule.
refuse-no-wards = In this game everyone plays for themselves.
refuse-guardian-first = Join the game yourself first.
refuse-full = This game is full: it takes { $most } at most.
refuse-not-member = That person is not in this game.
refuse-too-few = This game needs at least { $fewest } people, and { $count ->
        [0] nobody has
        [one] only { $count } has
       *[other] only { $count } have
    } joined.
refuse-people = { $most ->
        [0] This command names nobody.
       *[other] Name from { $fewest } to { $most } people.
    }
refuse-too-large = That message is too large: this game takes { $most } bytes at most.
refuse-protocol = This version of Tamada cannot play “{ $protocol }” with these settings. Try a newer one.
reject-stale = It was made for an earlier point in the game, or is a repeat.
reject-foreign = It was not signed for this game's history by someone who may say it.

## Rules that every game has

rule-malformed = the message is not one that this game knows
rule-out-of-turn = the message was not due from them
news-cheated =
    ⚠️ { $who } broke a rule and is out.
    { $why }
news-cheated-why = What went wrong: { $rule }.

## The verdict

verdict-verified = ✅ Verified: every check passed.
verdict-new-key = ⚠️ Came back with another key: { $who }. Only the bot says that it was them, so ask before you settle up.
verdict-culprits-key = More than one key played under this name: { $who }. Only the bot says whose key broke the rule, so it may not have been them.
unchecked-culprits-key = that the key which broke a rule belongs to the person named: { $who }
verdict-not-checked = This device has not checked this game, so it gives no result. Check the record in the group.
verdict-partly-checked = This device checked only the later hands. To be sure of the totals, check the record in the group.
verdict-cheated = ⚠️ Someone broke a rule.
verdict-stalled = ⏸ Stopped with no result. Nobody was shown to have cheated.
verdict-cancelled = ⏸ Cancelled, with no result. Nobody was shown to have cheated.
verdict-expired = ⏸ Expired, with no result. Nobody was shown to have cheated.
verdict-running = ⏳ Still running. Every check so far has passed.
verdict-invalid = ❌ Invalid: this record is broken, and proves nothing against any member.
verdict-fault = { $who }, in entry { $entry }: { $rule }.
verdict-awaited = Waited for, by the bot's word: { $who }.
verdict-checked = Checked:
verdict-unchecked = Not checked:
verdict-point = • { $what }
verdict-unaudited = The cryptography is unaudited.
checked-chain = the signatures and order of { $count ->
        [one] { $count } entry
       *[other] { $count } entries
    }
invalid-not-transcript = This is not a Tamada transcript. The bot sends one as a .jsonl file.
invalid-newer = This transcript is in format { $version }, which needs a newer Tamada.
invalid-line = Line { $line } is damaged or out of place.
invalid-no-head = The bot's closing signature is missing, so the file may have been cut off.
invalid-head = The bot's closing signature does not match these entries.
invalid-entry = Entry { $entry } should not be there. { $why }
unchecked-roster = that each key belongs to the person named: compare the safety code { $code } with the one that Tamada shows you
unchecked-lobby = that each key belongs to the person named
unchecked-new-key = that each key is the same person's, for those who played with more than one: { $who }
unchecked-start = what happened before you sat down (the first { $count } entries): this device has it on the word of the bot, and of those who it says were playing
group-size = { $count } people were in at the start.
group-you = You are listed as { $who }. If that is wrong, do not go on.
group-handle = { $who } (@{ $username })
group-known = From your earlier games: { $who }
group-new = New to you: { $who }
group-gone = Gone since the start: { $who }
group-code = Safety code: { $code } (everyone's should be the same)
code-message = My Tamada safety code: { $code }
code-same = ✅ That code is the same as yours.
code-different = ⚠️ That code is not yours. If it is for this game, and nobody has joined or mixed the names since it was posted, the two of you are being shown different games. Do not go on, and tell the group.
code-none = There is no whole code in that. Copy the whole message.
warn-odd-username = The bot lists a @username that Telegram would not give, or gives two people the same one: { $who }. A rule or a pick could then land on the wrong person. Ask in the group first. Go on anyway?
warn-other-device = You have been playing this game on another device. Go on here only if you have stopped there: the same step on two devices could give a secret away. Go on here?
