//! Named points and boxes on frames.

use tabor_formats::pack::Marker;

use crate::atlas::{description, square};
use crate::sandbox::{Sandbox, pack_and_unpack};

#[test]
fn the_nearest_place_wins_and_markers_are_mirrored_with_their_frame() {
    let sandbox = Sandbox::new();
    for (name, seed) in ["fire_e_1", "fire_e_2", "rest"].into_iter().zip(1..) {
        sandbox.save(&format!("art/{name}.png"), &square(10, seed));
    }
    sandbox.write(
        "art/art.sprite.ron",
        r#"(mirror: {"w": "e"}, points: {"muzzle": (1, 1)}, boxes: {"hit": (1, 2, 3, 4)},
            animations: {"fire": (points: {"muzzle": (7, 2)})}, frames: {"fire_e_2": (points: {"muzzle": (12, -3)})})"#,
    );
    let pack = pack_and_unpack(&sandbox, &[]);
    let muzzle = |name| pack.find(name).unwrap().marker("muzzle").map(|marker| (marker.x, marker.y));
    let places = ["rest", "fire_e_1", "fire_e_2", "fire_w_1", "fire_w_2"].map(muzzle);
    assert_eq!(places, [(1, 1), (7, 2), (12, -3), (3, 2), (-2, -3)].map(Some));
    assert_eq!(pack.find("fire_w_1").unwrap().marker("hit"), Some(&Marker::new("hit", (6, 2), (3, 4))));
}

#[test]
fn a_nine_slice_reaches_the_atlas_in_each_engines_form() {
    let sandbox = Sandbox::new();
    sandbox.save("art/button.png", &square(10, 0));
    sandbox.write("art/art.sprite.ron", r#"(boxes: {"nine_slice": (1, 2, 3, 4)})"#);
    sandbox.ok(&["atlas", "art", "-o", "a.png", "--format", "libgdx"]);
    let borders = &description(&sandbox, "a.json")["frames"]["button.png"]["borders"];
    assert_eq!(*borders, serde_json::json!({ "left": 1, "top": 2, "right": 6, "bottom": 4 }));
    assert!(sandbox.text("a.atlas").replace(' ', "").contains("split:1,6,2,4"));
}

#[test]
fn a_frame_that_does_not_exist_is_named() {
    let sandbox = Sandbox::new();
    sandbox.save("art/gun.png", &square(4, 0));
    sandbox.write("art/art.sprite.ron", r#"(frames: {"gnu": (points: {"muzzle": (1, 1)})})"#);
    sandbox.refuses(&["pack", "art", "-o", "a.tsp", "--deny-warnings"], &["gnu", "did you mean `gun`"]);
}
