"""The nginx files in deploy/ under a real nginx, beside a default site such as a distribution has."""

import re
import shutil
from pathlib import Path

from tests.support.processes import Process, free_port

DEPLOY = Path(__file__).parents[2] / "deploy"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Nginx(Process):
    def __init__(self, folder, first, second, edit=lambda site: site):
        self.port, folder = free_port(), folder / "nginx"
        listen = f"listen 127.0.0.1:{self.port}"
        site = (DEPLOY / "nginx.conf").read_text().replace("listen 80", listen).replace("listen [::]:80;", "")
        site = (
            site.replace("cards.example", "cards.test")
            .replace(":8765", f":{first}")
            .replace(":8766", f":{second}")
        )
        default_site = f"server {{ {listen} default_server; server_name _; return 404; }}"
        paths = "".join(f"{kind}_temp_path {folder};" for kind in TEMPORARY)
        main = re.sub(
            r"(?m)^ *(user|pid|include|worker_rlimit_nofile) .*", "", (DEPLOY / "nginx-main.conf").read_text()
        )
        main = main.replace("http {", f"http {{ access_log off; {paths} {default_site}\n{edit(site)}")
        folder.mkdir()
        (folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {folder}/pid; error_log stderr notice;\n{main}"
        )
        program = shutil.which("nginx") or "/usr/sbin/nginx"
        super().__init__([program, "-e", "stderr", "-c", f"{folder}/nginx.conf"], folder / "log", "nginx/")
