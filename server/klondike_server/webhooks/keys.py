"""Where webhooks are stored, each key by its club's id."""

from klondike_server.runtime.keys import KeyKind, by_name

#: They hold secret addresses.
webhooks = KeyKind("webhooks", by_name)
#: And by event and subject: it has been queued.
announced = KeyKind("announced", by_name)

ALL = webhooks, announced
