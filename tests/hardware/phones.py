"""Phones with webcam apps, as small servers on loopback."""

import base64
import contextlib
import re
import socketserver
import struct
import threading

import cv2
import numpy as np

BLUE = np.full((48, 64, 3), (200, 0, 0), np.uint8)


def jpeg(image=BLUE):
    return cv2.imencode(".jpg", image)[1].tobytes()


def part(picture, *, length=True):
    stated = b"Content-Length: %d\r\n" % len(picture) * length
    return b"--frame\r\nContent-Type: image/jpeg\r\n" + stated + b"\r\n" + picture + b"\r\n"


class Phone(socketserver.ThreadingTCPServer):
    """Plays one of `visits` to each caller, and is busy after the last. A visit is a list of byte strings,
    after which it hangs up, or stays silent if it `stalls`."""

    daemon_threads = True
    scheme = "http"
    challenge = 'Basic realm="phone"'

    def __init__(self, *visits, login=None, stalls=False, kind="multipart/x-mixed-replace; boundary=frame"):
        super().__init__(("127.0.0.1", 0), None)
        self.visits, self.login, self.stalls, self.kind = list(visits), login, stalls, kind
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def url(self, login="", path="/video"):
        return f"{self.scheme}://{login}{'@' * bool(login)}127.0.0.1:{self.server_address[1]}{path}"

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def finish_request(self, request, _):
        with contextlib.suppress(OSError), request.makefile("rb") as lines:
            self.talk(iter(lambda: b"".join(_until_blank(lines)).decode(), ""), request.sendall)
            if self.stalls:
                self.closing.wait()

    def admits(self, request):
        return not self.login or f"Basic {base64.b64encode(self.login.encode()).decode()}" in request

    def talk(self, requests, send):
        request = next(requests, "")
        if not self.admits(request):
            send(f"HTTP/1.0 401 No\r\nWWW-Authenticate: {self.challenge}\r\n\r\n".encode())
        elif not request.startswith("GET /video"):
            send(b"HTTP/1.0 404 No\r\n\r\n")
        elif not self.visits:
            send(b"HTTP/1.0 503 Busy\r\n\r\n")
        else:
            send(f"HTTP/1.0 200 OK\r\nContent-Type: {self.kind}\r\n\r\n".encode())
            for piece in self.visits.pop(0):
                send(piece)


class MutePhone(Phone):
    def talk(self, requests, send):
        self.closing.wait()


class RtspPhone(Phone):
    """Its visits are RTP payloads of MPEG-4 video, one frame each, sent over the same connection."""

    scheme = "rtsp"
    media = "m=video 0 RTP/AVP 96\r\na=rtpmap:96 MP4V-ES/90000\r\n"

    def talk(self, requests, send):
        for request in requests:
            status, headers, body = "200 OK", "Session: 1\r\n", ""
            if not self.admits(request):
                status, headers = "401 No", f"WWW-Authenticate: {self.challenge}\r\n"
            elif not self.visits:
                status = "503 Busy"
            elif request.startswith("DESCRIBE"):
                body = f"v=0\r\ns=phone\r\nc=IN IP4 127.0.0.1\r\n{self.media}a=control:video\r\n"
            elif request.startswith("SETUP"):
                headers += "Transport: RTP/AVP/TCP;unicast;interleaved=0-1\r\n"
            number = re.search(r"CSeq: (\d+)", request)[1]
            headers += f"CSeq: {number}\r\nContent-Length: {len(body)}\r\n"
            send(f"RTSP/1.0 {status}\r\n{headers}\r\n{body}".encode())
            if request.startswith("PLAY"):
                for index, frame in enumerate(self.visits.pop(0)):
                    packet = struct.pack(">BBHII", 0x80, 0x80 | 96, index, index * 3000, 1) + frame
                    send(b"$\0" + len(packet).to_bytes(2) + packet)
                return


def mpeg4_frames(folder, count):
    writer = cv2.VideoWriter(str(folder / "frames.avi"), cv2.VideoWriter_fourcc(*"mp4v"), 30, (64, 48))
    for _ in range(count):
        writer.write(BLUE)
    writer.release()
    undecoded = cv2.VideoCapture(str(folder / "frames.avi"), cv2.CAP_FFMPEG, [cv2.CAP_PROP_FORMAT, -1])
    return [undecoded.read()[1].tobytes() for _ in range(count)]


def _until_blank(lines):
    while (line := lines.readline()).strip():
        yield line
