"""The check of a phone as the camera. Only a running table gets its pictures, so this checks the way in."""

from pigtable.config.settings import Config
from pigtable.doctor.finding import Finding, Status
from pigtable.doctor.libraries import REINSTALL, LibraryError, require


def check_phone(config: Config) -> Finding:
    try:
        require("cryptography.x509", "aiohttp", "ifaddr", "segno")
    except LibraryError as error:
        return Finding(Status.FAILED, str(error).removesuffix(REINSTALL).strip(), REINSTALL)
    from pigtable.web.addresses import reachable_at
    from pigtable.web.camera.server import listen_on_first_free

    host = config.phones.address
    try:
        listen_on_first_free(host).close()
    except OSError as error:
        cause = f"The camera's page cannot be served on {host}: {error.strerror}."
        return Finding(Status.FAILED, cause, "Check [phones] address.")
    if not (found := reachable_at(host)):
        return Finding(Status.FAILED, "This computer is not on a network.", "Join the phone's Wi-Fi.")
    return Finding(
        Status.OK,
        f"a phone may reach {' or '.join(found)}. No picture was checked: "
        "during 'pigtable play --camera phone', the phone's own page judges the view",
    )
