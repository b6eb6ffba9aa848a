"""The 1,797 handwritten digits that scripts/train_digits.py credits, as 8 by 8 pixels from 0 to 16."""

from sklearn.datasets import load_digits

from values import write_json

digits = load_digits()
write_json("digits", {"pixels": digits.data.astype(int).flatten().tolist(), "labels": digits.target.tolist()})
