import socket
import sys
import uuid

import pytest

from pigtable.hardware.service import ServiceNotifier


@pytest.mark.parametrize("abstract", [False, True])
def test_systemd_hears_ready_a_paced_heartbeat_and_stopping(monkeypatch, tmp_path, abstract):
    if abstract and sys.platform != "linux":
        pytest.skip("only Linux has abstract sockets")
    monkeypatch.chdir(tmp_path)
    name = f"@{uuid.uuid4()}" if abstract else "notify"
    monkeypatch.setenv("NOTIFY_SOCKET", name)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(name.replace("@", "\0"))
        systemd.setblocking(False)
        notifier = ServiceNotifier()
        notifier.ready()
        for tenth in range(30):
            notifier.alive(tenth / 10)
        notifier.stopping()
        heard = [systemd.recv(64) for _ in range(4)]
    assert notifier.supervised
    assert heard == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1", b"STOPPING=1"]


@pytest.mark.parametrize("address", ["", "gone"])
def test_with_nobody_listening_the_table_goes_on(monkeypatch, tmp_path, address):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NOTIFY_SOCKET", address)
    notifier = ServiceNotifier()
    notifier.ready()
    notifier.alive(0)
    assert notifier.supervised == bool(address)
