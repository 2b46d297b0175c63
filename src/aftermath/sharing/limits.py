"""Bounds on what the network can ask, each well above what a table of players does."""

BODY_BYTES = 1_024
HEADER_BYTES = 16_384
CONNECTIONS = 200
STREAMS = 64
STREAMS_FOR_A_LINK = 8
# Requests from one address: for each good link, and for all else together.
BURST = 40
EACH_SECOND = 10
# A connection that sends no request is closed after this long.
IDLE_SECONDS = 10
# A stream is opened afresh this often, which clears away those of phones that vanished.
STREAM_SECONDS = 600
CODE_DIGITS = 6
CODE_SECONDS = 600
CODE_GUESSES = 5
# How long the form that spent the code may be sent again.
CODE_REPEAT_SECONDS = 30
