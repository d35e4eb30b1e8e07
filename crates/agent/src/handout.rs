//! Taking in the file that the bot hands a member of a game played through the chat.

use tamada_engine::transcript::{Body, Notice};
use tamada_engine::wire::{Cover, Handout, Outgoing, Update};

use crate::{Agent, AgentError, Membership};

impl Agent {
    /// Brings the device's copy of the game, if it has one, up to this handout.
    pub fn take_handout(&mut self, handout: Handout, known: Option<Membership>) -> Result<Membership, AgentError> {
        let Handout { cover: Cover { person, invited, mail, .. }, records, head } = handout;
        let mut membership = match known {
            None => {
                let begun = Membership::begin(self.engine, person, None, Update { records, head, mail, more: false })?;
                self.memory.forget_vouches(begun.saved.person.profile(), begun.game.id());
                begun
            }
            Some(known) if head.mark.len < known.game.len() && known.game.chain().contains(&head.mark) => {
                return Err(AgentError::OldHandout);
            }
            Some(mut known) => {
                let records = records.into_iter().skip(known.game.len() as usize).collect();
                let mail = mail.into_iter().skip(known.saved.mail.len()).collect();
                known.absorb(Update { records, head, mail, more: false })?;
                if invited {
                    known.saved.person = person;
                }
                known
            }
        };
        settle_unsigned(self, &mut membership);
        self.take_seat(&mut membership, invited)?;
        Ok(membership)
    }
}

/// A letter that its writer never posted must not hold up the game. If it is still due, it is made again.
fn settle_unsigned(agent: &mut Agent, membership: &mut Membership) {
    let arrived = match membership.saved.pending.as_ref().map(|pending| &pending.outgoing) {
        Some(Outgoing::Mail(letter)) => membership.saved.mail.contains(letter),
        Some(Outgoing::Anonymous(bytes)) => {
            let body = Body::Notice(Notice::Anonymous(bytes.clone()));
            membership.game.records().iter().any(|record| record.entry.body == body)
        }
        Some(Outgoing::Entry(_)) | None => return,
    };
    if arrived {
        agent.delivered(membership);
    }
    membership.saved.pending = None;
}
