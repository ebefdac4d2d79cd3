"""Seeded summaries, as people save them, for the tests of ROUGE-1.5.5's wrappers."""

import shutil

from support import perl

# Irregular forms tell a full table of exceptions from an empty one.
WORDS = [*("children", "child", "were", "is", "geese", "goose", "said", "says", "running", "runs")]
WORDS += ["The", "a", "well-known", "café", "3.50", "&amp;", "0", ".", ".", "<unk>", "|", "\t"]
TOO_LONG = "a " * 200_000  # For ROUGE-W.


def sentence(random):
    return " ".join([random.choice(WORDS[:10]), *random.choices(WORDS, k=random.randint(1, 9))])


def text(random):
    lines = [sentence(random)]
    for _ in range(random.randint(0, 3)):
        lines.append(random.choice(["", " ", "0", " " + sentence(random), sentence(random) + " "]))
    newline = random.choice(["\n", "\n", "\r\n"])
    return random.choice(["", "", "\ufeff"]) + newline.join(lines) + random.choice(["", newline])


def write_folders(folder, random, rows=12):
    """Write system/7.txt and model/7.A.txt and so on, with unpadded numbers."""
    for name in ("system", "model"):
        (folder / name).mkdir()
    for row in range(rows):
        (folder / "system" / f"{row}.txt").write_bytes(text(random).encode())
        for letter in "ABC"[: random.randint(1, 3)]:
            (folder / "model" / f"{row}.{letter}.txt").write_bytes(text(random).encode())
    return folder / "system", folder / "model"


def install_script(folder, exceptions):
    """Make a ROUGE folder as pyrouge expects one."""
    shutil.copytree(perl.data_folder(exceptions), folder / "data")
    shutil.copy(perl.RELEASE / "ROUGE-1.5.5.pl", folder)
    (folder / "ROUGE-1.5.5.pl").chmod(0o755)
    return folder
