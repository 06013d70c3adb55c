### The texts of the game's window. A mod's `languages/CODE.ftl` translates or replaces any of them.

## The menu

menu = Game
menu-save = Save
menu-load = Load
menu-restart = Restart
back-to-menu = Main menu
back-to-editor = Back to the editor
menu-quit = Quit
menu-no-saves = Nothing is saved yet.
menu-zones = Show zones
menu-paths = Show paths
menu-senses = Show views, noises and ranked places
menu-sound = Sound
sound-volume = Volume
sound-effects = Effects
sound-ambience = Ambience
sound-music = Music
saved = Saved as { $path }
loaded = Loaded { $path }
held-by-debugger = The debugger holds a script in the middle of a tick. Let it go on first.
load-together = To go on from a saved game together, host it: tabor play FILE.save --host ADDR

## The bar over the battlefield

watching = You are watching.
watching-economy = You are watching. Select something to see its owner's stock.
amount = { $amount } { $resource }
part-of = { $part } of { $whole }
population = Population, and room for it
idle = { $count } idle
select-idle = Select the idle workers
peace-left = Peace for { $time }
faster = Faster
slower = Slower
pause = Pause
replay = Replay
replay-differs = It plays otherwise than it was recorded from { $time } on

## The panel under the battlefield

help-select = Select
help-select-text = Click, or drag a box. A double click takes all of a kind, and { $key } the whole army.
help-order = Order
help-order-text = Right-click to move, attack, gather or repair. Drag with that button to say which way to face. Shift queues.
help-groups = Groups
help-groups-text = Ctrl and a digit makes a group. The digit selects it, and a second press goes there.
help-look = Look
help-look-text = The arrow keys, the middle button or the minimap pan. The wheel zooms.
select-only = Select only these
health = Health { $health } of { $most }
armed = Damage { $damage }, range { $range }, armour { $armour }
unarmed = Armour { $armour }
in-formation = { $shape ->
    [line] In line
    [column] In column
   *[square] In square
    }
standing-firm = { $formation }, standing firm: +{ $damage }% damage, +{ $armour } armour
waits-for-room = { $item }: it needs housing, or room at the door
order-advance = Advance
order-stop = Stop
order-hold = Hold
order-hunt = Hunt
order-line = Line
order-column = Column
order-square = Square
order-loose = Break ranks
order-open = Open
order-close = Close
order-cancel = Cancel
order-destroy = Destroy
order-patrol = Patrol
patrol-here = Patrol to here
advance-here = Advance to here
seconds = { $seconds } s
shift-builds = Hold Shift to place several.
shift-trains = Shift trains ten.
shift-uses = With Shift, all of them use it.
cooldown = every { $seconds } s
is-aura = An aura: it is always on.
is-automatic = They also use it by themselves.
aim-place = { $ability }: choose a place
aim-friend = { $ability }: choose a friend
aim-enemy = { $ability }: choose an enemy

## Notices

researched = Researched: { $upgrade }.
built = Built: { $building }.
captured = Captured: { $kind }.
lost = Lost to the enemy: { $kind }.
defeated = { $player } is defeated.
under-attack = We are under attack!
no-ammunition = We cannot shoot: there is not enough { $resource }.
bot-failed = Player { $player }'s bot has failed, and resigns.
paused = Paused
draw = A draw
team-won = Team { $team } has won
victory = Victory
defeat = Defeat
player-1 = Blue
player-2 = Red
player-3 = Green
player-4 = Yellow
player-5 = Purple
player-6 = Orange
player-7 = Teal
player-8 = White

## Why an order is refused

refusal-peace = There is peace.
refusal-not-an-enemy = That is no enemy.
refusal-no-work = There is no work there.
refusal-unreachable = There is no way there.
refusal-cannot = None of them can do that.
refusal-needs = { $item } needs { $requirement } first.
refusal-not-enough = There is not enough { $resource }.
refusal-cannot-hit = None of them can hit that.
refusal-not-ready = That is not ready yet.
refusal-wrong-target = That cannot be used on this.
refusal-out-of-range = That is out of range.
refusal-queue-full = The queue is full.
refusal-queue-empty = Nothing is being made.
refusal-no-room = There is no room there.
refusal-foreign-land = That is another's land, and there is peace.
refusal-needs-deposit = That must stand on a deposit.
refusal-needs-water = That must stand by the water.
refusal-not-over-water = A bridge must stand over deep water.

## Playing together

