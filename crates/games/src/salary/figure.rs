//! A member's own amount: asking for it, showing how it was read, and correcting it.

use tamada_engine::{Arg, Form, Me, Pause, Phrase, Question, phrase};

use super::terms::Terms;
use crate::amount::Pay;

const AMOUNT: &str = "amount";

/// Keeps one member from growing the transcript without end.
pub(super) const MOST_CORRECTIONS: u8 = 20;

/// The amount, once its owner has seen how it was read and converted.
pub(super) fn ask(terms: &Terms, me: &Me) -> Result<u64, Pause> {
    let prompt = phrase!("salary-ask", measure = terms.measure(), unit = terms.unit());
    let Pay { amount, mut working, .. } = me.ask(question(terms, prompt), |texts| read(terms, texts))?;
    // A join shows that the amount is within the bounds, which the relay chose.
    working.splice(..0, terms.bounds_line());
    working.push(phrase!("salary-echo", amount = terms.money(amount), measure = terms.measure()));
    let echo = if working.len() == 1 { working.remove(0) } else { Phrase::just(Arg::Lines(working)) };
    me.confirm(echo, Some(AMOUNT))?;
    Ok(amount)
}

/// A new amount, if the owner has offered one. The same amount again asks for nothing.
pub(super) fn correction(terms: &Terms, me: &Me, sealed: u64, made: u8) -> Result<u64, Pause> {
    if !is_offered(terms, me, sealed) {
        Err(Pause::Wait)
    } else if made >= MOST_CORRECTIONS {
        Err(Pause::Refuse(phrase!("salary-corrected-enough")))
    } else {
        ask(terms, me)
    }
}

/// A correction that missed the close must not pass for one that was made.
pub(super) fn mind_late_correction(terms: &Terms, me: &Me, sealed: u64) -> Result<(), Pause> {
    if is_offered(terms, me, sealed) {
        me.warn_too_late(phrase!("salary-warn-too-late", amount = terms.money(sealed)))?;
    }
    Ok(())
}

pub(super) fn unreadable() -> Pause {
    Pause::Refuse(phrase!("salary-own-unreadable"))
}

/// A scripted friend's pay.
pub(super) fn sample(terms: &Terms, friend: usize) -> Vec<Phrase> {
    let yearly = 48_000 + (friend as u64 * 37 % 59) * 1_150;
    vec![Phrase::just(yearly.clamp(terms.min, terms.max))]
}

pub(super) fn question(terms: &Terms, prompt: Phrase) -> Question {
    let terms = serde_json::to_string(&terms.pay()).expect("terms are plain data");
    Question::new(AMOUNT, prompt, Form::Amount { terms })
}

fn is_offered(terms: &Terms, me: &Me, sealed: u64) -> bool {
    me.given(AMOUNT).is_some_and(|texts| read(terms, texts).map(|pay| pay.amount) != Ok(sealed))
}

fn read(terms: &Terms, texts: &[String]) -> Result<Pay, Phrase> {
    let text = texts.first().map_or("", String::as_str);
    let pay = terms.pay().read_for_poll(text)?;
    if !terms.bounds().contains(&pay.amount) {
        return Err(phrase!(
            "salary-out-of-bounds",
            amount = terms.money(pay.amount),
            min = terms.min,
            max = terms.money(terms.max)
        ));
    }
    Ok(pay)
}
