//! Opening a pack, and decoding its images.

use super::animation::Animation;
use super::frame::Frame;
use super::index::{FrameEntry, ImageEntry};
use super::layout::Profile;
use crate::cpu::Instructions;
use crate::error::Error;
use crate::pack::parts::Parts;

/// An open sprite pack. It holds the file's bytes in any form `B`, and never changes, so any number
/// of threads may decode from it at once.
pub struct Pack<B = Vec<u8>> {
    bytes: B,
    parts: Parts,
}

/// The memory that the index of a pack takes once it is open, at most.
pub fn index_memory_bytes<'a>(
    images: usize,
    names: &[String],
    animations: impl Iterator<Item = &'a Animation>,
) -> usize {
    let per_frame = size_of::<FrameEntry>() + 2 * size_of::<u32>();
    let animations: usize = animations.map(Animation::memory_bytes).sum();
    animations + images * size_of::<ImageEntry>() + names.iter().map(|name| name.len() + per_frame).sum::<usize>()
}

impl<B: AsRef<[u8]>> Pack<B> {
    /// Reads the index and unpacks the shared dictionary. All other frames stay compressed, and
    /// their checksum is left to [`Self::verify`].
    pub fn open(bytes: B) -> Result<Self, Error> {
        Parts::read(bytes.as_ref(), Instructions::detect()).map(|parts| Self { bytes, parts })
    }

    /// Like [`Self::open`], but never uses vector instructions.
    #[doc(hidden)]
    #[cfg(feature = "testing")]
    pub fn open_portable(bytes: B) -> Result<Self, Error> {
        Parts::read(bytes.as_ref(), Instructions::Portable).map(|parts| Self { bytes, parts })
    }

    /// Like [`Self::open`], but uses the kernels for NEON and WebAssembly SIMD on any processor.
    #[doc(hidden)]
    #[cfg(feature = "testing")]
    pub fn open_with_vectors_128(bytes: B) -> Result<Self, Error> {
        Parts::read(bytes.as_ref(), Instructions::Vectors128).map(|parts| Self { bytes, parts })
    }

    /// Opens a pack whose bytes hold only the tables. It takes no time to make, and cannot be saved.
    #[doc(hidden)]
    pub fn open_draft(bytes: B, images: Vec<std::sync::Arc<Vec<[u8; 4]>>>) -> Result<Self, Error> {
        Parts::read_with(bytes.as_ref(), Instructions::Portable, Some(images)).map(|parts| Self { bytes, parts })
    }

    #[doc(hidden)]
    pub fn parts(&self) -> &Parts {
        &self.parts
    }

    /// The file's bytes.
    pub fn as_bytes(&self) -> &[u8] {
        self.bytes.as_ref()
    }

    /// How the frames are compressed.
    pub fn profile(&self) -> Profile {
        self.parts.info.profile
    }

    /// Whether colour under alpha 0 was kept. If not, every clear pixel is four zeros.
    pub fn keeps_hidden(&self) -> bool {
        self.parts.info.keeps_hidden
    }

    /// The number of frames.
    pub fn len(&self) -> usize {
        self.parts.frames.len()
    }

    /// Whether the pack has no frames.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The frame at `index`, counted from 0.
    pub fn frame(&self, index: usize) -> Option<Frame<'_>> {
        (index < self.len()).then(|| Frame::new(self.as_bytes(), &self.parts, index))
    }

    /// The frame called `name`: its file's path under the source folder, with `/` between the
    /// parts and no extension.
    pub fn find(&self, name: &str) -> Option<Frame<'_>> {
        self.frame(self.parts.names.find(name)?)
    }

    /// All frames in order.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = Frame<'_>> + DoubleEndedIterator {
        (0..self.len()).map(|index| Frame::new(self.as_bytes(), &self.parts, index))
    }

    /// All animations, in order of name.
    pub fn animations(&self) -> &[Animation] {
        &self.parts.animations
    }

    #[doc(hidden)]
    pub fn aliases(&self) -> &[Animation] {
        &self.parts.aliases
    }

    /// The animation called `name`: its frames' name without their direction and number.
    ///
    /// Some names that [`Self::animations`] does not list are found too, like `walk_left` for that direction of `walk`.
    pub fn animation(&self, name: &str) -> Option<&Animation> {
        [&self.parts.animations, &self.parts.aliases].into_iter().find_map(|list| {
            let place = list.binary_search_by_key(&name, |animation| &animation.name).ok()?;
            Some(&list[place])
        })
    }

    /// The size of a buffer that [`Frame::decode`] can decode any frame into.
    pub fn max_frame_bytes(&self) -> usize {
        self.parts.images.iter().map(|image| image.size.rgba_bytes()).max().unwrap_or(0)
    }

    /// The memory that the open pack takes beyond the file's own bytes.
    pub fn memory_bytes(&self) -> usize {
        self.parts.memory_bytes()
    }

    /// Checks every byte of the file against its checksums.
    pub fn verify(&self) -> Result<(), Error> {
        self.parts.container.verify(self.as_bytes())
    }
}

impl<B: AsRef<[u8]>> std::fmt::Debug for Pack<B> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Pack").field("profile", &self.profile()).field("frames", &self.len()).finish_non_exhaustive()
    }
}
