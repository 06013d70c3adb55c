//! What a game over a network does besides its ticks: hashes, snapshots for latecomers, and inquiries into desyncs.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;

use tabor_engine::desync::{Finding, Journal, compare};
use tabor_engine::lockstep::{GuestEvent, ToHost, Verdict};
use tabor_engine::{Game, PackedOrder, Text, Tick, Turn, TurnEntry};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::files::{unused_path, write_file};
use tabor_formats::games::DesyncReport;

use crate::{Link, Notice};

pub struct NetworkSession {
    pub link: Link,
    /// The ticks at which this player came in, and at which the game ends if it has an end.
    pub first: Tick,
    pub last: Option<Tick>,
    /// What has been found out about the last desync.
    pub finding: Option<Finding>,
    /// As the others know this player.
    title: String,
    reports: PathBuf,
    journal: Journal,
    /// What must wait until the game has come to its tick.
    deferred: Vec<GuestEvent>,
    /// The game goes on while this makes a report, or compares it.
    inquiry: Option<JoinHandle<Option<DesyncReport>>>,
    told: (Sender<Notice>, Receiver<Notice>),
}

impl NetworkSession {
    /// Reports go to the folder `reports`.
    pub(crate) fn new(link: Link, first: Tick, last: Option<Tick>, title: String, reports: PathBuf) -> Self {
        Self {
            link,
            first,
            last,
            finding: None,
            title,
            reports,
            journal: Journal::default(),
            deferred: Vec::new(),
            inquiry: None,
            told: channel(),
        }
    }

    pub(crate) fn give(&self, given: Tick, order: PackedOrder) {
        self.link.node().guest.send(&ToHost::Order { given: given.0, order });
    }

    /// With its hash, if it is a tick that is checked.
    pub(crate) fn played(&mut self, game: &Game, hash: Option<u64>) {
        self.journal.note(game, hash.is_some() || game.now() == self.first);
        let guest = &mut self.link.node().guest;
        guest.played(game.now());
        if let Some(hash) = hash {
            guest.send(&ToHost::Check { tick: game.now().0, hash });
        }
    }

    pub(crate) fn player_notices(&self, turn: &Turn) -> Vec<Notice> {
        let title = |player| self.link.node().guest.lobby.as_ref().map(|lobby| lobby.title_of(player));
        let told = |entry: &TurnEntry| match *entry {
            TurnEntry::Left(player) => {
                let plain = format!("The game goes on without {}, who can rejoin.", title(player)?);
                Some(Text::message("player-left", plain).with("name", title(player)?))
            }
            TurnEntry::Returned(player) => {
                let plain = format!("{} is back in the game.", title(player)?);
                Some(Text::message("player-returned", plain).with("name", title(player)?))
            }
            TurnEntry::Order { .. } => None,
        };
        turn.0.iter().filter_map(told).map(Notice::Message).collect()
    }

    /// Between ticks. `replay` is all that this player has recorded.
    pub(crate) fn handle_events(&mut self, game: &Game, replay: &[u8], notices: &mut Vec<Notice>) {
        self.deferred.append(&mut self.link.node().guest.news);
        for news in std::mem::take(&mut self.deferred) {
            match news {
                GuestEvent::Chat(who, text) => notices.push(Notice::Chat(who, text)),
                GuestEvent::Note(text) => notices.push(Notice::Message(text)),
                GuestEvent::WantSnapshot => {
                    let snapshot = ToHost::Snapshot { tick: game.now().0, save: game.save() };
                    self.link.node().guest.send(&snapshot);
                }
                GuestEvent::Desync { tick, .. } if tick > game.now() => self.deferred.push(news),
                GuestEvent::Desync { tick, who, wants_report } => {
                    notices.push(Notice::Error(Diagnostic::new(format!(
                        "desync: by tick {} the game of {who} differs from the host's",
                        tick.0
                    ))));
                    if tick >= self.first {
                        self.report(game, tick, replay.to_vec(), wants_report);
                    }
                }
                GuestEvent::Compare(report) => self.compare_reports(report),
                GuestEvent::Verdict(Verdict::Found(finding)) => {
                    notices.push(Notice::Error(Diagnostic::new(&finding)));
                    self.finding = Some(*finding);
                }
                GuestEvent::Verdict(Verdict::Unknown(cause)) => {
                    notices.push(Notice::Error(Diagnostic::new(cause).context("its cause is unknown")));
                    self.finding = None;
                }
            }
        }
        notices.extend(self.told.1.try_iter());
    }

    fn report(&mut self, game: &Game, tick: Tick, replay: Vec<u8>, is_wanted: bool) {
        self.wait_for_inquiry();
        let testimony = self.journal.evidence_for(game, &self.title, tick);
        let link = self.link.shared();
        let tell = self.told.0.clone();
        let path = unused_path(
            &self.reports,
            &format!("{} at tick {}, {}", game.scenario().name, tick.0, self.title),
            "desync",
        );
        self.inquiry = Some(std::thread::spawn(move || {
            let report = testimony.into_report(&replay);
            let bytes = report.to_bytes();
            let written = write_file(&path, &bytes).map(|()| format!("This player's report is {}", path.display()));
            _ = tell.send(written.map_or_else(|error| Notice::Warning(error.into_warning()), Notice::Note));
            if is_wanted {
                link.node().guest.send(&ToHost::Report(bytes));
            }
            Some(report)
        }));
    }

    fn compare_reports(&mut self, other: Vec<u8>) {
        let own = self.inquiry.take();
        let link = self.link.shared();
        self.inquiry = Some(std::thread::spawn(move || {
            let own = own.and_then(|thread| thread.join().ok().flatten());
            let other = DesyncReport::parse(&other)
                .map_err(|error| Diagnostic::from(error).context("the other player's report"));
            let verdict = match own
                .ok_or_else(|| Diagnostic::new("the host has no report"))
                .and_then(|own| compare(&own, &other?))
            {
                Ok(finding) => Verdict::Found(finding.into()),
                Err(cause) => Verdict::Unknown(cause.to_string()),
            };
            link.node().guest.send(&ToHost::Verdict(verdict));
            None
        }));
    }

    pub(crate) fn wait_for_inquiry(&mut self) {
        _ = self.inquiry.take().map(JoinHandle::join);
    }
}
