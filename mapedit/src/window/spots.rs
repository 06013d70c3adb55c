//! The save-position tool's ranking: on the map, as a list, and with the reasons for one place.

use egui::{
    Align2, Button, Color32, ComboBox, FontId, Painter, ProgressBar, RichText, ScrollArea, Stroke, Ui, Vec2, vec2,
};
use tabor_formats::map::{Cell, SavePosition, SpotProfile};
use tabor_maps::pixels;
use tabor_ui::{MapView, centre_of, icon, theme};
use tabor_zonegen::{Advice, Ranked, Situation, Spot};

use super::markers::edged_line;
use crate::{Document, Selection, Symmetry, ToolState};
use tabor_maps::thing::{Thing, ThingKind};

const LISTED: usize = 40;
const NUMBERED: usize = 9;
const ACCEPTED_AT_ONCE: usize = 8;

/// The survey's revision, the threat, the probe and the profile.
type RankingInputs = (u64, Option<Cell>, Option<(Cell, Cell)>, String);

pub struct Ranking {
    profile: String,
    made_for: Option<RankingInputs>,
    ranked: Vec<Ranked>,
    advice: (Option<u64>, Option<Advice>),
    is_shown: bool,
    /// The suggestion that was last clicked.
    picked: Option<Cell>,
}

impl Default for Ranking {
    fn default() -> Self {
        Self {
            profile: "flee".into(),
            made_for: None,
            ranked: Vec::new(),
            advice: (None, None),
            is_shown: false,
            picked: None,
        }
    }
}

/// The threat is both an enemy and a danger point. The probe runs from the soldier to its ally.
fn situation(tool_state: &ToolState) -> Situation<'_> {
    let mut now = Situation::default();
    now.enemies = tool_state.threat.as_slice();
    now.dangers = tool_state.threat.as_slice();
    (now.from, now.ally) = tool_state.probe.unzip();
    now
}

impl Ranking {
    fn profile(&self, document: &Document) -> SpotProfile {
        document.map().profiles().get(&self.profile).copied().unwrap_or_default()
    }

    pub fn update(&mut self, document: &Document, tool_state: &ToolState, is_shown: bool) {
        let live_zones = &document.live_zones;
        let wanted = Some((document.live_zones.revision, tool_state.threat, tool_state.probe, self.profile.clone()));
        self.is_shown = is_shown;
        if is_shown && self.made_for != wanted {
            self.ranked =
                live_zones.spots.rank(live_zones.land_zones(), &self.profile(document), &situation(tool_state));
            self.made_for = wanted;
        }
        if is_shown && !tool_state.is_down() && self.advice.0 != Some(live_zones.revision) {
            self.advice = (Some(live_zones.revision), live_zones.spots.advice(live_zones.land_zones()));
        }
    }

    /// The place whose reasons are on show.
    fn focus(&self, document: &Document, tool_state: &ToolState) -> Option<Ranked> {
        let live_zones = &document.live_zones;
        let sound = self.ranked.iter().filter(|ranked| self.is_shown && ranked.flaw.is_none());
        if let Selection::Thing((ThingKind::Mark, index)) = tool_state.selection {
            return Some(live_zones.spots.score(
                live_zones.land_zones(),
                &self.profile(document),
                &situation(tool_state),
                live_zones.spots.marked().nth(index)?,
            ));
        }
        sound.clone().find(|ranked| Some(ranked.spot.at) == self.picked).or(sound.into_iter().next()).cloned()
    }

