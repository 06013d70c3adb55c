//! What goes on in heads: fields of view, the noises that were heard, and what the bots have weighed.

use std::collections::VecDeque;

use egui::{Align2, Color32, Mesh, Painter, RichText, Stroke, Ui, Vec2, vec2};
use tabor_engine::script::{Decision, Note};
use tabor_engine::state::Row;
use tabor_engine::{CELL, Game, PlayerId, TICKS_PER_SECOND, Tick};
use tabor_maps::pixels;
use tabor_ui::{MapView, centre_of, theme};

use crate::convert::{colour, point};
use crate::words::Translate;

const MAX_CONES: usize = 200;
const MAX_DECISIONS: usize = 6;
const NOISE_TICKS: i32 = TICKS_PER_SECOND;
const RANKING_TICKS: i32 = 10 * TICKS_PER_SECOND;

#[derive(Default)]
pub struct BotOverlay {
    pub is_hidden: bool,
    /// The newest last.
    decisions: VecDeque<Decision>,
    /// Each side's last that ranked places.
    rankings: Vec<Decision>,
}

fn tint(player: PlayerId) -> Color32 {
    theme::rgb(colour(player)).lerp_to_gamma(Color32::WHITE, 0.35)
}

fn cone(mesh: &mut Mesh, game: &Game, view: &MapView, row: Row, half_view: i32) {
    let from = point(game.at(row));
    let sight = (game.kind(row).sight / CELL) as u32;
    let first = mesh.vertices.len() as u32;
    mesh.colored_vertex(view.place(from), tint(game.owner(row)).gamma_multiply(0.4));
    for (step, angle) in (0..).zip((-half_view..=half_view).map(|turn| game.state.body[row].facing.turned(turn))) {
        let cells = game.sight_along(game.at(row), angle, sight) as f32 + 0.5;
        let end = from + cells * Vec2::angled((angle.0 - 64) as f32 * std::f32::consts::TAU / 256.0);
        mesh.colored_vertex(
            view.place(end),
            tint(game.owner(row)).gamma_multiply(0.4 - 0.34 * cells / (sight as f32 + 1.0)),
        );
        if step > 0 {
            mesh.add_triangle(first, first + step, first + step + 1);
        }
    }
}

impl BotOverlay {
    /// Nobody is told what an enemy thinks.
    pub fn follow(&mut self, game: &Game, notes: &[Note], viewer: PlayerId) {
        for note in notes {
            if let Note::Decision(decision) = note
                && !game.are_enemies(viewer, decision.player)
            {
                self.decisions.push_back(decision.clone());
                if decision.options.iter().any(|option| option.at.is_some()) {
                    self.rankings.retain(|old| old.player != decision.player);
                    self.rankings.push(decision.clone());
                }
            }
        }
        self.decisions.drain(..self.decisions.len().saturating_sub(MAX_DECISIONS));
        self.rankings.retain(|ranking| (0..RANKING_TICKS).contains(&(game.now().0 - ranking.tick)));
    }

    /// What lies on the ground, under the figures.
    pub fn draw_cones(&self, painter: &Painter, game: &Game, view: &MapView, viewer: PlayerId) {
        let Some(area) = view.visible(40.0).filter(|_| !self.is_hidden && game.rules.has_senses()) else { return };
        let rows =
            game.rows().filter(|&row| !game.are_enemies(viewer, game.owner(row)) && area.contains(game.at(row).cell()));
        let mut mesh = Mesh::default();
        let mut rings = Vec::new();
        for (row, senses) in rows.filter_map(|row| Some((row, game.kind(row).senses?))).take(MAX_CONES) {
            cone(&mut mesh, game, view, row, senses.half_view);
            let heard = game.state.senses[row];
            if heard.heard.0 > 0 && game.now().0 - heard.heard.0 < NOISE_TICKS {
                let wave = (game.now().0 % NOISE_TICKS) as f32 / NOISE_TICKS as f32;
                let (radius, ink) = if heard.is_shot != 0 { (6.0, theme::ERROR) } else { (3.0, theme::WARNING) };
                let ring = |share: f32| {
                    egui::Shape::line(
                        view.circle(point(heard.noise), radius * share),
                        Stroke::new(1.5, ink.gamma_multiply(1.2 - share)),
                    )
                };
                rings.extend([wave / 2.0, wave / 2.0 + 0.5].map(ring));
            }
        }
        painter.add(mesh);
        painter.extend(rings);
    }

    pub fn draw_rankings(&self, painter: &Painter, view: &MapView) {
        if self.is_hidden {
            return;
        }
        for ranking in &self.rankings {
            for (rank, option) in ranking.options.iter().enumerate().rev() {
                let Some(at) = option.at.map(|at| view.place(centre_of(at))) else { continue };
                let heat = pixels::heat(1.0 - rank as f32 / ranking.options.len() as f32).map(|level| level as u8);
                painter.circle(at, 6.0, theme::rgb(heat), Stroke::new(2.0, tint(ranking.player)));
                let mut better = ranking.options[..rank].iter().filter_map(|it| it.at);
                if better.all(|other| view.place(centre_of(other)).distance(at) > 30.0) {
                    let text = if rank == 0 {
                        painter.phrase_with("bot-taken", &[("score", &option.score)])
                    } else {
                        option.score.to_string()
                    };
                    theme::caption(painter, at + vec2(13.0, 0.0), Align2::LEFT_CENTER, text);
                }
            }
        }
    }

    pub fn has_decisions(&self) -> bool {
        !self.decisions.is_empty()
    }

    pub fn list(&self, ui: &mut Ui) {
        ui.vertical(|ui| {
            ui.add_space(4.0);
            ui.spacing_mut().item_spacing.y = 1.0;
            for Decision { tick, player, what, why, .. } in &self.decisions {
                ui.horizontal(|ui| {
                    ui.weak(Tick(*tick).to_string());
                    ui.colored_label(tint(*player), what);
                    ui.add(
                        egui::Label::new(RichText::new(ui.phrase_with("bot-reason", &[("reason", why)]))).truncate(),
                    );
                });
            }
        });
    }
}
