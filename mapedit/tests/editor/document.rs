//! The document and the tools, with no window.

use fastrand::Rng;
use tabor_formats::map::{Area, Cell, Ground, Map};
use tabor_mapedit::{Document, Relief, Selection, Symmetry, Tool, ToolState};
use tabor_zonegen::{Mover, Navigator, Spacing, Spots, usual_terrains};

const WATER: usize = 5;

fn blank(width: u32, height: u32) -> (Document, ToolState) {
    let [grass, others @ ..] = usual_terrains();
    let mut map = Map::new(width, height, grass).unwrap();
    for terrain in others {
        map.add_terrain(terrain);
    }
    let mut tool_state = ToolState::default();
    tool_state.terrain = map.terrain_id(WATER).unwrap();
    tool_state.object_kind = "hut".into();
    tool_state.object_blocks = Some((3, 2));
    (Document::new(map).unwrap(), tool_state)
}

pub fn drag(document: &mut Document, tool_state: &mut ToolState, tool: Tool, cells: &[(u32, u32)]) {
    tool_state.tool = tool;
    tool_state.press(document, cells[0].into());
    for &cell in &cells[1..] {
        document.settle(cell.0 % 2 == 0);
        tool_state.move_to(document, cell.into());
    }
    tool_state.release(document);
    document.settle(false);
}

pub fn water(map: &Map) -> Vec<Cell> {
    map.area().cells().filter(|&cell| map.bare_cover(cell).ground == Ground::Water).collect()
}

#[test]
fn a_stroke_leaves_no_gaps_and_is_one_step() {
    let (mut document, mut tool_state) = blank(40, 30);
    drag(&mut document, &mut tool_state, Tool::Brush, &[(2, 5), (20, 5), (20, 9)]);
    assert_eq!(water(document.map()).len(), 23);
    document.undo();
    assert_eq!((water(document.map()).len(), [document.can_undo(), document.can_redo()]), (0, [false, true]));
}

#[test]
fn a_dragged_rectangle_is_only_where_it_ends() {
    let (mut document, mut tool_state) = blank(40, 30);
    drag(&mut document, &mut tool_state, Tool::Rectangle, &[(2, 2), (30, 20), (4, 3)]);
    assert!(water(document.map()).into_iter().eq(Cell::new(2, 2).rectangle_to(Cell::new(4, 3))));
}

#[test]
fn a_wall_splits_the_map_holds_a_fill_in_and_a_gate_opens_it() {
    let (mut document, mut tool_state) = blank(40, 40);
    let is_joined =
        |document: &Document| document.live_zones.land_zones().is_reachable(Cell::new(30, 2), Cell::new(2, 30));
    drag(&mut document, &mut tool_state, Tool::Wall, &[(0, 0), (39, 39)]);
    assert!(!is_joined(&document));
    drag(&mut document, &mut tool_state, Tool::Fill, &[(30, 2)]);
    assert_eq!(water(document.map()).len(), 40 * 39 / 2);
    document.undo();
    tool_state.gate_is_open = true;
    drag(&mut document, &mut tool_state, Tool::Gate, &[(10, 10), (12, 12)]);
    assert!(is_joined(&document));
}

#[test]
fn symmetry_gives_each_image_of_a_start_its_own_player() {
    let (mut document, mut tool_state) = blank(40, 30);
    tool_state.symmetry = Symmetry::FourWays;
    drag(&mut document, &mut tool_state, Tool::Start, &[(3, 4)]);
    let starts: Vec<_> = document.map().starts.iter().map(|start| (start.player, start.at.x, start.at.y)).collect();
    assert_eq!(starts, [(1, 3, 4), (2, 36, 25), (3, 36, 4), (4, 3, 25)]);
}

#[test]
fn an_area_moves_and_pastes_with_what_stands_on_it() {
    let (mut document, mut tool_state) = blank(60, 40);
    drag(&mut document, &mut tool_state, Tool::Brush, &[(3, 3)]);
    drag(&mut document, &mut tool_state, Tool::Object, &[(6, 6)]);
    drag(&mut document, &mut tool_state, Tool::Select, &[(1, 1), (9, 9)]);
    drag(&mut document, &mut tool_state, Tool::Select, &[(2, 2), (30, 30), (22, 12)]);
    assert_eq!(tool_state.selection, Selection::Area(Area::between(Cell::new(21, 11), Cell::new(29, 19))));
    tool_state.pasting = tool_state.copy(document.map());
    tool_state.move_to(&mut document, Cell::new(5, 25));
    drag(&mut document, &mut tool_state, Tool::Select, &[(41, 1)]);
    assert_eq!(water(document.map()), [Cell::new(43, 3), Cell::new(23, 13)]);
    assert!(document.map().objects.iter().map(|object| object.at).eq([Cell::new(25, 15), Cell::new(45, 5)]));
}

