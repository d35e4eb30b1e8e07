//! What needs no game: the key and its backups, reading an amount, comparing codes, and checking a transcript.

use tamada_crypto::Seed;
use tamada_engine::transcript::Key;
use tamada_engine::wire::{Handout, Invite};
use tamada_engine::{Engine, NoGame, Phrase, phrase};
use tamada_games::amount::{Pay, PayTerms};
use tamada_system::system_rng;
use wasm_bindgen::prelude::*;
use zeroize::Zeroizing;

use crate::language::{localiser, say};
use crate::model::{Checked, ComparedCode, PublicRecord, worded};

pub(crate) const ENGINE: Engine = Engine { catalogue: tamada_games::CATALOGUE, platform: tamada_system::PLATFORM };

/// A new key, as its recovery phrase.
#[wasm_bindgen(js_name = makeKey)]
pub fn make_key() -> String {
    Seed::generate(&mut system_rng()).phrase().to_string()
}

/// A public name for a key, under which its games are stored.
#[wasm_bindgen(js_name = nameKey)]
pub fn name_key(words: String) -> Result<String, String> {
    let seed = Seed::from_phrase(&Zeroizing::new(words)).map_err(say)?;
    Ok(hex::encode(&Key::of(&seed.signing_key(0)).bytes()[..16]))
}

#[wasm_bindgen(js_name = sealKey)]
pub fn seal_key(words: String, passphrase: String) -> Result<String, String> {
    let seed = Seed::from_phrase(&Zeroizing::new(words)).map_err(say)?;
    Ok(seed.lock(&Zeroizing::new(passphrase)))
}

/// The key in a recovery phrase as typed, or in a sealed backup.
#[wasm_bindgen(js_name = recoverKey)]
pub fn recover_key(backup: String, passphrase: String) -> Result<String, String> {
    let (backup, passphrase) = (Zeroizing::new(backup), Zeroizing::new(passphrase));
    let seed = if Seed::is_locked(&backup) {
        Seed::unlock(&backup, &passphrase).map_err(say)?
    } else {
        Seed::from_phrase(&backup).map_err(say)?
    };
    Ok(seed.phrase().to_string())
}

/// Whether a link lets a new key in. Any other only reopens a game.
#[wasm_bindgen(js_name = linkInvites)]
pub fn link_invites(link: &str) -> Result<bool, String> {
    let invite = Invite::parse(link).map_err(say)?;
    if !is_private_enough(&invite.url) {
        return Err(say(phrase!("agent-not-https")));
    }
    Ok(invite.secret.is_some())
}

/// Plain HTTP would show an invite to the network, so it is for this machine only.
fn is_private_enough(url: &str) -> bool {
    let is_at = |origin: &&str| {
        let after_port = |rest: &str| rest.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with('/');
        url.strip_prefix(origin)
            .is_some_and(|rest| rest.starts_with('/') || rest.strip_prefix(':').is_some_and(after_port))
    };
    let loopback = ["http://localhost", "http://127.0.0.1", "http://[::1]"];
    url.starts_with("https://") || loopback.iter().any(is_at)
}

/// The same for a file, which gives nothing unless it is a handout.
#[wasm_bindgen(js_name = fileInvites)]
pub fn file_invites(text: &str) -> Option<bool> {
    Handout::split(text).map(|(cover, _)| cover.invited)
}

/// How an amount is read and then each step of its conversion, or why it is not read. `terms` come with the question.
#[wasm_bindgen(js_name = echoAmount)]
pub fn echo_amount(text: String, terms: &str) -> Result<Vec<String>, String> {
    let terms: PayTerms = serde_json::from_str(terms).map_err(|error| error.to_string())?;
    let Pay { amount, working, .. } = terms.read_for_poll(&Zeroizing::new(text)).map_err(say)?;
    let read = match terms.currency {
        Some(currency) => phrase!("salary-money", amount = amount, currency = currency),
        None => Phrase::just(amount),
    };
    Ok([read].into_iter().chain(working).map(say).collect())
}

/// The message that shares a safety code.
#[wasm_bindgen(js_name = codeMessage)]
pub fn code_message(code: &str) -> String {
    say(tamada_engine::code_message(code))
}

/// A `ComparedCode`.
#[wasm_bindgen(js_name = compareCode)]
pub fn compare_code(own: &str, pasted: &str) -> String {
    worded(&localiser(), &ComparedCode::of(own, pasted))
}

/// A broken transcript gets a verdict, and a file that is none gets an error.
#[wasm_bindgen]
pub fn verify(text: &str) -> Result<String, String> {
    match ENGINE.verify(text) {
        Ok(game) => Ok(worded(
            &localiser().among(game.roster()),
            &Checked::Record(Box::new(PublicRecord::of(&game, game.safety_code()))),
        )),
        Err(NoGame { invalid: true, reason }) => {
            Ok(worded(&localiser(), &Checked::Invalid(vec![phrase!("verdict-invalid"), reason])))
        }
        Err(NoGame { reason, .. }) => Err(say(reason)),
    }
}
