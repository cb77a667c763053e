"""However a public key is spelled, it is read as that key or refused, and is never a shared secret."""

import asyncio
import base64
import hmac
import json
import random
import re
import string
import textwrap
import time
from datetime import UTC, datetime
from urllib.parse import quote, quote_plus

import jwt
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, ed448, ed25519, rsa, x25519
from cryptography.hazmat.primitives.serialization import (
    BestAvailableEncryption,
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
)

from fogline.auth.login_keys import UnusableKey, read_key
from fogline.auth.logins import NoKeySet, Unauthenticated
from fogline.server.settings import Settings, SettingsError
from tests.support.calling import server_with, works
from tests.support.client import Player

GAME = {"jwt_issuer": "game", "jwt_audience": "fogline"}
CLAIMS = {"iss": "game", "aud": "fogline", "sub": "7", "exp": time.time() + 86400}
KEYS = {
    "RS256": rsa.generate_private_key(65537, 2048),
    "ES256": ec.generate_private_key(ec.SECP256R1()),
    "ES512": ec.generate_private_key(ec.SECP521R1()),
    "EdDSA": ed25519.Ed25519PrivateKey.generate(),
}
RSA, EC, ED = KEYS["RS256"], KEYS["ES256"], KEYS["EdDSA"]
AUTHORITY = ec.generate_private_key(ec.SECP256R1())


def b64(data):
    return base64.b64encode(data).decode()


def b64url(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def der(key, form=PublicFormat.SubjectPublicKeyInfo):
    return key.public_key().public_bytes(Encoding.DER, form)


def pem(key, form=PublicFormat.SubjectPublicKeyInfo):
    return key.public_key().public_bytes(Encoding.PEM, form).decode()


def ssh(key):
    return key.public_key().public_bytes(Encoding.OpenSSH, PublicFormat.OpenSSH).decode()


def certificate(key, encoding=Encoding.PEM):
    name = x509.Name.from_rfc4514_string("CN=game")
    dates = datetime(2020, 1, 1, tzinfo=UTC), datetime(2021, 1, 1, tzinfo=UTC)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, *dates)
    return builder.sign(AUTHORITY, hashes.SHA256()).public_bytes(encoding)


def chain(key):
    return (certificate(key) + certificate(AUTHORITY)).decode()


def jwk(key, private=False, **more):
    algorithm = jwt.get_algorithm_by_name(next((name for name in KEYS if KEYS[name] is key), "ES256"))
    return algorithm.to_jwk(key if private else key.public_key(), as_dict=True) | more


def xml(key, more=""):
    modulus = b64(key.public_key().public_numbers().n.to_bytes(256))
    return f"<RSAKeyValue><Modulus>{modulus}</Modulus><Exponent>AQAB</Exponent>{more}</RSAKeyValue>"


def rfc4716(key):
    body = textwrap.fill(ssh(key).split()[1], 70)
    return f'---- BEGIN SSH2 PUBLIC KEY ----\nComment: "the game"\n{body}\n---- END SSH2 PUBLIC KEY ----'


def forged(secret, **header):
    """Signed by hand, since PyJWT declines some texts as secrets and a forger would not."""
    signed = ".".join(b64url(json.dumps(part).encode()) for part in ({"alg": "HS256", **header}, CLAIMS))
    return f"{signed}.{b64url(hmac.digest(secret.encode(), signed.encode(), 'sha256'))}"


def logins_with(text):
    return Settings(jwt_key=text, **GAME).logins()


def accepts(logins, token):
    try:
        return asyncio.run(logins.external_id(token)) == "7"
    except Unauthenticated:
        return False


def is_secret(text):
    try:
        return isinstance(read_key(text), str)
    except UnusableKey:
        return False


