"""How long things take at a table, in seconds. Every wait in the tracker is one of these."""

# A die that has kept still for this long is at rest.
REST = 0.09
# A short pause. Frames further apart than this may hide a whole tumble.
MOMENT = 0.25
# The least that it takes to pick a die up and let it go, or to bring one to a place and leave it there.
HANDLING = 0.4
# A usual tumble. It is also how long a better look at a doubtful die is waited for.
TUMBLE = 0.8
# Between dice that are thrown one after another as one throw.
STRAGGLER = 4.0
# Nothing is waited for longer than this.
LONGEST_WAIT = 8.0
