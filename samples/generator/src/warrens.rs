//! The tight maps of `raid`: lanes cut through solid ground, with back ways and yards off them to hide in.

use glam::{Vec2, vec2};
use tabor_formats::map::{Ground, Object, Property, Start, Terrain, Texture};
use tabor_maps::pixels::chance;

use crate::plan::{MapPlan, off_line, place};

const SIDE: u32 = 176;
/// Between yards.
const APART: f32 = 9.5;

type WarrenLine = Vec<(u32, u32)>;

pub struct Warren {
    pub name: &'static str,
    title: &'static str,
    seed: u32,
    /// The symbols of what is solid, of the lanes, and of the back ways.
    looks: [char; 3],
    /// The attackers' and the defenders'.
    starts: [(u32, u32); 2],
    sites: [(u32, u32); 2],
    /// Half a lane's width, and a site's. Wide lanes favour the attackers.
    room: [f32; 2],
    lanes: &'static [&'static [(u32, u32)]],
}

pub const ALL: [Warren; 3] = [
    Warren {
        name: "arsenal",
        title: "The Arsenal",
        // With most seeds its square yards line up, and leave few nooks out of a long line of sight.
        seed: 5,
        looks: ['#', '+', ':'],
        starts: [(88, 160), (88, 22)],
        sites: [(38, 52), (140, 58)],
        room: [3.4, 9.0],
        lanes: &[
            &[(88, 160), (88, 146), (54, 146), (54, 126), (30, 126), (30, 98), (42, 98), (42, 74), (32, 74), (32, 52)],
            &[(88, 146), (122, 146), (122, 128), (148, 128), (148, 102), (134, 102), (134, 80), (146, 80), (146, 58)],
            &[(88, 146), (88, 122), (76, 122), (76, 98), (92, 98), (92, 72), (82, 72), (82, 46), (88, 46), (88, 22)],
            &[(76, 98), (62, 98), (62, 70), (56, 70), (56, 56), (38, 56)],
            &[(92, 98), (106, 98), (106, 78), (118, 78), (118, 62), (140, 62)],
            &[(38, 52), (38, 32), (62, 32), (62, 22), (116, 22), (116, 36), (140, 36), (140, 58)],
        ],
    },
    Warren {
        name: "quarry",
        title: "The Quarry",
        seed: 2,
        looks: ['^', '=', ':'],
        starts: [(20, 152), (148, 30)],
        sites: [(70, 34), (142, 106)],
        room: [2.9, 10.0],
        lanes: &[
            &[(20, 152), (30, 126), (16, 102), (32, 80), (26, 58), (48, 50), (56, 36), (70, 34)],
            &[(20, 152), (48, 146), (72, 160), (94, 144), (116, 152), (124, 128), (140, 122), (142, 106)],
            &[(30, 126), (52, 122), (60, 100), (84, 102), (92, 80), (114, 70), (122, 48), (148, 30)],
            &[(92, 80), (74, 68), (80, 50), (70, 34)],
            &[(84, 102), (104, 112), (120, 98), (142, 106)],
            &[(70, 34), (90, 20), (112, 30), (130, 20), (148, 30), (158, 54), (144, 72), (154, 90), (142, 106)],
        ],
    },
    Warren {
        name: "thicket",
        title: "The Thicket",
        seed: 3,
        looks: ['T', ',', '.'],
        starts: [(16, 88), (156, 88)],
        sites: [(124, 38), (120, 138)],
        room: [3.0, 9.6],
        lanes: &[
            &[(16, 88), (30, 66), (34, 44), (58, 42), (72, 24), (94, 34), (108, 26), (124, 38)],
            &[(16, 88), (32, 108), (32, 132), (56, 136), (68, 154), (90, 142), (104, 150), (120, 138)],
            &[(16, 88), (42, 92), (60, 78), (80, 94), (100, 84), (120, 94), (138, 82), (156, 88)],
            &[(100, 84), (96, 64), (114, 56), (124, 38)],
            &[(80, 94), (92, 112), (110, 118), (120, 138)],
            &[(124, 38), (146, 44), (146, 66), (156, 88), (146, 108), (144, 132), (120, 138)],
        ],
    },
];

impl Warren {
    fn is_built(&self) -> bool {
        self.looks[0] == '#'
    }

    fn off_lanes(&self, at: Vec2) -> f32 {
        let squares = self.sites.iter().chain(&self.starts).map(|&middle| at.distance(place(middle.into())) - 8.0);
        self.lanes.iter().map(|lane| off_line(lane, at)).chain(squares).fold(f32::MAX, f32::min)
    }

