import asyncio
import http.client

from tests.support.wire import eventually


def fetch(port, path, method="GET", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
    connection.request(
        method, path, headers={name.replace("_", "-"): value for name, value in headers.items()}
    )
    with connection.getresponse() as response:
        return response.status, response.headers, response.read()


async def answers(port, path, status):
    return (await asyncio.to_thread(fetch, port, path))[0] == status


async def readiness(port):
    return (await asyncio.to_thread(fetch, port, "/readyz"))[2].decode()


async def until_readiness_says(port, words):
    async def says():
        return (line := await readiness(port)).count("\n") == 1 and words in line

    await eventually(says)


async def get(world, path, method="GET", **headers):
    return await asyncio.to_thread(fetch, world.node.port, path, method, **headers)
