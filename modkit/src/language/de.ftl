### The game's window in German. Model-written, and not reviewed by a native speaker.

## The menu

menu = Spiel
menu-save = Speichern
menu-load = Laden
menu-restart = Neu beginnen
back-to-menu = Hauptmenü
back-to-editor = Zurück zum Editor
menu-quit = Beenden
menu-no-saves = Es ist noch nichts gespeichert.
menu-zones = Zonen zeigen
menu-paths = Wege zeigen
menu-senses = Sichtfelder, Geräusche und bewertete Orte zeigen
menu-sound = Ton
sound-volume = Lautstärke
sound-effects = Effekte
sound-ambience = Umgebung
sound-music = Musik
saved = Gespeichert als { $path }
loaded = { $path } geladen
held-by-debugger = Der Debugger hält ein Skript mitten in einem Tick an. Lass es erst weiterlaufen.
load-together = Um ein gespeichertes Spiel gemeinsam fortzusetzen, eröffne es: tabor play DATEI.save --host ADRESSE

## The bar over the battlefield

watching = Du schaust zu.
watching-economy = Du schaust zu. Wähle etwas aus, um den Vorrat seines Besitzers zu sehen.
amount = { $amount } { $resource }
part-of = { $part } von { $whole }
population = Bevölkerung und Platz dafür
idle = { $count } untätig
select-idle = Untätige Arbeiter auswählen
peace-left = Noch { $time } Frieden
faster = Schneller
slower = Langsamer
pause = Pause
replay = Aufzeichnung
replay-differs = Ab { $time } läuft es anders als aufgezeichnet

## The panel under the battlefield

help-select = Auswählen
help-select-text = Klicke oder ziehe einen Rahmen. Ein Doppelklick wählt alle einer Art, { $key } das ganze Heer.
help-order = Befehlen
help-order-text = Rechtsklick zum Bewegen, Angreifen, Sammeln oder Reparieren. Ziehen mit dieser Taste gibt die Blickrichtung an. Umschalt reiht ein.
help-groups = Gruppen
help-groups-text = Strg und eine Ziffer bildet eine Gruppe. Die Ziffer wählt sie aus, ein zweiter Druck springt dorthin.
help-look = Umsehen
help-look-text = Pfeiltasten, mittlere Maustaste oder Minikarte verschieben die Ansicht. Das Mausrad zoomt.
select-only = Nur diese auswählen
health = Leben { $health } von { $most }
armed = Schaden { $damage }, Reichweite { $range }, Rüstung { $armour }
unarmed = Rüstung { $armour }
in-formation = { $shape ->
    [line] In Linie
    [column] In Kolonne
   *[square] Im Karree
    }
standing-firm = { $formation }, standfest: +{ $damage } % Schaden, +{ $armour } Rüstung
waits-for-room = { $item }: Es fehlt Wohnraum oder Platz vor der Tür
order-advance = Vorrücken
order-stop = Halt
order-hold = Halten
order-hunt = Jagen
order-line = Linie
order-column = Kolonne
order-square = Karree
order-loose = Auflösen
order-open = Öffnen
order-close = Schließen
order-cancel = Abbrechen
order-destroy = Zerstören
order-patrol = Streife
patrol-here = Streife bis hierher
advance-here = Hierher vorrücken
seconds = { $seconds } s
shift-builds = Mit Umschalt lassen sich mehrere setzen.
shift-trains = Umschalt bildet zehn aus.
shift-uses = Mit Umschalt setzen alle sie ein.
cooldown = alle { $seconds } s
is-aura = Eine Aura: Sie wirkt immer.
is-automatic = Sie setzen sie auch von selbst ein.
aim-place = { $ability }: Wähle einen Ort
aim-friend = { $ability }: Wähle einen Freund
aim-enemy = { $ability }: Wähle einen Feind

## Notices

researched = Erforscht: { $upgrade }.
built = Gebaut: { $building }.
captured = Erobert: { $kind }.
lost = An den Feind verloren: { $kind }.
defeated = { $player } ist besiegt.
under-attack = Wir werden angegriffen!
no-ammunition = Wir können nicht schießen: Es fehlt an { $resource }.
bot-failed = Der Bot von Spieler { $player } ist ausgefallen und gibt auf.
paused = Pausiert
draw = Unentschieden
team-won = Team { $team } hat gewonnen
victory = Sieg
defeat = Niederlage
player-1 = Blau
player-2 = Rot
player-3 = Grün
player-4 = Gelb
player-5 = Lila
player-6 = Orange
player-7 = Türkis
player-8 = Weiß

