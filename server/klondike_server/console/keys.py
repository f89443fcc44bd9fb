"""Where each node reports on itself."""

from klondike_server.runtime.keys import KeyKind

report = KeyKind("node_report", exported=False)
#: A ranking of the nodes that have one.
reporting = KeyKind("reporting_nodes", exported=False)

ALL = report, reporting
