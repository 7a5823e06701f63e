"""Which files and values count as secrets. Every key here is made up."""

import pytest

from agent.workspace.secrets import formats, secret_file

KEY = "madeup1234567890abcdefXYZ"
BODY = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASC\nBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj"
PEM = f"-----BEGIN RSA PRIVATE KEY-----\n{BODY}\n-----END RSA PRIVATE KEY-----\n"


def shown(name, content):
    found = secret_file.parse(name, content.encode())
    assert secret_file.restored(found.hidden, found.values) == found.data
    assert not secret_file.parse(name, found.hidden).has_secrets
    return secret_file.PLACEHOLDER.sub("*", found.hidden.decode())


def test_names():
    secret = (
        ".env .env.local .ENV prod.env .envrc .npmrc id_ed25519 server.key credentials.json my-service-account.json"
    )
    plain = ".env.example .env.sample id_rsa.pub environment.yml env.py .env.d.ts keys.md package.json"
    assert all(map(formats.is_secret_name, secret.split())) and not any(map(formats.is_secret_name, plain.split()))


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        (
            ".env",
            "export DB_PASSWORD='p w#1' # Ours\r\nPORT=3000\r\n",
            "export DB_PASSWORD='*' # Ours\r\nPORT=3000\r\n",
        ),
        (".env", "# OLD_API_KEY=hunter2\nSECRET_KEY_BASE = a b  \n", "# OLD_API_KEY=*\nSECRET_KEY_BASE = *  \n"),
        (".env", "DATABASE_URL=postgres://app:p@ss@db:5432/x\n", "DATABASE_URL=postgres://app:*@db:5432/x\n"),
        (".env", f"HOOK=https://hooks.test/T1/{KEY}\nSTRIPE=sk_live_{KEY}", "HOOK=https://hooks.test/T1/*\nSTRIPE=*"),
        (".env", "DB=Server=x;Password=hunter2;User=a\n", "DB=Server=x;Password=*;User=a\n"),
        (".env", f'JWT="{PEM}"\n', f'JWT="{PEM.replace(BODY, "*")}"\n'),
        (
            ".env",
            "DBPASS=1234\nAPI_KEYS=a,b\nMNEMONIC='a b'\nX_SECRET='$ecret1'",
            "DBPASS=*\nAPI_KEYS=*\nMNEMONIC='*'\nX_SECRET='*'",
        ),
        (
            ".env",
            'A=root:pw@tcp(db:3306)/x\nB="host=db password=pw user=a"',
            'A=root:*@tcp(db:3306)/x\nB="host=db password=* user=a"',
        ),
        (".env", "A=amqp://me:a/b@host/x\nB=http://host:80/@me\n", "A=amqp://me:*@host/x\nB=http://host:80/@me\n"),
        (
            "secrets.yml",
            "db:\n  password: >-\n    one\n    two\n  host: a\n",
            "db:\n  password: >-\n    *\n  host: a\n",
        ),
        (".npmrc", "//npm.test/:_authToken=abc\nsave-exact=true\n", "//npm.test/:_authToken=*\nsave-exact=true\n"),
        (".netrc", "machine a.test login me password hunter2\n", "machine a.test login me password *\n"),
        (".pgpass", "db:5432:*:app:hunter2\n", "db:5432:*:app:*\n"),
        ("id_rsa", PEM, PEM.replace(BODY, "*")),
        ("master.key", "0123456789abcdef0123456789abcdef", "*"),
        ("secrets.yml", "prod:\n  api_key: hunter2\n  host: a.test\n", "prod:\n  api_key: *\n  host: a.test\n"),
        ("credentials.json", '{"id": "7", "clientSecret": "a\\"b"}', '{"id": "7", "clientSecret": "*"}'),
    ],
)
def test_secret_values_become_placeholders_and_the_rest_stays(name, content, expected):
    assert shown(name, content) == expected


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            ".env",
            "MAX_TOKENS=4096\nTOKEN_TTL=3600\nAUTH_URL=http://localhost:3000/auth\nUSE_KEY=true\nAPI_KEY= # Ask\n",
        ),
        (".env", "MODEL=claude-sonnet-4-5-20250929\nSSH_KEY=~/.ssh/id\nTOKEN=${OTHER}\nDATA=/srv/project2024/files\n"),
        (".env", "SALT_ROUNDS=10\nTOKEN_LIFETIME=15m\nPASSWORD_MIN_LEN=8\nUSE_AUTH=1\nSSL_KEY=certs/dev.key\n"),
        ("chain.pem", PEM.replace("RSA PRIVATE KEY", "CERTIFICATE")),
    ],
)
def test_settings_and_certificates_are_no_secrets(name, content):
    assert shown(name, content) == content


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_keeps_its_encoding(encoding):
    found = secret_file.parse(".env", f"API_KEY={KEY}\r\nNAME=Zoë\r\n".encode(encoding))
    assert secret_file.PLACEHOLDER.sub("*", found.hidden.decode(encoding)) == "API_KEY=*\r\nNAME=Zoë\r\n"
    assert secret_file.restored(found.hidden, found.values) == found.data


def test_a_placeholder_tells_nothing_of_its_value_and_a_key_store_is_hidden_whole():
    assert secret_file.parse(".env", b"TOKEN=one").hidden == secret_file.parse(".env", b"TOKEN=another").hidden
    for name, data in (("release.p12", b"\0\1\2"), (".env", b"".join(b"KEY_%d=a\n" % at for at in range(5000)))):
        assert secret_file.PLACEHOLDER.fullmatch(secret_file.parse(name, data).hidden.decode().strip())
