//! What the player has selected, and how clicks on the battlefield become orders.

use egui::{Color32, Key, Painter, PointerButton, Pos2, Rect, Response, Stroke, StrokeKind, Ui, Vec2, vec2};
use tabor_engine::rules::{Form, KindId, Target};
use tabor_engine::state::{Row, Task};
use tabor_engine::{Command, Entity, Game, Order, PlayerId, QueueItem};
use tabor_formats::map::{Area, Cell, Ground};
use tabor_ui::{MapView, theme};

use crate::convert::{cells, point};
use crate::field::Battlefield;
use crate::keys::KeyBindings;
use crate::selection::Selection;
use crate::words::Translate;

const DIGITS: [Key; 10] =
    [Key::Num0, Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];
/// Points that the pointer must move for a drag.
const DRAG: f32 = 8.0;
const MARK_SECONDS: f64 = 0.6;

/// What the next click on the map does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ClickAction {
    #[default]
    Select,
    Advance,
    Patrol,
    Build(KindId),
    /// By its place in the rules' abilities.
    Use(usize),
}

#[derive(Default)]
pub struct Control {
    pub player: PlayerId,
    pub selected: Vec<Entity>,
    pub aim: ClickAction,
    /// Those of this frame.
    pub orders: Vec<Order>,
    /// Shift is held, so orders wait for those before them.
    queues: bool,
    groups: [Vec<Entity>; 10],
    /// The button that is down on the map, and where on the ground it was pressed.
    press: Option<(PointerButton, Pos2)>,
    hover: Option<Cell>,
    /// Where the last order was given, in what colour, and since when it shows.
    mark: Option<(Cell, Color32, Option<f64>)>,
}

fn cell_of(at: Pos2) -> Cell {
    Cell::new(at.x as u32, at.y as u32)
}

/// Where a unit's body shows.
fn chest(game: &Game, view: &MapView, row: Row) -> Pos2 {
    view.place_above(point(game.at(row)), 1.0 + cells(game.kind(row).altitude))
}

/// The unit or the building that shows at `pointer`.
fn pick(game: &Game, field: &Battlefield, pointer: Pos2) -> Option<Row> {
    let view = field.view(game);
    let miss = |row: Row| {
        ((chest(game, &view, row) - pointer) * vec2(1.0, 0.6)).length()
            - view.zoom() * game.kind(row).radius as f32 / 200.0
    };
    let units = game.rows().filter(|&row| !game.kind(row).is_building && field.fog_overlay.shows(game, row));
    let unit = units.map(|row| (miss(row), row)).filter(|(miss, _)| *miss < 3.0).min_by(|a, b| a.0.total_cmp(&b.0));
    // A building rises above its plot, by about its depth.
    let building = (0..8u8).find_map(|step| {
        let row =
            game.find(game.land.building_on(view.cell_at(pointer + Vec2::Y * view.zoom() * f32::from(step) / 2.0)))?;
        (step == 0 || !game.kind(row).form.is_flat() && u32::from(step) <= game.kind(row).size[1] + 2).then_some(row)
    });
    unit.map(|(_, row)| row).or(building.filter(|&row| field.fog_overlay.shows(game, row)))
}

impl Control {
    pub fn new(player: PlayerId) -> Self {
        Self { player, ..Self::default() }
    }

    pub fn rows<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = Row> + Clone {
        self.selected.iter().filter_map(|&entity| game.find(entity))
    }

    pub fn own_rows<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = Row> + Clone {
        self.rows(game).filter(|&row| game.owner(row) == self.player && self.player != PlayerId::NOBODY)
    }

    pub fn deselect_the_dead(&mut self, game: &Game) {
        self.selected.retain(|&entity| game.find(entity).is_some());
        if self.own_rows(game).next().is_none() {
            self.aim = ClickAction::Select;
        }
    }

    pub fn give(&mut self, command: Command) {
        self.give_to(self.selected.clone(), command);
    }

    fn give_to(&mut self, to: Vec<Entity>, command: Command) {
        self.orders.push(Order {
            player: self.player,
            to,
            command: if self.queues { command.queued() } else { command },
        });
    }

