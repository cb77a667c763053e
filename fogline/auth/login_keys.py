"""Decides whether the configured JWT key is a public key or a shared secret.

If a public key were mistaken for a secret, anyone could sign logins with it. So the text is decoded in every
way that it might have been encoded, and any form that parses is the key. If none parses but some form
contains a fragment of a key (a "trace"), the text is refused, so that an unknown format fails safe.
"""

import base64
import html
import json
import math
import os
import re
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import unquote

import jwt
from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed448, ed25519, rsa

PublicKey = rsa.RSAPublicKey | ec.EllipticCurvePublicKey | ed25519.Ed25519PublicKey | ed448.Ed448PublicKey

_SHORTEST_SECRET = 32
_MOST_WRAPPINGS = 4
# By the length of a point's two coordinates.
_CURVES = {64: ec.SECP256R1(), 96: ec.SECP384R1(), 132: ec.SECP521R1()}

# Matches a PEM header or footer by its words alone, since editors often mangle the dashes.
_ARMOUR = r"(BEGIN|END)[\s+]*(?:[A-Z0-9]+[\s+]+)?(?:PUBLIC[\s+]*KEY|CERTIFICATE)"
_SSH_START = r"AAAA(?:B3NzaC1|C3NzaC1|E2VjZHNh)"

# Every trace is long enough that a random secret does not hold it by chance.
_PRIVATE_TRACE = re.compile(
    rb"""(BEGIN|END)[A-Z\d\s+]{0,20}PRIVATE[\s+]*KEY | openssh-key-v1 | PuTTY-User-Key | "privateKey"
    | ["']d["']\s*:\s*["'][\w-]{16} | <D>[\w+/\s]{16}""",
    re.VERBOSE,
)
_TEXT_TRACE = re.compile(
    rf"""-----BEGIN | \b{_ARMOUR} | {_SSH_START} | ssh-(rsa|dss|ed25519)\s+AA | ecdsa-sha2-nistp
    | kty["']?\s*[:=]\W*(RSA|EC|OKP) | \be\W{{1,6}}AQAB | [{{,]\s*["']?[nxy]["']?\s*:\s*["']?[\w-]{{20}}
    | "(keys|x5c|public_key)"\s*: | RSAKeyValue | Modulus> | Public-Key: | did:key:z""".encode(),
    re.VERBOSE,
)
_CONSTANTS = [
    "300d06092a864886f70d0101010500",  # RSA
    "3082010a0282010100",  # the start of a modulus of 2,048 bits,
    "3082018a0282018100",  # of 3,072,
    "3082020a0282020100",  # of 4,096
    "30818902818100",  # and of 1,024
    "0203010001",  # the usual exponent
    "301306072a8648ce3d020106082a8648ce3d030107034200",  # P-256, whose start the other curves share
    "06052b810400",  # the other curves
    "302a300506032b6570032100",  # Ed25519
    "3043300506032b6571033a00",  # Ed448
    "a003020102",  # a certificate's version
    b"\0\0\0\7ssh-rsa\0\0\0\3\1\0\1".hex(),
    b"\0\0\0\x0bssh-ed25519\0\0\0 ".hex(),
    b"\0\0\0\x08nistp".hex(),
]
# Any five consecutive bytes of a constant count, so that a damaged key is still detected. Runs of printable
# characters are left out, since a passphrase could contain them.
_BYTE_TRACES = {
    trace
    for constant in map(bytes.fromhex, _CONSTANTS)
    for at in range(len(constant) - 4)
    if not re.fullmatch(rb"[ -~]+", trace := constant[at : at + 5])
}

_URL = re.compile(r"(?i:https?|file)://.*|[a-z\d-]+(\.[a-z\d-]+)+(:\d+)?/[a-z\d._/-]+")
# One base64 secret in 64 starts with a slash, so that alone does not make a path.
_PATH = re.compile(
    r"""(~|\.\.?|\$\w+|/(etc|run|var|opt|srv|usr|mnt|tmp|app|home|root|Users|secrets))/[\w./ -]+
    | (/[a-z\d._-]+){2,} | [A-Za-z]:\\[\w.\\ -]+
    | [\w./\\ :@~-]+\.(pem|crt|cer|der|json|jwks?|xml) | [\w.-]*/[\w./-]+\.(key|pub|txt)""",
    re.VERBOSE,
)


class UnusableKey(Exception):
    """The configured key cannot be used. The message names the cause, and never quotes the key."""


def read_key(text: str) -> PublicKey | str:
    """Returns the public key that the text encodes, or else the text itself, as a shared secret."""
    if key := _public_key(text):
        return key
    bare = text.strip("\ufeff\"' \t\r\n")
    if _URL.fullmatch(bare):
        raise UnusableKey("it is a URL. The address of a key set belongs in FOGLINE_JWT_JWKS_URL.")
    if _PATH.fullmatch(bare) or os.path.isfile(bare):  # noqa: PTH113 (Path raises for a long name)
        raise UnusableKey("it is a file's path. Give the file's contents.")
    if len(text) < _SHORTEST_SECRET:
        raise UnusableKey(f"a shared secret needs at least {_SHORTEST_SECRET} characters.")
    return text


def _public_key(text: str) -> PublicKey | None:
    forms = list(_forms(text.encode(errors="replace"), _MOST_WRAPPINGS))
    if any(map(_is_private, forms)):
        raise UnusableKey("it holds a private key. Give only the public key.")
    for form in forms:
        for read in _READERS:
            try:
                key = read(form)
            except UnusableKey:
                raise
            except Exception:  # parsers fail in many ways, and some quote the key
                continue
            return _checked(key)
    if any(_TEXT_TRACE.search(form) or any(trace in form for trace in _BYTE_TRACES) for form in forms):
        raise UnusableKey(
            "it looks like a public key or a certificate, but is damaged, cut short or in an unknown form. "
            "Give it whole, as PEM."
        )
    return None


