"""Where webhooks are stored, each key by its club's id."""

from klondike_server.runtime.keys import KeyKind, by_name

#: They hold secret addresses.
webhooks = KeyKind("webhooks", by_name)
#: And by tournament: what was last posted about it.
told = KeyKind("told", by_name)
#: And by date: that daily has been queued.
announced = KeyKind("announced", by_name)
#: A ranking of the clubs with a webhook whose last post failed.
failing = KeyKind("failing_webhooks", exported=False)

ALL = failing, webhooks, told, announced
