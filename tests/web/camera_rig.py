"""A phone that is the camera, without a browser. It follows docs/protocol.md."""

import ssl
from http.client import HTTPSConnection
from urllib.parse import urlsplit

import cv2
import numpy as np

from pigtable.web.camera.posts import PICTURE_HEAD
from tests.web.rig import PATIENCE, Reply

# As a browser does, once its warning has been accepted.
_TRUSTING = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
_TRUSTING.check_hostname, _TRUSTING.verify_mode = False, ssl.CERT_NONE


def jpeg_of(image):
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()


def grey(width=320, height=240):
    return jpeg_of(np.full((height, width, 3), 128, np.uint8))


class CameraPhone:
    def __init__(self, link, name="ada", opened=1):
        self.link, self.name, self.opened = urlsplit(link), name, opened
        self.secret = self.link.fragment

    def http(self, path, body=None, headers=()):
        connection = HTTPSConnection("127.0.0.1", self.link.port, timeout=PATIENCE, context=_TRUSTING)
        try:
            connection.request("GET" if body is None else "POST", path, body, dict(headers))
            return Reply(connection.getresponse())
        finally:
            connection.close()

    def post(self, body=b"", **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        path = f"/api/pictures?phone={self.name}&opened={self.opened}"
        return self.http(path, body, {"Authorization": f"Bearer {self.secret}", **headers})

    def send(self, *jpegs, **headers):
        """As taken just now, or a grey one."""
        now = self.post().json.get("now", 0)
        body = b"".join(PICTURE_HEAD.pack(now, len(jpeg)) + jpeg for jpeg in jpegs or [grey()])
        return self.post(body, **headers)
