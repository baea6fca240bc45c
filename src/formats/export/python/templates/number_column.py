def read_number(value, decimal=".", clock=False):
    """A cell such as 5, "5 kg" or "$1,200". A cell with no number in it is a gap: NaN."""
    if isinstance(value, numbers.Real):
        return float(value)
    text = str(value).strip().translate(str.maketrans("＋，－．", "+,-."))
    if clock and (time := re.fullmatch(r"(?i)(\d+)(?::(\d\d))?(?::(\d\d[.,]?\d*))? *(?:([ap])\.?m\.?|h)?", text)):
        hours, minutes, seconds = (float(part.replace(",", ".")) for part in time.groups("0")[:3])
        if time[4]:
            hours = hours % 12 + 12 * (time[4] in "pP")
        return hours + minutes / 60 + seconds / 3600
    thousands = r"[,\s'’]" if decimal == "." else r"[.\s'’]"
    digits = rf"(?:\d{{1,3}}(?:{thousands}\d{{3}})+|\d*)(?:[{decimal}]\d*)?(?:[eE][-+]?\d+)?"
    parts = re.fullmatch(rf"([-+−–(\s$€£¥₹₩₽¢]*)({digits})((?![.,])\D*)", text)
    if not parts or not re.match(r"\D?\d", parts[2]):
        return np.nan
    size = float(re.sub(thousands, "", parts[2]).replace(",", "."))
    return -size if re.search("[-−–(]", parts[1]) or parts[3] == "-" else size
