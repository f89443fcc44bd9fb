"""Where moderation is stored. It all lies in one partition, so a document and its lists change together."""

from klondike_server.runtime.keys import KeyKind

report = KeyKind("report")
#: A ranking of the open reports, oldest first.
reports = KeyKind("reports")
#: And of those about moderators, which go to the operator alone.
staff_reports = KeyKind("staff_reports")
action = KeyKind("action")
#: A ranking of all actions, newest first.
log = KeyKind("actions")
#: By player: the reports by or about them, and the actions on them, for a deletion to find.
reports_of = KeyKind("reports_of")
actions_on = KeyKind("actions_on")

ALL = report, reports, staff_reports, action, log, reports_of, actions_on
