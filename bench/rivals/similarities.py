"""Reads {question, windows} as JSON and prints how near each window is to the question, by all-MiniLM-L6-v2."""

import json
import sqlite3
import sys
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from tokenizers import Tokenizer

MODEL = "Xenova/all-MiniLM-L6-v2"
MOST_TOKENS = 256
cache = Path(sys.argv[1])


def model_file(name: str) -> str:
    known = try_to_load_from_cache(MODEL, name, cache_dir=cache / "models")
    return known if isinstance(known, str) else hf_hub_download(MODEL, name, cache_dir=cache / "models")


onnxruntime.disable_telemetry_events()
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1
session = onnxruntime.InferenceSession(model_file("onnx/model_quantized.onnx"), options)
tokenizer = Tokenizer.from_file(model_file("tokenizer.json"))
tokenizer.no_padding()
tokenizer.enable_truncation(MOST_TOKENS)
store = sqlite3.connect(cache / "embeddings.sqlite")
store.execute("create table if not exists vectors (text primary key, vector)")


def embed(text: str) -> np.ndarray:
    """One text at a time: in a quantised model, a batch's members affect each other's vectors."""
    if known := store.execute("select vector from vectors where text = ?", [text]).fetchone():
        return np.frombuffer(known[0], np.float32)
    ids = np.array([tokenizer.encode(text).ids], np.int64)
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    vector = session.run(None, inputs)[0][0].mean(axis=0)
    vector /= np.linalg.norm(vector)
    store.execute("insert into vectors values (?, ?)", [text, vector.tobytes()])
    return vector


request = json.load(sys.stdin)
question = np.mean([embed(piece) for piece in request["question"]], axis=0)
print(json.dumps([float(embed(window) @ question) for window in request["windows"]]))
store.commit()
