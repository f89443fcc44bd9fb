"""deploy/nginx.conf under a real nginx, with only its ports changed."""

import shutil
from pathlib import Path

from tests.support.processes import Process, free_port

SITE = Path(__file__).parents[2] / "deploy/nginx.conf"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Nginx(Process):
    def __init__(self, folder, first, second, edit=lambda site: site):
        self.port, folder = free_port(), folder / "nginx"
        site = SITE.read_text().replace("listen 80", f"listen 127.0.0.1:{self.port}")
        site = site.replace(":8765", f":{first}").replace(":8766", f":{second}")
        paths = "".join(f"{kind}_temp_path {folder};" for kind in TEMPORARY)
        folder.mkdir()
        (folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {folder}/pid; error_log stderr notice; events {{}}"
            f"http {{ access_log off; {paths}\n{edit(site)} }}"
        )
        program = shutil.which("nginx") or "/usr/sbin/nginx"
        super().__init__([program, "-e", "stderr", "-c", f"{folder}/nginx.conf"], folder / "log", "nginx/")
