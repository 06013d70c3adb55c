//! Output on Windows, by cpal. The bindings of miniaudio do not compile with every toolchain there.

use std::sync::{Arc, Mutex, PoisonError};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, OutputCallbackInfo, StreamConfig};

use crate::sound::mixer::{Mixer, RATE};

pub type Device = cpal::Stream;

pub fn open(mixer: Arc<Mutex<Mixer>>) -> Option<Device> {
    let config = StreamConfig { channels: 2, sample_rate: RATE, buffer_size: BufferSize::Default };
    let render = move |out: &mut [f32], _: &OutputCallbackInfo| {
        mixer.lock().unwrap_or_else(PoisonError::into_inner).render(out.as_chunks_mut().0);
    };
    // If the output is unplugged, the game goes on in silence.
    let on_error = |_| {};
    let stream =
        cpal::default_host().default_output_device()?.build_output_stream(config, render, on_error, None).ok()?;
    stream.play().ok()?;
    Some(stream)
}