## Why an order is refused

refusal-peace = Es herrscht Frieden.
refusal-not-an-enemy = Das ist kein Feind.
refusal-no-work = Dort gibt es keine Arbeit.
refusal-unreachable = Dorthin führt kein Weg.
refusal-cannot = Keiner von ihnen kann das.
refusal-needs = { $item } braucht zuerst: { $requirement }.
refusal-not-enough = Es fehlt an { $resource }.
refusal-cannot-hit = Keiner von ihnen kann das treffen.
refusal-not-ready = Das ist noch nicht bereit.
refusal-wrong-target = Darauf lässt sich das nicht anwenden.
refusal-out-of-range = Das ist außer Reichweite.
refusal-queue-full = Die Warteschlange ist voll.
refusal-queue-empty = Es wird nichts hergestellt.
refusal-no-room = Dort ist kein Platz.
refusal-foreign-land = Das ist fremdes Land, und es herrscht Frieden.
refusal-needs-deposit = Das muss auf einem Vorkommen stehen.
refusal-needs-water = Das muss am Wasser stehen.
refusal-not-over-water = Eine Brücke muss über tiefem Wasser stehen.

## Playing together

lobby-hosting = Du bist Gastgeber auf { $address }
lobby-hosted = Gastgeber: { $address }
lobby-calling = Verbinde mit { $address }
lobby-fetching = Das Spiel wird geholt
lobby-no-game = Es gibt kein Spiel
lobby-nation-of = Nation von Spieler { $player }
lobby-team-of = Team von Spieler { $player }
lobby-team = Team { $team }
lobby-no-bot = Kein Bot
lobby-bot = Bot: { $name }
lobby-a-bot = Ein Bot
lobby-you = { $name } (du)
lobby-take-seat = Diesen Platz nehmen
lobby-is-ready = bereit
lobby-not-ready = nicht bereit
lobby-watching = Zuschauer: { $names }
lobby-peace = Frieden für
lobby-ready = Bereit
lobby-watch = Nur zuschauen
lobby-start = Starten
lobby-waits-for-all = Das Spiel kann beginnen, wenn alle bereit sind.
lobby-waits-for-host = Der Gastgeber startet das Spiel.
chat = Chat
chat-hint = Sag etwas zu allen
player-joined = { $name } ist beigetreten.
player-refused = { $name } kann wegen anderer Mods nicht beitreten.
player-out = { $name } ist draußen: { $cause }.
player-left = Das Spiel geht ohne { $name } weiter. Eine Rückkehr ist möglich.
player-returned = { $name } ist zurück im Spiel.
player-away = abwesend
player-watches = { $name } schaut zu
order-delay = { $ticks ->
    [one] Befehle wirken nach einem Tick.
   *[other] Befehle wirken nach { $ticks } Ticks.
    }
disconnected = Verbindung getrennt
game-over = Das Spiel ist vorbei
ended-by-host = Der Gastgeber hat es beendet.
waiting = Warten
waiting-for = auf { $names }

## The modder's tools

console = Konsole
profiler = Profiler
debugger = Debugger
reloaded = Die Mods wurden neu geladen.
edit-not-taken = Die Änderung wurde nicht übernommen, die alte Fassung läuft weiter:
console-not-alone = Skript lässt sich nur in einem eigenen Spiel eingeben, weil es das Spiel ändern würde.
console-hint = Skript, etwa Engine.players(). Tab ergänzt, Pfeil nach oben blättert zurück.
console-held = Der Debugger hält ein Skript an.
profiler-tick = Ein Tick braucht { $milliseconds } ms von 40
profiler-export = Ablauf exportieren
profiler-format = Im Format von Chrome, das Perfetto öffnet
profiler-wrote = { $path } geschrieben
debug-off = Starte das Spiel mit --debug, um Skripte zu debuggen.
debug-continue = Weiter
debug-step-over = Überspringen
debug-step-in = Hineinspringen
debug-step-out = Herausspringen
debug-pause = Bei der nächsten Anweisung anhalten
debug-breakpoint = Haltepunkt in Zeile { $line }
debug-no-breakpoint = Klicke auf eine Zeilennummer, um dort anzuhalten.
debug-condition = In Zeile { $line } anhalten, wenn
debug-always = immer
debug-running = Die Skripte laufen.
debug-expression = ein auszuwertender Ausdruck
debug-stack = Aufrufe
debug-variables = Variablen
bot-reason = weil { $reason }
bot-taken = { $score }, gewählt

