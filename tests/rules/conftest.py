"""Runs each test twice: on the client as it is, and with the behaviour under test knocked out."""

import pytest

from npcfleet_protocol.codec import packet_codec
from npcfleet_protocol.inbound import chat
from npcfleet_protocol.inbound.known_frames import known_frames
from npcfleet_protocol.session import Session


class Lapse:
    """True in the run that breaks the rule. In the other, its methods change nothing."""

    def __init__(self, monkeypatch, active):
        self.sent = []  # the name and fields of each packet that leaves a client
        self._monkeypatch, self._active = monkeypatch, active
        self._rewrites = {}
        write = Session.write

        def tap(session, payload):
            codec = packet_codec(session.version, session.state, "toServer")
            name, fields = codec.decode(payload)
            rewrite = self._rewrites.get(name)
            for packet in rewrite(fields) if rewrite else [(name, fields)]:
                self.sent.append(packet)
                write(session, codec.encode(*packet) if rewrite else payload)

        monkeypatch.setattr(Session, "write", tap)

    def __bool__(self):
        return self._active

    def patch(self, *target_and_value):
        if self:
            self._monkeypatch.setattr(*target_and_value)

    def rewrite(self, name, packets_of):
        """Send `packets_of(fields)` in place of each packet of this name."""
        if self:
            self._rewrites[name] = packets_of

    def drop(self, *names):
        for name in names:
            self.rewrite(name, lambda fields: [])

    def change(self, name, **changes):
        self.rewrite(name, lambda fields: [(name, fields | changes)])

    def fields(self, *names):
        return [fields for name, fields in self.sent if name in names]


@pytest.fixture(params=[False, True], ids=["kept", "broken"])
def lapse(request, monkeypatch):
    # What one run has decoded must not answer for the other.
    monkeypatch.setattr(chat, "_recent_lines", {})
    known_frames.cache_clear()
    yield Lapse(monkeypatch, request.param)
    known_frames.cache_clear()
