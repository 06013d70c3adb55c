mod simulated;

use simulated::{Machine, Network, Weather, files, participant, play_any, small_game};
use tabor_engine::lockstep::{SECOND, ToHost, Transmission};
use tabor_engine::state::Task;
use tabor_engine::{Command, Order, PlayerId, Text};
use tabor_session::{Notice, Participant};

const FAIR: Weather = Weather { loss: 0.0, duplicates: 0.0, ping: SECOND / 25, jitter: 0, drift: 0 };

/// A hundred ticks into a game of a thousand.
fn under_way(players: usize, weather: Weather) -> Network {
    let mut network = Network::full(small_game(&files(""), players, 1), weather, 1000);
    assert!(network.run_until(60, |it| it.machines.iter().all(|machine| machine.tick() >= 100)));
    network
}

/// Why the last to come is turned away.
fn refusal(network: &mut Network) -> String {
    assert!(network.run_until(20, |it| it.machines.last().unwrap().end.is_some()));
    let machine = network.machines.last_mut().unwrap();
    machine.is_off = true;
    machine.end.clone().unwrap().unwrap_err().to_string()
}

fn has_heard(machine: &Machine, words: &str) -> bool {
    machine.notices.iter().any(|notice| matches!(notice, Notice::Message(Text { plain: text, .. }) | Notice::Note(text) if text.contains(words)))
}

#[test]
fn games_end_alike_whatever_is_lost_doubled_or_late() {
    let files = files("");
    for seed in 0..8 {
        play_any(&files, seed).unwrap();
    }
}

#[test]
fn a_lossy_line_that_is_dead_for_twelve_seconds_loses_no_player() {
    let mut network = under_way(4, Weather { loss: 0.1, ..FAIR });
    network.weather.loss = 1.0;
    network.run_until(12, |_| false);
    network.weather.loss = 0.0;
    network.finish(90).unwrap();
}

#[test]
fn the_delay_follows_the_ping_and_a_little_loss_seldom_stalls() {
    let mut network = under_way(2, Weather { loss: 0.05, ping: SECOND * 150 / 1000, ..FAIR });
    network.finish(60).unwrap();
    let standing = network.machines[1].node().guest.status();
    let traffic = network.machines[0].node().traffic();
    assert!((140..175).contains(&standing.pings[1]) && standing.delay == 6, "{standing:?}");
    assert!(standing.stalled_ticks < 10, "{standing:?}");
    assert!(traffic.sent + traffic.received < 40 * 4000 + 20_000, "{traffic:?}");
    assert_eq!(under_way(2, FAIR).machines[1].node().guest.status().delay, 3);
}

#[test]
fn a_clock_that_is_far_off_neither_falls_behind_nor_stalls() {
    let mut network = under_way(8, Weather { drift: 100 * SECOND, ..FAIR });
    assert!(network.run_until(60, |it| it.machines[0].tick() == 990));
    for machine in &network.machines {
        let tick = machine.tick();
        let standing = machine.node().guest.status();
        assert!(tick >= 980 && standing.stalled_ticks < 3, "{tick} {standing:?}");
    }
}

#[test]
fn a_stall_names_who_is_waited_for_and_passes() {
    let mut network = under_way(3, FAIR);
    network.machines[2].is_frozen = true;
    network.run_until(8, |_| false);
    let slow = network.machines[2].session.as_ref().unwrap().player.0;
    assert_eq!(network.machines[1].node().guest.status().awaited, [format!("p3 (player {slow})")]);
    assert!(network.machines[1].tick() < 160);
    network.machines[2].is_frozen = false;
    network.finish(60).unwrap();
}

#[test]
fn a_peer_that_vanishes_is_dropped_and_comes_back_to_its_seat_while_an_observer_watches() {
    let mut network = under_way(3, Weather { loss: 0.1, ..FAIR });
    let files = files("");
    network.machines[2].is_off = true;
    assert!(network.run_until(30, |it| it.machines[..2].iter().all(|it| has_heard(it, "goes on without p3"))));
    network.join(participant(&files, "a stranger"));
    assert!(refusal(&mut network).contains("no free seat has your name"));
    network.join(participant(&files, "p3"));
    network.join(Participant { observes: true, ..participant(&files, "eyes") });
    network.finish(90).unwrap();
    let player = |place: usize| network.machines[place].session.as_ref().unwrap().player;
    assert_eq!((player(4), player(5)), (player(2), PlayerId::NOBODY));
    assert!(has_heard(&network.machines[1], "is back in the game"));
}

#[test]
fn a_wrong_password_another_version_and_another_mod_are_each_named() {
    let own = files("");
    let other = files("// edited");
    let with =
        |password: &str, participant: Participant| Participant { password: Some(password.into()), ..participant };
    let mut network = Network::hosting(small_game(&own, 2, 1), with("sésame", participant(&own, "host")), FAIR, 50);
    let mut older = with("sésame", participant(&own, "a"));
    older.version.engine = "0.0.1".into();
    for (participant, words) in [
        (participant(&own, "a"), "asks for a password"),
        (with("sesame", participant(&own, "a")), "asks for a password"),
        (older, "and you have 0.0.1"),
        (with("sésame", participant(&other, "a")), "your mod `small` differs from the host's: dice.js is not the same"),
    ] {
        network.join(participant);
        let cause = refusal(&mut network);
        assert!(cause.contains(words), "{cause}");
    }
    network.join(with("sésame", participant(&own, "a")));
    network.finish(30).unwrap();
}

#[test]
fn malformed_oversized_and_flooding_input_drops_that_peer_alone() {
    let mut network = under_way(6, FAIR);
    network.machines[1].node().guest.outbox.push(Transmission::Reliable(vec![255; 9]));
    network.machines[2].node().guest.outbox.push(Transmission::Reliable(vec![0; 100_000]));
    for _ in 0..1000 {
        network.machines[3].node().guest.send(&ToHost::Ready(true));
    }
    network.machines[4].node().guest.send(&ToHost::Peace(9));
    assert!(network.run_until(5, |it| it.machines[1..5].iter().all(|machine| machine.end.is_some())));
    for (machine, words) in network.machines[1..5].iter_mut().zip(["malformed", "too long", "too many", "out of place"])
    {
        assert!(machine.end.clone().unwrap().unwrap_err().to_string().contains(words), "{:?}", machine.end);
        machine.is_off = true;
    }
    network.finish(60).unwrap();
}

#[test]
fn a_peer_orders_only_its_own_units_whoever_it_claims_to_be() {
    let mut network = under_way(2, FAIR);
    let session = network.machines[1].session.as_mut().unwrap();
    let shared = session.running.shared_game();
    let game = shared.lock().unwrap();
    session.give(
        &game,
        Order { player: PlayerId(1), to: game.rows().map(|row| game.entity_id(row)).collect(), command: Command::Hold },
    );
    drop(game);
    let holders = |network: &Network| {
        let game = network.machines[0].session.as_ref().unwrap().running.game();
        game.rows().filter(|&row| game.task(row) == Task::HOLD).map(|row| game.owner(row).0).collect::<Vec<_>>()
    };
    assert!(network.run_until(2, |it| !holders(it).is_empty()));
    assert!(holders(&network).iter().all(|&owner| owner == 2));
}
