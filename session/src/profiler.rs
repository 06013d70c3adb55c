//! Where the time of each tick goes: by system, and by script.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde_json::json;
use tabor_engine::script::{Debugger, ProfilerHook, Tools};

/// A trace holds the last so many ticks: five minutes.
const MAX_TICKS: usize = 7500;

struct TimedSpan {
    name: Arc<str>,
    start: Duration,
    length: Duration,
}

struct Timings {
    began: Instant,
    last: Duration,
    ticks: VecDeque<Vec<TimedSpan>>,
    /// Over all ticks.
    totals: BTreeMap<Arc<str>, Duration>,
    count: usize,
}

#[derive(Clone)]
pub struct Profiler(Arc<Mutex<Timings>>);

impl Default for Profiler {
    fn default() -> Self {
        Self(Arc::new(Mutex::new(Timings {
            began: Instant::now(),
            last: Duration::default(),
            ticks: VecDeque::new(),
            totals: BTreeMap::new(),
            count: 0,
        })))
    }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

impl Profiler {
    fn record(&self) -> MutexGuard<'_, Timings> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn begin_tick(&self) {
        let mut record = self.record();
        let gone = (record.ticks.len() + 1).saturating_sub(MAX_TICKS);
        record.ticks.drain(..gone);
        record.ticks.push_back(Vec::new());
        record.last = record.began.elapsed();
        record.count += 1;
    }

    /// Tools that time a game with this profiler.
    pub fn tools(&self, debugger: Option<Arc<Debugger>>) -> Tools {
        Tools { debugger, watch: Some(self.hook()) }
    }

    fn hook(&self) -> ProfilerHook {
        let profile = self.clone();
        Arc::new(move |name| {
            let record = &mut *profile.record();
            let (now, Some(spans)) = (record.began.elapsed(), record.ticks.back_mut()) else { return };
            let name = record.totals.get_key_value(name).map_or_else(|| name.into(), |(name, _)| name.clone());
            let start = record.last;
            let length = now - std::mem::replace(&mut record.last, now);
            *record.totals.entry(name.clone()).or_default() += length;
            // Many calls of one handler make one span.
            match spans.last_mut().filter(|last| last.name == name) {
                Some(last) => last.length += length,
                None => spans.push(TimedSpan { name, start, length }),
            }
        })
    }

    /// The mean milliseconds of each part in a tick, over all ticks.
    pub fn means(&self) -> BTreeMap<String, f64> {
        let record = self.record();
        record
            .totals
            .iter()
            .map(|(name, total)| (name.to_string(), milliseconds(*total) / record.count as f64))
            .collect()
    }

    /// The same over the last so many ticks, the dearest first.
    pub fn recent(&self, ticks: usize) -> Vec<(String, f64)> {
        let record = self.record();
        let mut means = BTreeMap::<String, f64>::new();
        for span in record.ticks.iter().rev().take(ticks).flatten() {
            *means.entry(span.name.to_string()).or_default() +=
                milliseconds(span.length) / ticks.min(record.ticks.len()) as f64;
        }
        let mut means: Vec<_> = means.into_iter().collect();
        means.sort_by(|a, b| b.1.total_cmp(&a.1));
        means
    }

    /// In Chrome's trace format.
    pub fn trace(&self) -> String {
        let event = |name: &str, start: Duration, length: Duration| json!({ "name": name, "ph": "X", "pid": 1, "tid": 1, "ts": milliseconds(start) * 1e3, "dur": milliseconds(length) * 1e3 });
        let record = self.record();
        let events = record.ticks.iter().flat_map(|spans| {
            let whole = spans
                .first()
                .zip(spans.last())
                .map(|(first, last)| event("tick", first.start, last.start + last.length - first.start));
            whole.into_iter().chain(spans.iter().map(|span| event(&span.name, span.start, span.length)))
        });
        json!({ "traceEvents": events.collect::<Vec<_>>(), "displayTimeUnit": "ms" }).to_string()
    }
}
