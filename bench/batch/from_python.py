"""What `argmine TASK INPUT --model MODEL --threads N -o OUTPUT` does, as a user would write it in Python."""

import sys

import argmine

task, source, model, threads, output = sys.argv[1:]
if task == "pairs":
    results = argmine.PairMiner(model, threads=int(threads)).mine_many(source)
else:
    results = argmine.TreeParser(model, threads=int(threads)).parse_many(source)
with open(output, "w", encoding="utf-8") as file:
    file.writelines(result.export("json") for result in results)
