//! Lays out a map. On a fair one, all that is done is done again half a turn round its middle.

use glam::{Vec2, vec2};
use tabor_formats::map::{
    Area, Cell, Gate, Ground, Map, Object, Property, SavePosition, SpotProfile, Start, Terrain, Texture, Wall,
};
use tabor_maps::pixels::chance;
use tabor_zonegen::{Mover, Navigator, Situation, Spacing, Spots, usual_terrains};

use crate::sheets::Failure;

/// Save positions that are marked.
const MARKED: usize = 8;

pub struct MapPlan {
    pub map: Map,
    seed: u32,
    pub is_fair: bool,
}

pub fn place(cell: Cell) -> Vec2 {
    vec2(cell.x as f32, cell.y as f32)
}

/// How far `at` is from a line through `points`.
pub fn off_line(points: &[(u32, u32)], at: Vec2) -> f32 {
    let off = |&[a, b]: &[(u32, u32); 2]| {
        let a = place(a.into());
        let b = place(b.into());
        at.distance(a.lerp(b, ((at - a).dot(b - a) / a.distance_squared(b).max(1.0)).clamp(0.0, 1.0)))
    };
    points.array_windows().map(off).fold(f32::MAX, f32::min)
}

impl MapPlan {
    pub fn new(title: &str, (width, height): (u32, u32), seed: u32) -> Self {
        let [grass, others @ ..] = usual_terrains();
        let mut map = Map::new(width, height, grass).expect("the size is in range");
        let mut paving = Terrain::new('+', "paving", Ground::Land, [172, 164, 150]);
        paving.texture = Some(Texture::Paving);
        for terrain in others.into_iter().chain([paving]) {
            map.add_terrain(terrain);
        }
        map.properties.insert("title".into(), Property::Text(title.into()));
        Self { map, seed, is_fair: true }
    }

    fn turned(&self, cell: Cell) -> Cell {
        if self.is_fair { Cell::new(self.map.width() - 1 - cell.x, self.map.height() - 1 - cell.y) } else { cell }
    }

    /// From -1 to 1, in bumps about `size` cells across, and the same half a turn round.
    pub fn noise(&self, salt: u32, size: f32) -> impl Fn(Vec2) -> f32 + use<> {
        let last = place(self.map.area().last());
        let salt = self.seed * 100 + salt;
        let octave = move |at: Vec2, salt: u32| {
            let corner = at.floor().as_uvec2();
            let t = at.fract() * at.fract() * (3.0 - 2.0 * at.fract());
            let row = |y: u32| chance(corner.x, y, salt) * (1.0 - t.x) + chance(corner.x + 1, y, salt) * t.x;
            row(corner.y) * (1.0 - t.y) + row(corner.y + 1) * t.y - 0.5
        };
        let rough = move |at: Vec2| {
            let at = at.max(Vec2::ZERO) / size;
            octave(at, salt) + octave(at * 2.3, salt + 30) / 2.0 + octave(at * 5.1, salt + 60) / 4.0
        };
        move |at| rough(at) + rough(last - at)
    }

    /// `choose` is given a place and its terrain's symbol, and says whether it becomes `symbol`.
    pub fn paint(&mut self, symbol: char, choose: impl Fn(Vec2, char) -> bool) {
        let index = self.map.terrains().iter().position(|terrain| terrain.symbol == symbol);
        let new = index.and_then(|index| self.map.terrain_id(index)).expect("the terrain is known");
        let old = |cell: Cell| self.map.terrains()[self.map.terrain_at(cell).unwrap_or_default().index()].symbol;
        let chosen: Vec<Cell> = self.map.area().cells().filter(|&cell| choose(place(cell), old(cell))).collect();
        for cell in chosen {
            self.map.set_terrain(cell, new);
            self.map.set_terrain(self.turned(cell), new);
        }
    }

    /// A winding road, which fords any water.
    pub fn road(&mut self, points: &[(u32, u32)]) {
        let bend = self.noise(20, 60.0);
        let fray = self.noise(21, 12.0);
        let off = |at: Vec2| off_line(points, at + bend(at) * 5.0);
        self.paint('.', |at, old| "T^".contains(old) && off(at) < 9.0 + 4.0 * fray(at));
        self.paint('-', |at, old| old == '~' && off(at) < 9.0 + 3.0 * fray(at));
        self.paint('=', |at, old| ".,".contains(old) && off(at) < 2.4 + fray(at));
    }