## Missionen

objectives = Ziele
objective-show = Dorthin sehen
objective-open = Neues Ziel: { $objective }
objective-done = Erreicht: { $objective }
objective-failed = Verfehlt: { $objective }
triggers = Auslöser
triggers-none = Dieses Szenario hat keine Auslöser.
trigger-fired = { $count ->
    [one] Ausgelöst bei { $time }
   *[other] { $count }-mal ausgelöst, zuletzt bei { $time }
    }
trigger-waits = Wartet auf { $condition }
trigger-off = Ausgeschaltet
end-after = { $scenario }, nach { $time }
end-player = Spieler
end-team = Team
end-kills = Besiegt
end-losses = Verluste
end-population = Bevölkerung
end-next = Nächste Mission
end-stay = Umsehen

## Das Hauptmenü

main-sample-game = Das Beispielspiel
main-campaigns = Feldzüge
main-new-game = Neues Spiel
main-join = Beitreten
main-load = Spiel laden
main-replays = Aufzeichnungen
main-mods = Mods
main-settings = Einstellungen
main-no-campaigns = Diese Mods haben keinen Feldzug.
main-play = Spielen
main-play-this = { $title } spielen
main-watch = Zusehen
main-won = gewonnen
main-map = Karte
main-generated-map = Eine erzeugte Karte
main-from-a-file = Aus einer Datei…
main-seed = Zufallswert
main-you = Du
main-who-plays = Wer Spieler { $player } führt
main-with-others = Mit anderen spielen
main-all-networks = In allen Netzen
main-this-machine = Nur auf diesem Rechner
main-listen-on = Erreichbar unter
main-address = Adresse des Gastgebers
main-name = Dein Name
main-password = Passwort, falls nötig
main-host = Eröffnen
main-connect = Verbinden
main-join-hint = Wähle zuerst dieselben Mods wie der Gastgeber.
main-mods-hint = Mods werden in der Reihenfolge geladen, in der du sie ankreuzt. Deine liegen in { $folder }
main-add-archive = .tmod oder .zip hinzufügen…
main-add-folder = Ordner eines Mods hinzufügen…
main-language = Sprache
main-choose-language = Sprache wählen
main-system-language = Die des Systems
main-language-name = { $code ->
    [en] English
    [de] Deutsch
   *[other] { $code }
    }
main-view = Ansicht
main-pan-speed = Tempo des Bildlaufs
main-edge-scroll = Bildlauf am Fensterrand
main-keys = Tasten
main-keys-hint = Klicke eine an und drücke die neue Taste. Escape entfernt sie.
main-press-a-key = Taste drücken
main-key-for = Die Taste für: { $action }
key-make = Bauen oder ausbilden { $number }
key-action = { $action ->
    [advance] { order-advance }
    [patrol] { order-patrol }
    [stop] { order-stop }
    [hold] { order-hold }
    [hunt] { order-hunt }
    [line] { order-line }
    [column] { order-column }
    [square] { order-square }
    [loose] { order-loose }
    [destroy] { order-destroy }
    [select_army] Das Heer wählen
    [select_idle] Untätige wählen
    [go_home] Zum Start sehen
    [last_notice] Zum letzten Alarm sehen
    [pan_left] Bildlauf nach links
    [pan_right] Bildlauf nach rechts
    [pan_up] Bildlauf nach oben
    [pan_down] Bildlauf nach unten
    [chat] { chat }
    [pause] { pause }
    [faster] { faster }
    [slower] { slower }
    [save] { menu-save }
    [load] { menu-load }
    [zones] { menu-zones }
    [paths] { menu-paths }
    [senses] Sichtfelder zeigen
    [console] { console }
    [profiler] { profiler }
    [debugger] { debugger }
    [triggers] { triggers }
    [debug_continue] { debugger }: { debug-continue }
    [debug_pause] { debugger }: { pause }
    [debug_breakpoint] { debugger }: Haltepunkt
    [debug_step_over] { debugger }: { debug-step-over }
    [debug_step_in] { debugger }: { debug-step-in }
    [debug_step_out] { debugger }: { debug-step-out }
   *[other] { $action }
    }
