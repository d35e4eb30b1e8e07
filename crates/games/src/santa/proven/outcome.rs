//! What the transcript shows about the draw, in words and as JSON.

use serde_json::{Value, json};
use tamada_engine::transcript::{Mention, Seat};
use tamada_engine::{Outcome, Progress, Protocol, Roster, phrase};

use super::ring::{Cause, Ring};
use super::state::Santa;
use super::status::terms;

pub(super) fn of(santa: &Santa, roster: &Roster) -> Outcome {
    let mut outcome = Outcome::default();
    if !santa.kept.is_empty() {
        outcome.checked.push(phrase!("santa-checked-shuffles"));
    }
    if santa.progress() == Progress::Failed {
        outcome.lines.push(phrase!("santa-failed"));
        outcome.stalled = santa.left_after_close.clone();
    }
    if let Some(ring) = santa.ring().filter(|ring| ring.settled) {
        drawn(&mut outcome, santa, ring, roster);
    }
    outcome
}

fn drawn(outcome: &mut Outcome, santa: &Santa, ring: &Ring, roster: &Roster) {
    let users =
        |seats: &mut dyn Iterator<Item = &Seat>| -> Vec<_> { seats.map(|&seat| roster[seat].person.id).collect() };
    let is_whole = ring.is_whole() && ring.unplaced(roster).is_empty();
    outcome.result = json!({
        "count": santa.present.len(),
        "members": users(&mut santa.present.iter()),
        "budget": santa.settings.occasion.budget,
        "date": santa.settings.occasion.date,
        "draw": santa.redraws + 1,
        "whole": is_whole,
        "waived": users(&mut ring.draw.waived.iter()),
        "pairs": Value::Null,
    });
    outcome.checked.extend([phrase!("santa-checked-order"), phrase!("santa-checked-tags")]);
    if ring.ancestry().any(|ring| ring.draw.has_strikes) {
        outcome.checked.push(phrase!("santa-checked-strikes"));
    }
    let causes = || ring.ancestry().filter_map(|ring| Some(&ring.change.as_ref()?.cause));
    if causes().any(|cause| !matches!(cause, Cause::Cut)) {
        outcome.checked.push(phrase!("santa-checked-insertions"));
    }
    if ring.ancestry().any(|ring| !ring.cut.is_empty()) {
        outcome.checked.push(phrase!("santa-checked-cuts"));
        outcome.unchecked.extend(ring.version.is_first.then(|| phrase!("santa-unchecked-repair")));
    }
    outcome.unchecked.extend([phrase!("santa-unchecked-operator"), phrase!("santa-unchecked-wishes")]);
    outcome.unchecked.extend(ring.draw.spares.replace_tags().then(|| phrase!("santa-unchecked-spares")));
    unsigned_changes(outcome, santa, ring, roster);
    outcome.unchecked.extend(santa.has_late_terms.then(|| phrase!("santa-unchecked-terms")));

    if ring.is_revealed() {
        revealed(outcome, ring, roster);
    } else {
        outcome.lines.push(match ring.trouble {
            Some(trouble) => trouble.phrase(),
            None if is_whole => phrase!("santa-result", count = santa.present.len()),
            None => phrase!("santa-result-mending"),
        });
        if !ring.draw.exclusions.is_empty() {
            outcome.unchecked.push(phrase!("santa-unchecked-rules"));
        }
    }
    outcome.lines.append(terms(santa));
}

/// The relay can show one member a departure, a waiver or a latecomer. Only those who were in the draw count as signers of that.
fn unsigned_changes(outcome: &mut Outcome, santa: &Santa, ring: &Ring, roster: &Roster) {
    let drawn = &ring.history().last().unwrap_or(ring).draw.keys;
    let is_unsigned = |entry| 2 * drawn.keys().filter(|&&seat| roster[seat].seen >= entry).count() <= drawn.len();
    outcome.unchecked.extend(santa.departure.is_some_and(is_unsigned).then(|| phrase!("santa-unchecked-departure")));
    outcome.unchecked.extend(ring.draw.waiver.is_some_and(is_unsigned).then(|| phrase!("santa-unchecked-waiver")));
    if santa.arrival.is_some_and(is_unsigned) {
        outcome.lines.push(phrase!("santa-result-unsigned-latecomer"));
        outcome.unchecked.push(phrase!("santa-unchecked-latecomer"));
    }
}

fn revealed(outcome: &mut Outcome, ring: &Ring, roster: &Roster) {
    let pairs: Vec<(Seat, Seat)> = ring.revealed().into_iter().map(|(_, giver, giftee)| (giver, giftee)).collect();
    let rules = &ring.draw.exclusions;
    outcome.lines.push(phrase!("santa-revealed"));
    outcome.lines.extend(pairs.iter().map(|&(giver, giftee)| {
        if rules.bars(giver, giftee) {
            phrase!("santa-revealed-barred", giver = giver, giftee = giftee)
        } else {
            phrase!("santa-revealed-pair", giver = giver, giftee = giftee)
        }
    }));
    let silent = ring.unrevealed(roster);
    if !silent.is_empty() {
        outcome.lines.push(phrase!("santa-revealed-silent", who = silent));
    }
    outcome.checked.push(phrase!("santa-checked-reveal"));
    if !rules.is_empty() {
        if !pairs.iter().any(|&(giver, giftee)| rules.bars(giver, giftee)) {
            outcome.lines.push(phrase!("santa-revealed-obeys"));
        }
        if pairs.len() + ring.cut.len() < ring.lane().slots.len() {
            outcome.unchecked.push(phrase!("santa-unchecked-rules"));
        }
    }

    let mention = |seat: Seat| Mention::from(&roster[seat].person);
    let people: Vec<_> = pairs.iter().map(|&(giver, giftee)| (mention(giver), mention(giftee))).collect();
    outcome.result["pairs"] = people.iter().map(|(giver, giftee)| json!([giver.id, giftee.id])).collect();
    outcome.legacy = (!people.is_empty()).then(|| json!(people).to_string());
    outcome.arrows = pairs;
}
