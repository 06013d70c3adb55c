//! Decodes a mod's Ogg Vorbis and WAV files.

use std::io::Cursor;

use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::media::MediaFile;

const MAX_BYTES: usize = 128 << 20;
const MAX_SECONDS: usize = 20 * 60;
const RATES: std::ops::RangeInclusive<u32> = 1000..=96_000;

#[derive(Debug, Default)]
pub struct Samples {
    /// Frames in a second.
    pub rate: u32,
    /// Left and right.
    pub frames: Vec<[i16; 2]>,
}

fn damaged(cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(format!("the sound cannot be read: {cause}")).with_help("save it again, as Ogg Vorbis or as WAV")
}

fn decode_bytes(bytes: &[u8]) -> Result<Samples, Diagnostic> {
    if bytes.len() > MAX_BYTES {
        return Err(Diagnostic::new(format!("the sound is larger than the limit of {} MiB", MAX_BYTES >> 20)));
    }
    let of_error = |error: Error| match error {
        Error::IoError(_) => damaged("the file ends early"),
        other => damaged(other),
    };
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let probed =
        symphonia::default::get_probe().probe(&Default::default(), stream, Default::default(), Default::default());
    let mut format = probed.map_err(of_error)?;
    let track = format.default_track(TrackType::Audio).ok_or_else(|| damaged("it holds no sound"))?;
    let track_id = track.id;
    let codec =
        track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or_else(|| damaged("it holds no sound"))?;
    let mut decoder =
        symphonia::default::get_codecs().make_audio_decoder(codec, &Default::default()).map_err(of_error)?;
    let mut samples = Samples { rate: codec.sample_rate.unwrap_or(0), frames: Vec::new() };
    if !RATES.contains(&samples.rate) {
        let (least, most) = RATES.into_inner();
        return Err(Diagnostic::new(format!(
            "the sound has {} samples a second, and the limits are {least} and {most}",
            samples.rate
        )));
    }
    let mut interleaved = Vec::new();
    while let Some(packet) = format.next_packet().map_err(of_error)? {
        if packet.track_id != track_id {
            continue;
        }
        let decoded = decoder.decode(&packet).map_err(of_error)?;
        let channels = decoded.spec().channels().count();
        if !(1..=2).contains(&channels) {
            return Err(
                Diagnostic::new(format!("the sound has {channels} channels")).with_help("save it as mono or stereo")
            );
        }
        interleaved.resize(decoded.samples_interleaved(), 0i16);
        decoded.copy_to_slice_interleaved(&mut interleaved);
        samples.frames.extend(interleaved.chunks_exact(channels).map(|frame| [frame[0], frame[channels - 1]]));
        if samples.frames.len() > MAX_SECONDS * samples.rate as usize {
            return Err(Diagnostic::new(format!("the sound is longer than the limit of {} minutes", MAX_SECONDS / 60)));
        }
    }
    if samples.frames.is_empty() { Err(damaged("it is empty")) } else { Ok(samples) }
}

/// An error names the file.
pub fn decode(file: &MediaFile) -> Result<Samples, Diagnostic> {
    decode_bytes(&file.bytes).map_err(|cause| Diagnostic::at(&file.origin, cause))
}
