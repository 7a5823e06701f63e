"""An MCP server that needs OAuth, with its authorization server, both the SDK's own, on loopback."""

import asyncio
import secrets
import socket
import threading
import time

import httpx
import uvicorn
from mcp.server import MCPServer
from mcp.server.auth import provider
from mcp.server.auth.middleware.auth_context import get_access_token
from mcp.server.auth.settings import AuthSettings, ClientRegistrationOptions, RevocationOptions
from mcp.shared.auth import OAuthClientInformationFull, OAuthToken
from mcp.types import ToolAnnotations

from tests.support.waiting import eventually


def browse(address):
    """As a browser does, for a person who is signed in there."""
    return httpx.get(address, follow_redirects=True, trust_env=False, verify=False)


class Authority:
    """Each refresh token works once."""

    def __init__(self):
        self.clients, self.codes, self.access, self.refresh = {}, {}, {}, {}
        self.lifetime, self.agrees = 3600, True
        self.issued, self.refreshes, self.reuses = [], 0, 0
        self.may_refresh = threading.Event()
        self.may_refresh.set()

    def register(self, client_id, secret, redirect_uri):
        self.clients[client_id] = OAuthClientInformationFull(
            client_id=client_id,
            client_secret=secret,
            redirect_uris=[redirect_uri],
            scope="read write",
            token_endpoint_auth_method="client_secret_post",
        )

    async def get_client(self, client_id):
        return self.clients.get(client_id)

    async def register_client(self, client_info):
        self.clients[client_info.client_id] = client_info

    async def authorize(self, client, params):
        answer = {"code": secrets.token_hex()} if self.agrees else {"error": "access_denied"}
        if self.agrees:
            asked = params.model_dump(exclude={"state"})
            self.codes[answer["code"]] = provider.AuthorizationCode(
                **answer, **asked, client_id=client.client_id, expires_at=time.time() + 60
            )
        return provider.construct_redirect_uri(str(params.redirect_uri), state=params.state, **answer)

    async def load_authorization_code(self, client, authorization_code):
        return self.codes.get(authorization_code)

    async def exchange_authorization_code(self, client, authorization_code):
        return self._issue(self.codes.pop(authorization_code.code))

    async def load_refresh_token(self, client, refresh_token):
        self.reuses += refresh_token not in self.refresh
        return self.refresh.get(refresh_token)

    async def exchange_refresh_token(self, client, refresh_token, scopes):
        self.refreshes += 1
        grant = self.refresh.pop(refresh_token.token)
        await asyncio.to_thread(self.may_refresh.wait, 30)
        return self._issue(grant)

    async def load_access_token(self, token):
        found, expires_at = self.access.get(token, (None, 0))
        return found if time.time() < expires_at else None

    async def revoke_token(self, token):
        self.end_all()

    def end_all(self):
        self.access.clear()
        self.refresh.clear()

    def has_live_tokens(self):
        return any(time.time() < expires_at for _, expires_at in self.access.values())

    def _issue(self, grant):
        access, refresh = secrets.token_hex(), secrets.token_hex()
        facts = {"client_id": grant.client_id, "scopes": grant.scopes, "resource": grant.resource}
        self.access[access] = provider.AccessToken(token=access, **facts), time.time() + self.lifetime
        self.refresh[refresh] = provider.RefreshToken(token=refresh, **facts)
        self.issued += [access, refresh]
        return OAuthToken(access_token=access, refresh_token=refresh, expires_in=self.lifetime)


class OnLoopback:
    """Serves the app that `make` returns for its origin, on a thread."""

    def __init__(self, make):
        self._socket = socket.create_server(("127.0.0.1", 0))
        self.origin = f"http://127.0.0.1:{self._socket.getsockname()[1]}"
        self.url = f"{self.origin}/mcp"
        config = uvicorn.Config(make(self.origin), log_config=None, ws="none", timeout_graceful_shutdown=1)
        self._server = uvicorn.Server(config)
        threading.Thread(target=self._server.run, args=[[self._socket]], daemon=True).start()
        eventually(lambda: self._server.started)

    def close(self):
        self._server.should_exit = True  # It takes a fifth of a second, which no test waits for.


class OAuthServer(OnLoopback):
    def __init__(self, registers=True, sse=False):
        self.authority, self.bearers = Authority(), []
        self.scope_for_calls = None  # One more, without which it refuses to call a tool.
        self.token_endpoint_is_down = False
        self._registers, self._sse = registers, sse
        super().__init__(self._app)

    def _app(self, origin):
        settings = AuthSettings(
            issuer_url=origin,
            resource_server_url=f"{origin}/mcp",
            validate_token_resource=True,
            required_scopes=["read"],
            client_registration_options=ClientRegistrationOptions(enabled=self._registers),
            revocation_options=RevocationOptions(enabled=True),
        )
        server = MCPServer("wiki", auth_server_provider=self.authority, auth=settings, log_level="WARNING")

        @server.tool(annotations=ToolAnnotations(read_only_hint=True))
        def whoami() -> str:
            return f"Ada, with {get_access_token().token}"

        @server.resource("wiki://home")
        def front_page() -> str:
            return "Welcome to the wiki."

        inner = server.sse_app(sse_path="/mcp") if self._sse else server.streamable_http_app()

        async def app(scope, receive, send):
            headers = dict(scope.get("headers", []))
            token = headers.get(b"authorization", b"").decode().removeprefix("Bearer ")
            self.bearers += [token] if token else []
            known = await self.authority.load_access_token(token)
            is_a_call = headers.get(b"mcp-method") == b"tools/call"
            if known and is_a_call and self.scope_for_calls not in (None, *known.scopes):
                challenge = f'Bearer error="insufficient_scope", scope="{self.scope_for_calls}"'
                await _refuse(send, 403, [(b"www-authenticate", challenge.encode())])
            elif self.token_endpoint_is_down and scope.get("path") == "/token":
                await _refuse(send, 503, [])
            else:
                await inner(scope, receive, send)

        return app


async def _refuse(send, status, headers):
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body"})
