"""The models that the app can download, and which one suits a machine."""

from dataclasses import dataclass
from pathlib import Path

from board.errors import BadInput, cause_of
from board.home import Home
from board.translatable import Text

GGUF_MAGIC = b"GGUF"
USUAL_WINDOW = 16_384


@dataclass(frozen=True)
class HubFile:
    """A file of a model. One without a pinned size and checksum is checked against what the hub says."""

    name: str
    size: int = 0
    sha256: str = ""


@dataclass(frozen=True)
class BuiltInModel:
    name: str  # In the catalogue; for the user's own GGUF, its path.
    title: str
    size: int  # Bytes to download.
    note: str
    window: int = USUAL_WINDOW
    memory: int = 0  # The least that a machine should have, in bytes.
    repository: str = ""  # Empty for the user's own GGUF.
    revision: str = "main"
    quantization: str = ""  # What its safetensors are converted to. Empty if it comes as a GGUF.
    converted_size: int = 0  # In bytes.
    files: tuple[HubFile, ...] = ()  # One GGUF, or safetensors and what converting them needs.


FALLBACK = BuiltInModel(
    name="smollm2-360m",
    title="SmolLM2 360M Instruct",
    size=725_784_078,
    note=Text("Fit only for trying the app."),
    window=8192,
    repository="HuggingFaceTB/SmolLM2-360M-Instruct",
    quantization="Q8_0",
    converted_size=386_400_000,
    revision="a10cc1512eabd3dde888204e902eca88bddb4951",
    files=(
        HubFile("config.json", 846, "224f72354f10d617a359cc82ad15a3c96e866b9b2ffadb81997eeea9e88e22ee"),
        HubFile("tokenizer_config.json", 3764, "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df"),
        HubFile("tokenizer.json", 2_104_556, "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c"),
        HubFile("model.safetensors", 723_674_912, "e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e"),
    ),
)

SMOLLM3 = BuiltInModel(
    name="smollm3-3b",
    title="SmolLM3 3B",
    size=6_167_451_314,
    note=Text("Does short tasks and fixes simple bugs; for machines with 6 GB of memory or more."),
    memory=5_500_000_000,
    repository="HuggingFaceTB/SmolLM3-3B",
    revision="fcdab600285a1a9288ed2b08a38e2499bb9cca79",
    quantization="Q4_K",
    converted_size=1_888_300_000,
    files=(
        HubFile("config.json", 1915, "c72b1031274ff4626e434d0019e88e95a767460135db9ee492eb80652b786af1"),
        HubFile("chat_template.jinja", 5572, "a67c8ce5792ac7cabbdd2c00d55bcea8e5f634408502ac27473e5a02366cab39"),
        HubFile("tokenizer.json", 17_208_819, "7b6a500b662a34eb3f0374db856ba4ad7de4c81040571d78dc0d357238930005"),
        HubFile(
            "model-00001-of-00002.safetensors",
            4_966_315_264,
            "e5eed4113a925264c33e3cdf76cd9f547c06a207ef2270914a7274a2bf685ffd",
        ),
        HubFile(
            "model-00002-of-00002.safetensors",
            1_183_919_744,
            "6c3ad90646457295723e4da5ee8afac47006e20407b122df5174693dd8d68a43",
        ),
    ),
)

# Best first. A machine reports less memory than it is sold with, hence 7 GB for 8 and 3.5 for 4.
MODELS = (
    SMOLLM3,
    BuiltInModel(
        name="qwen3-4b",
        title="Qwen3 4B Instruct",
        size=2_500_000_000,
        note=Text("Trained to use tools; for machines with 8 GB of memory or more."),
        memory=7_000_000_000,
        repository="unsloth/Qwen3-4B-Instruct-2507-GGUF",
        files=(HubFile("Qwen3-4B-Instruct-2507-Q4_K_M.gguf"),),
    ),
    BuiltInModel(
        name="qwen3-1.7b",
        title="Qwen3 1.7B",
        size=1_100_000_000,
        note=Text("Trained to use tools, but less able; for machines with 4 GB of memory."),
        window=12_288,
        memory=3_500_000_000,
        repository="unsloth/Qwen3-1.7B-GGUF",
        files=(HubFile("Qwen3-1.7B-Q4_K_M.gguf"),),
    ),
    FALLBACK,
)


def recommended(memory: int | None = None) -> BuiltInModel:
    return fitting(memory)[0]


def fitting(memory: int | None = None) -> list[BuiltInModel]:
    """The models for a machine with this many bytes of memory, best first; by default, for this machine."""
    if memory is None:
        import psutil  # Here, so that reading the catalogue stays fast.

        memory = psutil.virtual_memory().total
    return [model for model in MODELS if memory >= model.memory]


def location(home: Home, model: BuiltInModel) -> Path:
    """Where the model's GGUF is, or will be."""
    return home.root / "models" / f"{model.name}.gguf" if model.repository else Path(model.name)


def installed(home: Home, model: BuiltInModel) -> bool:
    """A download gets its final name only once it is whole and checked, so being there is enough."""
    return location(home, model).is_file()


def is_gguf(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(GGUF_MAGIC)) == GGUF_MAGIC


def resolve(home: Home, name: str) -> BuiltInModel:
    """The catalogue's model of this name, else the GGUF at this path, which may be relative to the home's models."""
    for model in MODELS:
        if name.lower() == model.name:
            return model
    try:
        path = Path(name).expanduser()
        if not path.exists() and (kept := home.root / "models" / path).is_file():
            path = kept
        if not name or (not path.exists() and path.name == name and path.suffix.lower() != ".gguf"):
            choices = ", ".join(model.name for model in MODELS)
            remedy = Text("choose one of {choices}, or the path of a GGUF file", choices=choices)
            raise BadInput("There is no built-in model “{name}”", remedy, name=name)
        if not path.exists():
            remedy = Text("correct the path, or choose another model")
            raise BadInput("The model file {path} does not exist", remedy, path=path)
        if not path.is_file() or not is_gguf(path):
            raise BadInput("{path} is not a GGUF model", "choose a .gguf file made for llama.cpp", path=path)
    except (OSError, RuntimeError, ValueError) as error:
        cause = Text("The model file {name} cannot be read ({why})", name=name, why=cause_of(error))
        raise BadInput(cause, "choose one that you can read") from error
    # Links are kept: the parts of a split model are found by their names.
    return BuiltInModel(name=str(path.absolute()), title=path.stem, size=0, note=Text("Your own model."))
