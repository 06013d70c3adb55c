//! Whole games, with their real transport, on a network and clocks that are made up. The benchmark uses it too.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};

use fastrand::Rng;
use tabor_engine::lockstep::{GameVersion, LobbyState, Micros, SECOND, ToHost};
use tabor_engine::{Command, Game, Order, PlayerChoice, Setup};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::map::Cell;
use tabor_formats::mods::{Files, Mod};
use tabor_session::{Link, Lobby, NetworkNode, NewGame, Notice, Packet, Participant, Session};

const STEP: Micros = SECOND / 250;
const SCENARIO: &str = r#"(
    map: (seed: 3, size: (96, 96)), players: [(nation: "crown"), (nation: "steppe")], stock: {"food": 900000, "coal": 900000},
    victory: Script, scripts: ["dice.js"],
    armies: {
        "a": (player: 1, units: {"pikeman": 24, "musketeer": 24}, company: 6),
        "b": (player: 2, units: {"pikeman": 24, "rifleman": 24}, company: 6),
    },
)"#;
const DICE: &str = "Engine.every(1, () => { Engine.state.sum = (Engine.state.sum ?? 0) + Math.random(); });";

#[derive(Clone, Copy, Debug, Default)]
pub struct Weather {
    /// Shares of the packets, each way.
    pub loss: f64,
    pub duplicates: f64,
    /// There and back; and the most that a packet takes longer, which reorders them.
    pub ping: Micros,
    pub jitter: Micros,
    /// The most that a clock gains or loses in an hour.
    pub drift: Micros,
}

impl Weather {
    pub fn any(rng: &mut Rng) -> Self {
        // A quarter of the games have the worst of each.
        let mut up_to = |most: f64| most * (rng.f64() * 4.0 / 3.0).min(1.0);
        let loss = up_to(0.3);
        let duplicates = up_to(0.1);
        let ping = up_to(1.5 * SECOND as f64) as Micros;
        Self { loss, duplicates, ping, jitter: rng.i64(0..=ping / 8 + SECOND / 50), drift: 2 * SECOND }
    }
}

/// The sample game with a small scenario over it.
pub fn files(script: &str) -> Arc<Files> {
    let base = Mod::open_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../samples/game")).unwrap();
    let texts = [
        ("mod.ron", r#"(name: "small", version: "1.0.0")"#.to_owned()),
        ("scenarios/small.ron", SCENARIO.into()),
        ("dice.js", format!("{DICE}{script}")),
    ];
    let own = texts.map(|(name, text)| (name.to_owned(), Cow::<[u8]>::from(text.into_bytes()).into()));
    Files::new(vec![base, Mod::new("small".as_ref(), own).unwrap()]).unwrap().into()
}

pub fn participant(files: &Files, name: &str) -> Participant {
    Participant { version: GameVersion::new(files), name: name.into(), ..Participant::default() }
}

pub struct Machine {
    node: Arc<Mutex<NetworkNode>>,
    lobby: Option<Lobby>,
    pub session: Option<Session>,
    pub notices: Vec<Notice>,
    /// The last tick and its hash, or why it ended early.
    pub end: Option<Result<(i32, u64), Diagnostic>>,
    /// One that is off does nothing at all; one that is frozen only talks.
    pub is_off: bool,
    pub is_frozen: bool,
    is_ready: bool,
    born: Micros,
    drift: Micros,
    inbox: Vec<Packet>,
}

impl Machine {
    pub fn node(&self) -> MutexGuard<'_, NetworkNode> {
        self.node.lock().unwrap()
    }

    pub fn tick(&self) -> i32 {
        self.session.as_ref().map_or(0, |session| session.running.game().now().0)
    }

    fn gather(&mut self, players: usize) -> Result<(), Diagnostic> {
        let Some(lobby) = &mut self.lobby else { return Ok(()) };
        self.notices.extend(lobby.take_notices());
        if lobby.has_started()? {
            self.session = self.lobby.take().map(|lobby| lobby.into_session().unwrap());
        } else if let Some((state, _)) = lobby.lobby() {
            if !std::mem::replace(&mut self.is_ready, true) {
                lobby.send(&ToHost::Ready(true));
            }
            if state.ready() == Some(players) {
                lobby.start().unwrap();
            }
        }
        Ok(())
    }

    /// About two orders a second, each to some of its units.
    fn play(&mut self, rng: &mut Rng) {
        let Some(session) = &mut self.session else { return };
        session.wait();
        while session.tick().is_some() {
            session.wait();
            if rng.u8(..12) == 0 {
                let shared = session.running.shared_game();
                let player = session.player;
                let game = shared.lock().unwrap();
                let to = game
                    .rows()
                    .filter(|&row| game.owner(row) == player && rng.bool())
                    .map(|row| game.entity_id(row))
                    .collect();
                let at = Cell::new(rng.u32(..game.land.map.width()), rng.u32(..game.land.map.height()));
                session.give(&game, Order { player, to, command: Command::Advance { at, facing: None } });
            }
        }
        self.notices.append(&mut session.notices);
        let end = self.node.lock().unwrap().guest.end.clone();
        self.end = end.map(|end| end.map(|()| session.running.game()).map(|game| (game.now().0, game.state.hash())));
    }
}

