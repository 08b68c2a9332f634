"""What every request must pass: a known host name, no other origin, and a bounded body."""

from __future__ import annotations

import ipaddress
from collections.abc import Iterable, Mapping
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

__all__ = ["MAX_BODY", "Guard"]

MAX_BODY = 64 * 1024

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guard:
    """ASGI middleware. `hosts` are the names, besides `localhost`, by which the server goes.

    `limits` gives the paths that take a body of more than `MAX_BODY` bytes.
    """

    def __init__(self, app: ASGIApp, hosts: Iterable[str], limits: Mapping[str, int]) -> None:
        self.app, self.hosts = app, {"localhost", *(host.lower() for host in hosts)}
        self.limits = limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self.app
        if scope["type"] == "http" and (refusal := self._refusal(scope)):
            app = JSONResponse({"error": refusal[1]}, refusal[0])
        await app(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not self._is_known(host):
            return 403, "this server does not go by that host name"
        origin = headers.get("origin")
        foreign = origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}")
        # A browser sends no Origin with an image or a script. Following a link here is fine.
        embedded = (
            headers.get("sec-fetch-site") in ("cross-site", "same-site")
            and headers.get("sec-fetch-dest") != "document"
        )
        if foreign or embedded:
            return 403, "requests from other origins are refused"
        length = headers.get("content-length", "0")
        if "transfer-encoding" in headers or not length.isdecimal():
            return 411, "send the body with a Content-Length"
        limit = self.limits.get(scope["path"].removeprefix(scope.get("root_path", "")), MAX_BODY)
        if int(length) > limit:
            return 413, f"the body has {length} bytes, and the limit is {limit}"
        return None

    def _is_known(self, host: str) -> bool:
        """Another site can point its own name at this machine, but it cannot own an address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self.hosts or bool(ipaddress.ip_address(name))
        except ValueError:
            return False