    /// Returns a place to go to.
    pub fn list(&mut self, ui: &mut Ui, document: &mut Document, tool_state: &mut ToolState) -> Option<Cell> {
        ui.horizontal(|ui| {
            ComboBox::from_id_salt("profile").width(76.0).selected_text(&self.profile).show_ui(ui, |ui| {
                for name in document.map().profiles().into_keys() {
                    ui.selectable_value(&mut self.profile, name.clone(), name);
                }
            });
            tool_state.threat = tool_state.threat.filter(|_| !ui.button("Remove threat").clicked());
        });
        if tool_state.threat.is_none() || tool_state.probe.is_none() {
            ui.small("Place a threat (X) to rank for the moment. A path probe (P) runs from the soldier to its ally.");
        }
        if let Some(advice) = self.advice.1 {
            advise(ui, document, advice);
        }
        let mut chosen = None;
        let mut accepted = Vec::new();
        let suggested = || self.ranked.iter().filter(|ranked| ranked.spot.mark.is_none()).map(|ranked| ranked.spot.at);
        if ui.add_enabled(suggested().next().is_some(), Button::new("Accept the best, spread out")).clicked() {
            accepted = spread(document, tool_state.symmetry, suggested());
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 2.0);
            for (Ranked { spot, score, .. }, rank) in
                self.ranked.iter().filter(|ranked| ranked.flaw.is_none()).zip(1..=LISTED)
            {
                ui.horizontal(|ui| {
                    let name = spot
                        .mark
                        .and_then(|mark| document.map().save_positions.get(mark))
                        .map(|mark| &mark.name)
                        .filter(|name| !name.is_empty());
                    let row = Button::selectable(
                        self.picked == Some(spot.at),
                        format!("{rank}.  {}", name.cloned().unwrap_or(spot.at.to_string())),
                    );
                    chosen = chosen.or(ui
                        .add_sized([176.0, 22.0], row.right_text(score.to_string()).truncate())
                        .clicked()
                        .then_some(spot.at));
                    match spot.mark {
                        Some(_) => {
                            ui.label(format!("  {}", icon::SHIELD)).on_hover_text("Marked");
                        }
                        None => {
                            if theme::named(ui.button(icon::PLUS), &format!("Accept suggestion {rank}")).clicked() {
                                accepted.push(spot.at);
                            }
                        }
                    }
                });
            }
        });
        if !accepted.is_empty() {
            for at in accepted {
                tool_state.put(document, &Thing::Mark(SavePosition::new(at)));
            }
            document.finish_step();
        }
        chosen.inspect(|&at| {
            self.picked = Some(at);
            tool_state.selection = Selection::Nothing;
        })
    }

    pub fn reasons(&self, ui: &mut Ui, document: &Document, tool_state: &ToolState) {
        let Some(Ranked { spot, score, terms, flaw, .. }) = self.focus(document, tool_state) else { return };
        theme::section(
            ui,
            &format!(
                "{}score {score} of 1000",
                if spot.mark.is_some() { "Its ".into() } else { format!("Suggestion at {}: ", spot.at) }
            ),
        );
        if let Some(flaw) = flaw {
            ui.colored_label(theme::ERROR, format!("Ruled out, {flaw}"));
        }
        ui.spacing_mut().item_spacing.y = 3.0;
        for term in terms {
            let reason = match (term.name, term.measured) {
                ("ways_in", ways) => format!("Ways in: {ways}"),
                ("sight_line", cells) if cells > document.live_zones.spots.rules().sight_limit => {
                    "Longest line: past the limit".into()
                }
                ("sight_line", cells) => format!("Longest line: {cells} cells"),
                ("band", cells) => {
                    format!("Wanted {0}-{1} off: {cells}", self.profile(document).band.0, self.profile(document).band.1)
                }
                ("enemy_distance", cells) => format!("Enemy {cells} cells off"),
                ("route", cells) => format!("Route passes at {cells}"),
                (_, 0) => "Out of the enemy's sight".into(),
                _ => "In the enemy's sight".into(),
            };
            let bar = ProgressBar::new(term.points as f32 / term.most as f32)
                .corner_radius(3.0)
                .fill(Color32::from_rgb(58, 84, 122));
            ui.add(bar.text(
                RichText::new(format!("{reason}  ({}/{})", term.points, term.most)).size(12.5).color(Color32::WHITE),
            ));
        }
    }

    pub fn draw(&self, painter: &Painter, view: &MapView, document: &Document, tool_state: &ToolState) {
        if let Some(threat) = tool_state.threat.filter(|_| self.is_shown).map(centre_of) {
            let SpotProfile { blast, band, anchor, .. } = self.profile(document);
            let bands = [band.0, band.1].into_iter().filter(|_| anchor == tabor_formats::map::Anchor::Danger);
            for cells in bands {
                painter.line(view.circle(threat, cells as f32), Stroke::new(1.5, Color32::from_white_alpha(170)));
            }
            edged_line(painter, view.circle(threat, blast as f32), 2.0, theme::ERROR);
            painter.circle(view.place(threat), 11.0, Color32::from_rgb(170, 30, 24), Stroke::new(1.5, Color32::WHITE));
            painter.text(
                view.place(threat),
                Align2::CENTER_CENTER,
                icon::CROSSHAIR,
                FontId::proportional(16.0),
                Color32::WHITE,
            );
        }
        if let Some(ranked) = self.focus(document, tool_state) {
            rays(painter, view, ranked.spot, document.live_zones.spots.rules().radius);
        }
        let sound = &self.ranked[..self.ranked.partition_point(|ranked| self.is_shown && ranked.flaw.is_none())];
        for (rank, ranked) in sound.iter().enumerate().rev() {
            let at = view.place(centre_of(ranked.spot.at));
            if ranked.spot.mark.is_none() {
                let colour = theme::rgb(pixels::heat(1.0 - rank as f32 / sound.len() as f32).map(|level| level as u8));
                painter.circle(at, 4.0, colour, Stroke::new(1.0, Color32::BLACK));
            }
            if rank < NUMBERED {
                theme::caption(painter, at + vec2(0.0, -11.0), Align2::CENTER_BOTTOM, rank + 1);
            }
        }
    }
}

