### The sample game in German. Model-written, and not reviewed by a native speaker.

unit-boat = Kanonenboot
    .description = Eine Kanone auf dem Wasser.
unit-cannon = Kanone
    .description = Bricht Mauern und dichte Reihen. Jeder Schuss verbraucht Kohle und Eisen.
unit-cuirassier = Kürassier
    .description = Gepanzert, und reitet alles nieder außer Piken.
unit-lancer = Lanzenreiter
    .description = Schnell und billig: für Überfälle und die Jagd auf Geschütze.
unit-musketeer = Musketier
    .description = Feuert langsam eine schwere Kugel. Jeder Schuss verbraucht Kohle.
unit-peasant = Bauer
    .description = Sammelt und baut. Ein Feind nimmt ihn gefangen, wenn kein Soldat in der Nähe ist.
unit-pikeman = Pikenier
    .description = Billig, und tödlich für Pferde.
unit-rifleman = Schütze
    .description = Flink, und trifft aus größerer Entfernung. Jeder Schuss verbraucht Kohle.

building-barracks = Kaserne
    .description = Bildet Fußvolk aus.
building-bridge = Brücke
    .description = Von Ufer zu Ufer ziehen. Boote fahren darunter durch.
building-coal = Kohle
    .description = Baue eine Mine darauf.
building-dock = Werft
    .description = Steht am Wasser und baut Boote.
building-field = Feld
    .description = Vier Bauern ernten hier Nahrung.
building-foundry = Gießerei
    .description = Gießt Kanonen.
building-gate = Tor
    .description = Entlang einer Mauer ziehen. Wähle es aus, um es zu öffnen oder zu schließen.
building-gold = Gold
    .description = Baue eine Mine darauf.
building-hall = Rathaus
    .description = Bildet Bauern aus und nimmt Nahrung, Holz und Stein an.
building-house = Haus
    .description = Platz für 25 weitere.
building-iron = Eisen
    .description = Baue eine Mine darauf.
building-mill = Mühle
    .description = Nimmt Nahrung, Holz und Stein an. Baue sie bei Feldern, Wald oder Fels.
building-mine = Mine
    .description = Steht auf Gold, Eisen oder Kohle. Sechs Bauern arbeiten darin.
building-stable = Stall
    .description = Bildet Reiter aus.
building-tower = Turm
    .description = Feuert auf jeden, der sich nähert. Jeder Schuss verbraucht Kohle.
building-wall = Mauer
    .description = Ziehen, um eine Linie zu legen.

nation-crown = Krone
    .description = Langsam und standfest: Rüstung, Salven und Kanonen.
nation-steppe = Steppe
    .description = Schnell und leicht: Büchsen, Lanzenreiter und Überfälle. Sie gießt keine Kanonen.

upgrade-boring = Rohrbohrung
    .description = Kanonen reichen 8 Felder weiter.
upgrade-breastplates = Brustpanzer
    .description = Fußvolk bekommt 3 Rüstung mehr.
upgrade-cartridges = Patronen
    .description = Musketen und Büchsen laden eine Sekunde schneller.
upgrade-carts = Karren
    .description = Bauern bringen die Hälfte mehr.
upgrade-horseshoes = Hufeisen
    .description = Reiter sind schneller und zäher.

scenario-battle = Schlacht
    .description = Achttausend marschieren, treffen aufeinander und kämpfen, während zwischen ihnen Mauern entstehen und fallen.
scenario-holdout = Ausharren
    .description = Baue eine Stadt, wehre die Überfälle ab und vernichte den Feind.
scenario-skirmish = Gefecht
    .description = Baue eine Stadt und ein Heer, und vernichte die des Feindes.

resource-food = Nahrung
    .shortage = Hungersnot! Es gibt keine Nahrung, und unsere Leute sterben.
resource-wood = Holz
resource-stone = Stein
resource-gold = Gold
resource-iron = Eisen
resource-coal = Kohle

advice-field = Wähle einige Bauern und baue ein Feld beim Rathaus: Alle müssen essen. Ein Rechtsklick auf Bäume oder Fels bringt Holz und Stein.
advice-barracks = Baue eine Kaserne und bilde Pikeniere aus. Der Feind kommt bald nach dem Ende des Friedens.
advice-mine = Ein Rechtsklick mit Bauern auf Gold, Eisen oder Kohle baut eine Mine. Musketen brauchen alle drei.
advice-house = Baue Häuser, um Platz für ein größeres Heer zu schaffen.

no-ammunition = Unsere Waffen schweigen: Es gibt nichts, um sie zu laden.
