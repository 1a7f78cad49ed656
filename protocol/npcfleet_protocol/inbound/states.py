"""The state table: which packets we read in each state, and which state each leads to.

A packet that is not here is skipped by its id. A row whose packet a version lacks is ignored.
"""

from collections.abc import Mapping
from functools import cache
from typing import TypeAlias

from msgspec.structs import replace

from npcfleet_protocol.codec import State, packet_codec
from npcfleet_protocol.inbound import (
    chat,
    chunks,
    entities,
    entity_moves,
    inventory,
    login,
    player,
    player_list,
    shared_tables,
    sky,
    stepped_moves,
    upkeep,
    windows,
    worlds,
)
from npcfleet_protocol.inbound.routing import DELIMITER, FromBody, FromFields, FromFrame, Route
from npcfleet_protocol.versions import Version

Rules: TypeAlias = dict[str, FromFields | FromBody | FromFrame]

_LOGIN: Rules = {
    "disconnect": FromFields(login.refused, vital=True, then="closed"),
    "encryption_begin": FromFields(login.encryption, vital=True),
    "compress": FromFields(login.compression, vital=True),
    "login_plugin_request": FromFields(login.plugin_query, vital=True),
    "cookie_request": FromFields(upkeep.cookie_request, vital=True),
    "success": FromFields(login.success, vital=True, then="configuration"),
}

_AFTER_LOGIN: Rules = {
    "keep_alive": FromFields(upkeep.keep_alive, vital=True),
    "ping": FromFields(upkeep.ping, vital=True),
    "resource_pack_send": FromFields(upkeep.resource_pack, vital=True),
    "add_resource_pack": FromFields(upkeep.resource_pack, vital=True),
    "cookie_request": FromFields(upkeep.cookie_request, vital=True),
    "store_cookie": FromFields(upkeep.store_cookie),
    "transfer": FromFields(upkeep.transfer),
    "tags": FromFrame(shared_tables.tags, vital=True),
}

_CONFIGURATION: Rules = {
    **_AFTER_LOGIN,
    "disconnect": FromFields(upkeep.kicked, vital=True, then="closed"),
    "select_known_packs": FromFields(login.known_packs, vital=True),
    "code_of_conduct": FromFields(login.code_of_conduct, vital=True),
    "registry_data": FromFrame(shared_tables.registry_data, vital=True),
    "finish_configuration": FromFields(login.finish_configuration, vital=True, then="play"),
}

_PLAY: Rules = {
    **_AFTER_LOGIN,
    "kick_disconnect": FromFields(upkeep.kicked, vital=True, then="closed"),
    "start_configuration": FromFields(login.reconfigure, vital=True, then="configuration"),
    "login": FromBody(worlds.join, vital=True),
    "respawn": FromFields(worlds.respawn, vital=True),
    "game_state_change": FromFields(worlds.game_event),
    "update_time": FromFields(sky.time, shared=True),
    "map_chunk": FromFrame(chunks.chunk, vital=True),
    "unload_chunk": FromFields(chunks.unload, vital=True),
    "update_view_position": FromFields(chunks.view_centre),
    "update_view_distance": FromFields(chunks.view_distance),
    "chunk_batch_finished": FromFields(chunks.batch_finished, vital=True),
    "block_change": FromFields(chunks.block_change, vital=True),
    "multi_block_change": FromFields(chunks.section_change, vital=True),
    "world_event": FromFields(worlds.world_event),
    "position": FromFields(player.teleport, vital=True),
    "update_health": FromFields(player.health, vital=True),
    "death_combat_event": FromFields(player.death),
    "experience": FromFields(player.experience),
    "explosion": FromFields(player.explosion),
    "acknowledge_player_digging": FromFields(player.acknowledged),
    "statistics": FromFrame(player.synced),
    "spawn_entity": FromFields(entities.spawn, shared=True),
    "named_entity_spawn": FromFields(entities.spawn_player, shared=True),
    "spawn_entity_experience_orb": FromFields(entities.spawn_orb),
    "entity_destroy": FromFields(entities.remove, shared=True),
    "entity_metadata": FromFields(entities.metadata, shared=True),
    "entity_update_attributes": FromFields(entities.attributes, shared=True),
    "damage_event": FromFields(entities.hurt),
    "entity_status": FromFields(entities.status, shared=True),
    "entity_equipment": FromFields(entities.equipment),
    "collect": FromFields(entities.picked_up),
    "entity_effect": FromFields(entities.add_effect),
    "remove_entity_effect": FromFields(entities.remove_effect),
    "rel_entity_move": FromBody(entity_moves.move, shared=True),
    "entity_move_look": FromBody(entity_moves.move_and_turn, shared=True),
    "entity_look": FromBody(entity_moves.turn, shared=True),
    "sync_entity_position": FromBody(entity_moves.sync, shared=True),
    "entity_teleport": FromFields(entity_moves.teleport, shared=True),
    "entity_velocity": FromFields(entity_moves.velocity, shared=True),
    "player_info": FromFrame(player_list.update, shared=True),
    "player_remove": FromFields(player_list.remove, shared=True),
    "open_window": FromFields(windows.opened),
    "open_horse_window": FromFields(windows.mount_opened),
    "close_window": FromFields(windows.closed),
    "craft_progress_bar": FromFields(windows.window_property),
    "trade_list": FromFields(windows.trades),
    "window_items": FromFields(inventory.window_items),
    "set_slot": FromFields(inventory.window_slot),
    "set_player_inventory": FromFields(inventory.own_slot),
    "set_cursor_item": FromFields(inventory.carried),
    "held_item_slot": FromFields(inventory.held_slot),
    "declare_commands": FromFrame(chat.declare_commands),
    "player_chat": FromBody(chat.player_chat),
    "profileless_chat": FromFields(chat.disguised_chat),
    "action_bar": FromFields(chat.action_bar),
    "system_chat": FromFrame(chat.system_chat),
}

_STEPPED_MOVES: Rules = {
    "rel_entity_move": FromBody(stepped_moves.move, shared=True),
    "entity_move_look": FromBody(stepped_moves.move_and_turn, shared=True),
    "entity_look": FromBody(stepped_moves.turn, shared=True),
    "sync_entity_position": FromFields(stepped_moves.sync, shared=True),
}

_BY_FEATURE: dict[str, Rules] = {
    "stepped_moves": _STEPPED_MOVES,
    "world_clocks": {"update_time": FromFields(sky.time)},
}

STATES: dict[State, Rules] = {"login": _LOGIN, "configuration": _CONFIGURATION, "play": _PLAY}


@cache
def routes_for(version: Version, state: State) -> Mapping[int, Route | None]:
    """Give every packet id of the state its route, or None where nobody wants the packet."""
    codec = packet_codec(version, state, "toClient")
    routes: dict[int, Route | None] = dict.fromkeys(codec.names)
    if DELIMITER.name in codec.ids:
        routes[codec.ids[DELIMITER.name]] = DELIMITER
    rules = dict(STATES[state])
    for feature, changed in _BY_FEATURE.items():
        if version.has(feature):
            rules |= changed
    for name, rule in rules.items():
        if name in codec.ids:
            route = rule.bind(name, codec.layout(name))
            if route.then == "configuration" and not version.has("configuration"):
                route = replace(route, then="play")
            routes[codec.ids[name]] = route
    return routes
