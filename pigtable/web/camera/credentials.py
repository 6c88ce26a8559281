"""The table's own certificate, and the secret in the camera's link.

Both are kept, so that a phone is warned once and finds the table again after a restart. Either is made anew
if it is missing or damaged. Where nothing can be written, they last until the table stops.
"""

import ipaddress
import re
import secrets
import ssl
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from pigtable.files import make_folder, make_private, write_atomically

# In the data folder. No backup or export looks here. The names carry the formats' version.
FOLDER = "phone-camera"
_CERTIFICATE, _SECRET = "certificate-1.pem", "secret-1"
_SECRET_FORM = re.compile(rb"[\w-]{22}")
# iOS refuses a certificate that lasts more than 825 days. It starts early, for a phone whose clock is slow.
_LIFE, _HEAD_START = timedelta(days=820), timedelta(days=2)


def link_secret(data_dir: Path | None, *, renew: bool = False) -> str:
    secret = b"" if renew else _read(data_dir, _SECRET)
    if not _SECRET_FORM.fullmatch(secret):
        secret = secrets.token_urlsafe(16).encode()
        _keep(data_dir, _SECRET, secret)
    return secret.decode()


def tls_context(data_dir: Path | None, hosts: Sequence[str], now: datetime) -> ssl.SSLContext:
    """A new certificate names these `hosts`. Raises ImportError without cryptography, or OSError.

    One is replaced only when it has run out. A browser warns at each new address whatever the certificate
    names, and one that has not yet begun only means that this computer's clock is behind.
    """
    from cryptography import x509

    pem = _read(data_dir, _CERTIFICATE)
    with suppress(ValueError, ssl.SSLError):
        kept = x509.load_pem_x509_certificate(pem)
        # Debian 12's cryptography has only the older name, of which later ones warn.
        ends = getattr(kept, "not_valid_after_utc", None) or kept.not_valid_after.replace(tzinfo=UTC)
        if now < ends:
            return _context(pem)
    # A Pi has no clock of its own, but it cannot be earlier than when this file was installed.
    pem = _self_signed(hosts, max(now, datetime.fromtimestamp(Path(__file__).stat().st_mtime, UTC)))
    _keep(data_dir, _CERTIFICATE, pem)
    return _context(pem)


def _self_signed(hosts: Sequence[str], now: datetime) -> bytes:
    """A key and its certificate, as Apple asks: P-256, SHA-256, alternative names, and for servers only."""
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    names: list[x509.GeneralName] = [x509.DNSName("localhost")]
    for host in hosts:
        try:
            names.append(x509.IPAddress(ipaddress.ip_address(host.strip("[]"))))
        except ValueError:
            names += [x509.DNSName(host)] if host.isascii() else []
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "pigtable")])
    certificate = (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - _HEAD_START)
        .not_valid_after(now - _HEAD_START + _LIFE)
        .add_extension(x509.SubjectAlternativeName(dict.fromkeys(names)), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([x509.OID_SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private + certificate.public_bytes(pem)


def _context(pem: bytes) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    # ssl takes a key only from a file. This folder is closed to other accounts.
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, _CERTIFICATE)).write_bytes(pem)
        context.load_cert_chain(file, password="")
    return context


def _read(data_dir: Path | None, name: str) -> bytes:
    with suppress(OSError):
        if data_dir:
            make_private(data_dir / FOLDER / name)
            return (data_dir / FOLDER / name).read_bytes()
    return b""


def _keep(data_dir: Path | None, name: str, content: bytes) -> None:
    with suppress(OSError):
        if data_dir:
            make_folder(data_dir / FOLDER)
            # On a full disk, a secret that has been changed must still not come back.
            (data_dir / FOLDER / name).unlink(missing_ok=True)
            write_atomically(data_dir / FOLDER / name, content, private=True)