    /// With a bend, so that nobody sees along it.
    fn back_way(&self, from: (u32, u32), to: (u32, u32)) -> WarrenLine {
        let a = place(from.into());
        let b = place(to.into());
        let side = chance(from.0, to.1, self.seed) - 0.5;
        let bend = if self.is_built() && self.off_lanes(vec2(a.x, b.y)) > self.off_lanes(vec2(b.x, a.y)) {
            vec2(a.x, b.y)
        } else if self.is_built() {
            vec2(b.x, a.y)
        } else {
            a.midpoint(b) + (b - a).normalize_or_zero().perp() * 3.0 * side.signum()
        };
        vec![from, bend.as_uvec2().into(), to]
    }

    /// Each ends in a yard. Most start from a lane, and the rest from a yard that is nearer to one.
    fn back_ways(&self) -> Vec<WarrenLine> {
        let depth = |yard: &(u32, u32)| self.off_lanes(place((*yard).into())) - self.room[0];
        let mut plots: Vec<(u32, u32)> = (6..SIDE - 6).flat_map(|y| (6..SIDE - 6).map(move |x| (x, y))).collect();
        plots.retain(|plot| (5.5..24.0).contains(&depth(plot)));
        plots.sort_by_cached_key(|plot| (depth(plot) + 4.0 * chance(plot.0, plot.1, self.seed)) as u32);
        let mut yards: Vec<(u32, u32)> = Vec::new();
        for plot in plots {
            let is_apart = yards.iter().all(|&yard| place(yard.into()).distance(place(plot.into())) >= APART);
            if is_apart {
                yards.push(plot);
            }
        }
        yards.sort_by(|a, b| depth(a).total_cmp(&depth(b)));
        let lane_cells = self
            .lanes
            .iter()
            .flat_map(|lane| lane.array_windows())
            .flat_map(|&[a, b]| tabor_formats::map::Cell::from(a).line_to(b.into()));
        let lane_cells: Vec<(u32, u32)> = lane_cells.map(Into::into).collect();
        let mut ways = Vec::new();
        for (count, &yard) in yards.iter().enumerate() {
            let off = |other: &&(u32, u32)| (16.0 * place(yard.into()).distance(place((**other).into()))) as u32;
            let bends = |other: &&(u32, u32)| other.0.abs_diff(yard.0).min(other.1.abs_diff(yard.1)) >= 4;
            let neighbour = yards[..count].iter().filter(bends).min_by_key(off).filter(|other| off(other) < 16 * 14);
            let is_inner = depth(&yard) > 11.0 || chance(yard.0, yard.1, self.seed) < 0.4;
            let from = neighbour.filter(|_| is_inner).or(lane_cells.iter().filter(bends).min_by_key(off));
            ways.extend(from.map(|&from| self.back_way(from, yard)));
        }
        ways
    }

    pub fn lay_out(&self) -> MapPlan {
        let mut plan = MapPlan::new(self.title, (SIDE, SIDE), self.seed + 10);
        let [solid, lane, yard] = self.looks;
        let mut masonry = Terrain::new('#', "masonry", Ground::Blocked, [128, 104, 88]);
        masonry.texture = Some(Texture::Masonry);
        plan.is_fair = false;
        if self.is_built() {
            plan.map.add_terrain(masonry);
        }
        let noise = plan.noise(1, 7.0);
        let ways = self.back_ways();
        let fray = |at: Vec2| if self.is_built() { 0.0 } else { noise(at) };
        let off = |at: Vec2, middle: (u32, u32)| {
            let way = at - place(middle.into());
            if self.is_built() { way.abs().max_element() + 0.5 } else { way.length() + fray(at) }
        };
        plan.paint(solid, |_, _| true);
        plan.paint(yard, |at, _| ways.iter().any(|way| off_line(way, at) < 1.5 || off(at, way[2]) < 2.7));
        plan.paint(lane, |at, _| self.lanes.iter().any(|line| off_line(line, at) < self.room[0] + fray(at)));
        plan.paint(lane, |at, _| {
            self.sites.iter().any(|&it| off(at, it) < self.room[1]) || self.starts.iter().any(|&it| off(at, it) < 7.0)
        });
        for (&(x, y), name) in self.sites.iter().zip(["A", "B"]) {
            plan.paint(solid, |at, _| [(x - 5, y - 4), (x + 5, y + 4)].into_iter().any(|cover| off(at, cover) < 1.8));
            let site = plan.map.objects.push_mut(Object::new("site", (x, y).into()));
            site.properties.insert("name".into(), Property::Text(name.into()));
        }
        plan.map.starts = self.starts.iter().zip(1..).map(|(&at, player)| Start::new(player, at.into())).collect();
        plan
    }
}
