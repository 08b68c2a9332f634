import signal
from concurrent.futures import ThreadPoolExecutor

import httpx
import jsonschema
import pytest

from outscope.web.serve import create_app

GUARD = "A guard stands at every gate."
MOTHER = "Every girl thanked her mother."


@pytest.fixture
def client(start, nlp):
    address = start(create_app(nlp, hosts=["Scope.test"]))
    with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
        yield client


def test_the_record_is_that_of_analyze(client, nlp):
    analysis = nlp(GUARD)
    wanted = analysis.to_record() | {"readings": [r.to_record() for r in analysis.readings(3)]}
    assert client.post("api/analyze", json={"text": GUARD}).json() == wanted


def test_given_items_and_orders_hold(client):
    items = [{"start": 2, "end": 7}, {"start": 18, "end": 28}]
    for order in ([1, 2], [2, 1]):
        body = {"text": GUARD, "items": items, "require": [order], "readings": 0, "svg": True}
        record = client.post("api/analyze", json=body).json()
        assert (record["outscopes"], record["items"][0]["text"]) == ([order], "guard")
        assert "readings" not in record and record["svg"].startswith("<svg")


def test_wrong_requests_get_a_status_and_a_reason(client):
    for body, status, reason in [
        ({"text": "a" * 70_000}, 413, "limit is 65536"),
        ({"text": "a" * 4001}, 413, "4001 characters, and the limit is 4000"),
        ({"text": "a " * 201}, 413, "201 words"),
        ({"text": " "}, 422, "the text is empty"),
        ({"text": "???"}, 422, "no words"),
        ({}, 422, "'text' is missing"),
        ({"text": GUARD, "require": [[0, 1]]}, 422, "no item 0: items count from 1"),
        ({"text": MOTHER, "require": [[2, 1]]}, 422, "cannot be put over “Every girl”"),
        ({"text": GUARD, "choose": [{"kind": "only", "start": 2, "option": "next"}]}, 422, "only"),
        (
            {"text": GUARD, "items": [{"start": 0, "end": 7, "marks": ["DIST", "COLL"]}]},
            422,
            "both",
        ),
        ({"text": GUARD, "readings": 21}, 422, "readings"),
        ({"text": GUARD, "requires": []}, 422, "requires"),
        ({"text": GUARD, "require": [[1, 2], [2, 1]]}, 422, "cycle"),
        ({"text": GUARD, "require": [[1, 9]]}, 422, "no item 9"),
        ({"text": GUARD, "items": [{"start": 5, "end": 99}]}, 422, "outside the text"),
        ([], 422, "JSON object"),
    ]:
        response = client.post("api/analyze", json=body)
        assert (response.status_code, reason in response.json()["error"]) == (status, True), reason
    headers = {"content-type": "application/json"}
    for content in (b"{", rb'{"text": "\ud800"}', rb'{"text": "a", "\ud800": 1}', b"[" * 60_000):
        response = client.post("api/analyze", content=content, headers=headers)
        assert response.status_code in (400, 422) and response.json()["error"]
    assert client.post("api/analyze", content=iter([b"{}"]), headers=headers).status_code == 411


def test_other_origins_and_host_names_are_refused(client):
    own = str(client.base_url).rstrip("/")
    for headers, status in [
        ({"origin": own}, 200),
        ({"host": "localhost:9", "origin": "http://localhost:9"}, 200),
        ({"host": "[::1]:9"}, 200),
        ({"host": "scope.test", "origin": "https://scope.test"}, 200),
        ({"origin": "http://other.test"}, 403),
        ({"origin": "http://127.0.0.1:9"}, 403),
        ({"origin": "null"}, 403),
        ({"host": "other.test", "origin": "http://other.test"}, 403),
        ({"sec-fetch-site": "cross-site", "sec-fetch-dest": "script"}, 403),
    ]:
        response = client.post("api/sentences", json={"text": GUARD}, headers=headers)
        assert response.status_code == status, headers
    link = {"sec-fetch-site": "cross-site", "sec-fetch-dest": "document"}
    assert "default-src 'self'" in client.get("", headers=link).headers["content-security-policy"]


