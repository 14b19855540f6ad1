"""The addresses by which a phone may reach this machine. Finding them opens no connection."""

from ipaddress import IPv4Address

import ifaddr

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
# Adapters of containers, virtual machines and tunnels, which a phone on the Wi-Fi cannot reach.
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vmware",
    "virtual",
    "vbox",
    "tun",
    "tap",
    "wg",
    "vpn",
    "wsl",
    "zt",
)


def is_loopback(address: str) -> bool:
    """Whether what is sent to this address stays inside the machine."""
    return IPv4Address(address).is_loopback


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest first. Its loopback comes last."""
    ranked = {
        address.ip: _rank(IPv4Address(address.ip), adapter.nice_name.lower())
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str) and not IPv4Address(address.ip).is_loopback
    }
    return [*sorted(ranked, key=ranked.__getitem__), LOOPBACK]


def _rank(address: IPv4Address, adapter: str) -> tuple[bool, ...]:
    """What speaks against an address, the worst first."""
    is_virtual = any(word in adapter for word in _VIRTUAL)
    is_usual_at_home = address.packed[:2] == bytes((192, 168))
    return (address.is_link_local, is_virtual, not address.is_private, not is_usual_at_home)
