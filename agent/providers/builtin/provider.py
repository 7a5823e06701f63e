"""The built-in model as a provider. It starts the server when needed, and never downloads."""

from dataclasses import dataclass

from agent.providers.base import Limits, ModelError, Progress, Reply, Request
from agent.providers.builtin import catalog, server
from agent.providers.builtin.catalog import BuiltInModel
from agent.providers.builtin.server_files import Load
from agent.providers.openai.chat_completions import ChatCompletions
from board import remedies
from board.cards.run_settings import ModelChoice
from board.errors import BadInput
from board.home import Home
from board.translatable import Text

# llama.cpp's own temperature, 0.8, suits stories: a call has to get each name and quotation mark right.
OPTIONS = {"return_progress": True, "temperature": 0.2}
REMEDY = Text("raise model.context_length, or choose another model")


@dataclass(frozen=True)
class BuiltIn:
    choice: ModelChoice
    home: Home

    async def limits(self, progress: Progress) -> Limits:
        """Starts the server, as only it knows what the model's file allows."""
        async with server.reserved(self.home, self.load(), progress) as ours:
            return Limits(ours.window, tiny=not ours.makes_calls, remedy=REMEDY)

    async def complete(self, request: Request, progress: Progress) -> Reply:
        # On a processor, thinking aloud adds minutes to every step, so it is done only when asked for.
        thinks = self.choice.reasoning_effort in ("medium", "high", "xhigh", "max") and request.schema is None
        options = OPTIONS | {"chat_template_kwargs": {"enable_thinking": thinks}}
        async with server.reserved(self.home, self.load(), progress) as ours:
            chat = ChatCompletions(f"{ours.url}/v1", self._model().title, ours.key, ours.window, options=options)
            return await chat.complete(request, progress)

    def load(self) -> Load:
        model = self._model()
        path = catalog.location(self.home, model)
        try:
            modified = path.stat().st_mtime_ns
        except OSError as error:
            raise ModelError(
                "{title} has not been downloaded yet", remedies.DOWNLOAD_MODEL, title=model.title
            ) from error
        return Load(str(path), modified, self.choice.context_length or model.window)

    def _model(self) -> BuiltInModel:
        try:
            return catalog.resolve(self.home, self.choice.name)
        except BadInput as error:
            raise ModelError(error.cause, error.remedy) from error