fn advise(ui: &mut Ui, document: &mut Document, advice: Advice) {
    ui.label(RichText::new(format!("{} {advice}", icon::WARNING)).color(theme::WARNING).size(12.5));
    let mut rules = document.map().spot_rules;
    match advice {
        Advice::Radius { suggested, .. } => rules.radius = suggested,
        Advice::SightLimit { suggested, .. } => rules.sight_limit = suggested,
        _ => return,
    }
    if ui.button("Use that value").clicked() {
        let mut map = document.map().clone();
        map.spot_rules = rules;
        document.replace_map(map);
    }
}

/// The best that are not near each other, nor near what is marked.
fn spread(document: &Document, symmetry: Symmetry, suggested: impl Iterator<Item = Cell>) -> Vec<Cell> {
    let map = document.map();
    let mut accepted = Vec::new();
    let mut taken: Vec<Cell> = map.save_positions.iter().map(|mark| mark.at).collect();
    let apart = map.width().max(map.height()) as f32 / 8.0;
    for at in suggested {
        if accepted.len() < ACCEPTED_AT_ONCE
            && taken.iter().all(|&other| centre_of(other).distance(centre_of(at)) >= apart)
        {
            accepted.push(at);
            taken.extend(symmetry.images(map.area().last()).map(|image| image(at)));
        }
    }
    accepted
}

/// Green for a way in, and a short red stub for a direction that is blocked.
fn rays(painter: &Painter, view: &MapView, spot: Spot, radius: u32) {
    let middle = centre_of(spot.at);
    let length = (radius as f32).max(26.0 / view.zoom());
    for ray in 0..Spot::RAYS {
        let way = Vec2::angled((f32::from(ray) * 30.0 - 90.0).to_radians());
        let is_open = spot.open >> ray & 1 != 0;
        let (length, colour) = if is_open { (length, theme::GOOD) } else { (length * 0.55, theme::ERROR) };
        edged_line(painter, view.line(&[middle + way * (9.0 / view.zoom()), middle + way * length]), 2.0, colour);
    }
}
