## Help

cli-about = Secret Santa, poker and other group games on Telegram, with nobody trusted. The cryptography is unaudited.
cli-after = Environment: TAMADA_HOME (the agent's folder), TAMADA_PASSPHRASE, TAMADA_LANG (en or ru), and for the bot TELOXIDE_TOKEN and TELOXIDE_API_URL.
cli-json = Print one JSON value
cli-yes = Never ask: accept routine confirmations, and never a warning
cli-out = Write to this file
cli-game-id = A game's name or the start of its id; by default the newest
cli-demo = Play whole games through the real bot, with a stand-in for Telegram
cli-demo-game = By default, all of them
cli-demo-classic = Use the textbook protocols
cli-demo-players = How many play
cli-demo-cheat = Make one member break a rule
cli-demo-absent = In a salary poll: this many members never confirm
cli-demo-vanish = In a salary poll: this many more confirm, and never open their agents again. In poker: this many players vanish for good in mid-hand
cli-demo-tournament = In poker: play a tournament
cli-demo-hands = In poker: how many hands to play
cli-demo-chat = Pass the encrypted messages through the chat itself
cli-demo-out = Keep each transcript as DIR/GAME.jsonl
cli-bot = Run the bot
cli-bot-data = Where the bot keeps its store
cli-bot-listen = The address for agents and /healthz
cli-bot-url = The HTTPS address at which agents reach the bot; without it, games go through the chat
cli-bot-web = The page's files, as deploy/build-web.sh makes them, in place of any that are built in
cli-join = Join a game, or open one that you are in
cli-join-invite = The link that the bot sent you, or - to read it from standard input
cli-given-amount = Your salary. Here and below, - reads a line of standard input
cli-given-wish = What you would like, for your Santa alone
cli-given-address = Where to send it, for your Santa alone
cli-given-item = An interest, a person, a secret or a pick; may be repeated
cli-sync = Do all that is due in your games, and show where they stand
cli-step = Take a step in a game played through the chat
cli-step-file = The file that the bot sent you
cli-transcript = Print your agent's own copy of a transcript
cli-code = Share a game's safety code, or compare it with another player's
cli-code-compare = Another player's code or whole message; - reads standard input
cli-verify = Check a transcript, offline
cli-verify-file = The .jsonl file that the bot posted
cli-verify-against = Someone else's copy: two that differ convict the bot
cli-amount = Show how an amount would be read
cli-amount-text = As you would type it, such as 52k
cli-amount-period = Read it as pay, for a poll of this period
cli-amount-rate = What one unit of another currency is worth in the poll's, such as USD:0.9
cli-amount-currency = The poll's currency, such as EUR
cli-replay = Play PHH hand histories through the betting rules
cli-backup = Show your recovery phrase, or save it under a passphrase
cli-backup-out = Write an age file in place of the phrase
cli-restore = Bring your key to this device
cli-restore-source = A backup file; without it, the phrase is read from standard input
cli-passphrase = Set, change or remove your agent's passphrase

## Questions

ask-yes-no = Answer yes or no.
code-share = To post your code in the group, open { $link }
code-paste = To compare, paste a code that another player has posted. The bot's own does not count.
code-not-in = This game started without you, so you have no code for it. If it lists your name, tell the group that this is not you.
code-not-yet = This game has no safety code here yet. It gets one when it starts: run “tamada sync” then.
ask-accepted = Yes, by --yes.
ask-warning-needs-you = --yes never accepts a warning. Run the command without it to decide.
ask-optional = (Enter skips this.)
ask-list = (One a line, { $most } at most. An empty line ends the list.)
ask-choose = (By number, { $most } at most.)
ask-offer = Pick a number, or press Enter for none.
needs-terminal = This command needs a terminal.

## Games

join-unfinished = You have not joined. Run the same command again when you are ready: the invite still works.
sync-no-games = This agent is in no game. Tap Join on a game's card, or send /start to the bot for links to the games that you are in.
sync-no-such-game = This agent has no such game. “tamada sync” lists them.
sync-needs-answer = This game is waiting for your answer.
sync-offers = “tamada play” shows what else you can do.
sync-offers-chat = “tamada step”, run in a terminal on your newest file, shows what else you can do.
step-repeat = Your agent made this reply earlier, and has not seen it arrive. It holds the answers that you gave then, and none given since.
step-nothing = There is nothing to hand in.
step-in-group = in the group
step-in-private = to the bot in private (never in the group)
step-paste = Send the reply { $place }, after { $command }
step-paste-long = Send the reply { $place }, after { $command }. Telegram will split a text this long, so a file is easier: add --out reply.txt
step-send-file = Send { $path } { $place }, with the caption { $command }
verify-agree = The two copies agree as far as both go.
verify-forked = The bot signed two different histories of this game. They part at entry { $entry }.
verify-other-game = Those are transcripts of two different games.
verify-other-invalid = The second transcript is broken, so nothing can be compared. { $why }
amount-unknown-code = “{ $code }” is not a currency that Tamada knows. Use a code such as EUR.

## Files

file-trouble = { $path }: { $cause }
file-exists = { $path } exists already. Choose another name.
file-not-text = { $path } is not UTF-8 text. Use the file just as it was sent.
file-too-large = That file is over the limit of { $most } MB.
home-unknown = There is no home folder here. Set TAMADA_HOME to a folder for your agent.
home-newer = A newer Tamada wrote this agent's files, so they were left untouched. Update Tamada.
home-in-use = Another tamada command is using this agent. Let it finish, and try again.
home-damaged = { $path } is damaged. Move it away, and open your games again with the links that /start gives you.

## The seed

busy-unlocking = Unlocking your key
seed-made = The agent in { $path } had no key, so this is a new one, which is in no game yet.
seed-none = This agent has no key. Bring yours here with “tamada restore”.
seed-passphrase = Passphrase
seed-new-passphrase = A passphrase to protect your key (Enter for none)
seed-repeat-passphrase = The same again
seed-passphrases-differ = Those two differ.
seed-passphrase-changed = Done.
seed-needs-passphrase = This key has a passphrase. Run the command in a terminal, or set TAMADA_PASSPHRASE.
seed-backup-needs-passphrase = A backup file needs a passphrase. Type one, or set TAMADA_PASSPHRASE.
seed-offer-backup = If this device is lost, only your recovery phrase brings your games back. Show it now?
seed-back-up-later = “tamada backup” shows the recovery phrase that brings your games to another device.
seed-keep-safe = Write these words down, and show them to nobody: they open all your secrets in every game.
seed-backed-up = Your key is in { $path }. “tamada restore” reads it, with the passphrase.
seed-type-phrase = Type or paste your 24 words.
seed-home-taken = The agent in { $path } is in games under another key, so nothing was changed. Set TAMADA_HOME to a new folder for this one.
seed-restored = Your key is here. Send /start to the bot, and run the “tamada join” line that it gives for each game.

## The bot

bot-no-token = Set TELOXIDE_TOKEN to the token that @BotFather gave you. To try Tamada without one, run “tamada demo”.
bot-bad-token = Telegram does not accept this token. Check TELOXIDE_TOKEN against what @BotFather shows.
bot-bad-api-url = TELOXIDE_API_URL is not an HTTP address.
bot-bad-url = --public-url must be an https address with no ? or #. Plain http is for loopback only.
bot-cannot-listen = Cannot listen on { $address }: { $cause }. Choose another address.
bot-store-in-use = Another bot is already running on { $path }. Stop it, or choose another folder with --data.
bot-store-newer = The store in { $path } has format { $format }, from a newer Tamada. It was left untouched: update Tamada.

## The demo

sandbox-names = Anna Boris Clara Dmitri Elena Felix Greta Hugo Irina
sandbox-group = Demo friends
sandbox-failed = The stand-in for Telegram could not be set up: { $cause }
demo-playing = The scripted friends are playing
demo-poker-only = That flag is for poker, and goes with neither --cheat nor --chat.
demo-poker-vanish = Of { $players } players, at least two must stay.
demo-players = This game takes from { $fewest } to { $most } players.
demo-away-game = This game has no demo in which people stay away.
demo-away-count = Of { $players } players, the organiser at least must stay.
demo-private = { $name }, in private
demo-edited = { $name } (edited)
demo-agent = On the device of { $who }, and nowhere else
demo-no-verdict = The bot posted no transcript.
demo-summary = The transcripts that the bot posted, checked afresh:
