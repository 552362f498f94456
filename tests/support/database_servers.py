"""Starts and stops a PostgreSQL and a Spark Connect server on loopback, for tests and benchmarks."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

PASSWORD = "s3cret-of-the-tests"
_START_SECONDS = 180


class NotInstalledError(Exception):
    pass


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@dataclass(frozen=True)
class Postgres:
    """Its one login may do anything, so whatever stops a write is Sumwise's own doing."""

    port: int

    def url(self, database="postgres", user="owner"):
        return f"postgresql://{user}@127.0.0.1:{self.port}/{database}"

    def connect(self, database="postgres"):
        import psycopg

        return psycopg.connect(self.url(database), password=PASSWORD, autocommit=True)

    def new_database(self, name):
        with self.connect() as connection:
            connection.execute(f'CREATE DATABASE "{name}"')
        return name


@contextmanager
def postgres_server(**options):
    on_path = [Path(found)] if (found := shutil.which("initdb")) else []
    initdb = next(iter(on_path + sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)), None)
    if initdb is None or find_spec("psycopg") is None:
        raise NotInstalledError("PostgreSQL or psycopg is not installed")
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="sumwise-postgres-") as name:
        folder, port = Path(name), free_port()
        (folder / "password").write_text(PASSWORD)
        if user:
            for path in (folder, folder / "password"):
                shutil.chown(path, user)
        creation = ["--username=owner", "--pwfile=password", "--auth=scram-sha-256", "--encoding=UTF8", "--no-locale"]
        subprocess.run([initdb, "data", "--no-sync", *creation], cwd=folder, user=user, check=True, capture_output=True)
        options = {"port": port, "listen_addresses": "127.0.0.1", "unix_socket_directories": "", "fsync": 0, **options}
        command = [initdb.resolve().with_name("postgres"), "-D", "data", *(f"--{k}={v}" for k, v in options.items())]
        with _running(command, folder, "ready to accept connections", signal.SIGQUIT, user=user):
            yield Postgres(port)


@dataclass(frozen=True)
class Spark:
    """It wants PASSWORD as its token, which the client reads from SPARK_CONNECT_AUTHENTICATE_TOKEN."""

    port: int

    def url(self, options=""):
        # The client sends a token without TLS only to a host of this name.
        return f"sc://localhost:{self.port}/{options}"

    @contextmanager
    def connect(self):
        from pyspark.sql.connect.session import SparkSession

        session = SparkSession(self.url(f";token={PASSWORD}"))
        try:
            yield session
        finally:
            session.client.close()


@contextmanager
def spark_server(*, memory="1g", brief=True):
    """`brief` tunes it for a minute of tiny queries, where compiling anything costs more than it saves."""
    home = os.environ.get("SUMWISE_TEST_SPARK_HOME")
    if not home or not (os.environ.get("JAVA_HOME") or shutil.which("java")) or find_spec("pyspark") is None:
        raise NotInstalledError("Spark is not installed: source .ci/databases")
    port = free_port()
    options = {
        "connect.grpc.binding.address": "127.0.0.1",
        "connect.grpc.binding.port": port,
        "connect.authenticate.token": PASSWORD,
        "driver.host": "127.0.0.1",
        "driver.bindAddress": "127.0.0.1",
        "ui.enabled": "false",
        "sql.shuffle.partitions": 1 if brief else 4,
    }
    if brief:
        options |= {
            "driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
            "sql.codegen.wholeStage": "false",
            "sql.adaptive.enabled": "false",
        }
    command = [
        *("bash", Path(home, "bin", "spark-submit"), "--master", "local[2]", "--driver-memory", memory),
        *(f"--conf=spark.{key}={value}" for key, value in options.items()),
        *("--class", "org.apache.spark.sql.connect.service.SparkConnectServer"),
    ]
    with tempfile.TemporaryDirectory(prefix="sumwise-spark-") as name:
        environment = {**os.environ, "SPARK_HOME": home, "SPARK_LOCAL_IP": "127.0.0.1", "SPARK_LOCAL_DIRS": name}
        with _running(command, Path(name), "Spark Connect server started", signal.SIGKILL, env=environment):
            yield Spark(port)


@contextmanager
def _running(command, folder, ready, stop, **options):
    log = folder / "log"
    with log.open("wb") as output:
        server = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output, **options)
    try:
        deadline = time.monotonic() + _START_SECONDS
        while ready not in (written := log.read_text(errors="replace")):
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"The server did not start:\n{written[-3000:]}")
            time.sleep(0.05)
        yield
    finally:
        server.send_signal(stop)
        server.wait()
