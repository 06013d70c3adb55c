//! `tabor_formats::pack` as it was released.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use tabor_formats::pack::{Animation, Direction, Event, Frame, Pack, Point, Profile, Rect, Size, Step};

implements!(Animation: Clone + Debug + Eq + PartialEq + Send + Sync);

fn animation_fields(this: Animation) {
    let _: String = this.name;
    let _: bool = this.loops;
    let _: Vec<Direction> = this.directions;
    let _: Vec<Event> = this.events;
}

fn animation_facing(this: &Animation, heading: u16) -> usize {
    Animation::facing(this, heading)
}

fn animation_frame_at(this: &Animation, direction: usize, milliseconds: u64) -> Option<usize> {
    Animation::frame_at(this, direction, milliseconds)
}

fn animation_step_at(this: &Animation, direction: usize, milliseconds: u64) -> Option<usize> {
    Animation::step_at(this, direction, milliseconds)
}

implements!(Direction: Clone + Debug + Eq + PartialEq + Send + Sync);

fn direction_fields(this: Direction) {
    let _: String = this.name;
    let _: Option<u16> = this.heading;
    let _: Vec<Step> = this.steps;
}

fn direction_milliseconds(this: &Direction) -> u64 {
    Direction::milliseconds(this)
}

implements!(Event: Clone + Debug + Eq + PartialEq + Send + Sync);

fn event_fields(this: Event) {
    let _: String = this.name;
    let _: usize = this.step;
}

implements!(Frame<'static>: Clone + Copy + Debug + Send + Sync);

fn frame_index<'a>(this: Frame<'a>) -> usize {
    Frame::index(this)
}

fn frame_name<'a>(this: Frame<'a>) -> &'a str {
    Frame::name(this)
}

fn frame_canvas<'a>(this: Frame<'a>) -> Size {
    Frame::canvas(this)
}

fn frame_rect<'a>(this: Frame<'a>) -> Rect {
    Frame::rect(this)
}

fn frame_image_id<'a>(this: Frame<'a>) -> usize {
    Frame::image_id(this)
}

fn frame_is_mirrored<'a>(this: Frame<'a>) -> bool {
    Frame::is_mirrored(this)
}

fn frame_pivot<'a>(this: Frame<'a>) -> Option<Point> {
    Frame::pivot(this)
}

fn frame_pivot_or_centre<'a>(this: Frame<'a>) -> Point {
    Frame::pivot_or_centre(this)
}

fn frame_is_layer<'a>(this: Frame<'a>) -> bool {
    Frame::is_layer(this)
}

fn frame_team_mask<'a>(this: Frame<'a>) -> Option<Frame<'a>> {
    Frame::team_mask(this)
}

fn frame_shadow<'a>(this: Frame<'a>) -> Option<Frame<'a>> {
    Frame::shadow(this)
}

fn frame_shadow_opacity<'a>(this: Frame<'a>) -> u8 {
    Frame::shadow_opacity(this)
}

fn frame_takes_team_colour<'a>(this: Frame<'a>) -> bool {
    Frame::takes_team_colour(this)
}

fn frame_decode<'a>(this: Frame<'_>, buffer: &'a mut [u8]) -> Result<&'a mut [u8], tabor_formats::Error> {
    Frame::decode(this, buffer)
}

fn frame_decode_team<'a, 'b>(
    this: Frame<'a>,
    team: [u8; 3],
    buffer: &'b mut [u8],
    scratch: &mut [u8],
) -> Result<&'b mut [u8], tabor_formats::Error> {
    Frame::decode_team(this, team, buffer, scratch)
}

fn frame_decode_canvas<'a>(this: Frame<'_>, buffer: &'a mut [u8]) -> Result<&'a mut [u8], tabor_formats::Error> {
    Frame::decode_canvas(this, buffer)
}

implements!(Pack: Debug + Send + Sync);

