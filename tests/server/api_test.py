"""The HTTP API, as a client sees it."""

import concurrent.futures
import json
import select
import subprocess
import time
import unittest

from running import PROGRAM, Server, example

PAIR = {"id": "a", "review": example("review.txt"), "rebuttal": example("rebuttal.txt")}
ESSAY = {"id": "b", "text": example("essay.txt")}


def form(*fields):
    parts = [
        f'--EDGE\r\nContent-Disposition: form-data; name="{field}"; filename="{name}"\r\n\r\n{content}\r\n'
        for field, name, content in fields
    ]
    return "".join(parts) + "--EDGE--\r\n", {"Content-Type": "multipart/form-data; boundary=EDGE"}


def half_sent(server):
    """A request that holds its place until the returned function sends the rest and reads the answer."""
    body = json.dumps(PAIR).encode()
    connection = server.connect()
    connection.putrequest("POST", "/v1/pairs")
    connection.putheader("Content-Length", len(body))
    connection.endheaders(body[:10])

    def finish():
        connection.send(body[10:])
        response = connection.getresponse()
        answer = response.status, json.loads(response.read())
        connection.close()
        return answer

    return finish


def held_place(server):
    """A half-sent request that has the only place of a server with --queue 1."""
    for _ in range(50):
        finish = half_sent(server)
        time.sleep(0.1)
        if server.ask("/v1/pairs", "")[0] == 429:
            return finish
        finish()
    raise AssertionError("a full queue never answered 429")


