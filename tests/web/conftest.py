import json

import pytest
from playwright.async_api import async_playwright

from klondike_server.app.node import Node
from klondike_server.app.settings import Settings
from tests.support.browser import DESKTOP, IMPORT_MODULE, QUIET, Seat, chromium
from tests.support.processes import NodeProcess
from tests.support.screens import Scene


@pytest.fixture
def node(tmp_path, redis_url):
    with NodeProcess(tmp_path, "--redis", redis_url) as process:
        yield process
    assert "Traceback" not in process.log.read_text()


@pytest.fixture
async def node_in_process(redis_url, logs):
    async with Node(Settings(port=0, redis=redis_url)).running() as node:
        yield node


@pytest.fixture
def site_port(request, logs):
    """A process is slow to start, so only a test that asks for ``node`` gets one."""
    if "node" in request.fixturenames:
        return request.getfixturevalue("node").port
    if "make_world" in request.fixturenames:  # a node on the real clock would run that world's jobs
        return None
    return request.getfixturevalue("node_in_process").port


@pytest.fixture(scope="session")
async def browser():
    flags = [*QUIET, "--host-resolver-rules=MAP cards.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    async with async_playwright() as playwright:
        launched = await playwright.chromium.launch(executable_path=chromium(), args=flags)
        yield launched
        await launched.close()


@pytest.fixture
async def visit(browser, site_port, redis_url):
    """Open the site on a new device. It is reached by a name, so that it is plain, insecure http."""
    seats = []

    async def open_site(path="/", device=DESKTOP, port=site_port, token=None, **options):
        if token:
            stored = [{"name": "klondike", "value": json.dumps({"token": token})}]
            options["storage_state"] = {
                "origins": [{"origin": f"http://cards.test:{port}", "localStorage": stored}]
            }
        options = {"reduced_motion": "reduce", **device, **options}  # motion doubles what a move costs
        context = await browser.new_context(base_url=f"http://cards.test:{port}", **options)
        await context.add_init_script(IMPORT_MODULE)
        seats.append(Seat(await context.new_page(), redis_url))
        await seats[-1].page.goto(path)
        return seats[-1]

    yield open_site
    for context in browser.contexts:
        await context.close()
    assert [error for seat in seats for error in seat.errors] == []


@pytest.fixture
async def scene(make_world, redis_url):
    return await Scene(await make_world(redis=redis_url)).set_up()
