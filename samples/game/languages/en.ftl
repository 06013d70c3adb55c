### What the sample game's scripts say, and its own words for the window. Titles stand in the definitions.

advice-field = Select some peasants and build a field by the hall: everyone eats. Right-click trees or rock for wood and stone.
advice-barracks = Build barracks, and train pikemen. The enemy comes soon after the peace ends.
advice-mine = Right-click gold, iron or coal with peasants to build a mine. Muskets need all three.
advice-house = Build houses, to make room for a larger army.

no-ammunition = Our guns are silent: there is nothing to load them with.
