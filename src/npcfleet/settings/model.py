"""Every setting, with its default and its limits."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from npcfleet.settings.conduct import Reflexes
from npcfleet_agents.api.memories import Caps
from npcfleet_agents.api.persona import Traits
from npcfleet_agents.api.telemetry import TelemetrySettings
from npcfleet_agents.god.gate.settings import GateSettings
from npcfleet_agents.god.powers.settings import RconSettings
from npcfleet_agents.god.settings import GatewaySettings
from npcfleet_agents.god.tools.settings import ToolSettings
from npcfleet_agents.mind.settings import MindSettings
from npcfleet_agents.village.settings import VillageSettings
from npcfleet_worldmodel.observation import Perception

SANDBOX = "sandbox"
LAN = "lan"

Port = Annotated[int, Meta(ge=0, le=65535, description="a port from 0 (any free one) to 65535")]
Names = Annotated[tuple[str, ...], Meta(description="names, as in steve,alice")]
Seconds = Annotated[float, Meta(ge=0, le=86400, description="seconds, from 0 to 86400")]


class Settings(Struct, frozen=True, kw_only=True):
    """The tables of docs/settings.md are made from these fields and the text under each."""

    npcs: Names = ()
    """Names of 1 to 16 letters, digits and `_`, or ranges. `all`, `fleet` and `me` are reserved.
    Default: the stored active NPCs."""
    server: str | None = None
    """`HOST[:PORT]`, `lan` or `sandbox`: see [Joining a server](servers.md). Default:
    `localhost:25565` if it answers, else the sandbox."""
    mc_version: str | None = None
    """The game [version](versions.md). Default: ask the server."""
    join_delay: Seconds | None = None
    """Seconds between logins. Default: adapt to the server."""
    view_distance: Annotated[int, Meta(ge=2, le=32, description="chunks, from 2 to 32")] = 6
    """Chunks that each NPC asks for."""
    end_every_tick: bool = False
    """Send the tick-end packet of 1.21.2 and later on idle ticks too, as the game does. It costs
    CPU, but an anti-cheat plugin may count them."""
    record: str | None = None
    """A folder for [captures](replay.md)."""
    login_password: str | None = None
    """For a login plugin. It has no flag, as other users of a machine can read flags."""
    transfer_hosts: Annotated[tuple[str, ...], Meta(description="hosts, as in a.org,*.b.org")] = ()
    """Where a server may transfer NPCs."""
    client_id: str | None = None
    """Your Microsoft app, for [online mode](online-mode.md)."""
    auth_url: str | None = None
    """A stand-in for the account services of online mode."""

    shards: Annotated[int, Meta(ge=0, le=1024, description="workers, from 0 (none) to 1024")] = 0
    """[Worker processes](shards.md) for the bodies. With 0 there are none, or with `ray`
    one for each node."""
    ray: str | None = None
    """The [Ray cluster](shards.md#ray) for the workers: its head's `HOST:PORT`, or `auto`."""

    llm: Literal["ollama", "lm_studio", "openai", "none"] | None = None
    """The kind of [model server](models.md). Default: a local Ollama or LM Studio, else none."""
    llm_url: str | None = None
    """The model server's address. Default: the usual one of its kind."""
    model: str | None = None
    """The model's name. Default: one that is installed."""
    pull: bool = False
    """Let Ollama download the model."""
    llm_timeout: Annotated[float, Meta(gt=0, le=86400, description="seconds, above 0")] = 30.0
    """Seconds for one reply, leaving out any queue and the loading of the model. Raise it for a
    large model on a CPU."""

    host: str = "127.0.0.1"
    """The address of the dashboard and [API](http-api.md). Any but loopback needs a token."""
    port: Port = 8080
    """The dashboard's port."""
    token: str | None = None
    """A secret that every request must carry."""
    telemetry_port: Port | None = None
    """A second port for [MCCTP clients](telemetry.md), which expect 8765."""

    data_dir: str | None = None
    """State is stored in `DATA_DIR/WORLD/`. Default: `./npcfleet-data`."""
    world: str | None = None
    """A name that keeps stored state apart. Default: `sandbox` in the sandbox, else `default`."""

    god: str | None = None
    """The NPC who [answers prayers](god.md)."""
    extensions: Annotated[tuple[str, ...], Meta(description='files, as in ["mine.py"]')] = ()
    """Python files or modules with [your own actions, reflexes and checks](extending.md)."""

    operators: Names = ()
    """Players who may [manage the fleet](actions.md#who-may-do-what) from chat."""
    trusted: Names = ()
    """Players who may give orders of the trusted level."""
    levels: dict[str, Literal["anyone", "trusted", "operator"]] = {}
    """The level that an action needs, by its name. Default: as in [Actions](actions.md)."""
    chat_pattern: str | None = None
    """A regular expression with the groups `name` and `message`, for a chat plugin's format."""

    dig_paths: bool = True
    """Let [paths](navigation.md) dig, bridge and pillar."""
    off_limits: Annotated[tuple[str, ...], Meta(description='areas, as in ["0 0 to 50 80"]')] = ()
    """Areas where NPCs break, place, take and hunt nothing: `"X Z to X Z"` at every height, or `"X
    Y Z to X Y Z"`. In a variable, `;` separates them."""
    allowed_commands: Annotated[tuple[str, ...], Meta(description='commands, as in ["home"]')] = ()
    """What `command` may run, by first words: `"time query"` allows `time query daytime`, but not
    `time set 0`. `"execute"` would allow everything."""

    seed: Annotated[int, Meta(ge=-(2**63), le=2**63 - 1, description="a 64-bit whole number")] = 1
    """The sandbox's world, and the NPCs' own chance."""
    sandbox_speed: Annotated[float, Meta(gt=0, description="a number above 0, or max")] = 1.0
    """The sandbox's clock rate, or `max`."""
    sandbox_port: Port = 0
    """Where other clients can join the built-in sandbox, on 127.0.0.1."""
    sandbox_difficulty: Literal["peaceful", "easy", "normal", "hard"] = "normal"
    """The sandbox's difficulty."""

    verbose: bool = False
    """Debug logs."""
    perception: Perception = field(default_factory=Perception)
    """[What NPCs perceive](#perception)."""
    mind: MindSettings = field(default_factory=MindSettings)
    """[How NPCs think](models.md)."""
    gate: GateSettings = field(default_factory=GateSettings)
    """[The god's gate](god.md#the-gate)."""
    reflexes: Reflexes = field(default_factory=Reflexes)
    """Switches each [reflex](combat.md)."""
    telemetry: TelemetrySettings = field(default_factory=TelemetrySettings)
    """[The MCCTP WebSocket](telemetry.md#settings)."""
    memory: Caps = field(default_factory=Caps)
    """[Memory](memory.md)."""
    gateway: GatewaySettings = field(default_factory=GatewaySettings)
    """[The god and its gateway](god.md#settings)."""
    rcon: RconSettings = field(default_factory=RconSettings)
    """[The god's way to the server's console](god.md#rcon)."""
    god_tools: ToolSettings = field(default_factory=ToolSettings)
    """[The god's tools](god.md#tools)."""
    village: VillageSettings = field(default_factory=VillageSettings)
    """[The village](village.md#settings)."""
    npc: dict[str, Traits] = {}
    """One NPC's [persona](#personas)."""

    origins: dict[str, str] = {}  # no setting: where `npcs` and each trait in `npc` came from
