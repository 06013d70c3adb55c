//! No command writes over a file that it has read.

use crate::sandbox::{RED, Sandbox, files_under, strip};

const TOWN: &str = r#"<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="1" tileheight="1">
 <tileset firstgid="1" name="t" tilewidth="1" tileheight="1" tilecount="1" columns="1"><image source="town.png" width="1" height="1"/></tileset>
 <layer name="ground" width="2" height="1"><data encoding="csv">1,1</data></layer></map>"#;

#[test]
fn every_output_of_every_command_spares_every_input() {
    let sandbox = Sandbox::new();
    sandbox.write("town.tmx", TOWN);
    sandbox.save("town.png", &strip(&[RED]));
    sandbox.save("art/a.png", &strip(&[RED]));
    sandbox.write("art/art.sprite.ron", "()");
    sandbox.write("a.scen", "version 1\n0\ta.map\t96\t96\t1\t1\t2\t2\t1.4\n");
    for setup in [
        "map generate --size 96 -o a.map.ron",
        "zones a.map.ron -o a.nav",
        "pack art -o a.tsp",
        "new m",
        "build m -o m.tmod",
        "run skirmish --map a.map.ron --ticks 1 --save a.save",
        "playtest skirmish --map a.map.ron --seeds 1 --ticks 1 -o a.json",
    ] {
        sandbox.ok(&setup.split(' ').collect::<Vec<_>>());
    }
    std::fs::copy(sandbox.path("a.tsp"), sandbox.path("pack.json")).unwrap();
    let contents = || {
        let names = files_under(&sandbox.path("")).into_iter().filter(|name| !name.starts_with(".home"));
        names.map(|name| (sandbox.read(&name), name)).collect::<Vec<_>>()
    };
    let before = contents();
    for command in [
        "map render town.tmx -o town.png",
        "map import town.tmx -o town.png",
        "map import a.map.ron --mask town.png -o art/../town.png",
        "zones town.tmx -o new.nav --png town.png",
        "zones a.map.ron --nav a.nav -o a.nav",
        "path a.map.ron --scen a.scen --png a.scen",
        "spots a.map.ron --png a.map.ron",
        "pack art -o art/art.sprite.ron",
        "pack art -o new.tsp --depfile art/a.png",
        "atlas art -o art/a.png",
        "atlas pack.json -o pack.png",
        "inspect art --png art/a.png",
        "unpack a.tsp --gif -o a.tsp",
        "build m -o m/mod.ron",
        "run skirmish --map a.map.ron --ticks 1 --save a.map.ron",
        "run skirmish --map a.map.ron --ticks 1 --save new.save --trace a.map.ron",
        "run a.save --ticks 1 --record a.save",
        "run trial --mod m --ticks 1 --save m/scripts/trial.js",
        "run trial --mod m.tmod --ticks 1 --trace m.tmod",
        "playtest skirmish --map a.map.ron --ticks 1 --against a.json -o a.json",
    ] {
        let run = sandbox.run(&command.split(' ').collect::<Vec<_>>());
        assert!(
            run.code == Some(1) && run.stderr.contains("it is the input; choose another output"),
            "{command}: {}",
            run.stderr
        );
        assert!(contents() == before, "{command}");
    }
    sandbox.refuses(&["run", "a.save", "--ticks", "1", "--save", "x", "--trace", "./x"], &["two outputs"]);
}
