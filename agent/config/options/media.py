"""Looking at pictures, and making pictures, video and speech."""

from agent.config.options import MEDIA, Area, later, parsers

FAL_KEY, OPENAI_KEY, VOICE_KEY = "FAL_KEY", "IMAGE_OPENAI_API_KEY", "VOICE_OPENAI_API_KEY"
_OPENAI = "https://api.openai.com/v1"
_PROXY = later("Change it only for a proxy or a server of your own.")
_NAMED = later("As the service names it.")
_SPEAKERS = {"piper": later("Piper, on this machine"), "openai": "OpenAI"}
_PAINTERS = {"fal": "FAL", "openai": "OpenAI"}
_PROTOCOLS = {
    "chat_completions": "Chat Completions",
    "responses": "Responses",
    "anthropic_messages": "Anthropic Messages",
    "ollama": "Ollama",
}


class MediaOptions:
    _vision = Area(MEDIA, later("Vision"))
    auxiliary_vision_model = _vision.add(
        "auxiliary.vision.model",
        later("Vision model"),
        later("If empty, the card's own model looks at pictures."),
        parsers.text,
    )
    auxiliary_vision_base_url = _vision.add(
        "auxiliary.vision.base_url",
        later("Vision server"),
        later("If empty, the card's own server is asked."),
        parsers.web_address,
    )
    auxiliary_vision_api_mode = _vision.add(
        "auxiliary.vision.api_mode",
        later("Vision server's protocol"),
        later("Used only with a vision server."),
        parsers.one_of(*_PROTOCOLS),
        "chat_completions",
        choices=_PROTOCOLS,
    )

    _pictures = Area(MEDIA, later("Pictures and video"), keys=(FAL_KEY, OPENAI_KEY))
    image_gen_provider = _pictures.add(
        "image_gen.provider",
        later("Picture service"),
        later("Its charges are not counted in budgets."),
        parsers.one_of(*_PAINTERS),
        "fal",
        choices=_PAINTERS,
    )
    image_gen_model = _pictures.add("image_gen.model", later("Picture model"), _NAMED, parsers.text)
    video_gen_model = _pictures.add("video_gen.model", later("Video model"), _NAMED, parsers.text, "fal-ai/ltx-video")
    image_gen_fal_url = _pictures.add(
        "image_gen.fal_url", later("FAL address"), _PROXY, parsers.web_address, "https://queue.fal.run"
    )
    image_gen_openai_url = _pictures.add(
        "image_gen.openai_url", later("OpenAI address for pictures"), _PROXY, parsers.web_address, _OPENAI
    )

    _speech = Area(MEDIA, later("Speech"), keys=(VOICE_KEY,))
    tts_provider = _speech.add(
        "tts.provider",
        later("Speech service"),
        later("Piper needs no key."),
        parsers.one_of(*_SPEAKERS),
        "piper",
        choices=_SPEAKERS,
    )
    tts_piper_voice = _speech.add(
        "tts.piper.voice", later("Piper voice"), later("It is downloaded once."), parsers.text, "en_US-ljspeech-medium"
    )
    tts_openai_model = _speech.add("tts.openai.model", later("Speech model"), _NAMED, parsers.text)
    tts_openai_voice = _speech.add("tts.openai.voice", later("Voice"), _NAMED, parsers.text, "alloy")
    tts_openai_base_url = _speech.add(
        "tts.openai.base_url", later("OpenAI address for speech"), _PROXY, parsers.web_address, _OPENAI
    )