def test_the_spec_describes_the_api_and_its_limits(client):
    spec = client.get("openapi.json").json()
    assert {"/api/analyze", "/api/sentences"} <= set(spec["paths"])
    assert spec["components"]["schemas"]["Question"]["properties"]["text"]["maxLength"] == 4000
    assert client.get("docs").status_code == 404


def test_real_replies_hold_nothing_that_the_spec_lacks(start, steady):
    texts = [
        MOTHER,
        GUARD,
        "Archive unread letters and parcels.",
        "Most guests left.",
        "Wer bist du denn?",
    ]
    said = [{"text": text} for text in texts]
    items = [{"start": 18, "end": 28}]
    requests = [
        *(("analyze", {"json": each | {"svg": True, "explain": True}}) for each in said),
        ("analyze", {"json": {"text": GUARD, "items": items, "explain": True}}),
        ("sentences", {"json": {"text": GUARD}}),
        ("document", {"content": "# Gates\n\n" + GUARD, "params": {"name": "a.md"}}),
        ("lint", {"json": {"sentences": texts}}),
        ("clarified", {"json": {"source": GUARD, "rewrites": {1: "Yes."}}}),
        ("prove", {"json": {"premises": said, "conclusion": "Every gate has a guard."}}),
        ("prove", {"json": {"premises": [{"text": "Ann sleeps."}, {"text": "Nobody sleeps."}]}}),
    ]
    with httpx.Client(base_url=start(create_app(steady)), timeout=120, trust_env=False) as client:
        spec = client.get("openapi.json").json()
        assert set(spec["paths"]) == {f"/api/{name}" for name, _ in requests}
        for schema in spec["components"]["schemas"].values():
            schema["additionalProperties"] = False
        for name, request in requests:
            reply = client.post(f"api/{name}", **request).raise_for_status().json()
            content = spec["paths"][f"/api/{name}"]["post"]["responses"]["200"]["content"]
            jsonschema.validate(reply, spec | content["application/json"]["schema"])


def test_given_marks_are_final_and_omitted_ones_predicted(client, nlp):
    text = "Nurses must wear a badge."
    predicted = nlp(text).items
    assert predicted[0].marks
    for given, marks in (({}, list(predicted[0].marks)), ({"marks": []}, [])):
        items = [{"start": item.start, "end": item.end} | given for item in predicted]
        record = client.post("api/analyze", json={"text": text, "items": items}).json()
        assert record["items"][0]["marks"] == marks


def test_a_document_has_limits_of_its_own(client):
    long = client.post("api/document", content=f"{GUARD}\n\n" * 2000 + " " * 70_000)
    assert len(long.json()["sentences"]) == 2000
    for content, status, reason in [
        (f"{GUARD}\n\n" * 2001, 413, "2,001 sentences"),
        ("a" * 1_000_001, 413, "1,000,000 characters"),
        (b"caf\xe9", 422, "UTF-8"),
    ]:
        response = client.post("api/document", content=content)
        assert (response.status_code, reason in response.json()["error"]) == (status, True), reason


def test_twenty_clients_at_once_each_get_their_own_answer(client):
    texts = [f"A guard locks {n} doors on every floor." for n in range(2, 22)]

    def ask(text):
        response = client.post("api/analyze", json={"text": text})
        return response.raise_for_status().json()

    with ThreadPoolExecutor(20) as pool:
        together = list(pool.map(ask, texts * 2))
    assert [record["text"] for record in together] == texts * 2
    assert together == list(map(ask, texts)) * 2


def test_the_command_serves_on_loopback_and_stops_quietly(launch, run):
    process, address = launch("serve")
    assert address.startswith("http://127.0.0.1:")
    assert "<title>Outscope" in httpx.get(address, timeout=60, trust_env=False).text
    taken = run("serve", "--port", httpx.URL(address).port)
    assert taken.returncode == 2 and "--port 0" in taken.stderr
    process.send_signal(signal.SIGINT)
    assert process.wait(60) in (0, 130)
    assert "Traceback" not in process.stderr.read()
