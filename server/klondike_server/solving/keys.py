"""Where proven deals are stored."""

from klondike_server.runtime.keys import KeyKind

#: By kind: a ranking of seeds. No backup holds it, since a restored seed may have been dealt meanwhile.
deals = KeyKind("deals", exported=False)

ALL = (deals,)
