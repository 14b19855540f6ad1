"""The one way between typed values and JSON. What has the wrong type is refused, and never coerced."""

from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from enum import StrEnum
from typing import Any, get_args, get_origin

from cattrs import BaseValidationError, Converter, ForbiddenExtraKeysError
from cattrs.gen import make_dict_structure_fn
from cattrs.strategies import configure_union_passthrough

from companion.game.reasons import Reason
from companion.game.tiles import Tile

UNDECODABLE = (BaseValidationError, ForbiddenExtraKeysError, ValueError, TypeError, LookupError, AttributeError)

converter = Converter(unstruct_collection_overrides={tuple: list, frozenset: lambda items: sorted(items, key=repr)})
configure_union_passthrough(str | bool | int | float | None, converter)


def _checked(value: Any, *kinds: type) -> Any:
    if type(value) not in kinds:
        raise TypeError(f"{value!r} is no {kinds[0].__name__}")
    return value


converter.register_structure_hook(int, lambda value, kind: kind(_checked(value, int)))
converter.register_structure_hook(str, lambda value, kind: kind(_checked(value, str)))
converter.register_structure_hook(bool, lambda value, _kind: bool(_checked(value, bool, int)))
converter.register_structure_hook(float, lambda value, _kind: float(_checked(value, float, int)))

converter.register_unstructure_hook(StrEnum, str)
converter.register_unstructure_hook(Tile, lambda tile: [tile.high, tile.low])
converter.register_structure_hook(Tile, lambda pips, _kind: Tile(*converter.structure(pips, tuple[int, int])))


def from_an_object(kind: Any, forbids_other_keys: bool = False) -> Callable[[Any, Any], Any]:
    """The hook for a dataclass. cattrs alone would take a string or a list for an object that has all its defaults."""
    structure = make_dict_structure_fn(kind, converter, _cattrs_forbid_extra_keys=forbids_other_keys)
    return lambda stored, _kind: structure(_checked(stored, dict), kind)


converter.register_structure_hook_factory(is_dataclass, lambda kind: from_an_object(kind))


def _is_a_row(kind: Any) -> bool:
    return get_origin(kind) in (tuple, frozenset)


@converter.register_structure_hook_factory(_is_a_row)
def _from_a_list(kind: Any) -> Callable[[Any, Any], Any]:
    """cattrs would take a string for a row of letters."""
    collection, inner = get_origin(kind), get_args(kind)
    if collection is tuple and inner[-1] is not Ellipsis:
        return lambda items, _kind: tuple(
            converter.structure(item, each) for item, each in zip(_checked(items, list, tuple), inner, strict=True)
        )
    return lambda items, _kind: collection(converter.structure(item, inner[0]) for item in _checked(items, list, tuple))


def _has_other_keys(kind: Any) -> bool:
    """JSON's keys are strings, so any other mapping is kept as a list of pairs."""
    return get_origin(kind) in (dict, Mapping) and get_args(kind)[0] not in (str, Any)


@converter.register_unstructure_hook_factory(_has_other_keys)
def _to_pairs(kind: Any) -> Callable[[Any], Any]:
    keys, values = get_args(kind)
    return lambda it: [[converter.unstructure(key, keys), converter.unstructure(it[key], values)] for key in it]


@converter.register_structure_hook_factory(_has_other_keys)
def _from_pairs(kind: Any) -> Callable[[Any, Any], Any]:
    keys, values = get_args(kind)
    return lambda pairs, _kind: {converter.structure(k, keys): converter.structure(v, values) for k, v in pairs}


_TAGGED: dict[str, type] = {"tile": Tile, "reason": Reason}


def _tagged(value: Any) -> Any:
    """A reason's values have no declared types, so those that JSON lacks carry theirs."""
    if isinstance(value, list | tuple):
        items = [_tagged(item) for item in value]
        return items if isinstance(value, list) else {"tuple": items}
    tag = next((tag for tag, kind in _TAGGED.items() if isinstance(value, kind)), None)
    return {tag: converter.unstructure(value)} if tag else value


def _untagged(value: Any) -> Any:
    if isinstance(value, dict):
        ((tag, inner),) = value.items()
        return tuple(_untagged(inner)) if tag == "tuple" else converter.structure(inner, _TAGGED[tag])
    return [_untagged(item) for item in value] if isinstance(value, list) else value


@converter.register_unstructure_hook
def _reason_to_json(reason: Reason) -> dict[str, Any]:
    return {"code": reason.code, "values": {name: _tagged(value) for name, value in reason.values.items()}}


@converter.register_structure_hook
def _reason_from_json(stored: dict[str, Any], _kind: type) -> Reason:
    return Reason(_checked(stored["code"], str), {name: _untagged(value) for name, value in stored["values"].items()})
