// Generated from crates/wasm/src/model. To bring it up to date: TAMADA_WRITE_MODEL=1 cargo test the_pages_types

/**
 * What the owner said to one question.
 */
export type Answer = {
/**
 * The question's id.
 */
question: string,
/**
 * A yes, a tap and a skipped optional question have none.
 */
texts: Array<string>,
/**
 * One for each text, from a screen that has fields for them.
 */
labels?: Array<string>,
/**
 * The question's subject at the time, if the owner was shown the question.
 */
subject?: string, };

/**
 * The amounts from `from` up to `to`, which is not among them, in decimal strings.
 */
export type BandView = { from: string | null, to: string | null, };

/**
 * Whether the pay is before tax or after.
 */
export type Basis = "gross" | "net";

/**
 * One legal action.
 */
export type BetChoice = {
/**
 * A preset's label leaves out its amount.
 */
label: Phrase, answer: string,
/**
 * What a call costs, or what a preset raises to.
 */
chips: number, };

/**
 * What the player on turn may do in a betting round.
 */
export type BetPrompt = {
/**
 * The id to answer, with an `answer` from below or with `raise N`.
 */
question: string,
/**
 * At 0 the player checks instead.
 */
to_call: number,
/**
 * Always legal, even when a check is free.
 */
fold: BetChoice,
/**
 * The check or the call.
 */
stay: BetChoice, raise: RaisePrompt | null, };

/**
 * A playing card, numbered `4 * rank + suit` from the two of clubs to the ace of spades.
 *
 * It displays as `Ts`, or with `{:#}` as `10♠`. It travels as its number, and is `"Ts"` in JSON.
 */
export type Card = string;

/**
 * What checking a transcript file found.
 */
export type Checked = { "record": PublicRecord } | { "invalid": Array<Phrase> };

/**
 * One thing that can be chosen.
 */
export type Choice = { value: string, label: Phrase, };

/**
 * What a pasted text says about one's own safety code.
 */
export type CodeComparison = "same" | "different" | "no_code";

/**
 * How a pasted text compares with the owner's safety code.
 */
export type ComparedCode = { comparison: CodeComparison, text: Phrase, };

/**
 * The time that the awaited players have.
 */
export type Countdown = { started: number, deadline: number,
/**
 * The time to act has run out, and this is the grace for an agent that has gone.
 */
grace: boolean,
/**
 * So many of the last seconds come from the player's time bank.
 */
bank: number, };

/**
 * A band, and how many people are in it.
 */
export type CountedBand = { from: string | null, to: string | null, count: number, };

/**
 * What the player on turn may throw away.
 */
export type DiscardPrompt = {
/**
 * The id to answer, with one value for each card to throw away, such as `Ts`, or with none.
 */
question: string, most: number, };

/**
 * A player at the end of a hand.
 */
export type Finisher = { seat: Seat, name: Phrase,
/**
 * Taken from the pots, so 0 for a loser.
 */
won: number,
/**
 * Empty for a winner who did not have to show.
 */
cards: Array<Card>, best: Ranked | null, };

/**
 * The shape of the answer that a question takes.
 */
export type Form = { "kind": "text", optional: boolean, } | { "kind": "amount",
/**
 * What it is wanted in, as JSON for the reader of amounts.
 */
terms: string, } | { "kind": "list", most: number, } | { "kind": "choose", choices: Array<Choice>, fewest: number, most: number, } | { "kind": "confirm", retracts: string | null, } | { "kind": "warning" } | { "kind": "action" };

/**
 * The games on this device, in the order to show them.
 */
export type GameList = { games: Array<Row>,
/**
 * What kept a game from being read or refreshed, each said once.
 */
problems: Array<Phrase>, };

/**
 * The data of a member's view, tagged with the command that starts the game. A classic variant shares its game's.
 */
export type GameView = { "game": "santa" } & SantaView | { "game": "salary" } & SalaryView | { "game": "poker" } & PokerView | { "game": "offer" } & OfferView | { "game": "match" } & MatchView;

/**
 * How far a member can rely on what is known of their giftee.
 */
export type Gift = {
/**
 * Everyone has confirmed the draw. Until then it may still be made again.
 */
is_drawn: boolean,
/**
 * The giftee's wishes have come, so a missing one was left blank.
 */
has_wishes: boolean, };

/**
 * The person whom a member gives to.
 */
export type GifteeView = { user: number, name: string, wish: string | null, address: string | null, };

/**
 * What happened in one hand.
 */
export type HandLog = { hand: number,
/**
 * The first is a heading.
 */
lines: Array<Phrase>, };

/**
 * How a hand ended.
 */
