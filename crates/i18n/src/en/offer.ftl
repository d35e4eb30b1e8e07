game-offer = Offer
usage-offer =
    /offer{ $bot }: you list labelled secrets, and one person takes one without you learning which.
    take=2 lets them take more. classic is the textbook way, one of two. Afterwards /audit{ $bot } can open them all.
verb-audit = publish all the secrets of an offer, to check the sender

## The card

offer-title = 🎁 Offer: a secret, picked in secret
offer-title-classic = 🎁 Offer, classic: one of two
offer-card = { $sender } offers secrets. One person takes { $take ->
        [1] one
       *[other] up to { $take }
    } and sees no others, and the sender never learns which.
offer-card-classic = Classic: the sender can still swap the secrets after the pick, or send one twice. Plain /offer{ $bot } fixes them before the pick.
offer-card-no-list = { $sender }, tap Join and enter your secrets there, never in the chat.
offer-card-labels = On offer: { $labels }.
offer-label = “{ $label }”
offer-step-pick = Step 1 of 2: { $who } picks.
offer-step-reply = Step 2 of 2: { $who } answers the hidden pick.
offer-step-done = The pick has been answered.
offer-step-audit = A check has been asked for: it is up to { $who } to open the secrets.
offer-task-pick = Open Tamada and pick from the offer.
offer-task-reply = A pick has been made. Open Tamada to hand it over.
offer-task-look = Open Tamada to see what you took.
offer-task-audit = You are asked to show that your secrets were real. Open Tamada to decide whether to publish them.
offer-button-audit = Check the sender
offer-taken = An offer has one receiver, and here that is { $who }.
offer-classic-take = The classic offer is one of two. To let someone take more, leave out “classic”.
offer-caution-audit = The check publishes every one of the { $count } secrets to the whole group, for good, if the sender agrees. If the receiver asks because a box did not open, that can give their pick away.

## In the agent

offer-ask-secrets = Your secrets, from { $fewest } to { $most }, each as “label: secret”. Everyone will see the labels.
offer-ask-two = Your two secrets, each as “label: secret”. Everyone will see the labels. Making the keys may take a few seconds.
offer-ask-fields = What do you offer? Enter at least { $fewest } secrets. Everyone will see their labels.
offer-ask-fields-exactly = What do you offer? Enter { $count } secrets. Everyone will see their labels.
offer-confirm-new-list = The sender has replaced the list. It is now: { $labels }. Go on with your pick?
offer-confirm-labels = The whole group will see these labels: { $labels }. Post them?
offer-ask-pick = { $take ->
        [1] Which one do you take?
       *[other] Which do you take? Pick up to { $take }.
    } The pick is final, and the sender won't learn it.
offer-items-few = This offer needs at least { $fewest } secrets, so that there is a choice, and you entered { $count }.
offer-items-many = This offer takes { $most } secrets at most, and you entered { $count }.
offer-item-form = Number { $number } needs both a label and a secret, as “label: secret”.
offer-item-half = Number { $number } needs both a label and a secret.
offer-label-long = The label of number { $number } is too long: the limit is { $most } characters.
offer-secret-long = Secret number { $number } takes { $size } bytes, and the limit is { $most }.
offer-label-twice = Number { $number } has the same label as an earlier one.
offer-secret-twice = Number { $number } has the same secret as an earlier one. An audit would count that as cheating.
offer-picks-count = { $take ->
        [1] Pick exactly one.
       *[other] Pick from 1 to { $take }.
    }
offer-pick-form = A pick is a label: one line of up to { $most } characters.
offer-pick-twice = You picked the same one twice.
offer-pick-unknown = “{ $item }” is not on offer. Give a label, or a number from 1 to { $count }.
offer-warn-second-list = You sent other secrets to this offer earlier, and the bot may have kept them. Whoever takes one now could read one of those too. A new offer is safer. Go on anyway?
offer-warn-audit = This publishes every one of your { $count } secrets to the whole group, for good. Go on?
offer-keep-secret = No, keep them secret
offer-publish = Publish them after all
offer-memo-lost = Tamada cannot read what you entered, so it cannot answer for you.
offer-view-taken = You took:
offer-view-declined = You declined the audit. The group sees only that the secrets have not been opened.
offer-secret = { $label }: { $secret }
offer-secret-missing = { $label } ⚠️ this box does not open
offer-view-keep-quiet = The sender spoilt a box. Nobody has been told: saying so, or asking for a check, may show what you picked.

## The verdict

offer-result = { $sender } answered a hidden pick by { $receiver }: { $take ->
        [1] one
       *[other] up to { $take }
    } of { $count } secrets.
offer-result-unopened = A check was asked for, and { $who } has not opened the secrets.
offer-failed = { $who } was out before the pick was answered, so no secret changed hands.
offer-audit-opened = The check opened:
offer-audit-long = The check opened the secrets. They are too long for the chat: both players see them in Tamada, and “tamada verify --json” shows them from the game's record.
offer-checked-fixed = that the boxes were fixed before the pick
offer-checked-reply = that the answer was made with the posted key, and unlocks no more than { $take } of the boxes
offer-checked-classic = that the two keys and the hidden pick are in the proper range
offer-checked-audit = that every box opens, and no two hold the same text
offer-unchecked-fixed = that the secrets were settled before the pick
offer-unchecked-boxes = that the boxes open and differ: only an audit shows that
offer-unchecked-labels = that each secret is what its label says
rule-offer-labels = their list has too few or too many labels, or ones that are empty, too long or repeated
rule-offer-knowledge = they did not prove that the key is their own
rule-offer-count = they asked for a different number of secrets than the offer allows
rule-offer-reply = their answer was not made with the key that they posted
rule-offer-key = the key that they opened for the audit is not the one that they posted
rule-offer-box = the audit found a box that does not open, or holds no text
rule-offer-twice = the audit found the same secret in two boxes
rule-offer-moduli = their keys are not two different odd numbers of 2048 bits
rule-offer-request = their hidden pick is out of range for the two keys

## Scripted friends

offer-sample-pie = Apple pie: a pinch of black pepper
offer-sample-soup = Borscht: one baked beetroot
offer-sample-coffee = Coffee: salt, not sugar
offer-sample-more = Recipe { $number }: spice no. { $number }
offer-confirm-group = { $who } will get { $take } of your secrets. Do this once only: if you have already done it on another device, say no. Hand over?
