"""Looking at pictures, and making pictures, video and speech."""

from agent.config.options import MEDIA, PROXY_HELP, Area, later
from agent.config.options.model import PROTOCOLS
from agent.config.options.parsers import one_of, text, web_address

FAL_KEY, OPENAI_KEY, VOICE_KEY = "FAL_KEY", "IMAGE_OPENAI_API_KEY", "VOICE_OPENAI_API_KEY"
_OPENAI = "https://api.openai.com/v1"
_NAMED = later("As the service names it.")
_SPEECH_SERVICES = {"piper": later("Piper, on this machine"), "openai": "OpenAI"}
_IMAGE_SERVICES = {"fal": "FAL", "openai": "OpenAI"}


class MediaOptions:
    _vision = Area(MEDIA, later("Vision"))
    auxiliary_vision_model = _vision.option(
        "auxiliary.vision.model", "Vision model", "If empty, the card's own model looks at pictures.", text
    )
    auxiliary_vision_base_url = _vision.option(
        "auxiliary.vision.base_url", "Vision server", "If empty, the card's own server is asked.", web_address
    )
    auxiliary_vision_api_mode = _vision.option(
        "auxiliary.vision.api_mode",
        "Vision server's protocol",
        "Used only with a vision server.",
        one_of(*PROTOCOLS),
        "chat_completions",
        choices=PROTOCOLS,
    )

    _pictures = Area(MEDIA, later("Pictures and video"), keys=(FAL_KEY, OPENAI_KEY))
    image_gen_provider = _pictures.option(
        "image_gen.provider",
        "Picture service",
        "Its charges are not counted in budgets.",
        one_of(*_IMAGE_SERVICES),
        "fal",
        choices=_IMAGE_SERVICES,
    )
    image_gen_model = _pictures.option("image_gen.model", "Picture model", _NAMED, text)
    video_gen_model = _pictures.option("video_gen.model", "Video model", _NAMED, text, "fal-ai/ltx-video")
    image_gen_fal_url = _pictures.option(
        "image_gen.fal_url", "FAL address", PROXY_HELP, web_address, "https://queue.fal.run"
    )
    image_gen_openai_url = _pictures.option(
        "image_gen.openai_url", "OpenAI address for pictures", PROXY_HELP, web_address, _OPENAI
    )

    _speech = Area(MEDIA, later("Speech"), keys=(VOICE_KEY,))
    tts_provider = _speech.option(
        "tts.provider",
        "Speech service",
        "Piper needs no key.",
        one_of(*_SPEECH_SERVICES),
        "piper",
        choices=_SPEECH_SERVICES,
    )
    tts_piper_voice = _speech.option(
        "tts.piper.voice", "Piper voice", "It is downloaded once.", text, "en_US-ljspeech-medium"
    )
    tts_openai_model = _speech.option("tts.openai.model", "Speech model", _NAMED, text)
    tts_openai_voice = _speech.option("tts.openai.voice", "Voice", _NAMED, text, "alloy")
    tts_openai_base_url = _speech.option(
        "tts.openai.base_url", "OpenAI address for speech", PROXY_HELP, web_address, _OPENAI
    )
