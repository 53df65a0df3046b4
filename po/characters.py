"""Lists the characters that the embedded Chinese font keeps. Usage: characters.py CATALOGUE OUTPUT"""
import sys
from pathlib import Path

FIRST_WIDE_CHARACTER = 0x2E80
# These rows of GB 2312 hold its punctuation, its full-width forms, its kana, and its 3,755 most common characters.
ROWS = [1, 3, 4, 5, *range(16, 56)]

catalogue, output = map(Path, sys.argv[1:])
common = "".join(bytes([0xA0 + row, 0xA0 + cell]).decode("gb2312", "ignore") for row in ROWS for cell in range(1, 95))
codes = sorted({ord(character) for character in common + catalogue.read_text("utf-8")})
output.write_text("".join(f"{code:X}\n" for code in codes if code >= FIRST_WIDE_CHARACTER))