fn pack_open<B: AsRef<[u8]>>(bytes: B) -> Result<Pack<B>, tabor_formats::Error> {
    Pack::open(bytes)
}

fn pack_as_bytes<B: AsRef<[u8]>>(this: &Pack<B>) -> &[u8] {
    Pack::as_bytes(this)
}

fn pack_profile<B: AsRef<[u8]>>(this: &Pack<B>) -> Profile {
    Pack::profile(this)
}

fn pack_keeps_hidden<B: AsRef<[u8]>>(this: &Pack<B>) -> bool {
    Pack::keeps_hidden(this)
}

fn pack_len<B: AsRef<[u8]>>(this: &Pack<B>) -> usize {
    Pack::len(this)
}

fn pack_is_empty<B: AsRef<[u8]>>(this: &Pack<B>) -> bool {
    Pack::is_empty(this)
}

fn pack_frame<B: AsRef<[u8]>>(this: &Pack<B>, index: usize) -> Option<Frame<'_>> {
    Pack::frame(this, index)
}

fn pack_find<'s, B: AsRef<[u8]>>(this: &'s Pack<B>, name: &str) -> Option<Frame<'s>> {
    Pack::find(this, name)
}

fn pack_frames<B: AsRef<[u8]>>(this: &Pack<B>) -> impl ExactSizeIterator<Item = Frame<'_>> + DoubleEndedIterator {
    Pack::frames(this)
}

fn pack_animations<B: AsRef<[u8]>>(this: &Pack<B>) -> &[Animation] {
    Pack::animations(this)
}

fn pack_animation<'s, B: AsRef<[u8]>>(this: &'s Pack<B>, name: &str) -> Option<&'s Animation> {
    Pack::animation(this, name)
}

fn pack_max_frame_bytes<B: AsRef<[u8]>>(this: &Pack<B>) -> usize {
    Pack::max_frame_bytes(this)
}

fn pack_memory_bytes<B: AsRef<[u8]>>(this: &Pack<B>) -> usize {
    Pack::memory_bytes(this)
}

fn pack_verify<B: AsRef<[u8]>>(this: &Pack<B>) -> Result<(), tabor_formats::Error> {
    Pack::verify(this)
}

implements!(Point: Clone + Copy + Debug + Default + Eq + Hash + PartialEq + Send + Sync);

fn point_fields(this: Point) {
    let Point { x: _, y: _ } = this;
    let _: i32 = this.x;
    let _: i32 = this.y;
}

implements!(Profile: Clone + Copy + Debug + Default + Display + Eq + Hash + PartialEq + Send + Sync);

fn profile_variants(this: Profile) {
    match this {
        Profile::Fast => {}
        Profile::Small => {}
        _ => {}
    }
}

implements!(Rect: Clone + Copy + Debug + Default + Eq + Hash + PartialEq + Send + Sync);

fn rect_fields(this: Rect) {
    let Rect { x: _, y: _, width: _, height: _ } = this;
    let _: u32 = this.x;
    let _: u32 = this.y;
    let _: u32 = this.width;
    let _: u32 = this.height;
}

fn rect_size(this: Rect) -> Size {
    Rect::size(this)
}

fn rect_index_of(this: Rect, x: u32, y: u32) -> Option<usize> {
    Rect::index_of(this, x, y)
}

implements!(Size: Clone + Copy + Debug + Default + Eq + Hash + PartialEq + Send + Sync);

fn size_fields(this: Size) {
    let Size { width: _, height: _ } = this;
    let _: u32 = this.width;
    let _: u32 = this.height;
}

fn size_pixels(this: Size) -> usize {
    Size::pixels(this)
}

fn size_rgba_bytes(this: Size) -> usize {
    Size::rgba_bytes(this)
}

implements!(Step: Clone + Copy + Debug + Eq + PartialEq + Send + Sync);

fn step_fields(this: Step) {
    let _: usize = this.frame;
    let _: u32 = this.milliseconds;
}