SPELLINGS = {
    "pem": pem,
    "pem without dashes": lambda key: pem(key).replace("-", ""),
    "pem with fewer dashes": lambda key: pem(key).replace("-----", "--"),
    "pem with typographic dashes": lambda key: pem(key).replace("--", "\N{EM DASH}"),
    "pem without its first line": lambda key: pem(key).split("\n", 1)[1],
    "pem without its last line": lambda key: pem(key).split("-----END")[0],
    "pem after a comment": lambda key: "The game's key\n" + pem(key),
    "base64": lambda key: b64(der(key)),
    "base64 unpadded": lambda key: b64(der(key)).rstrip("="),
    "base64 in lines": lambda key: textwrap.fill(b64(der(key)), 40),
    "base64url": lambda key: b64url(der(key)),
    "hex": lambda key: der(key).hex(),
    "hex with colons": lambda key: der(key).hex(":").upper(),
    "hex with 0x": lambda key: ", ".join(f"0x{byte:02x}" for byte in der(key)),
    "certificate": lambda key: certificate(key).decode(),
    "x5c": lambda key: b64(certificate(key, Encoding.DER)),
    "chain": chain,
    "openssh": lambda key: ssh(key) + " game@example.com",
    "openssh's base64": lambda key: ssh(key).split()[1],
    "rfc 4716": rfc4716,
    "jwk": lambda key: json.dumps(jwk(key), indent=2),
    "jwk set": lambda key: json.dumps({"keys": [jwk(AUTHORITY, use="enc"), jwk(key, use="sig")]}),
    "realm": lambda key: json.dumps({"realm": "game", "public_key": b64(der(key)), "tokens-not-before": 0}),
}
CASES = {
    **{f"{name}, {alg}": (spell(key), alg) for name, spell in SPELLINGS.items() for alg, key in KEYS.items()},
    "pkcs1 pem": (pem(RSA, PublicFormat.PKCS1), "RS256"),
    "pkcs1 base64": (b64(der(RSA, PublicFormat.PKCS1)), "RS256"),
    "xml": (xml(RSA), "RS256"),
    "point": (b64url(der(EC)[-65:]), "ES256"),
    "coordinates": (der(EC)[-64:].hex(), "ES256"),
}
WRAPPINGS = {
    "as it is": str,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "literal \\n": lambda text: text.replace("\n", "\\n"),
    "literal \\r\\n": lambda text: text.replace("\n", "\\r\\n"),
    "spaces": lambda text: text.replace("\n", " "),
    "quotes": lambda text: f" '{text}'\n",
    "typographic quotes": lambda text: f"\u201c{text}\u201d",
    "json string": lambda text: json.dumps(text, ensure_ascii=False).replace("+", "\\u002B"),
    "bom": lambda text: "\ufeff" + text,
    "url": quote,
    "base64": lambda text: b64(text.encode()),
    "base64 twice": lambda text: b64url(b64(text.encode()).encode()),
    "base64 of utf-16": lambda text: b64(text.encode("utf-16")),
    "hex": lambda text: text.encode().hex(),
}


@pytest.mark.parametrize("case", CASES)
def test_a_public_key_checks_signatures_and_is_no_secret(case):
    text, algorithm = CASES[case]
    genuine = jwt.encode(CLAIMS, KEYS[algorithm], algorithm)
    for name, wrap in WRAPPINGS.items():
        logins = logins_with(wrap(text))
        assert accepts(logins, genuine), name
        assert not accepts(logins, forged(wrap(text))), name


def test_a_server_with_keycloaks_key_lets_in_only_its_players(tmp_path):
    with server_with(tmp_path, jwt_key=b64(der(RSA)), **GAME) as server:
        server.gm.character(externalId="7")
        assert works(Player(server, jwt.encode(CLAIMS, RSA, "RS256")))
        assert not works(Player(server, forged(b64(der(RSA)))))


@pytest.mark.parametrize(
    ("key", "algorithm"),
    [
        (RSA, "PS256"),
        (ec.generate_private_key(ec.SECP384R1()), "ES384"),
        (ed448.Ed448PrivateKey.generate(), "EdDSA"),
    ],
)
def test_the_other_algorithms_work_from_a_form_encoded_key(key, algorithm):
    assert accepts(logins_with(quote_plus(pem(key))), jwt.encode(CLAIMS, key, algorithm))


def test_the_issuer_in_a_chain_signs_no_logins():
    for text in (chain(EC), chain(EC).split("\n", 1)[1]):
        assert not accepts(logins_with(text), jwt.encode(CLAIMS, AUTHORITY, "ES256"))


