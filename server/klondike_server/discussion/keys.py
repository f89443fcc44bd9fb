"""Where comments are stored. A comment's id begins with its daily's partition."""

from klondike_server.runtime.keys import KeyKind, by_id, by_name

comment = KeyKind("comment", by_id)
#: By a daily's code: a ranking of the comments that are shown, oldest first.
thread = KeyKind("thread", by_name)
#: By player: a ranking of their comments, each by the number in its daily's code.
comments_of = KeyKind("comments_of", by_id)

ALL = comment, thread, comments_of
