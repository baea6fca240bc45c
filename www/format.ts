// Numbers as the page writes them.

const minus = (text: string) => text.replace(/^-(?=[0.]*$)/, "").replaceAll("-", "−");

export function whole(value: number): string {
  return minus(value.toLocaleString("en-US", { maximumFractionDigits: 0 }));
}

/** A fixed number of decimals, unless that would show more digits than a 32-bit number has. */
export function fixed(value: number, decimals = 3): string {
  const fits = Math.abs(value) < 10 ** (7 - decimals);
  return minus(fits ? value.toFixed(decimals) : value.toExponential(2).replace("+", ""));
}

/** At most `digits` significant digits, without trailing zeros. */
export function short(value: number, digits = 4): string {
  const rounded = Number(value.toPrecision(digits));
  const isExtreme = rounded !== 0 && (Math.abs(rounded) < 1e-5 || Math.abs(rounded) >= 1e7);
  return minus(isExtreme ? rounded.toExponential().replace("+", "") : String(rounded));
}

/** For the narrow margin of a chart: with an exponent where two digits would take over five characters. */
export function narrow(value: number): string {
  const text = short(value, 2);
  return text.length > 5 ? minus(Number(value.toPrecision(2)).toExponential().replace("+", "")) : text;
}

/** A place on a scale `span` long that counts from `origin`, to the last of the span's first `digits` digits. */
export function coordinate(value: number, span: number, digits = 4, origin = 0): string {
  const unit = 10 ** (Math.floor(Math.log10(span || 1)) + 1 - digits);
  const rounded = Math.round((origin + value) / unit) * unit;
  return origin === 0 ? short(rounded, 7) : minus(String(Number(rounded.toPrecision(15))));
}

export function percent(share: number, decimals = 1): string {
  return `${fixed(100 * share, decimals)}%`;
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${whole(count)} ${count === 1 ? noun : nouns}`;
}
