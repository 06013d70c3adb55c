//! Output by miniaudio. It loads its back end at run time, so building needs no system package.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use crate::sound::Mixer;

pub type Device = maudio::device::Device<f32>;

pub fn open(mixer: Arc<Mutex<Mixer>>) -> Option<Device> {
    let mut context = ContextBuilder::new();
    // Without a sound card, ALSA prints dozens of errors. A sound server may still be there.
    if cfg!(target_os = "linux") && !Path::new("/dev/snd").exists() {
        context.preferred_backends([Backend::PulseAudio]);
    }
    let context = context.build().ok()?;
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(2)
        .sample_rate(SampleRate::Sr48000)
        .with_callback(move |_, out| mixer.lock().unwrap_or_else(PoisonError::into_inner).render(out.as_chunks_mut().0))
        .ok()?;
    device.device_start().ok()?;
    Some(device)
}
