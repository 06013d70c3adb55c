//! The look of every window, and the small widgets that go with it.

use egui::{
    Button, Color32, Context, CornerRadius, FontId, Frame, Response, RichText, Stroke, TextStyle, Ui, WidgetInfo,
    WidgetType, vec2,
};

pub const ACCENT: Color32 = Color32::from_rgb(240, 178, 70);
pub const ERROR: Color32 = Color32::from_rgb(255, 122, 110);
pub const WARNING: Color32 = Color32::from_rgb(236, 200, 96);
pub const GOOD: Color32 = Color32::from_rgb(126, 204, 128);
pub const BACKDROP: Color32 = Color32::from_rgb(22, 24, 28);
const PANEL: Color32 = Color32::from_rgb(35, 38, 44);

pub fn rgb([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn apply(context: &Context) {
    let mut fonts = egui::FontDefinitions::default();
    egui_phosphor::add_to_fonts(&mut fonts, egui_phosphor::Variant::Regular);
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        for (text, size) in
            [(TextStyle::Body, 14.0), (TextStyle::Button, 14.0), (TextStyle::Small, 11.5), (TextStyle::Heading, 19.0)]
        {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        style.spacing.item_spacing = vec2(7.0, 6.0);
        style.spacing.button_padding = vec2(7.0, 3.0);
        style.spacing.interact_size.y = 22.0;
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        visuals.panel_fill = PANEL;
        visuals.window_fill = PANEL;
        visuals.extreme_bg_color = BACKDROP;
        visuals.error_fg_color = ERROR;
        visuals.warn_fg_color = WARNING;
        visuals.selection.bg_fill = Color32::from_rgb(112, 82, 30);
        visuals.selection.stroke = Stroke::new(1.0, Color32::from_rgb(255, 236, 200));
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = Color32::from_gray(200);
        widgets.noninteractive.bg_stroke.color = Color32::from_rgb(56, 60, 68);
        widgets.inactive.fg_stroke.color = Color32::from_gray(218);
        widgets.inactive.bg_fill = Color32::from_rgb(62, 67, 77);
        widgets.inactive.weak_bg_fill = Color32::from_rgb(54, 58, 67);
        for state in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active, &mut widgets.open] {
            state.corner_radius = CornerRadius::same(4);
        }
    });
}

/// The frame of a panel that a picture fills.
pub fn canvas() -> Frame {
    Frame::NONE.fill(BACKDROP)
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(title).color(ACCENT).size(13.0));
}

/// Names a widget that shows no text, for its tooltip, for screen readers and for tests.
pub fn named(response: Response, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, response.enabled(), name));
    response.on_hover_text(name)
}

pub fn icon_button(ui: &mut Ui, icon: &str, name: &str, is_on: bool) -> Response {
    named(ui.add(Button::new(RichText::new(icon).size(17.0)).selected(is_on).min_size(vec2(32.0, 28.0))), name)
}

pub fn swatch(ui: &mut Ui, colour: Color32, name: &str, is_on: bool) -> Response {
    let stroke = if is_on { Stroke::new(2.0, Color32::WHITE) } else { Stroke::new(1.0, Color32::from_gray(90)) };
    named(ui.add(Button::new("").fill(colour).stroke(stroke).min_size(vec2(22.0, 22.0))), name)
}

/// A text on a dark plate, which reads on any ground.
pub fn caption(painter: &egui::Painter, at: egui::Pos2, anchor: egui::Align2, text: impl ToString) {
    let galley = painter.layout_no_wrap(text.to_string(), FontId::proportional(13.0), Color32::WHITE);
    let rect = anchor.anchor_size(at, galley.size());
    painter.rect_filled(rect.expand2(vec2(4.0, 2.0)), 4.0, Color32::from_black_alpha(180));
    painter.galley(rect.min, galley, Color32::WHITE);
}

/// Sets the window's title, if it has changed.
pub fn set_title(context: &Context, title: String) {
    let old = context.data_mut(|data| data.get_temp::<String>("title".into()));
    if old.as_ref() != Some(&title) {
        context.data_mut(|data| data.insert_temp("title".into(), title.clone()));
        context.send_viewport_cmd(egui::ViewportCommand::Title(title));
    }
}

/// By a text field, an open menu or a dialog.
pub fn are_keys_taken(ui: &Ui) -> bool {
    ui.ctx().text_edit_focused()
        || egui::Popup::is_any_open(ui.ctx())
        || ui.memory(|memory| memory.top_modal_layer().is_some())
}

/// Whether a key with no modifier was pressed, while the keys are not taken.
pub fn pressed(ui: &Ui, key: egui::Key) -> bool {
    !are_keys_taken(ui)
        && ui.input_mut(|input| input.modifiers.is_none() && input.consume_key(egui::Modifiers::NONE, key))
}

/// With a capital and a full stop.
pub fn sentence(text: &str) -> String {
    let mut letters = text.trim_end_matches('.').chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

/// Makes a text that has been painted known to screen readers and to tests.
pub fn painted_label(ui: &Ui, rect: egui::Rect, text: &str) {
    ui.interact(rect, ui.id().with(text), egui::Sense::hover())
        .widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, text));
}

/// A field whose text counts only once it is left. Returns that text, if it is new and not empty.
pub fn name_field(ui: &mut Ui, purpose: &str, name: &str) -> Option<String> {
    let id = ui.id().with((purpose, name));
    let mut draft: String = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| name.into());
    let field = ui.add(egui::TextEdit::singleline(&mut draft).id(id.with("field")).desired_width(170.0));
    ui.ctx().accesskit_node_builder(field.id, |node| node.set_label(purpose));
    if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, draft.clone()));
    }
    Some(draft.trim().to_owned()).filter(|new| field.lost_focus() && !new.is_empty() && new != name)
}

/// The rest of a window that is a list of pages.
pub fn page(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    egui::CentralPanel::default().frame(canvas().inner_margin(26)).show(ui, |ui| {
        // Text fields would have the colour of the backdrop.
        ui.visuals_mut().text_edit_bg_color = Some(ui.visuals().widgets.inactive.weak_bg_fill);
        contents(ui);
    });
}

pub fn page_title(ui: &mut Ui, title: &str) {
    ui.label(RichText::new(title).size(26.0).color(ACCENT));
}

/// `symbol` is an icon.
pub fn large_button(ui: &mut Ui, symbol: &str, title: &str, is_chosen: bool) -> Response {
    let text = RichText::new(format!("{symbol} {title}")).size(16.0);
    let button = Button::new((egui::Atom::grow(), text, egui::Atom::grow())).selected(is_chosen);
    let response = ui.add(button.min_size(vec2(130.0, 36.0)));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, response.enabled(), title));
    response
}
