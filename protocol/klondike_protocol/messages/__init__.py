"""What the server sends: replies, and events. The reference lists them in the order of these imports."""

from klondike_protocol.messages.base import *
from klondike_protocol.messages.connection import *
from klondike_protocol.messages.rooms import *
from klondike_protocol.messages.play import *
from klondike_protocol.messages.records import *
from klondike_protocol.messages.identity import *
from klondike_protocol.messages.moderation import *
from klondike_protocol.messages.meeting import *
from klondike_protocol.messages.clubs import *
from klondike_protocol.messages.tournaments import *
from klondike_protocol.messages.outside import *
from klondike_protocol.messages.console import *
from klondike_protocol.messages.friends import *
from klondike_protocol.messages.habits import *