lobby-hosting = You are hosting on { $address }
lobby-hosted = Hosted at { $address }
lobby-calling = Calling { $address }
lobby-fetching = Fetching the game
lobby-no-game = There is no game to play
lobby-nation-of = Nation of player { $player }
lobby-team-of = Team of player { $player }
lobby-team = Team { $team }
lobby-no-bot = No bot
lobby-bot = Bot: { $name }
lobby-a-bot = A bot
lobby-you = { $name } (you)
lobby-take-seat = Take this seat
lobby-is-ready = ready
lobby-not-ready = not ready
lobby-watching = Watching: { $names }
lobby-peace = Peace for
lobby-ready = Ready
lobby-watch = Only watch
lobby-start = Start
lobby-waits-for-all = The game can start when all are ready.
lobby-waits-for-host = The host starts the game.
chat = Chat
chat-hint = Say something to all
player-joined = { $name } has joined.
player-refused = { $name } cannot join, having other mods.
player-out = { $name } is out: { $cause }.
player-left = The game goes on without { $name }, who can rejoin.
player-returned = { $name } is back in the game.
player-away = away
player-watches = { $name } watches
order-delay = { $ticks ->
    [one] Orders run after one tick.
   *[other] Orders run after { $ticks } ticks.
    }
disconnected = Disconnected
game-over = The game is over
ended-by-host = The host has ended it.
waiting = Waiting
waiting-for = for { $names }

## The modder's tools

console = Console
profiler = Profiler
debugger = Debugger
reloaded = The mods have been reloaded.
edit-not-taken = The edit was not taken, and the old version plays on:
console-not-alone = Script can be typed only in a game of your own, since it would change the game.
console-hint = Script, like Engine.players(). Tab completes, and Up goes back.
console-held = The debugger holds a script.
profiler-tick = A tick takes { $milliseconds } ms of its 40
profiler-export = Export a trace
profiler-format = In Chrome's format, which Perfetto opens
profiler-wrote = Wrote { $path }
debug-off = To debug scripts, start the game with --debug.
debug-continue = Continue
debug-step-over = Step over
debug-step-in = Step in
debug-step-out = Step out
debug-pause = Stop at the next statement
debug-breakpoint = Breakpoint on line { $line }
debug-no-breakpoint = Click a line's number to stop there.
debug-condition = Stop on line { $line } if
debug-always = always
debug-running = The scripts are running.
debug-expression = an expression to evaluate
debug-stack = Stack
debug-variables = Variables
bot-reason = because { $reason }
bot-taken = { $score }, taken

## Missions

objectives = Objectives
objective-show = Look there
objective-open = New objective: { $objective }
objective-done = Done: { $objective }
objective-failed = Failed: { $objective }
triggers = Triggers
triggers-none = This scenario has no triggers.
trigger-fired = { $count ->
    [one] Fired at { $time }
   *[other] Fired { $count } times, last at { $time }
    }
trigger-waits = Waits for { $condition }
trigger-off = Switched off
end-after = { $scenario }, after { $time }
end-player = Player
end-team = Team
end-kills = Kills
end-losses = Losses
end-population = Population
end-next = Next mission
end-stay = Look around

## The main menu

main-sample-game = The sample game
main-campaigns = Campaigns
main-new-game = New game
main-join = Join a game
main-load = Load a game
main-replays = Replays
main-mods = Mods
main-settings = Settings
main-no-campaigns = These mods have no campaign.
main-play = Play
main-play-this = Play { $title }
main-watch = Watch
main-won = won
main-map = Map
main-generated-map = A generated map
main-from-a-file = From a file…
main-seed = Random seed
main-you = You
main-who-plays = Who plays player { $player }
main-with-others = Play with other people
main-all-networks = On all networks
main-this-machine = Only on this machine
main-listen-on = Listen on
main-address = The host's address
main-name = Your name
main-password = Password, if any
main-host = Host
main-connect = Connect
main-join-hint = Choose the same mods as the host first.
main-mods-hint = Mods load in the order that you tick them. Yours are in { $folder }
main-add-archive = Add a .tmod or .zip…
main-add-folder = Add a mod's folder…
main-language = Language
main-choose-language = Choose a language
main-system-language = The system's
main-language-name = { $code ->
    [en] English
    [de] Deutsch
   *[other] { $code }
    }
main-view = View
main-pan-speed = Scrolling speed
main-edge-scroll = Scroll at the window's edge
main-keys = Keys
main-keys-hint = Click one, and press its new key. Escape leaves it with none.
main-press-a-key = Press a key
main-key-for = The key for: { $action }
key-make = Build or train { $number }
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
    [select_army] Select the army
    [select_idle] Select idle workers
    [go_home] Look at your start
    [last_notice] Look at the last alarm
    [pan_left] Scroll left
    [pan_right] Scroll right
    [pan_up] Scroll up
    [pan_down] Scroll down
    [chat] { chat }
    [pause] { pause }
    [faster] { faster }
    [slower] { slower }
    [save] { menu-save }
    [load] { menu-load }
    [zones] { menu-zones }
    [paths] { menu-paths }
    [senses] Show views
    [console] { console }
    [profiler] { profiler }
    [debugger] { debugger }
    [triggers] { triggers }
    [debug_continue] { debugger }: { debug-continue }
    [debug_pause] { debugger }: { pause }
    [debug_breakpoint] { debugger }: Breakpoint
    [debug_step_over] { debugger }: { debug-step-over }
    [debug_step_in] { debugger }: { debug-step-in }
    [debug_step_out] { debugger }: { debug-step-out }
   *[other] { $action }
    }
