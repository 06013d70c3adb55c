//! What the artist's window does to recipes, with no window.

use std::path::{Path, PathBuf};

use image::{Rgba, RgbaImage};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::pack::{Animation, Event, Marker, Point};
use tabor_packer::Options;
use tabor_packer::editing::Key::{Field, Name};
use tabor_packer::editing::{
    Draft, DraftCache, Reach, RecipeEditor, RecipeText, Spot, Sprite, find_sprites, guess_sheet,
};

/// A folder with the sprites `archer` and `ship`, and `tank`, a sheet of 3 by 2 cells.
struct Project {
    folder: tempfile::TempDir,
    editor: RecipeEditor,
}

const TANK_RECIPE: &str = "// The tank.\nSprite(\n    sheet: (size: (16, 16), rows: [\"n\", \"e\"]), // two rows\n)\n";

fn sheet(columns: u32, rows: u32) -> RgbaImage {
    RgbaImage::from_fn(16 * columns, 16 * rows, |x, y| {
        let is_drawn = (3..13).contains(&(x % 16)) && (2..14).contains(&(y % 16));
        Rgba(if is_drawn { [x as u8, y as u8, 7, 255] } else { [0; 4] })
    })
}

impl Project {
    fn new() -> Self {
        let project = Self { folder: tempfile::tempdir().unwrap(), editor: RecipeEditor::default() };
        for name in ["archer/walk_1", "archer/walk_2", "ship/sail_1", "ship/sail_2"] {
            let path = project.path(&format!("{name}.png"));
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            sheet(1, 1).save(path).unwrap();
        }
        sheet(3, 2).save(project.path("tank.png")).unwrap();
        project.write("tank.sprite.ron", TANK_RECIPE);
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    fn sprites(&self) -> Vec<Sprite> {
        find_sprites(&[self.folder.path().into()], &Options::default()).0
    }

    fn draft(&self, name: &str) -> Draft {
        let sprite = self.sprites().into_iter().find(|sprite| sprite.name == name).unwrap();
        sprite.draft(&Options::default(), &self.editor.unsaved(), &DraftCache::default(), &()).unwrap()
    }

    fn edit(&mut self, name: &str, change: impl FnOnce(&Draft, &mut RecipeText) -> Result<(), Diagnostic>) -> Draft {
        let (all, draft) = (self.sprites(), self.draft(name));
        let sprite = all.iter().find(|sprite| sprite.name == name).unwrap();
        self.editor.edit_sprite(sprite, &all, |text| change(&draft, text)).unwrap();
        self.editor.finish();
        self.draft(name)
    }

    fn set_pivot(&mut self, name: &str, x: i32) -> Draft {
        self.edit(name, |draft, text| {
            draft.set_pivot(text, Spot { frame: 0, animation: None, reach: Reach::Sprite }, Point { x, y: 0 });
            Ok(())
        })
    }
}

fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(path).unwrap()
}

fn pivot_x(draft: &Draft) -> Option<i32> {
    draft.pack.frame(0).unwrap().pivot().map(|pivot| pivot.x)
}

fn steps(animation: &Animation) -> Vec<Vec<(usize, u32)>> {
    let directions = animation.directions.iter();
    directions.map(|it| it.steps.iter().map(|step| (step.frame, step.milliseconds)).collect()).collect()
}

#[test]
fn animations_are_made_timed_reordered_renamed_and_removed_with_comments_kept() {
    let mut project = Project::new();
    project.edit("tank", |draft, text| draft.add_animation(text, "idle", &[0]));
    let draft = project.edit("tank", |draft, text| draft.add_animation(text, "fire", &[1, 2]));
    assert_eq!(steps(draft.pack.animation("tank/fire").unwrap()), [[(1, 100), (2, 100)], [(4, 100), (5, 100)]]);

    project.edit("tank", |draft, text| {
        let old = draft.pack.animation("tank/fire").unwrap();
        let mut new = Draft::with_steps(old, &[1, 0]);
        new.directions.iter_mut().for_each(|direction| direction.steps[0].milliseconds = 30);
        (new.loops, new.events) = (false, vec![Event::new("bang \"1\"".into(), 1)]);
        draft.change_animation(text, old, &new);
        Ok(())
    });
    project
        .edit("tank", |draft, text| draft.rename_animation(text, draft.pack.animation("tank/fire").unwrap(), "shoot"));
    let draft = project.edit("tank", |draft, text| {
        draft.remove_animation(text, draft.pack.animation("tank/idle").unwrap());
        Ok(())
    });

    let [shoot] = draft.pack.animations() else { panic!("{:?}", draft.pack.animations()) };
    assert_eq!((&shoot.name[..], shoot.loops, &shoot.events[0].name[..]), ("tank/shoot", false, "bang \"1\""));
    assert_eq!(steps(shoot), [[(2, 30), (1, 100)], [(5, 30), (4, 100)]]);
    let text = read(project.path("tank.sprite.ron"));
    assert!(text.starts_with("// The tank.\n") && text.contains("]), // two rows\n"), "{text}");
}

