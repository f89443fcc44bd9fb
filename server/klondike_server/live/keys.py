"""Where nodes say what goes on at them."""

from klondike_server.runtime.keys import KeyKind

#: By node: its players and its public rooms. It expires unless it is renewed.
pulse = KeyKind("pulse", exported=False)
#: A ranking of the nodes that have one.
pulses = KeyKind("pulses", exported=False)

ALL = pulse, pulses
