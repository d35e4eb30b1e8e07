//! The private half of a game: what one member's agent does and sees.

use tamada_crypto::Rng;

use super::{Disclosure, Me, Note, Pause, Protocol, View};

/// A player keeps no state: all that it knows comes from the public state, its secrets and `Me`.
pub trait Player: Protocol {
    /// The one next thing to do. It is called again after each answer and each step, until it waits.
    /// With `me.seat` empty, the message to send is the join.
    fn act(&self, me: &Me, rng: &mut Rng) -> Result<Step<Self::Message>, Pause>;

    /// What this message gives away. The agent sends none that `Me::permit` does not allow.
    fn disclosure(&self, me: &Me, message: &Self::Message) -> Disclosure;

    /// Whether a warning about a changed key must wait, because a pause would cost the owner what they have staked.
    fn defers_key_warnings(&self, _me: &Me) -> bool {
        false
    }

    fn view(&self, me: &Me) -> View;

    /// The time, by the agent's own clock, after which it must not even resend this message.
    fn expires(&self, _message: &Self::Message) -> Option<u64> {
        None
    }
}

/// The next thing that a player has its agent do.
pub enum Step<Message> {
    Send(Message),
    /// A box for the mailbox, `Info::mail_size` long. The note is kept once the relay has the box.
    Mail(Vec<u8>, Option<Note>),
    /// For the relay to record as `Notice::Anonymous`.
    Anonymous(Vec<u8>, Disclosure),
    /// Kept on this device before anything more is done. It replaces a note of the same game and topic.
    Remember(Note),
}
