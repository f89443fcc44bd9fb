"""Make the JavaScript kit's tarball, for npm install. Usage: pack_kit.py FOLDER"""

import json
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
_COMPILER = {
    "allowJs": True,
    "checkJs": True,
    "strict": True,
    "declaration": True,
    "emitDeclarationOnly": True,
}


def pack(destination: Path) -> Path:
    """The scripts go in as the node serves them, beside types that are made from their comments."""
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    manifest = {
        "name": "klondike-client",
        "version": version,
        "description": "A client for Klondike Race that reconnects, resyncs and resends.",
        "license": "MIT",
        "type": "module",
        "exports": {".": "./client.js", "./protocol": {"types": "./protocol.d.ts"}},
        "files": ["*.js", "*.d.ts"],
    }
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for script in (ROOT / "clients/web/klondike_web/static/kit").glob("*.js"):
            source = script.read_text("utf-8").replace('from "protocol"', 'from "./protocol.js"')
            (folder / script.name).write_text(source, "utf-8")
        for file in ("clients/web/protocol.d.ts", "LICENSE"):
            shutil.copy(ROOT / file, folder)
        (folder / "package.json").write_text(json.dumps(manifest, indent=2))
        options = _COMPILER | {"target": "es2023", "module": "nodenext", "types": []}
        (folder / "tsconfig.json").write_text(json.dumps({"compilerOptions": options, "include": ["*.js"]}))
        subprocess.run([ROOT / "node_modules/.bin/tsc", "--project", folder], check=True)
        destination.mkdir(parents=True, exist_ok=True)
        subprocess.run(
            ["npm", "pack", "--silent", "--pack-destination", destination.resolve()], cwd=folder, check=True
        )
    return destination / f"klondike-client-{version}.tgz"


if __name__ == "__main__":
    pack(Path(sys.argv[1]))