    pub fn clearing(&mut self, middle: (u32, u32), radius: f32) {
        let fray = self.noise(22, 18.0);
        self.paint('.', |at, old| {
            "T^".contains(old) && at.distance(place(middle.into())) < radius * (1.0 + fray(at) / 5.0)
        });
    }

    /// Hills of up to `highest`, which sink to the water.
    pub fn raise(&mut self, highest: impl Fn(Vec2) -> f32) {
        let step = self.map.heights().step();
        let columns = self.map.heights().columns();
        let last = self.map.area().last();
        let is_wet = |cell: &Cell| self.map.bare_cover(*cell).ground.carries(tabor_formats::map::Medium::Water);
        let water: Vec<Vec2> = self.map.area().cells().filter(is_wet).step_by(3).map(place).collect();
        for (value, index) in self.map.heights_mut().iter_mut().zip(0..) {
            let at = place(Cell::new(index % columns * step, index / columns * step)) - 0.5;
            let rise = ((water.iter().map(|wet| wet.distance(at)).fold(99.0, f32::min) - 3.0) / 44.0).clamp(0.0, 1.0);
            *value = (highest(at).max(highest(place(last) - at)) * rise * rise * (3.0 - 2.0 * rise)) as u8;
        }
    }

    pub fn object(&mut self, kind: &str, (x, y): (u32, u32), (width, height): (u32, u32)) {
        let area = Area::between(Cell::new(x, y), Cell::new(x + width - 1, y + height - 1));
        for at in [area.first(), self.turned(area.last())] {
            let mut object = Object::new(kind, at);
            object.blocks = Some((width, height));
            self.map.objects.push(object);
        }
    }

    /// Ore to build a mine on.
    pub fn deposit(&mut self, kind: &str, at: (u32, u32)) {
        self.clearing((at.0 + 2, at.1 + 2), 10.0);
        self.object(kind, at, (4, 4));
    }

    pub fn wall(&mut self, points: &[(u32, u32)], gate: Option<Gate>) {
        for &[from, to] in points.array_windows() {
            let ends = [from, to].map(Cell::from);
            for [from, to] in [ends, ends.map(|end| self.turned(end))] {
                let mut wall = Wall::new(from, to);
                wall.gate = gate;
                self.map.walls.push(wall);
            }
        }
    }

    /// Two starts, with room to build, and woods and rock in reach.
    pub fn start(&mut self, at: (u32, u32), wood: (u32, u32), rock: (u32, u32)) {
        self.clearing(at, 42.0);
        let fray = self.noise(23, 10.0);
        for (symbol, middle, radius) in [('T', wood, 12.0), ('^', rock, 6.0)] {
            let middle = place(middle.into());
            self.paint(symbol, |at, old| ".,".contains(old) && at.distance(middle) < radius * (1.0 + fray(at) / 3.0));
        }
        for at in [at.into(), self.turned(at.into())] {
            self.map.starts.push(Start::new(self.map.starts.len() as u32 + 1, at));
        }
    }

    /// Marks the best few save positions that lie well apart.
    pub fn finish(mut self) -> Result<Map, Failure> {
        let mut navigator = Navigator::new(self.map.grid(), Spacing::default(), &[])?;
        let zones = navigator.add(Mover::WALKER)?;
        let spots = Spots::new(&self.map, zones);
        let apart = self.map.width() as f32 / 5.5;
        let mut marks = Vec::<Cell>::new();
        for ranked in spots.rank(zones, &SpotProfile::default(), &Situation::default()) {
            let at = ranked.spot.at;
            let twin = self.turned(ranked.spot.at);
            let other = Some(twin).filter(|_| self.is_fair);
            let mut others = self.map.starts.iter().map(|start| start.at).chain(marks.iter().copied()).chain(other);
            let is_sound = spots.flaw(&spots.measure(zones, twin)).is_none();
            if marks.len() < MARKED && is_sound && others.all(|other| place(other).distance(place(at)) > apart) {
                marks.extend([at].into_iter().chain(other));
            }
        }
        self.map.save_positions = marks.into_iter().map(SavePosition::new).collect();
        Ok(self.map)
    }
}