export type HandResult = { hand: number,
/**
 * Who won what and with which hand, or why the hand was void.
 */
lines: Array<Phrase>, void: boolean, board: Array<Card>,
/**
 * So many of the board's last cards came at once, after an all-in.
 */
run_out: number, my_cards: Array<Card>, my_best: Ranked | null,
/**
 * Everyone who showed or won.
 */
players: Array<Finisher>, };

/**
 * Whether a letter has words of its own, or says that the gift was sent or received.
 */
export type LetterKind = "text" | "sent" | "received";

/**
 * One message of a conversation.
 */
export type LetterView = { from: Writer, kind: LetterKind, text: string | null, };

/**
 * A sentence, and what it is for.
 */
export type Line = { role: LineRole, text: Phrase, };

/**
 * What a line is for, so that a screen can place it without knowing its words. Plain text shows them all in order.
 */
export type LineRole = "plain" | "alert" | "term" | "rule" | "drawn" | "spoiler" | "published" | "chat_only";

/**
 * One of those who were in at the close, as a confirmation lists them.
 */
export type ListedMember = { seat: Seat, name: Phrase, is_me: boolean,
/**
 * The owner has confirmed this key in an earlier game.
 */
is_known: boolean, has_gone: boolean, };

/**
 * A member's two conversations, each oldest first.
 */
export type MailView = { giftee: Array<LetterView>, santa: Array<LetterView>, };

/**
 * A match as one member sees it.
 */
export type MatchView = { matches: Array<Matched>,
/**
 * What the member entered, once they have joined.
 */
items?: Array<string>, };

/**
 * Another member who matched.
 */
export type Matched = { user: number, name: string,
/**
 * The interests in common. Two people who picked each other have none.
 */
items: Array<string>, };

/**
 * Someone who is in a game.
 */
export type Member = { seat: Seat, user: number, name: Phrase, awaited: boolean, };

/**
 * Which of the two a member is.
 */
export type OfferSide = "sender" | "receiver";

/**
 * An offer as one of its two members sees it.
 */
export type OfferView = { role: OfferSide, labels: Array<string>,
/**
 * What the receiver took.
 */
secrets: Array<SecretView>,
/**
 * What an audit has published.
 */
opened?: Array<SecretView>, };

/**
 * How opening a link, a file or a stored game ended. Each `text` says what happened and what to do.
 */
export type Opened = { "kind": "game", id: string, } | { "kind": "invite_used", text: Phrase, } | { "kind": "other_key", text: Phrase, } | { "kind": "other_person", text: Phrase,
/**
 * This key's own place in the same game, if it has one here.
 */
own_game: string | null,
/**
 * Opening it again with `anyway` joins as that other person, with this same key.
 */
can_insist: boolean, } | { "kind": "removed", text: Phrase, } | { "kind": "deleted", text: Phrase, } | { "kind": "unreachable", text: Phrase, } | { "kind": "refused", text: Phrase, };

/**
 * The time that the pay is for.
 */
export type Period = "monthly" | "yearly";

/**
 * Something to say, as a Fluent key and its arguments.
 */
export type Phrase = string;

/**
 * One person whom the owner plays for.
 */
export type PlayedFor = { name: Phrase,
/**
 * Says whose screen this is. Null for the others.
 */
heading: Phrase | null,
/**
 * The game waits for this person.
 */
is_awaited: boolean,
/**
 * Opens the game for them.
 */
link: string, };

/**
 * A game of poker as one player sees it.
 */
export type PokerView = { table: TableView,
/**
 * After the last hand that was booked, the biggest winner first. Those who have left are here too.
 */
standings: Array<Standing>, };

/**
 * One pot, and who can win it.
 */
export type PotView = {
/**
 * "Main pot" or "Side pot".
 */
name: Phrase, chips: number, claimants: Array<Seat>, };

/**
 * How far a game has come.
 */
export type Progress = "lobby" | "running" | "settled" | "over" | "failed";

/**
 * Who is in a game, its verdict, and what that rests on.
 */
export type PublicRecord = {
/**
 * The command that starts the game.
 */
game: string, classic: boolean, title: Phrase, group: Phrase, members: Array<Member>,
/**
 * A lobby has none.
 */
safety_code: string | null, verdict: Verdict, headline: Phrase, findings: Array<Line>, checked: Array<Line>, unchecked: Array<Line>, };

/**
 * Something that a game asks of a member, or offers to let them do.
 */
export type Question = {
/**
 * The flags of `tamada join` answer `amount`, `wish`, `address` and `item`. An answer waits on the device until
 * it is sent, so a question that comes again with another meaning needs another id or another subject.
 */
id: string,
/**
 * Which giftee or which list the question is about. An answer that was given about another is refused.
 */
subject?: string, prompt: Phrase, form: Form, role: QuestionRole,
/**
 * Why the last answer was not taken.
 */
problem: Phrase | null,
/**
 * A no that the game remembers. It is given as an empty answer whose id is this choice's value.
 */
decline: Choice | null, };

