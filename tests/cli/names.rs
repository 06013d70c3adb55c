//! Animations that are found by their names, together with recipes and with the names that earlier packs had.

use tabor_formats::pack::Pack;

use crate::sandbox::{RED, Sandbox, outline, pack_and_unpack, strip};

fn with_frames(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for name in names {
        sandbox.save(&format!("art/{name}.png"), &strip(&[RED]));
    }
    sandbox
}

fn times(pack: &Pack, name: &str) -> Option<Vec<u32>> {
    Some(pack.animation(name)?.directions[0].steps.iter().map(|step| step.milliseconds).collect())
}

const WALK: [&str; 4] = ["walk_left_1", "walk_left_2", "walk_up_1", "walk_up_2"];

#[test]
fn a_regrouped_animations_old_name_is_found_but_not_listed_and_a_false_one_is_gone() {
    let sandbox = with_frames(&[&WALK[..], &["icon_16", "icon_32"]].concat());
    sandbox.write("art/art.sprite.ron", r#"(animations: {"walk": (milliseconds: 40)})"#);
    let pack = pack_and_unpack(&sandbox, &[]);
    assert_eq!(outline(&pack), ["walk: up=walk_up_1@40,walk_up_2@40 left=walk_left_1@40,walk_left_2@40"]);
    assert_eq!((times(&pack, "walk_left"), times(&pack, "icon")), (Some(vec![40, 40]), None));
    assert_eq!(pack.animations()[0].directions[1].heading, Some(270));
}

#[test]
fn a_recipe_that_uses_the_old_names_means_what_it_did() {
    let sandbox = with_frames(&WALK);
    sandbox.write("art/art.sprite.ron", r#"(animations: {"walk_left": (times: [10, 20])})"#);
    let pack = pack_and_unpack(&sandbox, &[]);
    assert_eq!(outline(&pack), ["walk_left: =walk_left_1@10,walk_left_2@20", "walk_up: =walk_up_1@100,walk_up_2@100"]);
}

#[test]
fn headings_make_any_word_a_direction_and_warn_if_they_match_nothing() {
    let sandbox = with_frames(&["go_Side_1", "go_away_1", "go_22.5_1"]);
    sandbox.write("art/art.sprite.ron", r#"(headings: {"side": 90, "away": 0, "22.5": 22.5, "sdie": 5})"#);
    let run = sandbox.ok(&["pack", "art", "-o", "out.tsp"]);
    assert!(
        run.stderr.contains("art.sprite.ron:1: headings: no animation has the direction \"sdie\";"),
        "{}",
        run.stderr
    );
    let pack = Pack::open(sandbox.read("out.tsp")).unwrap();
    let headings = pack.animation("go").unwrap().directions.iter().map(|it| (&it.name[..], it.heading));
    assert!(headings.eq([("Side", Some(90)), ("away", Some(0)), ("22.5", Some(22))]));
}

#[test]
fn a_recipe_inside_its_sprites_folder_may_leave_the_name_out() {
    let sandbox = with_frames(&["knight/knight_idle_1", "knight/knight_idle_2"]);
    sandbox.write("art/knight/knight.sprite.ron", r#"(animations: {"stand": (from: "idle")})"#);
    assert_eq!(sandbox.json(&["pack", "art/knight", "-o", "out.tsp"])["animations"][0]["name"], "stand");
}
