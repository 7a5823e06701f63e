"""`model`, and the choice of one on a first run."""

import asyncio
import sys
import threading
import webbrowser
from argparse import Namespace
from collections.abc import Sequence

from agent.config import config_file, keys, option_index
from agent.config.options.tool_proxy import TOKEN, VENDORS
from agent.config.services import CHATGPT, SERVICES, Service
from agent.providers import discovery
from agent.providers.builtin import catalog, download, install
from agent.providers.chatgpt import stored_account
from agent.run import model_check
from board.cards.run_settings import BUILT_IN
from board.db.store import Store
from board.errors import BadInput, Problem
from board.home import Home
from hermes_desktop.cli import console
from hermes_desktop.wording import card_wording


def choose(store: Store, arguments: Namespace) -> None:
    if console.is_interactive(arguments):
        console.note(_current(store.home))
        first_run(store.home, interactive=True)
        question = "A tool gateway can serve search, pictures, speech and the browser. Its address, or Enter:"
        if url := console.ask(question):
            console.note(_use_gateway(store.home, url, list(VENDORS)))
        _show(store.home, arguments)
    else:
        _show(store.home, arguments, asyncio.run(discovery.offers(store.home)))


def first_run(home: Home, interactive: bool) -> None:
    offers, model = asyncio.run(discovery.offers(home)), catalog.recommended()
    if not interactive:
        _unattended(home, offers, model)
        return
    source = f", a {card_wording.size(model.size)} download from {download.hub()}"
    choices = [f"{offer.service.title} ({offer.why})" for offer in offers]
    choices += [f"The built-in model: {model.title}{'' if catalog.installed(home, model) else source}"]
    choices.append("Another OpenAI-compatible server")
    if not stored_account.is_signed_in(home):
        choices.append("Your ChatGPT plan: Continue with ChatGPT")
    picked = console.pick("Which model should work your cards?", choices)
    if picked < len(offers):
        _use(home, offers[picked].service, None, interactive=True)
    elif picked == len(offers):
        _use_built_in(home, model)
    elif picked == len(offers) + 1:
        _use(home, _service(console.ask(f"Its address, or one of {', '.join(SERVICES)}:")), None, interactive=True)
    else:
        _use(home, CHATGPT, None, interactive=True)


def _unattended(home: Home, offers: list[discovery.Offer], model: catalog.BuiltInModel) -> None:
    """A server on this machine costs nothing and keeps the text here. A key is never spent unasked."""
    for offer in offers:
        if offer.models:
            console.note(f"No model is chosen yet. Using {offer.models[0]}, {offer.why}.")
            _use(home, offer.service, offer.models[0], interactive=False)
            return
        console.note(f"{offer.why}; to use it, run `hermes-desktop model use {offer.service.name} NAME`.")
    console.note("No model is chosen yet, so the built-in one is used.")
    _use_built_in(home, model)


def use(store: Store, arguments: Namespace) -> None:
    _use(store.home, _service(arguments.server), arguments.name, console.is_interactive(arguments))
    _show(store.home, arguments)


def builtin(store: Store, arguments: Namespace) -> None:
    _use_built_in(store.home, catalog.resolve(store.home, arguments.name) if arguments.name else catalog.recommended())
    _show(store.home, arguments)


def list_(store: Store, arguments: Namespace) -> None:
    configured = config_file.load(store.home)
    names = [model.name for model in catalog.MODELS]
    if url := configured.base_url:
        names = asyncio.run(discovery.available(store.home, url, configured.model_api_mode or ""))
    console.answer(arguments, names, "\n".join(names))


def key(store: Store, arguments: Namespace) -> None:
    if not (url := config_file.load(store.home).base_url):
        raise BadInput("No server is chosen that a key could be for", "run `hermes-desktop model use` first")
    where = keys.save(store.home, url, console.ask_secret("API key"))
    console.answer(arguments, {"kept_in": where}, f"The key is kept in {where}.")


def login(store: Store, arguments: Namespace) -> None:
    home, interactive = store.home, console.is_interactive(arguments)
    _sign_in(home, arguments.new_account)
    name, configured = arguments.name, config_file.load(home)
    if not name and configured.base_url == CHATGPT.base_url:
        name = configured.model_default
    if not name and not interactive:
        name = next(iter(asyncio.run(discovery.available(home, CHATGPT.base_url))), None)
    _use(home, CHATGPT, name, interactive)
    _show(home, arguments)


def logout(store: Store, arguments: Namespace) -> None:
    from agent.providers.chatgpt import sign_in

    revoked = sign_in.sign_out(store.home)
    unconfirmed = "Signed out here, but OpenAI did not confirm it. Disconnect the app in ChatGPT's settings."
    console.answer(arguments, {"revoked": revoked}, "Signed out of ChatGPT." if revoked else unconfirmed)


