//! Opening a pack, and the facts about its frames.

use std::collections::BTreeMap;
use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;
use std::sync::{Mutex, OnceLock};

use tabor_formats::pack::{Frame, Marker, Pack};

use crate::animation::DescribedAnimation;
use crate::arguments::{array, new_object, required, string};
use crate::status::{Failure, TABOR_BAD_ARGUMENT, TABOR_NOT_FOUND, c_string, status};

/// In place of a frame's number: there is none.
pub const TABOR_NO_FRAME: u32 = 0xFFFF_FFFF;

/// An open sprite pack (a `.tsp` file).
pub struct TaborPack {
    pub(crate) pack: Pack<&'static [u8]>,
    // Frames and animations are copied into C's forms when they are first asked for.
    frames: Box<[OnceLock<Box<DescribedFrame>>]>,
    pub(crate) animations: Mutex<BTreeMap<String, DescribedAnimation>>,
}

impl TaborPack {
    pub(crate) fn frame(&self, index: usize) -> Result<Frame<'_>, Failure> {
        self.pack.frame(index).ok_or_else(|| {
            Failure::new(TABOR_BAD_ARGUMENT, format!("there is no frame {index}; the pack has {}", self.pack.len()))
        })
    }
}

/// A named point or box on a frame's canvas, such as a muzzle or a hit box. A point has no width and no height.
#[repr(C)]
pub struct TaborMarker {
    pub name: *const c_char,
    /// The point, or the box's top left corner.
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
}

/// Owns what a [`TaborFrame`] points to.
struct DescribedFrame {
    name: CString,
    markers: Vec<TaborMarker>,
    _marker_names: Vec<CString>,
}

impl DescribedFrame {
    fn new(frame: Frame) -> Self {
        let names: Vec<CString> = frame.markers().iter().map(|marker| c_string(&marker.name)).collect();
        let describe = |(&Marker { x, y, width, height, .. }, name): (&Marker, &CString)| TaborMarker {
            name: name.as_ptr(),
            x,
            y,
            width,
            height,
        };
        let markers = frame.markers().iter().zip(&names).map(describe).collect();
        Self { name: c_string(frame.name()), markers, _marker_names: names }
    }
}

/// The facts about a frame. To draw it standing at a point, put its pixels at that point plus
/// (x - pivot_x, y - pivot_y).
#[repr(C)]
pub struct TaborFrame {
    /// Its file's path under the source folder, with no extension.
    pub name: *const c_char,
    /// The size of the picture before it was trimmed.
    pub canvas_width: u32,
    pub canvas_height: u32,
    /// The part of the canvas that is not clear. It is empty if the whole frame is clear.
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
    /// The point of the canvas that stands on the ground, or else its centre.
    pub pivot_x: i32,
    pub pivot_y: i32,
    /// Frames with the same id decode to the same pixels, before team colour.
    pub image_id: u32,
    /// The frame that marks this one's team colour, or TABOR_NO_FRAME. It has the same canvas.
    pub team_mask: u32,
    /// The frame to draw beneath this one, or TABOR_NO_FRAME. It has the same canvas.
    pub shadow: u32,
    /// Its named points and boxes, in order of name. They are valid until the pack is closed.
    pub markers: *const TaborMarker,
    pub marker_count: usize,
    /// What to scale the shadow's alpha by, with 255 for 1.
    pub shadow_opacity: u8,
    /// Whether the artist gave the pivot.
    pub has_pivot: bool,
    /// Whether TABOR_TEAM_COLOUR changes the frame.
    pub takes_team_colour: bool,
    /// Whether this is another frame's mask or shadow, and is not drawn by itself.
    pub is_layer: bool,
}

/// Opens a pack and verifies its checksums. The bytes are not copied: keep them unchanged until `tabor_pack_close`.
/// On failure, `*pack` is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabor_pack_open(
    bytes: *const u8,
    length: usize,
    pack: Option<&mut MaybeUninit<*mut TaborPack>>,
) -> i32 {
    status(|| {
        let out = new_object(pack, "pack")?;
        // SAFETY: the caller keeps the bytes for as long as the pack.
        let pack = Pack::open(unsafe { array(bytes, length, "bytes") }?)?;
        pack.verify()?;
        let frames = pack.frames().map(|_| OnceLock::new()).collect();
        *out = Box::into_raw(Box::new(TaborPack { pack, frames, animations: Mutex::default() }));
        Ok(())
    })
}

/// Frees a pack, with its names and animations. `pack` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn tabor_pack_close(pack: Option<Box<TaborPack>>) {
    drop(pack);
}

/// The number of frames, or 0 if `pack` is null. Frames are numbered from 0.
#[unsafe(no_mangle)]
pub extern "C" fn tabor_pack_frame_count(pack: Option<&TaborPack>) -> usize {
    pack.map_or(0, |pack| pack.pack.len())
}

/// The size of a buffer that holds any trimmed frame, or 0 if `pack` is null.
#[unsafe(no_mangle)]
pub extern "C" fn tabor_pack_max_frame_bytes(pack: Option<&TaborPack>) -> usize {
    pack.map_or(0, |pack| pack.pack.max_frame_bytes())
}

/// Finds the number of the frame called `name`, or fails with TABOR_NOT_FOUND.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabor_pack_find(
    pack: Option<&TaborPack>,
    name: *const c_char,
    frame: Option<&mut MaybeUninit<usize>>,
) -> i32 {
    status(|| {
        // SAFETY: the caller passes a C string.
        let name = unsafe { string(name, "name") }?;
        let out = required(frame, "frame")?;
        let found = required(pack, "pack")?.pack.find(&name);
        out.write(
            found.ok_or_else(|| Failure::new(TABOR_NOT_FOUND, format!("the pack has no frame `{name}`")))?.index(),
        );
        Ok(())
    })
}

/// Gives the facts about a frame, and decodes nothing.
#[unsafe(no_mangle)]
pub extern "C" fn tabor_pack_frame(
    pack: Option<&TaborPack>,
    frame: usize,
    facts: Option<&mut MaybeUninit<TaborFrame>>,
) -> i32 {
    status(|| {
        let pack = required(pack, "pack")?;
        let frame = pack.frame(frame)?;
        let number = |layer: Option<Frame>| layer.map_or(TABOR_NO_FRAME, |layer| layer.index() as u32);
        let rect = frame.rect();
        let pivot = frame.pivot_or_centre();
        let described = pack.frames[frame.index()].get_or_init(|| Box::new(DescribedFrame::new(frame)));
        required(facts, "facts")?.write(TaborFrame {
            name: described.name.as_ptr(),
            canvas_width: frame.canvas().width,
            canvas_height: frame.canvas().height,
            x: rect.x,
            y: rect.y,
            width: rect.width,
            height: rect.height,
            pivot_x: pivot.x,
            pivot_y: pivot.y,
            image_id: frame.image_id() as u32,
            team_mask: number(frame.team_mask()),
            shadow: number(frame.shadow()),
            markers: described.markers.as_ptr(),
            marker_count: described.markers.len(),
            shadow_opacity: frame.shadow_opacity(),
            has_pivot: frame.pivot().is_some(),
            takes_team_colour: frame.takes_team_colour(),
            is_layer: frame.is_layer(),
        });
        Ok(())
    })
}