def _forms(data: bytes, wrappings: int) -> Iterator[bytes]:
    """Yields the text and its possible decodings, through at most `wrappings` layers of encoding."""
    text = _unescaped(data)
    yield text.encode()
    for decoded in _decodings(_body(text)):
        yield decoded
        # It contains readable text, so it may be encoded once more. A short run is enough, since damage can
        # garble the rest.
        if wrappings > 1 and re.search(rb"[ -~\s\0]{8}", decoded):
            yield from _forms(decoded, wrappings - 1)


def _unescaped(data: bytes) -> str:
    """Undoes what a shell, an editor, a URL or a string literal does to a text."""
    text = html.unescape(unquote(data.decode("ascii", "ignore").replace("\0", "")))
    text = re.sub(r"\\+u00([0-7][0-9a-fA-F])", lambda code: chr(int(code[1], 16)), text)
    text = re.sub(r"\\+[nrt]", "\n", text).replace("\\", "")
    return text.encode("ascii", "ignore").decode().strip("\"'` \t\r\n")


def _body(text: str) -> str:
    """The body of the first PEM block. Later blocks of a chain are issuers, which must not sign logins."""
    before, *armoured = re.split(_ARMOUR, text)
    if armoured:
        text = (armoured[1] if armoured[0] == "BEGIN" else before).replace("-", "")
    # RFC 4716 puts headers before the key.
    start = re.search(_SSH_START, text)
    return text[start.start() :] if start else text


def _decodings(text: str) -> Iterator[bytes]:
    """Decodes as base64 and as hex, from each offset, since one lost character shifts all that follow."""
    digits = re.sub(r"[^A-Za-z0-9+/_-]", "", text)
    for rest in (digits[skip:] for skip in range(4)):
        yield base64.urlsafe_b64decode((rest[:-1] if len(rest) % 4 == 1 else rest) + "==")
    digits = re.sub(r"0x|[^0-9A-Fa-f]", "", text)
    for rest in (digits, digits[1:]):
        yield bytes.fromhex(rest[: len(rest) // 2 * 2])


def _is_private(form: bytes) -> bool:
    try:
        serialization.load_der_private_key(form, password=None)
    except TypeError:  # an encrypted private key
        return True
    except (ValueError, UnsupportedAlgorithm):
        return bool(_PRIVATE_TRACE.search(form))
    return True


def _from_certificate(form: bytes) -> object:
    return x509.load_der_x509_certificate(form).public_key()


def _from_point(form: bytes) -> object:
    # A random secret is never a valid uncompressed point. But half of all random secrets are valid compressed
    # points, so that form is not accepted.
    point = form if len(form) % 2 else b"\4" + form
    return ec.EllipticCurvePublicKey.from_encoded_point(_CURVES[len(point) - 1], point)


def _from_ssh(form: bytes) -> object:
    kind = form[4 : 4 + form[3]]
    return serialization.load_ssh_public_key(kind + b" " + base64.b64encode(form))


def _from_xml(form: bytes) -> object:
    found = dict(re.findall(rb"<(?:\w+:)?(Modulus|Exponent)>([^<]+)</", form))
    e, n = (int.from_bytes(base64.b64decode(found[name])) for name in (b"Exponent", b"Modulus"))
    return rsa.RSAPublicNumbers(e, n).public_key()


def _from_json(form: bytes) -> object:
    match json.loads(form, strict=False):
        case {"kty": _} as jwk:
            return _from_jwks([jwk])
        case {"keys": [*jwks]} | ([{"kty": _}, *_] as jwks):
            return _from_jwks(jwks)
        case {"public_key": str(text)} if key := _public_key(text):  # a Keycloak realm
            return key
        case {} as other if other:
            raise UnusableKey("it is JSON, but not a JWK, a JWK set or a realm with a `public_key`.")
    raise ValueError


def _from_jwks(jwks: list[Any]) -> object:
    signing = [each for each in jwks if isinstance(each, dict) and each.get("use", "sig") == "sig"]
    if len(signing) != 1:
        raise UnusableKey(f"it holds {len(signing)} signing keys. Give one, or set FOGLINE_JWT_JWKS_URL.")
    if signing[0].get("kty") == "oct":
        raise UnusableKey("it is a symmetric JWK. Give a shared secret as plain text.")
    return jwt.PyJWK(signing[0]).key


_READERS: list[Callable[[bytes], object]] = [
    serialization.load_der_public_key,
    serialization.load_ssh_public_key,
    _from_certificate,
    _from_point,
    _from_ssh,
    _from_xml,
    _from_json,
]


def _checked(key: object) -> PublicKey:
    if not isinstance(key, PublicKey) or (
        isinstance(key, ec.EllipticCurvePublicKey)
        and key.curve.name not in [curve.name for curve in _CURVES.values()]
    ):
        raise UnusableKey("its kind of key is not RSA, P-256, P-384, P-521, Ed25519 or Ed448.")
    # A modulus with a wrong digit still parses, and may be easy to factor. Most have a small factor.
    if isinstance(key, rsa.RSAPublicKey) and math.gcd(key.public_numbers().n, math.factorial(5000)) > 1:
        raise UnusableKey("it is a damaged RSA key. Copy it again.")
    return key
