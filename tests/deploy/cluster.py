"""A small production: HAProxy, two gateways, two workers, the bank, Redis, PgBouncer and PostgreSQL."""

import asyncio
import os
import secrets
import shutil
import tempfile
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

import psutil

from core.local_postgres import LocalPostgres, server_account
from core.local_servers import redis_url, start_redis
from core.migrate import migrate
from core.processes import Child, free_port
from core.programs import install_programs
from core.settings import Settings
from tests.demo import BANKER
from tests.deploy.programs import accepts, start_program

HAPROXY_CONFIG = Path(__file__).parents[2] / "deploy/haproxy.cfg"


class Cluster:
    def __init__(self, folder, sockets):
        self.folder, self.sockets = folder, sockets
        self.programs = install_programs(Settings().cache_dir)
        self.postgres = LocalPostgres(self.programs, folder / "postgres", sockets, folder / "postgres.log")
        self.ports = {
            name: free_port() for name in ("haproxy", "pgbouncer", "bank", "gateway-1", "gateway-2")
        }
        self.url, self.bank_url = (f"http://127.0.0.1:{self.ports[name]}" for name in ("haproxy", "bank"))
        self.settings = Settings(
            database_url=f"postgresql://banker@127.0.0.1:{self.ports['pgbouncer']}/banker",
            bank_database_url=self.postgres.url("bank", "bank"),
            redis_url=redis_url(sockets),
            secret_key=secrets.token_hex(32),
        )
        self.parts = {}

    async def start(self):
        await self.bring_back("postgres")
        await self.bring_back("redis")
        await migrate(self.postgres.url("banker_owner", "banker"))
        self._start_pgbouncer()
        await self.parts["pgbouncer"].wait_until(accepts(self.ports["pgbouncer"]))
        self._start_banker("bank", "bank-sim", "--port", str(self.ports["bank"]))
        for number in "12":
            self._start_banker(f"gateway-{number}", "serve", "--port", str(self.ports[f"gateway-{number}"]))
            self._start_banker(f"worker-{number}", "media-worker")
        addresses = {"LISTEN": "haproxy", "GATEWAY_1": "gateway-1", "GATEWAY_2": "gateway-2"}
        env = {variable: f"127.0.0.1:{self.ports[name]}" for variable, name in addresses.items()}
        self.parts["haproxy"] = start_program(
            "haproxy", "-f", HAPROXY_CONFIG, "-n", "200", log=self.folder / "haproxy.log", env=env
        )
        for name, port in self.ports.items():
            await self.parts[name].wait_until(accepts(port), seconds=400)

    async def kill(self, name):
        """With SIGKILL, and every process that it has started."""
        family = psutil.Process(self.parts[name].pid).children(recursive=True)
        await self.parts[name].kill()
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.kill()

    async def bring_back(self, name):
        if name == "postgres":
            self.parts[name] = await self.postgres.start()
        elif name == "redis":
            self.parts[name] = await start_redis(self.programs, self.folder, self.sockets)
        else:
            self.parts[name].start()
            if name in self.ports:
                await self.parts[name].wait_until(accepts(self.ports[name]), seconds=400)

    def logged_errors(self):
        logs = (log.read_text().splitlines() for log in self.folder.glob("gateway-*.log"))
        return [line for lines in logs for line in lines if '"error"' in line][-10:]

    async def stop(self):
        await asyncio.gather(*(part.stop(grace_seconds=2) for part in self.parts.values()))

    def _start_banker(self, name, *arguments):
        env = os.environ | {
            "BANKER_DATABASE_URL": self.settings.database_url,
            "BANKER_BANK_DATABASE_URL": self.settings.bank_database_url,
            "BANKER_REDIS_URL": self.settings.redis_url,
            "BANKER_SECRET_KEY": self.settings.secret_key.get_secret_value(),
            "BANKER_RATE_LIMITS": "off",
            "BANKER_DRAIN_SECONDS": "3",
        }
        log = self.folder / f"{name}.log"
        self.parts[name] = Child(name, [*BANKER, *arguments], log=log, env=env, cwd=self.folder)

    def _start_pgbouncer(self):
        """In transaction mode, and with no help for prepared statements, as the strictest poolers are."""
        account = server_account()
        (self.sockets / "logins").write_text('"banker" ""\n')
        (self.sockets / "pgbouncer.ini").write_text(
            f"[databases]\nbanker = host={self.sockets}\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {self.ports['pgbouncer']}\nunix_socket_dir =\n"
            f"auth_type = trust\nauth_file = {self.sockets}/logins\n"
            "pool_mode = transaction\ndefault_pool_size = 4\nserver_login_retry = 1\n"
            + (f"user = {account.pw_name}\n" if account else "")
        )
        self.parts["pgbouncer"] = start_program(
            "pgbouncer", self.sockets / "pgbouncer.ini", log=self.folder / "pgbouncer.log"
        )


@asynccontextmanager
async def running_cluster(folder):
    async with AsyncExitStack() as stack:
        sockets = Path(tempfile.mkdtemp(dir="/tmp"))
        stack.callback(shutil.rmtree, sockets)
        if account := server_account():
            os.chown(sockets, account.pw_uid, account.pw_gid)
        cluster = Cluster(folder, sockets)
        stack.push_async_callback(cluster.stop)
        await cluster.start()
        yield cluster
