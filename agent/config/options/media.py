"""Looking at pictures, and making pictures, video and speech."""

from agent.config.options import MEDIA, Area, Option, later, parsers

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

AREAS = [
    Area(
        MEDIA,
        later("Vision"),
        {
            "auxiliary.vision.model": Option(
                later("Vision model"), later("If empty, the card's own model looks at pictures."), parsers.text
            ),
            "auxiliary.vision.base_url": Option(
                later("Vision server"), later("If empty, the card's own server is asked."), parsers.web_address
            ),
            "auxiliary.vision.api_mode": Option(
                later("Vision server's protocol"),
                later("Used only with a vision server."),
                parsers.one_of(*_PROTOCOLS),
                "chat_completions",
                choices=_PROTOCOLS,
            ),
        },
    ),
    Area(
        MEDIA,
        later("Pictures and video"),
        {
            "image_gen.provider": Option(
                later("Picture service"),
                later("Its charges are not counted in budgets."),
                parsers.one_of(*_PAINTERS),
                "fal",
                choices=_PAINTERS,
            ),
            "image_gen.model": Option(later("Picture model"), _NAMED, parsers.text),
            "video_gen.model": Option(later("Video model"), _NAMED, parsers.text, "fal-ai/ltx-video"),
            "image_gen.fal_url": Option(later("FAL address"), _PROXY, parsers.web_address, "https://queue.fal.run"),
            "image_gen.openai_url": Option(later("OpenAI address for pictures"), _PROXY, parsers.web_address, _OPENAI),
        },
        keys=(FAL_KEY, OPENAI_KEY),
    ),
    Area(
        MEDIA,
        later("Speech"),
        {
            "tts.provider": Option(
                later("Speech service"),
                later("Piper needs no key."),
                parsers.one_of(*_SPEAKERS),
                "piper",
                choices=_SPEAKERS,
            ),
            "tts.piper.voice": Option(
                later("Piper voice"), later("It is downloaded once."), parsers.text, "en_US-ljspeech-medium"
            ),
            "tts.openai.model": Option(later("Speech model"), _NAMED, parsers.text),
            "tts.openai.voice": Option(later("Voice"), _NAMED, parsers.text, "alloy"),
            "tts.openai.base_url": Option(later("OpenAI address for speech"), _PROXY, parsers.web_address, _OPENAI),
        },
        keys=(VOICE_KEY,),
    ),
]