pub struct Network {
    pub weather: Weather,
    /// The host is the first.
    pub machines: Vec<Machine>,
    pub now: Micros,
    players: usize,
    rng: Rng,
    /// By when they arrive, with whom they are for.
    flying: BTreeMap<(Micros, u64), (usize, Packet)>,
}

/// No socket is ever opened on it.
fn address(machine: usize) -> SocketAddr {
    ([127, 0, 0, 1], 1000 + machine as u16).into()
}

pub fn small_game(files: &Arc<Files>, players: usize, seed: u64) -> Setup {
    Setup {
        files: files.clone(),
        scenario: "small".into(),
        seed,
        players: vec![PlayerChoice::default(); players],
        ..Setup::default()
    }
}

impl Network {
    /// With only the host so far. The game starts when its players have come.
    pub fn hosting(setup: Setup, host: Participant, weather: Weather, ticks: u32) -> Self {
        let game = Game::new(setup.clone(), None).unwrap();
        let players = setup.players.len();
        let rng = Rng::with_seed(setup.seed);
        let mut network = Self { weather, machines: Vec::new(), now: 0, players, rng, flying: BTreeMap::new() };
        network.add(
            NetworkNode::hosting(host, LobbyState::new(&game, false)).unwrap(),
            Some(NewGame { game, setup: Some(setup) }),
            Some(ticks),
        );
        network
    }

    /// With all its players, called `p1` and so on.
    pub fn full(setup: Setup, weather: Weather, ticks: u32) -> Self {
        let files = setup.files.clone();
        let players = setup.players.len();
        let mut network = Self::hosting(setup, participant(&files, "p1"), weather, ticks);
        for number in 2..=players {
            network.join(participant(&files, &format!("p{number}")));
        }
        network
    }

    pub fn join(&mut self, participant: Participant) {
        self.add(NetworkNode::joining(participant, address(0)).unwrap(), None, None);
    }

    fn add(&mut self, node: NetworkNode, offer: Option<NewGame>, ticks: Option<u32>) {
        let node = Arc::new(Mutex::new(node));
        let lobby =
            Some(Lobby { ticks, ..Lobby::new(Link::without_socket(node.clone()), offer, std::env::temp_dir()) });
        let born = self.now;
        let drift = self.weather.drift * if self.machines.is_empty() { 0 } else { self.rng.i64(-1..=1) };
        let (session, notices, end, [is_off, is_frozen, is_ready], inbox) = Default::default();
        self.machines.push(Machine {
            node,
            lobby,
            session,
            notices,
            end,
            is_off,
            is_frozen,
            is_ready,
            born,
            drift,
            inbox,
        });
    }

    fn step(&mut self) {
        let Self { weather, machines, now, players, rng, flying } = self;
        *now += STEP;
        for (_, (to, packet)) in flying.extract_if(..=(*now, u64::MAX), |_, _| true) {
            machines[to].inbox.push(packet);
        }
        for (place, machine) in machines.iter_mut().enumerate().filter(|(_, machine)| !machine.is_off) {
            let age = *now - machine.born;
            let packets = std::mem::take(&mut machine.inbox);
            let sent = machine.node().exchange(age + age * machine.drift / (3600 * SECOND), packets);
            for (to, bytes) in sent {
                let copies = if rng.f64() < weather.loss { 0 } else { 1 + usize::from(rng.f64() < weather.duplicates) };
                for _ in 0..copies {
                    let when = (*now + weather.ping / 2 + rng.i64(0..=weather.jitter), rng.u64(..));
                    flying.insert(when, (usize::from(to.port() - 1000), (address(place), bytes.clone())));
                }
            }
            if machine.end.is_none() && !machine.is_frozen {
                machine.end = machine.gather(*players).err().map(Err);
                machine.play(rng);
            }
        }
    }

    /// Returns false if that takes more than so many of its seconds.
    pub fn run_until(&mut self, seconds: i64, is_reached: impl Fn(&Self) -> bool) -> bool {
        let last = self.now + seconds * SECOND;
        while !is_reached(self) && self.now < last {
            self.step();
        }
        is_reached(self)
    }

    /// Fails if it hangs, or if any of peers that are still on ends otherwise than the host.
    pub fn finish(&mut self, seconds: i64) -> Result<(), Diagnostic> {
        let are_done = |network: &Self| network.machines.iter().all(|machine| machine.is_off || machine.end.is_some());
        let is_done = self.run_until(seconds, are_done);
        let ends: Vec<_> = self.machines.iter().filter(|it| !it.is_off).map(|it| (it.tick(), it.end.clone())).collect();
        let is_one = is_done && ends.iter().all(|(_, end)| *end == ends[0].1 && matches!(end, Some(Ok(_))));
        if is_one { Ok(()) } else { Err(format!("{:?}: {ends:?}", self.weather).into()) }
    }
}

/// One seeded game of 2 to 8 players in any weather.
pub fn play_any(files: &Arc<Files>, seed: u64) -> Result<(), Diagnostic> {
    let mut rng = Rng::with_seed(seed);
    let mut network = Network::full(small_game(files, rng.usize(2..=8), seed), Weather::any(&mut rng), 500);
    network.finish(900).map_err(|ends| ends.context(format!("seed {seed}")))
}
