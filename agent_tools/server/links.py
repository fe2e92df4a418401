"""Links to a result's files that work without a key, for a while. A browser sends no key for a picture."""

import hmac
import time
from dataclasses import dataclass
from urllib.parse import urlencode

from starlette.datastructures import QueryParams

from specs.errors import Unauthorized
from specs.wording import say

LIFETIME_S = 7 * 86_400


@dataclass(frozen=True)
class Signer:
    """A signature holds for one path and one key, so revoking that key ends its links."""

    secret: str

    def _signature(self, path: str, key_id: str, expires: str) -> str:
        return hmac.new(self.secret.encode(), f"link\n{path}\n{key_id}\n{expires}".encode(), "sha256").hexdigest()

    def signed(self, path: str, key_id: str) -> str:
        expires = str(int(time.time()) + LIFETIME_S)
        query = {"for": key_id, "expires": expires, "signature": self._signature(path, key_id, expires)}
        return f"{path}?{urlencode(query)}"

    def key_id(self, path: str, query: QueryParams) -> str:
        """Whose link it is."""
        key_id, expires = query.get("for", ""), query.get("expires", "")
        is_ours = hmac.compare_digest(query["signature"].encode(), self._signature(path, key_id, expires).encode())
        if not is_ours or int(expires) < time.time():
            raise Unauthorized(say("access.link"))
        return key_id