    /// What a right click means: to attack an enemy, to work, or else to go there.
    pub fn order_to(&mut self, game: &Game, at: Cell, target: Option<Row>, facing: Option<i32>) {
        let (workers, others): (Vec<Row>, Vec<Row>) = self.own_rows(game).partition(|&row| game.stats(row).carries > 0);
        // A click on a bridge is to go there, unless it is for its builders. To attack one, advance on it.
        let target = target.filter(|&row| {
            let is_whole = game.state.health[row] == Default::default();
            game.kind(row).form != Form::Bridge || game.owner(row) == self.player && !is_whole
        });
        let is_foe = |&row: &Row| game.are_enemies(self.player, game.owner(row)) && !game.kind(row).capturable;
        let is_wall = |&row: &Row| game.kind(row).form.is_line() && game.owner(row) == PlayerId::NOBODY;
        let site = target
            .filter(|&row| game.kind(row).is_building && game.owner(row) == self.player)
            .map(|row| game.at(row).cell());
        let deposit = target.filter(|&row| game.kind(row).form == Form::Deposit).zip(workers.first()).and_then(
            |(row, &worker)| {
                let offered = game.offers(worker).into_iter().filter_map(|item| match item {
                    QueueItem::Kind(kind) => Some(&game.rules[kind]),
                    QueueItem::Upgrade(_) => None,
                });
                Some(Command::Build {
                    kind: offered.into_iter().find(|kind| kind.form == Form::Mine)?.name.clone(),
                    at: game.at(row).cell(),
                    to: None,
                })
            },
        );
        let attack =
            target.filter(|row| is_foe(row) || is_wall(row)).map(|row| Command::Attack { target: game.entity_id(row) });
        let work = site.or(game.land.resource_at(at).map(|_| at)).map(|at| Command::Work { at }).or(deposit);
        let go = Command::Move { at: site.unwrap_or(at), facing };
        let colour = if attack.is_some() {
            theme::ERROR
        } else if work.is_some() && !workers.is_empty() {
            theme::ACCENT
        } else {
            theme::GOOD
        };
        for (rows, command) in [(workers, work), (others, attack)].into_iter().filter(|(rows, _)| !rows.is_empty()) {
            let to = rows.into_iter().map(|row| game.entity_id(row)).collect();
            self.give_to(to, command.unwrap_or(go.clone()));
            self.mark = Some((at, colour, None));
        }
    }

    /// A formation is selected whole.
    pub fn select(&mut self, game: &Game, rows: impl IntoIterator<Item = Row>, adds: bool) {
        let mut leaders: Vec<Row> = rows.into_iter().map(|row| game.banner_of(row).unwrap_or(row)).collect();
        leaders.sort_unstable();
        leaders.dedup();
        let rows = leaders
            .into_iter()
            .flat_map(|row| if game.find(game.entity_id(row)).is_some() { vec![row] } else { game.members(row) });
        self.selected.retain(|_| adds);
        self.selected.extend(rows.map(|row| game.entity_id(row)));
        self.selected.sort_unstable();
        self.selected.dedup();
    }

