import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from fsworkflow.support.errors import InputError
from fsworkflow.workflow.files import Files
from fsworkflow.workflow.steps.fetch import RETRIES, fetch

TABLE = b"a,b\n" + b"1,2\n" * 1000
SUM = hashlib.sha256(TABLE).hexdigest()


class Handler(BaseHTTPRequestHandler):
    """Gives the server's answers in turn, and then the last one for ever."""

    def do_GET(self):
        answer = self.server.answers[min(self.server.asked, len(self.server.answers) - 1)]
        self.server.asked += 1
        body = {"page": b"<!DOCTYPE html><p>Sign in", "other": b"c,d\n"}.get(answer, TABLE)
        self.send_response(404 if answer == "404" else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:100] if answer == "cut" else body)


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("FSWORKFLOW_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("pooch.core.time.sleep", lambda seconds: None)
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.url = 0, f"http://127.0.0.1:{server.server_port}/t.csv"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def fetched(server, target, *answers, mirror=None):
    server.answers = answers
    fetch(Files({}, {"table": target}), url=server.url, sha256=SUM, mirror=mirror)
    return target.read_bytes()


def test_a_cut_download_is_retried_and_then_cached_for_other_studies(server, tmp_path):
    assert fetched(server, tmp_path / "first", "cut", "whole") == TABLE
    assert fetched(server, tmp_path / "second", "404") == TABLE
    assert server.asked == 2


def test_a_damaged_cache_is_not_believed(server, tmp_path):
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache" / SUM).write_bytes(TABLE[:50])
    assert fetched(server, tmp_path / "table", "whole") == TABLE


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("404", "404"),
        ("cut", "Connection broken"),
        ("page", "gave a web page"),
        ("other", f"gave a file with the checksum [0-9a-f]{{64}}, but sha256 is {SUM}"),
    ],
)
def test_a_bad_answer_is_named_and_leaves_nothing(server, tmp_path, answer, cause):
    with pytest.raises(InputError, match=cause):
        fetched(server, tmp_path / "table", answer)
    assert server.asked == 1 + RETRIES
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_the_mirror_serves_by_checksum_not_by_name(server, tmp_path):
    mirror = tmp_path / "mirror"
    (mirror / "deep").mkdir(parents=True)
    (mirror / "t.csv").write_bytes(b"another table")
    (mirror / "deep" / "renamed").write_bytes(TABLE)
    assert fetched(server, tmp_path / "table", "404", mirror=str(mirror)) == TABLE
    assert server.asked == 0


def test_a_mirror_that_is_no_folder_is_named(server, tmp_path):
    with pytest.raises(InputError, match="is not a folder"):
        fetched(server, tmp_path / "table", "whole", mirror=str(tmp_path / "typo"))
