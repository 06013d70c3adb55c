//! The rules that a recipe's values must keep.

use tabor_formats::internal::pack::{MAX_KEY_RANGES, MAX_NAME_BYTES};

use super::Recipe;
use crate::Problem;

impl Recipe {
    pub(super) fn faults(&self) -> Vec<Problem> {
        let fields = &self.fields;
        let mut faults = Vec::new();
        let mut require = |holds: bool, word: &str, message: &str| {
            if !holds {
                faults.push(self.fault(&[word], message));
            }
        };
        let is_word = |name: &String| {
            (1..=64).contains(&name.len()) && name.chars().all(|c| c.is_alphanumeric() || "._-".contains(c))
        };
        let direction = "a direction's name must be up to 64 letters and digits, like \"ne\" or \"135\"";
        if let Some(sheet) = &fields.sheet {
            require(sheet.sheet().is_some(), "sheet", "a sheet needs either `size` or `grid`, or else `islands: true`");
            let has_directions = !sheet.rows.is_empty() || !sheet.columns.is_empty();
            require(!(sheet.islands && has_directions), "islands", "islands have no rows or columns");
            require(sheet.rows.is_empty() || sheet.columns.is_empty(), "columns", "give `rows` or `columns`, not both");
            let names = [&sheet.rows[..], &sheet.columns].concat();
            require(names.iter().all(is_word), "sheet", direction);
            let distinct: std::collections::BTreeSet<String> = names.iter().map(|name| name.to_lowercase()).collect();
            require(distinct.len() == names.len(), "sheet", "the sheet lists a direction twice");
        }
        require(fields.milliseconds != Some(0), "milliseconds", "a frame must show for at least 1 millisecond");
        let opacities = fields.frames.values().map(|frame| frame.shadow_opacity).chain([fields.shadow_opacity]);
        require(
            opacities.max().flatten() <= Some(100),
            "shadow_opacity",
            "the shadow's opacity is in per cent, up to 100",
        );
        let team_colours = fields.frames.values().filter_map(|frame| frame.team_colors.as_ref());
        let are_few = team_colours.chain([&fields.team_colors]).all(|colours| colours.len() <= MAX_KEY_RANGES);
        require(are_few, "team_colo", "there may be at most 256 team colours");
        let is_telling = |part: &String| !part.trim().is_empty();
        require(fields.accept.iter().all(is_telling), "accept", "give some words of each warning to accept");
        let names_frames = !fields.frames.is_empty() || fields.animations.values().any(|it| !it.directions.is_empty());
        require(
            !(fields.defaults && names_frames),
            "defaults",
            "defaults are for many sprites, and cannot name frames",
        );
        let is_plain = |name: &String| name.len() <= MAX_NAME_BYTES && !name.contains(char::is_control);
        let plain_names = "a name must be one line of at most 1,024 bytes";
        let of_animations = fields.animations.values().map(|it| (&it.points, &it.boxes));
        let of_frames = fields.frames.values().map(|it| (&it.points, &it.boxes));
        for (points, boxes) in of_animations.chain(of_frames).chain([(&fields.points, &fields.boxes)]) {
            require(points.keys().all(is_plain), "points", plain_names);
            for (name, &(.., width, height)) in boxes.iter() {
                require(is_plain(name), "boxes", plain_names);
                require(width > 0 && height > 0, name, "a box is x, y, width and height, and at least 1 pixel a side");
                require(!points.contains_key(name), name, "a point and a box cannot share a name");
            }
        }
        require(
            fields.headings.values().all(|degrees| (0.0..360.0).contains(degrees)),
            "headings",
            "a heading is 0 to 359 degrees",
        );
        let endings = [&fields.layers.team, &fields.layers.shadow];
        require(endings.iter().all(|name| name.as_deref() != Some("")), "layers", "a layer's name cannot be empty");
        require(fields.mirror.keys().all(is_word), "mirror", direction);
        let is_chained =
            fields.mirror.values().any(|from| fields.mirror.keys().any(|to| to.eq_ignore_ascii_case(from)));
        require(!is_chained, "mirror", "a direction that is a mirror image cannot be mirrored itself");
        for (name, animation) in fields.animations.iter() {
            let names = animation.events.iter().map(|(name, _)| name).chain([name]);
            let directions = &animation.directions;
            require(names.chain(directions.iter().map(|it| &it.name)).all(is_plain), name, plain_names);
            let picks_frames = animation.from.is_some() || animation.frames.is_some();
            require(
                directions.is_empty() || !picks_frames,
                name,
                "give `directions`, or `from` and `frames`, not both",
            );
            let mut headings = directions.iter().filter_map(|it| it.heading);
            require(headings.all(|degrees| (0.0..360.0).contains(&degrees)), name, "a heading is 0 to 359 degrees");
        }
        faults
    }
}