@pytest.mark.filterwarnings("ignore:Parsed a serial number")
@pytest.mark.parametrize("case", [case for case in CASES if case not in ("point", "coordinates")])
def test_a_damaged_copy_is_no_secret(case):
    text, _ = CASES[case]
    copies = [
        text[: len(text) * 2 // 3],
        text[:-5],
        text[3:],
        f"KEY={text}",
        text + text,
        text.replace('"', ""),
    ]
    wrapped = b64(text.encode())
    copies.append(wrapped[:39] + wrapped[40:])
    for at in range(0, 24, 3):
        copies += [text[:at] + slip + text[at + 1 :] for slip in ("", "7", "77")]
    assert [copy for copy in copies if is_secret(copy)] == []


def private(key, encoding, form=PrivateFormat.PKCS8, password=None):
    return key.private_bytes(
        encoding, form, BestAvailableEncryption(password) if password else NoEncryption()
    )


def rsa_with_a_wrong_modulus():
    modulus = RSA.public_key().public_numbers().n
    return json.dumps(jwk(RSA, n=b64url((modulus - modulus % 6 + 3).to_bytes(256))))


REFUSED = {
    "private key": [
        *(private(key, Encoding.PEM).decode() for key in KEYS.values()),
        *(b64(private(key, Encoding.DER)) for key in KEYS.values()),
        *(b64(private(key, Encoding.DER, PrivateFormat.TraditionalOpenSSL)) for key in (RSA, EC)),
        *(json.dumps(jwk(key, private=True)) for key in KEYS.values()),
        b64(private(EC, Encoding.DER, password=b"password")),
        b64(private(ED, Encoding.PEM, PrivateFormat.OpenSSH)),
        chain(EC) + private(EC, Encoding.PEM).decode(),
        xml(RSA, f"<D>{b64(RSA.private_numbers().d.to_bytes(256))}</D>"),
    ],
    "damaged": [
        b64(der(RSA))[:40],
        b64(der(RSA))[-60:],
        chain(EC)[:60] + chain(EC)[70:],
        str(jwk(EC)),
        xml(RSA)[:200],
        rsa_with_a_wrong_modulus(),
        "-----BEGIN PGP PUBLIC KEY BLOCK----- mQENBF",
    ],
    "kind of key": [
        b64(der(x25519.X25519PrivateKey.generate())),
        pem(ec.generate_private_key(ec.SECP256K1())),
    ],
    "2 signing keys": [json.dumps({"keys": [jwk(EC), jwk(RSA)]})],
    "symmetric": [json.dumps({"kty": "oct", "k": b64url(b"s" * 32)})],
    "JSON": [json.dumps({"issuer": "https://game.example", "jwks_uri": "https://game.example/certs"})],
    "URL": ["https://game.example/realms/game/certs", "login.game.example/.well-known/jwks.json"],
    "path": [
        "/run/secrets/FoglineLoginPublicKey",
        "/data/fogline/keys/the_login_public_key",
        "'./configuration/keys/login-public-key'",
        "configuration/keys/Login-Public-Key.pub",
        "the-public-key-of-the-games-login.pem",
        "C:\\Fogline\\keys\\new-login-public-key",
    ],
    "32 characters": ["x" * 31],
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_cause_and_not_the_key(cause):
    for text in REFUSED[cause]:
        with pytest.raises(SettingsError, match=f"FOGLINE_JWT_KEY cannot be used: .*{cause}") as refusal:
            logins_with(text)
        assert not any(piece in str(refusal.value) for piece in re.findall(r"\S{12}", text))


def test_the_name_of_a_file_that_exists_is_no_secret(tmp_path, monkeypatch):
    name = "ThePublicKeyOfTheGamesOwnLoginServer"
    monkeypatch.chdir(tmp_path)
    assert is_secret(name)
    (tmp_path / name).write_text(pem(EC))
    assert not is_secret(name)


@pytest.mark.parametrize(
    "secret",
    [
        "BEGIN with the public key, END with a certificate",
        "we.all.went.down.the.road.to.the.pub",
        ' "quotes, spaces and \\n all count, %41 too" \n',
        "{braces that hold no JSON, only a secret}",
        "ein Schlüssel für Fogline, 霧の線の秘密の合言葉です",
        "/k3Jx/9fQzLw0aB7+Tn2VdYc5RmHs8UeGp1oXi4NbAE=",
        "MIIBk3Jx9fQzLw0aB7Tn2VdYc5RmHs8UeGp1oXi4NbAE",
        "12345678901234567890123456789012",
        "0" * 128,
        "we chose this over ssh-rsa and ed25519 keys",
    ],
)
def test_a_shared_secret_works_byte_for_byte(secret):
    logins = logins_with(secret)
    assert accepts(logins, forged(secret))
    assert not accepts(logins, forged(secret[:-1]))


def test_random_secrets_are_secrets():
    dice = random.Random(0)
    for size in (24, 32, 48, 64, 65, 96, 256) * 50:
        data, password = dice.randbytes(size), "".join(dice.choices(string.printable[:94], k=size + 8))
        for secret in (b64(data), b64url(data), data.hex(), password):
            assert read_key(secret) == secret


def test_a_raw_key_passes_for_a_secret_so_the_games_own_login_warns_once(caplog):
    raw, genuine = b64url(ED.public_key().public_bytes_raw()), jwt.encode(CLAIMS, ED, "EdDSA")
    logins = logins_with(raw)
    assert not accepts(logins, genuine) and not accepts(logins, genuine)
    assert caplog.text.count("read as a shared secret") == 1 and raw not in caplog.text
    assert accepts(logins_with(json.dumps({"kty": "OKP", "crv": "Ed25519", "x": raw})), genuine)


def test_only_the_public_keys_of_a_key_set_verify(monkeypatch):
    secret = "a secret that was published by mistake"
    keys = [
        {"kty": "oct", "kid": "secret", "k": b64url(secret.encode())},
        {"kty": "oct", "kid": "disguised", "k": b64url(pem(RSA).encode())},
        jwk(ED, private=True, kid="private"),
    ]
    monkeypatch.setattr(jwt.PyJWKClient, "fetch_data", lambda self: {"keys": keys})
    settings = Settings(jwt_jwks_url="http://127.0.0.1/", **GAME)
    with pytest.raises(NoKeySet):
        accepts(settings.logins(), forged(secret))
    keys.append(jwk(EC, kid="public"))
    logins = settings.logins()
    assert accepts(logins, jwt.encode(CLAIMS, EC, "ES256", {"kid": "public"}))
    assert not accepts(logins, forged(secret, kid="secret")) and not accepts(logins, forged(secret))
    assert not accepts(logins, jwt.encode(CLAIMS, RSA, "RS256", {"kid": "disguised"}))
    assert not accepts(logins, jwt.encode(CLAIMS, ED, "EdDSA", {"kid": "private"}))
