from proto.generate import CONTRACTS, generate


def test_the_generated_code_is_what_proto_gives_today():
    by_hand = ("__init__.py", "packing.py", "py.typed", "signals.py", "topics.py", "__pycache__")
    stored = {path.name: path for path in CONTRACTS.iterdir() if path.name not in by_hand}

    generated = generate()

    assert sorted(stored) == sorted(generated)
    stale = [name for name, text in generated.items() if stored[name].read_text() != text]
    assert stale == [], "run `make generate`"
