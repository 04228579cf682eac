"""The design note's method, as a baseline: sentence-transformers and cosine alone.

sbert.py save VECTORS < texts     embeds a JSON list of texts
sbert.py rank VECTORS < queries   prints the positions of the ten nearest for each
"""

import json
import sys

import numpy
from sentence_transformers import SentenceTransformer

command, path = sys.argv[1:]
model = SentenceTransformer("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2")
vectors = model.encode(json.load(sys.stdin), normalize_embeddings=True)
if command == "save":
    numpy.save(path, vectors)
else:
    print(json.dumps(numpy.argsort(-vectors @ numpy.load(path).T)[:, :10].tolist()))
