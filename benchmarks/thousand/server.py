"""The game server of the benchmark: see Camps.java."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

from tests.interop.peers.builds import class_path, classes_dir
from tests.interop.peers.install import QUICK_JVM, run
from tests.interop.peers.paths import installed, tool
from tests.interop.peers.servers import Server

VERSION = "1.21.11"
VIEW_DISTANCE = 6

_OPTIONS = (
    "-Xms3g",
    "-Xmx3g",
    "-XX:+UseSerialGC",
    "-Djdk.virtualThreadScheduler.parallelism=1",  # leaves the fleet a core
    "-Dminestom.new-socket-write-lock=true",  # an idle socket's writer sleeps, and does not poll
    f"-Dminestom.chunk-view-distance={VIEW_DISTANCE}",
)
_START_SECONDS = 600


@contextmanager
def camps(count, size, folder, stock):
    installed(classes_dir(VERSION))
    libraries, source = class_path(VERSION), Path(__file__).with_name("Camps.java")
    quick = (f"-J{flag}" for flag in QUICK_JVM)
    run(tool("javac"), *quick, "-proc:none", "-cp", libraries, "-d", folder, source)
    classes = f"{folder}{os.pathsep}{libraries}"
    # Its threads all wake at once. On two cores they must wait for each other, not the fleet.
    lower = ("nice", "-n", "15") if shutil.which("nice") else ()
    options = (*_OPTIONS, f"-Dstock={str(stock).lower()}")
    command = (*lower, tool("java"), *options, "-cp", classes, "Camps", count, size)
    with Server("Minestom", VERSION, command) as server:
        server.wait_for("ready", timeout=_START_SECONDS)
        yield server