/**
 * What a question is for, so that a screen can give it controls of its own. Its form alone is always enough.
 */
export type QuestionRole = { "kind": "plain" } | { "kind": "roster", prompt: Phrase, members: Array<ListedMember>, terms: Array<Phrase>, code: string, } | { "kind": "labelled", prompt: Phrase, fewest: number, } | { "kind": "wishes" } | { "kind": "to_giftee" } | { "kind": "to_santa" } | { "kind": "turn" } | { "kind": "too_late" };

/**
 * Amounts are the player's whole bet for this round: a raise *to* so much.
 */
export type RaisePrompt = {
/**
 * "Bet" or "Raise to", to go before an amount.
 */
label: Phrase, min: number, max: number,
/**
 * Legal, distinct and rising. The last is all in.
 */
presets: Array<BetChoice>, };

/**
 * The best five cards of a hand.
 */
export type Ranked = {
/**
 * Such as "two pair".
 */
name: Phrase, cards: [Card, Card, Card, Card, Card], };

/**
 * A message for the owner to post in the chat.
 */
export type Reply = { command: string, text: string, how: Phrase, };

/**
 * One game in the list. No two rows read the same.
 */
export type Row = { id: string,
/**
 * The command that starts the game.
 */
game: string, title: string,
/**
 * The group, and whom the owner plays for if that is someone else.
 */
place: string,
/**
 * The game's first term, such as what a poll asks for. It may be empty.
 */
about: string,
/**
 * When it was started, and by whom.
 */
started: string, state: RowState,
/**
 * The state in a word or two.
 */
badge: string,
/**
 * Nothing more can happen in it for the owner, so the list may offer to forget it.
 */
is_ended: boolean, };

/**
 * Where a listed game stands for its owner.
 */
export type RowState = "needs_you" | "lobby" | "running" | "result" | "failed" | "out" | "cancelled" | "deleted";

/**
 * A poll as one member sees it. Amounts are decimal strings.
 */
export type SalaryView = { amount: string | null, terms: TermsView, result: TotalView | null,
/**
 * The index of the result's band that holds `amount`.
 */
own_band: number | null,
/**
 * The indices of the result's bands that hold the median.
 */
median_bands: Array<number>, };

/**
 * A draw as one member sees it.
 */
export type SantaView = {
/**
 * Null until it is known.
 */
giftee: GifteeView | null,
/**
 * What to make of `giftee`. Null while there is nobody to buy for.
 */
gift: Gift | null,
/**
 * The member's own wishes, in a draw that carries wishes.
 */
own?: WishesView,
/**
 * Stands for the new giftee without naming them, so that the page can remember that its notice was put away.
 */
change?: string,
/**
 * Once a ring stands: the member had another giftee before.
 */
changed?: boolean, mail?: MailView,
/**
 * Only in the classic draw.
 */
sets?: SetsView, };

/**
 * Something that the owner typed or tapped, which is still on this device.
 */
export type SavedAnswer = { id: number, state: SavedState,
/**
 * To fill a form with again.
 */
answers: Array<Answer>,
/**
 * To show as text.
 */
shown: Array<Phrase>, };

/**
 * What a saved answer waits for.
 */
export type SavedState = { "kind": "unsent" } | { "kind": "asking" } | { "kind": "refused", question: string, problem: Phrase, } | { "kind": "dropped", why: Phrase, };

/**
 * All that the page shows of one game.
 */
export type Screen = { id: string, record: PublicRecord, place: string,
/**
 * Everyone whom the owner plays for in this game.
 */
household: Array<PlayedFor>, progress: Progress, situation: Situation,
/**
 * For someone who can no longer play, this stands in place of the game.
 */
notice: Phrase | null,
/**
 * Null unless the owner is in the game.
 */
seat: Seat | null,
/**
 * The relay may still have news.
 */
live: boolean,
/**
 * The last word with the relay went well.
 */
current: boolean,
/**
 * The game is played through the chat.
 */
by_hand: boolean,
/**
 * The public lines of a game that is still on.
 */
status: Array<Line>,
/**
 * The verdict's lines, less those in `status`. Null while there is no verdict to show.
 */
findings: Array<Line> | null,
/**
 * The lines that the owner's agent adds.
 */
mine: Array<Line>, view: GameView | null, offers: Array<Question>, question: Question | null,
/**
 * The owner's answers that the bot does not have, oldest first.
 */
saved: Array<SavedAnswer>, trouble: Trouble | null, reply: Reply | null,
/**
 * What happens next, for someone who has nothing to do.
 */
next: Phrase | null,
/**
 * Seconds by which the relay's clock is ahead of this device's.
 */
skew: number, };

/**
 * A place in the roster, counted from 0 in the order of joining. Never given out twice.
 */
