import { addressOf, LICENSE } from "../../engine/images/built-in.ts";

export const BUILT_IN: Record<string, { label: string; about: string; source: string; license: string }> = {
  digits: {
    label: "Digits",
    about: "70,000 handwritten digits",
    source: "MNIST, by Yann LeCun, Corinna Cortes and Christopher Burges",
    license: "CC BY-SA 3.0",
  },
  clothes: {
    label: "Clothes",
    about: "14,000 photos of ten kinds",
    source: "Fashion-MNIST, by Zalando SE",
    license: "MIT license",
  },
};

export function Credit({ name }: { name: string }) {
  const { label, source, license } = BUILT_IN[name];
  return (
    <>
      {label}: {source} (
      <a href={addressOf(LICENSE)} download={LICENSE}>
        {license}
      </a>
      ).{" "}
    </>
  );
}