    fn own_units<'a>(&self, game: &'a Game) -> impl Iterator<Item = Row> + use<'a> {
        let player = self.player;
        game.rows().filter(move |&row| game.owner(row) == player && !game.kind(row).is_building)
    }

    pub fn idle_workers<'a>(&self, game: &'a Game) -> impl Iterator<Item = Row> + use<'a> {
        let is_idle =
            |row: Row| !game.state.motion[row].is_busy() && !matches!(game.task(row), Task::GATHER | Task::BUILD);
        self.own_units(game).filter(move |&row| game.stats(row).carries > 0 && is_idle(row))
    }

    fn use_keys(&mut self, ui: &Ui, game: &Game, field: &mut Battlefield, keys: &KeyBindings) {
        for (digit, group) in DIGITS.into_iter().zip(&mut self.groups) {
            if ui.input_mut(|input| input.consume_key(egui::Modifiers::COMMAND, digit)) {
                group.clone_from(&self.selected);
            } else if theme::pressed(ui, digit) {
                group.retain(|&entity| game.find(entity).is_some());
                // A second press goes there.
                let first = group.first().filter(|_| *group == self.selected).and_then(|&first| game.find(first));
                if let Some(row) = first {
                    field.look_at(game, point(game.at(row)), None);
                }
                self.selected.clone_from(group);
            }
        }
        if keys.pressed(ui, "select_army") {
            let is_caster = |row: Row| !game.kind(row).abilities.is_empty() && game.stats(row).carries == 0;
            let is_in_the_army = |row: Row| game.kind(row).weapon.is_some() || is_caster(row);
            self.select(game, self.own_units(game).filter(|&row| is_in_the_army(row)), false);
        }
        if keys.pressed(ui, "select_idle") {
            self.select(game, self.idle_workers(game), false);
            for row in self.rows(game).take(1) {
                field.look_at(game, point(game.at(row)), None);
            }
        }
        if keys.pressed(ui, "go_home") {
            field.look_at(game, point(game.state.players[self.player.index()].start), None);
        }
        if theme::pressed(ui, Key::Escape) && std::mem::take(&mut self.aim) == ClickAction::Select {
            self.selected.clear();
        }
    }

    pub fn steer(&mut self, ui: &Ui, response: &Response, game: &Game, field: &mut Battlefield, keys: &KeyBindings) {
        self.use_keys(ui, game, field, keys);
        // A building's rally point cannot wait.
        self.queues =
            ui.input(|input| input.modifiers.shift) && self.own_rows(game).any(|row| !game.kind(row).is_building);
        let view = field.view(game);
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        self.hover = pointer.map(|pointer| view.cell_at(pointer));
        let (Some(pointer), adds) = (pointer, ui.input(|input| input.modifiers.shift)) else {
            return self.press = None;
        };
        for button in [PointerButton::Primary, PointerButton::Secondary] {
            if ui.input(|input| input.pointer.button_pressed(button)) {
                self.press =
                    Some((button, view.ground_at(ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer))));
            }
        }
        let Some((button, from)) =
            self.press.take_if(|(button, _)| !ui.input(|input| input.pointer.button_down(*button)))
        else {
            return;
        };
        let at = view.cell_at(pointer);
        let is_drag = view.place(from).distance(pointer) > DRAG;
        let keeps_aim = adds && button == PointerButton::Primary && !matches!(self.aim, ClickAction::Use(_));
        let aim = if keeps_aim { self.aim } else { std::mem::take(&mut self.aim) };
        let on_screen = |rect: Rect| game.rows().filter(move |&row| rect.contains(chest(game, &view, row)));
        let player = self.player;
        match (button, aim) {
            (PointerButton::Primary, ClickAction::Advance) => {
                self.give(
                    pick(game, field, pointer)
                        .filter(|&row| {
                            game.are_enemies(player, game.owner(row))
                                || game.kind(row).form.is_line() && game.owner(row) == PlayerId::NOBODY
                        })
                        .map_or(Command::Advance { at, facing: None }, |row| Command::Attack {
                            target: game.entity_id(row),
                        }),
                );
                self.mark = Some((at, theme::ERROR, None));
            }
            (PointerButton::Primary, ClickAction::Patrol) => {
                self.give(Command::Patrol { at });
                self.mark = Some((at, theme::ERROR, None));
            }
            (PointerButton::Primary, ClickAction::Use(ability)) => {
                let target =
                    pick(game, field, pointer).filter(|_| game.rules.abilities[ability].target != Target::Place);
                self.use_ability(game, ability, target, Some(at), adds);
                self.mark = Some((at, theme::ACCENT, None));
            }
            (PointerButton::Primary, ClickAction::Build(kind)) => {
                let (first, to) = if game.rules[kind].form.is_line() { (cell_of(from), Some(at)) } else { (at, None) };
                self.give(Command::Build { kind: game.rules[kind].name.clone(), at: first, to });
            }
            (PointerButton::Primary, _) if is_drag => {
                let boxed = on_screen(Rect::from_two_pos(view.place(from), pointer).expand(view.zoom() / 2.0));
                let is_own = |row: Row| game.owner(row) == player || player == PlayerId::NOBODY;
                self.select(game, boxed.filter(|&row| is_own(row) && !game.kind(row).is_building), adds);
            }
            (PointerButton::Primary, _) => match pick(game, field, pointer) {
                Some(row)
                    if game.owner(row) == player
                        && (response.double_clicked() || game.kind(row).form == Form::Gate) =>
                {
                    let is_alike = |&other: &Row| {
                        game.owner(other) == player && game.state.identity[other].kind == game.state.identity[row].kind
                    };
                    let is_near =
                        |&other: &Row| response.double_clicked() || game.gap(row, other) < 8 * tabor_engine::CELL;
                    self.select(game, on_screen(view.screen).filter(is_alike).filter(is_near), adds);
                }
                picked => self.select(game, picked, adds),
            },
            (_, ClickAction::Select) if is_drag => {
                let way = view.ground_at(pointer) - from;
                self.order_to(game, cell_of(from), None, Some(way.x.atan2(-way.y).to_degrees() as i32));
            }
            (_, ClickAction::Select) => self.order_to(game, at, pick(game, field, pointer), None),
            _ => {}
        }
    }

    /// The plots that a click would build on.
    fn plots(&self, game: &Game) -> Vec<(KindId, Area)> {
        let (ClickAction::Build(kind), Some(at)) = (self.aim, self.hover) else { return Vec::new() };
        let from = self.press.filter(|_| game.rules[kind].form.is_line()).map_or(at, |(_, from)| cell_of(from));
        let form = game.rules[kind].form;
        let is_bank = |cell: &Cell| form == Form::Bridge && from != at && game.land.ground(*cell) != Ground::Water;
        form.cells_between(from, at).filter(|cell| !is_bank(cell)).map(|cell| (kind, game.plot(kind, cell))).collect()
    }

    pub fn selection(&self, game: &Game) -> Selection {
        Selection { player: self.player, rows: self.rows(game).collect(), plots: self.plots(game) }
    }

    /// The places that the selected units' queued orders lead to.
    fn draw_plans(&self, painter: &Painter, game: &Game, view: &MapView) {
        for (units, places) in game.planned_ways(self.player) {
            let Some(row) =
                units.iter().filter(|unit| self.selected.binary_search(unit).is_ok()).find_map(|&unit| game.find(unit))
            else {
                continue;
            };
            let leader = game.banner_of(row).unwrap_or(row);
            let now = [game.at(leader)].into_iter().chain(game.way(leader).last()).map(point);
            let way: Vec<Pos2> =
                now.chain(places.into_iter().map(tabor_ui::centre_of)).map(|at| view.place(at)).collect();
            painter.extend(egui::Shape::dashed_line(&way, Stroke::new(2.0, Color32::WHITE), 5.0, 6.0));
            for &stop in &way[1..] {
                painter.circle(stop, 4.5, Color32::WHITE, Stroke::new(1.0, Color32::BLACK));
            }
        }
    }

    pub fn draw(&mut self, painter: &Painter, game: &Game, field: &Battlefield) {
        let view = field.view(game);
        let (now, pointer) = painter.ctx().input(|input| (input.time, input.pointer.latest_pos()));
        let white = Stroke::new(1.5, Color32::WHITE);
        match (self.press.zip(pointer), self.aim) {
            (Some(((PointerButton::Primary, from), to)), ClickAction::Select) => {
                painter.rect(
                    Rect::from_two_pos(view.place(from), to),
                    0.0,
                    Color32::from_white_alpha(16),
                    white,
                    StrokeKind::Inside,
                );
            }
            (Some(((PointerButton::Secondary, from), to)), ClickAction::Select) => {
                painter.arrow(view.place(from), to - view.place(from), white)
            }
            _ => {}
        }
        self.draw_plans(painter, game, &view);
        let plot = self.plots(game).pop();
        if let Some((_, plot)) = plot {
            painter.line(view.outline(plot), white);
        }
        let refusal = plot.and_then(|(kind, plot)| game.placement_refusal(self.player, kind, plot));
        let hint = match (self.aim, self.hover) {
            (ClickAction::Advance, _) => Some(painter.phrase("advance-here")),
            (ClickAction::Patrol, _) => Some(painter.phrase("patrol-here")),
            (ClickAction::Use(ability), Some(at)) => {
                Some(crate::abilities::draw_aim(painter, &view, &game.rules.abilities[ability], at))
            }
            _ => refusal.map(|refusal| painter.refusal(game, &refusal)),
        };
        if let Some((hint, pointer)) = hint.zip(pointer).filter(|_| self.hover.is_some()) {
            theme::caption(painter, pointer + vec2(16.0, 16.0), egui::Align2::LEFT_TOP, hint);
        }
        for row in
            self.own_rows(game).filter(|&row| game.kind(row).is_building && game.state.duty[row].place != game.at(row))
        {
            let ends = [game.at(row), game.state.duty[row].place].map(|end| view.place(point(end)));
            painter.extend(egui::Shape::dashed_line(&ends, white, 5.0, 6.0));
            painter.text(
                ends[1],
                egui::Align2::LEFT_BOTTOM,
                tabor_ui::icon::FLAG,
                egui::FontId::proportional(20.0),
                Color32::WHITE,
            );
        }
        if let Some((cell, colour, since)) = &mut self.mark {
            let left = (1.0 - (now - *since.get_or_insert(now)) / MARK_SECONDS).max(0.0) as f32;
            painter.line(
                view.circle(tabor_ui::centre_of(*cell), (6.0 + 20.0 * left) / view.zoom()),
                Stroke::new(2.5, colour.gamma_multiply(left.sqrt())),
            );
            self.mark.take_if(|_| left == 0.0);
            painter.ctx().request_repaint();
        }
    }
}
