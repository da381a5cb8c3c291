"""load.py PROGRAM RR_FILE: 32 clients at once against `argmine serve`, beside the command line.

Without the RR file, variations of the example stand in.
"""

import concurrent.futures
import http.client
import json
import pathlib
import re
import statistics
import subprocess
import sys
import time

CLIENTS = 32
ROUNDS = 5
DOCUMENTS = 384


def mine(program: str, source: str, given: bytes = b"") -> list[bytes]:
    command = [program, "pairs", source, "--model", "lite", "--format", "json"]
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True).stdout.splitlines(True)


def documents(program: str, source: str) -> list[bytes]:
    if pathlib.Path(source).exists():
        mined = map(json.loads, mine(program, source)[:DOCUMENTS])
        texts = [(document["review"]["text"], document["rebuttal"]["text"]) for document in mined]
    else:
        print(f"There is no {source}, so the example stands in. Set DATA to use RR.", file=sys.stderr)
        review, rebuttal = (pathlib.Path(f"examples/{n}.txt").read_text() for n in ("review", "rebuttal"))
        texts = [(f"{review}\nTable {n} is unclear.", rebuttal) for n in range(DOCUMENTS)]
    records = [{"id": str(n), "review": pair[0], "rebuttal": pair[1]} for n, pair in enumerate(texts)]
    return [json.dumps(record).encode() + b"\n" for record in records]


def client(port: int, lines: list[bytes]) -> list[bytes | None]:
    """The answer to each line, or None where there was none."""
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
    answers: list[bytes | None] = []
    for line in lines:
        try:
            connection.request("POST", "/v1/pairs", line)
            response = connection.getresponse()
            body = response.read()
            answers.append(body if response.status == 200 else None)
        except (OSError, http.client.HTTPException):
            connection.close()
            answers.append(None)
    connection.close()
    return answers


def is_same(answer: bytes, expected: bytes) -> bool:
    """The server adds the notices that the command line prints."""
    fields = json.loads(answer)
    fields.pop("notices", None)
    return bool(fields == json.loads(expected))


def resident_mb(pid: int) -> float:
    status = pathlib.Path(f"/proc/{pid}/status").read_text()
    return round(int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) * 1024 / 1e6, 1)


def measure(program: str, lines: list[bytes], port: int, pid: int) -> dict[str, float]:
    alone, served, memory = [], [], []
    wrong = lost = 0
    for _ in range(ROUNDS):
        start = time.perf_counter()
        mine(program, "-", lines[0])
        warm = time.perf_counter()
        expected = mine(program, "-", b"".join(lines))
        # The server is already running, so the command line's start-up is not counted against it.
        alone.append(len(lines) / (time.perf_counter() - warm - (warm - start)))
        with concurrent.futures.ThreadPoolExecutor(CLIENTS) as pool:
            start = time.perf_counter()
            shares = list(pool.map(lambda n: client(port, lines[n::CLIENTS]), range(CLIENTS)))
            served.append(len(lines) / (time.perf_counter() - start))
        memory.append(resident_mb(pid))
        for n, answers in enumerate(shares):
            for answer, right in zip(answers, expected[n::CLIENTS], strict=True):
                lost += answer is None
                wrong += answer is not None and not is_same(answer, right)
    return {
        "clients": CLIENTS,
        "requests": ROUNDS * len(lines),
        "wrong": wrong,
        "lost": lost,
        "command_line_per_second": round(statistics.median(alone), 1),
        "server_per_second": round(statistics.median(served), 1),
        "throughput_ratio": round(statistics.median(served) / statistics.median(alone), 3),
        "first_round_mb": memory[0],
        "last_round_mb": memory[-1],
        "memory_ratio": round(memory[-1] / memory[0], 3),
    }


def main(program: str, source: str) -> int:
    lines = documents(program, source)
    command = [program, "serve", "--port", "0", "--model", "lite"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            port = int(re.findall(r":(\d+)/", server.stdout.readline())[0])
            figures = measure(program, lines, port, server.pid)
        finally:
            server.terminate()
    for name, figure in figures.items():
        print(f"{name:26}{figure:>10}")
    print(json.dumps(figures))
    return int(figures["wrong"] + figures["lost"] > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
