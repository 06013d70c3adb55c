//! The one place that knows whether this build has windows.

use crate::console::Outcome;

/// Fails if no window can be opened, before any work is done for one.
pub fn check() -> Outcome {
    #[cfg(feature = "gui")]
    let outcome = tabor_ui::check_display();
    #[cfg(not(feature = "gui"))]
    let outcome = Err(tabor_formats::diagnostic::Diagnostic::new("this tabor was built without windows")
        .with_help("build it with the feature `gui`"));
    Ok(outcome?)
}

/// Opens the window that the expression makes. In a build without windows it is not even compiled.
macro_rules! open_window {
    ($title:expr, $window:expr) => {{
        #[cfg(feature = "gui")]
        let outcome = tabor_ui::open($title, $window).map_err(tabor_formats::diagnostic::Diagnostics::from);
        #[cfg(not(feature = "gui"))]
        let outcome = $crate::window::check();
        outcome
    }};
}

pub(crate) use open_window;
