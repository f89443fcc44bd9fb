"""Managing who one is."""

from klondike_protocol import requests
from klondike_server.identity import browser
from klondike_server.identity.devices import DeviceHandlers
from klondike_server.identity.download import Download
from klondike_server.identity.handlers import IdentityHandlers
from klondike_server.identity.limits import BROWSER_CALLS, CHANGES, DATA_PAGE_BYTES
from klondike_server.players import keys, limits
from klondike_server.records.profiles import Profiles
from klondike_server.wiring.feature import Feature, Route
from klondike_server.wiring.senders import ANYONE, PLAYER
from klondike_server.wiring.services import Services


def declare(services: Services, profiles: Profiles) -> Feature:
    identity = IdentityHandlers(services, profiles)
    devices = DeviceHandlers(services)
    download = Download(services, profiles)
    return Feature(
        offers=["link_codes", "recovery_keys", "devices", "my_data"],
        routes=[
            Route(requests.Rename, identity.rename, PLAYER, CHANGES, naming="name"),
            Route(requests.AskLinkCode, identity.link_code, PLAYER),
            Route(requests.AskRecoveryKey, identity.recovery_key, PLAYER, CHANGES),
            Route(requests.Identify, identity.identify, ANYONE),
            Route(requests.DeletePlayer, identity.delete, PLAYER),
            Route(requests.AskDevices, devices.devices, PLAYER),
            Route(requests.NameDevice, devices.name, PLAYER, CHANGES),
            Route(requests.SignOut, devices.sign_out, PLAYER),
            Route(requests.AskMyData, download.page, PLAYER),
        ],
        http=browser.router(services.throttle),
        jobs={"rename": services.follow_rename, "forget": services.features.follow_deletion},
        keys=keys.ALL,
        limits=[limits.DEVICES_PER_PLAYER, *limits.WRONG_KEYS.limits, *BROWSER_CALLS.limits, DATA_PAGE_BYTES],
        data={"player": download.player, "games_in_play": download.games_in_play},
    )
