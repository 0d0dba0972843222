"""The rules: values and pure functions, with no socket, clock or random source.

Where the printed rules are silent, we rule that:

- a seat drawn by lot leads round 1, and whoever takes a trick leads the next;
- after two Jokers, the third card sets the nation;
- a Pirate after a Joker lead is Cannon Fire, unless the table chose `follow`;
- equal totals share a place.
"""
