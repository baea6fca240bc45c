def plain(text):
    """Without differences of letter case, spacing or a final period."""
    return " ".join(unicodedata.normalize("NFKC", text).rstrip(".").lower().split())


def read_text(value, names, spellings=(), gap=None, exact=False):
    """A cell becomes a 1 among 0s, with one place for each of the names."""
    text = "" if value is None or isinstance(value, float) and np.isnan(value) else str(value).strip()
    known = dict([*zip(names, range(len(names))), *spellings])
    if text in known:
        places = [known[text]]
    elif text in MISSING or re.fullmatch("#.*!", text):
        places = [gap]
    elif isinstance(value, numbers.Real) and not isinstance(value, bool):  # 2.0 for "2", 2134 for "02134"
        places = [known[name] for name in known if re.fullmatch(r"-?\d+\.?\d*", name) and float(name) == value]
    else:
        places = [known[name] for name in names if not exact and plain(name) == plain(text)]
    if not places:
        warnings.warn(f"The table had no {value!r}, so it counts as none of that column's values.")
    return [place in places[:1] for place in range(len(names))]
