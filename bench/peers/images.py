"""Runs the default image models through Python's transformers, and prints the time and the outputs as JSON.

Usage: images.py CONCEPTS.json IMAGE...   (needs torch, torchvision, transformers, pillow and sentencepiece)
"""

import json
import os
import sys
import time
from pathlib import Path

import torch
from PIL import Image
from transformers import AutoImageProcessor, AutoModel, AutoModelForImageClassification, AutoTokenizer

BATCH = 8
MODELS = Path(__file__).parents[2] / "models"


def load(kind, model):
    hub = json.loads((MODELS / f"{model}.json").read_text())["hub"]
    return kind.from_pretrained(hub["id"], revision=hub["revision"])


prompts = json.loads(Path(sys.argv[1]).read_text())
files = sys.argv[2:]
torch.set_grad_enabled(False)
torch.set_num_threads(min(8, os.cpu_count()))

resnet, siglip = load(AutoModelForImageClassification, "resnet-50"), load(AutoModel, "siglip-base")
for_resnet, for_siglip = load(AutoImageProcessor, "resnet-50"), load(AutoImageProcessor, "siglip-base")
tokens = load(AutoTokenizer, "siglip-base")(prompts, padding="max_length", return_tensors="pt")
texts = torch.nn.functional.normalize(siglip.text_model(tokens.input_ids).pooler_output)

start, cpu_start = time.perf_counter(), time.process_time()
objects, concepts = [], []
for first in range(0, len(files), BATCH):
    images = [Image.open(file).convert("RGB") for file in files[first : first + BATCH]]
    objects += resnet(**for_resnet(images, return_tensors="pt")).logits.softmax(-1).tolist()
    embeddings = siglip.vision_model(**for_siglip(images, return_tensors="pt")).pooler_output
    concepts += (torch.nn.functional.normalize(embeddings) @ texts.T * siglip.logit_scale.exp()).softmax(-1).tolist()

seconds, cpu_seconds = time.perf_counter() - start, time.process_time() - cpu_start
print(json.dumps({"seconds": seconds, "cpuSeconds": cpu_seconds, "objects": objects, "concepts": concepts}))
