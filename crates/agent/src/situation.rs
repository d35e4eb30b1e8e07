//! Whether a person is in a game that is still on, and what opening an invite means for them.

use serde::Serialize;
use tamada_engine::transcript::{Departure, Ending, Fixed, Hash, Key, digest};
use tamada_engine::wire::Invite;
use tamada_engine::{Arg, Phrase, Progress, phrase};
use ts_rs::TS;

use crate::Membership;
use crate::saved::{Cutoff, OpenedInvite};

/// How a person stands towards a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Situation {
    /// They hold an invite, and have no seat yet.
    Joining,
    In,
    NotJoined,
    Left,
    Removed,
    /// The organiser called the game off after it had a result.
    Cancelled,
    /// The relay no longer has the game.
    Deleted,
}

impl Situation {
    /// What to say in place of the game, for someone who can no longer play it.
    pub fn notice(self) -> Option<Phrase> {
        Some(match self {
            Self::Joining | Self::In => return None,
            Self::NotJoined => phrase!("agent-not-joined"),
            Self::Left => phrase!("agent-left"),
            Self::Removed => phrase!("relay-removed"),
            Self::Cancelled => phrase!("agent-cancelled"),
            Self::Deleted => phrase!("agent-deleted"),
        })
    }
}

fn digest_of(secret: &Fixed<16>) -> Hash {
    digest("tamada/1 opened invite", secret)
}

impl Membership {
    pub fn situation(&self, key: &Key) -> Situation {
        let (game, roster) = (&self.game, self.game.roster());
        match (self.saved.cutoff, roster.seat_of_key(key).map(|seat| roster[seat].gone)) {
            (Some(Cutoff::Deleted), _) => Situation::Deleted,
            (Some(Cutoff::Removed), _) => Situation::Removed,
            _ if self.joining => Situation::Joining,
            (_, None) if self.has_unsent() => Situation::Joining,
            (_, None) => Situation::NotJoined,
            (_, Some(Some(Departure::Left))) => Situation::Left,
            (_, Some(Some(_))) => Situation::Removed,
            _ if game.ending() == Some(Ending::Cancelled) && game.progress().has_result() => Situation::Cancelled,
            (_, Some(None)) => Situation::In,
        }
    }

    /// Whether the relay has said that it will show no more of the game.
    pub fn is_cut_off(&self) -> bool {
        self.saved.cutoff.is_some()
    }

    /// Only for someone who has had a seat. Anyone else would vouch for a group in which a fake may bear their name.
    pub fn safety_code(&self, key: &Key) -> Option<String> {
        let roster = self.game.roster();
        self.game.safety_code().filter(|_| roster.at_close().iter().any(|&seat| roster[seat].key == *key))
    }

    /// The public side of the game as this agent has checked it, for the member with this key.
    pub fn standing(&self, key: &Key) -> Vec<Phrase> {
        let (game, roster, situation) = (&self.game, self.game.roster(), self.situation(key));
        let (status, report, progress) = (game.status(), game.report(), game.progress());
        let mut lines = Vec::from_iter(situation.notice());
        let is_shown = lines.is_empty();
        if is_shown && !progress.is_final() {
            lines.extend(status.lines.iter().cloned());
        }
        if is_shown && roster.count() > 0 {
            lines.push(phrase!("card-members", who = roster.seats()));
            let gone: Vec<_> = roster.at_close().iter().copied().filter(|&seat| roster[seat].gone.is_some()).collect();
            lines.extend((!gone.is_empty()).then(|| phrase!("group-gone", who = gone)));
        }
        if self.has_verdict_for(situation) {
            lines.push(report.headline());
            let findings: Vec<_> = report.findings().into_iter().filter(|line| !lines.contains(line)).collect();
            lines.extend(findings);
        } else if is_shown && !status.awaited().is_empty() {
            lines.push(phrase!("card-awaited", who = status.awaited()));
        }
        if situation == Situation::In && progress == Progress::Lobby {
            lines.push(phrase!("agent-in-lobby"));
        }
        lines
    }

    /// It must come after anything that another member wrote, which could imitate it and push it off the screen.
    pub fn code_line(&self, key: &Key) -> Option<Phrase> {
        let code = self.safety_code(key).filter(|_| self.situation(key).notice().is_none())?;
        Some(phrase!("group-code", code = Arg::Code(code)))
    }

    /// Whether there is a verdict that still holds. Someone who is out may not have seen what followed a result.
    pub fn has_verdict_for(&self, situation: Situation) -> bool {
        match situation {
            Situation::Cancelled => false,
            Situation::Joining | Situation::In => !self.game.progress().is_under_way(),
            _ => self.game.progress().is_final(),
        }
    }

    /// Whether this device came in by another invite than this one.
    pub fn came_by_other_invite(&self, invite: &Invite) -> bool {
        let opened = &self.saved.invites;
        let is_unknown = |secret| opened.iter().all(|opened| opened.digest != digest_of(&secret));
        !opened.is_empty() && invite.secret.is_some_and(is_unknown)
    }

    /// Notes an invite, and says whether it still leads to a seat: a leaver's old one only reopens the game.
    pub(crate) fn open_invite(&mut self, secret: &Fixed<16>, key: &Key) -> bool {
        let (game, digest) = (&self.game, digest_of(secret));
        let left: Vec<_> = game.roster().all().filter(|(_, held)| held.key == *key && held.gone.is_some()).collect();
        let invites = &mut self.saved.invites;
        if let Some(opened) = invites.iter().find(|opened| opened.digest == digest) {
            return opened.seats_left == left.len();
        }
        if game.roster().seat_of_user(self.saved.person.id).is_some() && !invites.is_empty() {
            return false;
        }
        // A device with no record of the join goes by whether the bot is asking this leaver for a last step.
        let is_asked = |seat| game.status().tasks.iter().any(|task| task.seat == seat);
        let is_old = left.last().is_some_and(|&(seat, _)| {
            invites.is_empty() && (is_asked(seat) || game.admits(&self.saved.person).is_err())
        });
        invites.push(OpenedInvite { digest, seats_left: left.len() - usize::from(is_old) });
        !is_old
    }
}
