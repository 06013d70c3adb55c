//! Packs, and what they are made from: recipes, atlases, and Aseprite files of under 256 pixels a side.

use std::path::Path;
use std::sync::LazyLock;

use tabor_formats::pack::{Pack, Profile};

use crate::pieces::{seeds_of, to_container};
use crate::{fixture, with_files};

/// Larger frames are sound, and only slow.
const MAX_FRAME_BYTES: usize = 1 << 20;
const RECIPE: &str = r#"Sprite(version: 1, sheet: (size: (2, 4), margin: 0, spacing: 0, rows: ["n", "e"]), mirror: {"w": "e"},
    pivot: (1, -3), color_key: "ff00ff", team_colors: ["000007-200007~1"], shadow_opacity: 40, headings: {}, layers: (hide: []),
    points: {"gun": (1, 2)}, boxes: {"hit": (0, 0, 2, 2)}, frames: {"ball/0001": (pivot: (0, 0))}, accept: ["gap"],
    animations: {"walk": (frames: [0, 1], times: [10, 20], loops: false, pivot: (9, 18), events: [("step", 1)]),
        "hop": (directions: [(name: "up", heading: 0, frames: ["ball/0000", "ball/0002"], times: [5, 6])])})"#;
const LIBGDX: &str = "ball.png\nsize:8,8\nroll\nindex:1\nbounds:0,0,4,2\noffsets:1,1,6,6\nrotate:90\nsplit:1,1,1,1\n";
const STARLING: &str = r#"<TextureAtlas imagePath="ball.png"><SubTexture name="a" x="0" y="1" width="4" height="2"
    frameX="-1" frameY="0" frameWidth="6" frameHeight="6" rotated="true" pivotX="1" pivotY="2"/></TextureAtlas>"#;
const SHEET: &str = r#"{"frames": [
    {"filename": "a 0", "frame": {"x": 0, "y": 0, "w": 4, "h": 8}, "rotated": false, "trimmed": true, "duration": 50,
     "spriteSourceSize": {"x": 1, "y": 0, "w": 4, "h": 8}, "sourceSize": {"w": 6, "h": 8}, "pivot": {"x": 0.5, "y": 1}},
    {"filename": "a 1", "frame": {"x": 4, "y": 0, "w": 4, "h": 4}, "rotated": true}],
    "meta": {"image": "ball.png", "frameTags": [{"name": "roll", "from": 0, "to": 1, "direction": "pingpong"}]}}"#;

pub fn pack(input: &[u8]) -> bool {
    let file = to_container(input);
    let opened = [Pack::open(&file[..]), Pack::open_portable(&file[..]), Pack::open_with_vectors_128(&file[..])];
    for pack in opened.iter().flatten().filter(|pack| pack.max_frame_bytes() < MAX_FRAME_BYTES) {
        let mut buffer = vec![0; MAX_FRAME_BYTES];
        for frame in pack.frames().take(40) {
            _ = frame.decode(&mut buffer);
            _ = frame.decode_canvas(&mut buffer);
            _ = frame.trace();
            frame.shadow();
            frame.team_mask();
            frame.markers();
            frame.pivot_or_centre();
            pack.find(frame.name());
        }
        for animation in pack.animations().iter() {
            _ = animation.frame_at(animation.facing(100), 12_345);
        }
        _ = tabor_inspector::PackReport::new(pack);
    }
    opened[0].is_ok()
}

pub fn packs() -> Vec<Vec<u8>> {
    ["pack-v1-fast.tsp", "pack-v1-small.tsp", "pack-v1-markers-repeats.tsp"]
        .into_iter()
        .flat_map(|name| seeds_of(fixture(name)))
        .collect()
}

pub static IMAGE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 8, 8);
    encoder.set_color(png::ColorType::Rgba);
    let pixels: Vec<u8> = (0..=255).collect();
    encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels)).expect("it fits in memory");
    file
});

/// Packs `source` in a folder that holds a small picture, and `input` under `name`.
fn packs_well(name: &str, input: &[u8], source: &str) -> bool {
    let mut options = tabor_packer::Options::default();
    options.profile = Profile::Fast;
    let pack = |folder: &Path| tabor_packer::pack(&[folder.join(source)], &options, &());
    let packed = with_files(&[("ball.png", &IMAGE), (name, input)], pack);
    packed.map(|packed| Pack::open(packed.bytes).and_then(|pack| pack.verify()).expect("what is packed opens")).is_ok()
}

pub fn source(input: &[u8]) -> bool {
    let is_aseprite = matches!(input, [_, _, _, _, 0xe0, 0xa5, _, _, _, 0, _, 0, ..]);
    packs_well(if is_aseprite { "other.aseprite" } else { "all.sprite.ron" }, input, "")
}

pub fn sources() -> Vec<Vec<u8>> {
    vec![RECIPE.into(), include_bytes!("ball.aseprite").into()]
}

pub fn atlas(input: &[u8]) -> bool {
    let name = match input {
        [b'{', ..] => "ball.json",
        [b'<', ..] => "ball.xml",
        _ => "ball.atlas",
    };
    packs_well(name, input, name)
}

pub fn atlases() -> Vec<Vec<u8>> {
    vec![SHEET.into(), LIBGDX.into(), STARLING.into()]
}
