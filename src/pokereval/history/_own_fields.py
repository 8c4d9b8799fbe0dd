"""Our custom fields, and telling them from another program's of the same names."""

from collections.abc import Mapping
from typing import Any

from ._codes import HOUSE_PREFIX

# Each sets the `Rules` field of the same name, which PHH has no place for or only implies.
OWN_FIELDS = "_blinds", "_ante", "_big_blind_ante", "_ante_trimming", "_chip", "_cap", "_cap_heads_up"
_WRITTEN_TOGETHER = ("_ante", "_big_blind_ante"), ("_cap", "_cap_heads_up")


def has_house_code(fields: Mapping[str, Any]) -> bool:
    return bool(fields["variant"].startswith(HOUSE_PREFIX))


def own_fields(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Those that stand as `dumps` would have put them. Under a house code, all do."""
    own = {name: fields[name] for name in OWN_FIELDS if name in fields}
    if not own or has_house_code(fields):
        return own
    if "ante_trimming_status" not in fields:  # optional in PHH, but always written
        return {}
    for first, second in _WRITTEN_TOGETHER:
        if second not in own:
            own.pop(first, None)
        elif first not in own and (second, own[second]) != ("_big_blind_ante", 0):
            del own[second]
    return own