class Routes(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.server = Server("--max-request-mb", "1", "--allow-host", "reviews.example")
        cls.addClassCleanup(cls.server.stop)

    def refusal(self, expected, *request):
        status, body = self.server.ask(*request)
        self.assertEqual(status, expected, body)
        return json.loads(body)["error"]

    def test_each_task_answers_as_the_command_line_does(self):
        for task, record in [("pairs", PAIR), ("tree", ESSAY), ("discourse", ESSAY)]:
            lines = f"{json.dumps(record)}\n" * 2
            command = [PROGRAM, task, "-", "--model", "lite", "--format", "json"]
            printed = subprocess.run(command, input=lines, capture_output=True, encoding="utf-8", check=True)
            self.assertEqual(printed.stdout.count("\n"), 2)
            self.assertEqual(self.server.ask(f"/v1/{task}", lines), (200, printed.stdout))

    def test_many_clients_each_get_their_own_answer(self):
        records = [
            {**PAIR, "id": str(n), "review": f"Table {n} is wrong.\n{PAIR['review']}"} for n in range(12)
        ]
        alone = [self.server.ask("/v1/pairs", record) for record in records]
        with concurrent.futures.ThreadPoolExecutor(12) as clients:
            together = list(clients.map(lambda record: self.server.ask("/v1/pairs", record), records))
        self.assertEqual(together, alone)
        self.assertEqual([json.loads(body)["id"] for _, body in together], [r["id"] for r in records])

    def test_the_description_lists_routes_that_exist(self):
        paths = json.loads(self.server.ask("/openapi.json")[1])["paths"]
        self.assertLessEqual({"/v1/pairs", "/v1/tree", "/v1/discourse", "/healthz"}, set(paths))
        for path, methods in paths.items():
            self.assertEqual(self.server.ask(path)[0], 200 if "get" in methods else 405)
        self.assertIn("openapi.json", self.refusal(404, "/v1/nothing"))

    def test_bad_input_gets_400_with_the_place_and_the_cause(self):
        self.assertIn("empty", self.refusal(400, "/v1/pairs", ""))
        self.assertIn("review", self.refusal(400, "/v1/pairs", {"review": " ", "rebuttal": "Thanks."}))
        self.assertIn("text", self.refusal(400, "/v1/tree", {"review": "No."}))
        self.assertRegex(self.refusal(400, "/v1/pairs", json.dumps(PAIR) + "\n{broken\n"), "request.*2")
        self.assertIn("kind", self.refusal(400, "/v1/report", *form(("review", "a.txt", "Why?"))))
        damaged = form(("kind", "", "letter"), ("letter", "mine.docx", "PK\x03\x04 and no more"))
        self.assertIn("mine.docx", self.refusal(400, "/v1/report", *damaged))

    def test_a_files_name_need_not_be_utf8(self):
        body, headers = form(
            ("kind", "", "essays"), ("text", "résumé.txt", "We should cycle. It is healthy.")
        )
        status, answer = self.server.ask("/v1/report", body.encode("latin-1"), headers)
        self.assertEqual(status, 200, answer)
        self.assertIn("r\ufffdsum\ufffd", json.loads(answer)["view"])

    def test_the_form_takes_an_encoding_and_guesses_none(self):
        essay = ("text", "a.txt", "Łódź should plant trees. They give shade.")
        body, headers = form(("kind", "", "essays"), essay)
        self.assertIn(
            "a.txt: column 1: the byte 0xA3", self.refusal(400, "/v1/report", body.encode("cp1250"), headers)
        )
        body, headers = form(("kind", "", "essays"), ("encoding", "", "windows-1250"), essay)
        self.assertIn("Łódź should", self.server.ask("/v1/report", body.encode("cp1250"), headers)[1])

    def test_the_form_takes_no_data_for_prose(self):
        for kind, field in [
            ("pair", "review"),
            ("draft", "review"),
            ("letter", "letter"),
            ("essays", "text"),
        ]:
            for content, what in [(example("forum.json"), "JSON"), ("id,text\n1,Walk.\n2,Run.", "a table")]:
                request = form(("kind", "", kind), (field, "Pasted text", content))
                self.assertIn(f"is {what}, not prose", self.refusal(400, "/v1/report", *request))

    def test_latex_includes_no_file(self):
        latex = (
            r"\documentclass{article}\begin{document}It is slow. \input{examples/review.txt}\end{document}"
        )
        status, answer = self.server.ask(
            "/v1/report", *form(("kind", "", "pair"), ("review", "a.tex", latex))
        )
        self.assertEqual(status, 200)
        self.assertNotIn(example("review.txt").split("\n")[-2][:30], answer)

    def test_a_large_request_gets_413(self):
        self.assertIn("1 MB", self.refusal(413, "/v1/tree", {"text": "word " * 300_000}))

    def test_another_host_or_origin_gets_403(self):
        self.assertIn("Host", self.refusal(403, "/healthz", None, {"Host": "other.example"}))
        self.assertIn("Origin", self.refusal(403, "/v1/pairs", PAIR, {"Origin": "http://other.example"}))
        self.assertIn("Origin", self.refusal(403, "/v1/pairs", PAIR, {"Origin": "null"}))
        self.assertEqual(self.server.ask("/v1/pairs", PAIR, {"Origin": self.server.url[:-1]})[0], 200)
        self.assertEqual(self.server.ask("/healthz", None, {"Host": "reviews.example:80"})[0], 200)

    def test_a_path_or_a_url_is_only_text(self):
        for words in ["examples/essay.txt", self.server.url + "healthz"]:
            self.assertEqual(json.loads(self.server.ask("/v1/tree", {"text": words})[1])["text"], words)
            self.refusal(
                400, "/v1/report", *form(("kind", "", "forum"), ("forum", "examples/forum.json", words))
            )
        self.refusal(404, "/examples/essay.txt")

    def test_every_example_gives_a_view_and_files(self):
        examples = json.loads(self.server.ask("/examples.json")[1])
        self.assertEqual(set(examples), {"pair", "draft", "letter", "forum", "essays", "collection"})
        for kind, fields in examples.items():
            pasted = [(field, "pasted", text) for field, text in fields.items()]
            task = [("task", "", "tree")] if kind == "collection" else []
            request = form(("kind", "", kind), *task, *pasted)
            status, body = self.server.ask("/v1/report", *request)
            self.assertEqual(status, 200, body)
            self.assertIn("data-part", json.loads(body)["view"])
            formats = {file["format"] for file in json.loads(body)["files"]}
            self.assertLessEqual({"html", "markdown", "csv", "json"}, formats)


class Lifetime(unittest.TestCase):
    def start(self, *flags):
        server = Server(*flags)
        self.addCleanup(server.process.kill)
        return server

    def test_a_full_queue_gets_429_and_then_recovers(self):
        server = self.start("--queue", "1")
        finish = held_place(server)
        self.assertEqual(server.ask("/healthz")[0], 200)
        self.assertEqual(finish()[0], 200)
        self.assertEqual(server.ask("/v1/pairs", PAIR)[0], 200)
        server.stop()

    def test_small_requests_pass_long_ones_and_abandoned_work_stops(self):
        server = Server("--threads", "2", "--queue", "4")
        self.addCleanup(server.stop)
        sentences = [f"The baseline number {n} is too weak." for n in range(2000)]
        # Each would take many minutes.
        body = (json.dumps({"review": sentences, "rebuttal": sentences}) + "\n") * 40
        clients = [server.connect() for _ in range(3)]
        for client in clients:
            client.request("POST", "/v1/pairs", body)
        for _ in range(3):
            self.assertEqual(server.ask("/v1/pairs", PAIR)[0], 200)
        self.assertEqual(select.select([client.sock for client in clients], [], [], 0)[0], [])
        for client in clients:
            client.close()
        # On SIGTERM the server ends all the work that it still holds.
        self.assertEqual(server.stop(), (0, ""))

    def test_a_long_request_that_had_to_start_again_gets_its_answer(self):
        server = Server("--threads", "2")
        self.addCleanup(server.stop)
        with concurrent.futures.ThreadPoolExecutor(2) as pool:
            answers = list(pool.map(server.ask, ["/v1/pairs"] * 2, [(json.dumps(PAIR) + "\n") * 400] * 2))
        self.assertEqual(answers, [(200, server.ask("/v1/pairs", PAIR)[1] * 400)] * 2)

    def test_sigterm_finishes_the_work_in_hand(self):
        server = self.start("--queue", "1")
        finish = held_place(server)
        server.process.terminate()
        time.sleep(0.2)
        status, answer = finish()
        self.assertEqual((status, answer["id"]), (200, "a"))
        server.process.communicate(timeout=60)
        self.assertEqual(server.process.returncode, 0)

    def test_it_binds_to_loopback_and_prints_no_text(self):
        server = self.start()
        self.assertIn("http://127.0.0.1:", server.greeting)
        french = {
            "review": "Cet article est trop long et nous ne voyons pas ce qui est nouveau dans la méthode."
        }
        self.assertIn(
            "English", json.loads(server.ask("/v1/pairs", {**french, "rebuttal": ""})[1])["notices"][0]
        )
        server.ask("/v1/pairs", "{secret")
        self.assertEqual(server.stop(), (0, ""))

    def test_it_takes_a_shipped_model_by_name_and_names_an_unknown_one(self):
        server = self.start("--model", "tree-lite")
        self.assertEqual(json.loads(server.ask("/v1/tree", ESSAY)[1])["model"], "tree-lite")
        server.stop()
        unknown = subprocess.run(
            [PROGRAM, "serve", "--port", "0", "--model", "lihgt"], capture_output=True, text=True
        )
        self.assertEqual(unknown.returncode, 2)
        self.assertIn("lihgt: no such model", unknown.stderr)

    def test_a_port_in_use_is_named(self):
        server = self.start()
        second = subprocess.run(
            [PROGRAM, "serve", "--port", str(server.port)], capture_output=True, text=True
        )
        self.assertEqual(second.returncode, 1)
        self.assertIn(f"port {server.port}", second.stderr)
        server.stop()


if __name__ == "__main__":
    unittest.main()