#[test]
fn an_edit_touches_one_sprite_even_under_a_shared_recipe() {
    let mut project = Project::new();
    project.write(".sprite.ron", r#"(pivot: (5, 0), animations: {"archer/walk": (milliseconds: 70)})"#);
    let archer = project.set_pivot("archer", 9);
    assert_eq!((pivot_x(&archer), pivot_x(&project.draft("ship"))), (Some(9), Some(5)));
    assert_eq!(steps(&archer.pack.animations()[0]), [[(0, 70), (1, 70)]]);
    tabor_packer::pack(&[project.folder.path()], &Options::default(), &()).unwrap();
}

#[test]
fn a_marker_is_placed_on_one_frame_or_on_all() {
    let mut project = Project::new();
    for (reach, x) in [(Reach::Sprite, 1), (Reach::Frame, 2)] {
        project.edit("tank", |draft, text| {
            draft.set_marker(text, Spot { frame: 4, animation: None, reach }, &Marker::new("gun", (x, 0), (0, 0)));
            Ok(())
        });
    }
    let draft = project.edit("tank", |draft, text| {
        draft.rename_marker(text, "gun", "muzzle");
        Ok(())
    });
    let places: Vec<i32> = draft.pack.frames().map(|frame| frame.marker("muzzle").unwrap().x).collect();
    assert_eq!(places, [1, 1, 1, 1, 2, 1]);
}

#[test]
fn undo_and_redo_restore_the_files_exactly() {
    let mut project = Project::new();
    project.set_pivot("tank", 3);
    project.set_pivot("ship", 4);
    let ship = project.sprites().into_iter().find(|sprite| sprite.name == "ship").unwrap();
    project.editor.undo().unwrap();
    assert!(!ship.recipe().exists());
    project.editor.undo().unwrap();
    assert_eq!((read(project.path("tank.sprite.ron")), project.editor.can_undo()), (TANK_RECIPE.into(), false));
    project.editor.redo();
    project.editor.redo();
    assert_eq!((pivot_x(&project.draft("tank")), pivot_x(&project.draft("ship"))), (Some(3), Some(4)));
}

#[test]
fn a_recipe_keeps_its_byte_order_mark_and_line_ends() {
    let mut project = Project::new();
    project.write("tank.sprite.ron", &format!("\u{feff}{}", TANK_RECIPE.replace('\n', "\r\n")));
    project.set_pivot("tank", 3);
    let text = read(project.path("tank.sprite.ron"));
    assert!(text.starts_with('\u{feff}') && text.contains("pivot: (3, 0)"), "{text:?}");
    assert_eq!(text.matches('\n').count(), text.matches("\r\n").count(), "{text:?}");
}

#[test]
fn an_edit_that_would_break_the_recipe_is_refused() {
    let mut project = Project::new();
    let path = project.path("tank.sprite.ron");
    let result = project.editor.edit(&path, |text| {
        text.set(&[Field("animations"), Name("a"), Field("speed")], "1");
        Ok(())
    });
    project.editor.finish();
    assert!(result.is_err() && !project.editor.can_undo());
    assert_eq!(read(path), TANK_RECIPE);
}

#[test]
fn a_change_from_outside_is_built_on_and_one_during_an_edit_loses_neither_version() {
    let mut project = Project::new();
    let path = project.path("tank.sprite.ron");
    project.set_pivot("tank", 1);
    project.write("tank.sprite.ron", &TANK_RECIPE.replace("The tank", "Theirs"));
    project.set_pivot("tank", 2);
    assert!(read(&path).contains("Theirs") && read(&path).contains("(2, 0)"));

    let drag = |text: &mut RecipeText| {
        text.set(&[Field("pivot")], "(7, 7)");
        Ok(())
    };
    project.editor.edit(&path, drag).unwrap();
    project.write("tank.sprite.ron", TANK_RECIPE);
    project.editor.finish();
    let (_, trouble) = project.editor.troubles().next().unwrap();
    assert!(trouble.is_conflict && read(trouble.copy.as_ref().unwrap()).contains("(7, 7)"));
    assert_eq!(read(&path), TANK_RECIPE);

    let theirs = project.editor.keep_mine(&path).unwrap().unwrap();
    assert!(read(theirs) == TANK_RECIPE && read(&path).contains("(7, 7)"));
    assert_eq!(project.editor.troubles().count(), 0);
}

#[test]
fn edits_that_cannot_be_written_are_kept_and_saved_later() {
    let mut project = Project::new();
    let path = project.path("gone/a.sprite.ron");
    project.write("gone", "a file where the folder should be");
    let edit = |text: &mut RecipeText| {
        text.set(&[Field("milliseconds")], "70");
        Ok(())
    };
    project.editor.edit(&path, edit).unwrap();
    project.editor.finish();
    let copy = project.editor.troubles().next().unwrap().1.copy.clone().unwrap();
    assert!(read(&copy).contains("70"));

    std::fs::remove_file(project.path("gone")).unwrap();
    std::fs::create_dir(project.path("gone")).unwrap();
    project.editor.save();
    assert!(read(&path).contains("70") && !copy.exists());
}

#[test]
fn a_grid_is_guessed_and_a_sheet_without_one_is_cut_by_its_islands() {
    for (columns, rows) in [(3, 2), (5, 1), (4, 7)] {
        assert_eq!(guess_sheet(&sheet(columns, rows)).size, Some((16, 16)));
    }

    let islands = [(1, 1, 9, 20), (13, 4, 30, 7), (20, 15, 5, 5), (31, 17, 11, 21)];
    let is_drawn =
        |x, y| islands.iter().any(|&(left, top, w, h)| (left..left + w).contains(&x) && (top..top + h).contains(&y));
    let scattered = RgbaImage::from_fn(47, 41, |x, y| Rgba([9, 9, 9, if is_drawn(x, y) { 255 } else { 0 }]));
    assert!(guess_sheet(&scattered).islands);
    let project = Project::new();
    scattered.save(project.path("tank.png")).unwrap();
    project.write("tank.sprite.ron", "(sheet: (islands: true))");
    let mut sizes: Vec<_> = project.draft("tank").pack.frames().map(|it| (it.rect().width, it.rect().height)).collect();
    sizes.sort();
    assert_eq!(sizes, [(5, 5), (9, 20), (11, 21), (30, 7)]);
}
