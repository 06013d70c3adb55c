//! The one place that knows whether this build has windows.

/// Opens the window that the expression makes. In a build without windows it is not even compiled.
macro_rules! open_window {
    ($title:expr, $window:expr) => {{
        #[cfg(feature = "gui")]
        let outcome = tabor_view::open($title, $window);
        #[cfg(not(feature = "gui"))]
        let outcome = Err("this tabor was built without windows; build it with the feature `gui`");
        outcome.map_err($crate::console::Failure::new)
    }};
}

pub(crate) use open_window;
