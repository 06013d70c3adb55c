//! Each guest's hashes against the owner's. One that differs is out of the game, and an inquiry finds out why.

use std::collections::BTreeMap;

use super::{Host, PATIENCE, Peer, PeerId, PeerStage};
use crate::lockstep::host::dismissal::Dismissal;
use crate::lockstep::wire::ToGuest;
use crate::lockstep::{Micros, Verdict};

/// An inquiry makes everyone play the whole game again, so a guest who lies cannot have many.
const MAX_INQUIRIES: usize = 4;

struct Inquiry {
    /// Whose report is to be compared with the owner's, until it has come.
    witness: Option<PeerId>,
    since: Micros,
}

#[derive(Default)]
pub struct Checks {
    owners: BTreeMap<i32, u64>,
    inquiry: Option<Inquiry>,
    inquiries: usize,
}

impl Checks {
    pub fn awaits_report_of(&self, id: PeerId) -> bool {
        self.inquiry.as_ref().is_some_and(|inquiry| inquiry.witness == Some(id))
    }

    pub fn has_inquiry(&self) -> bool {
        self.inquiry.is_some()
    }
}

impl Host {
    pub(super) fn check(&mut self, id: PeerId, tick: i32, hash: u64) -> Result<(), Dismissal> {
        self.sequence.as_ref().filter(|sequence| (0..=sequence.sealed).contains(&tick)).ok_or(Dismissal::OutOfPlace)?;
        if id == PeerId::OWNER {
            self.checks.owners.insert(tick, hash);
        }
        self.peer(id).hashes.insert(tick, hash);
        let Some(&reached) = self.checks.owners.keys().next_back() else { return Ok(()) };
        for id in self.peers_where(Peer::gets_turns) {
            let due: Vec<(i32, u64)> = self.peer(id).hashes.extract_if(..=reached, |_, _| true).collect();
            match due.iter().find(|(tick, hash)| self.checks.owners.get(tick).is_some_and(|owners| owners != hash)) {
                Some(&(tick, _)) => self.remove_desynced(id, tick),
                None => self.peer(id).checked = due.last().map(|&(tick, _)| tick).or(self.peer(id).checked),
            }
        }
        Ok(())
    }

    fn remove_desynced(&mut self, astray: PeerId, tick: i32) {
        if !self.checks.has_inquiry() && self.checks.inquiries == MAX_INQUIRIES {
            return self.disconnected(astray, "the game has come to differ from the host's");
        }
        let who = self.title(astray);
        let is_first = !self.checks.has_inquiry();
        for id in self.peers_where(Peer::gets_turns).into_iter().filter(|&id| is_first || id == astray) {
            let is_you = id == astray;
            self.send(id, &ToGuest::Desync { tick, who: who.clone(), is_you, wants_report: is_you && is_first });
        }
        self.checks.inquiry.get_or_insert(Inquiry { witness: Some(astray), since: self.now });
        self.checks.inquiries += usize::from(is_first);
        self.unseat(astray, "the game has come to differ from the host's");
        self.enter(astray, PeerStage::Desynced);
        self.send_lobby();
    }

    pub(super) fn take_report(&mut self, id: PeerId, report: Vec<u8>) -> Result<(), Dismissal> {
        let inquiry =
            self.checks.inquiry.as_mut().filter(|inquiry| inquiry.witness == Some(id)).ok_or(Dismissal::OutOfPlace)?;
        inquiry.witness = None;
        self.send(PeerId::OWNER, &ToGuest::Compare(report));
        Ok(())
    }

    pub(super) fn close_inquiry(&mut self, verdict: Verdict) {
        if self.checks.inquiry.take().is_some() {
            self.broadcast(&ToGuest::Verdict(verdict));
            for id in self.peers_where(|peer| peer.stage == PeerStage::Desynced) {
                self.enter(id, PeerStage::Refused);
            }
        }
    }

    pub(super) fn watch_inquiry(&mut self) {
        let is_vain = |inquiry: &Inquiry| {
            inquiry.witness.is_some_and(|id| !self.peers.contains_key(&id)) || self.now - inquiry.since > 10 * PATIENCE
        };
        if self.checks.inquiry.as_ref().is_some_and(is_vain) {
            self.close_inquiry(Verdict::Unknown("the other player's report did not come".into()));
        }
    }
}
