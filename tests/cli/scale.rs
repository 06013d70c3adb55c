//! `--scale`.

use image::{Rgba, RgbaImage};
use tabor_formats::pack::{Marker, Point, Size};

use crate::sandbox::{BLUE, CLEAR, RED, Sandbox, pack_and_unpack, strip};

#[test]
fn pixel_art_is_doubled_exactly_with_its_pivot_and_markers() {
    let sandbox = Sandbox::new();
    sandbox.save("art/a.png", &strip(&[CLEAR, RED, BLUE]));
    sandbox.write("art/a.sprite.ron", r#"(pivot: (2, 1), boxes: {"hit": (1, 0, 2, 1)})"#);
    let pack = pack_and_unpack(&sandbox, &["--scale", "2"]);
    assert_eq!(sandbox.open("back/a.png"), RgbaImage::from_fn(6, 2, |x, _| Rgba([CLEAR, RED, BLUE][x as usize / 2])));
    let frame = pack.frame(0).unwrap();
    assert_eq!(frame.pivot(), Some(Point { x: 4, y: 2 }));
    assert_eq!(frame.markers(), [Marker::new("hit", (2, 0), (4, 2))]);
}

#[test]
fn smoothing_leaves_no_dark_fringe_and_what_stands_still_does_not_jitter() {
    let sandbox = Sandbox::new();
    // A white post stands still, while a speck far from it changes how each frame is trimmed.
    for step in 0..4 {
        let is_drawn = |x, y| (25..32).contains(&x) && (21..36).contains(&y) || (x, y) == (step, step);
        let frame = RgbaImage::from_fn(40, 40, |x, y| Rgba(if is_drawn(x, y) { [255; 4] } else { CLEAR }));
        sandbox.save(&format!("art/post_{step}.png"), &frame);
    }
    for (scale, side) in [("0.5", 20), ("0.75", 30), ("2", 80)] {
        let pack = pack_and_unpack(&sandbox, &["--scale", scale, "--filter", "smooth"]);
        assert_eq!(pack.frame(0).unwrap().canvas(), Size { width: side, height: side });
        let post = |step: u32| {
            let frame = sandbox.open(&format!("back/post_{step}.png"));
            assert!(frame.pixels().all(|pixel| pixel[3] == 0 || pixel.0[..3] == [255; 3]), "a fringe at {scale}");
            image::imageops::crop_imm(&frame, side * 2 / 5, side * 2 / 5, side, side).to_image()
        };
        assert!(post(0).pixels().any(|pixel| (1..255).contains(&pixel[3])), "it is not smooth at {scale}");
        assert!((1..4).all(|step| post(step) == post(0)), "it jitters at {scale}");
    }
}

#[test]
fn a_scale_out_of_range_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.save("a.png", &strip(&[RED]));
    for scale in ["0", "nan"] {
        assert_eq!(sandbox.run(&["pack", "a.png", "-o", "a.tsp", "--scale", scale]).code, Some(2));
    }
    sandbox.refuses(&["pack", "a.png", "-o", "a.tsp", "--scale", "1000"], &["scale", "64"]);
}
