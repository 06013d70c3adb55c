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

const GAMES: u64 = 1000;
const MILLISECOND: i64 = SECOND / 1000;

/// The worst guest's stalls, and the traffic of a pair once the game is under way.
fn ordinary_play((players, ping, loss, minutes): (usize, i64, f64, u32)) -> String {
    let weather =
        Weather { loss, duplicates: 0.0, ping: ping * MILLISECOND, jitter: 10 * MILLISECOND, drift: 2 * SECOND };
    let ticks = minutes * 60 * TICKS_PER_SECOND as u32;
    let mut network = Network::full(small_game(&files(""), players, 1), weather, ticks);
    let bytes = |network: &Network| {
        let traffic = network.machines[0].node().traffic();
        (network.now, traffic.sent + (traffic.received as f64 / (1.0 - loss)) as u64)
    };
    assert!(network.run_until(300, |it| it.machines.iter().all(|machine| machine.tick() > 0)));
    let before = bytes(&network);
    network.finish(i64::from(minutes) * 200).expect("it ends alike");
    let after = bytes(&network);
    let rate = (after.1 - before.1) as f64 / ((after.0 - before.0) / MILLISECOND) as f64 / (players - 1) as f64;
    let standings: Vec<_> = network.machines.iter().map(|machine| machine.node().guest.status()).collect();
    let stalled = standings.iter().map(|it| it.stalled_ticks).max().unwrap_or(0);
    let share = 100.0 * f64::from(stalled) / f64::from(ticks);
    let delay = standings[0].delay;
    format!("{players} | {ping} ms | {:.0}% | {minutes} | {delay} | **{share:.2}%** | **{rate:.2} KB/s**", loss * 100.0)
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
    let mut sums = [0.0; 3];
    for tick in 1..=game.scenario().run_for {
        sums[0] += timed(|| game.tick(&[])).0;
        sums[1] += timed(|| (tick % CHECK_PERIOD == 0).then(|| game.state.hash())).0;
        sums[2] += timed(|| journal.note(&game, tick % CHECK_PERIOD == 0)).0;
    }
    [sums[1], sums[2]].map(|sum| 100.0 * sum / sums[0])
}

fn main() {
    let game = battle();
    let scattered = fastrand::Rng::with_seed(1).choose_multiple(game.rows(), 1000);
    let sizes = [game.rows().take(1000).collect(), scattered].map(|rows| order_bytes(&game, rows));
    let [hashing, keeping] = checking(game);
    let cases = [(2, 150, 0.05, 10), (8, 150, 0.05, 10), (2, 30, 0.0, 60), (4, 400, 0.15, 10)];
    let rows: Vec<String> = cases.into_par_iter().map(ordinary_play).collect();
    table(
        "Ordinary play",
        "players | ping | loss | minutes | delay in ticks | ticks that stall | traffic of a pair",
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
