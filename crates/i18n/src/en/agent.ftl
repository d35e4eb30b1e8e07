invite-not-one = That is not an invite. Tap Join in the group, and copy the whole link that the bot sends you in private.
invite-damaged = This invite is cut off or mistyped. Copy the whole link again.
agent-forked = The bot now shows a different history from the one that it signed before, so Tamada has stopped. Tell the group, and save your record of the game as proof.
agent-relay-behind = The bot has lost steps that it signed before, so Tamada has stopped. Tell whoever runs the bot.
agent-wrong-relay = That answer was not signed by this game's bot, so Tamada ignored it.
agent-bad-history = The bot signed a history that does not hold, so Tamada has stopped. { $why }
agent-odd-reply = The answer did not come from a Tamada bot, or came from a much newer one. Try again later.
agent-relay-says = The bot refused, and gave this reason, which Tamada has not checked: “{ $reason }”
agent-never-taken = The bot has not taken your message. It is saved, and goes out again the next time you open this game.
agent-chat-only = This game is played through the chat: open the file that the bot sent you in Tamada.
busy-proving = Working out your next step
busy-queueing = Waiting for your turn
busy-sending = Sending
busy-checking = Checking { $count ->
        [one] { $count } step
       *[other] { $count } steps
    }
agent-other-key = You are in this game with a key that this device does not have. Restore your recovery phrase here, or use the device that you joined with. If both are lost, ask the organiser to remove you with /kick, and join again if the game has not started.
agent-joined-late = You sat down late at a long table, so this device does not have its start. Send /transcript to the bot for the whole record.
handout-not-one = This is not a file to take your turn with. In a game played through the chat, the bot sends you one in private whenever it is your turn.
handout-old = You have already seen a later point in this game. Use the newest file that the bot sent you.
relay-no-game = The bot does not know this game. Finished games are deleted after a while.
relay-bad-invite = This invite has been used by another device, or replaced by a newer one. Tap Join in the group for a new one.
relay-not-member = This device's key is not in this game. If you joined on another device, restore your recovery phrase here. If it is lost, ask the organiser to remove you with /kick, and join again if the game has not started.
relay-removed = You were removed from this game.
relay-bad-request = The bot could not read that request.
relay-too-fast = Too many requests. Wait a minute and try again.
relay-no-mail = This game takes no mail right now.
relay-mail-limit = That is all the mail that one person may send in a day. Try again tomorrow.
relay-too-long = This game has grown too long for the bot to keep. Start a new game.
relay-store = The bot could not save that, so it was not taken. Try again later, and tell whoever runs the bot: its disk may be full.
agent-unreachable = The bot cannot be reached. Try again later.
agent-not-https = That link does not use HTTPS, so Tamada will not open it.
agent-not-joined = Your join did not go through. If the game still takes people, open your invite again.
agent-in-lobby = You are in. The bot will tell you when you are needed.
agent-left = You have left this game.
agent-cancelled = This game was cancelled. Its result no longer counts.
agent-deleted = The bot has deleted this game. Nothing more will happen in it.
agent-as-it-stood = What you had in it:
agent-saved = Not sent yet, and saved on this device. It goes out the next time the bot can be reached:
agent-too-late = The game had moved on, so this answer no longer fits and was not sent.
agent-answer-outdated = The game has changed since, so this was not sent. Check that it still fits, and send it again.
recovery-word-count = A recovery phrase has 24 words, and this has { $found }.
recovery-unknown-word = Word { $position }, “{ $word }”, is not a recovery word. Check its spelling.
recovery-checksum = A word is wrong or out of order. Check the phrase against your copy.
recovery-wrong-passphrase = That passphrase is wrong.
recovery-too-much-work = That file would take too long to unlock, so Tamada did not make it.
recovery-damaged = That file is damaged, or is not a Tamada backup.
warn-key-changed = { $who } { $who_count ->
        [one] has a different key
       *[other] have different keys
    } than when you last played with that name. That is normal after a lost phone, or for a namesake, but it is also how an impostor would look. Ask them in person whether they have joined. Go on?
warn-joined-before = You have already joined this very game, but the bot shows it without you. A lost connection can do that, and so can a bot that is after your secrets. It is safest to ask for a new game. Join again anyway?
warn-hidden-move = You took a step in this game on another device, and the bot does not show that step here. A lost connection can do that, and so can a bot that is after your secret. It is safest to carry on there. Go on here anyway?
warn-hidden-history = Your other device has seen steps in this game that the bot does not show here. A bot that is after your secret would do that. It is safest to carry on there. Go on here anyway?

card-members = In ({ $who_count }): { $who }
card-awaited = ⏳ Waiting for: { $who }
heading-group = · { $group }
heading-ward = · { $group } · for { $name }