#[test]
fn any_run_of_edits_can_be_undone_and_redone_and_the_survey_equals_a_fresh_one() {
    use Tool::*;
    for seed in 0..6 {
        let mut rng = Rng::with_seed(seed);
        let (mut document, mut tool_state) = blank(90, 70);
        let size = document.live_zones.land_zones().zone_size();
        let mut states = vec![document.map().clone()];
        for _ in 0..40 {
            let tool = rng.choice([Select, Brush, Line, Rectangle, Height, Wall, Gate, Object, Start, Erase, Mark]);
            tool_state.radius = rng.u32(..5);
            tool_state.terrain = document.map().terrain_id(rng.usize(..8)).unwrap();
            tool_state.symmetry = rng.choice(Symmetry::ALL).unwrap().0;
            let cells = [(); 3].map(|()| (rng.u32(..90), rng.u32(..70)));
            let version = document.version();
            drag(&mut document, &mut tool_state, tool.unwrap(), &cells);
            if document.version() != version {
                states.push(document.map().clone());
            }
        }
        let mut fresh = Navigator::new(document.map().grid(), Spacing::Size(size), &[]).unwrap();
        let zones = fresh.add(Mover::WALKER).unwrap();
        assert_eq!(document.live_zones.land_zones(), zones);
        assert!(document.live_zones.spots == Spots::new(document.map(), zones), "seed {seed}");
        assert_eq!(&Map::parse("", document.map().to_ron().as_bytes()).unwrap(), document.map());
        for state in states.iter().rev() {
            assert!(document.map() == state);
            document.undo();
        }
        for state in &states {
            assert!(document.map() == state);
            document.redo();
        }
    }
}

#[test]
fn a_plateau_is_sealed_by_its_cliffs_until_a_ramp_leads_up() {
    let (mut document, mut tool_state) = blank(100, 100);
    let untouched = document.map().clone();
    let can_climb =
        |document: &Document| document.live_zones.land_zones().is_reachable(Cell::new(5, 5), Cell::new(50, 50));
    tool_state.radius = 12;
    tool_state.plateau_rise = 72;
    tool_state.relief = Relief::Plateau;
    drag(&mut document, &mut tool_state, Tool::Height, &[(45, 45), (50, 50), (60, 57)]);
    assert_eq!(document.map().heights().at(Cell::new(50, 50)) / 256, 72);
    assert!(!can_climb(&document));

    tool_state.radius = 4;
    tool_state.relief = Relief::Ramp;
    drag(&mut document, &mut tool_state, Tool::Height, &[(22, 46), (30, 46), (40, 46)]);
    assert!(can_climb(&document));
    document.undo();
    document.undo();
    assert!(*document.map() == untouched);
}

#[test]
fn the_zones_follow_a_bridge_and_a_road_as_they_are_dragged() {
    let (mut document, mut tool_state) = blank(60, 60);
    let time = |document: &Document| {
        let zones = document.live_zones.land_zones();
        zones.path(Cell::new(0, 30), Cell::new(59, 30)).map(|path| zones.travel_time(&path).0 / 12)
    };
    drag(&mut document, &mut tool_state, Tool::Rectangle, &[(25, 0), (34, 59)]);
    assert_eq!(time(&document), None);
    drag(&mut document, &mut tool_state, Tool::Bridge, &[(23, 30), (30, 40), (36, 30)]);
    assert_eq!(time(&document), Some(59));

    let mut map = document.map().clone();
    let mut road = map.terrains()[0].clone();
    road.speed = tabor_formats::map::Speed::new(200).unwrap();
    tool_state.terrain = map.adopt_terrain(&road).unwrap();
    document.replace_map(map);
    drag(&mut document, &mut tool_state, Tool::Line, &[(0, 30), (20, 30)]);
    assert_eq!(time(&document), Some(48));
}
