use tabor_formats::pack::Size;

use super::*;
use crate::Options;

/// Each animation as `name: direction=frames ...`, and then the warnings. Names are parted by spaces, and `+` stands
/// for a space in one. A name may end in `:SIDE`, for the size of its canvas.
fn understood_by(rules: NameRules, names: &str) -> Vec<String> {
    let picture = |name: &str| {
        let (name, side) = name.split_once(':').unwrap_or((name, "4"));
        let canvas = Size { width: side.parse().unwrap(), height: side.parse().unwrap() };
        Picture::new(name.replace('+', " "), canvas, &vec![255; canvas.rgba_bytes()], &Options::default()).unwrap()
    };
    let pictures: Vec<Picture> = names.split(' ').map(picture).collect();
    let cues: Vec<Cue> = pictures.iter().zip(0..).map(|(picture, frame)| Cue::new(picture, frame)).collect();
    let (animations, warnings) = animate(&cues, &pictures, &BTreeSet::new(), rules);
    let direction = |d: &Direction| {
        format!(" {}={}", d.name, d.steps.iter().map(|step| step.frame.to_string()).collect::<String>())
    };
    let animation = |FoundAnimation { animation, .. }: &FoundAnimation| {
        format!("{}:{}", animation.name, animation.directions.iter().map(direction).collect::<String>())
    };
    animations.iter().map(animation).chain(warnings.iter().map(Problem::to_string)).collect()
}

fn understood(names: &str) -> Vec<String> {
    understood_by(NameRules::Full, names)
}

const NOTHING: [&str; 0] = [];

#[test]
fn the_usual_layouts_are_understood_by_both_sets_of_rules() {
    for rules in [NameRules::Basic, NameRules::Full] {
        let understood = |names| understood_by(rules, names);
        assert_eq!(understood("walk/135/0003 walk/135/0004 walk/45/0003 walk/45/0004"), ["walk: 45=23 135=01"]);
        assert_eq!(understood("walk/0/1 walk/0/2 walk/1/1 walk/1/2"), ["walk: 0=01 1=23"]);
        assert_eq!(understood("go_0_1 go_1_1 go_2_1 go_3_1"), ["go: 0=0 1=1 2=2 3=3"]);
        assert_eq!(understood("walk_s_10 walk_s_9 walk_NE_09 walk_NE_10"), ["walk: NE=23 s=10"]);
        assert_eq!(understood("man-hit-se-1 man-hit-se-2 man-hit-n-1 man-hit-n-2 man"), ["man-hit: n=23 se=01"]);
        assert_eq!(understood("horse-ne-run1 horse-ne-run2 horse-se-run1 horse-se-run2"), ["horse-run: ne=01 se=23"]);
        assert_eq!(understood("idle_north idle_west 1 2"), [": =23", "idle: north=0 west=1"]);
        assert_eq!(understood("house_1_ne house_1_se"), ["house_1: ne=0 se=1"]);
        assert_eq!(understood("tile16 tile32 tile64 tank tank_s logo_99999999999"), NOTHING);
        assert_eq!(understood("tank/0 tank/1 tank_s/0 tank_s/1"), ["tank: =01", "tank_s: =23"]);
    }
}

#[test]
fn a_number_may_be_in_brackets_in_front_in_the_middle_or_before_a_scale() {
    assert_eq!(understood("run+(10) run+(9) run"), ["run: =10"]);
    assert_eq!(understood("a/0002_jump a/0001_jump"), ["a/jump: =10"]);
    assert_eq!(understood("k_01_body k_02_body k_01_head k_02_head"), ["k_body: =01", "k_head: =23"]);
    assert_eq!(understood("walk_03@2x walk_04@2x"), ["walk: =01"]);
    assert_eq!(understood("walk_3 walk_4 walk_3@2x walk_4@2x"), ["walk: =01", "walk@2x: =23"]);
    assert_eq!(understood("go_e+(1) go_e+(2) go_w+(1) go_w+(2)"), ["go: e=01 w=23"]);
    assert_eq!(understood("go_1_e go_2_e go_1_w go_2_w"), ["go: e=01 w=23"]);
}

#[test]
fn directions_are_words_of_the_screen_sixteen_points_or_angles() {
    assert_eq!(understood("go_left_1 go_up_1 go_down_right_1"), ["go: up=1 down_right=2 left=0"]);
    assert_eq!(understood("GoFront1 GoFront2 GoBack1 GoBack2"), ["Go: Back=23 Front=01"]);
    assert_eq!(understood("go_nne_1 go_n_1 go_north_west_1"), ["go: n=1 nne=0 north_west=2"]);
    assert_eq!(understood("go/22.5/1 go/0/1 go/45.0/1"), ["go: 0=1 22.5=0 45.0=2"]);
    assert_eq!(understood("tower_90 tower_0 tower_180 tower_270"), ["tower: 0=1 90=0 180=2 270=3"]);
    assert_eq!(understood("gun_0 gun_22.5 gun_45"), ["gun: 0=0 22.5=1 45=2"]);
    assert_eq!(understood("turn_left/0/1 turn_left/90/1 turn_right/0/1 turn_right/90/1").len(), 2);
    assert_eq!(
        ["nne", "NNW", "front", "up-left", "side"].map(heading_of),
        [Some(22), Some(338), Some(180), Some(315), None]
    );
}

#[test]
fn sizes_variants_and_texture_maps_are_neither_frames_nor_directions() {
    assert_eq!(understood("icon_16 icon_32 icon_64 logo_20:10 logo_30:15 tree_v1 tree_v2"), NOTHING);
    assert_eq!(understood("lvl1_archer lvl2_archer 1h_sword 2h_sword stand_up sit_down"), NOTHING);
    assert_eq!(understood("pop_30_1:3 pop_30_2:3 pop_60_1:6 pop_60_2:6"), ["pop_30: =01", "pop_60: =23"]);
    assert_eq!(understood("hit-1-1 hit-1-2 hit-2-1 hit-2-2"), ["hit-1: =01", "hit-2: =23"]);
    assert_eq!(understood("go_1 go_1_n go_1_e go_2 go_2_n go_2_e wall wall_n wall_s"), ["go: =03"]);
    assert_eq!(understood("gate gate_n gate_e gate_w"), ["gate: n=1 e=2 w=3"]);
}

#[test]
fn a_gap_and_a_short_direction_get_a_warning_but_an_even_step_does_not() {
    let warnings = &understood("go/e/1 go/e/2 go/e/3 go/e/4 go/w/1 go/w/2 go/w/4")[1..];
    let expected = [
        "animation \"go\": its numbers jump from 2 to 4 in direction w; is a frame missing?",
        "animation \"go\": it has 4 frames in direction e but 3 in direction w",
    ];
    assert_eq!(warnings, expected);
    assert_eq!(understood("go/0 go/5 go/10"), ["go: =012"]);
}
