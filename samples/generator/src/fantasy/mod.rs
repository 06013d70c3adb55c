//! The art, the ground, the map and the sounds of the sample that stands alone.

mod drake;
mod elves;
mod glade;
mod sounds;
mod spells;
mod town;

use std::path::Path;

use crate::sheets::Failure;

pub fn write_all(folder: &Path) -> Result<(), Failure> {
    for sprite in [elves::sprites(), vec![drake::sprite()], town::sprites(), spells::sprites()].iter().flatten() {
        sprite.pack_into(&folder.join("sprites"))?;
    }
    glade::write(folder)?;
    sounds::write_all(&folder.join("sounds"))
}
