"""The certificate by which all that phones send and see is encrypted. It is made here, and kept."""

import ssl
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from companion.fronts.web.private_files import write_privately

FILE_NAME = "phones.pem"
_LIFE = timedelta(days=820)  # iOS refuses more than 825
_RENEWED_BEFORE_ITS_END = timedelta(days=7)
_MOST_ADDRESSES = 24


def certificate_file(folder: Path, addresses: Collection[str], is_in_use: bool = False) -> Path:
    """The file of a certificate for these addresses, with its key. Raises OSError.

    A new certificate makes every phone warn again. So the old one stays if it will do, and the next keeps its
    addresses. One that `is_in_use` stays even if it lacks an address, since a new one would cut the open pages off.
    """
    path = folder / FILE_NAME
    covered: list[str] = []
    with suppress(OSError, ValueError, x509.ExtensionNotFound):
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path)  # a damaged one is made anew
        kept = x509.load_pem_x509_certificate(path.read_bytes())
        covered = _addresses_in(kept)
        will_last = kept.not_valid_after_utc > datetime.now(UTC) + _RENEWED_BEFORE_ITS_END
        if will_last and (is_in_use or set(addresses) <= set(covered)):
            return path
    newest_first = list(dict.fromkeys([*addresses, *covered]))
    room = max(_MOST_ADDRESSES, len(addresses))
    return write_privately(path, _new_certificate(newest_first[:room]))


def _addresses_in(certificate: x509.Certificate) -> list[str]:
    names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    return [str(address) for address in names.get_values_for_type(x509.IPAddress)]


def _new_certificate(addresses: list[str]) -> bytes:
    """A new key and a certificate that it has signed for itself, as PEM."""
    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Domino Companion")])
    since = datetime.now(UTC) - timedelta(days=1)
    alternatives = [x509.DNSName("localhost"), *(x509.IPAddress(ip_address(address)) for address in addresses)]
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), since, since + _LIFE)
        .add_extension(x509.SubjectAlternativeName(alternatives), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return secret + certificate.public_bytes(pem)
