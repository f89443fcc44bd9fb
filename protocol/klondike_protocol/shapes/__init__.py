"""The objects that the server's messages are made of."""

from klondike_protocol.shapes.base import *
from klondike_protocol.shapes.identity import *
from klondike_protocol.shapes.play import *
from klondike_protocol.shapes.rooms import *
from klondike_protocol.shapes.records import *
from klondike_protocol.shapes.moderation import *
from klondike_protocol.shapes.meeting import *
from klondike_protocol.shapes.clubs import *
from klondike_protocol.shapes.tournaments import *
from klondike_protocol.shapes.outside import *
from klondike_protocol.shapes.console import *
from klondike_protocol.shapes.friends import *
from klondike_protocol.shapes.habits import *