export type Seat = number;

/**
 * Whether a player is in the hand, and if not, why.
 */
export type SeatState = "playing" | "all_in" | "folded" | "ready" | "sitting_out" | "away" | "broke";

/**
 * One player at the table.
 */
export type SeatView = { seat: Seat, name: Phrase, stack: number,
/**
 * Put in during this betting round.
 */
bet: number, state: SeatState,
/**
 * A word or two: the state if it is not `Playing`, or else the last action in this round.
 */
note: Phrase | null,
/**
 * How many cards lie face down in front of them.
 */
hidden: number,
/**
 * Cards that they have shown in this hand.
 */
shown: Array<Card>,
/**
 * Won or lost at this table before this hand.
 */
net: number, };

/**
 * What one box holds.
 */
export type SecretView = { label: string,
/**
 * Null for a box that does not open.
 */
secret: string | null, };

/**
 * The numbers that a member of a classic draw has handled. Places and ranks count from 1.
 */
export type SetsView = { attempt: number, place: number, set: Array<number> | null, pick: number | null, passed_set: Array<number> | null, left_over: Array<number> | null, list: Array<number> | null, rank: number | null, stand_in: number | null, passed_list: Array<number> | null, };

/**
 * How a person stands towards a game.
 */
export type Situation = "joining" | "in" | "not_joined" | "left" | "removed" | "cancelled" | "deleted";

/**
 * What the table is doing.
 */
export type Stage = "lobby" | "waiting" | "shuffling" | "dealing" | "betting" | "drawing" | "showdown" | "audit" | "rebuying" | "closed";

/**
 * What one person has won or lost, over every seat that they have had.
 */
export type Standing = { user: number, name: Phrase, net: number, };

/**
 * The table, the hand being played and the latest hands.
 */
export type TableView = { variant: Variant, stage: Stage,
/**
 * One line on what the table is doing or waiting for.
 */
headline: Phrase,
/**
 * The hand being played or, between hands, the next. From 1.
 */
hand: number,
/**
 * The hand's number, the blinds and any ante, in one line.
 */
stakes: Phrase, big_blind: number,
/**
 * The table closes after this hand.
 */
closing: boolean,
/**
 * No hand begins until the organiser resumes.
 */
paused: boolean,
/**
 * I am in the hand being played, so closing Tamada could cost me chips.
 */
at_stake: boolean, me: Seat | null,
/**
 * Clockwise, and nine at most. Seat numbers rise, but may have gaps and go past 8.
 */
seats: Array<SeatView>, button: Seat | null,
/**
 * Always empty in draw.
 */
board: Array<Card>,
/**
 * Empty until they are dealt. They stay here after a fold.
 */
my_cards: Array<Card>,
/**
 * Once I can see five cards.
 */
my_best: Ranked | null,
/**
 * Every chip in the middle, this round's bets included.
 */
pot: number,
/**
 * The main pot, then the side pots, without this round's bets.
 */
pots: Array<PotView>,
/**
 * Who has to decide on a bet or a discard.
 */
turn: Seat | null,
/**
 * Everyone whom the table waits for, be it only for their agent.
 */
awaited: Array<Seat>,
/**
 * `None` when nobody is awaited, and at a table with no clock.
 */
clock: Countdown | null,
/**
 * When it is my turn to bet.
 */
bet: BetPrompt | null,
/**
 * When it is my turn to draw.
 */
discard: DiscardPrompt | null,
/**
 * The next hand starts at once, so this is on show while that one is played.
 */
last: HandResult | null,
/**
 * The latest hands, oldest first, ending with the one being played.
 */
history: Array<HandLog>, };

/**
 * What a poll asks for.
 */
export type TermsView = { currency: string | null, period: Period, basis: Basis, min: string, max: string, smallest: number, };

/**
 * A poll's result, in decimal strings.
 */
export type TotalView = { count: number, sum: string, average: string,
/**
 * Version 1 and the classic poll do not list them.
 */
counted?: Array<number>, bands?: Array<CountedBand>, median?: BandView,
/**
 * The lower and the upper, from 20 people.
 */
quartiles?: [BandView, BandView], };

/**
 * Why the agent would not, or could not, go on.
 */
export type Trouble = { text: Phrase,
/**
 * The agent tries again by itself.
 */
is_retrying: boolean, };

/**
 * Which poker is played.
 */
export type Variant = "holdem" | "draw";

/**
 * What a transcript proves, in one word.
 */
export type Verdict = "verified" | "cheated" | "stalled" | "running" | "invalid";

/**
 * What someone tells their Santa. A blank text is null.
 */
export type WishesView = { wish: string | null, address: string | null, };

/**
 * Who wrote a letter, from its reader's side.
 */
export type Writer = "me" | "giftee" | "santa";
