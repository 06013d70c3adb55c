//! Opens a window on the desktop.

use egui::{Ui, ViewportBuilder};
use tabor_formats::diagnostic::Diagnostic;

use super::theme;

/// A whole window. Tests drive it through this trait alone, with no display.
pub trait Window {
    fn show(&mut self, ui: &mut Ui);
}

/// A window that shows inside another for a while, as a game does in the editor.
pub trait EmbeddedWindow: Window {
    /// Whether the user has asked to go back to the outer window.
    fn is_finished(&self) -> bool;
}

struct App<W>(W);

impl<W: Window> eframe::App for App<W> {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.0.show(ui);
    }
}

pub fn check_display() -> Result<(), Diagnostic> {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let needs_one = cfg!(all(unix, not(target_os = "macos")));
    if needs_one && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set) {
        return Err(Diagnostic::new("there is no display to open a window on")
            .with_help("run this on a desktop, or set DISPLAY"));
    }
    Ok(())
}

/// Returns when the window is closed. An error is one line.
pub fn open(title: &str, window: impl Window + 'static) -> Result<(), Diagnostic> {
    check_display()?;
    let viewport = ViewportBuilder::default().with_inner_size([1280.0, 800.0]).with_min_inner_size([860.0, 540.0]);
    let viewport =
        viewport.with_icon(eframe::icon_data::from_png_bytes(include_bytes!("icon.png")).unwrap_or_default());
    let options = eframe::NativeOptions { viewport: viewport.with_app_id("tabor"), ..Default::default() };
    // The windowing layer panics when a system library is missing. Until a window is up, that is an error.
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let start = move |creation: &eframe::CreationContext| {
        std::panic::set_hook(usual_hook);
        theme::apply(&creation.egui_ctx);
        Ok(Box::new(App(window)) as Box<dyn eframe::App>)
    };
    let cause = match std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        eframe::run_native(title, options, Box::new(start))
    })) {
        Ok(Ok(())) => return Ok(()),
        Ok(Err(eframe::Error::WinitEventLoop(_))) => "the display does not answer, or its libraries are missing".into(),
        Ok(Err(error)) => error.to_string(),
        Err(panic) => panic.downcast_ref::<String>().cloned().unwrap_or_else(|| "the window failed".into()),
    };
    Err(Diagnostic::new(format!("cannot show a window: {}", cause.lines().next().unwrap_or_default())))
}
