### What the scripts say. Titles stand in the definitions.

bounty = A fallen enemy leaves { $mana } mana.
