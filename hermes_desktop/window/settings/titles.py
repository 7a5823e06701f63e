"""What toolsets and backends are called in Settings. One that a plugin or an MCP server adds goes by its own name."""

from agent.config import option_index
from hermes_desktop.wording.language import later, tr

TOOLSETS = {
    "browser": later("Browser"),
    "clarify": later("Questions to you"),
    "code_execution": later("Python scripts"),
    "computer_use": later("Desktop control"),
    "cronjob": later("Schedules"),
    "delegation": later("Subagents"),
    "file": later("Files"),
    "homeassistant": "Home Assistant",
    "image_gen": later("Image generation"),
    "kanban": later("Board"),
    "memory": later("Memory"),
    "messaging": later("Sending messages"),
    "rl": later("Model training"),
    "session_search": later("Conversation search"),
    "skills": later("Skills"),
    "spotify": "Spotify",
    "terminal": later("Terminal"),
    "todo": later("To-do list"),
    "tts": later("Text to speech"),
    "video": later("Video analysis"),
    "video_gen": later("Video generation"),
    "vision": later("Image analysis"),
    "web": later("Web search"),
    "x_search": later("X search"),
}


def toolset(name: str) -> str:
    return tr(TOOLSETS[name]) if name in TOOLSETS else name


def backend(name: str) -> str:
    known = option_index.named("terminal.backend").choices
    return tr(known[name]) if name in known else name
