"""A stand-in for OpenAI's sign-in service, written from developers.openai.com/siwc, and for the API behind a plan."""

import base64
import hashlib
import secrets
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager
from functools import cache
from urllib.parse import parse_qsl, urlencode

import httpx
from joserfc import jwk, jwt

from agent.providers.chatgpt import oauth
from agent.providers.chatgpt import provider as chatgpt_provider
from tests.support.scripted import Raw, ScriptedServer
from tests.support.standin import StandIn

RESOURCE = "https://api.openai.com/v1"
SCOPE = "openid profile email offline_access resource.invoke chatgpt.tokens.use.direct"
TOKEN, REVOKE = "POST /api/accounts/oauth/token", "POST /api/accounts/oauth/revoke"
UNSUPPORTED = {"background", "conversation", "max_output_tokens", "metadata", "previous_response_id", "temperature"}
MODELS = [
    {"slug": "large", "display_name": "Large", "visibility": "list", "context_window": 272_000},
    {"slug": "hidden", "display_name": "Hidden", "visibility": "hide"},
    {"slug": "small", "display_name": "Small", "visibility": "list"},
]
_PROGRAM = """
import sys
from agent.providers.chatgpt import oauth, provider
from hermes_desktop.cli import main
oauth.ISSUER, provider.API = sys.argv.pop(1), sys.argv.pop(1)
{prelude}
sys.exit(main())
"""


@cache
def signing_key(name):
    return jwk.RSAKey.generate_key(2048, {"kid": "one"})


def failure(status, code, **headers):
    return Raw({"error": {"code": code, "message": "Not now", "param": None}}, status, headers=headers)


class Plan:
    """`script` answers the requests that a plan allows. The other attributes bend the next sign-in."""

    def __init__(self, auth, api):
        self.auth, self.api = auth, api
        self.script = ["Done."]
        self.claims, self.redirect, self.scope, self.signer = {}, {}, SCOPE, "published"
        self.authorizations, self.refreshes, self.issued = [], [], []
        self.valid_refresh_token, self.lifetime = None, 3600
        self.may_refresh = threading.Event()
        self.may_refresh.set()
        self._codes, self._client = {}, None
        endpoints = {"jwks_uri": "/.well-known/jwks.json", "revocation_endpoint": REVOKE.split()[1]}
        auth.routes = {
            "GET /.well-known/openid-configuration": {name: auth.url + path for name, path in endpoints.items()},
            "GET /.well-known/jwks.json": {"keys": [signing_key("published").as_dict(private=False)]},
            "GET /api/accounts/authorize": self._authorize,
            TOKEN: self._token,
            REVOKE: self._revoke,
        }
        api.key, api.script, api.pages = "nobody is signed in", self._answer, {"/v1/models": {"models": MODELS}}

    def browse(self, address):
        """What the person's browser does."""
        assert address.startswith(f"{self.auth.url}/")
        return httpx.get(address, follow_redirects=True, trust_env=False)

    def start(self, *arguments, prelude="", **options):
        """The command line, with OpenAI's addresses replaced by ours."""
        program = [sys.executable, "-P", "-c", _PROGRAM.format(prelude=prelude), self.auth.url, self.api.url]
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen([*program, *arguments], encoding="utf-8", **pipes, **options)

    def _authorize(self, asked):
        query = asked.query
        self.authorizations.append(query)
        is_new = query["client_id"] == "dynamic_agent_client"
        assert ("agent_name_hint" in query) == is_new and query["ext_agent_host_id"].startswith("urn:uuid:")
        assert (query["response_type"], query["code_challenge_method"]) == ("code", "S256")
        assert (query["scope"], query["resource"]) == (SCOPE, RESOURCE)
        redirect = httpx.URL(query["redirect_uri"])
        assert (redirect.scheme, redirect.host, redirect.path) == ("http", "127.0.0.1", "/auth/callback")
        self._client = f"oaiapp_{len(self.authorizations)}" if is_new else query["client_id"]
        self._codes[code := secrets.token_hex()] = query
        answer = {"code": code, "state": query["state"]} | ({"client_id": self._client} if is_new else {})
        return Raw("", 302, headers={"Location": f"{redirect}?{urlencode(answer | self.redirect)}"})

    def _token(self, asked):
        form = dict(parse_qsl(asked.body.decode()))
        if (form["client_id"], form["resource"]) != (self._client, RESOURCE) or "scope" in form:
            return Raw({"error": "invalid_client"}, 401)
        if form["grant_type"] == "refresh_token":
            self.refreshes.append(form["refresh_token"])
            is_valid, self.valid_refresh_token = form["refresh_token"] == self.valid_refresh_token, None
            self.may_refresh.wait()
            return self._grant({}) if is_valid else failure(401, "refresh_token_reused")
        query = self._codes.pop(form["code"])
        challenge = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest()).rstrip(b"=")
        if (challenge.decode(), form["redirect_uri"]) != (query["code_challenge"], query["redirect_uri"]):
            return Raw({"error": "invalid_grant"}, 400)
        return self._grant({"nonce": query["nonce"]})

    def _grant(self, claims):
        claims |= {"iss": self.auth.url, "aud": [self._client], "sub": "user-1", "exp": int(time.time()) + 3600}
        claims |= {"email": "pat@home.invalid"} | self.claims
        identity = jwt.encode({"alg": "RS256", "kid": "one"}, claims, signing_key(self.signer))
        self.api.key, self.valid_refresh_token = secrets.token_hex(), secrets.token_hex()
        tokens = {"access_token": self.api.key, "refresh_token": self.valid_refresh_token, "id_token": identity}
        self.issued += tokens.values()
        return tokens | {"token_type": "Bearer", "expires_in": self.lifetime, "scope": self.scope}

    def _revoke(self, asked):
        expected = {"token": self.valid_refresh_token, "token_type_hint": "refresh_token", "client_id": self._client}
        if dict(parse_qsl(asked.body.decode())) == expected:
            self.valid_refresh_token = None
        return Raw("")

    def _answer(self, request):
        loose_tools = [tool for tool in request.get("tools", []) if tool["type"] != "namespace"]
        if request["store"] or loose_tools or UNSUPPORTED & request.keys():
            return failure(400, "subscription_sharing_unsupported_capability")
        return self.script(request) if callable(self.script) else self.script


@contextmanager
def standing_in(monkeypatch):
    with closing(StandIn()) as auth, closing(ScriptedServer()) as api:
        monkeypatch.setattr(oauth, "ISSUER", auth.url)
        monkeypatch.setattr(chatgpt_provider, "API", api.url)
        monkeypatch.setenv("BROWSER", "true")
        plan = Plan(auth, api)
        try:
            yield plan
        finally:
            plan.may_refresh.set()