def _sign_in(home: Home, new_account: bool = False) -> None:
    from agent.providers.chatgpt import sign_in  # It brings the OAuth libraries.

    account = asyncio.run(sign_in.sign_in(home, _open_sign_in, new_account))
    console.note(f"Signed in as {account.email}." if account.email else "Signed in.")
    console.note(f"Cards use your ChatGPT plan. Manage its usage at {stored_account.USAGE_PAGE}")


def _open_sign_in(address: str) -> None:
    console.note(f"Continue with ChatGPT at {address}")
    threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()  # Some browsers block until closed.


def gateway(store: Store, arguments: Namespace) -> None:
    routed = arguments.toolsets or list(VENDORS)
    console.answer(arguments, {"toolsets": routed}, _use_gateway(store.home, arguments.url, routed))


def _use_gateway(home: Home, url: str, routed: list[str]) -> str:
    try:
        url = option_index.web_address(url)
    except ValueError as error:
        raise BadInput("The gateway must be {expected}", expected=error) from error
    token = console.ask_secret("The gateway's token")
    if token.strip() or not keys.is_set(home, TOKEN):
        keys.save_named(home, TOKEN, token)
    switches = {f"{toolset}.use_gateway": toolset in routed for toolset in VENDORS}
    config_file.change(home, {"tool_gateway.base_url": url} | switches)
    return f"These go through the gateway whenever they are on: {', '.join(routed)}."


class _Progress(console.StatusLine):
    def text(self, piece: str) -> None:
        pass

    def status(self, line: str) -> None:
        self.show(line)


def test(store: Store, arguments: Namespace) -> None:
    progress = _Progress()
    try:
        verdict = asyncio.run(model_check.check(store.home, config_file.load(store.home).model(), progress))
    finally:
        progress.clear()
    console.answer(arguments, {"ok": True, "message": verdict}, verdict)


def _service(named: str) -> Service:
    try:
        return SERVICES.get(named.lower()) or Service("custom", named, option_index.web_address(named))
    except ValueError as error:
        known = ", ".join(SERVICES)
        raise BadInput("The server must be one of {known}, or {error}", known=known, error=error) from error


def _use(home: Home, service: Service, name: str | None, interactive: bool) -> None:
    url = service.base_url
    if interactive and service.key_variable and not keys.is_set(home, service.key_variable):
        keys.save(home, url, console.ask_secret(f"Your {service.title} API key"))
    if interactive and service == CHATGPT and not stored_account.is_signed_in(home):
        _sign_in(home)
    if name is None:
        names = asyncio.run(discovery.available(home, url))
        if not names:
            raise Problem("{url} has no models", "load one there, then choose again", url=url)
        if len(names) > 1 and not interactive:
            some = ", ".join(names[:20])
            raise BadInput("{service} has several models", "name one of {some}", service=service.title, some=some)
        name = names[console.pick("Which of its models?", names) if len(names) > 1 else 0]
    config_file.choose_model(home, service.name, name, url)


def _use_built_in(home: Home, model: catalog.BuiltInModel) -> None:
    if not catalog.installed(home, model):
        where = home.root / "models"
        console.note(f"Downloading {model.title} ({card_wording.size(model.size)}) from {download.hub()} to {where}.")
    line, logged = console.StatusLine(), set[tuple[str, int]]()

    def report(step: install.Step) -> None:
        if step.notice:
            line.clear()
            console.note(step.notice)
        filled = 20 * step.done // step.total if step.total else 0
        bar = f" [{'#' * filled:<20}] {card_wording.size(step.done)} of {card_wording.size(step.total or 0)}"
        line.show(told := step.label + bar if step.total else step.label)
        if not (sys.stderr.isatty() or (step.label, filled // 4) in logged):  # A log gets each fifth.
            logged.add((step.label, filled // 4))
            console.note(told)

    try:
        model = asyncio.run(install.install(home, model, report))
    finally:
        line.clear()
    config_file.choose_model(home, BUILT_IN, model.name)


def _current(home: Home) -> str:
    try:
        model = config_file.load(home).model()
    except config_file.NoModel as problem:
        return str(problem)
    if not model.built_in:
        return f"The model is {model.name}, at {model.base_url}."
    own = catalog.resolve(home, model.name)
    return f"The model is {own.title}, built in. {own.note}"


def _show(home: Home, arguments: Namespace, offers: Sequence[discovery.Offer] = ()) -> None:
    configured = config_file.load(home)
    value = {
        "name": configured.model_default,
        "provider": configured.model_provider,
        "base_url": configured.base_url or None,
        "found": [
            {"provider": offer.service.name, "base_url": offer.service.base_url, "models": offer.models}
            for offer in offers
        ],
    }
    found = [f"Found {offer.service.title}: {offer.why}. {', '.join(offer.models)}".strip() for offer in offers]
    console.answer(arguments, value, "\n".join([_current(home), *found]))
