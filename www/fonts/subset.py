"""Cuts Inter down to what the page needs: python subset.py InterVariable.woff2

The source is Inter 4.1 by the Inter Project Authors. It needs the packages fonttools and brotli.
"""

import sys
from pathlib import Path

from fontTools import subset, ttLib
from fontTools.varLib import instancer

HERE = Path(__file__).parent
LATIN_1 = [*range(0x20, 0x7F), *range(0xA0, 0x100)]
OTHERS = "ŒœŝΔΣβδεηλρ–—‘’‚“”„…‰′⁰⁴⁵⁶⁷⁸⁹⁻ⁿ₁₂€←↑→↓∂−√≈≤≥⌘\u202f"
LICENSE_FIELD = 13

font: ttLib.TTFont = ttLib.TTFont(sys.argv[1])
options = subset.Options(layout_features=["kern", "tnum"], name_IDs=["*"])
subsetter = subset.Subsetter(options)
subsetter.populate(unicodes=LATIN_1, text=OTHERS)
subsetter.subset(font)
font = instancer.instantiateVariableFont(font, {"opsz": 14, "wght": (400, 700)})
# Inside the font, the license goes wherever the font goes, the offline file included.
font["name"].setName((HERE / "OFL.txt").read_text(), LICENSE_FIELD, 3, 1, 0x409)
font.flavor = "woff2"
font.save(HERE / "inter.woff2")
