import gzip
import hashlib
import threading
import zlib
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from fsworkflow.support.download import RETRIES, find
from fsworkflow.support.errors import InputError

TABLE = b"a,b\n" + b"1,2\n" * 1000
PACKED = gzip.compress(TABLE)
SUM = hashlib.sha256(TABLE).hexdigest()
WAITS = {"429": "7", "503": "86400"}


class Handler(BaseHTTPRequestHandler):
    """Gives the server's answers in turn, and then the last one for ever."""

    def do_GET(self):
        answer = self.server.answers[min(self.server.asked, len(self.server.answers) - 1)]
        self.server.asked += 1
        bodies = {"page": b"<!DOCTYPE html><p>Sign in", "other": b"c,d\n", "gzip": PACKED}
        body = (bodies | {"deflate": zlib.compress(TABLE)}).get(answer, TABLE)
        self.send_response(int(answer) if answer.isdigit() else 200)
        if answer in ("gzip", "deflate"):
            self.send_header("Content-Encoding", answer)
        if answer in WAITS:
            self.send_header("Retry-After", WAITS[answer])
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:100] if answer == "cut" else body)


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("FSWORKFLOW_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.url = 0, f"http://127.0.0.1:{server.server_port}/t.csv"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def fetched(server, *answers, mirror=None, sha256=SUM):
    server.answers = answers
    return find(server.url, sha256, mirror).read_bytes()


@pytest.mark.parametrize("content", [TABLE, PACKED], ids=["of the table", "of the .gz"])
def test_a_packed_answer_meets_either_checksum(server, content):
    assert fetched(server, "gzip", sha256=hashlib.sha256(content).hexdigest()) == content


def test_a_deflated_answer_is_unpacked(server):
    assert fetched(server, "deflate") == TABLE


def test_it_waits_as_long_as_the_server_asks_within_reason(server, monkeypatch):
    monkeypatch.setattr("time.sleep", (pauses := []).append)
    assert fetched(server, "429", "503", "whole") == TABLE
    assert pauses == [7, 300]


def test_a_cut_download_is_retried_and_then_cached_for_other_studies(server):
    assert fetched(server, "cut", "whole") == TABLE
    assert fetched(server, "404") == TABLE
    assert server.asked == 2


def test_a_damaged_cache_is_not_believed(server, tmp_path):
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache" / SUM).write_bytes(TABLE[:50])
    assert fetched(server, "whole") == TABLE


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("404", "404"),
        ("503", "503"),
        ("cut", "Connection broken"),
        ("page", "gave a web page"),
        ("other", f"gave a file with the checksum [0-9a-f]{{64}}, but sha256 is {SUM}"),
    ],
)
def test_a_bad_answer_is_named_and_leaves_nothing(server, tmp_path, answer, cause):
    with pytest.raises(InputError, match=cause):
        fetched(server, answer)
    assert server.asked == (1 if answer == "404" else 1 + RETRIES)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_the_mirror_serves_by_checksum_not_by_name(server, tmp_path):
    mirror = tmp_path / "mirror"
    (mirror / "deep").mkdir(parents=True)
    (mirror / "t.csv").write_bytes(b"another table")
    (mirror / "deep" / "renamed").write_bytes(TABLE)
    assert fetched(server, "404", mirror=mirror) == TABLE
    assert server.asked == 0


def test_a_mirror_that_is_no_folder_is_named(server, tmp_path):
    with pytest.raises(InputError, match="is not a folder"):
        fetched(server, "whole", mirror=tmp_path / "typo")
