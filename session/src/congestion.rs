//! Congestion control for a game: CUBIC, with a floor under its window.
//!
//! On a line that loses many packets, CUBIC shrinks its window to two of them. Once those are lost, nothing goes out but
//! probes at ever longer intervals, and the other end takes the silence for a player who has left.

use std::any::Any;
use std::sync::Arc;
use std::time::Instant;

use quinn_proto::RttEstimator;
use quinn_proto::congestion::{Controller, ControllerFactory, CubicConfig};

/// In bytes. It is the window that QUIC starts with, and holds several seconds of beats. Only a file fills more.
const MIN_WINDOW: u64 = 12_000;

pub struct CubicWithFloorConfig;

impl ControllerFactory for CubicWithFloorConfig {
    fn build(self: Arc<Self>, now: Instant, current_mtu: u16) -> Box<dyn Controller> {
        Box::new(CubicWithFloor(Arc::new(CubicConfig::default()).build(now, current_mtu)))
    }
}

struct CubicWithFloor(Box<dyn Controller>);

impl Controller for CubicWithFloor {
    fn window(&self) -> u64 {
        self.0.window().max(MIN_WINDOW)
    }

    fn on_ack(&mut self, now: Instant, sent: Instant, bytes: u64, app_limited: bool, rtt: &RttEstimator) {
        self.0.on_ack(now, sent, bytes, app_limited, rtt);
    }

    fn on_congestion_event(&mut self, now: Instant, sent: Instant, is_persistent: bool, lost_bytes: u64) {
        self.0.on_congestion_event(now, sent, is_persistent, lost_bytes);
    }

    fn on_mtu_update(&mut self, new_mtu: u16) {
        self.0.on_mtu_update(new_mtu);
    }

    fn initial_window(&self) -> u64 {
        self.0.initial_window()
    }

    fn clone_box(&self) -> Box<dyn Controller> {
        Box::new(Self(self.0.clone_box()))
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }
}
