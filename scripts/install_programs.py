"""Install the system programs that the tests need and this machine lacks."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

TOOLS = Path(__file__).resolve().parent.parent / ".tools"
#: The first starts in a third of the CPU of the others, which saves the tests minutes.
CHROMIUM = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
#: Debian keeps it off the PATH.
POSTGRES = ("initdb", *(f"/usr/lib/postgresql/{version}/bin/initdb" for version in range(25, 12, -1)))


class Program(NamedTuple):
    commands: tuple[str, ...]
    #: Its package, by package manager.
    packages: dict[str, str]


def everywhere(package: str, **differently: str) -> dict[str, str]:
    """Name a package for every manager. An empty name means that a manager has none."""
    names = dict.fromkeys(("apt", "dnf", "apk", "pacman", "brew", "conda"), package) | differently
    return {manager.replace("apt", "apt-get"): name for manager, name in names.items() if name}


PROGRAMS = [
    Program(
        ("redis-server",), everywhere("redis", apt="redis-server", pacman="valkey", conda="redis-server")
    ),
    Program(CHROMIUM, everywhere("chromium", apt="chromium-headless-shell", conda="")),
    Program(POSTGRES, everywhere("postgresql", dnf="postgresql-server")),
    Program(("nginx", "/usr/sbin/nginx"), everywhere("nginx")),
    Program(("npm",), everywhere("npm", brew="node", conda="nodejs")),
]
DEPLOY_PROGRAMS = [
    Program(("caddy",), everywhere("caddy")),
    Program(("promtool",), everywhere("prometheus", conda="")),
    Program(("docker-compose",), everywhere("docker-compose", apt="")),
    Program(("valkey-server",), everywhere("valkey", apt="", conda="valkey-server")),
]
BROWSER_PROGRAMS = [
    Program(("firefox-esr", "firefox"), everywhere("firefox", apt="firefox-esr")),
    Program(("geckodriver",), everywhere("geckodriver", apt="", dnf="")),
    Program(("WebKitWebDriver",), {"apt-get": "webkit2gtk-driver"}),
    Program(("Xvfb",), {"apt-get": "xvfb"}),
]
GROUPS = {"tests": PROGRAMS, "deploy": DEPLOY_PROGRAMS, "browsers": BROWSER_PROGRAMS}

SYSTEM_MANAGERS = {
    "apt-get": ["install", "--yes", "--no-install-recommends"],
    "dnf": ["install", "--assumeyes"],
    "apk": ["add"],
    "pacman": ["--sync", "--needed", "--noconfirm"],
}


def first_found(*commands: str) -> str | None:
    return next((command for command in commands if shutil.which(command)), None)


def as_root() -> list[str] | None:
    """Return the prefix that runs a command as root without asking, if there is one."""
    if os.geteuid() == 0:
        return []
    can_sudo = (
        shutil.which("sudo") and subprocess.run(["sudo", "-n", "true"], capture_output=True).returncode == 0
    )
    return ["sudo"] if can_sudo else None


def plan(program: Program) -> list[list[str]] | None:
    """Return the commands that install a program: as root, else from conda-forge, else with a password."""
    manager, root = first_found(*SYSTEM_MANAGERS), as_root()
    conda = first_found("micromamba", "mamba", "conda")
    if shutil.which("brew") and "brew" in program.packages:
        return [["brew", "install", program.packages["brew"]]]
    if conda and "conda" in program.packages and (root is None or manager not in program.packages):
        action = "install" if (TOOLS / "conda-meta").exists() else "create"
        where = ["--prefix", str(TOOLS), "--override-channels", "--channel", "conda-forge"]
        return [[conda, action, "--yes", "--quiet", *where, program.packages["conda"]]]
    if root is None and shutil.which("sudo") and sys.stdin.isatty():
        root = ["sudo"]
    if manager is None or manager not in program.packages or root is None:
        return None
    update = [[*root, "apt-get", "update", "-qq"]] if manager == "apt-get" else []
    return [*update, [*root, manager, *SYSTEM_MANAGERS[manager], *program.packages[manager].split()]]


def main() -> None:
    for program in GROUPS[sys.argv[1] if sys.argv[1:] else "tests"]:
        if first_found(*program.commands):
            continue
        name, commands = program.commands[0], plan(program)
        if commands is None:
            sys.exit(f"The tests need {name}, and nothing here can install it. Install it, then try again.")
        print(
            f"The tests need {name}. Installing it with: {' && '.join(map(shlex.join, commands))}", flush=True
        )
        for command in commands:
            if subprocess.run(command, env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"}).returncode:
                sys.exit(f"Installing {name} failed. Install it by hand, then try again.")


if __name__ == "__main__":
    main()
