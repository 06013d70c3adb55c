//! Lockstep on a simulated network, with the real transport: bad weather, stalls, traffic, and the cost of hashing.

#[path = "../session/tests/network/simulated.rs"]
mod simulated;

use rayon::prelude::*;
use simulated::{Network, Weather, files, play_any, small_game};
use tabor_benches::{table, timed};
use tabor_engine::desync::Journal;
use tabor_engine::lockstep::SECOND;
use tabor_engine::state::Row;
use tabor_engine::{CHECK_PERIOD, Command, Game, Order, PlayerId, Setup, TICKS_PER_SECOND, Turn, TurnEntry};

use crate::simulated::Machine;

const GAMES: u64 = 1000;
const MILLISECOND: i64 = SECOND / 1000;

#[derive(Clone, Copy)]
struct Case {
    /// The 8,000 units of the battle, in place of a small game of 96.
    is_battle: bool,
    players: usize,
    ping_milliseconds: i64,
    loss: f64,
    minutes: u32,
}

impl Case {
    const fn small(players: usize, ping_milliseconds: i64, loss: f64, minutes: u32) -> Self {
        Self { is_battle: false, players, ping_milliseconds, loss, minutes }
    }

    const fn battle(players: usize) -> Self {
        Self { is_battle: true, players, ping_milliseconds: 150, loss: 0.05, minutes: 1 }
    }
}

/// Each machine's bytes so far, both ways. The bytes that were lost on the way to it count too.
fn bytes_so_far(network: &Network) -> Vec<f64> {
    let of_machine = |machine: &Machine| {
        let traffic = machine.node().traffic();
        traffic.sent as f64 + traffic.received as f64 / (1.0 - network.weather.loss)
    };
    network.machines.iter().map(of_machine).collect()
}

/// The worst player's stalls, and the traffic once the game is under way.
fn ordinary_play(Case { is_battle, players, ping_milliseconds, loss, minutes }: Case) -> String {
    let ping = ping_milliseconds * MILLISECOND;
    let weather = Weather { loss, duplicates: 0.0, ping, jitter: 10 * MILLISECOND, drift: 2 * SECOND };
    let ticks = minutes * 60 * TICKS_PER_SECOND as u32;
    let mut setup = small_game(&files(""), players, 1);
    if is_battle {
        setup.scenario = "battle".into();
    }
    let units = Game::new(setup.clone(), None).expect("the samples are sound").units_alive();
    let mut network = Network::full(setup, weather, ticks);
    assert!(network.run_until(300, |it| it.machines.iter().all(|machine| machine.tick() > 0)));

    let start = network.now;
    let before = bytes_so_far(&network);
    network.finish(i64::from(minutes) * 200).expect("it ends alike");
    let milliseconds = ((network.now - start) / MILLISECOND) as f64;
    let rates: Vec<f64> =
        bytes_so_far(&network).iter().zip(before).map(|(after, before)| (after - before) / milliseconds).collect();
    let (host, guests) = rates.split_first().expect("there is a host");
    let guest = guests.iter().copied().fold(0.0, f64::max);

    let statuses: Vec<_> = network.machines.iter().map(|machine| machine.node().guest.status()).collect();
    let stalled = statuses.iter().map(|status| status.stalled_ticks).max().unwrap_or(0);
    let share = 100.0 * f64::from(stalled) / f64::from(ticks);
    let conditions = format!("{units} | {players} | {ping_milliseconds} ms | {:.0}% | {minutes}", loss * 100.0);
    format!("{conditions} | {} | **{share:.2}%** | **{guest:.1} KB/s** | **{host:.1} KB/s**", statuses[0].delay)
}

fn battle() -> Game {
    Game::new(Setup { files: files(""), scenario: "battle".into(), ..Setup::default() }, None)
        .expect("the samples are sound")
}

fn order_bytes(game: &Game, rows: Vec<Row>) -> usize {
    let player = PlayerId(1);
    let command = Command::Move { at: (1000, 1000).into(), facing: Some(270) };
    let order = game.pack(Order { player, to: rows.into_iter().map(|row| game.entity_id(row)).collect(), command });
    Turn(vec![TurnEntry::Order { player, age: 6, order }]).to_bytes().len()
}

/// Hashing, and the copies that are kept for a report, each against the ticks.
fn checking(mut game: Game) -> [f64; 2] {
    let mut journal = Journal::default();
    let mut ticking = 0.0;
    let mut hashing = 0.0;
    let mut keeping = 0.0;
    for tick in 1..=game.scenario().run_for {
        ticking += timed(|| game.tick(&[])).0;
        hashing += timed(|| (tick % CHECK_PERIOD == 0).then(|| game.state.hash())).0;
        keeping += timed(|| journal.note(&game, tick % CHECK_PERIOD == 0)).0;
    }
    [hashing, keeping].map(|sum| 100.0 * sum / ticking)
}

fn main() {
    let game = battle();
    let scattered = fastrand::Rng::with_seed(1).choose_multiple(game.rows(), 1000);
    let sizes = [game.rows().take(1000).collect(), scattered].map(|rows| order_bytes(&game, rows));
    let [hashing, keeping] = checking(game);
    let cases = [
        Case::small(2, 150, 0.05, 10),
        Case::small(8, 150, 0.05, 10),
        Case::small(2, 30, 0.0, 60),
        Case::small(4, 400, 0.15, 10),
        Case::battle(2),
        Case::battle(8),
    ];
    let rows: Vec<String> = cases.into_par_iter().map(ordinary_play).collect();
    table(
        "Ordinary play",
        "units | players | ping | loss | minutes | delay in ticks | ticks that stall | a guest | the host",
        rows,
    );

    let files = files("");
    let faults: Vec<_> = (0..GAMES).into_par_iter().filter_map(|seed| play_any(&files, seed).err()).collect();
    for fault in faults.iter() {
        eprintln!("{fault}");
    }
    let rows = [
        format!("of {GAMES} games in bad weather, those with a desync, a hang or a lost player | **{}**", faults.len()),
        format!(
            "an order to 1,000 units that stand together, and to any 1,000 of 8,000 | {} and **{}** bytes",
            sizes[0], sizes[1]
        ),
        format!(
            "hashing the battle, and keeping copies for a report, to its ticks | **{hashing:.1}%** and {keeping:.1}%"
        ),
    ];
    table("Soundness and costs", "what | measured", rows);
}
