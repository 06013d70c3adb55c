//! The order in which mods load.

use super::{MANIFEST, Mod};
use crate::diagnostic::{Diagnostic, Diagnostics};

/// Each comes after those that it depends on, and otherwise they stay as they are given.
pub fn in_load_order(mods: Vec<Mod>) -> Result<Vec<Mod>, Diagnostics> {
    let find = |name: &str| mods.iter().position(|other| other.manifest.name == name);
    let mut errors = Diagnostics::default();
    let mut needs = vec![Vec::new(); mods.len()];
    for (place, own) in mods.iter().enumerate() {
        let mut fault = |cause: Diagnostic| errors.push(Diagnostic::at(&own.origin.join(MANIFEST), cause));
        if let Some(first) = find(&own.manifest.name).filter(|&first| first != place) {
            fault(
                Diagnostic::new(format!("{} is called {:?} too", mods[first].origin.display(), own.manifest.name))
                    .with_help("rename one"),
            );
        }
        for (name, range) in &own.manifest.dependencies {
            match find(name).map(|found| (found, &mods[found].manifest.version)) {
                Some((found, version)) if range.matches(version) => needs[place].push(found),
                Some((_, version)) => {
                    fault(Diagnostic::new(format!("it needs the mod {name:?} at {range}, but that is at {version}")))
                }
                None => fault(
                    Diagnostic::new(format!("it needs the mod {name:?}, which is missing"))
                        .with_help("give it with --mod"),
                ),
            }
        }
    }
    let mut order: Vec<usize> = Vec::new();
    let waits_for = |order: &[usize], place: usize| needs[place].iter().copied().find(|need| !order.contains(need));
    while let Some(first) = (0..mods.len()).find(|place| errors.is_empty() && !order.contains(place)) {
        let mut chain = vec![first];
        while let Some(need) = waits_for(&order, chain[chain.len() - 1]) {
            if let Some(start) = chain.iter().position(|&link| link == need) {
                let cycle: Vec<&str> =
                    chain[start..].iter().chain([&need]).map(|&i| &mods[i].manifest.name[..]).collect();
                return Err(Diagnostic::new(format!(
                    "the mods depend on each other in a cycle: {}",
                    cycle.join(" needs ")
                ))
                .into());
            }
            chain.push(need);
        }
        order.extend(chain.pop());
    }
    if errors.is_empty() { Ok(order.into_iter().map(|place| mods[place].clone()).collect()) } else { Err(errors) }
}
