//! Maps that go to Tiled and back.

use tabor_formats::map::{Cell, Map, Object, Property, SavePosition};

use crate::sandbox::{Sandbox, corpus, files_under};
use crate::tiled::import;

/// The sample Tiled map, in the folder `tiled`.
pub fn with_lakeside() -> Sandbox {
    let sandbox = Sandbox::new();
    for name in ["lakeside.tmx", "meadow.png", "trees.png"] {
        let path = format!("{}/samples/tiled/{name}", env!("CARGO_MANIFEST_DIR"));
        sandbox.write(&format!("tiled/{name}"), std::fs::read(path).unwrap());
    }
    sandbox
}

#[test]
fn what_tabor_does_not_understand_comes_back_and_an_edit_changes_few_lines() {
    let sandbox = with_lakeside();
    let foreign = " <!-- Mind the lake. -->\n <weather rain=\"2\"/>\n</map>";
    let source = sandbox.text("tiled/lakeside.tmx").replace("</map>", foreign);
    sandbox.write("tiled/lakeside.tmx", &source);
    let mut map = import(&sandbox, "tiled/lakeside.tmx");
    sandbox.ok(&["map", "export", "out.map.ron", "-o", "tiled/same.tmx"]);
    assert_eq!(sandbox.text("tiled/same.tmx"), source);

    let new_lines = |old: &str, new: &str| new.lines().filter(|line| old.lines().all(|old| old != *line)).count();
    map.tiles.as_mut().unwrap().layers[2].tiles.set(Cell::new(20, 30), 37 | 1 << 31);
    assert_eq!(new_lines(&sandbox.text("out.map.ron"), &map.to_ron()), 1);
    sandbox.write("out.map.ron", map.to_ron());
    sandbox.ok(&["map", "export", "out.map.ron", "-o", "tiled/edited.tmx"]);
    assert_eq!(new_lines(&source, &sandbox.text("tiled/edited.tmx")), 1);
}

#[test]
fn an_export_to_another_folder_shows_the_same_picture_and_has_the_new_things() {
    let sandbox = with_lakeside();
    let mut map = import(&sandbox, "tiled/lakeside.tmx");
    map.save_positions.push(SavePosition::new(Cell::new(41, 71)));
    sandbox.write("out.map.ron", map.to_ron());
    sandbox.ok(&["map", "export", "out.map.ron", "-o", "far/away/é.tmx"]);
    let picture = |name: &str| {
        sandbox.ok(&["map", "render", name, "-o", "m.png", "--scale", "2"]);
        sandbox.open("m.png")
    };
    assert!(
        picture("far/away/é.tmx") == picture("tiled/lakeside.tmx")
            && picture("out.map.ron") == picture("far/away/é.tmx")
    );
    let back = import(&sandbox, "far/away/é.tmx");
    assert_eq!((back.save_positions, back.starts), (map.save_positions, map.starts));
}

#[test]
fn an_export_that_would_lose_anything_says_what_and_needs_a_yes() {
    let sandbox = with_lakeside();
    let before = sandbox.read("tiled/lakeside.tmx");
    sandbox.ok(&["map", "generate", "--size", "64x64", "-o", "plain.map.ron"]);
    let export = ["map", "export", "plain.map.ron", "-o", "tiled/lakeside.tmx"];
    sandbox.refuses(&export, &["the layer \"Trees\"", "the tileset \"meadow\"", "--yes"]);
    assert!(sandbox.read("tiled/lakeside.tmx") == before);
    sandbox.ok(&[&export[..], &["--yes"]].concat());
    assert_eq!(sandbox.ok(&export).stderr, "", "Tabor's own export has nothing to lose");
}

#[test]
fn what_tiled_would_change_or_take_for_something_else_comes_back_as_it_was() {
    let sandbox = Sandbox::new();
    let [grass, ..] = tabor_zonegen::usual_terrains();
    let mut map = Map::new(9, 9, grass).unwrap();
    map.properties.insert("gold".into(), Property::Integer(1 << 40));
    map.properties.insert("cells_per_tile".into(), Property::Text("none".into()));
    for (kind, x) in [("wall", 1), ("Start", 3), ("solid", 5), ("save_position", 7)] {
        map.objects.push(Object::new(kind, Cell::new(x, 2)));
    }
    sandbox.write("m.map.ron", map.to_ron());
    sandbox.ok(&["map", "export", "m.map.ron", "-o", "m.tmx"]);
    assert!(!sandbox.text("m.tmx").contains(&format!("value=\"{}\"", 1u64 << 40)), "Tiled's numbers have 32 bits");
    assert_eq!(import(&sandbox, "m.tmx").to_ron(), map.to_ron());
}

#[test]
fn an_export_in_the_first_release_s_layout_is_a_map_of_terrains_again() {
    let sandbox = Sandbox::new();
    let tile = |id: u32, terrain: &str| {
        format!(r#"<tile id="{id}"><properties><property name="tabor_terrain" value="{terrain}"/></properties></tile>"#)
    };
    let tiles =
        tile(0, "(symbol:'.',name:&quot;moss&quot;)") + &tile(1, "(symbol:'~',name:&quot;bog&quot;,ground:Water)");
    let [grass, ..] = tabor_zonegen::usual_terrains();
    let extras = Map::new(2, 1, grass).unwrap().extras().replace('"', "&quot;");
    let source = format!(
        r#"<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
        <properties><property name="tabor_extras" value="{extras}"/></properties>
        <tileset firstgid="1" name="terrains" tilewidth="16" tileheight="16" tilecount="2">{tiles}</tileset>
        <layer id="1" name="terrain" width="2" height="1"><data encoding="csv">1,2</data></layer>
        <objectgroup id="2" name="things"><object id="1" type="hut" x="0" y="0" width="16" height="16"/></objectgroup></map>"#
    );
    sandbox.write("old.tmx", source);
    let map = import(&sandbox, "old.tmx");
    assert_eq!(map.terrains()[map.terrain_at(Cell::new(1, 0)).unwrap().index()].name, "bog");
    assert_eq!((map.tiles, map.objects), (None, vec![Object::new("hut", Cell::new(0, 0))]));
}

#[test]
fn every_corpus_map_comes_back_with_its_picture_and_its_things() {
    let Some(folder) = corpus().map(|corpus| corpus.join("tiled")) else { return };
    let sandbox = Sandbox::new();
    let picture = |name: &str| {
        let is_drawn = sandbox.run(&["map", "render", name, "-o", "m.png", "--scale", "4"]).code == Some(0);
        is_drawn.then(|| sandbox.read("m.png"))
    };
    let mut compared = 0;
    for (number, name) in files_under(&folder).into_iter().filter(|name| name.ends_with(".tmx")).enumerate() {
        let (path, exported) = (folder.join(&name).display().to_string(), format!("{number}.tmx"));
        let Some(original) = picture(&path) else { continue };
        let map = import(&sandbox, &path);
        sandbox.ok(&["map", "export", "out.map.ron", "-o", &exported]);
        assert!(picture(&exported) == Some(original), "{name}");
        let back = import(&sandbox, &exported);
        let places = |map: &Map| map.objects.iter().map(|it| (it.kind.clone(), it.area())).collect::<Vec<_>>();
        assert!(back.grid() == map.grid() && places(&back) == places(&map) && back.starts == map.starts, "{name}");
        compared += 1;
    }
    assert!(compared > 20);
}
