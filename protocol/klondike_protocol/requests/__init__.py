"""What a client sends. The reference lists them in the order of these imports."""

from klondike_protocol.requests.base import *
from klondike_protocol.requests.connection import *
from klondike_protocol.requests.rooms import *
from klondike_protocol.requests.play import *
from klondike_protocol.requests.records import *
from klondike_protocol.requests.identity import *
from klondike_protocol.requests.moderation import *
from klondike_protocol.requests.meeting import *
from klondike_protocol.requests.clubs import *
from klondike_protocol.requests.tournaments import *
from klondike_protocol.requests.outside import *
from klondike_protocol.requests.console import *
from klondike_protocol.requests.friends import *
from klondike_protocol.requests.habits import *
